//! Delimited text as people save it.

mod footer;
mod layout;
mod records;
mod regular;
mod sample;
mod separator;
mod shape;

use self::footer::Footer;
use self::layout::Layout;
use self::records::{BadQuote, Record, Records, SPACES};
use self::regular::Regular;
use self::sample::{is_blank, is_comment, is_rule};
use super::{Chunk, Chunks, Extent, Row, Sink, feed};
use crate::data::cell::Cell;
use crate::data::error::Error;
use crate::data::parallel::in_order;
use crate::data::query::Dialect;
use crate::data::source::Cursor;
use crate::data::wording::{counted, quoted};

/// A quoted field that is still open after this many bytes is taken for a mistake.
const LONGEST_RECORD: usize = 1 << 24;

pub(in crate::data) struct Delimited {
    bytes: Cursor,
    dialect: Dialect,
    pub separator: u8,
    pub layout: Layout,
}

/// Why a record is not an ordinary row.
#[derive(Clone, Copy)]
enum Oddity {
    Blank,
    Remark,
    RepeatedHeader,
    Short,
}

/// For each [`Oddity`], how many records have it and the line of the first.
#[derive(Default)]
struct Oddities([(usize, u64); 4]);

/// What one chunk gave.
struct Piece<S> {
    sink: S,
    oddities: Oddities,
    footer: Option<Footer>,
    /// The offset and the line of a record whose quote is still open at the chunk's end.
    open_record: Option<(usize, u64)>,
}

impl Delimited {
    pub(super) fn open(bytes: &Cursor, dialect: &Dialect, head: &Chunk) -> Result<Self, Error> {
        let separator = separator::separator(head.text()?, dialect)?;
        let layout = Layout::find(head, separator, dialect.header)?;
        Ok(Delimited { bytes: bytes.clone(), dialect: dialect.clone(), separator, layout })
    }

    /// Reads each chunk as if it began with a record. If the one before ends inside a quote, it is read again.
    pub(super) fn scan<S: Sink>(&self, extent: Extent, sink: &mut S) -> Result<Vec<String>, Error> {
        let empty = sink.fork();
        let read = |chunk: &Chunk| self.read(chunk, empty.fork());
        let (mut oddities, mut footer, mut unfinished) = (Oddities::default(), None, None::<Chunk>);
        in_order(Chunks::new(&self.bytes, &self.dialect)?.take(extent.pieces()), read, |mut chunk, mut piece| {
            if let Some(mut earlier) = unfinished.take() {
                earlier.bytes.append(&mut chunk.bytes);
                chunk = Chunk { is_last: chunk.is_last, ..earlier };
                piece = read(&chunk);
            }
            let piece = piece?;
            if let Some((start, line)) = piece.open_record {
                if chunk.is_last || chunk.bytes.len() - start > LONGEST_RECORD {
                    return Err(BadQuote::Unclosed.at(line));
                }
                unfinished = Some(Chunk { bytes: chunk.bytes.split_off(start), line, is_last: false });
            }
            sink.absorb(piece.sink);
            oddities.absorb(&piece.oddities);
            footer = piece.footer;
            Ok(())
        })?;
        Ok(self
            .layout
            .notes
            .iter()
            .cloned()
            .chain(oddities.notes())
            .chain(footer.map(|footer| footer.note()))
            .collect())
    }

    fn read<S: Sink>(&self, chunk: &Chunk, sink: S) -> Result<Piece<S>, Error> {
        let text = chunk.text()?;
        let (start, line) = if chunk.line == 1 { self.layout.body } else { (0, chunk.line) };
        let records = |text| Records::new(text, self.separator, start, line);
        let footer = if chunk.is_last { Footer::find(records(text), text.len(), &self.layout) } else { None };
        let text = &text[..footer.as_ref().map_or(text.len(), |footer| footer.start)];
        let (mut records, mut regular) = (records(text), Regular::new(text, self.separator, &self.layout));
        let mut piece = Piece { sink, oddities: Oddities::default(), footer, open_record: None };
        // Blank lines are worth a note only when a row follows them.
        let (mut record, mut blanks) = (Record::default(), (0, 0));
        loop {
            if blanks.0 == 0 {
                records.skip_to(regular.feed(records.place(), &mut piece.sink)?);
            }
            match records.read(&mut record) {
                Ok(true) => {}
                Ok(false) => break,
                Err(BadQuote::Unclosed) => {
                    piece.open_record = Some((record.start, record.line));
                    break;
                }
                Err(stray) => return Err(stray.at(record.line)),
            }
            match self.oddity(&record)? {
                Some(Oddity::Blank) => {
                    blanks = (blanks.0 + 1, if blanks.0 == 0 { record.line } else { blanks.1 });
                    continue;
                }
                Some(oddity) => {
                    piece.oddities.add(oddity as usize, (1, record.line));
                    if !matches!(oddity, Oddity::Short) {
                        continue;
                    }
                }
                None => {}
            }
            if blanks.0 > 0 {
                piece.oddities.add(Oddity::Blank as usize, std::mem::take(&mut blanks));
            }
            if self.layout.is_list {
                (0..record.used_width())
                    .try_for_each(|index| feed(&mut piece.sink, record.line, &Item(&record, index)))?;
            } else {
                feed(&mut piece.sink, record.line, &record)?;
            }
        }
        if !chunk.is_last {
            piece.oddities.add(Oddity::Blank as usize, blanks);
        }
        Ok(piece)
    }

    #[inline(always)]
    fn oddity(&self, record: &Record) -> Result<Option<Oddity>, Error> {
        let (raw, width) = (record.raw(), self.layout.names.len());
        // In one column, a value may well equal the name.
        if width > 1 && self.layout.header.as_deref() == Some(raw) {
            return Ok(Some(Oddity::RepeatedHeader));
        }
        if record.width() == width && raw.as_bytes().first_chunk().copied().is_some_and(opens_plainly) {
            return Ok(None);
        }
        self.examine(record, width)
    }

    fn examine(&self, record: &Record, width: usize) -> Result<Option<Oddity>, Error> {
        if is_blank(record) {
            return Ok(Some(Oddity::Blank));
        }
        let used = record.used_width();
        if is_rule(record.raw())
            || is_comment(record, record.width().clamp(width, if used > width { width } else { usize::MAX }))
        {
            return Ok(Some(Oddity::Remark));
        }
        let is_short = record.width() < width;
        // Between spaces an empty field leaves no trace, so there is no telling which column lacks its value.
        if !self.layout.is_list && (used > width || (is_short && self.separator == SPACES)) {
            let message = format!(
                "{} has {} where the table has {width}; put quotes around a field that holds the separator, \
                 or give the right one with `sep:`",
                quoted(record.raw()),
                counted(used, "field")
            );
            return Err(Error::new(message).at(record.line));
        }
        Ok(is_short.then_some(Oddity::Short))
    }
}

/// Whether a line starts as no blank, comment or rule does.
#[inline(always)]
fn opens_plainly([first, second]: [u8; 2]) -> bool {
    // Without a branch, since half of the rows may start with a sign.
    std::hint::select_unpredictable((first == b'"') | (first == b'-'), second, first).is_ascii_alphanumeric()
}

impl Oddities {
    fn add(&mut self, oddity: usize, (count, line): (usize, u64)) {
        let (total, first) = &mut self.0[oddity];
        if *total == 0 {
            *first = line;
        }
        *total += count;
    }

    fn absorb(&mut self, later: &Oddities) {
        later.0.into_iter().enumerate().for_each(|(oddity, found)| self.add(oddity, found));
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        let wordings = [
            ("left out", "empty row"),
            ("left out", "comment or ruled line"),
            ("left out", "repeated header"),
            ("took the last fields for missing in", "short row"),
        ];
        let found = self.0.into_iter().zip(wordings).filter(|((count, _), _)| *count > 0);
        found.map(|((count, line), (verb, noun))| format!("{verb} {}, from line {line}", counted(count, noun)))
    }
}

/// One field of a list on one line, as a row of its own.
struct Item<'a>(&'a Record<'a>, usize);

impl Row for Item<'_> {
    fn cell(&self, _column: usize) -> Cell<'_> {
        self.0.cell(self.1)
    }
}
