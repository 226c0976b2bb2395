//! Choosing ranges that follow the mass, and yet hold still while it moves.

use super::{Outline, Settings};
use crate::numeric::decimal::round_step;
use crate::report::{Axis, Figure};

/// The ranges of the picture before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Held {
    /// Of the x axis.
    pub x: (f64, f64),
    /// Of the y axis.
    pub y: (f64, f64),
    /// Whether they stay whatever happens, as they do while the mouse drags a slider.
    pub firm: bool,
}

impl Held {
    /// The ranges of a figure.
    pub fn of(figure: &Figure) -> Self {
        Self { x: figure.x.range(), y: figure.y.range(), firm: false }
    }
}

/// The largest size of a number on an axis, which leaves room for the arithmetic of drawing.
const LARGEST: f64 = 1e300;

/// A range that can be drawn: finite, in order, and wider than its rounding.
pub fn drawable((low, high): (f64, f64), log: bool) -> (f64, f64) {
    let least = if log { 1.0 / LARGEST } else { -LARGEST };
    let [low, high] = [low, high].map(|end| if end.is_nan() { 1.0 } else { end.clamp(least, LARGEST) });
    let size = low.abs().max(high.abs());
    match high - low > (size * 1e-13).max(1.0 / LARGEST / 10.0) {
        true => (low, high),
        false if log => (high / 10.0, high * 10.0),
        false if high <= low || size < 1.0 / LARGEST => (high - (size * 1e-3).max(1.0), high + (size * 1e-3).max(1.0)),
        false => (low - size * 1e-13, high + size * 1e-13),
    }
}

/// A range widened a little, to round ends. An end at 0 stays there.
pub fn padded(range: (f64, f64), log: bool) -> (f64, f64) {
    let (low, high) = drawable(range, log);
    if log {
        let margin = (high.ln() - low.ln()) * 0.02;
        return drawable((low / margin.exp(), high * margin.exp()), log);
    }
    let step = round_step((high - low) / 12.0);
    let end = |value: f64, side: f64| if value == 0.0 { 0.0 } else { (value * side / step + 0.3).ceil() * step * side };
    (if low >= 0.0 { end(low, -1.0).max(0.0) } else { end(low, -1.0) }, end(high, 1.0))
}

/// The smallest range that holds all of some.
pub fn hull(ranges: impl IntoIterator<Item = (f64, f64)>) -> (f64, f64) {
    ranges.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), own| (low.min(own.0), high.max(own.1)))
}

/// The least and the greatest of some values.
pub fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    hull(values.into_iter().map(|value| (value, value)))
}

/// The x axis on which these distributions are seen best, with no regard to what came before.
pub fn fitted(sides: &[&Outline], log: bool) -> Axis {
    let log = log
        && sides.iter().all(|side| side.dist.labels.is_none())
        && sides.iter().any(|side| side.dist.range().1 > 0.0);
    let (low, high) = hull(sides.iter().map(|side| side.bulk(log)));
    let whole = sides.iter().all(|side| side.is_whole());
    let range = match sides.iter().all(|side| side.is_discrete()) && !log {
        true if whole && high - low < 40.0 => (low - 0.5, high + 0.5),
        true => padded((low - (high - low) / 30.0, high + (high - low) / 30.0), log),
        false if sides.iter().any(|side| side.is_discrete()) && !log => padded((low - 0.5, high), log),
        false => padded((low, high), log),
    };
    Axis { whole, ..Axis::new(drawable(range, log), log) }
}

impl Settings {
    /// The user's range; or else the one before, while the middle of the mass is in it and does not look lost there.
    pub fn x_axis(&self, sides: &[&Outline]) -> Axis {
        let best = fitted(sides, self.log[0]);
        let held = self.held.filter(|held| !best.log || held.x.0 > 0.0).filter(|held| {
            let axis = Axis::new(held.x, best.log);
            let (low, high) = hull(sides.iter().map(|side| side.core(best.log)));
            let inside = axis.share_of(low) >= 0.0 && axis.share_of(high) <= 1.0;
            held.firm || inside && axis.share_of(best.high) - axis.share_of(best.low) > 0.2
        });
        let (low, high) = self
            .window
            .filter(|window| !best.log || window.0 > 0.0)
            .or(held.map(|held| held.x))
            .map_or(best.range(), |range| drawable(range, best.log));
        Axis { low, high, ..best }
    }

    /// An axis for values in a range, with headroom, or the one before while they fit it well enough.
    pub(super) fn y_axis(&self, (low, high): (f64, f64), log: bool) -> Axis {
        let held = self.held.filter(|held| !log || held.y.0 > 0.0).filter(|held| {
            let axis = Axis::new(held.y, log);
            let (bottom, top) = (axis.share_of(low), axis.share_of(high));
            held.firm || top <= 1.0 && bottom >= -0.05 && top - bottom > 0.3
        });
        let roomy = || padded((low, if log { high * 1.5 } else { high + (high - low) * 0.15 }), log);
        Axis::new(held.map_or_else(roomy, |held| held.y), log)
    }
}
