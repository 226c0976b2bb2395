//! How well chains predict the part of a sequence that they were not learnt from.

use super::grams::Level;
use crate::data::Sequence;
use crate::numeric::decimal::grouped;
use crate::numeric::{Budget, Estimate};

/// The share of a sequence, at its end, that is held out.
pub const HELD_OUT_SHARE: f64 = 0.2;

/// The cross-entropy of a held-out symbol, for each order from 0 to `most_order` and each prior. Orders that the
/// sequence is too short for are left out.
pub fn held_out(sequence: &Sequence, most_order: usize, priors: &[f64], budget: &Budget) -> Vec<Vec<Estimate>> {
    let (codes, symbols) = (&sequence.codes, sequence.symbols.len() as f64);
    let tested = (codes.len() as f64 * HELD_OUT_SHARE).ceil() as usize;
    let learnt = codes.len() - tested;
    let (mut contexts, mut table) = (Level::empty(codes), Vec::new());
    for order in (0..learnt.min(most_order + 1)).take_while(|_| !budget.is_cancelled()) {
        let transitions = contexts.longer(codes);
        let (mut counts, mut totals) = (vec![0.0; transitions.grams.len()], vec![0.0; contexts.grams.len()]);
        for &index in &transitions.at[..learnt - order] {
            counts[index as usize] += 1.0;
            totals[transitions.grams[index as usize].head as usize] += 1.0;
        }
        // For each transition that is held out: how often, and how often it and its context were seen before.
        let trials: Vec<[f64; 3]> = (transitions.grams.iter().zip(counts))
            .map(|(gram, count)| [f64::from(gram.count) - count, count, totals[gram.head as usize]])
            .filter(|[times, ..]| *times > 0.0)
            .collect();
        let unseen: f64 = trials.iter().filter(|[_, count, _]| *count == 0.0).map(|[times, ..]| times).sum();
        let cross_entropy = |&prior: &f64| {
            if prior == 0.0 && unseen > 0.0 {
                let [unseen, tested] = [unseen as u64, tested as u64].map(grouped);
                return Estimate::infinite(format!(
                    "{unseen} of the {tested} held-out transitions were never seen, and have probability 0"
                ));
            }
            let cost = |&[times, count, total]: &[f64; 3]| times * ((total + prior * symbols) / (count + prior)).ln();
            Estimate::exact(trials.iter().map(cost).sum::<f64>() / tested as f64)
        };
        table.push(priors.iter().map(cross_entropy).collect());
        contexts = transitions;
    }
    table
}
