//! What each action does on a desk.

use super::{Desk, Field, Kind, Pane, Step, Topic};
use crate::analysis::desk::Tile;
use crate::lang::{self, suggest_or_list};
use crate::tui::action::{Action, Move};
use crate::tui::overlay::{Choice, Overlay, Purpose};
use crate::tui::shell::Shell;
use crate::tui::widgets::cycled;

type Done = Result<(), String>;

impl<T: Topic> Desk<T> {
    pub(super) fn perform(&mut self, action: Action, shell: &mut Shell) -> Done {
        let scrolls = self.tile(self.focus).is_some_and(|tile| !matches!(tile, Tile::Picture(_)));
        match action {
            Action::Focus(steps) => {
                let all = self.panes();
                let own = all.iter().position(|&pane| pane == self.focus).unwrap_or(0);
                (self.focus, self.scrolled) = (all[cycled(own, steps, all.len())], 0);
            }
            Action::Down(rows) if self.focus == Pane::Measures => self.measure.step(rows),
            Action::Down(rows) if scrolls => self.scrolled = self.scrolled.saturating_add_signed(rows),
            Action::Down(rows) => {
                self.edit.index = self.edit.skipping(rows, self.fields.iter().map(Field::is_selectable)).unwrap_or(0)
            }
            Action::Right(direction, size) => {
                let Some(field) = self.fields.get(self.edit.index).cloned() else { return Ok(()) };
                let value = match &field.kind {
                    Kind::Number(knob) => knob.stepped(direction, size),
                    Kind::Choice(names, chosen) => (*chosen as f64 + direction).rem_euclid(names.len() as f64),
                    _ => return Err("this has no number to turn; Enter edits it".into()),
                };
                self.turn(&field.key, value, Some(direction > 0.0))?
            }
            Action::Enter => self.fields.get(self.edit.index).into_iter().for_each(|field| ask_value(field, shell)),
            Action::Back if self.plot.window.take().is_some() => self.refit(),
            Action::Back => self.focus = Pane::Edit,
            Action::Desk(Step::Set(key, text)) => self.set(&key, &text)?,
            Action::Desk(Step::Pick(key)) => ask_value(self.field(key)?, shell),
            Action::Desk(Step::Send(side)) => self.send(side, shell)?,
            Action::Desk(Step::Shared(step)) => self.share(*step, shell)?,
            own => {
                let mut next = self.topic.clone();
                let key = next.act(own, self.selected(), shell)?;
                self.change(next, None);
                self.list_fields(key);
            }
        }
        Ok(())
    }

    /// Makes a change that can be undone. Whether it can be built is for the worker to say.
    pub(super) fn change(&mut self, next: T, run: Option<(String, bool)>) {
        if next != self.topic {
            self.history.record(std::mem::replace(&mut self.topic, next), run);
            self.note_change();
        }
    }

    /// The axes are let go when anything but a number has changed.
    fn note_change(&mut self) {
        let shape = |fields: &[Field]| -> Vec<(String, Option<usize>, String)> {
            let chosen = |field: &Field| if let Kind::Choice(_, chosen) = field.kind { Some(chosen) } else { None };
            fields
                .iter()
                .filter(|field| field.is_selectable())
                .map(|field| {
                    (
                        field.key.clone(),
                        chosen(field),
                        if field.value().is_none() { field.label.clone() } else { String::new() },
                    )
                })
                .collect()
        };
        let before = shape(&self.fields);
        self.list_fields(None);
        if shape(&self.fields) != before {
            self.plot.window = None;
            self.refit();
        }
    }

    /// Sets a field. `run` is the direction, for a step that is to be undone together with those before it.
    pub(super) fn turn(&mut self, key: &str, value: f64, run: Option<bool>) -> Done {
        let mut next = self.topic.clone();
        next.turn(key, value)?;
        self.change(next, run.map(|upwards| (key.into(), upwards)));
        Ok(())
    }

    pub(super) fn field(&self, key: &str) -> Result<&Field, String> {
        let settable = || self.fields.iter().filter(|field| field.value().is_some());
        let help = || suggest_or_list(key, settable().map(|field| field.key.as_str()));
        settable().find(|field| field.key == key).ok_or_else(|| format!("there is no `{key}` to set here; {}", help()))
    }

    fn set(&mut self, key: &str, text: &str) -> Done {
        let value = match &self.field(key)?.kind {
            Kind::Choice(names, _) => names
                .iter()
                .position(|name| name.eq_ignore_ascii_case(text))
                .ok_or_else(|| format!("{key} cannot be `{text}`; {}", suggest_or_list(text, names.clone())))?
                as f64,
            _ => lang::number(text).map_err(|fault| fault.message)?,
        };
        self.type_value(key, value)?;
        self.list_fields(Some(key.into()));
        Ok(())
    }

    fn type_value(&mut self, key: &str, value: f64) -> Done {
        match &self.field(key)?.kind {
            Kind::Number(knob) if let Some(complaint) = knob.domain.complaint(value) => {
                Err(format!("{key} {complaint}"))
            }
            _ => self.turn(key, value, None),
        }
    }

    fn send(&self, side: usize, shell: &mut Shell) -> Done {
        let choice = |(name, spec): &(String, lang::Spec)| {
            Choice::new(name, format!("{spec:.4}"), Action::Explore(Move::Set(side, spec.clone())))
        };
        let mut choices: Vec<Choice> = self.spread.results.iter().map(choice).collect();
        match choices.len() {
            _ if self.good != self.topic => return Err("the result is still being computed".into()),
            0 => return Err("there is no distribution of one variable here to send".into()),
            1 => shell.queued.push(choices.remove(0).action),
            _ => shell.overlay = Some(Overlay::picker(["Make P", "Make Q"][side], choices, 0)),
        }
        Ok(())
    }

    fn share(&mut self, step: Move, shell: &mut Shell) -> Done {
        let value = |key: &str| self.field(key).map(|field| field.value().unwrap_or_default());
        match step {
            Move::Undo | Move::Redo => match self.history.travel(&mut self.topic, step == Move::Undo) {
                Ok(_) => self.note_change(),
                Err(why) => shell.tell(why),
            },
            Move::Draw(more) => self.type_value("draws", value("draws")? + more as f64)?,
            Move::DrawCount(count) => self.type_value("draws", count as f64)?,
            Move::Seed(seed) => self.type_value("seed", seed.map_or(value("seed")? + 1.0, |seed| seed as f64))?,
            Move::Select(key) => self.wanted = Some(key),
            Move::Log(axis, is_log) if is_log != Some(self.plot.log[axis]) => {
                (self.plot.log[axis], self.plot.window) =
                    (!self.plot.log[axis], self.plot.window.filter(|_| axis == 1));
                self.refit();
            }
            Move::Magnify(factor) => {
                let part = self.figure().and_then(|figure| figure.x.part(0.5 - factor / 2.0, 0.5 + factor / 2.0));
                self.plot.window = part.or(self.plot.window);
            }
            Move::Range(window) => {
                self.plot.window = window;
                self.refit();
            }
            _ => {}
        }
        Ok(())
    }
}

fn ask_value(field: &Field, shell: &mut Shell) {
    let key = &field.key;
    shell.overlay = match &field.kind {
        Kind::Number(knob) => Some(Overlay::number(Purpose::Field(key.clone()), key, knob.value)),
        Kind::Choice(names, chosen) => {
            let choice = |name: &&str| Choice::new(*name, "", Action::Desk(Step::Set(key.clone(), (*name).into())));
            Some(Overlay::picker(&field.label, names.iter().map(choice).collect(), *chosen))
        }
        Kind::Heading(line) => line.as_ref().map(|line| Overlay::command(line)),
        Kind::Fact => None,
    };
}
