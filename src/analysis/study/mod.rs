//! What the Data screen shows of a ranking, of a model, of a classifier's loss and of the words near a word.

mod lists;
mod model;

use lists::{losses, ranking, split, words};
pub use model::{Dial, Modelling};

use super::Slice;
use super::linked::loss::Scoring;
use super::linked::model::Modelled;
use super::linked::near::{Nearness, words_of};
use super::linked::rank;
use crate::data::{Dialect, Filter, Sources};
use crate::dist::Invalid;
use crate::info::Unit;
use crate::numeric::{Budget, Estimate};
use crate::report::{Picture, Report};

/// How many branches, words or passages a list holds.
const MOST_LINES: usize = 500;

/// What is being studied.
#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    /// The columns of a file against a target, within the rows that pass a filter.
    Rank {
        /// The file.
        path: String,
        /// The column to be predicted.
        target: String,
        /// The split that has been stepped into.
        filter: Option<Filter>,
    },
    /// A model of one column, given the others.
    Model(Box<Modelling>),
    /// A classifier's predictions.
    Loss(Box<Scoring>),
    /// The words of a file that are near a word.
    Near(String, Nearness),
}

/// The state of the screen, as far as any number depends on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// What is being studied.
    pub topic: Topic,
    /// How its file is written.
    pub dialect: Dialect,
    /// The chosen line of the first list.
    pub line: usize,
    /// The unit of information.
    pub unit: Unit,
}

/// One line of a list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finding {
    /// What it is about.
    pub name: String,
    /// Its numbers, in the request's unit.
    pub cells: Vec<Estimate>,
    /// The length of its bar, from 0 to 1, in a list that has bars.
    pub bar: Option<f64>,
    /// What it means.
    pub sentence: String,
    /// Where choosing it leads.
    pub next: Option<Topic>,
    /// The setting of a model that it stands for.
    pub dial: Option<Dial>,
}

/// A list under its title and the headings of its numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct List {
    /// What it lists.
    pub title: String,
    /// The heading of each number.
    pub headings: Vec<&'static str>,
    /// Its lines.
    pub lines: Vec<Finding>,
}

/// All that the screen shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// The lists.
    pub lists: Vec<List>,
    /// A plot beside them.
    pub picture: Option<Picture>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
    /// A model's context as its dials spell it, however it was typed.
    pub given: Vec<String>,
}

/// Answers requests, and keeps the last topic's report and the last model.
#[derive(Default)]
pub struct Answerer {
    /// How the files of both were read.
    dialect: Dialect,
    report: Option<(Topic, Report, Option<Picture>)>,
    model: Option<(Modelling, Modelled)>,
}

impl Answerer {
    /// The model, which a change of context leaves as it is.
    fn model(&mut self, own: &Modelling, sources: &dyn Sources, budget: &Budget) -> Result<&Modelled, Invalid> {
        let bare = Modelling { given: Vec::new(), ..own.clone() };
        let kept = self.model.take_if(|(known, _)| *known == bare).map(|(_, model)| Ok(model));
        let model = kept.unwrap_or_else(|| bare.fit(&self.dialect, sources, budget))?;
        Ok(&self.model.insert((bare, model)).1)
    }

    /// Answers a request.
    pub fn answer(&mut self, request: &Request, sources: &dyn Sources, budget: &Budget) -> Result<Findings, Invalid> {
        let Request { topic, dialect, unit, .. } = request;
        if self.dialect != *dialect {
            *self = Self { dialect: dialect.clone(), ..Self::default() };
        }
        let slice =
            |path, filter: &Option<Filter>| Slice::split(path, dialect, filter.as_ref(), sources).map(|[own, _]| own);
        let text = |path| words_of(path, dialect, sources);
        let (report, picture) = match (self.report.take_if(|(known, ..)| known == topic), topic) {
            (_, Topic::Model(own)) => return own.findings(self.model(own, sources, budget)?, *unit),
            (Some((_, report, picture)), _) => (report, picture),
            // The ranking is kept for every later key, so it is not for the next key to call off.
            (_, Topic::Rank { path, target, filter }) => {
                (rank::report(&slice(path, filter)?, target, &budget.detached())?, None)
            }
            (_, Topic::Loss(scoring)) => scoring.report(sources).map(|(report, picture)| (report, Some(picture)))?,
            (_, Topic::Near(path, nearness)) => (nearness.report(text(path)?.as_ref())?, None),
        };
        let (_, report, picture) = self.report.insert((topic.clone(), report, picture));
        let chosen =
            report.rows.get(request.line.min(report.rows.len().saturating_sub(1))).map(|row| row.name.as_str());
        let lists = match topic {
            Topic::Rank { path, target, filter } => {
                let (slice, chosen) = (slice(path, filter)?, chosen.unwrap_or_default());
                let branches = rank::target(&slice, target)?.split(slice.table.find(chosen)?)?;
                vec![ranking(report, target, *unit), split(chosen, branches, topic, *unit)]
            }
            Topic::Loss(_) | Topic::Model(_) => losses(report, *unit),
            Topic::Near(path, nearness) => {
                let passages = nearness.passages(text(path)?.as_ref(), chosen.unwrap_or_default(), MOST_LINES);
                let line = |name: String| Finding { sentence: name.clone(), name, ..Finding::default() };
                let title = format!("Where {} is near", chosen.unwrap_or("nothing"));
                vec![
                    words(report, path, nearness, *unit),
                    List { title, lines: passages.into_iter().map(line).collect(), ..List::default() },
                ]
            }
        };
        Ok(Findings { lists, picture: picture.clone(), notes: report.notes.clone(), given: Vec::new() })
    }
}
