//! The Lessons screen.

use std::sync::LazyLock;

use crossterm::event::{MouseEvent, MouseEventKind};
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::Turn;
use crate::info::Unit;
use crate::lesson::{BUILT_IN, Lesson};
use crate::publish::Piece;
use crate::report::Entry;
use crate::tui::Theme;
use crate::tui::action::Action;
use crate::tui::exhibit::Exhibit;
use crate::tui::keymap::Place;
use crate::tui::screen::Screen;
use crate::tui::session::Order;
use crate::tui::shell::Shell;
use crate::tui::widgets::{Painter, Scroll, Sheet, has_room, wrapped};

const YOUR_OWN: &str = "# A lesson of your own…\nA lesson is a text file of narration and `:` commands. Set up any screen \
    and type :addstep mine.md to add it as a step. Then write the narration under each step's title, with {kl} or \
    {entropy} where a number belongs. Enter asks for the file.";

static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    BUILT_IN.iter().map(|(_, text)| *text).chain([YOUR_OWN]).map(|text| Lesson::parse(text).0).collect()
});

#[derive(Default)]
pub struct Catalogue {
    list: Scroll,
}

/// The list, and beside it the chosen lesson.
fn layout(shell: &Shell, body: Rect) -> [Rect; 2] {
    let list = if shell.zoomed || body.width < 70 { body.width } else { (body.width / 2 + 3).min(56) };
    Layout::horizontal([Constraint::Length(list), Constraint::Fill(1)]).areas(body)
}

impl Screen for Catalogue {
    fn places(&self) -> Vec<Place> {
        vec![Place::Lessons]
    }

    fn act(&mut self, action: Action, shell: &mut Shell) {
        match (action, BUILT_IN.get(self.list.index)) {
            (Action::Down(rows), _) => {
                self.list.index = self.list.index.saturating_add_signed(rows).min(BUILT_IN.len())
            }
            (Action::Enter, Some((name, _))) => {
                shell.queued.push(Action::Session(Order::Lesson(Turn::Start(name.to_string()))))
            }
            (Action::Enter, None) => shell.queued.push(Action::Command("lesson ")),
            _ => {}
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, shell: &mut Shell) {
        let list = layout(shell, shell.body())[0].inner(Margin::new(1, 1));
        let action = match mouse.kind {
            MouseEventKind::ScrollDown => Action::Down(1),
            MouseEventKind::ScrollUp => Action::Down(-1),
            MouseEventKind::Down(_) if list.contains(Position::new(mouse.column, mouse.row)) => {
                let rows = self.list.rows_to(mouse.row - list.y);
                if rows == 0 { Action::Enter } else { Action::Down(rows) }
            }
            _ => return,
        };
        self.act(action, shell);
    }

    fn settle(&mut self, shell: &mut Shell) {
        self.list.reveal(LESSONS.len(), shell.body().height.saturating_sub(2).into());
    }

    fn refresh(&mut self) {}

    fn is_settled(&self) -> bool {
        true
    }

    fn draw(&self, shell: &Shell, body: Rect, painter: &mut Painter) {
        let ([list, about], lesson) = (layout(shell, body), &LESSONS[self.list.index]);
        if has_room(list) {
            let lines = LESSONS.iter().map(|lesson| (lesson.title.clone(), Vec::new())).collect();
            let inside = painter.pane(list, "Lessons".into(), true);
            painter.sheet(&Sheet { columns: Vec::new(), lines }, list, inside, self.list, true, true);
        }
        if has_room(about) {
            let title = if lesson.steps() > 0 { format!("{} steps", lesson.steps()) } else { "Writing one".into() };
            let inside = painter.pane(about, title.into(), false).inner(Margin::new(1, 0));
            let summary = wrapped(&lesson.summary, inside.width).into_iter().chain([String::new()]);
            let steps = lesson.stages.iter().filter(|stage| stage.place.1 == 0);
            let steps = steps.map(|stage| (format!("{:>2} {}", stage.place.0 + 1, stage.title), painter.theme.muted()));
            let lines: Vec<_> = summary.map(|line| (line, Style::new())).chain(steps).collect();
            lines.iter().zip(inside.rows()).for_each(|((text, style), row)| painter.text(row, text, *style));
        }
    }

    fn heading(&self, _: Theme) -> Line<'static> {
        Line::default()
    }

    fn status(&self, _: &Shell) -> String {
        let name = BUILT_IN.get(self.list.index).map_or("FILE", |(name, _)| name);
        format!("`entroscope lesson {name}` plays it, and --print makes a handout.")
    }
}

impl Exhibit for Catalogue {
    fn script(&self) -> Vec<String> {
        Vec::new()
    }

    fn entries(&self) -> Vec<(String, Entry)> {
        Vec::new()
    }

    fn selected(&self) -> Option<String> {
        None
    }

    fn pieces(&self, _: Unit) -> Vec<(String, Piece)> {
        Vec::new()
    }

    fn command_line(&self) -> Vec<String> {
        Vec::new()
    }

    fn areas(&self, shell: &Shell, body: Rect) -> (Vec<(String, Rect)>, usize) {
        (vec![("list".into(), layout(shell, body)[0])], 0)
    }
}
