//! Splitting delimited text into records and fields.
//!
//! The `csv` crates do not serve: they know neither runs of spaces nor a quote after `, `, and they take an unclosed
//! quote to the end of the file without a word.

use std::borrow::Cow;

use wide::u8x16;

use crate::data::cell::Cell;
use crate::data::error::Error;
use crate::data::format::Row;

/// The separator that stands for any run of spaces and tabs.
pub(super) const SPACES: u8 = b' ';
/// The separator of a file with one column.
pub(super) const NONE: u8 = b'\n';

pub(super) const BLOCK: usize = 64;
const STOPS: [u8; 3] = [b'\n', b'\r', b'"'];

/// One row, which a quoted field may stretch over several lines.
#[derive(Clone, Default)]
pub(super) struct Record<'a> {
    text: &'a str,
    spans: Vec<(usize, usize)>,
    /// Offsets in the text; the line end is not included.
    pub start: usize,
    pub end: usize,
    pub line: u64,
}

impl<'a> Record<'a> {
    pub fn width(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub fn raw(&self) -> &'a str {
        &self.text[self.start..self.end]
    }

    /// A field without its quotes and surrounding space; empty beyond the record's end.
    #[inline(always)]
    pub fn field(&self, index: usize) -> Cow<'a, str> {
        self.spans.get(index).map_or("".into(), |&(start, end)| unquoted(&self.text[start..end]))
    }

    pub fn fields(&self) -> impl Iterator<Item = Cow<'a, str>> {
        (0..self.width()).map(|index| self.field(index))
    }

    /// The number of fields up to the last that is not empty.
    pub fn used_width(&self) -> usize {
        (0..self.width()).rfind(|&index| !self.field(index).is_empty()).map_or(0, |last| last + 1)
    }
}

impl Row for Record<'_> {
    #[inline(always)]
    fn cell(&self, column: usize) -> Cell<'_> {
        Cell::Text(self.field(column))
    }
}

/// A field without its quotes and surrounding space.
#[inline(always)]
pub(super) fn unquoted(field: &str) -> Cow<'_, str> {
    let is_plain = |byte: &u8| (b'#'..0x80).contains(byte);
    let bytes = field.as_bytes();
    if bytes.first().is_some_and(is_plain) && bytes.last().is_some_and(is_plain) {
        field.into()
    } else {
        unquote(field)
    }
}

fn unquote(field: &str) -> Cow<'_, str> {
    let field = field.trim();
    match field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map(str::trim) {
        Some(inner) if inner.as_bytes().contains(&b'"') => inner.replace("\"\"", "\"").into(),
        Some(inner) => inner.into(),
        None => field.into(),
    }
}

/// A quoted field that does not end as one should.
pub(super) enum BadQuote {
    /// The text ends inside it, which is no fault if more text follows.
    Unclosed,
    /// It closes on a later line in the middle of a field, so it has probably swallowed rows.
    Stray,
}

impl BadQuote {
    pub fn at(&self, line: u64) -> Error {
        Error::new("a field opens with a quote that is not closed; close it, or write a quote within a field as \"\"")
            .at(line)
    }
}

/// Reads records, looking only at the bytes that can end a field.
pub(super) struct Records<'a> {
    text: &'a str,
    separator: u8,
    position: usize,
    line: u64,
    /// A bit for each unvisited separator, quote or line end in the block that ends at `block_end`.
    marks: u64,
    block_end: usize,
}

impl<'a> Records<'a> {
    /// Starts at the offset `position`, which is on `line`.
    pub fn new(text: &'a str, separator: u8, position: usize, line: u64) -> Self {
        Records { text, separator, position, line, marks: 0, block_end: position }
    }

    /// Fills `record` with the next one, or says `false` at the end. After an error its `start` and `line` are set.
    #[inline(always)]
    pub fn read(&mut self, record: &mut Record<'a>) -> Result<bool, BadQuote> {
        if self.position >= self.text.len() {
            return Ok(false);
        }
        (record.text, record.start, record.line) = (self.text, self.position, self.line);
        record.end = self.split(&mut record.spans)?;
        self.position = after_line_end(self.text, record.end);
        self.line += 1;
        Ok(true)
    }

    /// The offset and the line of the next record.
    pub fn place(&self) -> (usize, u64) {
        (self.position, self.line)
    }

    /// Goes on from a later record.
    pub fn skip_to(&mut self, place: (usize, u64)) {
        (self.position, self.line) = place;
    }

    /// Finds the fields of any record, and gives the offset of its line end.
    fn split(&mut self, spans: &mut Vec<(usize, usize)>) -> Result<usize, BadQuote> {
        let (bytes, mut field_start) = (self.text.as_bytes(), self.position);
        (self.marks, self.block_end) = (0, self.position);
        spans.clear();
        loop {
            let at = self.next_mark().unwrap_or(bytes.len());
            let byte = bytes.get(at).copied().unwrap_or(b'\n');
            if byte == b'"' {
                if bytes[field_start..at].iter().all(|&byte| byte == b' ') {
                    self.skip_quoted()?;
                }
                continue;
            }
            if at > field_start || self.separator != SPACES {
                spans.push((field_start, at));
            }
            if byte == b'\n' || byte == b'\r' {
                return Ok(at);
            }
            field_start = at + 1;
        }
    }

    #[inline]
    fn skip_quoted(&mut self) -> Result<(), BadQuote> {
        let (bytes, opened_on) = (self.text.as_bytes(), self.line);
        loop {
            let at = self.next_mark().ok_or(BadQuote::Unclosed)?;
            match (bytes[at], bytes.get(at + 1)) {
                (b'"', Some(b'"')) => drop(self.next_mark()),
                (b'"', _) if self.line == opened_on => return Ok(()),
                (b'"', _) => {
                    let next = bytes[at + 1..].iter().find(|&&byte| byte != b' ' || self.separator == SPACES);
                    let ends_field = next.is_none_or(|&byte| byte == self.separator || byte.is_ascii_whitespace());
                    return if ends_field { Ok(()) } else { Err(BadQuote::Stray) };
                }
                (b'\r', Some(b'\n')) => {}
                (b'\r' | b'\n', _) => self.line += 1,
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn next_mark(&mut self) -> Option<usize> {
        while self.marks == 0 {
            let rest = self.text.as_bytes().get(self.block_end..)?;
            self.marks = match rest.first_chunk() {
                Some(block) => marks(block, self.separator),
                None => {
                    let padded = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
                    marks(&padded, self.separator) & ((1 << rest.len()) - 1)
                }
            };
            self.block_end += BLOCK;
        }
        let at = self.block_end - BLOCK + self.marks.trailing_zeros() as usize;
        self.marks &= self.marks - 1;
        Some(at)
    }
}

/// The offset of the line that follows the line end at `end`.
#[inline]
pub(super) fn after_line_end(text: &str, end: usize) -> usize {
    end + if text.as_bytes()[end..].starts_with(b"\r\n") { 2 } else { 1 }
}

#[inline]
fn marks(block: &[u8; BLOCK], separator: u8) -> u64 {
    find(block, STOPS) | find(block, [separator, if separator == SPACES { b'\t' } else { separator }])
}

/// A bit for each byte of `block` that is one of `sought`.
#[inline(always)]
pub(super) fn find<const N: usize>(block: &[u8; BLOCK], sought: [u8; N]) -> u64 {
    block.as_chunks::<16>().0.iter().rfold(0, |found, &lane| {
        let add = |hits, &byte| hits | u8x16::from_array(lane).simd_eq(u8x16::splat(byte));
        found << 16 | u64::from(sought.iter().fold(u8x16::splat(0), add).to_bitmask())
    })
}
