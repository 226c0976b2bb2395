//! The mean and variance of a stream of numbers.

use super::error::Error;
use super::tally::{Accumulator, OfNumbers};

/// The first two moments of a column of numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Moments {
    /// The number of values that are not missing.
    pub count: f64,
    /// The number of rows without a value.
    pub missing: f64,
    /// The mean.
    pub mean: f64,
    /// The variance over n − 1: `None` unless n > 1, and infinite if it is too large for a double.
    pub variance: Option<f64>,
    /// Printable sentences on what was left out or assumed in reading.
    pub notes: Vec<String>,
}

/// How many values are summed at once. An update for each would make every row wait for a division.
const BATCH: usize = 256;

/// The moments of the values so far, and the latest values with their weights.
#[derive(Default)]
pub(super) struct RunningMoments {
    settled: Spread,
    waiting: Vec<(f64, f64)>,
}

/// Moments about one of the values, so that a large offset costs no digits.
#[derive(Clone, Copy, Default)]
struct Spread {
    count: f64,
    origin: f64,
    mean_from_origin: f64,
    squares: f64,
}

/// In four strands, so that no addition waits for the last.
fn sum(values: &[(f64, f64)], term: impl Fn(f64, f64) -> f64) -> f64 {
    let (fours, rest) = values.as_chunks::<4>();
    let add =
        |sums: [f64; 4], four: &[(f64, f64); 4]| std::array::from_fn(|at| sums[at] + term(four[at].0, four[at].1));
    fours.iter().fold([0.0; 4], add).into_iter().chain(rest.iter().map(|own| term(own.0, own.1))).sum()
}

impl Spread {
    fn of(values: &[(f64, f64)]) -> Self {
        let Some(&(origin, _)) = values.first() else { return Self::default() };
        let count = sum(values, |_, weight| weight);
        let mean_from_origin = sum(values, |value, weight| (value - origin) * (weight / count));
        let squares = sum(values, |value, weight| (value - origin - mean_from_origin).powi(2) * weight);
        Self { count, origin, mean_from_origin, squares }
    }

    /// Chan's pairwise update.
    fn join(&mut self, later: Self) {
        if self.count == 0.0 {
            *self = later;
        } else if later.count > 0.0 {
            let gap = (later.origin - self.origin) + later.mean_from_origin - self.mean_from_origin;
            let step = gap * (later.count / (self.count + later.count));
            self.squares += later.squares + gap * step * self.count;
            self.mean_from_origin += step;
            self.count += later.count;
        }
    }
}

impl RunningMoments {
    pub fn is_empty(&self) -> bool {
        self.settled.count == 0.0 && self.waiting.is_empty()
    }

    pub fn finish(mut self, missing: f64, notes: Vec<String>) -> Result<Moments, Error> {
        let Spread { count, origin, mean_from_origin, squares } = *self.settle();
        let mean = origin + mean_from_origin;
        if !mean.is_finite() {
            return Err(Error::new("the values are too far apart for double precision; rescale them"));
        }
        Ok(Moments { count, missing, mean, variance: (count > 1.0).then(|| squares / (count - 1.0)), notes })
    }

    fn settle(&mut self) -> &mut Spread {
        self.settled.join(Spread::of(&self.waiting));
        self.waiting.clear();
        &mut self.settled
    }
}

impl OfNumbers for RunningMoments {
    #[inline]
    fn add(&mut self, value: f64, weight: f64) {
        self.waiting.push((value, weight));
        if self.waiting.len() == BATCH {
            self.settle();
        }
    }
}

impl Accumulator for RunningMoments {
    fn absorb(&mut self, mut later: Self) {
        self.settle().join(*later.settle());
    }
}
