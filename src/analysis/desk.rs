//! What the MaxEnt, Bayes and Multi screens ask, and the spread of pictures and numbers that answers it.

use super::plot::Settings;
use super::{bayes, maxent, multi};
use crate::data::Sources;
use crate::info::Unit;
use crate::lang::Spec;
use crate::numeric::Budget;
use crate::report::{Entry, Heat, Picture, Row};

/// The state of one of the screens.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Case {
    Maxent(maxent::Case),
    Bayes(bayes::Case),
    Multi(multi::Case),
}

/// A case, and how it is to be shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// The state.
    pub case: Case,
    /// The unit of the pictures.
    pub unit: Unit,
    /// The axes of the first picture, and its resolution across.
    pub plot: Settings,
    /// The width and the height, in cells, that the upper tiles share. A cell is twice as high as it is wide.
    pub room: (u16, u16),
}

/// What a case is answered with.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The request.
    pub request: &'a Request,
    /// Where files come from.
    pub sources: &'a dyn Sources,
    /// The limit on work.
    pub budget: &'a Budget,
}

/// The contents of one pane.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a screen has only a few")]
pub enum Tile {
    /// A plot.
    Picture(Picture),
    /// A matrix.
    Heat(Heat),
    /// A titled table, whose columns are the keys of its first row.
    Rows(String, Vec<Row>),
    /// Titled paragraphs.
    Text(String, Vec<String>),
}

/// All that a screen shows beside its fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spread {
    /// What the sentences about the measures call their subject.
    pub name: &'static str,
    /// The tiles beside the fields, from left to right.
    pub upper: Vec<Tile>,
    /// The tiles beside the measures.
    pub lower: Vec<Tile>,
    /// The measures.
    pub measures: Vec<Entry>,
    /// The distributions that can be made P or Q, by name.
    pub results: Vec<(String, Spec)>,
    /// The member of a family of several variables that a fit found.
    pub fitted: Option<crate::lang::MultiSpec>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
}

/// A piece of the answer.
#[derive(Clone, Debug)]
pub enum Answer {
    /// The upper tiles, ahead of slow numbers.
    Early(Vec<Tile>),
    /// Everything.
    Whole(Box<Spread>),
    /// The case cannot be built, and why.
    Refused(String),
}

/// Answers requests, and keeps what the next one is likely to share with the last.
#[derive(Default)]
pub struct Answerer {
    multi: multi::Kept,
}

impl Answerer {
    /// Answers a request. It gives nothing once the budget is cancelled.
    pub fn answer(&mut self, request: &Request, sources: &dyn Sources, budget: &Budget, emit: &mut dyn FnMut(Answer)) {
        let mut emit = |answer| _ = (!budget.is_cancelled()).then(|| emit(answer));
        let (context, early) =
            (Context { request, sources, budget }, &mut |tiles: &[Tile]| emit(Answer::Early(tiles.into())));
        let spread = match &request.case {
            Case::Maxent(case) => case.spread(context, early),
            Case::Bayes(case) => case.spread(context, early),
            Case::Multi(case) => self.multi.spread(case, context, early),
        };
        emit(spread.map_or_else(|fault| Answer::Refused(fault.message), |spread| Answer::Whole(spread.into())));
    }
}
