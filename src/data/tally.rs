//! Streaming the filtered, weighted values of one column into an accumulator.

use super::cell::Notation;
use super::dictionary::Dictionary;
use super::error::Error;
use super::filter::{Condition, note_on_undecided};
use super::format::{Extent, Reader, Row, Sink, feed_each};
use super::names;
use super::query::{Filter, Kind, Query};
use super::survey::Reading;
use super::wording::{counted, quoted};

/// A summary of values that can be made in pieces.
pub(super) trait Accumulator: Default + Send + Sync {
    /// Takes in the summary of the rows that follow.
    fn absorb(&mut self, later: Self);
}

/// One of numbers.
pub(super) trait OfNumbers: Accumulator {
    /// Takes in a number with a positive weight.
    fn add(&mut self, number: f64, weight: f64);
}

/// The columns that a query uses.
pub(super) struct Plan<'a> {
    reader: &'a Reader,
    query: &'a Query,
    column: usize,
    weights: Option<usize>,
    pub wanted: Vec<usize>,
}

/// The outcome of a pass over the file.
pub(super) struct Tallied<A> {
    pub values: A,
    pub missing: f64,
    pub notes: Vec<String>,
}

impl<'a> Plan<'a> {
    pub fn new(reader: &'a Reader, query: &'a Query, column: Option<&str>) -> Result<Self, Error> {
        let find = |name| names::find(reader.names(), name);
        let column = names::find_or_only(reader.names(), column)?;
        let weights = query.weights.as_deref().map(find).transpose()?;
        let mut wanted: Vec<usize> =
            query.filter.iter().flat_map(Filter::columns).map(find).collect::<Result<_, _>>()?;
        wanted.extend(weights.into_iter().chain([column]));
        wanted.sort_unstable();
        wanted.dedup();
        Ok(Plan { reader, query, column, weights, wanted })
    }

    pub fn name(&self) -> &'a str {
        &self.reader.names()[self.column]
    }

    pub fn is_labels(&self, readings: &[Reading]) -> bool {
        let reading = &readings[self.column];
        match self.query.kind {
            None => !reading.is_numeric,
            Some(Kind::Discrete) => reading.needs_labels(),
            Some(Kind::Continuous) => false,
        }
    }

    /// The error for a result with no values.
    pub fn nothing_but(&self, missing: f64) -> Error {
        Error::new(format!("column {} has no values, only {} missing", quoted(self.name()), missing))
    }

    pub fn labels(&self, readings: &[Reading]) -> Result<Tallied<Dictionary>, Error> {
        self.tally(readings, AsLabels)
    }

    pub fn numbers<A: OfNumbers>(&self, readings: &[Reading]) -> Result<Tallied<A>, Error> {
        let (name, reading) = (self.name(), &readings[self.column]);
        let intake = AsNumbers { name, notation: reading.notation(name)?, is_numeric: reading.is_numeric };
        let tallied = self.tally(readings, intake);
        tallied.map(|tallied| Tallied { notes: [tallied.notes, reading.notes.clone()].concat(), ..tallied })
    }

    /// Reads the file.
    fn tally<A: Accumulator>(&self, readings: &[Reading], add: impl Intake<A>) -> Result<Tallied<A>, Error> {
        let names = self.reader.names();
        let condition =
            self.query.filter.as_ref().map(|filter| Condition::bind(filter, names, readings)).transpose()?;
        let weights = match self.weights {
            Some(column) => {
                Some(Weights { column, name: &names[column], notation: readings[column].notation(&names[column])? })
            }
            None => None,
        };
        let rules = Rules { column: self.column, condition, weights };
        let mut tally = Tally::new(&rules, add);
        let mut notes = self.reader.scan(&self.wanted, Extent::Whole, &mut tally)?;
        if tally.matched == 0 {
            return Err(Error::new(match tally.rows {
                0 => "has no rows of data".to_owned(),
                rows => format!("the filter matches none of its {}", counted(rows, "row")),
            }));
        }
        notes.extend(note_on_undecided(tally.undecided));
        notes.extend(self.weights.iter().flat_map(|&column| readings[column].notes.clone()));
        Ok(Tallied { values: tally.values, missing: tally.missing, notes })
    }
}

/// How a cell goes into an accumulator.
trait Intake<A>: Copy + Send + Sync {
    /// False if it is missing.
    fn add(self, into: &mut A, row: &impl Row, column: usize, weight: f64) -> Result<bool, Error>;
}

#[derive(Clone, Copy)]
struct AsLabels;

impl Intake<Dictionary> for AsLabels {
    #[inline(always)]
    fn add(self, labels: &mut Dictionary, row: &impl Row, column: usize, weight: f64) -> Result<bool, Error> {
        labels.code_cell(row, column, weight);
        Ok(true)
    }
}

#[derive(Clone, Copy)]
struct AsNumbers<'a> {
    name: &'a str,
    notation: Notation,
    is_numeric: bool,
}

impl<A: OfNumbers> Intake<A> for AsNumbers<'_> {
    #[inline(always)]
    fn add(self, numbers: &mut A, row: &impl Row, column: usize, weight: f64) -> Result<bool, Error> {
        match row.number(column, self.notation, self.name) {
            Err(_) if !self.is_numeric => {
                let example = quoted(&row.cell(column).into_text());
                Err(Error::cell(self.name, &format!("holds labels such as {example}, so it cannot be continuous")))
            }
            number => Ok(number?.inspect(|&number| numbers.add(number, weight)).is_some()),
        }
    }
}

struct Rules<'a> {
    column: usize,
    condition: Option<Condition>,
    weights: Option<Weights<'a>>,
}

struct Weights<'a> {
    column: usize,
    name: &'a str,
    notation: Notation,
}

impl Weights<'_> {
    /// Small enough that no file can hold enough of them for their sum to overflow.
    const LARGEST: f64 = 1e290;

    fn of(&self, row: &impl Row) -> Result<f64, Error> {
        let cell = row.cell(self.column);
        match cell.number(self.notation, self.name) {
            Ok(Some(weight)) if (0.0..=Self::LARGEST).contains(&weight) => Ok(weight),
            _ => {
                let complaint = format!(
                    "gives the weights, but {} is not a count of 0 or more; correct it or leave its row out with `where:`",
                    quoted(&cell.into_text())
                );
                Err(Error::cell(self.name, &complaint))
            }
        }
    }
}

struct Tally<'a, A, F> {
    rules: &'a Rules<'a>,
    add: F,
    values: A,
    missing: f64,
    rows: usize,
    matched: usize,
    undecided: usize,
}

impl<'a, A: Default, F> Tally<'a, A, F> {
    fn new(rules: &'a Rules<'a>, add: F) -> Self {
        Tally { rules, add, values: A::default(), missing: 0.0, rows: 0, matched: 0, undecided: 0 }
    }
}

impl<A: Accumulator, F: Intake<A>> Sink for Tally<'_, A, F> {
    fn fork(&self) -> Self {
        Tally::new(self.rules, self.add)
    }

    #[inline(always)]
    fn row(&mut self, _line: u64, row: &impl Row) -> Result<(), Error> {
        self.rows += 1;
        if let Some(condition) = &self.rules.condition {
            let verdict = condition.holds(row)?;
            self.undecided += usize::from(verdict.is_none());
            if verdict != Some(true) {
                return Ok(());
            }
        }
        self.matched += 1;
        let weight = self.rules.weights.as_ref().map_or(Ok(1.0), |weights| weights.of(row))?;
        if weight > 0.0 && !self.add.add(&mut self.values, row, self.rules.column, weight)? {
            self.missing += weight;
        }
        Ok(())
    }

    #[inline(always)]
    fn rows(&mut self, first_line: u64, rows: impl ExactSizeIterator<Item = impl Row>) -> Result<(), Error> {
        let (Rules { column, condition: None, weights: None }, add) = (self.rules, self.add) else {
            return feed_each(self, first_line, rows);
        };
        (self.rows, self.matched) = (self.rows + rows.len(), self.matched + rows.len());
        for (row, line) in rows.zip(first_line..) {
            if !add.add(&mut self.values, &row, *column, 1.0).map_err(|error| error.at(line))? {
                self.missing += 1.0;
            }
        }
        Ok(())
    }

    fn absorb(&mut self, later: Self) {
        self.values.absorb(later.values);
        self.missing += later.missing;
        self.rows += later.rows;
        self.matched += later.matched;
        self.undecided += later.undecided;
    }
}
