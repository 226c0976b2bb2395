//! What a law's density at the observed values gives: the cross-entropy and KL of the data's source from it.

use std::ops::Range;

use crate::dist::{Curve, Sample};
use crate::infer::cells::Cells;
use crate::infer::entropy::Histogram;
use crate::infer::{mean_and_variance, skew_factor, whole_counts};
use crate::numeric::decimal::shortest;
use crate::numeric::{Budget, Estimate, Wide};

/// The measures that are averages over the data of the law's log density.
pub struct Pointwise {
    pub cross_entropy: Estimate,
    pub kl: Estimate,
    /// Whether a value lies outside the law's support, which makes both infinite.
    pub is_outside: bool,
}

impl Pointwise {
    /// `side` is 0 if the law is P, and 1 if it is Q.
    pub fn new(sample: Sample, cells: Result<&Cells, &Estimate>, law: &Curve, side: usize, budget: &Budget) -> Self {
        let both = |result: Estimate, is_outside| Self { cross_entropy: result.clone(), kl: result, is_outside };
        let mut logs = Vec::with_capacity(sample.values.len());
        for (index, &x) in sample.values.iter().enumerate().take_while(|_| !budget.is_cancelled()) {
            let ln = ln_density(sample, index, law);
            if ln == Wide::NEG_INFINITY {
                let [owner, other] = if side == 0 { ["P", "Q"] } else { ["Q", "P"] };
                return both(
                    Estimate::infinite(format!("{owner} has no density at {}, one of {other}'s values", shortest(x))),
                    true,
                );
            }
            logs.push(ln.get());
        }
        if budget.is_cancelled() {
            return both(Estimate::not_converged(), false);
        }
        let weighted = |run: Range<usize>| sample.counts[run.clone()].iter().copied().zip(logs[run].iter().copied());
        let moments = |run| mean_and_variance(weighted(run));
        let ((mean, variance), total) = (moments(0..logs.len()), sample.total());
        let cross_entropy = match whole_counts(sample.counts) {
            Err(refusal) => refusal,
            Ok(()) if total < 2.0 => Estimate::undefined("it takes at least 2 values to estimate a cross-entropy"),
            Ok(()) => {
                Estimate::statistical(-mean, (variance / (total - 1.0)).sqrt() * skew_factor(weighted(0..logs.len())))
            }
        };
        let kl = cells.map_or_else(Estimate::clone, |cells| Histogram::new(cells).mean_log_ratio(|run| moments(run).0));
        Self { cross_entropy, kl, is_outside: false }
    }
}

/// The log density at a value. One that sits right on a zero or a pole of the density was rounded to there, and gets
/// the mean density halfway to its neighbours.
fn ln_density(sample: Sample, index: usize, law: &Curve) -> Wide {
    let x = sample.values[index];
    let ln = law.ln_density(x.into());
    if ln.is_finite() || !law.covers(x.into()) || sample.values.len() == 1 {
        return ln;
    }
    let near = [index.saturating_sub(1), (index + 1).min(sample.values.len() - 1)];
    let [low, high] = near.map(|near| x.midpoint(sample.values[near]));
    (law.mass(low.into(), high.into()) / (high - low)).ln_abs().into()
}
