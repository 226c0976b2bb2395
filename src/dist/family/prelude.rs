//! What nearly every family's file needs.

pub use rand::RngExt;

pub use super::description::{Domain, Family, Parameter};
pub(crate) use super::fitting::{self, Fitting};
pub use super::form::{Canonical, Coordinates, Form, Statistic};
pub use super::located::{Located, Standard, from_raw_moments};
pub use super::probit::Probit;
pub(super) use crate::dist::law::fill_from;
pub use crate::dist::{Interval, Invalid, Known, Law, PairForms, Rng, Sample, draw_level, stable_sum};
pub use crate::numeric::quadrature::{Grain, Landmarks};
pub(crate) use crate::numeric::solve;
pub use crate::numeric::special::{self, BetaKernel, EULER, LN_SQRT_TAU, deviance, digamma, ln_gamma, trigamma};
pub use crate::numeric::{Budget, Point, Real, Series, Tails, Wide};

/// The numbers from 0 upwards.
pub const POSITIVE: Interval = (0.0, f64::INFINITY);
