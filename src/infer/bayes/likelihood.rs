//! A family with one unknown parameter, and what observations say about that.

use crate::dist::family::{Domain, Partial};
use crate::dist::{Curve, Invalid, Sample};
use crate::numeric::decimal::shortest;
use crate::numeric::quadrature::Landmarks;
use crate::numeric::special::exp_remainder;
use crate::numeric::{Point, Real, Series, Wide};

/// How each likelihood is written, for a message.
const KNOWN: &str = "bernoulli, binomial(n=…), geometric, negbinomial(r=…), categorical, poisson, exponential, \
                     gamma(shape=…), normal(sd=…) and normal(mean=…)";

/// What the prior is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    /// The chance of success in a fixed number of trials.
    Chance,
    /// The chance of success, where the failures before so many successes are counted.
    Patience,
    /// The rate of a count of events.
    Intensity,
    /// The rate of a wait.
    Rate,
    /// The mean of a normal.
    Mean,
    /// The variance of a normal.
    Variance,
    /// The standard deviation of a normal.
    Deviation,
}

/// How observations come from one unknown number.
#[derive(Clone, Debug, PartialEq)]
pub struct Likelihood {
    /// The family and its known parameter.
    pub partial: Partial,
    /// The other parameter.
    pub unknown: Unknown,
}

impl Likelihood {
    /// The likelihood of the one parameter that is not given. For a normal with a known mean, that is the variance.
    pub fn new(partial: Partial) -> Result<Self, Invalid> {
        let unknown = match (partial.family.name, partial.known.as_slice()) {
            ("bernoulli", [None]) | ("binomial", [Some(_), None]) => Unknown::Chance,
            ("geometric", [None]) | ("negbinomial", [Some(_), None]) => Unknown::Patience,
            ("poisson", [None]) => Unknown::Intensity,
            ("exponential", [None]) | ("gamma", [Some(_), None]) => Unknown::Rate,
            ("normal", [None, Some(_)]) => Unknown::Mean,
            ("normal", [Some(_), None]) => Unknown::Variance,
            _ => {
                return Err(Invalid::new(format!(
                    "the likelihood cannot be {partial}: it takes one unknown, as in {KNOWN}"
                )));
            }
        };
        Ok(Self { partial, unknown })
    }

    /// The name of the unknown.
    pub fn name(&self) -> &'static str {
        match self.unknown {
            Unknown::Chance | Unknown::Patience => "p",
            Unknown::Intensity | Unknown::Rate => "rate",
            Unknown::Mean => "mean",
            Unknown::Variance => "variance",
            Unknown::Deviation => "sd",
        }
    }

    /// The values that the unknown may take, and the range that suits a slider.
    pub fn slider(&self) -> (Domain, (f64, f64)) {
        let own = self.partial.family.parameters[self.partial.unknown().next().unwrap_or(0)];
        (own.domain, own.slider)
    }

    /// The values that the unknown may take.
    pub fn domain(&self) -> Domain {
        self.slider().0
    }

    /// The ends of that domain.
    pub fn range(&self) -> (f64, f64) {
        match self.unknown {
            Unknown::Chance | Unknown::Patience => (0.0, 1.0),
            Unknown::Mean => (f64::NEG_INFINITY, f64::INFINITY),
            _ => (0.0, f64::INFINITY),
        }
    }

    /// The known parameter: 1 for the families that have none.
    pub(super) fn known(&self) -> f64 {
        self.partial.known.iter().flatten().copied().next().unwrap_or(1.0)
    }

    /// The family's parameters at a value of the unknown.
    pub fn member(&self, value: f64) -> Vec<f64> {
        self.partial.completed(&[if self.unknown == Unknown::Variance { value.sqrt() } else { value }])
    }

    pub(super) fn curve(&self, value: f64) -> Result<Curve, Invalid> {
        self.partial.family.curve(&self.member(value))
    }

    /// Refuses an observation that no value of the unknown can give.
    pub fn admit(&self, x: f64) -> Result<(), Invalid> {
        let example = self.curve(0.5)?;
        let is_possible = (!example.is_stepped() || x.fract() == 0.0) && example.ln_density(x.into()).is_finite();
        is_possible.then_some(()).ok_or_else(|| {
            Invalid::new(format!("the observation {} is impossible under {}", shortest(x), self.partial))
        })
    }

    /// The likelihood of some observations as a function of the unknown.
    pub fn kernel(&self, sample: Sample) -> Kernel {
        let (count, known) = (sample.total(), self.known());
        let sum = |of: &dyn Fn(f64) -> f64| {
            // Whole numbers add up exactly, and a mean times a count might not give them back.
            let plain: f64 = sample.entries().map(|(x, count)| of(x) * count).sum();
            if sample.values.len() < 1000 || plain.fract() == 0.0 { plain } else { sample.mean_of(of) * count }
        };
        let spread = |power: f64| Kernel::Rate { shape: count / 2.0, load: sum(&|x| (x - known).powi(2)) / 2.0, power };
        match self.unknown {
            Unknown::Chance => Kernel::Chance { successes: sum(&|x| x), failures: sum(&|x| known - x) },
            Unknown::Patience => Kernel::Chance { successes: count * known, failures: sum(&|x| x) },
            Unknown::Intensity => Kernel::Rate { shape: sum(&|x| x), load: count, power: 1.0 },
            Unknown::Rate => Kernel::Rate { shape: count * known, load: sum(&|x| x), power: 1.0 },
            Unknown::Mean if count == 0.0 => Kernel::Mean { centre: Point::default(), spread: f64::INFINITY },
            Unknown::Mean => Kernel::Mean { centre: Point::new(sample.mean(), 0.0), spread: known / count.sqrt() },
            Unknown::Variance => spread(-1.0),
            Unknown::Deviation => spread(-2.0),
        }
    }
}

/// A likelihood as a function of the unknown θ, up to a constant. Its numbers are the sufficient statistics.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Kernel {
    /// θ^successes·(1 − θ)^failures.
    Chance { successes: f64, failures: f64 },
    /// u^shape·exp(−load·u), where u is θ^power.
    Rate { shape: f64, load: f64, power: f64 },
    /// exp(−½·((θ − centre)/spread)²).
    Mean { centre: Point, spread: f64 },
}

/// ln(value/reference), given the difference of the two as well.
fn ln_ratio(value: Wide, reference: f64, excess: Wide) -> Wide {
    if excess.abs() < Wide::new(reference / 2.0) { (excess / reference).ln_1p() } else { (value / reference).ln() }
}

impl Kernel {
    /// Where it peaks, or any place if it has no peak. [`ln`](Self::ln) is 0 there.
    pub fn reference(self) -> f64 {
        match self {
            Self::Chance { successes: 0.0, failures: 0.0 } => 0.5,
            Self::Chance { successes, failures } => {
                (successes / (successes + failures)).min(1.0 - failures.min(f64::EPSILON))
            }
            Self::Rate { load: 0.0, .. } => 1.0,
            Self::Rate { shape, load, power } => (shape / load).powf(power.recip()),
            Self::Mean { centre, .. } => centre.anchor,
        }
    }

    /// Its logarithm, and a bound on the rounding in that.
    pub fn ln(self, x: Point) -> (Wide, f64) {
        let peak = self.reference();
        let times = |count: f64, ln: Wide| if count == 0.0 { Wide::ZERO } else { ln * count };
        let [first, second] = match self {
            Self::Chance { successes, failures } => [
                times(successes, ln_ratio(x.wide(), peak, x.minus(peak))),
                times(failures, ln_ratio(-x.minus(1.0), 1.0 - peak, -x.minus(peak))),
            ],
            Self::Rate { shape: 0.0, load, .. } => [Wide::ZERO, x.wide() * -load],
            Self::Rate { shape, load, power } => match ln_ratio(x.wide(), peak, x.minus(peak)) * power {
                ln if ln == Wide::INFINITY && load > 0.0 => [Wide::NEG_INFINITY, Wide::ZERO],
                // Near the peak the two terms cancel, and a count of 1e20 would leave nothing of their sum.
                ln if load > 0.0 && ln.abs() < Wide::new(0.5) => {
                    [ln.squared() * (-shape * exp_remainder(ln.get())), Wide::ZERO]
                }
                ln => [ln * shape, times(-load * peak.powf(power), ln.exp_m1())],
            },
            Self::Mean { centre, spread } => {
                [times(-0.5 / spread / spread, (x.minus(peak) - centre.offset).squared()), Wide::ZERO]
            }
        };
        (first + second, crate::dist::rounding_of(first))
    }

    /// Its logarithm along a path, to within a constant.
    pub(super) fn growth(self, path: &Series) -> Series {
        let times = |count: f64, series: &dyn Fn(Series) -> Series| {
            if count == 0.0 { Series::default() } else { series(path.clone()) * count }
        };
        match self {
            Self::Chance { successes, failures } => times(successes, &Real::ln) + times(failures, &|x| (-x + 1.0).ln()),
            Self::Rate { shape, load, power } => times(shape * power, &Real::ln) - times(load, &|x| x.powf(power)),
            Self::Mean { centre, spread } => times(-0.5 / spread / spread, &|x| (x - centre.get()).squared()),
        }
    }

    /// Its peak and its width, unless it is flat.
    pub(super) fn landmarks(self) -> Landmarks {
        let peak = self.reference();
        match self {
            Self::Chance { successes, failures } if successes + failures > 0.0 => {
                Landmarks::bump(peak, (successes.min(failures) + 1.0).sqrt() / (successes + failures + 2.0))
            }
            Self::Rate { shape: 0.0, load, .. } if load > 0.0 => Landmarks::bump(0.0, 1.0 / load),
            Self::Rate { shape, load, power } if load > 0.0 => {
                Landmarks::bump(peak, peak / (shape + 1.0).sqrt() / power.abs())
            }
            Self::Mean { centre, spread } if spread.is_finite() => Landmarks::bump(centre.get(), spread),
            _ => Landmarks::default(),
        }
    }
}
