//! Finding the classes and their probabilities among the columns of a table.

use super::Predictions;
use crate::data::{Cells, Table};
use crate::dist::Invalid;
use crate::infer::groups::{Groups, rows_with_value};
use crate::info::{is_nearly_one, misses_one, numbered};
use crate::numeric::decimal::{brief, grouped, shortest};

/// How a table holds predictions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// The one column with the probability of the positive class, of two.
    pub score: Option<String>,
    /// That class. Without it, it is the later of the two in order: 1, yes or true.
    pub positive: Option<String>,
    /// The columns of the classes, where the table has others that could be taken for them.
    pub classes: Option<Vec<String>>,
    /// Whether the numbers are logits.
    pub logits: bool,
}

/// The column of true classes, which may be in a table of its own.
#[derive(Clone, Copy)]
pub struct Truth<'a> {
    /// Its table.
    pub table: &'a Table,
    /// Its place there.
    pub column: usize,
}

/// The name of each class, and the column of each, or the one column of a score.
type Found = (Vec<String>, Vec<usize>);

impl Predictions {
    /// Reads a table's predictions. Rows without a true class are left out.
    pub fn read(table: &Table, truth: Truth, layout: &Layout) -> Result<Self, Invalid> {
        if table.rows() != truth.table.rows() {
            let [own, labels] = [table, truth.table].map(|table| grouped(table.rows() as u64));
            return Err(Invalid::new(format!("there are {own} rows of predictions, but {labels} labels")));
        }
        let rows = rows_with_value(truth.table, truth.column, &Vec::from_iter(0..table.rows()));
        let labels = Groups::new(truth.table, truth.column, &rows, usize::MAX)?;
        if rows.is_empty() {
            return Err(Invalid::new("the target has no values"));
        }
        let (seen, mut notes) = (&labels.margin().names, table.notes().to_vec());
        let lost = (table.rows() - rows.len()) as u64;
        notes.extend((lost > 0).then(|| format!("rows left out for a missing target: {}", grouped(lost))));
        let others = (0..table.names().len()).filter(|&own| !std::ptr::eq(table, truth.table) || own != truth.column);
        let (classes, columns) = match &layout.score {
            Some(score) => (two_classes(seen, score, layout, &mut notes)?, vec![table.find(score)?]),
            None => class_columns(table, others.collect(), seen, layout, &mut notes)?,
        };
        let class_of = |name: &String| classes.iter().position(|class| class == name).ok_or_else(|| no_column(name));
        let renumbered = seen.iter().map(class_of).collect::<Result<Vec<_>, _>>()?;
        let columns = columns.iter().map(|&column| numbers(table, column)).collect::<Result<Vec<_>, _>>()?;
        let mut predictions = Self {
            ln_p: Vec::with_capacity(rows.len() * classes.len()),
            truth: labels.codes.iter().map(|&code| renumbered[code as usize]).collect(),
            places: rows.iter().map(|&row| (row + 1, table.line(row))).collect(),
            classes,
            notes,
        };
        let mut rescaled = 0;
        for (index, &row) in rows.iter().enumerate() {
            let values: Vec<f64> = columns.iter().map(|column| column[row]).collect();
            let ln_p = logarithms(&values, layout)
                .map_err(|complaint| Invalid::new(format!("{} {complaint}", predictions.place(index))))?;
            rescaled += u64::from(!layout.logits && values.len() > 1 && misses_one(values.iter().sum(), values.len()));
            predictions.ln_p.extend(ln_p);
        }
        let note = format!("rows that nearly sum to 1 and were normalised: {}", grouped(rescaled));
        predictions.notes.extend((rescaled > 0).then_some(note));
        Ok(predictions)
    }
}

fn no_column(class: &str) -> Invalid {
    Invalid::new(format!(
        "the class `{class}` has no column; name one column after each class, or give --score COL for two classes"
    ))
}

fn numbers(table: &Table, column: usize) -> Result<&[f64], Invalid> {
    match &table.fields()[column] {
        crate::data::Field { cells: Cells::Numbers(numbers), .. } => Ok(numbers),
        crate::data::Field { flaw: Some(flaw), .. } => Err(flaw.clone().into()),
        _ => Err(Invalid::new(format!("the column {} holds labels, not predictions", table.names()[column]))),
    }
}

/// The logarithms of the probabilities that one row stands for.
fn logarithms(values: &[f64], layout: &Layout) -> Result<Vec<f64>, String> {
    const HELP: &str = "if these are logits, add --logits";
    let sum: f64 = values.iter().sum();
    match *values {
        _ if values.iter().any(|value| value.is_nan()) => Err("has a prediction that is missing or infinite".into()),
        [logit] if layout.logits && layout.score.is_some() => Ok(log_softmax(&[0.0, logit])),
        _ if layout.logits => Ok(log_softmax(values)),
        [score] if layout.score.is_some() => match (0.0..=1.0).contains(&score) {
            true => Ok(vec![(-score).ln_1p(), score.ln()]),
            false => Err(format!("has the score {}, which is no probability; {HELP}", shortest(score))),
        },
        _ if values.iter().any(|&value| value < 0.0) => Err(format!("has a negative probability; {HELP}")),
        _ if !is_nearly_one(sum, values.len()) => Err(format!("sums to {}, not to 1; {HELP}", brief(sum, 6))),
        _ => Ok(log_softmax(&values.iter().map(|value| value.ln()).collect::<Vec<_>>())),
    }
}

/// The greatest is taken out first, so that nothing overflows and a tiny loss keeps its digits.
fn log_softmax(logits: &[f64]) -> Vec<f64> {
    let top = (0..logits.len()).max_by(|&a, &b| logits[a].total_cmp(&logits[b])).unwrap_or(0);
    let rest: f64 = (0..logits.len()).filter(|&own| own != top).map(|own| (logits[own] - logits[top]).exp()).sum();
    logits.iter().map(|logit| logit - logits[top] - rest.ln_1p()).collect()
}

/// The negative class and the positive one.
fn two_classes(seen: &[String], score: &str, layout: &Layout, notes: &mut Vec<String>) -> Result<Vec<String>, Invalid> {
    let mut classes = seen.to_vec();
    if classes.len() > 2 {
        return Err(Invalid::new(format!("--score is for two classes, and the target has {}", classes.len())));
    }
    // Numbers are in rising order already.
    if classes.iter().any(|class| class.parse::<f64>().is_err()) {
        classes.sort_by_key(|class| class.to_lowercase());
    }
    let in_name = |class: &&String| score.rsplit(['_', '.', ' ']).next() == Some(class.as_str());
    let positive = match (&layout.positive, classes.as_slice()) {
        (Some(positive), [_, _]) if !classes.contains(positive) => {
            return Err(Invalid::new(format!("--positive must be {} or {}", classes[0], classes[1])));
        }
        (Some(positive), _) => positive.clone(),
        (None, _) if let Some(named) = classes.iter().find(in_name) => named.clone(),
        (None, [_, later]) => later.clone(),
        (None, [only]) if only == "0" || only == "1" => "1".into(),
        _ => return Err(Invalid::new("the target has only one class; name the one that is scored with --positive")),
    };
    let guessed = format!("{score} is taken as the score of the class {positive}; --positive names the other");
    notes.extend(layout.positive.is_none().then_some(guessed));
    let negative = classes.into_iter().find(|class| *class != positive).unwrap_or(format!("not {positive}"));
    Ok(vec![negative, positive])
}

/// The classes of a table with a column for each. A class need not occur among the labels that were `seen`.
fn class_columns(
    table: &Table,
    mut others: Vec<usize>,
    seen: &[String],
    layout: &Layout,
    notes: &mut Vec<String>,
) -> Result<Found, Invalid> {
    let names = table.names();
    if let Some(chosen) = &layout.classes {
        others = chosen.iter().map(|name| table.find(name)).collect::<Result<_, _>>()?;
    }
    if names == &numbered(names.len() + 1)[1..] {
        // A bare matrix: its columns are the classes 0, 1, …, unless the labels can only be counting from 1.
        let from_one = seen.contains(&others.len().to_string()) && !seen.contains(&"0".into());
        notes.push(format!("the columns are taken as the classes {}, …", if from_one { "1, 2" } else { "0, 1" }));
        return Ok((numbered(others.len() + usize::from(from_one)).split_off(usize::from(from_one)), others));
    }
    // Columns may share a prefix, as p_cat and p_dog do.
    let has_all = |prefix: &&str| seen.iter().all(|class| names.contains(&format!("{prefix}{class}")));
    let prefixes = others.iter().filter_map(|&column| names[column].strip_suffix(seen[0].as_str()));
    let mut prefixes: Vec<&str> = prefixes.filter(has_all).collect();
    prefixes.sort_by_key(|prefix| prefix.len());
    if let [first, second, ..] = prefixes[..]
        && !first.is_empty()
    {
        return Err(Invalid::new(format!("both {first}… and {second}… name the classes; choose with --classes")));
    }
    let prefix = prefixes.first().copied().unwrap_or_default();
    let class = |column: usize| names[column].strip_prefix(prefix).unwrap_or(&names[column]).to_owned();
    if let Some(lacking) = seen.iter().find(|&name| !others.iter().any(|&column| class(column) == *name)) {
        return Err(no_column(lacking));
    }
    if layout.classes.is_none() {
        others.retain(|&column| names[column].starts_with(prefix));
        let (known, mut unseen): (Vec<usize>, Vec<usize>) = others.iter().partition(|&&own| seen.contains(&class(own)));
        let could_be_class = |values: &[f64]| match layout.logits {
            true => !prefix.is_empty() || values.iter().any(|value| value.fract() != 0.0),
            false => values.iter().all(|value| (0.0..=1.0).contains(value)),
        };
        unseen.retain(|&column| numbers(table, column).is_ok_and(could_be_class));
        let total = |columns: &[usize]| -> f64 {
            let values = columns.iter().flat_map(|&column| numbers(table, column)).flatten();
            values.filter(|value| !value.is_nan()).sum()
        };
        let short = table.rows() as f64 - total(&known);
        if !layout.logits && (short - total(&unseen)).abs() >= short.abs() {
            unseen.clear();
        }
        others.retain(|column| known.contains(column) || unseen.contains(column));
        let listed = unseen.iter().map(|&column| names[column].as_str()).collect::<Vec<_>>().join(", ");
        let note = format!("taken as classes that never occur: {listed}; --classes names the columns to use");
        notes.extend((!unseen.is_empty()).then_some(note));
    }
    Ok((others.iter().map(|&column| class(column)).collect(), others))
}
