//! Units of information.

use std::f64::consts::{LN_2, LN_10};

use crate::numeric::Estimate;

/// The base of the logarithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    /// Base 2.
    #[default]
    Bits,
    /// Base e.
    Nats,
    /// Base 10.
    Hartleys,
}

impl Unit {
    /// Every unit.
    pub const ALL: [Self; 3] = [Self::Bits, Self::Nats, Self::Hartleys];

    /// Its name, in the plural.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bits => "bits",
            Self::Nats => "nats",
            Self::Hartleys => "hartleys",
        }
    }

    /// The unit with this name.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|unit| unit.name().eq_ignore_ascii_case(name))
    }

    /// How many nats one of it is.
    pub fn nats(self) -> f64 {
        match self {
            Self::Bits => LN_2,
            Self::Nats => 1.0,
            Self::Hartleys => LN_10,
        }
    }

    /// Its name to a power of 0, 1 or 2.
    pub(crate) fn raised(self, power: i32) -> String {
        match power {
            0 => String::new(),
            1 => self.name().into(),
            _ => format!("{}²", self.name()),
        }
    }

    /// A value in nats to this power, in this unit.
    pub fn convert(self, estimate: Estimate, power: i32) -> Estimate {
        let size = self.nats().powi(power);
        match estimate {
            Estimate::Finite { value, method, error } => {
                Estimate::Finite { value: value / size, method, error: error / size }
            }
            other => other,
        }
    }

    /// The next one, round and round.
    pub(crate) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}
