//! Seeded samples for the tests of inference.

use entroscope::data::{Column, Values};
use entroscope::dist::{Dist, family};
use entroscope::infer::Sample;

/// A member of a family.
pub fn law(name: &str, parameters: &[f64]) -> Dist {
    family::find(name).unwrap().build(parameters).unwrap()
}

/// So many draws.
pub fn draws(source: &Dist, size: usize, seed: u64) -> Vec<f64> {
    source.draws(seed).take(size).map(|x| x.get()).collect()
}

/// Some numbers, counted.
pub fn column(values: impl Into<Vec<f64>>) -> Column {
    Column::from_numbers("x", values.into())
}

/// The numbers of a column.
pub fn sample(column: &Column) -> Sample<'_> {
    match &column.values {
        Values::Numbers { values, counts } => Sample { values, counts },
        Values::Labels { .. } => panic!("{} holds labels", column.name),
    }
}
