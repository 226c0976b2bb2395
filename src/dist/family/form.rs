//! A family as h(x)·exp(η·T(x) − A(η)), or why it cannot be written so.

use crate::dist::Invalid;

/// Whether a family is an exponential family.
#[derive(Clone, Copy)]
pub enum Form {
    /// It is.
    Exponential(&'static Canonical),
    /// It is not, for this reason.
    Other(&'static str),
}

impl Form {
    /// For a family whose support depends on its parameters.
    pub const MOVING_SUPPORT: Self = Self::Other("its support moves with its parameters, and that of h(x) cannot");
    /// For a family whose log density does not split into products of a function of x and one of the parameters.
    pub const ENTANGLED: Self = Self::Other(
        "x and the parameters are entangled in its log density, so no fixed set of sums can stand for a sample",
    );
}

/// One coordinate of the sufficient statistic.
#[derive(Clone, Copy)]
pub struct Statistic {
    /// How it is written.
    pub written: &'static str,
    /// Its value.
    pub at: fn(f64) -> f64,
    /// How its natural parameter is written.
    pub natural: &'static str,
    /// Whether that is always below 0, and so is turned by ratios.
    pub is_negative: bool,
}

impl Statistic {
    /// One whose natural parameter may have either sign.
    pub const fn new(written: &'static str, at: fn(f64) -> f64, natural: &'static str) -> Self {
        Self { written, at, natural, is_negative: false }
    }

    /// One whose natural parameter is below 0.
    pub const fn falling(written: &'static str, at: fn(f64) -> f64, natural: &'static str) -> Self {
        Self { is_negative: true, ..Self::new(written, at, natural) }
    }
}

/// Takes moment parameters and the held parameter, if there is one.
type FromMoments = fn(&[f64], f64) -> Result<Vec<f64>, Invalid>;

/// A minimal exponential family.
pub struct Canonical {
    /// T(x).
    pub statistics: &'static [Statistic],
    /// How h(x) is written.
    pub base: &'static str,
    /// How A(η) is written.
    pub partition: &'static str,
    /// The parameter that has to be held fixed, such as a number of trials.
    pub held: Option<usize>,
    /// Where the member with these parameters lies.
    pub coordinates: fn(&[f64]) -> Coordinates,
    /// The parameters that are not held, from η.
    pub from_natural: fn(&[f64]) -> Vec<f64>,
    /// The same, from the expectation of T.
    pub from_moments: FromMoments,
}

/// A member of an exponential family, in the terms of that form.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coordinates {
    /// η.
    pub natural: Vec<f64>,
    /// A(η), in nats.
    pub log_partition: f64,
    /// The expectation of T, which is ∇A.
    pub moments: Vec<f64>,
    /// The covariance of T, which is ∇²A.
    pub fisher: Vec<Vec<f64>>,
    /// A bound on the relative error of the last two: 0 for closed forms.
    pub error: f64,
}

impl Coordinates {
    /// Of a family with one statistic.
    pub fn one(natural: f64, log_partition: f64, moment: f64, fisher: f64) -> Self {
        Self { natural: vec![natural], log_partition, moments: vec![moment], fisher: vec![vec![fisher]], error: 0.0 }
    }

    /// Of a family with two, whose covariance is given as its lower triangle.
    pub fn two(natural: [f64; 2], log_partition: f64, moments: [f64; 2], [a, b, c]: [f64; 3]) -> Self {
        Self {
            natural: natural.into(),
            log_partition,
            moments: moments.into(),
            fisher: vec![vec![a, b], vec![b, c]],
            error: 0.0,
        }
    }

    /// Of a table of probabilities, whose statistics mark each outcome but the last.
    pub fn categorical(masses: &[f64]) -> Self {
        let (own, last) = masses.split_last().map_or((masses, 1.0), |(last, own)| (own, *last));
        let rest = |index: usize| masses[..index].iter().chain(&masses[index + 1..]).sum::<f64>();
        let row = |i: usize| (0..own.len()).map(|j| own[i] * if i == j { rest(i) } else { -own[j] } + 0.0).collect();
        Self {
            natural: own.iter().map(|mass| (mass / last).ln()).collect(),
            log_partition: (own.iter().sum::<f64>() / last).ln_1p(),
            moments: own.into(),
            fisher: (0..own.len()).map(row).collect(),
            error: 0.0,
        }
    }
}
