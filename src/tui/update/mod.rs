//! How each message changes the state. Nothing here touches the terminal, a file or the clock.

mod overlays;

use crossterm::event::{Event, KeyEvent, KeyEventKind};
use ratatui::layout::Rect;

use super::action::Action;
use super::keymap::action_of;
use super::model::{Effect, Message, Model};
use super::overlay::{Overlay, Purpose};

/// Applies a message, and returns what has to be done because of it.
pub fn update(model: &mut Model, message: Message) -> Vec<Effect> {
    let Model { shell, explore, .. } = model;
    match message {
        Message::Input(Event::Resize(width, height)) => shell.area = Rect::new(0, 0, width, height),
        Message::Input(Event::Key(key)) if key.kind != KeyEventKind::Release => press(model, key),
        Message::Input(Event::Paste(text)) => overlays::paste(model, &text),
        Message::Input(Event::Mouse(mouse)) if shell.overlay.is_some() => overlays::mouse(model, mouse),
        Message::Input(Event::Mouse(mouse)) => explore.mouse(mouse, shell),
        Message::Input(_) => {}
        Message::Answer(ticket, answer) => explore.receive(ticket, answer, shell),
        Message::Loaded(side, spec) => {
            shell.loading = None;
            explore.set(side, spec, shell);
        }
        Message::Loading(share) => shell.loading = shell.loading.map(|_| share),
        Message::Finished(outcome) => {
            shell.loading = None;
            match outcome {
                Ok(text) => shell.tell(text),
                Err(text) => shell.complain(text),
            }
        }
        Message::Tick => explore.tick(),
    }
    model.explore.settle(&mut model.shell);
    std::mem::take(&mut model.shell.effects)
}

fn press(model: &mut Model, key: KeyEvent) {
    model.shell.notice = None;
    let action = action_of(key, &model.places());
    let interrupts = matches!(action, Some(Action::Quit | Action::Suspend)) && !key.modifiers.is_empty();
    match action {
        _ if model.shell.overlay.is_some() && !interrupts => overlays::press(model, key),
        Some(action) => act(model, action),
        None => {}
    }
}

fn act(model: &mut Model, action: Action) {
    let Model { shell, explore, .. } = model;
    match action {
        Action::Quit => shell.effects.push(Effect::Quit),
        Action::Suspend => shell.effects.push(Effect::Suspend),
        Action::Help => shell.overlay = Some(Overlay::Help(0)),
        Action::Command(text) => act(model, Action::Prefill(text.into())),
        Action::Prefill(text) => shell.overlay = Some(Overlay::prompt(Purpose::Command, ":", &text, "")),
        Action::Back if shell.loading.is_some() => shell.effects.push(Effect::CancelLoad),
        Action::Back if shell.zoomed => shell.zoomed = false,
        Action::Zoom => shell.zoomed = !shell.zoomed,
        Action::Unit(unit) => {
            shell.unit = unit.unwrap_or(shell.unit.next());
            explore.refit();
        }
        other => explore.act(other, shell),
    }
}
