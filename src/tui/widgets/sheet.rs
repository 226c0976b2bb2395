//! A list with a name and some numbers on each line.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::{Painter, Scroll, below, fitted};

/// What parts a condition from the class that it leads to, in a name such as `odor=n → e`.
const ARROW: &str = " → ";
/// How much of a long condition, and of a long class, is enough to tell it from the others.
const ENOUGH_CONDITION: u16 = 10;
const ENOUGH_CLASS: u16 = 20;

pub struct Sheet {
    /// Each column after the names: its heading, its width with the space before it, and its style.
    pub columns: Vec<(&'static str, u16, Style)>,
    /// Each line's name and cells. The names take the room that the columns leave.
    pub lines: Vec<(String, Vec<String>)>,
}

/// The lines of a pane's list, under its line of headings if it has one.
pub fn list_area(outer: Rect, has_headings: bool) -> Rect {
    below(outer.inner(Margin::new(1, 1)), has_headings.into())
}

fn width_of(text: &str) -> u16 {
    text.width().min(999) as u16
}

/// The least width in which a name that ends in a class can be read, or 0 for any other.
pub fn least_width(name: &str) -> u16 {
    name.rsplit_once(ARROW).map_or(0, |(condition, class)| {
        width_of(condition).min(ENOUGH_CONDITION) + width_of(ARROW) + width_of(class).min(ENOUGH_CLASS)
    })
}

/// A name in a width. One that ends in a class keeps that, and is cut in its column's name and then in its value.
fn fitted_name(name: &str, width: u16) -> String {
    let Some((condition, class)) = name.rsplit_once(ARROW) else { return fitted(name, width) };
    let room = width.saturating_sub(width_of(ARROW));
    let reserved = (room - ENOUGH_CONDITION.min(room / 2)).min(ENOUGH_CLASS);
    let class = fitted(class, room.saturating_sub(width_of(condition)).max(reserved));
    let room = room - width_of(&class);
    let (column, value) = condition.split_at(condition.find('=').unwrap_or(0));
    let column = fitted(column, room.saturating_sub(width_of(value)).max(room / 3));
    format!("{column}{}{ARROW}{class}", fitted(value, room - width_of(&column)))
}

impl Painter<'_> {
    /// Draws a sheet's lines in `area`, within the pane `outer`, and its headings on the line above if it has any.
    pub fn sheet(
        &mut self,
        sheet: &Sheet,
        outer: Rect,
        area: Rect,
        scroll: Scroll,
        shows_selection: bool,
        focused: bool,
    ) {
        let names = area
            .width
            .saturating_sub(sheet.columns.iter().map(|column| column.1).sum::<u16>() + 1)
            .max(area.width.min(8));
        let cells = |painter: &mut Self, line: Rect, texts: &mut dyn Iterator<Item = (&str, Style)>| {
            let mut x = line.x + names;
            for ((text, style), (_, width, _)) in texts.zip(&sheet.columns) {
                painter.line(
                    Rect { x, width: *width, ..line }.intersection(line),
                    Line::styled(fitted(text, *width), style).right_aligned(),
                );
                x += width;
            }
        };
        if area.y > outer.y + 1 {
            let muted = self.theme.muted();
            cells(
                self,
                Rect { y: area.y - 1, height: 1, ..area },
                &mut sheet.columns.iter().map(|column| (column.0, muted)),
            );
        }
        for ((index, (name, texts)), line) in sheet.lines.iter().enumerate().skip(scroll.offset).zip(area.rows()) {
            self.label(
                line,
                fitted_name(name, names.saturating_sub(1)),
                shows_selection && index == scroll.index,
                focused,
            );
            let shown = |(text, column): (&String, &(&str, u16, Style))| match self.hides(name) || self.hides(column.0)
            {
                true => {
                    (if column.0.is_empty() && sheet.columns.len() > 2 { "" } else { super::VEIL }.into(), column.2)
                }
                false => (text.clone(), column.2),
            };
            let shown: Vec<(String, Style)> = texts.iter().zip(&sheet.columns).map(shown).collect();
            cells(self, line, &mut shown.iter().map(|(text, style)| (text.as_str(), *style)));
        }
        self.scroll_marks(outer, scroll.offset, sheet.lines.len() + usize::from(area.y - outer.y - 1));
    }
}
