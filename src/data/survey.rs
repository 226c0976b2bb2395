//! Deciding, for each column, whether it holds numbers or labels and what its decimal mark is.

use super::cell::{Cell, Notation, is_missing, is_missing_number, not_a_number};
use super::error::Error;
use super::format::{Extent, Reader, Row, Sink};
use super::query::Dialect;
use super::wording::quoted;

/// Whole numbers of this many digits may not survive as doubles.
const LONG_DIGITS: usize = 16;

/// How a column is to be read.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Reading {
    /// At least half of the values are numbers.
    pub is_numeric: bool,
    /// Why the column cannot be read as numbers although most of it is.
    pub flaw: Option<Error>,
    /// Some whole numbers lose digits as doubles.
    pub is_rounded: bool,
    pub notes: Vec<String>,
    notation: Notation,
    /// A value that shows the decimal mark to be unknown.
    ambiguous: Option<(u64, String)>,
    /// More rows could change the reading without any of them being refused.
    pub is_unsure: bool,
}

impl Reading {
    pub fn notation(&self, column: &str) -> Result<Notation, Error> {
        let Some((line, text)) = &self.ambiguous else { return Ok(self.notation) };
        let complaint = format!(
            "is ambiguous: the comma in {} may mark decimals or thousands; settle it with `decimal: \",\"` or `decimal: \".\"`",
            quoted(text)
        );
        Err(Error::cell(column, &complaint).at(*line))
    }

    /// Whether only labels can hold every value faithfully.
    pub fn needs_labels(&self) -> bool {
        !self.is_numeric || self.flaw.is_some() || self.is_rounded
    }
}

/// The reading of every column, of which only those in `wanted` need be right.
pub(super) fn survey(
    reader: &Reader,
    wanted: &[usize],
    extent: Extent,
    dialect: &Dialect,
) -> Result<Vec<Reading>, Error> {
    let given = match dialect.decimal {
        None => None,
        Some('.') => Some(Notation::Point),
        Some(',') => Some(Notation::Comma),
        Some(_) => return Err(Error::new("`decimal:` is \".\" or \",\"")),
    };
    let names = reader.names();
    // In delimited text the other columns can tell which decimal mark the file uses.
    let columns = if reader.separator().is_some() { (0..names.len()).collect() } else { wanted.to_vec() };
    let mut survey = Survey { columns: &columns, evidence: vec![Evidence::default(); names.len()] };
    reader.scan(&columns, extent, &mut survey)?;
    let uses =
        |notation| survey.evidence.iter().any(|column| column.is_numeric() && column.notation() == Some(notation));
    let of_file = match (uses(Notation::Point), uses(Notation::Comma)) {
        (true, false) => Some(Notation::Point),
        (false, true) => Some(Notation::Comma),
        _ => None,
    };
    let read = |(column, name): (&Evidence, &String)| {
        column.reading(name, given.or(column.notation()).or(of_file), reader.separator())
    };
    Ok(survey.evidence.iter().zip(names).map(read).collect())
}

struct Survey<'a> {
    columns: &'a [usize],
    evidence: Vec<Evidence>,
}

impl Sink for Survey<'_> {
    fn fork(&self) -> Self {
        Survey { columns: self.columns, evidence: vec![Evidence::default(); self.evidence.len()] }
    }

    fn row(&mut self, line: u64, row: &impl Row) -> Result<(), Error> {
        for &column in self.columns {
            self.evidence[column].add(line, row.cell(column));
        }
        Ok(())
    }

    fn absorb(&mut self, later: Self) {
        self.evidence.iter_mut().zip(later.evidence).for_each(|(column, later)| column.absorb(later));
    }
}

/// What the cells of one column have shown. The arrays go by [`Notation`].
#[derive(Clone, Default)]
struct Evidence {
    values: u64,
    numbers: [u64; 2],
    first_refused: [Option<(u64, String)>; 2],
    /// The first cell that is a different number in each notation, like `1,234`.
    first_twofold: Option<(u64, String)>,
    /// Some cell is missing among numbers but a value among labels, like `none`.
    has_placeholders: bool,
    is_rounded: bool,
}

impl Evidence {
    fn add(&mut self, line: u64, cell: Cell) {
        let parsed = match &cell {
            Cell::Missing => return,
            Cell::Number(value) => [Some(*value); 2],
            Cell::Text(text) if is_missing(text) => return,
            Cell::Text(text) if is_missing_number(text) => return self.has_placeholders = true,
            Cell::Text(text) => {
                self.is_rounded |=
                    text.len() >= LONG_DIGITS && text.parse::<i128>().is_ok_and(|n| n as f64 as i128 != n);
                [Notation::Point.parse(text), Notation::Comma.parse(text)]
            }
        };
        let example = || (line, cell.borrowed().into_text().into_owned());
        self.values += 1;
        for (notation, value) in parsed.iter().enumerate() {
            self.numbers[notation] += u64::from(value.is_some());
            if !value.is_some_and(f64::is_finite) {
                self.first_refused[notation].get_or_insert_with(example);
            }
        }
        if matches!(parsed, [Some(point), Some(comma)] if point != comma) {
            self.first_twofold.get_or_insert_with(example);
        }
    }

    fn absorb(&mut self, later: Evidence) {
        self.values += later.values;
        for (notation, refused) in later.first_refused.into_iter().enumerate() {
            self.numbers[notation] += later.numbers[notation];
            self.first_refused[notation] = self.first_refused[notation].take().or(refused);
        }
        self.first_twofold = self.first_twofold.take().or(later.first_twofold);
        self.has_placeholders |= later.has_placeholders;
        self.is_rounded |= later.is_rounded;
    }

    fn is_numeric(&self) -> bool {
        if self.values == 0 { !self.has_placeholders } else { 2 * self.numbers[0].max(self.numbers[1]) >= self.values }
    }

    /// The notation in which more of the cells are numbers.
    fn notation(&self) -> Option<Notation> {
        let [point, comma] = self.numbers;
        (point != comma).then_some(if point > comma { Notation::Point } else { Notation::Comma })
    }

    fn reading(&self, name: &str, notation: Option<Notation>, separator: Option<u8>) -> Reading {
        let mut reading =
            Reading { is_numeric: self.is_numeric(), notation: notation.unwrap_or_default(), ..Reading::default() };
        reading.is_unsure = self.values == 0;
        if !reading.is_numeric {
            return reading;
        }
        if let (None, Some((line, text))) = (notation, &self.first_twofold) {
            reading.settle_by_separator(*line, text, separator);
        }
        let refused = self.first_refused[reading.notation as usize].as_ref();
        reading.flaw = reading.notation(name).err().or(refused.map(|(line, text)| not_a_number(name, text).at(*line)));
        reading.is_rounded = self.is_rounded;
        if self.is_rounded {
            reading
                .notes
                .push("whole numbers of over 15 digits are rounded; `as: discrete` keeps them apart".to_owned());
        }
        reading
    }
}

impl Reading {
    /// Spreadsheets separate with semicolons where the comma marks decimals, and with commas where it does not.
    fn settle_by_separator(&mut self, line: u64, text: &str, separator: Option<u8>) {
        let (taken_for, other_mark) = match (text.contains(','), separator) {
            (true, Some(b';')) => {
                self.notation = Notation::Comma;
                ("a decimal comma", '.')
            }
            (true, Some(b',')) => ("a comma between thousands", ','),
            (false, Some(b';')) => ("a decimal point", ','),
            (false, _) => return,
            (true, _) => {
                self.ambiguous = Some((line, text.to_owned()));
                return;
            }
        };
        self.notes.push(format!(
            "{} is read with {taken_for}; `decimal: \"{other_mark}\"` reads it the other way",
            quoted(text)
        ));
    }
}
