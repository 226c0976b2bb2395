//! The Joint screen's table, bars and pairs.

use std::sync::Arc;

use super::{Drawn, Lens, Panel, Request, last};
use crate::analysis::Keyed;
use crate::analysis::linked::JointMeasuring;
use crate::analysis::linked::keys::*;
use crate::info::{Joint, Matrix};
use crate::lang::{JointSpec, Linked};
use crate::numeric::Budget;
use crate::numeric::decimal::grouped;
use crate::report::{Entry, Heat};

/// A joint, with what does not depend on how it is shown.
pub struct Measured {
    joint: Arc<Joint>,
    measures: Vec<Entry>,
    best_input: Vec<f64>,
}

impl Measured {
    pub fn new(joint: Joint, budget: &Budget) -> Self {
        let mut measuring = JointMeasuring::new(&joint, budget);
        let keys = [&JOINT_ENTROPY, &ENTROPY_X, &ENTROPY_Y, &X_GIVEN_Y, &INFORMATION, &Y_GIVEN_X, &CAPACITY];
        let measures = keys.into_iter().filter_map(|about| measuring.entry(about)).collect();
        let best_input = measuring.capacity().input.clone();
        Self { joint: joint.into(), measures, best_input }
    }

    pub fn panel(&self, request: &Request) -> Panel {
        Panel {
            heat: self.heat(request),
            measures: self.measures.clone(),
            bars: self.bars(),
            drawn: self.drawn(request),
            notes: self.joint.notes.clone(),
            joint: Some((self.joint.clone(), self.best_input.clone())),
            ..Panel::default()
        }
    }

    /// H(X) starts with H(X,Y) and H(Y) ends with it, so that they overlap by I(X;Y).
    fn bars(&self) -> Vec<(f64, f64)> {
        let most = (self.joint.places().count().max(2) as f64).ln();
        let share = |index: usize| {
            self.measures[index].estimate(crate::info::Unit::Nats).and_then(|own| own.value()).unwrap_or(0.0) / most
        };
        let (whole, x, only_x) = (share(0), share(1), share(3));
        vec![
            (0.0, whole),
            (0.0, x),
            (only_x, whole),
            (0.0, only_x),
            (only_x, only_x + share(4)),
            (x, x + share(5)),
            (only_x, only_x + share(6)),
        ]
    }

    fn heat(&self, request: &Request) -> Heat {
        let (joint, unit) = (&self.joint, request.unit);
        let [xs, ys] = [0, 1].map(|axis| &joint.margin(axis).names);
        let given: Vec<Option<Vec<f64>>> = match request.lens {
            Lens::Given(axis) => (0..joint.marginal(axis).len()).map(|index| joint.given(axis, index)).collect(),
            _ => Vec::new(),
        };
        let cell = |cell: [usize; 2]| match request.lens {
            Lens::Plain => Some(joint.cells()[cell[0]][cell[1]]),
            Lens::Given(axis) => Some(given[cell[axis]].as_ref()?[cell[1 - axis]]),
            Lens::Pmi => Some(joint.pmi(cell[0], cell[1]) / unit.nats()),
        };
        let cells = (0..xs.len()).map(|x| (0..ys.len()).map(|y| cell([x, y])).collect()).collect();
        let (kind, [x, y]) = match &request.spec {
            Linked::Joint(JointSpec::Columns(_, columns)) => ("", columns.clone()),
            Linked::Joint(JointSpec::Channel(..)) => ("Channel, ", ["in", "out"].map(String::from)),
            _ => ("", ["X", "Y"].map(String::from)),
        };
        let shown = match request.lens {
            Lens::Plain => "p(x,y)".into(),
            Lens::Given(axis) => ["p(y|x)", "p(x|y)"][axis].into(),
            Lens::Pmi => format!("PMI in {}", unit.name()),
        };
        let all = |values: &[f64]| values.iter().copied().map(Some).collect();
        let mut right = vec![("p(x)".into(), all(joint.marginal(0)))];
        if !kind.is_empty() {
            right.push(("best".into(), all(&self.best_input)));
        } else if joint.margin(1).numbers.is_some() {
            right.push(("E[Y|x]".into(), (0..xs.len()).map(|x| joint.mean_given(x)).collect()));
        }
        let mut heat = Heat {
            title: format!("{kind}{shown}: {x} down, {y} across"),
            names: [xs.clone(), ys.clone()],
            cells,
            range: (0.0, 1.0),
            right,
            below: Some(("p(y)".into(), all(joint.marginal(1)))),
        };
        if !matches!(request.lens, Lens::Given(_)) {
            heat.range.1 = heat.finite().map(f64::abs).fold(0.0, f64::max);
        }
        heat
    }

    fn drawn(&self, request: &Request) -> Drawn {
        let (joint, count) = (&self.joint, request.draws);
        let [xs, ys] = [0, 1].map(|axis| &joint.margin(axis).names);
        let mut counts: Matrix = vec![vec![0.0; ys.len()]; xs.len()];
        let pairs = last(joint.draws(request.seed).inspect(|&(x, y)| counts[x][y] += 1.0), count);
        let text = pairs.map(|(x, y)| format!("{},{}", xs[x], ys[y])).collect::<Vec<_>>().join(" ");
        let observed = Joint::new(&counts).ok().map(|own| request.unit.convert(own.mutual_information(), 1));
        let title = format!("{} {}", grouped(count as u64), if count == 1 { "pair" } else { "pairs" });
        Drawn { title, measure: observed.map(|own| ("their own I", own)), text }
    }
}
