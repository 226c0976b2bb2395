//! Poisson, binomial and beta densities in forms that keep their digits at huge parameters.

use std::f64::consts::TAU;

use super::LN_SQRT_TAU;
use crate::numeric::{Real, Tails, Wide};

/// x − ln(1 + x), without cancellation near 0.
pub fn log_remainder(x: f64) -> f64 {
    -xsf::log1pmx(x)
}

/// (eˣ − 1 − x)/x², without cancellation near 0.
#[inline]
pub fn exp_remainder(x: f64) -> f64 {
    const INVERSE_FACTORIALS: [f64; 13] = {
        let mut values = [0.5; 13];
        let mut index = 1;
        while index < values.len() {
            values[index] = values[index - 1] / (index + 2) as f64;
            index += 1;
        }
        values
    };
    if x.abs() > 0.4 {
        return (x.exp_m1() - x) / x / x;
    }
    INVERSE_FACTORIALS.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

/// ln Γ(x) less Stirling's approximation (x − ½)·ln x − x + ln √(2π).
pub fn stirling_remainder(mut x: f64) -> f64 {
    const SERIES: [f64; 8] =
        [1. / 12., -1. / 360., 1. / 1260., -1. / 1680., 1. / 1188., -691. / 360360., 1. / 156., -3617. / 122400.];
    let mut steps = 0.0;
    while x < 9.0 {
        steps += (x + 0.5) * (1.0 / x).ln_1p() - 1.0;
        x += 1.0;
    }
    let inverse_square = 1.0 / (x * x);
    steps + SERIES.iter().rev().fold(0.0, |sum, coefficient| sum * inverse_square + coefficient) / x
}

/// `count·ln(count/mean) + mean − count`, where `excess` is `mean − count` computed without cancellation.
pub fn deviance(count: Wide, mean: Wide, excess: Wide) -> Wide {
    if count.is_zero() {
        return mean;
    }
    match (excess / count).get() {
        share if share.abs() < 1e-100 => excess.squared() / count / 2.0,
        share if share.abs() < 0.5 => count * log_remainder(share),
        _ => count * (count / mean).ln() + excess,
    }
}

/// ln(meanᵏ·e^(−mean)/k!) for real k ≥ 0, where `excess` is `mean − k`.
pub fn ln_poisson(count: Wide, mean: Wide, excess: Wide) -> Wide {
    if count < Wide::new(9.0) {
        return count * mean.ln() - mean - xsf::lgam1p(count.get());
    }
    -deviance(count, mean, excess) - (stirling_remainder(count.get()) + LN_SQRT_TAU + 0.5 * count.ln_abs())
}

/// ln(pᵃ·qᵇ/B(a, b)) with p + q = 1, split into the part that depends on a and b alone and the rest.
#[derive(Clone, Copy, Debug)]
pub struct BetaKernel {
    a: Wide,
    b: Wide,
    constant: f64,
}

impl BetaKernel {
    /// The kernel with these positive exponents.
    pub fn new(a: impl Into<Wide>, b: impl Into<Wide>) -> Self {
        let (a, b) = (a.into(), b.into());
        let remainders = stirling_remainder((a + b).get()) - stirling_remainder(a.get()) - stirling_remainder(b.get());
        Self { a, b, constant: 0.5 * (a * (b / (a + b)) / TAU).ln_abs() + remainders }
    }

    /// Its value, where `excess` is `(a + b)·p − a` computed without cancellation.
    pub fn ln_with_excess(&self, p: Wide, q: Wide, excess: Wide) -> Wide {
        let total = self.a + self.b;
        Wide::new(self.constant) - deviance(self.a, total * p, excess) - deviance(self.b, total * q, -excess)
    }

    /// Its value.
    pub fn ln(&self, p: Wide, q: Wide) -> Wide {
        self.ln_with_excess(p, q, self.b * p - self.a * q)
    }
}

/// ln of the binomial probability of these real counts, where `excess` is the mean less the successes.
pub fn ln_binomial(successes: Wide, failures: Wide, chance: Tails, excess: Wide) -> Wide {
    if successes.is_zero() || failures.is_zero() {
        return successes * chance.flipped().ln_above() + failures * chance.ln_above();
    }
    let kernel = BetaKernel::new(successes, failures).ln_with_excess(chance.below, chance.above, excess);
    kernel + ((successes + failures) / successes / failures).ln()
}
