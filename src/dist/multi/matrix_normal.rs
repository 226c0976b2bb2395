//! The matrix normal. Its covariance is a Kronecker product, which is never formed.

use super::{Closed, Contest, Covariance, MultiLaw, Sampler, Shape, Spectrum, normal_draw, one_by_one};
use crate::numeric::definite::{Definite, Mat, axes, procrustes};
use crate::numeric::special::{LN_SQRT_TAU, log_remainder};
use crate::numeric::stirling::ratio_gap;
use crate::numeric::{Estimate, Noisy, ROUNDING};

/// A matrix of jointly normal entries.
#[derive(Clone, Debug)]
pub struct MatrixNormal {
    /// The mean.
    pub mean: Mat,
    /// The covariance between rows, and that between columns.
    pub sides: Box<[Definite; 2]>,
}

impl MatrixNormal {
    /// Something that adds up over a Kronecker product as ln det does, from its value on each side.
    fn over_sides(&self, each: impl Fn(usize) -> Noisy) -> Noisy {
        each(0) * self.mean.ncols() as f64 + each(1) * self.mean.nrows() as f64
    }

    fn ln_det(&self) -> Noisy {
        self.over_sides(|side| self.sides[side].ln_det)
    }

    fn doubt(&self) -> f64 {
        self.sides[0].doubt + self.sides[1].doubt
    }

    fn whitened(&self, x: &Mat) -> Mat {
        &self.sides[0].whitener * (x - &self.mean) * self.sides[1].whitener.transpose()
    }

    fn distance(&self, x: &Mat) -> Noisy {
        let value = self.whitened(x).norm_squared();
        Noisy::new(value).widened(value * self.doubt())
    }

    /// How much larger each side is than the other's, on average. Only their product belongs to the distribution.
    fn scales(&self, other: &Self) -> [f64; 2] {
        [0, 1].map(|side| match (&self.sides[side], &other.sides[side]) {
            (own, other) if own.matrix == other.matrix => 1.0,
            (own, other) => own.trace_over(other).value / own.size() as f64,
        })
    }

    /// KL(self‖other).
    pub fn kl(&self, other: &Self) -> Noisy {
        let (scales, size) = (self.scales(other), self.mean.len() as f64);
        let excess = scales[0].mul_add(scales[1], -1.0);
        let slack = if scales == [1.0; 2] { 0.0 } else { self.doubt() + other.doubt() };
        let overall = Noisy::new(ratio_gap(scales[0] * scales[1], excess)).widened(slack * (excess.abs() + slack));
        let shapes = self.over_sides(|side| self.sides[side].gap(&other.sides[side], scales[side]));
        (overall * size + shapes + other.distance(&self.mean)) * 0.5
    }

    fn spectrum(&self, other: &Self) -> Option<Spectrum> {
        let scales = self.scales(other);
        let [rows, columns] = [0, 1].map(|side| axes(self.sides[side].excess_over(&other.sides[side], scales[side])));
        let ((rows, row_axes), (columns, column_axes)) = rows.zip(columns)?;
        let (scale, overall) = (scales[0] * scales[1], scales[0].mul_add(scales[1], -1.0));
        let pairs = columns.iter().flat_map(|column| rows.iter().map(move |row| row + column + row * column));
        let excess: Vec<f64> = pairs.map(|shape| overall + scale * shape).collect();
        let centre = row_axes.transpose() * other.whitened(&self.mean) * column_axes;
        let largest = excess.iter().fold(overall.abs(), |largest, excess| excess.abs().max(largest));
        Some(Spectrum { excess, centre: centre.as_slice().into(), doubt: other.doubt() * largest })
    }

    /// ln ∫pᵅ·q¹⁻ᵅ, unless that is infinite.
    pub fn ln_affinity(&self, other: &Self, alpha: f64) -> Closed<Option<Noisy>> {
        if alpha < 0.5 {
            return other.ln_affinity_at(self, 1.0 - alpha, alpha);
        }
        self.ln_affinity_at(other, alpha, 1.0 - alpha)
    }

    fn ln_affinity_at(&self, other: &Self, alpha: f64, rest: f64) -> Closed<Option<Noisy>> {
        let Spectrum { excess, centre, doubt } = self.spectrum(other).ok_or_else(Estimate::not_converged)?;
        let (slack, least) = (doubt * rest.abs(), excess.iter().map(|own| 1.0 + rest * own).fold(f64::MAX, f64::min));
        if least <= slack {
            let is_told = alpha > 1.0 && (slack < 1e-9 || least < -slack);
            return if is_told { Ok(None) } else { Err(Estimate::not_converged()) };
        }
        let term = |(&excess, centre): (&f64, &f64)| {
            let blend = 1.0 + rest * excess;
            let shift = Noisy::new(alpha * rest * centre * centre / blend);
            let near = Noisy::of([rest * log_remainder(excess), -log_remainder(rest * excess)]);
            let near = near.widened(slack * (alpha * excess.abs() + doubt) / blend / (1.0 + excess));
            let far = Noisy::new((rest * excess).ln_1p()).widened(slack / blend);
            [shift.widened(shift.value * (slack / least + other.doubt())), near, far]
        };
        let terms: Vec<[Noisy; 3]> = excess.iter().zip(&centre).map(term).collect();
        let [shift, near, far] = [0, 1, 2].map(|part| terms.iter().map(|term| term[part]).sum::<Noisy>());
        Ok(Some((shift + near.or_surer(far - (self.ln_det() - other.ln_det()) * rest)) * -0.5))
    }

    /// W₂. The best rotation of a Kronecker product is the product of the best rotations.
    pub fn wasserstein2(&self, other: &Self) -> Option<Noisy> {
        let apart = |side: usize| match [self, other].map(|law| law.sides[side].factor.normalize()) {
            [own, other] if own == other => Some(0.0),
            [own, other] => Some(procrustes(&own, &other)?.powi(2)),
        };
        let (rows, columns) = (apart(0)?, apart(1)?);
        let [p, q] = [self, other].map(|law| law.sides[0].factor.norm() * law.sides[1].factor.norm());
        let reshaping = (p - q).powi(2) + p * q * (rows + columns - rows * columns / 2.0);
        let slack = ((self.doubt() + other.doubt()) * ROUNDING).sqrt() * (p + q);
        Some(Noisy::new((reshaping + (&self.mean - &other.mean).norm_squared()).sqrt()).widened(slack))
    }

    /// Its draws, as log density ratios against another.
    pub fn contest(&self, other: &Self) -> Option<Contest<'static>> {
        Some(self.spectrum(other)?.contest([f64::INFINITY; 2], self.ln_det().value - other.ln_det().value))
    }
}

impl MultiLaw for MatrixNormal {
    fn shape(&self) -> Shape {
        Shape::Matrix(self.mean.nrows(), self.mean.ncols())
    }

    fn entropy(&self) -> Noisy {
        self.ln_det() * 0.5 + self.mean.len() as f64 * (0.5 + LN_SQRT_TAU)
    }

    fn mean(&self) -> Closed<Vec<f64>> {
        Ok(self.mean.transpose().as_slice().into())
    }

    fn covariance(&self) -> Closed<Covariance<'_>> {
        let (width, [rows, columns]) = (self.mean.ncols(), &*self.sides);
        Ok(Box::new(move |i, j| rows.matrix[(i / width, j / width)] * columns.matrix[(i % width, j % width)]))
    }

    fn total_correlation(&self) -> Closed {
        Ok(self.over_sides(|side| self.sides[side].dependence()) * 0.5)
    }

    fn surprisal(&self, x: &[f64]) -> Closed {
        let x = Mat::from_row_slice(self.mean.nrows(), self.mean.ncols(), x);
        Ok((self.distance(&x) + self.ln_det()) * 0.5 + self.mean.len() as f64 * LN_SQRT_TAU)
    }

    fn sampler(&self) -> Sampler<'_> {
        // The transpose is drawn, since its columns are the rows that are wanted.
        let (mean, across) = (self.mean.transpose(), self.sides[0].factor.transpose());
        one_by_one(mean.len(), move |rng, value| {
            let normals = mean.map(|_| normal_draw(rng));
            value.copy_from_slice((&self.sides[1].factor * normals * &across + &mean).as_slice());
        })
    }
}
