//! A screen as a declaration: a [`Topic`] gives fields and a case, and the desk does focus, editing, undo and drawing.

mod actions;
mod exhibit;
mod field;
mod mouse;
mod panes;

use crossterm::event::MouseEvent;
pub use field::Field;
use field::Kind;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::Theme;
use super::action::{Action, Move};
use super::asking::Asking;
use super::history::History;
use super::keymap::Place;
use super::question::Question;
use super::screen::Screen;
use super::shell::Shell;
use super::widgets::{Painter, Scroll, has_room};
use crate::analysis::desk::{Answer, Case, Request, Spread, Tile};
use crate::analysis::plot::{Held, Settings};
use crate::report::Figure;

/// The state of a screen, and what its own keys and commands do to it.
pub(super) trait Topic: Clone + Default + PartialEq {
    /// Whose keys work, before the desk's own.
    const PLACE: Place;

    /// Itself, as the worker is asked it.
    fn case(&self) -> Case;

    /// The lines of the Edit pane. The spread may belong to an earlier state.
    fn fields(&self, spread: &Spread) -> Vec<Field>;

    /// Sets the field with this key: a number, which is in its knob's domain, or the index of a choice.
    fn turn(&mut self, key: &str, value: f64) -> Result<(), String>;

    /// Does one of its own actions, with the key of the selected field. It may give the key of one to select.
    fn act(&mut self, action: Action, selected: &str, shell: &mut Shell) -> Result<Option<String>, String>;

    /// Follows the mouse, which is held at a place in the first figure.
    fn point_at(&mut self, _place: (f64, f64)) {}

    /// The `:` lines that rebuild it from any other state.
    fn script(&self) -> Vec<String>;

    /// The arguments of the command that prints its numbers. Without any, that is `measure` of its first result.
    fn command_line(&self) -> Vec<String> {
        Vec::new()
    }

    /// What it is, for the line of tabs.
    fn heading(&self) -> String;
}

/// What every desk does.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Sets a field by its key, to a number or to the name of a choice.
    Set(String, String),
    /// Picks from the choice with this key.
    Pick(&'static str),
    /// Makes a result P (side 0) or Q.
    Send(usize),
    /// What the first screen does too.
    Shared(Box<Move>),
}

impl Step {
    /// Whether a desk does this itself, and does not leave it to the first screen.
    pub fn shares(step: &Move) -> bool {
        use Move::{Draw, DrawCount, Log, Magnify, Range, Redo, Seed, Select, Undo};
        matches!(step, Undo | Redo | Draw(_) | DrawCount(_) | Seed(_) | Select(_) | Log(..) | Magnify(_) | Range(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pane {
    Edit,
    Upper(usize),
    Measures,
    Lower(usize),
}

pub(super) struct Desk<T> {
    topic: T,
    /// The last state that could be built.
    good: T,
    /// A run is of steps of one field in one direction.
    history: History<T, (String, bool)>,
    fields: Vec<Field>,
    focus: Pane,
    edit: Scroll,
    measure: Scroll,
    /// How far the focused tile is scrolled.
    scrolled: usize,
    /// The key of a measure that is to be selected once it has been computed.
    wanted: Option<String>,
    drag: Option<mouse::Drag>,
    plot: Settings,
    held: Option<Held>,
    spread: Spread,
    asking: Asking<Request>,
    /// The states that have not been answered yet, with their tickets.
    asked: Vec<(u64, T)>,
    /// The first ticket after the ranges were let go.
    refitted: u64,
}

impl<T: Topic> Default for Desk<T> {
    fn default() -> Self {
        let (topic, spread) = (T::default(), Spread::default());
        let fields = topic.fields(&spread);
        let first = fields.iter().position(|field| matches!(field.kind, Kind::Number(_))).unwrap_or(0);
        Self {
            good: topic.clone(),
            topic,
            history: History::default(),
            fields,
            focus: Pane::Edit,
            edit: Scroll { index: first, offset: 0 },
            measure: Scroll::default(),
            scrolled: 0,
            wanted: None,
            drag: None,
            plot: Settings::default(),
            held: None,
            spread,
            asking: Asking::default(),
            asked: Vec::new(),
            refitted: 0,
        }
    }
}

impl<T: Topic> Desk<T> {
    pub fn receive(&mut self, ticket: u64, answer: Answer, shell: &mut Shell) {
        self.asked.retain(|(own, _)| *own >= ticket);
        let Some((_, asked)) = self.asked.first().filter(|(own, _)| *own == ticket).cloned() else { return };
        match answer {
            Answer::Early(tiles) => self.spread.upper = tiles,
            Answer::Whole(spread) => {
                shell.remark(spread.notes.iter().filter(|note| !self.spread.notes.contains(note)));
                let selected = self.spread.measures.get(self.measure.index).map(|entry| entry.about.key.to_owned());
                (self.spread, self.good) = (*spread, asked);
                selected.and_then(|key| self.select_measure(&key));
                self.asking.answered(ticket);
            }
            Answer::Refused(cause) => {
                self.asking.answered(ticket);
                if asked == self.topic {
                    shell.complain(cause);
                    self.topic = self.history.retreat(|earlier| *earlier == self.good).unwrap_or(self.good.clone());
                }
            }
        }
        if let Some(figure) = self.figure().filter(|_| ticket >= self.refitted) {
            self.held = Some(Held::of(figure));
        }
        self.list_fields(None);
    }

    /// The figure that the zoom and the mouse belong to.
    fn figure(&self) -> Option<&Figure> {
        if let Tile::Picture(picture) = self.spread.upper.first()? { picture.figures.first() } else { None }
    }

    fn tile(&self, pane: Pane) -> Option<&Tile> {
        match pane {
            Pane::Upper(index) => self.spread.upper.get(index),
            Pane::Lower(index) => self.spread.lower.get(index),
            _ => None,
        }
    }

    fn panes(&self) -> Vec<Pane> {
        let (upper, lower) = (0..self.spread.upper.len().max(1), 0..self.spread.lower.len());
        [Pane::Edit]
            .into_iter()
            .chain(upper.map(Pane::Upper))
            .chain([Pane::Measures])
            .chain(lower.map(Pane::Lower))
            .collect()
    }

    fn layout(&self, shell: &Shell, body: Rect) -> Vec<(Pane, Rect)> {
        let full = shell.body();
        if shell.zoomed || full.width < 60 || full.height < 10 {
            return vec![(self.focus, body)];
        }
        let (left, below) = ((body.width * 3 / 8).min(44), (full.height * 2 / 5).clamp(4, 12));
        let [side, rest] = Layout::horizontal([Constraint::Length(left), Constraint::Fill(1)]).areas(body);
        let stack =
            |area: Rect, top: u16| Layout::vertical([Constraint::Length(top), Constraint::Fill(1)]).areas::<2>(area);
        let row = |area: Rect, count: usize| Layout::horizontal(vec![Constraint::Fill(1); count]).split(area).to_vec();
        let [edit, measures] = stack(side, full.height - below);
        // A short screen keeps its height for the plot, until the tiles under it are asked for.
        let is_watched = shell.watched.as_ref().is_some_and(|name| name.starts_with("detail"));
        let has_lower =
            !self.spread.lower.is_empty() && (full.height >= 18 || is_watched || matches!(self.focus, Pane::Lower(_)));
        let [upper, lower] = stack(rest, if has_lower { full.height - below } else { body.height });
        let areas = [
            vec![edit],
            row(upper, self.spread.upper.len().max(1)),
            vec![measures],
            row(lower, self.spread.lower.len()),
        ];
        self.panes().into_iter().zip(areas.concat()).collect()
    }

    /// Lists the fields afresh, and selects the one with this key or else keeps the selection where it was.
    fn list_fields(&mut self, key: Option<String>) {
        let key = key.unwrap_or_else(|| self.selected().into());
        self.fields = self.topic.fields(&self.spread);
        let selectable = || self.fields.iter().enumerate().filter(|(_, field)| field.is_selectable());
        let nearest = || selectable().min_by_key(|(index, _)| index.abs_diff(self.edit.index));
        self.edit.index =
            selectable().find(|(_, field)| field.key == key).or_else(nearest).map_or(0, |(index, _)| index);
    }

    fn selected(&self) -> &str {
        self.fields.get(self.edit.index).map_or("", |field| &field.key)
    }

    fn select_measure(&mut self, key: &str) -> Option<()> {
        self.measure.index = self.spread.measures.iter().position(|entry| entry.about.key == key)?;
        Some(())
    }

    /// Lets the plot's ranges go, so that the next picture chooses its own.
    fn refit(&mut self) {
        (self.held, self.refitted) = (None, self.asking.afresh());
    }
}

impl<T: Topic> Screen for Desk<T> {
    fn places(&self) -> Vec<Place> {
        vec![Place::Fields, T::PLACE, Place::Desk]
    }

    fn act(&mut self, action: Action, shell: &mut Shell) {
        if let Err(cause) = self.perform(action, shell) {
            shell.complain(cause);
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, shell: &mut Shell) {
        if let Err(cause) = self.follow_mouse(mouse, shell) {
            shell.complain(cause);
        }
    }

    fn settle(&mut self, shell: &mut Shell) {
        if !self.panes().contains(&self.focus) {
            self.focus = Pane::Edit;
        }
        if let Some(key) =
            self.wanted.take_if(|_| self.asking.is_settled() && self.good == self.topic && !self.asked.is_empty())
            && self.select_measure(&key).is_none()
        {
            let abouts: Vec<_> = self.spread.measures.iter().map(|entry| entry.about).collect();
            crate::analysis::find_key(&abouts, &key).err().into_iter().for_each(|fault| shell.complain(fault.message));
        }
        let mut upper: Option<Rect> = None;
        for (pane, outer) in self.layout(shell, shell.body()) {
            let height = outer.height.saturating_sub(2).into();
            match pane {
                Pane::Edit => self.edit.reveal(self.fields.len(), height),
                Pane::Measures => self.measure.reveal(self.spread.measures.len(), height),
                Pane::Upper(_) => upper = Some(upper.map_or(outer, |others| others.union(outer))),
                Pane::Lower(_) => {}
            }
            if pane == self.focus {
                self.scrolled = self.scrolled.min(self.tile(pane).map_or(0, |tile| panes::overflow(tile, outer)));
            }
        }
        let upper = upper.unwrap_or(shell.body());
        let room = (upper.width.saturating_sub(2), upper.height.saturating_sub(2));

        let request = Request { case: self.topic.case(), unit: shell.unit, plot: self.plot.across(room.0), room };
        // The held ranges go with a request, but are no reason for a new one.
        let held = self.held.map(|held| Held { firm: self.drag.is_some(), ..held });
        let question = |mut request: Box<Request>| {
            request.plot.held = held;
            Question::Desk(request)
        };
        if let Some(ticket) = self.asking.ask(request, question, shell) {
            self.asked.push((ticket, self.topic.clone()));
        }
    }

    fn refresh(&mut self) {
        self.refit();
    }

    fn is_settled(&self) -> bool {
        self.asking.is_settled()
    }

    fn draw(&self, shell: &Shell, body: Rect, painter: &mut Painter) {
        for (pane, area) in self.layout(shell, body).into_iter().filter(|(_, area)| has_room(*area)) {
            self.draw_pane(pane, area, shell.unit, painter);
        }
    }

    fn heading(&self, theme: Theme) -> Line<'static> {
        Span::styled(format!("  {}", crate::data::printable(&self.topic.heading())), theme.muted()).into()
    }

    fn status(&self, shell: &Shell) -> String {
        let measure = self.spread.measures.get(self.measure.index).filter(|_| self.good == self.topic);
        let help = self.fields.get(self.edit.index).map(|field| field.help.clone());
        match help.filter(|help| self.focus == Pane::Edit && !help.is_empty()) {
            Some(help) => help,
            None => measure.map(|entry| entry.explain(self.spread.name, shell.unit)).unwrap_or_default(),
        }
    }
}
