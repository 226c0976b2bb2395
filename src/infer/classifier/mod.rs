//! The conditional maximum-entropy model p(y|x) ∝ exp(bias(y) + Σ weight(column's level, y)).
//!
//! ```
//! use entroscope::data::{Dialect, Sources};
//! use entroscope::infer::{Classifier, ModelSettings, Problem};
//! use entroscope::{files::Files, numeric::Budget};
//!
//! let files = Files::new();
//! files.insert("days.csv", b"sky,play\nsun,yes\nsun,yes\nsun,no\nrain,no\nrain,no\nrain,yes\n".to_vec());
//! let table = files.table("days.csv", &Dialect::default())?;
//! let settings = ModelSettings { l2: 0.0, ..ModelSettings::default() };
//! let problem = Problem::new(&table, "play", &[0, 1, 2, 3, 4, 5], settings)?;
//! let sunny = [Some(problem.inputs[0].level("sun")?)];
//! let model = Classifier::fit(problem.into(), &Budget::default())?;
//! assert!((model.given(&sunny)?.probabilities[0] - 2.0 / 3.0).abs() < 1e-9);
//! # Ok::<(), entroscope::dist::Invalid>(())
//! ```

mod design;
mod dual;
mod inputs;
mod newton;
mod problem;
mod scores;
mod select;

use std::sync::Arc;

pub use inputs::Input;
pub use problem::{ModelSettings, Problem};
pub use scores::HeldOut;

use crate::dist::Invalid;
use crate::numeric::{Budget, Estimate};

/// A fitted model.
pub struct Classifier {
    /// What it was fitted to.
    pub problem: Arc<Problem>,
    /// Its features: in the order of their selection, or else the greatest weight first.
    pub features: Vec<Feature>,
    solution: dual::Solution,
    /// The probability of each class, row after row.
    probabilities: Vec<f64>,
}

/// The indicator that an input has a level and the target a class.
#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    /// The place of its input.
    pub input: usize,
    /// The place of its level there.
    pub level: usize,
    /// The place of its class.
    pub class: usize,
    /// Its Lagrange multiplier.
    pub weight: Estimate,
    /// The share of the rows in which it holds.
    pub in_data: f64,
    /// The share that the model expects.
    pub in_model: Estimate,
    /// By how much the log loss fell when it was selected.
    pub gain: Option<Estimate>,
}

/// p(y|x) in a context.
#[derive(Clone, Debug, PartialEq)]
pub struct Conditional {
    /// The probability of each class.
    pub probabilities: Vec<f64>,
    /// A bound on the error of each.
    pub error: f64,
    /// If the context left an input open: the number of rows that agree with it, over which this is the mean.
    pub rows: Option<usize>,
}

impl Classifier {
    /// Fits the model to every row that has a target.
    pub fn fit(problem: Arc<Problem>, budget: &Budget) -> Result<Self, Invalid> {
        let (solution, choices) = problem.solve(&problem.counts, budget)?;
        let (design, classes, rows) = (&problem.design, problem.classes.len(), problem.rows() as f64);
        let mut probabilities = design.probabilities(&solution.weights);
        let [observed, expected] = [true, false].map(|is_observed| {
            let visit = |row: usize, terms: &mut [f64], p: &mut [f64]| {
                let own =
                    |class: usize| if is_observed { f64::from(class == problem.truth[row] as usize) } else { p[class] };
                (0..classes).for_each(|class| terms[class] = problem.counts[row] * own(class));
                0.0
            };
            design.pass(&solution.weights, &mut probabilities, visit).1
        });
        let feature = |weight: usize, gain: Option<(f64, f64)>| {
            let input = design.columns.partition_point(|levels| levels.end <= weight / classes);
            let error = 2.0 * solution.slope + solution.loss_error;
            Feature {
                input,
                level: weight / classes - design.columns[input].start,
                class: weight % classes,
                weight: Estimate::numeric(solution.weights[weight], solution.weight_error),
                in_data: observed[weight] / rows,
                in_model: Estimate::numeric(expected[weight] / rows, error / rows),
                gain: gain.map(|(gain, error)| Estimate::numeric(gain / rows, error / rows)),
            }
        };
        let features = if problem.settings.select.is_some() {
            choices.iter().map(|choice| feature(choice.weight, Some(choice.gain))).collect()
        } else {
            let mut all = Vec::from_iter(classes..design.weights());
            // In single precision the two opposite weights of two classes tie, and stay in the classes' order.
            all.sort_by_key(|&own| std::cmp::Reverse((solution.weights[own].abs() as f32).to_bits()));
            all.into_iter().map(|weight| feature(weight, None)).collect()
        };
        Ok(Self { problem, features, solution, probabilities })
    }

    /// The bias of each class, and a bound on their error. They sum to 0.
    pub fn biases(&self) -> (&[f64], f64) {
        (&self.solution.weights[..self.problem.classes.len()], self.score_error())
    }

    /// A feature's name, such as `odor=n → e`.
    pub fn name(&self, feature: &Feature) -> String {
        let input = &self.problem.inputs[feature.input];
        format!("{}={} → {}", input.name, input.levels[feature.level], self.problem.classes[feature.class])
    }

    /// Whether some feature reads the input at this place.
    pub fn uses(&self, input: usize) -> bool {
        self.problem.settings.select.is_none() || self.features.iter().any(|feature| feature.input == input)
    }

    /// p(y|x) for a level of each input. If some that the model uses are left open, it is the mean over the rows that
    /// agree with the others, which takes a pass over the rows.
    pub fn given(&self, context: &[Option<usize>]) -> Result<Conditional, Invalid> {
        let inputs = &self.problem.inputs;
        let level =
            |input: usize| context.get(input).copied().flatten().filter(|&own| own < inputs[input].levels.len());
        let (mut probabilities, error) = (vec![0.0; self.problem.classes.len()], self.probability_error());
        let open: Vec<&str> = (0..inputs.len())
            .filter(|&input| self.uses(input) && level(input).is_none())
            .map(|input| inputs[input].name.as_str())
            .collect();
        if open.is_empty() {
            design::softmax(&mut self.problem.scores(&self.solution.weights, level), &mut probabilities);
            return Ok(Conditional { probabilities, error, rows: None });
        }
        let fixed: Vec<(&[u32], u32)> =
            (0..inputs.len()).filter_map(|input| Some((&inputs[input].codes[..], level(input)? as u32))).collect();
        let mut rows = 0;
        for row in self.problem.labelled().filter(|&row| fixed.iter().all(|(codes, level)| codes[row] == *level)) {
            probabilities.iter_mut().zip(self.prediction(row).1).for_each(|(sum, p)| *sum += p);
            rows += 1;
        }
        if rows == 0 {
            return Err(Invalid::new(format!("no row has these values together, so give {} too", open.join(", "))));
        }
        probabilities.iter_mut().for_each(|sum| *sum /= rows as f64);
        Ok(Conditional { probabilities, error, rows: Some(rows) })
    }

    /// Each row's true class, if it has one, and the probability of each class.
    pub fn predictions(&self) -> impl Iterator<Item = (Option<usize>, &[f64])> {
        (0..self.problem.truth.len()).map(|row| self.prediction(row))
    }

    fn prediction(&self, row: usize) -> (Option<usize>, &[f64]) {
        let (problem, classes) = (&self.problem, self.problem.classes.len());
        (
            (problem.counts[row] > 0.0).then_some(problem.truth[row] as usize),
            &self.probabilities[row * classes..][..classes],
        )
    }

    /// The error of a sum of one weight from each input. A bias makes up for such sums, and so shares it.
    fn score_error(&self) -> f64 {
        self.solution.weight_error * (self.problem.inputs.len() as f64).sqrt()
    }

    fn probability_error(&self) -> f64 {
        self.score_error() + self.solution.loss_error
    }

    /// What a reader should know of the weights.
    pub fn notes(&self) -> Vec<String> {
        let (settings, found) = (&self.problem.settings, self.features.len());
        let unseen = self.features.iter().filter(|feature| feature.in_data == 0.0).count();
        let separable = if self.separates() { "the classes are separable" } else { "the classes are partly separable" };
        let weights = if self.solution.runs_away {
            Some(format!(
                "{separable}, so some weights keep growing; they and p(y|x) are given where the loss stopped falling, and a greater --l2 settles them"
            ))
        } else if self.separates() {
            Some(format!("{separable}: only the penalty keeps the weights finite"))
        } else if settings.l2 == 0.0 {
            Some("without a penalty, other weights may give these rows the same probabilities".into())
        } else {
            (unseen > 0).then(|| {
                format!(
                    "{separable}: {unseen} of the features never hold, and only the penalty keeps their weights finite"
                )
            })
        };
        let short = settings.select.filter(|&most| found < most);
        weights
            .into_iter()
            .chain(short.map(|most| format!("selected {found} of {most} features: no other gains anything")))
            .collect()
    }
}
