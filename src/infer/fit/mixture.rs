//! Mixtures, by expectation–maximisation from several starts.
//!
//! A mixture's likelihood is unbounded: a part can close in on one value. What is wanted is the highest peak at which
//! no part has done so.

use super::search::{FIRST_RUNS, ascend, refine};
use super::{Part, ln_mixture, mean_log_likelihood, weighted_curves};
use crate::dist::family::Family;
use crate::dist::{Curve, Invalid, Sample};
use crate::numeric::Budget;
use crate::numeric::quadrature::Grain;

/// The rounds that each start gets before the starts are compared.
const TRIAL_ROUNDS: usize = 25;
/// The rounds allowed to a family whose likelihood has kinks, where Newton's method cannot take over.
const MOST_ROUNDS: usize = 2000;
/// The relative change of every parameter in a round under which the rounds have settled.
const SETTLED: f64 = 1e-10;
/// A part narrower than this share of the widest is taken for a chance cluster, unless it holds [`CROWD`] values.
const NARROW: f64 = 0.1;
const CROWD: f64 = 15.0;

/// The likeliest mixture of so many parts.
pub fn likeliest(family: &Family, sample: Sample, parts: usize, budget: &Budget) -> Result<Vec<Part>, Invalid> {
    let (values, counts) = sample.condensed(FIRST_RUNS);
    let rough = Sample { values: &values, counts: &counts };
    let trial = |shares: Vec<Vec<f64>>| {
        let (mut found, _) = iterate(family, rough, maximise(family, rough, &shares, budget)?, TRIAL_ROUNDS, budget)?;
        if family.fitting.smooth {
            let (reached, outcome) = ascend(family, rough, &found, budget);
            match outcome {
                Ok(_) => found = reached,
                Err(_) if family.grain == Grain::Continuous => return None,
                // A mass is bounded, so this may be a true peak at an edge, such as a part that gives only 0.
                Err(_) => {}
            }
        }
        Some((mean_log_likelihood(family, &found, rough), found))
    };
    let mut trials: Vec<_> = starts(family, rough, parts).into_iter().filter_map(trial).collect();
    trials.sort_by(|a, b| b.0.total_cmp(&a.0));
    let finish = |(_, start): (f64, Vec<Part>)| {
        let found = match family.fitting.smooth.then(|| refine(family, sample, start.clone(), budget)) {
            Some(Ok(found)) => found,
            Some(Err(_)) if family.grain == Grain::Continuous => return None,
            _ => iterate(family, sample, start, MOST_ROUNDS, budget).filter(|(_, settled)| *settled)?.0,
        };
        let shares = expect(family, sample, &found).filter(|shares| !has_spike(family, sample, &found, shares))?;
        let centres = shares.iter().map(|counts| Sample { counts, ..sample }.mean());
        let mut placed: Vec<(f64, Part)> = centres.zip(found).collect();
        placed.sort_by(|a, b| a.0.total_cmp(&b.0));
        Some(placed.into_iter().map(|(_, part)| part).collect())
    };
    trials.into_iter().find_map(finish).ok_or_else(|| {
        Invalid::new(format!("the data do not bear {parts} parts: from every start one vanishes, merges or collapses"))
    })
}

/// Ways to share out the counts: in slices by rank or by value, at the widest gaps, and as a core inside its tails.
fn starts(family: &Family, sample: Sample, parts: usize) -> Vec<Vec<Vec<f64>>> {
    let (total, mut below) = (sample.total(), 0.0);
    let level = |count: &f64| {
        below += count;
        (below - count / 2.0) / total
    };
    let levels: Vec<f64> = sample.counts.iter().map(level).collect();
    let slice = |position: f64| ((position * parts as f64) as usize).min(parts - 1);
    let slices = |position: &dyn Fn(f64) -> f64| levels.iter().map(|&level| slice(position(level))).collect::<Vec<_>>();
    let mut gaps: Vec<usize> = (1..levels.len()).collect();
    let gap =
        |index: usize| (sample.values[index] - sample.values[index - 1]) * levels[index].min(1.0 - levels[index - 1]);
    gaps.sort_by(|&a, &b| gap(b).total_cmp(&gap(a)));
    gaps.truncate(parts - 1);
    let owners = [
        slices(&|level| level),
        slices(&|level| level.powi(4)),
        slices(&|level| 1.0 - (1.0 - level).powi(4)),
        slices(&|level| (2.0 * level - 1.0).powi(2)),
        sample.values.iter().map(|x| slice((x - sample.least()) / (sample.greatest() - sample.least()))).collect(),
        (0..levels.len()).map(|index| gaps.iter().filter(|&&gap| gap <= index).count()).collect(),
    ];
    // A part made of nothing but zeros could never leave them, so each has a little of every count.
    let stray = if family.grain == Grain::Continuous || !family.fitting.smooth { 0.0 } else { 0.01 };
    let shares = |owners: &[usize], part: usize| {
        owners
            .iter()
            .zip(sample.counts)
            .map(|(&owner, count)| count * if owner == part { 1.0 } else { stray })
            .collect()
    };
    owners.iter().map(|owners| (0..parts).map(|part| shares(owners, part)).collect()).collect()
}

/// At most so many rounds, and whether they settled. `None` if a part was lost.
fn iterate(
    family: &Family,
    sample: Sample,
    mut parts: Vec<Part>,
    rounds: usize,
    budget: &Budget,
) -> Option<(Vec<Part>, bool)> {
    let numbers = |parts: &[Part]| -> Vec<f64> {
        parts.iter().flat_map(|(weight, values)| values.iter().chain([weight]).copied()).collect()
    };
    for _ in (0..rounds).take_while(|_| !budget.is_cancelled()) {
        let before = numbers(&parts);
        parts = maximise(family, sample, &expect(family, sample, &parts)?, budget)?;
        if numbers(&parts).iter().zip(before).all(|(new, old)| (new - old).abs() <= SETTLED * old.abs()) {
            return Some((parts, true));
        }
    }
    Some((parts, false))
}

/// Each part's share of each count.
fn expect(family: &Family, sample: Sample, parts: &[Part]) -> Option<Vec<Vec<f64>>> {
    let curves = weighted_curves(family, parts).ok()?;
    let wholes: Vec<f64> = sample.values.iter().map(|&x| ln_mixture(&curves, x)).collect();
    let shares = curves.chunks(1).map(|own| {
        sample.entries().zip(&wholes).map(|((x, count), whole)| count * (ln_mixture(own, x) - whole).exp()).collect()
    });
    wholes.iter().all(|whole| whole.is_finite()).then(|| shares.collect())
}

/// The likeliest parts, given their shares of the counts.
fn maximise(family: &Family, sample: Sample, shares: &[Vec<f64>], budget: &Budget) -> Option<Vec<Part>> {
    let total: f64 = shares.iter().flatten().sum();
    let part = |shares: &Vec<f64>| {
        let held = Sample { counts: shares, ..sample };
        // A share lost in the rounding of the total would still stretch a part whose support is bounded.
        let least = held.total() * f64::EPSILON;
        let (values, counts): (Vec<f64>, Vec<f64>) = held.entries().filter(|(_, share)| *share > least).unzip();
        let own = Some(Sample { values: &values, counts: &counts }).filter(|_| !values.is_empty())?;
        Some((own.total() / total, super::likeliest(family, own, budget).ok()?))
    };
    shares.iter().map(part).collect()
}

/// Whether a part of a density rests on a single value, or on a few that chance put close together.
fn has_spike(family: &Family, sample: Sample, parts: &[Part], shares: &[Vec<f64>]) -> bool {
    let Some(curves) = weighted_curves(family, parts).ok().filter(|_| family.grain == Grain::Continuous) else {
        return false;
    };
    // A part's entropy is the logarithm of its width.
    let entropy = |((_, curve), shares): (&(f64, Curve), &Vec<f64>)| {
        let held = Sample { counts: shares, ..sample };
        let terms = held.entries().filter(|(_, share)| *share > 0.0);
        -terms.map(|(x, share)| share * curve.ln_density(x.into()).get()).sum::<f64>() / held.total()
    };
    let entropies: Vec<f64> = curves.iter().zip(shares).map(entropy).collect();
    let widest = entropies.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    shares.iter().zip(entropies).any(|(shares, entropy)| {
        let held: f64 = shares.iter().sum();
        let is_one_value = shares.iter().any(|share| *share > 0.9 * held);
        is_one_value || held <= family.parameters.len() as f64 || entropy < widest + NARROW.ln() && held < CROWD
    })
}
