//! A ranking, a model, a classifier's loss or the words near a word, shown on the Data screen in place of its columns.

mod exhibit;
mod inquiry;
mod panes;
mod start;

use crossterm::event::{MouseEvent, MouseEventKind};
pub use inquiry::Inquiry;
use panes::lines_area;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::Theme;
use super::action::Action;
use super::asking::Asking;
use super::keymap::Place;
use super::question::Question;
use super::screen::Screen;
use super::shell::Shell;
use super::widgets::{Painter, Scroll, cycled};
use crate::analysis::study::{Finding, Findings, Request, Topic};
use crate::data::{Dialect, printable};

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

    /// What is being studied now.
    fn topic(&self) -> Option<&Topic> {
        self.trail.last().map(|(topic, _)| topic)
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
}

impl Screen for Study {
    fn places(&self) -> Vec<Place> {
        let own = match self.topic() {
            Some(Topic::Rank { .. }) => Some(Place::Rank),
            Some(Topic::Near(..)) => Some(Place::Near),
            Some(Topic::Model(_)) => Some(Place::Modelled),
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
        let (area, scroll) = (lines_area(&self.shown.lists[list], panes[list]), self.scrolls[list]);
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
            scroll.reveal(list.lines.len(), lines_area(list, outer).height.into());
        }
        let Some(topic) = self.topic().cloned() else { return };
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
        self.draw_panes(shell, body, painter);
    }

    fn heading(&self, theme: Theme) -> Line<'static> {
        let text = match self.topic() {
            Some(Topic::Rank { filter: Some(filter), .. }) => format!("where {filter}"),
            Some(Topic::Rank { path, .. } | Topic::Near(path, _)) => path.clone(),
            Some(Topic::Loss(scoring)) => scoring.path.clone(),
            Some(Topic::Model(own)) => own.path.clone(),
            None => String::new(),
        };
        Span::styled(format!("  {}", printable(&text)), theme.muted()).into()
    }

    fn status(&self, _: &Shell) -> String {
        self.chosen().map(|line| line.sentence.clone()).unwrap_or_default()
    }
}
