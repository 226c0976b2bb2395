//! What a spec builds to: a distribution, or data that stand for one.

use std::sync::{Arc, OnceLock};

use super::spec::Spec;
use crate::data::{Column, Kind, Values};
use crate::dist::{Discrete, Dist, Invalid, Sample};

/// Observed values.
#[derive(Clone, Debug)]
pub struct Data {
    /// The values and their counts.
    pub column: Arc<Column>,
    /// Whether they are outcomes or draws from a density, when nothing else decides.
    pub kind: Kind,
    /// Whether that kind holds whatever they are compared with.
    pub forced: bool,
}

impl Data {
    /// The distinct numbers and their counts, unless the values are labels.
    pub fn numbers(&self) -> Option<(&[f64], &[f64])> {
        match &self.column.values {
            Values::Numbers { values, counts } => Some((values, counts)),
            Values::Labels { .. } => None,
        }
    }

    /// Other values in place of these, from the same source.
    pub(crate) fn replaced(&self, values: Values) -> Self {
        let Column { name, missing, notes, .. } = self.column.as_ref();
        Self {
            column: Column { name: name.clone(), missing: *missing, values, notes: notes.clone() }.into(),
            ..self.clone()
        }
    }
}

/// A distribution, or data, ready to be measured. Clones share it.
#[derive(Clone)]
pub struct Subject {
    /// For data this is their observed frequencies, worked out on first use.
    pub(super) dist: Arc<OnceLock<Dist>>,
    /// The observations, if it is data.
    pub data: Option<Data>,
    /// The family member, or the mixture of them, that it is or that a fit found.
    pub member: Option<Spec>,
    /// What was assumed or left out in building it.
    pub notes: Vec<String>,
    /// The relative error of its parameters, where a search found them.
    pub doubt: f64,
    /// The problem that it solves, if that has measures of its own.
    #[doc(hidden)]
    pub solved: Option<Arc<super::Solved>>,
}

impl From<Dist> for Subject {
    fn from(dist: Dist) -> Self {
        Self { dist: Arc::new(dist.into()), data: None, member: None, notes: Vec::new(), doubt: 0.0, solved: None }
    }
}

impl Subject {
    /// Data as a subject. They must hold at least one value.
    pub(crate) fn observed(data: Data) -> Result<Self, Invalid> {
        match data.column.distinct() {
            0 => Err(Invalid::new("there are no values")),
            _ => Ok(Self {
                dist: Arc::default(),
                notes: data.column.notes.clone(),
                data: Some(data),
                member: None,
                doubt: 0.0,
                solved: None,
            }),
        }
    }

    /// A column as a subject, of the kind that is asked for or else of its own.
    pub fn of_column(column: Arc<Column>, kind: Option<Kind>) -> Result<Self, Invalid> {
        Self::observed(Data { kind: kind.unwrap_or_else(|| column.kind()), forced: kind.is_some(), column })
    }

    /// Whether its outcomes are labels, which have no order or distance.
    pub(crate) fn has_labels(&self) -> bool {
        self.data.as_ref().map_or_else(|| self.dist().labels.is_some(), |data| data.numbers().is_none())
    }

    /// The distribution; for data, their observed frequencies.
    pub fn dist(&self) -> &Dist {
        self.dist.get_or_init(|| {
            let table = self.data.as_ref().and_then(|data| match &data.column.values {
                Values::Labels { labels, counts } => {
                    let mut commonest_first = Vec::from_iter(0..counts.len());
                    commonest_first.sort_by(|&a, &b| counts[b].total_cmp(&counts[a]));
                    Dist::labelled(commonest_first.into_iter().map(|index| (&labels[index], counts[index]))).ok()
                }
                Values::Numbers { values, counts } => Some(Discrete::of_sample(Sample { values, counts }).into()),
            });
            table.unwrap_or_else(|| Dist::certain(0.0))
        })
    }

    /// The observed numbers, for a fit or an estimate.
    pub fn sample(&self) -> Result<Sample<'_>, Invalid> {
        let data = self
            .data
            .as_ref()
            .ok_or(Invalid::new("a fit needs data: a file's column, sample(…) or a list of observations"))?;
        let (values, counts) =
            data.numbers().ok_or(Invalid::new("a family is fitted to numbers, and these values are labels"))?;
        Ok(Sample { values, counts })
    }

    /// Its kind on its own.
    pub fn kind(&self) -> Kind {
        match &self.data {
            Some(data) => data.kind,
            None if self.dist().curve().is_some() => Kind::Continuous,
            None => Kind::Discrete,
        }
    }

    /// Its kind beside another: a column of numbers follows a distribution, and two are discrete only if both are.
    pub(crate) fn kind_beside(&self, other: &Self) -> Kind {
        let is_free =
            |subject: &Self| subject.data.as_ref().is_some_and(|data| !data.forced && data.numbers().is_some());
        match (is_free(self), is_free(other)) {
            (true, false) => other.kind(),
            (true, true) if other.kind() == Kind::Continuous => Kind::Continuous,
            _ => self.kind(),
        }
    }

    /// Whether the two are clones of one subject.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.dist, &other.dist)
    }
}
