//! What the shell does for a presenter and for the work as a whole, whichever screen is showing.

mod animation;
mod commands;
mod ghost;
mod look;
mod takeaway;

use std::sync::Arc;

pub use animation::{Animation, Motion};
pub use commands::{COMMANDS, KEYS, completions};
pub use ghost::Pinned;
pub use look::{Look, Switch};

use super::action::{Action, Move};
use super::argument::written;
use super::exhibit::{bare, on_or_off, read, unknown};
use super::lessons::{self, Presenter, Rehearsed, Turn};
use super::message::Effect;
use super::model::Model;
use super::overlay::{Choice, Overlay};
use super::player::Cue;
use super::screen::Tab;
use super::shell::Shell;
use super::update::act;
use super::workspace::{self, Workspace};
use crate::data::Dialect;
use crate::publish::Format;

pub(super) type Done = Result<(), String>;

/// What is asked of the session.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// Gives the focus to the pane with this name.
    Pane(String),
    /// Points at a pane, or at none.
    Watch(Option<String>),
    Select(String),
    Turn(String, f64),
    Animate(Motion),
    /// Hides the number with this name, or the chosen one.
    Hide(Option<String>),
    Reveal,
    /// Keeps the curve as a ghost, or lets it go.
    Pin,
    /// Turns something on, off, or over.
    Switch(Switch, Option<bool>),
    /// Uses the theme at this place among the named ones, or the terminal's own.
    Theme(Option<usize>),
    PickLook,
    /// Writes a piece, or the one in focus, to a file. It replaces one that exists only if the flag is set.
    Export(Option<String>, String, bool),
    /// Copies a piece, or the one in focus.
    Yank(Option<String>, Format),
    /// Copies the command that opens the screen if the flag is set, and else the one that prints its numbers.
    YankCommand(bool),
    PickExport,
    /// Saves the workspace to a file, or to its own. It replaces another only if the flag is set.
    Write(Option<String>, bool),
    /// Opens the workspace in this file.
    Open(String),
    /// Brings back the work kept in this file, or the latest.
    Recover(Option<String>),
    PickRecovery,
    Lesson(Turn),
}

/// Reading or writing a file for the session. Keys wait until it is done.
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    /// Read and check the lesson with this name or path.
    Rehearse(String, Dialect),
    /// Read the workspace in this file.
    Open(String),
    /// Read the work that was kept in this file.
    Recover(String),
    /// List the work that is kept in this folder.
    ListKept(String),
    /// Write text to a file, replacing one that exists only if the flag is set.
    Export(String, String, bool),
    /// Write the lines of a workspace to a file, replacing one that exists only as allowed.
    Save(String, Vec<String>, Replace),
    /// Add a step to a lesson's file, with a title and some lines.
    Append(String, String, Vec<String>),
}

/// Which file a write may replace.
#[derive(Clone, Debug, PartialEq)]
pub enum Replace {
    /// None.
    Never,
    /// One that still holds this text.
    Unchanged(String),
    /// Any.
    Always,
}

/// What came of an errand.
#[derive(Clone)]
pub enum Outcome {
    /// A lesson is ready to play.
    Lesson(Arc<Rehearsed>),
    /// A workspace has been read.
    Workspace(Workspace),
    /// Each file of kept work, the latest first, with its age and a summary.
    Kept(Vec<[String; 3]>),
    /// The workspace is in this file, as this text.
    Saved(String, String),
    /// It is done, or has failed, with what to tell the user.
    Told(Result<String, String>),
}

impl Order {
    /// Whether it reads numbers that may still be on their way.
    fn needs_numbers(&self) -> bool {
        matches!(self, Self::Hide(_) | Self::Export(..) | Self::Yank(..) | Self::YankCommand(_) | Self::PickExport)
    }

    pub(super) fn is_scriptable(&self) -> bool {
        use Order::{Animate, Hide, Lesson, Pane, Pin, Reveal, Select, Switch, Theme, Watch};
        matches!(self, Pane(_) | Watch(_) | Select(_) | Self::Turn(..) | Animate(_) | Hide(_) | Reveal | Pin)
            || matches!(self, Switch(..) | Theme(_) | Lesson(Turn::Start(_) | Turn::Step(..)))
    }
}

impl Shell {
    /// The lines that set how any screen is shown.
    pub(super) fn script(&self) -> Vec<String> {
        let watch = format!("watch {}", self.watched.as_deref().unwrap_or("off"));
        vec![format!("unit {}", self.unit.name()), format!("zoom {}", on_or_off(self.zoomed)), watch]
    }

    pub(super) fn hidden_script(&self) -> Vec<String> {
        self.hidden.iter().map(|(name, _)| format!("hide {}", written(name))).collect()
    }
}

pub(super) fn send(model: &mut Model, errand: Errand) {
    model.player.is_on_errand = true;
    model.shell.effects.push(Effect::Errand(errand));
}

pub(super) fn receive(model: &mut Model, outcome: Outcome) {
    let is_awaited = std::mem::take(&mut model.player.is_on_errand);
    let shell = &mut model.shell;
    match outcome {
        Outcome::Told(Ok(text)) => shell.tell(text),
        Outcome::Told(Err(text)) => shell.complain(text),
        Outcome::Saved(path, text) => {
            shell.tell(format!("saved the workspace to {path}"));
            model.file = Some((path, text));
            model.mark_saved();
        }
        // `:open` finds that its file is a workspace only by reading it.
        Outcome::Workspace(_) if model.player.is_scripted() => {
            shell.complain("a lesson or a workspace cannot open another workspace")
        }
        Outcome::Workspace(opened) => workspace::open(model, opened),
        _ if !is_awaited => {}
        Outcome::Lesson(lesson) => lessons::begin(model, lesson),
        Outcome::Kept(all) if all.is_empty() => shell.tell("no work has been kept yet"),
        Outcome::Kept(all) => {
            let choice = |[path, age, summary]: [String; 3]| {
                Choice::new(age, summary, Action::Session(Order::Recover(Some(path))))
            };
            shell.overlay = Some(Overlay::picker("Work that was kept", all.into_iter().map(choice).collect(), 0));
        }
    }
}

pub(super) fn obey(model: &mut Model, order: Order) -> Done {
    if order.needs_numbers() && !model.is_whole() {
        model.player.play([Cue::Deed(Action::Session(order).into())]);
        return Ok(());
    }
    match order {
        Order::Pane(name) => {
            let steps = steps_to(model, &name)?;
            act(model, Action::Focus(steps));
        }
        Order::Watch(name) => {
            name.as_ref().map(|name| steps_to(model, name)).transpose()?;
            model.shell.watched = name;
        }
        Order::Select(name) if model.screen_and_shell().0.select(&name) => {}
        Order::Select(name) => {
            return Err(unknown("line", &name, model.screen().knobs().iter().map(|knob| &knob.path)));
        }
        Order::Turn(name, value) => {
            animation::knob(model, &name, &[value])?;
            let (screen, shell) = model.screen_and_shell();
            screen.turn(&name, value, shell);
        }
        Order::Animate(motion) => animation::start(model, motion)?,
        Order::Hide(name) => {
            let name = name.or_else(|| model.screen().selected()).ok_or("no number is chosen here")?;
            read(model.screen(), &name, model.shell.unit)?;
            let entry = model.screen().entries().into_iter().find(|(own, _)| own == bare(&name));
            if entry.is_none() && model.screen().knobs().iter().any(|knob| knob.path == name) {
                return Err(format!("{name} is a slider, and only a result can be hidden"));
            }
            let hidden = (name, entry.map(|(_, entry)| entry.about.label));
            model.shell.hidden.retain(|other| *other != hidden);
            model.shell.hidden.push(hidden);
        }
        Order::Reveal if model.presenter.as_ref().is_some_and(Presenter::is_asking) && !model.player.is_scripted() => {
            lessons::turn(model, Turn::Page(1))?
        }
        Order::Reveal => model.shell.hidden.clear(),
        Order::Pin if model.tab == Tab::Explore && model.explore.shows_curves() => {
            act(model, Action::Explore(Move::Pin))
        }
        Order::Pin => ghost::pin(model)?,
        Order::Switch(switch, state) => look::switch(&mut model.shell, switch, state),
        Order::Theme(theme) => model.shell.look.theme = theme,
        Order::PickLook => look::pick(&mut model.shell),
        Order::Export(name, path, replace) => takeaway::export(model, name, path, replace)?,
        Order::Yank(name, format) => takeaway::yank(model, name, format)?,
        Order::YankCommand(opens) => takeaway::yank_command(model, opens),
        Order::PickExport => takeaway::pick(model)?,
        Order::Write(path, replace) => write(model, path, replace),
        Order::Open(path) => send(model, Errand::Open(path)),
        Order::Recover(path) => {
            let path = path.or_else(|| model.keeping.latest.as_ref().map(|(path, _)| path.clone()));
            send(model, Errand::Recover(path.ok_or("no work was kept from an earlier run")?));
        }
        Order::PickRecovery => {
            let folder = model.keeping.folder.clone().ok_or("work is not being kept in this run")?;
            send(model, Errand::ListKept(folder));
        }
        Order::Lesson(turn) => lessons::turn(model, turn)?,
    }
    Ok(())
}

/// How many presses of Tab lead to a pane.
fn steps_to(model: &Model, name: &str) -> Result<isize, String> {
    let (panes, focus) = model.screen().areas(&model.shell, model.shell.body());
    let place = panes.iter().position(|(own, _)| own == name);
    Ok(place.ok_or_else(|| unknown("pane", name, panes.iter().map(|(own, _)| own)))? as isize - focus as isize)
}

fn write(model: &mut Model, path: Option<String>, replace: bool) {
    let Some(path) = path.or_else(|| model.file.as_ref().map(|(path, _)| path.clone())) else {
        return act(model, Action::Prefill(format!("write work{}", workspace::ENDING)));
    };
    let replace = match &model.file {
        _ if replace => Replace::Always,
        Some((own, text)) if *own == path => Replace::Unchanged(text.clone()),
        _ => Replace::Never,
    };
    send(model, Errand::Save(path, model.workspace(), replace));
}
