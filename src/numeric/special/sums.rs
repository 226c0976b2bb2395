//! Sums and means by rules of a fixed length.

use std::sync::LazyLock;

use crate::numeric::{Real, Wide};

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
    use std::f64::consts::TAU;

    use super::*;

    #[test]
    fn power_sums_match_direct_sums_and_zeta() {
        for s in [0.0, 0.5, 1.0, 2.5, 40.0] {
            let direct: f64 = (3..500).rev().map(|k| f64::from(k).powf(-s)).sum();
            assert!((power_sum(s, 3.0.into(), 500.0.into()).get() / direct - 1.0).abs() < 1e-14, "{s}");
        }
        assert!((power_sum(2.0, Wide::ONE, Wide::INFINITY).get() - TAU * TAU / 24.0).abs() < 1e-15);
    }
}
