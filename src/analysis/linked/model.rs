//! A conditional maximum-entropy model of one column of a table, given the others.

use std::sync::Arc;

use super::keys::*;
use crate::analysis::Slice;
use crate::analysis::keys::COUNT;
use crate::dist::Invalid;
use crate::infer::{Classifier, Feature, HeldOut, ModelSettings, Problem};
use crate::numeric::Budget;
use crate::numeric::decimal::{grouped, shortest};
use crate::report::{Entry, Grid, Report, Row};

/// A fitted model, with what its report says beside it.
pub struct Modelled {
    /// The model of every row.
    pub model: Classifier,
    held_out: Option<HeldOut>,
    notes: Vec<String>,
}

impl Modelled {
    /// Fits the model, and beside it the one for the held-out figures, unless `only` names keys and none of those.
    pub fn new(
        slice: &Slice,
        target: &str,
        settings: ModelSettings,
        only: Option<&[String]>,
        budget: &Budget,
    ) -> Result<Self, Invalid> {
        let rows = slice.positions();
        let problem = Arc::new(Problem::new(&slice.table, target, &rows, settings)?);
        let fit = || Classifier::fit(problem.clone(), budget);
        let (model, held_out) = match only.is_none_or(|keys| keys.iter().any(|key| key.contains("held"))) {
            true => rayon::join(fit, || Some(problem.held_out(budget))),
            false => (fit(), None),
        };
        Ok(Self { model: model?, held_out: held_out.transpose()?, notes: slice.notes.clone() })
    }

    /// The report, with a row for each of the first `most` features.
    pub fn report(&self, most: usize) -> Report {
        let (model, problem) = (&self.model, &self.model.problem);

        let mut values = vec![
            Entry::new(&LOG_LOSS, model.log_loss()),
            Entry::new(&ACCURACY, model.accuracy()),
            Entry::new(&MODEL_ENTROPY, model.conditional_entropy()),
            Entry::new(&BASELINE, problem.baseline()),
            Entry::exact(&COUNT, problem.rows() as f64),
        ];
        if let Some(held) = &self.held_out {
            let note = held.runs_away.then(|| "of weights that were still growing when the search stopped".to_owned());
            values.push(Entry::new(&HELD_OUT_LOSS, held.log_loss.clone()).noted(note));
            values.push(Entry::new(&HELD_OUT_ACCURACY, held.accuracy.clone()));
            values.push(Entry::exact(&HELD_OUT_ROWS, held.rows as f64));
        }
        let (l2, (biases, error)) = (problem.settings.l2, model.biases());
        let usual = if l2 == ModelSettings::default().l2 { "the default: " } else { "" };
        let penalty = format!("{usual}{}/2·‖weights‖² is added to the summed loss in nats", shortest(l2));
        values.push(Entry::exact(&FEATURES, model.features.len() as f64));
        values.push(Entry::exact(&PENALTY, l2).noted((l2 > 0.0).then_some(penalty)));
        values.push(Entry::grid(&BIASES, Grid { error, ..Grid::vector(&problem.classes, biases, true) }));
        let row = |feature: &Feature| {
            let gain = feature.gain.clone().map(|gain| Entry::new(&FEATURE_GAIN, gain));
            let values = [
                Entry::new(&WEIGHT, feature.weight.clone()),
                Entry::exact(&IN_DATA, feature.in_data),
                Entry::new(&IN_MODEL, feature.in_model.clone()),
            ];
            Row::new(model.name(feature), gain.into_iter().chain(values).collect())
        };
        Report {
            facts: vec![("target", problem.target.clone())],
            values,
            rows: model.features.iter().take(most).map(row).collect(),
            notes: [self.notes.clone(), problem.notes.clone(), model.notes()].concat(),
            ..Report::default()
        }
    }

    /// The context that settings such as `odor=n` name. A number stands for its bin.
    pub fn context(&self, settings: &[String]) -> Result<Vec<Option<usize>>, Invalid> {
        let inputs = &self.model.problem.inputs;
        let mut context = vec![None; inputs.len()];
        let names = || inputs.iter().map(|input| input.name.as_str());
        let named = |setting: &str| {
            let mut cuts = setting.match_indices('=').map(|(at, _)| (setting[..at].trim(), at + 1));
            cuts.find_map(|(name, at)| Some((names().position(|own| own == name)?, at)))
        };
        // A comma starts another setting only before the name of a column, since a label may hold one.
        let mut pieces: Vec<String> = Vec::new();
        for setting in settings {
            for (nth, piece) in setting.split(',').enumerate() {
                match pieces.last_mut() {
                    Some(last) if nth > 0 && named(piece).is_none() => *last += &format!(",{piece}"),
                    _ => pieces.push(piece.into()),
                }
            }
        }
        for piece in &pieces {
            let (input, at) = named(piece).ok_or_else(|| {
                let help = crate::lang::suggest(piece.split('=').next().unwrap_or_default(), names());
                let help = help.unwrap_or_else(|| format!("it reads {}", names().collect::<Vec<_>>().join(", ")));
                Invalid::new(format!("`{piece}` is not COL=VALUE for a column of the model; {help}"))
            })?;
            if context[input].replace(inputs[input].level(&piece[at..])?).is_some() {
                return Err(Invalid::new(format!("{} is given twice", inputs[input].name)));
            }
        }
        Ok(context)
    }

    /// Each part of a context as `COL=LEVEL`.
    pub fn spelt(&self, context: &[Option<usize>]) -> Vec<String> {
        let set = self.model.problem.inputs.iter().zip(context);
        set.filter_map(|(input, level)| Some(format!("{}={}", input.name, input.levels.get((*level)?)?))).collect()
    }

    /// p(y|x) in a context, as a key whose note says what the context is.
    pub fn given(&self, context: &[Option<usize>]) -> Result<Entry, Invalid> {
        let (found, problem) = (self.model.given(context)?, &self.model.problem);
        let mean =
            found.rows.map(|rows| format!("the mean over such rows, of which there are {}", grouped(rows as u64)));
        let grid = Grid { error: found.error, ..Grid::vector(&problem.classes, &found.probabilities, true) };
        Ok(Entry::grid(&GIVEN, grid).noted([self.spelt(context), Vec::from_iter(mean)].concat().join(", ")))
    }
}
