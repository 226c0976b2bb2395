//! Distributions on separate outcomes: listed atoms, and strands that run over ranges of integers.

mod atoms;
mod picker;
mod strand;

use std::sync::OnceLock;

pub use atoms::Atoms;
use picker::Picker;
pub use strand::Strand;

use super::{Invalid, Map, Rng, Sample};
use crate::numeric::decimal::brief;
use crate::numeric::{Point, Real, Tails, Wide, solve};

/// A discrete distribution on numbers. The masses of its atoms and strands sum to 1, and they may share outcomes.
#[derive(Clone, Default)]
pub struct Discrete {
    /// The listed outcomes.
    pub atoms: Atoms,
    /// The ranges of outcomes.
    pub strands: Vec<Strand>,
    picker: OnceLock<Picker>,
}

impl Discrete {
    /// A mass function on the integers.
    pub fn of_curve(curve: super::Curve) -> Self {
        Self { strands: vec![Strand::whole(curve)], ..Self::default() }
    }

    /// The observed frequencies of a sample that is not empty.
    pub fn of_sample(sample: Sample) -> Self {
        let atoms = Atoms::of_counts(sample.values, sample.counts);
        let total = atoms.total();
        Self { atoms: atoms.divided(total), ..Self::default() }
    }

    /// From atoms and strands whose masses are in the right proportion; `None` if they have no mass.
    pub fn normalised(entries: Vec<(f64, Wide)>, mut strands: Vec<Strand>) -> Option<Self> {
        strands.retain(|strand| strand.total() > Wide::ZERO);
        let unscaled = Atoms::new(entries);
        let total = unscaled.total() + strands.iter().map(Strand::total).sum::<Wide>();
        strands.iter_mut().for_each(|strand| strand.weight = strand.weight / total);
        let atoms = unscaled.divided(total);
        (total > Wide::ZERO).then(|| Self { atoms, strands, ..Self::default() })
    }

    /// The mass of an outcome.
    pub fn mass(&self, x: f64) -> Wide {
        self.atoms.mass_and_rest(x).0 + self.ln_strand_mass(x).exp()
    }

    /// Its logarithm, which keeps its digits when the mass is nearly 1.
    pub fn ln_mass(&self, x: f64) -> Wide {
        match self.atoms.mass_and_rest(x) {
            (mass, rest) if self.strands.is_empty() && mass > rest => (-rest).ln_1p(),
            (mass, _) => mass.ln().ln_add_exp(self.ln_strand_mass(x)).min(Wide::ZERO),
        }
    }

    /// The same at a place that a double may not hold, such as a draw of e¹⁰⁰⁰.
    pub fn ln_mass_at(&self, x: Point) -> Wide {
        let blurred = self.strands.iter().any(|strand| !strand.outer.is_empty()) && !x.offset.is_zero();
        if x.wide().fits() && !blurred {
            return self.ln_mass(x.get());
        }
        let on_strand = |strand: &Strand| {
            let k = strand.position(x);
            let whole = if k.wide().fits() { k.get().round().into() } else { k };
            (k.distance_from(whole).abs() < Wide::new(1e-6)).then(|| strand.ln_mass(whole))
        };
        self.strands.iter().filter_map(on_strand).fold(self.atoms.mass_and_rest(x.get()).0.ln(), Wide::ln_add_exp)
    }

    fn ln_strand_mass(&self, x: f64) -> Wide {
        let masses = self.strands.iter().filter_map(|strand| Some(strand.ln_mass(strand.index_of(x)?.into())));
        masses.fold(Wide::NEG_INFINITY, Wide::ln_add_exp)
    }

    /// The cdf and the survival function.
    pub fn tails(&self, x: Point) -> Tails {
        self.total_tails(x, Strand::tails)
    }

    /// The same, with the mass of each strand's outcomes spread halfway to their neighbours.
    pub fn smooth_tails(&self, x: Point) -> Tails {
        self.total_tails(x, Strand::smooth_tails)
    }

    fn total_tails(&self, x: Point, of_strand: fn(&Strand, Point) -> Tails) -> Tails {
        let sum = self.strands.iter().fold(self.atoms.tails(x), |sum, strand| sum + of_strand(strand, x));
        Tails::from_masses(sum.below, sum.above)
    }

    /// The least and the greatest outcome that has mass, or their limits.
    pub fn range(&self) -> (f64, f64) {
        let mut live = self.atoms.entries().filter(|(_, mass)| !mass.is_zero()).map(|(outcome, _)| (outcome, outcome));
        let ends =
            [live.clone().next(), live.next_back()].into_iter().flatten().chain(self.strands.iter().map(Strand::range));
        ends.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), own| (low.min(own.0), high.max(own.1)))
    }

    /// The least outcome at which the cdf reaches `level`. It is infinite if that is past the range of doubles.
    pub fn quantile(&self, level: Tails) -> f64 {
        let (low, high) = self.range();
        if level.least().is_zero() {
            return if level.is_lower() { low } else { high };
        }
        let reached = |x: f64| self.tails(x.into()).reaches(level);
        let outcomes = self.atoms.outcomes();
        let atom = outcomes.get(outcomes.partition_point(|&x| !reached(x))).copied();
        let on_strand = |strand: &Strand| {
            let sign = if strand.is_rising() { 1.0 } else { -1.0 };
            let (first, last) = if sign > 0.0 { (strand.low, strand.high) } else { (-strand.high, -strand.low) };
            strand.number(sign * solve::least_whole_where(|k| reached(strand.number(sign * k)), first, last))
        };
        self.strands.iter().map(on_strand).filter(|&x| reached(x)).chain(atom).fold(high, f64::min)
    }

    /// Whether every outcome is a whole number.
    pub fn is_whole(&self) -> bool {
        self.strands.iter().all(Strand::is_whole) && self.atoms.outcomes().iter().all(|x| x.fract() == 0.0)
    }

    /// The outcome closest to a place.
    pub fn nearest(&self, x: f64) -> Option<f64> {
        let outcomes = self.atoms.outcomes();
        let listed =
            outcomes[outcomes.partition_point(|&outcome| outcome < x).saturating_sub(1)..].iter().take(2).copied();
        let on_strand =
            |strand: &Strand| strand.number(strand.position(x.into()).get().round().clamp(strand.low, strand.high));
        listed
            .chain(self.strands.iter().map(on_strand))
            .filter(|outcome| outcome.is_finite())
            .min_by(|a, b| (a - x).abs().total_cmp(&(b - x).abs()))
    }

    /// How many outcomes lie from `low` to `high`, at most.
    pub fn count_within(&self, low: f64, high: f64) -> f64 {
        let outcomes = self.atoms.outcomes();
        let atoms = outcomes.partition_point(|&x| x <= high).saturating_sub(outcomes.partition_point(|&x| x < low));
        atoms as f64
            + self.strands.iter().filter_map(|strand| strand.within(low, high)).map(|part| part.count()).sum::<f64>()
    }

    /// The outcomes from `low` to `high` with their masses. [`count_within`](Self::count_within) says how many.
    pub fn list_within(&self, low: f64, high: f64) -> Atoms {
        let listed = self
            .atoms
            .entries_from(self.atoms.outcomes().partition_point(|&x| x < low))
            .take_while(|(x, _)| *x <= high);
        let parts = self.strands.iter().filter_map(|strand| strand.within(low, high));
        Atoms::new(listed.chain(parts.flat_map(|part| part.entries())))
    }

    /// Every outcome with its mass, if there are at most `most` and doubles tell them apart.
    pub fn list(&self, most: usize) -> Option<Atoms> {
        let (low, high) = (f64::NEG_INFINITY, f64::INFINITY);
        let all = (self.count_within(low, high) <= most as f64).then(|| self.list_within(low, high))?;
        self.strands.iter().all(|strand| strand.count() <= all.outcomes().len() as f64).then_some(all)
    }

    /// The law of `map(X)`.
    pub fn mapped(&self, map: Map) -> Result<Self, Invalid> {
        let live = self.atoms.entries().filter(|(x, mass)| !mass.is_zero() || map.of_number(*x).is_finite());
        let entries: Vec<_> = live.map(|(x, mass)| (map.of_number(x), mass)).collect();
        let clash = entries.windows(2).find(|pair| pair[0].0 == pair[1].0 && map != Map::Abs).map(|pair| pair[0].0);
        if let Some(image) = clash.or(entries.iter().map(|entry| entry.0).find(|image| !image.is_finite())) {
            return Err(Invalid::new(format!(
                "the mapped outcomes near {} are past the range or the precision of a double",
                brief(image, 6)
            )));
        }
        let mut strands = Vec::new();
        for strand in &self.strands {
            if !map.breaks_at_zero() {
                strands.push(strand.clone().mapped(map));
                continue;
            }
            // Zero has no mass under a negative power, and must not be walked through.
            let least_positive = if map.is_falling() { f64::MIN_POSITIVE } else { 0.0 };
            let sides =
                [strand.within(f64::NEG_INFINITY, -f64::MIN_POSITIVE), strand.within(least_positive, f64::INFINITY)];
            let maps = if map == Map::Abs { [Some(Map::NEGATE), None] } else { [Some(map); 2] };
            strands.extend(
                sides.into_iter().zip(maps).filter_map(|(side, map)| Some(map.into_iter().fold(side?, Strand::mapped))),
            );
        }
        Ok(Self { atoms: Atoms::new(entries), strands, ..Self::default() })
    }

    /// One draw.
    pub fn draw(&self, rng: &mut Rng) -> Point {
        self.picker.get_or_init(|| Picker::new(self)).draw(rng)
    }

    /// As many of the same draws as there is room for.
    pub fn fill(&self, rng: &mut Rng, draws: &mut [f64]) {
        self.picker.get_or_init(|| Picker::new(self)).fill(self.as_curve(), rng, draws);
    }

    /// The mass function, if this is one on the integers and nothing more.
    pub fn as_curve(&self) -> Option<&super::Curve> {
        let [strand] = self.strands.as_slice() else { return None };
        let track = strand.curve.track();
        let plain = strand.outer.is_empty() && (strand.stride, strand.shift) == (1.0, 0.0);
        (plain && (strand.low, strand.high) == (track.low, track.high) && self.atoms.outcomes().is_empty())
            .then_some(&strand.curve)
    }
}
