//! What a learnt chain does in the long run.

use super::Learnt;
use crate::info::{Balance, Chain, LongRun, MOST_STATES, entropy_of, settle};
use crate::numeric::{Budget, Estimate};

impl Learnt {
    /// The same chain with each context as a named state, the seen ones first. With a prior every possible context is
    /// a state, so there is none if they are more than [`MOST_STATES`].
    pub fn chain(&self) -> Option<Chain> {
        let mut contexts: Vec<Vec<u32>> = (0..self.contexts()).map(|index| self.context(index).to_vec()).collect();
        let symbols = self.sequence.symbols.len();
        let mut rows = Vec::new();
        if self.prior == 0.0 {
            for (context, grams) in self.successors.iter().enumerate() {
                let steps = grams.iter().zip(self.row(context).0).map(|(gram, (_, p))| (gram.tail as usize, p));
                rows.push(if grams.is_empty() { vec![(0, 1.0)] } else { steps.collect() });
            }
        } else {
            symbols.checked_pow(self.order() as u32).filter(|&states| states <= MOST_STATES)?;
            while let Some(context) = contexts.get(rows.len()).cloned() {
                let is_seen = rows.len() < self.contexts();
                let row = if is_seen { self.full_row(rows.len()) } else { vec![1.0 / symbols as f64; symbols] };
                let step = |(symbol, p): (u32, f64)| {
                    let next: Vec<u32> = context.iter().copied().chain([symbol]).skip(1).collect();
                    let index = contexts.iter().position(|known| *known == next).unwrap_or(contexts.len());
                    contexts.extend((index == contexts.len()).then_some(next));
                    (index, p)
                };
                rows.push((0..).zip(row).map(step).collect());
            }
        }
        Some(Chain { names: contexts.iter().map(|codes| self.spelt(codes)).collect(), rows, notes: Vec::new() })
    }

    /// The entropy rate, and the stationary probability of each context that occurs.
    pub fn long_run(&self, budget: &Budget) -> LongRun {
        if let Some(chain) = self.chain() {
            let mut long_run = chain.long_run(budget);
            long_run.stationary.iter_mut().for_each(|balance| balance.masses.truncate(self.contexts()));
            return long_run;
        }
        let stationary = self.smoothed_balance(budget);
        let entropy_rate = stationary.as_ref().map_or_else(Estimate::clone, |balance| self.smoothed_rate(balance));
        LongRun { stationary, entropy_rate, period: Some(1) }
    }

    /// After a context that never occurred, every symbol is as likely as any other.
    fn smoothed_rate(&self, balance: &Balance) -> Estimate {
        let symbols = self.sequence.symbols.len();
        let entropy = |context: usize| {
            let (seen, other) = self.row(context);
            let unseen = (symbols - seen.len()) as f64;
            // The unseen symbols count as one outcome, and then as a uniform choice within it.
            let lumped: Vec<f64> = seen.iter().map(|(_, p)| *p).chain([unseen * other]).collect();
            entropy_of(&lumped) + unseen * other * unseen.max(1.0).ln()
        };
        let entropies: Vec<f64> = (0..self.contexts()).map(entropy).chain([(symbols as f64).ln()]).collect();
        let elsewhere = (1.0 - balance.masses.iter().sum::<f64>()).max(0.0);
        Balance { masses: [&balance.masses[..], &[elsewhere]].concat(), error: 2.0 * balance.error }.mean(&entropies)
    }

    /// A prior lets the chain into every possible context, and those are too many to list. But a step is a seen
    /// transition or else a uniform symbol, so the chances that the text ends in each seen run, of each length up to
    /// the order, determine the same chances one step later.
    fn smoothed_balance(&self, budget: &Budget) -> Result<Balance, Estimate> {
        let (order, symbols) = (self.order(), self.sequence.symbols.len() as f64);
        let levels = &self.levels[..=order];
        let weights: Vec<f64> = (0..self.contexts()).map(|context| self.weight(context)).collect();
        let mut offsets = vec![0];
        levels.iter().for_each(|level| offsets.push(offsets[offsets.len() - 1] + level.len()));
        let round = |ends: &[f64]| {
            // The mass that leaves each run by a seen transition, and the mass that arrives at it by one.
            let (mut leaves, mut next) = (vec![0.0; ends.len()], vec![0.0; ends.len()]);
            for gram in &self.levels[order + 1] {
                let [from, to] = [gram.head, gram.tail].map(|context| offsets[order] + context as usize);
                let flow = ends[from] * f64::from(gram.count) / weights[gram.head as usize];
                leaves[from] += flow;
                next[to] += flow;
            }
            for length in (1..=order).rev() {
                for (own, gram) in (offsets[length]..).zip(&levels[length]) {
                    let tail = offsets[length - 1] + gram.tail as usize;
                    leaves[tail] += leaves[own];
                    next[tail] += next[own];
                }
            }
            next[0] = 1.0;
            for length in 1..=order {
                for (own, gram) in (offsets[length]..).zip(&levels[length]) {
                    let head = offsets[length - 1] + gram.head as usize;
                    next[own] += (ends[head] - leaves[head]).max(0.0) / symbols;
                }
            }
            next
        };
        let places = self.sequence.codes.len() as f64 + 1.0;
        let frequencies = levels.iter().flatten().map(|gram| f64::from(gram.count) / places).collect();
        let cost = 3 * offsets[order + 1] + self.levels[order + 1].len();
        let mut balance = settle(frequencies, cost, round, budget)?;
        balance.masses.drain(..offsets[order]);
        Ok(balance)
    }
}
