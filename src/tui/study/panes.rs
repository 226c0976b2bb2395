//! Laying out and drawing a study.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;

use super::Study;
use crate::analysis::study::{Finding, List, Topic};
use crate::numeric::Method;
use crate::tui::Theme;
use crate::tui::shell::Shell;
use crate::tui::widgets::{Painter, Sheet, bar, fitted, has_room, least_width, list_area, squeezed};

impl Study {
    /// The area of each list, and then that of the picture.
    pub(super) fn layout(&self, shell: &Shell, body: Rect) -> [Rect; 4] {
        let (mut panes, full) = ([Rect::default(); 4], shell.body());
        let halves = |area, left: u16| Layout::horizontal([Constraint::Length(left), Constraint::Fill(1)]).areas(area);
        if shell.zoomed || full.width < 72 || full.height < 10 {
            panes[self.focus] = body;
        } else if matches!(self.topic(), Some(Topic::Model(_))) {
            let stack =
                |area| Layout::vertical([Constraint::Fill(1), Constraint::Length(full.height * 9 / 20)]).areas(area);
            let [left, right] = halves(body, (body.width * 2 / 5).min(48));
            ([panes[0], panes[1]], [panes[3], panes[2]]) = (stack(left), stack(right));
            // A short screen shows the features or the plot, and gives the measures their room.
            if full.height < 18 {
                let shows_features = self.focus == 2 || self.focus != 3 && shell.watched.as_deref() == Some("list3");
                [panes[0], panes[1]] = Layout::vertical([Constraint::Length(6), Constraint::Fill(1)]).areas(left);
                [panes[2], panes[3]] = if shows_features { [right, Rect::ZERO] } else { [Rect::ZERO, right] };
            }
        } else if self.shown.picture.is_some() {
            let [left, right] = halves(body, body.width * 11 / 20);
            let height = |list: usize, frame: usize| {
                Constraint::Length(
                    (self.shown.lists[list].lines.len() + frame).min(usize::from(full.height) * 2 / 5) as u16
                )
            };
            [panes[0], panes[1], panes[2]] =
                Layout::vertical([height(0, 2), height(1, 3), Constraint::Fill(1)]).areas(left);
            panes[3] = right;
        } else {
            let is_text = matches!(self.topic(), Some(Topic::Near(..)));
            [panes[0], panes[1]] =
                halves(body, if is_text { (body.width * 2 / 5).max(38) } else { body.width * 3 / 5 });
        }
        panes
    }

    pub(super) fn draw_panes(&self, shell: &Shell, body: Rect, painter: &mut Painter) {
        let panes = self.layout(shell, body);
        if self.shown.lists.is_empty() && has_room(body) {
            painter.pane(body, "computing…".into(), true);
        }
        for (index, (list, outer)) in
            self.shown.lists.iter().zip(panes).enumerate().filter(|(_, (_, outer))| has_room(*outer))
        {
            let (focused, area) = (index == self.focus, lines_area(list, outer));
            painter.pane(outer, fitted(&list.title, outer.width - 4).into(), focused);
            let leads = index == 0 && self.shown.picture.is_none();
            let sheet = sheet(list, area.width, painter.theme);
            painter.sheet(&sheet, outer, area, self.scrolls[index], focused || leads, focused);
            if list.lines.is_empty() {
                painter.paragraph(area.inner(Margin::new(1, 0)), &self.shown.notes.join("; "), painter.theme.muted());
            }
        }
        if let Some(picture) = self.shown.picture.as_ref().filter(|_| has_room(panes[3])) {
            painter.plain_picture(picture, panes[3], self.focus == 3);
        }
    }
}

/// Where the lines of a list are, within its pane.
pub(super) fn lines_area(list: &List, outer: Rect) -> Rect {
    list_area(outer, list.headings.iter().any(|own| !own.is_empty()))
}

fn sheet(list: &List, width: u16, theme: Theme) -> Sheet {
    let least = list.lines.iter().map(|line| least_width(&line.name)).max().unwrap_or(0);
    let gap = if width >= 40 + least { 2 } else { 1 };
    let widest = |column: usize| {
        let cells = || list.lines.iter().filter_map(|line| line.cells.get(column));
        let most = if column == 0 || width >= 70 { 15 } else { 10 };
        let has_errors = cells().any(|cell| cell.method() == Some(Method::Statistical));
        let needed = cells().map(|cell| squeezed(cell, if has_errors { most } else { 9 }).chars().count()).max();
        needed.unwrap_or(0).max(list.headings[column].len()) as u16 + gap
    };
    let mut columns: Vec<_> =
        (0..list.headings.len()).map(|own| (list.headings[own], widest(own), Style::new())).collect();
    // The last numbers give way to the class that a name ends in.
    while columns.len() > 1 && least + 2 + columns.iter().map(|column| column.1).sum::<u16>() > width {
        columns.pop();
    }
    let names = list.lines.iter().map(|line| line.name.chars().count().min(30) as u16 + 2).max().unwrap_or(0);
    let bars = width.saturating_sub(names + columns.iter().map(|column| column.1).sum::<u16>() + 2);
    let has_bars = bars >= 3 && list.lines.iter().any(|line| line.bar.is_some());
    let line = |line: &Finding| {
        let cells = line.cells.iter().zip(&columns).map(|(cell, column)| squeezed(cell, column.1 - gap));
        let bar =
            line.bar.filter(|_| has_bars).map(|share| format!("{:1$}", bar(share, bars - 1), usize::from(bars - 1)));
        (line.name.clone(), cells.chain(bar).collect())
    };
    let lines = list.lines.iter().map(line).collect();
    columns.extend(has_bars.then_some(("", bars + 1, theme.side(0))));
    Sheet { columns, lines }
}
