//! The Data screen as data.

use ratatui::layout::Rect;

use super::{Data, Pane};
use crate::analysis::browse::Glance;
use crate::info::Unit;
use crate::lang::quoted;
use crate::publish::{Cell, Piece, Table, dialect_flags, operand};
use crate::report::{Entry, Row, with_unit};
use crate::tui::argument::{dialect_options, written};
use crate::tui::exhibit::{Exhibit, axes_script};
use crate::tui::shell::Shell;

impl Data {
    fn column_table(&self, unit: Unit) -> Table {
        let row = |(row, glance): (&Row, &Glance)| {
            let kind = if glance.has_labels {
                "labels".into()
            } else {
                glance.kind.map_or("empty".into(), |kind| kind.to_string())
            };
            let entropy = glance.entropy.as_ref().and_then(|entry| entry.estimate(unit));
            (row.name.clone(), vec![Cell::Text(kind), glance.missing.into(), entropy.into()])
        };
        let headings = ["column", "kind", "missing", &with_unit("entropy", unit.name())];
        match self.compares() {
            true => Table::of_rows("Drift", &self.shown.listing.columns, unit),
            false => {
                Table::new("Columns", headings, self.shown.listing.columns.iter().zip(&self.shown.glances).map(row))
            }
        }
    }

    fn column_name(&self) -> Option<&String> {
        self.shown.listing.columns.get(self.columns.index).map(|row| &row.name)
    }
}

impl Exhibit for Data {
    fn script(&self) -> Vec<String> {
        let (source, paths) = (&self.source, self.source.paths.iter().map(|path| quoted(path)));
        let arguments: Vec<String> = paths.chain(dialect_options(&source.dialect)).collect();
        let view =
            self.likelihood.map_or(self.plot.view.name().into(), |parameter| format!("likelihood {}", parameter + 1));
        let lines = [
            (!source.paths.is_empty()).then(|| format!("open {}", arguments.join(", "))),
            Some(source.filter.as_ref().map_or("where".into(), |filter| format!("where {filter}"))),
            self.column_name().map(|name| format!("column {}", written(name))),
            self.fitted().get(self.fits.index).map(|(row, _)| format!("fit {}", written(&row.name))),
            Some(format!("view {view}")),
        ];
        lines.into_iter().flatten().chain(axes_script(&self.plot)).collect()
    }

    fn entries(&self) -> Vec<(String, Entry)> {
        let sides = self.shown.summary.iter().flat_map(|(sides, _)| sides).zip(["", "q."]);
        let named = sides.flat_map(|(entries, side)| entries.iter().map(move |entry| (side, entry)));
        named.map(|(side, entry)| (format!("{side}{}", entry.about.key), entry.clone())).collect()
    }

    fn selected(&self) -> Option<String> {
        let (lines, entries) = (self.summary_lines(Unit::Nats), self.entries());
        let label = lines.get(self.summary.index).filter(|_| self.focus == Pane::Summary).map(|(label, _)| label);
        let chosen = entries.into_iter().find(|(_, entry)| label.is_some_and(|label| label == entry.about.label));
        let usual = if self.compares() { format!("{}.js", self.column_name()?) } else { "entropy".into() };
        Some(chosen.map_or(usual, |(name, _)| name))
    }

    fn pieces(&self, unit: Unit) -> Vec<(String, Piece)> {
        let name = self.column_name().cloned().unwrap_or_default();
        let fits: Vec<Row> = self.fitted().iter().map(|(row, _)| row.clone()).collect();
        let tables = [
            ("columns", self.column_table(unit)),
            ("summary", Table::of_entries(&name, &self.entries(), unit)),
            ("fits", Table::of_rows(format!("Fits of {name}"), &fits, unit)),
        ];
        let tables = tables.into_iter().filter(|(_, table)| !table.rows.is_empty());
        let plot = Piece::of_picture(&self.shown.picture).map(|piece| ("plot".into(), piece));
        plot.into_iter().chain(tables.map(|(name, table)| (name.into(), Piece::Table(table)))).collect()
    }

    fn command_line(&self) -> Vec<String> {
        let columns = (0..self.source.paths.len()).filter_map(|file| Some(self.column_of(file)?.to_string()));
        let verb = match (self.compares(), self.focus) {
            (true, _) if self.source.filter.is_none() => {
                let paths = self.source.paths.iter().map(|path| operand(path));
                return ["drift".into()].into_iter().chain(paths).chain(dialect_flags(&self.source.dialect)).collect();
            }
            (true, _) => "compare",
            (_, Pane::Summary) => "measure",
            _ if self.fitted().is_empty() => "measure",
            _ => "fit",
        };
        [verb.into()].into_iter().chain(columns).collect()
    }

    fn areas(&self, shell: &Shell, body: Rect) -> (Vec<(String, Rect)>, usize) {
        let names = Pane::ALL.map(|pane| format!("{pane:?}").to_lowercase());
        (names.into_iter().zip(self.layout(shell, body)).collect(), self.focus as usize)
    }
}
