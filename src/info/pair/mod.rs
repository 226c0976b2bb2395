//! The divergences between two distributions.

mod align;
mod reasons;

use std::f64::consts::LN_2;

use super::field::{Edge, Field, Site, Verdict};
use super::{Generator, Solo, terms};
use crate::dist::{Dist, Twin};
use crate::numeric::quadrature::{Crossing, Term, crossings};
use crate::numeric::series::Trend;
use crate::numeric::{Budget, Estimate, Real, Wide};

/// Two distributions, ready to be compared. The divergences share the evaluations of the two densities.
pub struct Pair {
    /// P, with labels numbered over both sides.
    pub(super) p: Dist,
    /// Q, likewise.
    pub(super) q: Dist,
    /// For a discrete and a continuous distribution, this is two point masses: they share no mass either.
    pub(super) field: Field,
    pub(super) budget: Budget,
    pub(super) identical: bool,
    pub(super) median_distance: Option<Estimate>,
    /// Where the two densities cross.
    crossings: Option<Vec<Crossing>>,
}

impl Pair {
    /// Prepares to compare P with Q. No work is done until a measure is asked for.
    pub fn new(p: &Dist, q: &Dist, budget: &Budget) -> Self {
        let identical = p.is(q);
        let (p, q) = align::align(p, q);
        let field = match p.curve().is_some() == q.curve().is_some() {
            true => Field::new(&p, Some(&q), budget),
            false => Field::new(&Dist::certain(0.0), Some(&Dist::certain(1.0)), budget),
        };
        Self { p, q, field, budget: budget.clone(), identical, median_distance: None, crossings: None }
    }

    /// P and Q as they are compared: where they have labels, the same number is the same label on both sides.
    pub(crate) fn aligned(p: &Dist, q: &Dist) -> (Dist, Dist) {
        align::align(p, q)
    }

    /// Whether one is discrete and the other continuous.
    pub(crate) fn is_singular(&self) -> bool {
        self.p.curve().is_some() != self.q.curve().is_some()
    }

    fn twins(&self, swapped: bool) -> Option<(Twin, Twin)> {
        let (p, q) = self.p.known.twin.zip(self.q.known.twin).filter(|_| !self.is_singular())?;
        Some(if swapped { (q, p) } else { (p, q) })
    }

    /// KL(P‖Q), or KL(Q‖P) if `swapped`.
    pub fn kl(&mut self, swapped: bool) -> Estimate {
        self.alpha(if swapped { 0.0 } else { 1.0 })
    }

    /// −∫p log q.
    pub fn cross_entropy(&mut self) -> Estimate {
        let size = |edge: &Edge| {
            edge.p.clone().zip(edge.q.as_ref()).map(|(p, q)| (p + q.ln_size(), q.trend() == Trend::Rising))
        };
        if let Some(failure) = self
            .gap(false)
            .or_else(|| Verdict::of(self.field.edges(), size).failure(|edge| reasons::heavier(edge, false)))
        {
            return failure;
        }
        let kl = if self.identical { Some(Wide::ZERO) } else { self.twins(false).and_then(|(p, q)| p.kl(&q)) };
        match self.p.known.entropy.zip(kl) {
            Some((entropy, kl)) if entropy.abs() < ((entropy + kl).abs() + 0.03) * 1e3 => Estimate::exact(entropy + kl),
            _ => self.field.integrate(terms::cross_entropy),
        }
    }

    /// The Jensen–Shannon divergence.
    pub fn js(&mut self) -> Estimate {
        if self.identical { Estimate::exact(0.0) } else { capped(self.field.integrate(terms::jensen_shannon), LN_2) }
    }

    /// H² = ½∫(√p − √q)².
    pub fn hellinger_squared(&mut self) -> Estimate {
        capped(self.alpha(0.5).scaled(0.25), 1.0)
    }

    /// ∫(p − q)²/q, or the same over p if `swapped`.
    pub fn chi_squared(&mut self, swapped: bool) -> Estimate {
        self.alpha(if swapped { -1.0 } else { 2.0 }).scaled(2.0)
    }

    /// Minka's α-divergence, which is KL(P‖Q) at 1 and KL(Q‖P) at 0.
    pub fn alpha(&mut self, alpha: f64) -> Estimate {
        if self.identical {
            return Estimate::exact(0.0);
        }
        if let Some(failure) = self.alpha_fails(alpha) {
            return failure;
        }
        let closed = self.twins(alpha == 0.0).and_then(|(p, q)| match alpha * (alpha - 1.0) {
            0.0 => p.kl(&q),
            curvature => Some(p.ln_affinity(&q, alpha)?.exp_m1() / curvature),
        });
        if let Some(closed) = closed.filter(|value| value.is_finite()) {
            return Estimate::exact(closed);
        }
        match self.field.integral(|site| terms::alpha(site, alpha)) {
            // It is known to be finite, so an infinite term is one whose very logarithm overflows.
            Ok(total) if total.is_infinite() && alpha * (alpha - 1.0) > 0.0 => Estimate::exact(Wide::VAST),
            Ok(total) => total.estimate(),
            Err(failure) => failure,
        }
    }

    /// Why the α-divergence is not finite, if it is not. Strictly between 0 and 1 it always is.
    fn alpha_fails(&mut self, alpha: f64) -> Option<Estimate> {
        let (swapped, power) = (alpha < 0.5, alpha.max(1.0 - alpha));
        if 0.0 < alpha && alpha < 1.0 {
            return None;
        }
        let size = |edge: &Edge| {
            let Edge { p: Some(p), q: Some(q), .. } = edge.swapped_if(swapped) else { return None };
            let ratio = p.clone() - q.clone();
            let excess = if swapped { -alpha } else { alpha - 1.0 };
            match ratio.trend() {
                Trend::Falling | Trend::Bounded => None,
                _ if excess == 0.0 => Some((p + ratio.ln_size(), false)),
                _ => Some((p * power - q * excess, false)),
            }
        };
        self.gap(swapped)
            .or_else(|| Verdict::of(self.field.edges(), size).failure(|edge| reasons::heavier(edge, swapped)))
    }

    /// Rényi's divergence of order α.
    pub fn renyi(&mut self, alpha: f64) -> Estimate {
        if alpha == 1.0 || self.identical {
            return self.kl(false);
        }
        if let Some(failure) = (alpha != 0.0).then(|| self.alpha_fails(alpha)).flatten() {
            return failure.scaled(alpha);
        }
        if let Some(closed) = self.twins(false).filter(|_| alpha != 0.0).and_then(|(p, q)| p.ln_affinity(&q, alpha)) {
            return Estimate::exact(closed / (alpha - 1.0));
        }
        let ln_affinity = match self.field.integral(|site| terms::affinity(site, alpha)) {
            Err(failure) => failure,
            Ok(total) if total.total.value.is_zero() && self.is_apart() => {
                return Estimate::infinite(reasons::apart(self));
            }
            Ok(total) if total.total.value.ln_abs().abs() > 0.1 => total.ln(),
            Ok(_) if alpha == 0.0 => {
                let unshared =
                    |site: &Site| if site.ln_p == Wide::NEG_INFINITY { site.swapped().p() } else { Term::ZERO };
                self.field.integrate(unshared).map(|mass| (-mass).ln_1p())
            }
            Ok(_) => self
                .field
                .integrate(|site| terms::alpha(site, alpha))
                .map(|value| (value * alpha * (alpha - 1.0)).ln_1p()),
        };
        ln_affinity.scaled(1.0 / (alpha - 1.0))
    }

    fn is_apart(&mut self) -> bool {
        let mut sites = self.field.sampled().mesh.roots().iter().flat_map(|panel| &panel.nodes);
        sites.all(|node| node.sample.ln_p.min(node.sample.ln_q) == Wide::NEG_INFINITY)
    }

    /// ½∫|p − q|.
    pub fn total_variation(&mut self) -> Estimate {
        if self.identical {
            return Estimate::exact(0.0);
        }
        let found = self.crossings().to_vec();
        let sampled = self.field.sampled();
        let mut mesh = sampled.mesh.cut(&sampled.mass.panels(), &found);
        let whole = if sampled.is_sound { mesh.integrate(terms::variation).estimate() } else { Field::unsound() };
        // Normalising a table can round away one side's excess, as 0.5 does 1e-100. The other side's is the same.
        if whole.value().is_some_and(|value| value < 1e-12) && self.field.is_discrete() {
            let excess = |sign: f64| {
                move |site: &Site| if site.ln_ratio * sign > Wide::ZERO { terms::variation(site) } else { Term::ZERO }
            };
            return mesh
                .integrate(excess(1.0))
                .estimate()
                .with(mesh.integrate(excess(-1.0)).estimate(), |a, b| a.max(b) * 2.0);
        }
        capped(whole, 1.0)
    }

    pub(super) fn crossings(&mut self) -> &[Crossing] {
        let sampled = self.field.sampled();
        self.crossings
            .get_or_insert_with(|| crossings(&sampled.mesh, &sampled.mass.panels(), |site| site.ratio_above(0.0)))
    }

    /// ∫q·f(p/q).
    pub fn f(&mut self, generator: &Generator) -> Estimate {
        if self.identical {
            return Estimate::exact(0.0);
        }
        if let Some(failure) =
            [false, true].into_iter().filter(|&side| generator.punishes_gap(side)).find_map(|side| self.gap(side))
        {
            return failure;
        }
        // The series give p/q only to within a constant, which matters to a formula that grows as fast as exp(r).
        let [low, high] = [1e-3, 1e3]
            .map(|constant| Verdict::of(self.field.edges(), |edge| Some((generator.growth(edge, constant)?, false))));
        if matches!(low, Verdict::Finite) != matches!(high, Verdict::Finite) {
            return Estimate::Unresolved("cannot tell whether it is finite".into());
        }
        let lighter_p =
            |edge: &Edge| edge.p.clone().zip(edge.q.clone()).is_some_and(|(p, q)| (p - q).trend() == Trend::Falling);
        if let Some(failure) = low.failure(|edge| reasons::heavier(edge, lighter_p(edge))) {
            return failure;
        }
        let sampled = self.field.sampled();
        let panels = sampled.mass.panels();
        let kinks = generator
            .kinks()
            .iter()
            .flat_map(|ratio| crossings(&sampled.mesh, &panels, |site| site.ratio_above(ratio.ln())));
        let mut mesh = sampled.mesh.cut(&panels, &kinks.collect::<Vec<_>>());
        if sampled.is_sound { mesh.integrate(|site| generator.term(site)).estimate() } else { Field::unsound() }
    }

    /// ∞ with its reason, if P has mass where Q has none; the other way round if `swapped`.
    fn gap(&mut self, swapped: bool) -> Option<Estimate> {
        self.field.gap(swapped).map(|gap| Estimate::infinite(reasons::gap(self, gap, swapped)))
    }

    /// The measures of each side.
    pub(super) fn sides(&self) -> [Solo; 2] {
        [&self.p, &self.q].map(|side| Solo::new(side, &self.budget))
    }
}

/// A divergence that cannot exceed `most`, kept from doing so by rounding.
fn capped(estimate: Estimate, most: f64) -> Estimate {
    match estimate {
        Estimate::Finite { value, method, error } => Estimate::Finite { value: value.min(most.into()), method, error },
        other => other,
    }
}
