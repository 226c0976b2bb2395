//! What the Bayes screen shows.

mod pictures;

use super::desk::{Context, Spread, Tile};
use super::keys::COUNT;
use super::solved::{self, EVIDENCE, GAINED, NEXT_MEAN};
use super::{Keyed, Measuring};
use crate::data::{Column, Kind, Values};
use crate::dist::family::{self, Partial};
use crate::dist::multi::{Dirichlet, Multi};
use crate::dist::{Dist, Invalid};
use crate::infer::bayes::Likelihood;
use crate::info::{Options, Solo};
use crate::lang::{self, MultiSpec, Solved, Spec, Subject, Tallied, Task};
use crate::report::Entry;

/// What the plot can show.
pub const VIEWS: [&str; 3] = ["belief", "close-up", "predictive"];

/// A prior, with the likelihood that it is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Prior {
    /// On one number.
    Number(Spec, Likelihood),
    /// A Dirichlet with these pseudo-counts, on the chances of some categories.
    Categories(Vec<f64>),
}

/// The state of the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The prior.
    pub prior: Prior,
    /// The observations that were typed.
    pub typed: Vec<f64>,
    /// The data that the others come from, in place of the true value.
    pub source: Option<Spec>,
    /// How many others there are, at most.
    pub draws: usize,
    /// The true value of the unknown, or the true chance of each category.
    pub truth: Vec<f64>,
    /// Whether that is shown.
    pub is_revealed: bool,
    /// The seed of the draws from it.
    pub seed: u64,
    /// The share of the posterior that the interval holds.
    pub level: f64,
    /// The category whose chance is plotted.
    pub category: usize,
    /// The place of the view among [`VIEWS`].
    pub view: usize,
}

fn dirichlet(alpha: &[f64]) -> Result<MultiSpec, Invalid> {
    Ok(MultiSpec::from(&Multi::Dirichlet(Dirichlet::new(alpha)?)))
}

/// A posterior, and all else that the screen shows of it.
struct Updated {
    /// It is of one category's chance, if there are categories.
    posterior: Subject,
    next: Subject,
    name: String,
    /// The evidence and the information gained, where the posterior's own do not tell the whole.
    whole: Option<[Entry; 2]>,
    results: Vec<(String, Spec)>,
}

impl Case {
    /// The posterior after some observations, as an expression.
    pub fn expression(&self, data: Spec) -> String {
        match &self.prior {
            Prior::Number(prior, likelihood) => {
                Task::Posterior(likelihood.clone()).about([prior.clone(), data]).to_string()
            }
            Prior::Categories(alpha) => {
                format!("posterior(dirichlet({}), categorical, {data})", Spec::List(alpha.clone()))
            }
        }
    }

    /// The true distribution of an observation.
    pub fn true_source(&self) -> Spec {
        match &self.prior {
            Prior::Number(_, likelihood) => Spec::Family(likelihood.partial.family, likelihood.member(self.truth[0])),
            Prior::Categories(_) => Spec::List(self.truth.clone()),
        }
    }

    /// The observations as a spec, without reading a file: unless only some rows of one are wanted.
    pub fn observations(&self) -> Result<Option<Spec>, Invalid> {
        Ok(match &self.source {
            Some(source) => (self.typed.is_empty() && self.draws >= Self::EVERY_ROW).then(|| source.clone()),
            None if self.typed.is_empty() && self.draws > 50 => {
                Some(Spec::Sample(self.true_source().into(), self.draws as f64, self.seed as f64))
            }
            None => {
                let source = self.true_source().build(&lang::NoFiles, &Default::default())?;
                let mut drawn = vec![0.0; self.draws];
                source.dist().fill(self.seed, 0, &mut drawn);
                Some(Spec::Observed([self.typed.clone(), drawn].concat()))
            }
        })
    }

    /// A count of draws that stands for every row of the source.
    pub const EVERY_ROW: usize = 1_000_000_000;

    /// The first rows of the source, after what was typed. Labels count as 0, 1, 2, … in alphabetical order.
    fn first_rows(&self, context: Context) -> Result<Spec, Invalid> {
        let Some(Spec::Data(query)) = &self.source else {
            return Err(Invalid::new("these data have no order, so they are observed all at once, and alone"));
        };
        let sequence = context.sources.sequence(query)?;
        let mut sorted = sequence.symbols.clone();
        sorted.sort();
        let has_labels = matches!(context.sources.column(query)?.values, Values::Labels { .. });
        let value = |symbol: &String| match &self.prior {
            Prior::Categories(_) if has_labels => Ok(sorted.partition_point(|other| other < symbol) as f64),
            _ => symbol.parse().map_err(|_| Invalid::new(format!("the observation `{symbol}` is no number"))),
        };
        let rows = sequence.codes.iter().take(self.draws).map(|&code| value(&sequence.symbols[code as usize]));
        Ok(Spec::Observed(self.typed.iter().map(|&x| Ok(x)).chain(rows).collect::<Result<_, Invalid>>()?))
    }

    fn updated(&self, data: Spec, context: Context) -> Result<Updated, Invalid> {
        let build = |spec: &Spec| spec.build(context.sources, context.budget);
        let results = |posterior: Spec, next: Spec, prior: Spec| {
            vec![("the posterior".into(), posterior), ("the predictive".into(), next), ("the prior".into(), prior)]
        };
        let alpha = match &self.prior {
            Prior::Categories(alpha) => alpha,
            Prior::Number(prior, likelihood) => {
                let [posterior, next] = [Task::Posterior, Task::Predictive]
                    .map(|task| task(likelihood.clone()).about([prior.clone(), data.clone()]));
                let (built, name) = (build(&posterior)?, likelihood.name().into());
                let predicted = built.predicted()?;
                // A named member is easier to go on from than the call that found it.
                let [posterior, next] =
                    [(&built, posterior), (&predicted, next)].map(|(built, spec)| built.member.clone().unwrap_or(spec));
                return Ok(Updated {
                    posterior: built,
                    next: predicted,
                    name,
                    whole: None,
                    results: results(posterior, next, prior.clone()),
                });
            }
        };
        let tallied = Tallied::new(&dirichlet(alpha)?, &data, context.sources, context.budget)?;
        let (after, index) = (tallied.posterior()?, self.category);
        let split =
            |all: &[f64]| vec![all[index], all.iter().enumerate().filter(|own| own.0 != index).map(|own| own.1).sum()];
        let named = |name: &str| family::find(name).ok_or(Invalid::new("a family is missing"));
        let (prior, likelihood) =
            (Spec::Family(named("beta")?, split(alpha)), Likelihood::new(Partial::of(named("bernoulli")?))?);
        let (values, counts): (Vec<f64>, Vec<f64>) =
            [1.0, 0.0].into_iter().zip(split(&tallied.counts)).rev().filter(|own| own.1 > 0.0).unzip();
        let column =
            Column { values: Values::Numbers { values, counts }, ..Column::from_numbers("observations", Vec::new()) };
        let posterior = build(&prior)?.believing(&likelihood, Subject::of_column(column.into(), None).ok().as_ref())?;
        let whole = [
            Entry::new(&EVIDENCE, (after.ln_norm() + -tallied.prior.ln_norm()).estimate()),
            Entry::new(&GAINED, after.kl(&tallied.prior).estimate()),
        ];
        let (next, name) = (tallied.predictive()?, format!("p({})", tallied.outcomes[index].name()));
        let results = results(posterior.member.clone().unwrap_or(prior.clone()), next.clone(), prior);
        Ok(Updated { posterior, next: build(&next)?, name, whole: Some(whole), results })
    }

    /// Answers it.
    pub fn spread(&self, context: Context, early: &mut dyn FnMut(&[Tile])) -> Result<Spread, Invalid> {
        let (budget, options) = (context.budget, Options::default());
        let data = self.observations()?.map_or_else(|| self.first_rows(context), Ok)?;
        let Updated { posterior, next, name, whole, results } = self.updated(data.clone(), context)?;
        let Some(Solved::Bayes(belief, seen)) = posterior.solved.as_deref() else { return Ok(Spread::default()) };
        let interval = solved::interval(posterior.dist(), self.level, budget);
        let seen = if whole.is_some() { data.build(context.sources, budget).ok() } else { seen.clone() };
        let believed = || Tile::Picture(pictures::belief(self, belief, &name, &interval, context));
        let predicted = |is_main: bool| Tile::Picture(pictures::predictive(&next, seen.as_ref(), is_main, context));
        let shows_next = VIEWS[self.view] == "predictive";
        let upper = vec![if shows_next { predicted(true) } else { believed() }];
        early(&upper);
        let lower = vec![if shows_next { believed() } else { predicted(false) }];
        let count = seen.as_ref().and_then(|seen| seen.data.as_ref()).map_or(0.0, |data| data.column.count());
        let mut measuring = Measuring::new(&posterior, Kind::Continuous, &options, budget);
        let [evidence, gained] =
            whole.unwrap_or_else(|| [&EVIDENCE, &GAINED].map(|about| solved::entry(&posterior, about, budget)));
        let [mean, entropy] = ["mean", "entropy"].map(|key| measuring.entries(Some(&[key.into()])));
        let next_mean =
            |dist: &Dist| Entry::new(&NEXT_MEAN, solved::blurred(Solo::new(dist, budget).mean(), &NEXT_MEAN, &[&next]));
        let has_mean = matches!(self.prior, Prior::Number(..));
        let measures = [vec![gained, interval], mean?, vec![evidence, Entry::exact(&COUNT, count)], entropy?];
        let measures = measures.concat().into_iter().chain(has_mean.then(|| next_mean(next.dist()))).collect();
        Ok(Spread {
            name: "the posterior",
            upper,
            lower,
            measures,
            results,
            notes: posterior.notes.clone(),
            ..Spread::default()
        })
    }
}
