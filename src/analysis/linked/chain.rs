//! The measures of a chain.

use super::keys::*;
use crate::analysis::Keyed;
use crate::analysis::keys::COUNT;
use crate::infer::{Learnt, held_out};
use crate::info::{About, LongRun, entropy_of};
use crate::lang::Markov;
use crate::numeric::decimal::shortest;
use crate::numeric::{Budget, Estimate};
use crate::report::{Entry, Grid};

/// The priors that held-out cross-entropy is always given for, and the least order that it is given up to.
const USUAL_PRIORS: [f64; 4] = [0.0, 0.01, 0.1, 1.0];
const USUAL_ORDER: usize = 5;
/// Up to this many transitions, a chain with a prior lists the unseen ones too.
const MOST_LISTED: usize = 100_000;

/// One chain being measured.
pub struct ChainMeasuring<'a> {
    chain: Markov,
    budget: &'a Budget,
    long_run: Option<LongRun>,
}

impl<'a> ChainMeasuring<'a> {
    /// Prepares to measure a chain.
    pub fn new(chain: Markov, budget: &'a Budget) -> Self {
        Self { chain, budget, long_run: None }
    }

    /// What it does in the long run, worked out once.
    pub fn long_run(&mut self) -> &LongRun {
        self.long_run.get_or_insert_with(|| match &self.chain {
            Markov::Given(chain) => chain.long_run(self.budget),
            Markov::Learnt(learnt) => learnt.long_run(self.budget),
        })
    }

    /// What was assumed or left out.
    pub fn notes(&self) -> Vec<String> {
        match &self.chain {
            Markov::Given(chain) => chain.notes.clone(),
            Markov::Learnt(learnt) => {
                let restart = "nothing follows the last context, so from there the chain starts again at the first";
                let strays =
                    "a prior leads into contexts that never occur, where every symbol is as likely as any other";
                let own = [learnt.dead_end().map(|_| restart), learnt.strays().then_some(strays)];
                learnt.sequence().notes.iter().cloned().chain(own.into_iter().flatten().map(String::from)).collect()
            }
        }
    }

    /// The priors and the greatest order that a chain with this order and prior is set beside.
    pub fn trials(order: usize, prior: f64) -> (Vec<f64>, usize) {
        let mut priors: Vec<f64> = USUAL_PRIORS.into_iter().chain([prior]).collect();
        priors.sort_by(f64::total_cmp);
        priors.dedup();
        (priors, USUAL_ORDER.max(order + 1))
    }

    /// A text that ends in a loop of its own traps the chain there, and the rate then says little about the text.
    fn entropy_rate(&mut self) -> Entry {
        let (chain, long_run) = (self.chain.clone(), self.long_run());
        let is_trapped = matches!((chain, &long_run.stationary), (Markov::Learnt(_), Ok(balance))
            if 2 * balance.masses.iter().filter(|&&mass| mass == 0.0).count() > balance.masses.len());
        let note = is_trapped.then(|| "most contexts are left for good, and this is the rate of the end alone".into());
        Entry::new(&ENTROPY_RATE, long_run.entropy_rate.clone()).noted(note)
    }

    fn stationary(&mut self) -> Entry {
        let balance = match self.long_run().stationary.clone() {
            Ok(balance) => balance,
            Err(why) => return Entry::new(&STATIONARY, why),
        };
        let (grid, note) = match &self.chain {
            Markov::Given(chain) => (Grid::vector(&chain.names, &balance.masses, false), None),
            Markov::Learnt(learnt) => {
                let order = learnt.commonest_first();
                let names: Vec<String> = order.iter().map(|&context| learnt.spelt(learnt.context(context))).collect();
                let masses: Vec<f64> = order.iter().map(|&context| balance.masses[context]).collect();
                (
                    Grid::vector(&names, &masses, true),
                    learnt.strays().then(|| "the rest is on contexts that never occur".into()),
                )
            }
        };
        Entry::grid(&STATIONARY, Grid { error: balance.error, ..grid }).noted(note)
    }

    fn of_learnt(&self, learnt: &Learnt, about: &'static About) -> Entry {
        let count = |count: usize| Entry::exact(about, count as f64);
        match about.key {
            "n" => count(learnt.sequence().codes.len()),
            "symbols" => count(learnt.sequence().symbols.len()),
            "contexts" => count(learnt.contexts()),
            "held_out" => {
                let table = held_out(learnt.sequence(), learnt.order(), &[learnt.prior()], self.budget);
                let own = table.get(learnt.order()).map(|row| row[0].clone());
                Entry::new(about, own.unwrap_or(Estimate::undefined("the sequence is too short to hold any out")))
            }
            "held_out_by_order" => {
                let (priors, most_order) = Self::trials(learnt.order(), learnt.prior());
                let table = held_out(learnt.sequence(), most_order, &priors, self.budget);
                let cell =
                    |(prior, cost): (&f64, &Estimate)| Some((format!("prior {}", shortest(*prior)), cost.value()?));
                let row = |costs: &Vec<Estimate>| priors.iter().zip(costs).filter_map(cell).collect();
                Entry::grid(
                    about,
                    Grid::nested((0..).zip(&table).map(|(order, own)| (format!("order {order}"), row(own)))),
                )
            }
            _ => transitions(learnt),
        }
    }
}

fn transitions(learnt: &Learnt) -> Entry {
    let symbols = &learnt.sequence().symbols;
    let lists_all = learnt.prior() > 0.0 && learnt.contexts() * symbols.len() <= MOST_LISTED;
    let row = |context: usize| {
        let mut row = if lists_all { (0..).zip(learnt.full_row(context)).collect() } else { learnt.row(context).0 };
        row.sort_by(|a, b| b.1.total_cmp(&a.1));
        let named = row.into_iter().map(|(symbol, p)| (symbols[symbol as usize].clone(), p));
        (learnt.spelt(learnt.context(context)), named.collect())
    };
    let contexts = learnt.commonest_first().into_iter().filter(|&context| Some(context) != learnt.dead_end());
    let note =
        (learnt.prior() > 0.0 && !lists_all).then(|| "the unseen symbols share what a row leaves equally".into());
    Entry::grid(&TRANSITIONS, Grid::nested(contexts.map(row))).noted(note)
}

impl Keyed for ChainMeasuring<'_> {
    fn all(&self) -> Vec<&'static About> {
        let own: &[&'static About] = match self.chain {
            Markov::Given(_) => &[&ENTROPY_RATE, &STATIONARY_ENTROPY, &PERIOD],
            Markov::Learnt(_) => &[&COUNT, &SYMBOLS, &CONTEXTS, &ENTROPY_RATE, &HELD_OUT, &HELD_OUT_BY_ORDER],
        };
        [own, &[&STATIONARY, &TRANSITIONS]].concat()
    }

    fn entry(&mut self, about: &'static About) -> Option<Entry> {
        let several = || Estimate::undefined("the chain has several closed classes");
        let estimate = match (about.key, self.chain.clone()) {
            ("stationary", _) => return Some(self.stationary()),
            ("entropy_rate", _) => return Some(self.entropy_rate()),
            (_, Markov::Learnt(learnt)) => return Some(self.of_learnt(&learnt, about)),
            ("period", _) => self.long_run().period.map_or_else(several, |period| Estimate::exact(period as f64)),
            ("stationary_entropy", _) => {
                let stationary = self.long_run().stationary.as_ref();
                stationary.map_or_else(|_| several(), |balance| Estimate::exact(entropy_of(&balance.masses)))
            }
            (_, Markov::Given(chain)) => {
                let matrix = chain.matrix();
                return Some(Entry::grid(about, Grid::matrix([&chain.names; 2], |from, to| matrix[from][to])));
            }
        };
        Some(Entry::new(about, estimate))
    }
}
