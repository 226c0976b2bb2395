//! A key whose value is a vector, a matrix or a table of named numbers.

use serde_json::{Value as Json, json};

use super::json::number;
use super::{infinity, shown};
use crate::data::printable;
use crate::numeric::decimal::brief;
use crate::numeric::{Estimate, Method};

/// How many rows and how many numbers of each are written as text. JSON has them all.
const MOST_ROWS: usize = 12;
const MOST_COLUMNS: usize = 10;

/// Numbers by name.
pub type GridRow = Vec<(String, f64)>;

/// Several numbers, in nats. They may be infinite, and are never NaN.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// Each row's name and numbers. A vector is one row without a name.
    pub rows: Vec<(Option<String>, GridRow)>,
    /// Whether JSON keeps the names, in objects, or only the order, in arrays.
    pub is_keyed: bool,
    /// A bound on the error of each number: 0 if they are exact.
    pub error: f64,
}

impl Grid {
    /// Numbers under their names.
    pub fn vector(names: &[String], values: &[f64], is_keyed: bool) -> Self {
        Self { rows: vec![(None, names.iter().cloned().zip(values.iter().copied()).collect())], is_keyed, error: 0.0 }
    }

    /// An array of arrays, with names for its rows and its columns.
    pub fn matrix([rows, columns]: [&[String]; 2], value: impl Fn(usize, usize) -> f64) -> Self {
        let row = |x: usize| columns.iter().enumerate().map(|(y, name)| (name.clone(), value(x, y))).collect();
        let rows = rows.iter().enumerate().map(|(x, name)| (Some(name.clone()), row(x))).collect();
        Self { rows, is_keyed: false, error: 0.0 }
    }

    /// An object of objects.
    pub fn nested(rows: impl IntoIterator<Item = (String, GridRow)>) -> Self {
        Self { rows: rows.into_iter().map(|(name, row)| (Some(name), row)).collect(), is_keyed: true, error: 0.0 }
    }

    pub(super) fn method(&self) -> Method {
        if self.error > 0.0 { Method::Numeric } else { Method::Exact }
    }

    /// As JSON, in a unit of this many nats.
    pub(super) fn to_json(&self, nats: f64) -> Json {
        let cell = |value: f64| match value {
            f64::INFINITY => json!("inf"),
            f64::NEG_INFINITY => json!("-inf"),
            _ => number(value / nats),
        };
        let gather = |items: Vec<(String, Json)>| -> Json {
            if self.is_keyed { items.into_iter().collect() } else { items.into_iter().map(|item| item.1).collect() }
        };
        let row = |row: &GridRow| gather(row.iter().map(|(name, value)| (name.clone(), cell(*value))).collect());
        match self.rows.as_slice() {
            [(None, only)] => row(only),
            rows => gather(rows.iter().map(|(name, own)| (name.clone().unwrap_or_default(), row(own))).collect()),
        }
    }

    /// On one line, with so many digits.
    pub(super) fn inline(&self, nats: f64, digits: usize) -> String {
        let listed = |items: Vec<String>, all: usize| {
            format!("({}{})", items.join(", "), if all > items.len() { ", …" } else { "" })
        };
        let row = |row: &GridRow| {
            listed(row.iter().take(MOST_COLUMNS).map(|(_, value)| brief(value / nats, digits)).collect(), row.len())
        };
        let text = match self.rows.as_slice() {
            [(None, only)] => row(only),
            rows => listed(rows.iter().take(MOST_COLUMNS).map(|(_, own)| row(own)).collect(), rows.len()),
        };
        if self.error > 0.0 { format!("≈ {text}") } else { text }
    }

    /// As lines of cells, in a unit of this many nats.
    pub(super) fn lines(&self, nats: f64) -> Vec<Vec<String>> {
        let name = |name: &str| match printable(name) {
            text if text.trim() == text && !text.is_empty() => format!("  {text}"),
            text => format!("  \"{text}\""),
        };
        let cell = |value: f64| match infinity(value) {
            Some(symbol) => symbol,
            _ if self.error > 0.0 => shown(&Estimate::numeric(value / nats, self.error / nats), 6),
            _ => brief(value / nats, 6),
        };
        let more = |all: usize, most: usize| (all > most).then(|| format!("  and {} more", all - most));
        let (height, width) = (MOST_ROWS, MOST_COLUMNS);
        if let [(None, only)] = self.rows.as_slice() {
            let lines = only.iter().take(height).map(|(key, value)| vec![name(key), cell(*value)]);
            return lines.chain(more(only.len(), height).map(|text| vec![text])).collect();
        }
        let keys = |row: &GridRow| row.iter().take(width).map(|(key, _)| name(key).split_off(2)).collect::<Vec<_>>();
        let first = self.rows.first().map(|(_, row)| keys(row));
        let heading = first.filter(|first| self.rows.iter().take(height).all(|(_, row)| keys(row) == *first));
        let line = |(own, row): &(Option<String>, GridRow)| {
            let cells = keys(row).into_iter().zip(row).map(|(key, (_, value))| match heading {
                Some(_) => cell(*value),
                None => format!("{key}={}", cell(*value)),
            });
            [name(own.as_deref().unwrap_or_default())].into_iter().chain(cells).chain(more(row.len(), width)).collect()
        };
        let top = heading.iter().map(|keys| [vec![String::new()], keys.clone()].concat());
        top.chain(self.rows.iter().take(height).map(line))
            .chain(more(self.rows.len(), height).map(|text| vec![text]))
            .collect()
    }
}
