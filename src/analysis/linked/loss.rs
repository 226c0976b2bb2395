//! The cross-entropy and the accuracy of a classifier's predictions.

use super::keys::*;
use crate::analysis::keys::COUNT;
use crate::data::{Dialect, Sources};
use crate::dist::Invalid;
use crate::infer::{CalibrationBin, Layout, Predictions, Truth};
use crate::info::entropy_of;
use crate::report::{Axis, Entry, Figure, Grid, Picture, Report, Role, Row, Shape, Trace};

/// How many of the worst rows are listed.
const WORST_LISTED: usize = 10;

/// Where predictions and their true classes are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoring {
    /// The file of predictions.
    pub path: String,
    /// The column of true classes. A file of labels with one column needs none.
    pub target: Option<String>,
    /// The file that this column is in, if that is another.
    pub labels: Option<String>,
    /// How the predictions are held.
    pub layout: Layout,
    /// A second model's file, laid out in the same way.
    pub against: Option<String>,
    /// A second model's column of scores.
    pub against_score: Option<String>,
    /// How the files are written.
    pub dialect: Dialect,
}

impl Scoring {
    /// The predictions in a file. One without the target shares the first file's.
    fn read(&self, path: &str, layout: &Layout, sources: &dyn Sources) -> Result<Predictions, Invalid> {
        let table = sources.table(path, &self.dialect)?;
        let holds_target = self.labels.is_none() && self.target.iter().any(|name| table.names().contains(name));
        let truth_path = if holds_target { path } else { self.labels.as_ref().unwrap_or(&self.path) };
        let truths = sources.table(truth_path, &self.dialect)?;
        let column = match &self.target {
            Some(name) => truths.find(name)?,
            None if truths.names().len() == 1 => 0,
            None => {
                return Err(Invalid::new(format!("{truth_path} has several columns; name the target with --target")));
            }
        };
        Predictions::read(&table, Truth { table: &truths, column }, layout)
            .map_err(|fault| Invalid::new(format!("{path}: {fault}")))
    }

    /// The report, with a row for each true class, and the calibration plot.
    pub fn report(&self, sources: &dyn Sources) -> Result<(Report, Picture), Invalid> {
        let own = self.read(&self.path, &self.layout, sources)?;
        let (all, bins) = (own.rows_of(None), own.calibration());
        let scores = |rows: &[usize]| {
            vec![
                Entry::new(&LOG_LOSS, own.log_loss(rows)),
                Entry::new(&ACCURACY, own.accuracy(rows)),
                Entry::exact(&COUNT, rows.len() as f64),
            ]
        };
        let mut by_class = vec![Vec::new(); own.classes.len()];
        all.iter().for_each(|&row| by_class[own.truth[row]].push(row));
        let sizes: Vec<f64> = by_class.iter().map(|rows| rows.len() as f64).collect();
        let gap = bins.iter().map(|bin| bin.rows as f64 * (bin.predicted - bin.observed).abs()).sum::<f64>();
        let mut values = scores(&all);
        values.push(Entry::exact(&BASELINE, entropy_of(&sizes)));
        values.push(Entry::exact(&CALIBRATION_ERROR, gap / all.len() as f64));
        if self.against.is_some() || self.against_score.is_some() {
            let score = self.against_score.clone().or(self.layout.score.clone());
            let positive = own.classes.last().cloned();
            let layout = Layout { score, positive, ..self.layout.clone() };
            let other = self.read(self.against.as_ref().unwrap_or(&self.path), &layout, sources)?;
            values.push(Entry::new(&MEAN_KL, own.mean_kl(&other)?));
            values.push(Entry::new(&MEAN_KL_REVERSE, other.mean_kl(&own)?));
            values.push(Entry::new(&OTHER_LOSS, other.log_loss(&all)));
        }
        let subject = if let [_, positive] = &own.classes[..] { format!("p({positive})") } else { "confidence".into() };
        values.push(worst(&own));
        values.push(Entry::grid(&CALIBRATION, Grid::nested(bins.iter().map(bin_row))).noted(format!("by {subject}")));
        let row = |(name, rows): (&String, &Vec<usize>)| Row::new(name, scores(rows));
        let rows = own.classes.iter().zip(&by_class).map(row).collect();
        let report =
            Report { facts: vec![("file", self.path.clone())], values, rows, notes: own.notes, ..Report::default() };
        Ok((report, calibration_plot(&bins, &subject)))
    }
}

fn worst(own: &Predictions) -> Entry {
    let rows = own.worst(WORST_LISTED);
    let name = |&row: &usize| match [own.truth[row], own.guess(row)].map(|class| &own.classes[class]) {
        [truth, guess] if truth == guess => format!("{}: {truth}", own.place(row)),
        [truth, guess] => format!("{}: {truth}, not {guess}", own.place(row)),
    };
    let (names, losses): (Vec<String>, Vec<f64>) = rows.iter().map(|row| (name(row), own.loss(*row))).unzip();
    Entry::grid(&WORST, Grid::vector(&names, &losses, true))
}

fn bin_row(bin: &CalibrationBin) -> (String, Vec<(String, f64)>) {
    let cells = [("rows", bin.rows as f64), ("predicted", bin.predicted), ("observed", bin.observed)];
    (format!("{:.1} to {:.1}", bin.range.0, bin.range.1), cells.map(|(name, value)| (name.into(), value)).into())
}

fn calibration_plot(bins: &[CalibrationBin], subject: &str) -> Picture {
    let points: Vec<(f64, f64)> = bins.iter().map(|bin| (bin.predicted, bin.observed)).collect();
    let traces = vec![
        Trace::line(Role::Guide, "calibrated", vec![(0.0, 0.0), (1.0, 1.0)]),
        Trace::line(Role::P, "", points.clone()),
        Trace::new(Role::P, Shape::Marks('●'), "model", points),
    ];
    let unit = Axis::new((0.0, 1.0), false);
    Picture::of("Calibration", Figure::new(unit.clone(), unit, traces), format!("share that came true, by {subject}"))
}
