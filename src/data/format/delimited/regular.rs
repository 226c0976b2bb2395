//! The quick way through delimited text: stretches in which every line is a row of the table's width.
//!
//! The ends of all fields in a window are found first, with no branch on any one byte, and its rows are then fed from
//! that list. Whatever is out of the ordinary is left to [`Records`](super::records::Records).

use multiversion::multiversion;
use wide::u8x16;

use super::layout::Layout;
use super::opens_plainly;
use super::records::{BLOCK, SPACES, find, unquoted};
use crate::data::cell::Cell;
use crate::data::error::Error;
use crate::data::format::{Raw, Row, Sink};

/// The most bytes in a window.
const WINDOW: usize = 1 << 13;
/// How many ends are written for every block, whether or not it has so many.
const STRIDE: usize = 12;

/// The offset of each byte in a window that ends a field, after one for the line end before the window.
type Ends = [u16; WINDOW + 2 * STRIDE];

pub(super) struct Regular<'a> {
    text: &'a str,
    separator: u8,
    width: usize,
    /// The header, where a row that equals it is a repeat of it.
    header: Option<&'a str>,
    /// Its first two bytes.
    opening: [u8; 2],
    ends: Box<Ends>,
    /// No window is tried before this offset, since one there has just failed.
    rests_until: usize,
}

impl<'a> Regular<'a> {
    pub fn new(text: &'a str, separator: u8, layout: &'a Layout) -> Self {
        let width = layout.names.len();
        let header = layout.header.as_deref().filter(|_| width > 1);
        let opening = header.and_then(|own| own.as_bytes().first_chunk().copied()).unwrap_or_default();
        let rests_until = if separator == SPACES || layout.is_list { usize::MAX } else { 0 };
        Self { text, separator, width, header, opening, ends: Box::new([u16::MAX; _]), rests_until }
    }

    /// Feeds the ordinary rows from an offset and its line on, and gives the place of the first that is left.
    #[inline(always)]
    pub fn feed(&mut self, mut place: (usize, u64), sink: &mut impl Sink) -> Result<(usize, u64), Error> {
        while place.0 >= self.rests_until && place.0 < self.text.len() {
            let (offset, rows) = self.window(&self.text[place.0..], place.1, sink)?;
            place = (place.0 + offset, place.1 + rows);
            if offset < WINDOW / 2 {
                self.rests_until = place.0 + WINDOW;
            }
        }
        Ok(place)
    }

    /// Feeds the rows of one window, and gives their bytes and their number.
    #[inline(never)]
    fn window(&mut self, text: &str, line: u64, sink: &mut impl Sink) -> Result<(usize, u64), Error> {
        let (bytes, width) = (text.as_bytes(), self.width);
        let (count, lines, has_returns) = index(&bytes[..bytes.len().min(WINDOW)], self.separator, &mut self.ends);
        let ends = self.ends[..=count].get(..=lines * width).unwrap_or(&[u16::MAX]);
        let (mut start, mut ordinary) = (0, None);
        for (row, end) in ends[1..].chunks_exact(width).map(|own| usize::from(own[width - 1])).enumerate() {
            // If each line ends at the last of its own fields, all of them have the right width.
            if bytes[end] != b'\n' {
                return Ok((0, 0));
            }
            let is_plain = bytes[start..].first_chunk().is_some_and(|own| opens_plainly(*own) && *own != self.opening);
            if !is_plain && ordinary.is_none() && !self.is_ordinary(&text[start..end]) {
                ordinary = Some((start, row));
            }
            start = end + 1;
        }
        let (length, rows) = ordinary.unwrap_or((start, (ends.len() - 1) / width));
        sink.rows(line, (0..rows).map(|row| Line { text, ends: &ends[row * width..][..=width], has_returns }))?;
        Ok((length, rows as u64))
    }

    /// Whether a line of the right width is surely no blank, comment, rule or header.
    #[inline(never)]
    fn is_ordinary(&self, line: &str) -> bool {
        let has_content = line.chars().any(|c| c.is_alphanumeric() && c != char::from(self.separator));
        has_content && !line.starts_with(['#', '`']) && Some(line.trim_end_matches('\r')) != self.header
    }
}

struct Line<'a> {
    text: &'a str,
    /// Where the line before it ends, and then each of its fields.
    ends: &'a [u16],
    has_returns: bool,
}

impl Line<'_> {
    #[inline(always)]
    fn span(&self, column: usize) -> (usize, usize) {
        let (start, end) = (usize::from(self.ends[column].wrapping_add(1)), usize::from(self.ends[column + 1]));
        (start, end - usize::from(self.has_returns && end > start && self.text.as_bytes()[end - 1] == b'\r'))
    }
}

impl Row for Line<'_> {
    fn cell(&self, column: usize) -> Cell<'_> {
        let (start, end) = self.span(column);
        Cell::Text(unquoted(&self.text[start..end]))
    }

    #[inline(always)]
    fn raw(&self, column: usize) -> Option<Raw<'_>> {
        let (start, end) = self.span(column);
        Some(Raw { onwards: &self.text.as_bytes()[start..], length: end - start })
    }
}

/// Lists the separators and line feeds, counts them and the lines, and says if any line ends in CRLF. It stops before
/// a block with a bare carriage return, or with either of them between quotes.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn index(bytes: &[u8], separator: u8, ends: &mut Ends) -> (usize, usize, bool) {
    let (mut count, mut lines, mut is_quoted, mut after_return, mut has_returns) = (0, 0, false, 0, false);
    for (block, start) in bytes.as_chunks::<BLOCK>().0.iter().zip((0..).step_by(BLOCK)) {
        let feeds = find(block, [b'\n']);
        let mut marks = feeds | find(block, [separator]);
        if is_quoted || after_return != 0 || has_quote_or_return(block) {
            let (quotes, returns) = (find(block, [b'"']), find(block, [b'\r']));
            // A bit for each byte that has an odd number of quotes up to it.
            let inside = (0..6).fold(quotes ^ u64::from(is_quoted), |odd, power| odd ^ odd << (1 << power));
            if marks & inside != 0 || (returns << 1 | after_return) & !feeds != 0 {
                break;
            }
            (is_quoted, after_return) = (inside >> 63 == 1, returns >> 63);
            has_returns |= returns != 0;
        }
        let found = marks.count_ones() as usize;
        for slots in ends[count + 1..].as_chunks_mut::<STRIDE>().0 {
            for slot in slots {
                *slot = start + marks.trailing_zeros() as u16;
                marks &= marks.wrapping_sub(1);
            }
            if marks == 0 {
                break;
            }
        }
        (count, lines) = (count + found, lines + feeds.count_ones() as usize);
    }
    (count, lines, has_returns)
}

#[inline(always)]
fn has_quote_or_return(block: &[u8; BLOCK]) -> bool {
    let add = |hits, &lane| {
        let lane = u8x16::from_array(lane);
        hits | lane.simd_eq(u8x16::splat(b'"')) | lane.simd_eq(u8x16::splat(b'\r'))
    };
    block.as_chunks().0.iter().fold(u8x16::splat(0), add).to_bitmask() != 0
}
