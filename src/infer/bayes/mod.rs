//! Bayes' rule for one unknown number: exact where the prior is conjugate, and otherwise by a sum or by quadrature.

mod beyond;
mod compound;
mod likelihood;
mod waiting;

pub use likelihood::{Kernel, Likelihood, Unknown};

use super::Placed;
use crate::dist::family::Family;
use crate::dist::{Curve, Discrete, Dist, Interval, Invalid, Law, MOST_OUTCOMES, Sample, rounding_of};
use crate::numeric::decimal::{brief, shortest};
use crate::numeric::quadrature::Landmarks;
use crate::numeric::{Estimate, Point, Real, Series, Tails, Wide};

/// How a posterior was found.
#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    /// By adding the sufficient statistics to the prior's parameters.
    Conjugate(Placed),
    /// By weighing each of so many values.
    Sum(usize),
    /// By integrating prior × likelihood, at so many places.
    Quadrature(usize),
}

/// What is believed after some observations.
#[derive(Clone)]
pub struct Belief {
    /// What was believed before.
    pub prior: Dist,
    /// How the observations came about.
    pub likelihood: Likelihood,
    /// What they say.
    pub kernel: Kernel,
    /// What is believed now.
    pub posterior: Dist,
    /// How that was found.
    pub route: Route,
    /// The logarithm of the prior's mean of the kernel.
    ln_total: Estimate,
}

/// A prior times a kernel.
struct Product(Curve, Kernel);

impl Law for Product {
    fn support(&self) -> Vec<Interval> {
        self.0.support().into()
    }

    fn landmarks(&self) -> Landmarks {
        self.0.track().landmarks.clone().and(&self.1.landmarks())
    }

    fn ln_density(&self, x: Point) -> Wide {
        self.0.law().ln_density(x) + self.1.ln(x).0
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        Some(self.0.growth(path)? + self.1.growth(path))
    }

    fn noise(&self, x: Point) -> f64 {
        self.0.noise(x) + self.1.ln(x).1
    }

    fn cost(&self) -> usize {
        self.0.cost() + 1
    }
}

/// The posterior in the prior's own family, if that is conjugate. Special cases count as the family that holds them.
fn conjugate((family, values): (&Family, &[f64]), kernel: Kernel) -> Option<Placed> {
    let (name, [a, b]) = match (family.name, values) {
        ("uniform", [0.0, 1.0]) => ("beta", [1.0, 1.0]),
        ("exponential", &[rate]) => ("gamma", [1.0, rate]),
        ("chisquared", &[df]) => ("gamma", [df / 2.0, 0.5]),
        ("invchisquared", &[df]) => ("invgamma", [df / 2.0, 0.5]),
        (name, values) => (name, values.try_into().ok()?),
    };
    let updated = match (name, kernel) {
        ("beta", Kernel::Chance { successes, failures }) => [a + successes, b + failures],
        ("gamma", Kernel::Rate { shape, load, power: 1.0 })
        | ("invgamma", Kernel::Rate { shape, load, power: -1.0 }) => [a + shape, b + load],
        ("normal", Kernel::Mean { spread: f64::INFINITY, .. }) => [a, b],
        ("normal", Kernel::Mean { centre, spread }) => {
            let both = b.hypot(spread);
            [a * (spread / both).powi(2) + centre.get() * (b / both).powi(2), b / both * spread]
        }
        _ => return None,
    };
    Some(Placed::named(name, &updated))
}

impl Belief {
    /// Applies Bayes' rule. `member` is the prior's family and parameters, if it has them.
    pub fn new(
        prior: &Dist,
        member: Option<(&Family, &[f64])>,
        likelihood: &Likelihood,
        sample: Sample,
    ) -> Result<Self, Invalid> {
        check_range(prior, likelihood)?;
        let extremes = sample.values.first().into_iter().chain(sample.values.last());
        let fraction = sample.values.iter().find(|x| x.fract() != 0.0);
        extremes.chain(fraction).try_for_each(|&x| likelihood.admit(x))?;
        let kernel = likelihood.kernel(sample);
        if !kernel.reference().is_finite() || kernel.ln(kernel.reference().into()).0.is_nan() {
            return Err(Invalid::new("the sums of the observations are past the range of a double"));
        }
        let table = prior.discrete().and_then(|own| own.list(MOST_OUTCOMES.max(own.atoms.outcomes().len())));
        let (posterior, route, ln_total) = if let Some(placed) = member.and_then(|member| conjugate(member, kernel)) {
            let posterior = placed.uncut()?;
            // At any one place, prior × kernel / posterior is the total.
            let place = posterior.quantile(Tails::HALF);
            let (own, noise) = kernel.ln(place);
            let terms = [prior.ln_density(place), own, -posterior.ln_density(place)];
            let error = terms.iter().map(|term| rounding_of(*term)).sum::<f64>() + noise;
            let sum: Wide = terms.into_iter().sum();
            (
                posterior,
                Route::Conjugate(placed),
                if error < 1e-12 { Estimate::exact(sum) } else { Estimate::numeric(sum, error) },
            )
        } else if let Some(table) = table {
            let entries: Vec<(f64, Wide)> = table
                .entries()
                .map(|(x, mass)| (x, if mass.is_zero() { mass } else { mass * kernel.ln(x.into()).0.exp() }))
                .collect();
            let total: Wide = entries.iter().map(|entry| entry.1).sum();
            let posterior =
                Discrete::normalised(entries, Vec::new()).ok_or_else(|| ruled_out(prior, likelihood, sample))?;
            (posterior.into(), Route::Sum(table.outcomes().len()), Estimate::exact(total.ln()))
        } else {
            let curve = prior.curve().or_else(|| prior.discrete()?.as_curve());
            let curve =
                curve.ok_or(Invalid::parameter("prior", "has too many outcomes to weigh; truncate(…) it first"))?;
            let (posterior, total) =
                Dist::normalised(Product(curve.clone(), kernel), curve.track().grain, "the posterior")?;
            (posterior, Route::Quadrature(total.evaluations), total.ln)
        };
        Ok(Self { prior: prior.clone(), likelihood: likelihood.clone(), kernel, posterior, route, ln_total })
    }

    /// The logarithm of the probability or density that the prior gave to the same observations, in their order.
    pub fn ln_evidence(&self, sample: Sample) -> Estimate {
        if sample.values.is_empty() {
            return Estimate::exact(0.0);
        }
        let Ok(best) = self.likelihood.curve(self.kernel.reference()) else { return Estimate::not_converged() };
        let peak = sample.total() * sample.mean_of(|x| best.ln_density(x.into()).get());
        self.ln_total.clone().map(|ln_total| ln_total + peak)
    }

    /// The distribution of the next observation, and the named member that it is, if it is one.
    pub fn predictive(&self) -> Result<(Dist, Option<Placed>), Invalid> {
        let (likelihood, known) = (&self.likelihood, self.likelihood.known());
        let placed = match (&self.route, likelihood.unknown) {
            (Route::Conjugate(Placed { values, .. }), unknown) if let [a, b] = values[..] => match unknown {
                Unknown::Patience => return Ok((waiting::compound(known, a, b), None)),
                Unknown::Chance if known == 1.0 && a < 1e3 * b => Placed::named("bernoulli", &[a / (a + b)]),
                Unknown::Chance => Placed::named("betabinomial", &[known, a, b]),
                // The chance b/(b + 1) would round away what tells a large b from a larger.
                Unknown::Intensity if b > 1e4 => return Ok((compound::of(likelihood, &self.posterior)?, None)),
                Unknown::Intensity => Placed::named("negbinomial", &[a, b / (b + 1.0)]),
                Unknown::Rate => Placed { frame: (known * b / a, 0.0), ..Placed::named("f", &[2.0 * known, 2.0 * a]) },
                Unknown::Mean => Placed::named("normal", &[a, b.hypot(known)]),
                Unknown::Variance | Unknown::Deviation => Placed::named("studentt", &[2.0 * a, known, (b / a).sqrt()]),
            },
            _ => return Ok((compound::of(likelihood, &self.posterior)?, None)),
        };
        Ok((placed.uncut()?, Some(placed)))
    }
}

/// Refuses a prior that has mass where the unknown cannot be.
fn check_range(prior: &Dist, likelihood: &Likelihood) -> Result<(), Invalid> {
    if prior.labels.is_some() {
        return Err(Invalid::parameter("prior", format!("has labels, and {} is a number", likelihood.name())));
    }
    let ((least, most), (low, high)) = (likelihood.range(), prior.range());
    // A density may reach an end that the unknown cannot be at, and a table may not.
    let is_low = low < least || prior.curve().is_none() && low == 0.0 && likelihood.domain().complaint(low).is_some();
    if !is_low && high <= most {
        return Ok(());
    }
    let stray = if is_low { low } else { high };
    let (name, most) = (likelihood.name(), shortest(most));
    Err(Invalid::parameter(
        "prior",
        format!("reaches {}, which {name} cannot be; truncate(…, 0, {most}) cuts it to fit", brief(stray, 6)),
    ))
}

/// The refusal of observations that every value of a table rules out.
fn ruled_out(prior: &Dist, likelihood: &Likelihood, sample: Sample) -> Invalid {
    let (low, high) = prior.range();
    let is_possible = |x: f64| {
        [low, high].iter().any(|&value| likelihood.curve(value).is_ok_and(|own| own.ln_density(x.into()).is_finite()))
    };
    Invalid::new(match sample.values.iter().find(|&&x| !is_possible(x)) {
        Some(&x) => format!("the observation {} is impossible under every value that the prior allows", shortest(x)),
        None => format!(
            "the observations {} and {} are impossible together under every value that the prior allows",
            shortest(sample.least()),
            shortest(sample.greatest())
        ),
    })
}
