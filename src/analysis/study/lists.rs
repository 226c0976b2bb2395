//! The reports of a study as lists of findings.

use super::{Finding, List, MOST_LINES, Topic};
use crate::analysis::keys::COUNT;
use crate::analysis::linked::keys::{ACCURACY, GAIN, GAIN_CORRECTED, LOG_LOSS, NEAR, OCCURRENCES, PMI, TARGET_ENTROPY};
use crate::analysis::linked::near::Nearness;
use crate::data::Filter;
use crate::infer::Branch;
use crate::info::{About, Unit};
use crate::numeric::Estimate;
use crate::numeric::decimal::{brief, grouped};
use crate::report::{Entry, Report, Row, Value};

/// A row with some of its keys. The first of them makes its sentence.
pub(super) fn finding(row: &Row, keys: &[&About], unit: Unit) -> Finding {
    let entries: Vec<&Entry> = keys.iter().filter_map(|about| row.get(about.key)).collect();
    let sentence = entries.first().map(|entry| entry.explain(&row.name, unit)).unwrap_or_default();
    Finding {
        name: row.name.clone(),
        cells: entries.iter().filter_map(|entry| entry.estimate(unit)).collect(),
        sentence: row.notes.iter().fold(sentence, |sentence, note| format!("{sentence}; {note}")),
        ..Finding::default()
    }
}

/// Gives each line a bar for its first number, beside the greatest.
fn with_bars(mut lines: Vec<Finding>) -> Vec<Finding> {
    let size = |line: &Finding| line.cells.first().and_then(Estimate::value).unwrap_or(0.0).max(0.0);
    let most = lines.iter().map(size).fold(0.0, f64::max);
    lines.iter_mut().for_each(|line| line.bar = Some(if most > 0.0 { size(line) / most } else { 0.0 }));
    lines
}

fn total(report: &Report, about: &About, unit: Unit) -> f64 {
    let entry = report.values.iter().find(|entry| entry.about == about);
    entry.and_then(|entry| entry.estimate(unit)?.value()).unwrap_or(0.0)
}

pub(super) fn ranking(report: &Report, target: &str, unit: Unit) -> List {
    let (entropy, rows) = (brief(total(report, &TARGET_ENTROPY, unit), 3), grouped(total(report, &COUNT, unit) as u64));
    List {
        title: format!("About {target}: {entropy} {} in {rows} rows", unit.name()),
        headings: vec![GAIN_CORRECTED.label, GAIN.label],
        lines: with_bars(report.rows.iter().map(|row| finding(row, &[&GAIN_CORRECTED, &GAIN], unit)).collect()),
    }
}

pub(super) fn split(column: &str, branches: Vec<Branch>, topic: &Topic, unit: Unit) -> List {
    let line = |Branch { filter: own, rows, entropy, commonest: (outcome, share) }| {
        let mut next = topic.clone();
        let text = own.to_string();
        if let Topic::Rank { filter, .. } = &mut next {
            *filter = Some(filter.take().map_or(own.clone(), |outer| Filter::And(outer.into(), own.clone().into())));
        }
        let name = match own {
            Filter::Test { value: crate::data::Literal::Text(label), .. } => label,
            _ => text
                .rsplitn(3, ' ')
                .take(2)
                .fold(String::new(), |rest, word| format!("{word} {rest}"))
                .replace("== ", ""),
        };
        Finding {
            name: format!("{} → {outcome}", name.trim_end()),
            cells: vec![Estimate::exact(rows as f64), unit.convert(entropy, 1)],
            sentence: format!("Where {text}, {}% are {outcome}. Enter ranks again within it", brief(100.0 * share, 3)),
            next: Some(next),
            ..Finding::default()
        }
    };
    let lines = branches.into_iter().take(MOST_LINES).map(line).collect();
    List { title: format!("Split by {column}"), headings: vec!["rows", "H left"], lines }
}

/// The keys of a report that have one number.
pub(super) fn overall(report: &Report, unit: Unit) -> Vec<Finding> {
    let lines = report.values.iter().filter_map(|entry| {
        let cells = vec![entry.estimate(unit)?];
        Some(Finding {
            name: entry.about.label.into(),
            cells,
            sentence: entry.explain("it", unit),
            ..Finding::default()
        })
    });
    lines.collect()
}

pub(super) fn losses(report: &Report, unit: Unit) -> Vec<List> {
    let worst = report.values.iter().find_map(|entry| match &entry.value {
        Value::Grid(grid) => grid.rows.first().map(|(_, row)| row),
        _ => None,
    });
    let row = |(name, loss): &(String, f64)| {
        let cell = if loss.is_finite() {
            Estimate::exact(*loss)
        } else {
            Estimate::infinite("its true class has probability 0")
        };
        let sentence = format!("{name}. The true class was given a probability of {}", brief((-loss).exp(), 3));
        Finding { name: name.clone(), cells: vec![unit.convert(cell, 1)], sentence, ..Finding::default() }
    };
    let by_class = report.rows.iter().map(|row| finding(row, &[&LOG_LOSS, &ACCURACY, &COUNT], unit));
    vec![
        List { title: format!("Loss, in {}", unit.name()), headings: vec![""], lines: overall(report, unit) },
        List { title: "By true class".into(), headings: vec!["loss", "accuracy", "rows"], lines: by_class.collect() },
        List {
            title: "Worst rows".into(),
            headings: vec!["loss"],
            lines: worst.into_iter().flatten().map(row).collect(),
        },
    ]
}

pub(super) fn words(report: &Report, path: &str, nearness: &Nearness, unit: Unit) -> List {
    let line = |row: &Row| Finding {
        next: Some(Topic::Near(path.into(), Nearness { word: row.name.clone(), ..nearness.clone() })),
        ..finding(row, &[&PMI, &NEAR, &OCCURRENCES], unit)
    };
    let count = grouped(total(report, &OCCURRENCES, unit) as u64);
    List {
        title: format!("Within {} of {} ({count} times)", nearness.window, nearness.word),
        headings: vec![PMI.label, NEAR.label, OCCURRENCES.label],
        lines: with_bars(report.rows.iter().take(MOST_LINES).map(line).collect()),
    }
}
