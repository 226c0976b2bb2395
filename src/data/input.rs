//! Answering queries from the bytes of one file.

use std::sync::Arc;

use super::column::{Column, Values};
use super::error::{Error, Origin};
use super::format::{Extent, Reader};
use super::moments::{Moments, RunningMoments};
use super::numbers::NumberCounts;
use super::query::{Dialect, Filter, Part, Query};
use super::source::{Cursor, Source};
use super::survey::{Reading, survey};
use super::table::Table;
use super::tally::{Plan, Tallied};
use super::tokens::{self, Sequence};

/// The bytes of one file in any supported format. It keeps no results, and ignores the `path` of a query.
#[derive(Clone)]
pub struct Input {
    origin: Origin,
    bytes: Cursor,
}

impl Input {
    /// The bytes of `source`, which messages call `path`.
    pub fn new(path: &str, source: impl Source + 'static) -> Self {
        Input { origin: Origin::new(path), bytes: Cursor::new(Arc::new(source)) }
    }

    /// See [`Sources::column`](super::Sources::column).
    pub fn column(&self, query: &Query) -> Result<Column, Error> {
        let Part::Column(name) = &query.part else {
            return tokens::count(&self.bytes, query).map_err(|error| error.within(&self.origin));
        };
        self.answer(query, name.as_deref(), |plan, readings| {
            let (values, missing, notes) = if plan.is_labels(readings) {
                let Tallied { values, notes, .. } = plan.labels(readings)?;
                let tidy = values.tidy();
                (
                    Values::Labels { labels: tidy.labels, counts: tidy.counts },
                    tidy.missing,
                    [notes, tidy.notes].concat(),
                )
            } else {
                let Tallied { values, missing, notes } = plan.numbers::<NumberCounts>(readings)?;
                (values.into_values(), missing, notes)
            };
            let column = Column { name: plan.name().to_owned(), missing, values, notes };
            if column.distinct() == 0 { Err(plan.nothing_but(missing)) } else { Ok(column) }
        })
    }

    /// See [`Sources::moments`](super::Sources::moments).
    pub fn moments(&self, query: &Query) -> Result<Option<Moments>, Error> {
        let Part::Column(name) = &query.part else { return Ok(None) };
        self.answer(query, name.as_deref(), |plan, readings| {
            if plan.is_labels(readings) {
                return Ok(None);
            }
            let Tallied { values, missing, notes } = plan.numbers::<RunningMoments>(readings)?;
            if values.is_empty() { Err(plan.nothing_but(missing)) } else { values.finish(missing, notes).map(Some) }
        })
    }

    /// See [`Sources::table`](super::Sources::table).
    pub fn table(&self, dialect: &Dialect) -> Result<Table, Error> {
        self.with_reader(dialect, &[], |reader, origin| {
            let wanted: Vec<usize> = (0..reader.names().len()).collect();
            with_readings(reader, &wanted, dialect, |readings| Table::read(reader, readings, origin))
        })
    }

    /// See [`Sources::sequence`](super::Sources::sequence).
    pub fn sequence(&self, query: &Query) -> Result<Sequence, Error> {
        match &query.part {
            _ if query.weights.is_some() => {
                Err(Error::new("a table of counts has no order, so `weights:` does not apply"))
            }
            Part::Column(name) => self.table(&query.dialect)?.sequence(name.as_deref(), query.filter.as_ref()),
            _ => tokens::sequence(&self.bytes, query),
        }
        .map_err(|error| error.within(&self.origin))
    }

    fn answer<T>(
        &self,
        query: &Query,
        column: Option<&str>,
        pass: impl Fn(&Plan, &[Reading]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut named = query.filter.as_ref().map(Filter::columns).unwrap_or_default();
        named.extend(column.into_iter().chain(query.weights.as_deref()));
        self.with_reader(&query.dialect, &named, |reader, _| {
            let plan = Plan::new(reader, query, column)?;
            with_readings(reader, &plan.wanted, &query.dialect, |readings| pass(&plan, readings))
        })
    }

    fn with_reader<T>(
        &self,
        dialect: &Dialect,
        named: &[&str],
        task: impl FnOnce(&Reader, &Origin) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let reader = Reader::open(&self.bytes, dialect, named).map_err(|error| error.within(&self.origin))?;
        let mut origin = self.origin.clone();
        origin.unit = reader.unit();
        task(&reader, &origin).map_err(|error| error.within(&origin))
    }
}

/// Runs `pass` with the readings that the first rows suggest, and again with the whole file's if a cell belies them.
fn with_readings<T>(
    reader: &Reader,
    wanted: &[usize],
    dialect: &Dialect,
    pass: impl Fn(&[Reading]) -> Result<T, Error>,
) -> Result<T, Error> {
    let guess = survey(reader, wanted, Extent::Head, dialect)?;
    if !wanted.iter().any(|&column| guess[column].is_unsure) {
        match pass(&guess) {
            Err(error) if error.is_about_a_cell() => {}
            outcome => return outcome,
        }
    }
    pass(&survey(reader, wanted, Extent::Whole, dialect)?)
}
