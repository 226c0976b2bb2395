//! The general search for a maximum of the likelihood, which needs nothing from a family but its description.

use super::newton::climb;
use super::{Part, mean_log_likelihood};
use crate::dist::family::fitting::{Solver, no_maximum};
use crate::dist::family::{Domain, Family};
use crate::dist::{Invalid, Sample};
use crate::numeric::Budget;
use crate::numeric::solve::best_whole_from;
use crate::numeric::vector::longest;

/// The number of runs in the first stand-in for a large sample.
pub const FIRST_RUNS: usize = 64;
/// Each stand-in has this many times the runs of the last, and so about a four-thousandth of its error.
const REFINEMENT: usize = 8;
/// When a finer stand-in moves the maximum by less than this, the next would move it by less than 1e-8.
const LAST_MOVE: f64 = 2e-5;

/// The likeliest member of a family that has no solver.
pub fn likeliest(family: &Family, sample: Sample, budget: &Budget) -> Result<Vec<f64>, Invalid> {
    let (values, counts) = sample.condensed(FIRST_RUNS);
    let rough = Sample { values: &values, counts: &counts };
    let start = settle_wholes(family, rough, &[], budget)?.0;
    Ok(refine(family, sample, vec![(1.0, start)], budget)?.remove(0).1)
}

/// What a costly solver gives on a stand-in for a large sample, if a coarser one agrees, or else on the sample itself.
pub fn through_stand_ins(solver: Solver, sample: Sample, budget: &Budget) -> Result<Vec<f64>, Invalid> {
    let (mut runs, mut last) = (FIRST_RUNS * REFINEMENT, None::<Result<Vec<f64>, Invalid>>);
    // A stand-in has about five values for each run, and the first is of no use without a second.
    while 10 * runs.max(FIRST_RUNS * REFINEMENT.pow(2)) < sample.values.len() {
        let (values, counts) = sample.condensed(runs);
        let found = solver(Sample { values: &values, counts: &counts }, budget);
        let is_settled = match (&last, &found) {
            (Some(Ok(rough)), Ok(fine)) => rough.iter().zip(fine).all(|(a, b)| (a - b).abs() <= LAST_MOVE * b.abs()),
            _ => last.as_ref() == Some(&found),
        };
        if is_settled {
            return found;
        }
        (runs, last) = (runs * REFINEMENT, Some(found));
    }
    solver(sample, budget)
}

/// Chooses the whole-number parameters that follow those `chosen`, each by the best that the others can then do. Gives a
/// start for the real parameters along with them, and the height of the peak.
fn settle_wholes(family: &Family, sample: Sample, chosen: &[f64], budget: &Budget) -> Result<(Vec<f64>, f64), Invalid> {
    let mut wholes = family.parameters.iter().filter_map(|parameter| match parameter.domain {
        Domain::Whole(least) => Some((parameter.name, least)),
        _ => None,
    });
    let Some((name, least)) = wholes.nth(chosen.len()) else {
        let start = best_start(family, sample, chosen)?;
        if chosen.is_empty() {
            return Ok(start);
        }
        let (reached, _) = ascend(family, sample, &[(1.0, start.0.clone())], budget);
        return Ok((start.0, mean_log_likelihood(family, &reached, sample)));
    };
    let with = |whole: f64| settle_wholes(family, sample, &[chosen, &[whole]].concat(), budget);
    let height = |whole: f64| with(whole).map_or(f64::NEG_INFINITY, |(_, height)| height);
    // Most often it bounds the values, and starting from their greatest saves the way there.
    let bounds_data = height(sample.greatest() - 1.0) == f64::NEG_INFINITY;
    match best_whole_from(height, if bounds_data { sample.greatest().max(least) } else { least }).0 {
        f64::INFINITY => Err(no_maximum(format!("it keeps rising as {name} grows"))),
        whole => with(whole),
    }
}

/// The likeliest of the family's starts, or of its presets as they are and moved onto the data, with its height.
pub fn best_start(family: &Family, sample: Sample, wholes: &[f64]) -> Result<(Vec<f64>, f64), Invalid> {
    // The quartiles suit heavy tails, and the moments suit light ones, which an outlier pulls a long way.
    let frames = [(0.0, 1.0), (sample.quantile(0.5), spread(sample)), (sample.mean(), sample.deviation(sample.mean()))];
    let start = |preset: &[f64], (centre, spread): (f64, f64)| {
        let mut wholes = wholes.iter().copied();
        let values = family.parameters.iter().zip(preset).map(|(parameter, &value)| match parameter.domain {
            Domain::Whole(_) => wholes.next().unwrap_or(value),
            Domain::Real => centre + value * spread,
            _ if parameter.name == "scale" => value * spread,
            _ => value,
        });
        values.collect::<Vec<_>>()
    };
    let moved = || family.presets.iter().flat_map(|(_, preset)| frames.map(|frame| start(preset, frame))).collect();
    let starts = family.fitting.starts.map_or_else(moved, |starts| starts(sample));
    let scored = starts.into_iter().map(|own| (own.clone(), mean_log_likelihood(family, &[(1.0, own)], sample)));
    let best = scored.filter(|(_, height)| height.is_finite()).max_by(|a, b| a.1.total_cmp(&b.1));
    best.ok_or_else(|| Invalid::new("no member was found that can give every value"))
}

/// Half the distance between the quartiles, or failing that the standard deviation, or 1 for a single value.
fn spread(sample: Sample) -> f64 {
    let candidates = [(sample.quantile(0.75) - sample.quantile(0.25)) / 2.0, sample.deviation(sample.mean())];
    candidates.into_iter().find(|spread| *spread > 0.0).unwrap_or(1.0)
}

/// Climbs to the peak above `parts`, on ever finer stand-ins for the sample until it stays put.
pub fn refine(family: &Family, sample: Sample, mut parts: Vec<Part>, budget: &Budget) -> Result<Vec<Part>, Invalid> {
    let mut runs = FIRST_RUNS;
    loop {
        let (values, counts) = sample.condensed(runs);
        let (reached, distance) = ascend(family, Sample { values: &values, counts: &counts }, &parts, budget);
        if distance? < LAST_MOVE && runs > FIRST_RUNS || values.len() == sample.values.len() {
            return Ok(reached);
        }
        (parts, runs) = (reached, runs * REFINEMENT);
    }
}

/// One climb: where it ended, and how far away that is or why it is no peak.
pub fn ascend(family: &Family, sample: Sample, start: &[Part], budget: &Budget) -> (Vec<Part>, Result<f64, Invalid>) {
    let chart = Chart::new(family, sample, start);
    let height = |place: &[f64]| mean_log_likelihood(family, &chart.parts_at(place), sample);
    let summit = climb(height, vec![0.0; chart.axes.len()], budget);
    let distance = longest(&summit.place);
    let runaway = chart.axes.iter().zip(&summit.place).find(|(_, moved)| moved.abs() == distance);
    let outcome = match runaway.filter(|_| !summit.is_peak) {
        None => Ok(distance),
        Some(_) if distance < 1.0 => {
            Err(Invalid::new("the likelihood is too flat or too rough for its maximum to be found"))
        }
        Some((axis, moved)) => {
            let name = axis.parameter.map_or("a weight", |index| family.parameters[index].name);
            Err(no_maximum(format!("it keeps rising as {name} {}", if *moved > 0.0 { "grows" } else { "shrinks" })))
        }
    };
    (chart.parts_at(&summit.place), outcome)
}

/// One direction in which a mixture can change.
struct Axis {
    part: usize,
    /// Which parameter, or `None` for the weight.
    parameter: Option<usize>,
    /// The size of a unit step, for a parameter that may be any number.
    unit: f64,
}

/// Coordinates around a start, in which every place is a valid mixture.
struct Chart<'a> {
    family: &'a Family,
    origin: &'a [Part],
    axes: Vec<Axis>,
}

impl<'a> Chart<'a> {
    fn new(family: &'a Family, sample: Sample, origin: &'a [Part]) -> Self {
        let mut axes = Vec::new();
        for part in 0..origin.len() {
            axes.extend((part > 0).then_some(Axis { part, parameter: None, unit: 1.0 }));
            for (index, parameter) in family.parameters.iter().enumerate() {
                let unit = match parameter.domain {
                    Domain::Whole(_) => continue,
                    Domain::Real if parameter.is_signed_shape => origin[part].1[index].hypot(1.0),
                    Domain::Real => location_unit(family, sample, origin, part, index),
                    _ => 1.0,
                };
                axes.push(Axis { part, parameter: Some(index), unit });
            }
        }
        Self { family, origin, axes }
    }

    fn parts_at(&self, place: &[f64]) -> Vec<Part> {
        let mut parts = self.origin.to_vec();
        for (axis, &step) in self.axes.iter().zip(place) {
            let (weight, values) = &mut parts[axis.part];
            let Some(index) = axis.parameter else {
                *weight *= step.exp();
                continue;
            };
            values[index] = self.family.parameters[index].domain.moved(values[index], step * axis.unit);
        }
        let total: f64 = parts.iter().map(|(weight, _)| weight).sum();
        parts.iter_mut().for_each(|(weight, _)| *weight /= total);
        parts
    }
}

/// A change in a location that costs its part about a nat or less for each value.
fn location_unit(family: &Family, sample: Sample, origin: &[Part], part: usize, index: usize) -> f64 {
    let height = |step: f64| {
        let mut parts = origin.to_vec();
        parts[part].1[index] += step;
        mean_log_likelihood(family, &parts, sample)
    };
    let floor = height(0.0) - origin[part].0 / 2.0;
    let widest = spread(sample).max(sample.deviation(sample.mean()));
    let mut units = (0..1000).map(|halvings| widest / 2f64.powi(halvings));
    units.find(|&unit| height(unit).midpoint(height(-unit)) > floor).unwrap_or(widest)
}
