//! A desk as data.

use ratatui::layout::Rect;

use super::{Desk, Kind, Pane, Topic};
use crate::analysis::desk::Tile;
use crate::info::Unit;
use crate::lang::Knob;
use crate::publish::{Piece, Table};
use crate::report::Entry;
use crate::tui::argument::written;
use crate::tui::exhibit::{Exhibit, areas, axes_script, keyed};
use crate::tui::shell::Shell;

fn name_of(pane: Pane) -> String {
    match pane {
        Pane::Edit => "edit".into(),
        Pane::Measures => "measures".into(),
        Pane::Upper(0) => "plot".into(),
        Pane::Lower(0) => "detail".into(),
        Pane::Upper(index) => format!("plot{}", index + 1),
        Pane::Lower(index) => format!("detail{}", index + 1),
    }
}

impl<T: Topic> Exhibit for Desk<T> {
    fn script(&self) -> Vec<String> {
        let mut lines = self.topic.script();
        lines.extend(axes_script(&self.plot));
        lines.extend(Exhibit::selected(self).map(|key| format!("measure {key}")));
        lines.extend(Some(self.selected()).filter(|key| !key.is_empty()).map(|key| format!("select {}", written(key))));
        lines
    }

    fn entries(&self) -> Vec<(String, Entry)> {
        keyed(if self.good == self.topic { &self.spread.measures } else { &[] })
    }

    fn selected(&self) -> Option<String> {
        self.spread.measures.get(self.measure.index).map(|entry| entry.about.key.into())
    }

    fn pieces(&self, unit: Unit) -> Vec<(String, Piece)> {
        let piece = |pane: Pane| match self.tile(pane) {
            Some(Tile::Picture(picture)) => Piece::of_picture(picture),
            Some(Tile::Heat(heat)) => Some(Piece::Heat(heat.clone())),
            Some(Tile::Rows(title, rows)) => Some(Piece::Table(Table::of_rows(title, rows, unit))),
            Some(Tile::Text(title, lines)) => Some(Piece::Table(Table::of_text(title, lines))),
            None if pane == Pane::Measures => {
                Some(Piece::Table(Table::of_entries(self.topic.heading(), &self.entries(), unit)))
            }
            None => None,
        };
        self.panes().into_iter().filter_map(|pane| Some((name_of(pane), piece(pane)?))).collect()
    }

    fn command_line(&self) -> Vec<String> {
        let own = self.topic.command_line();
        match self.spread.results.first().filter(|_| own.is_empty()) {
            Some((_, spec)) => vec!["measure".into(), spec.to_string()],
            None => own,
        }
    }

    fn knobs(&self) -> Vec<Knob> {
        let knobs = self.fields.iter().filter_map(|field| match &field.kind {
            Kind::Number(knob) => Some(Knob { path: field.key.clone(), ..knob.clone() }),
            _ => None,
        });
        knobs.collect()
    }

    fn turn(&mut self, path: &str, value: f64, shell: &mut Shell) {
        Self::turn(self, path, value, Some(true)).err().into_iter().for_each(|cause| shell.complain(cause));
    }

    fn select(&mut self, name: &str) -> bool {
        self.list_fields(Some(name.into()));
        Self::selected(self) == name
    }

    fn areas(&self, shell: &Shell, body: Rect) -> (Vec<(String, Rect)>, usize) {
        areas(&self.panes(), &self.layout(shell, body), self.focus, name_of)
    }
}
