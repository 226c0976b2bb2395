//! A text file as UTF-8, in pieces that end with a line.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::data::error::Error;
use crate::data::query::Dialect;
use crate::data::source::Cursor;
use crate::data::wording::quoted;

/// The first chunk is small because the layout and the kinds of the columns are guessed from all of it.
const FIRST_SIZE: usize = 1 << 16;
const SIZE: usize = 1 << 20;
/// The first chunk grows, up to the usual size, to hold this many lines.
const FIRST_LINES: u64 = 200;
/// The last chunk has at least this many bytes, so that it holds all of a footer.
const TAIL: usize = 1 << 15;

/// Whole lines of a file.
pub(in crate::data) struct Chunk {
    pub bytes: Vec<u8>,
    /// The number of the first line.
    pub line: u64,
    pub is_last: bool,
}

impl Chunk {
    pub fn text(&self) -> Result<&str, Error> {
        simdutf8::compat::from_utf8(&self.bytes).map_err(|error| {
            Error::new("the text is not UTF-8; name its encoding, as in `encoding: \"windows-1252\"`")
                .at(self.line + count_lines(&self.bytes[..error.valid_up_to()]))
        })
    }
}

pub(in crate::data) struct Chunks {
    reader: Box<dyn Read + Send>,
    held_back: Vec<u8>,
    line: u64,
    is_done: bool,
}

impl Chunks {
    pub fn new(bytes: &Cursor, dialect: &Dialect) -> Result<Self, Error> {
        let find = |label: &String| {
            // Python's spellings, such as `latin-1` and `utf_16`, are WHATWG labels but for their dashes.
            let spellings = [label.replace('_', "-"), label.replace(['-', '_'], ""), label.clone()];
            spellings.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes())).ok_or_else(|| {
                Error::new(format!("unknown encoding {}; try windows-1252, utf-16le, shift_jis or gbk", quoted(label)))
            })
        };
        // UTF-8 passes through to be checked, where the decoder would replace its errors silently.
        let encoding = dialect.encoding.as_ref().map(find).transpose()?.filter(|&encoding| encoding != UTF_8);
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(encoding).bom_override(true).utf8_passthru(true).strip_bom(true);
        Ok(Chunks { reader: Box::new(decoder.build(bytes.content()?)), held_back: Vec::new(), line: 1, is_done: false })
    }

    pub fn read(&mut self) -> Result<Chunk, Error> {
        let is_first = self.line == 1;
        let mut size = if is_first { FIRST_SIZE } else { SIZE };
        let mut bytes = Vec::with_capacity(self.held_back.len() + size + TAIL);
        bytes.append(&mut self.held_back);
        // After an error there is nothing more to read.
        self.is_done = true;
        loop {
            if self.reader.by_ref().take((size + TAIL) as u64).read_to_end(&mut bytes)? < size + TAIL {
                return Ok(Chunk { bytes, line: self.line, is_last: true });
            }
            if let Some(last) = memchr::memrchr2(b'\n', b'\r', &bytes[..bytes.len() - TAIL]) {
                let end = last + if bytes[last..].starts_with(b"\r\n") { 2 } else { 1 };
                let lines = count_lines(&bytes[..end]);
                if !is_first || lines >= FIRST_LINES || (end >= SIZE && lines > 2) {
                    self.held_back = bytes.split_off(end);
                    self.is_done = false;
                    self.line += lines;
                    return Ok(Chunk { bytes, line: self.line - lines, is_last: false });
                }
            }
            size *= 2;
        }
    }
}

impl Iterator for Chunks {
    type Item = Result<Chunk, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.is_done).then(|| self.read())
    }
}

/// The number of line ends: LF, CRLF or a bare CR.
fn count_lines(bytes: &[u8]) -> u64 {
    let feeds = memchr::memchr_iter(b'\n', bytes).count();
    let bare_returns = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n')).count();
    (feeds + bare_returns) as u64
}
