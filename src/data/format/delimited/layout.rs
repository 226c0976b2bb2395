//! Where the rows of a table start and what its columns are called.

use super::records::{Record, Records, SPACES, after_line_end};
use super::sample::{Content, Line, is_comment, sample};
use super::separator::{declared, table_width};
use super::shape::Shape;
use crate::data::error::Error;
use crate::data::format::Chunk;
use crate::data::names::numbered;
use crate::data::tidy::canonical;
use crate::data::wording::{counted, quoted};

/// The shape of a table in delimited text.
#[derive(Default)]
pub(in crate::data) struct Layout {
    pub names: Vec<String>,
    /// Which columns hold numbers in the first rows.
    pub(super) numeric: Vec<bool>,
    /// The header as written, to know it again in files that were joined.
    pub(super) header: Option<String>,
    /// The offset and the line at which the rows start.
    pub(super) body: (usize, u64),
    /// The file is one line of numbers, each of which is a row.
    pub(super) is_list: bool,
    pub(super) notes: Vec<String>,
}

impl Layout {
    pub(super) fn find(head: &Chunk, separator: u8, has_header: Option<bool>) -> Result<Layout, Error> {
        let text = head.text()?;
        let mut all = sample(text, separator);
        if declared(text).is_some() && !all.is_empty() {
            all.remove(0);
        }
        let width = if is_one_column(&all) { 1 } else { table_width(&all, separator).0 };
        let lines: Vec<&Line> = all.iter().filter(|line| !is_comment(&line.record, width)).collect();
        if lines.is_empty() {
            let fault = Records::new(text, separator, 0, 1).read(&mut Record::default()).err();
            return Err(fault.map_or_else(|| Error::new("is empty"), |fault| fault.at(1)));
        }
        let shape = Shape::new(&lines, width);
        let (top, looks_like_header) = shape.top();
        let mut layout = Layout { numeric: shape.numeric.clone(), ..Layout::default() };
        let mut above: Vec<&Line> = all.iter().take_while(|line| line.record.start < lines[top].record.start).collect();
        let first_row = if has_header.unwrap_or(looks_like_header) {
            layout.take_header(&shape, top, has_header.is_none())
        } else {
            layout.names = numbered(shape.used);
            if has_header.is_none()
                && let Some(names) = above.last().and_then(|line| commented_names(line, separator, shape.used))
            {
                layout.names = names;
                above.pop();
            }
            top
        };
        if lines.len() == 1 && first_row == 0 && head.is_last && lines[0].count(Content::Text) == 0 && width > 1 {
            layout = Layout { names: numbered(1), is_list: true, ..layout };
        }
        if let Some(first) = above.first() {
            let (count, start) = (counted(above.len(), "line"), quoted(first.record.raw()));
            layout.notes.insert(0, format!("left out {count} above the table, from {start}"));
        }
        layout.body = match first_row.checked_sub(1).filter(|_| first_row > top) {
            Some(heading) => after(text, &lines[heading].record),
            None => (lines[top].record.start, lines[top].record.line),
        };
        Ok(layout)
    }

    /// Takes the names from the line `top`, and gives the index of the first row.
    fn take_header(&mut self, shape: &Shape, top: usize, is_guessed: bool) -> usize {
        let header = shape.lines[top];
        self.header = Some(header.record.raw().to_owned());
        // R leaves the column of row names without a heading.
        let unnamed = usize::from(header.width() + 1 == shape.width && shape.used == shape.width);
        self.names = numbered(shape.used.max(header.record.used_width() + unnamed));
        for (name, cell) in self.names.iter_mut().skip(unnamed).zip(&header.cells).filter(|(_, cell)| !cell.is_empty())
        {
            *name = canonical(cell).into_owned();
        }
        let line = header.record.line;
        if unnamed > 0 {
            self.notes.push(format!(
                "the header on line {line} is one name short, so the first column is taken for row names"
            ));
        }
        if is_guessed && shape.width == 1 && !shape.numeric[0] {
            let name = quoted(&self.names[0]);
            self.notes.push(format!("{name} on line {line} is taken for the column's name; `header: false` counts it"));
        }
        let descriptions = shape.descriptions(top);
        if descriptions > 0 {
            let (count, start) = (counted(descriptions, "line"), quoted(shape.lines[top + 1].record.raw()));
            self.notes.push(format!("left out {count} of units or metadata under the header, from {start}"));
        }
        top + 1 + descriptions
    }
}

/// Whether a given separator occurs only here and there, as in a title.
fn is_one_column(lines: &[Line]) -> bool {
    let has_numbers = |line: &&Line| line.count(Content::Number) > 0;
    let (alone, split): (Vec<_>, Vec<_>) = lines.iter().filter(has_numbers).partition(|line| line.width() == 1);
    alone.len() > 2 * split.len() && lines.iter().skip_while(|line| !has_numbers(line)).all(|line| line.width() == 1)
}

/// The offset and the line that follow `record`.
fn after(text: &str, record: &Record) -> (usize, u64) {
    (after_line_end(text, record.end), record.line + record.raw().lines().count().max(1) as u64)
}

/// The names in a comment such as `# x y`, which is how NumPy and gnuplot write a header.
fn commented_names(line: &Line, separator: u8, width: usize) -> Option<Vec<String>> {
    let names = sample(line.record.raw().strip_prefix('#')?, separator).pop()?;
    let fits = names.width() == width && names.count(Content::Text) == width && !names.is_prose();
    (fits && (width > 1 || separator == SPACES || !names.cells[0].contains(' ')))
        .then(|| names.cells.iter().map(|name| name.to_string()).collect())
}
