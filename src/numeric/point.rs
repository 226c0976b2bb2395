//! A place on the line, held as a distance from a landmark.

use std::ops::{Add, Div, Mul, Neg};

use super::real::{Real, cancelling_sum, derive_operations, exact_sin_cos};
use super::wide::Wide;

/// `anchor + offset`, with the two kept apart.
///
/// This tells 1 − 10⁻³⁰⁰ from 1 beside a pole, and resolves a spread of 10⁻⁹ around 10⁹. Arithmetic carries the anchor
/// along for as long as the offset is the smaller part.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// The landmark.
    pub anchor: f64,
    /// The signed distance from it.
    pub offset: Wide,
}

impl Point {
    /// The place `offset` away from `anchor`.
    pub(crate) fn new(anchor: f64, offset: impl Into<Wide>) -> Self {
        Self { anchor, offset: offset.into() }
    }

    /// The signed distance from `origin`, exact when that is the anchor.
    #[inline]
    pub(crate) fn minus(self, origin: f64) -> Wide {
        self.offset + (Wide::new(self.anchor) - origin)
    }

    /// The signed distance from another point.
    #[doc(hidden)]
    pub fn distance_from(self, origin: Self) -> Wide {
        let anchors = Wide::new(self.anchor) - origin.anchor;
        if self.offset.abs() > origin.offset.abs() {
            anchors + self.offset - origin.offset
        } else {
            anchors - origin.offset + self.offset
        }
    }

    /// `factor·self − target`, with no rounding of the product before the two cancel.
    pub(crate) fn scaled_minus(self, factor: f64, target: f64) -> Wide {
        match self.anchor.mul_add(factor, -target) {
            gap if gap.is_finite() => self.offset * factor + gap,
            _ => self.wide() * factor - target,
        }
    }

    /// The place `step` further on.
    pub(crate) fn moved(self, step: impl Into<Wide>) -> Self {
        Self { anchor: self.anchor, offset: self.offset + step.into() }
    }

    /// The two parts added up.
    #[inline]
    pub fn wide(self) -> Wide {
        self.offset + self.anchor
    }

    /// The nearest double.
    #[inline]
    pub fn get(self) -> f64 {
        self.wide().get()
    }

    /// The offset as a share of the anchor, where that share is small enough to be worth keeping apart.
    fn relative_offset(self) -> Option<Wide> {
        (self.anchor.is_normal() && self.offset.abs() <= Wide::new(self.anchor.abs() / 2.0))
            .then(|| self.offset / self.anchor)
    }

    /// The same place, with no anchor that its offset would cancel.
    fn settled(self) -> Self {
        if self.relative_offset().is_some() { self } else { self.wide().into() }
    }

    fn is_near_anchor(self) -> bool {
        self.offset.abs() < Wide::new(0.5)
    }
}

impl From<f64> for Point {
    #[inline]
    fn from(value: f64) -> Self {
        if value.is_finite() { Self::new(value, 0.0) } else { Self::new(0.0, value) }
    }
}

impl From<Wide> for Point {
    #[inline]
    fn from(value: Wide) -> Self {
        Self::new(0.0, value)
    }
}

impl Neg for Point {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.anchor, -self.offset)
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        match cancelling_sum(self.anchor, other.anchor) {
            anchor if anchor.is_finite() => Self::new(anchor, self.offset + other.offset),
            _ => (self.wide() + other.wide()).into(),
        }
    }
}

impl Mul for Point {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.settled(), other.settled());
        match a.anchor * b.anchor {
            anchor if anchor.is_normal() => Self::new(anchor, a.offset * b.wide() + b.offset * a.anchor),
            _ => (a.wide() * b.wide()).into(),
        }
    }
}

impl Div for Point {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        let (a, b) = (self.settled(), other.settled());
        match a.anchor / b.anchor {
            anchor if anchor.is_normal() => Self::new(anchor, (a.offset - b.offset * anchor) / b.wide()),
            _ => (a.wide() / b.wide()).into(),
        }
    }
}

derive_operations!(Point);

impl Real for Point {
    fn sign(&self) -> Option<f64> {
        self.wide().sign()
    }

    fn ln(self) -> Self {
        match self.relative_offset() {
            Some(share) if self.anchor > 0.0 => Self::new(self.anchor.ln(), share.ln_1p()),
            _ => self.wide().ln().into(),
        }
    }

    fn exp(self) -> Self {
        if self.is_near_anchor() && self.anchor.abs() < 700.0 {
            let anchor = self.anchor.exp();
            return Self::new(anchor, self.offset.exp_m1() * anchor);
        }
        self.wide().exp().into()
    }

    fn ln_1p(self) -> Self {
        if self.anchor.abs() < 0.5 && self.anchor != 0.0 { self.wide().ln_1p().into() } else { (self + 1.0).ln() }
    }

    fn exp_m1(self) -> Self {
        self.wide().exp_m1().into()
    }

    fn powf(self, power: f64) -> Self {
        if power == 2.0 {
            return self.squared();
        }
        if let Some(share) = self.relative_offset() {
            let (anchor, growth) = (self.anchor.powf(power), share.ln_1p() * power);
            if anchor.is_normal() && growth.abs() < Wide::ONE {
                return Self::new(anchor, growth.exp_m1() * anchor);
            }
        }
        self.wide().powf(power).into()
    }

    fn ln_gamma(self) -> Self {
        self.wide().ln_gamma().into()
    }

    fn sin_cos(self, phase: f64) -> (Self, Self) {
        let (sin, cos) = exact_sin_cos(self.anchor);
        let (half_sin, half_cos) = (self.offset * 0.5).sin_cos(phase / 2.0);
        let (step_sin, versine) = (half_sin * half_cos * 2.0, half_sin.squared() * 2.0);
        (Self::new(sin, step_sin * cos - versine * sin), Self::new(cos, -step_sin * sin - versine * cos))
    }

    fn atan(self) -> Self {
        self.wide().atan().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tiny_offset_survives_a_formula_that_cancels_the_anchor() {
        let x = Point::new(1.0, -1e-200);
        assert!(((Point::from(1.0) - x.powf(3.0)).get() / 3e-200 - 1.0).abs() < 1e-15);
        assert!((x.ln().exp().minus(1.0).get() / -1e-200 - 1.0).abs() < 1e-15);
    }
}
