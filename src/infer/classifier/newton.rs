//! Newton's steps for the dual, by conjugate gradients, so that the cost grows as the cases do.
//!
//! The Hessian's diagonal guides them. Where that is too little, as near separation, its Cholesky factor takes over.

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

use super::dual::Dual;
use crate::dist::Invalid;
use crate::numeric::Budget;
use crate::numeric::vector::{dot, longest, moved};

/// The steps of conjugate gradients after which a factor is worth making: at least, and at most.
const PATIENCE: (usize, usize) = (30, 400);
/// The most weights whose Hessian is formed.
const MOST_FACTORED: usize = 3000;
/// Curvature added for each unit of the gradient. It bounds a step where the Hessian is singular, and vanishes at the
/// answer.
const DAMPING: f64 = 1e-4;

/// What is kept from one step to the next.
pub struct Stepper<'a> {
    dual: &'a Dual<'a>,
    factor: Option<Cholesky<f64, Dyn>>,
    damping: f64,
    /// How many passes over the cases there have been.
    pub passes: usize,
}

impl<'a> Stepper<'a> {
    pub fn new(dual: &'a Dual<'a>) -> Self {
        Self { dual, factor: None, damping: 0.0, passes: 0 }
    }

    /// The step from a place with this gradient and these probabilities.
    pub fn step(&mut self, gradient: &[f64], p: &mut [f64], budget: &Budget) -> Result<Vec<f64>, Invalid> {
        let (design, size) = (self.dual.design, gradient.len());
        self.damping = DAMPING * longest(gradient);
        let own = (design.columns.len() + 1) * design.classes;
        let worth = (size.pow(3) / (6 * design.cases() * own) + own).clamp(PATIENCE.0, PATIENCE.1) / 2;
        let (step, is_close) =
            self.descend(gradient, p, if size > MOST_FACTORED { PATIENCE.1 } else { worth.max(PATIENCE.0) }, budget)?;
        if is_close || size > MOST_FACTORED {
            return Ok(step);
        }
        self.factor = self.hessian(p).cholesky();
        Ok(self.descend(gradient, p, PATIENCE.0, budget)?.0)
    }

    /// Solves for the step, the more closely the nearer the answer is, and says if `most` passes were enough.
    fn descend(
        &mut self,
        gradient: &[f64],
        p: &mut [f64],
        most: usize,
        budget: &Budget,
    ) -> Result<(Vec<f64>, bool), Invalid> {
        let (diagonal, mut step) = (self.diagonal(p), vec![0.0; gradient.len()]);
        let mut residual = moved(&step, -1.0, gradient);
        let mut direction = self.precondition(&residual, &diagonal);
        let mut size = dot(&residual, &direction);
        let enough = (size * if size < 1e-9 { 1e-8 } else { size.sqrt().min(1e-2) }).max(1e-22);
        for _ in 0..most {
            if budget.is_cancelled() {
                return Err(Invalid::new("cancelled"));
            }
            if size <= enough {
                break;
            }
            let bent = self.bend(&direction, p);
            let length = size / dot(&direction, &bent);
            if !(length.is_finite() && length > 0.0) {
                break;
            }
            (step, residual) = (moved(&step, length, &direction), moved(&residual, -length, &bent));
            let next = self.precondition(&residual, &diagonal);
            let next_size = dot(&residual, &next);
            (direction, size) = (moved(&next, next_size / size, &direction), next_size);
        }
        Ok((step, size <= enough))
    }

    /// The Hessian times a direction.
    fn bend(&mut self, direction: &[f64], p: &mut [f64]) -> Vec<f64> {
        let Dual { design, truth, counts, .. } = *self.dual;
        let (_, mut product) = design.pass(
            direction,
            p,
            #[inline(always)]
            |case, change, p| {
                // Measured from the true class, nothing cancels in a case that is nearly certain.
                let origin = change[truth[case] as usize];
                change.iter_mut().for_each(|own| *own -= origin);
                let mean = dot(change, p);
                change.iter_mut().zip(p.iter()).for_each(|(own, p)| *own = counts[case] * p * (*own - mean));
                0.0
            },
        );
        self.passes += 1;
        self.dual.penalise(&mut product, direction, self.damping);
        product
    }

    fn diagonal(&self, p: &mut [f64]) -> Vec<f64> {
        let (Dual { design, counts, .. }, ones) = (self.dual, vec![1.0; self.dual.design.weights()]);
        let (_, mut diagonal) = design.pass(
            &ones,
            p,
            #[inline(always)]
            |case, variances, p| {
                variances.iter_mut().zip(p.iter()).for_each(|(own, p)| *own = counts[case] * p * (1.0 - p));
                0.0
            },
        );
        self.dual.penalise(&mut diagonal, &ones, self.damping);
        diagonal
    }

    /// Its lower triangle. A weight that is held at 0 stands apart.
    fn hessian(&self, p: &mut [f64]) -> DMatrix<f64> {
        let (design, diagonal) = (self.dual.design, self.diagonal(p));
        let (classes, size) = (design.classes, diagonal.len());
        let (mut hessian, mut block) = (vec![0.0; size * size], vec![0.0; classes * classes]);
        for (case, p) in p.chunks(classes).enumerate() {
            for (class, row) in block.chunks_mut(classes).enumerate() {
                let mass = self.dual.counts[case] * p[class];
                row.iter_mut().zip(p).for_each(|(own, other)| *own = -mass * other);
                row[class] = mass * (1.0 - p[class]);
            }
            let starts: Vec<usize> = design.levels(case).map(|level| level * classes).collect();
            for (nth, &first) in starts.iter().enumerate() {
                for (column, row) in hessian[first * size..].chunks_mut(size).zip(block.chunks(classes)) {
                    starts[nth..]
                        .iter()
                        .for_each(|&at| column[at..].iter_mut().zip(row).for_each(|(sum, own)| *sum += own));
                }
            }
        }
        DMatrix::from_fn(size, size, |row, column| {
            match (diagonal[row] > 0.0 && diagonal[column] > 0.0, row == column) {
                // Rounding must not make it indefinite. It only guides the search, so the answer does not move.
                (true, true) => diagonal[row] * (1.0 + 1e-12),
                (true, false) => hessian[column * size + row],
                (false, is_diagonal) => f64::from(is_diagonal),
            }
        })
    }

    /// A constant added to a level's weights changes no probability, nor does one moved from a column's weights to the
    /// bias. The penalty is least where both sum to 0, so they are kept there.
    fn precondition(&self, residual: &[f64], diagonal: &[f64]) -> Vec<f64> {
        let (Dual { design, free, .. }, classes) = (self.dual, self.dual.design.classes);
        let mut scaled: Vec<f64> = match &self.factor {
            Some(factor) => factor.solve(&DVector::from_column_slice(residual)).data.into(),
            None => residual.iter().zip(diagonal).map(|(own, &by)| if by > 0.0 { own / by } else { 0.0 }).collect(),
        };
        for level in scaled.chunks_mut(classes).take(if free.is_some() { 1 } else { usize::MAX }) {
            let mean = level.iter().sum::<f64>() / classes as f64;
            level.iter_mut().for_each(|own| *own -= mean);
        }
        for levels in design.columns.iter().filter(|_| free.is_none()) {
            for class in 0..classes {
                let places = levels.clone().map(|level| level * classes + class);
                let mean = places.clone().map(|place| scaled[place]).sum::<f64>() / levels.len() as f64;
                places.for_each(|place| scaled[place] -= mean);
                scaled[class] += mean;
            }
        }
        scaled
    }
}
