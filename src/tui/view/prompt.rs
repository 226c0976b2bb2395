//! The line being typed, with a mistake or the completions under it.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Widget};
use tui_input::Input;
use unicode_width::UnicodeWidthStr;

use crate::tui::command;
use crate::tui::overlay::{Prompt, Purpose};
use crate::tui::widgets::Painter;

/// Draws a label and an input on one line, and returns the cursor and how far the text has scrolled.
pub fn input_line(label: &str, input: &Input, line: Rect, painter: &mut Painter) -> (Position, usize) {
    painter.text(line, label, Style::new().bold());
    let start = (label.width() as u16).min(line.width / 2);
    let field = Rect { x: line.x + start, width: line.width - start, height: 1, ..line };
    let scroll = input.visual_scroll(usize::from(field.width.max(1) - 1));
    let mut skipped = 0;
    let visible = input.value().chars().skip_while(|&c| {
        skipped += unicode_width::UnicodeWidthChar::width(c).unwrap_or(0);
        scroll > 0 && skipped <= scroll
    });
    Paragraph::new(crate::data::printable(&visible.take(field.width.into()).collect::<String>()).into_owned())
        .render(field, painter.buffer);
    (Position::new(field.x + input.visual_cursor().saturating_sub(scroll) as u16, field.y), scroll)
}

pub fn draw(prompt: &Prompt, footer: Rect, painter: &mut Painter) -> Option<Position> {
    let (theme, text) = (painter.theme, prompt.input.value());
    let message = prompt.fault.as_ref().map(ToString::to_string);
    let span =
        prompt.fault.as_ref().and_then(|fault| fault.span.clone()).filter(|span| text.get(span.clone()).is_some());
    let caret_end = span.as_ref().map_or(0, |span| prompt.label.width() + text[..span.end].width() + 2);
    // A message that does not fit after its caret gets lines of its own.
    let extra =
        message.as_ref().filter(|message| caret_end + message.width() >= footer.width.into()).map_or(0, |message| {
            (message.width().div_ceil(usize::from(footer.width.max(20)) - 10).min(3) as u16 - u16::from(span.is_none()))
                .min(footer.y.saturating_sub(1))
        });
    let area =
        Rect { x: 1, y: footer.y.saturating_sub(1 + extra), width: footer.width.saturating_sub(1), height: 2 + extra };
    Clear.render(Rect { x: 0, width: footer.width, ..area }.intersection(painter.buffer.area), painter.buffer);
    let (cursor, scroll) = input_line(&prompt.label, &prompt.input, area, painter);
    let under = Rect { y: area.y + 1, height: 1 + extra, ..area };
    match (message, span) {
        (Some(message), Some(span)) => {
            let indent =
                (prompt.label.width() + text[..span.start].width()).saturating_sub(scroll).min(under.width.into());
            let carets = " ".repeat(indent) + &"^".repeat(text[span].width().clamp(1, 200));
            painter.line(
                under,
                Line::styled(if extra == 0 { format!("{carets} {message}") } else { carets }, theme.error()),
            );
            painter.paragraph(Rect { y: under.y + 1, height: extra, ..under }, &message, theme.error());
        }
        (Some(message), None) => painter.paragraph(under, &message, theme.error()),
        _ if prompt.purpose != Purpose::Command => painter.text(under, &prompt.hint, theme.muted()),
        _ => painter.line(under, candidates(prompt, painter)),
    }
    Some(cursor)
}

/// What Tab would go through, or else how the command is used.
fn candidates(prompt: &Prompt, painter: &Painter) -> Line<'static> {
    let (text, muted) = (prompt.input.value(), painter.theme.muted());
    let (words, chosen) = match &prompt.cycle {
        Some((_, words, index)) if words.len() > 1 => (words.clone(), Some(*index)),
        _ => (command::completions(text).1, None),
    };
    if words.is_empty() || text.ends_with(')') {
        let own = command::COMMANDS.iter().find(|command| command.name() == command::verb(text));
        return Line::styled(
            own.map(|command| format!("{}: {}", command.usage, command.help)).unwrap_or_default(),
            muted,
        );
    }
    let spans = words.iter().enumerate().skip(chosen.unwrap_or(0).saturating_sub(3)).flat_map(|(index, word)| {
        let word = word.trim_end_matches([' ', '(', '=']).to_owned();
        [Span::styled(word, if Some(index) == chosen { Style::new().reversed() } else { muted }), Span::raw("  ")]
    });
    [Span::raw("Tab ").bold()].into_iter().chain(spans).collect()
}
