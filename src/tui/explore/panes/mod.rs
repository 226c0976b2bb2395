//! Drawing the first screen, a file for each pane.

mod edit;
mod numbers;
mod plot;
mod sample;

use ratatui::layout::Rect;

use super::layout::Layout;
use super::{Explore, Pane};
use crate::numeric::decimal::brief;
use crate::numeric::{Estimate, Method};
use crate::tui::shell::Shell;
use crate::tui::widgets::Painter;

impl Explore {
    pub(super) fn draw_panes(&self, shell: &Shell, body: Rect, painter: &mut Painter) {
        let layout = Layout::of(self, shell, body);
        for pane in Pane::ALL.into_iter().filter(|&pane| !layout.inner(pane).is_empty()) {
            let area = layout.outer(pane);
            match pane {
                Pane::Edit => self.draw_edit(area, painter),
                Pane::Plot => self.draw_plot(area, shell.unit, painter),
                Pane::Measures => self.draw_measures(area, shell.unit, painter),
                Pane::Compare => self.draw_compare(area, shell.unit, painter),
                Pane::Sample => self.draw_sample(area, shell.unit, painter),
            }
        }
    }

    /// The selected number in a sentence, or its formula and how it was obtained.
    pub(super) fn explain(&self, shell: &Shell) -> String {
        let (about, name) = (self.selected.about, ["P", "Q"][self.selected.side.unwrap_or(0)]);
        let entry = self.cell(self.selected).filter(|(_, stale)| !stale).map(|(entry, _)| entry);
        if !self.shows_formula {
            let sentence = entry.map_or("computing…".into(), |entry| entry.explain(name, shell.unit));
            return if sentence.contains(about.label) { sentence } else { format!("{}: {sentence}", about.label) };
        }
        let method = match entry.and_then(|entry| entry.estimate(shell.unit)) {
            Some(Estimate::Finite { method: Method::Exact, .. }) => "; exact".into(),
            Some(Estimate::Finite { method: Method::Numeric, error, .. }) => {
                format!("; numeric, within {}", brief(error.get(), 1))
            }
            Some(Estimate::Finite { error, .. }) => format!("; estimated, standard error {}", brief(error.get(), 2)),
            _ => String::new(),
        };
        format!("{} = {}{method}", about.label, about.formula)
    }
}
