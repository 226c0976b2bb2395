//! Finding the separator: the one under which the most neighbouring lines look like rows of one width.

use std::collections::BTreeMap;

use super::records::{NONE, SPACES};
use super::sample::{Content, Line, sample};
use crate::data::error::Error;
use crate::data::query::Dialect;
use crate::data::wording::quoted;

/// In order of preference: a comma is the likeliest to occur within a field.
const MARKS: [u8; 4] = [b'\t', b';', b'|', b','];

/// What a line adds to a separator's score.
const WITH_NUMBERS: usize = 16;
const WITH_LABELS: usize = 8;
const DOUBTFUL: usize = 1;
/// With so many words to a field, a line is likelier a sentence cut at its commas than a row.
const CLAUSE_WORDS: usize = 3;

/// The separator that is given, declared by Excel's `sep=` line, or found.
pub(super) fn separator(text: &str, dialect: &Dialect) -> Result<u8, Error> {
    match dialect.separator.or(declared(text)) {
        Some(given) if given.is_ascii() && !matches!(given, '"' | '\r' | '\n') => Ok(given as u8),
        Some(given) => Err(Error::new(format!(
            "{} cannot be the separator; `sep:` takes an ASCII character other than a quote or a line end",
            quoted(&given.to_string())
        ))),
        None => find(text, dialect),
    }
}

pub(super) fn declared(text: &str) -> Option<char> {
    let mut rest = text.split(['\n', '\r']).next()?.trim_matches('"').strip_prefix("sep=")?.chars();
    rest.next().filter(|&separator| rest.all(|c| c == separator))
}

fn find(text: &str, dialect: &Dialect) -> Result<u8, Error> {
    let lines = sample(text, NONE);
    let (mut best, mut best_score) = (NONE, 0);
    for mark in MARKS.into_iter().filter(|&mark| lines.iter().any(|line| line.record.raw().contains(mark as char))) {
        let (_, score) = table_width(&sample(text, mark), mark);
        if score > best_score {
            (best, best_score) = (mark, score);
        }
    }
    let mut alone = one_column_score(&lines);
    if best == b','
        && !lines.is_empty()
        && lines.iter().all(|line| line.contents == [Content::Number])
        && alone == best_score
    {
        return commas_without_header(&lines, dialect);
    }
    if alone > best_score {
        best = NONE;
    }
    alone = alone.max(best_score);
    let is_spaced = |line: &Line| line.record.raw().trim().contains([' ', '\t']);
    if lines.iter().any(is_spaced) {
        let spaced = sample(text, SPACES);
        let (width, score) = table_width(&spaced, SPACES);
        // Two words a line are as likely names as columns; three on every line are not.
        let wins = score > alone || (score == alone && best == NONE && width > 2);
        if wins && !is_one_column_of_phrases(&spaced, width) {
            best = SPACES;
        }
    }
    Ok(best)
}

/// Lines like `1,5` with nothing above them are two columns, or one with decimal commas.
fn commas_without_header(lines: &[Line], dialect: &Dialect) -> Result<u8, Error> {
    match dialect.decimal {
        Some(',') => Ok(NONE),
        Some(_) => Ok(b','),
        None => Err(Error::new(format!(
            "{} may be two columns or one number with a decimal comma; settle it with `sep: \",\"` or `decimal: \",\"`",
            quoted(lines[0].record.raw())
        ))
        .at(lines[0].record.line)),
    }
}

/// Whether this is `room` above `Room 1`, `Room 2`, … and not a table.
fn is_one_column_of_phrases(lines: &[Line], width: usize) -> bool {
    let Some(first) = lines.iter().position(|line| line.width() == width).filter(|&first| first > 0) else {
        return false;
    };
    let (above, row) = (&lines[first - 1], &lines[first]);
    let is_name = above.width() == 1 && !above.record.raw().starts_with(['"', '#']) && !row.follows_blank;
    let is_header =
        row.count(Content::Number) == 0 && lines.get(first + 1).is_some_and(|next| next.count(Content::Number) > 0);
    is_name && !is_header && row.count(Content::Text) > 0
}

/// The width of the table under `separator` and its score; 1 and 0 if no lines agree on more than one field.
pub(super) fn table_width(lines: &[Line], separator: u8) -> (usize, usize) {
    let lines: Vec<&Line> = lines.iter().filter(|line| !line.record.raw().starts_with("# ")).collect();
    let mut scores = BTreeMap::new();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.width() > 1) {
        let agrees = |other: Option<&&Line>| other.is_some_and(|other| other.width() == line.width());
        let has_like_neighbour = lines.len() == 1 || agrees(lines.get(index + 1)) || agrees(lines[..index].last());
        *scores.entry(line.width()).or_default() += if has_like_neighbour { weight(line, separator) } else { DOUBTFUL };
    }
    scores.into_iter().rev().max_by_key(|&(_, score)| score).unwrap_or((1, 0))
}

fn weight(line: &Line, separator: u8) -> usize {
    let numbers = line.count(Content::Number);
    let mut texts = line.cells.iter().zip(&line.contents).filter(|(_, content)| **content == Content::Text);
    let is_quoted = line.record.raw().contains('"');
    let is_miscut = |cell: &str| {
        let has_half_a_quote = cell.starts_with('"') != cell.ends_with('"') && cell.matches('"').count() == 1;
        has_half_a_quote
            || cell.contains("\",\"")
            || (separator == SPACES && !is_quoted && cell.contains([',', ';', '|']))
    };
    if texts.any(|(cell, _)| is_miscut(cell)) {
        DOUBTFUL
    } else if numbers > 0 && (separator != SPACES || 2 * numbers >= line.width() || !line.record.raw().contains('\t')) {
        WITH_NUMBERS
    } else if line.is_prose() || line.record.raw().split_whitespace().count() >= CLAUSE_WORDS * line.width() {
        2 * DOUBTFUL
    } else {
        WITH_LABELS
    }
}

/// The score of reading each line as one value.
fn one_column_score(lines: &[Line]) -> usize {
    let (mut score, mut is_under_two_names) = (0, false);
    for line in lines.iter().filter(|line| !line.record.raw().starts_with("# ")) {
        let raw = line.record.raw().trim();
        let is_one_quoted_field = raw.starts_with('"') && raw.ends_with('"') && raw.matches('"').count() == 2;
        let has_mark = !is_one_quoted_field && raw.bytes().any(|byte| MARKS.contains(&byte));
        score += match line.contents[0] {
            Content::Number if has_mark && is_under_two_names => 0,
            // `10 200` is a number, but more likely two.
            Content::Number if raw.contains(' ') => WITH_LABELS,
            Content::Number => WITH_NUMBERS,
            _ if has_mark => 0,
            _ if line.is_prose() && raw.split(' ').count() != lines[0].record.raw().trim().split(' ').count() => {
                DOUBTFUL
            }
            _ => WITH_LABELS,
        };
        if line.contents[0] == Content::Text {
            is_under_two_names = has_mark;
        }
    }
    score
}
