//! What a sample says about its source: fitted families, estimated measures, and drift. Everything is in nats.

mod fit;

pub use crate::dist::Sample;
pub use fit::{Fit, MOST_PARTS, Ranking, fit, rank_fits};

/// The sum of the counts before each one, and then the sum of all.
fn running_totals(counts: &[f64]) -> Vec<f64> {
    let sums = counts.iter().scan(0.0, |sum, count| {
        *sum += count;
        Some(*sum)
    });
    std::iter::once(0.0).chain(sums).collect()
}
