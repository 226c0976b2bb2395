//! The member of a family that is nearest to a distribution, by any divergence.

mod starts;

use super::newton::climb;
use super::simplex::descend;
use crate::dist::family::{Domain, Partial};
use crate::dist::{Dist, Invalid};
use crate::info::{Measure, Options, Pair};
use crate::numeric::quadrature::Grain;
use crate::numeric::{Budget, Estimate, Tails};

/// How many starts are followed down.
const MOST_FOLLOWED: usize = 4;
/// The doubt of a minimum that Newton's method has confirmed, and of one that only a simplex has found.
const AT_PEAK: f64 = 1e-8;
const AT_KINK: f64 = 1e-5;
/// The measures that are smooth in the parameters of a smooth family.
const SMOOTH: [&str; 10] = [
    "kl",
    "kl_reverse",
    "cross_entropy",
    "hellinger",
    "hellinger_squared",
    "chi_squared",
    "chi_squared_reverse",
    "js",
    "alpha",
    "renyi",
];

/// The nearest member.
#[derive(Clone, Debug)]
pub struct Closest {
    /// Its parameters.
    pub values: Vec<f64>,
    /// About how far it may be from the true optimum, as a share of its own spread.
    pub doubt: f64,
}

struct Search<'a> {
    target: &'a Dist,
    partial: &'a Partial,
    measure: &'a Measure<Pair>,
    options: &'a Options,
    budget: &'a Budget,
}

/// Some parameters, and the score there.
type Trial = (Vec<f64>, f64);

/// The member Q of a family for which a measure of the pair (target, Q) is least.
pub fn closest(
    target: &Dist,
    partial: &Partial,
    measure: &Measure<Pair>,
    options: &Options,
    budget: &Budget,
) -> Result<Closest, Invalid> {
    let (search, name, key) =
        (Search { target, partial, measure, options, budget }, partial.family.name, measure.about.key);
    let refuse = |why: String| Invalid::new(format!("no {name} is closest by {key}: {why}"));
    let uses_distance = ["wasserstein", "wasserstein2", "ks", "mmd"].contains(&key);
    if target.labels.is_some() {
        return Err(refuse("the outcomes are labels, and a family has numbers".into()));
    } else if target.curve().is_some() != (partial.family.grain == Grain::Continuous) && !uses_distance {
        return Err(refuse(
            "a discrete and a continuous distribution share no mass; wasserstein, ks and mmd still tell them apart"
                .into(),
        ));
    }
    let starts = search.starts();
    let mut trials: Vec<Trial> = starts.iter().map(|values| (values.clone(), search.score(values))).collect();
    trials.retain(|trial| trial.1.is_finite());
    trials.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut followed: Vec<Trial> = Vec::new();
    let mut visited: Vec<Vec<f64>> = Vec::new();
    for (start, _) in trials {
        if followed.len() < MOST_FOLLOWED && !visited.iter().any(|other| search.shift(other, &start) < 0.5) {
            followed.push(search.settle_wholes(search.descended(&start, 0.5, 1e-2)));
            visited.extend([start, followed[followed.len() - 1].0.clone()]);
        }
    }
    let best = followed.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).ok_or_else(|| {
        let reason = starts.first().and_then(|start| Some(search.divergence(start)?.reason()?.to_owned()));
        refuse(format!(
            "it is finite for no member that was tried{}",
            reason.map(|reason| format!("; {reason}")).unwrap_or_default()
        ))
    })?;
    let (best, doubt) = search.polished(best);
    match search.runaway(&best, doubt == AT_PEAK) {
        _ if budget.is_cancelled() => Err(refuse("the work was cancelled".into())),
        Some(why) => Err(refuse(why)),
        None => Ok(Closest { values: best.0, doubt }),
    }
}

impl Search<'_> {
    fn divergence(&self, values: &[f64]) -> Option<Estimate> {
        let member = self.partial.family.build(values).ok()?;
        (self.measure.compute)(&mut Pair::new(self.target, &member, self.budget), self.options)
    }

    /// The measure, on a scale where it is smooth at 0 and does not soar. It is ∞ where there is none.
    fn score(&self, values: &[f64]) -> f64 {
        let Some((value, _)) = self.divergence(values).and_then(|own| own.parts()) else { return f64::INFINITY };
        match self.measure.about.key {
            "hellinger" => value.get().powi(2),
            "chi_squared" | "chi_squared_reverse" | "alpha" => crate::numeric::Real::ln_1p(value).get(),
            _ => value.get(),
        }
    }

    /// How far the quantiles of one member are from those of another, in units of its own spread.
    fn shift(&self, from: &[f64], to: &[f64]) -> f64 {
        let quantiles = |values: &[f64]| {
            let member = self.partial.family.build(values).ok()?;
            Some([0.1, 0.5, 0.9].map(|level| member.quantile(Tails::from_below(level)).get()))
        };
        let Some((from, to)) = quantiles(from).zip(quantiles(to)) else { return f64::INFINITY };
        let least = f64::from(u8::from(self.partial.family.grain != Grain::Continuous));
        from.iter().zip(to).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max) / ((from[2] - from[0]) / 2.0).max(least)
    }

    /// The parameters that can vary smoothly, each with a step that moves this member by a fair part of its spread.
    fn axes(&self, origin: &[f64]) -> Vec<(usize, f64)> {
        let parameters = self.partial.family.parameters;
        let unit = |index: usize| {
            let is_modest = |&unit: &f64| {
                [unit, -unit]
                    .iter()
                    .any(|&step| self.shift(origin, &self.moved(origin, &[(index, step)], &[1.0])) < 0.6)
            };
            let widest = if parameters[index].domain == Domain::Real {
                origin.iter().fold(1.0, |most, x| x.abs().max(most))
            } else {
                1.0
            };
            (0..1000).map(|halvings| widest / 2f64.powi(halvings)).find(is_modest).unwrap_or(widest)
        };
        let smooth = self.partial.unknown().filter(|&index| !matches!(parameters[index].domain, Domain::Whole(_)));
        smooth.map(|index| (index, unit(index))).collect()
    }

    fn moved(&self, origin: &[f64], axes: &[(usize, f64)], place: &[f64]) -> Vec<f64> {
        let mut values = origin.to_vec();
        for (&(index, unit), step) in axes.iter().zip(place) {
            values[index] = self.partial.family.parameters[index].domain.moved(origin[index], step * unit);
        }
        values
    }

    fn descended(&self, origin: &[f64], size: f64, tolerance: f64) -> Trial {
        let axes = self.axes(origin);
        let score = |place: &[f64]| self.score(&self.moved(origin, &axes, place));
        let (place, least) = descend(score, &vec![0.0; axes.len()], size, tolerance, self.budget);
        (self.moved(origin, &axes, &place), least)
    }

    /// The best that follows from a start, once the whole-number parameters have moved too.
    fn settle_wholes(&self, start: Trial) -> Trial {
        let is_whole = |&index: &usize| matches!(self.partial.family.parameters[index].domain, Domain::Whole(_));
        let wholes: Vec<usize> = self.partial.unknown().filter(is_whole).collect();
        if wholes.is_empty() { start } else { self.stride(&start.0, &wholes) }
    }

    /// Moves the first of some whole numbers in strides that grow while they gain, with everything after it following.
    fn stride(&self, start: &[f64], wholes: &[usize]) -> Trial {
        let Some((&index, rest)) = wholes.split_first() else { return self.descended(start, 0.5, 1e-5) };
        let (mut best, mut stride) = (self.stride(start, rest), 1.0);
        for _ in (0..80 / wholes.len()).take_while(|_| !self.budget.is_cancelled()) {
            let neighbour = |step: f64| self.stride(&self.moved(&best.0, &[(index, step)], &[1.0]), rest);
            match [stride, -stride].into_iter().map(neighbour).find(|trial| trial.1 < best.1) {
                Some(better) => (best, stride) = (better, stride * 2.0),
                None if stride > 1.0 => stride = (stride / 4.0).ceil(),
                None => break,
            }
        }
        best
    }

    /// The minimum to as many digits as the measure allows, and its doubt.
    fn polished(&self, rough: Trial) -> (Trial, f64) {
        if SMOOTH.contains(&self.measure.about.key)
            && (self.partial.family.fitting.smooth || self.partial.family.grain != Grain::Continuous)
        {
            let axes = self.axes(&rough.0);
            let summit =
                climb(|place| -self.score(&self.moved(&rough.0, &axes, place)), vec![0.0; axes.len()], self.budget);
            let values = self.moved(&rough.0, &axes, &summit.place);
            let score = self.score(&values);
            if summit.is_peak && score <= rough.1 + 1e-12 {
                return ((values, score), AT_PEAK);
            }
        }
        // A simplex can collapse on a ridge, and a fresh one goes on from there.
        let mut best = rough;
        for size in [0.1, -0.03, 0.01, -0.003] {
            let next = self.descended(&best.0, size, 1e-8);
            if std::mem::replace(&mut best, next).1 - best.1 <= 1e-12 * best.1.abs() {
                break;
            }
        }
        (best, AT_KINK)
    }

    /// Why a place is no minimum, if the measure is as low a long way further along one parameter, the others following.
    fn runaway(&self, (values, least): &Trial, is_peak: bool) -> Option<String> {
        let error = self.divergence(values)?.parts()?.1.get() + 1e-8 * least.abs() + 1e-15;
        let parameters = self.partial.family.parameters;
        let endless = |index: usize| {
            let domain = parameters[index].domain;
            let is_flat = |step: &f64| {
                let (moved, mut held) = (self.moved(values, &[(index, *step)], &[1.0]), self.partial.clone());
                held.known[index] = Some(moved[index]);
                !is_peak
                    && matches!(domain, Domain::Above(_))
                    && Search { partial: &held, ..*self }.descended(&moved, 0.5, 1e-6).1 <= least + 4.0 * error
            };
            // A search that follows a valley to a limit of the family stops only where rounding hides the slope.
            let (low, high) = parameters[index].slider;
            let is_vast = matches!(domain, Domain::Whole(_))
                && values[index].abs() > 1e4 * (high - low) * (1.0 + self.target.quantile(Tails::HALF).get().abs());
            let grows = values[index] > low.midpoint(high);
            (is_vast || [2.0, -2.0].iter().any(is_flat)).then_some(())?;
            Some(format!(
                "it keeps falling, or stays level, as {} {}",
                parameters[index].name,
                if grows { "grows" } else { "shrinks" }
            ))
        };
        self.partial.unknown().find_map(endless)
    }
}
