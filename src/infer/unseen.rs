//! The entropy of the source of discrete data, with an allowance for the outcomes that were never seen.

use std::collections::BTreeMap;

use super::{mean_and_variance, whole_counts};
use crate::numeric::Estimate;
use crate::numeric::special::{digamma, scaled_exp1};

/// Outcomes with fewer counts than this are the ones that tell of the unseen.
const RARE: f64 = 20.0;

/// The estimator of Chao, Wang and Jost, from the count of each outcome.
///
/// The error is the jackknife's, widened by the part of the value that is extrapolated from outcomes seen once.
pub fn corrected_entropy(counts: &[f64]) -> Estimate {
    if let Err(refusal) = whole_counts(counts) {
        return refusal;
    }
    let mut outcomes_by_count = BTreeMap::new();
    for &count in counts.iter().filter(|count| **count > 0.0) {
        *outcomes_by_count.entry(count.to_bits()).or_insert(0.0) += 1.0;
    }
    let classes: Vec<(f64, f64)> =
        outcomes_by_count.into_iter().map(|(bits, outcomes)| (f64::from_bits(bits), outcomes)).collect();
    let all = classes.iter().fold(Summary::default(), |sum, &(count, outcomes)| sum.with(count, outcomes));
    if all.draws < 3.0 {
        return Estimate::undefined("it takes at least 3 values to estimate an entropy");
    } else if all.once == all.draws {
        return Estimate::Unresolved("no value occurs twice, so the source may have any number more".into());
    }
    let (n, value) = (all.draws, all.entropy());
    let without = |count: f64, taken: f64| all.with(count, -1.0).with(count - taken, 1.0).entropy();
    let jackknife =
        n * mean_and_variance(classes.iter().map(|&(count, outcomes)| (count * outcomes, without(count, 1.0)))).1;
    // The jackknife counts twice the noise that comes from pairs of equal draws, which second differences measure.
    let of_pairs = |&(count, outcomes): &(f64, f64)| match count {
        ..2.0 => 0.0,
        2.0..RARE => {
            outcomes * count * (count - 1.0) / 2.0 * (value - 2.0 * without(count, 1.0) + without(count, 2.0)).powi(2)
        }
        _ => outcomes * (1.0 - count / n).powi(2) / (2.0 * n * n),
    };
    let outcomes: f64 = classes.iter().map(|(_, outcomes)| outcomes).sum();
    let paired: f64 = classes.iter().map(of_pairs).sum();
    let uneven = unevenness(&classes, all);
    let variance = (jackknife - paired * (1.0 - uneven)).max(jackknife / 3.0).max((outcomes - 1.0) / (2.0 * n * n));
    // An outcome with a chance of 1/n is missed a third of the time.
    let missed = if outcomes == 1.0 { n.ln() / n } else { 0.0 };
    let new = all.once / n;
    // The extrapolation falls short where the rare outcomes are uneven, and is shaky where few were seen twice.
    let extrapolated = (all.unseen() * new.powf(0.25) * uneven).hypot(new * new / (all.twice + 1.0).sqrt());
    Estimate::statistical(value, variance.sqrt().hypot(extrapolated + missed))
}

/// From 0 to 1, how far the rare outcomes are from being equally likely, which is when the extrapolation is exact.
///
/// If they are, a draw has as many repeats on average among the very rarest as among all the rare ones.
fn unevenness(classes: &[(f64, f64)], all: Summary) -> f64 {
    let rare = classes.iter().filter(|(count, _)| *count < RARE);
    let (repeats, _) = mean_and_variance(rare.map(|&(count, outcomes)| (count * outcomes, count - 1.0)));
    if all.once * repeats > 0.0 { (1.0 - 2.0 * all.twice / all.once / repeats).max(0.0) } else { 0.0 }
}

/// All that the estimator needs of the counts.
#[derive(Clone, Copy, Default)]
struct Summary {
    draws: f64,
    /// Σ count·ψ(count).
    weighted_digammas: f64,
    /// The number of outcomes seen once.
    once: f64,
    /// The number seen twice.
    twice: f64,
}

impl Summary {
    /// With so many more outcomes of this count, or fewer.
    fn with(self, count: f64, outcomes: f64) -> Self {
        Self {
            draws: self.draws + outcomes * count,
            weighted_digammas: self.weighted_digammas
                + if count > 0.0 { outcomes * count * digamma(count) } else { 0.0 },
            once: self.once + if count == 1.0 { outcomes } else { 0.0 },
            twice: self.twice + if count == 2.0 { outcomes } else { 0.0 },
        }
    }

    fn entropy(self) -> f64 {
        (self.draws * digamma(self.draws) - self.weighted_digammas) / self.draws + self.unseen()
    }

    /// Entropy is Σ Dₖ/k, where Dₖ is the chance that draw k + 1 is new. This is the sum from k = n on, where Dₖ is taken
    /// to fall at the rate that it has at n.
    fn unseen(self) -> f64 {
        let (n, once) = (self.draws, self.once);
        let odds = if self.twice > 0.0 { 2.0 * self.twice / once } else { 2.0 / (once - 1.0) } / (n - 1.0);
        if once == 0.0 || odds.is_infinite() {
            return 0.0;
        }
        let rate = odds.ln_1p();
        let span = rate * (n - 0.5);
        once / n * (-rate / 2.0).exp() * scaled_exp1(span) / span
    }
}
