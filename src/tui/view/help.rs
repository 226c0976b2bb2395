//! The help, written from the keymap and the table of commands.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Clear, Widget};

use crate::tui::keymap::{KEYMAP, Place, bindings};
use crate::tui::widgets::{Painter, wrapped};
use crate::tui::{COMMANDS, Model};

const KEY_WIDTH: u16 = 24;

const SIGNS: [(&str, &str); 8] = [
    ("0.3740", "exact: a closed form or a finite sum"),
    ("≈ 0.3740", "numeric, and right in every digit shown"),
    ("2.04 ± 0.03", "estimated from a sample, with its standard error"),
    ("~2.04", "the same, where the error has no room; select it to read that"),
    ("∞, undefined", "select it to read why"),
    ("unknown", "we could not vouch for a number, so there is none"),
    ("struck through", "out of date, and being computed"),
    ("χ²", "is ∫(p − q)²/q here; some books halve it"),
];

/// Each line's key and text; a heading has no text. The keys of the pane in focus come first.
fn lines(model: &Model, width: u16) -> Vec<(String, String)> {
    let mut places: Vec<Place> = model.places();
    KEYMAP.iter().for_each(|binding| places.extend(Some(binding.place).filter(|place| !places.contains(place))));
    let keys = places
        .iter()
        .map(|place| (place.title(), bindings(&[*place]).map(|binding| (binding.written, binding.help)).collect()));
    let commands = COMMANDS.iter().map(|command| (command.usage, command.help)).collect();
    let sections = keys.chain([("Reading the numbers", SIGNS.to_vec()), ("Commands, after :", commands)]);
    let mut lines: Vec<(String, String)> = Vec::new();
    for (title, entries) in sections {
        lines.extend((!lines.is_empty()).then(Default::default));
        lines.push((title.into(), String::new()));
        for (key, text) in entries {
            let keys = [format!("  {key}")].into_iter().chain(std::iter::repeat(String::new()));
            lines.extend(
                keys.zip(wrapped(text, width.saturating_sub(KEY_WIDTH + 6)).iter().map(|line| format!(" {line}"))),
            );
        }
    }
    lines
}

fn frame(model: &Model) -> Rect {
    let body = model.shell.room();
    Rect { x: body.width.saturating_sub(110) / 2, width: body.width.min(110), ..body }
}

/// How many lines of the help do not fit.
pub fn help_overflow(model: &Model) -> usize {
    lines(model, frame(model).width).len().saturating_sub(frame(model).height.saturating_sub(2).into())
}

pub fn draw(model: &Model, scroll: usize, painter: &mut Painter) -> Option<Position> {
    let outer = frame(model);
    Clear.render(outer, painter.buffer);
    let (inside, lines) = (painter.pane(outer, "Help".into(), true), lines(model, outer.width));
    for ((key, text), line) in lines.iter().skip(scroll).zip(inside.rows()) {
        painter.text(
            line,
            &format!(" {key}"),
            if text.is_empty() { painter.theme.side(0).bold() } else { Style::new().bold() },
        );
        painter.text(
            Rect { x: line.x + KEY_WIDTH + 1, width: line.width.saturating_sub(KEY_WIDTH + 1), ..line },
            text,
            Style::new().not_bold(),
        );
    }
    if !inside.is_empty() {
        painter.scroll_marks(outer, scroll, lines.len());
    }
    None
}
