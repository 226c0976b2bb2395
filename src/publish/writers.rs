//! A table as CSV, JSON and Markdown.

use serde_json::{Value as Json, json};

use super::{Cell, Table};
use crate::data::printable;
use crate::numeric::{Estimate, Method};
use crate::report::{estimate_json, shown};

/// Significant digits in Markdown, which is for reading. The other formats have them all.
const DIGITS: usize = 6;

/// A result with its method, error and note, as a report's JSON has it.
fn described(estimate: &Estimate) -> Json {
    let mut json = estimate_json(estimate, None);
    json.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, field| *field != ""));
    json
}

/// Text as one field of CSV. A spreadsheet would run what starts like a formula, and an apostrophe keeps it text.
fn csv_text(text: &str) -> String {
    let text = printable(text);
    let is_number = text.parse().is_ok_and(f64::is_finite) && !text.starts_with('+');
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number { "'" } else { "" };
    match text.contains([',', '"', ';']) || text.trim() != text {
        true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
        false => format!("{guard}{text}"),
    }
}

/// Text that Markdown shows as it is, on one line.
pub fn markdown_text(text: &str) -> String {
    let escaped = |c: char| "\\`*_[]<>|&~$".contains(c).then_some('\\').into_iter().chain([c]);
    printable(text).chars().flat_map(escaped).collect()
}

impl Table {
    fn column(&self, index: usize) -> impl Iterator<Item = Estimate> {
        self.rows.iter().filter_map(move |(_, cells)| cells.get(index)?.estimate())
    }

    /// A column of numbers is followed by their methods and errors unless all are exact, and by any reasons.
    pub(super) fn to_csv(&self) -> String {
        let extras = |index: usize| {
            let is_inexact = self.column(index).any(|own| own.method().is_some_and(|method| method != Method::Exact));
            let has_reasons = self.column(index).any(|own| own.reason().is_some_and(|reason| !reason.is_empty()));
            let wanted = [("method", is_inexact), ("error", is_inexact), ("note", has_reasons)];
            wanted.into_iter().filter_map(|(field, is_wanted)| is_wanted.then_some(field)).collect()
        };
        let extras: Vec<Vec<&str>> = (0..self.headings.len().saturating_sub(1)).map(extras).collect();
        let of_names = Vec::new();
        let headings = self.headings.iter().zip([&of_names].into_iter().chain(&extras)).flat_map(|(own, extras)| {
            let before = if own == "value" { String::new() } else { format!("{own} ") };
            [csv_text(own)].into_iter().chain(extras.iter().map(move |field| csv_text(&format!("{before}{field}"))))
        });
        let fields = |(cell, extras): (&Cell, &Vec<&str>)| {
            let json = match cell {
                Cell::Empty => Json::Null,
                Cell::Text(text) => json!({ "text": text }),
                number => number.estimate().as_ref().map(described).unwrap_or_default(),
            };
            let first = if json["text"].is_null() { "value" } else { "text" };
            let field = |name: &&str| match &json[name] {
                Json::Null => String::new(),
                Json::String(text) if *name == "value" => text.clone(),
                Json::String(text) => csv_text(text),
                number => number.to_string(),
            };
            [first].iter().chain(extras).map(field).collect::<Vec<_>>()
        };
        let rows = self.rows.iter().map(|(name, cells)| {
            [csv_text(name)].into_iter().chain(cells.iter().zip(&extras).flat_map(fields)).collect::<Vec<_>>()
        });
        [headings.collect()].into_iter().chain(rows).map(|line| line.join(",") + "\n").collect()
    }

    /// Rows are arrays, since two headings may be the same.
    pub(super) fn to_json(&self) -> Json {
        let cell = |cell: &Cell| match cell {
            Cell::Empty => Json::Null,
            Cell::Text(text) => json!(text),
            Cell::Number(estimate) => described(estimate),
            Cell::Bare(_) => cell.estimate().map(|own| described(&own)["value"].take()).unwrap_or_default(),
        };
        let rows = self
            .rows
            .iter()
            .map(|(name, cells)| Json::from_iter([json!(name)].into_iter().chain(cells.iter().map(cell))));
        json!({ "title": self.title, "columns": self.headings, "rows": Json::from_iter(rows) })
    }

    pub(super) fn to_markdown(&self) -> String {
        let cell = |cell: &Cell| match cell {
            Cell::Text(text) => markdown_text(text),
            other => other.estimate().map(|own| shown(&own, DIGITS)).unwrap_or_default(),
        };
        let rule = |index: usize| if index > 0 && self.column(index - 1).next().is_some() { "---:" } else { "---" };
        let top = [
            self.headings.iter().map(|heading| markdown_text(heading)).collect(),
            (0..self.headings.len()).map(|index| rule(index).into()).collect(),
        ];
        let rows = self
            .rows
            .iter()
            .map(|(name, cells)| [markdown_text(name)].into_iter().chain(cells.iter().map(cell)).collect());
        let lines: String =
            top.into_iter().chain(rows).map(|line: Vec<_>| format!("| {} |\n", line.join(" | "))).collect();
        format!("**{}**\n\n{lines}", markdown_text(self.title.trim()))
    }
}
