//! The pieces that every screen is drawn with.

mod codes;
mod figure;
mod heat;
mod picture;
mod raster;
mod scroll;
mod sheet;
mod slider;
mod text;

pub use figure::canvas_of;
pub use heat::HeatLayout;
pub use picture::figure_areas;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Paragraph, Widget, Wrap};
pub use scroll::{Scroll, cycled};
pub use sheet::{Sheet, least_width, list_area};
pub use slider::{VALUE_WIDTH, is_on_track, knob_text, share_along};
pub use text::{bar, fitted, sparkline, squeezed, wrapped};

use super::Theme;
use super::session::Pinned;
use super::shell::Hidden;
use crate::data::printable;
use crate::report::Role;

/// A buffer and the theme to draw on it with. Everything is clipped to the buffer.
pub(super) struct Painter<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    /// The numbers that are not to be shown.
    pub hidden: &'a [Hidden],
    /// The ghost, until the figure that it belongs on has been drawn.
    pub pinned: Option<&'a Pinned>,
}

/// Whether a pane is large enough for its frame, its title and a line.
pub fn has_room(outer: Rect) -> bool {
    outer.width > 4 && outer.height > 2
}

/// An area without its first so many rows.
pub fn below(area: Rect, rows: u16) -> Rect {
    Rect { y: area.y + rows, height: area.height.saturating_sub(rows), ..area }
}

/// What stands for a hidden number.
pub const VEIL: &str = "?";

impl Painter<'_> {
    /// Whether the measure with this label is hidden, or a number in the row of a table with this name.
    pub fn hides(&self, name: &str) -> bool {
        let is_in_row = |own: &str| own.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        self.hidden.iter().any(|(own, label)| label.map_or_else(|| is_in_row(own), |label| label == name))
    }

    /// The text of a measure, unless that is hidden.
    pub fn veiled(&self, label: &str, text: String) -> String {
        if self.hides(label) { VEIL.into() } else { text }
    }

    /// The label of a line of a list, after a mark if it is selected. `is_lit` makes that stand out more.
    pub fn label(&mut self, line: Rect, label: String, is_selected: bool, is_lit: bool) {
        let (mark, style) = match (is_selected, is_lit) {
            (true, true) => ("▸", Style::new().bold().reversed()),
            (true, false) => ("▸", Style::new().bold()),
            (false, _) => (" ", Style::new()),
        };
        let mark = Span::styled(mark, self.theme.role(Role::Derived).bold());
        self.line(line, Line::from_iter([mark, Span::styled(label, style)]));
    }

    /// Writes spans on the first row of an area. Only the cells under them are touched.
    pub fn line(&mut self, area: Rect, line: Line) {
        let spans = line.spans.iter().map(|span| Span::styled(span.content.as_ref(), line.style.patch(span.style)));
        Line { alignment: line.alignment, ..spans.collect() }.render(area, self.buffer);
    }

    /// Writes text, which may be a user's, cut short with an ellipsis if it does not fit.
    pub fn text(&mut self, area: Rect, text: &str, style: Style) {
        self.line(area, Line::styled(fitted(text, area.width), style));
    }

    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style) {
        Paragraph::new(Span::styled(printable(text), style)).wrap(Wrap { trim: true }).render(area, self.buffer);
    }

    /// Draws a pane's frame, heavier when it has the focus, and returns its inside.
    pub fn pane(&mut self, area: Rect, title: Line, focused: bool) -> Rect {
        let (border, style) =
            if focused { (BorderType::Thick, Style::new()) } else { (BorderType::Rounded, self.theme.muted()) };
        let block = Block::bordered().border_type(border).border_style(style);
        let inner = block.inner(area);
        block.render(area, self.buffer);
        let spans = [Span::raw(" ")].into_iter().chain(title.spans).chain([Span::raw(" ")]);
        self.line(Rect { y: area.y, height: 1, ..inner }, Line::from_iter(spans).style(Style::reset().bold()));
        inner
    }

    /// Marks on a pane's frame that there are more lines above or below.
    pub fn scroll_marks(&mut self, outer: Rect, offset: usize, length: usize) {
        let below = length.saturating_sub(offset + usize::from(outer.height.saturating_sub(2)));
        self.more_marks(outer, &[(offset, '↑'), (below, '↓')]);
    }

    /// Marks on a pane's frame how many more there are in the direction of each arrow.
    pub fn more_marks(&mut self, outer: Rect, counts: &[(usize, char)]) {
        let text = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, arrow)| format!(" {arrow}{count}"))
            .collect::<String>();
        if !text.is_empty() {
            let foot = Rect { y: outer.bottom() - 1, height: 1, width: outer.width.saturating_sub(2), ..outer };
            self.line(foot, Line::styled(text + " more ", self.theme.muted()).right_aligned());
        }
    }
}
