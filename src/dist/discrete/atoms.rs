//! Outcomes that are listed one by one.

use std::borrow::Cow;

use crate::numeric::{Point, Tails, Wide};

/// Numbers that take the room of doubles unless one of them needs more.
#[derive(Clone, Debug)]
enum Packed {
    Plain(Vec<f64>),
    Wide(Vec<Wide>),
}

impl Default for Packed {
    fn default() -> Self {
        Self::Plain(Vec::new())
    }
}

impl Packed {
    fn push(&mut self, value: Wide) {
        match self {
            Self::Plain(values) if value.fits() => values.push(value.get()),
            Self::Plain(values) => {
                *self = Self::Wide(values.iter().map(|&plain| plain.into()).chain([value]).collect())
            }
            Self::Wide(values) => values.push(value),
        }
    }

    /// The number at an index, or 0 past the end.
    #[inline]
    fn get(&self, index: usize) -> Wide {
        match self {
            Self::Plain(values) => values.get(index).map_or(Wide::ZERO, |&plain| plain.into()),
            Self::Wide(values) => values.get(index).copied().unwrap_or_default(),
        }
    }

    /// Running sums, with Kahan's compensation so that a million equal masses still add up to 1.
    fn running(masses: impl Iterator<Item = Wide>) -> Self {
        let (mut sums, mut sum, mut lost) =
            (Self::Plain(Vec::with_capacity(masses.size_hint().0)), Wide::ZERO, Wide::ZERO);
        for mass in masses {
            let (corrected, before) = (mass - lost, sum);
            sum = sum + corrected;
            lost = if sum.fits() { (sum - before) - corrected } else { Wide::ZERO };
            sums.push(sum);
        }
        sums
    }
}

/// Distinct outcomes in rising order, with their masses, which may be 0 and need not sum to 1.
#[derive(Clone, Debug, Default)]
pub struct Atoms {
    outcomes: Vec<f64>,
    masses: Packed,
    /// The running sums of the masses from the left, and from the right.
    sums: [Packed; 2],
    /// What the masses and their sums are divided by as they are read.
    divisor: Option<Wide>,
    has_zeros: bool,
}

impl Atoms {
    /// From outcomes and masses in any order. The masses of equal outcomes are added.
    pub fn new(entries: impl IntoIterator<Item = (f64, Wide)>) -> Self {
        let mut entries: Vec<(f64, Wide)> = entries.into_iter().map(|(outcome, mass)| (outcome + 0.0, mass)).collect();
        entries.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut outcomes, mut masses) = (Vec::with_capacity(entries.len()), Packed::default());
        for run in entries.chunk_by(|a, b| a.0 == b.0) {
            outcomes.push(run[0].0);
            masses.push(run.iter().map(|entry| entry.1).sum());
        }
        drop(entries);
        Self::summed(outcomes, masses)
    }

    /// From distinct outcomes in rising order, and a count for each.
    pub fn of_counts(outcomes: &[f64], counts: &[f64]) -> Self {
        Self::summed(outcomes.iter().map(|outcome| outcome + 0.0).collect(), Packed::Plain(counts.to_vec()))
    }

    fn summed(outcomes: Vec<f64>, masses: Packed) -> Self {
        let each = || (0..outcomes.len()).map(|index| masses.get(index));
        let (sums, has_zeros) = ([Packed::running(each()), Packed::running(each().rev())], each().any(Wide::is_zero));
        Self { outcomes, masses, sums, divisor: None, has_zeros }
    }

    /// Those that have mass.
    pub fn without_zeros(&self) -> Cow<'_, Self> {
        if !self.has_zeros {
            return Cow::Borrowed(self);
        }
        let entries = self.outcomes.iter().enumerate().map(|(index, &x)| (x, self.masses.get(index)));
        Cow::Owned(Self { divisor: self.divisor, ..Self::new(entries.filter(|(_, mass)| !mass.is_zero())) })
    }

    /// The same with every mass divided by a number.
    pub fn divided(self, divisor: Wide) -> Self {
        Self { divisor: Some(self.divisor.map_or(divisor, |own| own * divisor)), ..self }
    }

    #[inline]
    fn read(&self, values: &Packed, index: usize) -> Wide {
        self.divisor.map_or(values.get(index), |divisor| values.get(index) / divisor)
    }

    /// The outcomes.
    pub fn outcomes(&self) -> &[f64] {
        &self.outcomes
    }

    /// Each outcome with its mass.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (f64, Wide)> + Clone {
        self.entries_from(0)
    }

    /// The same from an index on.
    pub fn entries_from(&self, first: usize) -> impl DoubleEndedIterator<Item = (f64, Wide)> + Clone {
        (first..self.outcomes.len()).map(|index| (self.outcomes[index], self.read(&self.masses, index)))
    }

    /// The sum of the masses.
    pub fn total(&self) -> Wide {
        self.sides(0).above
    }

    /// The mass of the outcomes before an index, and of the rest.
    #[inline]
    pub fn sides(&self, index: usize) -> Tails {
        let [below, above] = [(0, index), (1, self.outcomes.len() - index)]
            .map(|(end, count)| self.read(&self.sums[end], count.wrapping_sub(1)));
        Tails { below, above }
    }

    /// The mass of an outcome, and the mass of all the others.
    pub fn mass_and_rest(&self, x: f64) -> (Wide, Wide) {
        match self.outcomes.binary_search_by(|outcome| outcome.total_cmp(&(x + 0.0))) {
            Ok(index) => (self.read(&self.masses, index), self.sides(index).below + self.sides(index + 1).above),
            Err(_) => (Wide::ZERO, self.total()),
        }
    }

    /// The mass up to and including a place, and the rest.
    pub fn tails(&self, x: Point) -> Tails {
        self.sides(self.outcomes.partition_point(|&outcome| !x.minus(outcome).is_negative()))
    }
}
