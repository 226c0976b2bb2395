//! Two columns as counts in the same cells: one for each label, one for the missing values, and bins for numbers.

use crate::data::{Column, Kind, Values, printable};
use crate::dist::{Labels, Numbering, Sample};
use crate::numeric::decimal::{grouped, shortest};

/// The most bins that numbers are cut into.
const MOST_BINS: f64 = 64.0;
/// The most labels that a note names.
const MOST_NAMED: usize = 3;

/// The counts of P and of Q in each cell that has any, and what is worth saying about them.
pub fn cells_and_notes(pair: [&Column; 2], kind: Kind) -> (Vec<[f64; 2]>, Vec<String>) {
    let is_numeric = pair.map(|column| matches!(column.values, Values::Numbers { .. }) && column.distinct() > 0);
    let most = (0..2).filter(|&side| !is_numeric[side]).map(|side| pair[side].distinct()).max();
    let (mut numbering, mut cells) = (Numbering::with_capacity(most.unwrap_or(0)), Vec::<[f64; 2]>::new());
    let mut parsed = [Vec::new(), Vec::new()];
    for (side, column) in pair.iter().enumerate() {
        let Values::Labels { labels, counts } = &column.values else { continue };
        for (label, &count) in labels.iter().zip(counts) {
            // One stray word turns a column of numbers into labels, which must not hide how the numbers moved.
            match is_numeric[1 - side].then(|| label.trim().parse::<f64>().ok().filter(|x| x.is_finite())).flatten() {
                Some(x) => parsed[side].push((x + 0.0, count)),
                None => numbering.entry(label, &mut cells)[side] += count,
            }
        }
    }
    let parsed = parsed.map(distinct);
    let [p, q] = [0, 1].map(|side| match &pair[side].values {
        Values::Numbers { values, counts } => Sample { values, counts },
        Values::Labels { .. } => Sample { values: &parsed[side].0, counts: &parsed[side].1 },
    });

    // The first cells have names, and bins follow them.
    let (mut notes, mut names) = (Vec::new(), numbering.into_labels());
    if kind == Kind::Discrete {
        cells.extend(p.pooled(q).map(|(_, row)| row));
        p.pooled(q).for_each(|(x, _)| names.push(&shortest(x)));
    } else {
        cells.extend(bins(p, q, pair.map(|column| column.count() + column.missing)));
    }
    if let Some(empty) = pair.iter().position(|column| column.distinct() == 0) {
        let side = if pair[1 - empty].distinct() == 0 { "both" } else { ["P", "Q"][empty] };
        notes.push(format!("every value is missing in {side}"));
    } else if cells.len() > 2 && p.values.len() + q.values.len() == 0 && cells.iter().all(|row| row[0] + row[1] == 1.0)
    {
        notes.push("no label occurs twice, so only the share of missing values can be compared".into());
    } else {
        let [holds_p, holds_q] = is_numeric.map(|numeric| if numeric { "numbers" } else { "labels" });
        notes.extend((holds_p != holds_q).then(|| format!("{holds_p} in P, but {holds_q} in Q")));
        notes.extend(
            [(1, "new in Q"), (0, "gone from Q")]
                .into_iter()
                .filter_map(|(side, what)| only_on(&names, &cells, side, what)),
        );
    }
    cells.push(pair.map(|column| column.missing));
    cells.retain(|row| *row != [0.0; 2]);
    (cells, notes)
}

/// The distinct numbers in order, and their counts.
fn distinct(mut entries: Vec<(f64, f64)>) -> (Vec<f64>, Vec<f64>) {
    entries.sort_by(|a, b| a.0.total_cmp(&b.0));
    entries.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.iter().map(|(_, count)| count).sum::<f64>())).unzip()
}

/// Bins with about equal pooled counts. They go by rank, so an outlier is one more value in the last bin.
fn bins(p: Sample, q: Sample, rows: [f64; 2]) -> Vec<[f64; 2]> {
    let size = (p.total() + q.total()) / rows[0].min(rows[1]).powf(0.4).round().clamp(2.0, MOST_BINS);
    let mut bins: Vec<[f64; 2]> = Vec::new();
    for (_, row) in p.pooled(q) {
        match bins.last_mut().filter(|bin| bin[0] + bin[1] + (row[0] + row[1]) / 2.0 <= size.ceil()) {
            Some(bin) => *bin = [bin[0] + row[0], bin[1] + row[1]],
            None => bins.push(row),
        }
    }
    bins
}

/// Names the most frequent of the labels that only one side has.
fn only_on(labels: &Labels, cells: &[[f64; 2]], side: usize, what: &str) -> Option<String> {
    let mut own: Vec<usize> = (0..labels.len()).filter(|&index| cells[index][1 - side] == 0.0).collect();
    own.sort_by(|&a, &b| cells[b][side].total_cmp(&cells[a][side]));
    let names: Vec<_> = own.iter().take(MOST_NAMED).map(|&index| printable(&labels[index])).collect();
    let more = match own.len() - names.len() {
        0 => String::new(),
        more => format!(" and {} more", grouped(more as u64)),
    };
    (!own.is_empty()).then(|| format!("{what}: {}{more}", names.join(", ")))
}
