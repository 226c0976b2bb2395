//! The logarithm of the normal cdf, as a number and as a series, for the densities that have it as a factor.

use std::f64::consts::FRAC_1_SQRT_2;

use crate::numeric::series::Trend;
use crate::numeric::special::{LN_SQRT_TAU, normal_tails, scaled_erfc};
use crate::numeric::{Real, Series, Wide};

/// A series gives these only to within a constant, which is all that the growth of a density needs.
pub trait Probit: Real {
    /// ln Φ(x) + x²/2 for x up to 0, where the two would cancel.
    fn ln_scaled_normal_cdf(self) -> Self;

    /// ln Φ(x).
    fn ln_normal_cdf(self) -> Self;
}

impl Probit for Wide {
    fn ln_scaled_normal_cdf(self) -> Self {
        match -self.get() {
            size if size > 1e9 => -(-self).ln() - LN_SQRT_TAU,
            size => (0.5 * scaled_erfc(size * FRAC_1_SQRT_2)).ln().into(),
        }
    }

    fn ln_normal_cdf(self) -> Self {
        if self.is_negative() {
            self.ln_scaled_normal_cdf() - self.squared() / 2.0
        } else {
            (-normal_tails(self).above).ln_1p()
        }
    }
}

impl Probit for Series {
    fn ln_scaled_normal_cdf(self) -> Self {
        -self.ln_size()
    }

    fn ln_normal_cdf(self) -> Self {
        match self.trend() {
            Trend::Falling => self.clone().ln_scaled_normal_cdf() - self.squared() / 2.0,
            Trend::Unknown => Self::unknown(),
            Trend::Rising | Trend::Bounded => Self::default(),
        }
    }
}
