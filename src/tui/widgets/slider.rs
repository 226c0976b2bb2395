//! A number that can be turned: its slider and its value.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Painter, bar};
use crate::lang::{Knob, Scale};
use crate::numeric::decimal::{brief, rounded};

/// The room for the value after a slider.
pub const VALUE_WIDTH: u16 = 7;

/// How far along some cells a column is, from the middle of the first to the middle of the last.
pub fn share_along(area: Rect, column: u16) -> f64 {
    ((f64::from(column) - f64::from(area.x)) / f64::from(area.width.max(2) - 1)).clamp(0.0, 1.0)
}

/// Whether a click in a column takes hold of a slider. The cell past either end counts.
pub fn is_on_track(track: Rect, column: u16) -> bool {
    (track.left().saturating_sub(1)..=track.right()).contains(&column)
}

/// A typed or stepped value is shown whole where it fits, and a computed one to four digits.
pub fn knob_text(knob: &Knob, room: usize) -> String {
    let most = match knob.scale {
        Scale::Share => 3,
        _ if rounded(knob.value, 6) == knob.value => 6,
        _ => 4,
    };
    let mut texts = (1..=most).rev().map(|digits| brief(knob.value, digits));
    texts.find(|text| text.len() <= room).unwrap_or(brief(knob.value, 1))
}

impl Painter<'_> {
    pub fn slider(&mut self, knob: &Knob, track: Rect, style: Style) {
        let share = knob.share_of(knob.range(), knob.value);
        if knob.scale == Scale::Share {
            return self.line(track, Line::styled(bar(share, track.width), style));
        }
        let before = (share * f64::from(track.width.max(1) - 1)).round() as usize;
        let after = usize::from(track.width).saturating_sub(before + 1);
        let spans =
            [Span::styled("━".repeat(before) + "●", style), Span::styled("─".repeat(after), self.theme.muted())];
        self.line(track, Line::from_iter(spans));
    }
}
