//! The plot pane: the figures, the cursor's readings, the sources of the selected measure and its working.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::analysis::plot::View;
use crate::data::printable;
use crate::info::Unit;
use crate::numeric::decimal::significant;
use crate::numeric::{Estimate, Real, Wide};
use crate::report::{Reading, Role, Working, infinity};
use crate::tui::explore::{Explore, Pane};
use crate::tui::widgets::{Painter, canvas_of, figure_areas, fitted, squeezed};

/// The width of the working when it stands beside the figure.
const WORKING_WIDTH: u16 = 46;

/// The parts of the pane's inside. Those that are not shown are empty.
#[derive(Default)]
struct Parts {
    readings: Rect,
    figures: Rect,
    strip: Rect,
    caption: Rect,
    working: Rect,
}

impl Explore {
    fn parts(&self, area: Rect) -> Parts {
        let picture = &self.shown.picture.1;
        let has_working = picture.working.as_ref().is_some_and(|working| !working.rows.is_empty());
        if self.plot.view == View::Working && has_working {
            return Parts { working: area, ..Parts::default() };
        }
        let beside = if has_working && area.width >= 2 * WORKING_WIDTH - 4 { WORKING_WIDTH } else { 0 };
        let [left, working] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(beside)]).areas(area);
        let readings = if picture.readings.is_some() && area.height > 6 { 2 } else { 0 };
        let caption = u16::from(picture.caption.is_some());
        let strip = match area.height - readings {
            rows @ 10.. if picture.strip.is_some() => (rows / 4).clamp(3, 8),
            _ => 0,
        };
        let heights =
            [Constraint::Length(readings), Constraint::Fill(1), Constraint::Length(strip), Constraint::Length(caption)];
        let [readings, figures, strip, caption] = Layout::vertical(heights).areas(left);
        Parts { readings, figures, strip, caption, working }
    }

    /// The cells that the first figure's traces are drawn on, within the pane's inside.
    pub(in crate::tui::explore) fn canvas(&self, area: Rect) -> Rect {
        let picture = &self.shown.picture.1;
        let first = picture.figures.first().zip(figure_areas(picture, self.parts(area).figures).first().copied());
        first.map(|(figure, area)| canvas_of(figure, area)).unwrap_or_default()
    }

    pub(super) fn draw_plot(&self, outer: Rect, unit: Unit, painter: &mut Painter) {
        let ((ticket, picture), theme) = (&self.shown.picture, painter.theme);
        let marks: Vec<&str> =
            self.plot.window.map(|_| " zoomed").into_iter().chain((*ticket < self.changed).then_some(" …")).collect();
        if let Some(codes) = &picture.codes {
            let area = painter.pane(outer, picture.title.as_str().into(), self.focus == Pane::Plot);
            return painter.codes(codes, area, self.plot.view == View::Trees);
        }
        let Some(area) = painter.picture_frame(picture, outer, &marks, self.focus == Pane::Plot) else { return };
        let parts = self.parts(area);
        painter.figures(picture, parts.figures, parts.caption, self.plot.cursor);
        if let Some(strip) = picture.strip.as_ref().filter(|_| !parts.strip.is_empty()) {
            painter.strip(strip, parts.strip, self.canvas(area));
        }
        if let Some((place, readings)) = &picture.readings {
            let heading = format!("x = {}", printable(place));
            painter.text(
                Rect { x: outer.x + 2, y: outer.bottom() - 1, width: area.width.saturating_sub(2), height: 1 },
                &format!(" {heading} "),
                Style::new().bold(),
            );
            for ((side, reading), line) in readings.iter().enumerate().zip(parts.readings.rows()) {
                let name = Span::styled([" P ", " Q "][side], theme.side(side).bold());
                let text = painter.veiled(["p", "q"][side], read_out(reading, side, unit, line.width >= 72));
                painter.line(line, Line::from_iter([name, Span::raw(text)]));
            }
        }
        if let Some(working) = picture.working.as_ref().filter(|_| !parts.working.is_empty()) {
            self.draw_working(working, parts.working, painter);
        }
    }

    fn draw_working(&self, working: &Working, area: Rect, painter: &mut Painter) {
        let (theme, width) = (painter.theme, (area.width.saturating_sub(9) / 4).min(13));
        let last =
            width.max(working.columns.last().map_or(0, |heading| heading.width() as u16 + 1)).min(area.width / 3);
        let longest = working.rows.iter().map(|(_, name, _)| name.width() as u16 + 2).max().unwrap_or(0);
        let name = area.width.saturating_sub(3 * width + last + 1).min(longest.max(6));
        let row = |first: &str, cells: Vec<String>, styles: [Style; 5]| {
            let padded = cells
                .iter()
                .zip([width, width, width, last])
                .map(|(cell, width)| format!("{:>1$}", fitted(cell, width), usize::from(width)));
            let first = fitted(first, name);
            let first = format!("{first}{}", " ".repeat(usize::from(name).saturating_sub(first.width())));
            Line::from_iter(
                [first].into_iter().chain(padded).zip(styles).map(|(text, style)| Span::styled(text, style)),
            )
        };
        let colours = [Style::new(), theme.side(0), theme.side(1), Style::new(), theme.role(Role::Derived)];
        painter.line(area, row(" x", working.columns.clone(), colours.map(Style::bold)));
        let room = usize::from(area.height.saturating_sub(2));
        let selected = self.plot.cursor.and_then(|x| working.rows.iter().position(|(at, ..)| *at == x));
        let first =
            selected.map_or(0, |index| (index + 2).saturating_sub(room)).min(working.rows.len().saturating_sub(room));
        let number = |value: f64| {
            let mut texts = (1..=4).rev().map(|digits| significant(value, digits));
            infinity(value).or_else(|| texts.find(|text| text.len() < width.into())).unwrap_or_default()
        };
        let mut lines = area.rows().skip(1);
        for ((index, (_, label, numbers)), line) in
            working.rows.iter().enumerate().skip(first).take(room).zip(&mut lines)
        {
            let (mark, style) =
                if Some(index) == selected { ("▸", Style::new().bold()) } else { (" ", Style::new()) };
            painter.line(
                line,
                row(&format!("{mark}{label}"), numbers.iter().map(|&value| number(value)).collect(), [style; 5]),
            );
        }
        let shown = &working.rows[first..working.rows.len().min(first + room)];
        let sum = |column: usize| number(shown.iter().map(|(.., numbers)| numbers[column]).sum());
        let sums = vec![
            sum(0),
            sum(1),
            String::new(),
            if sum(3) == "NaN" || !painter.hidden.is_empty() { String::new() } else { sum(3) },
        ];
        painter.line(
            lines.next().unwrap_or_default(),
            row(if name > 9 { " Σ of these" } else { " Σ" }, sums, [theme.muted(); 5]),
        );
    }
}

/// One distribution at the cursor: its density, its surprisal and its two tails.
fn read_out(reading: &Reading, side: usize, unit: Unit, roomy: bool) -> String {
    let within = |value: Wide, width: u16| match value.is_finite() {
        true => format!("{:<8}", squeezed(&Estimate::exact(value), width)),
        false => format!("{:<8}", if value.is_negative() { "−∞" } else { "∞" }),
    };
    let number = |value: Wide| within(value, 8);
    let letter = if reading.binned { "bin" } else { ["p", "q"][side] };
    // Without room for words, only a space parts the density from the next number.
    let (density, surprisal) =
        (within(reading.ln_density.exp(), 7 + u16::from(roomy)), number(-reading.ln_density / unit.nats()));
    let surprisal = format!("{:<12}", format!("{} {}", surprisal.trim_end(), &unit.name()[..4]));
    match (reading.tails.map(|tails| (number(tails.below), number(tails.above))), roomy) {
        (Some((below, above)), true) => {
            format!(" {letter}(x) {density}  surprisal {surprisal}  up to x {below}  above x {above}")
        }
        (Some((below, above)), false) => format!("{letter} {density}{surprisal}≤ {below} > {above}"),
        (None, _) => format!(" {letter}(x) {density}  surprisal {surprisal}"),
    }
}
