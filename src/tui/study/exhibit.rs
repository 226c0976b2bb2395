//! A study as data.

use ratatui::layout::Rect;

use super::Study;
use crate::analysis::linked::loss::Scoring;
use crate::analysis::study::{List, Modelling, Topic};
use crate::data::Filter;
use crate::info::Unit;
use crate::lang::quoted;
use crate::publish::{Cell, Piece, Table, dialect_flags, flags, operand};
use crate::report::Entry;
use crate::tui::argument::written;
use crate::tui::exhibit::Exhibit;
use crate::tui::shell::Shell;

const LISTS: [&str; 3] = ["list", "list2", "list3"];

/// The options of `loss` that take a value.
fn options_of(scoring: &Scoring) -> [(&'static str, Option<String>); 6] {
    let layout = scoring.layout.clone();
    [
        ("score", layout.score),
        ("positive", layout.positive),
        ("classes", layout.classes.map(|classes| classes.join(","))),
        ("labels", scoring.labels.clone()),
        ("against", scoring.against.clone()),
        ("against-score", scoring.against_score.clone()),
    ]
}

/// The options of `model`, of which `given` may come several times.
fn model_options(own: &Modelling) -> impl Iterator<Item = (&'static str, String)> {
    let settings = &own.settings;
    let single = [
        ("select", settings.select.map(|count| count.to_string())),
        ("l2", Some(crate::numeric::decimal::shortest(settings.l2))),
        ("bins", settings.bins.map(|count| count.to_string())),
        ("ignore", (!settings.ignore.is_empty()).then(|| settings.ignore.join(","))),
    ];
    single
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)))
        .chain(own.given.iter().map(|part| ("given", part.clone())))
}

fn heading(list: &List, column: usize) -> &'static str {
    list.headings.get(column).copied().filter(|own| !own.is_empty()).unwrap_or("value")
}

impl Exhibit for Study {
    fn script(&self) -> Vec<String> {
        let line = match self.topic() {
            None => "study off".into(),
            Some(Topic::Rank { target, filter, .. }) => filter
                .iter()
                .fold(format!("rank {}", written(target)), |line, filter| format!("{line} --where {filter}")),
            Some(Topic::Near(path, nearness)) => {
                format!("near {} {} --window {}", quoted(path), written(&nearness.word), nearness.window)
            }
            Some(Topic::Model(own)) => model_options(own)
                .fold(format!("model {}", written(&own.target)), |line, (name, value)| {
                    format!("{line} --{name} {}", written(&value))
                }),
            Some(Topic::Loss(scoring)) => {
                let option = |(name, value): (&str, Option<String>)| Some(format!("--{name} {}", written(&value?)));
                let words = scoring
                    .target
                    .iter()
                    .map(|target| written(target))
                    .chain(options_of(scoring).into_iter().filter_map(option));
                words
                    .chain(scoring.layout.logits.then(|| "--logits".into()))
                    .fold("loss".into(), |line, word| format!("{line} {word}"))
            }
        };
        let chosen = self.shown.lists.first().and_then(|list| list.lines.get(self.scrolls[0].index));
        [line]
            .into_iter()
            .chain(chosen.filter(|_| self.is_open()).map(|own| format!("select {}", written(&own.name))))
            .collect()
    }

    fn entries(&self) -> Vec<(String, Entry)> {
        Vec::new()
    }

    fn selected(&self) -> Option<String> {
        Some(format!("{}.{}", self.chosen()?.name, heading(&self.shown.lists[self.focus], 0)))
    }

    fn pieces(&self, unit: Unit) -> Vec<(String, Piece)> {
        let table = |(name, list): (&str, &List)| {
            let rows = list
                .lines
                .iter()
                .map(|line| (line.name.clone(), line.cells.iter().cloned().map(Cell::Number).collect()));
            let headings = ["name"].into_iter().chain((0..list.headings.len()).map(|column| heading(list, column)));
            let title = if list.title.contains(unit.name()) {
                list.title.clone()
            } else {
                format!("{}, in {}", list.title, unit.name())
            };
            (name.into(), Piece::Table(Table::new(title, headings, rows)))
        };
        let plot = self.shown.picture.as_ref().and_then(Piece::of_picture).map(|piece| ("plot".into(), piece));
        LISTS.into_iter().zip(&self.shown.lists).map(table).chain(plot).collect()
    }

    fn command_line(&self) -> Vec<String> {
        let rows = |target: &String, filter: &Option<Filter>| {
            flags([("target", Some(target.clone())), ("where", filter.as_ref().map(ToString::to_string))])
        };
        let (verb, path, rest) = match self.topic() {
            Some(Topic::Rank { path, target, filter }) => ("rank", path, rows(target, filter)),
            Some(Topic::Near(path, nearness)) => {
                ("near", path, vec![nearness.word.clone(), format!("--window={}", nearness.window)])
            }
            Some(Topic::Loss(scoring)) => {
                let target = flags([("target", scoring.target.clone())]);
                let logits = Vec::from_iter(scoring.layout.logits.then(|| "--logits".into()));
                ("loss", &scoring.path, [target, flags(options_of(scoring)), logits].concat())
            }
            Some(Topic::Model(own)) => {
                let options = model_options(own).map(|(name, value)| format!("--{name}={value}")).collect();
                ("model", &own.path, [rows(&own.target, &own.filter), options].concat())
            }
            None => return Vec::new(),
        };
        [vec![verb.into(), operand(path)], rest, dialect_flags(&self.dialect)].concat()
    }

    fn select(&mut self, name: &str) -> bool {
        let line = self.shown.lists.first().and_then(|list| list.lines.iter().position(|line| line.name == name));
        line.map(|line| self.go_down(0, line as isize - self.scrolls[0].index as isize)).is_some()
    }

    fn areas(&self, shell: &Shell, body: Rect) -> (Vec<(String, Rect)>, usize) {
        let names = LISTS.map(String::from).into_iter().take(self.shown.lists.len().max(1));
        let names = names.chain(self.shown.picture.iter().map(|_| "plot".into()));
        (names.zip(self.layout(shell, body)).collect(), self.focus)
    }
}
