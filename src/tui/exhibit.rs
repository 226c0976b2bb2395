//! A screen as data: what workspaces, lessons, large digits and exports know of it.

use ratatui::layout::Rect;

use super::shell::Shell;
use crate::analysis::plot::Settings;
use crate::data::printable;
use crate::info::Unit;
use crate::lang::{Knob, suggest};
use crate::numeric::Estimate;
use crate::numeric::decimal::shortest;
use crate::publish::{Piece, numbers_of};
use crate::report::Entry;

pub(super) trait Exhibit {
    /// The `:` lines that bring it to its present state from any other. Each is absolute, and is skipped when the
    /// script has it already.
    fn script(&self) -> Vec<String>;

    /// The measures that are up to date, by name.
    fn entries(&self) -> Vec<(String, Entry)>;

    /// Whether no more of them are to come.
    fn is_whole(&self) -> bool {
        true
    }

    /// The name of the chosen number.
    fn selected(&self) -> Option<String>;

    /// What can be taken away, each under its own name or that of its pane.
    fn pieces(&self, unit: Unit) -> Vec<(String, Piece)>;

    /// The arguments of the command that prints its numbers.
    fn command_line(&self) -> Vec<String>;

    /// The numbers that can be turned, each named by its path.
    fn knobs(&self) -> Vec<Knob> {
        Vec::new()
    }

    /// Sets one of them. Successive turns are undone as one.
    fn turn(&mut self, _path: &str, _value: f64, _shell: &mut Shell) {}

    /// Selects a knob or a line by name, if there is one.
    fn select(&mut self, _name: &str) -> bool {
        false
    }

    /// Each pane's name and area, in the order that Tab takes, and which has the focus. One out of view is empty.
    fn areas(&self, shell: &Shell, body: Rect) -> (Vec<(String, Rect)>, usize);
}

/// A number on a screen.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Reading {
    pub label: String,
    pub estimate: Estimate,
    pub unit: String,
}

/// P is the side that a bare name means.
pub(super) fn bare(name: &str) -> &str {
    name.strip_prefix("p.").unwrap_or(name)
}

/// The measure, the knob or the cell of a table with this name.
pub(super) fn read(screen: &dyn Exhibit, name: &str, unit: Unit) -> Result<Reading, String> {
    let plain = |estimate| Reading { label: name.trim_end_matches(".value").into(), estimate, unit: String::new() };
    let (entries, knobs) = (screen.entries(), screen.knobs());
    let knob = || knobs.iter().find(|knob| knob.path == name).map(|knob| plain(Estimate::exact(knob.value)));
    let measure = || {
        entries.iter().filter(|(own, _)| bare(name).starts_with(own.as_str())).find_map(|(own, entry)| {
            let (_, estimate) = numbers_of(own, entry, unit).into_iter().find(|(part, _)| part == bare(name))?;
            let label = match (own == bare(name), own.starts_with("q.")) {
                (true, false) => entry.about.label.into(),
                (true, true) => format!("Q's {}", entry.about.label),
                _ => name.into(),
            };
            Some(Reading { label, estimate, unit: unit.raised(entry.about.power) })
        })
    };
    let cell = || screen.pieces(unit).iter().find_map(|(_, piece)| piece.table().number(name).map(plain));
    // `p.mean` is a parameter before it is a measure, and `alpha` a measure before it is a setting.
    let found = if name.contains('.') { knob().or_else(measure) } else { measure().or_else(knob) };
    found.or_else(cell).ok_or_else(|| {
        let names = entries.iter().map(|(own, _)| own).chain(knobs.iter().map(|knob| &knob.path));
        unknown("number", name, names)
    })
}

/// Says that a screen has no such thing, and what it has.
pub(super) fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a String>) -> String {
    let known: Vec<&str> = known.into_iter().map(String::as_str).collect();
    let listed = || (!known.is_empty()).then(|| format!("choose from {}", known[..known.len().min(16)].join(", ")));
    let help = suggest(name, known.iter().copied()).or_else(listed).map(|help| format!("; {help}"));
    printable(&format!("this screen has no {kind} called `{name}`{}", help.unwrap_or_default())).into()
}

/// Entries under their own keys.
pub(super) fn keyed(entries: &[Entry]) -> Vec<(String, Entry)> {
    entries.iter().map(|entry| (entry.about.key.into(), entry.clone())).collect()
}

pub(super) fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

/// The lines that set a plot's axes.
pub(super) fn axes_script(plot: &Settings) -> [String; 3] {
    let range = plot.window.map_or("auto".into(), |(low, high)| format!("{}, {}", shortest(low), shortest(high)));
    [format!("log x {}", on_or_off(plot.log[0])), format!("log y {}", on_or_off(plot.log[1])), format!("range {range}")]
}

/// The panes of a screen whose layout lists only those in view.
pub(super) fn areas<P: Copy + PartialEq>(
    panes: &[P],
    layout: &[(P, Rect)],
    focus: P,
    name: impl Fn(P) -> String,
) -> (Vec<(String, Rect)>, usize) {
    let area = |pane: P| layout.iter().find(|(own, _)| *own == pane).map(|(_, area)| *area).unwrap_or_default();
    let all = panes.iter().map(|&pane| (name(pane), area(pane))).collect();
    (all, panes.iter().position(|&pane| pane == focus).unwrap_or(0))
}
