//! Special functions. Only this module calls `xsf`.

mod cumulative;
mod deviance;
mod sums;

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, SQRT_2};

pub use cumulative::{beta_tails, gamma_tails, normal_quantile, normal_tails};
pub use deviance::{BetaKernel, deviance, exp_remainder, ln_binomial, ln_poisson, log_remainder, stirling_remainder};
pub use sums::{decaying_mean, power_sum, unit_mean};

use super::{Real, Wide};

/// ln √(2π).
pub const LN_SQRT_TAU: f64 = 0.918_938_533_204_672_8;
/// Euler's constant.
pub const EULER: f64 = 0.577_215_664_901_532_9;

/// ln Γ(x).
pub fn ln_gamma(x: f64) -> f64 {
    xsf::gammaln(x)
}

/// ln Γ(1 + x), which keeps its digits near 0.
pub fn ln_gamma_1p(x: f64) -> f64 {
    xsf::lgam1p(x)
}

/// ln B(a, b).
pub fn ln_beta(a: f64, b: f64) -> f64 {
    xsf::betaln(a, b)
}

/// Γ(x), exact at small whole numbers.
pub fn gamma(x: f64) -> f64 {
    xsf::gamma(x)
}

/// ψ(x), the derivative of ln Γ.
pub fn digamma(x: f64) -> f64 {
    xsf::digamma(x)
}

/// ψ′(x).
pub fn trigamma(x: f64) -> f64 {
    xsf::zeta(2.0, x)
}

/// e⁻ˣ·I₀(x).
pub fn scaled_bessel_i0(x: f64) -> f64 {
    xsf::bessel_i0e(x)
}

/// e⁻ˣ·I₁(x).
pub fn scaled_bessel_i1(x: f64) -> f64 {
    xsf::bessel_i1e(x)
}

/// x·eˣ·E₁(x), which rises from 0 to 1.
pub fn scaled_exp1(x: f64) -> f64 {
    xsf::scaled_exp1(x)
}

/// The error function.
pub fn erf(x: f64) -> f64 {
    xsf::erf(x)
}

/// exp(x²)·erfc(x).
pub fn scaled_erfc(x: f64) -> f64 {
    xsf::erfcx(x)
}

/// −d/dx of [`scaled_erfc`], by its asymptotic series where the plain form would cancel.
pub fn scaled_erfc_fall(x: Wide) -> Wide {
    if x < Wide::new(12.0) {
        return Wide::new(FRAC_2_SQRT_PI - 2.0 * x.get() * scaled_erfc(x.get()));
    }
    let step = Wide::new(0.5) / x.squared();
    step * FRAC_2_SQRT_PI * (1..=14).rev().fold(1.0, |sum, k| 1.0 - f64::from(2 * k + 1) * step.get() * sum)
}

/// E[x − Z | Z < x] for a standard normal, which is x + φ(x)/Φ(x).
pub fn normal_overshoot(x: f64) -> f64 {
    match -x * FRAC_1_SQRT_2 {
        far if far > 1e9 => -1.0 / x,
        // Laplace's continued fraction, where the two terms would cancel.
        far if far > 2.0 => 1.0 / (2..=64).rev().fold(-x, |rest, k| f64::from(k) / rest - x),
        far => x + FRAC_2_SQRT_PI / SQRT_2 / scaled_erfc(far.max(-25.0)),
    }
}
