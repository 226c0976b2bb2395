//! The state that all screens share.

use ratatui::layout::Rect;

use super::action::Action;
use super::message::Effect;
use super::overlay::Overlay;
use super::session::{Look, Pinned};
use crate::info::Unit;

/// The name of a number that is not shown, and its label if it is a measure.
pub(super) type Hidden = (String, Option<&'static str>);

/// A line for the status bar, until the next key.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// What all screens share.
#[derive(Default)]
pub(super) struct Shell {
    pub area: Rect,
    pub unit: Unit,
    pub overlay: Option<Overlay>,
    pub notice: Option<Notice>,
    /// What can be had at the start, until the first key.
    pub offer: Option<String>,
    pub look: Look,
    /// The name of the pane that is pointed at.
    pub watched: Option<String>,
    pub hidden: Vec<Hidden>,
    pub pinned: Option<Pinned>,
    /// How many lines large digits take above the screen, and a lesson below it.
    pub bands: (u16, u16),
    /// Whether the focused pane has the whole screen.
    pub zoomed: bool,
    /// Set while a file is being read, to the share read if that is known.
    pub loading: Option<Option<f64>>,
    /// Actions that a screen asks of the shell, or of another screen.
    pub queued: Vec<Action>,
    /// What `update` will return.
    pub effects: Vec<Effect>,
}

impl Shell {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: false });
    }

    pub fn complain(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: true });
    }

    /// Tells some notes, unless there are none or something else is being told.
    pub fn remark<'a>(&mut self, notes: impl IntoIterator<Item = &'a String>) {
        let notes: Vec<&str> = notes.into_iter().map(String::as_str).collect();
        if !notes.is_empty() && self.notice.is_none() {
            self.tell(notes.join("; "));
        }
    }

    /// The room between the tabs and the status bar.
    pub fn room(&self) -> Rect {
        let below = if self.area.height >= 30 { 3 } else { 2 };
        Rect { y: 1.min(self.area.height), height: self.area.height.saturating_sub(1 + below), ..self.area }
    }

    /// What is left of that for the screen.
    pub fn body(&self) -> Rect {
        let (room, (above, below)) = (self.room(), self.bands);
        Rect { y: room.y + above, height: room.height.saturating_sub(above + below), ..room }
    }
}
