//! A table's rows made ready for a model, and the limits on that.

use super::design::Design;
use super::dual::{Dual, Solution};
use super::inputs::{Input, identifies};
use super::select::{Choice, grow};
use crate::data::{Cells, Table};
use crate::dist::Invalid;
use crate::infer::groups::{Groups, bins_for, note_on_flaw, rows_with_value};
use crate::numeric::Budget;
use crate::numeric::decimal::grouped;

const MOST_CLASSES: usize = 200;
const MOST_FEATURES: usize = 200_000;
/// The most rows times classes: a probability is held for each.
const MOST_PROBABILITIES: usize = 50_000_000;
/// The most features that can be selected one at a time.
const MOST_SELECTED: usize = 100;
/// The most bins of a number column, unless more are asked for.
const USUAL_BINS: usize = 10;
/// The greatest penalty. Far below it, every weight is as good as 0.
const MOST_L2: f64 = 1e12;

/// How a model is made.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelSettings {
    /// Half of this, times the sum of the squared weights, is added to the summed loss in nats. It is 1 by default.
    pub l2: f64,
    /// Use only so many features, added one at a time.
    pub select: Option<usize>,
    /// The bins of a number column. By default they are the cube root of the rows, and at most 10.
    pub bins: Option<usize>,
    /// The columns to leave out.
    pub ignore: Vec<String>,
}

impl Default for ModelSettings {
    fn default() -> Self {
        Self { l2: 1.0, select: None, bins: None, ignore: Vec::new() }
    }
}

/// Rows to learn a target from. Those without a target take no part in a fit, and are predicted like the others.
pub struct Problem {
    /// The name of the target.
    pub target: String,
    /// The names of its classes.
    pub classes: Vec<String>,
    /// The columns that it is predicted from.
    pub inputs: Vec<Input>,
    /// How the model is made.
    pub settings: ModelSettings,
    /// What was binned or left out.
    pub notes: Vec<String>,
    pub(super) design: Design,
    pub(super) truth: Vec<u32>,
    /// 1 for a row with a target, and 0 for one without.
    pub(super) counts: Vec<f64>,
}

fn within(count: usize, most: usize, what: &str, help: &str) -> Result<(), Invalid> {
    let [shown, limit] = [count, most].map(|own| grouped(own as u64));
    if count > most {
        Err(Invalid::new(format!("{shown} {what} are past the limit of {limit}; {help}")))
    } else {
        Ok(())
    }
}

impl Problem {
    /// The column named `target`, to be predicted from the others over these rows.
    pub fn new(table: &Table, target: &str, rows: &[usize], settings: ModelSettings) -> Result<Self, Invalid> {
        if !(0.0..=MOST_L2).contains(&settings.l2) {
            return Err(Invalid::new("the penalty --l2 must be from 0 to 1e12"));
        }
        if settings.bins.is_some_and(|bins| bins < 2) {
            return Err(Invalid::new("--bins must be at least 2"));
        }
        within(settings.select.unwrap_or(0), MOST_SELECTED, "features to --select", "without it, all are used")?;
        let target = table.find(target)?;
        let ignored = settings.ignore.iter().map(|name| table.find(name)).collect::<Result<Vec<_>, _>>()?;
        let labelled = rows_with_value(table, target, rows);
        let bins = settings.bins.unwrap_or(bins_for(labelled.len()).min(USUAL_BINS));
        let outcome = Input::new(&table.names()[target], Groups::new(table, target, &labelled, bins)?);
        let (name, classes) = (&outcome.name, outcome.levels.len());
        if classes < 2 {
            let has = outcome.levels.first().map_or("no values".into(), |only| format!("only one class, {only},"));
            return Err(Invalid::new(format!(
                "the target {name} has {has} in these rows, so there is nothing to predict"
            )));
        }
        within(classes, MOST_CLASSES, &format!("classes of {name}"), "choose a target with fewer")?;
        within(classes * rows.len(), MOST_PROBABILITIES, "rows times classes", "choose fewer rows with --where")?;

        let lost = (rows.len() - labelled.len()) as u64;
        let mut notes =
            Vec::from_iter((lost > 0).then(|| format!("rows left out for a missing target: {}", grouped(lost))));
        notes.extend(
            outcome.binning().map(|how| format!("the target {how}")).into_iter().chain(note_on_flaw(table, target)),
        );
        let mut known = labelled.iter().zip(&outcome.codes).peekable();
        let class = |row: &usize| known.next_if(|(own, _)| *own == row).map_or(Cells::MISSING, |(_, class)| *class);
        let classes_by_row: Vec<u32> = rows.iter().map(class).collect();
        // A number of bins that was asked for is kept to.
        let guide = if settings.bins.is_none() { &classes_by_row[..] } else { &[] };
        let mut inputs = Vec::new();
        for column in (0..table.names().len()).filter(|column| *column != target && !ignored.contains(column)) {
            let (name, groups) = (&table.names()[column], Groups::guided(table, column, rows, bins, guide)?);
            notes.extend(note_on_flaw(table, column));
            if identifies(&groups, table, column) {
                notes.push(format!("{name} is left out: it names rows, as an identifier does"));
            } else {
                let input = Input::new(name, groups);
                notes.extend(input.binning());
                inputs.push(input);
            }
        }
        let Some(widest) = inputs.iter().max_by_key(|input| input.levels.len()) else {
            let why = notes.iter().map(|note| format!("; {note}")).collect::<String>();
            return Err(Invalid::new(format!("there is no column to predict {name} from{why}")));
        };
        let sizes: Vec<usize> = inputs.iter().map(|input| input.levels.len()).collect();
        let help = format!("{} has the most values, and --ignore leaves it out", widest.name);
        within(sizes.iter().sum::<usize>() * classes, MOST_FEATURES, "features", &help)?;

        let counted = |class: u32| if class == Cells::MISSING { (0, 0.0) } else { (class, 1.0) };
        let (truth, counts) = classes_by_row.into_iter().map(counted).unzip();
        let design = Design::new(classes, &sizes, rows.len(), |row, input| inputs[input].codes[row]);
        Ok(Self { target: outcome.name, classes: outcome.levels, inputs, settings, notes, design, truth, counts })
    }

    /// How many rows have a target.
    pub fn rows(&self) -> usize {
        self.labelled().count()
    }

    pub(super) fn labelled(&self) -> impl Iterator<Item = usize> {
        (0..self.counts.len()).filter(|&row| self.counts[row] > 0.0)
    }

    /// The weights for rows that count so much, and the features in the order of their selection.
    pub(super) fn solve(&self, counts: &[f64], budget: &Budget) -> Result<(Solution, Vec<Choice>), Invalid> {
        let dual = Dual { design: &self.design, truth: &self.truth, counts, l2: self.settings.l2, free: None };
        match self.settings.select {
            Some(most) => grow(&dual, &Vec::from_iter(self.inputs.iter().map(|own| &own.codes[..])), most, budget),
            None => Ok((dual.solve(dual.start(), budget)?, Vec::new())),
        }
    }

    /// The sum of each class's weights, given the level of each input that has one.
    pub(super) fn scores(&self, weights: &[f64], level: impl Fn(usize) -> Option<usize>) -> Vec<f64> {
        let classes = self.classes.len();
        let mut scores = weights[..classes].to_vec();
        for level in self.design.columns.iter().enumerate().filter_map(|(input, own)| Some(own.start + level(input)?)) {
            scores.iter_mut().zip(&weights[level * classes..]).for_each(|(score, weight)| *score += weight);
        }
        scores
    }
}
