//! How the columns of two files, or of two parts of one, differ.

use super::Slice;
use super::keys::{DRIFT_JS, MISSING_P, MISSING_Q, P_ADJUSTED, P_VALUE};
use crate::data::{Column, printable};
use crate::dist::Invalid;
use crate::infer::{ColumnDrift, Drift, drift};
use crate::numeric::{Budget, Estimate};
use crate::report::{Entry, Report, Row};

/// The first note of a column that moved.
pub const ALARM: &str = "DRIFT";

/// Compares the shared columns of two slices, but for those that are ignored.
pub fn between(sides: &[Slice; 2], ignored: &[String], budget: &Budget) -> Result<(Drift, Vec<String>), Invalid> {
    if let Some(name) = ignored.iter().find(|name| sides.iter().all(|side| side.table.find(name).is_err())) {
        sides[0].table.find(name)?;
    }
    let columns = |side: &Slice| {
        let wanted = (0..side.table.names().len())
            .filter(|&index| ignored.iter().all(|name| side.table.find(name).ok() != Some(index)));
        wanted.map(|index| side.column(index)).collect::<Result<Vec<_>, _>>()
    };
    let (p, q) = rayon::join(|| columns(&sides[0]), || columns(&sides[1]));
    let (p, q) = (p?, q?);
    let found = drift(&p, &q, budget);
    if found.columns.is_empty() && !budget.is_cancelled() {
        return Err(Invalid::new("there is no shared column to compare"));
    }
    let notes = |name: &str, side: &Slice, columns: &[Column]| {
        let own = columns
            .iter()
            .flat_map(|column| column.notes.iter().map(|note| format!("{}: {note}", printable(&column.name))));
        side.notes.iter().cloned().chain(own).map(|note| format!("{name}: {note}")).collect::<Vec<_>>()
    };
    Ok((found, [notes("P", &sides[0], &p), notes("Q", &sides[1], &q)].concat()))
}

/// One column as a row.
pub fn row(column: &ColumnDrift) -> Row {
    let [missing_p, missing_q] = [column.missing_p, column.missing_q].map(Estimate::exact);
    let values = [
        (&DRIFT_JS, &column.js),
        (&P_VALUE, &column.p_value),
        (&P_ADJUSTED, &column.p_adjusted),
        (&MISSING_P, &missing_p),
        (&MISSING_Q, &missing_q),
    ];
    Row {
        name: column.name.clone(),
        values: values.into_iter().map(|(about, estimate)| Entry::new(about, estimate.clone())).collect(),
        notes: column
            .alarm
            .then(|| ALARM.into())
            .into_iter()
            .chain([column.kind.to_string()])
            .chain(column.notes.iter().cloned())
            .collect(),
    }
}

/// The comparison as a report, given what the two sides are called.
pub fn report(names: [String; 2], found: &Drift, notes: Vec<String>) -> Report {
    let drifted = found.columns.iter().filter(|column| column.alarm).map(|column| column.name.clone()).collect();
    Report {
        facts: ["p", "q"].into_iter().zip(names).collect(),
        rows: found.columns.iter().map(row).collect(),
        lists: vec![
            ("drifted", drifted),
            ("only_in_p", found.only_in_p.clone()),
            ("only_in_q", found.only_in_q.clone()),
        ],
        notes,
        ..Report::default()
    }
}
