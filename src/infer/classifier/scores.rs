//! How well a model predicts: the rows that it was fitted to, and rows that it has not seen.

use rand::RngExt;

use super::design::softmax;
use super::{Classifier, Problem};
use crate::dist::{Invalid, block_rng};
use crate::infer::{mean_and_variance, skew_factor};
use crate::info::entropy_of;
use crate::numeric::{Budget, Estimate};

/// One row in this many is held out.
const FOLD: usize = 5;

/// The figures of a model that was made without some rows, on those rows.
#[derive(Clone, Debug, PartialEq)]
pub struct HeldOut {
    /// How many rows they are.
    pub rows: usize,
    /// Their mean loss.
    pub log_loss: Estimate,
    /// The share of them whose likeliest class is the true one.
    pub accuracy: Estimate,
    /// Whether the other rows were separable, so that the figures depend on where the search stopped.
    pub runs_away: bool,
}

/// Whether a class is the likeliest. Of equals the first is.
fn is_likeliest(p: &[f64], class: usize) -> bool {
    p[..class].iter().all(|&other| other < p[class]) && p[class..].iter().all(|&other| other <= p[class])
}

impl Problem {
    /// Makes the model again, its choice of features included, without a fifth of each class, and scores it on those.
    pub fn held_out(&self, budget: &Budget) -> Result<HeldOut, Invalid> {
        let (mut counts, mut rng, sizes) = (self.counts.clone(), block_rng(0, 0), self.class_sizes());
        // One of every five rows of a class, at random: a file may be sorted, or may repeat with a period.
        let (mut turns, mut held) = (vec![(0, 0); sizes.len()], Vec::new());
        for row in self.labelled().filter(|&row| sizes[self.truth[row] as usize] > 1.0) {
            let (seen, pick) = &mut turns[self.truth[row] as usize];
            if *seen % FOLD == 0 {
                *pick = *seen + rng.random_range(0..FOLD);
            }
            if seen == pick {
                counts[row] = 0.0;
                held.push(row);
            }
            *seen += 1;
        }
        if held.len() < 2 {
            let why = Estimate::undefined("there are too few rows to hold some out");
            return Ok(HeldOut { rows: 0, log_loss: why.clone(), accuracy: why, runs_away: false });
        }
        let (solution, _) = self.solve(&counts, budget)?;
        let (mut p, mut right, count) = (vec![0.0; sizes.len()], 0.0, held.len() as f64);
        let loss = |&row: &usize| {
            let mut scores = self.scores(&solution.weights, |input| Some(self.inputs[input].codes[row] as usize));
            let (normaliser, truth) = (softmax(&mut scores, &mut p), self.truth[row] as usize);
            right += f64::from(is_likeliest(&p, truth));
            (1.0, normaliser - scores[truth])
        };
        let losses: Vec<(f64, f64)> = held.iter().map(loss).collect();
        let (mean, variance) = mean_and_variance(losses.iter().copied());
        // Agresti and Coull's share, so that no mistake in a few rows does not pass for certainty.
        let share = (right + 2.0) / (count + 4.0);
        Ok(HeldOut {
            rows: held.len(),
            log_loss: Estimate::statistical(mean, (variance / (count - 1.0)).sqrt() * skew_factor(losses.into_iter())),
            accuracy: Estimate::statistical(right / count, (share * (1.0 - share) / (count + 4.0)).sqrt()),
            runs_away: solution.runs_away,
        })
    }

    /// The entropy of the classes: the loss of a model without features.
    pub fn baseline(&self) -> Estimate {
        Estimate::exact(entropy_of(&self.class_sizes()))
    }

    fn class_sizes(&self) -> Vec<f64> {
        let mut sizes = vec![0.0; self.classes.len()];
        self.labelled().for_each(|row| sizes[self.truth[row] as usize] += 1.0);
        sizes
    }
}

impl Classifier {
    /// The mean over the rows of −log p(true class), without the penalty.
    pub fn log_loss(&self) -> Estimate {
        Estimate::numeric(self.solution.loss, self.solution.loss_error).scaled(self.per_row())
    }

    /// H(Y|X) of the model over the rows' contexts, which is what the weights make greatest.
    pub fn conditional_entropy(&self) -> Estimate {
        // By duality it passes the loss by the weights times what their features' expectations fall short.
        let squares: f64 = self.solution.weights[self.problem.classes.len()..].iter().map(|own| own * own).sum();
        let entropy = self.solution.loss + self.problem.settings.l2 * squares;
        Estimate::numeric(entropy, 4.0 * self.solution.loss_error).scaled(self.per_row())
    }

    /// The share of the rows whose likeliest class is the true one.
    pub fn accuracy(&self) -> Estimate {
        let is_right = |&row: &usize| is_likeliest(self.prediction(row).1, self.problem.truth[row] as usize);
        Estimate::exact(self.problem.labelled().filter(is_right).count() as f64 / self.problem.rows() as f64)
    }

    /// Whether every row's own class is clearly its likeliest.
    pub(super) fn separates(&self) -> bool {
        self.problem.labelled().all(|row| {
            let (p, truth) = (self.prediction(row).1, self.problem.truth[row] as usize);
            (0..p.len()).all(|other| other == truth || p[other] + self.probability_error() < p[truth])
        })
    }

    pub(super) fn per_row(&self) -> f64 {
        (self.problem.rows() as f64).recip()
    }
}
