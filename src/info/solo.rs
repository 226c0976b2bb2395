//! The measures of one distribution.

use super::field::{Edge, Field, Site, Verdict};
use super::{huffman_length, terms};
use crate::dist::{Dist, MOST_OUTCOMES, rounding_of, stable_sum};
use crate::numeric::quadrature::{Grain, Term};
use crate::numeric::series::Trend;
use crate::numeric::{Budget, Estimate, Point, Real, Tails, Wide, solve};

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

    /// E X.
    pub fn mean(&mut self) -> Estimate {
        if let Some(failure) = self.moment_fails(1) {
            return failure;
        }
        self.dist.known.moments[0].map_or_else(|| self.centre().1, Estimate::exact)
    }

    /// The mean as a place that distances can be taken from, however small they are beside it, and as an estimate.
    fn centre(&mut self) -> (Point, Estimate) {
        let about = |field: &mut Field, origin: f64| {
            field.integral(|site| site.p().times(site.x.minus(origin), site.x.offset.abs() * (2.0 * f64::EPSILON)))
        };
        let rough = match about(&mut self.field, 0.0) {
            Ok(rough) => rough,
            Err(failure) => return (Point::default(), failure),
        };
        let origin = rough.total.value;
        match about(&mut self.field, origin.get()) {
            Ok(rest) if origin.fits() && rest.total.size < origin.abs() * 0.1 => {
                (Point::new(origin.get(), rest.total.value), rest.estimate().map(|rest| rest + origin))
            }
            _ => (origin.into(), rough.estimate()),
        }
    }

    /// E (X − E X)².
    pub fn variance(&mut self) -> Estimate {
        match self.moment_fails(1) {
            Some(failure) => built_on(failure, "mean"),
            None => self
                .moment_fails(2)
                .or(self.dist.known.moments[1].map(Estimate::exact))
                .unwrap_or_else(|| self.central(2)),
        }
    }

    /// The third standardised moment.
    pub fn skewness(&mut self) -> Estimate {
        self.standardised(3, 0.0)
    }

    /// The fourth standardised moment, less a normal's 3.
    pub fn excess_kurtosis(&mut self) -> Estimate {
        self.standardised(4, 3.0)
    }

    fn standardised(&mut self, order: u8, offset: f64) -> Estimate {
        let variance = self.variance();
        match variance.parts() {
            None => built_on(variance, "variance"),
            Some((value, _)) if value.is_zero() => Estimate::undefined("the variance is 0"),
            Some(_) => self
                .moment_fails(order)
                .or(self.dist.known.moments[usize::from(order) - 1].map(Estimate::exact))
                .unwrap_or_else(|| {
                    self.central(order)
                        .with(variance, |moment, variance| moment / variance.powf(f64::from(order) / 2.0) - offset)
                }),
        }
    }

    fn central(&mut self, order: u8) -> Estimate {
        let (centre, mean) = self.centre();
        let Some((_, error)) = mean.parts() else { return mean };
        let (low, high) = self.dist.range();
        if low == high {
            return Estimate::exact(0.0);
        }
        let slip = (error - centre.anchor.abs() * (2.0 * f64::EPSILON)).max(Wide::ZERO);
        self.field.integrate(|site| {
            let gap = site.x.distance_from(centre);
            let lower = (1..order).fold(Wide::ONE, |power, _| power * gap);
            let rounding = (gap.abs() + site.x.offset.abs() + centre.offset.abs()) * f64::EPSILON;
            site.p().times(
                lower * gap,
                lower.abs() * (rounding + if order > 2 { slip } else { Wide::ZERO }) * f64::from(order),
            )
        })
    }

    /// Whether E|X|ᵏ converges in the left and in the right tail, where that can be told.
    pub(super) fn has_moment(&self, order: u8) -> [Option<bool>; 2] {
        [Trend::Falling, Trend::Rising].map(|side| match self.moment_verdict(order, Some(side)) {
            Verdict::Finite => Some(true),
            Verdict::Unknown(_) => None,
            _ => Some(false),
        })
    }

    fn moment_verdict(&self, order: u8, side: Option<Trend>) -> Verdict {
        Verdict::of(self.field.edges(), |edge| {
            let trend = Some(edge.x.trend())
                .filter(|&trend| trend != Trend::Bounded && side.is_none_or(|side| side == trend))?;
            Some((edge.p.clone()? + edge.x.ln_size() * f64::from(order), order % 2 == 1 && trend == Trend::Falling))
        })
    }

    fn moment_fails(&self, order: u8) -> Option<Estimate> {
        self.needs_numbers()
            .or_else(|| self.moment_verdict(order, None).failure(|edge| edge.describe(edge.p.as_ref(), "its")))
    }

    fn needs_numbers(&self) -> Option<Estimate> {
        self.dist.labels.as_ref().map(|_| Estimate::undefined("labels have no order or distance"))
    }

    /// The least x at which the cdf reaches `level`.
    pub fn quantile(&self, level: f64) -> Estimate {
        if let Some(failure) = self.needs_numbers() {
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
        let noise = self.dist.curve().map_or(0.0, |curve| curve.noise(x.into()));
        let doubtful = self.dist.tabulated && noise > 0.0 || noise > 1e-11 * ln.abs().get().max(1.0);
        Estimate::exact(-ln).widened(if doubtful { noise + rounding_of(ln) } else { 0.0 }.into())
    }

    /// The density or mass at a place.
    pub fn density(&self, x: f64) -> Estimate {
        match (self.surprisal(x), self.dist.discrete()) {
            (Estimate::Infinite { negative: true, reason }, _) => Estimate::infinite(reason),
            (Estimate::Infinite { .. }, _) => Estimate::exact(0.0),
            (_, Some(discrete)) => Estimate::exact(discrete.mass(x)),
            (surprisal, None) => surprisal.map(|surprisal| (-surprisal).exp()),
        }
    }

    /// P(X ≤ x), or P(X > x) if `upper`.
    pub fn tail(&self, x: f64, upper: bool) -> Estimate {
        let tails = self.dist.tails(x.into());
        let error = match self.dist.tails_error(x.into(), tails) {
            share if self.dist.tabulated || share > 1e-11 => {
                tails.least() * share + tails.flipped_if(upper).below * f64::EPSILON
            }
            _ => Wide::ZERO,
        };
        self.needs_numbers().unwrap_or_else(|| Estimate::exact(tails.flipped_if(upper).below).widened(error))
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

/// The result of a measure that is built on one that is not finite.
fn built_on(failure: Estimate, name: &str) -> Estimate {
    match failure {
        Estimate::Infinite { reason, .. } => Estimate::Undefined(format!("the {name} is infinite: {reason}")),
        other => other,
    }
}
