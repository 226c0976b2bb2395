//! The columns of a table as a model sees them: one of a few levels in each row.

use crate::data::{Cells, Table};
use crate::dist::Invalid;
use crate::infer::groups::{Groups, is_identifier};
use crate::numeric::decimal::{grouped, shortest};

/// The name of the level of the rows without a value.
const MISSING: &str = "(missing)";
/// From this many labels on, a column identifies rows if all differ; from the second, if over half as many as rows.
const IDENTIFYING: (usize, usize) = (10, 100);

/// A column that a model reads.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// Its name.
    pub name: String,
    /// Its labels, numbers or bins, and then `(missing)` if some row has no value.
    pub levels: Vec<String>,
    /// For numbers, the least and the greatest of each level.
    ranges: Vec<(f64, f64)>,
    is_binned: bool,
    /// The level of each row.
    pub(super) codes: Vec<u32>,
}

/// Whether a column's groups name rows rather than describe them, so that a model could only learn them by heart.
pub(super) fn identifies(groups: &Groups, table: &Table, column: usize) -> bool {
    let (levels, rows) = (groups.count() + usize::from(groups.codes.contains(&Cells::MISSING)), groups.codes.len());
    let is_sparse = levels >= IDENTIFYING.0 && levels == rows || levels >= IDENTIFYING.1 && 2 * levels > rows;
    if groups.is_binned { is_identifier(table, column) } else { is_sparse }
}

impl Input {
    pub(super) fn new(name: &str, groups: Groups) -> Self {
        let (mut levels, Groups { mut codes, ranges, is_binned, .. }) = (groups.margin().names, groups);
        if codes.contains(&Cells::MISSING) {
            codes.iter_mut().for_each(|code| *code = (*code).min(levels.len() as u32));
            let mut name = MISSING.to_owned();
            while levels.contains(&name) {
                name = format!("({name})");
            }
            levels.push(name);
        }
        Self { name: name.into(), levels, ranges, is_binned, codes }
    }

    /// How its numbers were binned, if they were.
    pub fn binning(&self) -> Option<String> {
        let (_, inner) = self.ranges.split_last().filter(|_| self.is_binned)?;
        let edges: Vec<String> = inner.iter().map(|range| shortest(range.1)).collect();
        let (name, count) = (&self.name, self.ranges.len());
        Some(format!("{name} was cut into {count} bins, after {}", edges.join(", ")))
    }

    /// The level with this name, or the one that this number falls in. An empty text is a missing value.
    pub fn level(&self, text: &str) -> Result<usize, Invalid> {
        let name = if text.trim().is_empty() { MISSING } else { text.trim() };
        let by_number = || {
            let x = name.parse::<f64>().ok().filter(|x| x.is_finite())?;
            let level = self.ranges.partition_point(|range| range.1 < x).min(self.ranges.len().checked_sub(1)?);
            (self.is_binned || self.ranges[level].0 == x).then_some(level)
        };
        self.levels.iter().position(|level| level == name).or_else(by_number).ok_or_else(|| {
            let (listed, rest) = self.levels.split_at(self.levels.len().min(12));
            let more =
                if rest.is_empty() { String::new() } else { format!(" and {} more", grouped(rest.len() as u64)) };
            Invalid::new(format!("{} is never `{name}`; it has {}{more}", self.name, listed.join(", ")))
        })
    }
}
