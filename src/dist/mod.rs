//! Distributions: the named families, tables, everything built from them, and in [`multi`] those of several variables.

mod compose;
mod curve;
mod derived;
mod discrete;
pub mod family;
mod known;
mod labels;
mod law;
mod map;
pub mod multi;
mod sample;
mod sampling;

use std::fmt;
use std::sync::Arc;

pub(crate) use compose::MOST_OUTCOMES;
pub(crate) use curve::{Curve, Ladder, rounding_of};
pub(crate) use derived::Total;
pub(crate) use discrete::{Atoms, Discrete, Strand};
#[doc(hidden)]
pub use known::Known;
pub(crate) use known::{PairForms, Twin, stable_sum};
pub use labels::Labels;
pub(crate) use labels::Numbering;
pub use law::Rng;
#[doc(hidden)]
pub use law::draw_level;
pub(crate) use law::{Interval, Law};
#[doc(hidden)]
pub use map::Map;
pub use sample::Sample;
#[doc(hidden)]
pub use sampling::{BLOCK, block_rng};

use crate::numeric::{Point, Real, Tails, Wide, decimal};

/// Why a distribution cannot be made.
#[derive(Clone, Debug, PartialEq)]
pub struct Invalid {
    /// What is wrong, as a clause.
    pub message: String,
    /// The parameter at fault, if one is.
    pub parameter: Option<&'static str>,
}

impl Invalid {
    /// A fault in no one parameter.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), parameter: None }
    }

    /// A fault in a parameter. The message is what follows its name.
    pub(crate) fn parameter(name: &'static str, complaint: impl fmt::Display) -> Self {
        Self { message: format!("{name} {complaint}"), parameter: Some(name) }
    }

    /// Refuses the ends of an interval unless they are `in_order`.
    fn unless_ordered(low: f64, high: f64, in_order: bool) -> Result<(), Self> {
        let complaint = || format!("({}) must be below high ({})", decimal::shortest(low), decimal::shortest(high));
        in_order.then_some(()).ok_or_else(|| Self::parameter("low", complaint()))
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Invalid {}

/// The two kinds of distribution.
#[derive(Clone)]
#[doc(hidden)]
pub enum Body {
    /// One with a density.
    Continuous(Curve),
    /// One with separate outcomes.
    Discrete(Arc<Discrete>),
}

/// A distribution of one variable. It is cheap to clone.
#[derive(Clone)]
pub struct Dist {
    /// Its density or its outcomes.
    #[doc(hidden)]
    pub body: Body,
    /// The names of the outcomes 0, 1, …, when they are labels and not numbers.
    pub labels: Option<Arc<Labels>>,
    /// Its measures in closed form.
    #[doc(hidden)]
    pub known: Known,
    /// Whether its cdf, or the constant that normalises it, comes from quadrature.
    #[doc(hidden)]
    pub tabulated: bool,
}

impl Dist {
    /// Whether the two are clones of one distribution.
    pub(crate) fn is(&self, other: &Self) -> bool {
        let shares_body = match (&self.body, &other.body) {
            (Body::Continuous(own), Body::Continuous(other)) => std::ptr::eq(own.track(), other.track()),
            (Body::Discrete(own), Body::Discrete(other)) => Arc::ptr_eq(own, other),
            _ => false,
        };
        shares_body && self.labels == other.labels
    }

    /// Its density, if it has one.
    #[doc(hidden)]
    pub fn curve(&self) -> Option<&Curve> {
        match &self.body {
            Body::Continuous(curve) => Some(curve),
            Body::Discrete(_) => None,
        }
    }

    /// Its outcomes, if it is discrete.
    #[doc(hidden)]
    pub fn discrete(&self) -> Option<&Discrete> {
        match &self.body {
            Body::Continuous(_) => None,
            Body::Discrete(discrete) => Some(discrete),
        }
    }

    /// A share in its outcomes, if it is discrete.
    pub(crate) fn shared_discrete(&self) -> Option<Arc<Discrete>> {
        match &self.body {
            Body::Continuous(_) => None,
            Body::Discrete(discrete) => Some(discrete.clone()),
        }
    }

    /// The logarithm of the density or mass at a place.
    pub fn ln_density(&self, x: Point) -> Wide {
        match &self.body {
            Body::Continuous(curve) => curve.ln_density(x),
            Body::Discrete(discrete) => discrete.ln_mass_at(x),
        }
    }

    /// The cdf and the survival function at a place.
    pub fn tails(&self, x: Point) -> Tails {
        match &self.body {
            Body::Continuous(curve) => curve.tails(x),
            Body::Discrete(discrete) => discrete.tails(x),
        }
    }

    /// A bound on the relative error of the smaller side of [`tails`](Self::tails) at a place.
    pub(crate) fn tails_error(&self, x: Point, tails: Tails) -> f64 {
        let own = if self.tabulated { 1e-11 } else { 2e-14 } + rounding_of(tails.least().ln());
        let Some(curve) = self.curve().filter(|_| !tails.least().is_zero()) else { return own };
        // The rounding of x itself moves the cdf by the density times that much.
        let reach = if self.known.frame.is_some_and(|frame| frame.loc == x.anchor) { x.offset } else { x.wide() };
        let slide = (curve.ln_density(x).exp() * reach.abs() / tails.least()).get();
        // At a pole itself the density's noise is unbounded, and says nothing of the cdf's.
        let noise = Some(curve.noise(x)).filter(|&noise| noise < 1e-3 || !x.offset.is_zero()).unwrap_or(0.0).min(1.0);
        own + noise + 2.0 * f64::EPSILON * slide.min(1e4)
    }

    /// The least place at which the cdf reaches `level`.
    pub fn quantile(&self, level: Tails) -> Point {
        match &self.body {
            Body::Continuous(curve) => curve.quantile(level),
            Body::Discrete(discrete) => discrete.quantile(level).into(),
        }
    }

    /// The least and the greatest value that it takes, or their limits.
    pub fn range(&self) -> Interval {
        match &self.body {
            Body::Continuous(curve) => (curve.track().low, curve.track().high),
            Body::Discrete(discrete) => discrete.range(),
        }
    }

    /// About how many plain densities one evaluation costs.
    pub(crate) fn cost(&self) -> usize {
        match &self.body {
            Body::Continuous(curve) => curve.cost(),
            Body::Discrete(discrete) => {
                1 + discrete.strands.iter().map(|strand| strand.curve.cost() + strand.outer.len()).sum::<usize>()
            }
        }
    }

    /// The same for one evaluation of its cdf.
    pub(crate) fn cdf_cost(&self) -> usize {
        self.cost() * if self.tabulated { 8 } else { 1 }
    }

    /// An outcome as a user would write it: its label, or its number.
    pub fn name_of(&self, outcome: f64) -> String {
        let label = self.labels.as_ref().and_then(|labels| labels.get(outcome as usize));
        label.map_or_else(|| decimal::shortest(outcome), String::from)
    }
}
