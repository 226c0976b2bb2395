//! Dictionaries of labels.

use std::borrow::Cow;
use std::collections::HashMap;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::cell::{is_missing, is_number};
use super::error::{counted, quoted};
use super::tally::Accumulator;

/// How many labels are examined for the signs of a dirty column.
const EXAMINED: usize = 1000;

/// Distinct texts and their counts, first seen first.
#[derive(Default)]
pub(super) struct Dictionary {
    counts: IndexMap<String, f64, RandomState>,
    /// Short texts that were seen lately and their positions, since comparing two words is quicker than a lookup.
    recent: Vec<Option<(Packed, u32)>>,
}

/// A text of up to 16 bytes, as its length and the words at its two ends.
#[derive(Clone, Copy, PartialEq)]
struct Packed(u64, u64, u8);

impl Packed {
    const SLOT_BITS: u32 = 11;

    #[inline(always)]
    fn of(text: &[u8]) -> Option<Self> {
        let (first, last) = match text.len() {
            0..4 => (text.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0),
            4..=8 => (u32::from_le_bytes(*text.first_chunk()?).into(), u32::from_le_bytes(*text.last_chunk()?).into()),
            9..=16 => (u64::from_le_bytes(*text.first_chunk()?), u64::from_le_bytes(*text.last_chunk()?)),
            _ => return None,
        };
        Some(Self(first, last, text.len() as u8))
    }

    #[inline(always)]
    fn slot(self) -> usize {
        ((self.0 ^ self.1.rotate_left(27)).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - Self::SLOT_BITS)) as usize
    }
}

/// A column's dictionary after tidying.
pub(super) struct Tidy {
    pub labels: Vec<(String, f64)>,
    /// Where each old code went; `None` for the spellings of a missing value.
    pub codes: Vec<Option<u32>>,
    pub missing: f64,
    pub notes: Vec<String>,
}

impl Dictionary {
    /// Counts `text` and gives its position.
    #[inline(always)]
    pub fn code(&mut self, text: &str, weight: f64) -> u32 {
        let packed = Packed::of(text.as_bytes());
        let code = match packed.and_then(|packed| *self.recent.get(packed.slot())?) {
            Some((seen, code)) if Some(seen) == packed => code,
            _ => self.look_up(text, packed),
        };
        self.counts[code as usize] += weight;
        code
    }

    fn look_up(&mut self, text: &str, packed: Option<Packed>) -> u32 {
        let Some(code) = self.counts.get_index_of(text) else {
            return self.counts.insert_full(text.to_owned(), 0.0).0 as u32;
        };
        if let Some(packed) = packed {
            self.recent.resize(1 << Packed::SLOT_BITS, None);
            self.recent[packed.slot()] = Some((packed, code as u32));
        }
        code as u32
    }

    /// Adds the entries of `later` and gives their positions here.
    pub fn merge(&mut self, later: Dictionary) -> Vec<u32> {
        let add = |(text, count)| {
            let entry = self.counts.entry(text);
            let code = entry.index() as u32;
            *entry.or_insert(0.0) += count;
            code
        };
        later.counts.into_iter().map(add).collect()
    }

    pub fn into_entries(self) -> Vec<(String, f64)> {
        self.counts.into_iter().collect()
    }

    /// Takes out missing values and joins spellings that look the same. Doing so here costs once a label, not once a row.
    pub fn tidy(self) -> Tidy {
        let (mut kept, mut missing, mut notes) = (Dictionary::default(), 0.0, Vec::new());
        let mut place = |(text, count): (String, f64)| {
            let label = canonical(&text);
            if !is_missing(&label) {
                return Some(kept.code(&label, count));
            }
            missing += count;
            if !label.is_empty() {
                notes.push(format!("{} is read as missing ({})", quoted(&label), counted(count, "row")));
            }
            None
        };
        let codes = self.counts.into_iter().map(&mut place).collect();
        let labels = kept.into_entries();
        let examined = &labels[..labels.len().min(EXAMINED)];
        notes.extend(note_on_lookalikes(examined).into_iter().chain(note_on_numbers(examined)));
        Tidy { labels, codes, missing, notes }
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

fn note_on_lookalikes(labels: &[(String, f64)]) -> Option<String> {
    let mut seen = HashMap::new();
    labels.iter().find_map(|(label, _)| {
        let earlier =
            seen.insert(label.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect::<String>(), label)?;
        Some(format!("{} and {} look alike but are counted apart", quoted(earlier), quoted(label)))
    })
}

fn note_on_numbers(labels: &[(String, f64)]) -> Option<String> {
    let is_amount = |label: &str| {
        let first_word = label.split(' ').next().unwrap_or(label);
        is_number(first_word.trim_matches(['$', '€', '£', '¥', '%', '(', ')']))
    };
    let mut amounts = labels.iter().filter(|(label, _)| is_amount(label));
    let (example, _) = amounts.next()?;
    (2 * (1 + amounts.count()) > labels.len()).then(|| {
        format!("values such as {} are read as labels, since the column holds more than plain numbers", quoted(example))
    })
}
