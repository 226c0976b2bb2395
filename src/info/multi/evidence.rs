//! The ratio of two densities at every outcome, or at draws from both.
//!
//! Draws stand for the even mixture of P and Q, under which the bounded divergences have bounded terms.

use std::f64::consts::LN_2;

use rayon::prelude::*;

use crate::dist::block_rng;
use crate::dist::multi::{Closed, Contest, Multi};
use crate::info::Site;
use crate::numeric::{Budget, Estimate, Noisy, ROUNDING, Wide};

/// The most outcomes that are summed over, for each draw that would be made instead.
const OUTCOMES_A_DRAW: usize = 2;
/// The random numbers that one draw may cost before fewer draws are made, and the fewest draws.
const USUAL_COST: (usize, usize) = (100, 500);
/// How many draws share a generator.
const RUN: usize = 250;
/// An estimate of which one draw makes up more than this share has not seen the draws that decide it.
const MOST_SHARE: f64 = 0.05;

pub enum Evidence {
    /// Both masses at every outcome.
    Complete(Vec<Site>),
    /// The two densities over their mean, at draws from P and at as many from Q, and the rounding of their log ratio.
    Drawn([Vec<Site>; 2], f64),
}

/// The mean of some values, and the variance of that mean.
pub fn mean_with_variance(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0) / count)
}

/// The number of draws to make when each costs so many random numbers.
pub fn affordable(draws: usize, cost: usize) -> usize {
    (draws * USUAL_COST.0 / cost).max(USUAL_COST.1).min(draws)
}

/// One side's draws against the other's density, and what each costs.
fn contest<'a>(own: &'a Multi, other: &'a Multi) -> Option<(Contest<'a>, usize)> {
    let size = own.shape().size();
    Some(match (own, other) {
        (Multi::Elliptical(own), Multi::Elliptical(other)) => (own.contest(other)?, size),
        (Multi::MatrixNormal(own), Multi::MatrixNormal(other)) => (own.contest(other)?, size),
        (Multi::Sphere(own), Multi::Sphere(other)) => (own.contest(other), 20),
        (Multi::Dirichlet(own), Multi::Dirichlet(other)) => (own.contest(other), 10 * size),
        (Multi::Multinomial(own), Multi::Multinomial(other)) => (own.contest(other), 40 * size),
        (Multi::Wishart(own), Multi::Wishart(other)) => {
            let side = own.scale.size();
            (own.contest(other)?, if own.is_inverse == other.is_inverse { 20 * side } else { size * side.max(20) / 4 })
        }
        _ => return None,
    })
}

fn site(ln_ratio: f64) -> Site {
    let share = |ln_other: f64| Wide::new(LN_2 - ln_other.max(0.0) - (-ln_other.abs()).exp().ln_1p());
    Site { ln_ratio: ln_ratio.into(), ..Site::of(0.0, share(-ln_ratio), share(ln_ratio)) }
}

impl Evidence {
    pub fn gather(sides: [&Multi; 2], draws: usize, budget: &Budget) -> Closed<Self> {
        if let Multi::Multinomial(law) = sides[0]
            && let Some(outcomes) = law.outcomes(OUTCOMES_A_DRAW * affordable(draws, 10 * law.p.len()))
        {
            let ln_mass = |side: usize, x: &[f64]| {
                sides[side].law().surprisal(x).map_or(Wide::NEG_INFINITY, |own| (-own.value).into())
            };
            let sites = outcomes.iter().map(|x| Site::of(0.0, ln_mass(0, x), ln_mass(1, x)));
            return Ok(Self::Complete(sites.filter(|site| site.ln_p.max(site.ln_q).is_finite()).collect()));
        }
        let from = |side: usize| {
            let (contest, cost) = contest(sides[side], sides[1 - side])?;
            let run = |index: usize| {
                let (mut rng, sign) = (block_rng(side as u64, index as u64), if side == 0 { 1.0 } else { -1.0 });
                let ratios = (0..RUN).take_while(|_| !budget.is_cancelled()).map(|_| sign * contest(&mut rng));
                Some(ratios.filter(|ratio| !ratio.is_nan()).map(site).collect::<Vec<_>>())
                    .filter(|own| own.len() == RUN)
            };
            let runs = 0..affordable(draws, cost).div_ceil(RUN);
            let runs: Option<Vec<_>> =
                if draws > 10_000 { runs.into_par_iter().map(run).collect() } else { runs.map(run).collect() };
            Some(runs?.concat())
        };
        let rounding =
            sides.iter().map(|side| side.law().entropy().doubt + ROUNDING * side.shape().size() as f64).sum();
        from(0).zip(from(1)).map(|both| Self::Drawn(both.into(), rounding)).ok_or_else(Estimate::not_converged)
    }

    pub fn is_complete(&self) -> bool {
        matches!(self, Self::Complete(_))
    }

    pub fn integral(&self, term: impl Fn(&Site) -> Wide, most: Option<f64>) -> Estimate {
        let (sides, rounding) = match self {
            Self::Drawn(sides, rounding) => (sides, term(&site(*rounding)).get().abs()),
            Self::Complete(sites) if sites.iter().any(|site| term(site) == Wide::INFINITY) => {
                return Estimate::infinite("one gives 0 to an outcome that the other does not");
            }
            Self::Complete(sites) => {
                // Each log mass is rounded, and the term moves with their difference.
                let shaken = |site: &Site| {
                    let step = 16.0 * ROUNDING * (1.0 + site.ln_p.min(site.ln_q).get().abs().min(1e3));
                    let (value, moved) = (term(site).get(), term(&Site::of(0.0, site.ln_p + step, site.ln_q)).get());
                    Noisy::new(value).widened(moved - value)
                };
                let total: Noisy = sites.iter().map(shaken).sum();
                return Noisy { value: total.value.min(most.unwrap_or(f64::INFINITY)), ..total }.bounded();
            }
        };
        let values = sides.each_ref().map(|sites| sites.iter().map(|site| term(site).get()).collect::<Vec<_>>());
        let ([p, q], count) = (values.each_ref().map(|own| mean_with_variance(own)), values[0].len() as f64);
        let (mean, error) = (p.0.midpoint(q.0), (p.1 + q.1).sqrt() / 2.0 + rounding);
        let largest = values.iter().flatten().fold(0.0, |largest: f64, value| largest.max(*value));
        let is_close = || sides[0].iter().all(|site| site.ln_ratio.is_zero());
        match most {
            // Draws that all fall clear of the other side have no spread, though one in their number may not have.
            Some(most) => Estimate::statistical(mean.min(most), error.max(largest.min(most) / count)),
            None if largest < MOST_SHARE * 2.0 * count * mean || mean == 0.0 && is_close() => {
                Estimate::statistical(mean, error)
            }
            None => Estimate::Unresolved("it is decided by draws too rare for Monte Carlo to see".into()),
        }
    }
}
