//! Seeded draws that do not depend on how many are asked for, or on how many cores make them.

use rand::SeedableRng;
use rayon::prelude::*;

use super::law::fill_from;
use super::{Body, Dist, Rng, Strand};
use crate::numeric::Point;

/// Draws come in blocks of this many, each from a generator of its own.
pub const BLOCK: usize = 4096;

/// The generator for one block of a seed's draws.
pub fn block_rng(seed: u64, block: u64) -> Rng {
    // The seed is scrambled first, so that neighbouring seeds share no blocks.
    let key = rand::Rng::next_u64(&mut Rng::seed_from_u64(seed));
    Rng::seed_from_u64(key ^ block.wrapping_mul(0xD6E8_FEB8_6659_FD93))
}

impl Dist {
    /// One draw. For labels it is the label's index.
    pub fn draw(&self, rng: &mut Rng) -> Point {
        match &self.body {
            Body::Continuous(curve) => curve.draw(rng),
            Body::Discrete(discrete) => discrete.draw(rng),
        }
    }

    /// Whether it has a sampler of its own, and does not invert its cdf for each draw.
    pub(crate) fn draws_directly(&self) -> bool {
        match &self.body {
            Body::Continuous(curve) => !self.tabulated && curve.law().draw(&mut block_rng(0, 0)).is_some(),
            Body::Discrete(own) => own.strands.iter().all(Strand::draws_directly),
        }
    }

    /// A seed's draws in order, each held to more than a double's range.
    pub fn draws(&self, seed: u64) -> impl Iterator<Item = Point> {
        (0..).flat_map(move |block| {
            let mut rng = block_rng(seed, block);
            (0..BLOCK).map(move |_| self.draw(&mut rng))
        })
    }

    /// The same draws as doubles, on all cores, from the start of the block numbered `first_block`.
    pub fn fill(&self, seed: u64, first_block: u64, draws: &mut [f64]) {
        let fill_block = |(index, block): (usize, &mut [f64])| {
            let rng = || block_rng(seed, first_block + index as u64);
            match &self.body {
                Body::Discrete(discrete) => discrete.fill(&mut rng(), block),
                Body::Continuous(curve) if curve.law().fill(&mut rng(), block) => {}
                Body::Continuous(curve) => _ = fill_from(&mut rng(), block, |rng| Some(curve.draw(rng).get())),
            }
        };
        // Starting the thread pool costs more than a few blocks do.
        if draws.len() <= 4 * BLOCK {
            draws.chunks_mut(BLOCK).enumerate().for_each(fill_block);
        } else {
            draws.par_chunks_mut(BLOCK).enumerate().for_each(fill_block);
        }
    }
}
