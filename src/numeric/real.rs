//! The arithmetic shared by numbers and by asymptotic series, so that a formula is written once for both.

use std::ops::{Add, Div, Mul, Neg, Sub};

/// The relative size under which a difference is taken to be the rounding of decimal input.
///
/// It decides ties only: `1.5·0.3 − 0.5·0.9` is a boundary case of convergence, although doubles make it −5e-17.
pub const ROUNDING: f64 = 4.0 * f64::EPSILON;

/// `a + b`, or exactly 0 when the two cancel to within [`ROUNDING`].
pub fn cancelling_sum(a: f64, b: f64) -> f64 {
    let sum = a + b;
    if sum.is_finite() && sum.abs() <= ROUNDING * a.abs().min(b.abs()) { 0.0 } else { sum }
}

/// Sine and cosine that vanish at the doubles nearest to their zeros, so that `sin(pi)` is 0.
pub(super) fn exact_sin_cos(x: f64) -> (f64, f64) {
    let (sin, cos) = x.sin_cos();
    let flush = |value: f64| if value.abs() <= ROUNDING * x.abs().min(1e3) { 0.0 } else { value };
    (flush(sin), flush(cos))
}

/// Something that behaves as a real number.
pub trait Real:
    Clone
    + From<f64>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f64, Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
    + Div<f64, Output = Self>
{
    /// −1, 0 or 1, or `None` when it cannot be told.
    fn sign(&self) -> Option<f64>;
    /// The natural logarithm.
    fn ln(self) -> Self;
    /// The exponential.
    fn exp(self) -> Self;
    /// A constant power.
    fn powf(self, power: f64) -> Self;
    /// ln Γ, for a positive argument.
    fn ln_gamma(self) -> Self;
    /// Sine and cosine. A series that grows without bound has neither, and is given the angle `phase` instead.
    fn sin_cos(self, phase: f64) -> (Self, Self);
    /// The inverse tangent.
    fn atan(self) -> Self;

    /// ln(1 + x).
    fn ln_1p(self) -> Self {
        (self + 1.0).ln()
    }

    /// eˣ − 1.
    fn exp_m1(self) -> Self {
        self.exp() - 1.0
    }

    /// The absolute value.
    fn abs(self) -> Self {
        match self.sign() {
            Some(sign) if sign < 0.0 => -self,
            Some(_) => self,
            None => Self::from(f64::NAN),
        }
    }

    /// x².
    fn squared(self) -> Self {
        self.clone() * self
    }
}

/// Derives subtraction, and the operations with a plain number, from a type's `Add`, `Neg`, `Mul` and `Div`.
macro_rules! derive_operations {
    ($type:ty) => {
        impl std::ops::Sub for $type {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                std::ops::Add::add(self, -other)
            }
        }
        derive_operations!($type: Add add, Sub sub, Mul mul, Div div);
    };
    ($type:ty: $($operation:ident $method:ident),*) => {$(
        impl std::ops::$operation<f64> for $type {
            type Output = Self;
            #[inline]
            fn $method(self, other: f64) -> Self {
                std::ops::$operation::$method(self, Self::from(other))
            }
        }
    )*};
}
pub(super) use derive_operations;
