//! The Chain screen, for a chain that is learnt from a sequence.

use std::collections::hash_map::{Entry as Slot, HashMap};
use std::sync::Arc;

use super::{Drawn, Lens, Panel, Request, last};
use crate::analysis::Keyed;
use crate::analysis::keys::COUNT;
use crate::analysis::linked::ChainMeasuring;
use crate::analysis::linked::keys::{CONTEXTS, ENTROPY_RATE, HELD_OUT, SYMBOLS};
use crate::data::Sources;
use crate::dist::Invalid;
use crate::infer::{Learnt, held_out};
use crate::lang::{ChainSpec, Markov};
use crate::numeric::decimal::{grouped, shortest};
use crate::numeric::{Budget, Estimate};
use crate::report::{Axis, Entry, Figure, Heat, Picture, Role, Shape, Trace};

/// How many of the commonest contexts, and of the commonest symbols, the table of transitions has.
const MOST_CONTEXTS: usize = 200;
const MOST_SYMBOLS: usize = 60;
/// The most symbols times levels of a chain that is prepared ahead. Counting cannot be called off, so it must be brief.
const MOST_AHEAD: usize = 2_000_000;

/// What is kept from one request to the next.
#[derive(Default)]
pub struct Kept {
    /// The chain in view and those one step of the cursor from it.
    chains: Vec<(ChainSpec, Markov)>,
    /// Held-out cross-entropies by order and prior, after the sequence and the priors that they are for.
    trials: Option<(String, Vec<Vec<Estimate>>)>,
    /// Entropy rates by expression. They are the slow part, and a cursor comes back to the same few.
    rates: HashMap<String, Entry>,
}

impl Kept {
    pub fn built(&mut self, spec: &ChainSpec, sources: &dyn Sources) -> Result<Markov, Invalid> {
        if let Some((_, chain)) = self.chains.iter().find(|(known, _)| known == spec) {
            return Ok(chain.clone());
        }
        self.chains.push((spec.clone(), spec.build(sources)?));
        Ok(self.chains[self.chains.len() - 1].1.clone())
    }

    /// The held-out cross-entropies up to an order, beside this chain's prior.
    fn trials(&mut self, learnt: &Learnt, most_order: usize, budget: &Budget) -> Vec<Vec<Estimate>> {
        let (priors, _) = ChainMeasuring::trials(learnt.order(), learnt.prior());
        let key = format!("{:p} {priors:?}", Arc::as_ptr(learnt.sequence()));
        let kept = self.trials.take_if(|(known, rows)| *known == key && rows.len() > most_order);
        let fresh = || (key, held_out(learnt.sequence(), most_order, &priors, &budget.detached()));
        self.trials.insert(kept.unwrap_or_else(fresh)).1.iter().take(most_order + 1).cloned().collect()
    }

    /// The panel. If its entropy rate is not known yet, all the rest goes to `early` first.
    pub fn panel(
        &mut self,
        learnt: &Arc<Learnt>,
        spec: &ChainSpec,
        request: &Request,
        budget: &Budget,
        early: &mut dyn FnMut(Panel),
    ) -> Panel {
        let (priors, most_order) = ChainMeasuring::trials(learnt.order(), learnt.prior());
        let trials = self.trials(learnt, most_order, budget);
        let column = priors.iter().position(|&prior| prior == learnt.prior()).unwrap_or(0);
        let costs: Vec<Vec<Option<f64>>> = trials
            .iter()
            .map(|row| row.iter().map(|cost| request.unit.convert(cost.clone(), 1).value()).collect())
            .collect();

        let mut measuring = ChainMeasuring::new(Markov::Learnt(learnt.clone()), budget);
        let own = trials.get(learnt.order()).map(|row| Entry::new(&HELD_OUT, row[column].clone()));
        let counts = [&CONTEXTS, &SYMBOLS, &COUNT].into_iter().filter_map(|about| measuring.entry(about));
        let codes: Vec<u32> = last(learnt.generate(request.seed), request.draws).collect();
        let mut panel = Panel {
            picture: curve(&costs, [learnt.order(), column], learnt.prior(), request),
            heat: if request.lens == Lens::Plain { table(costs, &priors, request) } else { transitions(learnt) },
            measures: own.into_iter().chain(counts).collect(),
            drawn: Drawn {
                title: format!(
                    "{} generated{}",
                    grouped(request.draws as u64),
                    if learnt.strays() { "; a prior lets it stray" } else { "" }
                ),
                measure: None,
                text: learnt.spelt(&codes).split_whitespace().collect::<Vec<_>>().join(" "),
            },
            notes: measuring.notes(),
            ..Panel::default()
        };
        let rate = self.rates.get(&spec.to_string()).cloned().or_else(|| {
            early(panel.clone());
            measuring.entry(&ENTROPY_RATE).filter(|_| !budget.is_cancelled())
        });
        self.rates.extend(rate.clone().map(|rate| (spec.to_string(), rate)));
        panel.measures.extend(rate);
        panel
    }

    /// Forgets far chains, and prepares those that the cursor's next step can ask for until a request calls it off.
    pub fn look_ahead(&mut self, spec: &ChainSpec, sources: &dyn Sources, budget: &Budget) {
        let is_small = |(known, chain): &(ChainSpec, Markov)| {
            known == spec
                && matches!(chain, Markov::Learnt(own) if own.sequence().codes.len() * (own.order() + 2) <= MOST_AHEAD)
        };
        let steps = if self.chains.iter().any(is_small) { neighbours(spec) } else { Vec::new() };
        self.chains.retain(|(known, _)| known == spec || steps.contains(known));
        let &ChainSpec::Learnt(_, _, prior) = spec else { return };
        for next in steps.iter().take_while(|_| !budget.is_cancelled()) {
            let Ok(Markov::Learnt(learnt)) = self.built(next, sources) else { continue };
            if learnt.prior() == prior {
                self.trials(&learnt, ChainMeasuring::trials(learnt.order(), prior).1, budget);
            }
            if let Slot::Vacant(slot) = self.rates.entry(next.to_string())
                && let Some(rate) = ChainMeasuring::new(Markov::Learnt(learnt), budget).entry(&ENTROPY_RATE)
                && !budget.is_cancelled()
            {
                slot.insert(rate);
            }
        }
    }
}

/// The chains whose order or prior is one cell away in the table.
fn neighbours(spec: &ChainSpec) -> Vec<ChainSpec> {
    let &ChainSpec::Learnt(ref query, order, prior) = spec else { return Vec::new() };
    let (priors, _) = ChainMeasuring::trials(order, prior);
    let column = priors.partition_point(|&own| own < prior);
    let step = |(down, right)| {
        let prior = *priors.get(column.checked_add_signed(right)?)?;
        Some(ChainSpec::Learnt(query.clone(), order.checked_add_signed(down)?, prior))
    };
    [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().filter_map(step).collect()
}

/// The less a cell costs, the darker it is.
fn table(cells: Vec<Vec<Option<f64>>>, priors: &[f64], request: &Request) -> Heat {
    let orders = (0..cells.len()).map(|order| format!("order {order}")).collect();
    let mut heat = Heat {
        title: format!("Held-out {} a symbol, by prior", request.unit.name()),
        names: [orders, priors.iter().map(|&prior| shortest(prior)).collect()],
        cells,
        ..Heat::default()
    };
    heat.range = (heat.finite().fold(0.0, f64::max), heat.finite().fold(f64::MAX, f64::min));
    heat
}

fn transitions(learnt: &Learnt) -> Heat {
    let sequence = learnt.sequence();
    let mut counts = vec![0_usize; sequence.symbols.len()];
    sequence.codes.iter().for_each(|&code| counts[code as usize] += 1);
    let mut symbols: Vec<usize> = (0..counts.len()).collect();
    symbols.sort_by_key(|&symbol| std::cmp::Reverse(counts[symbol]));
    symbols.truncate(MOST_SYMBOLS);
    let mut contexts = learnt.commonest_first();
    contexts.retain(|&context| Some(context) != learnt.dead_end());
    contexts.truncate(MOST_CONTEXTS);
    let name = |codes: &[u32]| match learnt.spelt(codes) {
        text if text.is_empty() => "anything".into(),
        text if learnt.separator().is_empty() => text.replace(' ', "·"),
        text => text,
    };
    let row = |&context: &usize| {
        let row = learnt.full_row(context);
        symbols.iter().map(|&symbol| Some(row[symbol])).collect()
    };
    Heat {
        title: "p(next | context), the commonest".into(),
        names: [
            contexts.iter().map(|&context| name(learnt.context(context))).collect(),
            symbols.iter().map(|&symbol| name(&[symbol as u32])).collect(),
        ],
        cells: contexts.iter().map(row).collect(),
        range: (0.0, 1.0),
        right: vec![("count".into(), contexts.iter().map(|&context| Some(learnt.count(context))).collect())],
        below: None,
    }
}

/// Held-out cross-entropy against order: the chosen prior's, in front of the others'.
fn curve(costs: &[Vec<Option<f64>>], [order, column]: [usize; 2], prior: f64, request: &Request) -> Picture {
    let finite = costs.iter().flatten().flatten().copied().filter(|cost| cost.is_finite());
    let (low, high) = finite.fold((f64::MAX, 0.0_f64), |(low, high), cost| (low.min(cost), high.max(cost)));
    let room = if high > low { (high - low) / 8.0 } else { 0.5 };
    let y = Axis::new(((low.min(high) - room).max(0.0), high + room), false);
    let points = |column: usize, infinite: bool| -> Vec<(f64, f64)> {
        let all = costs.iter().enumerate().filter_map(|(order, row)| Some((order as f64, row[column]?)));
        all.filter(|point| point.1.is_infinite() == infinite).map(|(x, cost)| (x, cost.min(y.high))).collect()
    };
    let others = (0..costs.first().map_or(0, Vec::len)).filter(|&other| other != column);
    let mut traces: Vec<Trace> = others.map(|other| Trace::line(Role::Guide, "", points(other, false))).collect();
    let chosen = points(column, false).into_iter().filter(|point| point.0 == order as f64).collect();
    traces.push(Trace::line(Role::P, &format!("prior {}", shortest(prior)), points(column, false)));
    traces.push(Trace::new(Role::P, Shape::Marks('∞'), "", points(column, true)));
    traces.push(Trace::new(Role::Derived, Shape::Marks('●'), "", chosen));
    let x = Axis { whole: true, ..Axis::new((0.0, costs.len().max(2) as f64 - 1.0), false) };
    Picture::of("Held out", Figure::new(x, y, traces), format!("{} a symbol, by order", request.unit.name()))
}
