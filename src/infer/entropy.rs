//! The differential entropy of the source of continuous data, from the widths of blocks of neighbouring values.

use std::ops::Range;

use super::cells::{Cells, halved};
use super::{Sample, mean_and_variance, skew_factor};
use crate::numeric::Estimate;
use crate::numeric::special::digamma;

/// The error, in nats times counts, of the few values at the ends that have neighbours on one side only.
const END_NOISE: f64 = 2.0;

/// The entropy of the density that a sample was drawn from.
pub fn differential_entropy(sample: Sample) -> Estimate {
    Cells::new(sample)
        .map_or_else(|refusal| refusal, |cells| Histogram::new(&cells).mean_log_ratio(|_| 0.0).scaled(-1.0))
}

/// A run of cells over which the density is taken to be even.
struct Block {
    /// Which of the sample's values it holds.
    values: Range<usize>,
    count: f64,
    /// An estimate of the logarithm of the density that is free of the bias of a small count.
    ln_density: f64,
}

/// A sample's density, in blocks of about n^⅓ values that shrink towards the ends, where the density changes fastest.
pub struct Histogram {
    blocks: Vec<Block>,
    total: f64,
}

impl Histogram {
    pub fn new(cells: &Cells) -> Self {
        let total = cells.total();
        let most = 2.0 * total.cbrt();
        let runs = halved(cells.len(), |run| cells.count(run.clone()) > most.min(2.0 + cells.depth(run) / 2.0));
        let mut next = 0;
        let block = |run: Range<usize>| {
            let filled = run.clone().filter(|&cell| cells.count(cell..cell + 1) > 0.0);
            let values = next..next + filled.clone().count();
            next = values.end;
            let width: f64 = filled.map(|cell| cells.edges[cell + 1] - cells.edges[cell]).sum();
            // With half a spacing at each end, the block's true mass is close to a gamma variate of this shape.
            let count = cells.count(run);
            let shape = count * count / (count - 0.5);
            let ln_mass = digamma(shape) + (count / shape).ln() - digamma(total + 1.0);
            (count > 0.0).then(|| Block { values, count, ln_density: ln_mass - width.ln() })
        };
        Self { blocks: runs.into_iter().filter_map(block).collect(), total }
    }

    /// The mean of ln(p/q) under the source p, given the mean of ln q over any run of the sample's values.
    pub fn mean_log_ratio(&self, ln_q: impl Fn(Range<usize>) -> f64) -> Estimate {
        let ratios: Vec<_> =
            self.blocks.iter().map(|block| (block.count, block.ln_density - ln_q(block.values.clone()))).collect();
        let (mean, spread) = mean_and_variance(ratios.iter().copied());
        // Each block's own noise adds 1/count to the spread that is seen, but only half of that to the mean's variance.
        let noise = self.blocks.len() as f64 / (2.0 * self.total);
        let error = ((spread - noise).max(noise) / self.total).sqrt() * skew_factor(ratios.iter().copied());
        Estimate::statistical(mean, error.hypot((END_NOISE + self.lost_to_rounding(&ratios)) / self.total))
    }

    /// The count times the bias that comes of the ratio's changing inside the cells of tied values. An even slope of
    /// Δ a cell hides Δ²/24, and an end cell may hide a pole.
    fn lost_to_rounding(&self, ratios: &[(f64, f64)]) -> f64 {
        let is_tied = |index: usize| self.blocks[index].values.len() == 1 && self.blocks[index].count > 1.0;
        let lost = |left: usize| {
            let [(a, at_a), (b, at_b)] = [ratios[left], ratios[left + 1]];
            let step = ((at_a - at_b).powi(2) - 1.0 / a - 1.0 / b).max(0.0).sqrt();
            let end = if left == 0 {
                a
            } else if left + 2 == ratios.len() {
                b
            } else {
                0.0
            };
            a.midpoint(b) * step * step / 24.0 + end * (at_a - at_b).abs() / 4.0
        };
        (0..ratios.len() - 1).filter(|&left| is_tied(left) && is_tied(left + 1)).map(lost).sum()
    }
}
