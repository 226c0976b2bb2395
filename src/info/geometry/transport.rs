//! Wasserstein distances: how far the mass must move when the two quantile functions are matched.

use super::slices;
use super::staircase::Staircase;
use crate::dist::{Curve, Dist, rounding_of};
use crate::info::Pair;
use crate::info::field::shared_track;
use crate::numeric::quadrature::{Grain, Landmarks, Mesh, Span, Term, Track, crossings};
use crate::numeric::series::{End, Trend};
use crate::numeric::{Budget, Estimate, Point, Real, Tails, Wide};

/// What one inversion of a cdf costs, in plain densities.
const INVERSION_COST: usize = 12;
/// Spans are integrated this many at a time, which bounds the memory for a long staircase.
const BATCH: usize = 1024;
/// Against a smoothed side, a staircase with more steps than this is smoothed too.
const MOST_CUTS: usize = 2000;

impl Pair {
    /// W₁ or W₂.
    pub fn wasserstein(&mut self, order: u8) -> Estimate {
        if let Some(settled) =
            self.without_geometry().or_else(|| self.closed_transport(order)).or_else(|| self.endless_transport(order))
        {
            return settled;
        }
        let effort = self.p.cdf_cost() + self.q.cdf_cost();
        let budget = self.budget.at_cost(INVERSION_COST * effort);
        let (p, q) = (&self.p, &self.q);
        let cost = match (p.curve().zip(q.curve()), p.discrete(), q.discrete()) {
            (Some(curves), ..) if order == 1 => area_between(p, q, curves, &self.budget),
            (Some((own, _)), ..) if own.law().quantile(Tails::from_below(0.3)).is_some() => {
                between_densities(q, p, &budget)
            }
            (Some(_), ..) => between_densities(p, q, &budget),
            (_, Some(p), Some(q)) => between_staircases(&Staircase::new(p), &Staircase::new(q), order, &budget),
            (_, Some(steps), None) => slices::cost(q, &Staircase::at_cost(steps, effort.div_ceil(4)), order, &budget),
            (_, None, Some(steps)) => slices::cost(p, &Staircase::at_cost(steps, effort.div_ceil(4)), order, &budget),
            _ => Estimate::not_converged(),
        };
        match cost.map(|cost| cost.max(Wide::ZERO).powf(1.0 / f64::from(order))) {
            Estimate::Finite { value, error, .. } if error > value * 1e-3 && error > self.spread() * 1e-6 => {
                Estimate::not_converged()
            }
            distance => distance,
        }
    }

    /// The interquartile range of P, beside which a distance can be negligible.
    fn spread(&self) -> Wide {
        self.p.curve().map_or(Wide::ZERO, |curve| {
            curve.quantile(Tails::from_below(0.75)).distance_from(curve.quantile(Tails::from_below(0.25)))
        })
    }

    /// Two members of one location–scale family: a pure shift, or W₂ from the means and standard deviations.
    fn closed_transport(&self, order: u8) -> Option<Estimate> {
        let (p, q) = self.p.known.frame.zip(self.q.known.frame).filter(|(p, q)| p.shape == q.shape)?;
        let shift = Wide::new(p.loc) - q.loc;
        if p.scale == q.scale {
            return Some(Estimate::exact(shift.abs()));
        }
        let stretch = (q.scale - p.scale) / p.scale;
        let [mut own, _] = self.sides();
        let (mean, variance) =
            (order == 2 && stretch > -1.0 && stretch.abs() > 1e-5).then(|| (own.mean(), own.variance()))?;
        Some(variance.with(mean, |variance, mean| {
            ((shift - (mean - p.loc) * stretch).squared() + variance * stretch * stretch).powf(0.5)
        }))
        .filter(|distance| distance.parts().is_some())
    }

    /// ∞, if the tails on one side have no moment of this order and are not alike.
    fn endless_transport(&self, order: u8) -> Option<Estimate> {
        let [p, q] = self.sides().map(|side| side.has_moment(order));
        let moment = if order == 1 { "mean" } else { "variance" };
        [(1, "right"), (0, "left")].into_iter().find_map(|(side, name)| match (p[side], q[side]) {
            (Some(true), Some(true)) => None,
            (Some(false), Some(false)) => (!self.tails_agree(side == 0)).then(|| {
                Estimate::infinite(format!("their {name} tails differ, and both are too heavy for a {moment}"))
            }),
            (Some(light), Some(_)) => Some(Estimate::infinite(format!(
                "{}'s {name} tail is too heavy for a {moment}",
                if light { "Q" } else { "P" }
            ))),
            _ => Some(Estimate::Unresolved(format!("cannot tell whether the {name} tails have a {moment}"))),
        })
    }

    fn tails_agree(&self, left: bool) -> bool {
        let end = End::infinity(left);
        let mut edges = self.field.edges().iter().filter(|edge| edge.limit() == end && !self.field.is_discrete());
        let same_order = edges
            .all(|edge| edge.p.clone().zip(edge.q.clone()).is_some_and(|(p, q)| (p - q).trend() == Trend::Bounded));
        let [p, q] = [&self.p, &self.q].map(|side| side.tails(end.approach(600.0)).least());
        same_order && (p / q).ln_abs().abs() < 1e-10
    }
}

/// W₁ of two densities, as the area between their cdfs.
fn area_between(p: &Dist, q: &Dist, (own, other): (&Curve, &Curve), budget: &Budget) -> Estimate {
    let noise = if p.tabulated || q.tabulated { 1e-12 } else { 2e-14 };
    let gap = |_, x: Point| {
        let (f, g) = (own.tails(x), other.tails(x));
        let envelope = if f.below + g.below < Wide::ONE { f.below.max(g.below) } else { f.above.max(g.above) };
        if envelope.is_zero() {
            return Term::ZERO;
        }
        let ln_scale = envelope.ln_abs();
        let felt = |curve: &Curve, tails: Tails| {
            tails.least() * (noise + rounding_of(ln_scale.into()) + curve.noise(x).min(1.0))
        };
        Term {
            ln_scale,
            factor: (f.minus(g) / envelope).get(),
            noise: ((felt(own, f) + felt(other, g)) / envelope).get(),
        }
    };
    let mesh =
        Mesh::new(&shared_track(own, Some(other)).spans(0), budget.at_cost(4 * (p.cdf_cost() + q.cdf_cost())), gap);
    let panels: Vec<usize> = (0..mesh.roots().len()).collect();
    // A crossing so far out that the area has underflowed is not worth finding.
    let found = crossings(&mesh, &panels, |term| (if term.ln_scale > -700.0 { term.factor } else { 0.0 }, term.noise));
    mesh.cut(&panels, &found).integrate(|&term| Term { factor: term.factor.abs(), ..term }).estimate()
}

/// A bit of mass, how far it moves, the rounding of that, and how much smoothing may have changed it.
#[derive(Clone, Copy)]
pub(super) struct Move {
    mass: Term,
    distance: Wide,
    noise: Wide,
    blur: Wide,
}

impl Move {
    pub const NONE: Self = Self { mass: Term::ZERO, distance: Wide::ZERO, noise: Wide::ZERO, blur: Wide::ZERO };

    pub fn new(mass: Term, from: Point, (to, blur): (Point, Wide), slack: Wide) -> Self {
        let noise = (from.offset.abs() + to.offset.abs()) * (4.0 * f64::EPSILON) + slack;
        Self { mass, distance: to.distance_from(from).abs(), noise, blur }
    }

    /// What an error in the distance does to its power.
    fn change(&self, order: u8, error: Wide) -> Wide {
        if order == 1 { error } else { error * (self.distance * 2.0 + error) }
    }
}

/// The integral of distanceᵒʳᵈᵉʳ over some spans, with the effect of smoothing in its error.
pub(super) fn total_cost(spans: &[Span], order: u8, budget: &Budget, moves: impl Fn(Point) -> Move) -> Estimate {
    let batch = |spans: &[Span]| {
        let mut mesh = Mesh::new(spans, budget.clone(), |_, at| moves(at));
        let power = |step: &Move| if order == 1 { step.distance } else { step.distance.squared() };
        let cost = mesh.integrate(|step| step.mass.times(power(step), step.change(order, step.noise))).total;
        let blur = mesh.integrate_within(0.1, |step| step.mass.times(step.change(order, step.blur), Wide::ZERO)).total;
        Estimate::numeric(cost.value, cost.error + cost.noise + blur.value + blur.error)
    };
    let sum = spans.chunks(BATCH).map(batch).fold(Estimate::exact(0.0), |sum, part| sum.with(part, |a, b| a + b));
    if sum.parts().is_some() { sum } else { Estimate::not_converged() }
}

/// W₂² of two densities: each place of `from` goes to the place of `to` with the same cdf.
fn between_densities(from: &Dist, to: &Dist, budget: &Budget) -> Estimate {
    let Some((own, other)) = from.curve().zip(to.curve()) else { return Estimate::not_converged() };
    // The other side's kinks, and the valleys between its bumps, are kinks and cliffs of the map.
    let mut places: Vec<f64> =
        other.track().landmarks.anchors.iter().map(|anchor| anchor.at).filter(|at| at.is_finite()).collect();
    places.sort_by(f64::total_cmp);
    let valleys: Vec<f64> = places.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    let levels = other.track().landmarks.sharp_places().into_iter().chain(valleys).map(|y| other.tails(y.into()));
    let mut track = own.track().clone();
    track
        .landmarks
        .cuts
        .extend(levels.filter(|level| level.least() > Wide::new(1e-300)).map(|level| own.quantile(level)));
    total_cost(&track.spans(0), 2, budget, |x| {
        let (mass, level) = (own.term(x), own.tails(x));
        if mass.ln_scale == f64::NEG_INFINITY || level.least().is_zero() {
            return Move::NONE;
        }
        let y = other.quantile(level);
        let slack = level.least() * (from.tails_error(x, level) + to.tails_error(y, level)) / other.ln_density(y).exp();
        Move::new(mass, x, (y, Wide::ZERO), slack.min(y.wide().abs() + x.wide().abs()))
    })
}

/// The cost between two staircases: a sum over the levels that both list, and an integral over the rest.
fn between_staircases(p: &Staircase, q: &Staircase, order: u8, budget: &Budget) -> Estimate {
    let later = |a: Tails, b: Tails| if a.minus(b).is_negative() { b } else { a };
    let start = later(p.covered().0, q.covered().0);
    let first = |stairs: &Staircase| stairs.count_levels(|step| step.minus(start) <= Wide::ZERO).saturating_sub(1);
    let (mut i, mut j, mut level, mut sum) = (first(p), first(q), start, Wide::ZERO);
    while i < p.places().len() && j < q.places().len() {
        let distance = (Wide::new(p.places()[i]) - q.places()[j]).abs();
        let (own, other) = (p.level(i + 1), q.level(j + 1));
        let lead = own.minus(other);
        let next = if lead.is_negative() { own } else { other };
        // Levels that differ only by rounding are the same level, or a sliver of mass would cross every wide gap.
        let tied = lead.abs() <= next.least() * (8.0 * f64::EPSILON);
        sum = sum + next.minus(level) * if order == 1 { distance } else { distance.squared() };
        (i, j, level) =
            (i + usize::from(tied || lead.is_negative()), j + usize::from(tied || !lead.is_negative()), next);
    }
    if p.is_complete() && q.is_complete() {
        return Estimate::exact(sum);
    }
    let place = |level: Tails| if level.is_lower() { level.below.into() } else { Point::new(1.0, -level.above) };
    let summed = |u: Point| !u.distance_from(place(start)).is_negative() && u.distance_from(place(level)).is_negative();
    let steps = [p, q].map(|stairs| {
        let unsummed: Vec<Point> =
            (0..=stairs.places().len()).map(|step| place(stairs.level(step))).filter(|&u| !summed(u)).collect();
        (unsummed.len() <= MOST_CUTS || stairs.has_atoms()).then_some(unsummed)
    });
    let cuts = steps.iter().flatten().flatten().copied().chain([place(start), place(level)]).collect();
    let mut spans =
        Track { low: 0.0, high: 1.0, grain: Grain::Continuous, landmarks: Landmarks { cuts, ..Landmarks::default() } }
            .spans(0);
    spans.retain(|span| !summed(span.at(span.from + span.width() / 2.0)));
    let rest = total_cost(&spans, order, budget, |u| {
        let level = Tails { below: u.wide(), above: -u.minus(1.0) };
        let [(x, own), (y, other)] = [(p, &steps[0]), (q, &steps[1])]
            .map(|(stairs, cuts)| if cuts.is_some() { stairs.quantile(level) } else { stairs.smooth_quantile(level) });
        // Mass this faint needs only its order of magnitude, beside what was summed.
        let faint = level.least() * y.distance_from(x).abs().powf(order.into()) < sum * 1e-14;
        let slack =
            (x.offset.abs() + y.offset.abs()) * 1e-13 + if faint { y.distance_from(x).abs() } else { Wide::ZERO };
        Move::new(Term::exp(0.0, 0.0), x, (y, own + other), slack)
    });
    rest.map(|rest| rest + sum).widened(sum * 1e-13)
}
