//! What the Data screen shows of a conditional maximum-entropy model.

use super::lists::{finding, overall};
use super::{Finding, Findings, List, MOST_LINES};
use crate::analysis::Slice;
use crate::analysis::linked::keys::{FEATURE_GAIN, IN_DATA, IN_MODEL, WEIGHT};
use crate::analysis::linked::model::Modelled;
use crate::analysis::plot::{Outline, Settings, empty};
use crate::data::{Dialect, Filter, Sources};
use crate::dist::family::Domain;
use crate::dist::{Dist, Invalid};
use crate::infer::ModelSettings;
use crate::info::Unit;
use crate::lang::Knob;
use crate::numeric::Budget;
use crate::numeric::decimal::{brief, grouped, shortest};
use crate::report::{Axis, Picture, Role};

/// A model of one column of a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Modelling {
    /// The file.
    pub path: String,
    /// The column to be predicted.
    pub target: String,
    /// The rows to keep.
    pub filter: Option<Filter>,
    /// How the model is made.
    pub settings: ModelSettings,
    /// The context, each part of it as `COL=VALUE`.
    pub given: Vec<String>,
}

/// A setting of a model that the arrows turn.
#[derive(Clone, Debug, PartialEq)]
pub enum Dial {
    /// How many features are selected.
    Features,
    /// The penalty.
    Penalty,
    /// The number of bins, with the columns that are cut into bins now.
    Bins(Vec<String>),
    /// One column of the context, with its values.
    Input(String, Vec<String>),
}

impl Modelling {
    /// Fits it.
    pub fn fit(&self, dialect: &Dialect, sources: &dyn Sources, budget: &Budget) -> Result<Modelled, Invalid> {
        let [slice, _] = Slice::split(&self.path, dialect, self.filter.as_ref(), sources)?;
        Modelled::new(&slice, &self.target, self.settings.clone(), None, budget)
    }

    /// Moves one of its settings a step.
    pub fn turn(&mut self, dial: &Dial, direction: f64) {
        let settings = &mut self.settings;
        // One step below the least count is the model's own choice.
        let stepped = |count: Option<usize>, least: usize| {
            Some(count.unwrap_or(least - 1).saturating_add_signed(direction as isize)).filter(|count| *count >= least)
        };
        match dial {
            Dial::Features => settings.select = stepped(settings.select, 1),
            Dial::Bins(binned) => {
                settings.bins = stepped(settings.bins, 2);
                binned.iter().for_each(|name| self.leave_open(name));
            }
            Dial::Penalty => {
                settings.l2 = Knob::new("l2", settings.l2, Domain::NonNegative, (0.1, 10.0)).stepped(direction, 10.0)
            }
            Dial::Input(name, levels) => {
                let choices: Vec<String> = levels.iter().map(|level| format!("{name}={level}")).collect();
                let present = choices.iter().position(|choice| self.given.contains(choice)).unwrap_or(choices.len());
                self.leave_open(name);
                let next = (present as isize + direction as isize).rem_euclid(choices.len() as isize + 1);
                self.given.extend(choices.get(next as usize).cloned());
            }
        }
    }

    /// Takes a column out of the context.
    fn leave_open(&mut self, column: &str) {
        self.given.retain(|part| !part.starts_with(&format!("{column}=")));
    }

    /// The lines that change the model or its context.
    fn controls(&self, fitted: &Modelled, context: &[Option<usize>]) -> Vec<Finding> {
        let (model, inputs) = (&fitted.model, &fitted.model.problem.inputs);
        let line = |name: &str, value: &str, sentence: &str, dial| Finding {
            name: format!("{name} ‹ {value} ›"),
            sentence: sentence.into(),
            dial: Some(dial),
            ..Finding::default()
        };
        let of_input = |index: usize| {
            let (name, levels) = (&inputs[index].name, &inputs[index].levels);
            let dial = Dial::Input(name.clone(), levels.clone());
            line(
                name,
                context[index].map_or("any", |level| &levels[level]),
                "← and → choose a value; with any, p is the mean over the rows that agree",
                dial,
            )
        };
        let count = self.settings.select.map_or("all".into(), |count| format!("the best {count}"));
        let bins = self.settings.bins.map_or("auto".into(), |count| count.to_string());
        let binned = inputs.iter().filter(|input| input.binning().is_some()).map(|input| input.name.clone());
        let of_model = [
            line(
                "features",
                &count,
                "→ adds the feature that gains most in log-likelihood, and ← drops the last",
                Dial::Features,
            ),
            line(
                "penalty",
                &shortest(self.settings.l2),
                "Half of this, times the sum of the squared weights, is added to the loss",
                Dial::Penalty,
            ),
            line(
                "bins",
                &bins,
                "→ cuts each column of numbers into more bins, and ← into fewer",
                Dial::Bins(binned.collect()),
            ),
        ];
        of_model
            .into_iter()
            .chain((0..inputs.len()).filter(|&index| model.uses(index) || context[index].is_some()).map(of_input))
            .collect()
    }

    /// The controls, the measures and the features, and p(y|x) as a picture.
    pub(super) fn findings(&self, fitted: &Modelled, unit: Unit) -> Result<Findings, Invalid> {
        let (context, report) = (fitted.context(&self.given)?, fitted.report(MOST_LINES));
        let (keys, headings) = match self.settings.select {
            Some(_) => ([&FEATURE_GAIN, &WEIGHT, &IN_DATA], ["gain", "weight", "data"]),
            None => ([&WEIGHT, &IN_DATA, &IN_MODEL], ["weight", "data", "model"]),
        };
        let features = report.rows.iter().map(|row| finding(row, &keys, unit)).collect();
        let lists = vec![
            List {
                title: format!("Model of {}", self.target),
                headings: Vec::new(),
                lines: self.controls(fitted, &context),
            },
            List { title: format!("How well, in {}", unit.name()), headings: vec![""], lines: overall(&report, unit) },
            List { title: "Features, and their means".into(), headings: headings.into(), lines: features },
        ];
        let title = format!("p({} | context)", self.target);
        let picture = fitted.model.given(&context).and_then(|found| {
            let classes = &fitted.model.problem.classes;
            let outline =
                Outline::from(Dist::labelled(classes.iter().cloned().zip(found.probabilities.iter().copied()))?);
            let mut figure = Settings::default().figure(&[(Role::P, "", &outline)], unit);
            figure.y = Axis::new((0.0, 1.0), false);
            let best = (0..classes.len())
                .max_by(|&a, &b| found.probabilities[a].total_cmp(&found.probabilities[b]))
                .unwrap_or(0);
            let rows = found.rows.map(|rows| format!(", over {} rows", grouped(rows as u64))).unwrap_or_default();
            let caption = format!("{} {}{rows}", classes[best], brief(found.probabilities[best], 3));
            Ok(Picture::of(&title, figure, caption))
        });
        Ok(Findings {
            lists,
            picture: Some(picture.unwrap_or_else(|why| empty(&title, &why.message))),
            notes: report.notes,
            given: fitted.spelt(&context),
        })
    }
}
