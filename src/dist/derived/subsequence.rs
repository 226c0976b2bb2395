//! Every n-th outcome of a mass function, renumbered.

use crate::dist::{Curve, Interval, Law};
use crate::numeric::quadrature::{Grain, Landmarks};
use crate::numeric::{Point, Real, Series, Wide};

/// The law of j, given that the inner variable is `step·j + first` and lies in a range.
#[derive(Clone)]
pub struct Subsequence {
    inner: Curve,
    step: f64,
    first: f64,
    range: Interval,
    ln_mass: Wide,
}

impl Subsequence {
    /// The law, and the inner law's mass on it; `None` if that is 0.
    pub fn curve(inner: &Curve, step: f64, first: f64, (low, high): Interval) -> Option<(Curve, Wide)> {
        let range = (((low - first) / step).ceil(), ((high - first) / step).floor());
        let raw = Self { inner: inner.clone(), step, first, range, ln_mass: Wide::ZERO };
        let unscaled = (range.0 <= range.1).then(|| Curve::new(Box::new(raw.clone()), Grain::Integers))?;
        let mass = unscaled.integrate(&unscaled.track().spans(0));
        (mass > Wide::ZERO).then(|| (Curve::new(Box::new(Self { ln_mass: mass.ln(), ..raw }), Grain::Integers), mass))
    }
}

impl Law for Subsequence {
    fn support(&self) -> Vec<Interval> {
        vec![self.range]
    }

    fn landmarks(&self) -> Landmarks {
        self.inner.track().landmarks.mapped(|k| (k - self.first) / self.step)
    }

    fn ln_density(&self, j: Point) -> Wide {
        self.inner.ln_density(j * self.step + self.first) - self.ln_mass
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        self.inner.growth(&(path.clone() * self.step + self.first))
    }

    fn cost(&self) -> usize {
        self.inner.cost() * 4
    }
}
