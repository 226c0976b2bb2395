//! A result together with how far it can be trusted.

use super::real::Real;
use super::wide::Wide;

/// How a finite value was obtained, from the most trustworthy to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Method {
    /// A closed form or a finite sum.
    Exact,
    /// Quadrature, an endless sum or a search. The error bounds the absolute error.
    Numeric,
    /// Inferred from a sample. The error is a standard error.
    Statistical,
}

/// The value of a measure, or the reason why it has none. It is never NaN.
#[derive(Clone, Debug, PartialEq)]
pub enum Estimate {
    /// A finite value, which may be too large for a double.
    Finite {
        /// The value.
        value: Wide,
        /// How it was obtained.
        method: Method,
        /// Its error, as [`Method`] defines it; 0 when exact.
        error: Wide,
    },
    /// Infinite, and why.
    Infinite {
        /// Whether it is −∞.
        negative: bool,
        /// The reason, as a clause.
        reason: String,
    },
    /// It has no value, and why.
    Undefined(String),
    /// It may have a value, but none that we can vouch for.
    Unresolved(String),
}

impl Estimate {
    /// A value from a closed form or a finite sum.
    pub fn exact(value: impl Into<Wide>) -> Self {
        Self::finite(value.into(), Method::Exact, Wide::ZERO)
    }

    /// A value with a bound on its error.
    pub fn numeric(value: impl Into<Wide>, error: impl Into<Wide>) -> Self {
        Self::finite(value.into(), Method::Numeric, error.into())
    }

    /// A value inferred from a sample, with its standard error.
    pub fn statistical(value: f64, standard_error: f64) -> Self {
        Self::finite(value.into(), Method::Statistical, standard_error.into())
    }

    /// +∞.
    pub fn infinite(reason: impl Into<String>) -> Self {
        Self::Infinite { negative: false, reason: reason.into() }
    }

    /// No value.
    pub fn undefined(reason: impl Into<String>) -> Self {
        Self::Undefined(reason.into())
    }

    /// What an integral or a search gives when it runs out of work.
    pub(crate) fn not_converged() -> Self {
        Self::Unresolved("the computation did not converge".into())
    }

    fn finite(value: Wide, method: Method, error: Wide) -> Self {
        if value.is_finite() && error.is_finite() {
            // Adding 0 turns −0 into 0.
            Self::Finite { value: value + 0.0, method, error: error.abs() }
        } else {
            Self::Unresolved("the computation left the range of numbers that we can hold".into())
        }
    }

    /// The value and its error, if finite.
    pub fn parts(&self) -> Option<(Wide, Wide)> {
        match self {
            Self::Finite { value, error, .. } => Some((*value, *error)),
            _ => None,
        }
    }

    /// The value as a double, ±∞ included.
    pub fn value(&self) -> Option<f64> {
        match self {
            Self::Finite { value, .. } => Some(value.get()),
            Self::Infinite { negative, .. } => Some(if *negative { f64::NEG_INFINITY } else { f64::INFINITY }),
            _ => None,
        }
    }

    /// How a finite value was obtained.
    pub fn method(&self) -> Option<Method> {
        match self {
            Self::Finite { method, .. } => Some(*method),
            _ => None,
        }
    }

    /// Why it is not a finite number.
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Finite { .. } => None,
            Self::Infinite { reason, .. } | Self::Undefined(reason) | Self::Unresolved(reason) => Some(reason),
        }
    }

    /// The value times a constant that is not 0.
    pub(crate) fn scaled(self, factor: f64) -> Self {
        match self {
            Self::Finite { value, method, error } => Self::finite(value * factor, method, error * factor),
            Self::Infinite { negative, reason } => Self::Infinite { negative: negative != (factor < 0.0), reason },
            other => other,
        }
    }

    /// A monotone function of a finite value, with the error carried through. Other results pass unchanged.
    pub fn map(self, function: impl Fn(Wide) -> Wide) -> Self {
        self.with(Self::exact(0.0), |value, _| function(value))
    }

    /// A function of two finite values that is monotone in each. Otherwise the first result that is not finite.
    pub(crate) fn with(self, other: Self, function: impl Fn(Wide, Wide) -> Wide) -> Self {
        let Some((a, a_error)) = self.parts() else { return self };
        let Some((b, b_error)) = other.parts() else { return other };
        let method = self.method().max(other.method()).unwrap_or(Method::Exact);
        let value = function(a, b);
        if method == Method::Exact {
            return Self::exact(value);
        }
        // `max` passes over the NaN of a step that leaves the function's domain, as √ does below 0.
        let reach = |first: Wide, second: Wide| Wide::ZERO.max((first - value).abs()).max((second - value).abs());
        let error = reach(function(a + a_error, b), function(a - a_error, b))
            + reach(function(a, b + b_error), function(a, b - b_error));
        Self::finite(value, method, error + value.abs() * (2.0 * f64::EPSILON))
    }

    /// The same result with more error, which makes an exact value numeric.
    pub(crate) fn widened(self, extra: Wide) -> Self {
        match self {
            Self::Finite { value, method, error } if !extra.is_zero() => {
                Self::finite(value, method.max(Method::Numeric), error + extra)
            }
            other => other,
        }
    }
}
