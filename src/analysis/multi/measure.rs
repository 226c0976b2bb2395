//! The measures of one distribution of several variables.

use super::keys::{self, *};
use crate::analysis::Keyed;
use crate::analysis::solved::LOG_PARTITION;
use crate::dist::Invalid;
use crate::dist::multi::{Array, Closed, MOST_SIDE, Multi, Shape};
use crate::info::About;
use crate::lang::{MultiSpec, Several};
use crate::numeric::decimal::grouped;
use crate::numeric::{Estimate, NEGLIGIBLE, Noisy, Real};
use crate::report::{Entry, Grid, Report};

/// One distribution being measured.
pub struct MultiMeasuring<'a> {
    law: &'a Multi,
    /// The name of each entry of a value.
    names: Vec<String>,
    at: Option<Vec<f64>>,
}

fn places(count: usize) -> Vec<String> {
    (1..=count).map(|place| place.to_string()).collect()
}

/// The name of each entry of a value: its place, or its row and column.
pub(super) fn entry_names(shape: Shape) -> Vec<String> {
    match shape {
        Shape::Matrix(_, width) => {
            (0..shape.size()).map(|at| format!("{},{}", at / width + 1, at % width + 1)).collect()
        }
        _ => places(shape.size()),
    }
}

/// Numbers in the shape of a value.
pub(super) fn shaped(shape: Shape, names: &[String], values: &[f64]) -> Grid {
    match shape {
        Shape::Matrix(rows, width) => Grid::matrix([&places(rows), &places(width)], |i, j| values[i * width + j]),
        _ => Grid::vector(names, values, false),
    }
}

/// A number for each pair of names, unless there are too many.
pub(super) fn square(names: &[String], value: impl Fn(usize, usize) -> f64) -> Closed<Grid> {
    let too_large = || Estimate::Unresolved(format!("it is past the limit of {} rows", grouped(MOST_SIDE as u64)));
    (names.len() <= MOST_SIDE).then(|| Grid::matrix([names, names], value)).ok_or_else(too_large)
}

/// A key with a grid whose numbers may be off by this share of the largest.
pub(super) fn grid_entry(about: &'static About, grid: Closed<Grid>, doubt: f64) -> Entry {
    let checked = grid.and_then(|grid| {
        let sizes = || grid.rows.iter().flat_map(|(_, row)| row).map(|(_, value)| value.abs());
        let error = if doubt > NEGLIGIBLE { doubt * sizes().fold(0.0, f64::max) } else { 0.0 };
        match sizes().all(f64::is_finite) {
            true => Ok(Grid { error, ..grid }),
            false => Err(Estimate::Unresolved("some of its numbers are past the range of a double".into())),
        }
    });
    checked.map_or_else(|reason| Entry::new(about, reason), |grid| Entry::grid(about, grid))
}

impl<'a> MultiMeasuring<'a> {
    /// Prepares to measure a distribution, and its density at a value if one is given.
    pub fn new(law: &'a Multi, at: Option<&Array>) -> Result<Self, Invalid> {
        let at = at.map(|at| at.shaped("--at", law.shape(), "the distribution")).transpose()?;
        Ok(Self { law, names: entry_names(law.shape()), at: at.map(|at| at.values) })
    }

    /// The report of the keys with these names, or of the usual ones.
    pub fn report(
        spec: &MultiSpec,
        built: &Several,
        at: Option<&Array>,
        only: Option<&[String]>,
    ) -> Result<Report, Invalid> {
        let mut measuring = MultiMeasuring::new(&built.law, at)?;
        built.data.iter().for_each(|data| measuring.names.clone_from(&data.0));
        let facts = vec![("p", spec.to_string()), ("kind", built.law.shape().to_string())];
        Ok(Report { facts, values: measuring.entries(only)?, notes: built.notes.clone(), ..Report::default() })
    }

    fn number(&self, key: &str) -> Option<Estimate> {
        let law = self.law.law();
        let closed = match key {
            "entropy" => Ok(law.entropy().logarithm()),
            "total_correlation" => law.total_correlation().map(Noisy::estimate),
            "log_partition" => self.law.natural_form().map(|form| form.log_partition.logarithm()),
            "surprisal" => law.surprisal(self.at.as_ref()?).map(Noisy::logarithm),
            _ => match law.surprisal(self.at.as_ref()?) {
                Err(vast) if vast.value() == Some(f64::INFINITY) => Ok(Estimate::exact(0.0)),
                Err(other) => Err(other.scaled(-1.0)),
                Ok(surprisal) => Ok((-surprisal).bounded().map(Real::exp).settled()),
            },
        };
        Some(closed.unwrap_or_else(|reason| reason))
    }

    /// A key that is a vector or a matrix, and its doubt.
    fn grid(&self, key: &str) -> Closed<(Grid, f64)> {
        let (law, names) = (self.law.law(), &self.names);
        let like_a_value = |values: &[f64]| shaped(law.shape(), names, values);
        let normal = || self.law.normal().ok_or_else(|| Estimate::undefined("only a normal has an information form"));
        Ok(match key {
            "mean" => (like_a_value(&law.mean()?), self.law.doubt()),
            "covariance" => (square(names, law.covariance()?)?, self.law.doubt()),
            "variances" => {
                let covariance = law.covariance()?;
                (like_a_value(&(0..names.len()).map(|at| covariance(at, at)).collect::<Vec<_>>()), self.law.doubt())
            }
            "precision" => {
                let precision = normal()?.scale.inverse();
                (square(names, |i, j| precision[(i, j)])?, normal()?.scale.doubt)
            }
            "shift" => (like_a_value(normal()?.scale.solve(&normal()?.centre).as_slice()), normal()?.scale.doubt),
            _ => {
                let form = self.law.natural_form()?;
                let grid = match key {
                    "natural_parameters" => Grid::vector(&form.statistics, &form.natural, false),
                    "moment_parameters" => Grid::vector(&form.statistics, &form.moments, false),
                    _ => square(&form.statistics, &form.fisher)?,
                };
                (grid, form.doubt)
            }
        })
    }
}

impl Keyed for MultiMeasuring<'_> {
    fn all(&self) -> Vec<&'static About> {
        keys::every()
    }

    fn usual(&self) -> Vec<&'static About> {
        let has_correlation = !matches!(self.law, Multi::Sphere(_) | Multi::Dirichlet(_) | Multi::Wishart(_));
        let is_short_vector = matches!(self.law.shape(), Shape::Vector(..=MOST_SIDE));
        let spread = if is_short_vector { &COVARIANCE } else { &VARIANCES };
        let correlation = has_correlation.then_some(&TOTAL_CORRELATION);
        [&ENTROPY].into_iter().chain(correlation).chain([&DENSITY, &SURPRISAL, &MEAN, spread]).collect()
    }

    fn entry(&mut self, about: &'static About) -> Option<Entry> {
        if ![&ENTROPY, &TOTAL_CORRELATION, &DENSITY, &SURPRISAL, &LOG_PARTITION].contains(&about) {
            let grid = self.grid(about.key);
            let doubt = grid.as_ref().map_or(0.0, |(_, doubt)| *doubt);
            return Some(grid_entry(about, grid.map(|(grid, _)| grid), doubt));
        }
        let estimate = self.number(about.key)?;
        let is_off = about == &DENSITY && estimate == Estimate::exact(0.0);
        let why = is_off.then(|| self.number("surprisal")?.reason().map(String::from)).flatten();
        Some(Entry::new(about, estimate).noted(why))
    }
}
