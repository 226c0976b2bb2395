//! Weighted sums of a smooth function over very many places, from its values at a few.

use std::borrow::Cow;

use super::Noisy;
use super::chebyshev::{Moments, Polynomial};

/// The fewest places in a run. A polynomial needs 18 values, which is no gain on a short one.
const SHORTEST_RUN: usize = 256;
/// The most that a polynomial may miss the function by, as a share of one more than its size.
const TOLERANCE: f64 = 1e-13;

/// Weighted places in runs. On each run a function is replaced by a polynomial, if one follows it to within rounding.
pub struct Interpolated<'a> {
    places: &'a [f64],
    weights: Cow<'a, [f64]>,
    run: usize,
    /// One for each full run.
    moments: Vec<Moments>,
}

impl<'a> Interpolated<'a> {
    /// For distinct places in rising order.
    pub fn new(places: &'a [f64], weights: impl Into<Cow<'a, [f64]>>) -> Self {
        let (weights, run) = (weights.into(), places.len().isqrt().max(SHORTEST_RUN));
        let moments = |(places, weights): (&[f64], &[f64])| {
            let (start, width) = (places[0], places[run - 1] - places[0]);
            Moments::of(places.iter().zip(weights).map(|(x, &weight)| ((x - start) / width, weight)))
        };
        Self { places, run, moments: places.chunks_exact(run).zip(weights.chunks(run)).map(moments).collect(), weights }
    }

    /// Σ weight·function(place).
    pub fn sum(&self, function: impl Fn(f64) -> f64) -> f64 {
        let of_run = |(index, (places, weights)): (usize, (&[f64], &[f64]))| {
            let interpolated = self.moments.get(index).and_then(|moments| {
                let (start, end) = (places[0], places[self.run - 1]);
                let fit =
                    Polynomial::of(|share| function(if share < 1.0 { start + (end - start) * share } else { end }));
                (fit.error() <= TOLERANCE * (1.0 + fit.least_size())).then(|| fit.weighed(moments))
            });
            let direct = || places.iter().zip(weights).map(|(&x, weight)| weight * function(x)).sum();
            interpolated.filter(|sum| sum.is_finite()).unwrap_or_else(direct)
        };
        Noisy::of(self.places.chunks(self.run).zip(self.weights.chunks(self.run)).enumerate().map(of_run)).value
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn kinks_and_jumps_are_summed_as_they_are_and_the_rest_from_few_values() {
        let places: Vec<f64> = (1..=100_000).map(|index| f64::from(index).powf(1.3) * 1e-5).collect();
        let weights: Vec<f64> = (0..100_000).map(|index| f64::from(index % 7 + 1)).collect();
        let (all, last_of_a_run) = (Interpolated::new(&places, &weights[..]), places[316 * 100 - 1]);
        let functions: [&dyn Fn(f64) -> f64; 3] =
            [&f64::ln, &|x| (x - 7.0).abs(), &|x| f64::from(u8::from(x >= last_of_a_run))];
        for function in functions {
            let calls = Cell::new(0);
            let sum = all.sum(|x| (calls.set(calls.get() + 1), function(x)).1);
            let truth = Noisy::of(places.iter().zip(&weights).map(|(&x, weight)| weight * function(x))).value;
            assert!((sum / truth - 1.0).abs() < 1e-14 && calls.get() < 8000, "{sum} in {calls:?} calls, not {truth}");
        }
    }
}
