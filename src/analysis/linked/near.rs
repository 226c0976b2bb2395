//! The words near a word, by pointwise mutual information.

use std::sync::Arc;

use super::keys::{NEAR, OCCURRENCES, PMI};
use crate::data::{Dialect, Part, Query, Sequence, Sources};
use crate::dist::Invalid;
use crate::infer::{Neighbour, neighbours};
use crate::lang::suggest;
use crate::report::{Entry, Report, Row};

/// The words of a file. Of a dialect, only the encoding is about text.
pub fn words_of(path: &str, dialect: &Dialect, sources: &dyn Sources) -> Result<Arc<Sequence>, Invalid> {
    let dialect = Dialect { encoding: dialect.encoding.clone(), ..Dialect::default() };
    Ok(sources.sequence(&Query { dialect, ..Query::new(path, Part::Words) })?)
}

/// What counts as near a word.
#[derive(Clone, Debug, PartialEq)]
pub struct Nearness {
    /// The word, in any case.
    pub word: String,
    /// How many places on either side of it.
    pub window: usize,
    /// How often a word has to occur there. The PMI of a rarer one is mostly chance.
    pub least: usize,
}

impl Nearness {
    /// The window, unless another is asked for.
    pub const USUAL_WINDOW: usize = 4;
    /// The least count, likewise.
    pub const USUAL_LEAST: usize = 3;

    /// The word as `words(…)` spells it.
    fn folded(&self) -> String {
        self.word.trim().to_lowercase().replace('’', "'")
    }

    /// The first so many passages in which another word is near it.
    pub fn passages(&self, text: &Sequence, other: &str, most: usize) -> Vec<String> {
        let [word, other] = [&self.folded(), other].map(|word| text.symbols.iter().position(|symbol| symbol == word));
        let is = |place: usize, symbol: Option<usize>| Some(text.codes[place] as usize) == symbol;
        let around = |from: usize, to: usize, reach| from.saturating_sub(reach)..text.codes.len().min(to + reach + 1);
        let passage = |place: usize| {
            let own =
                around(place, place, self.window).filter(|&own| is(own, word)).min_by_key(|own| own.abs_diff(place))?;
            let codes = &text.codes[around(own.min(place), own.max(place), 2)];
            Some(codes.iter().map(|&code| text.symbols[code as usize].as_str()).collect::<Vec<_>>().join(" "))
        };
        (0..text.codes.len()).filter(|&place| is(place, other)).filter_map(passage).take(most).collect()
    }

    /// The words of a text that are near, the greatest PMI first.
    pub fn report(&self, text: &Sequence) -> Result<Report, Invalid> {
        let word = self.folded();
        let code = text.symbols.iter().position(|symbol| *symbol == word).ok_or_else(|| {
            let help = suggest(&word, text.symbols.iter().map(String::as_str)).map(|help| format!("; {help}"));
            Invalid::new(format!("the word `{word}` is not in the text{}", help.unwrap_or_default()))
        })? as u32;
        let count = |about, count: usize| Entry::exact(about, count as f64);
        let row = |found: Neighbour| Row {
            name: text.symbols[found.symbol].clone(),
            values: vec![Entry::new(&PMI, found.pmi), count(&NEAR, found.near), count(&OCCURRENCES, found.count)],
            notes: Vec::new(),
        };
        let rows: Vec<Row> = neighbours(text, code, self.window, self.least).into_iter().map(row).collect();
        let none = rows.is_empty().then(|| format!("no word occurs {} times near it; try a wider window", self.least));
        Ok(Report {
            facts: vec![("word", word), ("window", format!("{} on either side", self.window))],
            values: vec![count(&OCCURRENCES, text.codes.iter().filter(|&&own| own == code).count())],
            notes: Vec::from_iter(none),
            rows,
            ..Report::default()
        })
    }
}
