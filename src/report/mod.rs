//! What a result is. A report holds numbers, not text: the command line prints it and the explorer draws it.

mod axis;
mod codes;
mod figure;
mod grid;
mod heat;
mod json;
mod number;
mod text;

pub use axis::Axis;
pub use codes::{CodeLine, Codes};
pub use figure::{Figure, Picture, Reading, Role, Shape, Trace, Working};
pub use grid::{Grid, GridRow};
pub use heat::{Edge, Heat};
pub use json::estimate_json;
pub use number::{infinity, shown, shown_wide};
pub use text::with_unit;

use crate::info::{About, Unit};
use crate::numeric::{Estimate, Method};

/// The value of one key.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// One number.
    Number(Estimate),
    /// Numbers by name, such as probabilities by outcome, and how they were obtained.
    Named(Vec<(String, f64)>, Method),
    /// A vector, a matrix or a table.
    Grid(Grid),
}

/// One key of a report, in nats.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// What it is.
    pub about: &'static About,
    /// Its value.
    pub value: Value,
    /// What else a reader should know.
    pub note: Option<String>,
}

impl Entry {
    /// A key with one number.
    pub fn new(about: &'static About, estimate: Estimate) -> Self {
        Self { about, value: Value::Number(estimate), note: None }
    }

    /// A key with one number that has no error.
    pub fn exact(about: &'static About, value: f64) -> Self {
        Self::new(about, Estimate::exact(value))
    }

    /// A key with numbers by name.
    pub fn named(about: &'static About, values: Vec<(String, f64)>, method: Method) -> Self {
        Self { about, value: Value::Named(values, method), note: None }
    }

    /// A key with a vector, a matrix or a table.
    pub fn grid(about: &'static About, grid: Grid) -> Self {
        Self { about, value: Value::Grid(grid), note: None }
    }

    /// With a note.
    pub fn noted(self, note: impl Into<Option<String>>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Its one number in a unit.
    pub fn estimate(&self, unit: Unit) -> Option<Estimate> {
        let Value::Number(estimate) = &self.value else { return None };
        Some(unit.convert(estimate.clone(), self.about.power))
    }

    /// Why it is not finite, or else its note.
    pub fn remark(&self) -> Option<&str> {
        match &self.value {
            Value::Number(estimate) => estimate.reason().or(self.note.as_deref()),
            Value::Named(..) | Value::Grid(_) => self.note.as_deref(),
        }
    }

    /// What it means, in a sentence about the distribution called `name`.
    pub fn explain(&self, name: &str, unit: Unit) -> String {
        let subject = if self.about.sentence.contains("{X}") {
            format!("{name}'s {}", self.about.label)
        } else {
            self.about.label.into()
        };
        match self.estimate(unit) {
            Some(Estimate::Infinite { negative, reason }) => {
                format!("{subject} is {}∞: {reason}", if negative { "−" } else { "" })
            }
            Some(Estimate::Undefined(reason)) => format!("{subject} is undefined: {reason}"),
            Some(Estimate::Unresolved(reason)) => format!("{subject} has no number that we can vouch for: {reason}"),
            estimate => {
                let value = estimate.map(|finite| {
                    format!("{} {}", shown(&finite, 3).trim_start_matches("≈ "), unit.raised(self.about.power))
                });
                let sentence = self
                    .about
                    .sentence
                    .replace("{v}", value.unwrap_or_else(|| self.text(unit, 4)).trim_end())
                    .replace("{X}", name);
                self.note.iter().fold(sentence, |sentence, note| format!("{sentence} ({note})"))
            }
        }
    }
}

/// One line of a ranking or of a sweep.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The family, the column or the value that it is about.
    pub name: String,
    /// Its keys.
    pub values: Vec<Entry>,
    /// What else a reader should know.
    pub notes: Vec<String>,
}

impl Row {
    /// A row without notes.
    pub fn new(name: impl Into<String>, values: Vec<Entry>) -> Self {
        Self { name: name.into(), values, notes: Vec::new() }
    }

    /// One of its keys.
    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.values.iter().find(|entry| entry.about.key == key)
    }
}

/// The answer to one question.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// What was asked about, by name: the echo of `p`, its `kind`, a `seed`.
    pub facts: Vec<(&'static str, String)>,
    /// Its keys.
    pub values: Vec<Entry>,
    /// Its rows, the first rank first.
    pub rows: Vec<Row>,
    /// Names that belong together, such as the columns that only one file has.
    pub lists: Vec<(&'static str, Vec<String>)>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
}
