//! The file formats. Each turns bytes into named columns and hands their rows to a [`Sink`].

mod chunks;
mod delimited;
mod json_lines;
mod npy;
mod parquet;

use std::io::Read;
use std::sync::Arc;

pub(super) use self::chunks::{Chunk, Chunks};
use self::delimited::Delimited;
use self::json_lines::JsonLines;
use self::npy::Npy;
use self::parquet::Parquet;
use super::cell::{Cell, Notation};
use super::error::Error;
use super::parallel::{guarded, in_order};
use super::query::Dialect;
use super::source::Cursor;

/// How many rows of a binary file make its head.
const HEAD_ROWS: usize = 4096;

/// The first bytes of files that people may take for data files, and what to do about each.
const UNSUPPORTED: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "is a zip archive, an .npz or a spreadsheet; unpack it or save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "is an old Excel workbook; save it as CSV"),
    (b"\x28\xb5\x2f\xfd", "is compressed with zstd; pipe it in through `zstdcat`"),
    (b"\xfd7zXZ", "is compressed with xz; pipe it in through `xzcat`"),
    (b"BZh91AY", "is compressed with bzip2; pipe it in through `bzcat`"),
    (b"SQLite format", "is an SQLite database; export a table as CSV"),
    (b"ARROW1\0", "is an Arrow file; save it as Parquet"),
    (b"%PDF-", "is a PDF document, not a table"),
];

/// One row of a table.
pub(super) trait Row {
    /// The cell in one of the columns that the scan asked for.
    fn cell(&self, column: usize) -> Cell<'_>;

    /// The same cell as it stands in a text, quotes and all, where that is quicker to come by.
    #[inline(always)]
    fn raw(&self, _column: usize) -> Option<Raw<'_>> {
        None
    }

    /// The cell as [`Cell::number`] reads it.
    #[inline(always)]
    fn number(&self, column: usize, notation: Notation, name: &str) -> Result<Option<f64>, Error> {
        if let Some(raw) = self.raw(column)
            && let Some(plain) = notation.parse_plain(raw)
        {
            return Ok(Some(plain));
        }
        self.cell(column).number(notation, name)
    }
}

/// The bytes of a field and of all that follows it, so that whole words can be read past its end.
#[derive(Clone, Copy)]
pub(super) struct Raw<'a> {
    pub onwards: &'a [u8],
    pub length: usize,
}

/// What consumes rows. Each piece of a file fills a fork of its own, and the forks are absorbed in order.
pub(super) trait Sink: Send + Sync + Sized {
    /// An empty sink with the same settings.
    fn fork(&self) -> Self;
    fn row(&mut self, line: u64, row: &impl Row) -> Result<(), Error>;
    fn absorb(&mut self, later: Self);

    /// Takes rows on successive lines, and gives any error its line.
    #[inline(always)]
    fn rows(&mut self, first_line: u64, rows: impl ExactSizeIterator<Item = impl Row>) -> Result<(), Error> {
        feed_each(self, first_line, rows)
    }
}

/// How much of a file a scan covers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Head,
    Whole,
}

impl Extent {
    fn pieces(self) -> usize {
        if self == Extent::Head { 1 } else { usize::MAX }
    }

    fn rows(self, all: usize) -> usize {
        if self == Extent::Head { all.min(HEAD_ROWS) } else { all }
    }
}

/// A file whose format and columns are known.
pub(super) enum Reader {
    Delimited(Delimited),
    JsonLines(JsonLines),
    Npy(Npy),
    Parquet(Parquet),
}

impl Reader {
    /// Tells the format by content, so that pipes work. If any columns are `named`, no others need be found.
    pub fn open(bytes: &Cursor, dialect: &Dialect, named: &[&str]) -> Result<Reader, Error> {
        let mut start = Vec::new();
        bytes.content()?.take(16).read_to_end(&mut start)?;
        if start.starts_with(b"\x93NUMPY") {
            return guarded(|| Npy::open(inflated(bytes)?)).map(Reader::Npy);
        }
        // A header may begin with the letters PAR1, but is not followed by a control character.
        if start.starts_with(b"PAR1") && start.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
        {
            return guarded(|| Parquet::open(inflated(bytes)?)).map(Reader::Parquet);
        }
        if let Some((_, advice)) = UNSUPPORTED.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(Error::new(*advice));
        }
        let head = Chunks::new(bytes, dialect)?.read()?;
        if head.bytes.iter().take(256).filter(|&&byte| byte == 0).count() * 4 > head.bytes.len().min(256) {
            return Err(Error::new(
                "is not text; if it is UTF-16 without a byte-order mark, give `encoding: \"utf-16le\"`",
            ));
        }
        if dialect.separator.is_none() && json_lines::is_json(head.text()?) {
            JsonLines::open(bytes, dialect, named).map(Reader::JsonLines)
        } else {
            Delimited::open(bytes, dialect, &head).map(Reader::Delimited)
        }
    }

    pub fn names(&self) -> &[String] {
        match self {
            Reader::Delimited(reader) => &reader.layout.names,
            Reader::JsonLines(reader) => &reader.names,
            Reader::Npy(reader) => &reader.names,
            Reader::Parquet(reader) => &reader.names,
        }
    }

    /// The separator, if this is delimited text.
    pub fn separator(&self) -> Option<u8> {
        if let Reader::Delimited(reader) = self { Some(reader.separator) } else { None }
    }

    /// What the numbers given to [`Sink::row`] count.
    pub fn unit(&self) -> &'static str {
        if matches!(self, Reader::Npy(_) | Reader::Parquet(_)) { "row" } else { "line" }
    }

    /// Feeds the rows to `sink`, which may ask for the `wanted` columns, and gives notes on what was left out.
    pub fn scan(&self, wanted: &[usize], extent: Extent, sink: &mut impl Sink) -> Result<Vec<String>, Error> {
        match self {
            Reader::Delimited(reader) => return reader.scan(extent, sink),
            Reader::JsonLines(reader) => reader.scan(extent, sink)?,
            Reader::Npy(reader) => reader.scan(wanted, extent, sink)?,
            Reader::Parquet(reader) => return reader.scan(wanted, extent, sink),
        }
        Ok(Vec::new())
    }
}

/// The content as bytes that can be read in any order, which for gzip means holding it in memory.
fn inflated(bytes: &Cursor) -> Result<Cursor, Error> {
    if !bytes.is_gzip()? {
        return Ok(bytes.at(0));
    }
    let mut content = Vec::new();
    bytes.content()?.read_to_end(&mut content)?;
    Ok(Cursor::new(Arc::new(content)))
}

/// Fills `sink` from pieces that can each be read without the others.
fn scan_pieces<P, S: Sink>(
    pieces: impl Iterator<Item = Result<P, Error>> + Send,
    sink: &mut S,
    fill: impl Fn(&P, &mut S) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let empty = sink.fork();
    let work = |piece: &P| {
        let mut fork = empty.fork();
        fill(piece, &mut fork).map(|()| fork)
    };
    in_order(pieces, work, |_, fork| fork.map(|fork| sink.absorb(fork)))
}

/// Gives one row to `sink`, and its line to any error.
#[inline(always)]
fn feed(sink: &mut impl Sink, line: u64, row: &impl Row) -> Result<(), Error> {
    sink.row(line, row).map_err(|error| error.at(line))
}

#[inline(always)]
pub(super) fn feed_each(
    sink: &mut impl Sink,
    first_line: u64,
    rows: impl Iterator<Item = impl Row>,
) -> Result<(), Error> {
    rows.zip(first_line..).try_for_each(|(row, line)| feed(sink, line, &row))
}
