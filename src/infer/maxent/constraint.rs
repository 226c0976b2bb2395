//! The outcomes of a problem, and what is known about them.

use super::LARGEST_GAP;
use crate::dist::Invalid;
use crate::numeric::decimal::brief;
use crate::numeric::formula::Formula;
use crate::numeric::{Point, ROUNDING, Real, Wide};

/// The outcomes that are allowed.
#[derive(Clone, Debug, PartialEq)]
pub enum Space {
    /// These labels, which count as 0, 1, 2, ….
    Labels(Vec<String>),
    /// These distinct numbers.
    Numbers(Vec<f64>),
    /// The whole numbers from one end to the other. Either may be infinite.
    Integers(f64, f64),
    /// The real numbers between two ends.
    Real(f64, f64),
}

impl Space {
    /// The least and the greatest outcome, or their limits.
    pub fn range(&self) -> (f64, f64) {
        match self {
            Self::Labels(labels) => (0.0, labels.len() as f64 - 1.0),
            Self::Numbers(numbers) => {
                numbers.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &x| (low.min(x), high.max(x)))
            }
            Self::Integers(low, high) | Self::Real(low, high) => (*low, *high),
        }
    }
}

/// How an expectation stands to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Relation {
    Equal,
    AtMost,
    AtLeast,
}

/// What is known about the expectation of one feature: a formula plus some weighted events.
#[derive(Clone, Debug)]
pub struct Constraint {
    /// What a message calls it.
    pub name: String,
    /// The formula, if there is one.
    pub formula: Option<Formula>,
    /// The weight of each event, and the interval of x that it is: from its start up to, but not including, its end.
    pub events: Vec<(f64, f64, f64)>,
    /// The relation.
    pub relation: Relation,
    /// The target.
    pub target: f64,
}

impl Constraint {
    /// −1 for an upper bound and otherwise 1.
    pub(super) fn sign(&self) -> f64 {
        if self.relation == Relation::AtMost { -1.0 } else { 1.0 }
    }

    /// The feature less its target, with the sign that makes the mean 0 or at least 0.
    pub(super) fn gap(&self, x: Point) -> Wide {
        let reaches = |end: f64| if end.is_finite() { !x.minus(end).is_negative() } else { end < 0.0 };
        let events: f64 = self.events.iter().filter(|own| reaches(own.1) && !reaches(own.2)).map(|own| own.0).sum();
        let gap = self.formula.as_ref().map_or(Wide::ZERO, |formula| formula.at(x)) + events - self.target;
        if gap.abs() <= Wide::new(ROUNDING * self.target.abs()) { Wide::ZERO } else { gap * self.sign() }
    }

    /// The gap as a node holds it, or why there is none.
    pub(super) fn checked_gap(&self, x: Point) -> Result<f64, Invalid> {
        let gap = self.gap(x).get().clamp(-LARGEST_GAP, LARGEST_GAP);
        if gap.is_nan() { Err(self.valueless(x)) } else { Ok(gap) }
    }

    pub(super) fn valueless(&self, x: Point) -> Invalid {
        Invalid::new(format!("the formula of {} has no finite value at x = {}", self.name, brief(x.get(), 6)))
    }

    /// By what share of its mean size a mean gap misses. An inequality with no factor may be exceeded.
    pub(super) fn shortfall(&self, mean: f64, size: f64, factor: f64) -> f64 {
        let miss = if self.relation != Relation::Equal && factor == 0.0 { -mean } else { mean.abs() };
        if miss <= 0.0 { 0.0 } else { Some(miss / size).filter(|share| !share.is_nan()).unwrap_or(f64::INFINITY) }
    }
}
