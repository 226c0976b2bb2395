//! Two columns of a table as a joint distribution.

use super::groups::{Groups, bins_for, note_on_flaw, rows_with_value};
use crate::data::Table;
use crate::dist::Invalid;
use crate::info::Joint;
use crate::numeric::decimal::grouped;

/// The most bins that a number column of a joint table is cut into.
const MOST_JOINT_BINS: usize = 10;

/// The observed frequencies of two columns over some rows.
pub fn joint_of_columns(table: &Table, columns: [usize; 2], rows: &[usize]) -> Result<Joint, Invalid> {
    let kept = rows_with_value(table, columns[1], &rows_with_value(table, columns[0], rows));
    let names = columns.map(|column| &table.names()[column]);
    if kept.is_empty() {
        return Err(Invalid::new(format!("no row has values of both {} and {}", names[0], names[1])));
    }
    let [x, y] = columns.map(|column| Groups::new(table, column, &kept, bins_for(kept.len()).min(MOST_JOINT_BINS)));
    let (x, y) = (x?, y?);
    Joint::check_size(x.count(), y.count())?;
    let mut counts = vec![vec![0.0; y.count()]; x.count()];
    x.codes.iter().zip(&y.codes).for_each(|(&x, &y)| counts[x as usize][y as usize] += 1.0);

    let lost = rows.len() - kept.len();
    let mut notes = table.notes().to_vec();
    notes.extend((lost > 0).then(|| format!("rows left out for a missing value: {}", grouped(lost as u64))));
    for ((groups, name), column) in [&x, &y].into_iter().zip(names).zip(columns) {
        let binned = format!("{name} was cut into {} bins, and the measures are those of the bins", groups.count());
        notes.extend(groups.is_binned.then_some(binned).into_iter().chain(note_on_flaw(table, column)));
    }
    let mut joint = Joint::new(&counts)?.with_margin(0, x.margin())?.with_margin(1, y.margin())?;
    joint.notes = notes;
    Ok(joint)
}
