//! What an expression names, with every argument in its place.

use super::{NoFiles, Subject};
use crate::data::Query;
use crate::dist::family::Family;
use crate::dist::{Dist, Invalid};
use crate::infer::Fit;
use crate::numeric::Budget;
use crate::numeric::formula::{Formula, Function};

/// An outcome of a typed table.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// A number.
    Number(f64),
    /// A label.
    Label(String),
}

impl Outcome {
    /// Some outcomes as numbers, unless one is a label.
    pub fn numbers(outcomes: &[Self]) -> Option<Vec<f64>> {
        outcomes.iter().map(|own| if let Self::Number(x) = own { Some(*x) } else { None }).collect()
    }

    /// The first so many of 0, 1, 2, ….
    pub(super) fn numbered(count: usize) -> Vec<Self> {
        (0..count).map(|index| Self::Number(index as f64)).collect()
    }

    /// The outcome of a discrete distribution at a place: its label, if it has labels.
    pub fn of(dist: &Dist, x: f64) -> Self {
        if dist.labels.is_some() { Self::Label(dist.name_of(x)) } else { Self::Number(x) }
    }
}

/// A distribution as it was asked for. It prints as text that parses back to it; `{:.4}` rounds the numbers for show.
#[derive(Clone, Debug, PartialEq)]
pub enum Spec {
    /// A named family, with its parameters in order.
    Family(&'static Family, Vec<f64>),
    /// The weights of the outcomes 0, 1, 2, ….
    List(Vec<f64>),
    /// Outcomes and their weights.
    Table(Vec<Outcome>, Vec<f64>),
    /// Parts and their weights.
    Mix(Vec<Spec>, Vec<f64>),
    /// The inner distribution times a scale, plus a shift.
    Affine(Box<Spec>, f64, f64),
    /// `exp`, `log`, `abs` or `sigmoid` of the inner distribution.
    Apply(Function, Box<Spec>),
    /// The inner distribution to a power.
    Power(Box<Spec>, f64),
    /// The inner distribution from a low to a high end.
    Truncate(Box<Spec>, f64, f64),
    /// The inner distribution rounded to whole numbers.
    Round(Box<Spec>),
    /// The density proportional to a formula, from a low to a high end.
    Density(Formula, f64, f64),
    /// The masses proportional to a formula, from a low to a high end.
    Mass(Formula, f64, f64),
    /// So many draws from the inner distribution, with a seed.
    Sample(Box<Spec>, f64, f64),
    /// A part of a file.
    Data(Box<Query>),
    /// The one coordinate that is left of several variables which are fitted to a file.
    Coordinate(Box<super::MultiSpec>),
    /// The outcomes renamed 1, 2, … by falling frequency.
    Ranks(Box<Spec>),
    /// Observations typed as a list.
    Observed(Vec<f64>),
    /// The likeliest member of a family, or mixture of so many members, for some data.
    Fit(&'static Family, Box<Spec>, f64),
    /// The answer to a question about some distributions and data.
    Task(Box<super::Task>, Vec<Spec>),
}

impl Spec {
    /// The first preset of a family.
    pub(crate) fn start_of(family: &'static Family) -> Self {
        Self::Family(family, family.presets[0].1.to_vec())
    }

    /// The member, or the mixture of members, that a fit found.
    pub(crate) fn of_fit(fit: &Fit) -> Self {
        let (weights, mut parts): (Vec<f64>, Vec<Self>) =
            fit.parts.iter().map(|(weight, values)| (*weight, Self::Family(fit.family, values.clone()))).unzip();
        if parts.len() == 1 { parts.remove(0) } else { Self::Mix(parts, weights) }
    }

    /// The distributions that it is built from.
    pub(crate) fn parts(&self) -> &[Self] {
        match self {
            Self::Mix(parts, _) | Self::Task(_, parts) => parts,
            Self::Affine(inner, ..)
            | Self::Apply(_, inner)
            | Self::Power(inner, _)
            | Self::Truncate(inner, ..)
            | Self::Round(inner)
            | Self::Sample(inner, ..)
            | Self::Ranks(inner)
            | Self::Fit(_, inner, _) => std::slice::from_ref(inner),
            _ => &[],
        }
    }

    /// Whether building it needs a file.
    pub(crate) fn reads_files(&self) -> bool {
        matches!(self, Self::Data(_) | Self::Coordinate(_)) || self.parts().iter().any(Self::reads_files)
    }

    /// Whether building it takes no time to speak of.
    pub(crate) fn is_light(&self) -> bool {
        let heavy =
            matches!(self, Self::Data(_) | Self::Sample(..) | Self::Fit(..) | Self::Density(..) | Self::Mass(..))
                || matches!(self, Self::Task(task, _) if !matches!(**task, super::Task::Charted(..)));
        !heavy && !self.reads_files() && self.parts().iter().all(Self::is_light)
    }

    /// What it builds to, if it is that light.
    pub(crate) fn built_at_once(&self) -> Option<Result<Subject, Invalid>> {
        self.is_light().then(|| self.build(&NoFiles, &Budget::default()))
    }

    /// The weights of a typed table.
    pub(crate) fn weights(&self) -> Option<&[f64]> {
        match self {
            Self::List(weights) | Self::Table(_, weights) => Some(weights),
            _ => None,
        }
    }

    /// The outcomes of a typed table.
    pub(crate) fn outcomes(&self) -> Vec<Outcome> {
        match self {
            Self::List(weights) => Outcome::numbered(weights.len()),
            Self::Table(outcomes, _) => outcomes.clone(),
            _ => Vec::new(),
        }
    }

    /// The table of these outcomes and weights, written as a list if the outcomes are 0, 1, 2, ….
    pub(crate) fn table(outcomes: Vec<Outcome>, weights: Vec<f64>) -> Self {
        if outcomes == Outcome::numbered(weights.len()) { Self::List(weights) } else { Self::Table(outcomes, weights) }
    }
}
