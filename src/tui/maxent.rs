//! The MaxEnt screen: constraints to add, switch off and drag.

use super::action::Action;
use super::argument::places;
use super::command::{Command, Parsed, command};
use super::desk::{Field, Topic};
use super::keymap::{Binding, Place, keymap};
use super::overlay::{Overlay, Preset};
use super::shell::Shell;
use crate::analysis::desk::{self, Spread};
use crate::analysis::maxent::{Case, VIEWS};
use crate::infer::maxent::{MOST_CONSTRAINTS, Relation, Space};
use crate::lang::{self, Claim, Diagnostic, Knob, Scope, Spec, Task};
use crate::report::Role;

/// Problems to start from.
const PRESETS: [Preset; 11] = [
    ("die", "Jaynes's die, whose throws average 4.5", "maxent(1..6, E[x] = 4.5)"),
    (
        "translations of in",
        "five French words, from Berger, Della Pietra and Della Pietra (1996)",
        "maxent({dans, en, \"à\", \"au cours de\", pendant}, P(dans, en) = 0.3, P(dans, \"à\") = 0.5)",
    ),
    ("bounds", "an inequality costs nothing until it binds", "maxent({a, b, c, d}, P(a) >= 0.4, P(b) <= 0.3)"),
    ("exponential", "a positive quantity with a known mean", "maxent(real(0, inf), E[x] = 2)"),
    ("normal", "a known mean and a known mean square", "maxent(real(-inf, inf), E[x] = 1, E[x^2] = 5)"),
    ("gamma", "a known mean and a known mean logarithm", "maxent(real(0, inf), E[x] = 2, E[log(x)] = 0.4)"),
    ("beta", "a share with known mean logarithms", "maxent(real(0, 1), E[log(x)] = -1.2, E[log(1 - x)] = -0.5)"),
    ("geometric", "a count with a known mean", "maxent(0..inf, E[x] = 3)"),
    (
        "two humps",
        "a fourth moment below a normal's splits the peak",
        "maxent(real(-inf, inf), E[x^2] = 1, E[x^4] = 1.7)",
    ),
    ("a thousand outcomes", "a mean and a tail", "maxent(1..1000, E[x] = 300, P(x > 800) = 0.1)"),
    (
        "tilted coin",
        "the least change to a prior that gives a mean",
        "maxent(0..10, E[x] = 7, prior: binomial(10, 0.5))",
    ),
];

/// What only this screen does.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Set(Box<Case>),
    Add(Vec<Claim>),
    /// Switches off the constraints at these places, and all the others on.
    Without(Vec<usize>),
    AskClaim,
    Switch,
    NextRelation,
    Remove,
    PickPreset,
    EditExpression,
}

pub static KEYS: &[Binding] = keymap! {
    Maxent "a" "add" "add a constraint" { "a insert" => Action::Maxent(Step::AskClaim) };
    Maxent "Space" "on/off" "switch the constraint off, or on" { "space" => Action::Maxent(Step::Switch) };
    Maxent "r" "" "make it =, ≤ or ≥" { "r" => Action::Maxent(Step::NextRelation) };
    Maxent "X Delete" "" "remove it" { "X delete" => Action::Maxent(Step::Remove) };
    Maxent "p" "presets" "pick a preset" { "p" => Action::Maxent(Step::PickPreset) };
    Maxent "e" "" "edit the outcomes, the constraints and the prior as an expression" { "e" => Action::Maxent(Step::EditExpression) };
};

pub static COMMANDS: &[Command] = &[
    command("maxent = EXPRESSION", "show a maxent(…) on its screen", set),
    command("constrain CONSTRAINT", "add a constraint: E[x^2] = 20, P(a, b) <= 0.3", |text, _| {
        Ok(Action::Maxent(Step::Add(lang::claims(text)?)))
    }),
    command("without N…", "switch off these constraints, counted from 1, and all the others on", |text, _| {
        Ok(Action::Maxent(Step::Without(places(text)?)))
    }),
];

fn case_of(text: &str, scope: &Scope) -> Result<Case, Diagnostic> {
    match lang::parse(text, scope)? {
        Spec::Task(task, mut parts) if let Task::Maxent(space, claims) = *task.clone() => Ok(Case {
            space,
            claims: claims.into_iter().map(|claim| (claim, true)).collect(),
            prior: parts.pop(),
            view: 0,
        }),
        _ => Err(Diagnostic::throughout(text, "expected maxent(…)").help(format!("try {}", PRESETS[0].2))),
    }
}

pub fn set(text: &str, scope: &Scope) -> Parsed {
    Ok(Action::Maxent(Step::Set(case_of(text, scope)?.into())))
}

impl Default for Case {
    fn default() -> Self {
        case_of(PRESETS[0].2, &Scope::default()).expect("the first preset is a maxent")
    }
}

fn key_of(index: usize) -> String {
    format!("c{}", index + 1)
}

fn index_of(key: &str) -> Option<usize> {
    key.strip_prefix('c')?.parse::<usize>().ok()?.checked_sub(1)
}

impl Case {
    fn line(&self) -> String {
        format!("maxent = {}", self.spec(true))
    }
}

impl Topic for Case {
    const PLACE: Place = Place::Maxent;

    fn case(&self) -> desk::Case {
        desk::Case::Maxent(self.clone())
    }

    fn fields(&self, _: &Spread) -> Vec<Field> {
        let outcomes = Field::typed("outcomes", &format!("x in {}", self.space), self.line());
        let mut fields = vec![outcomes.with_help("The outcomes. Enter edits them; a adds a constraint")];
        for (index, (claim, is_on)) in self.claims.iter().enumerate() {
            let (mark, role) = if *is_on { ("●", Role::P) } else { ("○", Role::Guide) };
            let relation = ["=", "≤", "≥"][claim.relation as usize];
            let knob = Knob { name: String::new(), path: key_of(index), ..claim.knob(&self.space) };
            let help = if *is_on { "" } else { "This constraint is switched off; Space switches it on" };
            fields.push(Field::heading(&format!("{mark} {} {relation}", claim.left())).in_role(role));
            fields.push(Field::number(knob).in_role(role).with_help(help));
        }
        if let Some(prior) = &self.prior {
            fields.push(Field::heading(&format!("prior: {}", prior.title())).in_role(Role::Q));
            fields.extend(Field::of_spec(prior, "prior.", Role::Q));
        }
        fields.extend([Field::fact(""), Field::choice("view", VIEWS.map(|view| view.name()), self.view)]);
        fields
    }

    fn turn(&mut self, key: &str, value: f64) -> Result<(), String> {
        match (index_of(key).and_then(|index| self.claims.get_mut(index)), &mut self.prior) {
            (Some((claim, _)), _) => claim.target = value,
            (_, Some(prior)) if let Some(path) = key.strip_prefix("prior.") => *prior = prior.turned_at(path, value),
            _ => self.view = value as usize,
        }
        Ok(())
    }

    fn act(&mut self, action: Action, selected: &str, shell: &mut Shell) -> Result<Option<String>, String> {
        let Action::Maxent(step) = action else { return Ok(None) };
        let count = self.claims.len();
        let chosen =
            || index_of(selected).filter(|&index| index < count).ok_or("select a constraint first; a adds one");
        match step {
            Step::Set(case) => {
                *self = Self { view: self.view, ..*case };
                return Ok(Some(key_of(0)));
            }
            Step::Add(claims) if count + claims.len() > MOST_CONSTRAINTS => {
                return Err(format!("the limit is {MOST_CONSTRAINTS} constraints"));
            }
            Step::Add(claims) => {
                claims
                    .iter()
                    .try_for_each(|claim| claim.constraint(&self.space).map(drop))
                    .map_err(|fault| fault.message)?;
                self.claims.extend(claims.into_iter().map(|claim| (claim, true)));
                return Ok(Some(key_of(count)));
            }
            Step::Without(places) if places.iter().any(|&place| place >= count) => {
                return Err(format!("the constraints are numbered up to {count}"));
            }
            Step::Without(places) => {
                self.claims.iter_mut().zip(0..).for_each(|((_, is_on), index)| *is_on = !places.contains(&index))
            }
            Step::AskClaim => {
                let start = if matches!(self.space, Space::Labels(_)) { "constrain P(" } else { "constrain " };
                shell.queued.push(Action::Command(start))
            }
            Step::Switch => self.claims[chosen()?].1 ^= true,
            Step::NextRelation => {
                let relation = &mut self.claims[chosen()?].0.relation;
                *relation = [Relation::AtMost, Relation::AtLeast, Relation::Equal][*relation as usize];
            }
            Step::Remove => drop(self.claims.remove(chosen()?)),
            Step::PickPreset => {
                shell.overlay = Some(Overlay::presets(&PRESETS, |text| set(text, &Scope::default()).ok()))
            }
            Step::EditExpression => shell.queued.push(Action::Prefill(self.line())),
        }
        Ok(None)
    }

    fn script(&self) -> Vec<String> {
        let off = self.claims.iter().zip(1..).filter(|((_, is_on), _)| !is_on);
        let without = off.fold("without".into(), |line, (_, place): (_, usize)| format!("{line} {place}"));
        vec![self.line(), without, format!("set view = {}", VIEWS[self.view].name())]
    }

    fn command_line(&self) -> Vec<String> {
        vec!["measure".into(), self.spec(false).to_string()]
    }

    fn heading(&self) -> String {
        format!("{:.4}", self.spec(false))
    }
}
