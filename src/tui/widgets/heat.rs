//! A heat map, in colours where there are enough of them and otherwise in shaded glyphs.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::{Painter, fitted, squeezed};
use crate::data::printable;
use crate::numeric::Estimate;
use crate::numeric::decimal::brief;
use crate::report::{Heat, Role, infinity};

const SHADES: [&str; 5] = [" ", "░", "▒", "▓", "█"];
/// The width of a column beside the map, and the least and the greatest width of a cell.
const EDGE_WIDTH: u16 = 7;
const NARROWEST: u16 = 6;
const WIDEST: u16 = 20;

/// Where the cells of a heat map fall in an area.
pub struct HeatLayout {
    area: Rect,
    /// The width of the rows' names.
    names: u16,
    /// The height and the width of a cell.
    cell: [u16; 2],
    /// The rows and the columns in view.
    pub shown: [std::ops::Range<usize>; 2],
    size: [usize; 2],
}

impl HeatLayout {
    /// Starts at these first row and column, or as near to them as keeps the cursor in view.
    pub fn new(heat: &Heat, area: Rect, first: [usize; 2], cursor: [usize; 2]) -> Self {
        let size = [0, 1].map(|axis| heat.names[axis].len());
        let widest = heat.headings()[0].iter().map(|name| printable(name).width()).max().unwrap_or(0);
        let names = (widest.min(99) as u16 + 2).min(area.width / 3);
        let room = [
            area.height.saturating_sub(1 + u16::from(heat.below.is_some())),
            area.width.saturating_sub(names + EDGE_WIDTH * heat.right.len() as u16),
        ];
        let each = |axis: usize| (usize::from(room[axis]) / size[axis].max(1)) as u16;
        // A number can only be in the middle of an odd number of lines.
        let height = if each(0) == 2 { 2 } else { (each(0).clamp(1, 7) - 1) | 1 };
        let cell = [height, each(1).clamp(NARROWEST, WIDEST)];
        let shown = [0, 1].map(|axis| {
            let count = usize::from(room[axis] / cell[axis]).max(1).min(size[axis]);
            let own = Some(cursor[axis]).filter(|&own| own < size[axis]);
            let start = own.map_or(first[axis], |own| first[axis].clamp((own + 1).saturating_sub(count), own));
            start.min(size[axis] - count)..start.min(size[axis] - count) + count
        });
        Self { area, names, cell, shown, size }
    }

    /// The rows or the columns in view, and then so many edges.
    fn lines(&self, axis: usize, edges: usize) -> impl Iterator<Item = usize> + use<> {
        self.shown[axis].clone().chain(self.size[axis]..self.size[axis] + edges)
    }

    /// The area of a cell in view.
    fn rect(&self, [row, column]: [usize; 2]) -> Rect {
        let before =
            |axis: usize, own: usize| (own.min(self.shown[axis].end) - self.shown[axis].start) as u16 * self.cell[axis];
        let (y, height) = (before(0, row), if row < self.size[0] { self.cell[0] } else { 1 });
        let (x, width) = match column.checked_sub(self.size[1]) {
            Some(edge) => (before(1, column) + edge as u16 * EDGE_WIDTH + 1, EDGE_WIDTH - 1),
            None => (before(1, column), self.cell[1]),
        };
        Rect { x: self.area.x + self.names + x, y: self.area.y + 1 + y, width, height }.intersection(self.area)
    }

    /// The cell at a place on the screen.
    pub fn cell_at(&self, place: Position) -> Option<[usize; 2]> {
        let mut cells = self.lines(0, 1).flat_map(|row| self.lines(1, 1).map(move |column| [row, column]));
        cells.find(|&cell| self.rect(cell).contains(place))
    }
}

fn middle(area: Rect) -> Rect {
    Rect { y: area.y + area.height.saturating_sub(1) / 2, height: area.height.min(1), ..area }
}

/// A value to three digits, or to fewer where the width needs it.
fn written(value: Option<f64>, width: u16) -> String {
    let Some(value) = value else { return "–".into() };
    let plain =
        || Some(brief(value, if value.abs() < 1000.0 { 3 } else { 5 })).filter(|text| text.len() <= width.into());
    infinity(value).or_else(plain).unwrap_or_else(|| squeezed(&Estimate::exact(value), width))
}

impl Painter<'_> {
    /// Draws a heat map with its edges, and its cursor more strongly if it has the focus.
    pub fn heat(&mut self, heat: &Heat, layout: &HeatLayout, cursor: [usize; 2], focused: bool) {
        let (theme, area, [rows, columns]) = (self.theme, layout.area, heat.headings());
        let heading = |axis: usize, line: usize| match (line == cursor[axis], line < layout.size[axis]) {
            (true, _) => Style::new().bold(),
            (_, true) => Style::new(),
            _ => theme.muted(),
        };
        for column in layout.lines(1, heat.right.len()) {
            let place = Rect { y: area.y, height: 1, ..layout.rect([layout.shown[0].start, column]) };

            // An edge has its gap already.
            let room = place.width.saturating_sub(u16::from(column < layout.size[1]));
            self.line(place, Line::styled(fitted(columns[column], room), heading(1, column)).centered());
        }
        for row in layout.lines(0, heat.below.iter().count()) {
            let line = middle(layout.rect([row, layout.shown[1].start]));
            let place = Rect { x: area.x, width: layout.names.saturating_sub(1), ..line };

            self.line(place, Line::styled(fitted(rows[row], place.width), heading(0, row)).right_aligned());
            for column in layout.lines(1, if row < layout.size[0] { heat.right.len() } else { 0 }) {
                let mark = Style::reset().patch(theme.role(Role::Derived)).bold().reversed();
                let style = ([row, column] == cursor).then_some(if focused { mark } else { Style::reset().reversed() });
                let is_shaded = row < layout.size[0] && column < layout.size[1];

                match self.hidden.iter().any(|(own, _)| *own == format!("{}.{}", rows[row], columns[column])) {
                    true => self.line(middle(layout.rect([row, column])), Line::raw(super::VEIL).centered()),
                    false => {
                        self.heat_cell(heat, heat.get([row, column]), layout.rect([row, column]), is_shaded, style)
                    }
                }
            }
        }
    }

    fn heat_cell(&mut self, heat: &Heat, value: Option<f64>, area: Rect, is_shaded: bool, cursor: Option<Style>) {
        let (text, mut line) = (written(value, area.width.saturating_sub(1)), middle(area));
        if let Some(value) = value.filter(|value| is_shaded && value.is_finite()) {
            match self.theme.heat(heat.darkness(value), value < 0.0) {
                Some(style) => self.buffer.set_style(area, style),
                None => {
                    let shade = SHADES[(heat.darkness(value) * 4.0).ceil() as usize]
                        .repeat(usize::from(area.width).saturating_sub(1));
                    area.rows().for_each(|row| self.text(row, &shade, self.theme.side(usize::from(value < 0.0))));
                    // A narrow cell keeps its first column for the shade.
                    line = Rect { x: line.x + u16::from(line.width < 9), ..line }.intersection(line);
                }
            }
        }
        let text = if text.width() + 2 <= line.width.into() { format!(" {text} ") } else { text };
        let plain = if self.theme.heat(0.0, false).is_some() { Style::new() } else { Style::reset() };
        self.line(line, Line::styled(text, plain.patch(cursor.unwrap_or_default())).centered());
    }
}
