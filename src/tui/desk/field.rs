//! One line of a desk's Edit pane.

use crate::lang::{Knob, Spec};
use crate::report::Role;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// The name of a group. With a command, it can be selected, and Enter opens that line.
    Heading(Option<String>),
    /// Something that cannot be changed.
    Fact,
    Number(Knob),
    /// Some names, and which is chosen.
    Choice(Vec<&'static str>, usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Its name for `:set`.
    pub key: String,
    /// Its name on screen. A number without one has the whole line for its slider.
    pub label: String,
    pub kind: Kind,
    /// Its colour.
    pub role: Option<Role>,
    /// What it is, for the status line.
    pub help: String,
}

impl Field {
    fn new(key: &str, label: &str, kind: Kind) -> Self {
        Self { key: key.into(), label: label.into(), kind, role: None, help: String::new() }
    }

    pub fn heading(label: &str) -> Self {
        Self::new("", label, Kind::Heading(None))
    }

    /// A heading that Enter edits, by opening the `:` line with this text.
    pub fn typed(key: &str, label: &str, line: String) -> Self {
        Self::new(key, label, Kind::Heading(Some(line)))
    }

    pub fn fact(text: &str) -> Self {
        Self::new("", text, Kind::Fact)
    }

    /// A slider, whose key is the knob's path and whose label is its name.
    pub fn number(knob: Knob) -> Self {
        Self::new(&knob.path.clone(), &knob.name.clone(), Kind::Number(knob))
    }

    /// A slider for each number of a distribution, with a prefix before its path.
    pub fn of_spec(spec: &Spec, prefix: &str, role: Role) -> Vec<Self> {
        let field =
            |knob: Knob| Self::number(Knob { name: knob.path.clone(), path: format!("{prefix}{}", knob.path), ..knob });
        spec.knobs().into_iter().take(200).map(|knob| field(knob).in_role(role)).collect()
    }

    /// A choice. `v` picks from the one whose key is `view`.
    pub fn choice(key: &str, names: impl IntoIterator<Item = &'static str>, chosen: usize) -> Self {
        Self::new(key, key, Kind::Choice(names.into_iter().collect(), chosen))
    }

    pub fn in_role(self, role: Role) -> Self {
        Self { role: Some(role), ..self }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub(super) fn is_selectable(&self) -> bool {
        !matches!(self.kind, Kind::Heading(None) | Kind::Fact)
    }

    /// Its number, or the index of its choice.
    pub fn value(&self) -> Option<f64> {
        match &self.kind {
            Kind::Number(knob) => Some(knob.value),
            Kind::Choice(_, chosen) => Some(*chosen as f64),
            _ => None,
        }
    }
}
