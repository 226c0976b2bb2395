//! The pieces that every screen is drawn with.

mod codes;
mod figure;
mod heat;
mod picture;
mod raster;
mod sheet;
mod slider;

pub use figure::canvas_of;
pub use heat::HeatLayout;
pub use picture::figure_areas;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Paragraph, Widget, Wrap};
pub use sheet::{Sheet, least_width};
pub use slider::{VALUE_WIDTH, knob_text, share_along};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Theme;
use super::model::Hidden;
use super::session::Pinned;
use crate::data::printable;
use crate::numeric::{Estimate, Method};
use crate::report::{shown, shown_wide};

/// Blocks from one eighth of a cell high to a whole one.
const RISING: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The selected line of a list, and the first line in view.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    pub index: usize,
    pub offset: usize,
}

impl Scroll {
    /// Scrolls as little as will show the selection, and the line before it, which may be its heading.
    pub fn reveal(&mut self, length: usize, height: usize) {
        self.index = self.index.min(length.saturating_sub(1));
        let context = usize::from(height > 2);
        self.offset = self
            .offset
            .min(self.index.saturating_sub(context))
            .max((self.index + 1).saturating_sub(height))
            .min(length.saturating_sub(height));
    }
}

/// A buffer and the theme to draw on it with. Everything is clipped to the buffer.
pub(super) struct Painter<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    /// The numbers that are not to be shown.
    pub hidden: &'a [Hidden],
    /// The ghost, until the figure that it belongs on has been drawn.
    pub pinned: Option<&'a Pinned>,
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

/// Text that is safe to show, cut to a width with an ellipsis.
pub fn fitted(text: &str, width: u16) -> String {
    let text = printable(text);
    if text.width() <= width.into() {
        return text.into();
    }
    let mut used = 1;
    let kept = text.chars().take_while(|c| {
        used += c.width().unwrap_or(0);
        used <= width.into()
    });
    kept.chain((width > 0).then_some('…')).collect()
}

/// Text that is safe to show, broken at spaces into lines of a width. A word that is wider is broken too.
pub fn wrapped(text: &str, width: u16) -> Vec<String> {
    let (text, mut lines) = (printable(text), Vec::<String>::new());
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut().filter(|line| line.width() + word.width() < width.into()) {
            Some(line) => *line += &format!(" {word}"),
            None if word.width() <= width.into() => lines.push(word.into()),
            None => {
                let each = (usize::from(width) * word.chars().count() / word.width()).max(1);
                lines.extend(word.chars().collect::<Vec<_>>().chunks(each).map(String::from_iter));
            }
        }
    }
    lines
}

/// A result in a width. Spaces go first and then digits; a number is never cut.
pub fn squeezed(estimate: &Estimate, width: u16) -> String {
    let candidates = (1..=4).rev().flat_map(|digits| {
        // A value rounded more coarsely than its standard error must not stand beside it, and gets a tilde.
        let text = match estimate {
            Estimate::Finite { value, method: Method::Statistical, .. } if digits < 4 => {
                let full = shown(estimate, 4);
                let bare = full.split(' ').next().filter(|bare| bare.len() <= digits + 2);
                format!("~{}", bare.map_or_else(|| shown_wide(*value, digits), String::from))
            }
            _ => shown(estimate, digits),
        };
        let tight = text.replace("≈ ", "≈").replace(" ± ", "±").replace("undefined", "undef");
        let bare = ["≈", "±", "-", "~"]
            .iter()
            .fold(tight.clone(), |text, sign| text.replace(&format!("{sign}0."), &format!("{sign}.")));
        [text, tight, bare]
    });
    candidates.into_iter().find(|text| text.width() <= width.into()).unwrap_or("…".into())
}

/// One block for each height from 0 to 1, with a space for 0.
pub fn sparkline(heights: impl IntoIterator<Item = f64>) -> String {
    heights
        .into_iter()
        .map(|height| if height > 0.004 { RISING[((height * 8.0).round() as usize).clamp(1, 8) - 1] } else { ' ' })
        .collect()
}

/// A bar that fills a share of a width, to half a cell. It is lower than its row, so that stacked bars stay apart.
pub fn bar(share: f64, width: u16) -> String {
    let halves = ((share * f64::from(width) * 2.0).round() as usize).max(usize::from(share > 0.0));
    "▄".repeat(halves / 2) + ["", "▖"][halves % 2]
}
