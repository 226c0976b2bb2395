//! What the shell needs of a screen, and what screens ask of the worker.

use crossterm::event::MouseEvent;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::Theme;
use super::action::Action;
use super::exhibit::Exhibit;
use super::keymap::Place;
use super::model::Shell;
use super::widgets::Painter;
use crate::analysis::{board, browse, desk, explore, study};
use crate::data::Sources;
use crate::numeric::Budget;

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

/// What a screen asks.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Question {
    Explore(Box<explore::Request>),
    Data(Box<browse::Request>),
    Study(Box<study::Request>),
    Board(Tab, Box<board::Request>),
    Desk(Box<desk::Request>),
}

/// A piece of the answer.
#[derive(Clone)]
#[allow(missing_docs)]
pub enum Reply {
    Explore(explore::Answer),
    Data(browse::Answer),
    Study(Result<Box<study::Findings>, String>),
    Board(Tab, board::Answer),
    Desk(Tab, desk::Answer),
}

impl Reply {
    /// Whether it is the plot, after which the rest may be called off for a newer question.
    pub(super) fn is_picture(&self) -> bool {
        matches!(
            self,
            Self::Explore(explore::Answer::Picture(_))
                | Self::Data(browse::Answer::Picture(_))
                | Self::Board(..)
                | Self::Desk(..)
        )
    }
}

/// Answers every screen's questions.
#[derive(Default)]
pub(super) struct Answerer {
    explore: explore::Answerer,
    browse: browse::Answerer,
    study: study::Answerer,
    board: board::Answerer,
    desk: desk::Answerer,
}

impl Answerer {
    pub fn answer(&mut self, question: &Question, sources: &dyn Sources, budget: &Budget, emit: &mut dyn FnMut(Reply)) {
        match question {
            Question::Explore(request) => {
                self.explore.answer(request, sources, budget, &mut |answer| emit(Reply::Explore(answer)))
            }
            Question::Data(request) => {
                self.browse.answer(request, sources, budget, &mut |answer| emit(Reply::Data(answer)))
            }
            Question::Study(request) => emit(Reply::Study(
                self.study.answer(request, sources, budget).map(Box::new).map_err(|fault| fault.message),
            )),
            Question::Desk(request) => {
                let tab = match request.case {
                    desk::Case::Maxent(_) => Tab::MaxEnt,
                    desk::Case::Bayes(_) => Tab::Bayes,
                    desk::Case::Multi(_) => Tab::Multi,
                };
                self.desk.answer(request, sources, budget, &mut |answer| emit(Reply::Desk(tab, answer)))
            }
            Question::Board(tab, request) => {
                self.board.answer(request, sources, budget, &mut |answer| emit(Reply::Board(*tab, answer)))
            }
        }
    }
}
