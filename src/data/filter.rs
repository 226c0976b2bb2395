//! Evaluating a [`Filter`] on rows.

use std::cmp::Ordering;

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime};

use super::cell::{Cell, Notation, is_missing, is_missing_number, is_number};
use super::error::Error;
use super::format::Row;
use super::names;
use super::query::{Comparison, Filter, Literal};
use super::survey::Reading;
use super::tidy::canonical;
use super::wording::{counted, quoted};

/// A filter whose columns have been found.
pub(super) enum Condition {
    Test(Test),
    And(Box<Condition>, Box<Condition>),
    Or(Box<Condition>, Box<Condition>),
}

pub(super) struct Test {
    column: usize,
    name: String,
    comparison: Comparison,
    target: Target,
}

enum Target {
    Number(f64, Notation),
    /// A whole day, which every time on that day equals.
    Day(NaiveDate),
    Instant(NaiveDateTime),
    Label(String),
}

impl Condition {
    pub fn bind(filter: &Filter, names: &[String], readings: &[Reading]) -> Result<Self, Error> {
        let bind = |side| Condition::bind(side, names, readings).map(Box::new);
        Ok(match filter {
            Filter::And(left, right) => Condition::And(bind(left)?, bind(right)?),
            Filter::Or(left, right) => Condition::Or(bind(left)?, bind(right)?),
            Filter::Test { column, comparison, value } => {
                let column = names::find(names, column)?;
                let name = names[column].clone();
                let target = Target::new(value, *comparison, &name, &readings[column])?;
                Condition::Test(Test { column, name, comparison: *comparison, target })
            }
        })
    }

    /// Whether `row` passes; `None` if that turns on a missing cell.
    pub fn holds(&self, row: &impl Row) -> Result<Option<bool>, Error> {
        let (left, right, decisive) = match self {
            Condition::Test(test) => return test.holds(row.cell(test.column)),
            Condition::And(left, right) => (left, right, Some(false)),
            Condition::Or(left, right) => (left, right, Some(true)),
        };
        let first = left.holds(row)?;
        if first == decisive {
            return Ok(first);
        }
        let second = right.holds(row)?;
        Ok(if second == decisive { second } else { first.and(second) })
    }
}

/// The note on rows that a filter could not decide.
pub(super) fn note_on_undecided(rows: usize) -> Option<String> {
    (rows > 0).then(|| format!("the filter does not match {} in which a tested value is missing", counted(rows, "row")))
}

fn is_order(comparison: Comparison) -> bool {
    !matches!(comparison, Comparison::Eq | Comparison::Ne)
}

impl Target {
    fn new(value: &Literal, comparison: Comparison, name: &str, reading: &Reading) -> Result<Self, Error> {
        let text = match value {
            Literal::Number(number) => return Ok(Target::Number(*number, reading.notation(name)?)),
            Literal::Text(text) => canonical(text),
        };
        if let Some((day, instant)) = parse_date(&text) {
            return Ok(instant.map_or(Target::Day(day), Target::Instant));
        }
        if reading.is_numeric
            && let Some(number) = Notation::Point.parse(&text).or_else(|| Notation::Comma.parse(&text))
        {
            return Ok(Target::Number(number, reading.notation(name)?));
        }
        // The alphabetical order of numbers or of dates like 31/01/2024 would pass for an answer.
        let is_like_date = text.split(['/', '.', '-']).filter(|part| part.parse::<u32>().is_ok()).count() == 3;
        if is_order(comparison) && (reading.is_numeric || is_like_date) {
            let complaint =
                format!("cannot be ordered against {}, which is no number or ISO date (2026-03-01)", quoted(&text));
            return Err(Error::cell(name, &complaint));
        }
        Ok(Target::Label(text.into_owned()))
    }
}

impl Test {
    fn holds(&self, cell: Cell) -> Result<Option<bool>, Error> {
        Ok(self.order(cell)?.map(|order| match self.comparison {
            Comparison::Eq => order.is_eq(),
            Comparison::Ne => order.is_ne(),
            Comparison::Lt => order.is_lt(),
            Comparison::Le => order.is_le(),
            Comparison::Gt => order.is_gt(),
            Comparison::Ge => order.is_ge(),
        }))
    }

    fn order(&self, cell: Cell) -> Result<Option<Ordering>, Error> {
        if let (Cell::Number(value), Target::Number(target, _)) = (&cell, &self.target) {
            return Ok(value.partial_cmp(target));
        }
        let text = cell.into_text();
        let text = canonical(&text);
        if is_missing(&text) {
            return Ok(None);
        }
        let order = match &self.target {
            Target::Label(label) => Some((*text).cmp(label)),
            Target::Number(target, notation) => notation.parse(&text).and_then(|value| value.partial_cmp(target)),
            Target::Day(target) => parse_date(&text).map(|(day, _)| day.cmp(target)),
            Target::Instant(target) => {
                parse_date(&text).map(|(day, instant)| instant.unwrap_or(day.into()).cmp(target))
            }
        };
        let expected = match self.target {
            _ if order.is_some() || is_missing_number(&text) => return Ok(order),
            // A word is unequal to any number, but digits may be that number in another notation.
            Target::Number(..) if !is_order(self.comparison) && !is_number(&text) => {
                return Ok(Some(Ordering::Greater));
            }
            Target::Number(..) => "a number",
            _ => "an ISO date (2026-03-01)",
        };
        Err(Error::cell(&self.name, &format!("is compared with {expected}, but {} is not one", quoted(&text))))
    }
}

/// The day as written and, if a time follows it, the instant: in UTC where there is an offset.
fn parse_date(text: &str) -> Option<(NaiveDate, Option<NaiveDateTime>)> {
    // Without this, chrono would read 01-02-03 as a day of the year 1.
    if !text.as_bytes().get(..4)?.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let (day, time) = text.split_once(['T', ' ']).unwrap_or((text, ""));
    let day: NaiveDate = day.replace('/', "-").parse().ok()?;
    if time.is_empty() {
        return Some((day, None));
    }
    let instant = match time.parse::<NaiveTime>() {
        Ok(time) => day.and_time(time),
        Err(_) => text.parse().or_else(|_| DateTime::parse_from_str(text, "%F %T%.f%#z")).ok()?.naive_utc(),
    };
    Some((day, Some(instant)))
}
