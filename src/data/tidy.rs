//! Tidying a column's labels, and the signs that it is dirty.

use std::borrow::Cow;
use std::collections::HashMap;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::cell::{is_missing, is_number};
use super::dictionary::Dictionary;
use super::table::Cells;
use super::wording::{counted, quoted};
use crate::dist::Labels;

/// How many labels are examined for the signs of a dirty column.
const EXAMINED: usize = 1000;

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
    /// Takes out missing values and joins spellings that look the same. Doing so here costs once a label, not once a row.
    pub fn tidy(self) -> Tidy {
        let ((texts, counts), mut missing, mut notes) = (self.into_entries(), 0.0, Vec::new());
        let is_tidy = texts.iter().all(|text| !is_missing(text) && canonical(text) == text);
        let (codes, (labels, counts)) = if is_tidy {
            ((0..texts.len() as u32).collect(), (texts, counts))
        } else {
            let mut kept = Dictionary::with_capacity(texts.len());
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
