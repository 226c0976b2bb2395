//! Keys for a prompt, a picker and the help.

use crossterm::event::{Event, KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use super::act;
use crate::lang::Diagnostic;
use crate::tui::action::Action;
use crate::tui::board::Step;
use crate::tui::keymap::{Place, action_of};
use crate::tui::overlay::{Overlay, Picker, Prompt, Purpose};
use crate::tui::view::{help_overflow, picker_rows};
use crate::tui::widgets::cycled;
use crate::tui::{Model, command, desk};

pub fn press(model: &mut Model, key: KeyEvent) {
    let Some(overlay) = model.shell.overlay.take().filter(|_| key.code != KeyCode::Esc) else { return };
    let kept = match overlay {
        Overlay::Prompt(prompt) => on_prompt(model, prompt, key).map(Overlay::Prompt),
        Overlay::Picker(picker) => on_picker(model, picker, key).map(Overlay::Picker),
        Overlay::Help(scroll) => match action_of(key, &[Place::Everywhere]) {
            Some(Action::Down(rows)) => {
                Some(Overlay::Help(scroll.saturating_add_signed(rows).min(help_overflow(model))))
            }
            Some(Action::Help | Action::Quit | Action::Enter) => None,
            _ => Some(Overlay::Help(scroll)),
        },
    };
    // What was entered may have opened another.
    model.shell.overlay = kept.or(model.shell.overlay.take());
}

pub fn paste(model: &mut Model, text: &str) {
    let (Some(Overlay::Prompt(Prompt { input, .. })) | Some(Overlay::Picker(Picker { input, .. }))) =
        &mut model.shell.overlay
    else {
        return;
    };
    let (before, after) = input.value().split_at(byte_cursor(input));
    let before = before.to_owned() + &text.trim_end_matches(['\r', '\n']).replace(char::is_control, " ");
    *input = Input::new(before.clone() + after);
    input.handle(InputRequest::SetCursor(before.chars().count()));
}

pub fn mouse(model: &mut Model, mouse: MouseEvent) {
    let body = model.shell.room();
    match (mouse.kind, &mut model.shell.overlay) {
        (_, Some(Overlay::Prompt(_))) => {}
        (MouseEventKind::ScrollDown, _) => press(model, KeyCode::Down.into()),
        (MouseEventKind::ScrollUp, _) => press(model, KeyCode::Up.into()),
        (MouseEventKind::Down(MouseButton::Left), Some(Overlay::Picker(picker))) => {
            let (area, first) = picker_rows(picker, body);
            let inside = area.contains(Position::new(mouse.column, mouse.row));
            picker.index = first + usize::from(mouse.row.saturating_sub(area.y));
            press(model, if inside { KeyCode::Enter } else { KeyCode::Esc }.into());
        }
        (MouseEventKind::Down(_), _) => model.shell.overlay = None,
        _ => {}
    }
}

fn byte_cursor(input: &Input) -> usize {
    input.value().char_indices().nth(input.cursor()).map_or(input.value().len(), |(index, _)| index)
}

fn on_picker(model: &mut Model, mut picker: Picker, key: KeyEvent) -> Option<Picker> {
    let last = picker.matches().len().saturating_sub(1);
    let rows = match key.code {
        KeyCode::Enter => {
            let action = picker.matches().get(picker.index).map(|choice| choice.action.clone());
            return action.map_or(Some(picker), |action| {
                act(model, action);
                None
            });
        }
        KeyCode::Down | KeyCode::Tab => 1,
        KeyCode::Up | KeyCode::BackTab => -1,
        KeyCode::PageDown => 8,
        KeyCode::PageUp => -8,
        _ if picker.input.handle_event(&Event::Key(key)).is_some_and(|change| change.value) => isize::MIN,
        _ => 0,
    };
    picker.index = picker.index.saturating_add_signed(rows).min(last);
    Some(picker)
}

fn on_prompt(model: &mut Model, mut prompt: Prompt, key: KeyEvent) -> Option<Prompt> {
    let (cycle, is_command) = (prompt.cycle.take(), prompt.purpose == Purpose::Command);
    prompt.fault = None;
    match key.code {
        KeyCode::Enter if prompt.input.value().trim().is_empty() => return None,
        KeyCode::Enter => return submit(model, &prompt).err().map(|fault| Prompt { fault: Some(fault), ..prompt }),
        KeyCode::Backspace if is_command && prompt.input.value().is_empty() => return None,
        KeyCode::Tab | KeyCode::BackTab if is_command => complete(&mut prompt, cycle, key.code == KeyCode::Tab),
        KeyCode::Up | KeyCode::Down if is_command => {
            let (depth, typed) = prompt.recalled.take().unwrap_or((0, prompt.input.value().into()));
            let depth =
                depth.saturating_add_signed(if key.code == KeyCode::Up { 1 } else { -1 }).min(model.history.len());
            prompt.input =
                Input::new(if depth == 0 { &typed } else { &model.history[model.history.len() - depth] }.clone());
            prompt.recalled = Some((depth, typed));
        }
        _ => drop(prompt.input.handle_event(&Event::Key(key))),
    }
    Some(prompt)
}

/// Puts the next candidate in place of the word before the cursor.
fn complete(prompt: &mut Prompt, cycle: Option<(String, Vec<String>, usize)>, forwards: bool) {
    let (typed, after) = prompt.input.value().split_at(byte_cursor(&prompt.input));
    let (before, words, index) = match cycle.filter(|(_, words, _)| words.len() > 1) {
        Some((before, words, index)) => {
            let next = cycled(index, if forwards { 1 } else { -1 }, words.len());
            (before, words, next)
        }
        None => {
            let (start, words) = command::completions(typed);
            (typed[..start].to_owned(), words, 0)
        }
    };
    if let Some(word) = words.get(index) {
        let start = before.clone() + word;
        prompt.input = Input::new(start.clone() + after).with_cursor(start.chars().count());
        prompt.cycle = Some((before, words, index));
    }
}

/// Acts on a typed line. A mistake leaves the state as it was, and the line open to be mended.
fn submit(model: &mut Model, prompt: &Prompt) -> Result<(), Diagnostic> {
    let line = prompt.input.value();
    match prompt.purpose {
        Purpose::Command => {
            model.history.retain(|earlier| earlier != line);
            model.history.push(line.into());
            act(model, command::parse(line, &model.scope())?);
        }
        Purpose::Value(control) => model.explore.type_value(control, crate::lang::number(line)?, &mut model.shell),
        Purpose::Cell => act(model, Action::Board(Step::Type(crate::lang::number(line)?))),
        Purpose::Field(ref key) => act(model, Action::Desk(desk::Step::Set(key.clone(), line.into()))),
        Purpose::Outcome(side, index) => model.explore.name_outcome(side, index, line.trim(), &mut model.shell),
    }
    model.shell.notice.take_if(|notice| notice.is_error).map_or(Ok(()), |notice| Err(Diagnostic::plain(notice.text)))
}
