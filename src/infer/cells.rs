//! The stretch of the line that each value of a continuous sample stands for.
//!
//! A value owns the line halfway to its neighbours. For rounded data that is the interval that was rounded to it, so
//! ties need no jitter and the rounding step need not be known.

use std::ops::Range;

use super::{Sample, whole_counts};
use crate::numeric::Estimate;
use crate::numeric::decimal::{brief, shortest};
use crate::numeric::vector::running_totals;

/// The fewest distinct values that say anything about a density.
const FEWEST_VALUES: usize = 5;
/// How many spacings set the scale that the next one is judged by.
const NEIGHBOURS: usize = 8;
/// A spacing this many times its neighbours' mean is a gap in the support, or the way to an outlier. In an even
/// density one spacing in 400,000 is.
const GAP: f64 = 32.0;
/// A value that is this many times as frequent as any near it is a point mass, and not the work of rounding.
const ATOM: f64 = 20.0;

/// Adjoining intervals that cover a sample. Each holds one value, or none where it spans a gap.
pub struct Cells {
    /// Where each interval starts, and then where the last one ends.
    pub edges: Vec<f64>,
    /// The count below each edge.
    pub below: Vec<f64>,
}

impl Cells {
    /// The cells of a sample, or why it cannot be taken for draws from a density.
    pub fn new(sample: Sample) -> Result<Self, Estimate> {
        is_enough(sample)?;
        has_no_atom(sample)?;
        let (values, last) = (sample.values, sample.values.len() - 1);
        let spacing = |from: usize, to: usize| (values[to] - values[from]) / (to - from) as f64;
        let (mut edges, mut counts) = (vec![outer_edge(sample, 0, 1)], vec![sample.counts[0]]);
        for next in 1..=last {
            let (own, gap) = (next - 1, spacing(next - 1, next));
            let before = (own >= NEIGHBOURS).then(|| spacing(own - NEIGHBOURS, own));
            let after = (next + NEIGHBOURS <= last).then(|| spacing(next, next + NEIGHBOURS));
            match [before, after].map(|usual| usual.filter(|usual| gap > GAP * usual)) {
                [None, None] => edges.push(values[own].midpoint(values[next])),
                [before, after] => {
                    edges.push(values[own] + before.unwrap_or(gap) / 2.0);
                    edges.push(values[next] - after.unwrap_or(gap) / 2.0);
                    counts.push(0.0);
                }
            }
            counts.push(sample.counts[next]);
        }
        edges.push(outer_edge(sample, last, last - 1));
        Ok(Self { edges, below: running_totals(counts) })
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.edges.len() - 1
    }

    /// The count in a run of cells.
    pub fn count(&self, run: Range<usize>) -> f64 {
        self.below[run.end] - self.below[run.start]
    }

    /// The size of the sample.
    pub fn total(&self) -> f64 {
        self.below[self.len()]
    }

    /// The count between a run of cells and the nearer end of the sample.
    pub fn depth(&self, run: Range<usize>) -> f64 {
        self.below[run.start].min(self.total() - self.below[run.end])
    }
}

/// Refuses a sample that says too little about a density.
pub fn is_enough(sample: Sample) -> Result<(), Estimate> {
    whole_counts(sample.counts)?;
    if sample.values.len() < FEWEST_VALUES {
        return Err(Estimate::undefined(format!("it takes {FEWEST_VALUES} distinct values to estimate a density")));
    }
    Ok(())
}

fn has_no_atom(sample: Sample) -> Result<(), Estimate> {
    let total = sample.total();
    let is_atom = |&(index, &count): &(usize, &f64)| {
        let mut near = index.saturating_sub(NEIGHBOURS)..sample.counts.len().min(index + NEIGHBOURS + 1);
        count * count > total && near.all(|other| other == index || count > ATOM * sample.counts[other])
    };
    sample.counts.iter().enumerate().find(is_atom).map_or(Ok(()), |(index, count)| {
        let (share, value) = (brief(100.0 * count / total, 2), shortest(sample.values[index]));
        Err(Estimate::undefined(format!("{share}% of the values are exactly {value}, so their source has no density")))
    })
}

/// Where the cell of an extreme value ends. A support that stops at a rounded value fills only half of its cell, which
/// shows as a count below its neighbour's; and data that stop at 0 are taken not to cross it.
fn outer_edge(sample: Sample, end: usize, inner: usize) -> f64 {
    let (value, step) = (sample.values[end], sample.values[end] - sample.values[inner]);
    let filled = if sample.counts[end] > 1.0 { sample.counts[end] / sample.counts[inner] } else { 1.0 };
    let edge = value + step * (filled - 0.5).clamp(0.0, 0.5);
    if value * step <= 0.0 && edge * step > 0.0 { 0.0 } else { edge }
}

/// Cuts `0..length` into runs, in order, by halving every run that `is_too_large`.
pub fn halved(length: usize, mut is_too_large: impl FnMut(Range<usize>) -> bool) -> Vec<Range<usize>> {
    let (mut runs, mut waiting) = (Vec::new(), Vec::new());
    waiting.push(0..length);
    while let Some(run) = waiting.pop() {
        if run.len() > 1 && is_too_large(run.clone()) {
            let middle = run.start.midpoint(run.end);
            waiting.extend([middle..run.end, run.start..middle]);
        } else {
            runs.push(run);
        }
    }
    runs
}
