//! A pane that holds a picture.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::figure::legend;
use super::{Painter, below, fitted, wrapped};
use crate::report::Picture;

/// Where a picture's figures go, side by side.
pub fn figure_areas(picture: &Picture, area: Rect) -> Vec<Rect> {
    Layout::horizontal(picture.figures.iter().map(|_| Constraint::Fill(1))).spacing(1).split(area).to_vec()
}

impl Painter<'_> {
    /// Draws the pane with the picture's title, some marks after it and its legend, and returns the inside. A picture
    /// with no figure has its reason written there instead.
    pub fn picture_frame(&mut self, picture: &Picture, outer: Rect, marks: &[&str], focused: bool) -> Option<Rect> {
        let haunted = self.pinned.and_then(|own| own.under(picture));
        let (theme, first) = (self.theme, haunted.as_ref().or(picture.figures.first()));
        let logs = first
            .iter()
            .flat_map(|figure| [(figure.x.log, " log x"), (figure.y.log, " log y")])
            .filter(|(is_log, _)| *is_log);
        let marks = logs
            .map(|(_, mark)| mark)
            .chain(marks.iter().copied())
            .map(|mark| Span::styled(mark, theme.muted().not_bold()));
        let title: Line =
            [Span::raw(fitted(&picture.title, outer.width.saturating_sub(6)))].into_iter().chain(marks).collect();
        let key = first.filter(|_| picture.figures.len() == 1).map(|figure| legend(figure, theme)).unwrap_or_default();
        let fits = key.width() + title.to_string().width() + 6 <= outer.width.into();
        let area = self.pane(outer, title, focused);
        if fits {
            self.line(Rect { y: outer.y, height: 1, width: area.width - 1, ..area }, key.right_aligned());
        }
        if first.is_none() {
            self.paragraph(
                area.inner(Margin::new(2, area.height / 3)),
                picture.caption.as_deref().unwrap_or_default(),
                theme.muted(),
            );
        }
        let lines: Vec<String> = picture
            .card
            .iter()
            .filter(|_| self.hidden.is_empty())
            .flat_map(|text| wrapped(text, area.width.saturating_sub(2)))
            .collect();
        lines
            .iter()
            .zip(area.inner(Margin::new(1, 0)).rows())
            .for_each(|(text, line)| self.text(line, text, Style::new()));
        let used = lines.len().min(area.height.into()) as u16;
        first.filter(|_| used == 0 || area.height - used > 4 + used / 2).map(|_| below(area, used))
    }

    /// Draws a picture's figures in one area and its caption in another, with the cursor on the first figure.
    pub fn figures(&mut self, picture: &Picture, area: Rect, caption: Rect, cursor: Option<f64>) {
        for ((figure, area), index) in picture.figures.iter().zip(figure_areas(picture, area)).zip(0..) {
            let haunted = self.pinned.and_then(|own| own.under(picture)).filter(|_| index == 0);
            self.pinned.take_if(|_| haunted.is_some());
            self.figure(haunted.as_ref().unwrap_or(figure), area, cursor.filter(|_| index == 0));
        }
        // A caption may spell out a hidden number.
        let text = picture.caption.as_deref().filter(|_| self.hidden.is_empty()).unwrap_or_default();
        self.line(caption, Line::raw(fitted(text, caption.width)).centered());
    }

    /// Draws a pane with a picture's figures and caption, and nothing else.
    pub fn plain_picture(&mut self, picture: &Picture, outer: Rect, focused: bool) {
        if let Some(area) = self.picture_frame(picture, outer, &[], focused) {
            let [figures, caption] =
                Layout::vertical([Constraint::Fill(1), Constraint::Length(picture.caption.is_some().into())])
                    .areas(area);
            self.figures(picture, figures, caption, None);
        }
    }
}
