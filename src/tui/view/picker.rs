//! A searchable list.

use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::prompt::input_line;
use crate::report::Role;
use crate::tui::overlay::Picker;
use crate::tui::widgets::{Painter, sparkline};

/// The lines of the frame that are not choices: the borders, the search, and the selected choice's detail.
const AROUND: u16 = 7;

fn frame(picker: &Picker, body: Rect) -> Rect {
    let (width, height) = (body.width.min(110), body.height.min(picker.total().min(200) as u16 + AROUND));
    Rect { x: body.x + (body.width - width) / 2, y: body.y + (body.height - height) / 3, width, height }
}

/// Where the choices are, and the number of the first in view.
pub fn picker_rows(picker: &Picker, body: Rect) -> (Rect, usize) {
    let inside = frame(picker, body).inner(Margin::new(1, 1));
    let around = if inside.height > 8 { AROUND - 2 } else { 1 };
    let rows = Rect { y: inside.y + around.min(2), height: inside.height.saturating_sub(around), ..inside };
    let height = usize::from(rows.height);
    (rows, (picker.index + 1).saturating_sub(height.div_ceil(2)).min(picker.matches().len().saturating_sub(height)))
}

pub fn draw(picker: &Picker, body: Rect, painter: &mut Painter) -> Option<Position> {
    let (outer, theme, matches) = (frame(picker, body), painter.theme, picker.matches());
    Clear.render(outer, painter.buffer);
    let inside = Some(painter.pane(outer, picker.title.as_str().into(), true)).filter(|inside| !inside.is_empty())?;
    let (rows, first) = picker_rows(picker, body);
    let name_width = matches.iter().map(|choice| choice.name.width() as u16).max().unwrap_or(0).min(rows.width / 2) + 2;
    let preview_width = matches
        .iter()
        .map(|choice| choice.preview.len() as u16)
        .max()
        .filter(|&width| width > 0)
        .map_or(0, |width| width + 2);
    let from = |line: Rect, x: u16| Rect { x: line.x + x, width: line.width.saturating_sub(x), ..line };
    for ((index, choice), line) in matches.iter().enumerate().skip(first).zip(rows.rows()) {
        let is_selected = index == picker.index;
        painter.text(line, if is_selected { "▸" } else { "" }, theme.side(0).bold());
        painter.text(
            Rect { width: name_width - 1, ..from(line, 1) },
            &choice.name,
            if is_selected { Style::new().bold().reversed() } else { Style::new() },
        );
        painter.text(
            from(line, 1 + name_width),
            &sparkline(choice.preview.iter().map(|height| height * 0.85)),
            theme.role(if is_selected { Role::P } else { Role::Draws }),
        );
        painter.text(
            from(line, 1 + name_width + preview_width),
            &choice.summary,
            if is_selected { Style::new() } else { theme.muted() },
        );
    }
    let foot = Rect { y: rows.bottom() + 1, height: inside.bottom().saturating_sub(rows.bottom() + 1), ..inside }
        .inner(Margin::new(1, 0));
    match matches.get(picker.index) {
        Some(choice) => foot
            .rows()
            .zip([&choice.summary, &choice.detail])
            .for_each(|(line, text)| painter.text(line, text, Style::new())),
        None => painter.text(from(rows, 1), "nothing matches", theme.muted()),
    }
    painter.scroll_marks(outer, first, matches.len() + usize::from(inside.height - rows.height));
    Some(input_line(" find: ", &picker.input, inside, painter).0)
}
