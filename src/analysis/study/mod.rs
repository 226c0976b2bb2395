//! What the Data screen shows of a ranking, of a model, of a classifier's loss and of the words near a word.

mod model;

pub use model::{Dial, Modelling};

use super::drift::Slice;
use super::linked::keys::{ACCURACY, GAIN, GAIN_CORRECTED, LOG_LOSS, NEAR, OCCURRENCES, PMI, TARGET_ENTROPY};
use super::linked::loss::Scoring;
use super::linked::model::Modelled;
use super::linked::near::Nearness;
use super::linked::rank;
use crate::analysis::keys::COUNT;
use crate::data::{Dialect, Filter, Part, Query, Sources};
use crate::dist::Invalid;
use crate::infer::Branch;
use crate::info::{About, Unit};
use crate::numeric::decimal::{brief, grouped};
use crate::numeric::{Budget, Estimate};
use crate::report::{Entry, Picture, Report, Row, Value};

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
pub struct Student {
    /// How the files of both were read.
    dialect: Dialect,
    report: Option<(Topic, Report, Option<Picture>)>,
    model: Option<(Modelling, Modelled)>,
}

impl Student {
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
        let text = |path| {
            let dialect = Dialect { encoding: dialect.encoding.clone(), ..Dialect::default() };
            sources.sequence(&Query { dialect, ..Query::new(path, Part::Words) })
        };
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

/// A row with some of its keys. The first of them makes its sentence.
fn finding(row: &Row, keys: &[&About], unit: Unit) -> Finding {
    let entries: Vec<&Entry> = keys.iter().filter_map(|about| row.get(about.key)).collect();
    let sentence = entries.first().map(|entry| entry.explain(&row.name, unit)).unwrap_or_default();
    Finding {
        name: row.name.clone(),
        cells: entries.iter().filter_map(|entry| entry.estimate(unit)).collect(),
        sentence: row.notes.iter().fold(sentence, |sentence, note| format!("{sentence}; {note}")),
        ..Finding::default()
    }
}

/// Gives each line a bar for its first number, beside the greatest.
fn with_bars(mut lines: Vec<Finding>) -> Vec<Finding> {
    let size = |line: &Finding| line.cells.first().and_then(Estimate::value).unwrap_or(0.0).max(0.0);
    let most = lines.iter().map(size).fold(0.0, f64::max);
    lines.iter_mut().for_each(|line| line.bar = Some(if most > 0.0 { size(line) / most } else { 0.0 }));
    lines
}

fn total(report: &Report, about: &About, unit: Unit) -> f64 {
    let entry = report.values.iter().find(|entry| entry.about == about);
    entry.and_then(|entry| entry.estimate(unit)?.value()).unwrap_or(0.0)
}

fn ranking(report: &Report, target: &str, unit: Unit) -> List {
    let (entropy, rows) = (brief(total(report, &TARGET_ENTROPY, unit), 3), grouped(total(report, &COUNT, unit) as u64));
    List {
        title: format!("About {target}: {entropy} {} in {rows} rows", unit.name()),
        headings: vec![GAIN_CORRECTED.label, GAIN.label],
        lines: with_bars(report.rows.iter().map(|row| finding(row, &[&GAIN_CORRECTED, &GAIN], unit)).collect()),
    }
}

fn split(column: &str, branches: Vec<Branch>, topic: &Topic, unit: Unit) -> List {
    let line = |Branch { filter: own, rows, entropy, commonest: (outcome, share) }| {
        let mut next = topic.clone();
        let text = own.to_string();
        if let Topic::Rank { filter, .. } = &mut next {
            *filter = Some(filter.take().map_or(own.clone(), |outer| Filter::And(outer.into(), own.clone().into())));
        }
        let name = match own {
            Filter::Test { value: crate::data::Literal::Text(label), .. } => label,
            _ => text
                .rsplitn(3, ' ')
                .take(2)
                .fold(String::new(), |rest, word| format!("{word} {rest}"))
                .replace("== ", ""),
        };
        Finding {
            name: format!("{} → {outcome}", name.trim_end()),
            cells: vec![Estimate::exact(rows as f64), unit.convert(entropy, 1)],
            sentence: format!("Where {text}, {}% are {outcome}. Enter ranks again within it", brief(100.0 * share, 3)),
            next: Some(next),
            ..Finding::default()
        }
    };
    let lines = branches.into_iter().take(MOST_LINES).map(line).collect();
    List { title: format!("Split by {column}"), headings: vec!["rows", "H left"], lines }
}

/// The keys of a report that have one number.
fn overall(report: &Report, unit: Unit) -> Vec<Finding> {
    let lines = report.values.iter().filter_map(|entry| {
        let cells = vec![entry.estimate(unit)?];
        Some(Finding {
            name: entry.about.label.into(),
            cells,
            sentence: entry.explain("it", unit),
            ..Finding::default()
        })
    });
    lines.collect()
}

fn losses(report: &Report, unit: Unit) -> Vec<List> {
    let worst = report.values.iter().find_map(|entry| match &entry.value {
        Value::Grid(grid) => grid.rows.first().map(|(_, row)| row),
        _ => None,
    });
    let row = |(name, loss): &(String, f64)| {
        let cell = if loss.is_finite() {
            Estimate::exact(*loss)
        } else {
            Estimate::infinite("its true class has probability 0")
        };
        let sentence = format!("{name}. The true class was given a probability of {}", brief((-loss).exp(), 3));
        Finding { name: name.clone(), cells: vec![unit.convert(cell, 1)], sentence, ..Finding::default() }
    };
    let by_class = report.rows.iter().map(|row| finding(row, &[&LOG_LOSS, &ACCURACY, &COUNT], unit));
    vec![
        List { title: format!("Loss, in {}", unit.name()), headings: vec![""], lines: overall(report, unit) },
        List { title: "By true class".into(), headings: vec!["loss", "accuracy", "rows"], lines: by_class.collect() },
        List {
            title: "Worst rows".into(),
            headings: vec!["loss"],
            lines: worst.into_iter().flatten().map(row).collect(),
        },
    ]
}

fn words(report: &Report, path: &str, nearness: &Nearness, unit: Unit) -> List {
    let line = |row: &Row| Finding {
        next: Some(Topic::Near(path.into(), Nearness { word: row.name.clone(), ..nearness.clone() })),
        ..finding(row, &[&PMI, &NEAR, &OCCURRENCES], unit)
    };
    let count = grouped(total(report, &OCCURRENCES, unit) as u64);
    List {
        title: format!("Within {} of {} ({count} times)", nearness.window, nearness.word),
        headings: vec![PMI.label, NEAR.label, OCCURRENCES.label],
        lines: with_bars(report.rows.iter().take(MOST_LINES).map(line).collect()),
    }
}
