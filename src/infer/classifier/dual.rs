//! The dual of the conditional maximum-entropy problem, which is a penalised log-likelihood, by Newton's method.

use super::design::{Design, softmax};
use super::newton::Stepper;
use crate::dist::Invalid;
use crate::numeric::Budget;
use crate::numeric::vector::{dot, longest, moved};

/// The most steps, and the most passes over the cases in finding them.
const MOST_STEPS: (usize, usize) = (300, 20_000);
/// The search ends with a step that promises less than this, in nats. Where weights run away it is for each case.
const FLAT: f64 = 1e-11;
/// A last step this long, which gains next to nothing, is on its way to infinity.
const RUNAWAY: f64 = 0.02;
/// A search that runs out of work gives its answer if the loss is then known to this many nats a case.
const ROUGH: f64 = 1e-4;

/// Cases with their classes, and the weights to be found.
pub struct Dual<'a> {
    pub design: &'a Design,
    pub truth: &'a [u32],
    /// How often each case occurs.
    pub counts: &'a [f64],
    pub l2: f64,
    /// Which weights may leave 0. Without it, all may.
    pub free: Option<&'a [bool]>,
}

/// The best weights.
#[derive(Clone, Debug)]
pub struct Solution {
    pub weights: Vec<f64>,
    /// The summed negative log-likelihood, without the penalty.
    pub loss: f64,
    /// A bound on the error of that.
    pub loss_error: f64,
    /// A bound on the error of a weight, where the best weights are unique.
    pub weight_error: f64,
    /// The length of the gradient that is left.
    pub slope: f64,
    /// Whether the loss only tends to its least, as some weights grow without end.
    pub runs_away: bool,
}

/// The objective at some weights.
struct Place {
    weights: Vec<f64>,
    loss: f64,
    objective: f64,
    gradient: Vec<f64>,
}

impl Dual<'_> {
    /// The weights that predict the classes' frequencies.
    pub fn start(&self) -> Vec<f64> {
        let (mut weights, classes) = (vec![0.0; self.design.weights()], self.design.classes);
        self.truth.iter().zip(self.counts).for_each(|(&class, count)| weights[class as usize] += count);
        let mean = weights[..classes].iter().map(|size| size.ln()).sum::<f64>() / classes as f64;
        weights[..classes].iter_mut().for_each(|bias| *bias = bias.ln() - mean);
        weights
    }

    pub fn solve(&self, start: Vec<f64>, budget: &Budget) -> Result<Solution, Invalid> {
        let mut p = vec![0.0; self.design.cases() * self.design.classes];
        let mut here = self.place(start, &mut p);
        let (cases, mut stepper) = (self.counts.iter().sum::<f64>(), Stepper::new(self));
        let rounding = f64::EPSILON * (8.0 + (self.truth.len() as f64).sqrt());
        let flat = if self.l2 > 0.0 { FLAT } else { FLAT * cases.min(1e5) };
        let (mut promise, mut reach) = (f64::INFINITY, 0.0);
        for _ in 0..MOST_STEPS.0 {
            let step = stepper.step(&here.gradient, &mut p, budget)?;
            (promise, reach) = (-dot(&here.gradient, &step), longest(&step));
            let gains = |share: f64| {
                let next = self.place(moved(&here.weights, share, &step), &mut p);
                (next.objective <= here.objective * (1.0 + rounding) - 1e-4 * share * promise).then_some(next)
            };
            let Some(next) = (0..50).map(|halvings| 0.5f64.powi(halvings)).find_map(gains) else { break };
            here = next;
            if promise < if reach > RUNAWAY { flat } else { FLAT } || stepper.passes > MOST_STEPS.1 {
                break;
            }
        }
        let [slope, size] = [&here.gradient, &here.weights].map(|own| dot(own, own).sqrt());
        let loss_error = 2.0 * promise.abs() + slope * (1.0 + size) + rounding * here.loss;
        // The penalty makes the objective strongly convex, which turns the slope into a distance.
        let distance = if self.l2 > 0.0 { slope / self.l2 } else { reach };
        let runs_away = reach.min(distance) > RUNAWAY;
        let weight_error = if runs_away { 0.0 } else { 2.0 * distance } + rounding * (1.0 + size);
        let solution = Solution { weights: here.weights, loss: here.loss, loss_error, weight_error, slope, runs_away };
        let unsettled = "the search for the weights did not settle; a greater --l2 makes it easier";
        (loss_error < ROUGH * cases).then_some(solution).ok_or(Invalid::new(unsettled))
    }

    /// Leaves the probabilities there in `p`.
    fn place(&self, weights: Vec<f64>, p: &mut [f64]) -> Place {
        let (loss, mut gradient) = self.design.pass(
            &weights,
            p,
            #[inline(always)]
            |case, scores, p| {
                let (truth, count) = (self.truth[case] as usize, self.counts[case]);
                let loss = softmax(scores, p) - scores[truth];
                // The true class's p − 1 is taken from the others, which have all their digits.
                scores.iter_mut().zip(p.iter()).for_each(|(excess, p)| *excess = count * p);
                let others: f64 = (0..scores.len()).map(|own| if own == truth { 0.0 } else { scores[own] }).sum();
                (0..scores.len()).for_each(|own| scores[own] = if own == truth { -others } else { scores[own] });
                count * loss
            },
        );
        self.penalise(&mut gradient, &weights, 0.0);
        let features = &weights[self.design.classes..];
        Place { objective: loss + self.l2 * dot(features, features) / 2.0, loss, gradient, weights }
    }

    /// Adds the penalty's part to a derivative, and clears what belongs to weights that are held at 0.
    pub fn penalise(&self, derivative: &mut [f64], weights: &[f64], damping: f64) {
        for (index, (own, weight)) in derivative.iter_mut().zip(weights).enumerate() {
            let penalty = if index < self.design.classes { damping } else { damping + self.l2 };
            *own = if self.free.is_none_or(|free| free[index]) { *own + penalty * weight } else { 0.0 };
        }
    }
}
