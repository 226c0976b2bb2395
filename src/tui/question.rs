//! What screens ask of the worker, and who answers each.

use super::screen::Tab;
use crate::analysis::{board, browse, desk, explore, study};
use crate::data::Sources;
use crate::numeric::Budget;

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
