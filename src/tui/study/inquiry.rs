//! The questions that can be asked of the open file, and their `:` lines.

use crate::analysis::linked::loss::Scoring;
use crate::analysis::linked::near::Nearness;
use crate::analysis::study::Modelling;
use crate::data::Filter;
use crate::dist::family::Domain;
use crate::lang::{self, Diagnostic};
use crate::tui::argument;

/// A question about the open file.
#[derive(Clone, Debug, PartialEq)]
pub enum Inquiry {
    /// Ranks the columns against this one, or against the chosen one.
    Rank(Option<String>),
    /// Ranks them within the rows that pass a filter.
    RankWithin(String, Filter),
    /// Models a column, or the chosen one. The file is filled in.
    Model(Option<Box<Modelling>>),
    /// Writes the model's predictions, over a file that exists only if the flag is set.
    Predict(String, bool),
    /// Goes back to the columns.
    Close,
    /// Asks where the predictions of the chosen column are.
    PickLoss,
    /// Scores predictions. The file is filled in.
    Loss(Box<Scoring>),
    AskNear,
    /// The words of a file that are near a word, within a window.
    Near(String, String, usize),
    /// Asks for the column to pair the chosen one with.
    PickJoint,
    /// Learns a chain from the chosen column.
    Chain,
}

impl Inquiry {
    /// Reads what follows `:loss`: the target, and then the options of the command line.
    pub fn loss(text: &str) -> Result<Self, Diagnostic> {
        let (target, rest) = argument::before_options(text);
        let mut scoring = Scoring { target: Some(target).filter(|name| !name.is_empty()), ..Scoring::default() };
        for (part, value) in argument::options(rest) {
            match (part.trim_start_matches('-'), Some(value).filter(|value| !value.is_empty())) {
                ("logits", None) => scoring.layout.logits = true,
                ("score", value @ Some(_)) => scoring.layout.score = value,
                ("positive", value @ Some(_)) => scoring.layout.positive = value,
                ("classes", Some(value)) => scoring.layout.classes = Some(value.split(',').map(String::from).collect()),
                ("labels", value @ Some(_)) => scoring.labels = value,
                ("against", value @ Some(_)) => scoring.against = value,
                ("against-score", value @ Some(_)) => scoring.against_score = value,
                _ => {
                    return Err(Diagnostic::plain(format!(
                        "{part} is no option of `entroscope loss`, or lacks its value"
                    )));
                }
            }
        }
        Ok(if text.is_empty() { Self::PickLoss } else { Self::Loss(scoring.into()) })
    }

    /// Reads what follows `:model`: the target, and then options of the command line.
    pub fn model(text: &str) -> Result<Self, Diagnostic> {
        let (target, rest) = argument::before_options(text);
        let mut own = Modelling { target, ..Modelling::default() };
        for (part, value) in argument::options(rest) {
            let number = |domain| {
                lang::number_within(&value, domain)
                    .map_err(|fault| Diagnostic::plain(format!("{part}: {}", fault.message)))
            };
            match part.as_str() {
                "--select" => own.settings.select = Some(number(Domain::Whole(1.0))? as usize),
                "--bins" => own.settings.bins = Some(number(Domain::Whole(2.0))? as usize),
                "--l2" => own.settings.l2 = number(Domain::NonNegative)?,
                "--ignore" => own.settings.ignore.extend(value.split(',').map(String::from)),
                "--given" => own.given.push(value),
                _ => return Err(Diagnostic::plain(format!("{part} is no option of this command"))),
            }
        }
        Ok(Self::Model((!own.target.is_empty()).then(|| own.into())))
    }

    /// Reads what follows `:near`.
    pub fn near(text: &str) -> Result<Self, Diagnostic> {
        let (text, window) = text.split_once(" --window ").map_or((text, None), |(text, window)| (text, Some(window)));
        let window =
            window.map_or(Ok(Nearness::USUAL_WINDOW as f64), |own| lang::number_within(own, Domain::Whole(1.0)))?;
        let unquoted = || text.rsplit_once(' ').map(|(path, word)| (path.trim().into(), word));
        let both = argument::string(text).or_else(unquoted).filter(|(_, word)| !word.is_empty());
        let (path, word) = both.ok_or(Diagnostic::plain("give a file, and then a word"))?;
        Ok(Self::Near(path, argument::name(word.trim()), (window as usize).min(super::MOST_WINDOW)))
    }

    /// Reads what follows `:rank`: the target, and perhaps `--where CONDITION`.
    pub fn rank(text: &str) -> Result<Self, Diagnostic> {
        let (target, rest) = argument::before_options(text);
        match rest.strip_prefix("--where ").map(lang::filter) {
            Some(filter) => Ok(Self::RankWithin(target, filter.map_err(|fault| Diagnostic::plain(fault.message))?)),
            None if rest.is_empty() => Ok(Self::Rank(Some(target).filter(|name| !name.is_empty()))),
            None => Err(Diagnostic::plain("only --where CONDITION can follow the column")),
        }
    }
}
