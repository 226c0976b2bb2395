//! The draws of a seed.

use rayon::prelude::*;

use super::{Multi, Sampler};
use crate::dist::block_rng;

impl Multi {
    /// A seed's draws, which depend neither on how many are asked for nor on how many cores make them.
    #[doc(hidden)]
    pub fn drawer(&self, seed: u64) -> Drawer<'_> {
        let size = self.shape().size();
        Drawer { sampler: self.law().sampler(), seed, size, rows: (65_536 / size).clamp(1, 256) }
    }
}

/// The draws of one seed, in blocks.
pub struct Drawer<'a> {
    sampler: Sampler<'a>,
    seed: u64,
    size: usize,
    /// The number of draws in a block.
    pub rows: usize,
}

impl Drawer<'_> {
    /// The part of a block that is among the first `count` draws.
    pub fn block(&self, block: usize, count: usize) -> Vec<f64> {
        let wanted = (count - block * self.rows).min(self.rows);
        // A product with only a few columns is summed in another order, which would change the last digits.
        let mut values = vec![0.0; wanted.max(8).min(self.rows) * self.size];
        (self.sampler)(&mut block_rng(self.seed, block as u64), &mut values);
        values.truncate(wanted * self.size);
        values
    }

    /// The first so many draws, one after another.
    pub fn first(&self, count: usize) -> Vec<f64> {
        let blocks = 0..count.div_ceil(self.rows);
        // Starting the thread pool costs more than a few blocks do.
        if count * self.size < 100_000 {
            blocks.flat_map(|block| self.block(block, count)).collect()
        } else {
            blocks.into_par_iter().map(|block| self.block(block, count)).collect::<Vec<_>>().concat()
        }
    }
}
