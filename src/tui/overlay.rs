//! What takes the keys for a while: a line to type on, a list to pick from, or the help.

use tui_input::Input;

use super::action::Action;
use super::explore::Control;
use crate::data::printable;
use crate::lang::Diagnostic;
use crate::numeric::decimal::shortest;

/// A name, what it shows, and its expression.
pub type Preset = (&'static str, &'static str, &'static str);

pub enum Overlay {
    Prompt(Prompt),
    Picker(Picker),
    /// The help, scrolled down by so many lines.
    Help(usize),
}

/// What a typed line is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Command,
    Value(Control),
    /// The value of a cell on the Joint or the Chain screen.
    Cell,
    /// The number of the field of a desk with this key.
    Field(String),
    /// The name of the outcome at a place in a side's table, or of a new one.
    Outcome(usize, Option<usize>),
}

pub struct Prompt {
    pub purpose: Purpose,
    /// What stands before the text.
    pub label: String,
    /// What stands under it until there is a mistake to show.
    pub hint: String,
    pub input: Input,
    pub fault: Option<Diagnostic>,
    /// How far back in the history it is, and the line that was being typed before that.
    pub recalled: Option<(usize, String)>,
    /// While Tab goes round: the line before the word, the candidates, and the one in place.
    pub cycle: Option<(String, Vec<String>, usize)>,
}

impl Overlay {
    pub fn prompt(purpose: Purpose, label: &str, text: &str, hint: &str) -> Self {
        let (label, hint, input) = (label.into(), hint.into(), Input::new(text.into()));
        Self::Prompt(Prompt { purpose, label, hint, input, fault: None, recalled: None, cycle: None })
    }

    /// The `:` line, with this text on it.
    pub fn command(text: &str) -> Self {
        Self::prompt(Purpose::Command, ":", text, "")
    }

    /// Asks for a new value of the number with this name.
    pub fn number(purpose: Purpose, name: &str, value: f64) -> Self {
        let hint = format!("now {}; arithmetic such as 1/3 or sqrt(2) works", shortest(value));
        Self::prompt(purpose, &format!("{} = ", printable(name)), "", &hint)
    }

    /// A picker of presets, given the action that each expression stands for.
    pub fn presets(presets: &[Preset], action: impl Fn(&str) -> Option<Action>) -> Self {
        let choice = |&(name, summary, text): &Preset| {
            Some(Choice { detail: text.into(), ..Choice::new(name, summary, action(text)?) })
        };
        Self::picker("Presets", presets.iter().filter_map(choice).collect(), 0)
    }

    pub fn picker(title: &str, choices: Vec<Choice>, index: usize) -> Self {
        Self::Picker(Picker { title: title.into(), choices, input: Input::default(), index })
    }
}

pub struct Choice {
    pub name: String,
    /// Other words that find it.
    pub aliases: &'static [&'static str],
    /// Heights from 0 to 1 for a small picture.
    pub preview: Vec<f64>,
    pub summary: String,
    /// More about it, shown while it is selected.
    pub detail: String,
    pub action: Action,
}

impl Choice {
    pub fn new(name: impl Into<String>, summary: impl Into<String>, action: Action) -> Self {
        Self {
            name: name.into(),
            aliases: &[],
            preview: Vec::new(),
            summary: summary.into(),
            detail: String::new(),
            action,
        }
    }
}

pub struct Picker {
    pub title: String,
    choices: Vec<Choice>,
    pub input: Input,
    /// The selection, among the matches.
    pub index: usize,
}

impl Picker {
    /// How many choices there are in all.
    pub fn total(&self) -> usize {
        self.choices.len()
    }

    /// The choices that the typed text finds, the best first.
    pub fn matches(&self) -> Vec<&Choice> {
        let typed = self.input.value().trim().to_lowercase();
        let rank = |choice: &Choice| {
            let name = choice.name.to_lowercase();
            let tests = [
                typed.is_empty() || name == typed || choice.aliases.contains(&typed.as_str()),
                name.starts_with(&typed),
                name.contains(&typed) || choice.aliases.iter().any(|alias| alias.starts_with(&typed)),
                choice.summary.to_lowercase().contains(&typed),
                crate::lang::suggest(&typed, [name.as_str()]).is_some(),
            ];
            tests.iter().position(|&passes| passes)
        };
        let mut found: Vec<_> = self.choices.iter().filter_map(|choice| Some((rank(choice)?, choice))).collect();
        found.sort_by_key(|(rank, _)| *rank);
        found.into_iter().map(|(_, choice)| choice).collect()
    }
}
