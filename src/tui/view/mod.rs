//! Drawing the shell around a screen: tabs, status bar, footer and overlays.

mod ascii;
mod help;
mod picker;
mod presenting;
mod prompt;

pub use help::help_overflow;
pub use picker::picker_rows;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::keymap::{Binding, Place, bindings};
use super::overlay::Overlay;
use super::screen::Tab;
use super::widgets::{Painter, bar, wrapped};
use super::{Model, Theme};
use crate::report::Role;

/// Draws the model, and returns where the text cursor belongs, if anywhere.
pub fn view(model: &Model, announced: Theme, buffer: &mut Buffer) -> Option<Position> {
    let (shell, theme) = (&model.shell, model.shell.look.dressed(announced));
    let cursor = draw(model, &mut Painter { buffer, theme, hidden: &shell.hidden, pinned: shell.pinned.as_ref() });
    if theme.is_ascii {
        ascii::rewrite(buffer, cursor.map(|place| place.y));
    }
    theme.lay_page(buffer);
    cursor
}

/// What the status bar says.
fn status(model: &Model, theme: Theme) -> (String, Style) {
    let (shell, offer) = (&model.shell, model.shell.offer.as_deref());
    let task = || model.presenter.as_ref().filter(|_| model.tab != Tab::Lessons)?.task(model, theme);
    let plain = match (&shell.notice, shell.loading) {
        (Some(notice), _)
            if !notice.is_error
                && let Some((text, style)) = task() =>
        {
            return (format!("{text} {}", notice.text), style);
        }
        (Some(notice), _) => {
            let text = offer.map_or(notice.text.clone(), |offer| format!("{}. {offer}", notice.text));
            return (text, if notice.is_error { theme.error() } else { Style::new().bold() });
        }
        (_, Some(Some(share))) => format!("reading {:20} {:3.0}%   Esc stops", bar(share, 20), share * 100.0),
        (_, Some(None)) => "reading…   Esc stops".into(),
        _ if model.player.is_busy() => "setting the screen…   Esc stops".into(),
        _ if let Some(task) = task() => return task,
        _ if let Some(offer) = offer => return (offer.into(), theme.role(Role::Derived).bold()),
        _ if model.tab == Tab::Lessons && model.presenter.is_some() => {
            "g returns to the lesson under way; Esc ends it and brings back your own work.".into()
        }
        // The screen's own sentence could give the number away.
        _ if !shell.hidden.is_empty() => {
            format!("What do you expect? {} shows it.", if model.presenter.is_some() { "PgDn" } else { ":reveal" })
        }
        // The narration has the floor, until somebody explores.
        _ if model.presenter.is_some() && !model.is_off_script() => String::new(),
        _ => model.screen().status(shell),
    };
    (plain, Style::new())
}

fn draw(model: &Model, painter: &mut Painter) -> Option<Position> {
    let (shell, area, theme) = (&model.shell, painter.buffer.area, painter.theme);
    let (text, style) = status(model, theme);
    // A long message takes lines from the foot of the panes, so that it is never cut.
    let (room, full, (above, below)) = (shell.room(), shell.body(), shell.bands);
    let lines = match shell.overlay {
        Some(Overlay::Prompt(_)) => 1,
        _ => wrapped(&text, area.width.max(12) - 2).len().clamp(1, 4) as u16,
    };
    let body = Rect { height: full.height.min(area.height.saturating_sub(2 + above + below + lines)), ..full };
    let footer = Rect { y: area.bottom().saturating_sub(1), height: 1, ..area };
    let panel = Rect { y: body.bottom(), height: below, ..area }.intersection(area);
    let top = body.bottom() + below;
    let status = Rect { x: 1, y: top, width: area.width.saturating_sub(2), height: footer.y.saturating_sub(top) };
    model.screen().draw(shell, body, painter);
    presenting::pointer(model, body, painter);
    tabs(model, area, body, painter);
    if above > 0 {
        presenting::large_digits(model, Rect { height: above, ..room }, painter);
    }
    model.presenter.iter().filter(|_| !panel.is_empty()).for_each(|own| own.draw(model, panel, painter));
    if let Some(Overlay::Prompt(prompt)) = &shell.overlay {
        return prompt::draw(prompt, footer, painter);
    }
    painter.paragraph(status, &text, style);
    let pressed = presenting::pressed(model);
    let hints = match &shell.overlay {
        Some(Overlay::Picker(_)) => vec![("type", "to search"), ("↑↓", "choose"), ("⏎", "pick"), ("Esc", "back")],
        Some(_) => vec![("↑↓", "scroll"), ("Esc", "back")],
        None => {
            hints(&model.places(), area.width.saturating_sub(pressed.width() as u16 + 8 * u16::from(theme.is_ascii)))
        }
    };
    let spans = hints.into_iter().flat_map(|(key, word)| {
        [Span::raw(format!(" {key}")).bold(), Span::styled(format!(" {word} "), theme.muted())]
    });
    painter.line(footer, spans.collect());
    painter.line(footer, pressed.right_aligned());
    match &shell.overlay {
        Some(Overlay::Picker(picker)) => picker::draw(picker, room, painter),
        Some(Overlay::Help(scroll)) => help::draw(model, *scroll, painter),
        _ => None,
    }
}

/// A tab's name, as roomy as the line allows.
fn tab_label(tab: Tab, width: u16) -> String {
    match width {
        90.. => format!(" {} {tab:?} ", tab as usize + 1),
        76.. => format!(" {} {tab:?}", tab as usize + 1),
        _ => format!(" {} ", tab as usize + 1),
    }
}

/// The tab at a column of the first line.
pub fn tab_at(column: u16, width: u16) -> Option<Tab> {
    let mut end = 0;
    Tab::ALL.into_iter().find(|&tab| {
        end += tab_label(tab, width).width();
        usize::from(column) < end
    })
}

fn tabs(model: &Model, area: Rect, body: Rect, painter: &mut Painter) {
    let theme = painter.theme;
    let unit =
        Line::from_iter([Span::styled("b ", theme.muted()), Span::raw(model.shell.unit.name()).bold(), Span::raw(" ")]);
    let tab = |tab: Tab| {
        let (label, style) =
            (tab_label(tab, area.width), if tab == model.tab { Style::new().bold().reversed() } else { theme.muted() });
        // Without a space after it, the one before it is not lit either.
        let gap = usize::from(!label.ends_with(' '));
        let digit = if tab == model.tab { style } else { Style::new() };
        [
            Span::raw(" ".repeat(gap)),
            Span::styled(label[gap..2].to_owned(), digit),
            Span::styled(label[2..].to_owned(), style),
        ]
    };
    let (mut line, heading) = (Line::from_iter(Tab::ALL.into_iter().flat_map(tab)), model.screen().heading(theme));
    line.spans.extend((area.width < 76).then(|| Span::raw(format!(" {:?}", model.tab)).bold()));
    if line.width() + heading.width() + unit.width() < area.width.into() {
        line.spans.extend(heading.spans);
    } else if model.tab != Tab::Explore && body.height > 2 {
        // It goes on the foot of the panes instead. The first screen's only repeats its Edit pane.
        let text = format!(" {} ", heading.to_string().trim());
        let foot = Rect { x: 2, y: body.bottom() - 1, width: body.width.saturating_sub(4), height: 1 };
        let is_rule = |x: &u16| painter.buffer.cell((*x, foot.y)).is_some_and(|cell| "─━╯╰┛┗".contains(cell.symbol()));
        let runs = (foot.x..foot.right()).map(|x| (x, (x..foot.right()).take_while(is_rule).count().min(text.width())));
        if let Some((x, width)) = runs.rev().max_by_key(|run| run.1).filter(|_| !text.trim().is_empty()) {
            painter.text(Rect { x, width: width as u16, ..foot }, &text, Style::reset().patch(theme.muted()));
        }
    }
    painter.line(area, line);
    painter.line(area, unit.right_aligned());
}

/// The footer's keys, as many as fit. The way to the help is always among them.
fn hints(places: &[Place], width: u16) -> Vec<(&'static str, &'static str)> {
    let hint = |binding: &'static Binding| match binding.written {
        "+ -" => ("+-", binding.hint),
        written if written.starts_with("H L") => ("HL", binding.hint),
        written => (written.split(' ').next().unwrap_or_default(), binding.hint),
    };
    let mut all: Vec<_> = bindings(places).filter(|binding| !binding.hint.is_empty()).map(hint).collect();
    let total = |hints: &[(&str, &str)]| hints.iter().map(|(key, word)| key.width() + word.width() + 3).sum::<usize>();
    let first_to_go = ["quit", "undo", "command", "draw", "type", "view", "family", "fit"];
    for word in first_to_go {
        if total(&all) > width.into() {
            all.retain(|hint| hint.1 != word);
        }
    }
    while total(&all) > width.into() && all.len() > 1 {
        all.remove(all.len() - 2);
    }
    all
}
