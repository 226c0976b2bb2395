//! The two sides of a probability.

use std::ops::{Add, Mul};

use super::real::{ROUNDING, Real};
use super::wide::Wide;

/// P(X ≤ x) and P(X > x), each to full relative precision. It is also the level that a quantile is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tails {
    /// The cdf.
    pub below: Wide,
    /// The survival function.
    pub above: Wide,
}

impl Tails {
    /// Left of all the mass.
    pub const START: Self = Self { below: Wide::ZERO, above: Wide::ONE };
    /// At the median.
    pub const HALF: Self = Self { below: Wide::new(0.5), above: Wide::new(0.5) };
    /// Right of all the mass.
    pub const END: Self = Self { below: Wide::ONE, above: Wide::ZERO };

    /// No mass on either side, to which parts are added.
    pub const NONE: Self = Self { below: Wide::ZERO, above: Wide::ZERO };

    /// Both sides, from two masses in that proportion.
    pub fn from_masses(below: Wide, above: Wide) -> Self {
        let total = below + above;
        Self { below: below / total, above: above / total }
    }

    /// Both sides, from a lower one that is not close to 1 or is exact.
    pub fn from_below(below: impl Into<Wide>) -> Self {
        let below = below.into();
        Self { below, above: Wide::ONE - below }
    }

    /// Both sides, from an upper one that is not close to 1 or is exact.
    pub fn from_above(above: impl Into<Wide>) -> Self {
        Self::from_below(above).flipped()
    }

    /// Both sides, from the logarithm of the upper one.
    pub(crate) fn from_ln_above(ln_above: Wide) -> Self {
        Self { below: -ln_above.exp_m1(), above: ln_above.exp() }
    }

    /// The sides of a law symmetric about 0 at `z`, from its mass beyond |z| on one side.
    pub(crate) fn symmetric(z: Wide, beyond: Wide) -> Self {
        Self::from_above(beyond).flipped_if(z.is_negative())
    }

    /// The sides exchanged, as under x → −x.
    pub(crate) fn flipped(self) -> Self {
        Self { below: self.above, above: self.below }
    }

    /// The sides exchanged if `condition` holds.
    pub(crate) fn flipped_if(self, condition: bool) -> Self {
        if condition { self.flipped() } else { self }
    }

    /// Whether this is left of the median.
    pub(crate) fn is_lower(self) -> bool {
        self.below < self.above
    }

    /// The smaller side.
    #[doc(hidden)]
    pub fn least(self) -> Wide {
        self.below.min(self.above)
    }

    /// The logarithm of the upper side, also where that is close to 1.
    pub(crate) fn ln_above(self) -> Wide {
        if self.is_lower() { (-self.below).ln_1p() } else { self.above.ln() }
    }

    /// ln(below/above), which rises with x and loses no precision at either end.
    pub(crate) fn log_odds(self) -> f64 {
        (self.below / self.above).ln_abs()
    }

    /// The cdf here less the cdf at `other`, taken on the side that cancels least.
    #[doc(hidden)]
    pub fn minus(self, other: Self) -> Wide {
        if self.below + other.below < Wide::ONE { self.below - other.below } else { other.above - self.above }
    }

    /// Whether the cdf here is at least `level`. A tie within rounding counts: a die's cdf at 3 reaches ½.
    #[doc(hidden)]
    pub fn reaches(self, level: Self) -> bool {
        let slack = match level.is_lower() {
            true => level.below * (4.0 * ROUNDING),
            // A level typed as 0.9 is rounded at the size of 1, not at the size of its upper side.
            false => (level.above * (4.0 * ROUNDING) + f64::EPSILON / 2.0).min(level.above * 1e-9),
        };
        self.minus(level) >= -slack
    }
}

impl Add for Tails {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { below: self.below + other.below, above: self.above + other.above }
    }
}

impl Mul<Wide> for Tails {
    type Output = Self;
    fn mul(self, weight: Wide) -> Self {
        Self { below: self.below * weight, above: self.above * weight }
    }
}
