//! Draws from a joint or a chain, as positions among named outcomes.

use std::sync::Arc;

use super::{ChainMeasuring, JointMeasuring};
use crate::analysis::Keyed;
use crate::data::{Sequence, Sources};
use crate::dist::Invalid;
use crate::infer::Learnt;
use crate::info::{Joint, Margin};
use crate::lang::{Linked, MOST_DRAWS, Markov};
use crate::numeric::Budget;
use crate::numeric::decimal::grouped;
use crate::report::Entry;

/// A joint or a chain that can be drawn from.
pub struct Stream {
    source: Source,
    /// The outcomes of each coordinate of a draw: two for a joint, and one for a chain.
    pub margins: Vec<Margin>,
    /// What stands between two draws in a text of them.
    pub separator: &'static str,
    /// What was assumed in building it.
    pub notes: Vec<String>,
}

enum Source {
    Joint(Box<Joint>),
    /// A chain, and the distribution of its first state if it was given as a matrix.
    Chain(Markov, Vec<f64>),
}

impl Stream {
    /// A matrix's path starts in its stationary distribution, or in the first state if it has several.
    pub fn new(spec: &Linked, sources: &dyn Sources, budget: &Budget) -> Result<Self, Invalid> {
        let chain = match spec {
            Linked::Chain(spec) => spec.build(sources)?,
            Linked::Joint(spec) => {
                let joint = spec.build(sources, budget)?;
                let (margins, notes) = ([0, 1].map(|axis| joint.margin(axis).clone()).into(), joint.notes.clone());
                return Ok(Self { source: Source::Joint(joint.into()), margins, separator: " ", notes });
            }
        };
        let mut notes = ChainMeasuring::new(chain.clone(), budget).notes();
        let (names, separator, start) = match &chain {
            Markov::Learnt(learnt) => (learnt.sequence().symbols.clone(), learnt.separator(), Vec::new()),
            Markov::Given(given) => {
                let stationary = given.long_run(budget).stationary;
                let first = "the path starts in the first state, since there are several closed classes";
                notes.extend(stationary.is_err().then(|| first.into()));
                (given.names.clone(), " ", stationary.map_or(vec![1.0], |balance| balance.masses))
            }
        };
        Ok(Self { source: Source::Chain(chain, start), margins: vec![Margin::named(names)], separator, notes })
    }

    /// A seed's draws. Each has a position for every one of [`Stream::margins`], and 0 beyond those.
    pub fn draws(&self, seed: u64) -> Box<dyn Iterator<Item = [usize; 2]> + '_> {
        match &self.source {
            Source::Joint(joint) => Box::new(joint.draws(seed).map(<[usize; 2]>::from)),
            Source::Chain(Markov::Given(chain), start) => Box::new(chain.path(start, seed).map(|state| [state, 0])),
            Source::Chain(Markov::Learnt(learnt), _) => Box::new(learnt.generate(seed).map(|code| [code as usize, 0])),
        }
    }

    /// The measures of the joint or the chain that so many draws suggest.
    pub fn summary(
        &self,
        count: usize,
        seed: u64,
        only: Option<&[String]>,
        budget: &Budget,
    ) -> Result<Vec<Entry>, Invalid> {
        if !(1..=MOST_DRAWS).contains(&count) {
            return Err(Invalid::parameter(
                "n",
                format!("must be from 1 to the limit of {}", grouped(MOST_DRAWS as u64)),
            ));
        }
        let draws = self.draws(seed).take(count);
        let Source::Chain(chain, _) = &self.source else {
            let mut counts = vec![vec![0.0; self.margins[1].names.len()]; self.margins[0].names.len()];
            draws.for_each(|[x, y]| counts[x][y] += 1.0);
            let joint = Joint::new(&counts)?
                .with_margin(0, self.margins[0].clone())?
                .with_margin(1, self.margins[1].clone())?;
            return JointMeasuring::new(&joint, budget).entries(only);
        };
        let order = if let Markov::Learnt(learnt) = chain { learnt.order() } else { 1 };
        let (symbols, codes) = (self.margins[0].names.clone(), draws.map(|[code, _]| code as u32).collect());
        let learnt = Learnt::new(Arc::new(Sequence { symbols, codes, notes: Vec::new() }), self.separator, order, 0.0)?;
        ChainMeasuring::new(Markov::Learnt(learnt.into()), budget).entries(only)
    }
}
