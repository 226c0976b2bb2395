//! A Markov chain of any order, learnt from a sequence. Only the contexts and transitions that occur are held.

mod grams;
mod held_out;
mod long_run;

use std::sync::Arc;

use foldhash::HashMap;
use grams::{Gram, Level};
pub use held_out::held_out;
use rand::RngExt;

use crate::data::Sequence;
use crate::dist::{Invalid, block_rng};
use crate::info::Chooser;
use crate::numeric::decimal::grouped;

/// The longest context.
pub const MOST_ORDER: usize = 64;
/// The most symbols times the length of a transition.
const MOST_WORK: usize = 200_000_000;
/// The greatest pseudo-count.
const MOST_PRIOR: f64 = 1e12;

/// A chain whose states are the last few symbols.
pub struct Learnt {
    sequence: Arc<Sequence>,
    /// What stands between two symbols in the name of a context.
    separator: &'static str,
    prior: f64,
    /// The distinct runs of each length, up to that of a transition.
    levels: Vec<Vec<Gram>>,
    /// For each context, the transitions from it, the commonest first.
    successors: Vec<Vec<Gram>>,
}

impl Learnt {
    /// Counts the transitions of a sequence. `prior` is added to the count of each, seen or not.
    pub fn new(sequence: Arc<Sequence>, separator: &'static str, order: usize, prior: f64) -> Result<Self, Invalid> {
        let length = sequence.codes.len();
        if order > MOST_ORDER {
            return Err(Invalid::parameter("order", format!("is past the limit of {MOST_ORDER}")));
        } else if order >= length {
            return Err(Invalid::parameter("order", format!("{order} needs more symbols than the {length} given")));
        } else if length * (order + 1) > MOST_WORK {
            let most = grouped(MOST_WORK as u64);
            return Err(Invalid::parameter("order", format!("+ 1 times the length is past the limit of {most}")));
        } else if !(0.0..=MOST_PRIOR).contains(&prior) {
            return Err(Invalid::parameter("prior", format!("must be from 0 to {MOST_PRIOR:e}")));
        }
        let (mut level, mut levels) = (Level::empty(&sequence.codes), Vec::new());
        for _ in 0..=order {
            let longer = level.longer(&sequence.codes);
            levels.push(std::mem::replace(&mut level, longer).grams);
        }
        let mut successors = vec![Vec::new(); levels[order].len()];
        level.grams.iter().for_each(|&gram| successors[gram.head as usize].push(gram));
        successors.iter_mut().for_each(|row| row.sort_by_key(|gram| std::cmp::Reverse(gram.count)));
        levels.push(level.grams);
        Ok(Self { sequence, separator, prior, levels, successors })
    }

    /// How many symbols make a context.
    pub fn order(&self) -> usize {
        self.levels.len() - 2
    }

    /// The pseudo-count.
    pub fn prior(&self) -> f64 {
        self.prior
    }

    /// What it was learnt from.
    pub fn sequence(&self) -> &Arc<Sequence> {
        &self.sequence
    }

    /// How many contexts occur. They are numbered from 0, first seen first.
    pub fn contexts(&self) -> usize {
        self.successors.len()
    }

    /// How often a context is followed by a symbol.
    pub fn count(&self, context: usize) -> f64 {
        self.successors[context].iter().map(|gram| f64::from(gram.count)).sum()
    }

    /// The contexts, the commonest first.
    pub fn commonest_first(&self) -> Vec<usize> {
        let mut contexts: Vec<usize> = (0..self.contexts()).collect();
        contexts.sort_by_key(|&context| std::cmp::Reverse(self.levels[self.order()][context].count));
        contexts
    }

    /// What stands between two symbols in a text of them.
    pub fn separator(&self) -> &'static str {
        self.separator
    }

    /// Some symbols as text.
    pub fn spelt(&self, codes: &[u32]) -> String {
        codes.iter().map(|&code| self.sequence.symbols[code as usize].as_str()).collect::<Vec<_>>().join(self.separator)
    }

    /// The symbols of a context.
    pub fn context(&self, context: usize) -> &[u32] {
        &self.sequence.codes[self.levels[self.order()][context].start as usize..][..self.order()]
    }

    fn symbol(&self, transition: &Gram) -> u32 {
        self.sequence.codes[transition.start as usize + self.order()]
    }

    /// A context's count, with the pseudo-counts.
    fn weight(&self, context: usize) -> f64 {
        self.count(context) + self.prior * self.sequence.symbols.len() as f64
    }

    /// The symbols seen after a context with their probabilities, and the probability of each other symbol.
    pub fn row(&self, context: usize) -> (Vec<(u32, f64)>, f64) {
        let weight = self.weight(context);
        let seen = |gram: &Gram| (self.symbol(gram), (f64::from(gram.count) + self.prior) / weight);
        (self.successors[context].iter().map(seen).collect(), if weight > 0.0 { self.prior / weight } else { 0.0 })
    }

    /// The probability of every symbol after a context.
    pub fn full_row(&self, context: usize) -> Vec<f64> {
        let (seen, other) = self.row(context);
        let mut row = vec![other; self.sequence.symbols.len()];
        seen.into_iter().for_each(|(symbol, p)| row[symbol as usize] = p);
        row
    }

    /// The last context, if nothing can follow it. The chain then starts again, at the first context.
    pub fn dead_end(&self) -> Option<usize> {
        Some(self.contexts() - 1).filter(|&last| self.weight(last) == 0.0)
    }

    /// Whether it can reach contexts that never occur.
    pub fn strays(&self) -> bool {
        self.prior > 0.0 && (self.sequence.symbols.len() as f64).powi(self.order() as i32) > self.contexts() as f64
    }

    /// A seed's endless text. It starts at a context drawn by its frequency.
    pub fn generate(&self, seed: u64) -> impl Iterator<Item = u32> + use<'_> {
        let mut rng = block_rng(seed, 0);
        let counts: Vec<f64> = (0..self.contexts()).map(|context| self.count(context)).collect();
        let known: HashMap<&[u32], usize> = (0..self.contexts()).map(|index| (self.context(index), index)).collect();
        let mut recent = self.context(Chooser::new(counts.iter().copied()).draw(&mut rng)).to_vec();
        let symbols = self.sequence.symbols.len() as u32;
        let opening = recent.clone();
        let step = move || {
            let context = known.get(recent.as_slice()).copied();
            if context.is_some() && context == self.dead_end() {
                recent = self.context(0).to_vec();
                return recent.clone();
            }
            let seen = context.and_then(|context| {
                let mut level = rng.random::<f64>() * (counts[context] + self.prior * f64::from(symbols));
                self.successors[context].iter().find(|gram| {
                    level -= f64::from(gram.count);
                    level < 0.0
                })
            });
            let symbol = seen.map_or_else(|| rng.random_range(0..symbols), |gram| self.symbol(gram));
            recent.push(symbol);
            recent.remove(0);
            vec![symbol]
        };
        opening.into_iter().chain(std::iter::repeat_with(step).flatten())
    }
}
