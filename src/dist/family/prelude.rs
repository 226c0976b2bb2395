//! What nearly every family's file needs.

pub(crate) use rand::RngExt;

pub(crate) use super::description::{Domain, Family, Parameter};
pub(crate) use super::fitting::{self, Fitting};
pub(crate) use super::form::{Canonical, Coordinates, Form, Statistic};
pub(crate) use super::located::{Located, Standard, from_raw_moments};
pub(crate) use super::probit::Probit;
pub(super) use crate::dist::law::fill_from;
pub(crate) use crate::dist::{Interval, Invalid, Known, Law, PairForms, Rng, Sample, draw_level, stable_sum};
pub(crate) use crate::numeric::quadrature::{Grain, Landmarks};
pub(crate) use crate::numeric::solve;
pub(crate) use crate::numeric::special::{self, BetaKernel, EULER, LN_SQRT_TAU, deviance, digamma, ln_gamma, trigamma};
pub(crate) use crate::numeric::{Budget, Point, Real, Series, Tails, Wide};

/// The numbers from 0 upwards.
pub const POSITIVE: Interval = (0.0, f64::INFINITY);
