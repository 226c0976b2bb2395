//! What a family may say about fitting itself to data, and the likelihood equations that several share.

use crate::dist::{Interval, Invalid, Sample};
use crate::numeric::Budget;
use crate::numeric::decimal::shortest;
use crate::numeric::solve::falling_root;
use crate::numeric::special::digamma;

/// Finds the likeliest parameters for a sample that suits the family. The counts may be fractions.
pub type Solver = fn(Sample, &Budget) -> Result<Vec<f64>, Invalid>;

/// Gives rough parameters for a sample.
pub type Starts = fn(Sample) -> Vec<Vec<f64>>;

/// Hints for maximum likelihood. [`Fitting::ANYWHERE`] gives none, and leaves it all to the general search.
#[derive(Clone, Copy)]
pub struct Fitting {
    /// The values that some member can give.
    range: Interval,
    /// Whether a value at an end of the range has a likelihood of 0 or ∞.
    open: bool,
    /// The maximum, in closed form or by a search of the family's own.
    pub solver: Option<Solver>,
    /// Whether the solver makes many passes, so that a stand-in for a large sample is worth trying.
    pub is_costly: bool,
    /// Where the general search may start, if not from the presets.
    pub starts: Option<Starts>,
    /// Whether the likelihood has derivatives in every parameter.
    pub smooth: bool,
}

impl Fitting {
    /// For any numbers.
    pub const ANYWHERE: Self = Self::within(f64::NEG_INFINITY, f64::INFINITY);
    /// For numbers from 0 upwards.
    pub const NON_NEGATIVE: Self = Self::within(0.0, f64::INFINITY);
    /// For numbers above 0.
    pub const POSITIVE: Self = Self::NON_NEGATIVE.open();

    /// For numbers from `low` to `high`.
    pub const fn within(low: f64, high: f64) -> Self {
        Self { range: (low, high), open: false, solver: None, is_costly: false, starts: None, smooth: true }
    }

    /// Without the ends of the range.
    pub const fn open(self) -> Self {
        Self { open: true, ..self }
    }

    /// With a solver.
    pub const fn by(self, solver: Solver) -> Self {
        Self { solver: Some(solver), ..self }
    }

    /// With a solver that makes many passes over the values.
    pub const fn by_search(self, solver: Solver) -> Self {
        Self { is_costly: true, ..self.by(solver) }
    }

    /// With starts for the general search.
    pub const fn starting(self, starts: Starts) -> Self {
        Self { starts: Some(starts), ..self }
    }

    /// With a likelihood that has kinks or jumps.
    pub const fn kinked(self) -> Self {
        Self { smooth: false, ..self }
    }

    /// Why a sample lies outside the range, as what follows the family's name.
    pub fn complaint(&self, sample: Sample) -> Option<String> {
        let (low, high) = self.range;
        let outside = |x: &f64| *x < low || *x > high || self.open && (*x == low || *x == high);
        let stray = shortest([sample.least(), sample.greatest()].into_iter().find(outside)?);
        let wanted = match (self.open, high.is_finite(), shortest(low), shortest(high)) {
            (true, true, low, high) => format!("strictly between {low} and {high}"),
            (false, true, low, high) => format!("from {low} to {high}"),
            (true, false, low, _) => format!("above {low}"),
            (false, false, low, _) => format!("of at least {low}"),
        };
        Some(format!("needs values {wanted}, and the data hold {stray}"))
    }
}

/// The refusal for data whose likelihood has no greatest value, with a clause that says why.
pub fn no_maximum(why: impl std::fmt::Display) -> Invalid {
    Invalid::new(format!("the likelihood has no maximum: {why}"))
}

/// The positive parameter at which a falling score is 0.
pub fn positive_root(score: impl Fn(f64) -> f64, guess: f64) -> Result<f64, Invalid> {
    let in_logs = |ln: f64| if ln.exp().is_normal() { score(ln.exp()) } else { f64::NAN };
    let found = falling_root(in_logs, guess.ln(), 0.1).map(f64::exp);
    found.ok_or_else(|| no_maximum("it keeps rising towards a limit of the family"))
}

/// The x at which ψ(x) is `target`.
pub fn inverse_digamma(target: f64) -> Result<f64, Invalid> {
    positive_root(|x| target - digamma(x), if target > -2.0 { target.exp() + 0.5 } else { -1.0 / target })
}

/// The shapes of a beta or a Dirichlet with these means of the logarithms of its shares. Given their sum, the
/// likelihood equations give the shapes, which then have to add up.
pub fn shapes_with_mean_logs(logs: &[f64]) -> Result<Vec<f64>, Invalid> {
    let shapes = |sum: f64| logs.iter().map(move |log| inverse_digamma(digamma(sum) + log));
    let excess = |sum: f64| shapes(sum).sum::<Result<f64, _>>().map_or(f64::NAN, |found| found / sum - 1.0);
    shapes(positive_root(excess, 2.0)?).collect()
}

/// Refuses counts unless their variance is on the side of their mean that the family needs. Gives the mean.
pub fn dispersed(sample: Sample, over: bool) -> Result<f64, Invalid> {
    let mean = sample.mean();
    let variance = sample.mean_of(|x| (x - mean).powi(2));
    match over {
        true if variance <= mean => Err(no_maximum("the variance is not above the mean, so it tends to a Poisson")),
        false if variance >= mean => Err(no_maximum("the variance is not below the mean, so it tends to a Poisson")),
        _ => Ok(mean),
    }
}
