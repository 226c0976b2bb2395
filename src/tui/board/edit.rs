//! What each step does to the table.

use super::{Board, Document, Pane, Step};
use crate::analysis::board::Lens;
use crate::analysis::explore::Drawing;
use crate::analysis::linked::ChainMeasuring;
use crate::dist::family::Domain;
use crate::info::Joint;
use crate::lang::{ChainSpec, JointSpec, Knob, Linked, NoFiles, Share, Spec, set_share};
use crate::numeric::Budget;
use crate::numeric::decimal::{brief, grouped};
use crate::tui::action::{Action, Move};
use crate::tui::overlay::{Overlay, Purpose};
use crate::tui::shell::Shell;

/// The most cells of a table that is edited. Each change keeps a copy to undo to.
const MOST_EDITED: usize = 10_000;

/// A changed document, or why there is none.
type Edited = Result<Document, String>;

impl Document {
    /// A matrix's chain starts in its first state.
    pub(super) fn of(spec: Linked) -> Self {
        let states = if let Linked::Chain(ChainSpec::Matrix(rows, _)) = &spec { rows.len() } else { 0 };
        Self { start: (0..states).map(|state| f64::from(state == 0)).collect(), spec }
    }
}

impl Board {
    pub(super) fn perform(&mut self, step: Step, shell: &mut Shell) {
        let edited = match step {
            Step::Set(spec) => return self.set(*spec, shell),
            Step::Cursor(cell) => {
                self.cursor = cell;
                return self.confine_cursor();
            }
            Step::Start(weights) => {
                match crate::info::normalised(&weights).filter(|_| weights.iter().all(|own| *own >= 0.0)) {
                    // Weights that sum to 1 but for rounding are kept as they were saved.
                    Some(shares) if shares.len() == self.document.start.len() => {
                        let start = if (weights.iter().sum::<f64>() - 1.0).abs() < 1e-12 { weights } else { shares };
                        Ok(Document { start, ..self.document.clone() })
                    }
                    _ => Err("a chain that is a matrix starts from one weight for each state".into()),
                }
            }
            Step::Lens(lens) if !self.lenses().iter().any(|(own, ..)| *own == lens) && lens != Lens::Plain => {
                Err("this table has no such view".into())
            }
            Step::Lens(lens) => {
                return (self.lens, self.cursor) = (lens, if self.is_joint() { self.cursor } else { [0; 2] });
            }
            Step::PickLens => return self.pick_lens(shell),
            Step::PickPreset => return self.pick_preset(shell),
            Step::EditExpression => return shell.queued.push(Action::Prefill(self.line())),
            Step::Send(side) => return self.send(side, shell),
            Step::Shared(step) => return self.share(*step, shell),
            Step::Nudge(direction, size) => {
                let edited = self.nudged(direction, size);
                return self.change(edited, Some((self.cursor, direction > 0.0)), shell);
            }
            Step::Type(value) => self.with_value(value),
            Step::Add(axis) => self.resized(axis, None),
            Step::Remove => {
                let axis = usize::from(self.cursor[0] >= self.panel.heat.names[0].len());
                self.resized(axis, Some(self.cursor[axis]))
            }
            Step::Independent => {
                shell.tell("X and Y are now independent; u undoes that");
                self.with_joint(|_, joint| Ok(JointSpec::like(joint, joint.independent())))
            }
            Step::Swap => self.with_joint(|_, joint| Ok(JointSpec::swapped(joint))),
            Step::BestInput => self.with_joint(|spec, joint| {
                let (_, best) = self.panel.joint.as_ref().filter(|_| self.is_current()).ok_or("still computing")?;
                Ok(spec.with_marginal(joint, 0, best))
            }),
        };
        self.change(edited, None, shell);
    }

    /// Makes a change that can be undone, unless it plainly cannot be built. One with a file is checked by the worker.
    pub(super) fn change(&mut self, edited: Edited, run: Option<([usize; 2], bool)>, shell: &mut Shell) {
        let check = |next: Document| match &next.spec {
            spec if spec.is_heavy() => Ok(next),
            Linked::Joint(spec) => spec.build(&NoFiles, &Budget::default()).map(|_| next),
            Linked::Chain(spec) => spec.build(&NoFiles).map(|_| next),
        };
        match edited.and_then(|next| check(next).map_err(|fault| fault.message)) {
            Ok(next) if next == self.document => {}
            Ok(next) => self.history.record(std::mem::replace(&mut self.document, next), run),
            Err(cause) => shell.complain(cause),
        }
    }

    fn set(&mut self, spec: Linked, shell: &mut Shell) {
        self.change(Ok(Document::of(spec.clone())), None, shell);
        if self.document.spec == spec {
            self.lens =
                if matches!(spec, Linked::Joint(JointSpec::Channel(..))) { Lens::Given(0) } else { Lens::Plain };
            (self.cursor, self.focus) = ([0; 2], Pane::Table);
        }
    }

    fn share(&mut self, step: Move, shell: &mut Shell) {
        match step {
            Move::Draw(more) => self.draws = (self.draws + more).min(Drawing::MOST),
            Move::DrawCount(count) => self.draws = count.min(Drawing::MOST),
            Move::Select(key) => {
                let abouts: Vec<_> = self.panel.measures.iter().map(|entry| entry.about).collect();
                match crate::analysis::find_key(&abouts, &key) {
                    Ok(about) => self.measure.index = abouts.iter().position(|own| *own == about).unwrap_or(0),
                    Err(fault) => shell.complain(fault.message),
                }
            }
            Move::Seed(seed) => self.seed = seed.unwrap_or(self.seed.wrapping_add(1)),
            _ => {
                if let Err(why) = self.history.travel(&mut self.document, step == Move::Undo) {
                    shell.tell(why);
                }
            }
        }
    }

    /// The order and the prior of a learnt chain, if the cursor is what chooses them.
    pub(super) fn trial(&self) -> Option<(usize, f64)> {
        match self.document.spec {
            Linked::Chain(ChainSpec::Learnt(_, order, prior)) if self.lens == Lens::Plain => Some((order, prior)),
            _ => None,
        }
    }

    pub(super) fn relearnt(&self, change: impl Fn(usize, f64) -> (usize, f64)) -> Option<Document> {
        let Linked::Chain(ChainSpec::Learnt(query, order, prior)) = &self.document.spec else { return None };
        let (order, prior) = change(*order, *prior);
        Some(Document::of(Linked::Chain(ChainSpec::Learnt(query.clone(), order, prior))))
    }

    pub(super) fn move_cursor(&mut self, axis: usize, by: isize, shell: &mut Shell) {
        let (heat, mut cursor) = (&self.panel.heat, self.cursor);
        cursor[axis] = cursor[axis].saturating_add_signed(by);
        if let Some((order, prior)) = self.trial() {
            let (priors, most_order) = ChainMeasuring::trials(order, prior);
            let next = self.relearnt(|_, _| (cursor[0].min(most_order), priors[cursor[1].min(priors.len() - 1)]));
            next.into_iter().for_each(|next| self.change(Ok(next), Some(([0; 2], true)), shell));
        } else {
            // Where the two edges meet there is no cell.
            let [along, across] = [axis, 1 - axis].map(|own| heat.names[own].len());
            let has_edge = cursor[1 - axis] < across && heat.below.is_some();
            self.cursor[axis] = cursor[axis].min((along + usize::from(has_edge)).saturating_sub(1));
        }
        self.confine_cursor();
    }

    pub(super) fn confine_cursor(&mut self) {
        let size = match (&self.document.spec, self.trial()) {
            (_, Some((order, prior))) => {
                return self.cursor =
                    [order, ChainMeasuring::trials(order, prior).0.partition_point(|&own| own < prior)];
            }
            (Linked::Joint(JointSpec::Table(rows, _)) | Linked::Chain(ChainSpec::Matrix(rows, _)), _) => {
                [rows.len(), rows[0].len()]
            }
            _ => [0, 1].map(|axis| self.panel.heat.names[axis].len()),
        };
        let row = self.cursor[0].min(size[0]);
        self.cursor = [row, self.cursor[1].min(size[1].saturating_sub(usize::from(row == size[0])))];
    }

    /// The present joint. One from a file is known once the worker has answered.
    fn joint(&self) -> Result<(&JointSpec, Joint), String> {
        let Linked::Joint(spec) = &self.document.spec else { return Err("this is for the Joint screen".into()) };
        let known = self.panel.joint.as_ref().filter(|_| self.is_current()).map(|(joint, _)| joint.as_ref().clone());
        let built =
            || (!self.document.spec.is_heavy()).then(|| spec.build(&NoFiles, &Budget::default()).ok()).flatten();
        Ok((spec, known.or_else(built).ok_or("still reading")?))
    }

    fn with_joint(&self, change: impl FnOnce(&JointSpec, &Joint) -> Result<JointSpec, String>) -> Edited {
        let (spec, joint) = self.joint()?;
        if joint.places().count() > MOST_EDITED {
            return Err(format!("editing has a limit of {} cells", grouped(MOST_EDITED as u64)));
        }
        Ok(Document::of(Linked::Joint(change(spec, &joint)?)))
    }

    /// The probability of a joint that the cursor is on. Under the PMI it is p(x, y).
    pub(super) fn share_in(&self, joint: &Joint) -> Share {
        match (self.cursor, self.lens) {
            ([x, y], _) if x >= joint.marginal(0).len() => Share::Marginal(1, y.min(joint.marginal(1).len() - 1)),
            ([x, y], _) if y >= joint.marginal(1).len() => Share::Marginal(0, x),
            (cell, Lens::Given(axis)) => Share::Given(axis, cell),
            (cell, _) => Share::Cell(cell),
        }
    }

    /// The number that typing would change.
    pub(super) fn value(&self) -> Result<f64, String> {
        let [row, column] = self.cursor;
        match &self.document.spec {
            Linked::Chain(ChainSpec::Learnt(.., prior)) => Ok(*prior),
            Linked::Chain(ChainSpec::Matrix(rows, _)) => {
                let own = rows.get(row).ok_or("the long run follows from the transitions; change one of those")?;
                Ok(own.get(column).map_or(self.document.start[row], |p| p / own.iter().sum::<f64>()))
            }
            Linked::Joint(_) => {
                let (_, joint) = self.joint()?;
                Ok(self.share_in(&joint).of(&joint).ok_or("that outcome never occurs; raise its marginal first")?)
            }
        }
    }

    pub(super) fn ask_value(&self, shell: &mut Shell) {
        let (label, hint) = match self.document.spec {
            Linked::Chain(ChainSpec::Learnt(..)) => ("prior =", "the count that is added to every transition"),
            _ => ("p =", "a probability; the others make room"),
        };
        match self.value() {
            Ok(value) => {
                let hint = format!("{hint}. It is {} now", brief(value, 6));
                shell.overlay = Some(Overlay::prompt(Purpose::Cell, label, "", &hint));
            }
            Err(cause) => shell.complain(cause),
        }
    }

    fn nudged(&self, direction: f64, size: f64) -> Edited {
        if let Some(next) = self.relearnt(|order, prior| (order.saturating_add_signed(direction as isize), prior)) {
            return Ok(next);
        }
        self.with_value(Knob::new("", self.value()?, Domain::Probability, (0.0, 1.0)).stepped(direction, size))
    }

    pub(super) fn with_value(&self, value: f64) -> Edited {
        let relearnt = self.relearnt(|order, _| (order, value));
        let domain = if relearnt.is_some() { Domain::NonNegative } else { Domain::Probability };
        domain.complaint(value).map_or(Ok(()), |complaint| Err(format!("it {complaint}")))?;
        let (mut next, [row, column]) = (self.document.clone(), self.cursor);
        match &self.document.spec {
            Linked::Joint(_) => {
                return self.with_joint(|spec, joint| Ok(spec.with_share(joint, self.share_in(joint), value)));
            }
            Linked::Chain(ChainSpec::Matrix(rows, names)) if column < rows.len() => {
                next.spec = Linked::Chain(ChainSpec::with_share(rows, names, self.cursor, value));
            }
            Linked::Chain(ChainSpec::Matrix(..)) => set_share(&mut next.start, row, value, |_| false),
            Linked::Chain(ChainSpec::Learnt(..)) => {}
        }
        Ok(relearnt.unwrap_or(next))
    }

    fn resized(&self, axis: usize, removed: Option<usize>) -> Edited {
        let last_one =
            |count: usize| if count == 1 && removed.is_some() { Err("the last one has to stay") } else { Ok(()) };
        match &self.document.spec {
            Linked::Chain(ChainSpec::Learnt(..)) => Err("a learnt chain takes its states from its data".into()),
            Linked::Chain(ChainSpec::Matrix(rows, names)) => {
                last_one(rows.len())?;
                let removed = removed.map(|state| state.min(rows.len() - 1));
                Ok(Document::of(Linked::Chain(ChainSpec::resized(rows, names, removed))))
            }
            Linked::Joint(_) => self.with_joint(|_, joint| {
                let count = joint.marginal(axis).len();
                last_one(count)?;
                Ok(JointSpec::resized(joint, axis, removed.map(|index| index.min(count - 1))))
            }),
        }
    }

    /// The distribution that the cursor is in: a marginal on an edge, and otherwise a conditional.
    fn under_cursor(&self) -> Option<Spec> {
        let (heat, [row, column]) = (&self.panel.heat, self.cursor);
        if let Ok((_, joint)) = self.joint() {
            let (axis, weights) = match self.share_in(&joint) {
                Share::Marginal(axis, _) => (axis, joint.marginal(axis).into()),
                Share::Given(axis, cell) => (1 - axis, joint.given(axis, cell[axis])?),
                Share::Cell([x, _]) => (1, joint.given(0, x)?),
            };
            return Some(Spec::of_named(&joint.margin(axis).names, &weights));
        }
        let states = Some(self.document.start.len()).filter(|&states| states > 0 && self.is_current())?;
        let at = |state: usize| heat.get(if column < states { [row, state] } else { [state, column] });
        Some(Spec::of_named(&heat.names[0], &(0..states).map(at).collect::<Option<Vec<_>>>()?))
    }

    fn send(&self, side: usize, shell: &mut Shell) {
        let learnt_from = match &self.document.spec {
            Linked::Chain(ChainSpec::Learnt(query, ..)) => Some(Spec::Data(query.clone())),
            _ => None,
        };
        match learnt_from.or_else(|| self.under_cursor()) {
            Some(spec) => shell.queued.push(Action::Explore(Move::Set(side, spec))),
            None => shell.complain("there is no distribution here to send"),
        }
    }
}
