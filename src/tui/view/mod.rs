//! Drawing the shell around a screen: tabs, status bar, footer and overlays.

mod help;
mod picker;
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
use super::widgets::{Painter, bar};
use super::{Model, Theme};

/// Draws the model, and returns where the text cursor belongs, if anywhere.
pub fn view(model: &Model, theme: Theme, buffer: &mut Buffer) -> Option<Position> {
    let (shell, area) = (&model.shell, buffer.area);
    let mut painter = Painter { buffer, theme };
    let (text, style) = match (&shell.notice, shell.loading) {
        (Some(notice), _) => (notice.text.clone(), if notice.is_error { theme.error() } else { Style::new().bold() }),
        (_, Some(Some(share))) => {
            (format!("reading {:20} {:3.0}%   Esc stops", bar(share, 20), share * 100.0), Style::new())
        }
        (_, Some(None)) => ("reading…   Esc stops".into(), Style::new()),
        _ => (model.screen().status(shell), Style::new()),
    };
    // A long message takes lines from the foot of the panes, so that it is never cut.
    let (full, width) = (shell.body(), usize::from(area.width.max(12) - 2));
    let lines = if text.width() <= width || matches!(shell.overlay, Some(Overlay::Prompt(_))) {
        1
    } else {
        text.width().div_ceil(width - 9).min(4) as u16
    };
    let body = Rect { height: full.height.min(area.height.saturating_sub(2 + lines)), ..full };
    let footer = Rect { y: area.bottom().saturating_sub(1), height: 1, ..area };
    let status = Rect {
        x: 1,
        y: body.bottom(),
        width: area.width.saturating_sub(2),
        height: footer.y.saturating_sub(body.bottom()),
    };
    tabs(model, area, &mut painter);
    model.screen().draw(shell, body, &mut painter);
    if let Some(Overlay::Prompt(prompt)) = &shell.overlay {
        return prompt::draw(prompt, footer, &mut painter);
    }
    painter.paragraph(status, &text, style);
    let hints = match &shell.overlay {
        Some(Overlay::Picker(_)) => vec![("type", "to search"), ("↑↓", "choose"), ("⏎", "pick"), ("Esc", "back")],
        Some(_) => vec![("↑↓", "scroll"), ("Esc", "back")],
        None => hints(&model.places(), area.width),
    };
    let spans = hints.into_iter().flat_map(|(key, word)| {
        [Span::raw(format!(" {key}")).bold(), Span::styled(format!(" {word} "), theme.muted())]
    });
    painter.line(footer, spans.collect());
    match &shell.overlay {
        Some(Overlay::Picker(picker)) => picker::draw(picker, full, &mut painter),
        Some(Overlay::Help(scroll)) => help::draw(model, *scroll, &mut painter),
        _ => None,
    }
}

fn tab_label(tab: Tab) -> String {
    format!(" {} {tab:?} ", tab as usize + 1)
}

/// The tab at a column of the first line.
pub fn tab_at(column: u16) -> Option<Tab> {
    let mut end = 0;
    Tab::ALL.into_iter().find(|&tab| {
        end += tab_label(tab).width();
        usize::from(column) < end
    })
}

fn tabs(model: &Model, area: Rect, painter: &mut Painter) {
    let theme = painter.theme;
    let unit =
        Line::from_iter([Span::styled("b ", theme.muted()), Span::raw(model.shell.unit.name()).bold(), Span::raw(" ")]);
    let tab = |tab: Tab| {
        Span::styled(tab_label(tab), if tab == model.tab { Style::new().bold().reversed() } else { theme.muted() })
    };
    let (mut line, heading) = (Line::from_iter(Tab::ALL.map(tab)), model.screen().heading(theme));
    if line.width() + heading.width() + unit.width() < area.width.into() {
        line.spans.extend(heading.spans);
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
