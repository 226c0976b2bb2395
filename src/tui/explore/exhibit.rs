//! The first screen as data.

use ratatui::layout::Rect;

use super::edit::{Control, Row};
use super::layout::Layout;
use super::{Explore, Pane};
use crate::analysis::Target;
use crate::analysis::plot::View;
use crate::info::{Options, Unit};
use crate::lang::Knob;
use crate::numeric::decimal::shortest;
use crate::numeric::{Estimate, Real, Wide};
use crate::publish::{Cell, Piece, Table, flags};
use crate::report::{Entry, Picture, Reading, with_unit};
use crate::tui::exhibit::{Exhibit, axes_script};
use crate::tui::shell::Shell;

const SIDES: [&str; 2] = ["p", "q"];
/// The lines of the Edit pane under a lesson, on the smallest terminal.
const SHORT: usize = 7;
/// How many characters fit under an exported plot.
const LONGEST_CAPTION: usize = 100;

fn name_of(target: Target) -> String {
    format!("{}{}", if target.side == Some(1) { "q." } else { "" }, target.about.key)
}

impl Explore {
    /// Each slider, under its whole name.
    fn controls(&self) -> impl Iterator<Item = (Control, Knob)> {
        self.rows.iter().filter_map(|row| {
            let Row::Knob { control, knob, .. } = row else { return None };
            let side = row.side().map(|side| format!("{}.", SIDES[side])).unwrap_or_default();
            Some((*control, Knob { path: side + &knob.path, ..knob.clone() }))
        })
    }

    fn control_named(&self, path: &str) -> Option<Control> {
        self.controls().find(|(_, knob)| knob.path == path).map(|(control, _)| control)
    }

    fn targets(&self, list: usize) -> impl Iterator<Item = Target> {
        let sides: &[Option<usize>] = if list == 0 { &[Some(0), Some(1)] } else { &[None] };
        self.measures(list).iter().flat_map(move |about| sides.iter().map(move |&side| Target { about, side }))
    }

    fn listed_entries(&self, list: usize) -> Vec<(String, Entry)> {
        let fresh = |target| self.cell(target).filter(|(_, stale)| !stale).map(|(entry, _)| entry.clone());
        self.targets(list).filter_map(|target| Some((name_of(target), fresh(target)?))).collect()
    }
}

fn cursor_table((place, readings): &(String, [Reading; 2]), unit: Unit) -> Table {
    let number =
        |value: Wide| if value.is_finite() { Cell::Number(Estimate::exact(value)) } else { value.get().into() };
    let row = |(name, own): (&str, &Reading)| {
        let tails = own.tails.map_or([Cell::Empty, Cell::Empty], |tails| [tails.below, tails.above].map(number));
        (name.into(), [[own.ln_density.exp(), -own.ln_density / unit.nats()].map(number), tails].concat())
    };
    let headings = ["side", "density", &with_unit("surprisal", unit.name()), "cdf", "sf"];
    Table::new(format!("At x = {place}"), headings, SIDES.into_iter().zip(readings).map(row))
}

impl Exhibit for Explore {
    fn script(&self) -> Vec<String> {
        let (document, plot, drawing) = (&self.document, &self.plot, self.drawing);
        let options = &document.options;
        let locks = |side: usize| {
            let places: String = document.locks[side].iter().map(|index| format!(" {}", index + 1)).collect();
            format!("locks {}{places}", SIDES[side])
        };
        let selected = self.controls().find(|(control, _)| Some(*control) == self.control());
        // The view comes first, so that a slow one is not drawn for distributions that it was never meant for.
        let mut lines = vec![
            format!("view {}", plot.view.name()),
            format!("p = {}", document.specs[0]),
            format!("q = {}", document.specs[1]),
            locks(0),
            locks(1),
            self.ghost.as_ref().map_or("ghost off".into(), |spec| format!("ghost = {spec}")),
            format!("alpha {}", shortest(options.alpha)),
            format!("order {}", shortest(options.order)),
            format!("bandwidth {}", options.bandwidth.map_or("auto".into(), shortest)),
            format!("f {}", options.f.as_ref().map_or("off".into(), |f| f.formula().to_string())),
            format!("from {}", SIDES[drawing.side]),
            format!("draws {}", drawing.count),
            format!("seed {}", drawing.seed),
            format!("means {}", plot.mean_count),
            format!("measure {}", name_of(self.selected)),
        ];
        let selected = selected.map_or(SIDES[self.side()].into(), |(_, knob)| knob.path);
        lines.push(format!("select {}", crate::tui::argument::written(&selected)));
        lines.extend(axes_script(plot));
        lines.push(format!("cursor {}", plot.cursor.map_or("off".into(), shortest)));
        lines
    }

    fn entries(&self) -> Vec<(String, Entry)> {
        [self.listed_entries(1), self.listed_entries(0)].concat()
    }

    fn is_whole(&self) -> bool {
        self.asking.is_newest(self.shown.whole)
    }

    fn selected(&self) -> Option<String> {
        Some(name_of(self.selected))
    }

    fn pieces(&self, unit: Unit) -> Vec<(String, Piece)> {
        let ([p, q], picture) = (&self.document.specs, &self.shown.picture.1);
        let numbers = |list: usize| {
            Table::of_entries(
                format!("{} of P = {p:.6}, Q = {q:.6}", ["Measures", "Divergences"][list]),
                &self.listed_entries(list),
                unit,
            )
        };
        let running = self.shown.progress.1.rows.iter().map(|own| {
            let cells =
                [&own.value, &own.truth].map(|value| Cell::Number(unit.convert(value.clone(), own.about.power)));
            (own.about.key.into(), [&cells[..], &[Cell::Text(unit.raised(own.about.power))]].concat())
        });
        let title =
            format!("{} draws of {}, seed {}", self.drawing.count, ["P", "Q"][self.drawing.side], self.drawing.seed);
        let sliders = self.knobs().into_iter().map(|knob| (knob.path, vec![knob.value.into()]));
        let sliders = sliders.filter(|(path, _)| path != "bandwidth" || self.document.options.bandwidth.is_some());
        let working = picture.working.as_ref().filter(|working| !working.rows.is_empty()).map(Table::of_working);
        let named = Some(format!("P = {p:.4}     Q = {q:.4}")).filter(|text| text.chars().count() <= LONGEST_CAPTION);
        let caption = picture.caption.clone().or(named);
        let in_place_of_plot = self.plot.view == View::Working;
        let tables = [
            ("compare", Some(numbers(1))),
            ("measures", Some(numbers(0))),
            ("sample", Some(Table::new(title, ["key", "draws", "true", "unit"], running))),
            ("parameters", Some(Table::new("Parameters", ["name", "value"], sliders))),
            (if in_place_of_plot { "plot" } else { "working" }, working),
            ("cursor", picture.readings.as_ref().map(|readings| cursor_table(readings, unit))),
        ];
        let tables = tables.into_iter().map(|(name, table)| (name, table.map(Piece::Table)));
        let all = [("plot", Piece::of_picture(&Picture { caption, ..picture.clone() }))].into_iter().chain(tables);
        all.filter_map(|(name, piece)| Some((name.into(), piece?))).collect()
    }

    fn command_line(&self) -> Vec<String> {
        let (options, usual) = (&self.document.options, Options::default());
        let [p, q] = self.document.specs.each_ref().map(ToString::to_string);
        let order = flags([("order", (options.order != usual.order).then(|| shortest(options.order)))]);
        let of_pair = flags([
            ("alpha", (options.alpha != usual.alpha).then(|| shortest(options.alpha))),
            ("bandwidth", options.bandwidth.map(shortest)),
            ("f", options.f.as_ref().map(|f| f.formula().to_string())),
        ]);
        let swept =
            self.varied().filter(|_| self.plot.view == View::Sweep).and_then(|own| self.knob(Control::Varied(own)));
        match (swept, self.selected.side) {
            (Some(knob), _) => {
                let ends = self.plot.window.map(|(low, high)| (shortest(low), shortest(high))).unzip();
                let own =
                    flags([("measure", self.selected()), ("vary", Some(knob.path)), ("from", ends.0), ("to", ends.1)]);
                // Unlike the other commands, this one would take a leading minus for a flag.
                let sides = [p, q].map(|text| if text.starts_with('-') { format!("({text})") } else { text });
                [vec!["sweep".into()], sides.into(), own, order, of_pair].concat()
            }
            (_, Some(side)) => [vec!["measure".into(), if side == 0 { p } else { q }], order].concat(),
            _ => [vec!["compare".into(), p, q], of_pair].concat(),
        }
    }

    fn knobs(&self) -> Vec<Knob> {
        self.controls().map(|(_, knob)| knob).collect()
    }

    fn turn(&mut self, path: &str, value: f64, shell: &mut Shell) {
        self.control_named(path)
            .into_iter()
            .for_each(|control| _ = Self::turn(self, control, value, Some(true), shell));
    }

    fn select(&mut self, name: &str) -> bool {
        match (self.control_named(name), SIDES.iter().position(|side| *side == name)) {
            (Some(control), _) => self.select_control(control),
            (_, Some(side)) => self.select_side(side),
            _ => return false,
        }
        // Q's numbers come into view together, where P's would push them out of a short pane.
        let is_of_q = |row: &Row| row.side() == Some(1);
        let is_far = self.rows.iter().rposition(is_of_q).is_some_and(|last| last >= SHORT && self.edit.index <= last);
        self.edit.offset = self.rows.iter().position(is_of_q).filter(|_| is_far && self.side() == 1).unwrap_or(0);
        true
    }

    fn areas(&self, shell: &Shell, body: Rect) -> (Vec<(String, Rect)>, usize) {
        let layout = Layout::of(self, shell, body);
        (Pane::ALL.map(|pane| (pane.name().into(), layout.outer(pane))).into(), self.focus as usize)
    }
}
