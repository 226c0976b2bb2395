//! The explorer without a terminal or threads, for tests and for programs that drive it.

use std::collections::VecDeque;
use std::sync::Arc;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::buffer::Buffer;
use unicode_width::UnicodeWidthStr;

use super::services;
use crate::files::Files;
use crate::numeric::Budget;
use crate::tui::keymap::name_of;
use crate::tui::question::Answerer;
use crate::tui::{Effect, Message, Model, Start, Theme, update, view};

/// The real model, whose effects are carried out before each call returns.
pub struct Headless {
    /// The state.
    pub model: Model,
    /// The files that it reads.
    pub files: Arc<Files>,
    /// What it last copied.
    pub clipboard: String,
    /// Whether it has asked to quit.
    pub has_quit: bool,
    answerer: Answerer,
}

impl Headless {
    /// Starts it at a size.
    pub fn new(start: Start, files: impl Into<Arc<Files>>, width: u16, height: u16) -> Self {
        let mut own = Self {
            model: Model::new(start),
            files: files.into(),
            clipboard: String::new(),
            has_quit: false,
            answerer: Answerer::default(),
        };
        own.send(Message::Input(Event::Resize(width, height)));
        own
    }

    /// Applies a message, and every message that follows from it.
    pub fn send(&mut self, message: Message) -> &mut Self {
        let mut queue = VecDeque::from([message]);
        while let Some(message) = queue.pop_front() {
            for effect in update(&mut self.model, message) {
                match effect {
                    Effect::Quit => self.has_quit = true,
                    Effect::Copy(text) => self.clipboard = text,
                    Effect::Compute(ticket, request) => {
                        self.answerer.answer(&request, self.files.as_ref(), &Budget::default(), &mut |answer| {
                            queue.push_back(Message::Answer(ticket, answer))
                        });
                    }
                    other => queue.extend(services::perform(other, &self.files)),
                }
            }
        }
        self
    }

    /// Lets it act on a change that was made to the model directly.
    pub(in crate::tui) fn wake(&mut self) {
        self.send(Message::Input(Event::FocusGained));
    }

    /// Runs a `:` line as a lesson would, and returns what went wrong.
    pub fn run(&mut self, line: &str) -> Result<(), String> {
        self.model.shell.notice = None;
        self.model.player.play_lines([line.into()]);
        self.wake();
        let fault = self.model.shell.notice.take().filter(|notice| notice.is_error);
        fault.map_or(Ok(()), |notice| Err(notice.text))
    }

    /// Presses keys, named as in the keymap and separated by spaces: `down shift-right f`.
    ///
    /// # Panics
    /// If a name is no key's.
    pub fn press(&mut self, names: &str) -> &mut Self {
        use KeyCode::*;
        let arrows = [Left, Right, Up, Down, Home, End, PageUp, PageDown];
        let others = [Enter, Esc, Tab, BackTab, Backspace, Delete, Char(' ')];
        for name in names.split(' ') {
            let codes = arrows.into_iter().chain(others).chain(name.chars().last().map(Char));
            let mut keys = codes.flat_map(|code| {
                [KeyModifiers::NONE, KeyModifiers::SHIFT, KeyModifiers::CONTROL].map(|held| KeyEvent::new(code, held))
            });
            let key = keys.find(|key| name_of(*key) == name).unwrap_or_else(|| panic!("no key is called {name}"));
            self.send(Message::Input(Event::Key(key)));
        }
        self
    }

    /// Types some text and presses Enter.
    pub fn enter(&mut self, text: &str) -> &mut Self {
        text.chars().for_each(|c| _ = self.send(Message::Input(Event::Key(KeyCode::Char(c).into()))));
        self.press("enter")
    }

    /// The screen as lines of text.
    pub fn screen(&self) -> String {
        let mut buffer = Buffer::empty(self.model.shell.area);
        view(&self.model, Theme::RICH, &mut buffer);
        let line = |cells: &[ratatui::buffer::Cell]| {
            let (mut text, mut column) = (String::new(), 0);
            while let Some(cell) = cells.get(column) {
                text += cell.symbol();
                column += cell.symbol().width().max(1);
            }
            text.trim_end().to_owned() + "\n"
        };
        buffer.content.chunks(usize::from(buffer.area.width.max(1))).map(line).collect()
    }
}
