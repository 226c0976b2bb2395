//! The stationary distribution of a closed class.

use super::MOST_STATES;
use crate::info::matrix::normalised;
use crate::numeric::{Budget, Estimate, Wide};

/// An iteration has settled when the distance that it has yet to go is below this.
const SETTLED: f64 = 1e-10;
/// How many rounds lie between two looks at how fast an iteration is closing.
const STRIDE: usize = 10;
/// The most numbers that an iteration may visit, and the most rounds that it may take.
const MOST_WORK: (usize, usize) = (1_000_000_000, 100_000);

/// A distribution that a step leaves as it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Balance {
    /// The probability of each state.
    pub masses: Vec<f64>,
    /// The sum of their absolute errors: 0 when they were solved for, and not iterated to.
    pub error: f64,
}

impl Balance {
    /// The mean of a number that each state has, and that is never negative.
    pub(crate) fn mean(&self, values: &[f64]) -> Estimate {
        let mean: f64 = self.masses.iter().zip(values).map(|(mass, value)| mass * value).sum();
        Estimate::exact(mean).widened((self.error * values.iter().copied().fold(0.0, f64::max)).into())
    }
}

/// The stationary distribution that lies on one closed class.
pub fn of_class(rows: &[Vec<(usize, f64)>], class: &[usize], budget: &Budget) -> Result<Balance, Estimate> {
    let mut place = vec![0; rows.len()];
    class.iter().enumerate().for_each(|(index, &state)| place[state] = index);
    let steps = class.iter().flat_map(|&from| rows[from].iter().map(move |&(to, p)| (from, to, p)));
    let moves = steps.filter(|(from, to, _)| from != to).map(|(from, to, p)| (place[from], place[to], p)).collect();
    let own = match class.len() {
        size @ ..=MOST_STATES => Balance { masses: eliminate(size, moves), error: 0.0 },
        size => sweep(size, moves, budget)?,
    };
    let mut masses = vec![0.0; rows.len()];
    class.iter().zip(own.masses).for_each(|(&state, mass)| masses[state] = mass);
    Ok(Balance { masses, ..own })
}

/// Grassmann, Taksar and Heyman's elimination. It never subtracts, so a nearly reducible chain loses no digits.
fn eliminate(size: usize, moves: Vec<(usize, usize, f64)>) -> Vec<f64> {
    let mut matrix = vec![vec![Wide::ZERO; size]; size];
    moves.into_iter().for_each(|(from, to, p)| matrix[from][to] = p.into());
    for last in (1..size).rev() {
        let (kept, gone) = matrix.split_at_mut(last);
        let exits = &gone[0][..last];
        let leaving: Wide = exits.iter().copied().sum();
        for row in kept.iter_mut().filter(|row| !row[last].is_zero()) {
            let through = row[last] / leaving;
            row[last] = through;
            row.iter_mut().zip(exits).for_each(|(p, &exit)| *p = *p + through * exit);
        }
    }
    let mut masses = vec![Wide::ONE];
    for state in 1..size {
        masses.push(masses.iter().zip(&matrix).map(|(&mass, row)| mass * row[state]).sum());
    }
    let total: Wide = masses.iter().copied().sum();
    masses.into_iter().map(|mass| (mass / total).get()).collect()
}

/// Gauss–Seidel sweeps, which carry mass along a run of a text's contexts in one go.
fn sweep(size: usize, mut moves: Vec<(usize, usize, f64)>, budget: &Budget) -> Result<Balance, Estimate> {
    let mut leaving = vec![0.0; size];
    moves.iter().for_each(|&(from, _, p)| leaving[from] += p);
    moves.sort_by_key(|&(_, to, _)| to);
    let round = |before: &[f64]| {
        let mut masses = before.to_vec();
        for arrivals in moves.chunk_by(|a, b| a.1 == b.1) {
            let to = arrivals[0].1;
            masses[to] = arrivals.iter().map(|&(from, _, p)| masses[from] * p).sum::<f64>() / leaving[to];
        }
        normalised(&masses).unwrap_or(masses)
    };
    settle(vec![1.0 / size as f64; size], moves.len(), round, budget)
}

/// Repeats a round that costs `cost` until its fixed point is near. The error is ten times the distance that is left
/// at the rate at which the last rounds closed.
pub fn settle(
    mut masses: Vec<f64>,
    cost: usize,
    round: impl Fn(&[f64]) -> Vec<f64>,
    budget: &Budget,
) -> Result<Balance, Estimate> {
    let (mut moved_before, rounding) = (0.0, 64.0 * f64::EPSILON * masses.iter().sum::<f64>());
    for _ in (0..MOST_WORK.1.min(MOST_WORK.0 / cost.max(1)) / STRIDE).take_while(|_| !budget.is_cancelled()) {
        let mut moved = 0.0;
        for _ in 0..STRIDE {
            let next = round(&masses);
            for (mass, next) in masses.iter_mut().zip(next) {
                // Keeping a little of the old damps the swing of a periodic chain.
                let change = 0.9 * (next - *mass);
                *mass += change;
                moved += change.abs();
            }
        }
        let left = if moved < moved_before { 10.0 * moved * moved / (moved_before - moved) } else { f64::INFINITY };
        if left.max(moved) < SETTLED || moved < rounding {
            return Ok(Balance { masses, error: SETTLED });
        }
        moved_before = moved;
    }
    Err(Estimate::Unresolved("the chain mixes too slowly for its stationary distribution to be found".into()))
}
