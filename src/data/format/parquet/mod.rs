//! Parquet: only the wanted columns are decoded, a row group on each core.

mod values;

use std::io::BufReader;

use bytes::Bytes;
use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, FileReader, Length, SerializedFileReader};

use super::{Extent, Row, Sink, feed, scan_pieces};
use crate::data::cell::Cell;
use crate::data::error::Error;
use crate::data::source::Cursor;
use crate::data::wording::{printable, quoted};

const ROWS_A_BATCH: usize = 4096;

pub(in crate::data) struct Parquet {
    file: SerializedFileReader<Bytewise>,
    /// The position of each column among the schema's leaves.
    leaves: Vec<usize>,
    pub names: Vec<String>,
    notes: Vec<String>,
}

impl Parquet {
    pub(super) fn open(bytes: Cursor) -> Result<Self, Error> {
        let file = SerializedFileReader::new(Bytewise(bytes))?;
        let (mut leaves, mut names, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        for (leaf, column) in file.metadata().file_metadata().schema_descr().columns().iter().enumerate() {
            let name = column.path().string();
            if column.max_rep_level() == 0 {
                leaves.push(leaf);
                names.push(name);
            } else {
                notes.push(format!("column {} is left out, since it holds lists", quoted(&name)));
            }
        }
        if names.is_empty() {
            return Err(Error::new("has no column with one value a row; unnest its lists first"));
        }
        Ok(Parquet { file, leaves, names, notes })
    }

    pub(super) fn scan(&self, wanted: &[usize], extent: Extent, sink: &mut impl Sink) -> Result<Vec<String>, Error> {
        let mut rows_before = 0_u64;
        let groups = self.file.metadata().row_groups().iter().enumerate().map(|(index, group)| {
            let (first, rows) = (rows_before.saturating_add(1), group.num_rows().max(0) as u64);
            rows_before = rows_before.saturating_add(rows);
            Ok((index, first, extent.rows(rows as usize)))
        });
        scan_pieces(groups.take(extent.pieces()), sink, |&(index, first, rows), sink| {
            let group = self.file.get_row_group(index)?;
            let mut readers = Vec::new();
            for &column in wanted {
                let leaf = self.leaves[column];
                readers.push((column, group.get_column_reader(leaf)?, group.metadata().column(leaf).column_descr()));
            }
            let mut batch = vec![Vec::new(); self.names.len()];
            for done in (0..rows).step_by(ROWS_A_BATCH) {
                let count = ROWS_A_BATCH.min(rows - done);
                for (column, reader, description) in &mut readers {
                    batch[*column] = values::read(reader, description, count)?;
                }
                (0..count).try_for_each(|row| feed(sink, first + (done + row) as u64, &BatchRow(&batch, row)))?;
            }
            Ok(())
        })?;
        Ok(if wanted.len() == self.names.len() { self.notes.clone() } else { Vec::new() })
    }
}

struct BatchRow<'a>(&'a [Vec<Cell<'static>>], usize);

impl Row for BatchRow<'_> {
    fn cell(&self, column: usize) -> Cell<'_> {
        self.0[column][self.1].borrowed()
    }
}

/// A source as the Parquet library reads one.
struct Bytewise(Cursor);

impl Length for Bytewise {
    fn len(&self) -> u64 {
        self.0.size()
    }
}

impl ChunkReader for Bytewise {
    type T = Box<dyn std::io::Read>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        Ok(Box::new(BufReader::new(self.0.at(start))))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes, ParquetError> {
        Ok(self.0.bytes(start, length)?.into())
    }
}

impl From<ParquetError> for Error {
    fn from(error: ParquetError) -> Self {
        let reason = match error {
            // A failed or cancelled read of the source comes back wrapped.
            ParquetError::External(inner) => match inner.downcast::<std::io::Error>() {
                Ok(error) => return Error::from(*error),
                Err(other) => other.to_string(),
            },
            other => other.to_string(),
        };
        Error::new(format!("cannot be read as Parquet: {}", printable(&reason)))
    }
}
