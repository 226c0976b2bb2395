//! Running a script of `:` lines, each once the answers that it depends on have come.

use std::collections::VecDeque;

use crossterm::event::Event;

use super::action::{Action, Move};
use super::message::Effect;
use super::model::Model;
use super::screen::Tab;
use super::session::Order;
use super::update::{act, settle};
use super::{command, workspace};

pub const NOT_ON_ITS_SAY_SO: &str = "a lesson, a workspace or --do may only set the screen, and this command does more";

const SLOW_FRAMES: u32 = 15;

/// One thing to do.
#[derive(Clone)]
pub enum Cue {
    /// A line that nobody has just typed, with its number in its file or 0.
    Line(usize, String),
    /// What the user asked for before the numbers were ready.
    Deed(Box<Action>),
    /// The end of a workspace, with its file and the text there.
    Opened(Option<(String, String)>),
    /// The end of a step. What the screen has to remark on the way there would take the place of the step's task.
    Hush,
}

#[derive(Default)]
pub struct Player {
    cues: VecDeque<Cue>,
    /// The line whose outcome is awaited, and its number.
    running: Option<(usize, String)>,
    /// Whether the next cue has to wait for the screen.
    waits: bool,
    /// Whether a file is being read or written for the session, which everything else waits for.
    pub is_on_errand: bool,
    /// Whether it has been busy for long enough that Esc or `q` is meant for it.
    pub is_slow: bool,
    ticks: u32,
    /// What went wrong, by line.
    pub faults: Vec<(usize, String)>,
    /// Keys that came meanwhile. They are meant for the screen that the script leaves.
    pub held: VecDeque<Event>,
}

impl Player {
    /// Puts cues before those that are waiting.
    pub fn play(&mut self, cues: impl IntoIterator<Item = Cue>) {
        if self.cues.is_empty() && self.running.is_none() {
            self.faults.clear();
        }
        self.cues = cues.into_iter().chain(std::mem::take(&mut self.cues)).collect();
    }

    pub fn play_lines(&mut self, lines: impl IntoIterator<Item = String>) {
        self.play(lines.into_iter().map(|line| Cue::Line(0, line)));
    }

    pub fn is_busy(&self) -> bool {
        self.is_on_errand || self.running.is_some() || !self.cues.is_empty()
    }

    /// Whether a line of a script is the cause of what happens now.
    pub fn is_scripted(&self) -> bool {
        self.running.is_some()
    }

    /// Counts the frames that it has been busy for.
    pub fn tick(&mut self) {
        self.ticks += 1;
        self.is_slow = self.ticks > SLOW_FRAMES;
    }

    /// Drops all that is waiting.
    pub fn stop(&mut self) {
        *self = Self::default();
    }
}

/// Whether an action neither needs the screen's answers nor can be refused by them.
fn is_instant(action: &Action, tab: Tab) -> bool {
    match action {
        Action::Explore(Move::Set(_, spec)) => spec.is_light(),
        Action::Explore(Move::Cursor(Some(_)) | Move::SetBoth(_)) => false,
        Action::Explore(_) | Action::Session(Order::Pane(_) | Order::Select(_)) => tab == Tab::Explore,
        Action::Session(order) => matches!(order, Order::Switch(..) | Order::Theme(_)),
        other => matches!(other, Action::Show(_) | Action::Unit(_)),
    }
}

/// Does the cues whose time has come.
pub fn advance(model: &mut Model) {
    let was_busy = model.player.is_busy();
    while model.player.is_busy() {
        note_fault(model);
        if model.player.is_on_errand || model.player.waits && !model.is_idle() {
            return;
        }
        let has_waited = std::mem::take(&mut model.player.waits);
        model.player.running = None;
        match model.player.cues.pop_front() {
            Some(Cue::Line(number, line)) => run(model, number, line, has_waited),
            Some(Cue::Deed(action)) if model.is_whole() => act(model, *action),
            Some(Cue::Opened(origin)) => workspace::finish_opening(model, origin),
            Some(Cue::Hush) if has_waited => drop(model.shell.notice.take_if(|notice| !notice.is_error)),
            Some(Cue::Hush) => {
                model.player.waits = true;
                model.player.cues.push_front(Cue::Hush);
            }
            Some(early) => return model.player.cues.push_front(early),
            None => {}
        }
        if model.player.waits {
            settle(model);
        }
    }
    (model.player.ticks, model.player.is_slow) = (0, false);
    if was_busy {
        if let Some((_, fault)) = model.player.faults.first().filter(|_| model.shell.notice.is_none()) {
            model.shell.complain(fault.clone());
        }
        settle(model);
    }
}

fn note_fault(model: &mut Model) {
    let player = &mut model.player;
    let Some((number, line)) = &player.running else { return };
    if let Some(notice) = model.shell.notice.take_if(|notice| notice.is_error) {
        player.faults.push((*number, notice.text));
        // The rest of the screen's lines are about what could not be opened.
        if ["open ", "joint ", "chain "].iter().any(|start| line.starts_with(start)) {
            let is_about_it = |cue: &&Cue| matches!(cue, Cue::Line(_, line) if !line.starts_with("screen "));
            player.cues.drain(..player.cues.iter().take_while(is_about_it).count());
        }
    }
}

fn run(model: &mut Model, number: usize, line: String, has_waited: bool) {
    if model.script_of(model.tab).contains(&line) {
        return;
    }
    let action = command::parse(&line, &model.scope()).map_err(|fault| fault.to_string());
    let is_instant = action.as_ref().map_or(true, |action| is_instant(action, model.tab));
    model.player.waits = !is_instant;
    if !is_instant && !has_waited {
        return model.player.cues.push_front(Cue::Line(number, line));
    }
    model.player.running = Some((number, line));
    let earlier = std::mem::take(&mut model.shell.effects);
    match action {
        Ok(action) if action.is_scriptable() => act(model, action),
        Ok(_) => model.shell.complain(NOT_ON_ITS_SAY_SO),
        Err(fault) => model.shell.complain(fault),
    }
    // Whatever the command, only effects that are known to be harmless get through.
    let (allowed, refused): (Vec<_>, Vec<_>) = model.shell.effects.drain(..).partition(Effect::only_reads);
    model.shell.effects = [earlier, allowed].concat();
    if !refused.is_empty() || model.shell.overlay.take().is_some() {
        model.shell.complain(NOT_ON_ITS_SAY_SO);
    }
}
