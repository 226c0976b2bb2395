//! What the Data screen shows of a conditional maximum-entropy model.

use std::sync::Arc;

use super::{Finding, Findings, List, MOST_LINES, Topic, finding, overall};
use crate::analysis::drift::Slice;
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

impl Modelling {
    /// Fits it.
    pub fn fit(&self, dialect: &Dialect, sources: &dyn Sources, budget: &Budget) -> Result<Modelled, Invalid> {
        let [slice, _] = Slice::split(&self.path, dialect, self.filter.as_ref(), sources)?;
        Modelled::new(&slice, &self.target, self.settings.clone(), None, budget)
    }

    /// The lines that change the model or its context, each with what the two arrows make of it.
    fn controls(&self, fitted: &Modelled, context: &[Option<usize>]) -> Vec<Finding> {
        let (model, settings) = (&fitted.model, &self.settings);
        let line = |name: String, sentence: &str, turned: &dyn Fn(f64) -> Self| Finding {
            name,
            sentence: sentence.into(),
            beside: Some([-1.0, 1.0].map(|direction| Topic::Model(turned(direction).into())).into()),
            ..Finding::default()
        };
        let with = |settings: ModelSettings| Self { settings, ..self.clone() };
        let select = |direction: f64| {
            let next = settings.select.unwrap_or(0).min(model.features.len()).saturating_add_signed(direction as isize);
            with(ModelSettings { select: Some(next).filter(|count| *count > 0), ..settings.clone() })
        };
        let penalty = Knob::new("l2", settings.l2, Domain::NonNegative, (0.1, 10.0));
        let l2 = |direction: f64| with(ModelSettings { l2: penalty.stepped(direction, 10.0), ..settings.clone() });
        let count = settings.select.map_or("all".into(), |count| format!("the best {count}"));
        let inputs = &model.problem.inputs;
        let level = |index: usize, direction: f64| {
            let (mut context, count) = (context.to_vec(), inputs[index].levels.len() as isize + 1);
            let place = (context[index].map_or(0, |level| level + 1) as isize + direction as isize).rem_euclid(count);
            context[index] = (place as usize).checked_sub(1);
            let set = inputs
                .iter()
                .zip(context)
                .filter_map(|(input, level)| Some(format!("{}={}", input.name, input.levels[level?])));
            Self { given: set.collect(), ..self.clone() }
        };
        let of_input = |index: usize| {
            let value = context[index].map_or("any", |level| &inputs[index].levels[level]);
            line(
                format!("{} ‹ {value} ›", inputs[index].name),
                "← and → choose this column's value; with any, p is the mean over the rows that agree with the rest",
                &|direction| level(index, direction),
            )
        };
        let of_model = [
            line(
                format!("features ‹ {count} ›"),
                "→ adds the feature that gains most in log-likelihood, and ← drops the last",
                &select,
            ),
            line(
                format!("penalty ‹ {} ›", shortest(settings.l2)),
                "Half of this, times the sum of the squared weights, is added to the summed loss in nats",
                &l2,
            ),
        ];
        of_model
            .into_iter()
            .chain((0..inputs.len()).filter(|&index| model.uses(index) || context[index].is_some()).map(of_input))
            .collect()
    }

    /// The controls, the measures and the features, and p(y|x) as a picture.
    pub(super) fn findings(&self, fitted: &Arc<Modelled>, unit: Unit) -> Result<Findings, Invalid> {
        let (context, report) = (fitted.context(&self.given)?, fitted.report(MOST_LINES));
        let keys = if self.settings.select.is_some() {
            [&FEATURE_GAIN, &WEIGHT, &IN_DATA]
        } else {
            [&WEIGHT, &IN_DATA, &IN_MODEL]
        };
        let features = report.rows.iter().map(|row| finding(row, &keys, unit)).collect();
        let lists = vec![
            List {
                title: format!("Model of {}, and a context", self.target),
                headings: Vec::new(),
                lines: self.controls(fitted, &context),
            },
            List { title: format!("How well, in {}", unit.name()), headings: vec![""], lines: overall(&report, unit) },
            List { title: "Features".into(), headings: keys.map(|about| about.label).into(), lines: features },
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
            Ok(Picture { title: title.clone(), figures: vec![figure], caption: Some(caption), ..Picture::default() })
        });
        Ok(Findings {
            lists,
            picture: Some(picture.unwrap_or_else(|why| empty(&title, &why.message))),
            notes: report.notes,
        })
    }
}
