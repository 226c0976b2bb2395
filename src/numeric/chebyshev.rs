//! Smooth functions and their running integrals, as polynomials.

use std::f64::consts::PI;
use std::sync::OnceLock;

const DEGREE: usize = 32;

/// Adds the Chebyshev coefficients of a function on [0, 1] to a series. All but the first are halved.
fn fit(function: impl Fn(f64) -> f64, series: &mut [f64]) {
    let count = series.len() as f64;
    for index in 0..series.len() {
        let x = (PI * (index as f64 + 0.5) / count).cos();
        let (mut before, mut here) = (x, 1.0);
        let value = function((1.0 + x) / 2.0) / count;
        for coefficient in series.iter_mut() {
            *coefficient += value * here;
            (before, here) = (here, 2.0 * x * here - before);
        }
    }
}

fn sum(series: &[f64], share: f64) -> f64 {
    let x = 2.0 * share - 1.0;
    let (next, after) =
        series[1..].iter().rev().fold((0.0, 0.0), |(next, after), c| (c + 2.0 * x * next - after, next));
    series[0] + x * next - after
}

/// A slow function on [0, 1], as polynomials on pieces that are fitted when they are first needed.
#[derive(Default)]
pub struct Memo(OnceLock<Box<Piece>>);

enum Piece {
    Fitted([f64; 16]),
    Split([Memo; 2]),
    /// The function is not finite or not smooth here, and is asked each time.
    Rough,
}

impl Memo {
    /// The function, which has to be the same in every call, to within `tolerance` times one more than its size.
    pub fn at(&self, function: impl Fn(f64) -> f64, share: f64, tolerance: f64) -> f64 {
        let (mut memo, mut start, mut width) = (self, 0.0, 1.0);
        loop {
            let piece = memo.0.get_or_init(|| {
                let mut series = [0.0; 16];
                fit(|share| function(start + width * share), &mut series);
                series[1..].iter_mut().for_each(|coefficient| *coefficient *= 2.0);
                let size = |part: &[f64]| part.iter().map(|coefficient| coefficient.abs()).sum::<f64>();
                let least = (series[0].abs() - size(&series[1..])).max(0.0);
                Box::new(match size(&series[14..]) {
                    error if error <= tolerance * (1.0 + least) => Piece::Fitted(series),
                    error if error.is_finite() && width > 1e-5 => Piece::Split(Default::default()),
                    _ => Piece::Rough,
                })
            });
            let halves = match &**piece {
                Piece::Fitted(series) => return sum(series, (share - start) / width),
                Piece::Split(halves) => halves,
                Piece::Rough => return function(share),
            };
            width /= 2.0;
            let is_upper = share >= start + width;
            (memo, start) = (&halves[usize::from(is_upper)], if is_upper { start + width } else { start });
        }
    }
}

/// ∫₀ˢ f for s from 0 to 1, as a Chebyshev series.
#[derive(Clone, Debug)]
pub struct Antiderivative([f64; DEGREE + 1]);

impl Antiderivative {
    /// Fits the integral of `function` on [0, 1].
    pub fn of(function: impl Fn(f64) -> f64) -> Self {
        let mut series = [0.0; DEGREE + 2];
        fit(function, &mut series[..DEGREE]);
        let integrated = |k: usize| if k == 0 { 0.0 } else { (series[k - 1] - series[k + 1]) / (2 * k) as f64 };
        let mut integral = Self(std::array::from_fn(integrated));
        integral.0[0] = -integral.at(0.0);
        integral
    }

    /// The integral from 0 to `share`.
    pub fn at(&self, share: f64) -> f64 {
        sum(&self.0, share)
    }

    /// The size of its last terms, which measures its error.
    pub fn error(&self) -> f64 {
        self.0[DEGREE - 3..].iter().map(|coefficient| coefficient.abs()).sum()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_integrates_an_exponential() {
        assert!((super::Antiderivative::of(f64::exp).at(0.7) - 0.7f64.exp_m1()).abs() < 1e-14);
    }
}
