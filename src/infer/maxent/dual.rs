//! Maximum entropy on finitely many weighted nodes: which can have mass at all, and Newton's method on the dual.

use super::squares::nearest_above;
use super::{Constraint, Relation};
use crate::numeric::vector::{add_scaled, dot, norm};
use crate::numeric::{Budget, solve};

/// Newton's method gains only a factor e a step on a probability that is far too large, so 1e-300 needs this many.
const MOST_STEPS: usize = 800;
/// Nearly every problem takes far fewer steps than this.
const QUICK_STEPS: usize = 50;
/// A solution whose constraints or whose next step are out by more than this share is not given.
pub const LOOSEST: f64 = 1e-7;

/// Outcomes, or the nodes of a quadrature rule.
#[derive(Clone, Default)]
pub struct Nodes {
    /// The logarithm of each one's prior weight.
    pub ln_weights: Vec<f64>,
    /// For each constraint, its [`Constraint::gap`] at each node.
    pub gaps: Vec<Vec<f64>>,
}

/// Where Newton's method ended.
pub struct Summit {
    /// The factor of each gap in the exponent. That of an inequality is at least 0.
    pub factors: Vec<f64>,
    /// The logarithm of each node's mass.
    pub ln_masses: Vec<f64>,
    /// The logarithm of the total that they were divided by: the entropy, relative to the weights.
    pub ln_total: f64,
    /// The mean size of each gap.
    pub sizes: Vec<f64>,
    /// How far it is from the solution, as a relative error of the masses.
    pub miss: f64,
}

impl Summit {
    /// The miss, and what rounding in the exponent adds to it.
    pub fn doubt(&self, constraints: &[&Constraint]) -> f64 {
        let terms = self.factors.iter().zip(&self.sizes).zip(constraints);
        let exponent: f64 = terms.map(|((factor, size), own)| factor.abs() * (size + own.target.abs())).sum();
        self.miss + 4.0 * f64::EPSILON * (exponent + f64::from(u8::from(exponent > 0.0)))
    }
}

fn ln_sum(lns: impl Iterator<Item = f64> + Clone) -> f64 {
    let peak = lns.clone().fold(f64::NEG_INFINITY, f64::max);
    peak + lns.filter(|ln| *ln > peak - 50.0).map(|ln| (ln - peak).exp()).sum::<f64>().ln()
}

fn median_size(gaps: &[f64]) -> f64 {
    let mut sizes: Vec<f64> = gaps.iter().map(|gap| gap.abs()).collect();
    if sizes.is_empty() { 0.0 } else { *sizes.select_nth_unstable_by(gaps.len() / 2, f64::total_cmp).1 }
}

impl Nodes {
    /// The same with only some of the nodes.
    pub fn only(&self, kept: &[usize]) -> Self {
        let pick = |values: &Vec<f64>| kept.iter().map(|&index| values[index]).collect();
        Self { ln_weights: pick(&self.ln_weights), gaps: self.gaps.iter().map(pick).collect() }
    }

    /// The nodes that have mass under some distribution that meets the constraints. There are none if those contradict.
    pub fn possible(&self, constraints: &[&Constraint]) -> Vec<usize> {
        let mut kept: Vec<usize> =
            (0..self.ln_weights.len()).filter(|&node| self.ln_weights[node] > f64::NEG_INFINITY).collect();
        while let Some(ruled_out) = self.only(&kept).ruled_out(constraints) {
            let mut verdicts = ruled_out.into_iter();
            kept.retain(|_| verdicts.next() == Some(false));
        }
        kept
    }

    /// All the nodes can have mass if positive multiples of their gaps, and any of the slacks, can sum to 0. Otherwise
    /// the least such sum points to some that cannot.
    fn ruled_out(&self, constraints: &[&Constraint]) -> Option<Vec<bool>> {
        let (count, rows) = (self.ln_weights.len(), constraints.len());
        let scale = |gaps: &Vec<f64>| {
            let reaches = [1.0, -1.0].map(|side| gaps.iter().fold(0.0, |most: f64, gap| most.max(gap * side)));
            reaches
                .into_iter()
                .chain([median_size(gaps)])
                .filter(|reach| *reach > 0.0)
                .reduce(f64::min)
                .unwrap_or(f64::INFINITY)
        };
        let scales: Vec<f64> = self.gaps.iter().map(scale).collect();
        let (mut flat, mut target, mut blur) = (Vec::with_capacity(count * rows), vec![0.0; rows], 0.0);
        for node in 0..count {
            flat.extend(self.gaps.iter().zip(&scales).map(|(gaps, scale)| (gaps[node] / scale).clamp(-1e150, 1e150)));
            let column = &mut flat[node * rows..];
            let length = Some(norm(column)).filter(|length| *length > 0.0).unwrap_or(f64::INFINITY);
            column.iter_mut().for_each(|gap| *gap /= length);
            add_scaled(&mut target, -1.0, column);
            // The targets were rounded when they were typed.
            blur += constraints
                .iter()
                .zip(&scales)
                .map(|(own, scale)| own.target.abs() / scale / length)
                .sum::<f64>()
                .min(1e4);
        }
        for slack in (0..rows).filter(|&row| constraints[row].relation != Relation::Equal) {
            flat.extend((0..rows).map(|row| if row == slack { -1.0 } else { 0.0 }));
        }
        let columns: Vec<&[f64]> = flat.chunks(rows.max(1)).collect();
        let (factors, left) = nearest_above(&columns, &vec![0.0; columns.len()], &target);
        let noise = 64.0 * f64::EPSILON * (count as f64 + factors.iter().sum::<f64>() + blur);
        let pulls: Vec<f64> = columns.iter().take(count).map(|column| -dot(column, &left)).collect();
        let strongest = pulls.iter().copied().fold(0.0, f64::max);
        // The doubtful ones are left to the next round, which sees them on their own scale.
        (strongest > noise).then(|| pulls.iter().map(|&pull| pull > noise.max(strongest * 1e-6)).collect())
    }

    /// The distribution that these factors give.
    pub fn tilted(&self, factors: Vec<f64>) -> Summit {
        let mut ln_masses = self.ln_weights.clone();
        factors.iter().zip(&self.gaps).for_each(|(&factor, gaps)| add_scaled(&mut ln_masses, factor, gaps));
        let ln_total = ln_sum(ln_masses.iter().copied());
        ln_masses.iter_mut().for_each(|ln| *ln -= ln_total);
        Summit { factors, ln_masses, ln_total, sizes: Vec::new(), miss: f64::INFINITY }
    }

    /// Minimises Σ w·exp(factors·gaps), from a start. Every node has to be [`possible`](Self::possible).
    ///
    /// Nodes with vast gaps are a wall that Newton's method may crawl along. If it does, they are let in by degrees.
    pub fn ascend(&self, constraints: &[&Constraint], start: Vec<f64>, budget: &Budget) -> Summit {
        let direct = self.newton(constraints, start, QUICK_STEPS, budget);
        if direct.miss <= LOOSEST {
            return direct;
        }
        let scale = |(gaps, own): (&Vec<f64>, &&Constraint)| median_size(gaps).max(own.target.abs());
        let scales: Vec<f64> = self.gaps.iter().zip(constraints).map(scale).collect();
        let (mut factors, mut admitted) = (vec![0.0; constraints.len()], 0);
        for reach in (1..12).map(|power| 10f64.powi(power)) {
            let is_near =
                |node: &usize| self.gaps.iter().zip(&scales).all(|(gaps, scale)| gaps[*node].abs() <= reach * scale);
            let near = self.only(&(0..self.ln_weights.len()).filter(is_near).collect::<Vec<_>>());
            let count = near.ln_weights.len();
            if std::mem::replace(&mut admitted, count) < count
                && count < self.ln_weights.len()
                && near.possible(constraints).len() == count
            {
                factors = near.newton(constraints, factors, QUICK_STEPS, budget).factors;
            }
        }
        self.newton(constraints, if admitted == 0 { direct.factors } else { factors }, MOST_STEPS, budget)
    }

    /// The Newton step of that sum is a least-squares problem, in which a redundant constraint is a dependent column.
    fn newton(&self, constraints: &[&Constraint], start: Vec<f64>, most_steps: usize, budget: &Budget) -> Summit {
        let (mut here, mut last_miss) = (self.tilted(start), f64::INFINITY);
        for steps_left in (0..most_steps).rev() {
            let roots: Vec<f64> =
                here.ln_masses.iter().map(|&ln| if ln > -1400.0 { -(ln / 2.0).exp() } else { 0.0 }).collect();
            let columns: Vec<Vec<f64>> =
                self.gaps.iter().map(|gaps| gaps.iter().zip(&roots).map(|(gap, root)| -gap * root).collect()).collect();
            let floor = |(own, factor): (&&Constraint, &f64)| {
                if own.relation == Relation::Equal { f64::NEG_INFINITY } else { -factor }
            };
            let floors: Vec<f64> = constraints.iter().zip(&here.factors).map(floor).collect();
            let (step, _) = nearest_above(&columns.iter().map(Vec::as_slice).collect::<Vec<_>>(), &floors, &roots);
            let (mut along, mut moved) = (vec![0.0; roots.len()], vec![0.0; roots.len()]);
            for ((&step, gaps), column) in step.iter().zip(&self.gaps).zip(&columns) {
                add_scaled(&mut along, step, gaps);
                add_scaled(&mut moved, step, column);
            }
            here.sizes =
                columns.iter().map(|column| column.iter().zip(&roots).map(|(a, b)| (a * b).abs()).sum()).collect();
            let shortfall = |row: usize| {
                constraints[row].shortfall(-dot(&columns[row], &roots), here.sizes[row], here.factors[row])
            };
            here.miss = (0..constraints.len()).map(shortfall).fold(norm(&moved), f64::max);
            let has_stalled = here.miss < LOOSEST && here.miss > last_miss / 2.0;
            if here.miss <= f64::EPSILON || has_stalled || steps_left == 0 || budget.is_cancelled() {
                break;
            }
            let room = step.iter().zip(&floors).filter(|(step, _)| **step < 0.0).map(|(step, floor)| floor / step);
            let length = if here.miss < LOOSEST {
                1.0
            } else {
                best_length(&here.ln_masses, &along, room.fold(1e100, f64::min))
            };
            let next = |row: usize| {
                let factor = here.factors[row] + (length * step[row]).max(floors[row]);
                if floors[row].is_finite() && factor <= here.factors[row] * 4.0 * f64::EPSILON { 0.0 } else { factor }
            };
            let factors: Vec<f64> = (0..step.len()).map(next).collect();
            if factors == here.factors || factors.iter().any(|factor| !factor.is_finite()) {
                break;
            }
            (last_miss, here) = (here.miss, self.tilted(factors));
        }
        here
    }
}

/// About the length, up to `most`, at which Σ mass·exp(length·along) stops falling.
///
/// What rises is set against what falls, in logarithms, which is nearly a straight line and cannot overflow.
fn best_length(ln_masses: &[f64], along: &[f64], most: f64) -> f64 {
    let side = |sign: f64| -> Vec<(f64, f64)> {
        let own = ln_masses.iter().zip(along).filter(|(_, along)| **along * sign > 0.0);
        own.map(|(ln, &along)| (ln + along.abs().ln(), along)).collect()
    };
    let sides = [side(1.0), side(-1.0)];
    let balance = |length: f64| {
        let [rising, falling] =
            sides.each_ref().map(|side| ln_sum(side.iter().map(move |(ln, along)| ln + length * along)));
        rising - falling
    };
    let enough = 0.1 * balance(0.0).abs().min(1.0);
    let excess = |ln_length: f64| Some(balance(ln_length.exp())).filter(|excess| excess.abs() > enough).unwrap_or(0.0);
    let (mut near, mut stride) = ((0.0, excess(0.0)), 0.5);
    while near.1 != 0.0 && stride < 1000.0 && (near.1 > 0.0 || near.0 < most.ln()) {
        let place = (near.0 - stride * near.1.signum()).min(most.ln());
        let far = (place, excess(place));
        if far.1 * near.1 < 0.0 {
            return solve::root(excess, near, far, 0.0).exp();
        }
        (near, stride) = (far, stride * 3.0);
    }
    near.0.exp()
}
