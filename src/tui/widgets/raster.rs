//! Drawing traces on cells: braille dots for lines, blocks for bars and shade.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Painter;
use super::text::RISING;
use crate::report::{Figure, Role, Shape, Trace};

/// The bit of each of a braille cell's dots, by row and column.
const DOTS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// From this many rows on, lines are two dots thick, so that they carry to the back of a room.
const TALL: u16 = 14;

/// What a role's lines and dots are drawn with in ASCII.
pub(super) fn letter(role: Role) -> char {
    match role {
        Role::P => '*',
        Role::Q => 'o',
        Role::Derived => '+',
        Role::Draws | Role::Guide => '.',
    }
}

/// The cells of one figure.
struct Raster<'a, 'b> {
    painter: &'a mut Painter<'b>,
    figure: &'a Figure,
    area: Rect,
    /// The braille dots of each cell, and whose they are: a cell has one colour.
    dots: Vec<(u8, Role)>,
}

impl Painter<'_> {
    /// Draws a figure's traces over an area, without axes.
    pub fn traces(&mut self, figure: &Figure, area: Rect) {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return;
        }
        let mut raster = Raster { painter: self, figure, area, dots: vec![(0, Role::Guide); area.area() as usize] };
        let is_bars = |trace: &&Trace| matches!(trace.shape, Shape::Bars(_));
        let bars: Vec<&Trace> = figure.traces.iter().filter(is_bars).rev().collect();
        for trace in figure.layered().into_iter().map(|place| &figure.traces[place]) {
            match trace.shape {
                Shape::Line => raster.line(trace),
                Shape::Dots => raster.points(trace),
                Shape::Marks(symbol) => raster.marks(trace, symbol),
                Shape::Shade => raster.shade(trace),
                Shape::Band => raster.band(trace),
                Shape::Bars(slot) => raster.bars(
                    trace,
                    slot,
                    bars.iter().position(|other| std::ptr::eq(*other, trace)).unwrap_or(0),
                    bars.len(),
                ),
            }
        }
    }
}

impl Raster<'_, '_> {
    /// A point in cells from the left and from the bottom. Far-off ones are brought to just outside.
    fn place(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (self.figure.x.share_of(x).clamp(-1.0, 2.0) * f64::from(self.area.width), self.height(y))
    }

    fn height(&self, y: f64) -> f64 {
        self.figure.y.share_of(y).clamp(-1.0, 2.0) * f64::from(self.area.height)
    }

    /// Sets the cell so many columns from the left and rows from the bottom.
    fn put(&mut self, column: i32, row: i32, symbol: char, style: Style) {
        if (0..self.area.width.into()).contains(&column) && (0..self.area.height.into()).contains(&row) {
            let cell = &mut self.painter.buffer[(self.area.x + column as u16, self.area.bottom() - 1 - row as u16)];
            cell.reset();
            cell.set_char(symbol).set_style(style);
        }
    }

    fn dot(&mut self, (x, y): (i32, i32), role: Role) {
        let (width, height) = (i32::from(self.area.width), i32::from(self.area.height));
        if (0..2 * width).contains(&x) && (0..4 * height).contains(&y) {
            let (bits, owner) = &mut self.dots[(y / 4 * width + x / 2) as usize];
            // A curve that has fallen to the floor does not hide another's tail.
            if *owner != role && y <= 1 && *bits & !0xC0 != 0 && *owner != Role::Guide {
                return;
            }
            (*bits, *owner) = (if *owner == role { *bits } else { 0 } | DOTS[3 - y as usize % 4][x as usize % 2], role);
            let (theme, braille) = (self.painter.theme, char::from_u32(0x2800 + u32::from(*bits)).unwrap_or(' '));
            let style = if theme.is_thick && !matches!(role, Role::Guide | Role::Draws) {
                theme.role(role).bold()
            } else {
                theme.role(role)
            };
            self.put(x / 2, y / 4, if theme.is_ascii { letter(role) } else { braille }, style);
        }
    }

    /// A point in dots, such that both ends of each axis are inside.
    fn pixel(&self, point: (f64, f64)) -> (f64, f64) {
        let ((x, y), (width, height)) = (self.place(point), (f64::from(self.area.width), f64::from(self.area.height)));
        (x / width * (2.0 * width - 1.0), y / height * (4.0 * height - 1.0))
    }

    /// Q and guides are dashed, so that colour is not the only thing that tells them from P.
    fn line(&mut self, trace: &Trace) {
        let pixels: Vec<(f64, f64)> = trace.points.iter().map(|&point| self.pixel(point)).collect();
        let (theme, is_faint) = (self.painter.theme, matches!(trace.role, Role::Guide | Role::Draws));
        let extra = if is_faint || theme.is_ascii {
            0
        } else {
            usize::from(self.area.height >= TALL)
                + usize::from(theme.is_thick) * if self.area.height >= TALL * 2 / 3 { 2 } else { 1 }
        };
        let mut last = None;
        for pair in pixels.windows(2).filter(|pair| pair.iter().all(|(x, y)| !x.is_nan() && !y.is_nan())) {
            let (across, up) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            let (steps, steep) = (across.abs().max(up.abs()).ceil().max(1.0), up.abs() > 1.5 * across.abs());
            for step in 0..=steps as i32 {
                let share = f64::from(step) / steps;
                let at = ((pair[0].0 + share * across).round() as i32, (pair[0].1 + share * up).round() as i32);
                // The dashes are fixed to the screen, so that a moving curve changes few cells.
                let along = if steep { at.1 } else { at.0 };
                let inked = match trace.role {
                    Role::Q if theme.is_ascii => true,
                    Role::Q if theme.is_thick => along.rem_euclid(6) < 4,
                    Role::Q => along.rem_euclid(4) < 3,
                    Role::Guide => along.rem_euclid(2) == 0,
                    _ => true,
                };
                if last.replace(at) != Some(at) && inked {
                    self.dot(at, trace.role);
                    for by in [1, -1, 2].into_iter().take(extra).filter(|_| at.1 >= 0) {
                        self.dot(if steep { (at.0 + by, at.1) } else { (at.0, at.1 + by) }, trace.role);
                    }
                }
            }
        }
    }

    fn points(&mut self, trace: &Trace) {
        for (x, y) in
            trace.points.iter().map(|&point| self.pixel(point)).filter(|(_, y)| !y.is_nan()).collect::<Vec<_>>()
        {
            let spread: &[(i32, i32)] = match trace.role {
                Role::P => &[(0, 0), (1, 0), (0, -1), (1, -1)],
                Role::Q => &[(0, 0), (1, 0)],
                _ => &[(0, 0)],
            };
            spread
                .iter()
                .for_each(|(across, up)| self.dot((x.round() as i32 + across, y.round() as i32 + up), trace.role));
        }
    }

    fn marks(&mut self, trace: &Trace, symbol: char) {
        let style = if trace.role == Role::Draws { Style::new() } else { self.painter.theme.role(trace.role) };
        for &point in trace.points.iter().filter(|point| !point.1.is_nan()) {
            let (x, y) = self.pixel(point);
            self.put((x / 2.0).floor() as i32, (y / 4.0).floor() as i32, symbol, style.bold());
        }
    }

    /// The value of a run of points at each column: the one furthest from 0 among its own, or else the one before.
    fn columns(&self, points: &[(f64, f64)]) -> Vec<f64> {
        let (mut values, mut next) = (Vec::new(), 0);
        for column in 1..=self.area.width {
            let passed =
                points[next..].iter().take_while(|&&point| self.place(point).0 < f64::from(column) - 0.25).count();
            let own = points[next..next + passed].iter().map(|point| point.1).filter(|y| !y.is_nan());
            let before = next.checked_sub(1).filter(|_| next < points.len()).map(|index| points[index].1);
            values.push(own.max_by(|a, b| a.abs().total_cmp(&b.abs())).or(before).unwrap_or(0.0));
            next += passed;
        }
        values
    }

    /// Fills a column from the row of 0 to a value, in eighths going up and in coarser steps going down.
    fn fill(&mut self, column: i32, value: f64, trace: &Trace) {
        let role = trace.role;
        let is_light = (trace.shape == Shape::Shade || matches!(role, Role::Draws | Role::Guide))
            && role != Role::Derived
            && self.area.height > 5;
        let rows = f64::from(self.area.height);
        let zero = if self.figure.y.log { 0.0 } else { self.height(0.0).round().clamp(0.0, rows) };
        let (reach, style) = (self.height(value).clamp(0.0, rows) - zero, self.painter.theme.role(role));
        for step in 0..reach.abs().ceil() as i32 {
            let part = (reach.abs() - f64::from(step)).min(1.0);
            let symbol = match role {
                _ if is_light => (part >= 0.5).then_some('░'),
                Role::Q if part > 0.9 && !self.painter.theme.has_colour() => Some('▒'),
                _ if reach > 0.0 => ((part * 8.0).round() as usize).checked_sub(1).map(|eighths| RISING[eighths]),
                _ => [(0.75, '█'), (0.3, '▀'), (0.06, '▔')]
                    .into_iter()
                    .find(|(least, _)| part >= *least)
                    .map(|(_, symbol)| symbol),
            };
            if let Some(symbol) = symbol {
                self.put(column, if reach > 0.0 { zero as i32 + step } else { zero as i32 - 1 - step }, symbol, style);
            }
        }
        if value.is_infinite() && !self.figure.y.log {
            self.put(column, if value > 0.0 { rows as i32 - 1 } else { 0 }, '∞', style.bold());
        }
    }

    fn shade(&mut self, trace: &Trace) {
        (0..).zip(self.columns(&trace.points)).for_each(|(column, value)| self.fill(column, value, trace));
    }

    fn band(&mut self, trace: &Trace) {
        let (first, second) = trace.points.split_at(trace.points.len() / 2);
        for (column, (a, b)) in (0..).zip(self.columns(first).into_iter().zip(self.columns(second))) {
            let (low, high) = (self.height(a.min(b)).round() as i32, self.height(a.max(b)).round() as i32);
            (low..high).for_each(|row| self.put(column, row, '░', self.painter.theme.role(trace.role)));
        }
    }

    /// The bars of one of `count` traces that share each slot.
    fn bars(&mut self, trace: &Trace, slot: f64, index: usize, count: usize) {
        let cells = slot / (self.figure.x.high - self.figure.x.low) * f64::from(self.area.width);
        let room = if cells >= count as f64 + 1.0 { (cells * 0.75).min(cells - 1.0) } else { cells };
        let width = (room / count as f64).clamp(1.0, 8.0) as i32;
        for &point in trace.points.iter().filter(|point| !point.1.is_nan()) {
            let start =
                (self.place(point).0 - f64::from(width) * count as f64 / 2.0).round() as i32 + width * index as i32;
            (start..start + width).for_each(|column| self.fill(column, point.1, trace));
        }
    }
}
