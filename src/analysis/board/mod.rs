//! Everything that the Joint and Chain screens show.

mod chain;
mod joint;
mod learnt;

use std::sync::Arc;

use crate::data::Sources;
use crate::info::{Joint, Unit};
use crate::lang::{JointSpec, Linked, Markov};
use crate::numeric::{Budget, Estimate};
use crate::report::{Entry, Heat, Picture};

/// How many of the last draws are spelt out.
const MOST_SPELT: usize = 4000;

/// What the cells of the table show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lens {
    /// p(x, y), a chain's matrix, or a learnt chain's held-out cross-entropy.
    #[default]
    Plain,
    /// The other variable, given the one on this axis; for a learnt chain, its transitions.
    Given(usize),
    /// The pointwise mutual information.
    Pmi,
}

/// The state of one of the screens, as far as any number depends on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// The joint or the chain.
    pub spec: Linked,
    /// Where a chain that is given as a matrix starts.
    pub start: Vec<f64>,
    /// The state whose probability is followed.
    pub followed: usize,
    /// What the cells show.
    pub lens: Lens,
    /// How many draws.
    pub draws: usize,
    /// Their seed.
    pub seed: u64,
    /// The unit of the table and the picture.
    pub unit: Unit,
}

/// Some draws.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawn {
    /// What they are.
    pub title: String,
    /// A measure of them, in the request's unit.
    pub measure: Option<(&'static str, Estimate)>,
    /// The last of them, as text.
    pub text: String,
}

/// All that a screen shows.
#[derive(Clone, Default)]
pub struct Panel {
    /// The table.
    pub heat: Heat,
    /// The measures.
    pub measures: Vec<Entry>,
    /// Where the bar of each measure starts and ends, as shares of the greatest entropy that the table could have.
    pub bars: Vec<(f64, f64)>,
    /// A chain's plot.
    pub picture: Picture,
    /// The draws.
    pub drawn: Drawn,
    /// What was assumed or left out.
    pub notes: Vec<String>,
    /// The joint, and the input that reaches its capacity.
    pub joint: Option<(Arc<Joint>, Vec<f64>)>,
    /// Whether nothing more is to come.
    pub is_whole: bool,
}

/// A panel, or why there is none.
pub type Answer = Result<Box<Panel>, String>;

/// Answers requests, and keeps what the next one is likely to share with the last.
#[derive(Default)]
pub struct Answerer {
    joint: Option<(JointSpec, joint::Measured)>,
    learnt: learnt::Kept,
}

impl Answerer {
    /// Answers a request, a learnt chain's in two goes. It gives nothing once the budget is cancelled.
    pub fn answer(&mut self, request: &Request, sources: &dyn Sources, budget: &Budget, emit: &mut dyn FnMut(Answer)) {
        let mut emit = |answer| _ = (!budget.is_cancelled()).then(|| emit(answer));
        let panel = match &request.spec {
            Linked::Joint(spec) => {
                let kept = self.joint.take_if(|(known, _)| known == spec).map(|(_, measured)| Ok(measured));
                kept.unwrap_or_else(|| spec.build(sources, budget).map(|joint| joint::Measured::new(joint, budget)))
                    .map(|measured| {
                        let panel = measured.panel(request);
                        self.joint = (!budget.is_cancelled()).then(|| (spec.clone(), measured));
                        panel
                    })
            }
            Linked::Chain(spec) => self.learnt.built(spec, sources).map(|built| match (built, spec) {
                (Markov::Given(chain), _) => chain::panel(&chain, request, budget),
                (Markov::Learnt(learnt), spec) => {
                    self.learnt.panel(&learnt, spec, request, budget, &mut |early| emit(Ok(early.into())))
                }
            }),
        };
        emit(panel.map(|panel| Panel { is_whole: true, ..panel }.into()).map_err(|fault| fault.message));
        if let Linked::Chain(spec) = &request.spec {
            self.learnt.look_ahead(spec, sources, budget);
        }
    }
}

/// The last of some draws, of which there are `count`.
fn last<T>(draws: impl Iterator<Item = T>, count: usize) -> impl Iterator<Item = T> {
    draws.take(count).skip(count.saturating_sub(MOST_SPELT))
}
