//! The Measures and Compare panes.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::analysis::Target;
use crate::info::{About, Unit};
use crate::numeric::Estimate;
use crate::report::{Role, shown};
use crate::tui::explore::{Explore, Pane};
use crate::tui::widgets::{Painter, fitted, squeezed};

fn draw_label(about: &About, is_selected: bool, line: Rect, painter: &mut Painter) {
    painter.label(line, fitted(about.label, line.width.saturating_sub(1)), is_selected, false);
}

impl Explore {
    /// The columns of P's and of Q's values, within the Measures pane's inside.
    pub(in crate::tui::explore) fn value_columns(area: Rect) -> [Rect; 2] {
        let width = (area.width.saturating_sub(if area.width > 32 { 14 } else { 11 }) / 2).min(16);
        let right = area.right().min(area.x + 48) - u16::from(area.width > 32);
        [2, 1].map(|columns| Rect { x: right - columns * width, width, ..area })
    }

    /// The rows of a list that are in view, each with its line.
    fn listed(&self, list: usize, area: Rect) -> impl Iterator<Item = (&'static About, Rect)> {
        self.measures(list).iter().skip(self.lists[list].offset).copied().zip(area.rows())
    }

    /// Writes a value at the right of a cell, and returns its width.
    fn draw_value(&self, target: Target, unit: Unit, cell: Rect, painter: &mut Painter) -> u16 {
        let known = self.cell(target).and_then(|(entry, stale)| Some((entry.estimate(unit)?, stale)));
        let text = known.as_ref().map_or("…".into(), |(estimate, _)| squeezed(estimate, cell.width));
        let text = painter.veiled(target.about.label, text);
        let style = match known {
            _ if painter.hides(target.about.label) => painter.theme.role(Role::Derived).bold(),
            Some((_, true)) => painter.theme.stale(),
            Some((Estimate::Undefined(_) | Estimate::Unresolved(_), _)) | None => painter.theme.muted(),
            _ => Style::new(),
        };
        let pane = if target.side.is_some() { Pane::Measures } else { Pane::Compare };
        let lit = if self.focus == pane { style.bold().reversed() } else { style.bold() };
        let width = text.width() as u16;
        painter.line(
            cell,
            Line::from(Span::styled(text, if target == self.selected { lit } else { style })).right_aligned(),
        );
        width
    }

    fn draw_scroll_marks(&self, list: usize, outer: Rect, painter: &mut Painter) {
        painter.scroll_marks(outer, self.lists[list].offset, self.measures(list).len());
    }

    pub(super) fn draw_measures(&self, outer: Rect, unit: Unit, painter: &mut Painter) {
        let area = painter.pane(outer, "Measures".into(), self.focus == Pane::Measures);
        let columns = Self::value_columns(area);
        for (side, column) in columns.iter().enumerate().filter(|(_, column)| column.width > 3) {
            let heading = Rect { x: column.right() - 4, y: outer.y, width: 3, height: 1 };
            painter.text(heading, [" P ", " Q "][side], painter.theme.side(side).bold());
        }
        for (about, line) in self.listed(0, area) {
            let room = |column: &Rect| {
                Rect { x: column.x + 1, width: column.width.saturating_sub(1), ..*column }.intersection(line)
            };
            let widths = [0, 1]
                .map(|side| self.draw_value(Target { about, side: Some(side) }, unit, room(&columns[side]), painter));
            let label = Rect { width: (columns[0].right() - line.x).saturating_sub(widths[0] + 1), ..line };
            draw_label(about, self.selected.side.is_some() && self.selected.about == about, label, painter);
        }
        self.draw_scroll_marks(0, outer, painter);
    }

    pub(super) fn draw_compare(&self, outer: Rect, unit: Unit, painter: &mut Painter) {
        let area = painter.pane(outer, "Compare".into(), self.focus == Pane::Compare);
        let roomy = area.width >= 38;
        for (about, line) in self.listed(1, area) {
            let (target, right) = (Target { about, side: None }, if roomy { line.x + 31 } else { line.right() - 1 });
            let start = (line.x + 2 + about.label.width() as u16).min(right.saturating_sub(9)).max(line.x);
            let width = self.draw_value(target, unit, Rect { x: start, width: right - start, ..line }, painter);
            let label = Rect { width: (right - line.x).saturating_sub(width + 1), ..line };
            draw_label(about, target == self.selected, label, painter);
            if roomy {
                let finite = self
                    .cell(target)
                    .and_then(|(entry, _)| entry.estimate(unit))
                    .is_some_and(|estimate| shown(&estimate, 1).ends_with(|c: char| c.is_ascii_digit()));
                let name = if finite { unit.raised(about.power) } else { String::new() };
                let formula = about.formula.split([',', ';']).next().filter(|formula| {
                    formula.width() + 42 <= area.width.into()
                        && formula.matches('(').count() == formula.matches(')').count()
                });
                painter.text(
                    Rect { x: right + 1, width: line.right() - right - 1, ..line },
                    &format!("{name:9}{}", formula.unwrap_or_default()),
                    painter.theme.muted(),
                );
            }
        }
        self.draw_scroll_marks(1, outer, painter);
    }
}
