//! The distribution of greatest entropy, or of least KL from a prior, under constraints on expectations.

mod constraint;
mod dual;
mod line;
mod recognise;
mod search;
mod squares;
mod tilt;

use std::sync::Arc;

pub use constraint::{Constraint, Relation, Space};
use dual::{LOOSEST, Nodes};

use super::Placed;
use crate::dist::{Discrete, Dist, Invalid, MOST_OUTCOMES};
use crate::numeric::decimal::grouped;
use crate::numeric::quadrature::Grain;
use crate::numeric::{Budget, Estimate, Wide};

/// The most constraints of one problem.
pub const MOST_CONSTRAINTS: usize = 64;
/// The most outcomes times the square of the number of constraints, which is the work of one step.
const MOST_WORK: usize = 50_000_000;
/// Ranges of more integers than this are summed by quadrature, and not one by one.
const MOST_LISTED: f64 = MOST_OUTCOMES as f64;
/// A feature is taken to be no larger than this. A solution that gives such a place any weight is refused.
const LARGEST_GAP: f64 = 1e100;

/// Why a problem has no solution.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// The entropy can be made as large as one likes.
    Unbounded(Invalid),
    /// Any other cause.
    Other(Invalid),
}

impl From<Invalid> for Fault {
    fn from(fault: Invalid) -> Self {
        Self::Other(fault)
    }
}

impl From<Fault> for Invalid {
    fn from((Fault::Unbounded(fault) | Fault::Other(fault)): Fault) -> Self {
        fault
    }
}

/// What is to be solved.
#[derive(Clone)]
pub struct Problem {
    /// The outcomes.
    pub space: Space,
    /// What is known.
    pub constraints: Vec<Constraint>,
    /// The distribution to stay nearest to, in place of an even spread.
    pub prior: Option<Dist>,
}

/// The solution p(x) ∝ prior(x)·exp(Σ multiplier·feature(x)).
#[derive(Clone)]
pub struct Solution {
    /// The distribution.
    pub dist: Dist,
    /// Each constraint's Lagrange multiplier. It is 0 where the others already meet the constraint.
    pub multipliers: Vec<f64>,
    /// The mean distance of each feature from its target.
    sizes: Vec<f64>,
    /// A bound on the relative error of the density.
    pub doubt: f64,
    /// Whether the constraints leave some outcomes no mass. The multipliers then hold for the others.
    pub is_on_boundary: bool,
    /// The named family that it turns out to belong to.
    pub recognised: Option<Placed>,
    /// Its entropy; with a prior, minus its KL from that.
    pub objective: Estimate,
}

impl Solution {
    /// The multipliers, each with its error.
    pub fn multipliers(&self) -> Vec<Estimate> {
        let estimate = |(&own, size): (&f64, &f64)| match own {
            0.0 => Estimate::exact(0.0),
            _ => Estimate::numeric(own, 4.0 * self.doubt * (own.abs() + (1.0 / size).min(1e3 * own.abs()))),
        };
        self.multipliers.iter().zip(&self.sizes).map(estimate).collect()
    }
}

/// Makes the distribution, with its family and its doubt.
type Finish<'a> = Box<dyn FnOnce() -> Result<(Dist, Option<Placed>, f64), Invalid> + 'a>;

/// The multipliers and the objective, which are all that the cost of a constraint needs.
struct Found<'a> {
    factors: Vec<f64>,
    sizes: Vec<f64>,
    ln_total: f64,
    doubt: f64,
    is_on_boundary: bool,
    finish: Finish<'a>,
}

impl Found<'_> {
    fn objective(&self) -> Estimate {
        Estimate::exact(self.ln_total).widened((self.doubt * (1.0 + self.ln_total.abs())).into())
    }
}

impl Problem {
    /// Solves it, or names the constraints that contradict each other, or says that there is no maximum.
    pub fn solve(&self, budget: &Budget) -> Result<Solution, Fault> {
        let found = self.find(&self.constraints.iter().collect::<Vec<_>>(), budget)?;
        let multipliers =
            found.factors.iter().zip(&self.constraints).map(|(factor, own)| factor * own.sign() + 0.0).collect();
        let (objective, Found { sizes, is_on_boundary, finish, .. }) = (found.objective(), found);
        let (dist, recognised, doubt) = finish()?;
        Ok(Solution { dist, multipliers, sizes, doubt, is_on_boundary, recognised, objective })
    }

    /// The entropy that each constraint takes away, given those before it; with a prior, the KL that it adds.
    pub fn costs(&self, solution: &Solution, budget: &Budget) -> Vec<Estimate> {
        let all: Vec<&Constraint> = self.constraints.iter().collect();
        let objective = |count: usize| match solution.multipliers[count..].iter().all(|own| *own == 0.0) {
            true if !solution.is_on_boundary || count == all.len() => Ok(solution.objective.clone()),
            _ => self.find(&all[..count], budget).map(|found| found.objective()),
        };
        let objectives: Vec<Result<Estimate, Fault>> = (0..=all.len()).map(objective).collect();
        let cost = |pair: &[Result<Estimate, Fault>]| match pair {
            [Ok(before), Ok(after)] if before == after => Estimate::exact(0.0),
            [Ok(before), Ok(after)] => {
                before.clone().with(after.clone(), |before, after| (before - after).max(Wide::ZERO))
            }
            [Err(Fault::Unbounded(_)), Ok(_)] => Estimate::infinite("without it the entropy has no bound"),
            _ => Estimate::undefined("with only the constraints so far, the entropy has no maximum"),
        };
        objectives.windows(2).map(cost).collect()
    }

    fn find<'a>(&'a self, constraints: &[&'a Constraint], budget: &Budget) -> Result<Found<'a>, Fault> {
        if constraints.len() > MOST_CONSTRAINTS {
            return Err(Invalid::new(format!("maxent is past the limit of {MOST_CONSTRAINTS} constraints")).into());
        }
        let is_real = matches!(self.space, Space::Real(..));
        if self.prior.as_ref().is_some_and(|prior| prior.curve().is_some() != is_real) {
            let wanted =
                if is_real { "have a density, as the outcomes are real" } else { "be discrete, as the outcomes are" };
            return Err(Invalid::parameter("prior", format!("must {wanted}")).into());
        }
        if self.prior.as_ref().is_some_and(|prior| prior.labels.is_some()) && !matches!(self.space, Space::Labels(_)) {
            return Err(Invalid::parameter("prior", "has labels, and the outcomes are numbers").into());
        }
        let table = self.prior.as_ref().and_then(|prior| prior.discrete()?.list(MOST_OUTCOMES));
        let places = match self.space {
            Space::Labels(ref labels) => (0..labels.len()).map(|index| index as f64).collect(),
            Space::Numbers(ref numbers) => numbers.clone(),
            Space::Integers(low, high) if high - low < MOST_LISTED => {
                (0..=(high - low) as u32).map(|step| low + f64::from(step)).collect()
            }
            Space::Integers(low, high) if let Some(table) = table => {
                table.outcomes().iter().copied().filter(|x| x.fract() == 0.0 && (low..=high).contains(x)).collect()
            }
            Space::Integers(low, high) => return line::find(self, (low, high), Grain::Integers, constraints, budget),
            Space::Real(low, high) => return line::find(self, (low, high), Grain::Continuous, constraints, budget),
        };
        self.find_among(places, constraints, budget)
    }

    /// The logarithm of the prior's mass at each of some outcomes.
    fn ln_priors(&self, places: &[f64]) -> Vec<f64> {
        match (&self.prior, &self.space) {
            (None, _) => vec![0.0; places.len()],
            (Some(prior), Space::Labels(labels)) => {
                let table = prior.discrete().and_then(|own| own.list(usize::MAX >> 40)).unwrap_or_default();
                let named: foldhash::HashMap<String, f64> =
                    table.entries().map(|(x, mass)| (prior.name_of(x), mass.ln_abs())).collect();
                labels.iter().map(|label| named.get(label).copied().unwrap_or(f64::NEG_INFINITY)).collect()
            }
            (Some(prior), _) => places.iter().map(|&x| prior.ln_density(x.into()).get()).collect(),
        }
    }

    fn find_among<'a>(
        &'a self,
        places: Vec<f64>,
        constraints: &[&Constraint],
        budget: &Budget,
    ) -> Result<Found<'a>, Fault> {
        if places.len() * constraints.len().pow(2) > MOST_WORK {
            let limit = grouped(MOST_WORK as u64);
            return Err(Invalid::new(format!(
                "the outcomes times the square of the constraints are past the limit of {limit}"
            ))
            .into());
        }
        let gaps = |own: &&Constraint| places.iter().map(|&x| own.checked_gap(x.into())).collect();
        let mut all = Nodes {
            ln_weights: self.ln_priors(&places),
            gaps: constraints.iter().map(gaps).collect::<Result<_, _>>()?,
        };
        let allowed = all.ln_weights.iter().filter(|ln| ln.is_finite()).count();
        // Any mass at all on a pole of a feature, such as 0 for log(x), would make its mean infinite.
        for (own, gaps) in constraints.iter().zip(&all.gaps) {
            let is_fatal = |gap: f64| gap == -LARGEST_GAP || gap == LARGEST_GAP && own.relation == Relation::Equal;
            let poles =
                (0..places.len()).filter(|&node| is_fatal(gaps[node]) && !own.gap(places[node].into()).is_finite());
            poles.for_each(|node| all.ln_weights[node] = f64::NEG_INFINITY);
        }
        let kept = all.possible(constraints);
        if kept.is_empty() {
            return Err(self.contradiction(&all, constraints).into());
        }
        let nodes = all.only(&kept);
        let summit = nodes.ascend(constraints, vec![0.0; constraints.len()], budget);
        for (own, gaps) in constraints.iter().zip(&nodes.gaps) {
            let counts =
                |node: &usize| gaps[*node].abs() == LARGEST_GAP && summit.ln_masses[*node] > -4.0 * LARGEST_GAP.ln();
            (0..kept.len()).find(counts).map_or(Ok(()), |node| Err(own.valueless(places[kept[node]].into())))?;
        }
        if summit.miss > LOOSEST {
            return Err(unsettled().into());
        }
        let (doubt, is_on_boundary) = (summit.doubt(constraints), kept.len() < allowed);
        let finish = move || {
            let mut entries: Vec<(f64, Wide)> = places.iter().map(|&x| (x, Wide::ZERO)).collect();
            kept.iter().zip(&summit.ln_masses).for_each(|(&node, &ln)| entries[node].1 = Wide::from_ln(ln));
            let (labels, recognised) = match &self.space {
                Space::Labels(labels) => (Some(Arc::new(labels.iter().collect())), None),
                _ => (
                    None,
                    recognise::among(
                        &kept.iter().map(|&node| places[node]).collect::<Vec<_>>(),
                        &summit.ln_masses,
                        doubt,
                    )
                    .map(|found| found.0),
                ),
            };
            let table = Discrete::normalised(entries, Vec::new()).ok_or_else(unsettled)?;
            Ok((Dist { labels, ..table.into() }, recognised, doubt))
        };
        Ok(Found {
            factors: summit.factors,
            sizes: summit.sizes,
            ln_total: summit.ln_total,
            doubt,
            is_on_boundary,
            finish: Box::new(finish),
        })
    }

    /// Names some constraints that no distribution meets, of which none can be left out.
    fn contradiction(&self, nodes: &Nodes, constraints: &[&Constraint]) -> Invalid {
        let mut needed: Vec<usize> = (0..constraints.len()).collect();
        for dropped in (0..constraints.len()).rev() {
            let rest: Vec<usize> = needed.iter().copied().filter(|&row| row != dropped).collect();
            let fewer = Nodes {
                ln_weights: nodes.ln_weights.clone(),
                gaps: rest.iter().map(|&row| nodes.gaps[row].clone()).collect(),
            };
            if fewer.possible(&rest.iter().map(|&row| constraints[row]).collect::<Vec<_>>()).is_empty() {
                needed = rest;
            }
        }
        let what = if matches!(self.space, Space::Real(..)) {
            "density on this interval"
        } else {
            "distribution on these outcomes"
        };
        let within = if self.prior.is_some() { ", within the prior's support," } else { "" };
        let names: Vec<&str> = needed.iter().map(|&row| constraints[row].name.as_str()).collect();
        Invalid::new(match names.split_last() {
            None => "the prior has no mass on these outcomes".into(),
            Some((only, [])) => format!("no {what}{within} has {only}"),
            Some((last, others)) => {
                format!("{} and {last} contradict each other: no {what}{within} meets them together", others.join(", "))
            }
        })
    }
}

fn unsettled() -> Invalid {
    Invalid::new(
        "the search for the maximum did not converge; the constraints may be too near to contradicting each other",
    )
}
