//! The first screen: edit, plot, measure, compare and sample.

mod actions;
mod document;
mod edit;
mod exhibit;
mod layout;
mod mouse;
mod panes;
mod pickers;
mod plot;
mod solving;
mod table;

use std::collections::HashMap;

use crossterm::event::MouseEvent;
use document::{Document, History};
pub use edit::Control;
use edit::Row;
use layout::Layout;
use mouse::Drag;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Theme;
use super::action::Action;
use super::asking::Asking;
use super::keymap::Place;
use super::question::Question;
use super::screen::Screen;
use super::shell::Shell;
use super::widgets::{Painter, Scroll};
use crate::analysis::Target;
use crate::analysis::explore::{Answer, Described, Drawing, Progress, Request};
use crate::analysis::plot::{Held, Settings, View};
use crate::info::{About, OF_A_PAIR};
use crate::lang::Spec;
use crate::report::{Entry, Picture};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Edit,
    Plot,
    Measures,
    Compare,
    Sample,
}

impl Pane {
    const ALL: [Self; 5] = [Self::Edit, Self::Plot, Self::Measures, Self::Compare, Self::Sample];

    fn name(self) -> &'static str {
        ["edit", "plot", "measures", "compare", "sample"][self as usize]
    }
}

/// The answers so far. Each piece has the ticket of the request that it answered.
#[derive(Default)]
struct Shown {
    described: Option<Described>,
    picture: (u64, Picture),
    cells: HashMap<(&'static str, Option<usize>), (u64, Entry)>,
    progress: (u64, Progress),

    whole: u64,
}

pub struct Explore {
    pub document: Document,
    history: History,
    focus: Pane,
    /// The lines of the Edit pane.
    rows: Vec<Row>,
    /// The selection in the Edit, Measures and Compare panes.
    edit: Scroll,
    lists: [Scroll; 2],
    selected: Target,
    shows_formula: bool,
    plot: Settings,
    ghost: Option<Spec>,
    drawing: Drawing,
    pub streaming: bool,
    /// A search that Q is set to, until its answer takes its place.
    sought: Option<Spec>,
    drag: Option<Drag>,
    shown: Shown,
    asking: Asking<Request>,
    /// The first tickets after the document changed, the draws changed, and the ranges were let go.
    changed: u64,
    redrawn: u64,
    refitted: u64,
}

impl Explore {
    pub fn new(specs: Vec<Spec>) -> Self {
        let mut explore = Self {
            document: Document::starting_with(specs),
            history: History::default(),
            focus: Pane::Edit,
            rows: Vec::new(),
            edit: Scroll::default(),
            lists: Default::default(),
            selected: Target { about: &OF_A_PAIR[0].about, side: None },
            shows_formula: false,
            plot: Settings::default(),
            ghost: None,
            drawing: Drawing { side: 0, count: 1000, seed: 1 },
            streaming: false,
            sought: None,
            drag: None,
            shown: Shown::default(),
            asking: Asking::default(),
            changed: 0,
            redrawn: 0,
            refitted: 0,
        };
        explore.list_rows();
        let is_parameter = |row: &Row| matches!(row, Row::Knob { .. }) && row.side().is_some();
        explore.edit.index = explore.rows.iter().position(is_parameter).unwrap_or(0);
        explore
    }

    /// Lets the plot's ranges go, so that the next picture chooses its own.
    fn refit(&mut self) {
        (self.plot.held, self.refitted) = (None, self.asking.afresh());
    }

    pub fn tick(&mut self) {
        // The next batch waits for the last, so that a slow machine or link builds no backlog.
        if self.streaming && self.is_settled() {
            self.drawing.count = (self.drawing.count + 1 + self.drawing.count / 25).min(Drawing::MOST);
            self.streaming = self.drawing.count < Drawing::MOST;
        }
    }

    pub fn receive(&mut self, ticket: u64, answer: Answer, shell: &mut Shell) {
        match answer {
            Answer::Refused(cause) if ticket >= self.changed => {
                self.asking.answered(ticket);
                self.shown.whole = ticket;
                shell.complain(cause);
                if let Some(good) = self.shown.described.as_ref().map(|described| described.specs.clone()) {
                    self.history.retreat_to(&mut self.document, &good);
                    self.note_change();
                }
            }
            Answer::Refused(_) => {}
            Answer::Described(described) => self.describe(*described, ticket >= self.changed, shell),
            Answer::Picture(picture) => {
                let ranges = picture.figures.first().filter(|_| ticket >= self.refitted);
                self.plot.held = ranges.map(Held::of);
                self.shown.picture = (ticket, *picture);
            }
            Answer::Cell(target, entry) => {
                drop(self.shown.cells.insert((target.about.key, target.side), (ticket, entry)))
            }
            Answer::Progress(progress) => self.shown.progress = (ticket, progress),
            Answer::Settled => self.asking.answered(ticket),
            Answer::Whole => self.shown.whole = ticket,
            Answer::NoGhost(spec, cause) if self.ghost.take_if(|own| *own == *spec).is_some() => shell.complain(cause),
            Answer::NoGhost(..) => {}
        }
    }

    fn describe(&mut self, described: Described, is_current: bool, shell: &mut Shell) {
        let earlier = || self.shown.described.iter().flat_map(|earlier| &earlier.subjects);
        let is_fresh = |note: &&String| earlier().all(|subject| !subject.notes.contains(note));
        shell.remark(described.subjects.iter().flat_map(|subject| &subject.notes).filter(is_fresh));
        let list = usize::from(self.selected.side.is_none());
        match described.rows[list].iter().position(|about| *about == self.selected.about) {
            Some(index) => self.lists[list].index = index,
            // The measure may have come with a change that this answer does not know of.
            None if !is_current => {}
            None => (self.selected.about, self.lists[list].index) = (described.rows[list][0], 0),
        }
        self.adopt(&described, shell);
        self.shown.described = Some(described);
        self.list_rows();
    }

    /// The rows of the Measures pane (list 0) or of the Compare pane, once they are known.
    fn measures(&self, list: usize) -> &[&'static About] {
        self.shown.described.as_ref().map_or(&[], |known| &known.rows[list])
    }

    /// A measure, and whether it is out of date.
    fn cell(&self, target: Target) -> Option<(&Entry, bool)> {
        self.shown.cells.get(&(target.about.key, target.side)).map(|(ticket, entry)| (entry, *ticket < self.changed))
    }
}

impl Screen for Explore {
    fn places(&self) -> Vec<Place> {
        let own: &[Place] = match self.focus {
            Pane::Edit if self.outcome().is_some() => &[Place::Edit, Place::Table],
            Pane::Edit => &[Place::Edit],
            Pane::Plot => &[Place::Plot],
            Pane::Measures | Pane::Compare => &[Place::Numbers],
            Pane::Sample => &[Place::Sample],
        };
        [own, &[Place::Explore]].concat()
    }

    fn settle(&mut self, shell: &mut Shell) {
        let layout = Layout::of(self, shell, shell.body());
        self.edit.reveal(self.rows.len(), layout.inner(Pane::Edit).height.into());
        let in_view = [Pane::Measures, Pane::Compare].map(|pane| {
            let (list, rows) = (usize::from(pane == Pane::Compare), layout.inner(pane).height.into());
            let length = self.shown.described.as_ref().map_or(usize::MAX, |described| described.rows[list].len());
            self.lists[list].reveal(length, rows);
            self.lists[list].offset..self.lists[list].offset + rows
        });
        let request = Request {
            specs: self.document.specs.clone(),
            options: self.document.options.clone(),
            unit: shell.unit,
            plot: Settings { held: None, ..self.plot.across(layout.inner(Pane::Plot).width) },
            ghost: self.ghost.clone(),
            drawing: self.drawing,
            selected: self.selected,
            varied: self.varied().filter(|_| self.plot.view == View::Sweep),
            in_view,
        };
        let stream = |drawing: Drawing| (drawing.side, drawing.seed);
        if self.asking.newest().is_some_and(|asked| stream(asked.drawing) != stream(self.drawing)) {
            self.redrawn = self.asking.afresh();
        }
        // The held ranges go with a request, but are no reason for a new one.
        let held = self.plot.held.map(|held| Held { firm: matches!(self.drag, Some(Drag::Slider(..))), ..held });
        let question = |mut request: Box<Request>| {
            request.plot.held = held;
            Question::Explore(request)
        };
        self.asking.ask(request, question, shell);
    }

    fn act(&mut self, action: Action, shell: &mut Shell) {
        self.perform(action, shell);
    }

    fn mouse(&mut self, mouse: MouseEvent, shell: &mut Shell) {
        self.follow_mouse(mouse, shell);
    }

    fn refresh(&mut self) {
        self.refit();
    }

    fn is_settled(&self) -> bool {
        self.asking.is_settled()
    }

    fn draw(&self, shell: &Shell, body: Rect, painter: &mut Painter) {
        self.draw_panes(shell, body, painter);
    }

    fn heading(&self, theme: Theme) -> Line<'static> {
        let named = |(side, spec): (usize, &Spec)| {
            [
                Span::styled(["  P ", "  Q "][side], theme.side(side).bold()),
                Span::styled(format!("{spec:.4}"), theme.muted()),
            ]
        };
        self.document
            .specs
            .iter()
            .enumerate()
            .filter(|(_, spec)| spec.weights().is_none_or(|weights| weights.len() < 20))
            .flat_map(named)
            .collect()
    }

    fn status(&self, shell: &Shell) -> String {
        self.explain(shell)
    }
}
