//! The Edit pane: a slider or a bar for each number.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::analysis::Varied;
use crate::lang::{Knob, Spec};
use crate::tui::explore::edit::{Control, Row};
use crate::tui::explore::{Explore, Pane};
use crate::tui::widgets::{Painter, VALUE_WIDTH, below, fitted, knob_text};

impl Explore {
    /// The columns of the sliders, within the pane's inside.
    pub(in crate::tui::explore) fn track(&self, area: Rect) -> Rect {
        let names = self.rows.iter().take(200).filter(|row| row.side().is_some()).filter_map(|row| match row {
            Row::Knob { depth, knob, .. } => Some(knob.name.width() + depth.min(&3)),
            _ => None,
        });
        let name_width =
            (names.max().unwrap_or(0).max(if area.width > 30 { 9 } else { 5 }) as u16).min(area.width * 2 / 5);
        let x = area.x + 3 + name_width;
        Rect { x, width: area.right().saturating_sub(x + VALUE_WIDTH + 1), ..area }
    }

    pub(super) fn draw_edit(&self, outer: Rect, painter: &mut Painter) {
        let area = painter.pane(outer, "Edit".into(), self.focus == Pane::Edit);
        let (track, theme) = (self.track(area), painter.theme);
        for ((index, row), line) in self.rows.iter().enumerate().skip(self.edit.offset).zip(area.rows()) {
            let (is_selected, style) =
                (index == self.edit.index, row.side().map_or(Style::new(), |side| theme.side(side)));
            let emphasis = if is_selected { Style::new().bold() } else { Style::new() };
            let mark = Span::styled(if is_selected { "▸" } else { " " }, style.bold());
            match row {
                Row::Blank => {}
                Row::Heading { side: Some(side), depth: 0, text, .. } => {
                    let text = Span::raw(fitted(text, line.width.saturating_sub(4))).bold();
                    painter
                        .line(line, Line::from_iter([mark, Span::styled(["P  ", "Q  "][*side], style.bold()), text]));
                }
                Row::Heading { side: None, text, .. } => painter.text(line, &format!(" {text}"), theme.muted()),
                Row::Heading { depth, text, .. } => {
                    painter.text(line, &format!("{}└ {text}", " ".repeat(*depth.min(&3))), style)
                }
                Row::Fact(_, text) => painter.text(line, &format!("  {text}"), theme.muted()),
                Row::Knob { control, depth, knob } => {
                    let name = fitted(&format!("{}{}", " ".repeat(*depth.min(&3)), knob.name), track.x - area.x - 3);
                    painter.line(line, Line::from_iter([mark, Span::raw(" "), Span::styled(name, emphasis)]));
                    painter.slider(knob, track.intersection(line), style);
                    let value = self.value_text(*control, knob);
                    let lit = if is_selected && self.focus == Pane::Edit { emphasis.reversed() } else { emphasis };
                    painter.line(line, Line::from_iter([Span::styled(value, lit), Span::raw(" ")]).right_aligned());
                }
            }
        }
        painter.scroll_marks(outer, self.edit.offset, self.rows.len());
        let used = self.rows.len().min(1000) as u16 + 1;
        self.draw_about(below(area, used).inner(Margin::new(1, 0)), painter);
    }

    /// What each side's family is, where there is room to say so.
    fn draw_about(&self, mut area: Rect, painter: &mut Painter) {
        let mut families: Vec<_> = self
            .document
            .specs
            .iter()
            .filter_map(|spec| if let Spec::Family(family, _) = spec { Some(family) } else { None })
            .collect();
        families.dedup();
        for family in families {
            let texts = [format!("{}: {}", family.name, family.summary), format!("∝ {}", family.formula)];
            let heights = texts.each_ref().map(|text| text.width().div_ceil(usize::from(area.width.max(8) - 5)) as u16);
            if heights.iter().sum::<u16>() > area.height {
                return;
            }
            for (text, height) in texts.iter().zip([heights[0], heights[1] + 1]) {
                painter.paragraph(area, text, painter.theme.muted());
                area = below(area, height);
            }
        }
    }

    fn value_text(&self, control: Control, knob: &Knob) -> String {
        let locked =
            matches!(control, Control::Varied(Varied::Knob(side, index)) if self.document.locks[side].contains(&index));
        if control == Control::Varied(Varied::Bandwidth) && self.document.options.bandwidth.is_none() {
            return "auto".into();
        }
        let text = knob_text(knob, usize::from(VALUE_WIDTH) - usize::from(locked));
        if locked { format!("!{text}") } else { text }
    }
}
