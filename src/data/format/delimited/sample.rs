//! The first rows of a file, and what a line can be besides data.

use std::borrow::Cow;

use super::records::{Record, Records, after_line_end};
use crate::data::cell::{is_missing_number, is_number};

/// How many records are examined for the layout.
const SAMPLED: usize = 300;
/// The number of words from which a cell is a sentence and not a name.
const PROSE_WORDS: usize = 5;

/// A record that is neither blank nor a rule.
pub(super) struct Line<'a> {
    pub record: Record<'a>,
    pub cells: Vec<Cow<'a, str>>,
    pub contents: Vec<Content>,
    pub follows_blank: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Missing,
    Number,
    Text,
}

impl<'a> Line<'a> {
    pub fn new(record: Record<'a>, follows_blank: bool) -> Self {
        let cells: Vec<_> = record.fields().collect();
        let content = |cell: &Cow<str>| match cell {
            _ if is_number(cell) => Content::Number,
            _ if is_missing_number(cell) => Content::Missing,
            _ => Content::Text,
        };
        Line { contents: cells.iter().map(content).collect(), cells, record, follows_blank }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// The number of cells that are not empty.
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub fn count(&self, content: Content) -> usize {
        self.contents.iter().filter(|&&other| other == content).count()
    }

    /// How many of the `numeric` columns hold `content` on this line.
    pub fn count_among(&self, numeric: &[bool], content: Content) -> usize {
        self.contents.iter().zip(numeric).filter(|&(&other, &is_numeric)| is_numeric && other == content).count()
    }

    pub fn is_prose(&self) -> bool {
        self.cells.iter().any(|cell| cell.split_whitespace().nth(PROSE_WORDS - 1).is_some())
    }
}

/// The first records of `text`. A line with a bad quote is passed over, since prose may have one.
pub(super) fn sample(text: &str, separator: u8) -> Vec<Line<'_>> {
    let (mut records, mut record) = (Records::new(text, separator, 0, 1), Record::default());
    let (mut lines, mut follows_blank, mut faults) = (Vec::new(), false, 0);
    while lines.len() + faults < SAMPLED {
        match records.read(&mut record) {
            Ok(false) => break,
            Ok(true) if is_blank(&record) => follows_blank = true,
            Ok(true) if is_rule(record.raw()) => {}
            Ok(true) => lines.push(Line::new(record.clone(), std::mem::take(&mut follows_blank))),
            Err(_) => {
                let Some(length) = text[record.start..].find(['\n', '\r']) else { break };
                let next = after_line_end(text, record.start + length);
                records = Records::new(text, separator, next, record.line + 1);
                faults += 1;
            }
        }
    }
    lines
}

/// Whether a record holds nothing. A lone `""` is not blank: it is how one column spells a missing value.
pub(super) fn is_blank(record: &Record) -> bool {
    record.fields().all(|field| field.is_empty()) && record.raw().trim() != "\"\""
}

/// Whether a line is a rule of dashes or a code fence.
pub(super) fn is_rule(line: &str) -> bool {
    let is_drawn =
        line.chars().all(|c| matches!(c, '-' | '=' | '_' | '─' | '+' | '|' | ':' | ',' | ';' | ' ' | '\t' | '"'));
    line.starts_with("```") || (is_drawn && ["---", "===", "___", "───"].iter().any(|stroke| line.contains(stroke)))
}

/// Whether a record of a table `width` wide is a comment. `#fff,3` and a header `#,name` are not.
pub(super) fn is_comment(record: &Record, width: usize) -> bool {
    let raw = record.raw();
    raw.starts_with('#') && !raw.starts_with("#N/A") && (record.width() != width || raw == "#" || raw.starts_with("# "))
}
