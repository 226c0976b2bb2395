//! What a sample says about its source: fitted families, estimated measures, and drift. Everything is in nats.

mod association;
pub mod bayes;
mod cells;
mod classifier;
mod contrast;
mod drift;
mod entropy;
mod fit;
mod gain;
mod groups;
mod learnt;
mod loss;
pub mod maxent;
mod placed;
mod steps;
mod unseen;

pub use crate::dist::Sample;
pub use association::{Neighbour, neighbours};
pub use classifier::{Classifier, Conditional, Feature, HeldOut, Input, ModelSettings, Problem};
pub use contrast::{Contrast, Side};
pub use drift::{ALARM_LEVEL, ColumnDrift, Drift, LEAST_EFFECT, drift};
pub use entropy::differential_entropy;
pub use fit::{Closest, Fit, MOST_PARTS, Ranking, closest, fit, rank_fits};
pub use gain::{Branch, Gain, Target};
pub use groups::joint_of_columns;
pub use learnt::{HELD_OUT_SHARE, Learnt, MOST_ORDER, held_out};
pub use loss::{CalibrationBin, Layout, Predictions, Truth};
pub use placed::Placed;
pub use unseen::corrected_entropy;

use crate::numeric::Estimate;

/// Refuses weights that are not counts: they do not say how many draws there were, and so give no error.
fn whole_counts(counts: &[f64]) -> Result<(), Estimate> {
    let whole = counts.iter().all(|count| count.fract() == 0.0);
    whole
        .then_some(())
        .ok_or_else(|| Estimate::undefined("the weights are not counts, so the sample's size is unknown"))
}

/// The sum of the counts before each one, and then the sum of all.
fn running_totals(counts: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let sums = counts.into_iter().scan(0.0, |sum, count| {
        *sum += count;
        Some(*sum)
    });
    std::iter::once(0.0).chain(sums).collect()
}

/// The mean and the variance of some numbers, each given after its weight.
fn mean_and_variance(entries: impl Iterator<Item = (f64, f64)> + Clone) -> (f64, f64) {
    let entries = entries.filter(|(weight, _)| *weight > 0.0);
    let total: f64 = entries.clone().map(|(weight, _)| weight).sum();
    let mean = entries.clone().map(|(weight, x)| weight / total * x).sum::<f64>();
    (mean, entries.map(|(weight, x)| weight / total * (x - mean).powi(2)).sum())
}

/// How much wider than the normal one an error must be when the numbers averaged are skewed. A mean that a few of
/// them rule is too low in most samples, and so is its variance.
fn skew_factor(entries: impl Iterator<Item = (f64, f64)> + Clone) -> f64 {
    let (mean, variance) = mean_and_variance(entries.clone());
    let total: f64 = entries.clone().map(|(weight, _)| weight).sum();
    let lean: f64 = entries.map(|(weight, x)| weight * ((x - mean) / (variance * total).sqrt()).powi(3)).sum();
    if variance > 0.0 { (2.0 * lean).hypot(1.0) } else { 1.0 }
}
