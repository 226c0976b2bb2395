//! The prior times the exponential of the weighted features, as a law.

use super::Constraint;
use crate::dist::{Curve, Interval, Law};
use crate::numeric::quadrature::Landmarks;
use crate::numeric::{Point, Series, Wide};

#[derive(Clone)]
pub struct Tilt {
    pub prior: Option<Curve>,
    /// The constraints that have a factor other than 0, with it.
    pub terms: Vec<(f64, Constraint)>,
    pub support: Vec<Interval>,
    pub landmarks: Landmarks,
    pub doubt: f64,
}

impl Constraint {
    /// The gap along a path, to within a constant.
    pub(super) fn growth(&self, path: &Series) -> Series {
        self.formula.as_ref().map_or_else(Series::default, |formula| formula.along(path) * self.sign())
    }
}

impl Law for Tilt {
    fn support(&self) -> Vec<Interval> {
        self.support.clone()
    }

    fn landmarks(&self) -> Landmarks {
        self.landmarks.clone()
    }

    fn ln_density(&self, x: Point) -> Wide {
        let ln_prior = self.prior.as_ref().map_or(Wide::ZERO, |prior| prior.ln_density(x));
        self.terms.iter().fold(ln_prior, |sum, (factor, own)| sum + own.gap(x) * *factor)
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        let prior = self.prior.as_ref().map_or(Some(Series::default()), |prior| prior.growth(path))?;
        Some(self.terms.iter().fold(prior, |sum, (factor, own)| sum + own.growth(path) * *factor))
    }

    fn noise(&self, x: Point) -> f64 {
        self.doubt + self.prior.as_ref().map_or(0.0, |prior| prior.noise(x))
    }

    fn cost(&self) -> usize {
        let formulas =
            self.terms.iter().map(|(_, own)| 1 + own.formula.as_ref().map_or(0, |formula| formula.parts().len()));
        self.prior.as_ref().map_or(1, Curve::cost) + formulas.sum::<usize>()
    }
}
