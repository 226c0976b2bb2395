//! The Chain screen, for a chain that is given as a matrix.

use std::sync::Arc;

use super::{Drawn, Panel, Request, last};
use crate::analysis::Keyed;
use crate::analysis::linked::ChainMeasuring;
use crate::analysis::linked::keys::{ENTROPY_RATE, PERIOD, STATIONARY, STATIONARY_ENTROPY};
use crate::info::{Chain, LongRun};
use crate::lang::Markov;
use crate::numeric::decimal::grouped;
use crate::numeric::{Budget, Estimate};
use crate::report::{Axis, Figure, Heat, Picture, Role, Trace};

/// The lengths that the plot of convergence can have. It takes the first that shows the end of it.
const HORIZONS: [usize; 3] = [20, 100, 500];
/// A distance from the stationary distribution that is too small to see.
const UNSEEN: f64 = 0.01;

pub fn panel(chain: &Arc<Chain>, request: &Request, budget: &Budget) -> Panel {
    let mut measuring = ChainMeasuring::new(Markov::Given(chain.clone()), budget);
    let long_run = measuring.long_run().clone();
    let keys = [&ENTROPY_RATE, &STATIONARY_ENTROPY, &PERIOD].into_iter();
    let keys = keys.chain(long_run.stationary.is_err().then_some(&STATIONARY));
    let stationary = |state: usize| Some(long_run.stationary.as_ref().ok()?.masses[state]);
    let heat = Heat {
        title: "p(next | now): now down, next across".into(),
        names: [chain.names.clone(), chain.names.clone()],
        cells: chain.matrix().into_iter().map(|row| row.into_iter().map(Some).collect()).collect(),
        range: (0.0, 1.0),
        right: vec![("start".into(), request.start.iter().copied().map(Some).collect())],
        below: Some(("long run".into(), (0..chain.names.len()).map(stationary).collect())),
    };
    Panel {
        heat,
        measures: keys.filter_map(|about| measuring.entry(about)).collect(),
        picture: convergence(chain, &long_run, request),
        drawn: path(chain, request),
        notes: chain.notes.clone(),
        ..Panel::default()
    }
}

/// One state's probability step by step, and the total variation between the whole distribution and the stationary one.
fn convergence(chain: &Chain, long_run: &LongRun, request: &Request) -> Picture {
    let (state, stationary) = (request.followed.min(chain.names.len() - 1), long_run.stationary.as_ref().ok());
    let distance = |now: &Vec<f64>| Some(now.iter().zip(&stationary?.masses).map(|(p, q)| (p - q).abs() / 2.0).sum());
    let (mut steps, converges) = (vec![request.start.clone()], long_run.period == Some(1));
    for horizon in HORIZONS {
        while steps.len() <= horizon {
            steps.push(chain.step(&steps[steps.len() - 1]));
        }
        if !converges || distance(&steps[horizon]).is_none_or(|left: f64| left < UNSEEN) {
            break;
        }
    }
    let (end, name) = ((steps.len() - 1) as f64, &chain.names[state]);
    let over_time = |value: &dyn Fn(&Vec<f64>) -> Option<f64>| {
        steps.iter().enumerate().filter_map(|(step, now)| Some((step as f64, value(now)?))).collect()
    };
    let mut traces = Vec::new();
    if let Some(balance) = stationary {
        traces.push(Trace::line(Role::Guide, "", [0.0, end].map(|x| (x, balance.masses[state])).into()));
        traces.push(Trace::line(Role::Q, "gap", over_time(&distance)));
    }
    let label = format!("p({})", crate::data::printable(name));
    traces.push(Trace::line(Role::P, &label, over_time(&|now| Some(now[state]))));
    let caption = match (long_run.period, distance(&steps[steps.len() - 1])) {
        (Some(1), Some(..UNSEEN)) => "steps: the start is forgotten".into(),
        (Some(1), _) => "steps: it forgets the start slowly".into(),
        (Some(period), _) => format!("steps: it cycles with period {period}"),
        (None, _) => "steps: the start decides the end".into(),
    };
    let (x, y) = (Axis { whole: true, ..Axis::new((0.0, end), false) }, Axis::new((0.0, 1.0), false));
    Picture::of("Settling", Figure::new(x, y, traces), Some(caption))
}

fn path(chain: &Chain, request: &Request) -> Drawn {
    let (count, matrix) = (request.draws, chain.matrix());
    let states: Vec<usize> = chain.path(&request.start, request.seed).take(count).collect();
    let surprise: f64 = states.windows(2).map(|step| -matrix[step[0]][step[1]].ln()).sum();
    let each = (count > 1).then(|| request.unit.convert(Estimate::exact(surprise / (count - 1) as f64), 1));
    Drawn {
        title: format!("A path of {}", grouped(count as u64)),
        measure: each.map(|own| ("surprise a step", own)),
        text: last(states.iter(), count).map(|&state| chain.names[state].as_str()).collect::<Vec<_>>().join(" "),
    }
}
