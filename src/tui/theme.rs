//! Colours. The terminal's own foreground and background are kept, so that dark and light both work.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

use crate::report::Role;

/// The styles of everything on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    /// P, Q, derived quantities, what is muted, and errors; `None` for no colour.
    colours: Option<[u8; 5]>,
    /// A foreground and a background of its own.
    page: Option<[u8; 2]>,
    pub(super) is_ascii: bool,
    pub(super) is_thick: bool,
}

impl Theme {
    /// Strokes and weight only.
    pub const COLOURLESS: Self = Self { colours: None, page: None, is_ascii: false, is_thick: false };
    /// For a terminal that has announced no more than 16 colours. Blue and red stay apart in colour blindness.
    pub const BASIC: Self = Self { colours: Some([12, 1, 6, 8, 1]), ..Self::COLOURLESS };
    /// Middle tones that read on black and on white, and stay apart in colour blindness.
    pub const RICH: Self = Self { colours: Some([33, 166, 133, 244, 167]), ..Self::COLOURLESS };
    const ON_BLACK: Self = Self { colours: Some([51, 226, 213, 250, 210]), page: Some([231, 16]), ..Self::COLOURLESS };
    const ON_WHITE: Self = Self { colours: Some([21, 166, 89, 240, 124]), page: Some([16, 231]), ..Self::COLOURLESS };
    /// Those that can be asked for, each with its name and what it is for.
    pub const NAMED: [(Self, &str, &str); 5] = [
        (Self::ON_BLACK, "contrast", "high contrast, on black"),
        (Self::ON_WHITE, "contrast-light", "high contrast, on white, for a bright room"),
        (Self::RICH, "rich", "256 colours, on the terminal's own background"),
        (Self::BASIC, "basic", "16 colours"),
        (Self::COLOURLESS, "none", "strokes and weight only"),
    ];

    /// The theme for the values of `NO_COLOR`, `TERM` and `COLORTERM`.
    pub fn announced(variable: impl Fn(&str) -> String) -> Self {
        let term = variable("TERM");
        if !variable("NO_COLOR").is_empty() || Self::is_plain(&term) && term != "linux" {
            Self::COLOURLESS
        } else if ["256", "direct", "kitty", "alacritty", "ghostty"].iter().any(|sign| term.contains(sign))
            || !variable("COLORTERM").is_empty()
        {
            Self::RICH
        } else {
            Self::BASIC
        }
    }

    /// Whether a type of terminal is known to have no braille.
    pub fn is_plain(term: &str) -> bool {
        ["linux", "dumb", "vt100", "vt102", "vt220"].contains(&term)
    }

    pub(super) fn with_strokes(self, is_ascii: bool, is_thick: bool) -> Self {
        Self { is_ascii, is_thick, ..self }
    }

    /// A high-contrast theme in 16 colours, on a terminal that announces no more.
    pub(super) fn within(self, announced: Self) -> Self {
        match self {
            _ if announced.colours != Self::BASIC.colours => self,
            Self::ON_BLACK => Self { colours: Some([14, 11, 13, 7, 9]), page: Some([15, 0]), ..self },
            Self::ON_WHITE => Self { colours: Some([4, 1, 0, 8, 1]), page: Some([0, 15]), ..self },
            _ => self,
        }
    }

    /// Gives the theme's own foreground and background to the cells that have the terminal's.
    pub(super) fn lay_page(self, buffer: &mut Buffer) {
        let Some([ink, paper]) = self.page.map(|page| page.map(Color::Indexed)) else { return };
        for cell in &mut buffer.content {
            cell.fg = if cell.fg == Color::Reset { ink } else { cell.fg };
            cell.bg = if cell.bg == Color::Reset { paper } else { cell.bg };
        }
    }

    fn colour(self, index: usize) -> Style {
        self.colours.map_or(Style::new(), |colours| Style::new().fg(Color::Indexed(colours[index])))
    }

    pub(super) fn has_colour(self) -> bool {
        self.colours.is_some()
    }

    pub(super) fn role(self, role: Role) -> Style {
        match role {
            Role::P => self.colour(0),
            Role::Q => self.colour(1),
            Role::Derived => self.colour(2),
            Role::Draws | Role::Guide => self.muted(),
        }
    }

    pub(super) fn side(self, side: usize) -> Style {
        self.role(Role::of_side(side))
    }

    pub(super) fn muted(self) -> Style {
        if self.has_colour() { self.colour(3) } else { Style::new().add_modifier(Modifier::DIM) }
    }

    /// A cell of a heat map, of a darkness from 0 to 1, unless there are too few colours for that. It has its own
    /// foreground and background, so it is the same on a dark terminal and on a light one.
    pub(super) fn heat(self, darkness: f64, is_negative: bool) -> Option<Style> {
        const RAMPS: [[u8; 9]; 2] =
            [[255, 189, 153, 117, 75, 33, 26, 25, 18], [255, 224, 223, 216, 215, 208, 166, 130, 88]];
        let step = (darkness * 8.0).round() as usize;
        let colours = [if step < 6 { 16 } else { 231 }, RAMPS[usize::from(is_negative)][step]].map(Color::Indexed);
        self.colours.is_some_and(|own| own[0] > 15).then(|| Style::reset().fg(colours[0]).bg(colours[1]))
    }

    pub(super) fn error(self) -> Style {
        self.colour(4).add_modifier(Modifier::BOLD)
    }

    /// A number that is being recomputed.
    pub(super) fn stale(self) -> Style {
        self.muted().add_modifier(Modifier::CROSSED_OUT)
    }
}
