//! The keys and the commands for presenting, lessons, workspaces and exports.

use super::{Motion, Order, Switch};
use crate::lang::{self, Diagnostic};
use crate::lesson::BUILT_IN;
use crate::publish::Format;
use crate::tui::Theme;
use crate::tui::action::Action::{self, Session};
use crate::tui::argument::{self, choose, first, name, path, places};
use crate::tui::command::{Command, Parsed, command};
use crate::tui::keymap::{Binding, Place, keymap};
use crate::tui::lessons::Turn;
use crate::tui::screen::Tab;

pub static KEYS: &[Binding] = keymap! {
    Session "8" "" "the lessons" { "8" => Action::Show(Tab::Lessons) };
    Session "F" "" "presenting: large digits, thick strokes, keys shown, themes, ASCII" { "F" => Session(Order::PickLook) };
    Session "G" "" "pin the curve as a ghost, or let it go" { "G" => Session(Order::Pin) };
    Session "E" "" "export a plot or a table" { "E" => Session(Order::PickExport) };
    Session "Y" "" "copy the command that prints these numbers" { "Y" => Session(Order::YankCommand(false)) };
    Session "Ctrl-S" "" "save the workspace" { "ctrl-s" => Session(Order::Write(None, false)) };
    Session "Ctrl-O" "" "bring back the work of the last run" { "ctrl-o" => Session(Order::Recover(None)) };

    Lesson "PgDn >" "next" "go on, or reveal the answer" { "pagedown >" => Session(Order::Lesson(Turn::Page(1))) };
    Lesson "PgUp <" "back" "go back" { "pageup <" => Session(Order::Lesson(Turn::Page(-1))) };
    Lesson "8 Esc" "" "end the lesson, as `:lesson off` does" {};
    Lesson "g F5" "script" "return to the script, whatever has been touched" { "g f5" => Session(Order::Lesson(Turn::Page(0))) };

    Lessons "↑↓" "choose" "choose a lesson" {};
    Lessons "⏎" "play" "play it" {};
    Lessons "Esc" "" "end the lesson under way, and bring back the work from before it" {};
};

pub static COMMANDS: &[Command] = &[
    command("screen NAME", "show a screen: explore, data, joint, …", |text, _| {
        let names = Tab::ALL.map(Tab::name);
        choose(text, Tab::ALL.map(|tab| (tab, names[tab as usize].as_str()))).map(Action::Show)
    }),
    command("pane NAME", "give a pane the focus", |text, _| order(Order::Pane(text.to_lowercase()))),
    command("zoom on|off", "give that pane the whole screen", |text, _| switch(Switch::Zoom, text)),
    command("watch PANE|off", "point at a pane", |text, _| {
        order(Order::Watch((text != "off").then(|| text.to_lowercase())))
    }),
    command("select NAME", "select a slider, such as q.sd, or a line of a ranking", |text, _| {
        order(Order::Select(name(text)))
    }),
    command("turn NAME = VALUE", "set a slider of any screen", |text, _| {
        let (own, value) = text.rsplit_once('=').ok_or(Diagnostic::plain("write turn NAME = VALUE"))?;
        order(Order::Turn(name(own.trim()), lang::number(value).map_err(|fault| Diagnostic::plain(fault.message))?))
    }),
    command("animate NAME to B", "move a slider; in full, animate q.sd from 1 to 3 in 5 seconds", |text, _| {
        order(Order::Animate(Motion::parse(text)?))
    }),
    command("hide KEY", "hide a measure, or the chosen one", |text, _| {
        order(Order::Hide((!text.is_empty()).then(|| name(text))))
    }),
    command("reveal", "show what is hidden", |_, _| order(Order::Reveal)),
    command("pin", "pin the curve as a ghost, or let it go", |_, _| order(Order::Pin)),
    command("present on|off", "the next three at once", |text, _| switch(Switch::Present, text)),
    command("big on|off", "the chosen measure in large digits", |text, _| switch(Switch::Big, text)),
    command("thick on|off", "thick strokes", |text, _| switch(Switch::Thick, text)),
    command("keys on|off", "show keys as they are pressed", |text, _| switch(Switch::Keys, text)),
    command("ascii on|off", "draw without braille or box lines", |text, _| switch(Switch::Ascii, text)),
    command("theme NAME", "auto, rich, basic, none, contrast or contrast-light", |text, _| {
        let named: [_; Theme::NAMED.len()] = std::array::from_fn(|index| (index, Theme::NAMED[index].1));
        order(Order::Theme((text != "auto").then(|| choose(text, named)).transpose()?))
    }),
    command("lesson NAME|FILE|off", "play a lesson, or end it", |text, _| match text {
        "" => Ok(Action::Show(Tab::Lessons)),
        "off" => order(Order::Lesson(Turn::End)),
        _ => order(Order::Lesson(Turn::Start(path(text)?))),
    }),
    command("tour", "a tour of two minutes", |_, _| order(Order::Lesson(Turn::Start("tour".into())))),
    command("step N", "go to a step of the lesson; `step 3, 2` is its answer", |text, _| match places(text)?[..] {
        [step] => order(Order::Lesson(Turn::Step(step, 0))),
        [step, stage] => order(Order::Lesson(Turn::Step(step, stage))),
        _ => Err(Diagnostic::plain("give the number of a step")),
    }),
    command("addstep FILE TITLE", "append this screen to a lesson's file, as a step", |text, _| {
        let (file, title) = first(text);
        order(Order::Lesson(Turn::Append((!file.is_empty()).then_some(file), name(title))))
    }),
    command("write FILE", "save the workspace; `open` reads it", |text, _| order(Order::Write(path(text).ok(), false))),
    command("write! FILE", "the same, over another file", |text, _| order(Order::Write(path(text).ok(), true))),
    command("recover", "list the work that earlier runs left unsaved", |_, _| order(Order::PickRecovery)),
    command(
        "export WHAT FILE",
        "write a plot or a table as .svg, .csv, .json or .md; WHAT may be left out",
        |text, _| export(text, false),
    ),
    command("export! WHAT FILE", "the same, over a file that exists", |text, _| export(text, true)),
    command("yank WHAT FORMAT", "copy a table or a plot, or the `command` or the `screen` line", |text, _| {
        let (what, format) = text.split_once(' ').unwrap_or((text, "md"));
        order(match (what, choose(what, Format::ALL)) {
            ("" | "command" | "screen", _) => Order::YankCommand(what == "screen"),
            (_, Ok(format)) => Order::Yank(None, format),
            _ => Order::Yank(
                Some(what.into()),
                choose(format.trim(), Format::ALL).map_err(|fault| Diagnostic::plain(fault.message))?,
            ),
        })
    }),
];

fn order(order: Order) -> Parsed {
    Ok(Session(order))
}

fn switch(switch: Switch, text: &str) -> Parsed {
    order(Order::Switch(switch, argument::switch(text)?))
}

fn export(text: &str, replace: bool) -> Parsed {
    match text.split_once(' ').filter(|(what, _)| what.chars().all(|c| c.is_ascii_alphanumeric())) {
        _ if text.is_empty() => order(Order::PickExport),
        Some((what, file)) => order(Order::Export(Some(what.into()), path(file.trim())?, replace)),
        None => order(Order::Export(None, path(text)?, replace)),
    }
}

/// The words that can follow one of these commands.
pub fn completions(command: &str) -> Vec<String> {
    let words: Vec<&str> = match command {
        "screen" => return Tab::ALL.map(Tab::name).into(),
        "lesson" => BUILT_IN.iter().map(|(name, _)| *name).chain(["off"]).collect(),
        "theme" => Theme::NAMED.iter().map(|(_, name, _)| *name).chain(["auto"]).collect(),
        "zoom" | "present" | "big" | "thick" | "keys" | "ascii" => vec!["on", "off"],
        _ => Vec::new(),
    };
    words.into_iter().map(String::from).collect()
}
