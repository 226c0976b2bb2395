//! Distributions that are the answer to a question: maxent, closest, posterior, and members by other coordinates.

mod chart;
mod constraint;
mod print;
mod update;

use std::sync::Arc;

pub use chart::{Chart, Manifold};
pub use constraint::{Claim, Event, Term};
pub use update::Tallied;

use super::{Knob, MultiSpec, Spec, Subject};
use crate::data::{Kind, Sources};
use crate::dist::Invalid;
use crate::dist::family::{Domain, Partial};
use crate::infer::bayes::{Belief, Likelihood};
use crate::infer::maxent::{Problem, Solution, Space};
use crate::infer::{self, Placed};
use crate::info::{OF_A_PAIR, Options};
use crate::numeric::Budget;
use crate::numeric::decimal::rounded;
use crate::numeric::quadrature::Grain;

/// What builds a distribution by solving for it, with an example of each.
pub const TASK_BUILDERS: [(&str, &str); 6] = [
    ("closest", "closest(normal, mix(0.3: normal(-2, 1), 0.7: normal(2, 0.5)), by: kl_reverse)"),
    ("maxent", "maxent(1..6, E[x] = 4.5)"),
    ("natural", "natural(gamma, [1, -2])"),
    ("moments", "moments(normal, [0, 4])"),
    ("posterior", "posterior(beta(1, 1), bernoulli, [1, 0, 1])"),
    ("predictive", "predictive(beta(1, 1), bernoulli, [1, 0, 1])"),
];

/// A question whose answer is a distribution. The distributions that it is about are the parts of its [`Spec`].
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a spec holds it in a box")]
pub enum Task {
    /// The member of an exponential family with these coordinates.
    Charted(Manifold, Chart, Vec<f64>),
    /// The member that is nearest to the part, by the measure with this key and these settings.
    Closest(Partial, &'static str, Options),
    /// The greatest entropy on some outcomes; or the least KL from the part, if there is one.
    Maxent(Space, Vec<Claim>),
    /// The belief in the first part after the observations in the second.
    Posterior(Likelihood),
    /// The distribution of the next observation.
    Predictive(Likelihood),
    /// The same under a Dirichlet prior, where the only part is the observations.
    NextCategory(MultiSpec),
}

/// How a subject was solved for, which has measures of its own.
#[derive(Clone)]
pub enum Solved {
    /// A problem of maximum entropy, and its solution.
    Maxent(Problem, Solution),
    /// A belief, and the observations if there are any.
    Bayes(Belief, Option<Subject>),
}

impl Spec {
    /// A member without the last digits of its parameters, which a change of coordinates has blurred.
    pub(crate) fn tidied(self) -> Self {
        match self {
            Self::Family(family, values) => {
                Self::Family(family, values.iter().map(|&value| rounded(value, 12)).collect())
            }
            other => other,
        }
    }

    /// A member that an inference gave.
    pub(crate) fn of_placed(placed: &Placed) -> Self {
        let member = Self::Family(placed.family, placed.values.clone());
        match (placed.frame, placed.cut) {
            (_, Some((low, high))) => Self::Truncate(member.into(), low, high),
            ((1.0, 0.0), _) => member,
            ((scale, shift), _) => Self::Affine(member.into(), scale, shift),
        }
    }
}

impl Task {
    /// The spec of this question about some parts.
    pub fn about(self, parts: impl IntoIterator<Item = Spec>) -> Spec {
        Spec::Task(self.into(), parts.into_iter().collect())
    }

    /// The search for the closest member, which keeps only the setting that its measure reads.
    pub fn closest(partial: Partial, key: &'static str, options: &Options) -> Self {
        let usual = Options::default();
        let kept = match key {
            "alpha" | "renyi" => Options { alpha: options.alpha, ..usual },
            "mmd" => Options { bandwidth: options.bandwidth, ..usual },
            "f" => Options { f: options.f.clone(), ..usual },
            _ => usual,
        };
        Self::Closest(partial, key, kept)
    }

    /// Its name in the language.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Charted(_, chart, _) => chart.name(),
            Self::Closest(..) => "closest",
            Self::Maxent(..) => "maxent",
            Self::Posterior(_) => "posterior",
            Self::Predictive(_) | Self::NextCategory(_) => "predictive",
        }
    }

    /// Its own numbers, each with its knob.
    pub(super) fn knobs_mut(&mut self) -> Vec<(Knob, &mut f64)> {
        match self {
            Self::Charted(manifold, chart, values) => values
                .iter_mut()
                .enumerate()
                .map(|(index, value)| (manifold.knob(*chart, index, *value), value))
                .collect(),
            Self::NextCategory(_) => Vec::new(),
            Self::Maxent(space, claims) => {
                claims.iter_mut().map(|claim| (claim.knob(space), &mut claim.target)).collect()
            }
            Self::Closest(Partial { family, known }, ..)
            | Self::Posterior(Likelihood { partial: Partial { family, known }, .. })
            | Self::Predictive(Likelihood { partial: Partial { family, known }, .. }) => {
                let given = family.parameters.iter().zip(known).filter_map(|(own, value)| Some((own, value.as_mut()?)));
                given
                    .map(|(own, value)| {
                        (Knob::new(&format!("known {}", own.name), *value, own.domain, own.slider), value)
                    })
                    .collect()
            }
        }
    }

    /// The answer, given the specs of the parts.
    pub(super) fn build(&self, parts: &[Spec], sources: &dyn Sources, budget: &Budget) -> Result<Subject, Invalid> {
        // No observations are no data, and yet a belief can be updated with them.
        let present = parts.iter().filter(|part| **part != Spec::Observed(Vec::new()));
        let built = present.map(|part| part.build(sources, budget)).collect::<Result<Vec<_>, _>>()?;
        let subject = match (self, built.as_slice()) {
            (Self::Charted(manifold, chart, values), _) => manifold.subject(*chart, values, sources, budget)?,
            (Self::Closest(partial, key, options), [target]) => closest(target, partial, key, options, budget)?,
            (Self::Maxent(space, claims), prior) => maxent(space, claims, prior.first(), budget)?,
            (Self::Posterior(likelihood), [prior, data @ ..]) => prior.believing(likelihood, data.first())?,
            (Self::Predictive(likelihood), [prior, data @ ..]) => {
                prior.believing(likelihood, data.first())?.predicted()?
            }
            (Self::NextCategory(prior), data) => {
                let tallied = Tallied::of(prior, data.first(), sources)?;
                Subject { notes: tallied.notes.clone(), ..tallied.predictive()?.build(sources, budget)? }
            }
            _ => return Err(Invalid::new("a part is missing")),
        };
        Ok(subject.built_on(built))
    }
}

fn closest(
    target: &Subject,
    partial: &Partial,
    key: &str,
    options: &Options,
    budget: &Budget,
) -> Result<Subject, Invalid> {
    let (family, is_free) = (partial.family, partial.unknown().count() == partial.known.len());
    let agrees = |values: &[f64]| {
        partial.known.iter().zip(values).all(|(known, value)| known.is_none_or(|known| known == *value))
    };
    match &target.member {
        Some(Spec::Family(own, values)) if *own == family && agrees(values) => {
            return Ok(Subject { solved: None, ..target.clone() });
        }
        _ if target.data.is_some() && is_free && ["kl", "cross_entropy"].contains(&key) => {
            return target.fitted(family, 1, budget);
        }
        _ => {}
    }
    let is_binned = target.data.as_ref().is_some_and(|data| data.kind == Kind::Continuous || !data.forced);
    if is_binned && family.grain == Grain::Continuous && !["wasserstein", "wasserstein2", "ks", "mmd"].contains(&key) {
        return Err(Invalid::new(format!(
            "{key} needs a density, which data do not have; by: kl, wasserstein, wasserstein2, ks and mmd work on them"
        )));
    }
    let measure = OF_A_PAIR.iter().find(|measure| measure.about.key == key).unwrap_or(&OF_A_PAIR[0]);
    let found = infer::closest(target.dist(), partial, measure, options, budget)?;
    let is_exact = partial.unknown().all(|index| matches!(family.parameters[index].domain, Domain::Whole(_)));
    let doubt = if is_exact { 0.0 } else { found.doubt };
    Ok(Subject {
        member: Some(Spec::Family(family, found.values.clone())),
        doubt,
        ..family.build(&found.values)?.into()
    })
}

fn maxent(space: &Space, claims: &[Claim], prior: Option<&Subject>, budget: &Budget) -> Result<Subject, Invalid> {
    let constraints = claims.iter().map(|claim| claim.constraint(space)).collect::<Result<_, _>>()?;
    let problem = Problem { space: space.clone(), constraints, prior: prior.map(|prior| prior.dist().clone()) };
    let solution = problem.solve(budget)?;
    let known = solution.recognised.as_ref().map(Spec::of_placed);
    let boundary = solution.is_on_boundary.then(|| "the constraints leave some outcomes no mass".to_owned());
    let notes = known.iter().map(|known| format!("the solution is {known:.6}")).chain(boundary).collect();
    let member = known.filter(|known| !matches!(known, Spec::Truncate(..)));
    let (dist, doubt) = (solution.dist.clone(), solution.doubt);
    Ok(Subject { member, notes, doubt, solved: Some(Arc::new(Solved::Maxent(problem, solution))), ..dist.into() })
}
