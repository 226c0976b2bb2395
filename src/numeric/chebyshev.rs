//! The running integral of a smooth function, as a polynomial.

use std::f64::consts::PI;

const DEGREE: usize = 32;

/// ∫₀ˢ f for s from 0 to 1, as a Chebyshev series.
#[derive(Clone, Debug)]
pub struct Antiderivative([f64; DEGREE + 1]);

impl Antiderivative {
    /// Fits the integral of `function` on [0, 1].
    pub fn of(function: impl Fn(f64) -> f64) -> Self {
        let mut series = [0.0; DEGREE + 2];
        for index in 0..DEGREE {
            let x = (PI * (index as f64 + 0.5) / DEGREE as f64).cos();
            let (mut before, mut here) = (x, 1.0);
            let value = function((1.0 + x) / 2.0) / DEGREE as f64;
            for coefficient in &mut series[..DEGREE] {
                *coefficient += value * here;
                (before, here) = (here, 2.0 * x * here - before);
            }
        }
        let integrated = |k: usize| if k == 0 { 0.0 } else { (series[k - 1] - series[k + 1]) / (2 * k) as f64 };
        let mut integral = Self(std::array::from_fn(integrated));
        integral.0[0] = -integral.at(0.0);
        integral
    }

    /// The integral from 0 to `share`.
    pub fn at(&self, share: f64) -> f64 {
        let x = 2.0 * share - 1.0;
        let (next, after) =
            self.0[1..].iter().rev().fold((0.0, 0.0), |(next, after), c| (c + 2.0 * x * next - after, next));
        self.0[0] + x * next - after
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
