//! What the standard errors of estimates are made from.

use crate::numeric::Estimate;

/// Refuses weights that are not counts: they do not say how many draws there were, and so give no error.
pub fn whole_counts(counts: &[f64]) -> Result<(), Estimate> {
    let whole = counts.iter().all(|count| count.fract() == 0.0);
    whole
        .then_some(())
        .ok_or_else(|| Estimate::undefined("the weights are not counts, so the sample's size is unknown"))
}

/// The mean and the variance of some numbers, each given after its weight.
pub fn mean_and_variance(entries: impl Iterator<Item = (f64, f64)> + Clone) -> (f64, f64) {
    let entries = entries.filter(|(weight, _)| *weight > 0.0);
    let total: f64 = entries.clone().map(|(weight, _)| weight).sum();
    let mean = entries.clone().map(|(weight, x)| weight / total * x).sum::<f64>();
    (mean, entries.map(|(weight, x)| weight / total * (x - mean).powi(2)).sum())
}

/// How much wider than the normal one an error must be when the numbers averaged are skewed. A mean that a few of
/// them rule is too low in most samples, and so is its variance.
pub fn skew_factor(entries: impl Iterator<Item = (f64, f64)> + Clone) -> f64 {
    let (mean, variance) = mean_and_variance(entries.clone());
    let total: f64 = entries.clone().map(|(weight, _)| weight).sum();
    let lean: f64 = entries.map(|(weight, x)| weight * ((x - mean) / (variance * total).sqrt()).powi(3)).sum();
    if variance > 0.0 { (2.0 * lean).hypot(1.0) } else { 1.0 }
}
