//! Counting numbers by sorting them.

use std::{mem, thread};

use super::column::Values;
use super::parallel::threads;
use super::tally::{Accumulator, OfNumbers};

/// How many numbers may wait uncounted, unless there are more distinct ones than that.
const MOST_WAITING: usize = 1 << 22;
/// Whole numbers from 0 to below this are counted in place.
const SMALL: f64 = 16_384.0;
/// Below this many keys a thread costs more than it saves.
const LEAST_FOR_THREADS: usize = 1 << 16;

/// Counts of numbers, in memory that grows with the distinct ones.
#[derive(Default)]
pub(super) struct NumberCounts {
    /// The count of each small whole number, which needs no sorting.
    small: Vec<f64>,
    single: Vec<f64>,
    weighted: Vec<(f64, f64)>,
    distinct: usize,
}

impl NumberCounts {
    fn compact(&mut self) {
        let (values, counts) = count_distinct(mem::take(&mut self.single));
        self.weighted.extend(values.into_iter().zip(counts));
        // The stable sort merges runs that are already in order.
        self.weighted.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.weighted.dedup_by(|later, kept| {
            let same = later.0 == kept.0;
            if same {
                kept.1 += later.1;
            }
            same
        });
        self.distinct = self.weighted.len();
    }

    pub fn into_values(mut self) -> Values {
        let small = (0u32..).map(f64::from).zip(mem::take(&mut self.small)).filter(|(_, count)| *count > 0.0);
        // A few whole numbers among many others are not worth a merge.
        if small.clone().map(|(_, count)| count).sum::<f64>() < self.single.len() as f64 {
            self.single.extend(small.flat_map(|(value, count)| std::iter::repeat_n(value, count as usize)));
        } else {
            self.weighted.extend(small);
        }
        let (values, counts) = if self.weighted.is_empty() {
            count_distinct(self.single)
        } else {
            self.compact();
            self.weighted.into_iter().unzip()
        };
        Values::Numbers { values, counts }
    }
}

impl OfNumbers for NumberCounts {
    #[inline]
    fn add(&mut self, value: f64, weight: f64) {
        let whole = value as i32;
        if weight != 1.0 {
            self.weighted.push((value + 0.0, weight));
        } else if (f64::from(whole) == value) & (0.0..SMALL).contains(&value) {
            self.small.resize(self.small.len().max(whole as usize + 1), 0.0);
            self.small[whole as usize] += 1.0;
        } else {
            self.single.push(value);
        }
    }
}

impl Accumulator for NumberCounts {
    fn absorb(&mut self, mut later: Self) {
        self.small.resize(self.small.len().max(later.small.len()), 0.0);
        self.small.iter_mut().zip(later.small).for_each(|(own, count)| *own += count);
        self.single.append(&mut later.single);
        self.weighted.append(&mut later.weighted);
        if self.single.len() + self.weighted.len() > MOST_WAITING.max(3 * self.distinct) {
            self.compact();
        }
    }
}

/// The distinct ones among finite `values`, ascending, and their counts.
pub(super) fn count_distinct(values: Vec<f64>) -> (Vec<f64>, Vec<f64>) {
    // Integers sort faster than floats. Adding zero turns −0 into 0.
    let mut keys: Vec<i64> = values.into_iter().map(|value| flip_negative((value + 0.0).to_bits() as i64)).collect();
    let threads = if keys.len() < LEAST_FOR_THREADS { 1 } else { threads() };
    sort(&mut keys, threads);
    let counts: Vec<f64> = keys.chunk_by(|a, b| a == b).map(|run| run.len() as f64).collect();
    if counts.len() < keys.len() {
        keys.dedup();
    }
    keys.shrink_to_fit();
    (keys.into_iter().map(|key| f64::from_bits(flip_negative(key) as u64)).collect(), counts)
}

/// Maps the bits of floats to integers in the same order, and back.
fn flip_negative(bits: i64) -> i64 {
    bits ^ ((bits >> 63) & i64::MAX)
}

fn sort(keys: &mut [i64], threads: usize) {
    if threads < 2 {
        return keys.sort_unstable();
    }
    let (low, _, high) = keys.select_nth_unstable(keys.len() / 2);
    thread::scope(|scope| {
        scope.spawn(|| sort(low, threads / 2));
        sort(high, threads / 2);
    });
}
