//! Telling a header from the titles above it and the rows below it.

use std::collections::HashSet;

use super::sample::{Content, Line};

/// So many rows of data in succession show that the table has begun.
const RUN: usize = 3;
/// Units such as `kg` and `m/s²` are at most this long, unless they are in brackets.
const UNIT_LENGTH: usize = 5;

/// The first lines of a file, with what most of its rows have in common.
pub(super) struct Shape<'a> {
    pub lines: &'a [&'a Line<'a>],
    pub width: usize,
    /// The width less the columns at the end that are always empty.
    pub used: usize,
    pub numeric: Vec<bool>,
}

impl<'a> Shape<'a> {
    pub fn new(lines: &'a [&'a Line<'a>], width: usize) -> Self {
        let rows: Vec<&Line> = lines.iter().copied().filter(|line| line.width() == width).collect();
        // Titles, headers and notes hold no numbers, and in a short file they could outvote the rows.
        let has_numbers = |line: &&Line| line.count(Content::Number) > 0;
        let first = rows.iter().position(has_numbers).unwrap_or(0);
        let last = rows.iter().rposition(has_numbers).map_or(0, |last| last + 1);
        let short_lines = rows.iter().filter(|line| line.filled() > width / 2 && !line.is_prose()).count();
        let voters = if short_lines > 4 * (last - first) + 2 { &rows[..] } else { &rows[first..last] };
        let count = |column: usize, content| voters.iter().filter(|line| line.contents[column] == content).count();
        let numeric =
            (0..width).map(|column| count(column, Content::Number) >= count(column, Content::Text).max(1)).collect();
        let used = rows.iter().map(|line| line.record.used_width()).max().unwrap_or(1).max(1);
        Shape { lines, width, used, numeric }
    }

    /// The line on which the table starts, and whether it looks like a header.
    pub fn top(&self) -> (usize, bool) {
        if !self.numeric.contains(&true) {
            let top = self.top_of_labels();
            return (top, !self.recurs(top));
        }
        let is_row = |index: usize| self.is_row(self.lines[index]);
        let count = self.lines.len();
        let begins_run = |&index: &usize| {
            is_row(index)
                && (index + 1..count.min(index + RUN)).all(|next| is_row(next) && !self.lines[next].follows_blank)
        };
        let run = (0..count).find(begins_run).or((0..count).find(|&index| is_row(index))).unwrap_or(count);
        let mut header: Option<usize> = None;
        for index in (0..run).filter(|&index| self.may_be_header(index)) {
            let is_amid_rows = index > 0 && is_row(index - 1) && !self.lines[index].follows_blank;
            if !is_amid_rows && header.is_none_or(|earlier| self.displaces(index, earlier)) {
                header = Some(index);
            }
        }
        // A row of years is the header unless there is one of names just above it.
        let is_under_header =
            |index: usize| header.is_some_and(|line| line + 1 >= index) && !self.lines[index].follows_blank;
        let is_numbered = |&index: &usize| is_row(index) && !is_under_header(index) && self.is_numbered_header(index);
        let first_row = (0..count).find(|&index| is_row(index));
        let is_all_missing = |&index: &usize| {
            let line = self.lines[index];
            line.width() == self.width
                && line.filled() == self.used
                && line.count_among(&self.numeric, Content::Text) == 0
        };
        match (first_row.into_iter().chain((run < count).then_some(run)).find(is_numbered).or(header), first_row) {
            (Some(header), _) => (header, true),
            (None, Some(first)) => ((0..first).rev().take_while(is_all_missing).last().unwrap_or(first), false),
            (None, None) => (0, true),
        }
    }

    /// How many lines under the header `top` describe the columns: a row of units, or a block of metadata.
    pub fn descriptions(&self, top: usize) -> usize {
        let below = &self.lines[top + 1..];
        let block =
            &below[..below.iter().take_while(|line| line.count_among(&self.numeric, Content::Number) == 0).count()];
        // Rows that say "unknown" in place of a number repeat one another; lines of metadata do not.
        let column = self.numeric.iter().rposition(|&is_numeric| is_numeric).filter(|_| self.used > 1);
        let text = |line: &&'a Line<'a>| {
            column.filter(|&at| line.contents.get(at) == Some(&Content::Text)).map(|at| &line.cells[at])
        };
        let texts: Vec<_> = block.iter().filter_map(text).collect();
        if texts.len() >= RUN && 2 * texts.len() > block.len() && HashSet::<_>::from_iter(&texts).len() == texts.len() {
            return block.len();
        }
        usize::from(below.first().is_some_and(|line| self.is_units(line)))
    }

    fn is_row(&self, line: &Line) -> bool {
        (self.used..=self.width).contains(&line.width())
            && line.count_among(&self.numeric, Content::Number) > 0
            && line.count_among(&self.numeric, Content::Text) == 0
    }

    fn may_be_header(&self, index: usize) -> bool {
        let line = self.lines[index];
        let fits = match line.width() {
            width if width + 1 == self.used => {
                self.width > 2 || line.record.raw().starts_with('"') || !line.cells[0].contains(' ')
            }
            width => width >= self.used && (width <= self.width || !line.is_prose()),
        };
        let shift = usize::from(line.width() + 1 == self.used);
        let is_next_to_rows =
            self.lines.get(index + 1).is_none_or(|next| shift == 0 || (self.is_row(next) && !next.follows_blank));
        let is_title =
            self.used == 1 && line.is_prose() && self.lines.get(index + 1).is_some_and(|next| next.follows_blank);
        let has_names =
            line.count_among(&self.numeric[shift..], Content::Text) > 0 || line.count(Content::Text) == line.width();
        fits && is_next_to_rows && !is_title && has_names && 2 * (line.filled() + shift) >= self.used
    }

    /// Whether the line `later` is a better header than `earlier`, and not a row of units or a row with a typing error.
    fn displaces(&self, later: usize, earlier: usize) -> bool {
        let (line, above) = (self.lines[later], self.lines[earlier]);
        let names = |line: &Line| {
            let texts = line.cells.iter().zip(&line.contents).filter(|(_, content)| **content == Content::Text);
            texts.take(self.used).map(|(cell, _)| cell.to_string()).collect::<HashSet<_>>().len()
        };
        if self.lines[earlier + 1..=later].iter().any(|line| line.follows_blank)
            || (above.is_prose() && !line.is_prose())
        {
            return 2 * names(line) > names(above) && !self.recurs(later);
        }
        let has_digits =
            line.cells.iter().zip(&self.numeric).any(|(cell, &numeric)| numeric && cell.contains(char::is_numeric));
        // One word in place of a number is a typing error, unless the line above is punctuated like a title.
        let is_punctuated = |line: &Line| line.record.raw().contains(": ") || line.record.raw().contains(", ");
        let is_worded = line.count_among(&self.numeric, Content::Text) > 1 || self.used == 1;
        let is_names = (is_worded || (is_punctuated(above) && !is_punctuated(line)))
            && !has_digits
            && (later == earlier + 1 || self.used != 2);
        names(line) > names(above)
            || (names(line) == names(above) && is_names && !self.is_units(line) && !self.recurs(later))
    }

    /// Whether `line` has a unit, or nothing, over each column of numbers, and no label over the others.
    fn is_units(&self, line: &Line) -> bool {
        let is_bracketed = |cell: &str| cell.starts_with(['(', '[']) && cell.ends_with([')', ']']);
        let suits = |(cell, &is_numeric): (&std::borrow::Cow<str>, &bool)| {
            matches!(&**cell, "" | "-") || is_bracketed(cell) || (is_numeric && cell.chars().count() <= UNIT_LENGTH)
        };
        // A dash stands for "no unit", unless the rows use it for a missing value.
        let has_dash = |line: &Line| line.cells.iter().any(|cell| cell == "-");
        let is_dashed = has_dash(line) && self.lines.iter().filter(|line| has_dash(line)).count() == 1;
        // In one column a short word is as likely a typing error, which must be reported.
        (self.used > 1 || is_bracketed(&line.cells[0]))
            && line.count(Content::Number) == 0
            && (line.count_among(&self.numeric, Content::Text) > 0 || is_dashed)
            && line.cells.iter().zip(&self.numeric).all(suits)
    }

    /// Whether the columns of numbers are headed by successive years, or by pandas' 0, 1, 2, ….
    fn is_numbered_header(&self, index: usize) -> bool {
        let is_numbering = |line: &Line| {
            let cells = line.cells.iter().zip(&line.contents).filter(|(_, content)| **content == Content::Number);
            let numbers: Vec<i64> = cells.map(|(cell, _)| cell.parse().unwrap_or(-1)).collect();
            let are_years = numbers.iter().all(|year| (1800..2200).contains(year))
                && (numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b));
            let is_index = line.cells[0].is_empty() && numbers.iter().copied().eq(0..line.width() as i64 - 1);
            is_index || (are_years && numbers.len() > 1)
        };
        is_numbering(self.lines[index]) && self.lines.get(index + 1).is_some_and(|next| !is_numbering(next))
    }

    /// With no numbers to go by: the first well-filled line that is not a sentence standing apart from the rows.
    fn top_of_labels(&self) -> usize {
        let rows_are_prose = 2 * self.lines.iter().filter(|line| line.width() == self.width && line.is_prose()).count()
            > self.lines.len();
        let starts = |&index: &usize| {
            let (line, next) = (self.lines[index], self.lines.get(index + 1));
            let stands_apart = next.is_some_and(|next| next.follows_blank || next.width() < self.used);
            let is_title = if line.is_prose() {
                stands_apart || (self.used < 3 && !rows_are_prose)
            } else {
                stands_apart && line.record.raw().contains(' ') && self.used < 3
            };
            let is_filled =
                2 * line.filled() > self.used || (line.filled() + 1 == self.used && line.cells[0].is_empty());
            let has_row_names = line.width() + 1 == self.used && line.record.raw().starts_with('"') && !stands_apart;
            (line.width() >= self.used || has_row_names) && is_filled && !is_title
        };
        (0..self.lines.len()).find(starts).unwrap_or(0)
    }

    /// Whether most labels of a line come again in their columns, as values do and names do not.
    fn recurs(&self, index: usize) -> bool {
        let line = self.lines[index];
        let below = || self.lines[index + 1..].iter().filter(|other| self.used == 1 || other.cells != line.cells);
        let labels =
            (0..line.width().min(self.width)).filter(|&column| !self.numeric[column] && !line.cells[column].is_empty());
        let (again, once): (Vec<_>, Vec<_>) =
            labels.partition(|&column| below().any(|other| other.cells.get(column) == line.cells.get(column)));
        !again.is_empty() && again.len() >= once.len()
    }
}
