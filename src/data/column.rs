//! The values of one variable, with the order of rows forgotten.

use super::error::counted;
use super::numbers::count_distinct;
use super::query::Kind;
use crate::dist::Labels;

/// The most distinct values that a column of whole numbers can have and be discrete.
const MOST_DISCRETE_VALUES: usize = 50;

/// The distinct values of a variable and how often each occurs.
#[derive(Debug)]
pub struct Column {
    /// The name as the file spells it. Show it through [`printable`](super::printable).
    pub name: String,
    /// The number of rows without a value, weighted like the counts.
    pub missing: f64,
    /// What the other rows hold.
    pub values: Values,
    /// Printable sentences on what was left out or assumed in reading.
    pub notes: Vec<String>,
}

/// Distinct values with their counts, which are positive.
#[derive(Debug, PartialEq)]
pub enum Values {
    /// Labels and their counts.
    Labels {
        /// Distinct, and first seen first.
        labels: Labels,
        /// One for each label.
        counts: Vec<f64>,
    },
    /// Numbers and their counts.
    Numbers {
        /// Finite, distinct and ascending.
        values: Vec<f64>,
        /// One for each value.
        counts: Vec<f64>,
    },
}

impl Values {
    /// The count of each distinct value.
    pub fn counts(&self) -> &[f64] {
        let (Values::Labels { counts, .. } | Values::Numbers { counts, .. }) = self;
        counts
    }
}

impl Column {
    /// Counts `values`. NaN is missing; so are infinities, with a note.
    pub fn from_numbers(name: &str, mut values: Vec<f64>) -> Column {
        let (given, mut infinite) = (values.len(), 0);
        values.retain(|value| {
            infinite += usize::from(value.is_infinite());
            value.is_finite()
        });
        let note = (infinite > 0).then(|| format!("{} counted as missing", counted(infinite, "infinite value")));
        let missing = (given - values.len()) as f64;
        let (values, counts) = count_distinct(values);
        Column {
            name: name.to_owned(),
            missing,
            values: Values::Numbers { values, counts },
            notes: Vec::from_iter(note),
        }
    }

    /// The number of values that are not missing: the sum of the counts.
    pub fn count(&self) -> f64 {
        self.values.counts().iter().fold(0.0, |sum, count| sum + count)
    }

    /// The number of distinct values.
    pub fn distinct(&self) -> usize {
        self.values.counts().len()
    }

    /// Discrete for labels and for at most 50 distinct whole numbers, otherwise continuous.
    pub fn kind(&self) -> Kind {
        match &self.values {
            Values::Numbers { values, .. }
                if values.len() > MOST_DISCRETE_VALUES || values.iter().any(|value| value.fract() != 0.0) =>
            {
                Kind::Continuous
            }
            _ => Kind::Discrete,
        }
    }
}
