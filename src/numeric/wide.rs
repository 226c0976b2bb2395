//! A double with an exponent that does not run out.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, Div, Mul, Neg};

use super::real::{Real, derive_operations};
use super::special;

/// A real number from e^(−10³⁰⁸) to e^(10³⁰⁸). Within the range of a double it is that double, to the last bit.
///
/// Half the mass of `gamma(0.001, 1)` lies below 1e-300, so places and probabilities both need this range.
/// Zero times infinity is zero, as in `0·log 0`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wide {
    /// The value itself, or its sign when `shift` holds its logarithm.
    mantissa: f64,
    shift: f64,
}

impl Wide {
    /// Zero.
    pub const ZERO: Self = Self::new(0.0);
    /// One.
    pub const ONE: Self = Self::new(1.0);
    /// A true infinity, not a large number.
    pub const INFINITY: Self = Self::new(f64::INFINITY);
    /// Stands for any finite number whose logarithm is too large for a double.
    pub const VAST: Self = Self { mantissa: 1.0, shift: 1e308 };
    /// The logarithm of zero.
    pub const NEG_INFINITY: Self = Self::new(f64::NEG_INFINITY);

    /// The same number as a double.
    pub const fn new(value: f64) -> Self {
        Self { mantissa: value, shift: 0.0 }
    }

    /// The positive number with this logarithm.
    #[inline]
    pub fn from_ln(ln: f64) -> Self {
        if ln.abs() > 708.0 && ln.is_finite() { Self { mantissa: 1.0, shift: ln } } else { Self::new(ln.exp()) }
    }

    /// The nearest double, which is 0 or infinite outside a double's range.
    #[inline]
    pub fn get(self) -> f64 {
        if self.shift == 0.0 { self.mantissa } else { self.mantissa * self.shift.exp() }
    }

    /// The logarithm of the absolute value.
    #[inline]
    pub fn ln_abs(self) -> f64 {
        if self.shift == 0.0 { self.mantissa.abs().ln() } else { self.shift }
    }

    /// Whether a double holds it to full precision.
    pub fn fits(self) -> bool {
        self.shift == 0.0 && self.mantissa.is_finite()
    }

    /// Whether it is exactly zero.
    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// Whether it is below zero.
    pub fn is_negative(self) -> bool {
        self.mantissa < 0.0
    }

    /// Whether it is a number, however large.
    pub fn is_finite(self) -> bool {
        self.mantissa.is_finite()
    }

    /// Whether it came from an operation that has no value.
    pub(crate) fn is_nan(self) -> bool {
        self.mantissa.is_nan()
    }

    /// The larger of the two.
    pub(crate) fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    /// The smaller of the two.
    pub(crate) fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    /// Its representation, as a key for a map.
    pub(crate) fn to_bits(self) -> [u64; 2] {
        [self.mantissa.to_bits(), self.shift.to_bits()]
    }

    /// A total order, for sorting.
    pub(crate) fn total_cmp(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or_else(|| self.is_nan().cmp(&other.is_nan()))
    }

    /// ln(eᵃ + eᵇ).
    pub(crate) fn ln_add_exp(self, other: Self) -> Self {
        let (low, high) = if self < other { (self, other) } else { (other, self) };
        if low == Self::NEG_INFINITY || high == Self::INFINITY {
            return high;
        }
        high + (low - high).get().exp().ln_1p()
    }

    fn signed(sign: f64, ln: f64) -> Self {
        let size = Self::from_ln(ln);
        if sign < 0.0 { -size } else { size }
    }

    #[cold]
    fn add_in_logs(self, other: Self) -> Self {
        if !self.is_finite() || !other.is_finite() {
            return Self::new(self.mantissa + other.mantissa);
        }
        let (a, b) = (self.ln_abs(), other.ln_abs());
        let (large, ln_large, gap) = if a > b { (self, a, b - a) } else { (other, b, a - b) };
        if gap < -40.0 {
            return large;
        }
        let same_sign = self.is_negative() == other.is_negative();
        Self::signed(large.mantissa, ln_large + if same_sign { gap.exp().ln_1p() } else { (-gap.exp_m1()).ln() })
    }

    #[cold]
    fn multiply_in_logs(self, other: Self, power: f64) -> Self {
        let ln_other = power * other.ln_abs();
        if self.is_nan() || other.is_nan() {
            Self::new(f64::NAN)
        } else if power > 0.0 && (self.is_zero() || other.is_zero()) {
            Self::ZERO
        } else {
            let sign = if self.is_negative() == other.is_negative() { 1.0 } else { -1.0 };
            Self::signed(sign, self.ln_abs() + ln_other)
        }
    }

    fn is_tiny(self) -> bool {
        self.shift < 0.0
    }
}

impl From<f64> for Wide {
    #[inline]
    fn from(value: f64) -> Self {
        Self::new(value)
    }
}

impl PartialEq for Wide {
    fn eq(&self, other: &Self) -> bool {
        self.mantissa == other.mantissa && self.shift == other.shift
    }
}

impl PartialOrd for Wide {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if self.shift == other.shift {
            return self.mantissa.partial_cmp(&other.mantissa);
        }
        (*self - *other).mantissa.partial_cmp(&0.0)
    }
}

impl Neg for Wide {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self { mantissa: -self.mantissa, shift: self.shift }
    }
}

impl Add for Wide {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        let sum = self.mantissa + other.mantissa;
        if self.shift == 0.0 && other.shift == 0.0 && sum.is_finite() {
            Self::new(sum)
        } else {
            self.add_in_logs(other)
        }
    }
}

impl Mul for Wide {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        let product = self.mantissa * other.mantissa;
        if self.shift == 0.0 && other.shift == 0.0 && product.is_normal() {
            Self::new(product)
        } else if product == 0.0 && (self.is_zero() || other.is_zero()) {
            Self::ZERO
        } else {
            self.multiply_in_logs(other, 1.0)
        }
    }
}

impl Div for Wide {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        let quotient = self.mantissa / other.mantissa;
        if self.shift == 0.0 && other.shift == 0.0 && quotient.is_normal() {
            Self::new(quotient)
        } else {
            self.multiply_in_logs(other, -1.0)
        }
    }
}

derive_operations!(Wide);

impl Sum for Wide {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl Real for Wide {
    fn sign(&self) -> Option<f64> {
        (!self.is_nan()).then(|| if self.is_zero() { 0.0 } else { self.mantissa.signum() })
    }

    #[inline]
    fn abs(self) -> Self {
        Self { mantissa: self.mantissa.abs(), shift: self.shift }
    }

    #[inline]
    fn ln(self) -> Self {
        Self::new(if self.is_negative() { f64::NAN } else { self.ln_abs() })
    }

    #[inline]
    fn exp(self) -> Self {
        Self::from_ln(self.get())
    }

    fn ln_1p(self) -> Self {
        if self.shift == 0.0 {
            Self::new(self.mantissa.ln_1p())
        } else if self.is_tiny() {
            self
        } else {
            self.ln()
        }
    }

    fn exp_m1(self) -> Self {
        match self.get() {
            _ if self.is_tiny() => self,
            value if value > 700.0 => self.exp(),
            value => Self::new(value.exp_m1()),
        }
    }

    fn powf(self, power: f64) -> Self {
        let plain = self.mantissa.powf(power);
        if self.shift == 0.0 && (plain.is_normal() || self.is_zero()) || plain.is_nan() {
            return Self::new(plain);
        }
        Self::signed(plain.signum(), power * self.ln_abs())
    }

    fn ln_gamma(self) -> Self {
        match self.get() {
            _ if self.is_negative() => Self::new(f64::NAN),
            _ if self.is_tiny() => -self.ln(),
            value if value > 1e300 => self * (self.ln() - 1.0),
            value => Self::new(special::ln_gamma(value)),
        }
    }

    fn sin_cos(self, phase: f64) -> (Self, Self) {
        if self.is_tiny() {
            return (self, Self::ONE);
        }
        let (sin, cos) = if self.fits() { self.mantissa } else { phase }.sin_cos();
        (sin.into(), cos.into())
    }

    fn atan(self) -> Self {
        if self.is_tiny() { self } else { self.get().atan().into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_arithmetic_is_that_of_doubles() {
        assert_eq!(((Wide::new(0.1) + 0.2) * 3.0 / 7.0).get(), (0.1 + 0.2) * 3.0 / 7.0);
    }

    #[test]
    fn values_leave_the_range_of_doubles_and_come_back() {
        let tiny = Wide::new(1e-200).squared();
        assert!(tiny > Wide::ZERO && tiny < Wide::new(1e-320));
        assert!((((tiny + tiny - tiny * 0.5) * 1e200 * 1e200).get() - 1.5).abs() < 1e-12);
        assert!((-Wide::new(1e200).squared()).is_finite());
    }

    #[test]
    fn zero_times_the_logarithm_of_zero_is_zero() {
        assert_eq!(Wide::ZERO * Wide::ZERO.ln(), Wide::ZERO);
    }
}
