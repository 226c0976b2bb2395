//! Markov chains on finitely many states.

mod classes;
mod stationary;

use std::collections::HashMap;

pub use stationary::{Balance, settle};

use super::matrix::{self, Chooser, Matrix, entropy_of, kl_term};
use crate::dist::{Invalid, block_rng};
use crate::numeric::{Budget, Estimate};

/// The most states of a chain that is given as a matrix. Up to here the stationary distribution is found exactly.
pub const MOST_STATES: usize = 256;
/// How many closed classes, and how many states of each, a note lists.
const MOST_LISTED: usize = 12;

/// A chain, held sparsely.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    /// The name of each state.
    pub names: Vec<String>,
    /// For each state, those that can follow it and their positive probabilities.
    pub(crate) rows: Vec<Vec<(usize, f64)>>,
    /// What was assumed in making it.
    pub notes: Vec<String>,
}

/// What a chain does in the long run.
#[derive(Clone, Debug, PartialEq)]
pub struct LongRun {
    /// The stationary distribution, or why there is no single one.
    pub stationary: Result<Balance, Estimate>,
    /// The entropy that each step adds.
    pub entropy_rate: Estimate,
    /// The period of its closed class, if it has only one.
    pub period: Option<usize>,
}

impl Chain {
    /// The chain whose row i is p(next | i). Without names its states are 0, 1, 2, ….
    pub fn new(rows: &Matrix, names: Option<Vec<String>>) -> Result<Self, Invalid> {
        let (rows, note) = matrix::stochastic(rows)?;
        let (height, width) = (rows.len(), rows[0].len());
        let names = names.unwrap_or_else(|| matrix::numbered(height));
        let complaint = if height != width {
            format!("a transition matrix must be square, not {height} by {width}")
        } else if height > MOST_STATES {
            format!("the matrix is past the limit of {MOST_STATES} states; a chain that is learnt from data has none")
        } else if names.len() != height {
            format!("there are {} names for {height} states", names.len())
        } else {
            let sparse = |row: Vec<f64>| row.into_iter().enumerate().filter(|(_, p)| *p > 0.0).collect();
            return Ok(Self { names, rows: rows.into_iter().map(sparse).collect(), notes: Vec::from_iter(note) });
        };
        Err(Invalid::new(complaint))
    }

    /// The transition matrix.
    pub fn matrix(&self) -> Matrix {
        let mut matrix = vec![vec![0.0; self.rows.len()]; self.rows.len()];
        for (from, row) in self.rows.iter().enumerate() {
            row.iter().for_each(|&(to, p)| matrix[from][to] = p);
        }
        matrix
    }

    /// The distribution one step after this one.
    pub fn step(&self, now: &[f64]) -> Vec<f64> {
        let mut next = vec![0.0; now.len()];
        for (row, mass) in self.rows.iter().zip(now) {
            row.iter().for_each(|&(to, p)| next[to] += mass * p);
        }
        next
    }

    /// The entropy of the step from each state.
    pub(crate) fn row_entropies(&self) -> Vec<f64> {
        self.rows.iter().map(|row| entropy_of(&row.iter().map(|(_, p)| *p).collect::<Vec<_>>())).collect()
    }

    /// The stationary distribution, the entropy rate and the period.
    pub fn long_run(&self, budget: &Budget) -> LongRun {
        let (classes, entropies) = (classes::closed(&self.rows), self.row_entropies());
        let balances = classes.iter().map(|class| stationary::of_class(&self.rows, class, budget));
        let mut balances = match balances.collect::<Result<Vec<_>, _>>() {
            Ok(balances) => balances,
            Err(why) => return LongRun { stationary: Err(why.clone()), entropy_rate: why, period: None },
        };
        let rates: Vec<Estimate> = balances.iter().map(|balance| balance.mean(&entropies)).collect();
        if balances.len() == 1 {
            let period = Some(classes::period(&self.rows, classes[0][0]));
            return LongRun { stationary: Ok(balances.remove(0)), entropy_rate: rates[0].clone(), period };
        }
        let own = |(class, balance): (&Vec<usize>, &Balance)| {
            let masses = class.iter().map(|&state| format!("{}: {}", self.names[state], brief(balance.masses[state])));
            format!("{{{}}}", listed(masses))
        };
        let (count, each) = (classes.len(), listed(classes.iter().zip(&balances).map(own)));
        let why = format!("it depends on the start, since there are {count} closed classes; their own are {each}");
        let entropy_rate = match rates.iter().all(|rate| *rate == rates[0]) {
            true => rates[0].clone(),
            false => Estimate::undefined(format!("it depends on which of the {count} closed classes the chain enters")),
        };
        LongRun { stationary: Err(Estimate::undefined(why)), entropy_rate, period: None }
    }

    /// The KL divergence that each step adds, from another chain whose states are matched by name.
    pub fn kl_rate(&self, other: &Self, balance: &Balance) -> Estimate {
        let theirs: HashMap<&String, usize> = other.names.iter().zip(0..).collect();
        let mut divergences = vec![0.0; self.rows.len()];
        for (from, row) in self.rows.iter().enumerate().filter(|(from, _)| balance.masses[*from] > 0.0) {
            let their_row = theirs.get(&self.names[from]).map_or(&[][..], |&index| &other.rows[index]);
            let mut unmatched: indexmap::IndexMap<&String, f64> =
                their_row.iter().map(|&(to, q)| (&other.names[to], q)).collect();
            for &(to, p) in row {
                let Some(q) = unmatched.swap_remove(&self.names[to]) else {
                    let [from, to] = [from, to].map(|state| &self.names[state]);
                    return Estimate::infinite(format!("one chain goes from {from:?} to {to:?}; the other never does"));
                };
                divergences[from] += kl_term(p, q);
            }
            divergences[from] += unmatched.values().sum::<f64>();
        }
        balance.mean(&divergences)
    }

    /// A seed's path. Its first state is drawn from `start`.
    pub fn path(&self, start: &[f64], seed: u64) -> impl Iterator<Item = usize> + use<'_> {
        let choosers: Vec<Chooser> = self.rows.iter().map(|row| Chooser::new(row.iter().map(|(_, p)| *p))).collect();
        let mut rng = block_rng(seed, 0);
        let first = Chooser::new(start.iter().copied()).draw(&mut rng);
        std::iter::successors(Some(first), move |&state| Some(self.rows[state][choosers[state].draw(&mut rng)].0))
    }
}

fn brief(mass: f64) -> String {
    crate::numeric::decimal::brief(mass, 6)
}

fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let rest = (items.len() > MOST_LISTED).then(|| format!("and {} more", items.len() - MOST_LISTED));
    items.take(MOST_LISTED).chain(rest).collect::<Vec<_>>().join(", ")
}
