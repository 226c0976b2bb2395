//! A stretch of the line on one side of an anchor, and how it is split.

use crate::numeric::{Point, Real, Wide};

/// Past this offset, neighbouring integers are too close for a sum to differ from an integral.
pub(super) const LARGEST_STEPPED: f64 = (1u64 << 50) as f64;
/// A stretch of at most this many integers is added up term by term.
const LONGEST_SUM: f64 = 48.0;

/// What a track is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    /// Real numbers.
    Continuous,
    /// Integers, under a function that is smooth between them.
    Integers,
    /// Integers, under a function that says nothing between them but its rough size.
    RoughIntegers,
}

/// The places `anchor + direction·d` for `from ≤ d < to`.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// Which track it lies on.
    pub track: usize,
    /// What that track is made of.
    pub grain: Grain,
    /// The place that distances are measured from.
    pub anchor: f64,
    /// 1 or −1.
    pub direction: f64,
    /// The nearer distance, which may be 0.
    pub from: Wide,
    /// The further distance, which may be infinite.
    pub to: Wide,
    /// How many splits made it.
    pub depth: u8,
}

impl Span {
    /// The real numbers from 0 to 1.
    pub const UNIT: Self = Self {
        track: 0,
        grain: Grain::Continuous,
        anchor: 0.0,
        direction: 1.0,
        from: Wide::ZERO,
        to: Wide::ONE,
        depth: 0,
    };

    /// The place at a distance from the anchor.
    pub fn at(&self, distance: Wide) -> Point {
        Point::new(self.anchor, distance * self.direction)
    }

    /// Its left and right ends.
    pub fn ends(&self) -> (Point, Point) {
        let (near, far) = (self.at(self.from), self.at(self.to));
        if self.direction > 0.0 { (near, far) } else { (far, near) }
    }

    /// Its length.
    pub fn width(&self) -> Wide {
        self.to - self.from
    }

    /// The same span between other distances.
    pub fn between(&self, from: Wide, to: Wide) -> Self {
        Self { from, to, ..*self }
    }

    /// Whether it is short enough to be added up exactly.
    pub fn is_summed(&self) -> bool {
        self.grain != Grain::Continuous && self.to.get() <= LARGEST_STEPPED && self.width().get() <= LONGEST_SUM
    }

    /// Whether it reaches the anchor or infinity, where the function may have a pole or an endless tail.
    pub fn is_open(&self) -> bool {
        !self.to.is_finite() || self.from.is_zero() && self.grain == Grain::Continuous
    }

    /// The nearer and the further part, unless it cannot be split.
    ///
    /// An open span gives up a piece whose logarithmic length doubles each time, so e^(−10⁹) is thirty splits away.
    pub fn split(&self) -> Option<[Self; 2]> {
        let reach = 2f64.powi(self.depth.into());
        let middle = if !self.to.is_finite() {
            self.from * Wide::from_ln(reach)
        } else if self.from.is_zero() {
            self.to * Wide::from_ln(if self.is_open() { -2.0 * reach } else { -1.0 })
        } else {
            self.from * (self.to / self.from).powf(0.5)
        };
        let middle = match middle.get() {
            whole if self.grain != Grain::Continuous && whole < LARGEST_STEPPED => Wide::new(whole.ceil()),
            _ => middle,
        };
        let halves = [self.between(self.from, middle), self.between(middle, self.to)];
        (self.depth < 60 && !self.is_summed() && self.from < middle && middle < self.to)
            .then(|| halves.map(|half| Self { depth: self.depth + 1, ..half }))
    }

    /// The nearer and the further half of a finite span, by length.
    pub fn halves(&self) -> [Self; 2] {
        let middle = self.from + self.width() / 2.0;
        let middle = if self.grain == Grain::Continuous { middle } else { middle.get().ceil().into() };
        [self.between(self.from, middle), self.between(middle, self.to)]
    }
}
