//! Expressions for several variables: the families, the algebra of normals, and fits to columns.

mod edit;
mod print;
mod rows;
mod spread;

use std::sync::Arc;

pub use edit::Dial;
pub use rows::Rows;
pub use spread::Form;

use super::Spec;
use crate::data::{self, Sources};
use crate::dist::Invalid;
use crate::dist::multi::{Array, Elliptical, Multi, MultiFamily, Shape};
use crate::numeric::definite::Mat;

/// What builds one distribution of several variables from another, with an example of each.
pub const MULTI_BUILDERS: [(&str, &str); 4] = [
    ("marginal", "marginal(mvnormal(zeros(3), ar1(3, 0.8)), [1, 3])"),
    ("given", "given(mvnormal(zeros(3), ar1(3, 0.8)), {2: 0.5})"),
    ("observe", "observe(mvnormal(zeros(2), identity(2)), [[1, 1]], [[0.25]], [2])"),
    ("affine", "affine(mvnormal(zeros(2), identity(2)), [[2, 1], [0, 1]], [1, 0])"),
];

/// Several variables as they were asked for. It prints as text that parses back to it; `{:.4}` rounds for show.
#[derive(Clone, Debug, PartialEq)]
pub enum MultiSpec {
    /// A named family, with its arguments in order and the name that each was given under.
    Family(&'static MultiFamily, Vec<(&'static str, Array)>),
    /// The coordinates at these positions, counted from 0.
    Marginal(Box<MultiSpec>, Vec<usize>),
    /// The other coordinates, given the values at these positions.
    Given(Box<MultiSpec>, Vec<(usize, f64)>),
    /// The posterior after a noisy linear reading: its matrix, its noise and its value.
    Observe(Box<MultiSpec>, Box<[Array; 3]>),
    /// A matrix times the inner vector, plus a shift.
    Affine(Box<MultiSpec>, Box<Array>, Option<Box<Array>>),
    /// The likeliest normal for some observations.
    Fit(Rows),
    /// A Dirichlet after some observations of its categories.
    Posterior(Box<MultiSpec>, Box<Spec>),
}

/// A distribution of several variables, ready to be measured.
#[derive(Clone, Debug)]
pub struct Several {
    /// The distribution.
    pub law: Multi,
    /// The same as a distribution of one variable, if one coordinate is all that was asked for.
    pub single: Option<Spec>,
    /// The names of the columns that it was fitted to, and the observations, one to a column of the matrix.
    pub data: Option<Arc<(Vec<String>, Mat)>>,
    /// What was assumed or left out in building it.
    pub notes: Vec<String>,
}

impl Several {
    /// It as a distribution of one variable, or why it is none.
    pub(crate) fn one_variable(&self) -> Result<Spec, Invalid> {
        self.single.clone().ok_or_else(|| {
            Invalid::new(format!("expected one variable, and this is {}; marginal(…, [1]) keeps one", self.law.shape()))
        })
    }
}

impl From<&Multi> for MultiSpec {
    fn from(law: &Multi) -> Self {
        let (family, arguments) = law.arguments();
        Self::member(family, arguments)
    }
}

impl MultiSpec {
    /// The member of a family with these arguments, in order.
    pub(crate) fn member(family: &'static MultiFamily, arguments: Vec<Array>) -> Self {
        Self::Family(family, family.parameters.iter().map(|names| names[0]).zip(arguments).collect())
    }

    /// The distribution that it is built from.
    fn inner(&self) -> Option<&Self> {
        match self {
            Self::Marginal(inner, _)
            | Self::Given(inner, _)
            | Self::Observe(inner, _)
            | Self::Affine(inner, ..)
            | Self::Posterior(inner, _)
            | Self::Fit(Rows::Drawn(inner, ..)) => Some(inner),
            _ => None,
        }
    }

    /// Whether building it needs a file.
    pub(crate) fn reads_files(&self) -> bool {
        matches!(self, Self::Fit(Rows::Columns(..)))
            || matches!(self, Self::Posterior(_, data) if data.reads_files())
            || self.inner().is_some_and(Self::reads_files)
    }

    /// Reads the file that it names, so that building it later waits for none.
    pub(crate) fn load(&self, sources: &dyn Sources) -> Result<(), data::Error> {
        match self {
            Self::Fit(Rows::Columns(query, _)) => sources.table(&query.path, &query.dialect).map(drop),
            Self::Posterior(prior, data) => prior.load(sources).and_then(|()| data.load(sources)),
            _ => self.inner().map_or(Ok(()), |inner| inner.load(sources)),
        }
    }

    /// The distribution that it names.
    pub fn build(&self, sources: &dyn Sources) -> Result<Several, Invalid> {
        let (mut notes, mut data) = (Vec::new(), None);
        let mut built = |inner: &Self| {
            let inner = inner.build(sources)?;
            notes.extend(inner.notes);
            Ok::<_, Invalid>(inner.law)
        };
        let mut elliptical = |inner: &Self, step: &str| match built(inner)? {
            Multi::Elliptical(law) if law.is_normal() || step != "observe" => Ok(law),
            other => {
                let wanted = if step == "observe" { "mvnormal" } else { "mvnormal or mvt" };
                Err(Invalid::new(format!("{step} takes {wanted}, not {}", other.arguments().0.name)))
            }
        };
        let law = match self {
            Self::Family(family, arguments) => (family.build)(arguments, &mut notes)?,
            Self::Marginal(inner, kept) => built(inner)?.marginal(kept)?,
            Self::Given(inner, known) => Multi::Elliptical(elliptical(inner, "given")?.given(known)?),
            Self::Observe(inner, reading) => {
                Multi::Elliptical(elliptical(inner, "observe")?.observed(&reading[0], &reading[1], &reading[2])?)
            }
            Self::Affine(inner, matrix, shift) => {
                let rows = if let Shape::Matrix(rows, _) = matrix.shape { rows } else { 1 };
                let shift = shift.as_deref().cloned().unwrap_or_else(|| vec![0.0; rows].as_slice().into());
                Multi::Elliptical(elliptical(inner, "affine")?.mapped(matrix, &shift)?)
            }
            Self::Posterior(prior, data) => {
                let tallied = super::Tallied::new(prior, data, sources, &crate::numeric::Budget::default())?;
                notes.extend(tallied.notes.clone());
                Multi::Dirichlet(tallied.posterior()?)
            }
            Self::Fit(rows) => {
                let observed = data.insert(Arc::new(rows.read(sources, &mut notes)?));
                Multi::Elliptical(Elliptical::fitted(&observed.1)?)
            }
        };
        let asked = match (self, law.shape()) {
            (Self::Marginal(_, kept), Shape::Vector(_)) => kept.len(),
            (_, shape) => shape.size(),
        };
        let is_pooled = 1 < asked && asked < law.shape().size();
        notes.extend(is_pooled.then(|| "the last coordinate is the sum of those that were left out".into()));
        let single =
            (asked == 1).then(|| law.coordinate(0)).flatten().map(|(family, values)| Spec::Family(family, values));
        Ok(Several { law, single, data, notes })
    }
}
