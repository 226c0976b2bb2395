//! The Data screen: a file's columns with their plots and fits, or the drift between two files.

mod actions;
mod exhibit;
mod files;
mod panes;

use std::sync::Arc;

use crossterm::event::{MouseEvent, MouseEventKind};
pub use files::file_picker;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span};

use super::Theme;
use super::action::Action;
use super::asking::Asking;
use super::keymap::Place;
use super::question::Question;
use super::screen::Screen;
use super::shell::Shell;
use super::widgets::{Painter, Scroll, has_room, list_area};
use crate::analysis::browse::{Answer, Fits, Glance, Listing, Request, Source};
use crate::analysis::plot::Settings;
use crate::data::{Dialect, printable};
use crate::examples::EXAMPLES;
use crate::lang::Spec;
use crate::report::{Entry, Picture, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pane {
    Columns,
    Plot,
    Summary,
    Fits,
}

impl Pane {
    const ALL: [Self; 4] = [Self::Columns, Self::Plot, Self::Summary, Self::Fits];
}

/// The answers so far.
#[derive(Default)]
struct Shown {
    listing: Arc<Listing>,
    glances: Vec<Glance>,
    summary: Option<(Vec<Vec<Entry>>, Vec<String>)>,
    fits: Option<Fits>,
    picture: Picture,
}

pub struct Data {
    source: Source,
    /// How the files that are opened next are written.
    dialect: Dialect,
    /// The last source that could be read.
    good: Option<Source>,
    focus: Pane,
    columns: Scroll,
    summary: Scroll,
    fits: Scroll,
    likelihood: Option<usize>,
    /// Enter was pressed before the column's fits had come.
    pub(super) leaving: bool,
    plot: Settings,
    shown: Shown,
    asking: Asking<Request>,
    /// The first tickets after the source changed, and after the chosen column did.
    opened: u64,
    chosen: u64,
}

impl Data {
    /// A screen that shows the first built-in example until a file is opened.
    pub fn new(dialect: Dialect, awaits_files: bool) -> Self {
        Self {
            source: Source {
                paths: Vec::from_iter((!awaits_files).then(|| EXAMPLES[0].path.into())),
                dialect: dialect.clone(),
                filter: None,
            },
            dialect,
            good: None,
            focus: Pane::Columns,
            columns: Scroll::default(),
            summary: Scroll::default(),
            fits: Scroll::default(),
            likelihood: None,
            leaving: false,
            plot: Settings::default(),
            shown: Shown::default(),
            asking: Asking::default(),
            opened: 0,
            chosen: 0,
        }
    }

    /// Shows files that have been read.
    pub fn open(&mut self, paths: Vec<String>) {
        self.look_at(Source { paths, filter: None, dialect: self.dialect.clone() });
        (self.columns, self.focus) = (Scroll::default(), Pane::Columns);
    }

    fn look_at(&mut self, source: Source) {
        (self.source, self.shown.glances, self.opened) = (source, Vec::new(), self.asking.afresh());
        self.choose(self.columns.index);
    }

    fn choose(&mut self, column: usize) {
        (self.columns.index, self.fits, self.chosen) = (column, Scroll::default(), self.asking.afresh());
        (self.shown.summary, self.shown.fits, self.plot.window, self.leaving) = (None, None, None, false);
    }

    pub fn receive(&mut self, ticket: u64, answer: Answer, shell: &mut Shell) {
        match answer {
            _ if ticket < self.opened => {}
            Answer::Refused(cause) => {
                self.asking.answered(ticket);
                shell.complain(cause);
                self.good.take().into_iter().for_each(|good| self.look_at(good));
            }
            Answer::Listed(listing) => {
                if !Arc::ptr_eq(&listing, &self.shown.listing) {
                    shell.remark(&listing.notes);
                }
                (self.shown.listing, self.good) = (listing, Some(self.source.clone()));
            }
            Answer::Glance(line, glance) => {
                self.shown.glances.extend((line == self.shown.glances.len()).then_some(glance))
            }
            Answer::Picture(picture) => self.shown.picture = *picture,
            _ if ticket < self.chosen => {}
            Answer::Summary(entries, notes) => self.shown.summary = Some((entries, notes)),
            Answer::Fits(fits) => {
                self.shown.fits = Some(fits);
                if std::mem::take(&mut self.leaving) {
                    shell.notice = None;
                    self.explore(shell);
                }
            }
            Answer::Settled => self.asking.answered(ticket),
        }
    }

    /// The rows, the names of their columns, and which of those is chosen.
    pub fn choice(&self) -> (&Source, Vec<&str>, usize) {
        (&self.source, self.shown.listing.columns.iter().map(|row| row.name.as_str()).collect(), self.columns.index)
    }

    fn compares(&self) -> bool {
        self.shown.listing.lengths.len() == 2
    }

    fn fitted(&self) -> &[(Row, Spec)] {
        self.shown.fits.as_ref().and_then(|fits| fits.as_deref().ok()).unwrap_or_default()
    }

    fn layout(&self, shell: &Shell, body: Rect) -> [Rect; 4] {
        let (mut panes, full) = ([Rect::default(); 4], shell.body());
        if shell.zoomed || full.width < 72 || full.height < 10 {
            panes[self.focus as usize] = body;
            return panes;
        }
        let side = Constraint::Length((body.width * 2 / 5).clamp(38, 60));
        if full.height < 18 {
            let [left, plot] = Layout::horizontal([side, Constraint::Fill(1)]).areas(body);
            let is_summary =
                self.focus == Pane::Summary || self.focus != Pane::Fits && shell.watched.as_deref() == Some("summary");
            let list = if is_summary { Pane::Summary } else { Pane::Fits };
            [panes[Pane::Columns as usize], panes[list as usize]] =
                Layout::vertical([Constraint::Fill(1); 2]).areas(left);
            panes[Pane::Plot as usize] = plot;
            return panes;
        }
        let upper = Constraint::Length(full.height - (full.height / 3).clamp(8, 16));
        let [top, bottom] = Layout::vertical([upper, Constraint::Fill(1)]).areas(body);
        [panes[0], panes[1]] = Layout::horizontal([side, Constraint::Fill(1)]).areas(top);
        [panes[2], panes[3]] = Layout::horizontal([side, Constraint::Fill(1)]).areas(bottom);
        panes
    }
}

impl Screen for Data {
    fn places(&self) -> Vec<Place> {
        let own = match self.focus {
            Pane::Columns => Some(Place::Columns),
            Pane::Fits if !self.compares() => Some(Place::Fits),
            _ => None,
        };
        own.into_iter().chain([Place::Data]).collect()
    }

    fn act(&mut self, action: Action, shell: &mut Shell) {
        self.perform(action, shell);
    }

    fn mouse(&mut self, mouse: MouseEvent, shell: &mut Shell) {
        let place = Position::new(mouse.column, mouse.row);
        let Some((pane, outer)) =
            Pane::ALL.into_iter().zip(self.layout(shell, shell.body())).find(|(_, outer)| outer.contains(place))
        else {
            return;
        };
        let list = list_area(outer, pane != Pane::Summary);
        match (mouse.kind, self.scroll(pane)) {
            (MouseEventKind::ScrollDown, _) => self.go_down(pane, 1),
            (MouseEventKind::ScrollUp, _) => self.go_down(pane, -1),
            (MouseEventKind::Down(_), Some(scroll)) if list.contains(place) => {
                self.focus = pane;
                self.go_down(pane, scroll.rows_to(place.y - list.y));
            }
            (MouseEventKind::Down(_), _) => self.focus = pane,
            _ => {}
        }
    }

    fn settle(&mut self, shell: &mut Shell) {
        let panes = self.layout(shell, shell.body());
        let height = |pane: Pane| usize::from(list_area(panes[pane as usize], pane != Pane::Summary).height);
        self.columns.reveal(self.shown.listing.columns.len(), height(Pane::Columns));
        self.summary.reveal(self.summary_lines(shell.unit).len(), height(Pane::Summary));
        self.fits.reveal(self.fitted().len(), height(Pane::Fits));

        let request = Request {
            source: self.source.clone(),
            column: self.columns.index,
            fit: self.fits.index,
            likelihood: self.likelihood,
            plot: self.plot.across(panes[Pane::Plot as usize].width.saturating_sub(2)),
            unit: shell.unit,
        };
        if !self.source.paths.is_empty() {
            self.asking.ask(request, Question::Data, shell);
        }
    }

    fn refresh(&mut self) {
        self.asking.afresh();
    }

    fn is_settled(&self) -> bool {
        self.asking.is_settled()
    }

    fn draw(&self, shell: &Shell, body: Rect, painter: &mut Painter) {
        for (pane, area) in Pane::ALL.into_iter().zip(self.layout(shell, body)).filter(|(_, area)| has_room(*area)) {
            self.draw_pane(pane, area, shell, painter);
        }
    }

    fn heading(&self, theme: Theme) -> Line<'static> {
        let paths = self.source.paths.iter().enumerate().flat_map(|(side, path)| {
            let letter = if self.source.paths.len() == 2 { ["  P ", "  Q "][side] } else { "  " };
            [
                Span::styled(letter, theme.side(side).bold()),
                Span::raw(printable(path.rsplit(['/', '\\']).next().unwrap_or_default()).into_owned()),
            ]
        });
        paths
            .chain(self.source.filter.iter().map(|filter| Span::styled(format!("  where {filter}"), theme.muted())))
            .collect()
    }

    fn status(&self, shell: &Shell) -> String {
        self.describe(shell)
    }
}
