//! Sending a frame as few bytes as will do, which over SSH is what a key's latency is made of.
//!
//! ratatui's backend addresses each run of cells absolutely and sets both colours at every change, which more than
//! doubles the bytes of a moving curve.

use std::fmt::Write as _;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use crate::tui::{Model, Theme, view};

const ATTRIBUTES: [(Modifier, &str); 4] =
    [(Modifier::BOLD, "1"), (Modifier::DIM, "2"), (Modifier::REVERSED, "7"), (Modifier::CROSSED_OUT, "9")];
/// The attributes that show on a space.
const ON_A_SPACE: Modifier = Modifier::REVERSED.union(Modifier::CROSSED_OUT);

/// What the terminal is showing.
pub struct Display {
    theme: Theme,
    shown: Option<(Buffer, Option<Position>)>,
}

/// The terminal's state while a frame is written.
#[derive(Default)]
struct Pen {
    bytes: String,
    at: Option<(u16, u16)>,
    colour: Color,
    background: Color,
    attributes: Modifier,
}

impl Display {
    pub fn new(theme: Theme) -> Self {
        Self { theme, shown: None }
    }

    /// Makes the next frame a whole one.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// What has changed, as one synchronised update, or nothing at all.
    pub fn frame(&mut self, model: &Model) -> String {
        let mut buffer = Buffer::empty(model.shell.area);
        let cursor = view(model, self.theme, &mut buffer);
        buffer
            .content
            .iter_mut()
            .filter(|cell| cell.symbol() == " " && cell.bg == Color::Reset && !cell.modifier.intersects(ON_A_SPACE))
            .for_each(Cell::reset);
        let mut pen = Pen::default();
        let (before, old_cursor) = self.shown.take().unwrap_or_else(|| {
            pen.bytes.push_str("\x1b[2J\x1b[?25l");
            (Buffer::empty(buffer.area), None)
        });
        for (x, y, cell) in before.diff(&buffer) {
            pen.put(x, y, cell);
        }
        if !pen.bytes.is_empty() || cursor != old_cursor {
            cursor.into_iter().for_each(|place| pen.go(place.x, place.y));
            let visibility = if cursor.is_some() == old_cursor.is_some() {
                ""
            } else if cursor.is_some() {
                "\x1b[?25h"
            } else {
                "\x1b[?25l"
            };
            pen.bytes = format!("\x1b[?2026h{}\x1b[m{visibility}\x1b[?2026l", pen.bytes);
        }
        self.shown = Some((buffer, cursor));
        pen.bytes
    }
}

/// The code of a colour. Those of a foreground start at 30, and those of a background at 40.
fn colour_code(colour: Color, first: u8) -> String {
    match colour {
        Color::Indexed(index @ ..8) => (first + index).to_string(),
        Color::Indexed(index @ ..16) => (first + 60 + index - 8).to_string(),
        Color::Indexed(index) => format!("{};5;{index}", first + 8),
        _ => (first + 9).to_string(),
    }
}

impl Pen {
    fn go(&mut self, x: u16, y: u16) {
        let _infallible = match self.at.replace((x, y)) {
            Some(at) if at == (x, y) => Ok(()),
            Some((column, row)) if row == y && column + 1 == x => write!(self.bytes, "\x1b[C"),
            Some((column, row)) if row == y && column < x => write!(self.bytes, "\x1b[{}C", x - column),
            _ => write!(self.bytes, "\x1b[{};{}H", y + 1, x + 1),
        };
    }

    fn put(&mut self, x: u16, y: u16, cell: &Cell) {
        self.go(x, y);
        let symbol = cell.symbol();
        if symbol != " " || cell.bg != self.background || (cell.modifier | self.attributes).intersects(ON_A_SPACE) {
            self.dress(cell);
        }
        self.bytes.push_str(symbol);
        // Terminals disagree on the width of some characters, so after a wide one the place is given afresh.
        self.at = (symbol.width() == 1 && symbol.chars().count() == 1).then_some((x + 1, y));
    }

    fn dress(&mut self, cell: &Cell) {
        let mut codes: Vec<String> = Vec::new();
        if !cell.modifier.contains(self.attributes) {
            codes.push("0".into());
            (self.colour, self.background, self.attributes) = (Color::Reset, Color::Reset, Modifier::empty());
        }
        codes.extend(
            ATTRIBUTES
                .iter()
                .filter(|(attribute, _)| (cell.modifier - self.attributes).contains(*attribute))
                .map(|(_, code)| code.to_string()),
        );
        codes.extend((cell.fg != self.colour).then(|| colour_code(cell.fg, 30)));
        codes.extend((cell.bg != self.background).then(|| colour_code(cell.bg, 40)));
        (self.colour, self.background, self.attributes) = (cell.fg, cell.bg, cell.modifier);
        if !codes.is_empty() {
            self.bytes += &format!("\x1b[{}m", codes.join(";"));
        }
    }
}
