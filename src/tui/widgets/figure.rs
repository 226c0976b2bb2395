//! Axes, ticks and legends around the traces.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Painter, fitted};
use crate::report::{Axis, Figure, Role, Shape};
use crate::tui::Theme;

fn y_ticks(figure: &Figure, area: Rect) -> Vec<(f64, String)> {
    let counts = (usize::from(area.height / 4).clamp(3, 8)..12).filter(|_| area.width >= 24);
    counts
        .map(|most| figure.y.ticks(most))
        .find(|ticks| ticks.len() >= if area.height > 7 { 3 } else { 2 })
        .unwrap_or_default()
}

/// The cells of a figure's area that its traces are drawn on.
pub fn canvas_of(figure: &Figure, area: Rect) -> Rect {
    // A fixed least margin keeps the canvas from shifting when the labels change.
    let labels = y_ticks(figure, area).iter().map(|(_, label)| label.width().max(5) as u16).max().unwrap_or(0);
    let (margin, title) = ((labels + 1).min(area.width), u16::from(!figure.title.is_empty()).min(area.height));
    Rect {
        x: area.x + margin,
        y: area.y + title,
        width: (area.width - margin).saturating_sub(u16::from(labels > 0)),
        height: (area.height - title).saturating_sub(1),
    }
}

/// The names of a figure's traces, each after a sample of its stroke.
pub fn legend(figure: &Figure, theme: Theme) -> Line<'static> {
    let entries = figure.traces.iter().rev().filter(|trace| !trace.name.is_empty()).map(|trace| {
        let stroke = match (trace.shape, trace.role) {
            (Shape::Marks(symbol), _) => symbol,
            (Shape::Shade | Shape::Band, _) | (Shape::Bars(_), Role::Draws | Role::Guide) => '░',
            (Shape::Bars(_), Role::Q) if !theme.has_colour() => '▒',
            (Shape::Bars(_), _) => '█',
            (Shape::Dots | Shape::Line, role) if theme.is_ascii => super::raster::letter(role),
            (Shape::Dots, Role::P) => '⠶',
            (Shape::Dots, Role::Q) => '⠤',
            (Shape::Dots, _) => '⠄',
            (_, Role::Q) => '┅',
            (_, Role::Guide) => '┄',
            _ => '━',
        };
        Span::styled(format!(" {stroke} {} ", trace.name), Style::reset().patch(theme.role(trace.role)))
    });
    entries.collect()
}

fn column_of(axis: &Axis, value: f64, canvas: Rect) -> Option<u16> {
    let share = Some(axis.share_of(value)).filter(|share| (-1e-9..=1.0 + 1e-9).contains(share))?;
    Some(canvas.x + ((share * f64::from(canvas.width)) as u16).min(canvas.width - 1))
}

impl Painter<'_> {
    /// Draws a figure with its axes, and the cursor if it is given.
    pub fn figure(&mut self, figure: &Figure, area: Rect, cursor: Option<f64>) {
        let (canvas, muted) = (canvas_of(figure, area), self.theme.muted());
        if canvas.is_empty() {
            return;
        }
        self.line(Rect { y: area.y, ..canvas }, Line::raw(fitted(&figure.title, canvas.width)).centered());
        let upright = |painter: &mut Self, x: u16, symbol: &str, style: Style| {
            canvas.rows().for_each(|row| painter.text(Rect { x, width: 1, ..row }, symbol, style))
        };
        upright(self, canvas.x - 1, "│", muted);
        for (value, label) in y_ticks(figure, area).into_iter().rev() {
            let rows = (figure.y.share_of(value) * (4.0 * f64::from(canvas.height) - 1.0)).round() as u16 / 4;
            let margin = Rect {
                x: area.x,
                y: canvas.bottom() - 1 - rows.min(canvas.height - 1),
                width: canvas.x - area.x,
                height: 1,
            };
            self.line(margin, Line::styled(format!("{label:>0$}┤", usize::from(margin.width) - 1), muted));
        }
        self.x_labels(&figure.x, canvas, area);
        if let Some(column) = cursor.and_then(|x| column_of(&figure.x, x, canvas)) {
            upright(self, column, "┊", Style::new());
            self.text(Rect { x: column, y: canvas.bottom(), width: 1, height: 1 }, "▲", Style::reset());
        }
        self.traces(figure, canvas);
    }

    /// As many labels as fit without touching, evenly spaced.
    fn x_labels(&mut self, axis: &Axis, canvas: Rect, area: Rect) {
        let place = |(value, label): (f64, String), room: u16| {
            let label = fitted(&label, room);
            let start = column_of(axis, value, canvas)?.saturating_sub((label.width() as u16).saturating_sub(1) / 2);
            Some((start.min(area.right().saturating_sub(label.width() as u16)).max(area.x), label))
        };
        let apart = |labels: &Vec<(u16, String)>| {
            labels.windows(2).all(|pair| pair[0].0 + (pair[0].1.width() as u16) < pair[1].0)
        };
        let slot = (f64::from(canvas.width) / (axis.high - axis.low)) as u16;
        let labels: Option<Vec<(u16, String)>> = if axis.names.is_empty() {
            let counts = (1..=usize::from(canvas.width / if axis.whole { 5 } else { 7 }).max(4)).rev();
            counts
                .map(|most| axis.ticks(most).into_iter().filter_map(|tick| place(tick, area.width)).collect())
                .find(apart)
        } else {
            let every = |stride: u16| {
                axis.names
                    .iter()
                    .step_by(stride.into())
                    .filter_map(|name| place(name.clone(), (slot.max(1) * stride).max(2) - 1))
                    .collect()
            };
            (1..40)
                .filter(|stride| slot.max(1) * stride >= 4 || axis.names.iter().all(|(_, name)| name.width() < 2))
                .map(every)
                .find(apart)
        };
        let style = if axis.names.is_empty() { self.theme.muted() } else { Style::new() };
        for (x, label) in labels.unwrap_or_default() {
            self.text(Rect { x, y: canvas.bottom(), width: area.right() - x, height: 1 }, &label, style);
        }
    }

    /// Draws a low figure under a canvas, on the same columns, with its title over it and only signs for a scale.
    pub fn strip(&mut self, figure: &Figure, area: Rect, above: Rect) {
        let (muted, (low, high)) = (self.theme.muted(), figure.y.range());
        let canvas = Rect { x: above.x, y: area.y + 1, width: above.width, height: area.height - 1 };
        let indent = if figure.title.width() < above.width.into() { above.x } else { area.x + 1 };
        self.text(Rect { x: indent, width: area.right().saturating_sub(indent), ..area }, &figure.title, muted);
        if canvas.is_empty() || figure.traces.is_empty() || canvas.x < area.x + 2 {
            return;
        }
        // Zero has to fall between two rows, so the scale is stretched until each sign has whole rows.
        let rows = f64::from(canvas.height);
        let [has_gain, has_loss] = [high > -low * 0.02, -low > high * 0.02].map(f64::from);
        let under = (-low / (high - low) * rows).round().clamp(has_loss, (rows - has_gain).max(has_loss));
        let step =
            if under < rows { high / (rows - under) } else { 0.0 }.max(if under > 0.0 { -low / under } else { 0.0 });
        for (row, line) in (0u16..).zip(canvas.rows()) {
            let sign = if row == 0 && under < rows {
                "+┤"
            } else if row + 1 == canvas.height && under > 0.0 {
                "−┤"
            } else {
                " │"
            };
            self.text(Rect { x: canvas.x - 2, width: 2, ..line }, sign, muted);
        }
        self.traces(&Figure { y: Axis::new((-under * step, (rows - under) * step), false), ..figure.clone() }, canvas);
    }
}
