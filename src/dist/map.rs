//! The changes of variable that a distribution can be put through.

use crate::numeric::{Point, Real, Wide, decimal};

/// A function that is monotone on each side of 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Map {
    /// `scale·x + shift`, with a scale other than 0.
    Affine {
        /// The factor.
        scale: f64,
        /// What is added after it.
        shift: f64,
    },
    /// eˣ.
    Exp,
    /// ln x.
    Log,
    /// |x|, the only map here that is not one to one.
    Abs,
    /// |x| to a power other than 0, with the sign of x.
    Power(f64),
    /// 1/(1 + e⁻ˣ).
    Sigmoid,
}

impl Map {
    /// x → −x.
    pub const NEGATE: Self = Self::Affine { scale: -1.0, shift: 0.0 };

    /// The image of a place.
    pub fn apply(self, x: Point) -> Point {
        match self {
            // Close to 1 the image is held as a distance from 1.
            Self::Sigmoid if x.wide() > Wide::ONE => Point::new(1.0, -(x.wide().exp() + 1.0).powf(-1.0)),
            _ => self.apply_plainly(x),
        }
    }

    /// The image of anything real.
    pub fn apply_plainly<R: Real>(self, x: R) -> R {
        match self {
            Self::Affine { scale, shift } => x * scale + shift,
            Self::Exp => x.exp(),
            Self::Log => x.ln(),
            Self::Abs => x.abs(),
            Self::Power(power) => signed_power(x, power),
            Self::Sigmoid => ((-x).exp() + 1.0).powf(-1.0),
        }
    }

    /// The image of an outcome or of an end of a support, as the short decimal that it stands for. −0 is left of 0.
    pub fn of_number(self, x: f64) -> f64 {
        decimal::tidy(match self {
            Self::Affine { scale, shift } => crate::numeric::cancelling_sum(decimal::tidy(x * scale), shift),
            Self::Exp => x.exp(),
            Self::Log => x.ln(),
            Self::Abs => x.abs(),
            Self::Power(power) => x.abs().powf(power).copysign(x),
            Self::Sigmoid => 1.0 / (1.0 + (-x).exp()),
        })
    }

    /// The whole number nearest to `x`. A half goes up.
    pub fn nearest_whole(x: f64) -> f64 {
        if x - x.floor() >= 0.5 { x.ceil() } else { x.floor() }
    }

    /// The place whose image is `y`; for [`Abs`](Self::Abs), the positive one.
    pub fn invert<R: Real>(self, y: R) -> R {
        match self {
            Self::Affine { scale, shift } => (y - shift) / scale,
            Self::Exp => y.ln(),
            Self::Log => y.exp(),
            Self::Abs => y,
            Self::Power(power) => signed_power(y, 1.0 / power),
            Self::Sigmoid => y.clone().ln() - (-y).ln_1p(),
        }
    }

    /// ln|dx/dy| at `y`: what the change of variable adds to a log density.
    pub fn ln_stretch<R: Real>(self, y: R) -> R {
        match self {
            Self::Affine { scale, .. } => (-scale.abs().ln()).into(),
            Self::Exp => -y.ln(),
            Self::Log => y,
            Self::Abs => 0.0.into(),
            Self::Power(power) => y.abs().ln() * (1.0 / power - 1.0) - power.abs().ln(),
            Self::Sigmoid => -(y.clone().ln() + (-y).ln_1p()),
        }
    }

    /// Whether it reverses the order of places on one side of 0.
    pub fn is_falling(self) -> bool {
        matches!(self, Self::Affine { scale: slope, .. } | Self::Power(slope) if slope < 0.0)
    }

    /// Whether it folds or breaks at 0, so that the two sides have to be mapped apart.
    pub fn breaks_at_zero(self) -> bool {
        matches!(self, Self::Abs | Self::Power(_))
    }
}

fn signed_power<R: Real>(x: R, power: f64) -> R {
    if x.sign() == Some(-1.0) { -(-x).powf(power) } else { x.powf(power) }
}
