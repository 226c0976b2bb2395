//! A member of a named family that an inference turned out to give.

use crate::dist::family::{self, Family};
use crate::dist::{Dist, Interval, Invalid, Map};

/// A member of a family, stretched and moved, and perhaps cut off.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// The family.
    pub family: &'static Family,
    /// Its parameters.
    pub values: Vec<f64>,
    /// The scale and the shift.
    pub frame: (f64, f64),
    /// The ends that it is truncated to, if it is.
    pub cut: Option<Interval>,
}

impl Placed {
    /// A member as it is, by the name of a family in the registry.
    pub(super) fn named(name: &str, values: &[f64]) -> Self {
        let family = family::find(name).expect("the family is in the registry");
        Self { family, values: values.into(), frame: (1.0, 0.0), cut: None }
    }

    /// The distribution, before any cut.
    pub(super) fn uncut(&self) -> Result<Dist, Invalid> {
        self.family.build(&self.values)?.mapped(Map::Affine { scale: self.frame.0, shift: self.frame.1 })
    }
}
