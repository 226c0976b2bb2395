//! The cdf of a law that has only a density.

use std::sync::OnceLock;

use super::Curve;
use crate::numeric::quadrature::{Mesh, Span};
use crate::numeric::{Antiderivative, Budget, Point, Real, Tails, Wide};

/// Spans with more mass than this are tabulated to full relative precision.
const TABULATED: f64 = 1e-40;
/// A tail smaller than this is integrated afresh, since the table's spans beyond it are rough.
const TRUSTED: f64 = 1e-25;

/// The mass on each side of every span.
pub(super) struct Cumulative {
    rungs: Vec<Rung>,
}

struct Rung {
    span: Span,
    mass: Wide,
    before: Wide,
    after: Wide,
    /// The share of the span's mass up to each place, where a polynomial can follow it.
    profile: OnceLock<Option<Antiderivative>>,
}

impl Cumulative {
    pub fn new(curve: &Curve) -> Self {
        let mut mesh =
            Mesh::new(&curve.track().spans(0), Budget::default().at_cost(curve.cost()), |_, x| curve.term(x));
        let integral = mesh.refine(|&term| term, |_, own| (own.size * 1e-11).max(TABULATED.into()));
        let rung = |span, mass| Rung { span, mass, before: Wide::ZERO, after: Wide::ZERO, profile: OnceLock::new() };
        let mut rungs: Vec<Rung> = integral
            .leaves
            .iter()
            .filter_map(|(index, tally)| Some(rung(mesh.panel(*index).span?, tally.value)))
            .collect();
        for index in 1..rungs.len() {
            let mirror = rungs.len() - 1 - index;
            rungs[index].before = rungs[index - 1].before + rungs[index - 1].mass;
            rungs[mirror].after = rungs[mirror + 1].after + rungs[mirror + 1].mass;
        }
        Self { rungs }
    }

    pub fn tails(&self, curve: &Curve, x: Point) -> Tails {
        if !curve.is_stepped() {
            return self.split_at(curve, x);
        }
        let whole = if x.wide().abs() < Wide::new(1e15) { x.get().floor().into() } else { x };
        let (at, part) = (self.split_at(curve, whole.moved(1.0)), x.distance_from(whole));
        if part.is_zero() {
            return at;
        }
        let next = self.split_at(curve, whole.moved(2.0));
        let between = |a: Wide, b: Wide| a * (Wide::ONE - part) + b * part;
        Tails { below: between(at.below, next.below), above: between(at.above, next.above) }
    }

    /// The mass strictly left of `x`, and the rest.
    fn split_at(&self, curve: &Curve, x: Point) -> Tails {
        // A span that runs leftwards from its anchor holds the integer at its right end.
        let distance = |span: &Span| {
            x.minus(span.anchor) * span.direction + if curve.is_stepped() && span.direction < 0.0 { 1.0 } else { 0.0 }
        };
        let passed =
            |span: &Span| if span.direction > 0.0 { distance(span) > span.to } else { distance(span) < span.from };
        let index = self.rungs.partition_point(|rung| passed(&rung.span)).min(self.rungs.len() - 1);
        let rung = &self.rungs[index];
        let distance = distance(&rung.span).max(rung.span.from).min(rung.span.to);
        if let Some(tails) = rung.interpolate(curve, distance) {
            return tails;
        }
        let mut parts = [rung.span.between(rung.span.from, distance), rung.span.between(distance, rung.span.to)];
        if rung.span.direction < 0.0 {
            parts.reverse();
        }
        let side = |part: Span, tabulated: Wide, beyond: &[Rung]| {
            let own = || (part.from < part.to).then_some(part).into_iter();
            match tabulated + curve.integrate(&own().collect::<Vec<_>>()) {
                mass if mass > Wide::new(TRUSTED) => mass,
                _ => curve.integrate(&own().chain(beyond.iter().map(|rung| rung.span)).collect::<Vec<_>>()),
            }
        };
        let below = || side(parts[0], rung.before, &self.rungs[..index]);
        let above = || side(parts[1], rung.after, &self.rungs[index + 1..]);
        match (rung.before > Wide::new(0.1), rung.after > Wide::new(0.1)) {
            (_, true) => Tails::from_below(below()),
            (true, _) => Tails::from_above(above()),
            _ => Tails::from_masses(below(), above()),
        }
    }
}

impl Rung {
    /// The cdf from the span's polynomial, where both sides are large enough for its error not to show.
    fn interpolate(&self, curve: &Curve, distance: Wide) -> Option<Tails> {
        let Span { from, to, .. } = self.span;
        if curve.is_stepped() || !to.is_finite() || self.mass < Wide::new(TRUSTED) {
            return None;
        }
        let ln_ratio = (self.span.width() / from).ln_1p();
        let density = |share: f64| {
            let (at, slope) = match from.is_zero() {
                true => (to * share, to),
                false => (from * (ln_ratio * share).exp(), from * (ln_ratio * share).exp() * ln_ratio),
            };
            (curve.ln_density(self.span.at(at)).exp() * slope / self.mass).get()
        };
        let fit = || Some(Antiderivative::of(density)).filter(|fit| fit.error() + (fit.at(1.0) - 1.0).abs() < 1e-14);
        let share = if from.is_zero() { distance / to } else { ((distance - from) / from).ln_1p() / ln_ratio };
        let inner = self.profile.get_or_init(fit).as_ref()?.at(share.get());
        let left = if self.span.direction > 0.0 { inner } else { 1.0 - inner };
        let (below, above) = (self.before + self.mass * left, self.after + self.mass * (1.0 - left));
        (below.min(above) > self.mass * 1e-3).then(|| Tails::from_masses(below, above))
    }
}
