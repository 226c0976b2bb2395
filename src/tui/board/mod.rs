//! The Joint and Chain screens. Each is a table to edit, with its measures and its draws, so they are one piece of code.

mod edit;
mod exhibit;
mod panes;
mod pickers;
mod status;

use crossterm::event::{MouseEvent, MouseEventKind};
pub use exhibit::LENSES;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span};

use super::Theme;
use super::action::{Action, Move};
use super::history::History;
use super::keymap::Place;
use super::message::Effect;
use super::question::Question;
use super::screen::{Screen, Tab};
use super::shell::Shell;
use super::widgets::{HeatLayout, Painter, Scroll, cycled, has_room};
use crate::analysis::board::{Answer, Lens, Panel, Request};
use crate::lang::{ChainSpec, JointSpec, Linked};

/// What the Joint and Chain screens do.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Shows this, on whichever of the two screens it belongs to.
    Set(Box<Linked>),
    /// Changes the cell in a direction, by a step of a size: 1 is the usual one.
    Nudge(f64, f64),
    Type(f64),
    Cursor([usize; 2]),
    /// Sets where a chain starts.
    Start(Vec<f64>),
    /// Adds an outcome to X (axis 0) or to Y, or a state.
    Add(usize),
    Remove,
    Independent,
    BestInput,
    Swap,
    /// Makes the distribution under the cursor P (side 0) or Q.
    Send(usize),
    Lens(Lens),
    PickLens,
    PickPreset,
    EditExpression,
    /// What the first screen does too: undo, redo and draws.
    Shared(Box<Move>),
}

impl Step {
    /// The screen that it belongs to, if it belongs to only one.
    pub fn tab(&self) -> Option<Tab> {
        let Self::Set(spec) = self else { return None };
        Some(if matches!(**spec, Linked::Joint(_)) { Tab::Joint } else { Tab::Chain })
    }

    /// Whether these screens do this themselves, and do not leave it to the first.
    pub fn shares(step: &Move) -> bool {
        matches!(step, Move::Undo | Move::Redo | Move::Draw(_) | Move::DrawCount(_) | Move::Seed(_) | Move::Select(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pane {
    Table,
    Plot,
    Measures,
    Draws,
}

/// What the user has made.
#[derive(Clone, Debug, PartialEq)]
struct Document {
    spec: Linked,
    /// Where a chain that is given as a matrix starts.
    start: Vec<f64>,
}

pub struct Board {
    document: Document,
    /// The last document that could be built.
    good: Document,
    /// A run is of steps of one cell in one direction.
    history: History<Document, ([usize; 2], bool)>,
    focus: Pane,
    lens: Lens,
    cursor: [usize; 2],
    /// The first row and column in view.
    corner: [usize; 2],
    measure: Scroll,
    draws: usize,
    seed: u64,
    panel: Panel,
    /// The request that `panel` answers.
    answered: Option<Request>,
    /// The requests that have not been answered yet, with their tickets.
    asked: Vec<(u64, Request)>,
    ticket: u64,
}

impl Board {
    /// The Joint screen or the Chain screen, on its first preset.
    pub fn new(tab: Tab) -> Self {
        let document = Document::of(pickers::first_preset(tab));
        Self {
            good: document.clone(),
            document,
            history: History::default(),
            focus: Pane::Table,
            lens: Lens::Plain,
            cursor: [0; 2],
            corner: [0; 2],
            measure: Scroll { index: if tab == Tab::Joint { 4 } else { 0 }, offset: 0 },
            draws: if tab == Tab::Joint { 20 } else { 300 },
            seed: 1,
            panel: Panel::default(),
            answered: None,
            asked: Vec::new(),
            ticket: 0,
        }
    }

    pub fn receive(&mut self, ticket: u64, answer: Answer, shell: &mut Shell) {
        self.asked.retain(|(own, _)| *own >= ticket);
        let Some((_, request)) = self.asked.first().filter(|(own, _)| *own == ticket).cloned() else { return };
        match answer {
            Ok(panel) => {
                if panel.is_whole {
                    self.asked.remove(0);
                }
                self.good = Document { spec: request.spec.clone(), start: request.start.clone() };
                (self.panel, self.answered) = (*panel, Some(request));
            }
            Err(cause) if ticket == self.ticket => {
                shell.complain(cause);
                (self.asked, self.cursor) = (Vec::new(), [0; 2]);
                self.document = self.history.retreat(|earlier| *earlier == self.good).unwrap_or(self.good.clone());
                self.lens = self.answered.as_ref().map_or(Lens::Plain, |request| request.lens);
            }
            Err(_) => {}
        }
    }

    fn is_joint(&self) -> bool {
        matches!(self.document.spec, Linked::Joint(_))
    }

    fn tab(&self) -> Tab {
        if self.is_joint() { Tab::Joint } else { Tab::Chain }
    }

    /// The `:` line that sets its expression.
    fn line(&self) -> String {
        format!("{} = {}", self.tab().name(), self.document.spec)
    }

    /// Whether the panel shows the present document, through the present lens.
    fn is_current(&self) -> bool {
        self.answered.as_ref().is_some_and(|request| request.spec == self.document.spec && request.lens == self.lens)
    }

    fn panes(&self) -> &'static [Pane] {
        match self.is_joint() {
            true => &[Pane::Table, Pane::Draws, Pane::Measures],
            false => &[Pane::Table, Pane::Plot, Pane::Measures, Pane::Draws],
        }
    }

    fn layout(&self, shell: &Shell, body: Rect) -> Vec<(Pane, Rect)> {
        let full = shell.body();
        if shell.zoomed || full.width < 60 || full.height < 10 {
            return vec![(self.focus, body)];
        }
        if full.height < 18 && self.is_joint() {
            let [table, side] =
                Layout::horizontal([Constraint::Fill(1), Constraint::Length(body.width * 9 / 20)]).areas(body);
            let [measures, draws] = Layout::vertical([Constraint::Length(9), Constraint::Fill(1)]).areas(side);
            return vec![(Pane::Table, table), (Pane::Draws, draws), (Pane::Measures, measures)];
        }
        let lower = if self.is_joint() {
            if full.height >= 36 { 15 } else { 9 }
        } else {
            (full.height / 3).clamp(full.height.min(19) / 2 - 2, 12)
        };
        let [top, bottom] =
            Layout::vertical([Constraint::Length(full.height - lower), Constraint::Fill(1)]).areas(body);
        let split =
            |area, left: u16| Layout::horizontal([Constraint::Length(left), Constraint::Fill(1)]).areas::<2>(area);
        let areas = match self.is_joint() {
            true => [&split(top, body.width - (body.width / 4).max(22))[..], &[bottom]].concat(),
            false => [split(top, body.width * 11 / 20), split(bottom, (body.width * 2 / 5).min(44))].concat(),
        };
        self.panes().iter().copied().zip(areas).collect()
    }

    fn heat_layout(&self, outer: Rect) -> HeatLayout {
        HeatLayout::new(&self.panel.heat, outer.inner(Margin::new(1, 1)), self.corner, self.cursor)
    }
}

impl Screen for Board {
    fn places(&self) -> Vec<Place> {
        let is_learnt = matches!(self.document.spec, Linked::Chain(ChainSpec::Learnt(..)));
        let own = match self.focus {
            Pane::Draws => Some(Place::Draws),
            Pane::Measures => None,
            _ => Some(if is_learnt { Place::Learnt } else { Place::Grid }),
        };
        own.into_iter().chain(self.is_joint().then_some(Place::Joint)).chain([Place::Board]).collect()
    }

    fn act(&mut self, action: Action, shell: &mut Shell) {
        match (action, self.focus) {
            (Action::Focus(panes), _) => {
                let (all, own) = (self.panes(), self.panes().iter().position(|&pane| pane == self.focus).unwrap_or(0));
                self.focus = all[cycled(own, panes, all.len())];
            }
            (Action::Down(rows), Pane::Measures) => self.measure.step(rows),
            (Action::Right(direction, _), Pane::Draws) => {
                self.perform(Step::Shared(Move::rescaling(self.draws, direction).into()), shell)
            }
            (Action::Down(rows), _) => self.move_cursor(0, rows, shell),
            (Action::Right(direction, _), _) => self.move_cursor(1, direction as isize, shell),
            (Action::Enter, Pane::Draws) => shell.queued.push(Action::Command("seed ")),
            (Action::Enter, Pane::Table | Pane::Plot) => self.ask_value(shell),
            (Action::Back | Action::Enter, _) => self.focus = Pane::Table,
            (Action::Board(step), _) => self.perform(step, shell),
            _ => {}
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, shell: &mut Shell) {
        let (place, panes) = (Position::new(mouse.column, mouse.row), self.layout(shell, shell.body()));
        let Some(&(pane, outer)) = panes.iter().find(|(_, outer)| outer.contains(place)) else { return };
        let direction = match mouse.kind {
            MouseEventKind::ScrollUp => Some(1.0),
            MouseEventKind::ScrollDown => Some(-1.0),
            MouseEventKind::Down(_) => None,
            _ => return,
        };
        self.focus = pane;
        if let Some(cell) = self.heat_layout(outer).cell_at(place).filter(|_| pane == Pane::Table) {
            (0..2).for_each(|axis| self.move_cursor(axis, cell[axis] as isize - self.cursor[axis] as isize, shell));
            direction.into_iter().for_each(|direction| self.perform(Step::Nudge(direction, 1.0), shell));
        } else if pane == Pane::Measures {
            let row = place.y.saturating_sub(outer.y + 1) / self.measure_pitch(outer);
            self.measure.index = self.measure.offset + usize::from(row);
        }
    }

    fn settle(&mut self, shell: &mut Shell) {
        self.confine_cursor();
        for (pane, outer) in self.layout(shell, shell.body()) {
            match pane {
                Pane::Table => self.corner = self.heat_layout(outer).shown.map(|shown| shown.start),
                Pane::Measures if self.panel.is_whole => {
                    self.measure.reveal(self.panel.measures.len(), outer.height.saturating_sub(2).into())
                }
                _ => {}
            }
        }
        let Document { spec, start } = self.document.clone();
        let followed = if start.is_empty() { 0 } else { self.cursor[usize::from(self.cursor[1] < start.len())] };
        let request =
            Request { spec, start, followed, lens: self.lens, draws: self.draws, seed: self.seed, unit: shell.unit };
        let known = self.answered.as_ref().filter(|_| self.panel.is_whole);
        if self.asked.last().map(|(_, last)| last).or(known) != Some(&request) {
            self.ticket += 1;

            shell.effects.push(Effect::Compute(self.ticket, Question::Board(self.tab(), request.clone().into())));
            self.asked.push((self.ticket, request));
        }
    }

    fn refresh(&mut self) {
        self.asked.clear();
    }

    fn is_settled(&self) -> bool {
        self.asked.is_empty()
    }

    fn draw(&self, shell: &Shell, body: Rect, painter: &mut Painter) {
        for (pane, area) in self.layout(shell, body).into_iter().filter(|(_, area)| has_room(*area)) {
            self.draw_pane(pane, area, shell.unit, painter);
        }
    }

    fn heading(&self, theme: Theme) -> Line<'static> {
        let text = match &self.document.spec {
            Linked::Joint(JointSpec::Channel(_, noise, _)) if noise.named().is_some() => noise.to_string(),
            Linked::Joint(JointSpec::Columns(query, _)) | Linked::Chain(ChainSpec::Learnt(query, ..)) => query.title(),
            _ => String::new(),
        };
        Span::styled(format!("  {text}"), theme.muted()).into()
    }

    fn status(&self, shell: &Shell) -> String {
        self.describe(shell.unit)
    }
}
