//! Drawing the Data screen.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Data, Pane};
use crate::analysis::browse::Glance;
use crate::analysis::drift::ALARM;
use crate::data::{Kind, printable};
use crate::info::Unit;
use crate::numeric::Estimate;
use crate::numeric::decimal::{brief, grouped};
use crate::report::{Entry, Row, Value};
use crate::tui::shell::Shell;
use crate::tui::widgets::{Painter, Sheet, fitted, list_area, sparkline, squeezed};

fn estimate_of(row: &Row, key: &str, unit: Unit) -> Option<Estimate> {
    row.get(key)?.estimate(unit)
}

fn percentage(share: f64) -> String {
    if share == 0.0 {
        String::new()
    } else {
        format!("{}%", brief((100.0 * share).max(0.1), if share < 0.01 { 1 } else { 2 }))
    }
}

/// A p-value to two digits, which is all that it is good for.
fn chance(estimate: Option<Estimate>) -> String {
    match estimate.and_then(|own| own.value()) {
        Some(..1e-9) => "<1e-9".into(),
        value => value.map(|value| brief(value, 2)).unwrap_or_default(),
    }
}

impl Data {
    pub(super) fn draw_pane(&self, pane: Pane, outer: Rect, shell: &Shell, painter: &mut Painter) {
        let (focused, unit, theme) = (self.focus == pane, shell.unit, painter.theme);
        let lengths: Vec<String> = self.shown.listing.lengths.iter().map(|&rows| grouped(rows as u64)).collect();
        let title = match pane {
            Pane::Plot => return painter.plain_picture(&self.shown.picture, outer, focused),
            Pane::Columns if lengths.is_empty() => "Columns".into(),
            Pane::Columns => {
                format!("{}, {} rows", if self.compares() { "Drift" } else { "Columns" }, lengths.join(" and "))
            }
            Pane::Summary => "Summary".into(),
            Pane::Fits => if self.compares() { "What changed" } else { "Fits, the best first" }.into(),
        };
        let inner = painter.pane(outer, title.into(), focused);
        let note = |text: &str, painter: &mut Painter| {
            painter.paragraph(inner.inner(ratatui::layout::Margin::new(1, 0)), text, theme.muted())
        };
        let (sheet, scroll) = match (pane, &self.shown.fits) {
            (Pane::Columns, _) if lengths.is_empty() => {
                return note(
                    if shell.loading.is_some() {
                        "reading…"
                    } else {
                        "O opens a file, or one of the built-in examples."
                    },
                    painter,
                );
            }
            (Pane::Columns, _) if self.compares() => (self.drift_sheet(inner.width, unit, painter), self.columns),
            (Pane::Columns, _) => (self.column_sheet(inner.width, unit, painter), self.columns),
            (Pane::Summary, _) => (self.summary_sheet(inner.width, unit), self.summary),
            _ if lengths.is_empty() => return,
            _ if self.compares() => return note(&self.changes(unit), painter),
            (_, None) => return note("fitting…", painter),
            (_, Some(Err(why))) => return note(why, painter),
            (_, Some(Ok(_))) => (self.fit_sheet(inner.width, unit), self.fits),
        };
        painter.sheet(
            &sheet,
            outer,
            list_area(outer, pane != Pane::Summary),
            scroll,
            focused || pane != Pane::Summary,
            focused,
        );
    }

    fn column_sheet(&self, width: u16, unit: Unit, painter: &Painter) -> Sheet {
        let roomy = width >= 52;
        let kind = |glance: &Glance| {
            let [short, long] = match (glance.kind, glance.has_labels) {
                (None, _) => ["empty"; 2],
                (_, true) => ["text", "labels"],
                (Some(Kind::Discrete), _) => ["disc", "discrete"],
                _ => ["cont", "continuous"],
            };
            if roomy { long } else { short }
        };
        let widths = if roomy { [11, 5, 12, 9] } else { [5, 5, 6, 9] };
        let line = |(index, row): (usize, &Row)| {
            let cells = self.shown.glances.get(index).map_or(vec!["…".into()], |glance| {
                let entropy = glance
                    .entropy
                    .as_ref()
                    .and_then(|entry| entry.estimate(unit))
                    .map(|own| painter.veiled("entropy", squeezed(&own, widths[2] - 1)));
                vec![
                    kind(glance).into(),
                    percentage(glance.missing),
                    entropy.unwrap_or_default(),
                    sparkline(glance.profile.iter().map(|height| height * 0.85)),
                ]
            });
            (row.name.clone(), cells)
        };
        let styles = [painter.theme.muted(), Style::new(), Style::new(), painter.theme.side(0)];
        let columns = ["kind", "NA", if roomy { "entropy" } else { "H" }, ""]
            .into_iter()
            .zip(widths)
            .zip(styles)
            .map(|((heading, width), style)| (heading, width, style));
        Sheet { columns: columns.collect(), lines: self.shown.listing.columns.iter().enumerate().map(line).collect() }
    }

    fn drift_sheet(&self, width: u16, unit: Unit, painter: &Painter) -> Sheet {
        let js_width = if width >= 52 { 17 } else { 9 };
        let line = |row: &Row| {
            let js = estimate_of(row, "js", unit).map_or(row.notes.join(""), |js| squeezed(&js, js_width - 1));
            let alarm = row.notes.first().filter(|note| *note == ALARM).map(|_| "drift".into());
            (row.name.clone(), vec![js, chance(estimate_of(row, "p_value", unit)), alarm.unwrap_or_default()])
        };
        let columns =
            vec![("JS", js_width.max(10), Style::new()), ("p", 8, Style::new()), ("", 6, painter.theme.error())];
        Sheet { columns, lines: self.shown.listing.columns.iter().map(line).collect() }
    }

    /// The summary's lines: a label, and its entry in each file. Each percentile has a line of its own.
    pub(super) fn summary_lines(&self, unit: Unit) -> Vec<(String, Vec<Option<Estimate>>)> {
        let flat = |entries: &Vec<Entry>| -> Vec<(String, Estimate)> {
            let lines = entries.iter().flat_map(|entry| match &entry.value {
                Value::Named(values, _) => values
                    .iter()
                    .map(|(level, value)| (format!("{level}% are up to"), Estimate::exact(*value)))
                    .collect(),
                _ => Vec::from_iter(entry.estimate(unit).map(|estimate| (entry.about.label.to_string(), estimate))),
            });
            lines.collect()
        };
        let sides: Vec<_> = self.shown.summary.iter().flat_map(|(sides, _)| sides).map(flat).collect();
        let labels = sides.iter().max_by_key(|side| side.len()).into_iter().flatten().map(|(label, _)| label);
        let of = |side: &Vec<(String, Estimate)>, label: &String| {
            side.iter().find(|(own, _)| own == label).map(|(_, estimate)| estimate.clone())
        };
        labels.map(|label| (label.clone(), sides.iter().map(|side| of(side, label)).collect())).collect()
    }

    fn summary_sheet(&self, width: u16, unit: Unit) -> Sheet {
        let (sides, each) = if self.compares() { (2, (width.saturating_sub(15) / 2).min(16)) } else { (1, 18) };
        let cells = |estimates: Vec<Option<Estimate>>| {
            estimates
                .iter()
                .map(|own| own.as_ref().map(|own| squeezed(own, each.max(1) - 1)).unwrap_or_default())
                .collect()
        };
        Sheet {
            columns: vec![("", each, Style::new()); sides],
            lines: self.summary_lines(unit).into_iter().map(|(label, estimates)| (label, cells(estimates))).collect(),
        }
    }

    fn fit_sheet(&self, width: u16, unit: Unit) -> Sheet {
        let value = |row: &Row, key: &str| estimate_of(row, key, unit).and_then(|own| own.value()).unwrap_or(0.0);
        let best = self.fitted().first().map_or(0.0, |(row, _)| value(row, "aic"));
        let rest = width.saturating_sub(36);
        let line = |(row, _): &(Row, _)| {
            let parameters = fitted(
                &row.get("parameters").map(|entry| entry.text(unit, 3)).unwrap_or_default(),
                rest.saturating_sub(3),
            );
            let parameters = format!("{parameters:0$}", usize::from(rest.saturating_sub(3)));
            (
                row.name.clone(),
                vec![format!("{:.1}", value(row, "aic") - best), format!("{:.3}", value(row, "ks")), parameters],
            )
        };
        let columns = [("ΔAIC", 11, Style::new()), ("KS", 7, Style::new()), ("", rest, Style::new())];
        Sheet {
            columns: columns[..if rest >= 24 { 3 } else { 2 }].into(),
            lines: self.fitted().iter().map(line).collect(),
        }
    }

    /// What the drift of the chosen column comes to.
    fn changes(&self, unit: Unit) -> String {
        let Some(row) = self.shown.listing.columns.get(self.columns.index) else { return String::new() };
        let share = |key: &str| {
            estimate_of(row, key, unit).and_then(|own| own.value()).map(|share| format!("{}%", brief(100.0 * share, 3)))
        };
        let Some((p, q)) = share("missing_p").zip(share("missing_q")) else {
            return format!("This column is {}.", row.notes.join(""));
        };
        let verdict =
            if row.notes.first().is_some_and(|note| note == ALARM) { "It moved" } else { "It raises no alarm" };
        let notes: String = row
            .notes
            .iter()
            .skip_while(|note| !["discrete", "continuous"].contains(&note.as_str()))
            .skip(1)
            .map(|note| format!(" {note}."))
            .collect();
        format!(
            "{verdict}: p is {} after allowing for the number of columns. Missing: {p} in P, {q} in Q.{notes}",
            chance(estimate_of(row, "p_adjusted", unit))
        )
    }

    pub(super) fn describe(&self, shell: &Shell) -> String {
        let Some(row) = self.shown.listing.columns.get(self.columns.index) else { return String::new() };
        let name = printable(&row.name);
        let notes =
            self.shown.summary.as_ref().filter(|(_, notes)| !notes.is_empty()).map(|(_, notes)| notes.join("; "));
        let is_example =
            self.source.paths.iter().all(|path| crate::examples::EXAMPLES.iter().any(|example| example.path == path));
        match (notes, row.get("js"), self.fitted().get(self.fits.index)) {
            (Some(notes), ..) if self.focus != Pane::Fits => notes,
            (_, Some(js), _) => js.explain(&name, shell.unit),
            _ if is_example && self.focus == Pane::Columns && self.columns.index == 0 => {
                "This is a made-up example; O opens your own file, or another example.".into()
            }
            (.., Some((_, spec))) => format!("Enter explores {name} against {spec:.4}"),
            _ => format!("Enter explores {name} as P"),
        }
    }
}
