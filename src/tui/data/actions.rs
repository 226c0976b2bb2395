//! What each action does on the Data screen.

use super::{Data, Pane};
use crate::analysis::browse::Source;
use crate::analysis::plot::View;
use crate::data::{Part, Query};
use crate::lang::Spec;
use crate::report::Row;
use crate::tui::action::{Action, Browse, Move};
use crate::tui::exhibit::unknown;
use crate::tui::message::Effect;
use crate::tui::overlay::{Choice, Overlay};
use crate::tui::shell::Shell;
use crate::tui::widgets::{Scroll, cycled};

/// Where the row with a name is.
fn place<'a>(kind: &str, name: &str, rows: impl Iterator<Item = &'a Row> + Clone) -> Result<usize, String> {
    rows.clone().position(|row| row.name == name).ok_or_else(|| unknown(kind, name, rows.map(|row| &row.name)))
}

impl Data {
    pub(super) fn scroll(&self, pane: Pane) -> Option<Scroll> {
        [Some(self.columns), None, Some(self.summary), Some(self.fits)][pane as usize]
    }

    pub(super) fn go_down(&mut self, pane: Pane, rows: isize) {
        match pane {
            Pane::Summary => self.summary.step(rows),
            Pane::Fits if !self.compares() => self.fits.step(rows),
            _ => {
                let last = self.shown.listing.columns.len().saturating_sub(1);
                let column = self.columns.index.saturating_add_signed(rows).min(last);
                if column != self.columns.index {
                    self.choose(column);
                }
            }
        }
    }

    /// The chosen column of one of the files, as an expression.
    pub(super) fn column_of(&self, file: usize) -> Option<Spec> {
        let (Source { paths, dialect, filter }, name) =
            (&self.source, &self.shown.listing.columns.get(self.columns.index)?.name);
        let query = Query::new(paths.get(file).or(paths.first())?, Part::Column(Some(name.clone())));
        Some(Spec::Data(Query { filter: filter.clone(), dialect: dialect.clone(), ..query }.into()))
    }

    pub(super) fn perform(&mut self, action: Action, shell: &mut Shell) {
        self.leaving = false;
        match action {
            Action::Focus(panes) => self.focus = Pane::ALL[cycled(self.focus as usize, panes, Pane::ALL.len())],
            Action::Down(rows) => self.go_down(self.focus, rows),
            Action::Right(direction, _) => match self.likelihood {
                Some(parameter) => {
                    self.likelihood = Some(parameter + if direction > 0.0 { 1 } else { self.parameters() - 1 })
                }
                None => self.go_down(Pane::Fits, direction as isize),
            },
            Action::Enter if !self.compares() && self.shown.fits.is_none() => {
                self.leaving = true;
                shell.tell("the column opens as soon as its fits are found");
            }
            Action::Enter => self.explore(shell),
            Action::Back if self.likelihood.take().is_some() || self.plot.window.take().is_some() => {}
            Action::Back if self.source.filter.is_some() => self.browse(Browse::Filter(None), shell),
            Action::Back => self.focus = Pane::Columns,
            Action::Data(step) => self.browse(step, shell),
            _ => {}
        }
    }

    fn parameters(&self) -> usize {
        self.fitted().get(self.fits.index).map_or(1, |(_, spec)| spec.knobs().len())
    }

    /// Opens the first screen on the column and its chosen fit, or on the column of each file.
    pub(super) fn explore(&self, shell: &mut Shell) {
        let Some(p) = self.column_of(0) else { return };
        let q = if self.compares() {
            self.column_of(1)
        } else {
            self.fitted().get(self.fits.index).map(|(_, spec)| spec.clone())
        };
        shell.queued.push(Action::Explore(match q {
            Some(q) => Move::SetBoth([p, q].into()),
            None => Move::Set(0, p),
        }));
    }

    fn browse(&mut self, step: Browse, shell: &mut Shell) {
        match step {
            Browse::Open(paths, dialect) => {
                self.dialect = dialect.unwrap_or(self.dialect.clone());
                shell.loading = Some(None);
                shell.effects.push(Effect::Open(paths, self.dialect.clone()));
            }

            Browse::Column(name) => match place("column", &name, self.shown.listing.columns.iter()) {
                Ok(column) => self.go_down(Pane::Columns, column as isize - self.columns.index as isize),
                Err(cause) => shell.complain(cause),
            },
            Browse::Fit(name) => match place("fit", &name, self.fitted().iter().map(|(row, _)| row)) {
                Ok(fit) => self.fits.index = fit,
                Err(cause) => shell.complain(cause),
            },
            Browse::Range(window) => self.plot.window = window,
            Browse::Against(path) => self
                .browse(Browse::Open(self.source.paths.iter().take(1).cloned().chain([path]).collect(), None), shell),
            Browse::Pick(folder, is_second) => shell.effects.push(Effect::List(folder, is_second)),
            Browse::Filter(filter) => self.look_at(Source { filter, ..self.source.clone() }),
            Browse::AskFilter => shell.queued.push(Action::Prefill(format!(
                "where {}",
                self.source.filter.as_ref().map(ToString::to_string).unwrap_or_default()
            ))),
            Browse::Send(side) => {
                shell.queued.extend(self.column_of(side).map(|spec| Action::Explore(Move::Set(side, spec))))
            }
            Browse::Log(axis, is_log) => {
                (self.plot.log[axis], self.plot.window) = (is_log.unwrap_or(!self.plot.log[axis]), None)
            }
            Browse::Magnify(factor) => {
                let part = self.shown.picture.figures.first().and_then(|figure| figure.x.part(0.0, factor));
                self.plot.window = part.or(self.plot.window);
            }
            Browse::View(view, likelihood) => (self.plot.view, self.likelihood) = (view, likelihood),
            Browse::PickView => {
                let plain = View::ALL[..3].iter().map(|(view, name, _)| {
                    (*name, format!("the column's {name}, with its fit"), Browse::View(*view, None))
                });
                let likelihood = (
                    "likelihood",
                    "the greatest likelihood is the least cross-entropy; ←→ choose the parameter".into(),
                    Browse::View(View::Density, Some(0)),
                );
                let choices = plain
                    .chain([likelihood])
                    .map(|(name, summary, step)| Choice::new(name, summary, Action::Data(step)));
                shell.overlay = Some(Overlay::picker(
                    "View",
                    choices.collect(),
                    if self.likelihood.is_some() { 3 } else { self.plot.view as usize },
                ));
            }
        }
    }
}
