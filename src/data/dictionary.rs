//! Dictionaries of labels.

use std::borrow::Cow;

use super::format::{Raw, Row};
use super::tally::Accumulator;
use crate::dist::{Labels, Numbering};

/// Distinct texts and their counts, first seen first.
#[derive(Default)]
pub(super) struct Dictionary {
    texts: Numbering,
    counts: Vec<f64>,
    /// Short texts that were seen lately and their positions, since comparing words is quicker than a lookup.
    recent: Option<Box<[(Packed, u32); 1 << Packed::SLOT_BITS]>>,
}

/// A text of up to 23 bytes. The last byte has its length, and whether it is still in its quotes; it is never 0.
#[derive(Clone, Copy, Default)]
struct Packed([u64; 3]);

impl Packed {
    const SLOT_BITS: u32 = 11;
    /// For each length, the bits of the text.
    const MASKS: [[u64; 3]; 24] = {
        let (mut masks, mut length) = ([[0; 3]; 24], 1);
        while length < masks.len() {
            masks[length] = masks[length - 1];
            masks[length][(length - 1) / 8] |= 0xff << ((length - 1) % 8 * 8);
            length += 1;
        }
        masks
    };

    /// Texts of any length take the same steps, since the length of the next is a coin toss.
    #[inline(always)]
    fn of_raw(raw: Raw) -> Option<Self> {
        let (words, masks) = (raw.onwards.first_chunk::<24>()?.as_chunks().0, Self::MASKS.get(raw.length)?);
        let word = |at: usize| u64::from_le_bytes(words[at]) & masks[at];
        Some(Self([word(0), word(1), word(2) | (raw.length as u64 | 0x80) << 56]))
    }

    /// Up to 16 bytes, as the words at its two ends.
    #[inline(always)]
    fn of(text: &[u8]) -> Option<Self> {
        let (first, last) = match text.len() {
            0..4 => (text.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0),
            4..=8 => (u32::from_le_bytes(*text.first_chunk()?).into(), u32::from_le_bytes(*text.last_chunk()?).into()),
            9..=16 => (u64::from_le_bytes(*text.first_chunk()?), u64::from_le_bytes(*text.last_chunk()?)),
            _ => return None,
        };
        Some(Self([first, last, (text.len() as u64 | 0x40) << 56]))
    }

    #[inline(always)]
    fn is(self, other: Self) -> bool {
        (self.0[0] ^ other.0[0]) | (self.0[1] ^ other.0[1]) | (self.0[2] ^ other.0[2]) == 0
    }

    /// Its first slot. The second is the one beside it.
    #[inline(always)]
    fn slot(self) -> usize {
        let mixed = self.0[0] ^ self.0[1].rotate_left(27) ^ self.0[2].rotate_left(45);
        ((mixed ^ mixed >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - Self::SLOT_BITS)) as usize
    }
}

impl Dictionary {
    pub fn with_capacity(texts: usize) -> Self {
        Self { texts: Numbering::with_capacity(texts), ..Self::default() }
    }

    /// Counts `text` and gives its position.
    #[inline(always)]
    pub fn code(&mut self, text: &str, weight: f64) -> u32 {
        self.count(Packed::of(text.as_bytes()), || text.into(), weight)
    }

    /// The same for a cell of a row.
    #[inline(always)]
    pub fn code_cell(&mut self, row: &impl Row, column: usize, weight: f64) -> u32 {
        match row.raw(column) {
            Some(raw) => self.count(Packed::of_raw(raw), || row.cell(column).into_text(), weight),
            None => self.code(&row.cell(column).into_text(), weight),
        }
    }

    #[inline(always)]
    fn count<'a>(&mut self, packed: Option<Packed>, text: impl FnOnce() -> Cow<'a, str>, weight: f64) -> u32 {
        let recall = |(packed, recent): (Packed, &[(Packed, u32); _])| {
            let (first, second) = (&recent[packed.slot()], &recent[packed.slot() ^ 1]);
            if first.0.is(packed) { Some(first.1) } else { second.0.is(packed).then_some(second.1) }
        };
        let code = packed.zip(self.recent.as_deref()).and_then(recall).unwrap_or_else(|| self.look_up(text, packed));
        self.counts[code as usize] += weight;
        code
    }

    #[inline(never)]
    fn look_up<'a>(&mut self, text: impl FnOnce() -> Cow<'a, str>, packed: Option<Packed>) -> u32 {
        let (known, code) = (self.counts.len(), self.place(&text()));
        if let Some(packed) = packed.filter(|_| (code as usize) < known) {
            let recent = self.recent.get_or_insert_with(|| Box::new([Default::default(); _]));
            let is_taken = !recent[packed.slot()].0.is(Packed::default());
            recent[packed.slot() ^ usize::from(is_taken)] = (packed, code);
        }
        code
    }

    /// The position of a text, which is added without a count if it is new.
    fn place(&mut self, text: &str) -> u32 {
        let code = self.texts.number(text);
        self.counts.resize(self.counts.len().max(code + 1), 0.0);
        code as u32
    }

    /// Adds the entries of `later` and gives their positions here.
    pub fn merge(&mut self, later: Dictionary) -> Vec<u32> {
        let add = |(text, count)| {
            let code = self.place(text);
            self.counts[code as usize] += count;
            code
        };
        later.texts.into_labels().iter().zip(later.counts).map(add).collect()
    }

    pub fn into_entries(self) -> (Labels, Vec<f64>) {
        (self.texts.into_labels(), self.counts)
    }
}

impl Accumulator for Dictionary {
    fn absorb(&mut self, later: Self) {
        self.merge(later);
    }
}
