//! What each action does on the first screen.

use super::edit::{Control, Row};
use super::{Explore, Pane};
use crate::analysis::explore::Drawing;
use crate::analysis::plot::View;
use crate::analysis::{Target, Varied};
use crate::tui::action::{Action, Move};
use crate::tui::message::Effect;
use crate::tui::overlay::Overlay;
use crate::tui::shell::Shell;
use crate::tui::widgets::cycled;

impl Explore {
    pub(super) fn perform(&mut self, action: Action, shell: &mut Shell) {
        match (action, self.focus) {
            (Action::Focus(panes), _) => self.focus_on(Pane::ALL[cycled(self.focus as usize, panes, Pane::ALL.len())]),
            (Action::Back, _) => self.back(),
            (Action::Explore(step), _) => self.make(step, shell),
            (Action::Down(rows), pane) => self.go_down(pane, rows),
            (Action::Right(direction, size), Pane::Edit) => match self.control() {
                Some(control) => self.step(control, direction, size, shell),
                None => shell.tell("this has no number to turn; f picks a family, and t makes it a table"),
            },
            (Action::Right(direction, size), Pane::Plot) if size > 1.0 => self.pan(direction * 0.15),
            (Action::Right(direction, _), Pane::Plot) => self.move_cursor(direction as isize),
            (Action::Right(direction, _), Pane::Measures) => {
                self.select(Target { side: Some(usize::from(direction > 0.0)), ..self.selected })
            }
            (Action::Right(direction, size), Pane::Compare) => match self.selected.about.key {
                "alpha" | "renyi" => self.step(Control::Varied(Varied::Alpha), direction, size, shell),
                "mmd" | "bandwidth" => self.step(Control::Varied(Varied::Bandwidth), direction, size, shell),
                // The sliders stay within reach while a divergence is selected.
                _ => self.control().into_iter().for_each(|control| self.step(control, direction, size, shell)),
            },
            (Action::Right(direction, _), Pane::Sample) => {
                self.make(Move::rescaling(self.drawing.count, direction), shell)
            }
            (Action::Enter, Pane::Edit) => self.ask_value(shell),
            (Action::Enter, Pane::Plot) => shell.overlay = Some(Overlay::command("cursor ")),
            (Action::Enter, Pane::Sample) => shell.overlay = Some(Overlay::command("seed ")),
            (Action::Enter, _) => self.make(Move::Formula, shell),
            _ => {}
        }
    }

    pub(super) fn focus_on(&mut self, pane: Pane) {
        self.focus = pane;
        if matches!(pane, Pane::Measures | Pane::Compare) {
            self.go_down(pane, 0);
        }
    }

    pub(super) fn go_down(&mut self, pane: Pane, rows: isize) {
        match pane {
            Pane::Edit => self.move_selection(rows),
            Pane::Plot => self.move_cursor(if self.plot.view == View::Working { rows } else { -5 * rows }),
            Pane::Sample => self.drawing.side = usize::from(rows > 0),
            Pane::Measures | Pane::Compare => {
                let list = usize::from(pane == Pane::Compare);
                let Some(abouts) = self.shown.described.as_ref().map(|known| &known.rows[list]) else { return };
                let about = abouts[self.lists[list].index.saturating_add_signed(rows).min(abouts.len() - 1)];
                self.select(Target { about, side: (list == 0).then(|| self.selected.side.unwrap_or(0)) });
            }
        }
    }

    pub(super) fn select(&mut self, target: Target) {
        let list = usize::from(target.side.is_none());
        let row = self.measures(list).iter().position(|about| *about == target.about);
        if self.plot.view == View::Sweep && target != self.selected {
            self.refit();
        }
        (self.selected, self.lists[list].index) = (target, row.unwrap_or(0));
    }

    /// Takes back one thing: the stream, the cursor, the zoom, the view, and last the focus.
    fn back(&mut self) {
        if std::mem::take(&mut self.streaming)
            || self.plot.cursor.take().is_some()
            || std::mem::take(&mut self.shows_formula)
        {
            return;
        }
        match (self.plot.window, self.plot.view) {
            (Some(_), _) => self.start_afresh(),
            (_, View::Density) => self.focus = Pane::Edit,
            _ => self.show(View::Density),
        }
    }

    fn make(&mut self, step: Move, shell: &mut Shell) {
        let mut next = self.document.clone();
        match step {
            Move::Undo | Move::Redo => self.travel(step == Move::Undo, shell),
            Move::Swap => {
                next.specs.reverse();
                next.locks.reverse();
                self.change(next, None, shell);
            }
            Move::Copy => {
                (next.specs[1], next.locks[1]) = (next.specs[0].clone(), next.locks[0].clone());
                self.change(next, None, shell);
                shell.tell("Q is now a copy of P; u undoes that");
            }
            Move::Set(side, spec) => self.request([0, 1].map(|own| (own == side).then(|| spec.clone())), shell),
            Move::SetBoth(specs) => self.request(specs.map(Some), shell),
            Move::Turn(varied, value) => self.type_value(Control::Varied(varied), value, shell),
            Move::TurnNamed(name, value) => match Varied::named(&name, &next.specs) {
                Ok(varied) => self.make(Move::Turn(varied, value), shell),
                Err(fault) => shell.complain(fault.message),
            },
            Move::Closest(partial) => self.approach(partial, shell),
            Move::Chart(chart) => self.rechart(chart, shell),
            Move::AutoBandwidth => {
                next.options.bandwidth = None;
                self.change(next, None, shell);
            }
            Move::Generator(generator) => {
                next.options.f = generator.clone();
                self.change(next, None, shell);
                self.make(Move::Select(if generator.is_some() { "f" } else { "kl" }.into()), shell);
            }
            Move::Select(name) => match Target::named(&name, 2) {
                Ok(target) => self.select(target),
                Err(fault) => shell.complain(fault.message),
            },
            Move::Formula => self.shows_formula = !self.shows_formula,
            Move::PickFamily => self.pick_family(shell),
            Move::PickPreset => self.pick_preset(shell),
            Move::PickView => self.pick_view(shell),
            Move::EditExpression => {
                let line = format!("{} = {}", ["p", "q"][self.side()], next.specs[self.side()]);
                shell.overlay = Some(Overlay::command(&line));
            }
            Move::ToTable => self.make_table(shell),
            Move::AddOutcome | Move::RenameOutcome => self.ask_name(step == Move::RenameOutcome, shell),
            Move::LockOutcome => self.lock_outcome(shell),
            Move::RemoveOutcome => self.remove_outcome(shell),
            Move::View(view) => self.show(view),
            Move::NextView(places) => self.show(self.plot.view.moved(places)),
            Move::Working => self.show(if self.plot.view == View::Working { View::Density } else { View::Working }),
            Move::Log(axis, is_log) if is_log == Some(self.plot.log[axis]) => {}
            Move::Log(axis, _) => {
                self.plot.log[axis] = !self.plot.log[axis];
                if axis == 0 { self.start_afresh() } else { self.refit() }
            }
            Move::Magnify(factor) => self.magnify(factor, None),
            Move::Range(window) => {
                self.start_afresh();
                self.plot.window = window;
            }

            Move::Cursor(Some(x)) => self.place_cursor(x),
            Move::Cursor(None) => self.plot.cursor = None,
            Move::Locks(side, places) if places.iter().any(|&own| own >= next.specs[side].outcomes().len()) => {
                shell.complain("only the outcomes of a table can be locked")
            }
            Move::Locks(side, places) => {
                next.locks[side] = places.into_iter().collect();
                self.change(next, None, shell);
            }
            Move::MeanCount(count) => self.type_value(Control::MeanCount, count, shell),
            Move::Ghost(spec) => self.ghost = spec,
            Move::Pin => {
                let side = self.rows.get(self.edit.index).and_then(Row::side).unwrap_or(0);
                self.ghost = Some(next.specs[side].clone()).filter(|own| self.ghost.as_ref() != Some(own));
                let pinned = format!("{} is pinned as a ghost; G on the same curve lets it go", ["P", "Q"][side]);
                shell.tell(if self.ghost.is_some() { &pinned } else { "the ghost is gone" });
            }
            Move::Draw(more) => self.make(Move::DrawCount(self.drawing.count + more), shell),
            Move::DrawCount(count) => {
                if count > Drawing::MOST {
                    shell.tell("the explorer's limit is 100,000 draws; `entroscope sample` has none");
                }
                self.drawing.count = count.min(Drawing::MOST);
            }
            Move::Stream => {
                self.streaming = !self.streaming;
                self.drawing.count = if self.drawing.count == Drawing::MOST { 0 } else { self.drawing.count };
            }
            Move::Source(side) => self.drawing.side = side.unwrap_or(1 - self.drawing.side),
            Move::Seed(seed) => self.drawing.seed = seed.unwrap_or(self.drawing.seed + 1),
            Move::Save(path, replace) => {
                shell.effects.push(Effect::Save(next.specs[self.drawing.side].clone(), self.drawing, path, replace))
            }
        }
    }
}
