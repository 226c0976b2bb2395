//! Drawing from atoms and strands by Walker's alias method, with one random word for a listed outcome.

use std::hint::select_unpredictable;

use super::{Discrete, Strand};
use crate::dist::Rng;
use crate::dist::law::fill_from;
use crate::numeric::{Point, Tails, Wide};

/// The most outcomes of a strand that are listed.
const MOST_LISTED: f64 = 8192.0;
/// The greatest share of a strand that may lie outside its list, since a draw there has to invert the cdf.
const MOST_UNLISTED: f64 = 1e-5;

#[derive(Clone)]
pub struct Picker {
    listed: Vec<f64>,
    /// What is not listed, each with the share of its curve's mass that it keeps.
    strands: Vec<(Strand, f64)>,
    /// Equally likely cells. Each is split, at a share of 2⁶⁴, between its own choice and another.
    cells: Vec<(u64, usize)>,
}

impl Picker {
    pub fn new(discrete: &Discrete) -> Self {
        let (mut entries, mut strands) = (Vec::from_iter(discrete.atoms.entries()), Vec::new());
        for strand in &discrete.strands {
            let (core, rest) = core_of(strand).unwrap_or_else(|| (Vec::new(), vec![(strand.clone(), strand.total())]));
            entries.extend(core);
            strands.extend(rest);
        }
        let masses = entries.iter().map(|entry| entry.1).chain(strands.iter().map(|strand| strand.1));
        let cells = alias_cells(masses.map(Wide::get).collect());
        let with_share = |(strand, total): (Strand, Wide)| {
            let share = (total / strand.weight).get();
            (strand, share)
        };
        let listed = entries.into_iter().map(|entry| entry.0).collect();
        Self { listed, strands: strands.into_iter().map(with_share).collect(), cells }
    }

    #[inline(always)]
    fn choose(&self, rng: &mut Rng) -> usize {
        let spot = u128::from(rand::Rng::next_u64(rng)) * self.cells.len() as u128;
        let cell = (spot >> 64) as usize;
        select_unpredictable((spot as u64) < self.cells[cell].0, cell, self.cells[cell].1)
    }

    #[inline(never)]
    fn draw_unlisted(&self, choice: usize, rng: &mut Rng) -> Point {
        let (strand, share) = &self.strands[choice - self.listed.len()];
        strand.draw(*share, rng)
    }

    pub fn draw(&self, rng: &mut Rng) -> Point {
        let choice = if self.cells.len() > 1 { self.choose(rng) } else { 0 };
        self.listed.get(choice).map_or_else(|| self.draw_unlisted(choice, rng), |&x| x.into())
    }

    /// `whole` is the mass function, if the distribution is nothing more.
    pub fn fill(&self, whole: Option<&crate::dist::Curve>, rng: &mut Rng, draws: &mut [f64]) {
        if self.cells.len() > 1 {
            fill_from(rng, draws, |rng| {
                let choice = self.choose(rng);
                Some(self.listed.get(choice).copied().unwrap_or_else(|| self.draw_unlisted(choice, rng).get()))
            });
        } else if !whole.is_some_and(|curve| self.listed.is_empty() && curve.law().fill(rng, draws)) {
            draws.fill_with(|| self.draw(rng).get());
        }
    }
}

/// Outcomes with their masses, and strands with their totals.
type Split = (Vec<(f64, Wide)>, Vec<(Strand, Wide)>);

/// The outcomes around a strand's middle, and the two ends beyond them. A sampler of its own is given up only if
/// those ends hold next to nothing.
fn core_of(strand: &Strand) -> Option<Split> {
    let is_direct = strand.draws_directly();
    let (middle, reach) = match strand.curve.known().moments.map(|own| own.map(Wide::get)) {
        [mean, variance, ..] if is_direct => (mean?, 10.0 * variance?.sqrt() + 10.0),
        _ => (strand.index_reaching(Tails::HALF), MOST_LISTED / 16.0),
    };
    let (low, high) = ((middle - reach).floor().max(strand.low), (middle + reach).ceil().min(strand.high));
    if !(strand.outer.is_empty() && (0.0..MOST_LISTED).contains(&(high - low)) && high.abs() < 1e15) {
        return None;
    }
    let part = |low, high| Strand { low, high, ..strand.clone() };
    let ends = [part(strand.low, low - 1.0), part(high + 1.0, strand.high)].into_iter().filter(|end| end.count() > 0.0);
    let ends: Vec<(Strand, Wide)> = ends.map(|end| (end.clone(), end.total())).collect();
    (!is_direct || ends.iter().map(|end| end.1).sum::<Wide>() < strand.total() * MOST_UNLISTED)
        .then(|| (part(low, high).entries(), ends))
}

/// Vose's construction: a choice with less than a cell's worth is topped up by one with more.
fn alias_cells(mut masses: Vec<f64>) -> Vec<(u64, usize)> {
    let unit = masses.len() as f64 / masses.iter().sum::<f64>();
    masses.iter_mut().for_each(|mass| *mass *= unit);
    let mut cells: Vec<(u64, usize)> = (0..masses.len()).map(|own| (0, own)).collect();
    let (mut short, mut tall): (Vec<usize>, Vec<usize>) = (0..masses.len()).partition(|&own| masses[own] < 1.0);
    while let Some((own, &other)) = short.pop().zip(tall.last()) {
        cells[own] = ((masses[own] * 2f64.powi(64)) as u64, other);
        masses[other] = (masses[other] - 1.0) + masses[own];
        if masses[other] < 1.0 {
            short.extend(tall.pop());
        }
    }
    cells
}
