//! The measures of draws of several variables, in constant memory.

use rayon::prelude::*;

use super::keys::{COVARIANCE, ENTROPY, MEAN, VARIANCES};
use super::measure::{entry_names, grid_entry, shaped, square};
use crate::analysis::keys::COUNT;
use crate::analysis::{Keyed, find_key};
use crate::dist::Invalid;
use crate::dist::multi::{MOST_SIDE, Multi, Shape};
use crate::info::About;
use crate::lang::MOST_DRAWS;
use crate::numeric::Estimate;
use crate::numeric::decimal::grouped;
use crate::numeric::definite::{Mat, Vector};
use crate::report::Entry;

static KEYS: [&About; 5] = [&COUNT, &ENTROPY, &MEAN, &COVARIANCE, &VARIANCES];
/// How many blocks are summed at a time.
const BATCH: usize = 16;

/// The sums over some draws, each less a centre. The last entry of a draw is its surprisal.
struct Sums {
    plain: Vector,
    squares: Vector,
    /// Empty unless covariances are wanted.
    products: Mat,
}

/// What a seed's draws show.
pub struct DrawSummary {
    shape: Shape,
    count: f64,
    centre: Vector,
    sums: Sums,
}

impl DrawSummary {
    /// Makes so many draws, and keeps what the keys with these names, or the usual ones, need.
    pub fn new(law: &Multi, count: usize, seed: u64, only: Option<&[String]>) -> Result<Self, Invalid> {
        let (shape, drawer) = (law.shape(), law.drawer(seed));
        let (size, most) = (shape.size(), MOST_DRAWS / shape.size().div_ceil(10));
        if !(2..=most).contains(&count) {
            return Err(Invalid::parameter("n", format!("must be from 2 to the limit of {}", grouped(most as u64))));
        }
        let asked =
            only.map(|keys| keys.iter().map(|key| find_key(&KEYS, key)).collect::<Result<Vec<_>, _>>()).transpose()?;
        let is_wanted = |about: &About, usually: bool| asked.as_ref().map_or(usually, |keys| keys.contains(&about));
        let paired = if size <= MOST_SIDE && is_wanted(&COVARIANCE, shape == Shape::Vector(size)) { size } else { 0 };
        let surprisal = |draw: &[f64]| match is_wanted(&ENTROPY, true) {
            true => law.law().surprisal(draw).map_or(f64::NAN, |own| own.value),
            false => 0.0,
        };
        let block = |index: usize| {
            let draws = drawer.block(index, count);
            let columns = draws.chunks(size).flat_map(|draw| draw.iter().copied().chain([surprisal(draw)]));
            Mat::from_iterator(size + 1, draws.len() / size, columns)
        };
        let opening = block(0);
        let centre = opening.column_mean();
        let summed = |mut offsets: Mat| {
            offsets.column_iter_mut().for_each(|mut offset| offset -= &centre);
            let products = offsets.rows(0, paired) * offsets.rows(0, paired).transpose();
            Sums { plain: offsets.column_sum(), squares: offsets.map(|own| own * own).column_sum(), products }
        };
        let (mut sums, blocks) = (summed(opening), count.div_ceil(drawer.rows));
        for first in (1..blocks).step_by(BATCH) {
            for own in (first..blocks.min(first + BATCH)).into_par_iter().map(block).map(summed).collect::<Vec<_>>() {
                sums.plain += own.plain;
                sums.squares += own.squares;
                sums.products += own.products;
            }
        }
        Ok(Self { shape, count: count as f64, centre, sums })
    }

    pub(super) fn mean(&self, at: usize) -> f64 {
        self.centre[at] + self.sums.plain[at] / self.count
    }

    fn covariance(&self, i: usize, j: usize) -> f64 {
        let product = if i == j { self.sums.squares[i] } else { self.sums.products[(i, j)] };
        (product - self.sums.plain[i] * self.sums.plain[j] / self.count) / (self.count - 1.0)
    }
}

impl Keyed for DrawSummary {
    fn all(&self) -> Vec<&'static About> {
        KEYS.into()
    }

    fn usual(&self) -> Vec<&'static About> {
        vec![&COUNT, &ENTROPY, &MEAN, if self.sums.products.is_empty() { &VARIANCES } else { &COVARIANCE }]
    }

    fn entry(&mut self, about: &'static About) -> Option<Entry> {
        let (size, names) = (self.shape.size(), entry_names(self.shape));
        let each =
            |value: &dyn Fn(usize) -> f64| Ok(shaped(self.shape, &names, &(0..size).map(value).collect::<Vec<_>>()));
        let grid = match about.key {
            "n" => return Some(Entry::exact(about, self.count)),
            "entropy" => {
                let entropy = match self.mean(size) {
                    mean if mean.is_nan() => Estimate::Unresolved("some draws round to an edge of the support".into()),
                    mean => Estimate::statistical(mean, (self.covariance(size, size).max(0.0) / self.count).sqrt()),
                };
                return Some(Entry::new(about, entropy).noted("the mean surprisal of the draws".to_string()));
            }
            "mean" => each(&|at| self.mean(at)),
            "variances" => each(&|at| self.covariance(at, at)),
            _ => square(&names, |i, j| self.covariance(i, j)),
        };
        Some(grid_entry(about, grid, 0.0))
    }
}
