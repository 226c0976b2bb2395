//! A table of results, and the tables that other results make.

use crate::info::Unit;
use crate::numeric::{Estimate, Method};
use crate::report::{Codes, Entry, Heat, Picture, Row, Shape, Value, Working, with_unit};

/// One place in a table.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Cell {
    Empty,
    Text(String),
    Number(Estimate),
    /// A number that comes without a method or an error, and so claims none.
    Bare(f64),
}

impl From<f64> for Cell {
    fn from(value: f64) -> Self {
        if value.is_nan() { Self::Empty } else { Self::Bare(value) }
    }
}

impl From<Option<Estimate>> for Cell {
    fn from(estimate: Option<Estimate>) -> Self {
        estimate.map_or(Self::Empty, Self::Number)
    }
}

impl Cell {
    /// Its number, if it holds one.
    pub fn estimate(&self) -> Option<Estimate> {
        match self {
            Self::Number(estimate) => Some(estimate.clone()),
            Self::Bare(value) => Some(plain(*value)),
            Self::Empty | Self::Text(_) => None,
        }
    }
}

fn plain(value: f64) -> Estimate {
    match value.is_infinite() {
        true => Estimate::Infinite { negative: value < 0.0, reason: String::new() },
        false => Estimate::exact(value),
    }
}

/// Named rows under headings. Its numbers are in the unit that was on screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// What it shows.
    pub title: String,
    /// The heading of the names, and then that of each cell.
    pub headings: Vec<String>,
    /// Each row's name and cells.
    pub rows: Vec<(String, Vec<Cell>)>,
}

/// Every number of an entry, under its name: `kl`, `parameters.sd`, `covariance.1.2`.
pub fn numbers_of(name: &str, entry: &Entry, unit: Unit) -> Vec<(String, Estimate)> {
    let number = |value: f64, error: f64| match error > 0.0 && value.is_finite() {
        true => Estimate::numeric(value, error),
        false => plain(value),
    };
    match &entry.value {
        Value::Number(_) => Vec::from_iter(entry.estimate(unit).map(|estimate| (name.into(), estimate))),
        Value::Named(values, method) => {
            // These carry no error of their own, and are shown to six digits.
            let share = if *method == Method::Exact { 0.0 } else { 1e-6 };
            values.iter().map(|(part, value)| (format!("{name}.{part}"), number(*value, value.abs() * share))).collect()
        }
        Value::Grid(grid) => {
            let cells = grid.rows.iter().flat_map(|(row, cells)| cells.iter().map(move |cell| (row, cell)));
            let cell = |(row, (column, value)): (&Option<String>, &(String, f64))| {
                let row = row.as_ref().map(|row| format!(".{row}")).unwrap_or_default();
                (format!("{name}{row}.{column}"), unit.convert(number(*value, grid.error), entry.about.power))
            };
            cells.map(cell).collect()
        }
    }
}

impl Table {
    /// A table.
    pub fn new<H: ToString>(
        title: impl Into<String>,
        headings: impl IntoIterator<Item = H>,
        rows: impl IntoIterator<Item = (String, Vec<Cell>)>,
    ) -> Self {
        let headings = headings.into_iter().map(|heading| heading.to_string()).collect();
        Self { title: title.into(), headings, rows: rows.into_iter().collect() }
    }

    /// A row for each number of some named entries.
    pub fn of_entries(title: impl Into<String>, entries: &[(String, Entry)], unit: Unit) -> Self {
        let rows = entries.iter().flat_map(|(name, entry)| {
            let row = |(name, number)| (name, vec![Cell::Number(number), Cell::Text(unit.raised(entry.about.power))]);
            numbers_of(name, entry, unit).into_iter().map(row)
        });
        Self::new(title, ["key", "value", "unit"], rows)
    }

    /// A column for each key that some rows have. Numbers by name share one cell, as text.
    pub fn of_rows(title: impl Into<String>, rows: &[Row], unit: Unit) -> Self {
        let mut abouts = Vec::new();
        for entry in rows.iter().flat_map(|row| &row.values) {
            abouts.extend(Some(entry.about).filter(|about| !abouts.contains(about)));
        }
        let has_notes = rows.iter().any(|row| !row.notes.is_empty());
        let cell = |entry: &Entry| entry.estimate(unit).map_or_else(|| Cell::Text(entry.text(unit, 6)), Cell::Number);
        let line = |row: &Row| {
            let cells = abouts.iter().map(|about| row.get(about.key).map_or(Cell::Empty, cell));
            (row.name.clone(), cells.chain(has_notes.then(|| Cell::Text(row.notes.join("; ")))).collect())
        };
        let keys = abouts.iter().map(|about| with_unit(about.key, &unit.raised(about.power)));
        let headings = ["name".into()].into_iter().chain(keys).chain(has_notes.then(|| "notes".into()));
        Self::new(title, headings, rows.iter().map(line))
    }

    /// The cells of a heat map, with its edges.
    pub fn of_heat(heat: &Heat) -> Self {
        let [names, columns] = heat.headings();
        let cells =
            |row| (0..columns.len()).map(|column| heat.get([row, column]).map_or(Cell::Empty, Cell::from)).collect();
        let rows = names.into_iter().enumerate().map(|(row, name)| (name.clone(), cells(row)));
        Self::new(&heat.title, [&String::new()].into_iter().chain(columns.clone()), rows)
    }

    /// Lines of text.
    pub fn of_text(title: &str, lines: &[String]) -> Self {
        Self::new(title, ["text"], lines.iter().map(|line| (line.clone(), Vec::new())))
    }

    /// The terms of a sum.
    pub fn of_working(working: &Working) -> Self {
        let rows =
            working.rows.iter().map(|(_, name, terms)| (name.clone(), terms.iter().map(|&term| term.into()).collect()));
        Self::new("Working", ["x"].into_iter().chain(working.columns.iter().map(String::as_str)), rows)
    }

    pub(super) fn of_codes(codes: &Codes) -> Self {
        let lines = codes.lines.iter().map(|line| {
            let numbers = [line.p, line.ideal[0], line.ideal[1]].map(Cell::from);
            let words = line.words.clone().map(|word| word.map_or(Cell::Empty, Cell::Text));
            (line.name.clone(), [&numbers[..], &words].concat())
        });
        let means = codes.ideal.iter().chain(&codes.whole).cloned().map(Cell::Number);
        let rows = lines.chain([("mean".into(), [Cell::Empty].into_iter().chain(means).collect())]);
        Self::new("Codes, in bits", ["x", "p", "-log p", "-log q", "P code", "Q code"], rows)
    }

    pub(super) fn of_points(picture: &Picture) -> Self {
        let mut rows = Vec::new();
        for figure in picture.figures.iter().chain(&picture.strip) {
            for (trace, place) in figure.traces.iter().rev().zip(1..) {
                let own = match (trace.name.as_str(), trace.shape) {
                    ("", Shape::Band) => "band".into(),
                    ("", _) => format!("series {place}"),
                    (name, _) => name.to_owned(),
                };
                let name = if figure.title.is_empty() { own } else { format!("{}: {own}", figure.title) };
                rows.extend(trace.points.iter().filter(|(x, y)| !x.is_nan() && !y.is_nan()).map(|&(x, y)| {
                    let label = figure.x.names.iter().find(|(at, _)| *at == x);
                    (name.clone(), vec![label.map_or(x.into(), |(_, label)| Cell::Text(label.clone())), y.into()])
                }));
            }
        }
        Self::new(&picture.title, ["series", "x", "y"], rows)
    }

    /// The number that is called `ROW.HEADING`. The heading may leave out its unit, and `.value` may be left out.
    pub fn number(&self, name: &str) -> Option<Estimate> {
        self.rows.iter().find_map(|(row, cells)| {
            let wanted = if name == row { "value" } else { name.strip_prefix(row.as_str())?.strip_prefix('.')? };
            let is_it = |heading: &String| heading == wanted || heading.split(" (").next() == Some(wanted);
            cells.get(self.headings.iter().skip(1).position(is_it)?)?.estimate()
        })
    }
}
