//! Draws so far, and how their averages close on the true values.

use crate::dist::Dist;
use crate::info::{About, OF_A_PAIR, OF_ONE, Pair, Solo};
use crate::numeric::{Budget, Estimate, Point, Wide};

/// How many points the history of a running value has.
const CHECKPOINTS: usize = 16;

/// Which draws are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawing {
    /// 0 for P and 1 for Q.
    pub side: usize,
    /// How many.
    pub count: usize,
    /// The seed. They are the draws that `sample --seed` gives.
    pub seed: u64,
}

impl Drawing {
    /// The most draws that the explorer holds.
    pub const MOST: usize = 100_000;
}

/// A value of the draws, beside the true one.
#[derive(Clone, Debug, PartialEq)]
pub struct Running {
    /// What it is.
    pub about: &'static About,
    /// Its value on all the draws, in nats.
    pub value: Estimate,
    /// What it should close on.
    pub truth: Estimate,
    /// Its value after ever more of the draws, their number growing by a constant factor.
    pub history: Vec<f64>,
}

/// What the draws show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// The newest draw, as text.
    pub newest: Option<String>,
    /// The mean, the entropy and a distance from the source.
    pub rows: Vec<Running>,
}

/// The running mean of some values at each checkpoint, and the last with its standard error.
fn running_mean(values: impl Iterator<Item = f64>, checkpoints: &[usize]) -> (Estimate, Vec<f64>) {
    let (mut mean, mut squares, mut history) = (0.0, 0.0, Vec::new());
    for (value, count) in values.zip(1..) {
        let step = value - mean;
        mean += step / count as f64;
        squares += step * (value - mean);
        history.extend(checkpoints.get(history.len()).filter(|&&checkpoint| checkpoint == count).map(|_| mean));
    }
    let estimate = match checkpoints.last().copied().unwrap_or(0) as f64 {
        0.0 => Estimate::undefined("there are no draws yet"),
        1.0 => Estimate::exact(mean),
        count => Estimate::statistical(mean, (squares / count / (count - 1.0)).sqrt()),
    };
    (estimate, history)
}

impl Progress {
    /// The progress of some draws from a distribution. The entropy is their mean surprisal under it, which for
    /// observations of a density would be meaningless, so `has_entropy` can leave it out.
    pub fn of(dist: &Dist, draws: &[Point], has_entropy: bool, budget: &Budget) -> Self {
        let mut checkpoints: Vec<usize> = (1..=CHECKPOINTS)
            .map(|step| (draws.len() as f64).powf(0.2 + 0.8 * step as f64 / CHECKPOINTS as f64).round() as usize)
            .collect();
        checkpoints.retain(|&count| count > 0);
        checkpoints.dedup();
        let (mut solo, mut rows, labelled) = (Solo::new(dist, budget), Vec::new(), dist.labels.is_some());
        let abouts =
            || OF_ONE.iter().map(|measure| &measure.about).chain(OF_A_PAIR.iter().map(|measure| &measure.about));
        let mut push = |key: &str, (value, history), truth| {
            rows.extend(abouts().find(|about| about.key == key).map(|about| Running { about, value, truth, history }))
        };
        if !labelled {
            let (value, history) = running_mean(draws.iter().map(|x| x.get()), &checkpoints);
            // Without a variance a standard error promises what the next draw can break, so the bare average is shown.
            let bare = history.last().filter(|_| solo.variance().parts().is_none()).map(|&mean| Estimate::exact(mean));
            push("mean", (bare.unwrap_or(value), history), solo.mean());
        }
        if has_entropy {
            push(
                "entropy",
                running_mean(draws.iter().map(|&x| -dist.ln_density(x).get()), &checkpoints),
                solo.entropy(),
            );
        }
        let distance = |&count: &usize| {
            let Ok(observed) = Dist::table(draws[..count].iter().map(|x| (x.get().clamp(f64::MIN, f64::MAX), 1.0)))
            else {
                return Estimate::not_converged();
            };
            let mut pair = Pair::new(&Dist { labels: dist.labels.clone(), ..observed }, dist, budget);
            if labelled { pair.total_variation() } else { pair.ks() }
        };
        let distances: Vec<Estimate> =
            checkpoints.iter().take_while(|_| !budget.is_cancelled()).map(distance).collect();
        let value = distances.last().cloned().unwrap_or_else(|| Estimate::undefined("there are no draws yet"));
        push(
            if labelled { "total_variation" } else { "ks" },
            (value, distances.iter().filter_map(Estimate::value).collect()),
            Estimate::exact(Wide::ZERO),
        );
        let name = |x: &Point| {
            if dist.curve().is_some() {
                crate::report::shown_wide(x.wide(), 4)
            } else {
                dist.name_of(crate::numeric::decimal::rounded(x.get(), 12))
            }
        };
        Self { newest: draws.last().map(name), rows }
    }
}
