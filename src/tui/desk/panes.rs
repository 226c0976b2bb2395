//! Drawing a desk.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Desk, Field, Kind, Pane, Topic};
use crate::analysis::desk::Tile;
use crate::info::Unit;
use crate::report::{Entry, Row};
use crate::tui::widgets::{
    HeatLayout, Painter, Scroll, Sheet, VALUE_WIDTH, below, fitted, knob_text, squeezed, wrapped,
};

/// The width of a number in a table.
const CELL_WIDTH: u16 = 10;

/// How many lines of a tile do not fit its pane.
pub fn overflow(tile: &Tile, outer: Rect) -> usize {
    let lines = match tile {
        Tile::Picture(_) => 0,
        Tile::Heat(heat) => heat.cells.len() + 1,
        Tile::Rows(_, rows) => rows.len() + 1,
        Tile::Text(_, paragraphs) => text_lines(paragraphs, outer).len(),
    };
    lines.saturating_sub(outer.height.saturating_sub(2).into())
}

fn text_lines(paragraphs: &[String], outer: Rect) -> Vec<String> {
    paragraphs.iter().flat_map(|paragraph| wrapped(paragraph, outer.width.saturating_sub(4))).collect()
}

/// An entry in a width. A vector or a matrix loses digits first, and then its end.
fn cell(entry: &Entry, unit: Unit, width: u16) -> String {
    entry.estimate(unit).map(|own| squeezed(&own, width)).unwrap_or_else(|| {
        let fitting = (2..=4).rev().map(|digits| entry.text(unit, digits)).find(|text| text.width() <= width.into());
        fitting.unwrap_or("…".into())
    })
}

impl<T: Topic> Desk<T> {
    pub(super) fn draw_pane(&self, pane: Pane, outer: Rect, unit: Unit, painter: &mut Painter) {
        let focused = self.focus == pane;
        let scrolled = if focused { self.scrolled } else { 0 };
        let frame =
            |painter: &mut Painter, title: &str| painter.pane(outer, fitted(title, outer.width - 4).into(), focused);
        match (pane, self.tile(pane)) {
            (Pane::Edit, _) => {
                let area = frame(painter, "Edit");
                self.draw_fields(area, painter);
                painter.scroll_marks(outer, self.edit.offset, self.fields.len());
            }
            (Pane::Measures, _) => {
                let area = frame(painter, "Measures");
                self.draw_measures(area, unit, painter);
                painter.scroll_marks(outer, self.measure.offset, self.spread.measures.len());
            }
            (_, Some(Tile::Picture(picture))) => painter.plain_picture(picture, outer, focused),
            (_, Some(Tile::Heat(heat))) => {
                let layout = HeatLayout::new(heat, frame(painter, &heat.title), [scrolled, 0], [usize::MAX; 2]);
                painter.heat(heat, &layout, [usize::MAX; 2], false);
                let hidden = |axis: usize| heat.names[axis].len() - layout.shown[axis].end;
                painter.more_marks(outer, &[(layout.shown[0].start, '↑'), (hidden(0), '↓'), (hidden(1), '→')]);
            }
            (_, Some(Tile::Rows(title, rows))) => {
                let area = below(frame(painter, title), 1);
                painter.sheet(
                    &self.sheet(rows, unit, painter),
                    outer,
                    area,
                    Scroll { index: 0, offset: scrolled },
                    false,
                    false,
                );
            }
            (_, Some(Tile::Text(title, paragraphs))) => {
                let (area, lines) = (frame(painter, title).inner(Margin::new(1, 0)), text_lines(paragraphs, outer));
                let style = self.freshness(painter);
                lines.iter().skip(scrolled).zip(area.rows()).for_each(|(text, line)| painter.text(line, text, style));
                painter.scroll_marks(outer, scrolled, lines.len());
            }
            (_, None) => {
                let area = frame(painter, "");
                painter.text(area, " computing…", painter.theme.muted());
            }
        }
        if matches!(self.tile(pane), Some(Tile::Picture(_)))
            && matches!(pane, Pane::Lower(_))
            && self.good != self.topic
        {
            painter.text(
                Rect { y: outer.y + 1, ..outer.inner(Margin::new(outer.width / 3, 0)) },
                "out of date…",
                painter.theme.muted(),
            );
        }
    }

    /// The style of a number, which shows whether it is out of date.
    fn freshness(&self, painter: &Painter) -> Style {
        if self.good == self.topic { Style::new() } else { painter.theme.stale() }
    }

    fn sheet(&self, rows: &[Row], unit: Unit, painter: &Painter) -> Sheet {
        let width = |entry: &Entry| CELL_WIDTH.max(entry.about.label.width() as u16 + 1);
        let column = |entry: &Entry| (entry.about.label, width(entry), self.freshness(painter));
        let line =
            |row: &Row| (row.name.clone(), row.values.iter().map(|own| cell(own, unit, width(own) - 1)).collect());
        Sheet {
            columns: rows.iter().take(1).flat_map(|row| &row.values).map(column).collect(),
            lines: rows.iter().map(line).collect(),
        }
    }

    fn draw_measures(&self, area: Rect, unit: Unit, painter: &mut Painter) {
        for ((index, entry), line) in self.spread.measures.iter().enumerate().skip(self.measure.offset).zip(area.rows())
        {
            let room = line.width.saturating_sub(3 + (entry.about.label.width() as u16).min(line.width / 2));
            let (text, is_selected) =
                (painter.veiled(entry.about.label, cell(entry, unit, room)), index == self.measure.index);
            let emphasis = if is_selected { Style::new().bold() } else { Style::new() };
            let label = fitted(entry.about.label, line.width.saturating_sub(3 + text.width() as u16));
            painter.label(line, label, is_selected, false);
            let lit = if is_selected && self.focus == Pane::Measures { emphasis.reversed() } else { emphasis };
            let value = Span::styled(text, lit.patch(self.freshness(painter)));
            painter.line(line, Line::from_iter([value, Span::raw(" ")]).right_aligned());
        }
    }

    /// The columns of a field's slider, within the pane's inside.
    pub(super) fn track(&self, field: &Field, area: Rect) -> Rect {
        let numbers = self.fields.iter().filter(|field| matches!(field.kind, Kind::Number(_)));
        let widest = numbers.map(|field| field.label.width().min(99) as u16).max().unwrap_or(0).min(area.width * 2 / 5);
        let x = area.x + 3 + if field.label.is_empty() { 0 } else { widest };
        Rect { x, width: area.right().saturating_sub(x + VALUE_WIDTH + 1), ..area }
    }

    fn draw_fields(&self, area: Rect, painter: &mut Painter) {
        let theme = painter.theme;
        for ((index, field), line) in self.fields.iter().enumerate().skip(self.edit.offset).zip(area.rows()) {
            let (is_selected, colour) =
                (index == self.edit.index, field.role.map_or(Style::new(), |role| theme.role(role)));
            let emphasis = if is_selected { Style::new().bold() } else { Style::new() };
            let lit = if is_selected && self.focus == Pane::Edit { emphasis.reversed() } else { emphasis };
            let mut start = |indent: &'static str, room: u16, style: Style| {
                let mark = Span::styled(if is_selected { "▸" } else { " " }, colour.bold());
                painter.line(
                    line,
                    Line::from_iter([mark, indent.into(), Span::styled(fitted(&field.label, room), style)]),
                );
            };
            let value = match &field.kind {
                Kind::Heading(_) => {
                    start("", line.width.saturating_sub(2), colour.bold().patch(lit));
                    continue;
                }
                Kind::Fact => {
                    start(" ", line.width.saturating_sub(2), theme.muted());
                    continue;
                }
                Kind::Choice(names, chosen) => {
                    start(" ", line.width / 2, emphasis);
                    format!("‹ {} ›", fitted(names[*chosen], line.width.saturating_sub(8 + field.label.width() as u16)))
                }
                Kind::Number(knob) => {
                    let track = self.track(field, area);
                    start(" ", track.x - area.x - 3, emphasis);
                    painter.slider(knob, track.intersection(line), colour);
                    knob_text(knob, VALUE_WIDTH.into())
                }
            };
            painter.line(line, Line::from_iter([Span::styled(value, lit), Span::raw(" ")]).right_aligned());
        }
    }
}
