//! A family with some of its parameters given, such as `normal(sd=2)`.

use std::fmt;

use super::Family;
use crate::numeric::decimal::shortest;

/// A family, and those of its parameters that are known.
#[derive(Clone, Debug, PartialEq)]
pub struct Partial {
    /// The family.
    pub family: &'static Family,
    /// A value or nothing, for each parameter.
    pub known: Vec<Option<f64>>,
}

impl Partial {
    /// A family with nothing known.
    pub fn of(family: &'static Family) -> Self {
        Self { family, known: vec![None; family.parameters.len()] }
    }

    /// The positions of the parameters that are not known.
    pub fn unknown(&self) -> impl Iterator<Item = usize> {
        (0..self.known.len()).filter(|&index| self.known[index].is_none())
    }

    /// All the parameters, with these for those that are not known.
    pub fn completed(&self, rest: &[f64]) -> Vec<f64> {
        let mut rest = rest.iter().copied();
        self.known.iter().map(|known| known.or_else(|| rest.next()).unwrap_or(f64::NAN)).collect()
    }
}

impl fmt::Display for Partial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = self.family.parameters.iter().zip(&self.known);
        let given: Vec<String> =
            named.filter_map(|(own, value)| Some(format!("{}={}", own.name, shortest((*value)?)))).collect();
        if given.is_empty() {
            f.write_str(self.family.name)
        } else {
            write!(f, "{}({})", self.family.name, given.join(", "))
        }
    }
}
