//! Tables of weights: checking them, normalising them, and the sums that joints and chains share.

use rand::RngExt;

use crate::dist::{Invalid, Rng};
use crate::numeric::decimal::{brief, shortest};
use crate::numeric::special::deviance;
use crate::numeric::vector::{misses_one, running_sums};

/// A table of numbers, row by row.
pub type Matrix = Vec<Vec<f64>>;

/// How far from 1 a row of probabilities may sum and still be taken for rounded ones.
pub const ROW_TOLERANCE: f64 = 0.02;

/// Whether a sum of so many rounded probabilities is within [`ROW_TOLERANCE`] of 1.
pub fn is_nearly_one(sum: f64, terms: usize) -> bool {
    (sum - 1.0).abs() <= ROW_TOLERANCE + f64::EPSILON * terms as f64
}

/// Refuses a table that is empty or ragged, or has an entry that is no weight.
pub(super) fn check(rows: &Matrix) -> Result<(), Invalid> {
    let width = rows.first().map_or(0, Vec::len);
    for (number, row) in (1..).zip(rows) {
        if row.len() != width {
            return Err(Invalid::new(format!(
                "the table is ragged: row {number} is {} long and row 1 is {width} long",
                row.len()
            )));
        }
        if let Some(&entry) = row.iter().find(|entry| !(0.0..f64::INFINITY).contains(*entry)) {
            let fault = if entry < 0.0 { "negative" } else { "not finite" };
            return Err(Invalid::new(format!("row {number} has an entry that is {fault}: {}", shortest(entry))));
        }
    }
    match rows.iter().flatten().sum::<f64>() {
        _ if width == 0 => Err(Invalid::new("the table is empty")),
        f64::INFINITY => Err(Invalid::new("the table's sum is past the range of a double")),
        _ => Ok(()),
    }
}

/// The sum of each column.
pub(super) fn column_sums(rows: &Matrix) -> Vec<f64> {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).sum()).collect()
}

/// Weights over their sum, or `None` if they are all 0.
pub fn normalised(weights: &[f64]) -> Option<Vec<f64>> {
    let total: f64 = weights.iter().sum();
    (total > 0.0).then(|| weights.iter().map(|weight| weight / total).collect())
}

/// Rows that are each a distribution, and a note if they had to be normalised. They must be counts or nearly sum to 1.
pub fn stochastic(rows: &Matrix) -> Result<(Matrix, Option<String>), Invalid> {
    check(rows)?;
    let (width, sums): (usize, Vec<f64>) = (rows[0].len(), rows.iter().map(|row| row.iter().sum()).collect());
    if let Some(index) = sums.iter().position(|&sum| sum == 0.0) {
        return Err(Invalid::new(format!("row {} is all zeros, so it does not say what follows", index + 1)));
    }
    let are_counts = rows.iter().flatten().all(|entry| entry.fract() == 0.0);
    if let Some(index) = sums.iter().position(|&sum| !are_counts && !is_nearly_one(sum, width)) {
        let help = match column_sums(rows).iter().all(|&sum| is_nearly_one(sum, rows.len())) {
            true => "the columns sum to 1 instead, so transpose it",
            false => "give probabilities or whole counts",
        };
        return Err(Invalid::new(format!("row {} sums to {}, not to 1; {help}", index + 1, brief(sums[index], 6))));
    }
    let note = sums.iter().any(|&sum| misses_one(sum, width)).then(|| match are_counts {
        true => "the rows are counts and were normalised".into(),
        false => "the rows nearly sum to 1 and were normalised".into(),
    });
    Ok((rows.iter().filter_map(|row| normalised(row)).collect(), note))
}

/// The entropy of some weights, which need not sum to 1. It keeps its digits when one of them is nearly all.
pub fn entropy_of(weights: &[f64]) -> f64 {
    let Some(top) = (0..weights.len()).max_by(|&a, &b| weights[a].total_cmp(&weights[b])) else { return 0.0 };
    let others = || weights[..top].iter().chain(&weights[top + 1..]).filter(|&&weight| weight > 0.0);
    let rest: f64 = others().sum();
    if rest == 0.0 {
        return 0.0;
    }
    let total = rest + weights[top];
    let small: f64 = others().map(|weight| weight / total).filter(|&p| p > 0.0).map(|p| -p * p.ln()).sum();
    small + weights[top] / total * (rest / weights[top]).ln_1p()
}

/// p·ln(p/q) − p + q: a term of KL that is never negative.
pub(super) fn kl_term(p: f64, q: f64) -> f64 {
    if q == 0.0 && p > 0.0 { f64::INFINITY } else { deviance(p.into(), q.into(), (q - p).into()).get() }
}

/// The names 0, 1, 2, ….
pub fn numbered(count: usize) -> Vec<String> {
    (0..count).map(|index| index.to_string()).collect()
}

/// Draws positions in proportion to their weights.
#[derive(Clone, Debug)]
pub struct Chooser(Vec<f64>);

impl Chooser {
    /// For these weights, of which one at least is positive.
    pub fn new(weights: impl IntoIterator<Item = f64>) -> Self {
        Self(running_sums(weights).collect())
    }

    /// One position. It never has a weight of 0.
    pub fn draw(&self, rng: &mut Rng) -> usize {
        let level = (1.0 - rng.random::<f64>()) * self.0.last().unwrap_or(&0.0);
        self.0.partition_point(|&sum| sum < level)
    }
}
