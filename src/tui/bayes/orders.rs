//! The keys and the commands of the Bayes screen.

use super::presets;
use crate::analysis::bayes::{Case, Prior};
use crate::dist::multi::Multi;
use crate::infer::bayes::Unknown;
use crate::lang::{self, Diagnostic, MultiSpec, NoFiles, Scope, Spec, Task};
use crate::tui::action::{Action, Move};
use crate::tui::command::{Command, Parsed, command};
use crate::tui::keymap::{Binding, Place, keymap};

/// What only this screen does.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Set(Box<Case>),
    Prior(Box<Spec>),
    Observe(Vec<f64>),
    /// Observes a 0 or a 1.
    Digit(u8),
    /// Takes the observations from some data, or from the true value.
    Source(Option<Box<Spec>>),
    Truth(Vec<f64>),
    NewTruth,
    Reveal,
    Clear,
    PickPreset,
    PickPrior,
    EditExpression,
}

pub static KEYS: &[Binding] = keymap! {
    Bayes "Space d" "observe" "observe one more, or a thousand: from the true value, or the next rows of a column"
        { "space" => Action::Explore(Move::Draw(1)), "d" => Action::Explore(Move::Draw(1000)) };
    Bayes "i/o" "see 1/0" "observe a 1, or a 0" { "i" => Action::Bayes(Step::Digit(1)), "o" => Action::Bayes(Step::Digit(0)) };
    Bayes "a" "" "type observations, or name a column of them" { "a insert" => Action::Command("observe ") };
    Bayes "Backspace" "" "forget the observations" { "backspace" => Action::Bayes(Step::Clear) };
    Bayes "t" "truth" "show the true value, or hide it" { "t" => Action::Bayes(Step::Reveal) };
    Bayes "n" "" "hide a new true value, drawn from the prior" { "n" => Action::Bayes(Step::NewTruth) };
    Bayes "p" "presets" "pick a prior and a likelihood" { "p" => Action::Bayes(Step::PickPreset) };
    Bayes "f" "" "pick another prior, conjugate or not" { "f" => Action::Bayes(Step::PickPrior) };
    Bayes "e" "" "edit it as an expression" { "e" => Action::Bayes(Step::EditExpression) };
};

pub static COMMANDS: &[Command] = &[
    command("bayes = EXPRESSION", "show a posterior(…) on its screen", set),
    command("prior = EXPRESSION", "change the prior, and keep the observations", |text, scope| {
        Ok(Action::Bayes(Step::Prior(lang::parse(text, scope)?.into())))
    }),
    command(
        "observe X, …|DATA|truth",
        "add observations; or take them from f.csv:col, or from the true value",
        |text, scope| {
            Ok(Action::Bayes(match numbers(text) {
                _ if text == "truth" => Step::Source(None),
                Ok(values) => Step::Observe(values),
                Err(_) => Step::Source(Some(lang::parse(text, scope)?.into())),
            }))
        },
    ),
    command("truth X, …", "set the true value, or the true chance of each category", |text, _| {
        Ok(Action::Bayes(Step::Truth(numbers(text)?)))
    }),
];

/// Numbers with commas or spaces between them.
fn numbers(text: &str) -> Result<Vec<f64>, Diagnostic> {
    let bare = text.trim_matches(['[', ']']);
    let listed =
        |items: &str| lang::observations(&format!("[{items}]")).and_then(Result::ok).filter(|all| !all.is_empty());
    let spaced = || listed(&bare.split_whitespace().collect::<Vec<_>>().join(","));
    if bare.contains(',') { listed(bare) } else { spaced().or_else(|| listed(bare)) }
        .ok_or(Diagnostic::throughout(text, "expected numbers, such as 1, 0, 1"))
}

pub fn case_of(text: &str, scope: &Scope) -> Result<Case, Diagnostic> {
    let (prior, data) = match lang::multi(text, scope).transpose()? {
        Some(MultiSpec::Posterior(prior, data))
            if let Ok(Multi::Dirichlet(own)) = prior.build(&NoFiles).map(|built| built.law) =>
        {
            (Prior::Categories(own.alpha().into()), *data)
        }
        _ => match lang::parse(text, scope)? {
            Spec::Task(ref task, ref parts)
                if let (Task::Posterior(own) | Task::Predictive(own), [prior, data]) = (&**task, &parts[..]) =>
            {
                (Prior::Number(prior.clone(), own.clone()), data.clone())
            }
            _ => {
                return Err(
                    Diagnostic::throughout(text, "expected posterior(…)").help(format!("try {}", presets::FIRST))
                );
            }
        },
    };
    let truth = match &prior {
        Prior::Categories(alpha) => (1..=alpha.len()).map(|rank| 1.0 / rank as f64).collect(),
        Prior::Number(_, likelihood) => vec![match likelihood.unknown {
            Unknown::Chance => 0.7,
            Unknown::Patience | Unknown::Rate => 0.3,
            _ => 2.5,
        }],
    };
    let (typed, source) = if let Spec::Observed(values) = data { (values, None) } else { (Vec::new(), Some(data)) };
    let draws = if source.is_some() { Case::EVERY_ROW } else { 0 };
    Ok(Case {
        prior,
        typed,
        source,
        draws,
        truth: shares(truth),
        is_revealed: false,
        seed: 1,
        level: 0.95,
        category: 0,
        view: 0,
    })
}

/// Several weights as chances. One number is left as it is.
pub fn shares(values: Vec<f64>) -> Vec<f64> {
    let total: f64 = values.iter().sum();
    if values.len() == 1 || (total - 1.0).abs() < 1e-12 {
        values
    } else {
        values.iter().map(|value| value / total).collect()
    }
}

pub fn set(text: &str, scope: &Scope) -> Parsed {
    Ok(Action::Bayes(Step::Set(case_of(text, scope)?.into())))
}
