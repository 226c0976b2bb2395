//! The divergences between two distributions of several variables.

use crate::analysis::Keyed;
use crate::analysis::compare::note_on;
use crate::dist::Invalid;
use crate::dist::multi::Multi;
use crate::info::{About, MultiPair, OF_A_PAIR, Options};
use crate::numeric::Budget;
use crate::report::Entry;

/// The most draws from each side that a report spends on one estimate.
pub const MOST_PAIR_DRAWS: usize = 200_000;

/// Two distributions being compared.
pub struct MultiComparing<'a> {
    pair: MultiPair<'a>,
    options: &'a Options,
}

impl<'a> MultiComparing<'a> {
    /// Prepares to compare P with Q, with at most so many draws from each for what has no closed form.
    pub fn new(
        [p, q]: [&'a Multi; 2],
        draws: usize,
        options: &'a Options,
        budget: &'a Budget,
    ) -> Result<Self, Invalid> {
        Ok(Self { pair: MultiPair::new(p, q, draws, budget)?, options })
    }
}

impl Keyed for MultiComparing<'_> {
    fn all(&self) -> Vec<&'static About> {
        OF_A_PAIR.iter().map(|measure| &measure.about).collect()
    }

    fn usual(&self) -> Vec<&'static About> {
        let is_wanted = |about: &&About| match about.key {
            "ks" | "wasserstein" => false,
            "wasserstein2" => self.pair.has_transport(),
            _ => true,
        };
        self.all().into_iter().filter(is_wanted).collect()
    }

    fn entry(&mut self, about: &'static About) -> Option<Entry> {
        Some(Entry::new(about, self.pair.measure(about.key, self.options)?).noted(note_on(about.key, self.options)))
    }
}
