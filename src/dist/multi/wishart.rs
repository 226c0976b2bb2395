//! The Wishart distribution and its inverse, as densities over the upper triangle.
//!
//! Both are written in the Wishart matrix W, which is the value or its inverse. With h = df/2 and M the mean of W, the
//! log density is c(h) − h·gap(W, M) ∓ (d + 1)/2·ln det W, in which nothing cancels at a large df.

use std::f64::consts::PI;

use super::{Array, Closed, Contest, Covariance, MultiLaw, Sampler, Shape, gamma, normal_draw, one_by_one};
use crate::dist::{Invalid, Rng};
use crate::numeric::decimal::shortest;
use crate::numeric::definite::{Definite, Mat, axes};
use crate::numeric::stirling::{count_gap, digamma_lag, ln_gamma_bend, ln_gamma_rest};
use crate::numeric::{Estimate, Noisy, ROUNDING, Wide, cancelling_sum};

/// A random positive definite matrix.
#[derive(Clone, Debug)]
pub struct Wishart {
    /// The degrees of freedom.
    pub df: f64,
    /// The scale.
    pub scale: Definite,
    /// Whether it is the inverse Wishart.
    pub is_inverse: bool,
}

impl Wishart {
    /// The member with these parameters, if it has a density.
    pub fn new(df: f64, scale: Definite, is_inverse: bool) -> Result<Self, Invalid> {
        let (size, least) = (scale.size(), scale.size() as f64 - 1.0);
        let complaint = || format!("must be above {least} for a {size}×{size} scale, not {}", shortest(df));
        (df > least).then_some(Self { df, scale, is_inverse }).ok_or_else(|| Invalid::parameter("df", complaint()))
    }

    fn size(&self) -> f64 {
        self.scale.size() as f64
    }

    /// The gamma shape of each squared pivot of W, and how far it is under df/2.
    fn shapes(&self) -> impl Iterator<Item = (f64, f64)> {
        (0..self.scale.size()).map(|row| ((self.df - row as f64) / 2.0, row as f64 / 2.0))
    }

    /// c(h).
    fn ln_constant(&self) -> Noisy {
        let term = |(shape, lack): (f64, f64)| {
            Noisy::of([self.df / 2.0 * (lack / shape).ln_1p(), lack * (shape.ln() - 1.0 - PI.ln())])
                - ln_gamma_rest(shape)
        };
        self.shapes().map(term).sum()
    }

    /// The mean of gap(W, M), which is also how far the mean of ln det W is under ln det M.
    fn mean_gap(&self) -> Noisy {
        Noisy::of(self.shapes().flat_map(|(shape, lack)| [digamma_lag(shape), (lack / shape).ln_1p()]))
    }

    /// The mean of ln det of a draw.
    pub fn mean_ln_det(&self) -> Noisy {
        let standard = -self.mean_gap() + self.size() * self.df.ln();
        self.scale.ln_det + standard * if self.is_inverse { -1.0 } else { 1.0 }
    }

    /// KL(self‖other).
    pub fn kl(&self, other: &Self) -> Closed {
        let (h, k) = (self.df / 2.0, other.df / 2.0);
        if self.is_inverse != other.is_inverse {
            return self.kl_to_opposite(other);
        }
        let means = match self.is_inverse {
            false => self.scale.gap(&other.scale, k / h),
            true => other.scale.gap(&self.scale, k / h),
        };
        if h == k {
            return Ok(means * k);
        }
        let bend = |((own, _), (other, _)): ((f64, f64), (f64, f64))| {
            ln_gamma_bend(own, other, k - h) + count_gap(other, own, h - k) + -count_gap(k, h, h - k)
        };
        let near: Noisy = self.shapes().zip(other.shapes()).map(bend).sum();
        let freedom = near.or_surer(self.mean_gap() * (k - h) + self.ln_constant() - other.ln_constant());
        Ok(freedom + means.widened(ROUNDING * (means.value * self.size()).sqrt()) * k)
    }

    /// The trace of the product of the inverses of the two Wishart matrices' scales, as the factor whose squares give it.
    fn opposition(&self, other: &Self) -> Mat {
        match self.is_inverse {
            false => &self.scale.whitener * &other.scale.factor,
            true => self.scale.factor.transpose() * other.scale.whitener.transpose(),
        }
    }

    /// ln det of the product of the means of the two Wishart matrices, one of which is for the inverse.
    fn ln_det_of_means(&self, other: &Self) -> Noisy {
        let scales = (self.scale.ln_det - other.scale.ln_det) * if self.is_inverse { -1.0 } else { 1.0 };
        scales + self.size() * (self.df * other.df).ln()
    }

    fn kl_to_opposite(&self, other: &Self) -> Closed {
        let spare = self.df - self.size() - 1.0;
        if spare <= 0.0 {
            return Err(Estimate::infinite(
                "with df at most the size plus 1, the mean that the other punishes is infinite",
            ));
        }
        let trace = Noisy::new(self.opposition(other).norm_squared() / spare / other.df);
        let trace = trace.widened(trace.value * (self.scale.doubt + other.scale.doubt));
        let gap = trace + -self.size() + self.ln_det_of_means(other) - self.mean_gap();
        Ok(gap * (other.df / 2.0) - self.mean_gap() * (self.df / 2.0) + self.ln_constant() - other.ln_constant())
    }

    /// The member proportional to pᵅ·q¹⁻ᵅ for two of one family, if there is one.
    pub fn blend(&self, other: &Self, alpha: f64) -> Option<Self> {
        let least = self.size() - 1.0;
        let spare = cancelling_sum(alpha * (self.df - least), (1.0 - alpha) * (other.df - least));
        let scale = if self.is_inverse || self.scale.matrix == other.scale.matrix {
            self.scale.blend(&other.scale, alpha)?
        } else {
            let middle = other.scale.blend(&self.scale, alpha)?;
            let [own, other] = [self, other].map(|law| &middle.whitener * &law.scale.matrix);
            Definite::derived(&(own.transpose() * other), middle.doubt)?
        };
        Self::new(if self.df == other.df { self.df } else { spare + least }, scale, self.is_inverse).ok()
    }

    /// Draws of the squared pivots of the standard Wishart matrix.
    fn pivots(&self) -> impl Fn(&mut Rng) -> Vec<Wide> + Sync + use<> {
        let gammas: Vec<_> = self.shapes().map(|(shape, _)| gamma(shape)).collect();
        move |rng| gammas.iter().map(|gamma| gamma.draw(rng).wide() * 2.0).collect()
    }

    /// Its draws, as log density ratios against another.
    pub fn contest<'a>(&'a self, other: &'a Self) -> Option<Contest<'a>> {
        let (pivots, df) = (self.pivots(), self.df);
        let ln_det = move |pivots: &[Wide]| pivots.iter().map(|&pivot| (pivot / df).ln_abs()).sum::<f64>();
        if self.is_inverse != other.is_inverse {
            let (opposition, ln_means) = (self.opposition(other), self.ln_det_of_means(other).value);
            let lead = (self.ln_constant() - other.ln_constant()).value;
            return Some(Box::new(move |rng| {
                let pivots = pivots(rng);
                let (factor, ln_det) = (bartlett(&pivots, rng), ln_det(&pivots));
                let inverse =
                    factor.solve_lower_triangular(&opposition).map_or(f64::INFINITY, |own| own.norm_squared());
                let own = factor.norm_squared() / df - self.size() - ln_det;
                lead + (other.df * (inverse / other.df - self.size() + ln_means + ln_det) - df * own) / 2.0
            }));
        }
        let (wide, narrow) = if self.is_inverse { (other, self) } else { (self, other) };
        let (excess, _) = axes(wide.scale.excess_over(&narrow.scale, 1.0))?;
        let (kl, mean_gap) = (self.kl(other).ok()?.value, self.mean_gap().value);
        let fills: Vec<_> = self.shapes().map(|(_, lack)| (lack > 0.0).then(|| gamma(lack))).collect();
        Some(Box::new(move |rng| {
            let pivots = pivots(rng);
            let stray = |row: usize| {
                let fill = fills[row].as_ref().map_or(0.0, |fill| 2.0 * fill.draw(rng).get());
                excess[row] * (pivots[row].get() + fill - df)
            };
            kl + ((0..pivots.len()).map(stray).sum::<f64>() + (df - other.df) * (ln_det(&pivots) + mean_gap)) / 2.0
        }))
    }
}

/// Cholesky's factor of a standard Wishart matrix with these squared pivots.
fn bartlett(pivots: &[Wide], rng: &mut Rng) -> Mat {
    Mat::from_fn(pivots.len(), pivots.len(), |row, column| match row.cmp(&column) {
        std::cmp::Ordering::Equal => pivots[row].get().sqrt(),
        std::cmp::Ordering::Greater => normal_draw(rng),
        std::cmp::Ordering::Less => 0.0,
    })
}

impl MultiLaw for Wishart {
    fn shape(&self) -> Shape {
        Shape::Matrix(self.scale.size(), self.scale.size())
    }

    fn entropy(&self) -> Noisy {
        self.mean_gap() * (self.df / 2.0) + self.mean_ln_det() * ((self.size() + 1.0) / 2.0) - self.ln_constant()
    }

    fn mean(&self) -> Closed<Vec<f64>> {
        let spare = self.df - (self.size() + 1.0);
        if self.is_inverse && spare <= 0.0 {
            return Err(Estimate::infinite("with df at most the size plus 1, the diagonal has an infinite mean"));
        }
        Ok(self.scale.matrix.iter().map(|own| if self.is_inverse { own / spare } else { own * self.df }).collect())
    }

    fn covariance(&self) -> Closed<Covariance<'_>> {
        self.mean().map_err(|_| Estimate::undefined("it is built on a mean that is not finite"))?;
        let (size, spare) = (self.scale.size(), self.df - (self.size() + 1.0));
        if self.is_inverse && spare <= 2.0 {
            return Err(Estimate::infinite("with df at most the size plus 3, the entries have infinite variances"));
        }
        Ok(Box::new(move |first, second| {
            let (s, (i, j), (k, l)) =
                (&self.scale.matrix, (first / size, first % size), (second / size, second % size));
            let crossed = s[(i, k)] * s[(j, l)] + s[(i, l)] * s[(j, k)];
            match self.is_inverse {
                false => self.df * crossed,
                true => (2.0 * s[(i, j)] * s[(k, l)] / spare + crossed) / ((spare + 1.0) * spare * (spare - 2.0)),
            }
        }))
    }

    fn total_correlation(&self) -> Closed {
        Err(Estimate::Unresolved("the entries off the diagonal have no entropy in closed form".into()))
    }

    fn surprisal(&self, x: &[f64]) -> Closed {
        let x = Array::new(self.shape(), x.into()).definite("the matrix");
        let x = x.map_err(|fault| Estimate::infinite(fault.message))?;
        let gap = if self.is_inverse { self.scale.gap(&x, self.df) } else { x.gap(&self.scale, self.df) };
        Ok(gap * (self.df / 2.0) + x.ln_det * ((self.size() + 1.0) / 2.0) - self.ln_constant())
    }

    fn sampler(&self) -> Sampler<'_> {
        let (pivots, size, upper) = (self.pivots(), self.scale.size(), self.scale.factor.transpose());
        one_by_one(size * size, move |rng, value| {
            let factor = bartlett(&pivots(rng), rng);
            let root = match self.is_inverse {
                false => factor.transpose() * &upper,
                true => factor.solve_lower_triangular_unchecked(&upper),
            };
            let mut draw = root.transpose() * root;
            draw.fill_upper_triangle_with_lower_triangle();
            value.copy_from_slice(draw.as_slice());
        })
    }
}
