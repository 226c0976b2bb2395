//! Every family that suits a sample, from the best to the worst.

use rayon::prelude::*;

use super::{Fit, fit_summing};
use crate::data::Kind;
use crate::dist::family::{FAMILIES, Family, find};
use crate::dist::{Discrete, Dist, Invalid, Sample};
use crate::info::Pair;
use crate::numeric::quadrature::Grain;
use crate::numeric::{Budget, Interpolated};

/// The outcome of fitting several families to one sample.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// Each fit with its Kolmogorov–Smirnov distance from the data, the least AIC first.
    pub fits: Vec<(Fit, f64)>,
    /// The families that could not be fitted, each with a sentence that names it and says why.
    pub skipped: Vec<(&'static Family, String)>,
}

/// Fits `families`, or else every family of this kind and a mixture of two normals or two Poissons.
///
/// Masses are never ranked against densities: if the families given are all of one kind the data take that kind, and
/// otherwise those not of `kind` are skipped. The mixture is listed only where its BIC is below that of a single part,
/// since AIC alone often takes a chance bump for a second part.
pub fn rank_fits(sample: Sample, kind: Kind, families: Option<&[&'static Family]>, budget: &Budget) -> Ranking {
    let kind_of = |family: &Family| if family.grain == Grain::Continuous { Kind::Continuous } else { Kind::Discrete };
    let listed = families.unwrap_or(FAMILIES);
    let has_kind = listed.iter().any(|family| kind_of(family) == kind);
    let (suited, others): (Vec<_>, Vec<_>) = listed.iter().partition(|family| !has_kind || kind_of(family) == kind);
    let mixed = find(if kind == Kind::Continuous { "normal" } else { "poisson" }).filter(|_| families.is_none());
    let jobs: Vec<(&'static Family, usize)> =
        mixed.map(|family| (family, 2)).into_iter().chain(suited.into_iter().map(|family| (family, 1))).collect();

    let observed = (!sample.values.is_empty()).then(|| Dist::from(Discrete::of_sample(sample)));
    let sums = Interpolated::new(sample.values, sample.counts);
    let work = |&(family, parts): &(&'static Family, usize)| -> Result<(Fit, f64), Invalid> {
        let found = fit_summing(family, sample, &sums, parts, budget)?;
        let fitted = found.dist()?;
        let distance = observed.as_ref().and_then(|observed| Pair::new(observed, &fitted, budget).ks().value());
        let unmeasured = || Invalid::new(format!("{}'s distance from the data cannot be measured", family.name));
        Ok((found, distance.ok_or_else(unmeasured)?))
    };
    let outcomes: Vec<_> = jobs.par_iter().with_max_len(1).map(work).collect();

    let (mut fits, mut skipped) = (Vec::new(), Vec::new());
    for ((family, parts), outcome) in jobs.into_iter().zip(outcomes) {
        match outcome {
            Ok(found) => fits.push(found),
            Err(why) => skipped.extend((parts == 1).then_some((family, why.message))),
        }
    }
    let single = fits.iter().find(|(fit, _)| Some(fit.family) == mixed && fit.parts.len() == 1).map(|(fit, _)| fit.bic);
    fits.retain(|(fit, _)| fit.parts.len() == 1 || single.is_none_or(|single| fit.bic < single));
    fits.sort_by(|a, b| a.0.aic.total_cmp(&b.0.aic));
    let clash = |family: &'static Family| {
        (family, format!("{} is of the other kind, and masses cannot be ranked against densities", family.name))
    };
    skipped.extend(others.into_iter().filter(|_| families.is_some()).map(clash));
    Ranking { fits, skipped }
}
