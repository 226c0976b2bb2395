//! The failures before the r-th success, when the chance of success has a beta distribution.

use crate::dist::family::ln_beta_binomial;
use crate::dist::{Curve, Dist, Interval, Known, Law};
use crate::numeric::quadrature::{Grain, Landmarks};
use crate::numeric::special::BetaKernel;
use crate::numeric::{Point, Real, Series, Wide};

struct Waiting {
    r: f64,
    shapes: [f64; 2],
    prior: BetaKernel,
}

pub fn compound(r: f64, a: f64, b: f64) -> Dist {
    let law = Waiting { r, shapes: [a, b], prior: BetaKernel::new(a, b) };
    Dist { tabulated: true, ..Curve::new(Box::new(law), Grain::Integers).into() }
}

impl Law for Waiting {
    fn support(&self) -> Vec<Interval> {
        vec![(0.0, f64::INFINITY)]
    }

    fn landmarks(&self) -> Landmarks {
        let (r, [a, b]) = (self.r, self.shapes);
        Landmarks::bump(r * b / a, (r * b * (a + b) * (a + r) / a).sqrt() / a)
    }

    /// Of the orders of r successes and x failures, a share r/(r + x) ends in a success.
    fn ln_density(&self, x: Point) -> Wide {
        ln_beta_binomial(self.r.into(), x.wide(), self.shapes, &self.prior) - (x.wide() / self.r).ln_1p()
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        Some(path.clone().ln() * -(self.shapes[0] + 1.0))
    }

    fn known(&self) -> Known {
        let (r, [a, b]) = (self.r, self.shapes);
        let mean = r * b / (a - 1.0);
        Known::new(&[], &[mean, mean * (a + r - 1.0) * (a + b - 1.0) / (a - 1.0) / (a - 2.0)])
    }

    fn cost(&self) -> usize {
        3
    }
}
