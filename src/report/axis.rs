//! One direction of a plot: its range, its scale and its ticks.

use crate::numeric::decimal::{brief, round_step, rounded};

/// The range and the scale of one direction.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Axis {
    /// The value at the left or the bottom.
    pub low: f64,
    /// The value at the right or the top.
    pub high: f64,
    /// Whether equal ratios take equal room.
    pub log: bool,
    /// Whether ticks fall on whole numbers only.
    pub whole: bool,
    /// Names that take the place of ticks.
    pub names: Vec<(f64, String)>,
}

impl Axis {
    /// An axis over a range.
    pub fn new((low, high): (f64, f64), log: bool) -> Self {
        Self { low, high, log, ..Self::default() }
    }

    /// Its two ends.
    pub fn range(&self) -> (f64, f64) {
        (self.low, self.high)
    }

    /// How far along it a value lies, 0 and 1 being its ends.
    pub fn share_of(&self, value: f64) -> f64 {
        match self.log {
            true if value <= 0.0 => f64::NEG_INFINITY,
            true => (value.ln() - self.low.ln()) / (self.high.ln() - self.low.ln()),
            false => (value - self.low) / (self.high - self.low),
        }
    }

    /// The value at a share of it.
    pub fn at(&self, share: f64) -> f64 {
        match self.log {
            true => (self.low.ln() + share * (self.high.ln() - self.low.ln())).exp(),
            false => self.low + share * (self.high - self.low),
        }
    }

    /// The range between two shares of it, unless that is past what can be drawn.
    pub fn part(&self, from: f64, to: f64) -> Option<(f64, f64)> {
        let (low, high) = (self.at(from), self.at(to));
        (high - low > high.abs().max(low.abs()) * 1e-12 && high - low < 1e300 && (!self.log || low > 1e-300))
            .then_some((low, high))
    }

    /// So many evenly spaced values, both ends among them.
    pub fn grid(&self, count: usize) -> Vec<f64> {
        (0..count).map(|index| self.at(index as f64 / (count.max(2) - 1) as f64)).collect()
    }

    /// Round values on it with their labels, at most about `most` of them.
    pub fn ticks(&self, most: usize) -> Vec<(f64, String)> {
        if !self.names.is_empty() {
            return self.names.clone();
        }
        let multiples = |low: f64, high: f64, least: f64| {
            let step = round_step((high - low) / most.max(1) as f64 * 2.4).max(least);
            let (first, last) = ((low / step - 1e-9).ceil(), (high / step + 1e-9).floor());
            (
                step,
                (0..=(last - first).clamp(-1.0, 200.0) as i32)
                    .map(move |index| rounded((first + f64::from(index)) * step, 15)),
            )
        };
        let decades = self.high.log10() - self.low.log10();
        if self.log && decades >= 1.0 {
            let subdivided: &[f64] = if decades * 3.0 <= most as f64 { &[1.0, 2.0, 5.0] } else { &[1.0] };
            let (_, powers) = multiples(self.low.log10().floor(), self.high.log10(), 1.0);
            let values =
                powers.flat_map(|power| subdivided.iter().map(move |factor| rounded(factor * 10f64.powf(power), 1)));
            return values
                .filter(|value| (-1e-9..=1.0 + 1e-9).contains(&self.share_of(*value)))
                .map(|value| (value, brief(value, 1)))
                .collect();
        }
        let (step, values) = multiples(self.low, self.high, if self.whole { 1.0 } else { 0.0 });
        let digits = (self.low.abs().max(self.high.abs()) / step).log10().max(0.0) as usize + 2;
        values.map(|value| (value, brief(value, digits))).collect()
    }
}
