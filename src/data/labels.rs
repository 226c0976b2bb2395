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
pub(super) struct Dictionary(IndexMap<String, f64, RandomState>);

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
    #[inline]
    pub fn code(&mut self, text: &str, weight: f64) -> u32 {
        match self.0.get_full_mut(text) {
            Some((code, _, count)) => {
                *count += weight;
                code as u32
            }
            None => self.0.insert_full(text.to_owned(), weight).0 as u32,
        }
    }

    /// Adds the entries of `later` and gives their positions here.
    pub fn merge(&mut self, later: Dictionary) -> Vec<u32> {
        let add = |(text, count)| {
            let entry = self.0.entry(text);
            let code = entry.index() as u32;
            *entry.or_insert(0.0) += count;
            code
        };
        later.0.into_iter().map(add).collect()
    }

    pub fn into_entries(self) -> Vec<(String, f64)> {
        self.0.into_iter().collect()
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
        let codes = self.0.into_iter().map(&mut place).collect();
        let labels = kept.into_entries();
        let examined = &labels[..labels.len().min(EXAMINED)];
        notes.extend(note_on_lookalikes(examined).into_iter().chain(note_on_numbers(examined)));
        Tidy { labels, codes, missing, notes }
    }
}

impl Accumulator<str> for Dictionary {
    #[inline]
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
