//! What is left of ln Γ and its relatives once their leading terms, which would cancel, are taken out.

use super::special::{LN_SQRT_TAU, deviance, digamma, exp_remainder, log_remainder, stirling_remainder};
use super::{Noisy, ROUNDING};

/// B₂, B₄, ….
const BERNOULLI: [f64; 8] = [1. / 6., -1. / 30., 1. / 42., -1. / 30., 5. / 66., -691. / 2730., 7. / 6., -3617. / 510.];
/// From here on the series in those numbers have every digit.
const LARGE: f64 = 10.0;

/// The terms `B₂ₖ/2k·term(2k)`, summed.
fn series(term: impl Fn(i32) -> f64) -> f64 {
    BERNOULLI.iter().zip(1..).map(|(number, k)| number / f64::from(2 * k) * term(2 * k)).sum()
}

/// ln x − ψ(x).
pub fn digamma_lag(x: f64) -> f64 {
    if x < LARGE { x.ln() - digamma(x) } else { 0.5 / x + series(|power| x.powi(-power)) }
}

/// ψ(x + step) − ψ(x).
pub fn digamma_rise(x: f64, step: f64) -> Noisy {
    Noisy::of([(step / x).ln_1p(), digamma_lag(x), -digamma_lag(x + step)])
}

/// ln Γ(x) − (x·ln x − x).
pub fn ln_gamma_rest(x: f64) -> Noisy {
    Noisy::of([-0.5 * x.ln(), LN_SQRT_TAU, stirling_remainder(x)]).widened(ROUNDING)
}

/// r − 1 − ln r, where `excess` is r − 1 computed without cancellation.
pub fn ratio_gap(ratio: f64, excess: f64) -> f64 {
    if excess.abs() < 0.5 { log_remainder(excess) } else { excess - ratio.ln() }
}

/// [`deviance`] of plain numbers.
pub fn count_gap(count: f64, mean: f64, excess: f64) -> f64 {
    deviance(count.into(), mean.into(), excess.into()).get()
}

/// How far [`ln_gamma_rest`] at `to` lies above its tangent at `from`, where `step` is `to − from`.
pub fn ln_gamma_bend(from: f64, to: f64, step: f64) -> Noisy {
    if step.abs() > from / 2.0 {
        return ln_gamma_rest(to) - ln_gamma_rest(from)
            + Noisy::new(step * digamma_lag(from)).widened(step * 4.0 * ROUNDING / from);
    }
    let shifts = (2.0 * LARGE - from).ceil().max(0.0);
    let (start, share) = (from + shifts, step / (from + shifts));
    let (gap, ln_ratio) = (log_remainder(share), share.ln_1p());
    let far = series(|power| {
        let order = f64::from(power - 1);
        start.powi(1 - power) * (order * ln_ratio * ln_ratio * exp_remainder(-order * ln_ratio) + gap)
    });
    if shifts == 0.0 {
        return Noisy::of([gap / 2.0, far]);
    }
    let near = (0..shifts as u32).map(|shift| log_remainder(step / (from + f64::from(shift))));
    Noisy::of(near.chain([gap / 2.0, far, count_gap(to + shifts, start, -step), -count_gap(to, from, -step)]))
}
