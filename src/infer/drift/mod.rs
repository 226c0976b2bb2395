//! Which columns differ between two tables by more than chance would make them.

mod chance;
mod tally;

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use crate::data::{Column, Kind};
use crate::numeric::{Budget, Estimate};

/// The adjusted p-value under which a column may raise an alarm: the chance of any false alarm in one comparison.
pub const ALARM_LEVEL: f64 = 0.01;
/// The least Jensen–Shannon divergence, in nats, that raises an alarm. A normal moved by 0.16 sd reaches it, and so
/// does a new label, or a new share of missing values, on 0.9% of the rows.
pub const LEAST_EFFECT: f64 = 0.003;

/// How one column moved. A missing value counts as one more outcome throughout.
#[derive(Clone, Debug)]
pub struct ColumnDrift {
    /// Its name, as the files spell it.
    pub name: String,
    /// The kind that it was compared as.
    pub kind: Kind,
    /// The Jensen–Shannon divergence, less its mean when the rows are dealt out at random.
    pub js: Estimate,
    /// The chance of so large a difference if nothing changed. Its error is that of the approximation.
    pub p_value: Estimate,
    /// The same, raised by Holm's method for the number of columns.
    pub p_adjusted: Estimate,
    /// The share of P's rows without a value.
    pub missing_p: f64,
    /// The share of Q's rows without a value.
    pub missing_q: f64,
    /// Whether the change is both beyond chance and large enough to matter.
    pub alarm: bool,
    /// Printable sentences on new or vanished labels, and on a changed kind.
    pub notes: Vec<String>,
}

/// How two tables differ.
#[derive(Clone, Debug)]
pub struct Drift {
    /// The shared columns, the greatest `js` first.
    pub columns: Vec<ColumnDrift>,
    /// The names of the columns that Q lacks.
    pub only_in_p: Vec<String>,
    /// The names of the columns that P lacks.
    pub only_in_q: Vec<String>,
}

/// Compares the columns that have the same name.
pub fn drift(p: &[Column], q: &[Column], budget: &Budget) -> Drift {
    let in_q: HashMap<&str, &Column> = q.iter().map(|column| (column.name.as_str(), column)).collect();
    let shared: Vec<[&Column; 2]> = p.iter().filter_map(|own| Some([own, *in_q.get(own.name.as_str())?])).collect();
    let mut columns: Vec<ColumnDrift> = shared.par_iter().map(|&pair| compare(pair, budget)).collect();
    adjust(&mut columns);
    // The sort is stable, so columns that tie stay in the order of their p-values.
    let size = |column: &ColumnDrift| column.js.value().unwrap_or(f64::NEG_INFINITY);
    columns.sort_by(|a, b| size(b).total_cmp(&size(a)));

    let names: HashSet<&String> = shared.iter().map(|[column, _]| &column.name).collect();
    let alone = |side: &[Column]| {
        side.iter().map(|column| &column.name).filter(|name| !names.contains(name)).cloned().collect()
    };
    Drift { columns, only_in_p: alone(p), only_in_q: alone(q) }
}

fn compare(pair: [&Column; 2], budget: &Budget) -> ColumnDrift {
    let rows = pair.map(|column| column.count() + column.missing);
    let [missing_p, missing_q] =
        [0, 1].map(|side| if rows[side] > 0.0 { pair[side].missing / rows[side] } else { 0.0 });
    let is_discrete = pair.iter().all(|column| column.kind() == Kind::Discrete);
    let kind = if is_discrete { Kind::Discrete } else { Kind::Continuous };
    let refused = |why: Estimate| ([why.clone(), why], Vec::new());
    let ([js, p_value], notes) = if budget.is_cancelled() {
        refused(Estimate::not_converged())
    } else if rows.contains(&0.0) {
        refused(Estimate::undefined("one side has no rows"))
    } else {
        let (cells, notes) = tally::cells_and_notes(pair, kind);
        super::whole_counts(cells.as_flattened()).map_or_else(refused, |()| (chance::js_and_p_value(&cells), notes))
    };
    let (name, p_adjusted) = (pair[0].name.clone(), p_value.clone());
    ColumnDrift { name, kind, js, p_value, p_adjusted, missing_p, missing_q, alarm: false, notes }
}

/// Sorts by p-value, applies Holm's method, and raises the alarms.
fn adjust(columns: &mut [ColumnDrift]) {
    let p_value = |column: &ColumnDrift| column.p_value.value().unwrap_or(f64::INFINITY);
    columns.sort_by(|a, b| p_value(a).total_cmp(&p_value(b)));
    let tested = columns.iter().filter(|column| column.p_value.value().is_some()).count();
    let mut adjusted = 0.0_f64;
    for (rank, column) in columns.iter_mut().enumerate() {
        let Some((value, error)) = column.p_value.parts() else { break };
        let factor = (tested - rank) as f64;
        adjusted = adjusted.max((value * factor).get()).min(1.0);
        column.p_adjusted = Estimate::statistical(adjusted, (error * factor).get().min(1.0 - adjusted));
        column.alarm = adjusted < ALARM_LEVEL && column.js.value().is_some_and(|js| js >= LEAST_EFFECT);
    }
}
