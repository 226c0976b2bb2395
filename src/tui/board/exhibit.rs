//! The Joint and Chain screens as data.

use ratatui::layout::Rect;

use super::{Board, Step};
use crate::analysis::board::Lens;
use crate::dist::family::Domain;
use crate::info::Unit;
use crate::lang::{ChainSpec, Knob, Linked, Spec};
use crate::publish::{Piece, Table};
use crate::report::{Entry, with_unit};
use crate::tui::exhibit::{Exhibit, keyed};
use crate::tui::shell::Shell;

/// What the cells can show, by the name that `:cells` knows.
pub const LENSES: [(Lens, &str); 4] =
    [(Lens::Plain, "plain"), (Lens::Given(0), "rows"), (Lens::Given(1), "columns"), (Lens::Pmi, "pmi")];

impl Exhibit for Board {
    fn script(&self) -> Vec<String> {
        let (document, [row, column]) = (&self.document, self.cursor);
        let lens = LENSES.iter().find(|(lens, _)| *lens == self.lens).map(|(_, name)| format!("cells {name}"));
        let lines = [
            Some(self.line()),
            (!document.start.is_empty()).then(|| format!("start {}", Spec::List(document.start.clone()))),
            lens,
            self.trial().is_none().then(|| format!("cell {}, {}", row + 1, column + 1)),
            Some(format!("draws {}", self.draws)),
            Some(format!("seed {}", self.seed)),
            self.selected().map(|key| format!("measure {key}")),
        ];
        lines.into_iter().flatten().collect()
    }

    fn entries(&self) -> Vec<(String, Entry)> {
        keyed(if self.is_current() { &self.panel.measures } else { &[] })
    }

    fn selected(&self) -> Option<String> {
        self.panel.measures.get(self.measure.index).map(|entry| entry.about.key.into())
    }

    fn pieces(&self, unit: Unit) -> Vec<(String, Piece)> {
        let title = format!("{}", self.document.spec);
        let drawn = self.panel.drawn.measure.iter().map(|(_, own)| ("draws".into(), vec![Some(own.clone()).into()]));
        let heading = with_unit(if self.is_joint() { "mutual_information" } else { "surprise" }, unit.name());
        let all = [
            ("table", Some(Piece::Heat(self.panel.heat.clone()))),
            ("plot", Piece::of_picture(&self.panel.picture)),
            ("measures", Some(Piece::Table(Table::of_entries(title, &self.entries(), unit)))),
            (
                "draws",
                Some(Table::new(&self.panel.drawn.title, ["", &heading], drawn))
                    .filter(|own| !own.rows.is_empty())
                    .map(Piece::Table),
            ),
        ];
        all.into_iter().filter_map(|(name, piece)| Some((name.into(), piece?))).collect()
    }

    fn command_line(&self) -> Vec<String> {
        vec!["measure".into(), self.document.spec.to_string()]
    }

    fn knobs(&self) -> Vec<Knob> {
        match self.document.spec {
            Linked::Chain(ChainSpec::Learnt(_, order, prior)) => vec![
                Knob::new("order", order as f64, Domain::Whole(0.0), (0.0, 5.0)),
                Knob::new("prior", prior, Domain::NonNegative, (0.001, 1.0)),
            ],
            _ => {
                Vec::from_iter(self.value().ok().map(|value| Knob::new("cell", value, Domain::Probability, (0.0, 1.0))))
            }
        }
    }

    fn turn(&mut self, path: &str, value: f64, shell: &mut Shell) {
        match self.relearnt(|_, prior| (value as usize, prior)).filter(|_| path == "order") {
            Some(next) => self.perform(Step::Set(next.spec.into()), shell),
            None => self.change(self.with_value(value), Some((self.cursor, true)), shell),
        }
    }

    fn areas(&self, shell: &Shell, body: Rect) -> (Vec<(String, Rect)>, usize) {
        crate::tui::exhibit::areas(self.panes(), &self.layout(shell, body), self.focus, |pane| {
            format!("{pane:?}").to_lowercase()
        })
    }
}
