//! Every number inside a spec, as something that can be turned.

use super::spec::Spec;
use crate::dist::family::Domain;
use crate::numeric::decimal::{round_step, rounded};
use crate::numeric::formula::Formula;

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

/// A line of the outline of a spec, with how deep it is nested.
#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    /// The name of a part.
    Heading(usize, String),
    /// One of its numbers.
    Knob(usize, Knob),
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
    let rest = crate::numeric::cancelling_sum(room, -weights[index]).max(0.0);
    for &other in &free {
        weights[other] = crate::numeric::decimal::tidy(if held > 0.0 {
            weights[other] / held * rest
        } else {
            rest / free.len() as f64
        });
    }
}

/// Walks a spec, writing its outline and, on the way, turning one knob.
struct Walk<'a> {
    lines: Vec<Line>,
    seen: usize,
    turn: Option<(usize, f64)>,
    is_locked: &'a dyn Fn(usize) -> bool,
}

impl Walk<'_> {
    /// Notes a knob, and gives the value that it is to be turned to.
    fn knob(&mut self, depth: usize, prefix: &str, knob: Knob) -> Option<f64> {
        self.lines.push(Line::Knob(depth, Knob { path: format!("{prefix}{}", knob.path), ..knob }));
        self.seen += 1;
        self.turn.filter(|(index, _)| *index + 1 == self.seen).map(|(_, value)| value)
    }

    fn share(&mut self, depth: usize, prefix: &str, name: &str, (weights, total): (&mut [f64], f64), index: usize) {
        let knob =
            Knob { scale: Scale::Share, ..Knob::new(name, weights[index] / total, Domain::Probability, (0.0, 1.0)) };
        if let Some(share) = self.knob(depth, prefix, knob) {
            set_share(weights, index, share, |other| depth == 0 && (self.is_locked)(other));
        }
    }

    fn spec(&mut self, spec: &mut Spec, depth: usize, prefix: &str) {
        self.lines.push(Line::Heading(depth, spec.title()));
        let mut turn = |name: &str, value: &mut f64, domain: Domain, usual: (f64, f64)| {
            *value = self.knob(depth, prefix, Knob::new(name, *value, domain, usual)).unwrap_or(*value);
        };
        let wide = (-5.0, 5.0);
        let whole =
            if matches!(spec, Spec::Mass(..)) { (Domain::INTEGER, (-20.0, 20.0)) } else { (Domain::Real, wide) };
        let outcomes = spec.outcomes();
        match spec {
            Spec::Family(family, values) => family
                .parameters
                .iter()
                .zip(values)
                .for_each(|(own, value)| turn(own.name, value, own.domain, own.slider)),
            Spec::Affine(_, scale, shift) => [("scale", scale), ("shift", shift)]
                .into_iter()
                .for_each(|(name, value)| turn(name, value, Domain::Real, wide)),
            Spec::Power(_, power) => turn("power", power, Domain::Real, wide),
            Spec::Truncate(_, low, high) => [("low", low), ("high", high)]
                .into_iter()
                .for_each(|(name, value)| turn(name, value, Domain::Real, wide)),
            Spec::Density(formula, low, high) | Spec::Mass(formula, low, high) => {
                Formula::numbers_mut(formula)
                    .into_iter()
                    .zip(1..)
                    .for_each(|(value, place)| turn(&format!("#{place}"), value, Domain::Real, wide));
                [("low", low), ("high", high)]
                    .into_iter()
                    .for_each(|(name, value)| turn(name, value, whole.0, whole.1));
            }
            Spec::Sample(_, count, seed) => {
                turn("n", count, Domain::Whole(1.0), (1.0, 10_000.0));
                turn("seed", seed, Domain::Whole(0.0), (0.0, 100.0));
            }
            Spec::Fit(_, _, parts) => turn("parts", parts, Domain::Whole(1.0), (1.0, 5.0)),
            Spec::Observed(values) => values
                .iter_mut()
                .zip(1..)
                .for_each(|(value, place)| turn(&format!("#{place}"), value, Domain::Real, wide)),
            Spec::List(weights) | Spec::Table(_, weights) => {
                let total = weights.iter().sum();
                outcomes
                    .iter()
                    .enumerate()
                    .for_each(|(index, outcome)| self.share(depth, prefix, &outcome.name(), (weights, total), index));
            }
            Spec::Mix(parts, weights) => {
                let total = weights.iter().sum();
                for (index, part) in parts.iter_mut().enumerate() {
                    let (prefix, start) = (format!("{prefix}{}.", index + 1), self.lines.len());
                    self.share(depth + 1, &prefix, "weight", (weights, total), index);
                    self.spec(part, depth + 1, &prefix);
                    self.lines.swap(start, start + 1);
                }
            }
            Spec::Task(task, parts) => {
                for (knob, value) in task.knobs_mut() {
                    *value = self.knob(depth, prefix, knob).unwrap_or(*value);
                }
                parts.iter_mut().for_each(|part| self.spec(part, depth + 1, prefix));
            }
            Spec::Apply(..) | Spec::Round(_) | Spec::Data(_) | Spec::Coordinate(_) | Spec::Ranks(_) => {}
        }
        if let Some(inner) = spec.inner_mut() {
            self.spec(inner, depth + 1, prefix);
        }
    }
}

impl Spec {
    /// Its parts and their numbers, in the order of writing.
    pub fn outline(&self) -> Vec<Line> {
        let mut walk = Walk { lines: Vec::new(), seen: 0, turn: None, is_locked: &|_| false };
        walk.spec(&mut self.clone(), 0, "");
        walk.lines
    }

    /// Its numbers, in the same order.
    pub fn knobs(&self) -> Vec<Knob> {
        self.outline()
            .into_iter()
            .filter_map(|line| if let Line::Knob(_, knob) = line { Some(knob) } else { None })
            .collect()
    }

    /// The same with one knob turned. Locked outcomes of a table keep their probabilities.
    pub fn turned(&self, knob: usize, value: f64, is_locked: &dyn Fn(usize) -> bool) -> Self {
        let mut spec = self.clone();
        Walk { lines: Vec::new(), seen: 0, turn: Some((knob, value)), is_locked }.spec(&mut spec, 0, "");
        spec
    }

    /// The same with the knob at a path turned, if it has one.
    pub fn turned_at(&self, path: &str, value: f64) -> Self {
        self.turned(self.knobs().iter().position(|knob| knob.path == path).unwrap_or(usize::MAX - 1), value, &|_| false)
    }

    /// Its outermost step in a word or two.
    pub fn title(&self) -> String {
        match self {
            Self::Family(family, _) => family.name.into(),
            Self::List(_) | Self::Table(..) => "table".into(),
            Self::Mix(..) => "mix".into(),
            Self::Affine(..) => "scale·x + shift".into(),
            Self::Apply(function, _) => function.name().into(),
            Self::Power(..) => "x^power".into(),
            Self::Truncate(..) => "truncate".into(),
            Self::Round(_) => "round".into(),
            Self::Density(formula, ..) | Self::Mass(formula, ..) => format!("∝ {formula}"),
            Self::Sample(..) => "sample".into(),
            Self::Data(query) => query.title(),
            Self::Coordinate(_) => "one coordinate".into(),
            Self::Task(task, _) => task.title(),
            Self::Ranks(_) => "ranks".into(),
            Self::Observed(_) => "observations".into(),
            Self::Fit(family, ..) => format!("fit {}", family.name),
        }
    }

    fn inner_mut(&mut self) -> Option<&mut Self> {
        match self {
            Self::Affine(inner, ..)
            | Self::Apply(_, inner)
            | Self::Power(inner, _)
            | Self::Truncate(inner, ..)
            | Self::Round(inner)
            | Self::Sample(inner, ..)
            | Self::Ranks(inner)
            | Self::Fit(_, inner, _) => Some(inner),
            _ => None,
        }
    }
}
