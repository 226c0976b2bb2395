//! Distributions of several variables: vectors, points of a sphere or a simplex, and matrices.
//!
//! A value is a slice of numbers; a matrix goes row by row.

mod algebra;
mod dirichlet;
mod drawer;
mod elliptical;
mod families;
mod input;
mod matrix_normal;
mod multinomial;
mod natural;
mod sphere;
mod wishart;

pub(crate) use dirichlet::Dirichlet;
pub(crate) use elliptical::{Elliptical, Spectrum};
pub(crate) use families::MultiFamily;
#[doc(hidden)]
pub use families::{MULTI_FAMILIES, find};
#[doc(hidden)]
pub use input::MOST_LENGTH;
pub use input::Shape;
pub(crate) use input::{Array, MOST_SIDE};
pub(crate) use matrix_normal::MatrixNormal;
pub(crate) use multinomial::Multinomial;
pub(crate) use sphere::VonMisesFisher;
pub(crate) use wishart::Wishart;

use super::{Curve, Invalid, Rng, family};
use crate::numeric::{Estimate, Noisy};

/// A closed form, or the result in its place where it is no double.
pub type Closed<T = Noisy> = Result<T, Estimate>;

/// The covariance of the entries at two positions of a value.
pub(crate) type Covariance<'a> = Box<dyn Fn(usize, usize) -> f64 + 'a>;

/// Fills a slice with whole draws.
pub(crate) type Sampler<'a> = Box<dyn Fn(&mut Rng, &mut [f64]) + Sync + 'a>;

/// Draws from one distribution, and gives the logarithm of its density there over another's.
pub(crate) type Contest<'a> = Box<dyn Fn(&mut Rng) -> f64 + Sync + 'a>;

/// How far a point's length or sum may be from 1, for it to count as on the sphere or the simplex.
pub(crate) const ON_SURFACE: f64 = 1e-9;

/// What each family of several variables knows about itself.
pub trait MultiLaw: Sync {
    /// The shape of a value.
    fn shape(&self) -> Shape;
    /// The entropy in nats.
    fn entropy(&self) -> Noisy;
    /// The mean.
    fn mean(&self) -> Closed<Vec<f64>>;
    /// The covariances.
    fn covariance(&self) -> Closed<Covariance<'_>>;
    /// The entropies of the entries, summed, less the entropy of the whole.
    fn total_correlation(&self) -> Closed;
    /// −ln of the density or the mass at a value of the right shape.
    fn surprisal(&self, x: &[f64]) -> Closed;
    /// Its sampler.
    fn sampler(&self) -> Sampler<'_>;
}

/// A distribution of several variables.
#[derive(Clone, Debug)]
pub enum Multi {
    /// A normal or a t.
    Elliptical(Elliptical),
    /// A direction.
    Sphere(VonMisesFisher),
    /// Shares that sum to 1.
    Dirichlet(Dirichlet),
    /// Counts with a fixed total.
    Multinomial(Multinomial),
    /// A matrix of normal entries.
    MatrixNormal(MatrixNormal),
    /// A positive definite matrix: a Wishart or an inverse Wishart.
    Wishart(Wishart),
}

impl Multi {
    /// Its maths.
    pub fn law(&self) -> &dyn MultiLaw {
        match self {
            Self::Elliptical(law) => law,
            Self::Sphere(law) => law,
            Self::Dirichlet(law) => law,
            Self::Multinomial(law) => law,
            Self::MatrixNormal(law) => law,
            Self::Wishart(law) => law,
        }
    }

    /// The shape of a value.
    pub fn shape(&self) -> Shape {
        self.law().shape()
    }

    /// It, if it is a multivariate normal.
    pub(crate) fn normal(&self) -> Option<&Elliptical> {
        if let Self::Elliptical(law) = self { law.is_normal().then_some(law) } else { None }
    }

    /// A bound on the error of its mean and its covariances, as a share of the largest entry.
    pub(crate) fn doubt(&self) -> f64 {
        if let Self::Elliptical(law) = self { law.doubt } else { 0.0 }
    }
}

/// A sampler that makes one draw of `size` numbers at a time.
fn one_by_one<'a>(size: usize, draw: impl Fn(&mut Rng, &mut [f64]) + Sync + 'a) -> Sampler<'a> {
    Box::new(move |rng, values| values.chunks_mut(size).for_each(|value| draw(rng, value)))
}

/// A member of a family of one variable, for its sampler.
fn member(name: &str, values: &[f64]) -> Curve {
    let curve = family::find(name).ok_or_else(|| Invalid::new(name)).and_then(|family| family.curve(values));
    curve.expect("the parameters were checked when the distribution was made")
}

/// The gamma distribution with this shape and rate 1.
fn gamma(shape: f64) -> Curve {
    member("gamma", &[shape.max(1e-300), 1.0])
}

fn normal_draw(rng: &mut Rng) -> f64 {
    rand::RngExt::sample(rng, rand_distr::StandardNormal)
}

fn tied(how: &str) -> Estimate {
    Estimate::infinite(format!("the coordinates {how}, so the others fix the last"))
}
