//! The mean and variance of a stream of numbers.

use super::error::Error;
use super::tally::Accumulator;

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

/// Chan's pairwise update, on distances from the first value so that a large offset costs no digits.
#[derive(Default)]
pub(super) struct RunningMoments {
    pub count: f64,
    origin: f64,
    mean_from_origin: f64,
    squares: f64,
}

impl RunningMoments {
    pub fn finish(self, missing: f64, notes: Vec<String>) -> Result<Moments, Error> {
        let mean = self.origin + self.mean_from_origin;
        if !mean.is_finite() {
            return Err(Error::new("the values are too far apart for double precision; rescale them"));
        }
        let variance = (self.count > 1.0).then(|| self.squares / (self.count - 1.0));
        Ok(Moments { count: self.count, missing, mean, variance, notes })
    }
}

impl Accumulator<f64> for RunningMoments {
    #[inline]
    fn add(&mut self, &value: &f64, weight: f64) {
        self.absorb(RunningMoments { count: weight, origin: value, mean_from_origin: 0.0, squares: 0.0 });
    }

    #[inline]
    fn absorb(&mut self, later: Self) {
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
