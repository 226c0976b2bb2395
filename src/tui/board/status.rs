//! The selection of the Joint and Chain screens, in a sentence.

use super::{Board, Pane};
use crate::analysis::board::Lens;
use crate::info::{Joint, Unit};
use crate::lang::{ChainSpec, Linked, Share};
use crate::numeric::decimal::brief;

impl Board {
    pub(super) fn describe(&self, unit: Unit) -> String {
        let measure = |index: usize| self.panel.measures.get(index).map(|entry| entry.explain("", unit));
        let sentence = match (self.focus, &self.panel.joint) {
            _ if self.document.spec.is_heavy() && !self.is_current() && self.trial().is_none() => {
                Some("reading…".into())
            }
            (Pane::Measures, _) => measure(self.measure.index),
            (Pane::Draws, _) if !self.panel.notes.is_empty() => Some(self.panel.notes.join("; ")),
            (Pane::Draws, _) => Some(format!("Seed {}. Draws follow the table as it changes.", self.seed)),
            (Pane::Plot, _) if !self.document.start.is_empty() => {
                Some("The dotted level is the long run; the gap is the total variation from it.".into())
            }
            _ if self.trial().is_some() => measure(0),
            (_, Some(_)) if self.cursor == [0; 2] && !self.panel.notes.is_empty() => Some(self.panel.notes.join("; ")),
            (_, Some((joint, _))) => self.describe_share(joint, unit),
            (_, None) => self.describe_transition(),
        };
        sentence.unwrap_or_default()
    }

    fn describe_share(&self, joint: &Joint, unit: Unit) -> Option<String> {
        let (share, letters) = (self.share_in(joint), ["X", "Y"]);
        let event = |axis: usize, index: usize| format!("{} = {}", letters[axis], joint.margin(axis).names[index]);
        let value = share.of(joint).map_or("undefined".into(), |value| brief(value, 4));
        Some(match share {
            Share::Marginal(axis, index) => {
                format!("p({}) is {value}; P or Q sends {}'s marginal there", event(axis, index), letters[axis])
            }
            Share::Given(axis, cell) => {
                let [given, own] = [axis, 1 - axis].map(|axis| event(axis, cell[axis]));
                format!("p({own} | {given}) is {value}; P or Q sends this {} there", ["row", "column"][axis])
            }
            Share::Cell([x, y]) if self.lens == Lens::Pmi && joint.cells()[x][y] > 0.0 => {
                let (pmi, events) = (joint.pmi(x, y), format!("{} with {}", event(0, x), event(1, y)));
                let [times, size] = [pmi.exp(), pmi / unit.nats()].map(|value| brief(value, 3));
                format!("{events} is {times} times as likely as by chance: {size} {}", unit.name())
            }
            Share::Cell([x, y]) => {
                let product = brief(joint.marginal(0)[x] * joint.marginal(1)[y], 4);
                format!("p({}, {}) is {value}; independence would make it {product}", event(0, x), event(1, y))
            }
        })
    }

    fn describe_transition(&self) -> Option<String> {
        let (heat, [row, column]) = (&self.panel.heat, self.cursor);
        let Some(value) = heat.get(self.cursor).map(|value| brief(value, 4)) else {
            return self.panel.measures.last().and_then(|entry| Some(format!("The long run: {}", entry.remark()?)));
        };
        Some(match (heat.names[0].get(row), heat.names[1].get(column), &self.document.spec) {
            (Some(from), Some(to), _) => format!("After {from} comes {to} with probability {value}"),
            (Some(state), None, Linked::Chain(ChainSpec::Matrix(..))) => {
                format!("It starts in {state} with probability {value}")
            }
            (None, Some(state), _) => format!("In the long run a share {value} of the steps is in {state}"),
            _ => return None,
        })
    }
}
