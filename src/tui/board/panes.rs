//! Drawing the Joint and Chain screens.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Board, Pane};
use crate::info::Unit;
use crate::report::Role;
use crate::tui::widgets::{Painter, fitted, squeezed, wrapped};

/// The width of a measure's name and of its value, where a bar follows them.
const BEFORE_BAR: u16 = 10;
/// The colour of the bar of each of a joint's measures, and its stroke.
const BARS: [(Role, &str); 7] = [
    (Role::Guide, "▄"),
    (Role::P, "▄"),
    (Role::Q, "▄"),
    (Role::P, "▄"),
    (Role::Derived, "▄"),
    (Role::Q, "▄"),
    (Role::Derived, "╍"),
];

impl Board {
    pub(super) fn draw_pane(&self, pane: Pane, outer: Rect, unit: Unit, painter: &mut Painter) {
        let (focused, panel) = (self.focus == pane, &self.panel);
        let title = match pane {
            Pane::Plot => return painter.plain_picture(&panel.picture, outer, focused),
            Pane::Table => panel.heat.title.clone(),
            Pane::Measures if self.is_joint() => format!("How they add up, in {}", unit.name()),
            Pane::Measures => format!("Measures, in {}", unit.name()),
            Pane::Draws => panel.drawn.title.clone(),
        };
        let inner = painter.pane(outer, fitted(&title, outer.width - 4).into(), focused);
        match pane {
            Pane::Table => {
                let layout = self.heat_layout(outer);
                painter.heat(&panel.heat, &layout, self.cursor, focused);
                let hidden =
                    |axis: usize| [layout.shown[axis].start, panel.heat.names[axis].len() - layout.shown[axis].end];
                let marks = [hidden(0), hidden(1)].concat().into_iter().zip(['↑', '↓', '←', '→']);
                painter.more_marks(outer, &marks.collect::<Vec<_>>());
            }
            Pane::Measures => self.draw_measures(outer, inner, unit, painter),
            _ => self.draw_draws(inner.inner(Margin::new(1, 0)), painter),
        }
    }

    /// How many lines each measure has.
    pub(super) fn measure_pitch(&self, outer: Rect) -> u16 {
        if self.is_joint() && outer.height >= 15 { 2 } else { 1 }
    }

    fn draw_measures(&self, outer: Rect, inner: Rect, unit: Unit, painter: &mut Painter) {
        let (theme, panel) = (painter.theme, &self.panel);
        let (name, value) =
            if self.is_joint() { (BEFORE_BAR, BEFORE_BAR) } else { (inner.width.saturating_sub(14), 13) };
        let mut lines = inner.rows().step_by(self.measure_pitch(outer).into());
        let is_stale = self.document.spec.is_heavy() && !self.is_current();
        for ((index, entry), line) in panel.measures.iter().enumerate().skip(self.measure.offset).zip(&mut lines) {
            painter.label(
                line,
                fitted(entry.about.label, name.saturating_sub(1)),
                index == self.measure.index,
                self.focus == Pane::Measures,
            );
            let text = entry.estimate(unit).map(|own| squeezed(&own, value)).unwrap_or_default();
            let text = painter.veiled(entry.about.label, text);
            let style = if is_stale { theme.stale() } else { Style::new() };
            painter.line(
                Rect { width: name + value, ..line }.intersection(line),
                Line::styled(text, style).right_aligned(),
            );
            if let Some((&(from, to), (role, symbol))) =
                panel.bars.get(index).zip(BARS.get(index)).filter(|_| painter.hidden.is_empty())
            {
                let (left, room) = (name + value + 2, line.width.saturating_sub(name + value + 3));
                let [start, end] = [from, to].map(|share| ((share * f64::from(room)).round() as u16).min(room));
                // What is not 0 stays visible, as a sliver.
                let bar = if end == start && to > from {
                    "▖".into()
                } else {
                    symbol.repeat(end.saturating_sub(start).into())
                };
                let place = Rect { x: line.x + left + start, width: room + 1 - start, ..line };
                painter.text(place.intersection(line), &bar, theme.role(*role));
            }
        }
        if let Some(line) = lines.next().filter(|_| !panel.is_whole) {
            painter.text(line, " computing…", theme.muted());
        }
        painter.scroll_marks(outer, self.measure.offset, panel.measures.len());
    }

    /// The text is wrapped from its start and shown up to its end, so that a new draw moves nothing else.
    fn draw_draws(&self, area: Rect, painter: &mut Painter) {
        let (drawn, mut rows) = (&self.panel.drawn, area.rows());
        if let Some(((label, estimate), line)) =
            drawn.measure.as_ref().filter(|_| painter.hidden.is_empty()).and_then(|own| Some((own, rows.next()?)))
        {
            let value = squeezed(estimate, line.width.saturating_sub(label.width() as u16 + 1));
            painter
                .line(line, Line::from_iter([Span::styled(format!("{label} "), painter.theme.muted()), value.into()]));
        }
        let lines = wrapped(&drawn.text, area.width);
        if lines.is_empty() {
            return painter.paragraph(area, "Space draws one, and d a thousand.", painter.theme.muted());
        }
        let rows: Vec<Rect> = rows.collect();
        for (text, &line) in lines[lines.len().saturating_sub(rows.len())..].iter().zip(&rows) {
            painter.text(line, text, Style::new());
        }
    }
}
