//! A density given that the variable lies in an interval.

use crate::dist::curve::rounding_of;
use crate::dist::{Curve, Interval, Ladder, Law, Rng};
use crate::numeric::quadrature::{Landmarks, Track};
use crate::numeric::{Point, Real, Series, Tails, Wide};

pub struct Truncated {
    inner: Curve,
    low: f64,
    high: f64,
    at_low: Tails,
    at_high: Tails,
    mass: Wide,
}

impl Truncated {
    /// `None` if the interval has no mass that we can hold.
    pub fn new(inner: Curve, low: f64, high: f64) -> Option<Self> {
        let (low, high) = (low.max(inner.track().low), high.min(inner.track().high));
        let (at_low, at_high, mass) =
            (inner.tails(low.into()), inner.tails(high.into()), inner.mass(low.into(), high.into()));
        (mass > Wide::ZERO).then_some(Self { inner, low, high, at_low, at_high, mass })
    }

    /// The inner law's level for one of ours, unless forming it would lose our level's digits.
    fn inner_level(&self, level: Tails) -> Option<Tails> {
        let inner = Tails {
            below: self.at_low.below + self.mass * level.below,
            above: self.at_high.above + self.mass * level.above,
        };
        (self.mass * level.least() > inner.least() * 1e-3).then_some(inner)
    }
}

impl Law for Truncated {
    fn support(&self) -> Vec<Interval> {
        let clipped = self.inner.support().iter().map(|&(low, high)| (low.max(self.low), high.min(self.high)));
        clipped.filter(|(low, high)| low < high).collect()
    }

    /// Far out in a tail the inner landmarks say nothing of the scale, so a few quantiles join them.
    fn landmarks(&self) -> Landmarks {
        let mut landmarks = self.inner.track().landmarks.clone();
        landmarks.anchors.retain(|anchor| (self.low..=self.high).contains(&anchor.at));
        if self.mass < Wide::new(1e-3) {
            let track = Track { low: self.low, high: self.high, ..self.inner.track().clone() };
            let tails = |x: Point| self.tails(x).unwrap_or(Tails::HALF);
            let ladder = Ladder::new(&track, tails);
            landmarks.hints.extend([1e-3, 0.5, 0.999].map(|level| ladder.invert(Tails::from_below(level), tails)));
        }
        landmarks
    }

    fn ln_density(&self, x: Point) -> Wide {
        self.inner.ln_density(x) - self.mass.ln()
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        self.inner.growth(path)
    }

    fn tails(&self, x: Point) -> Option<Tails> {
        let here = self.inner.tails(x);
        let below = || self.inner.mass_between((self.low.into(), self.at_low), here, x.minus(self.low)) / self.mass;
        let above = || self.inner.mass_between((x, here), self.at_high, -x.minus(self.high)) / self.mass;
        Some(match below() {
            below if below < Wide::new(0.9) => Tails::from_below(below),
            _ => Tails::from_above(above()),
        })
    }

    fn quantile(&self, level: Tails) -> Option<Point> {
        self.inner.closed_quantile(self.inner_level(level)?)
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        let inside = |x: &Point| !x.minus(self.low).is_negative() && x.minus(self.high) <= Wide::ZERO;
        if self.mass > Wide::new(0.25) && self.inner.cost() < 16 {
            return std::iter::repeat_with(|| self.inner.draw(rng)).find(inside);
        }
        None
    }

    fn noise(&self, x: Point) -> f64 {
        self.inner.noise(x) + 2.0 * rounding_of(self.mass.ln()) + 100.0 * f64::EPSILON
    }

    fn cost(&self) -> usize {
        self.inner.cost() * 2
    }
}
