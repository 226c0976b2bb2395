//! What the rest of the program needs to know about a family: names, domains, sliders and presets.

use std::fmt;

use super::fitting::Fitting;
use super::form::Form;
use crate::dist::{Curve, Dist, Invalid, Law};
use crate::numeric::decimal::shortest;
use crate::numeric::quadrature::Grain;

/// The largest whole-number parameter. Past it, doubles no longer hold every integer.
const LARGEST_WHOLE: f64 = 9e15;
/// The largest size of a real parameter, and the inverse of the smallest.
const LARGEST_REAL: f64 = 1e300;

/// The values that a number may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Domain {
    /// Any finite number.
    Real,
    /// Above this bound.
    Above(f64),
    /// At least 0.
    NonNegative,
    /// From 0 to 1.
    Probability,
    /// Above 0, and at most 1.
    PositiveProbability,
    /// A whole number of at least this.
    Whole(f64),
}

impl Domain {
    /// Above 0.
    pub const POSITIVE: Self = Self::Above(0.0);
    /// Any whole number.
    pub const INTEGER: Self = Self::Whole(-LARGEST_WHOLE);

    /// A value after a step on a scale that never leaves the domain: by sums, by ratios or by odds.
    pub(crate) fn moved(self, value: f64, step: f64) -> f64 {
        match self {
            Self::Real | Self::Whole(_) => value + step,
            Self::Above(bound) => bound + (value - bound) * step.exp(),
            Self::NonNegative => value * step.exp(),
            Self::Probability | Self::PositiveProbability => value / (value + (1.0 - value) * (-step).exp()),
        }
    }

    /// Why a value is outside the domain, as what follows a parameter's name.
    pub(crate) fn complaint(self, value: f64) -> Option<String> {
        let (holds, wanted) = match self {
            _ if !value.is_finite() => (false, "a finite number".into()),
            Self::Whole(_) if value.abs() > LARGEST_WHOLE => (false, "at most 9e15 in size".into()),
            _ if value != 0.0 && !(1.0 / LARGEST_REAL..=LARGEST_REAL).contains(&value.abs()) => {
                (false, "from 1e-300 to 1e300 in size".into())
            }
            Self::Real => (true, String::new()),
            Self::Above(bound) => (value > bound, format!("above {bound}")),
            Self::NonNegative => (value >= 0.0, "at least 0".into()),
            Self::Probability => ((0.0..=1.0).contains(&value), "from 0 to 1".into()),
            Self::PositiveProbability => (value > 0.0 && value <= 1.0, "above 0 and at most 1".into()),
            Self::Whole(least) if least < 0.0 => (value.fract() == 0.0, "a whole number".into()),
            Self::Whole(least) => {
                (value.fract() == 0.0 && value >= least, format!("a whole number of at least {least}"))
            }
        };
        (!holds).then(|| format!("must be {wanted}, not {}", shortest(value)))
    }
}

/// Another way to give a parameter, such as a variance for a standard deviation.
#[derive(Clone, Copy, Debug)]
pub struct Alternative {
    /// Its names, the usual one first.
    pub names: &'static [&'static str],
    /// Turns its value into the parameter's.
    pub convert: fn(f64) -> f64,
}

/// One parameter of a family.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// The name that every echo spells out.
    pub name: &'static str,
    /// Other names that mean exactly the same.
    pub aliases: &'static [&'static str],
    /// The values that it may take.
    pub domain: Domain,
    /// The range that its slider shows, unless the value lies outside it.
    pub slider: (f64, f64),
    /// Its value when it is left out.
    pub default: Option<f64>,
    /// Another way to give it.
    pub alternative: Option<Alternative>,
    /// Whether it is a shape of either sign. Any other such number is a place, in the units of the data.
    pub is_signed_shape: bool,
}

impl Parameter {
    /// A parameter that has to be given.
    pub(crate) const fn new(name: &'static str, domain: Domain, low: f64, high: f64) -> Self {
        Self {
            name,
            aliases: &[],
            domain,
            slider: (low, high),
            default: None,
            alternative: None,
            is_signed_shape: false,
        }
    }

    /// A place on the line.
    pub(crate) const fn location(name: &'static str) -> Self {
        Self::new(name, Domain::Real, -5.0, 5.0)
    }

    /// A shape of either sign, whose slider reaches so far.
    pub(crate) const fn signed(name: &'static str, reach: f64) -> Self {
        Self { is_signed_shape: true, ..Self::new(name, Domain::Real, -reach, reach) }
    }

    /// A positive scale, rate or shape.
    pub(crate) const fn positive(name: &'static str) -> Self {
        Self::new(name, Domain::POSITIVE, 0.1, 10.0)
    }

    /// Degrees of freedom.
    pub(crate) const fn freedom(name: &'static str) -> Self {
        Self::new(name, Domain::POSITIVE, 0.5, 100.0)
    }

    /// A count of at least `least`.
    pub(crate) const fn count(name: &'static str, least: f64) -> Self {
        Self::new(name, Domain::Whole(least), least, 100.0)
    }

    /// With other names.
    pub(crate) const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// With a value for when it is left out.
    pub(crate) const fn or(self, default: f64) -> Self {
        Self { default: Some(default), ..self }
    }

    /// With another way to give it.
    pub(crate) const fn or_from(self, names: &'static [&'static str], convert: fn(f64) -> f64) -> Self {
        Self { alternative: Some(Alternative { names, convert }), ..self }
    }
}

/// Makes the law from values that are each in their domain.
type Builder = fn(&[f64]) -> Result<Box<dyn Law>, Invalid>;

/// A named family of distributions.
pub struct Family {
    /// Its name.
    pub name: &'static str,
    /// Other names, in lower case.
    pub aliases: &'static [&'static str],
    /// What it models, in a line.
    pub summary: &'static str,
    /// Its density or mass, up to a constant.
    pub formula: &'static str,
    /// Whether it is continuous or lives on the integers.
    #[doc(hidden)]
    pub grain: Grain,
    /// Its parameters, in order.
    pub parameters: &'static [Parameter],
    /// Members worth a look, with what each shows. A new choice of the family starts at the first.
    pub presets: &'static [(&'static str, &'static [f64])],
    /// Hints for fitting it to data.
    #[doc(hidden)]
    pub fitting: Fitting,
    /// Whether it is an exponential family.
    #[doc(hidden)]
    pub form: Form,
    pub(super) law: Builder,
}

impl Family {
    /// The density or mass function of the member with these parameters.
    pub(crate) fn curve(&self, values: &[f64]) -> Result<Curve, Invalid> {
        if values.len() != self.parameters.len() {
            return Err(Invalid::new(format!("{} takes {} parameters", self.name, self.parameters.len())));
        }
        for (parameter, &value) in self.parameters.iter().zip(values) {
            if let Some(complaint) = parameter.domain.complaint(value) {
                return Err(Invalid::parameter(parameter.name, complaint));
            }
        }
        Ok(Curve::new((self.law)(values)?, self.grain))
    }

    /// The member with these parameters.
    pub fn build(&self, values: &[f64]) -> Result<Dist, Invalid> {
        let curve = self.curve(values)?;
        let (low, high) = (curve.track().low, curve.track().high);
        let inside = if high.is_finite() { low.midpoint(high).floor().max(low) } else { low.max(0.0) + 1.0 };
        Ok(Dist { tabulated: low < high && curve.law().tails(inside.into()).is_none(), ..curve.into() })
    }
}

impl PartialEq for Family {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
