//! A number that can be turned: its slider, and its steps.

use crate::dist::family::Domain;
use crate::numeric::cancelling_sum;
use crate::numeric::decimal::{round_step, rounded, tidy};

/// How a knob's steps and its slider are spaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    /// Evenly.
    Linear,
    /// By ratios of the distance above this bound.
    Log(f64),
    /// By whole numbers.
    Whole,
    /// A probability that the other shares of its table make room for.
    Share,
}

/// A number that can be turned.
#[derive(Clone, Debug, PartialEq)]
pub struct Knob {
    /// Its name beside its neighbours: `sd`, or an outcome.
    pub name: String,
    /// Its name within the whole spec: `sd`, or `2.sd` in the second part of a mix.
    pub path: String,
    /// Its value.
    pub value: f64,
    /// The values that it may take.
    pub domain: Domain,
    /// How it moves.
    pub scale: Scale,
    /// The range that suits it.
    pub usual: (f64, f64),
}

impl Knob {
    /// A knob whose scale follows from its domain and its range.
    pub fn new(name: &str, value: f64, domain: Domain, usual: (f64, f64)) -> Self {
        let scale = match domain {
            Domain::Whole(_) => Scale::Whole,
            Domain::Above(bound) => Scale::Log(bound),
            Domain::NonNegative if usual.0 > 0.0 => Scale::Log(0.0),
            _ => Scale::Linear,
        };
        Self { name: name.into(), path: name.into(), value, domain, scale, usual }
    }

    /// The range that the slider shows: the usual one, widened by round factors until it holds the value.
    pub fn range(&self) -> (f64, f64) {
        let (mut low, mut high) = self.usual;
        let bound = if let Scale::Log(bound) = self.scale { Some(bound) } else { None };
        while self.value.is_finite() && (self.value > high || self.value < low && Some(self.value) != bound) {
            match bound {
                Some(bound) if self.value < low => low = bound + (low - bound) / 10.0,
                _ if low >= 0.0 && self.value > high => high *= 10.0,
                _ => (low, high) = (-10.0 * high.max(-low), 10.0 * high.max(-low)),
            }
        }
        (low, high)
    }

    /// Where a value lies along a range, from 0 to 1.
    pub fn share_of(&self, (low, high): (f64, f64), value: f64) -> f64 {
        let along = |x: f64| if let Scale::Log(bound) = self.scale { (x - bound).ln() } else { x };
        ((along(value) - along(low)) / (along(high) - along(low))).clamp(0.0, 1.0)
    }

    /// The value at a share of a range.
    pub fn at_share(&self, (low, high): (f64, f64), share: f64) -> f64 {
        match self.scale {
            Scale::Log(bound) => bound + (low - bound) * ((high - bound) / (low - bound)).powf(share),
            Scale::Whole => (low + (high - low) * share).round(),
            _ => low + (high - low) * share,
        }
    }

    /// The round value nearest to a share of the slider.
    pub fn dragged(&self, range: (f64, f64), share: f64) -> f64 {
        let near = Self { value: self.at_share(range, share.clamp(0.0, 1.0)), ..self.clone() };
        let step = near.step(1.0, 1.0);
        self.confined(rounded((near.value / step).round() * step, 14))
    }

    /// The value one step up or down. `size` is 1 for a usual step, less for a fine one and more for a coarse one.
    /// Steps land on round numbers, so that going back retraces them.
    pub fn stepped(&self, direction: f64, size: f64) -> f64 {
        if self.value.is_infinite() {
            return if self.value * direction < 0.0 { self.usual.1.copysign(self.value) } else { self.value };
        }
        let step = self.step(direction, size);
        let steps = rounded(self.value / step, 12);
        let next = rounded((if direction > 0.0 { steps.floor() } else { steps.ceil() } + direction) * step, 15);
        self.confined(next)
    }

    fn step(&self, direction: f64, size: f64) -> f64 {
        // The size of a step down is that of the step up which would have led here.
        let magnitude = |distance: f64| distance.abs() * (1.0 + 1e-9 * direction * distance.signum());
        let decade = |distance: f64| 10f64.powf(magnitude(distance).log10().floor());
        match self.scale {
            Scale::Log(bound) if self.value == bound => round_step(self.usual.0 - bound),
            Scale::Log(bound) => round_step(
                decade(self.value - bound) * size
                    / if magnitude(self.value - bound) < 5.0 * decade(self.value - bound) { 10.0 } else { 5.0 },
            ),
            Scale::Whole => round_step((decade(self.value) / 10.0).max(1.0) * size).max(1.0),
            _ => round_step(((self.usual.1 - self.usual.0) / 100.0).max(decade(self.value) / 100.0) * size),
        }
    }

    /// The nearest allowed value, or the present one where the domain has no end to stop at.
    fn confined(&self, value: f64) -> f64 {
        let value = match self.domain {
            Domain::Probability | Domain::PositiveProbability => value.clamp(0.0, 1.0),
            Domain::NonNegative => value.max(0.0),
            Domain::Whole(least) => value.max(least),
            _ => value,
        };
        if self.domain.complaint(value).is_some() { self.value } else { value + 0.0 }
    }
}

/// Gives one outcome a probability, and rescales those that are not locked to make room. The result sums to 1.
pub fn set_share(weights: &mut [f64], index: usize, share: f64, is_locked: impl Fn(usize) -> bool) {
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    let others = || (0..weights.len()).filter(|&other| other != index);
    let free: Vec<usize> = others().filter(|&other| !is_locked(other)).collect();
    let (room, held): (f64, f64) = (
        1.0 - others().filter(|&other| is_locked(other)).map(|other| weights[other]).sum::<f64>(),
        free.iter().map(|&other| weights[other]).sum(),
    );
    weights[index] = if free.is_empty() { room } else { share.clamp(0.0, room.max(0.0)) };
    let rest = cancelling_sum(room, -weights[index]).max(0.0);
    for &other in &free {
        weights[other] = tidy(if held > 0.0 { weights[other] / held * rest } else { rest / free.len() as f64 });
    }
}
