//! The Sample pane: running values closing on the true ones.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::analysis::explore::Running;
use crate::analysis::plot::extent;
use crate::info::Unit;
use crate::numeric::decimal::grouped;
use crate::report::{Axis, Figure, Role, Trace};
use crate::tui::explore::{Explore, Pane};
use crate::tui::widgets::{Painter, VEIL, sparkline, squeezed};

impl Explore {
    pub(super) fn draw_sample(&self, outer: Rect, unit: Unit, painter: &mut Painter) {
        let (theme, drawing) = (painter.theme, self.drawing);
        let source = Span::styled(["P", "Q"][drawing.side], theme.side(drawing.side).bold());
        let title = Line::from_iter([Span::raw("Sample "), source, Span::raw(if self.streaming { " ▶" } else { "" })]);
        let area = painter.pane(outer, title, self.focus == Pane::Sample);
        let area = if area.width > 24 { area.inner(ratatui::layout::Margin::new(1, 0)) } else { area };
        let (ticket, progress) = &self.shown.progress;
        let stale = *ticket < self.changed.max(self.redrawn);
        let count = format!("{} draw{}", grouped(drawing.count as u64), if drawing.count == 1 { "" } else { "s" });
        let heading = [" · ", " "].map(|dot| format!("{count}{dot}seed {}", drawing.seed));
        let heading = &heading[usize::from(heading[0].width() > area.width.into())];
        painter.text(area, heading, Style::new());
        let newest =
            progress.newest.as_ref().filter(|_| !stale).map(|text| format!("newest {}", crate::data::printable(text)));
        let beside = newest.as_ref().is_some_and(|text| text.width() + heading.width() + 2 <= area.width.into());
        let under = !beside && area.height < 7 && area.height > 4;
        if let Some(text) = newest.filter(|_| beside || under) {
            painter.line(
                Rect { y: area.y + u16::from(under), height: 1, ..area },
                Line::styled(text, theme.muted()).right_aligned(),
            );
        }
        let each = ((area.height - 1) / 3).max(1);
        let top = |index: u16| area.y + 1 + u16::from(under) + index * each;
        for (running, index) in progress.rows.iter().zip(0..) {
            let room = Rect { y: top(index), height: each, ..area }.intersection(area);
            draw_running(running, room, unit, if stale { theme.stale() } else { Style::new() }, painter);
        }
        if each == 1
            && let Some(last) = progress.rows.last()
        {
            let line = Rect { y: top(progress.rows.len() as u16), height: 1, ..area }.intersection(area);
            painter.text(line, &distances(last, area.width), theme.role(Role::Derived));
        }
    }
}

/// How far a running value was from the true one, from the first draws to the last.
fn distances(running: &Running, width: u16) -> String {
    let truth =
        running.truth.value().filter(|truth| truth.is_finite()).or(running.history.last().copied()).unwrap_or(0.0);
    let gaps: Vec<f64> = running.history.iter().map(|value| (value - truth).abs()).collect();
    let most = gaps.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let columns = (0..usize::from(width)).filter_map(|column| gaps.get(column * gaps.len() / usize::from(width)));
    sparkline(columns.map(|gap| (gap / most).max(0.1)))
}

fn draw_running(running: &Running, area: Rect, unit: Unit, style: Style, painter: &mut Painter) {
    let (theme, about) = (painter.theme, running.about);
    if painter.hides(about.label) {
        return painter.text(area, &format!("{} {VEIL}", about.label), Style::new());
    }
    let text =
        |estimate: &crate::numeric::Estimate, width: u16| squeezed(&unit.convert(estimate.clone(), about.power), width);
    let arrow = if area.width < 26 && area.height == 1 { "→" } else { " → " };
    let truth = format!("{arrow}{}", text(&running.truth, 7).trim_start_matches(['≈', ' ']));
    let beside = area.height == 1 || area.width >= 34;
    let room =
        |label: &str| area.width.saturating_sub(label.len() as u16 + 1 + if beside { truth.width() as u16 } else { 0 });
    let label = match about.key {
        "total_variation" => "TV",
        "entropy"
            if !text(&running.value, room(about.label)).contains('±')
                && text(&running.value, room("H")).contains('±') =>
        {
            "H"
        }
        _ => about.label,
    };
    let room = room(label);
    let padding = if area.width >= 34 { 10 } else { 0 };
    let value = Span::styled(if running.history.is_empty() { "–".into() } else { text(&running.value, room) }, style);
    let truth = Span::styled(format!("{truth:padding$}"), theme.muted());
    painter.text(area, label, Style::new());
    painter.line(area, Line::from_iter([value].into_iter().chain(beside.then(|| truth.clone()))).right_aligned());
    let below = Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
    if !beside {
        painter.line(below, Line::from(truth).right_aligned());
    }
    let chart = Rect { width: below.width.saturating_sub(if beside { 0 } else { 10 }), ..below };
    if chart.height < 2 {
        return painter.text(chart, &distances(running, chart.width), theme.role(Role::Derived));
    }
    let target = running.truth.value().filter(|truth| truth.is_finite());
    let (low, high) = extent(running.history.iter().copied().chain(target));
    let last = running.history.len().max(2) as f64 - 1.0;
    let traces = vec![
        Trace::line(Role::Guide, "", target.iter().flat_map(|&truth| [(0.0, truth), (last, truth)]).collect()),
        Trace::line(Role::Derived, "", (0u8..).map(f64::from).zip(running.history.iter().copied()).collect()),
    ];
    painter.traces(&Figure::new(Axis::new((0.0, last), false), Axis::new((low, high), false), traces), chart);
}
