//! The capacity of a channel, between two bounds that close on it.

use super::joint::Joint;
use super::matrix::{Matrix, kl_term};
use crate::numeric::solve::least_where;
use crate::numeric::{Budget, Estimate, ROUNDING};

/// The gap between the bounds, as a share of the capacity, at which the search ends.
const CLOSED: f64 = 1e-11;
/// The search ends after this many rounds, or after visiting this many cells. The gap that is left is its error.
const MOST_WORK: (usize, usize) = (5000, 30_000_000);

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

fn output(rows: &Matrix, input: &[f64]) -> Vec<f64> {
    (0..rows[0].len()).map(|y| rows.iter().zip(input).map(|(row, p)| p * row[y]).sum()).collect()
}

/// The divergence of each row from the output. Their mean is the mutual information, and their greatest bounds it.
fn gains(rows: &Matrix, output: &[f64]) -> Vec<f64> {
    rows.iter().map(|row| row.iter().zip(output).map(|(&p, &q)| kl_term(p, q)).sum()).collect()
}

/// Blahut–Arimoto steps, which crawl on a noisy channel, alternate with exchanges between two inputs, which do not.
fn search(rows: &Matrix, budget: &Budget) -> (Estimate, Vec<f64>) {
    let (height, width) = (rows.len(), rows[0].len());
    let mut input = vec![1.0 / height as f64; height];
    if rows.iter().all(|row| row.iter().zip(&rows[0]).all(|(a, b)| (a - b).abs() <= ROUNDING * a)) {
        return (Estimate::exact(0.0), input);
    }
    let (mut lower, mut upper, mut best) = (0.0_f64, (height.min(width) as f64).ln(), input.clone());
    // Each probability of the output is rounded, which moves a gain by about its root times that much.
    let rounding = |gain: f64| ROUNDING * (gain + gain.sqrt()) * ((height + width) as f64).sqrt();
    for round in 0..MOST_WORK.0.min(MOST_WORK.1 / (height * width)) {
        let output = output(rows, &input);
        let gains = gains(rows, &output);
        let sent = || (0..height).filter(|&x| input[x] > 0.0 && gains[x].is_finite());
        let information: f64 = sent().map(|x| input[x] * gains[x]).sum();
        let by_gain = |a: &usize, b: &usize| gains[*a].total_cmp(&gains[*b]);
        let (Some(to), Some(from)) = ((0..height).max_by(by_gain), sent().min_by(by_gain)) else { break };
        if information >= lower - rounding(lower) {
            (lower, best) = (information, input.clone());
        }
        upper = upper.min(gains[to]);
        if upper - lower <= CLOSED * lower + rounding(lower) || budget.is_cancelled() {
            break;
        }
        if round % 2 == 0 || gains[to].is_infinite() {
            let amount = best_exchange([&rows[from], &rows[to]], &output, input[from]);
            input[from] -= amount;
            input[to] += amount;
        } else {
            input.iter_mut().zip(&gains).for_each(|(p, gain)| *p *= (gain - gains[to]).exp());
            let total: f64 = input.iter().sum();
            input.iter_mut().for_each(|p| *p /= total);
        }
    }
    (Estimate::numeric(lower, (upper - lower).max(0.0) + rounding(upper)), best)
}

/// How much of `most` to move from one input to another: until their gains are equal.
fn best_exchange([from, to]: [&[f64]; 2], output: &[f64], most: f64) -> f64 {
    let is_enough = |amount: f64| {
        let moved = |y: usize| (output[y] + amount * (to[y] - from[y])).max(0.0);
        let gain = |row: &[f64]| (0..output.len()).map(|y| kl_term(row[y], moved(y))).sum::<f64>();
        gain(to) <= gain(from)
    };
    if is_enough(most) { least_where(is_enough, 0.0, most) } else { most }
}
