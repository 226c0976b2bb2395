//! A posterior or a predictive as a subject.

use std::sync::Arc;

use super::Solved;
use crate::data::{Sources, Values};
use crate::dist::multi::{Dirichlet, Multi};
use crate::dist::{Invalid, Sample};
use crate::infer::bayes::{Belief, Likelihood, Route, Unknown};
use crate::lang::{MultiSpec, Outcome, Spec, Subject};
use crate::numeric::Budget;
use crate::numeric::decimal::shortest;

impl Subject {
    /// Some observations as a sample, which is empty if there are none.
    pub(crate) fn observations(data: Option<&Self>) -> Result<Sample<'_>, Invalid> {
        match data.map(|subject| subject.data.as_ref().map(|data| (data.numbers(), &data.column.values))) {
            None => Ok(Sample { values: &[], counts: &[] }),
            Some(Some((Some((values, counts)), _))) => Ok(Sample { values, counts }),
            Some(Some((_, Values::Labels { labels, .. }))) => Err(Invalid::new(format!(
                "the observation `{}` is a label, and this likelihood takes numbers; a dirichlet prior with categorical takes labels",
                labels.iter().find(|label| label.parse::<f64>().is_err()).unwrap_or_default()
            ))),
            _ => Err(Invalid::new("the observations must be a list, a file's column or sample(…)")),
        }
    }

    /// The posterior that this prior becomes after some observations.
    pub(crate) fn believing(&self, likelihood: &Likelihood, data: Option<&Self>) -> Result<Self, Invalid> {
        let member =
            if let Some(Spec::Family(family, values)) = &self.member { Some((*family, &values[..])) } else { None };
        let belief = Belief::new(self.dist(), member, likelihood, Self::observations(data)?)?;
        let is_unusual =
            likelihood.unknown == Unknown::Variance && member.is_none_or(|own| !own.0.name.starts_with("inv"));
        let notes = Vec::from_iter(
            is_unusual.then(|| "the prior is on the variance; `on: sd` puts it on the standard deviation".into()),
        );
        let member = if let Route::Conjugate(placed) = &belief.route { Some(Spec::of_placed(placed)) } else { None };
        let dist = belief.posterior.clone();
        Ok(Self { member, notes, solved: Some(Arc::new(Solved::Bayes(belief, data.cloned()))), ..dist.into() })
    }

    /// The distribution of the next observation, for a posterior.
    pub(crate) fn predicted(&self) -> Result<Self, Invalid> {
        let Some(Solved::Bayes(belief, _)) = self.solved.as_deref() else {
            return Err(Invalid::new("it is no posterior"));
        };
        let (dist, placed) = belief.predictive()?;
        // A finite sum of masses that were each integrated is not exact.
        let doubt = if matches!(belief.route, Route::Quadrature(_)) { 1e-12 } else { 0.0 };
        Ok(Self { member: placed.as_ref().map(Spec::of_placed), notes: self.notes.clone(), doubt, ..dist.into() })
    }
}

/// A Dirichlet prior, and how often each of its categories was seen.
#[derive(Clone, Debug)]
pub struct Tallied {
    /// The prior.
    pub prior: Dirichlet,
    /// The count of each category.
    pub counts: Vec<f64>,
    /// The categories: 0, 1, 2, …, or the labels of the data in alphabetical order.
    pub outcomes: Vec<Outcome>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
}

impl Tallied {
    /// Counts the observations.
    pub fn new(prior: &MultiSpec, data: &Spec, sources: &dyn Sources, budget: &Budget) -> Result<Self, Invalid> {
        let data = (*data != Spec::Observed(Vec::new())).then(|| data.build(sources, budget)).transpose()?;
        Self::of(prior, data.as_ref(), sources)
    }

    /// The same, for observations that have been built.
    pub fn of(prior: &MultiSpec, data: Option<&Subject>, sources: &dyn Sources) -> Result<Self, Invalid> {
        let Multi::Dirichlet(prior) = prior.build(sources)?.law else {
            return Err(Invalid::parameter(
                "prior",
                "of several variables must be a dirichlet; observe(…) updates a normal",
            ));
        };
        let (size, mut notes) = (prior.alpha().len(), data.map(|data| data.notes.clone()).unwrap_or_default());
        let (mut counts, mut outcomes) = (vec![0.0; size], Outcome::numbered(size));
        if let Some(Values::Labels { labels, counts: seen }) =
            data.and_then(|data| data.data.as_ref()).map(|data| &data.column.values)
        {
            if labels.len() != size {
                return Err(Invalid::parameter(
                    "prior",
                    format!("has {size} categories, and the data have {} labels", labels.len()),
                ));
            }
            let mut sorted: Vec<(String, f64)> = labels.iter().map(String::from).zip(seen.iter().copied()).collect();
            sorted.sort_by(|a, b| a.0.cmp(&b.0));
            notes.push(format!(
                "the categories are {}",
                sorted.iter().map(|own| own.0.as_str()).collect::<Vec<_>>().join(", ")
            ));
            (outcomes, counts) = sorted.into_iter().map(|(label, count)| (Outcome::Label(label), count)).unzip();
        } else {
            for (x, count) in Subject::observations(data)?.entries() {
                let impossible = || {
                    Invalid::new(format!(
                        "the observation {} is impossible: the categories are 0 to {}",
                        shortest(x),
                        size - 1
                    ))
                };
                *counts.get_mut(x as usize).filter(|_| x >= 0.0 && x.fract() == 0.0).ok_or_else(impossible)? += count;
            }
        }
        Ok(Self { prior, counts, outcomes, notes })
    }

    /// The posterior.
    pub fn posterior(&self) -> Result<Dirichlet, Invalid> {
        Dirichlet::new(
            &self.prior.alpha().iter().zip(&self.counts).map(|(alpha, count)| alpha + count).collect::<Vec<_>>(),
        )
    }

    /// The distribution of the next observation.
    pub fn predictive(&self) -> Result<Spec, Invalid> {
        let alpha = self.posterior()?.alpha().to_vec();
        let total: f64 = alpha.iter().sum();
        Ok(Spec::table(self.outcomes.clone(), alpha.iter().map(|own| own / total).collect()))
    }
}
