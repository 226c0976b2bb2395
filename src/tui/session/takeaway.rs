//! Exporting and copying what a screen shows.

use super::{Done, Errand, Order, send};
use crate::info::Unit;
use crate::publish::{Format, Piece, command_line};
use crate::tui::action::Action;
use crate::tui::argument::choose;
use crate::tui::exhibit::unknown;
use crate::tui::message::Effect;
use crate::tui::model::{Model, Start};
use crate::tui::overlay::{Choice, Overlay};

/// The most bytes that are copied. Terminals drop a longer sequence without a word.
const MOST_COPIED: usize = 74_000;

/// The screen's pieces, that of the pane in focus first.
fn pieces(model: &Model) -> Result<Vec<(String, Piece)>, String> {
    let (panes, focus) = model.screen().areas(&model.shell, model.shell.body());
    let mut pieces = model.screen().pieces(model.shell.unit);
    pieces.sort_by_key(|(name, _)| panes.get(focus).is_none_or(|(own, _)| own != name));
    Some(pieces).filter(|pieces| !pieces.is_empty()).ok_or("this screen has nothing to export".into())
}

/// The named piece as text, or else the likeliest one: a plot's points are a table only when asked for by name.
fn written(model: &Model, name: Option<String>, format: Format) -> Result<(String, String), String> {
    let mut all = pieces(model)?;
    if let Some(name) = &name {
        all.iter()
            .find(|(own, _)| own == name)
            .ok_or_else(|| unknown("table or plot", name, all.iter().map(|(own, _)| own)))?;
        all.retain(|(own, _)| own == name);
    }
    all.sort_by_key(|(_, piece)| format != Format::Svg && matches!(piece, Piece::Picture(own) if own.codes.is_none()));
    let found = all.into_iter().find(|(_, piece)| piece.suits(format));
    let (name, piece) = found.ok_or("no plot is drawn here, and a table is .csv, .json or .md")?;
    Ok((name, piece.written(format)))
}

pub(super) fn export(model: &mut Model, name: Option<String>, path: String, replace: bool) -> Done {
    let text = match path.rsplit_once('.').map_or("", |(_, ending)| ending) {
        "sh" => format!("{}\n", repeating(model, name.as_deref() == Some("screen"))),
        ending => {
            let format = choose(ending, Format::ALL)
                .map_err(|_| "the file's name has to end in .svg, .csv, .json, .md or .sh")?;
            written(model, name, format)?.1
        }
    };
    send(model, Errand::Export(path, text, replace));
    Ok(())
}

fn copy(model: &mut Model, text: String, what: &str) {
    if text.len() > MOST_COPIED {
        return model.shell.complain("it is too long for a terminal's clipboard; :export writes it to a file");
    }
    model.shell.tell(format!("sent to the clipboard: {what}"));
    model.shell.effects.push(Effect::Copy(text));
}

pub(super) fn yank(model: &mut Model, name: Option<String>, format: Format) -> Done {
    let (name, text) = written(model, name, format)?;
    copy(model, text, &format!("{name} as {}", format.ending()));
    Ok(())
}

/// The command that prints the screen's numbers or, if there is none or the flag is set, the one that opens it.
fn repeating(model: &Model, opens: bool) -> String {
    let (mut arguments, unit) = (model.screen().command_line(), model.shell.unit);
    if opens || arguments.is_empty() {
        let fresh = Model::new(Start::default());
        // A line that says what a new start does anyway is left out, if no line before it disturbs that.
        let usual = [fresh.script_of(model.tab), fresh.shell.script()].concat();
        let is_needed = |line: &String| {
            !usual.contains(line) || ["screen", "select", "measure", "cells"].iter().any(|own| line.starts_with(own))
        };
        arguments = model.view_script().into_iter().filter(is_needed).flat_map(|line| ["--do".into(), line]).collect();
    } else if unit != Unit::default() {
        arguments.push(format!("--unit={}", unit.name()));
    }
    command_line(&arguments)
}

pub(super) fn yank_command(model: &mut Model, opens: bool) {
    let line = repeating(model, opens);
    copy(model, line.clone(), &line);
}

pub(super) fn pick(model: &mut Model) -> Done {
    let mut choices = Vec::new();
    for (name, piece) in pieces(model)? {
        let (title, is_plot) = (piece.table().title, matches!(&piece, Piece::Picture(own) if own.codes.is_none()));
        for (format, ending) in Format::ALL.into_iter().filter(|(format, _)| piece.suits(*format)) {
            let summary =
                if is_plot && format != Format::Svg { format!("the points of {title}") } else { title.clone() };
            let action = Action::Prefill(format!("export {name} {name}.{ending}"));
            let detail = format!("`:yank {name} {ending}` copies it instead");
            choices.push(Choice { detail, ..Choice::new(format!("{name}.{ending}"), summary, action) });
        }
    }
    let commands = [
        ("command", "copy the command that prints these numbers", false),
        ("screen", "copy the command that opens this screen", true),
    ];
    choices.extend(commands.map(|(name, summary, opens)| Choice {
        detail: repeating(model, opens),
        ..Choice::new(name, summary, Action::Session(Order::YankCommand(opens)))
    }));
    model.shell.overlay = Some(Overlay::picker("Export", choices, 0));
    Ok(())
}
