//! One cell of a table: the spellings of numbers and of missing values.

use std::borrow::Cow;

use super::error::Error;
use super::format::Raw;
use super::wording::quoted;

/// A cell as its file holds it. Text may yet turn out to be a number or a missing value.
#[derive(Clone, Debug)]
pub(super) enum Cell<'a> {
    Missing,
    /// Never NaN.
    Number(f64),
    Text(Cow<'a, str>),
}

impl<'a> Cell<'a> {
    pub fn float(value: f64) -> Self {
        if value.is_nan() { Cell::Missing } else { Cell::Number(value) }
    }

    /// An integer that a double would round stays text, so that it can still serve as a label.
    pub fn integer(value: i128) -> Self {
        if value.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS {
            Cell::Number(value as i64 as f64)
        } else {
            Cell::Text(value.to_string().into())
        }
    }

    pub fn truth(value: bool) -> Self {
        Cell::Text(if value { "true" } else { "false" }.into())
    }

    pub fn borrowed(&self) -> Cell<'_> {
        match self {
            Cell::Text(text) => Cell::Text(Cow::Borrowed(text)),
            other => other.clone(),
        }
    }

    /// The cell as text, empty if it is missing.
    #[inline(always)]
    pub fn into_text(self) -> Cow<'a, str> {
        match self {
            Cell::Missing => "".into(),
            Cell::Number(value) => (value + 0.0).to_string().into(),
            Cell::Text(text) => text,
        }
    }

    /// The cell as a finite number, `None` if it is missing. Anything else is refused in the name of `column`.
    #[inline(always)]
    pub fn number(&self, notation: Notation, column: &str) -> Result<Option<f64>, Error> {
        let value = match self {
            Cell::Missing => return Ok(None),
            Cell::Number(value) => Some(*value),
            Cell::Text(text) => notation.parse(text),
        };
        match (value, self) {
            (Some(value), _) if value.is_finite() => Ok(Some(value)),
            (None, Cell::Text(text)) if is_missing_number(text) => Ok(None),
            _ => Err(not_a_number(column, &self.borrowed().into_text())),
        }
    }
}

/// The refusal of `text` in a column of numbers.
#[cold]
pub(super) fn not_a_number(column: &str, text: &str) -> Error {
    let complaint = format!(
        "holds numbers, but {} is not a finite number; correct it, leave its row out with `where:`, \
         or read the column as labels with `as: discrete`",
        quoted(text)
    );
    Error::cell(column, &complaint)
}

/// Whether `text` means "no value" in any column. Letter case matters, since `Na` and `Nan` are names.
pub(super) fn is_missing(text: &str) -> bool {
    matches!(text, "" | "NA" | "N/A" | "n/a" | "NaN" | "nan" | "NaT" | "NULL" | "null" | "#N/A" | "<NA>" | "\\N" | "?")
}

/// Whether `text` means "no value" among numbers. Among labels, `none` and `-` are values like any other.
pub(super) fn is_missing_number(text: &str) -> bool {
    const SPELLINGS: [&str; 19] = [
        "na", "n/a", "n.a.", "#na", "nan", "-nan", "null", "(null)", "none", "nil", "missing", ".", "..", "...", "-",
        "--", "–", "—", ":",
    ];
    is_missing(text) || SPELLINGS.iter().any(|spelling| spelling.eq_ignore_ascii_case(text))
}

/// Whether `text` is a number with either decimal mark.
pub(super) fn is_number(text: &str) -> bool {
    Notation::Point.parse(text).or_else(|| Notation::Comma.parse(text)).is_some()
}

/// The decimal mark of a column. The other mark, spaces and apostrophes may group thousands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Notation {
    #[default]
    Point,
    Comma,
}

impl Notation {
    /// The number that `text` spells, which may be infinite but is not NaN.
    #[inline(always)]
    pub fn parse(self, text: &str) -> Option<f64> {
        self.parse_plain(Raw { onwards: text.as_bytes(), length: text.len() }).or_else(|| self.parse_any(text))
    }

    /// The number, if it is nothing but digits, a minus and the mark, and quick to read.
    #[inline(always)]
    pub fn parse_plain(self, text: Raw) -> Option<f64> {
        super::digits::parse(text, if self == Notation::Point { b'.' } else { b',' })
    }

    #[inline(never)]
    fn parse_any(self, text: &str) -> Option<f64> {
        let plain = match self {
            Notation::Point => fast_float2::parse(text).ok(),
            Notation::Comma => parse_with_comma(text),
        };
        plain.or_else(|| self.parse_typeset(text)).filter(|value| !value.is_nan())
    }

    /// Reads grouped thousands and the typographic minus.
    fn parse_typeset(self, text: &str) -> Option<f64> {
        let (mark, grouper) = if self == Notation::Point { ('.', ',') } else { (',', '.') };
        let digits = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
        if !digits.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
        let groups: Vec<&str> = whole.split([grouper, ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’']).collect();
        let in_threes =
            groups[0].len() <= 3 && !groups[0].starts_with('0') && groups[1..].iter().all(|group| group.len() == 3);
        let is_ip_address = fraction.is_empty() && whole.matches('.').count() == 3;
        if (groups.len() > 1 && !in_threes) || is_ip_address {
            return None;
        }
        let size: f64 = fast_float2::parse(format!("{}.{fraction}", groups.concat())).ok()?;
        Some(if text.starts_with(['-', '−']) { -size } else { size })
    }
}

/// Reads an ungrouped number with a decimal comma, without allocating.
fn parse_with_comma(text: &str) -> Option<f64> {
    let mut buffer = [0; 40];
    let copy = buffer.get_mut(..text.len())?;
    for (to, from) in copy.iter_mut().zip(text.bytes()) {
        *to = match from {
            b'.' => return None,
            b',' => b'.',
            other => other,
        };
    }
    fast_float2::parse(copy).ok()
}
