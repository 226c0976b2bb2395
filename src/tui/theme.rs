//! Colours. The terminal's own foreground and background are kept, so that dark and light both work.

use ratatui::style::{Color, Modifier, Style};

use crate::report::Role;

/// The styles of everything on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    /// P, Q, derived quantities, what is muted, and errors; `None` for no colour.
    colours: Option<[Color; 5]>,
}

impl Theme {
    /// Strokes and weight only.
    pub const COLOURLESS: Self = Self { colours: None };
    /// For a terminal that has announced no more than 16 colours.
    pub const BASIC: Self = Self {
        colours: Some([Color::Indexed(6), Color::Indexed(5), Color::Indexed(2), Color::Indexed(8), Color::Indexed(1)]),
    };
    /// Middle tones that read on black and on white. Blue and orange stay apart in colour blindness.
    pub const RICH: Self = Self {
        colours: Some([
            Color::Indexed(33),
            Color::Indexed(166),
            Color::Indexed(134),
            Color::Indexed(244),
            Color::Indexed(167),
        ]),
    };

    /// The theme for the values of `NO_COLOR`, `TERM` and `COLORTERM`.
    pub fn announced(variable: impl Fn(&str) -> String) -> Self {
        if !variable("NO_COLOR").is_empty() {
            Self::COLOURLESS
        } else if ["256", "direct", "kitty", "alacritty", "ghostty"].iter().any(|sign| variable("TERM").contains(sign))
            || !variable("COLORTERM").is_empty()
        {
            Self::RICH
        } else {
            Self::BASIC
        }
    }

    fn colour(self, index: usize) -> Style {
        self.colours.map_or(Style::new(), |colours| Style::new().fg(colours[index]))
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
        (self == Self::RICH).then(|| Style::reset().fg(colours[0]).bg(colours[1]))
    }

    pub(super) fn error(self) -> Style {
        self.colour(4).add_modifier(Modifier::BOLD)
    }

    /// A number that is being recomputed.
    pub(super) fn stale(self) -> Style {
        self.muted().add_modifier(Modifier::CROSSED_OUT)
    }
}
