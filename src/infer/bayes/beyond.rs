//! A log density past the last place at which doubles can compute it. A heavy tail has part of its moments there.

use crate::numeric::Wide;

/// How far apart the three places are that the line is drawn from.
const STEP: f64 = 10.0;

/// The straight line that continues it, on a logarithmic scale. This is exact for a power of x.
pub struct Beyond {
    /// Where the line starts.
    pub edge: f64,
    height: f64,
    slope: f64,
    /// The size of the second derivative at the edge, with its rounding.
    bend: f64,
    /// The rate at which the height's own logarithm grows, and the bend's with it.
    steepening: f64,
}

impl Beyond {
    /// Continues a function of the distance out, unless it is not finite at the edge.
    pub fn new(edge: f64, function: impl Fn(f64) -> f64) -> Option<Self> {
        let [height, before, earlier] = [0.0, 1.0, 2.0].map(|steps| function(edge - steps * STEP));
        let bend = ((height - before) - (before - earlier)).abs() + 1e-13 * height.abs();
        let (slope, steepening) = ((height - before) / STEP, (height / before).abs().ln().max(0.0) / STEP);
        bend.is_finite().then_some(Self { edge, height, slope, bend: bend / STEP / STEP, steepening })
    }

    /// Its value at a distance out.
    pub fn at(&self, distance: f64) -> Wide {
        Wide::new(self.slope) * (distance - self.edge) + self.height
    }

    /// How far the function may be from that.
    pub fn error(&self, distance: f64) -> f64 {
        let reach = distance - self.edge + 2.0 * STEP;
        let growth = if self.steepening > 0.1 { (self.steepening * reach).exp() } else { 1.0 };
        (self.bend * reach * reach * growth).min(f64::MAX)
    }
}
