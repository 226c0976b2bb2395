//! A ranking, a model, a classifier's loss or the words near a word, shown on the Data screen in place of its columns.

mod exhibit;
mod start;

use crossterm::event::{MouseEvent, MouseEventKind};
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
pub use start::Inquiry;

use super::Theme;
use super::action::Action;
use super::asking::Asking;
use super::keymap::Place;
use super::model::Shell;
use super::screen::{Question, Screen};
use super::widgets::{Painter, Scroll, Sheet, bar, cycled, fitted, least_width, squeezed};
use crate::analysis::study::{Finding, Findings, List, Request, Topic};
use crate::data::{Dialect, printable};
use crate::numeric::Method;

/// The widest window that the arrows reach.
const MOST_WINDOW: usize = 50;

#[derive(Default)]
pub struct Study {
    /// The topics that have been stepped into, the present one last, each with its chosen line. Without any it is closed.
    trail: Vec<(Topic, usize)>,
    dialect: Dialect,
    focus: usize,
    scrolls: [Scroll; 4],
    shown: Findings,
    /// The present topic as it last had an answer, before any setting was turned past its limit.
    good: Option<Topic>,
    asking: Asking<Request>,
    /// The first ticket after the topic changed.
    entered: u64,
}

impl Study {
    pub fn is_open(&self) -> bool {
        !self.trail.is_empty()
    }

    pub fn close(&mut self) {
        self.trail.clear();
    }

    fn enter(&mut self, topic: Topic) {
        self.trail.last_mut().into_iter().for_each(|(_, line)| *line = self.scrolls[0].index);
        self.trail.push((topic, 0));
        self.arrive();
    }

    fn leave(&mut self) {
        self.trail.pop();
        self.arrive();
    }

    fn arrive(&mut self) {
        (self.scrolls, self.shown, self.good, self.focus) = Default::default();
        (self.scrolls[0].index, self.entered) = (self.trail.last().map_or(0, |(_, line)| *line), self.asking.afresh());
    }

    pub fn receive(&mut self, ticket: u64, answer: Result<Findings, String>, shell: &mut Shell) {
        self.asking.answered(ticket);
        match answer {
            _ if ticket < self.entered => {}
            // A request that a newer one called off has failed through no fault of its own.
            Err(_) if !self.asking.is_settled() => {}
            Ok(findings) => {
                if self.shown.lists.is_empty() {
                    shell.remark(&findings.notes);
                }
                if let Some((topic, _)) = self.trail.last_mut().filter(|_| self.asking.is_settled()) {
                    if let Topic::Model(own) = topic
                        && own.given.iter().any(|part| !findings.given.contains(part))
                    {
                        own.given.clone_from(&findings.given);
                    }
                    self.good = Some(topic.clone());
                }
                self.shown = findings;
            }
            Err(cause) => {
                shell.complain(cause);
                match (self.good.take(), self.trail.last_mut()) {
                    (Some(good), Some((topic, _))) if good != *topic => *topic = good,
                    _ => self.leave(),
                }
            }
        }
    }

    fn chosen(&self) -> Option<&Finding> {
        self.shown.lists.get(self.focus)?.lines.get(self.scrolls[self.focus].index)
    }

    fn go_down(&mut self, list: usize, rows: isize) {
        self.scrolls[list].step(rows);
        if list == 0 && self.shown.picture.is_none() {
            self.scrolls[1] = Scroll::default();
        }
    }

    /// The area of each list, and then that of the picture.
    fn layout(&self, shell: &Shell, body: Rect) -> [Rect; 4] {
        let (mut panes, full) = ([Rect::default(); 4], shell.body());
        let halves = |area, left: u16| Layout::horizontal([Constraint::Length(left), Constraint::Fill(1)]).areas(area);
        if shell.zoomed || full.width < 72 || full.height < 10 {
            panes[self.focus] = body;
        } else if matches!(self.trail.last(), Some((Topic::Model(_), _))) {
            let stack =
                |area| Layout::vertical([Constraint::Fill(1), Constraint::Length(full.height * 9 / 20)]).areas(area);
            let [left, right] = halves(body, (body.width * 2 / 5).min(48));
            ([panes[0], panes[1]], [panes[3], panes[2]]) = (stack(left), stack(right));
            // A short screen shows the features or the plot, and gives the measures their room.
            if full.height < 18 {
                let shows_features = self.focus == 2 || self.focus != 3 && shell.watched.as_deref() == Some("list3");
                [panes[0], panes[1]] = Layout::vertical([Constraint::Length(6), Constraint::Fill(1)]).areas(left);
                [panes[2], panes[3]] = if shows_features { [right, Rect::ZERO] } else { [Rect::ZERO, right] };
            }
        } else if self.shown.picture.is_some() {
            let [left, right] = halves(body, body.width * 11 / 20);
            let height = |list: usize, frame: usize| {
                Constraint::Length(
                    (self.shown.lists[list].lines.len() + frame).min(usize::from(full.height) * 2 / 5) as u16
                )
            };
            [panes[0], panes[1], panes[2]] =
                Layout::vertical([height(0, 2), height(1, 3), Constraint::Fill(1)]).areas(left);
            panes[3] = right;
        } else {
            let is_text = matches!(self.trail.last(), Some((Topic::Near(..), _)));
            [panes[0], panes[1]] =
                halves(body, if is_text { (body.width * 2 / 5).max(38) } else { body.width * 3 / 5 });
        }
        panes
    }
}

fn list_area(list: &List, outer: Rect) -> Rect {
    let (inner, skipped) = (outer.inner(Margin::new(1, 1)), u16::from(list.headings.iter().any(|own| !own.is_empty())));
    Rect { y: inner.y + skipped, height: inner.height.saturating_sub(skipped), ..inner }
}

fn sheet(list: &List, width: u16, theme: Theme) -> Sheet {
    let least = list.lines.iter().map(|line| least_width(&line.name)).max().unwrap_or(0);
    let gap = if width >= 40 + least { 2 } else { 1 };
    let widest = |column: usize| {
        let cells = || list.lines.iter().filter_map(|line| line.cells.get(column));
        let most = if column == 0 || width >= 70 { 15 } else { 10 };
        let has_errors = cells().any(|cell| cell.method() == Some(Method::Statistical));
        let needed = cells().map(|cell| squeezed(cell, if has_errors { most } else { 9 }).chars().count()).max();
        needed.unwrap_or(0).max(list.headings[column].len()) as u16 + gap
    };
    let mut columns: Vec<_> =
        (0..list.headings.len()).map(|own| (list.headings[own], widest(own), Style::new())).collect();
    // The last numbers give way to the class that a name ends in.
    while columns.len() > 1 && least + 2 + columns.iter().map(|column| column.1).sum::<u16>() > width {
        columns.pop();
    }
    let names = list.lines.iter().map(|line| line.name.chars().count().min(30) as u16 + 2).max().unwrap_or(0);
    let bars = width.saturating_sub(names + columns.iter().map(|column| column.1).sum::<u16>() + 2);
    let has_bars = bars >= 3 && list.lines.iter().any(|line| line.bar.is_some());
    let line = |line: &Finding| {
        let cells = line.cells.iter().zip(&columns).map(|(cell, column)| squeezed(cell, column.1 - gap));
        let bar =
            line.bar.filter(|_| has_bars).map(|share| format!("{:1$}", bar(share, bars - 1), usize::from(bars - 1)));
        (line.name.clone(), cells.chain(bar).collect())
    };
    let lines = list.lines.iter().map(line).collect();
    columns.extend(has_bars.then_some(("", bars + 1, theme.side(0))));
    Sheet { columns, lines }
}

impl Screen for Study {
    fn places(&self) -> Vec<Place> {
        let own = match self.trail.last() {
            Some((Topic::Rank { .. }, _)) => Some(Place::Rank),
            Some((Topic::Near(..), _)) => Some(Place::Near),
            Some((Topic::Model(_), _)) => Some(Place::Modelled),
            _ => None,
        };
        own.into_iter().chain([Place::Study]).collect()
    }

    fn act(&mut self, action: Action, _: &mut Shell) {
        let lists = self.shown.lists.len().max(1);
        // A picture comes after three lists, and takes the focus only to be zoomed or exported.
        let panes = lists + usize::from(self.shown.picture.is_some());
        let dial = self.chosen().and_then(|line| line.dial.clone());
        match (action, self.trail.last_mut()) {
            (Action::Right(direction, _), Some((Topic::Model(own), _))) if let Some(dial) = dial => {
                own.turn(&dial, direction)
            }
            (Action::Right(direction, _), Some((Topic::Near(_, nearness), _))) => {
                nearness.window = nearness.window.saturating_add_signed(direction as isize).clamp(1, MOST_WINDOW);
            }
            (Action::Right(direction, _), _) => {
                self.focus = self.focus.saturating_add_signed(direction as isize).min(lists - 1)
            }
            (Action::Focus(steps), _) => self.focus = cycled(self.focus, steps, panes),
            (Action::Down(rows), _) => self.go_down(self.focus, rows),
            (Action::Enter, _) => match self.chosen().and_then(|line| line.next.clone()) {
                Some(topic) => self.enter(topic),
                None => self.focus = (self.focus + 1) % lists,
            },
            (Action::Back, _) if self.focus > 0 => self.focus = 0,
            (Action::Back, _) => self.leave(),
            _ => {}
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, shell: &mut Shell) {
        let (place, panes) = (Position::new(mouse.column, mouse.row), self.layout(shell, shell.body()));
        let Some(list) = (0..self.shown.lists.len()).find(|&list| panes[list].contains(place)) else { return };
        let (area, scroll) = (list_area(&self.shown.lists[list], panes[list]), self.scrolls[list]);
        match mouse.kind {
            MouseEventKind::ScrollDown => self.go_down(list, 1),
            MouseEventKind::ScrollUp => self.go_down(list, -1),
            MouseEventKind::Down(_) => {
                self.focus = list;
                self.go_down(list, scroll.rows_to(place.y.saturating_sub(area.y)));
            }
            _ => {}
        }
    }

    fn settle(&mut self, shell: &mut Shell) {
        let panes = self.layout(shell, shell.body());
        for ((list, scroll), outer) in self.shown.lists.iter().zip(&mut self.scrolls).zip(panes) {
            scroll.reveal(list.lines.len(), list_area(list, outer).height.into());
        }
        let Some((topic, _)) = self.trail.last().cloned() else { return };
        let request = Request { topic, dialect: self.dialect.clone(), line: self.scrolls[0].index, unit: shell.unit };
        self.asking.ask(request, Question::Study, shell);
    }

    fn refresh(&mut self) {
        self.asking.afresh();
    }

    fn is_settled(&self) -> bool {
        self.asking.is_settled()
    }

    fn draw(&self, shell: &Shell, body: Rect, painter: &mut Painter) {
        let (panes, fits) = (self.layout(shell, body), |area: &Rect| area.width > 4 && area.height > 2);
        if self.shown.lists.is_empty() && fits(&body) {
            painter.pane(body, "computing…".into(), true);
        }
        for (index, (list, outer)) in
            self.shown.lists.iter().zip(panes).enumerate().filter(|(_, (_, outer))| fits(outer))
        {
            let (focused, area) = (index == self.focus, list_area(list, outer));
            painter.pane(outer, fitted(&list.title, outer.width - 4).into(), focused);
            let leads = index == 0 && self.shown.picture.is_none();
            painter.sheet(
                &sheet(list, area.width, painter.theme),
                outer,
                area,
                self.scrolls[index],
                focused || leads,
                focused,
            );
            if list.lines.is_empty() {
                painter.paragraph(area.inner(Margin::new(1, 0)), &self.shown.notes.join("; "), painter.theme.muted());
            }
        }
        if let Some(picture) = self.shown.picture.as_ref().filter(|_| fits(&panes[3])) {
            painter.plain_picture(picture, panes[3], self.focus == 3);
        }
    }

    fn heading(&self, theme: Theme) -> Line<'static> {
        let text = match self.trail.last() {
            Some((Topic::Rank { filter: Some(filter), .. }, _)) => format!("where {filter}"),
            Some((Topic::Rank { path, .. } | Topic::Near(path, _), _)) => path.clone(),
            Some((Topic::Loss(scoring), _)) => scoring.path.clone(),
            Some((Topic::Model(own), _)) => own.path.clone(),
            None => String::new(),
        };
        Span::styled(format!("  {}", printable(&text)), theme.muted()).into()
    }

    fn status(&self, _: &Shell) -> String {
        self.chosen().map(|line| line.sentence.clone()).unwrap_or_default()
    }
}
