//! Dictionaries of labels.

use std::borrow::Cow;
use std::collections::HashMap;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::cell::{is_missing, is_number};
use super::error::{counted, quoted};
use super::format::{Raw, Row};
use super::table::Cells;
use super::tally::Accumulator;
use crate::dist::{Labels, Numbering};

/// How many labels are examined for the signs of a dirty column.
const EXAMINED: usize = 1000;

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

/// A column's dictionary after tidying.
pub(super) struct Tidy {
    pub labels: Labels,
    pub counts: Vec<f64>,
    /// Where each old code went; [`Cells::MISSING`] for the spellings of a missing value.
    pub codes: Vec<u32>,
    pub missing: f64,
    pub notes: Vec<String>,
}

impl Dictionary {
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

    /// Takes out missing values and joins spellings that look the same. Doing so here costs once a label, not once a row.
    pub fn tidy(self) -> Tidy {
        let ((texts, counts), mut missing, mut notes) = (self.into_entries(), 0.0, Vec::new());
        let is_tidy = texts.iter().all(|text| !is_missing(text) && canonical(text) == text);
        let (codes, (labels, counts)) = if is_tidy {
            ((0..texts.len() as u32).collect(), (texts, counts))
        } else {
            let mut kept = Dictionary { texts: Numbering::with_capacity(texts.len()), ..Dictionary::default() };
            let place = |(text, count): (&str, f64)| {
                let label = canonical(text);
                if !is_missing(&label) {
                    return kept.code(&label, count);
                }
                missing += count;
                let note = || format!("{} is read as missing ({})", quoted(&label), counted(count, "row"));
                notes.extend((!label.is_empty()).then(note));
                Cells::MISSING
            };
            (texts.iter().zip(counts).map(place).collect(), kept.into_entries())
        };
        let examined: Vec<&str> = labels.iter().take(EXAMINED).collect();
        notes.extend(note_on_lookalikes(&examined).into_iter().chain(note_on_numbers(&examined)));
        Tidy { labels, counts, codes, missing, notes }
    }
}

impl Accumulator<str> for Dictionary {
    #[inline(always)]
    fn add(&mut self, text: &str, weight: f64) {
        self.code(text, weight);
    }

    fn absorb(&mut self, later: Self) {
        self.merge(later);
    }
}

/// `text` trimmed, with its accents composed and its no-break spaces plain.
pub(super) fn canonical(text: &str) -> Cow<'_, str> {
    let text = text.trim();
    if text.is_ascii() || (is_nfc(text) && !text.contains('\u{a0}')) {
        return text.into();
    }
    text.nfc().map(|c| if c == '\u{a0}' { ' ' } else { c }).collect()
}

fn note_on_lookalikes(labels: &[&str]) -> Option<String> {
    let mut seen = HashMap::new();
    labels.iter().find_map(|label| {
        let earlier =
            seen.insert(label.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect::<String>(), label)?;
        Some(format!("{} and {} look alike but are counted apart", quoted(earlier), quoted(label)))
    })
}

fn note_on_numbers(labels: &[&str]) -> Option<String> {
    let is_amount = |label: &str| {
        let first_word = label.split(' ').next().unwrap_or(label);
        is_number(first_word.trim_matches(['$', '€', '£', '¥', '%', '(', ')']))
    };
    let mut amounts = labels.iter().filter(|label| is_amount(label));
    let example = amounts.next()?;
    (2 * (1 + amounts.count()) > labels.len()).then(|| {
        format!("values such as {} are read as labels, since the column holds more than plain numbers", quoted(example))
    })
}
