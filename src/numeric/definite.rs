//! Symmetric positive definite matrices. Everything goes through Cholesky's factor, which bad scaling does not hurt.

use multiversion::multiversion;
use nalgebra::{DMatrix, DVector};

use super::special::log_remainder;
use super::stirling::ratio_gap;
use super::{Noisy, cancelling_sum};

/// A matrix of doubles.
pub type Mat = DMatrix<f64>;
/// A column of doubles.
pub type Vector = DVector<f64>;

/// A matrix whose determinant the rounding of its entries could move by this share is singular, as far as doubles tell.
const MOST_DOUBT: f64 = 0.05;

/// A symmetric positive definite matrix, with its factors.
#[derive(Clone, Debug)]
pub struct Definite {
    /// The entries.
    pub matrix: Mat,
    /// The lower triangle L with L·Lᵀ equal to it.
    pub factor: Mat,
    /// L⁻¹.
    pub whitener: Mat,
    /// The logarithm of the determinant.
    pub ln_det: Noisy,
    /// A bound on the relative error of what is computed with its inverse. It grows as correlations near ±1.
    pub doubt: f64,
    /// The same for the error that its entries have from being computed: 0 if they were given.
    pub blur: f64,
}

/// A square matrix with the mean of each entry and its mirror image.
fn symmetrised(matrix: &Mat) -> Mat {
    let mut mirror = matrix.transpose();
    mirror.as_mut_slice().iter_mut().zip(matrix.as_slice()).for_each(|(entry, own)| *entry = entry.midpoint(*own));
    mirror
}

/// Takes from `target` the last so many entries of each of some columns, times its weight. Four columns go at a time,
/// which makes a factorisation several times as fast as the library's.
#[multiversion(targets("x86_64+avx2+fma", "aarch64+neon"))]
fn subtract_columns(target: &mut [f64], columns: &[f64], size: usize, weights: &[f64]) {
    let length = target.len();
    for (block, weights) in columns.chunks(4 * size).zip(weights.chunks(4)) {
        let tail = |column: usize| &block[(column + 1) * size - length..][..length];
        if let &[p, q, r, s] = weights {
            let columns = tail(0).iter().zip(tail(1)).zip(tail(2).iter().zip(tail(3)));
            for (entry, ((a, b), (c, d))) in target.iter_mut().zip(columns) {
                *entry -= (p * a + q * b) + (r * c + s * d);
            }
        } else {
            for (column, weight) in weights.iter().enumerate() {
                target.iter_mut().zip(tail(column)).for_each(|(entry, own)| *entry -= weight * own);
            }
        }
    }
}

/// The lower triangle whose product with its transpose is a symmetric matrix, if there is one.
fn cholesky(mut matrix: Mat) -> Option<Mat> {
    let size = matrix.nrows();
    for at in 0..size {
        let (done, rest) = matrix.as_mut_slice().split_at_mut(at * size);
        let (row, (above, column)): (Vec<f64>, _) =
            (done.chunks(size).map(|own| own[at]).collect(), rest[..size].split_at_mut(at));
        subtract_columns(column, done, size, &row);
        let pivot = (column[0] > 0.0).then(|| column[0].sqrt())?;
        above.fill(0.0);
        column.iter_mut().for_each(|entry| *entry /= pivot);
        column[0] = pivot;
    }
    Some(matrix)
}

fn inverse_of_lower(factor: &Mat) -> Mat {
    let size = factor.nrows();
    let mut inverse = Mat::identity(size, size);
    for (at, own) in factor.as_slice().chunks(size).enumerate().rev() {
        let (column, later) = inverse.as_mut_slice()[at * size..].split_at_mut(size);
        subtract_columns(&mut column[at + 1..], later, size, &own[at + 1..]);
        column[at..].iter_mut().for_each(|entry| *entry /= own[at]);
    }
    inverse
}

/// The sum of squares of a row of a lower triangle, short of its diagonal.
fn before_diagonal(lower: &Mat, row: usize) -> f64 {
    (0..row).map(|column| lower[(row, column)].powi(2)).sum()
}

impl Definite {
    /// The symmetric part of a square matrix, unless it is not positive definite or is singular to within rounding.
    pub fn new(matrix: &Mat) -> Option<Self> {
        let matrix = symmetrised(matrix);
        let factor = cholesky(matrix.clone())?;
        let (whitener, size) = (inverse_of_lower(&factor), matrix.nrows());
        // The trace of the inverse of the correlation matrix.
        let columns = whitener.as_slice().chunks(size).zip((0..size).map(|at| matrix[(at, at)]));
        let inflation: f64 = columns
            .map(|(column, variance)| {
                let sd = variance.sqrt();
                column.iter().map(|entry| (entry * sd).powi(2)).sum::<f64>()
            })
            .sum();
        let doubt = 4.0 * f64::EPSILON * inflation;
        let ln_det = Noisy::of(factor.diagonal().iter().map(|pivot| 2.0 * pivot.ln())).widened(doubt);
        (doubt < MOST_DOUBT && ln_det.value.is_finite()).then_some(Self {
            matrix,
            factor,
            whitener,
            ln_det,
            doubt,
            blur: 0.0,
        })
    }

    /// The same for a matrix that was computed from others with this much doubt.
    pub fn derived(matrix: &Mat, inherited: f64) -> Option<Self> {
        let own = Self::new(matrix)?;
        let doubt = own.doubt + inherited;
        Some(Self { doubt, blur: doubt, ln_det: own.ln_det.widened(inherited), ..own })
    }

    /// The number of rows.
    pub fn size(&self) -> usize {
        self.matrix.nrows()
    }

    /// The entries of the inverse.
    pub fn inverse(&self) -> Mat {
        symmetrised(&(self.whitener.transpose() * &self.whitener))
    }

    /// The inverse, with its factors.
    pub fn inverted(&self) -> Option<Self> {
        Some(Self { ln_det: -self.ln_det, ..Self::derived(&self.inverse(), self.doubt)? })
    }

    /// The inverse times a vector.
    pub fn solve(&self, vector: &Vector) -> Vector {
        self.whitener.tr_mul(&(&self.whitener * vector))
    }

    /// The squared Mahalanobis length of a vector.
    pub fn distance(&self, vector: &Vector) -> Noisy {
        let value = (&self.whitener * vector).norm_squared();
        Noisy::new(value).widened(value * self.doubt)
    }

    /// The rows and the columns at these positions.
    pub fn part(&self, kept: &[usize]) -> Option<Self> {
        let entries = self.matrix.select_rows(kept).select_columns(kept);
        if self.blur == 0.0 { Self::new(&entries) } else { Self::derived(&entries, self.blur) }
    }

    /// −ln of the determinant of its correlation matrix.
    pub fn dependence(&self) -> Noisy {
        let total = Noisy::of((0..self.size()).map(|row| {
            let variance = self.matrix[(row, row)];
            match before_diagonal(&self.factor, row) / variance {
                explained if explained < 0.5 => -(-explained).ln_1p(),
                _ => -(self.factor[(row, row)].powi(2) / variance).ln(),
            }
        }));
        total.widened(self.doubt * total.value.min(1.0) + self.blur * total.value.sqrt().min(1.0))
    }

    /// The trace of this matrix times the inverse of another.
    pub fn trace_over(&self, other: &Self) -> Noisy {
        let value = (&other.whitener * &self.factor).norm_squared();
        Noisy::new(value).widened(value * (self.doubt + other.doubt))
    }

    /// This matrix less `scale·other`, in the coordinates in which `scale·other` is the identity.
    pub fn excess_over(&self, other: &Self, scale: f64) -> Mat {
        let difference = self.matrix.zip_map(&other.matrix, |own, other| other.mul_add(-scale, own) / scale);
        symmetrised(&(&other.whitener * difference * other.whitener.transpose()))
    }

    /// tr R − ln det R − size, for R this matrix over `scale·other`: twice the KL of two normals with one mean.
    pub fn gap(&self, other: &Self, scale: f64) -> Noisy {
        let (ratio, rows) = (&other.whitener * &self.factor / scale.sqrt(), || 0..self.size());
        let term = |row: usize| {
            let pivot = ratio[(row, row)];
            let own =
                if pivot < 1e-100 { -1.0 - 2.0 * pivot.ln() } else { ratio_gap(pivot * pivot, pivot * pivot - 1.0) };
            own + before_diagonal(&ratio, row)
        };
        let (plain, doubt) = (rows().map(term).sum::<f64>(), self.doubt + other.doubt);
        // Near equality the factors have lost the digits that tell them apart, which the difference still has.
        let close = (plain < 0.01).then(|| self.excess_over(other, scale)).and_then(|excess| {
            let factor = cholesky(Mat::identity(self.size(), self.size()) + &excess)?;
            let term = |row: usize| {
                let explained = before_diagonal(&factor, row);
                log_remainder(excess[(row, row)] - explained) + explained
            };
            Some(rows().map(term).sum::<f64>())
        });
        let Some(value) = close else {
            return Noisy::new(plain)
                .widened(self.doubt * plain.sqrt().min(1.0) + other.doubt * (plain + plain.sqrt()))
                .widened(self.blur * plain);
        };
        let blur = self.blur + other.blur;
        Noisy::new(value).widened(2.0 * doubt * value + blur * (2.0 * value.sqrt() + blur))
    }

    /// `weight·self + (1 − weight)·other`, if that is positive definite.
    pub fn blend(&self, other: &Self, weight: f64) -> Option<Self> {
        let entry = |own: f64, other: f64| {
            if own == other { own } else { cancelling_sum(weight * own, (1.0 - weight) * other) }
        };
        let blend = Self::new(&self.matrix.zip_map(&other.matrix, entry))?;
        let cancelled = (0..self.size()).map(|row| {
            let sizes = weight.abs() * self.matrix[(row, row)] + (1.0 - weight).abs() * other.matrix[(row, row)];
            sizes / blend.matrix[(row, row)]
        });
        let doubt = (blend.doubt + self.blur + other.blur) * cancelled.fold(1.0, f64::max);
        Some(Self { doubt, ln_det: blend.ln_det.widened(doubt), ..blend })
    }
}

/// Solves (A + damping·I)·x = b, if that matrix is positive definite. `lower` holds the rows of A up to the diagonal.
pub fn solve_damped(lower: &[Vec<f64>], damping: f64, b: &[f64]) -> Option<Vec<f64>> {
    let entry = |row: usize, column: usize| lower[row].get(column).copied().unwrap_or(0.0);
    let matrix = Mat::from_fn(b.len(), b.len(), entry) + Mat::from_diagonal_element(b.len(), b.len(), damping);
    let x = matrix.cholesky()?.solve(&Vector::from_column_slice(b));
    x.iter().all(|x| x.is_finite()).then(|| x.data.into())
}

/// The eigenvalues and eigenvectors of a symmetric matrix.
pub fn axes(matrix: Mat) -> Option<(Vec<f64>, Mat)> {
    let steps = 100 * matrix.nrows();
    let eigen =
        matrix.iter().all(|entry| entry.is_finite()).then(|| matrix.try_symmetric_eigen(f64::EPSILON, steps))??;
    Some((eigen.eigenvalues.as_slice().into(), eigen.eigenvectors))
}

/// The least distance between `first` and `second` times a rotation or reflection: for the factors of two covariances,
/// their Bures distance. The rotation is found by Newton's iteration for the polar factor.
pub fn procrustes(first: &Mat, second: &Mat) -> Option<f64> {
    let mut turn = second.transpose() / second.amax() * (first / first.amax());
    for _ in 0..40 {
        let inverse = turn.clone().try_inverse()?.transpose();
        let balance = inverse.amax().sqrt() / turn.amax().sqrt();
        let balance = if (0.5..2.0).contains(&balance) { 1.0 } else { balance };
        let next = (&turn * balance + inverse / balance) / 2.0;
        // Convergence is quadratic, so a step this small leaves only rounding.
        let is_done = (&next - &turn).norm() < 1e-9;
        turn = next;
        if is_done {
            return Some((first - second * turn).norm());
        }
    }
    None
}
