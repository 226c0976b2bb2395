//! Special functions: the one wrapper of `xsf`, and the forms that keep their digits at huge parameters.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, SQRT_2, TAU};
use std::sync::LazyLock;

use super::real::Real;
use super::tails::Tails;
use super::wide::Wide;

/// ln √(2π).
pub const LN_SQRT_TAU: f64 = 0.918_938_533_204_672_8;
/// Euler's constant.
pub const EULER: f64 = 0.577_215_664_901_532_9;
/// Below this a tail probability is recomputed in logarithms.
const UNDERFLOW: f64 = 1e-280;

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

/// The places s, their e⁻ˢ and the weights of a double-exponential rule for ∫e⁻ˢ·f(s) over s > 0.
static DECAYING: LazyLock<[[f64; 3]; 60]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let t = (index as f64 - 29.0) / 8.0;
        let s = (t - (-t).exp()).exp();
        [s, (-s).exp(), s * (-s).exp() * (1.0 + (-t).exp()) / 8.0]
    })
});

/// E f(S) for an exponential S, to a double's precision if f is bounded and analytic right of −½.
pub fn decaying_mean(function: impl Fn(f64) -> f64) -> f64 {
    DECAYING.iter().map(|&[s, _, weight]| weight * function(s)).sum()
}

/// The mean of a function from 0 to 1, to a double's precision if it is analytic in the unit disc.
pub fn unit_mean(function: impl Fn(f64) -> f64) -> f64 {
    DECAYING.iter().map(|&[_, t, weight]| weight * function(t)).sum()
}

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

/// The standard normal's two sides at `z`.
pub fn normal_tails(z: Wide) -> Tails {
    let size = z.abs().get();
    let beyond = match size < 5.0 {
        true => Wide::new(0.5 * xsf::erfc(size * FRAC_1_SQRT_2)),
        false => (-z.squared() / 2.0).exp() * (0.5 * scaled_erfc(size * FRAC_1_SQRT_2)),
    };
    Tails::symmetric(z, beyond)
}

/// The standard normal's quantile.
pub fn normal_quantile(level: Tails) -> f64 {
    let side = level.least();
    let lower = if side.fits() { xsf::ndtri(side.get()) } else { xsf::ndtri_exp(side.ln_abs()) };
    if level.is_lower() { lower } else { -lower }
}

/// The regularised incomplete gamma functions P(shape, x) and Q(shape, x).
pub fn gamma_tails(shape: f64, x: Wide) -> Tails {
    let at = x.get();
    if at < 1e-290 {
        return Tails::from_ln_above(x.ln() * shape - xsf::lgam1p(shape)).flipped();
    }
    if at.is_infinite() {
        return Tails::END;
    }
    let side = |plain: fn(f64, f64) -> f64, logarithm: fn(f64, f64) -> f64| match plain(shape, at) {
        value if value > UNDERFLOW => Wide::new(value),
        _ => Wide::from_ln(logarithm(shape, at)),
    };
    if at >= shape {
        return Tails::from_above(side(xsf::gammaincc, xsf::log_gammaincc));
    }
    match side(xsf::gammainc, xsf::log_gammainc) {
        below if below < Wide::new(0.9) => Tails::from_below(below),
        below => Tails { below, above: side(xsf::gammaincc, xsf::log_gammaincc) },
    }
}

/// The regularised incomplete beta function and its complement at `x`, whose own complement comes with it.
pub fn beta_tails(a: f64, b: f64, x: Tails) -> Tails {
    if x.below > x.above {
        return beta_tails(b, a, x.flipped()).flipped();
    }
    let at = x.below.get();
    if at < 1e-290 && at * b < f64::EPSILON {
        return Tails::from_ln_above(ln_beta_far_tail(a, b, x)).flipped();
    }
    let below = match xsf::betainc(a, b, at) {
        value if value > UNDERFLOW => Wide::new(value),
        _ => ln_beta_far_tail(a, b, x).exp(),
    };
    if below < Wide::new(0.9) {
        return Tails::from_below(below);
    }
    let above = match xsf::betaincc(a, b, at) {
        value if value > UNDERFLOW => Wide::new(value),
        _ => ln_beta_far_tail(b, a, x.flipped()).exp(),
    };
    Tails { below, above }
}

/// ln Iₓ(a, b) far below the mean, by a continued fraction that takes few steps there and never forms 1 − x.
fn ln_beta_far_tail(a: f64, b: f64, x: Tails) -> Wide {
    let odds = (x.below / x.above).get();
    let (mut fraction, mut upper, mut lower) = (1.0, 1.0, 0.0);
    for step in 1..200 {
        let m = f64::from(step / 2);
        let numerator = match step % 2 {
            1 => -odds * (b - m - 1.0) / (a + 2.0 * m) * ((a + m) / (a + 2.0 * m + 1.0)),
            _ => odds * m / (a + 2.0 * m - 1.0) * ((a + b + m - 1.0) / (a + 2.0 * m)),
        };
        lower = 1.0 / (1.0 + numerator * lower);
        upper = 1.0 + numerator / upper;
        fraction *= upper * lower;
        if (upper * lower - 1.0).abs() <= f64::EPSILON && step % 2 == 1 {
            break;
        }
    }
    BetaKernel::new(a, b).ln(x.below, x.above) - (x.above * a * fraction).ln()
}

/// Σ k⁻ˢ over k = from, from + 1, … below `until`, which may be infinite. It is smooth in both ends.
pub fn power_sum(s: f64, from: Wide, until: Wide) -> Wide {
    const BERNOULLI: [f64; 7] =
        [1. / 12., -1. / 720., 1. / 30240., -1. / 1209600., 1. / 47900160., -691. / 1307674368000., 1. / 74724249600.];
    // Each end is walked out to where the Euler–Maclaurin series is accurate, or its terms no longer count.
    let walk = |start: Wide| {
        let (mut k, mut head) = (start, Wide::ZERO);
        while k < Wide::new(15.0 + 2.0 * s) {
            let term = k.powf(-s);
            if term < head * 1e-19 {
                return (Wide::INFINITY, head);
            }
            (k, head) = (k + 1.0, head + term);
        }
        let (mut rising, mut correction, at) = (s / k.get(), 0.5, k.get());
        for (index, coefficient) in BERNOULLI.iter().enumerate() {
            correction += coefficient * rising;
            rising *= (s + (2 * index + 1) as f64) / at * (s + (2 * index + 2) as f64) / at;
        }
        (k, if k.is_finite() { head + k.powf(-s) * correction } else { head })
    };
    let ((low, included), (high, excluded)) = (walk(from), walk(until));
    if !low.is_finite() {
        return included - excluded;
    }
    let ln_ratio = ((high - low) / low).ln_1p();
    let integral = if s == 1.0 { ln_ratio } else { low.powf(1.0 - s) * (ln_ratio * (1.0 - s)).exp_m1() / (1.0 - s) };
    integral + (included - excluded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_far_beta_tail_continues_the_library() {
        for (a, b, x) in [(200.0, 3.5, 0.1), (30.0, 400.0, 0.001), (5e4, 0.5, 0.99)] {
            let ours = ln_beta_far_tail(a, b, Tails::from_below(x)).get();
            assert!((ours / xsf::betainc(a, b, x).ln() - 1.0).abs() < 1e-13, "{a} {b} {x}");
        }
    }

    #[test]
    fn power_sums_match_direct_sums_and_zeta() {
        for s in [0.0, 0.5, 1.0, 2.5, 40.0] {
            let direct: f64 = (3..500).rev().map(|k| f64::from(k).powf(-s)).sum();
            assert!((power_sum(s, 3.0.into(), 500.0.into()).get() / direct - 1.0).abs() < 1e-14, "{s}");
        }
        assert!((power_sum(2.0, Wide::ONE, Wide::INFINITY).get() - TAU * TAU / 24.0).abs() < 1e-15);
    }
}
