//! The entropies of one distribution.

use super::{Solo, built_on};
use crate::dist::{MOST_OUTCOMES, stable_sum};
use crate::info::field::{Edge, Field, Site, Verdict};
use crate::info::{huffman_length, terms};
use crate::numeric::quadrature::{Grain, Term};
use crate::numeric::series::Trend;
use crate::numeric::{Estimate, Point, Real, Wide, solve};

impl Solo {
    /// −E log p: Shannon's entropy, or the differential entropy of a density.
    pub fn entropy(&mut self) -> Estimate {
        self.surprisal_fails(1.0).unwrap_or_else(|| match self.dist.known.entropy {
            Some(entropy) => Estimate::exact(entropy),
            None => self.field.integrate(|site| site.p().times(-site.ln_p, site.noise_p.into())),
        })
    }

    /// e to the entropy.
    pub fn perplexity(&mut self) -> Estimate {
        match self.entropy() {
            Estimate::Infinite { negative: true, .. } => Estimate::exact(0.0),
            entropy => entropy.map(Real::exp),
        }
    }

    /// The variance of the surprisal.
    pub fn varentropy(&mut self) -> Estimate {
        let (entropy, error) = match self.entropy() {
            Estimate::Finite { value, error, .. } => (value, error),
            failure => return built_on(failure, "entropy"),
        };
        self.surprisal_fails(2.0).or(self.dist.known.varentropy.map(Estimate::exact)).unwrap_or_else(|| {
            let spread = |site: &Site| {
                let noise = site.noise_p + 4.0 * f64::EPSILON * entropy.abs().get();
                // Equal masses have exactly no spread, although their entropy is rounded.
                match site.ln_p + entropy {
                    gap if gap.abs().get() <= noise => Term::ZERO,
                    gap => site.p().times(gap.squared(), gap.abs() * (2.0 * noise)),
                }
            };
            self.field.integrate(spread).widened(error.squared())
        })
    }

    fn surprisal_fails(&self, power: f64) -> Option<Estimate> {
        let size = |edge: &Edge| {
            edge.p.as_ref().map(|p| (p.clone() + p.ln_size() * power, power == 1.0 && p.trend() == Trend::Rising))
        };
        Verdict::of(self.field.edges(), size).failure(|edge| match edge.tail() {
            Some(tail) => format!("its {tail} spreads the mass too thinly"),
            None => edge.describe(edge.p.as_ref(), "its"),
        })
    }

    /// Rényi's entropy of an order from 0 to ∞.
    pub fn renyi_entropy(&mut self, order: f64) -> Estimate {
        if order == 1.0 || order == f64::INFINITY {
            return if order == 1.0 { self.entropy() } else { self.min_entropy() };
        }
        let size = |edge: &Edge| edge.p.clone().map(|p| (p * order, order > 1.0));
        let cause =
            |edge: &Edge| format!("{}, which order {order} cannot integrate", edge.describe(edge.p.as_ref(), "its"));
        if let Some(failure) = Verdict::of(self.field.edges(), size).failure(cause) {
            return failure;
        }
        let curve = self.dist.curve().or_else(|| self.dist.discrete()?.as_curve()).filter(|_| order > 0.0);
        let ln_total = match curve.and_then(|curve| stable_sum(&curve.law().ln_power_integral(order))) {
            Some(closed) if (order - 1.0).abs() > 1e-3 => Estimate::exact(closed),
            _ => match self.field.integral(|site| terms::power(site, order)).map(|total| total.ln()) {
                Ok(ln) if ln.value().is_some_and(|ln| ln.abs() < 0.1) => {
                    self.field.integrate(|site| terms::power_excess(site, order)).map(Real::ln_1p)
                }
                Ok(ln) | Err(ln) => ln,
            },
        };
        ln_total.scaled(1.0 / (1.0 - order))
    }

    /// −log of the highest density or mass.
    pub fn min_entropy(&mut self) -> Estimate {
        let trend = |edge: &Edge| edge.p.as_ref().map(|p| p.trend());
        if let Some(edge) = self.field.edges().iter().find(|edge| trend(edge) == Some(Trend::Rising)) {
            return Estimate::Infinite { negative: true, reason: edge.describe(edge.p.as_ref(), "its") };
        }
        if self.field.edges().iter().any(|edge| trend(edge) == Some(Trend::Unknown) && edge.end.at.is_finite()) {
            return Estimate::Unresolved("cannot tell whether its density is bounded".into());
        }
        match self.dist.known.mode {
            Some(mode) => Estimate::exact(-self.dist.ln_density(mode)),
            None => self.peak().scaled(-1.0),
        }
    }

    /// The highest log density: the best of the mesh's nodes and of the sharp places, with each high summit climbed.
    fn peak(&mut self) -> Estimate {
        let limits: Vec<Point> = self
            .field
            .edges()
            .iter()
            .filter(|edge| edge.end.at.is_finite())
            .map(|edge| edge.end.approach(100.0))
            .collect();
        let mut best = limits.into_iter().map(|x| self.dist.ln_density(x)).fold(Wide::NEG_INFINITY, Wide::max);
        let sampled = self.field.sampled();
        if !sampled.is_sound {
            return Field::unsound();
        }
        let panels: Vec<_> = sampled.mass.panels().into_iter().map(|index| sampled.mesh.panel(index)).collect();
        let nodes = || panels.iter().flat_map(|panel| &panel.nodes);
        let highest = nodes().map(|node| node.sample.ln_p).fold(Wide::NEG_INFINITY, Wide::max);
        let mut noise = 0.0;
        for panel in &panels {
            let mut run: Vec<_> = panel.nodes.iter().map(|node| (node.at.offset.abs(), node.sample)).collect();
            run.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (index, (_, site)) in run.iter().enumerate().filter(|(_, (_, site))| site.ln_p >= highest - 1.0) {
                let Some(span) = panel.span.filter(|_| !panel.is_exact()) else {
                    best = best.max(site.ln_p);
                    continue;
                };
                let (before, after) = (index.checked_sub(1).map(|index| run[index]), run.get(index + 1).copied());
                if before.into_iter().chain(after).any(|(_, other)| other.ln_p > site.ln_p) {
                    continue;
                }
                let (low, high) = (
                    before.map_or(span.from, |node| node.0),
                    after.map_or(span.to.min(run[index].0 * 2.0), |node| node.0),
                );
                let height = |distance: Wide| sampled.mesh.sample(span.track, span.at(distance)).ln_p;
                let summit = low
                    + (high - low) * solve::maximum(|share| height(low + (high - low) * share).get(), 0.0, 1.0, 45).0;
                let places = match span.grain {
                    Grain::Continuous => [summit, low.max(span.from + span.width().min(low) * 1e-15)],
                    _ => [summit.get().floor().into(), summit.get().ceil().into()],
                };
                (best, noise) = (places.map(height).into_iter().fold(best, Wide::max), site.noise_p.max(noise));
            }
        }
        if noise == 0.0 && self.dist.curve().is_none() {
            Estimate::exact(best)
        } else {
            Estimate::numeric(best, noise + 1e-12)
        }
    }

    /// The expected length of its Huffman code, in binary digits.
    pub fn huffman_length(&self) -> Estimate {
        match self
            .dist
            .discrete()
            .and_then(|discrete| discrete.list(MOST_OUTCOMES.max(discrete.atoms.outcomes().len())))
        {
            Some(atoms) => Estimate::exact(huffman_length(
                atoms.entries().map(|(_, mass)| mass.get().max(if mass.is_zero() { 0.0 } else { f64::MIN_POSITIVE })),
            )),
            None => Estimate::undefined("a Huffman code needs a finite table"),
        }
    }
}
