//! Inverting a cdf that has no closed inverse.

use crate::numeric::quadrature::{Span, Track};
use crate::numeric::{Point, Real, Tails, Wide, solve};

/// The cdf at the right end of each span of a track, which brackets any quantile.
#[derive(Clone, Debug)]
pub struct Ladder(Vec<(Span, Tails)>);

impl Ladder {
    /// Tabulates a cdf on a continuous track.
    pub fn new(track: &Track, tails: impl Fn(Point) -> Tails) -> Self {
        Self(track.spans(0).into_iter().map(|span| (span, tails(span.ends().1))).collect())
    }

    /// The least place where the same cdf reaches a level strictly between 0 and 1.
    pub fn invert(&self, level: Tails, tails: impl Fn(Point) -> Tails) -> Point {
        let index = self.0.partition_point(|(_, right)| !right.reaches(level));
        let Some(&(mut span, right)) = self.0.get(index).or(self.0.last()) else { return Point::default() };
        if level.reaches(right) {
            return span.ends().1;
        }
        let left = index.checked_sub(1).map_or(Tails::START, |before| self.0[before].1);
        // Log odds are close to linear in the logarithm of the distance, in light tails, heavy tails and poles alike.
        let excess = |at: Tails| match at.minus(level) / level.least() {
            gap if gap.abs() < Wide::new(0.1) => gap.ln_1p().get() / level.below.max(level.above).get(),
            _ => at.log_odds() - level.log_odds(),
        };
        let (mut near, mut far) = (excess(left), excess(right));
        if span.direction < 0.0 {
            (near, far) = (far, near);
        }
        while span.is_open() || span.to > span.from * 1e3 {
            let Some([inner, outer]) = span.split() else {
                return span.at(if span.from.is_zero() { Wide::ZERO } else { span.to });
            };
            let middle = excess(tails(span.at(inner.to)));
            if (middle < 0.0) == (near < 0.0) { (span, near) = (outer, middle) } else { (span, far) = (inner, middle) }
        }
        let place = |ln_ratio: f64| span.at(span.from + span.from * ln_ratio.exp_m1());
        let length = (span.width() / span.from).ln_1p().get();
        place(solve::root(|ln_ratio| excess(tails(place(ln_ratio))), (0.0, near), (length, far), 2.0 * f64::EPSILON))
    }
}
