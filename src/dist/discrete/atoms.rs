//! Outcomes that are listed one by one.

use crate::numeric::{Point, Tails, Wide};

/// Distinct outcomes in rising order, with their masses, which may be 0 and need not sum to 1.
#[derive(Clone, Debug, Default)]
pub struct Atoms {
    outcomes: Vec<f64>,
    masses: Vec<Wide>,
    /// The mass before and from each index, one more than there are outcomes.
    sides: Vec<Tails>,
}

/// Running sums, with Kahan's compensation so that a million equal masses still add up to 1.
fn running<'a>(masses: impl Iterator<Item = &'a Wide>) -> Vec<Wide> {
    let (mut sum, mut lost) = (Wide::ZERO, Wide::ZERO);
    let sums = masses.map(|&mass| {
        let (corrected, before) = (mass - lost, sum);
        sum = sum + corrected;
        lost = if sum.fits() { (sum - before) - corrected } else { Wide::ZERO };
        sum
    });
    [Wide::ZERO].into_iter().chain(sums).collect()
}

impl Atoms {
    /// From outcomes and masses in any order. The masses of equal outcomes are added.
    pub fn new(entries: impl IntoIterator<Item = (f64, Wide)>) -> Self {
        let mut entries: Vec<(f64, Wide)> = entries.into_iter().map(|(outcome, mass)| (outcome + 0.0, mass)).collect();
        entries.sort_by(|a, b| a.0.total_cmp(&b.0));
        let merged =
            entries.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.iter().map(|entry| entry.1).sum::<Wide>()));
        let (outcomes, masses): (Vec<f64>, Vec<Wide>) = merged.unzip();
        let (before, from) = (running(masses.iter()), running(masses.iter().rev()));
        let sides =
            before.into_iter().zip(from.into_iter().rev()).map(|(below, above)| Tails { below, above }).collect();
        Self { outcomes, masses, sides }
    }

    /// The outcomes.
    pub fn outcomes(&self) -> &[f64] {
        &self.outcomes
    }

    /// Each outcome with its mass.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (f64, Wide)> + Clone {
        self.outcomes.iter().copied().zip(self.masses.iter().copied())
    }

    /// The sum of the masses.
    pub fn total(&self) -> Wide {
        self.sides(0).above
    }

    /// The mass of the outcomes before an index, and of the rest.
    pub fn sides(&self, index: usize) -> Tails {
        self.sides.get(index).copied().unwrap_or(Tails { below: Wide::ZERO, above: Wide::ZERO })
    }

    /// The mass of an outcome, and the mass of all the others.
    pub fn mass_and_rest(&self, x: f64) -> (Wide, Wide) {
        match self.outcomes.binary_search_by(|outcome| outcome.total_cmp(&(x + 0.0))) {
            Ok(index) => (self.masses[index], self.sides[index].below + self.sides[index + 1].above),
            Err(_) => (Wide::ZERO, self.total()),
        }
    }

    /// The mass up to and including a place, and the rest.
    pub fn tails(&self, x: Point) -> Tails {
        self.sides(self.outcomes.partition_point(|&outcome| !x.minus(outcome).is_negative()))
    }
}
