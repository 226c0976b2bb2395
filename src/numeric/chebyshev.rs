//! Smooth functions and their running integrals, as polynomials.

use std::array::from_fn;
use std::f64::consts::PI;
use std::sync::OnceLock;

/// The terms of a [`Polynomial`].
const TERMS: usize = 16;
/// The degree of an [`Antiderivative`].
const DEGREE: usize = 32;

/// Adds the Chebyshev coefficients of a function on [0, 1] to a series. All but the first are halved.
fn fit(function: impl Fn(f64) -> f64, series: &mut [f64]) {
    let count = series.len() as f64;
    for index in 0..series.len() {
        let x = (PI * (index as f64 + 0.5) / count).cos();
        add_terms(series, x, function((1.0 + x) / 2.0) / count);
    }
}

/// Adds to each sum a multiple of that Chebyshev polynomial at `x`.
#[inline]
fn add_terms(sums: &mut [f64], x: f64, factor: f64) {
    let (mut before, mut here) = (x * factor, factor);
    for sum in sums {
        *sum += here;
        (before, here) = (here, 2.0 * x * here - before);
    }
}

/// Clenshaw's sum, at several shares at once since each alone would wait on its own last step.
#[inline]
fn sum<const N: usize>(series: &[f64], shares: [f64; N]) -> [f64; N] {
    let xs = shares.map(|share| 2.0 * share - 1.0);
    let step = |(next, after): ([f64; N], [f64; N]), term: &f64| {
        (from_fn(|lane| term - after[lane] + 2.0 * xs[lane] * next[lane]), next)
    };
    let (next, after) = series[1..].iter().rev().fold(([0.0; N], [0.0; N]), step);
    from_fn(|lane| series[0] + xs[lane] * next[lane] - after[lane])
}

fn size(terms: &[f64]) -> f64 {
    terms.iter().map(|term| term.abs()).sum()
}

/// A function on [0, 1], as a Chebyshev series.
pub struct Polynomial {
    series: [f64; TERMS],
    error: f64,
}

impl Polynomial {
    /// Fits a function. Its ends are checked too, since a jump could hide between an end and the nearest node.
    pub fn of(function: impl Fn(f64) -> f64) -> Self {
        let mut series = [0.0; TERMS];
        fit(&function, &mut series);
        series[1..].iter_mut().for_each(|term| *term *= 2.0);
        let [start, end] = sum(&series, [0.0, 1.0]);
        let missed = (start - function(0.0)).abs().midpoint((end - function(1.0)).abs());
        Self { series, error: size(&series[TERMS - 2..]) + missed }
    }

    /// Its value.
    pub fn at(&self, share: f64) -> f64 {
        self.at_each([share])[0]
    }

    /// Several of its values.
    #[inline]
    pub fn at_each<const N: usize>(&self, shares: [f64; N]) -> [f64; N] {
        sum(&self.series, shares)
    }

    /// About how far it is from the function. It is not finite where the function is not.
    pub fn error(&self) -> f64 {
        self.error
    }

    /// A bound that its absolute value stays above.
    pub fn least_size(&self) -> f64 {
        (self.series[0].abs() - size(&self.series[1..])).max(0.0)
    }

    /// Its weighted sum over the shares that have these moments.
    pub fn weighed(&self, moments: &Moments) -> f64 {
        self.series.iter().zip(moments.0).rev().map(|(term, moment)| term * moment).sum()
    }
}

/// The weighted sum of each Chebyshev polynomial over some shares.
pub struct Moments([f64; TERMS]);

impl Moments {
    /// From each share with its weight.
    pub fn of(entries: impl Iterator<Item = (f64, f64)>) -> Self {
        let mut sums = [0.0; TERMS];
        entries.for_each(|(share, weight)| add_terms(&mut sums, 2.0 * share - 1.0, weight));
        Self(sums)
    }
}

/// A slow function on [0, 1], as polynomials on pieces that are fitted when they are first needed.
#[derive(Default)]
pub struct Memo(OnceLock<Box<Piece>>);

enum Piece {
    Fitted(Polynomial),
    Split([Memo; 2]),
    /// The function is not finite or not smooth here.
    Rough,
}

impl Memo {
    /// The function, unless no piece around `share` that is at least `finest` long has a polynomial that `suits`.
    /// All three have to be the same in every call.
    pub fn at(
        &self,
        share: f64,
        function: impl Fn(f64) -> f64,
        suits: impl Fn(&Polynomial) -> bool,
        finest: f64,
    ) -> Option<f64> {
        let (mut memo, mut start, mut width) = (self, 0.0, 1.0);
        loop {
            let piece = memo.0.get_or_init(|| {
                Box::new(match Polynomial::of(|share| function(start + width * share)) {
                    fit if suits(&fit) => Piece::Fitted(fit),
                    fit if fit.series[0].is_finite() && width >= 2.0 * finest => Piece::Split(Default::default()),
                    _ => Piece::Rough,
                })
            });
            let halves = match &**piece {
                Piece::Fitted(fit) => return Some(fit.at((share - start) / width)),
                Piece::Split(halves) => halves,
                Piece::Rough => return None,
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
        let mut integral = Self(from_fn(integrated));
        integral.0[0] = -integral.at(0.0);
        integral
    }

    /// The integral from 0 to `share`.
    pub fn at(&self, share: f64) -> f64 {
        sum(&self.0, [share])[0]
    }

    /// The size of its last terms, which measures its error.
    pub fn error(&self) -> f64 {
        size(&self.0[DEGREE - 3..])
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_integrates_an_exponential() {
        assert!((super::Antiderivative::of(f64::exp).at(0.7) - 0.7f64.exp_m1()).abs() < 1e-14);
    }
}
