//! The keys and the `:` commands of the Multi screen.

use super::Step;
use super::fields::set_setting;
use crate::analysis::multi::{Case, Setting, View};
use crate::dist::multi::Shape;
use crate::lang::{self, Diagnostic, MultiSpec, NoFiles, Scope, suggest_or_list};
use crate::numeric::Budget;
use crate::tui::action::Action::{self, Explore, Multi};
use crate::tui::action::Move;
use crate::tui::command::{Command, Parsed, command};
use crate::tui::keymap::{Binding, Place, keymap};

/// The most rows and columns of a matrix, and the most entries of a vector, that keep the screen quick.
const MOST_ROWS: usize = 200;
const MOST_ENTRIES: usize = 1000;

pub static KEYS: &[Binding] = keymap! {
    Multi "f" "family" "pick the family of P, or of Q when one of its fields is selected" { "f" => Multi(Step::Pick(false)) };
    Multi "p" "presets" "pick a preset" { "p" => Multi(Step::Pick(true)) };
    Multi "c" "compare" "copy P to Q, to compare the two" { "c" => Multi(Step::Copy) };
    Multi "s" "" "swap P and Q" { "s" => Multi(Step::Swap) };
    Multi "X Delete" "" "take Q away" { "X delete" => Multi(Step::SetQ(None)) };
    Multi "Space d" "" "one more draw; a thousand more" { "space" => Explore(Move::Draw(1)), "d" => Explore(Move::Draw(1000)) };
    Multi "n Backspace" "" "the next seed; clear the draws" { "n" => Explore(Move::Seed(None)), "backspace" => Explore(Move::DrawCount(0)) };
};

pub static COMMANDS: &[Command] = &[
    command(
        "multi EXPRESSION",
        "set P of the Multi screen: dirichlet([2, 3, 5]), fit(mvnormal, data(\"f.csv\", \"a\", \"b\"))",
        |text, scope| set(0, text, scope),
    ),
    command("against EXPRESSION|off", "set Q of the Multi screen, or take it away", |text, scope| match text {
        "off" => Ok(Multi(Step::SetQ(None))),
        _ => set(1, text, scope),
    }),
    command(
        "scene VIEW, NAME=VALUE, …",
        "a view of the Multi screen and its settings, the rest at their defaults: shell, dimension=1000",
        |text, _| scene(text),
    ),
];

/// Reads P (side 0) or Q. Whatever is not fitted becomes the family's member that it is, which has sliders.
pub fn set(side: usize, text: &str, scope: &Scope) -> Parsed {
    let mistaken = || {
        lang::parse(text, scope)?;
        Err(Diagnostic::throughout(text, "expected several variables, such as dirichlet([2, 3, 5])"))
    };
    let mut spec = lang::multi(text, scope).unwrap_or_else(mistaken)?;
    if !spec.reads_files()
        && !matches!(spec, MultiSpec::Fit(_))
        && let Some((_, built)) = lang::evaluate_multi(text, scope, &NoFiles, &Budget::default()).transpose()?
    {
        let (family, arguments) = built.law.arguments();
        let is_large = |shape: Shape| match shape {
            Shape::Matrix(rows, columns) => rows.max(columns) > MOST_ROWS,
            other => other.size() > MOST_ENTRIES,
        };
        if arguments.iter().any(|array| is_large(array.shape)) {
            let limit = format!(
                "the screen's limit is {MOST_ROWS} rows and vectors of {MOST_ENTRIES}; `entroscope measure` goes further"
            );
            return Err(Diagnostic::plain(limit));
        }
        let is_plain = matches!(&spec, MultiSpec::Family(_, given)
            if given.iter().zip(&arguments).all(|((name, own), usual)| *name != "precision" && own.shape == usual.shape));
        spec = if is_plain { spec } else { MultiSpec::member(family, arguments) };
    }
    Ok(Multi(if side == 0 { Step::SetP(spec.into()) } else { Step::SetQ(Some(spec.into())) }))
}

fn unknown<'a>(what: &str, typed: &str, names: impl Iterator<Item = &'a str>) -> Diagnostic {
    Diagnostic::plain(format!("there is no {what} `{typed}`")).help(suggest_or_list(typed, names))
}

fn scene(text: &str) -> Parsed {
    let (mut parts, mut case) = (text.split(',').map(str::trim), Case::default());
    let name = parts.next().unwrap_or_default();
    let view = View::ALL.iter().find(|view| view.1.eq_ignore_ascii_case(name));
    let view = view.ok_or_else(|| unknown("view", name, View::ALL.iter().map(|view| view.1)))?.0;
    let keys: Vec<String> = Setting::ALL.iter().map(|setting| setting.described().0.path).collect();
    for part in parts {
        let (key, value) = part.split_once('=').ok_or(Diagnostic::plain("write each setting as NAME=VALUE"))?;
        let index = keys.iter().position(|known| known == key.trim());
        let index = index.ok_or_else(|| unknown("setting", key.trim(), keys.iter().map(String::as_str)))?;
        let value =
            lang::number(value).map_err(|fault| Diagnostic::plain(format!("{}: {}", key.trim(), fault.message)))?;
        set_setting(&mut case, Setting::ALL[index], value).map_err(Diagnostic::plain)?;
    }
    Ok(Action::Multi(Step::Scene(view, case.settings)))
}
