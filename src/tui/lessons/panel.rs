//! The narration under the screen, and the line that says how a challenge stands.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Presenter;
use crate::data::printable;
use crate::lesson::{Manner, Paragraph};
use crate::report::Role;
use crate::tui::Theme;
use crate::tui::model::Model;
use crate::tui::widgets::{Painter, wrapped};

/// Longer lines are hard to read.
const WIDEST: u16 = 118;

/// Paragraphs as lines of a width.
fn lines(paragraphs: &[Paragraph], width: u16) -> Vec<Paragraph> {
    let of_paragraph = |runs: &Paragraph| {
        let runs = runs.iter().map(|(manner, text)| (*manner, printable(text).replace(" ± ", "\u{a0}±\u{a0}")));
        let runs: Paragraph = runs.collect();
        let text: String = runs.iter().map(|(_, text)| text.as_str()).collect();
        // Wrapping changes only spaces, so the other characters keep their order and their manner.
        let mut manners = runs.iter().flat_map(|(manner, text)| text.chars().filter(|c| *c != ' ').map(|_| *manner));
        let styled = |line: String| {
            let mut runs: Paragraph = Vec::new();
            for c in line.chars() {
                let manner = if c == ' ' { None } else { manners.next() };
                match runs.last_mut().filter(|(last, _)| manner.is_none_or(|own| own == *last)) {
                    Some((_, run)) => run.push(c),
                    None => runs.push((manner.unwrap_or(Manner::Plain), c.into())),
                }
            }
            runs
        };
        wrapped(&text, width.saturating_sub(2).clamp(1, WIDEST)).into_iter().map(styled).collect::<Vec<_>>()
    };
    paragraphs.iter().flat_map(of_paragraph).collect()
}

impl Presenter {
    /// Fits the panel to a terminal, and gives its height. That is the same for every step, so that the plot holds still.
    pub fn fit(&mut self, area: Rect) -> u16 {
        if std::mem::replace(&mut self.area, area) != area {
            let longest = self.lesson.scenes.iter().map(|scene| lines(&scene.narration, area.width).len()).max();
            self.rows = longest.unwrap_or(0).min(usize::from(area.height.saturating_sub(4) / 4)).max(1);
        }
        self.rows as u16 + 1
    }

    pub(super) fn pages(&self) -> usize {
        lines(&self.scene().narration, self.area.width).len().div_ceil(self.rows)
    }

    pub fn draw(&self, model: &Model, area: Rect, painter: &mut Painter) {
        let (theme, scene, rows) = (painter.theme, self.scene(), usize::from(area.height.max(2) - 1));
        let (all, accent) = (lines(&scene.narration, area.width), theme.role(Role::Derived).bold());
        let first = (self.page * rows).min(all.len().saturating_sub(1) / rows * rows);
        let steps = self.lesson.scenes.last().map_or(0, |last| last.stage.place.0 + 1);
        let aside = match model.is_off_script() {
            true => Span::styled(" changed: g returns to the script ", accent),
            false if first + rows < all.len() => Span::styled(" PgDn for more ", accent),
            false => Span::styled(format!(" {} ", printable(&self.lesson.title)), theme.muted()),
        };
        let title = format!(" {}/{steps}  {} ", scene.stage.place.0 + 1, scene.stage.title);
        let has_room = title.width() + aside.width() + 3 <= area.width.into();
        painter.text(area, &"━".repeat(area.width.into()), theme.role(Role::Derived));
        let inside = area.inner(Margin::new(1, 0));
        painter.text(area, &title, Style::reset().bold().reversed());
        if has_room || model.is_off_script() {
            painter.line(inside, Line::from(aside).right_aligned());
        }
        let span = |(manner, text): &(Manner, String)| match manner {
            Manner::Plain => Span::raw(text.clone()),
            Manner::Code => Span::styled(text.clone(), accent),
            Manner::Strong => Span::raw(text.clone()).bold(),
        };
        for (runs, row) in all.iter().skip(first).zip(inside.rows().skip(1)) {
            painter.line(row, runs.iter().map(span).collect());
        }
    }

    /// What the class is asked to do now, in place of the screen's own status.
    pub fn task(&self, model: &Model, theme: Theme) -> Option<(String, Style)> {
        let (goal, verdict) = (self.scene().goal.as_ref()?, model.verdict());
        let now = verdict.as_ref().filter(|_| model.shell.hidden.is_empty()).map(|own| format!(" Now {}.", own.now));
        Some(match verdict.is_some_and(|own| own.is_met) {
            true => (format!("✓ Met: {goal}.{}", now.unwrap_or_default()), theme.role(Role::Derived).bold().reversed()),
            false => (format!("Challenge: {goal}.{}", now.unwrap_or_default()), Style::new().bold()),
        })
    }
}
