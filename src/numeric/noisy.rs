//! A closed form that keeps count of its rounding, so that one which has lost digits says so.

use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Sub};

use super::{Estimate, Method, ROUNDING, Wide};

/// The relative error up to which a closed form counts as exact: reports show ten digits.
pub const NEGLIGIBLE: f64 = 1e-11;

/// A number and a bound on its rounding error.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Noisy {
    /// The number.
    pub value: f64,
    /// The bound.
    pub doubt: f64,
}

impl Noisy {
    /// A number that is right to a few roundings.
    pub fn new(value: f64) -> Self {
        Self { value, doubt: ROUNDING * value.abs() }
    }

    /// The sum of terms that are each right to a few roundings.
    pub fn of(terms: impl IntoIterator<Item = f64>) -> Self {
        terms.into_iter().map(Self::new).sum()
    }

    /// The same with more doubt.
    pub fn widened(self, extra: f64) -> Self {
        Self { doubt: self.doubt + extra.abs(), ..self }
    }

    /// Of two ways to the same number, the one that lost less.
    pub fn or_surer(self, other: Self) -> Self {
        if other.doubt < self.doubt || self.doubt.is_nan() { other } else { self }
    }

    /// As a result that is always numeric, to be carried through functions and then [`settled`](Estimate::settled).
    pub fn bounded(self) -> Estimate {
        Estimate::numeric(self.value, self.doubt)
    }

    /// As a result.
    pub fn estimate(self) -> Estimate {
        self.bounded().settled()
    }

    /// As a result that is a logarithm, whose error counts beside 1 where it is smaller than that.
    pub fn logarithm(self) -> Estimate {
        if self.doubt <= NEGLIGIBLE / 10.0 { Estimate::exact(self.value) } else { self.estimate() }
    }
}

impl Estimate {
    /// A closed form with a bound on its rounding, as exact if that bound is [`NEGLIGIBLE`].
    pub(crate) fn settled(self) -> Self {
        match self {
            Self::Finite { value, method: Method::Numeric, error }
                if error <= Wide::max(value, -value) * NEGLIGIBLE =>
            {
                Self::exact(value)
            }
            other => other,
        }
    }
}

impl Add for Noisy {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { value: self.value + other.value, doubt: self.doubt + other.doubt }
    }
}

impl Add<f64> for Noisy {
    type Output = Self;
    fn add(self, term: f64) -> Self {
        self + Self::new(term)
    }
}

impl Neg for Noisy {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1.0
    }
}

impl Sub for Noisy {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul<f64> for Noisy {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self { value: self.value * factor, doubt: self.doubt * factor.abs() }
    }
}

impl Sum for Noisy {
    /// Compensated, so that the rounding of thousands of terms does not pile up.
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        let (total, lost) = terms.fold((Self::default(), 0.0), |(total, lost), term| {
            let next = total + term;
            let taken = next.value - total.value;
            (next, lost + (total.value - (next.value - taken)) + (term.value - taken))
        });
        Self { value: total.value + lost, ..total }
    }
}
