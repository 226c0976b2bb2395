//! Every column of a table, by what it says about one of them.

use super::keys::{GAIN, GAIN_CORRECTED, TARGET_ENTROPY};
use crate::analysis::Slice;
use crate::analysis::keys::COUNT;
use crate::dist::Invalid;
use crate::infer::{Gain, Target};
use crate::numeric::Budget;
use crate::numeric::decimal::grouped;
use crate::report::{Entry, Report, Row};

/// The column of this name as the target, over a slice's rows.
pub fn target<'a>(slice: &'a Slice, name: &str) -> Result<Target<'a>, Invalid> {
    let rows = slice.positions();
    Target::new(&slice.table, slice.table.find(name)?, &rows)
}

/// The other columns, the most telling first.
pub fn report(slice: &Slice, name: &str, budget: &Budget) -> Result<Report, Invalid> {
    let (target, names) = (target(slice, name)?, slice.table.names());
    if names.len() == 1 {
        return Err(Invalid::new(format!("there is no column to rank but the target, {name}")));
    }
    let row = |gain: Gain| Row {
        name: names[gain.column].clone(),
        values: vec![Entry::new(&GAIN, gain.observed), Entry::new(&GAIN_CORRECTED, gain.corrected)],
        notes: gain.notes,
    };
    let lost = (slice.length() - target.count()) as u64;
    let lost = (lost > 0).then(|| format!("rows left out for a missing target: {}", grouped(lost)));
    Ok(Report {
        facts: vec![("target", names[slice.table.find(name)?].clone())],
        values: vec![Entry::exact(&COUNT, target.count() as f64), Entry::new(&TARGET_ENTROPY, target.entropy())],
        rows: target.rank(budget)?.into_iter().map(row).collect(),
        notes: slice.notes.iter().cloned().chain(lost).chain(target.notes()).collect(),
        ..Report::default()
    })
}
