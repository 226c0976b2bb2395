//! A report as aligned text.

use unicode_width::UnicodeWidthStr;

use super::{Entry, Report, Value, shown};
use crate::data::printable;
use crate::info::Unit;
use crate::numeric::decimal::brief;
use crate::numeric::{Estimate, Method};

/// Significant digits of a key.
const KEY_DIGITS: usize = 10;
/// Those of a cell in a table of rows.
const CELL_DIGITS: usize = 6;
/// How many numbers of a named list are written out. JSON has them all.
const MOST_NAMED: usize = 12;

/// Lines of cells, with each column as wide as its widest cell. A line's last cell runs on freely.
fn aligned(lines: &[Vec<String>]) -> String {
    let mut widths = vec![0; lines.iter().map(Vec::len).max().unwrap_or(0)];
    for line in lines {
        line.iter()
            .zip(&mut widths)
            .take(line.len().saturating_sub(1))
            .for_each(|(cell, width)| *width = cell.width().max(*width));
    }
    let padded = |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width.saturating_sub(cell.width()) + 2);
    lines
        .iter()
        .map(|line| line.iter().zip(&widths).map(padded).collect::<String>().trim_end().to_owned() + "\n")
        .collect()
}

/// A heading with its unit, if it has one.
pub fn with_unit(name: &str, unit: &str) -> String {
    if unit.is_empty() { name.into() } else { format!("{name} ({unit})") }
}

impl Entry {
    /// Its value as text, to so many digits.
    pub fn text(&self, unit: Unit, digits: usize) -> String {
        let values = match &self.value {
            Value::Named(values, _) => values,
            Value::Grid(grid) => return grid.inline(unit.nats().powi(self.about.power), digits),
            Value::Number(_) => return self.estimate(unit).map(|own| shown(&own, digits)).unwrap_or_default(),
        };
        let written = values
            .iter()
            .take(MOST_NAMED)
            .map(|(name, value)| format!("{}={}", printable(name), brief(*value, digits.min(CELL_DIGITS))));
        let rest = values.len().checked_sub(MOST_NAMED + 1).map(|more| format!("and {} more", more + 1));
        written.chain(rest).collect::<Vec<_>>().join(", ")
    }

    /// A grid, under its key.
    fn block(&self, unit: Unit) -> Option<String> {
        let Value::Grid(grid) = &self.value else { return None };
        let remarks = [unit.raised(self.about.power), printable(self.remark().unwrap_or_default()).into()];
        let remarks: String = remarks.iter().filter(|text| !text.is_empty()).map(|text| format!(" ({text})")).collect();
        Some(format!("{}{remarks}\n{}", self.about.key, aligned(&grid.lines(unit.nats().powi(self.about.power)))))
    }

    fn line(&self, unit: Unit) -> Vec<String> {
        let text = self.text(unit, KEY_DIGITS);
        let text = if text.starts_with('≈') { text } else { format!("  {text}") };
        let Some(estimate) = self.estimate(unit) else { return vec![self.about.key.into(), text] };
        let error = match &estimate {
            Estimate::Finite { method: Method::Numeric, error, .. } if error.fits() => {
                Some(format!("± {}", brief(error.get(), 1)))
            }
            _ => None,
        };
        let remarks: Vec<String> = error.into_iter().chain(self.remark().map(|own| printable(own).into())).collect();
        let unit = if estimate.parts().is_some() { unit.raised(self.about.power) } else { String::new() };
        vec![self.about.key.into(), text, unit, remarks.join("; ")]
    }
}

impl Report {
    /// The report as blocks of aligned lines. Nothing in it can act on a terminal.
    pub fn to_text(&self, unit: Unit) -> String {
        let fact = |(name, text): &(&str, String)| {
            vec![if name.len() == 1 { name.to_uppercase() } else { name.to_string() }, printable(text).into()]
        };
        let heading = self.rows.first().map(|row| {
            let title = |entry: &Entry| with_unit(entry.about.key, &unit.raised(entry.about.power));
            [String::new()].into_iter().chain(row.values.iter().map(title)).chain([String::new()]).collect()
        });
        let rows = self.rows.iter().map(|row| {
            let cells = row.values.iter().map(|entry| entry.text(unit, CELL_DIGITS));
            [printable(&row.name).into()]
                .into_iter()
                .chain(cells)
                .chain([printable(&row.notes.join("; ")).into()])
                .collect()
        });
        let blocks: [Vec<Vec<String>>; 5] = [
            self.facts.iter().map(fact).collect(),
            heading.into_iter().chain(rows).collect(),
            self.values.iter().filter(|entry| entry.block(unit).is_none()).map(|entry| entry.line(unit)).collect(),
            self.lists
                .iter()
                .filter(|(_, list)| !list.is_empty())
                .map(|(name, list)| vec![name.to_string(), printable(&list.join(", ")).into()])
                .collect(),
            self.notes.iter().map(|note| vec![format!("note: {}", printable(note))]).collect(),
        ];
        let mut texts: Vec<String> = blocks.iter().map(|block| aligned(block)).collect();
        texts.splice(3..3, self.values.iter().filter_map(|entry| entry.block(unit)));
        texts.retain(|text| !text.is_empty());
        texts.join("\n")
    }
}
