//! How good a classifier's predictions are.

mod read;

pub use read::{Layout, Truth};

use crate::dist::Invalid;
use crate::numeric::Estimate;
use crate::numeric::special::exp_remainder;

/// How many bins of predicted probability a calibration curve has.
const BINS: usize = 10;

/// A model's probabilities for some rows, and the true class of each.
#[derive(Clone, Debug, PartialEq)]
pub struct Predictions {
    /// The names of the classes.
    pub classes: Vec<String>,
    /// The logarithm of each class's probability, row after row.
    ln_p: Vec<f64>,
    /// The true class of each row.
    pub truth: Vec<usize>,
    /// Where each row is, counted from 1, and on which line of its file.
    places: Vec<(usize, u64)>,
    /// What was assumed or left out in reading them.
    pub notes: Vec<String>,
}

/// The rows whose predicted probability falls in one tenth of the range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CalibrationBin {
    /// The ends of that tenth.
    pub range: (f64, f64),
    /// How many rows there are.
    pub rows: usize,
    /// Their mean prediction.
    pub predicted: f64,
    /// The share of them in which it came true.
    pub observed: f64,
}

impl Predictions {
    fn row(&self, row: usize) -> &[f64] {
        &self.ln_p[row * self.classes.len()..][..self.classes.len()]
    }

    /// A row as a reader would look for it.
    pub fn place(&self, row: usize) -> String {
        match self.places[row] {
            (number, line) if number as u64 == line => format!("row {number}"),
            (number, line) => format!("row {number} (line {line})"),
        }
    }

    /// The surprisal of a row's true class.
    pub fn loss(&self, row: usize) -> f64 {
        0.0 - self.row(row)[self.truth[row]]
    }

    /// The likeliest class of a row. Of equals it is the first.
    pub fn guess(&self, row: usize) -> usize {
        let ln_p = self.row(row);
        (0..ln_p.len()).fold(0, |best, class| if ln_p[class] > ln_p[best] { class } else { best })
    }

    /// The mean of a cost over some rows. If it is infinite, the reason names the first row at fault.
    fn mean(&self, rows: &[usize], cost: impl Fn(usize) -> f64, why: impl Fn(usize) -> String) -> Estimate {
        let costs: Vec<f64> = rows.iter().map(|&row| cost(row)).collect();
        let mut infinite = rows.iter().zip(&costs).filter(|(_, cost)| cost.is_infinite());
        match infinite.next() {
            _ if rows.is_empty() => Estimate::undefined("no row has this class"),
            Some((&row, _)) => Estimate::infinite(match infinite.count() {
                0 => format!("{} {}", self.place(row), why(row)),
                more => format!("{} {}, and there are {more} more such rows", self.place(row), why(row)),
            }),
            None => Estimate::exact(costs.iter().map(|cost| cost / rows.len() as f64).sum::<f64>()),
        }
    }

    /// The rows of one true class, or all of them.
    pub fn rows_of(&self, class: Option<usize>) -> Vec<usize> {
        (0..self.truth.len()).filter(|&row| class.is_none_or(|class| self.truth[row] == class)).collect()
    }

    /// The mean cross-entropy of some rows.
    pub fn log_loss(&self, rows: &[usize]) -> Estimate {
        let why = |row: usize| format!("gives its true class, {}, a probability of 0", self.classes[self.truth[row]]);
        self.mean(rows, |row| self.loss(row), why)
    }

    /// The share of some rows whose likeliest class is the true one.
    pub fn accuracy(&self, rows: &[usize]) -> Estimate {
        match rows.iter().filter(|&&row| self.guess(row) == self.truth[row]).count() {
            _ if rows.is_empty() => Estimate::undefined("no row has this class"),
            right => Estimate::exact(right as f64 / rows.len() as f64),
        }
    }

    /// So many rows, the greatest loss first.
    pub fn worst(&self, count: usize) -> Vec<usize> {
        let mut rows = self.rows_of(None);
        rows.sort_by(|&a, &b| self.loss(b).total_cmp(&self.loss(a)));
        rows.truncate(count);
        rows
    }

    /// The bins that have rows: by the probability of the second of two classes, or else of the likeliest class.
    pub fn calibration(&self) -> Vec<CalibrationBin> {
        let mut sums = [(0, 0.0, 0.0); BINS];
        let edges: Vec<f64> = (1..BINS).map(|edge| (edge as f64 / BINS as f64).ln()).collect();
        for row in 0..self.truth.len() {
            let class = if self.classes.len() == 2 { 1 } else { self.guess(row) };
            let ln_p = self.row(row)[class];
            let sum = &mut sums[edges.partition_point(|&edge| edge <= ln_p)];
            *sum = (sum.0 + 1, sum.1 + ln_p.exp(), sum.2 + f64::from(u8::from(class == self.truth[row])));
        }
        let bin = |(index, (rows, predicted, observed)): (usize, (usize, f64, f64))| CalibrationBin {
            range: (index as f64 / BINS as f64, (index + 1) as f64 / BINS as f64),
            rows,
            predicted: predicted / rows as f64,
            observed: observed / rows as f64,
        };
        sums.into_iter().enumerate().filter(|(_, sum)| sum.0 > 0).map(bin).collect()
    }

    /// The mean over the rows of the KL divergence from another model's predictions. Classes are matched by name.
    pub fn mean_kl(&self, other: &Self) -> Result<Estimate, Invalid> {
        let theirs = self.classes.iter().map(|name| other.classes.iter().position(|other| other == name));
        let theirs = (theirs.collect::<Option<Vec<_>>>().filter(|theirs| theirs.len() == other.classes.len()))
            .ok_or(Invalid::new("the two models do not have the same classes"))?;
        if !self.truth.iter().map(|&class| theirs[class]).eq(other.truth.iter().copied()) {
            return Err(Invalid::new("the two models' rows do not have the same true classes, in the same order"));
        }
        let term = |ln_p: f64, ln_q: f64| match ln_q - ln_p {
            _ if ln_p == f64::NEG_INFINITY => ln_q.exp(),
            f64::NEG_INFINITY => f64::INFINITY,
            gap if gap < 1.0 && gap > -1.0 => ln_p.exp() * gap * gap * exp_remainder(gap),
            gap => ln_q.exp() - ln_p.exp() * (1.0 + gap),
        };
        let kl = |row| self.row(row).iter().zip(&theirs).map(|(&ln_p, &class)| term(ln_p, other.row(row)[class])).sum();
        Ok(self.mean(&self.rows_of(None), kl, |_| "has a class that only one model rules out".into()))
    }
}
