//! How each message changes the state. Nothing here touches the terminal, a file or the clock.

mod overlays;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;

use super::action::{Action, Browse};
use super::board::Step;
use super::data::file_picker;
use super::desk;
use super::keymap::{Place, action_of, name_of};
use super::lessons::Turn;
use super::message::{Effect, Message};
use super::model::Model;
use super::overlay::Overlay;
use super::player;
use super::question::Reply;
use super::screen::{Screen, Tab};
use super::session::{self, Animation, Order};
use super::view::tab_at;

/// Applies a message, and returns what has to be done because of it.
pub fn update(model: &mut Model, message: Message) -> Vec<Effect> {
    match message {
        Message::Input(event) if must_wait(model, &event) => model.player.held.push_back(event),
        other => apply(model, other),
    }
    while let Some(event) = (!model.player.is_busy()).then(|| model.player.held.pop_front()).flatten() {
        apply(model, Message::Input(event));
    }
    std::mem::take(&mut model.shell.effects)
}

/// Whether input has to wait for a script. The keys that get out of one do not.
fn must_wait(model: &Model, event: &Event) -> bool {
    let gets_out = |key: &KeyEvent| match action_of(*key, &[Place::Everywhere]) {
        Some(Action::Quit | Action::Suspend) if !key.modifiers.is_empty() => true,
        Some(Action::Quit | Action::Back) => {
            model.shell.loading.is_some() || model.player.held.is_empty() && model.player.is_slow
        }
        _ => false,
    };
    model.player.is_busy()
        && !matches!(event, Event::Resize(..) | Event::FocusGained)
        && !matches!(event, Event::Key(key) if gets_out(key))
}

fn apply(model: &mut Model, message: Message) {
    let was_studying = model.study.is_open();
    model.data.leaving &= model.tab == Tab::Data && !was_studying;
    let Model { shell, explore, data, study, joint, chain, maxent, bayes, multi, .. } = model;
    if matches!(message, Message::Loaded(_) | Message::Opened(_) | Message::Finished(_) | Message::Returned(_)) {
        shell.loading = None;
    }
    match message {
        Message::Input(Event::Resize(width, height)) => shell.area = Rect::new(0, 0, width, height),
        Message::Input(Event::Key(key)) if key.kind != KeyEventKind::Release => press(model, key),
        Message::Input(Event::Paste(text)) => overlays::paste(model, &text),
        Message::Input(Event::Mouse(mouse)) => point(model, mouse),
        Message::Input(_) => {}
        Message::Answer(ticket, Reply::Explore(answer)) => explore.receive(ticket, answer, shell),
        Message::Answer(ticket, Reply::Data(answer)) => data.receive(ticket, answer, shell),
        Message::Answer(ticket, Reply::Study(answer)) => study.receive(ticket, answer.map(|own| *own), shell),
        Message::Answer(ticket, Reply::Board(Tab::Joint, answer)) => joint.receive(ticket, answer, shell),
        Message::Answer(ticket, Reply::Board(_, answer)) => chain.receive(ticket, answer, shell),
        Message::Answer(ticket, Reply::Desk(Tab::MaxEnt, answer)) => maxent.receive(ticket, answer, shell),
        Message::Answer(ticket, Reply::Desk(Tab::Bayes, answer)) => bayes.receive(ticket, answer, shell),
        Message::Answer(ticket, Reply::Desk(_, answer)) => multi.receive(ticket, answer, shell),
        Message::Loaded(specs) => explore.set(*specs, shell),
        Message::Opened(paths) => {
            study.close();
            data.open(paths)
        }
        Message::Listed(folder, is_second) => shell.overlay = Some(file_picker(&folder, is_second)),
        Message::Loading(share) => shell.loading = shell.loading.map(|_| share),
        Message::Finished(Ok(text)) => shell.tell(text),
        Message::Finished(Err(text)) => shell.complain(text),
        Message::Returned(outcome) => session::receive(model, outcome),
        Message::Warning(text) => shell.offer = Some(text),
        Message::Tick => {
            explore.tick();
            model.player.tick();
            Animation::advance(model, 1);
        }
    }
    if was_studying && !model.study.is_open() {
        model.data.refresh();
    }
    settle(model);
    player::advance(model);
    if model.saved.is_none() && !model.player.is_busy() && model.shell.loading.is_none() {
        model.mark_saved();
    }
}

/// Does what has been queued, and lets the screen ask for what it now needs.
pub(super) fn settle(model: &mut Model) {
    while let Some(action) = model.shell.queued.pop() {
        act(model, action);
    }
    let (area, is_listing) = (model.shell.area, model.tab == Tab::Lessons);
    let below =
        model.presenter.as_mut().map(|own| own.fit(area)).filter(|_| !is_listing && area.height > 8).unwrap_or(0);
    let above = match model.shell.room().height.saturating_sub(below) {
        _ if !model.shell.look.big || is_listing => 0,
        36.. => 8,
        // ASCII has no half blocks, so its digits need every line.
        18.. if model.shell.look.ascii => 8,
        _ if model.shell.look.ascii => 1,
        12.. => 4,
        _ => 0,
    };
    model.shell.bands = (above, below);
    let (screen, shell) = model.screen_and_shell();
    screen.settle(shell);
}

fn press(model: &mut Model, key: KeyEvent) {
    (model.shell.notice, model.shell.offer) = (None, None);
    let action = action_of(key, &model.places());
    if model.shell.overlay.is_none() {
        model.shell.look.note_key(name_of(key));
        // An animation yields to whoever takes over.
        model.animations.retain(|_| action == Some(Action::Zoom));
    }
    if key.code == KeyCode::Esc && model.player.is_busy() && model.shell.loading.is_none() {
        model.player.stop();
        return model.shell.tell("stopped");
    }
    let interrupts = matches!(action, Some(Action::Quit | Action::Suspend)) && !key.modifiers.is_empty();
    match action {
        _ if model.shell.overlay.is_some() && !interrupts => overlays::press(model, key),
        Some(action) => act(model, action),
        None => {}
    }
}

fn point(model: &mut Model, mouse: MouseEvent) {
    model.animations.clear();
    match tab_at(mouse.column, model.shell.area.width)
        .filter(|_| mouse.row == 0 && matches!(mouse.kind, MouseEventKind::Down(_)))
    {
        _ if model.shell.overlay.is_some() => overlays::mouse(model, mouse),
        Some(tab) => show(model, tab),
        None => {
            let (screen, shell) = model.screen_and_shell();
            screen.mouse(mouse, shell);
        }
    }
}

fn show(model: &mut Model, tab: Tab) {
    if std::mem::replace(&mut model.tab, tab) != tab {
        (model.explore.streaming, model.shell.zoomed) = (false, false);
        (model.shell.watched, model.shell.pinned) = (None, None);
        model.animations.clear();
        model.screen_and_shell().0.refresh();
    }
}

pub(super) fn act(model: &mut Model, action: Action) {
    let is_desk = matches!(model.tab, Tab::MaxEnt | Tab::Bayes | Tab::Multi);
    // An action that belongs to one screen goes there, from wherever it was asked for.
    match &action {
        Action::Explore(step) if matches!(model.tab, Tab::Joint | Tab::Chain) && Step::shares(step) => {
            return act(model, Action::Board(Step::Shared(step.clone().into())));
        }
        Action::Explore(step) if is_desk && desk::Step::shares(step) => {
            return act(model, Action::Desk(desk::Step::Shared(step.clone().into())));
        }
        Action::Explore(step)
            if model.tab == Tab::Data
                && let Some(own) = Browse::sharing(step) =>
        {
            // A study stays open, since this is only about the plot behind it.
            return model.data.act(Action::Data(own), &mut model.shell);
        }
        Action::Board(step) if step.tab().is_none() && !matches!(model.tab, Tab::Joint | Tab::Chain) => {
            return model.shell.complain("this is for the Joint and Chain screens");
        }
        Action::Session(order) => {
            return session::obey(model, order.clone()).unwrap_or_else(|cause| model.shell.complain(cause));
        }
        Action::Back if model.tab == Tab::Lessons && model.presenter.is_some() => {
            return act(model, Action::Session(Order::Lesson(Turn::End)));
        }
        Action::Back if model.presenter.is_some() && !model.shell.zoomed => {
            model.shell.tell("`:lesson off` ends the lesson, and so does 8 and then Esc");
        }
        Action::Desk(_) if !is_desk => return model.shell.complain("`set` is for the MaxEnt, Bayes and Multi screens"),
        Action::Maxent(_) => show(model, Tab::MaxEnt),
        Action::Bayes(_) => show(model, Tab::Bayes),
        Action::Multi(_) => show(model, Tab::Multi),
        Action::Board(step) => step.tab().into_iter().for_each(|tab| show(model, tab)),
        Action::Study(inquiry) => {
            show(model, Tab::Data);
            model.data.refresh();
            return model.study.start(inquiry.clone(), model.data.choice(), &mut model.shell);
        }
        Action::Data(step) if model.study.is_open() => {
            show(model, Tab::Data);
            // Picking a file may be backed out of, so that alone leaves the study open.
            if !matches!(step, Browse::Pick(..)) {
                model.study.close();
                model.data.refresh();
            }
            return model.data.act(action, &mut model.shell);
        }
        Action::Explore(_) => show(model, Tab::Explore),
        Action::Data(_) => show(model, Tab::Data),
        _ => {}
    }
    let (screen, shell) = model.screen_and_shell();
    match action {
        Action::Quit => shell.effects.push(Effect::Quit),
        Action::Suspend => shell.effects.push(Effect::Suspend),
        Action::Help => shell.overlay = Some(Overlay::Help(0)),
        Action::Show(tab) => show(model, tab),
        Action::Command(text) => act(model, Action::Prefill(text.into())),
        Action::Prefill(text) => shell.overlay = Some(Overlay::command(&text)),
        Action::Back if shell.loading.is_some() => shell.effects.push(Effect::CancelLoad),
        Action::Back if shell.zoomed => shell.zoomed = false,
        Action::Zoom => shell.zoomed = !shell.zoomed,
        Action::Unit(unit) => {
            shell.unit = unit.unwrap_or(shell.unit.next());
            screen.refresh();
        }
        other => screen.act(other, shell),
    }
}
