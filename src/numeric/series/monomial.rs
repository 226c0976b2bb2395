//! The scales of growth that a series is a sum of.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::numeric::{ROUNDING, Real, Wide, cancelling_sum};

/// How many of t, ln t, ln ln t, … a monomial can hold.
pub(super) const DEPTH: usize = 6;

/// A product of powers of t, ln t, ln ln t, … and of the exponential of a sum that grows without bound.
#[derive(Clone, Debug, Default)]
pub(super) struct Monomial {
    pub powers: [f64; DEPTH],
    /// Largest term first. No term is a plain iterated logarithm, since that would be a power.
    pub exponent: Option<Arc<[Term]>>,
}

#[derive(Clone, Debug)]
pub(super) struct Term {
    pub coefficient: Wide,
    pub monomial: Monomial,
}

impl Monomial {
    /// t with the logarithm taken `depth` times.
    pub fn iterated_log(depth: usize) -> Self {
        let mut powers = [0.0; DEPTH];
        powers[depth] = 1.0;
        Self { powers, exponent: None }
    }

    /// The depth, if this is an iterated logarithm and nothing else.
    pub fn log_depth(&self) -> Option<usize> {
        let depth = self.powers.iter().position(|&power| power != 0.0)?;
        (self.exponent.is_none() && self.powers == Self::iterated_log(depth).powers).then_some(depth)
    }

    pub fn times(&self, other: &Self) -> Self {
        let exponent = match (&self.exponent, &other.exponent) {
            (Some(a), Some(b)) => {
                let sum = collect(a.iter().chain(b.iter()).cloned().collect());
                (!sum.is_empty()).then(|| sum.into())
            }
            (a, b) => a.as_ref().or(b.as_ref()).cloned(),
        };
        Self { powers: std::array::from_fn(|depth| cancelling_sum(self.powers[depth], other.powers[depth])), exponent }
    }

    /// A power other than 0.
    pub fn powf(&self, power: f64) -> Self {
        let scaled = |term: &Term| Term { coefficient: term.coefficient * power, monomial: term.monomial.clone() };
        Self {
            powers: self.powers.map(|own| own * power),
            exponent: self.exponent.as_ref().map(|terms| terms.iter().map(scaled).collect()),
        }
    }

    /// Its logarithm where ln t has a value, as a number or along a path.
    pub fn ln_at<R: Real + From<Wide>>(&self, ln_t: &R) -> R {
        let (mut sum, mut log) = (R::from(0.0), ln_t.clone());
        let used = self.powers.iter().rposition(|&power| power != 0.0).map_or(0, |last| last + 1);
        for (depth, &power) in self.powers[..used].iter().enumerate() {
            log = if depth == 0 { log } else { log.ln() };
            sum = sum + log.clone() * power;
        }
        let exponent = self.exponent.iter().flat_map(|terms| terms.iter());
        exponent.fold(sum, |sum, term| sum + term.monomial.ln_at(ln_t).exp() * R::from(term.coefficient))
    }

    /// `Greater` if it grows without bound, `Less` if it tends to 0, `Equal` if it is 1.
    pub fn growth(&self) -> Ordering {
        let sign = |negative: bool| if negative { Ordering::Less } else { Ordering::Greater };
        let first_power = self.powers.iter().position(|&power| power != 0.0);
        let leading = self.exponent.as_ref().map(|terms| &terms[0]);
        match (leading, first_power) {
            (None, None) => Ordering::Equal,
            (Some(term), None) => sign(term.coefficient.is_negative()),
            (Some(term), Some(depth))
                if depth + 1 == DEPTH || term.monomial.compare(&Self::iterated_log(depth + 1)).is_gt() =>
            {
                sign(term.coefficient.is_negative())
            }
            (_, Some(depth)) => sign(self.powers[depth] < 0.0),
        }
    }

    /// Which is larger in the end.
    pub fn compare(&self, other: &Self) -> Ordering {
        if self.exponent.is_some() || other.exponent.is_some() {
            return self.times(&other.powf(-1.0)).growth();
        }
        let gaps = self.powers.iter().zip(&other.powers).map(|(&a, &b)| cancelling_sum(a, -b));
        gaps.into_iter().find(|&gap| gap != 0.0).map_or(Ordering::Equal, |gap| gap.total_cmp(&0.0))
    }
}

/// The terms in falling order, with like ones added and those that cancel dropped.
pub(super) fn collect(terms: Vec<Term>) -> Vec<Term> {
    let mut sorted: Vec<Term> = Vec::with_capacity(terms.len());
    for term in terms.into_iter().filter(|term| !term.coefficient.is_zero()) {
        match sorted.binary_search_by(|other| term.monomial.compare(&other.monomial)) {
            Err(place) => sorted.insert(place, term),
            Ok(place) => {
                let sum = sorted[place].coefficient + term.coefficient;
                if sum.abs() <= term.coefficient.abs() * ROUNDING {
                    sorted.remove(place);
                } else {
                    sorted[place].coefficient = sum;
                }
            }
        }
    }
    sorted
}
