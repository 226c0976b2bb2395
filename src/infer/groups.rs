//! The rows of a table put into groups by one column: by outcome, or by bins of about equal counts.

use super::steps::steps;
use crate::data::{Cells, Kind, Table, Values};
use crate::dist::{Invalid, Labels};
use crate::info::{Joint, Margin};
use crate::numeric::decimal::{brief, grouped, shortest};

/// The most bins that a number column of a joint table is cut into.
const MOST_JOINT_BINS: usize = 10;

/// Some rows in groups.
pub struct Groups {
    /// The group of each row, or [`Cells::MISSING`].
    pub codes: Vec<u32>,
    /// The name of each group.
    pub names: Labels,
    /// For numbers, the mean of each.
    means: Option<Vec<f64>>,
    /// For numbers, the least and the greatest of each group.
    pub ranges: Vec<(f64, f64)>,
    /// Whether some group holds more than one value.
    pub is_binned: bool,
}

impl Groups {
    /// Groups these rows by a column. A continuous one is cut into at most so many bins, and ties stay together.
    pub fn new(table: &Table, column: usize, rows: &[usize], bins: usize) -> Result<Self, Invalid> {
        Self::guided(table, column, rows, bins, &[])
    }

    /// The same, with a bin cut once more where the rows' `classes` change sharply within it.
    pub fn guided(table: &Table, column: usize, rows: &[usize], bins: usize, classes: &[u32]) -> Result<Self, Invalid> {
        let numbers = match &table.fields()[column].cells {
            Cells::Numbers(numbers) => numbers,
            Cells::Labels { labels, codes } => return Ok(Self::of_labels(labels, codes, rows)),
        };
        let counted = table.column(column, Some(rows), Some(Kind::Discrete))?;
        let Values::Numbers { values, counts } = &counted.values else {
            return Err(Invalid::new("the column holds neither numbers nor labels"));
        };
        let is_binned = counted.kind() == Kind::Continuous && values.len() > bins;
        let (mut ends, mut held, mut left) = (Vec::new(), 0.0, counted.count());
        for (end, count) in counts.iter().enumerate() {
            held += count;
            // A bin ends where it comes nearest to an equal share of the rows that are left.
            let share = left / bins.saturating_sub(ends.len()).max(1) as f64;
            if !is_binned || counts.get(end + 1).is_none_or(|next| held + next / 2.0 > share) {
                ends.push(values[end]);
                (left, held) = (left - held, 0.0);
            }
        }
        if is_binned && !classes.is_empty() {
            ends.extend(steps(rows.iter().map(|&row| numbers[row]).zip(classes.iter().copied()), &ends));
            ends.sort_by(f64::total_cmp);
        }
        let (mut ranges, mut means, mut start) = (Vec::new(), Vec::new(), 0);
        for end in ends {
            let stop = start + values[start..].partition_point(|&x| x <= end);
            let held: f64 = counts[start..stop].iter().sum();
            ranges.push((values[start], end));
            means.push((start..stop).map(|index| values[index] * (counts[index] / held)).sum());
            start = stop;
        }
        let code = |x: f64| if x.is_nan() { Cells::MISSING } else { ranges.partition_point(|own| own.1 < x) as u32 };
        let named = |write: &dyn Fn(f64) -> String| -> Vec<String> {
            let name = |&(low, high)| if low == high { write(low) } else { format!("{}..{}", write(low), write(high)) };
            ranges.iter().map(name).collect()
        };
        let short = Some(named(&|x| brief(x, 4))).filter(|names| is_binned && names.windows(2).all(|w| w[0] != w[1]));
        let (names, means) = (short.unwrap_or_else(|| named(&shortest)).iter().collect(), Some(means));
        Ok(Self { codes: rows.iter().map(|&row| code(numbers[row])).collect(), names, means, ranges, is_binned })
    }

    fn of_labels(labels: &Labels, codes: &[u32], rows: &[usize]) -> Self {
        let (mut renumbered, mut names) = (vec![None; labels.len()], Labels::default());
        let code = |&row: &usize| match renumbered.get_mut(codes[row] as usize) {
            Some(own) => *own.get_or_insert_with(|| {
                names.push(&labels[codes[row] as usize]);
                names.len() as u32 - 1
            }),
            None => Cells::MISSING,
        };
        let codes = rows.iter().map(code).collect();
        Self { codes, names, means: None, ranges: Vec::new(), is_binned: false }
    }

    /// How many groups there are, not counting the rows without a value.
    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// The groups as the outcomes of a joint.
    pub fn margin(&self) -> Margin {
        Margin { names: self.names.iter().map(String::from).collect(), numbers: self.means.clone() }
    }
}

/// How many bins so many rows can fill: the cube root, so that the cells of two such columns fill up as well.
pub fn bins_for(rows: usize) -> usize {
    ((rows as f64).cbrt().round() as usize).max(2)
}

/// Those of some rows that have a value in a column.
pub fn rows_with_value(table: &Table, column: usize, rows: &[usize]) -> Vec<usize> {
    let has_value = |row: &usize| match &table.fields()[column].cells {
        Cells::Numbers(numbers) => !numbers[*row].is_nan(),
        Cells::Labels { codes, .. } => codes[*row] != Cells::MISSING,
    };
    rows.iter().copied().filter(has_value).collect()
}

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

/// Says why a column that is mostly numbers is grouped as labels, if it is.
pub(super) fn note_on_flaw(table: &Table, column: usize) -> Option<String> {
    table.fields()[column].flaw.as_ref().map(|flaw| format!("read as labels: {flaw}"))
}

/// Whether a column holds whole numbers and is named as ids are. Those are labels: cut into bins, the row numbers
/// of a file that is sorted by the target would seem to tell it all.
pub(super) fn is_identifier(table: &Table, column: usize) -> bool {
    let name = table.names()[column].to_lowercase();
    let last_word = name.rsplit([' ', '_', '.', '-']).next().unwrap_or_default();
    let is_whole = |numbers: &[f64]| numbers.iter().all(|x| x.is_nan() || x.fract() == 0.0);
    (last_word == "id" || ["index", "row", "rownames"].contains(&name.as_str()))
        && matches!(&table.fields()[column].cells, Cells::Numbers(numbers) if is_whole(numbers))
}
