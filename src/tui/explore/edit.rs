//! The Edit pane's lines, and turning the numbers on them.

use super::Explore;
use crate::analysis::plot::View;
use crate::analysis::{Target, Varied};
use crate::dist::family::Domain;
use crate::info::OF_A_PAIR;
use crate::lang::{Knob, Line, Spec};
use crate::numeric::decimal::{brief, grouped};
use crate::tui::overlay::{Overlay, Purpose};
use crate::tui::shell::Shell;

/// The most draws that make one mean.
const MOST_IN_A_MEAN: f64 = 10_000.0;

/// What a slider turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Varied(Varied),
    /// The n of the view of means, which is no part of the document.
    MeanCount,
}

#[derive(Clone, Debug)]
pub enum Row {
    Blank,
    /// The name of a part. That of a whole side with no numbers can be selected in their place.
    Heading {
        side: Option<usize>,
        depth: usize,
        text: String,
        selectable: bool,
    },
    /// Something known about a side.
    Fact(usize, String),
    Knob {
        control: Control,
        depth: usize,
        knob: Knob,
    },
}

impl Row {
    pub fn side(&self) -> Option<usize> {
        match self {
            Self::Heading { side, .. } => *side,
            Self::Fact(side, _) | Self::Knob { control: Control::Varied(Varied::Knob(side, _)), .. } => Some(*side),
            _ => None,
        }
    }

    pub fn is_selectable(&self) -> bool {
        matches!(self, Self::Knob { .. } | Self::Heading { selectable: true, .. })
    }

    fn control(&self) -> Option<Control> {
        if let Self::Knob { control, .. } = self { Some(*control) } else { None }
    }
}

impl Explore {
    /// Lists the lines afresh, keeping the selection on the same number if it is still there.
    pub(super) fn list_rows(&mut self) {
        let before = self.rows.get(self.edit.index).map(|row| (row.control(), row.side()));
        let mut rows: Vec<Row> = [0, 1].into_iter().flat_map(|side| self.rows_of(side)).collect();
        rows.push(Row::Heading { side: None, depth: 0, text: "settings".into(), selectable: false });
        let means = (self.plot.view == View::Means).then_some(Control::MeanCount);
        let controls = means.into_iter().chain(Varied::SETTINGS.map(Control::Varied));
        rows.extend(controls.filter_map(|control| Some(Row::Knob { control, depth: 0, knob: self.knob(control)? })));
        self.rows = rows;
        if let Some((control, side)) = before {
            let same =
                self.rows.iter().position(|row| row.is_selectable() && (row.control(), row.side()) == (control, side));
            self.edit.index = same
                .or_else(|| self.rows.iter().rposition(|row| row.is_selectable() && row.side() == side))
                .unwrap_or(0);
        }
    }

    fn rows_of(&self, side: usize) -> Vec<Row> {
        let (spec, mut count) = (&self.document.specs[side], 0);
        let outline = spec.outline();
        let has_knobs = outline.iter().any(|line| matches!(line, Line::Knob(..)));
        let row = |line| match line {
            Line::Heading(depth, text) => {
                Row::Heading { side: Some(side), depth, text, selectable: depth == 0 && !has_knobs }
            }
            Line::Knob(depth, knob) => {
                count += 1;
                Row::Knob { control: Control::Varied(Varied::Knob(side, count - 1)), depth, knob }
            }
        };
        let mut rows: Vec<Row> = outline.into_iter().map(row).collect();
        if let Some(known) = self.shown.described.as_ref().filter(|known| known.specs[side].title() == spec.title()) {
            let (own, other) = (&known.subjects[side], &known.subjects[1 - side]);
            let data = own
                .data
                .iter()
                .map(|data| format!("{} values, {}", grouped(data.column.count() as u64), own.kind_beside(other)));
            let found =
                own.member.iter().filter(|_| matches!(spec, Spec::Fit(..) | Spec::Task(..))).flat_map(Spec::knobs);
            let facts = data.chain(found.map(|knob| format!("{} = {}", knob.path, brief(knob.value, 4))));
            rows.extend(facts.map(|text| Row::Fact(side, text)));
        }
        rows.push(Row::Blank);
        rows
    }

    pub(super) fn knob(&self, control: Control) -> Option<Knob> {
        match control {
            Control::MeanCount => Some(Knob {
                name: "n".into(),
                ..Knob::new("means", self.plot.mean_count as f64, Domain::Whole(1.0), (1.0, 100.0))
            }),
            Control::Varied(varied) => {
                varied.knob(&self.document.specs, &self.document.options, self.default_bandwidth().unwrap_or(1.0))
            }
        }
    }

    fn default_bandwidth(&self) -> Option<f64> {
        let about = OF_A_PAIR.iter().map(|measure| &measure.about).find(|about| about.key == "bandwidth")?;
        self.cell(Target { about, side: None })?.0.estimate(Default::default())?.value().filter(|h| h.is_normal())
    }

    pub(super) fn control(&self) -> Option<Control> {
        self.rows.get(self.edit.index)?.control()
    }

    pub(super) fn varied(&self) -> Option<Varied> {
        if let Control::Varied(varied) = self.control()? { Some(varied) } else { None }
    }

    /// The side that the selection in the Edit pane belongs to. The settings come after Q.
    pub(super) fn side(&self) -> usize {
        self.rows.get(self.edit.index).and_then(Row::side).unwrap_or(1)
    }

    pub(super) fn select_side(&mut self, side: usize) {
        self.select_row(self.rows.iter().position(|row| row.is_selectable() && row.side() == Some(side)));
    }

    pub(super) fn select_control(&mut self, control: Control) {
        self.select_row(self.rows.iter().position(|row| row.control() == Some(control)));
    }

    pub(super) fn select_row(&mut self, row: Option<usize>) {
        if let Some(row) = row.filter(|&row| row != self.edit.index) {
            self.edit.index = row;
            self.history.end_run();
            if self.plot.view == View::Sweep {
                self.start_afresh();
            }
        }
    }

    pub(super) fn move_selection(&mut self, rows: isize) {
        self.select_row(self.edit.skipping(rows, self.rows.iter().map(Row::is_selectable)));
    }

    /// Moves a slider one step. A step onto a lone value that is not allowed, such as a scale of 0, goes past it.
    pub(super) fn step(&mut self, control: Control, direction: f64, size: f64, shell: &mut Shell) {
        let Some(knob) = self.knob(control) else { return };
        let value = knob.stepped(direction, size);
        if !self.turn(control, value, Some(direction > 0.0), shell) && value == 0.0 {
            let complaint = shell.notice.take();
            if !self.turn(control, Knob { value, ..knob }.stepped(direction, size), Some(direction > 0.0), shell) {
                shell.notice = complaint;
            }
        }
    }

    /// Sets a number. `run` is the direction, for a step that is to be undone together with those before it.
    pub(super) fn turn(&mut self, control: Control, value: f64, run: Option<bool>, shell: &mut Shell) -> bool {
        let Control::Varied(varied) = control else {
            self.plot.mean_count = value.clamp(1.0, MOST_IN_A_MEAN) as usize;
            self.list_rows();
            return true;
        };
        let mut next = self.document.clone();
        varied.set(&mut next.options, value);
        if let Varied::Knob(side, index) = varied {
            if next.locks[side].contains(&index) {
                shell.complain("this outcome is locked; ! unlocks it");
                return false;
            }
            next.specs[side] =
                next.specs[side].turned_around(index, value, &|outcome| next.locks[side].contains(&outcome));
        }
        self.change(next, run.map(|upwards| (varied, upwards)), shell)
    }

    pub fn type_value(&mut self, control: Control, value: f64, shell: &mut Shell) {
        let Some(knob) = self.knob(control) else { return };
        // An end of an interval may be infinite; the build refuses it for a family.
        let open_end = value.is_infinite()
            && ["low", "high", "order"].contains(&knob.name.as_str())
            && (value > 0.0 || knob.name != "order");
        match knob.domain.complaint(value).filter(|_| !open_end) {
            Some(complaint) => shell.complain(format!("{} {complaint}", knob.name)),
            None => drop(self.turn(control, value, None, shell)),
        }
    }

    pub(super) fn ask_value(&mut self, shell: &mut Shell) {
        let Some((control, knob)) = self.control().and_then(|control| Some((control, self.knob(control)?))) else {
            return self.pick_family(shell);
        };
        shell.overlay = Some(Overlay::number(Purpose::Value(control), &knob.name, knob.value));
    }
}
