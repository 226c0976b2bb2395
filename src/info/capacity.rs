//! The capacity of a channel, between two bounds that close on it.

use super::joint::Joint;
use super::matrix::{Matrix, kl_term, normalised};
use crate::numeric::definite::solve_damped;
use crate::numeric::vector::dot;
use crate::numeric::{Budget, Estimate, ROUNDING};

/// The gap between the bounds, as a share of the capacity, at which the search ends.
const CLOSED: f64 = 1e-11;
/// Newton's method is used while a step takes at most this many products, and takes at most this many steps.
const NEWTON_WORK: (usize, usize) = (50_000_000, 200);
/// Blahut and Arimoto's method ends after visiting this many cells. The gap that is left is its error.
const MOST_CELLS_VISITED: usize = 30_000_000;

/// The most information that a channel can carry in one use.
#[derive(Clone, Debug, PartialEq)]
pub struct Capacity {
    /// The greatest mutual information over all inputs.
    pub value: Estimate,
    /// An input that reaches it, to within its error.
    pub input: Vec<f64>,
}

impl Joint {
    /// The capacity of the rows p(y|x). An x that has no such row is not used.
    pub fn capacity(&self, budget: &Budget) -> Capacity {
        let (used, rows): (Vec<usize>, Matrix) =
            (0..self.cells().len()).filter_map(|x| Some((x, self.given(0, x)?))).unzip();
        let (value, best) = search(&rows, budget);
        let mut input = vec![0.0; self.cells().len()];
        used.into_iter().zip(best).for_each(|(x, p)| input[x] = p);
        Capacity { value, input }
    }
}

/// An input, and what follows from it.
struct Trial {
    input: Vec<f64>,
    output: Vec<f64>,
    /// The divergence of each row from the output. The greatest is at least the capacity.
    gains: Vec<f64>,
    /// Their mean: the mutual information, which is at most the capacity.
    information: f64,
}

impl Trial {
    fn new(rows: &Matrix, weights: Vec<f64>) -> Self {
        let input = normalised(&weights).unwrap_or(weights);
        let output: Vec<f64> =
            (0..rows[0].len()).map(|y| rows.iter().zip(&input).map(|(row, p)| p * row[y]).sum()).collect();
        let gain = |row: &Vec<f64>| row.iter().zip(&output).map(|(&p, &q)| kl_term(p, q)).sum();
        let gains: Vec<f64> = rows.iter().map(gain).collect();
        let information = input.iter().zip(&gains).filter(|(_, gain)| gain.is_finite()).map(|(p, gain)| p * gain).sum();
        Self { input, output, gains, information }
    }

    fn bound(&self) -> f64 {
        self.gains.iter().copied().fold(0.0, f64::max)
    }

    /// Blahut and Arimoto's next input. It is cheap, and crawls on a noisy channel.
    fn reweighted(&self) -> Option<Vec<f64>> {
        let most = Some(self.bound()).filter(|most| most.is_finite())?;
        Some(self.input.iter().zip(&self.gains).map(|(p, gain)| p * (gain - most).exp()).collect())
    }

    /// The next input of a primal–dual interior-point method, which needs a dozen or two. `slacks` are the dual
    /// variables: how far the gain of each input falls short of the capacity. The steps are relative ones.
    fn newton(&self, rows: &Matrix, slacks: &mut [f64]) -> Option<Vec<f64>> {
        let (p, count) = (&self.input, rows.len());
        let barrier = 0.1 * dot(p, slacks) / count as f64;
        let spread = |(row, p): (&Vec<f64>, &f64)| {
            row.iter().zip(&self.output).filter(|(_, q)| **q > 0.0).map(|(own, q)| p * (own - q) / q.sqrt()).collect()
        };
        let spreads: Matrix = rows.iter().zip(p).map(spread).collect();
        // The term in p·p changes no step that keeps the sum at 1, and keeps the matrix well away from singular.
        let curvature = |a: usize, b: usize| {
            dot(&spreads[a], &spreads[b]) + self.information * p[a] * p[b] + if a == b { p[a] * slacks[a] } else { 0.0 }
        };
        let lower: Matrix = (0..count).map(|a| (0..=a).map(|b| curvature(a, b)).collect()).collect();
        let pull: Vec<f64> =
            p.iter().zip(&self.gains).map(|(p, gain)| p * (gain - self.information) + barrier).collect();
        let (free, back) = (solve_damped(&lower, 0.0, &pull)?, solve_damped(&lower, 0.0, p)?);
        let excess = dot(p, &free) / dot(p, &back);
        let steps: Vec<f64> = free.iter().zip(back).map(|(free, back)| free - excess * back).collect();
        let slack_steps: Vec<f64> = (0..count).map(|x| barrier / (p[x] * slacks[x]) - 1.0 - steps[x]).collect();
        let length = 0.95 / steps.iter().chain(&slack_steps).fold(0.95, |most, step| f64::max(most, -step));
        slacks.iter_mut().zip(slack_steps).for_each(|(slack, step)| *slack *= 1.0 + length * step);
        Some(p.iter().zip(steps).map(|(p, step)| p * (1.0 + length * step)).collect())
    }
}

fn search(rows: &Matrix, budget: &Budget) -> (Estimate, Vec<f64>) {
    let (height, width) = (rows.len(), rows[0].len());
    let mut trial = Trial::new(rows, vec![1.0; height]);
    if rows.iter().all(|row| row.iter().zip(&rows[0]).all(|(a, b)| (a - b).abs() <= ROUNDING * a)) {
        return (Estimate::exact(0.0), trial.input);
    }
    // Each probability of the output is rounded, which moves a gain by about its root times that much.
    let rounding = |gain: f64| ROUNDING * (gain + gain.sqrt()) * ((height + width) as f64).sqrt();
    let is_small = height * height * (height + width) <= NEWTON_WORK.0;
    let (mut upper, mut slacks) = ((height.min(width) as f64).ln(), vec![trial.bound(); height]);
    for _ in 0..if is_small { NEWTON_WORK.1 } else { MOST_CELLS_VISITED / (height * width) } {
        upper = upper.min(trial.bound());
        let is_closed = upper - trial.information <= CLOSED * upper + rounding(upper) || budget.is_cancelled();
        let step = || is_small.then(|| trial.newton(rows, &mut slacks)).flatten().or_else(|| trial.reweighted());
        let Some(next) = (!is_closed).then(step).flatten() else { break };
        trial = Trial::new(rows, next);
    }
    // An input that is not worth using has only come close to 0. It is set there, if nothing is lost by that.
    let is_used = |x: usize| trial.input[x] * upper >= trial.information - trial.gains[x];
    let pruned = Trial::new(rows, (0..height).map(|x| if is_used(x) { trial.input[x] } else { 0.0 }).collect());
    let best = if pruned.information >= trial.information - rounding(upper) { pruned } else { trial };
    (Estimate::numeric(best.information, (upper - best.information).max(0.0) + rounding(upper)), best.input)
}
