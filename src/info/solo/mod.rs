//! One distribution being measured, and what is read off it at a place or a level.

mod entropies;
mod moments;

use super::field::Field;
use crate::dist::{Dist, rounding_of};
use crate::numeric::{Budget, Estimate, Real, Tails, Wide};

/// One distribution, ready to be measured. The measures share the evaluations of its density.
pub struct Solo {
    dist: Dist,
    field: Field,
}

impl Solo {
    /// Prepares to measure a distribution. No work is done until a measure is asked for.
    pub fn new(dist: &Dist, budget: &Budget) -> Self {
        Self { dist: dist.clone(), field: Field::new(dist, None, budget) }
    }

    /// The distribution.
    pub fn dist(&self) -> &Dist {
        &self.dist
    }

    fn needs_numbers(&self) -> Option<Estimate> {
        self.dist.labels.as_ref().map(|_| Estimate::undefined("labels have no order or distance"))
    }

    /// Why its cdf cannot be used, if it cannot. One that is summed from the density is wrong if that missed some mass.
    fn needs_cdf(&mut self) -> Option<Estimate> {
        self.needs_numbers().or_else(|| (self.dist.tabulated && !self.field.sampled().is_sound).then(Field::unsound))
    }

    /// The least x at which the cdf reaches `level`.
    pub fn quantile(&mut self, level: f64) -> Estimate {
        if let Some(failure) = self.needs_cdf() {
            return failure;
        }
        let level = Tails::from_below(level);
        let x = self.dist.quantile(level);
        if !x.wide().is_finite() {
            return match level.least().is_zero() {
                true => Estimate::Infinite { negative: level.is_lower(), reason: "the support has no end".into() },
                false => Estimate::exact(Wide::new(f64::MAX) * 2.0 * x.get().signum()),
            };
        }
        if self.dist.curve().is_none_or(|curve| curve.closed_quantile(level).is_some() && !self.dist.tabulated) {
            return Estimate::exact(x.wide());
        }
        let slack = level.least() * self.dist.tails_error(x, level) / self.dist.ln_density(x).exp();
        let at_an_edge = x.offset.is_zero() || !slack.is_finite();
        Estimate::numeric(x.wide(), x.wide().abs() * (8.0 * f64::EPSILON) + if at_an_edge { Wide::ZERO } else { slack })
    }

    /// −log of the density or mass at a place.
    pub fn surprisal(&self, x: f64) -> Estimate {
        let ln = self.dist.ln_density(x.into());
        if ln == Wide::NEG_INFINITY {
            return Estimate::infinite("this outcome never occurs");
        } else if ln == Wide::INFINITY {
            return Estimate::Infinite { negative: true, reason: "the density has a pole here".into() };
        }
        let masses = || self.dist.discrete()?.as_curve().filter(|_| self.dist.tabulated);
        let noise = self.dist.curve().or_else(masses).map_or(0.0, |curve| curve.noise(x.into()));
        let doubtful = self.dist.tabulated && noise > 0.0 || noise > 1e-11 * ln.abs().get().max(1.0);
        Estimate::exact(-ln).widened(if doubtful { noise + rounding_of(ln) } else { 0.0 }.into())
    }

    /// The density or mass at a place.
    pub fn density(&self, x: f64) -> Estimate {
        match (self.surprisal(x), self.dist.discrete()) {
            (Estimate::Infinite { negative: true, reason }, _) => Estimate::infinite(reason),
            (Estimate::Infinite { .. }, _) => Estimate::exact(0.0),
            (_, Some(discrete)) if !self.dist.tabulated => Estimate::exact(discrete.mass(x)),
            (surprisal, _) => surprisal.map(|surprisal| (-surprisal).exp()),
        }
    }

    /// P(X ≤ x), or P(X > x) if `upper`.
    pub fn tail(&mut self, x: f64, upper: bool) -> Estimate {
        let tails = self.dist.tails(x.into());
        let error = match self.dist.tails_error(x.into(), tails) {
            share if self.dist.tabulated || share > 1e-11 => {
                tails.least() * share + tails.flipped_if(upper).below * f64::EPSILON
            }
            _ => Wide::ZERO,
        };
        self.needs_cdf().unwrap_or_else(|| Estimate::exact(tails.flipped_if(upper).below).widened(error))
    }
}

/// The result of a measure that is built on one that is not finite.
fn built_on(failure: Estimate, name: &str) -> Estimate {
    match failure {
        Estimate::Infinite { reason, .. } => Estimate::Undefined(format!("the {name} is infinite: {reason}")),
        other => other,
    }
}
