//! What is drawn for the back of a room: large digits, a pointer at a pane, and the keys that were pressed.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use tui_big_text::{BigText, PixelSize};
use unicode_width::UnicodeWidthStr;

use crate::report::{Role, shown};
use crate::tui::exhibit::{Reading, bare, read};
use crate::tui::model::Model;
use crate::tui::widgets::Painter;

/// The room for the name before the digits.
const LABEL: u16 = 17;

/// The chosen number. Its name, its unit and how it was obtained stand beside it.
pub fn large_digits(model: &Model, area: Rect, painter: &mut Painter) {
    let (shell, theme, area) = (&model.shell, painter.theme, area.inner(Margin::new(1, 0)));
    let Some(name) = model.screen().selected() else { return };
    let Ok(Reading { label, estimate, unit }) = read(model.screen(), &name, shell.unit) else {
        return painter.text(area, if model.screen().is_settled() { &name } else { "computing…" }, theme.muted());
    };
    let is_hidden = shell
        .hidden
        .iter()
        .any(|(own, other)| bare(own) == bare(&name) || other.is_some_and(|other| label.ends_with(other)));
    let whole = if is_hidden { "?".into() } else { shown(&estimate, 4) };
    let (value, error) =
        whole.split_once(" ± ").map_or((&whole[..], String::new()), |(value, error)| (value, format!("± {error}")));
    let digits = value.trim_start_matches("≈ ").replace('−', "-").replace('∞', "inf");
    let unit = if estimate.parts().is_some() || is_hidden { unit } else { String::new() };
    let room = area.width.saturating_sub(LABEL + 1 + unit.width().max(error.width()) as u16);
    let sizes = [(PixelSize::Full, 8, 8), (PixelSize::HalfHeight, 8, 4), (PixelSize::Quadrant, 4, 4)];
    let fits = |&(size, width, height): &(PixelSize, u16, u16)| {
        height <= area.height
            && usize::from(width) * digits.len() <= room.into()
            && !(theme.is_ascii && size != PixelSize::Full)
    };
    let middle = Rect { y: area.y + (area.height.max(1) - 1) / 2, height: 1, ..area };
    let Some((size, each, _)) = sizes.into_iter().find(fits) else {
        return painter.text(middle, &format!("{label} {whole} {unit}"), Style::new().bold());
    };
    let width = each * digits.len() as u16;
    let place = Rect { x: area.x + LABEL + (room - width) / 3, width, ..area };
    let sign = if value.starts_with('≈') { '≈' } else { '=' };
    let before = crate::tui::widgets::fitted(&label, place.x - area.x - 4);
    painter.line(
        Rect { width: place.x - area.x, ..middle },
        Line::from(format!("{before} {sign}  ")).bold().right_aligned(),
    );
    let style = if model.screen().is_settled() { theme.role(Role::Derived) } else { theme.muted() };
    BigText::builder().pixel_size(size).lines(vec![digits.into()]).style(style).build().render(place, painter.buffer);
    for (text, down) in [(unit, 0), (error, 1)] {
        let after = Rect { x: place.right(), y: middle.y + down, width: area.right() - place.right(), height: 1 };
        painter.text(after, &text, Style::new().bold());
    }
}

/// Lights the frame of the pane that is to be watched, and says so on it.
pub fn pointer(model: &Model, body: Rect, painter: &mut Painter) {
    let Some(watched) = &model.shell.watched else { return };
    let (panes, _) = model.screen().areas(&model.shell, body);
    let Some(&(_, outer)) = panes.iter().find(|(name, outer)| name == watched && outer.height > 2) else { return };
    let (inner, style) =
        (outer.inner(Margin::new(1, 1)), Style::reset().patch(painter.theme.role(Role::Derived)).bold());
    let corner = painter.buffer.cell(outer.as_position()).map(|cell| (cell.fg, cell.modifier)).unwrap_or_default();
    for place in outer.intersection(painter.buffer.area).positions().filter(|&place| !inner.contains(place)) {
        let cell = &mut painter.buffer[place];
        // A legend's strokes keep their own colours.
        if cell.symbol().starts_with(|c| ('─'..='╿').contains(&c)) && (cell.fg, cell.modifier) == corner {
            cell.set_style(style);
        }
    }
    // It goes on the first stretch of the foot that nothing else is written on.
    let (tag, y) = (" ▲ watch ", outer.bottom() - 1);
    let is_free = |x: u16| {
        (x..x + tag.width() as u16)
            .all(|x| painter.buffer.cell((x, y)).is_some_and(|cell| "─━".contains(cell.symbol())))
    };
    if let Some(x) = (outer.x + 2..outer.right()).find(|&x| is_free(x)) {
        painter.text(Rect { x, y, width: outer.right() - x, height: 1 }, tag, style.reversed());
    }
}

/// The last keys, as they are written in the help.
pub fn pressed(model: &Model) -> Line<'static> {
    let names = [
        ("left", "←"),
        ("right", "→"),
        ("up", "↑"),
        ("down", "↓"),
        ("pageup", "PgUp"),
        ("pagedown", "PgDn"),
        ("backtab", "Shift-Tab"),
    ];
    let part = |part: &str| match names.iter().find(|(name, _)| *name == part) {
        Some((_, written)) => written.to_string(),
        None if part.len() > 1 && part.is_ascii() => part[..1].to_uppercase() + &part[1..],
        None => crate::data::printable(part).into(),
    };
    let key = |(name, count): &(String, usize)| {
        let times = if *count > 1 { format!(" ×{count}") } else { String::new() };
        [
            Span::raw(format!(" {}{times} ", name.split('-').map(part).collect::<Vec<_>>().join("-")))
                .bold()
                .reversed(),
            " ".into(),
        ]
    };
    model.shell.look.pressed.iter().filter(|_| model.shell.look.keys).flat_map(key).collect()
}
