//! Growing a model one feature at a time, by the gain in log-likelihood.

use rayon::prelude::*;

use super::design::Design;
use super::dual::{Dual, Solution};
use crate::dist::Invalid;
use crate::numeric::Budget;

/// About how many sums of a weight one round may spend on each pass of its candidates' fits.
const EFFORT: usize = 400_000;
/// The fewest candidates that are fitted in a round.
const SHORTLIST: usize = 8;

/// A feature that was added.
pub struct Choice {
    /// Its place among all the weights.
    pub weight: usize,
    /// By how much the summed loss fell, and the error of that.
    pub gain: (f64, f64),
}

/// Cases that have the same class and agree on every chosen feature. A fit need not tell them apart.
#[derive(Clone)]
struct Cell {
    truth: u32,
    count: f64,
    has: Vec<bool>,
}

/// Adds up to `most` features of the `whole` problem, fewer if none gains. `codes` are each column's levels by case.
pub fn grow(whole: &Dual, codes: &[&[u32]], most: usize, budget: &Budget) -> Result<(Solution, Vec<Choice>), Invalid> {
    let (design, classes) = (whole.design, whole.design.classes);
    let mut holders = vec![Vec::new(); design.weights() / classes];
    for (levels, codes) in design.columns.iter().zip(codes) {
        (0..codes.len()).for_each(|case| holders[levels.start + codes[case] as usize].push(case as u32));
    }
    let mut cells: Vec<Cell> = (0..classes as u32).map(|truth| Cell { truth, count: 0.0, has: Vec::new() }).collect();
    whole.truth.iter().zip(whole.counts).for_each(|(&class, count)| cells[class as usize].count += count);
    let (mut cell_of, mut chosen) = (whole.truth.to_vec(), Vec::<Choice>::new());
    let mut best = fit(whole, &cells, &[], whole.start()[..classes].to_vec(), budget)?;
    loop {
        let features: Vec<usize> = chosen.iter().map(|choice| choice.weight).collect();
        let mut weights = vec![0.0; design.weights()];
        weights[..classes].copy_from_slice(&best.weights[..classes]);
        features.iter().enumerate().for_each(|(nth, &own)| weights[own] = best.weights[slot(nth, own, classes)]);
        let mut candidates = if chosen.len() < most { promising(whole, &weights, &features) } else { Vec::new() };
        candidates.truncate((EFFORT / (cells.len() * (features.len() + 1) * classes + 1000)).max(SHORTLIST));
        let attempt = |&weight: &usize| {
            let (cells, _) = split(&cells, &cell_of, &holders[weight / classes], whole.counts);
            Ok((weight, fit(whole, &cells, &[&features[..], &[weight]].concat(), best.weights.clone(), budget)?))
        };
        let fits = candidates.par_iter().map(attempt).collect::<Result<Vec<_>, Invalid>>()?;
        // Of features that gain the same, the first is the more promising.
        let beats = |new: &Solution, old: &Solution| new.loss + new.loss_error < old.loss - old.loss_error;
        let winner = fits.into_iter().reduce(|old, new| if beats(&new.1, &old.1) { new } else { old });
        let Some((weight, next)) = winner.filter(|(_, next)| beats(next, &best)) else {
            return Ok((Solution { weights, ..best }, chosen));
        };
        let moved;
        (cells, moved) = split(&cells, &cell_of, &holders[weight / classes], whole.counts);
        holders[weight / classes]
            .iter()
            .for_each(|&case| cell_of[case as usize] = moved[cell_of[case as usize] as usize]);
        chosen.push(Choice { weight, gain: (best.loss - next.loss, best.loss_error + next.loss_error) });
        // What was separable stays so, though its weights may have grown too far for a step to show it.
        best = Solution { runs_away: next.runs_away || best.runs_away && whole.l2 == 0.0, ..next };
    }
}

/// Where the weight of the `nth` feature lies when each has a column of two levels, the second being its own.
fn slot(nth: usize, feature: usize, classes: usize) -> usize {
    (2 * nth + 2) * classes + feature % classes
}

/// The features not yet chosen, by falling score statistic, which is the gain to second order.
fn promising(whole: &Dual, weights: &[f64], chosen: &[usize]) -> Vec<usize> {
    let (design, classes) = (whole.design, whole.design.classes);
    let mut p = design.probabilities(weights);
    let mut total = |term: &(dyn Fn(bool, f64) -> f64 + Sync)| {
        let visit = |case: usize, terms: &mut [f64], p: &mut [f64]| {
            let (truth, count) = (whole.truth[case] as usize, whole.counts[case]);
            (0..terms.len()).for_each(|class| terms[class] = count * term(class == truth, p[class]));
            0.0
        };
        design.pass(weights, &mut p, visit).1
    };
    let (excess, variance) = (total(&|is_true, p| f64::from(is_true) - p), total(&|_, p| p * (1.0 - p)));
    // Of two classes, a feature for one is a feature against the other.
    let is_new = |own: usize| match classes {
        2 => excess[own] > 0.0 && chosen.iter().all(|old| old / 2 != own / 2),
        _ => !chosen.contains(&own),
    };
    // The bias takes up its share of the variance.
    let score = |own: usize| {
        excess[own].powi(2) / (variance[own] * (1.0 - variance[own] / variance[own % classes]).max(0.0) + whole.l2)
    };
    let mut scored: Vec<(f64, usize)> =
        (classes..weights.len()).filter(|&own| is_new(own)).map(|own| (score(own), own)).collect();
    scored.retain(|(score, _)| score.is_finite() && *score > 0.0);
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, own)| own).collect()
}

/// The cells once the `holders` of a level are told from the rest, and the cell that those of each old one go to.
fn split(cells: &[Cell], cell_of: &[u32], holders: &[u32], counts: &[f64]) -> (Vec<Cell>, Vec<u32>) {
    let mut held = vec![0.0; cells.len()];
    holders.iter().for_each(|&case| held[cell_of[case as usize] as usize] += counts[case as usize]);
    let part = |cell: &Cell, count, has| Cell { truth: cell.truth, count, has: [&cell.has[..], &[has]].concat() };
    let (mut parts, mut moved) = (Vec::new(), Vec::from_iter(0..cells.len() as u32));
    for (cell, &held) in cells.iter().zip(&held) {
        parts.push(if held == cell.count { part(cell, held, true) } else { part(cell, cell.count - held, false) });
    }
    for (index, cell) in cells.iter().enumerate().filter(|&(index, cell)| held[index] > 0.0 && held[index] < cell.count)
    {
        moved[index] = parts.len() as u32;
        parts.push(part(cell, held[index], true));
    }
    (parts, moved)
}

/// The best weights of these features, from a `start` that may lack the last.
fn fit(
    whole: &Dual,
    cells: &[Cell],
    features: &[usize],
    mut start: Vec<f64>,
    budget: &Budget,
) -> Result<Solution, Invalid> {
    let classes = whole.design.classes;
    let design = Design::new(classes, &vec![2; features.len()], cells.len(), |cell, nth| cells[cell].has[nth].into());
    let mut free: Vec<bool> = (0..design.weights()).map(|own| own < classes).collect();
    features.iter().enumerate().for_each(|(nth, &own)| free[slot(nth, own, classes)] = true);
    let (truth, counts): (Vec<u32>, Vec<f64>) = cells.iter().map(|cell| (cell.truth, cell.count)).unzip();
    start.resize(design.weights(), 0.0);
    Dual { design: &design, truth: &truth, counts: &counts, l2: whole.l2, free: Some(&free) }.solve(start, budget)
}
