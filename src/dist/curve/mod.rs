//! A [`Law`] completed: everything that it did not give in closed form is worked out from its density.

mod cumulative;
mod ladder;

use std::sync::{Arc, OnceLock};

use cumulative::Cumulative;
pub use ladder::Ladder;

use super::known::Known;
use super::law::{Interval, Law, Rng, draw_level};
use crate::numeric::quadrature::{Grain, Mesh, Span, Term, Track};
use crate::numeric::series::{End, Trend};
use crate::numeric::{Budget, Memo, Point, Polynomial, Series, Tails, Wide};

/// A difference of two cdf values is used when it keeps this share of them; otherwise the density is integrated.
const LEAST_DIFFERENCE: f64 = 0.01;
/// The most that a polynomial may move a draw, as a share of the stretch that it covers.
const DRAW_TOLERANCE: f64 = 1e-10;

/// A density on the real line, or a mass function on the integers. Clones share one set of tables.
#[derive(Clone)]
pub struct Curve(Arc<Inner>);

struct Inner {
    law: Box<dyn Law>,
    support: Vec<Interval>,
    track: Track,
    cost: usize,
    cumulative: OnceLock<Cumulative>,
    ladder: OnceLock<Ladder>,
    centre: OnceLock<f64>,
    /// The quantile function less the centre, for draws.
    inverse: Memo,
}

/// The rounding error of a log density of this size.
pub fn rounding_of(ln_density: Wide) -> f64 {
    if ln_density.is_finite() { 4.0 * f64::EPSILON * (ln_density.get().abs().min(f64::MAX) + 2.0) } else { 0.0 }
}

impl Curve {
    /// Completes a law that lives on this grain.
    pub fn new(law: Box<dyn Law>, grain: Grain) -> Self {
        let mut pieces = law.support();
        pieces.sort_by(|a, b| a.0.total_cmp(&b.0));
        let step = if grain == Grain::Continuous { 0.0 } else { 1.0 };
        let landmarks = pieces.iter().fold(law.landmarks(), |marks, &(low, high)| marks.sharp(low).sharp(high + step));
        let mut support: Vec<Interval> = Vec::new();
        for (low, high) in pieces {
            match support.last_mut() {
                Some(last) if low <= last.1 + step => last.1 = last.1.max(high),
                _ => support.push((low, high)),
            }
        }
        let (low, high) = support.first().zip(support.last()).map_or((0.0, 0.0), |(first, last)| (first.0, last.1));
        let (track, cost) = (Track { low, high, grain, landmarks }, law.cost());
        let (cumulative, ladder, centre, inverse) = Default::default();
        Self(Arc::new(Inner { law, support, track, cost, cumulative, ladder, centre, inverse }))
    }

    /// The law itself.
    pub fn law(&self) -> &dyn Law {
        self.0.law.as_ref()
    }

    /// Its measures in closed form.
    pub fn known(&self) -> Known {
        self.0.law.known()
    }

    /// Where it is positive, in order.
    pub fn support(&self) -> &[Interval] {
        &self.0.support
    }

    /// The hull of the support, with the landmarks.
    pub fn track(&self) -> &Track {
        &self.0.track
    }

    /// About how many plain densities one evaluation costs.
    pub fn cost(&self) -> usize {
        self.0.cost
    }

    /// Whether it lives on the integers.
    pub fn is_stepped(&self) -> bool {
        self.0.track.grain != Grain::Continuous
    }

    /// Whether a place is in the support.
    #[inline(always)]
    pub fn covers(&self, x: Point) -> bool {
        let pieces = &self.0.support;
        let is_past = |&(_, high): &Interval| high < f64::INFINITY && (-x.minus(high)).is_negative();
        let index = if pieces.len() > 1 { pieces.partition_point(is_past) } else { 0 };
        let holds = |piece: &Interval| (piece.0.is_infinite() || !x.minus(piece.0).is_negative()) && !is_past(piece);
        pieces.get(index).is_some_and(holds) && x.offset.is_finite()
    }

    /// The logarithm of the density or mass.
    #[inline]
    pub fn ln_density(&self, x: Point) -> Wide {
        if !self.covers(x) {
            return Wide::NEG_INFINITY;
        }
        let value = self.0.law.ln_density(x);
        if value.is_nan() { self.ln_limit(x.get()) } else { value }
    }

    /// The log density at a place where its formula gives 0/0: the larger of its limits from the two sides.
    #[cold]
    fn ln_limit(&self, at: f64) -> Wide {
        let limit = |from_above: bool| {
            let end = End { at, from_above };
            match self.growth(&end.path()).map(|growth| growth.trend()) {
                None | Some(Trend::Falling) => Wide::NEG_INFINITY,
                Some(Trend::Rising) => Wide::INFINITY,
                Some(_) => self.0.law.ln_density(end.approach(100.0)),
            }
        };
        limit(true).max(limit(false))
    }

    /// How much more error [`ln_density`](Self::ln_density) has here than [`rounding_of`] its size.
    pub fn noise(&self, x: Point) -> f64 {
        if self.covers(x) { self.0.law.noise(x) } else { 0.0 }
    }

    /// The density as a term to integrate.
    pub fn term(&self, x: Point) -> Term {
        let ln = self.ln_density(x);
        Term::exp(ln.get(), rounding_of(ln))
    }

    /// The log density along a path, to within a constant; `None` where the density is 0.
    pub fn growth(&self, path: &Series) -> Option<Series> {
        match path.end() {
            None => Some(Series::unknown()),
            Some(end) if self.0.support.iter().any(|&(low, high)| end.is_within(low, high)) => {
                self.0.law.growth(path).map(|growth| growth.unbounded_part())
            }
            Some(_) => None,
        }
    }

    /// The cdf and the survival function. On the integers they are smooth in between.
    pub fn tails(&self, x: Point) -> Tails {
        let Track { low, high, .. } = self.0.track;
        let start = if self.is_stepped() { low - 1.0 } else { low };
        if !x.offset.is_finite() {
            Tails::END.flipped_if(x.offset.is_negative())
        } else if start.is_finite() && x.minus(start) <= Wide::ZERO {
            Tails::START
        } else if high.is_finite() && x.minus(high) >= Wide::ZERO {
            Tails::END
        } else {
            self.0
                .law
                .tails(x)
                .unwrap_or_else(|| self.0.cumulative.get_or_init(|| Cumulative::new(self)).tails(self, x))
        }
    }

    /// P(a < X ≤ b), to full relative precision however narrow or far out the interval is.
    pub fn mass(&self, a: Point, b: Point) -> Wide {
        self.mass_between((a, self.tails(a)), self.tails(b), b.distance_from(a))
    }

    /// As [`mass`](Self::mass), given the cdf at both ends and the width, which far out the ends may be too coarse to show.
    pub fn mass_between(&self, (start, at_start): (Point, Tails), at_end: Tails, width: Wide) -> Wide {
        let difference = at_end.minus(at_start);
        let sound = difference > at_start.least().max(at_end.least()) * LEAST_DIFFERENCE;
        if sound || !width.is_finite() || width <= Wide::ZERO {
            return difference.max(Wide::ZERO);
        }
        if self.is_stepped() {
            let (low, high) = (start.get() + 1.0, start.get() + width.get());
            let whole = low.fract() == 0.0 && high.fract() == 0.0;
            return if whole {
                self.integrate(&Track { low, high, ..self.0.track.clone() }.spans(0))
            } else {
                difference
            };
        }
        let share = |x: Point| (x.distance_from(start) / width).get();
        let marks = &self.0.track.landmarks;
        let plain = marks.anchors.iter().all(|anchor| !(0.0..=1.0).contains(&share(anchor.at.into())));
        if plain && !marks.cuts.iter().any(|&cut| (0.0..=1.0).contains(&share(cut))) {
            let mut mesh =
                Mesh::new(&[Span::UNIT], self.inner_budget(), |_, at| self.term(start.moved(at.wide() * width)));
            return mesh.integrate(|&term| term).total.value * width;
        }
        let clipped = self.0.track.spans(0).into_iter().filter_map(|span| {
            let [a, b] = [start, start.moved(width)].map(|end| end.minus(span.anchor) * span.direction);
            let (from, to) = (a.min(b).max(span.from), a.max(b).min(span.to));
            (from < to).then(|| span.between(from, to))
        });
        self.integrate(&clipped.collect::<Vec<_>>())
    }

    /// The mass on some spans of its own track.
    pub fn integrate(&self, spans: &[Span]) -> Wide {
        Mesh::new(spans, self.inner_budget(), |_, x| self.term(x)).integrate_within(1e-12, |&term| term).total.value
    }

    /// The budget of an integral that may itself be one evaluation inside another.
    fn inner_budget(&self) -> Budget {
        Budget::new(8000).at_cost(self.cost())
    }

    /// The least place where the cdf of a continuous law reaches `level`.
    pub fn quantile(&self, level: Tails) -> Point {
        self.closed_quantile(level).unwrap_or_else(|| {
            let tails = |x| self.tails(x);
            self.0.ladder.get_or_init(|| Ladder::new(&self.0.track, tails)).invert(level, tails)
        })
    }

    /// The same, if it has a closed form.
    pub fn closed_quantile(&self, level: Tails) -> Option<Point> {
        match level.least().is_zero() {
            true => Some(if level.is_lower() { self.0.track.low } else { self.0.track.high }.into()),
            false => self.0.law.quantile(level),
        }
    }

    /// The median of a continuous law, worked out once.
    pub fn centre(&self) -> f64 {
        *self.0.centre.get_or_init(|| self.quantile(Tails::HALF).get())
    }

    /// One draw from a continuous law.
    pub fn draw(&self, rng: &mut Rng) -> Point {
        self.0.law.draw(rng).unwrap_or_else(|| {
            let level = draw_level(rng);
            self.closed_quantile(level).or_else(|| self.fitted_quantile(level)).unwrap_or_else(|| self.quantile(level))
        })
    }

    /// The quantile from a polynomial, away from the far tails and from sharp places, where a draw needs every digit.
    fn fitted_quantile(&self, level: Tails) -> Option<Point> {
        let centre = self.centre();
        let suits = |fit: &Polynomial| {
            let [low, high] = fit.at_each([0.0, 1.0]);
            let is_near = |place: f64| (place - centre - low.midpoint(high)).abs() < 0.501 * (high - low);
            fit.error() + f64::EPSILON * low.abs() < DRAW_TOLERANCE * (high - low)
                && !self.0.track.landmarks.sharp_places().into_iter().any(is_near)
        };
        let exact = |share: f64| self.quantile(Tails::from_below(share)).minus(centre).get();
        Some(Point::new(centre, self.0.inverse.at(level.below.get(), exact, suits, 1.0 / 1024.0)?))
    }
}
