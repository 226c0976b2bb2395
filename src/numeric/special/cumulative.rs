//! The normal, gamma and beta distribution functions, with both tails accurate however far out.

use std::f64::consts::FRAC_1_SQRT_2;

use super::{BetaKernel, scaled_erfc};
use crate::numeric::{Real, Tails, Wide};

/// Below this a tail probability is recomputed in logarithms.
const UNDERFLOW: f64 = 1e-280;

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
}
