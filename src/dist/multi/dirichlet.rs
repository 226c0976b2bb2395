//! The Dirichlet distribution. Its density is over all but one of the coordinates.

use super::input::concentration;
use super::{Array, Closed, Contest, Covariance, MultiLaw, ON_SURFACE, Sampler, Shape, gamma, one_by_one, tied};
use crate::dist::family::Domain;
use crate::dist::{Invalid, Rng};
use crate::numeric::decimal::brief;
use crate::numeric::special::digamma;
use crate::numeric::stirling::{count_gap, digamma_lag, digamma_rise, ln_gamma_bend, ln_gamma_rest};
use crate::numeric::{Estimate, Noisy, ROUNDING, Wide, cancelling_sum};

/// Shares that sum to 1.
#[derive(Clone, Debug)]
pub struct Dirichlet {
    alpha: Vec<f64>,
    total: f64,
    /// What ln B(alpha) has beyond its leading terms.
    ln_rest: Noisy,
}

/// For each weight, the sum of the others, which is not found by taking it from the total.
pub(super) fn others(weights: &[f64]) -> Vec<f64> {
    let running = |sum: &mut f64, weight: &f64| Some(std::mem::replace(sum, *sum + weight));
    let after: Vec<f64> = weights.iter().rev().scan(0.0, running).collect();
    weights.iter().scan(0.0, running).zip(after.iter().rev()).map(|(before, after)| before + after).collect()
}

/// The entropy of the gamma distribution with this shape and rate 1.
fn gamma_entropy(shape: f64) -> Noisy {
    ln_gamma_rest(shape) + shape.ln() + (shape - 1.0) * digamma_lag(shape)
}

/// `count·ln(count/mean) + mean − count`, whose `excess` of the mean over the count is the sum of two terms.
fn count_gap_of(count: f64, mean: f64, excess: [f64; 2]) -> Noisy {
    let Noisy { value, doubt } = Noisy::of(excess);
    Noisy::new(count_gap(count, mean, value)).widened(doubt * (value.abs() + doubt) / mean.max(count))
}

impl Dirichlet {
    /// The member with these pseudo-counts, of which there are at least two.
    pub fn new(alpha: &[f64]) -> Result<Self, Invalid> {
        concentration("alpha", Array::from(alpha).vector("alpha", Domain::POSITIVE, 2)?.max())?;
        Ok(Self::of(alpha.into()))
    }

    fn of(alpha: Vec<f64>) -> Self {
        let total = Noisy::of(alpha.iter().copied()).value;
        Self {
            total,
            ln_rest: alpha.iter().map(|&own| ln_gamma_rest(own)).sum::<Noisy>() - ln_gamma_rest(total),
            alpha,
        }
    }

    /// The pseudo-counts.
    pub fn alpha(&self) -> &[f64] {
        &self.alpha
    }

    /// The mean of the logarithm of each share.
    pub fn mean_logs(&self) -> Vec<Noisy> {
        self.alpha.iter().zip(others(&self.alpha)).map(|(&own, rest)| -digamma_rise(own, rest)).collect()
    }

    /// ln B(alpha).
    pub fn ln_norm(&self) -> Noisy {
        self.ln_rest
            - Noisy::of(self.alpha.iter().zip(others(&self.alpha)).map(|(own, rest)| own * (rest / own).ln_1p()))
    }

    /// KL(self‖other).
    pub fn kl(&self, other: &Self) -> Noisy {
        let pairs = || self.alpha.iter().zip(&other.alpha);
        let step = Noisy::of(pairs().map(|(a, b)| b - a)).value;
        let term = |(&a, &b): (&f64, &f64)| {
            let matched = a / self.total * other.total;
            let excess = if step.abs() < self.total / 2.0 { [a / self.total * step, a - b] } else { [matched, -b] };
            count_gap_of(b, matched, excess) + ln_gamma_bend(a, b, b - a)
        };
        pairs().map(term).sum::<Noisy>() - ln_gamma_bend(self.total, other.total, step)
    }

    /// The member proportional to pᵅ·q¹⁻ᵅ, if there is one.
    pub fn blend(&self, other: &Self, alpha: f64) -> Option<Self> {
        let each = |(&a, &b): (&f64, &f64)| if a == b { a } else { cancelling_sum(alpha * a, (1.0 - alpha) * b) };
        let blend: Vec<f64> = self.alpha.iter().zip(&other.alpha).map(each).collect();
        blend.iter().all(|&own| own > 0.0).then(|| Self::of(blend))
    }

    /// Draws whose shares may be far below the smallest double.
    fn shares(&self) -> impl Fn(&mut Rng) -> Vec<Wide> + Sync + use<> {
        let gammas: Vec<_> = self.alpha.iter().map(|&shape| gamma(shape)).collect();
        move |rng| {
            let mut draws: Vec<Wide> = gammas.iter().map(|gamma| gamma.draw(rng).wide()).collect();
            let total: Wide = draws.iter().copied().sum();
            draws.iter_mut().for_each(|draw| *draw = *draw / total);
            draws
        }
    }

    /// Its draws, as log density ratios against another.
    pub fn contest<'a>(&'a self, other: &'a Self) -> Contest<'a> {
        let (kl, shares, centre) = (self.kl(other).value, self.shares(), self.mean_logs());
        Box::new(move |rng| {
            let term = |(index, share): (usize, Wide)| {
                (self.alpha[index] - other.alpha[index]) * (share.ln_abs() - centre[index].value)
            };
            kl + shares(rng).into_iter().enumerate().map(term).sum::<f64>()
        })
    }
}

impl MultiLaw for Dirichlet {
    fn shape(&self) -> Shape {
        Shape::Vector(self.alpha.len())
    }

    fn entropy(&self) -> Noisy {
        let parts: Noisy = self.alpha.iter().map(|&shape| gamma_entropy(shape)).sum();
        parts - gamma_entropy(self.total) + (1.0 - self.alpha.len() as f64) * digamma(self.total)
    }

    fn mean(&self) -> Closed<Vec<f64>> {
        Ok(self.alpha.iter().map(|own| own / self.total).collect())
    }

    fn covariance(&self) -> Closed<Covariance<'_>> {
        let (rest, total) = (others(&self.alpha), self.total);
        Ok(Box::new(move |i, j| {
            self.alpha[i] / total * (if i == j { rest[i] } else { -self.alpha[j] } / total) / (total + 1.0)
        }))
    }

    fn total_correlation(&self) -> Closed {
        Err(tied("sum to 1"))
    }

    fn surprisal(&self, x: &[f64]) -> Closed {
        let sum = Noisy::of(x.iter().copied()).value;
        if x.iter().any(|&share| share < 0.0) {
            return Err(Estimate::infinite("the point is off the simplex: a coordinate is negative"));
        } else if (sum - 1.0).abs() > ON_SURFACE {
            return Err(Estimate::infinite(format!("the point is off the simplex: it sums to {}", brief(sum, 10))));
        }
        let is_zero_where = |holds: fn(f64) -> bool| x.iter().zip(&self.alpha).any(|(&x, &a)| x == 0.0 && holds(a));
        match (is_zero_where(|a| a > 1.0), is_zero_where(|a| a < 1.0)) {
            (true, true) => return Err(Estimate::undefined("the density has no limit at this corner")),
            (true, _) => return Err(Estimate::infinite("the density falls to 0 at this edge")),
            (_, true) => return Err(Estimate::infinite("the density is unbounded at this edge").scaled(-1.0)),
            _ => {}
        }
        let term = |(&x, &a): (&f64, &f64)| {
            let scaled = self.total * (x / sum);
            let gap = Noisy::new(count_gap(a, scaled, scaled - a)).widened(ROUNDING * (scaled - a));
            if x == 0.0 { Noisy::of([-1.0, -self.total.ln()]) } else { gap + (x / sum).ln() }
        };
        Ok(x.iter().zip(&self.alpha).map(term).sum::<Noisy>() + self.ln_rest)
    }

    fn sampler(&self) -> Sampler<'_> {
        let shares = self.shares();
        one_by_one(self.alpha.len(), move |rng, value| {
            value.iter_mut().zip(shares(rng)).for_each(|(own, share)| *own = share.get());
        })
    }
}
