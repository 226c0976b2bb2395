//! Maximum likelihood, for a family or for a mixture of its members.

mod closest;
mod mixture;
mod newton;
mod ranking;
mod search;
mod simplex;

pub use closest::closest;
pub use ranking::{Ranking, rank_fits};

use super::Sample;
use crate::dist::family::Family;
use crate::dist::family::fitting::no_maximum;
use crate::dist::{Curve, Dist, Invalid};
use crate::numeric::decimal::shortest;
use crate::numeric::quadrature::Grain;
use crate::numeric::{Budget, Interpolated};

/// The most parts that a fitted mixture may have.
pub const MOST_PARTS: usize = 8;

/// A member of a family: its weight in a mixture, and its parameters.
type Part = (f64, Vec<f64>);

/// The member of a family, or the mixture of members, that makes a sample likeliest.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The family.
    pub family: &'static Family,
    /// Each part's weight, and its parameters in the family's order. The parts run from left to right.
    pub parts: Vec<(f64, Vec<f64>)>,
    /// The logarithm of the sample's density or mass.
    pub log_likelihood: f64,
    /// Akaike's criterion, 2k − 2·ln L for k free parameters.
    pub aic: f64,
    /// The Bayesian criterion, k·ln n − 2·ln L.
    pub bic: f64,
}

impl Fit {
    /// The fitted distribution.
    pub fn dist(&self) -> Result<Dist, Invalid> {
        if let [(_, parameters)] = self.parts.as_slice() {
            return self.family.build(parameters);
        }
        let parts = self.parts.iter().map(|(weight, parameters)| Ok((*weight, self.family.build(parameters)?)));
        Dist::mix(&parts.collect::<Result<Vec<_>, Invalid>>()?)
    }
}

/// Fits one member of a family, or a mixture of so many `parts`. A refusal names the family and says why.
pub fn fit(family: &'static Family, sample: Sample, parts: usize, budget: &Budget) -> Result<Fit, Invalid> {
    fit_summing(family, sample, &Interpolated::new(sample.values, sample.counts), parts, budget)
}

/// The same, with `sums` made of the sample once for any number of fits.
fn fit_summing(
    family: &'static Family,
    sample: Sample,
    sums: &Interpolated,
    parts: usize,
    budget: &Budget,
) -> Result<Fit, Invalid> {
    if !(1..=MOST_PARTS).contains(&parts) {
        return Err(Invalid::parameter("parts", format!("must be from 1 to {MOST_PARTS}, not {parts}")));
    }
    if let Some(complaint) = complaint(family, sample) {
        return Err(Invalid::new(format!("{} {complaint}", family.name)));
    }
    let found = match parts {
        _ if budget.is_cancelled() => Ok(Vec::new()),
        1 => likeliest(family, sample, budget).map(|parameters| vec![(1.0, parameters)]),
        _ => mixture::likeliest(family, sample, parts, budget),
    };
    let refuse = |why: &str| Invalid::new(format!("{} cannot be fitted: {why}", family.name));
    if budget.is_cancelled() {
        return Err(refuse("the work was cancelled"));
    }
    let parts = found.map_err(|why| refuse(&why.message))?;
    let log_likelihood =
        weighted_curves(family, &parts).map_or(f64::NEG_INFINITY, |curves| sums.sum(|x| ln_mixture(&curves, x)));
    let free = (parts.len() * (family.parameters.len() + 1) - 1) as f64;
    let (aic, bic) = (2.0 * (free - log_likelihood), free * sample.total().ln() - 2.0 * log_likelihood);
    if !aic.is_finite() {
        return Err(refuse("the likelihood is past the range of numbers that we can hold"));
    }
    Ok(Fit { family, parts, log_likelihood, aic, bic })
}

/// Why the data do not suit a family, as what follows its name.
fn complaint(family: &Family, sample: Sample) -> Option<String> {
    if sample.values.is_empty() {
        return Some("needs at least one value".into());
    }
    let fraction = || sample.values.iter().find(|x| x.fract() != 0.0);
    match (family.grain != Grain::Continuous).then(fraction).flatten() {
        Some(&x) => Some(format!("needs whole numbers, and the data hold {}", shortest(x))),
        None => family.fitting.complaint(sample),
    }
}

/// The parameters of the likeliest single member.
fn likeliest(family: &Family, sample: Sample, budget: &Budget) -> Result<Vec<f64>, Invalid> {
    if sample.values.len() == 1 && family.grain == Grain::Continuous && family.parameters.len() > 1 {
        return Err(no_maximum(format!("every value is {}, so there is no spread", shortest(sample.least()))));
    }
    let parameters = match family.fitting.solver {
        Some(solver) if family.fitting.is_costly => search::through_stand_ins(solver, sample, budget)?,
        Some(solver) => solver(sample, budget)?,
        None => search::likeliest(family, sample, budget)?,
    };
    let outside = |why: Invalid| no_maximum(format!("it is greatest outside the family, whose {why}"));
    family.curve(&parameters).map(|_| parameters).map_err(outside)
}

/// Each part's density, after the logarithm of its weight.
fn weighted_curves(family: &Family, parts: &[Part]) -> Result<Vec<(f64, Curve)>, Invalid> {
    parts.iter().map(|(weight, parameters)| Ok((weight.ln(), family.curve(parameters)?))).collect()
}

/// The logarithm of a mixture's density.
fn ln_mixture(curves: &[(f64, Curve)], x: f64) -> f64 {
    let terms = curves.iter().map(|(ln_weight, curve)| curve.ln_density(x.into()) + *ln_weight);
    terms.reduce(|sum, term| sum.ln_add_exp(term)).map_or(f64::NEG_INFINITY, |sum| sum.get())
}

/// The log-likelihood for each unit of count. It is −∞ for parameters that the family refuses, and at a pole.
fn mean_log_likelihood(family: &Family, parts: &[Part], sample: Sample) -> f64 {
    let mean = weighted_curves(family, parts).map(|curves| sample.mean_of(|x| ln_mixture(&curves, x)));
    mean.ok().filter(|mean| mean.is_finite()).unwrap_or(f64::NEG_INFINITY)
}
