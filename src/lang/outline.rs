//! A spec as its parts and their knobs.

use super::knob::{Knob, Scale, set_share};
use super::spec::Spec;
use crate::dist::family::Domain;

/// A line of the outline of a spec, with how deep it is nested.
#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    /// The name of a part.
    Heading(usize, String),
    /// One of its numbers.
    Knob(usize, Knob),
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
        const WIDE: (f64, f64) = (-5.0, 5.0);
        let mut turn = |name: &str, value: &mut f64, domain: Domain, usual: (f64, f64)| {
            *value = self.knob(depth, prefix, Knob::new(name, *value, domain, usual)).unwrap_or(*value);
        };
        let (ends, reach) =
            if matches!(spec, Spec::Mass(..)) { (Domain::INTEGER, (-20.0, 20.0)) } else { (Domain::Real, WIDE) };
        let outcomes = spec.outcomes();
        match spec {
            Spec::Family(family, values) => {
                for (own, value) in family.parameters.iter().zip(values) {
                    turn(own.name, value, own.domain, own.slider);
                }
            }
            Spec::Affine(inner, scale, shift) => {
                turn("scale", scale, Domain::Real, WIDE);
                turn("shift", shift, Domain::Real, WIDE);
                self.spec(inner, depth + 1, prefix);
            }
            Spec::Power(inner, power) => {
                turn("power", power, Domain::Real, WIDE);
                self.spec(inner, depth + 1, prefix);
            }
            Spec::Truncate(inner, low, high) => {
                turn("low", low, ends, reach);
                turn("high", high, ends, reach);
                self.spec(inner, depth + 1, prefix);
            }
            Spec::Density(formula, low, high) | Spec::Mass(formula, low, high) => {
                for (value, place) in formula.numbers_mut().into_iter().zip(1..) {
                    turn(&format!("#{place}"), value, Domain::Real, WIDE);
                }
                turn("low", low, ends, reach);
                turn("high", high, ends, reach);
            }
            Spec::Sample(inner, count, seed) => {
                turn("n", count, Domain::Whole(1.0), (1.0, 10_000.0));
                turn("seed", seed, Domain::Whole(0.0), (0.0, 100.0));
                self.spec(inner, depth + 1, prefix);
            }
            Spec::Fit(_, inner, parts) => {
                turn("parts", parts, Domain::Whole(1.0), (1.0, 5.0));
                self.spec(inner, depth + 1, prefix);
            }
            Spec::Observed(values) => {
                for (value, place) in values.iter_mut().zip(1..) {
                    turn(&format!("#{place}"), value, Domain::Real, WIDE);
                }
            }
            Spec::List(weights) | Spec::Table(_, weights) => {
                let total = weights.iter().sum();
                for (index, outcome) in outcomes.iter().enumerate() {
                    self.share(depth, prefix, &outcome.name(), (weights, total), index);
                }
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
            Spec::Apply(_, inner) | Spec::Round(inner) | Spec::Ranks(inner) => self.spec(inner, depth + 1, prefix),
            Spec::Data(_) | Spec::Coordinate(_) => {}
        }
    }
}

impl Spec {
    /// Its parts and their numbers, in the order of writing.
    pub(crate) fn outline(&self) -> Vec<Line> {
        let mut walk = Walk { lines: Vec::new(), seen: 0, turn: None, is_locked: &|_| false };
        walk.spec(&mut self.clone(), 0, "");
        walk.lines
    }

    /// Its numbers, in the same order.
    #[doc(hidden)]
    pub fn knobs(&self) -> Vec<Knob> {
        self.outline()
            .into_iter()
            .filter_map(|line| if let Line::Knob(_, knob) = line { Some(knob) } else { None })
            .collect()
    }

    /// The same with the knob at a place turned.
    pub(crate) fn turned(&self, knob: usize, value: f64) -> Self {
        self.turned_around(knob, value, &|_| false)
    }

    /// The same, while the locked outcomes of a table keep their probabilities.
    pub(crate) fn turned_around(&self, knob: usize, value: f64, is_locked: &dyn Fn(usize) -> bool) -> Self {
        let mut spec = self.clone();
        Walk { lines: Vec::new(), seen: 0, turn: Some((knob, value)), is_locked }.spec(&mut spec, 0, "");
        spec
    }

    /// The same with the knob at a path turned, if it has one.
    pub(crate) fn turned_at(&self, path: &str, value: f64) -> Self {
        let place = self.knobs().iter().position(|knob| knob.path == path);
        place.map_or_else(|| self.clone(), |place| self.turned(place, value))
    }

    /// Its outermost step in a word or two.
    pub(crate) fn title(&self) -> String {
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
}
