//! Filling a [`Table`] from a reader.

use super::{Cells, Field, Table};
use crate::data::cell::Notation;
use crate::data::error::{Error, Origin};
use crate::data::format::{Extent, Reader, Row, Sink};
use crate::data::labels::Dictionary;
use crate::data::survey::Reading;

impl Table {
    pub(in crate::data) fn read(reader: &Reader, readings: &[Reading], origin: &Origin) -> Result<Table, Error> {
        let names = reader.names();
        let mut builder = Builder::new(names, readings);
        let notes = reader.scan(&Vec::from_iter(0..names.len()), Extent::Whole, &mut builder)?;
        if builder.lines.is_empty() {
            return Err(Error::new("has no rows of data"));
        }
        let fields =
            builder.stores.into_iter().zip(readings).map(|(store, reading)| store.finish(reading, origin)).collect();
        Ok(Table {
            origin: origin.clone(),
            names: names.to_vec(),
            fields,
            readings: readings.to_vec(),
            lines: builder.lines,
            notes,
        })
    }
}

struct Builder<'a> {
    names: &'a [String],
    readings: &'a [Reading],
    stores: Vec<Store>,
    lines: Vec<u64>,
}

enum Store {
    Numbers(Notation, Vec<f64>),
    Labels(Dictionary, Vec<u32>),
}

impl<'a> Builder<'a> {
    fn new(names: &'a [String], readings: &'a [Reading]) -> Self {
        let store = |(name, reading): (&String, &Reading)| match reading.notation(name) {
            Ok(notation) if reading.is_numeric && reading.flaw.is_none() => Store::Numbers(notation, Vec::new()),
            _ => Store::Labels(Dictionary::default(), Vec::new()),
        };
        Builder { names, readings, stores: names.iter().zip(readings).map(store).collect(), lines: Vec::new() }
    }
}

impl Sink for Builder<'_> {
    fn fork(&self) -> Self {
        Builder::new(self.names, self.readings)
    }

    fn row(&mut self, line: u64, row: &impl Row) -> Result<(), Error> {
        self.lines.push(line);
        for (column, store) in self.stores.iter_mut().enumerate() {
            match store {
                Store::Numbers(notation, numbers) => {
                    numbers.push(row.number(column, *notation, &self.names[column])?.unwrap_or(f64::NAN));
                }
                Store::Labels(labels, codes) => codes.push(labels.code_cell(row, column, 1.0)),
            }
        }
        Ok(())
    }

    fn absorb(&mut self, later: Self) {
        self.lines.extend(later.lines);
        for stores in self.stores.iter_mut().zip(later.stores) {
            match stores {
                (Store::Numbers(_, numbers), Store::Numbers(_, more)) => numbers.extend(more),
                (Store::Labels(labels, codes), Store::Labels(more_labels, more_codes)) => {
                    let recoded = labels.merge(more_labels);
                    codes.extend(more_codes.iter().map(|&code| recoded[code as usize]));
                }
                _ => unreachable!("forks are made from the same readings"),
            }
        }
    }
}

impl Store {
    fn finish(self, reading: &Reading, origin: &Origin) -> Field {
        let (cells, notes) = match self {
            Store::Numbers(_, numbers) => (Cells::Numbers(numbers), reading.notes.clone()),
            Store::Labels(labels, mut codes) => {
                let tidy = labels.tidy();
                codes.iter_mut().for_each(|code| *code = tidy.codes[*code as usize]);
                let labels = tidy.labels;
                (Cells::Labels { labels, codes }, if reading.is_numeric { reading.notes.clone() } else { tidy.notes })
            }
        };
        Field { cells, flaw: reading.flaw.clone().map(|flaw| flaw.within(origin)), notes }
    }
}
