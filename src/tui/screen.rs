//! What the shell needs of a screen.

use crossterm::event::MouseEvent;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::Theme;
use super::action::Action;
use super::exhibit::Exhibit;
use super::keymap::Place;
use super::shell::Shell;
use super::widgets::Painter;

/// The screens, in the order of their number keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Explore,
    Data,
    Joint,
    Chain,
    MaxEnt,
    Bayes,
    Multi,
    Lessons,
}

impl Tab {
    pub const ALL: [Self; 8] =
        [Self::Explore, Self::Data, Self::Joint, Self::Chain, Self::MaxEnt, Self::Bayes, Self::Multi, Self::Lessons];

    /// Its name in a command.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

pub(super) trait Screen: Exhibit {
    /// Whose keys work now, the nearest first.
    fn places(&self) -> Vec<Place>;

    /// Does an action that the shell has no use for.
    fn act(&mut self, action: Action, shell: &mut Shell);

    fn mouse(&mut self, mouse: MouseEvent, shell: &mut Shell);

    /// Called after every message: scrolls each selection into view, and asks for whatever the state now needs.
    fn settle(&mut self, shell: &mut Shell);

    /// Makes the next [`settle`](Self::settle) ask afresh, since the unit changed or another screen had the worker.
    fn refresh(&mut self);

    /// Whether everything in view is up to date.
    fn is_settled(&self) -> bool;

    fn draw(&self, shell: &Shell, body: Rect, painter: &mut Painter);

    /// What it is showing, for the line of tabs.
    fn heading(&self, theme: Theme) -> Line<'static>;

    /// The selection, in a sentence.
    fn status(&self, shell: &Shell) -> String;
}
