//! Every column of a file, row-aligned.

mod build;

use std::borrow::Cow;

use super::cell::Cell;
use super::column::{Column, Values};
use super::dictionary::Dictionary;
use super::error::{Error, Origin};
use super::filter::{Condition, note_on_undecided};
use super::format::Row;
use super::names;
use super::query::{Filter, Kind};
use super::survey::Reading;
use super::tokens::Sequence;
use super::wording::{counted, quoted};
use crate::dist::Labels;

/// The columns of a file, each with a cell for every row. It has at least one row.
#[derive(Debug)]
pub struct Table {
    origin: Origin,
    names: Vec<String>,
    fields: Vec<Field>,
    readings: Vec<Reading>,
    lines: Vec<u64>,
    notes: Vec<String>,
}

/// One column of a [`Table`].
#[derive(Debug)]
pub struct Field {
    /// A cell for every row.
    pub cells: Cells,
    /// Why a column that is mostly numbers is held as labels.
    pub flaw: Option<Error>,
    /// Printable sentences on how this column was read.
    pub notes: Vec<String>,
}

/// The cells of a column in the order of the rows.
#[derive(Debug, PartialEq)]
pub enum Cells {
    /// Finite numbers, with NaN where one is missing.
    Numbers(Vec<f64>),
    /// Dictionary-coded labels.
    Labels {
        /// The distinct labels, first seen first.
        labels: Labels,
        /// Each row's position in `labels`, or [`Cells::MISSING`].
        codes: Vec<u32>,
    },
}

impl Cells {
    /// The code of a missing label.
    pub const MISSING: u32 = u32::MAX;

    fn cell(&self, row: usize) -> Cell<'_> {
        match self {
            Cells::Numbers(numbers) => Cell::float(numbers[row]),
            Cells::Labels { labels, codes } => {
                labels.get(codes[row] as usize).map_or(Cell::Missing, |label| Cell::Text(Cow::Borrowed(label)))
            }
        }
    }
}

/// The rows of a table, counted from 0 and ascending, as a filter divides them.
#[derive(Debug, Default, PartialEq)]
pub struct Selection {
    /// The rows that pass.
    pub matching: Vec<usize>,
    /// All the others.
    pub rest: Vec<usize>,
    /// Says how many are in `rest` because a tested value is missing.
    pub note: Option<String>,
}

impl Table {
    /// The rows that pass a filter, or all of them, and a note on those that it could not decide.
    pub(crate) fn passing(&self, filter: Option<&Filter>) -> Result<(Vec<usize>, Option<String>), Error> {
        let selection = filter.map(|filter| self.select(filter)).transpose()?;
        Ok(selection.map_or_else(|| ((0..self.rows()).collect(), None), |own| (own.matching, own.note)))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// The columns' names as the file spells them; a column without one has its 1-based number.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The columns, in the order of [`Table::names`].
    pub(crate) fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// Printable sentences on the lines that were left out or filled in.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The 1-based line of the file on which `row` starts; in a binary file, its 1-based row.
    pub(crate) fn line(&self, row: usize) -> u64 {
        self.lines[row]
    }

    /// The position of a column by name, else by 1-based number. The error suggests a near name.
    pub fn find(&self, name: &str) -> Result<usize, Error> {
        names::find(&self.names, name).map_err(|error| error.within(&self.origin))
    }

    /// Divides the rows by `filter`. Either side may be empty.
    #[doc(hidden)]
    pub fn select(&self, filter: &Filter) -> Result<Selection, Error> {
        let condition =
            Condition::bind(filter, &self.names, &self.readings).map_err(|error| error.within(&self.origin))?;
        let (mut selection, mut undecided) = (Selection::default(), 0);
        for (row, &line) in self.lines.iter().enumerate() {
            let verdict = condition.holds(&TableRow(self, row)).map_err(|error| error.at(line).within(&self.origin))?;
            undecided += usize::from(verdict.is_none());
            if verdict == Some(true) { selection.matching.push(row) } else { selection.rest.push(row) }
        }
        Ok(Selection { note: note_on_undecided(undecided), ..selection })
    }

    /// The column at `index` over `rows`, or over all of them. It is empty if every chosen cell is missing.
    ///
    /// A column with text among its numbers gives an error unless `kind` is discrete or the rows at fault are not chosen.
    pub fn column(&self, index: usize, rows: Option<&[usize]>, kind: Option<Kind>) -> Result<Column, Error> {
        let (name, field) = (&self.names[index], &self.fields[index]);
        let rows = (0..rows.map_or(self.rows(), <[usize]>::len)).map(|nth| rows.map_or(nth, |rows| rows[nth]));
        let mut column = match &field.cells {
            Cells::Numbers(numbers) => Column::from_numbers(name, rows.map(|row| numbers[row]).collect()),
            Cells::Labels { .. } if field.flaw.is_some() && kind != Some(Kind::Discrete) => {
                Column::from_numbers(name, self.reparse(index, rows).map_err(|error| error.within(&self.origin))?)
            }
            Cells::Labels { .. } if kind == Some(Kind::Continuous) => {
                return Err(Error::cell(name, "holds labels, so it cannot be continuous").within(&self.origin));
            }
            Cells::Labels { labels, codes } => count_labels(name, labels, rows.map(|row| codes[row])),
        };
        column.notes.clone_from(&field.notes);
        Ok(column)
    }

    /// The numbers in some rows of a column that is held as labels.
    fn reparse(&self, index: usize, rows: impl Iterator<Item = usize>) -> Result<Vec<f64>, Error> {
        let name = &self.names[index];
        let notation = self.readings[index].notation(name)?;
        let parse =
            |row| self.fields[index].cells.cell(row).number(notation, name).map_err(|error| error.at(self.line(row)));
        rows.map(|row| Ok(parse(row)?.unwrap_or(f64::NAN))).collect()
    }

    pub(super) fn sequence(&self, column: Option<&str>, filter: Option<&Filter>) -> Result<Sequence, Error> {
        let index = names::find_or_only(&self.names, column)?;
        let rows = match filter {
            Some(filter) => self.select(filter)?,
            None => Selection { matching: (0..self.rows()).collect(), ..Selection::default() },
        };
        let mut symbols = Dictionary::default();
        let cells = rows.matching.iter().map(|&row| self.fields[index].cells.cell(row));
        let codes: Vec<u32> = cells
            .filter(|cell| !matches!(cell, Cell::Missing))
            .map(|cell| symbols.code(&cell.into_text(), 1.0))
            .collect();
        if codes.is_empty() {
            return Err(Error::new(format!("column {} has no values in the chosen rows", quoted(&self.names[index]))));
        }
        let missing = rows.matching.len() - codes.len();
        let gaps = (missing > 0).then(|| format!("the sequence skips {}", counted(missing, "missing value")));
        Ok(Sequence::new(symbols, codes, self.notes.iter().cloned().chain(rows.note).chain(gaps).collect()))
    }
}

fn count_labels(name: &str, labels: &Labels, codes: impl Iterator<Item = u32>) -> Column {
    let (mut counts, mut order, mut missing) = (vec![0.0; labels.len()], Vec::new(), 0.0);
    for code in codes {
        let count = counts.get_mut(code as usize).unwrap_or(&mut missing);
        if *count == 0.0 && code != Cells::MISSING {
            order.push(code as usize);
        }
        *count += 1.0;
    }
    let values = Values::Labels {
        labels: order.iter().map(|&code| &labels[code]).collect(),
        counts: order.iter().map(|&code| counts[code]).collect(),
    };
    Column { name: name.to_owned(), missing, values, notes: Vec::new() }
}

struct TableRow<'a>(&'a Table, usize);

impl Row for TableRow<'_> {
    fn cell(&self, column: usize) -> Cell<'_> {
        self.0.fields[column].cells.cell(self.1)
    }
}
