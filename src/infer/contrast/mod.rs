//! Divergences between the source of continuous data and a density, or the source of other data.

mod divergence;
mod pointwise;
mod table;

use std::f64::consts::LN_2;

use divergence::Integrand;
use pointwise::Pointwise;
use table::Table;

use super::Sample;
use super::cells::{Cells, is_enough};
use super::entropy::differential_entropy;
use crate::dist::Dist;
use crate::info::{Options, Solo};
use crate::numeric::{Budget, Estimate};

/// One side of a comparison.
#[derive(Clone, Copy)]
pub enum Side<'a> {
    /// Draws from a density that is not known.
    Data(Sample<'a>),
    /// A continuous distribution.
    Law(&'a Dist),
}

/// Two sides, at least one of them data, ready to be compared.
pub struct Contrast {
    /// The masses that the two sides give to the same intervals, or why there are none.
    table: Result<Table, Estimate>,
    /// Where one side is a law: its index, and what its density at the other side's values gives.
    law: Option<(usize, Pointwise)>,
    /// The entropy of P, where the cross-entropy has to be built from it.
    entropy_p: Option<Estimate>,
}

impl Contrast {
    /// Does the work that the divergences share, in time linear in the distinct values.
    pub fn new(p: Side, q: Side, budget: &Budget) -> Self {
        let (sample, law, index) = match (p, q) {
            (Side::Data(p), Side::Data(q)) => return Self::of_samples(p, q, budget),
            (Side::Data(sample), Side::Law(law)) => (sample, law, 1),
            (Side::Law(law), Side::Data(sample)) => (sample, law, 0),
            (Side::Law(_), Side::Law(_)) => return Self::refused(Estimate::undefined("neither side is data")),
        };
        let Some(curve) = law.curve() else {
            return Self::refused(Estimate::undefined("a discrete distribution has no density to compare"));
        };
        let cells = Cells::new(sample);
        let pointwise = Pointwise::new(sample, cells.as_ref(), curve, index, budget);
        let table = cells.map(|cells| Table::against_law(sample, &cells, curve, budget).swapped_if(index == 0));
        let entropy_p = (index == 0).then(|| Solo::new(law, budget).entropy());
        Self { table, law: Some((index, pointwise)), entropy_p }.unless_cancelled(budget)
    }

    fn of_samples(p: Sample, q: Sample, budget: &Budget) -> Self {
        // A point mass leaves no entropy, but two samples can share one and still be compared.
        let table = is_enough(p).and(is_enough(q)).map(|()| Table::of_samples(p, q));
        Self { table, law: None, entropy_p: Some(differential_entropy(p)) }.unless_cancelled(budget)
    }

    fn refused(why: Estimate) -> Self {
        Self { table: Err(why), law: None, entropy_p: None }
    }

    fn unless_cancelled(self, budget: &Budget) -> Self {
        if budget.is_cancelled() { Self::refused(Estimate::not_converged()) } else { self }
    }

    /// The divergence with this key in [`OF_A_PAIR`](crate::info::OF_A_PAIR). `None` for the distances, which need no
    /// estimate of a density, and for `f` without a generator.
    pub fn estimate(&self, key: &str, options: &Options) -> Option<Estimate> {
        let hellinger_squared = |alpha_divergence: f64| (alpha_divergence / 4.0).min(1.0);
        Some(match key {
            "kl" => self.alpha(1.0),
            "kl_reverse" => self.alpha(0.0),
            "cross_entropy" => self.cross_entropy(),
            "js" => through(self.divergence(key, options), |value| value.min(LN_2)),
            "hellinger" => through(self.alpha(0.5), |value| hellinger_squared(value).sqrt()),
            "hellinger_squared" => through(self.alpha(0.5), hellinger_squared),
            "chi_squared" => self.alpha(2.0).scaled(2.0),
            "chi_squared_reverse" => self.alpha(-1.0).scaled(2.0),
            "total_variation" => self.table.as_ref().map_or_else(Estimate::clone, divergence::total_variation),
            "alpha" => self.alpha(options.alpha),
            "renyi" => self.renyi(options.alpha),
            "f" if options.f.is_some() => self.divergence(key, options),
            _ => return None,
        })
    }

    fn alpha(&self, alpha: f64) -> Estimate {
        match &self.law {
            // An average over the data of the law's own density is sharper than any table.
            Some((index, pointwise)) if alpha == *index as f64 => at_least_zero(pointwise.kl.clone()),
            _ => self.divergence("alpha", &Options { alpha, ..Options::default() }),
        }
    }

    fn renyi(&self, alpha: f64) -> Estimate {
        let divergence = self.alpha(alpha);
        let ln_affinity = |value: f64| (value * alpha * (alpha - 1.0)).ln_1p();
        match divergence.parts() {
            _ if alpha == 1.0 => divergence,
            _ if alpha == 0.0 => Estimate::Unresolved("at α = 0 it depends on supports, which data do not show".into()),
            Some((value, error)) if !ln_affinity((value + error * 2.0).get()).is_finite() => {
                Estimate::Unresolved("the two overlap too little to tell how little".into())
            }
            _ => {
                through(divergence, |value| ln_affinity(value) / (alpha - 1.0) * alpha.signum()).scaled(alpha.signum())
            }
        }
    }

    fn cross_entropy(&self) -> Estimate {
        match (&self.law, &self.entropy_p) {
            (Some((1, pointwise)), _) => pointwise.cross_entropy.clone(),
            (_, Some(entropy)) => sum(self.alpha(1.0), entropy.clone()),
            _ => self.alpha(1.0),
        }
    }

    fn divergence(&self, key: &str, options: &Options) -> Estimate {
        let integrand = Integrand::new(key, options);
        let outside = self.law.as_ref().filter(|(index, law)| law.is_outside && integrand.needs(*index));
        match (outside, &self.table) {
            (Some((_, law)), _) => law.cross_entropy.clone(),
            (None, Err(refusal)) => refusal.clone(),
            (None, Ok(table)) => at_least_zero(integrand.estimate(table)),
        }
    }
}

/// A divergence whose correction for bias may have taken it below 0.
fn at_least_zero(estimate: Estimate) -> Estimate {
    match estimate.parts() {
        Some((value, error)) if value.is_negative() => Estimate::statistical(0.0, error.get()),
        _ => estimate,
    }
}

/// The sum of two estimates, whose errors are taken to be independent. Otherwise the first that is not finite.
fn sum(first: Estimate, second: Estimate) -> Estimate {
    match (first.parts(), second.parts()) {
        (Some(a), Some(b)) => Estimate::statistical((a.0 + b.0).get(), a.1.get().hypot(b.1.get())),
        (None, _) => first,
        (_, None) => second,
    }
}

/// A rising function of a divergence. Two errors on either side of the result cover what two errors covered before,
/// however much the function bends.
fn through(estimate: Estimate, function: impl Fn(f64) -> f64) -> Estimate {
    let Some((value, error)) = estimate.parts() else { return estimate };
    let [low, middle, high] = [-2.0, 0.0, 2.0].map(|errors| function((value + error * errors).get().max(0.0)));
    Estimate::statistical(middle, (high - middle).max(middle - low) / 2.0)
}
