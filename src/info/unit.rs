//! Units of information.

use std::f64::consts::{LN_2, LN_10};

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
    pub fn named(name: &str) -> Option<Self> {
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

    /// The next one, round and round.
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}
