//! Questions about variables that depend on each other: joints, chains, rankings, word association, models and predictions.

mod chain;
mod draws;
mod joint;
pub mod keys;
pub mod loss;
pub mod model;
pub mod near;
pub mod rank;

pub use chain::ChainMeasuring;
pub use draws::Stream;
pub use joint::JointMeasuring;

use super::{Comparing, Keyed, chosen};
use crate::data::Sources;
use crate::dist::Invalid;
use crate::info::{Chain, Options};
use crate::lang::{Linked, Markov, Subject};
use crate::numeric::Budget;
use crate::report::{Entry, Report};

/// The keys of a joint or a chain: those with these names, or the usual ones.
pub fn measure(
    spec: &Linked,
    only: Option<&[String]>,
    sources: &dyn Sources,
    budget: &Budget,
) -> Result<Report, Invalid> {
    let (kind, values, notes) = match spec {
        Linked::Joint(spec) => {
            let joint = spec.build(sources, budget)?;
            ("joint", JointMeasuring::new(&joint, budget).entries(only)?, joint.notes)
        }
        Linked::Chain(spec) => {
            let mut measuring = ChainMeasuring::new(spec.build(sources)?, budget);
            ("chain", measuring.entries(only)?, measuring.notes())
        }
    };
    Ok(Report { facts: vec![("p", spec.to_string()), ("kind", kind.into())], values, notes, ..Report::default() })
}

/// The divergences of two joints, cell by cell, or those that each step adds between two chains.
pub fn compare(
    specs: [&Linked; 2],
    options: &Options,
    only: Option<&[String]>,
    sources: &dyn Sources,
    budget: &Budget,
) -> Result<Report, Invalid> {
    let (kind, values, notes) = match specs {
        [Linked::Joint(p), Linked::Joint(q)] => {
            let (p, q) = (p.build(sources, budget)?, q.build(sources, budget)?);
            let sides = [Subject::from(p.flattened()?), Subject::from(q.flattened()?)];
            ("joint", Comparing::new(&sides[0], &sides[1], options, budget).entries(only)?, [p.notes, q.notes])
        }
        [Linked::Chain(p), Linked::Chain(q)] => {
            let (p, q) = (listed(p.build(sources)?)?, listed(q.build(sources)?)?);
            if p.1 != q.1 {
                return Err(Invalid::new(format!(
                    "the chains have the orders {} and {}; give them the same",
                    p.1, q.1
                )));
            }
            let rate = |about, own: &Chain, other: &Chain| {
                Entry::new(about, own.long_run(budget).stationary.map_or_else(|why| why, |pi| own.kl_rate(other, &pi)))
            };
            let values = vec![rate(&keys::KL_RATE, &p.0, &q.0), rate(&keys::KL_RATE_REVERSE, &q.0, &p.0)];
            ("chain", chosen(values, only)?, [p.0.notes, q.0.notes])
        }
        _ => return Err(Invalid::new("a joint cannot be compared with a chain")),
    };
    let notes =
        notes.iter().zip(["P", "Q"]).flat_map(|(own, name)| own.iter().map(move |note| format!("{name}: {note}")));
    let facts = vec![("p", specs[0].to_string()), ("q", specs[1].to_string()), ("kind", kind.into())];
    Ok(Report { facts, values, notes: notes.collect(), ..Report::default() })
}

/// A chain with all of its states listed, and its order.
fn listed(chain: Markov) -> Result<(Chain, usize), Invalid> {
    match chain {
        Markov::Given(chain) => Ok((chain.as_ref().clone(), 1)),
        Markov::Learnt(learnt) => learnt.chain().map(|chain| (chain, learnt.order())).ok_or_else(|| {
            let most = crate::info::MOST_STATES;
            Invalid::new(format!("with a prior, chains are compared up to the limit of {most} possible contexts"))
        }),
    }
}
