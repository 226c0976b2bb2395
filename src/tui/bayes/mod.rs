//! The Bayes screen: a prior to turn, and observations that come a key at a time.

mod orders;
mod presets;

pub use orders::{COMMANDS, KEYS, Step, set};
use orders::{case_of, shares};

use super::action::Action;
use super::desk::{Field, Topic};
use super::keymap::Place;
use super::shell::Shell;
use crate::analysis::bayes::{Case, Prior, VIEWS};
use crate::analysis::desk::{self, Spread};
use crate::analysis::explore::Drawing;
use crate::analysis::keys::COUNT;
use crate::dist::family::Domain;
use crate::lang::{self, Knob, NoFiles, Scope, Spec};
use crate::numeric::decimal::{rounded, shortest};
use crate::numeric::{Budget, Tails};
use crate::report::Role;

const TRUTH: [&str; 2] = ["hidden", "shown"];

impl Default for Case {
    fn default() -> Self {
        Self { draws: 5, ..case_of(presets::FIRST, &Scope::default()).expect("the first preset is a posterior") }
    }
}

impl Case {
    fn line(&self) -> String {
        format!("bayes = {}", self.expression(Spec::Observed(self.typed.clone())))
    }

    fn set_truth(&mut self, values: Vec<f64>) -> Result<(), String> {
        let domain =
            if let Prior::Number(_, likelihood) = &self.prior { likelihood.domain() } else { Domain::NonNegative };
        match values.iter().find_map(|&value| domain.complaint(value)) {
            _ if values.len() > 1 && self.truth.len() == 1 => return Err("the truth is one number here".into()),
            _ if values.len() != self.truth.len() => {
                return Err(format!("the truth is {} numbers here", self.truth.len()));
            }
            Some(complaint) => return Err(format!("the true value {complaint}")),
            None if values.len() > 1 && values.iter().all(|value| *value == 0.0) => {
                return Err("the chances are all 0".into());
            }
            None => self.truth = shares(values),
        }
        Ok(())
    }

    /// A true value drawn from the prior. For categories, each share is drawn as a gamma.
    fn drawn_truth(&self) -> Result<Vec<f64>, String> {
        let priors = match &self.prior {
            Prior::Number(prior, _) => vec![prior.clone()],
            Prior::Categories(alpha) => alpha
                .iter()
                .filter_map(|own| lang::parse(&format!("gamma({own:e}, 1)"), &Scope::default()).ok())
                .collect(),
        };
        let draw = |(prior, place): (&Spec, u64)| {
            let built = prior.build(&NoFiles, &Budget::default()).map_err(|fault| fault.message)?;
            let level = crate::dist::draw_level(&mut crate::dist::block_rng(self.seed, place + (1 << 40))).below.get();
            Ok(rounded(built.dist().quantile(Tails::from_below(0.01 + 0.98 * level)).get(), 3))
        };
        priors.iter().zip(0..).map(draw).collect()
    }
}

impl Topic for Case {
    const PLACE: Place = Place::Bayes;

    fn case(&self) -> desk::Case {
        desk::Case::Bayes(self.clone())
    }

    fn fields(&self, spread: &Spread) -> Vec<Field> {
        let number = |name: &str, value: f64, domain, usual| Field::number(Knob::new(name, value, domain, usual));
        let heading = |text: String| {
            Field::typed("prior", &text, self.line())
                .in_role(Role::Q)
                .with_help("f picks another prior, and Enter edits it")
        };
        let mut fields = Vec::new();
        match &self.prior {
            Prior::Number(prior, likelihood) => {
                fields.push(heading(format!("prior on {}: {}", likelihood.name(), prior.title())));
                fields.extend(Field::of_spec(prior, "prior.", Role::Q));
                fields.push(
                    Field::heading(&format!("likelihood: {}", likelihood.partial.family.name)).in_role(Role::Derived),
                );
                let known = likelihood.partial.family.parameters.iter().zip(&likelihood.partial.known);
                let knob = |(own, value): (&crate::dist::family::Parameter, &Option<f64>)| {
                    Some(Knob { path: "known".into(), ..Knob::new(own.name, (*value)?, own.domain, own.slider) })
                };
                fields.extend(known.filter_map(knob).map(|knob| Field::number(knob).in_role(Role::Derived)));
            }
            Prior::Categories(alpha) => {
                fields.push(heading("prior: dirichlet".into()));
                let count = |(index, &value): (usize, &f64)| {
                    number(&format!("alpha{index}"), value, Domain::POSITIVE, (0.1, 50.0)).in_role(Role::Q)
                };
                fields.extend(alpha.iter().enumerate().map(count));
                let category =
                    number("category", self.category as f64, Domain::Whole(0.0), (0.0, alpha.len() as f64 - 1.0));
                fields.push(category.with_help("The category whose chance is plotted"));
            }
        }
        let seen = spread
            .measures
            .iter()
            .find(|entry| entry.about == &COUNT)
            .and_then(|entry| entry.estimate(Default::default())?.value());
        let draws = if self.draws < Self::EVERY_ROW {
            self.draws as f64
        } else {
            (seen.unwrap_or(0.0) - self.typed.len() as f64).max(0.0)
        };
        fields.push(Field::heading(&self.source.as_ref().map_or("observations".into(), Spec::title)).in_role(Role::P));
        fields.push(number("draws", draws, Domain::Whole(0.0), (0.0, 100.0)).in_role(Role::P));
        let typed: Vec<String> = self.typed.iter().rev().take(12).rev().map(|&x| shortest(x)).collect();
        fields.extend(
            (!typed.is_empty()).then(|| Field::fact(&format!("{} typed: {}", self.typed.len(), typed.join(" ")))),
        );
        if self.source.is_none() {
            fields.push(
                Field::choice("truth", TRUTH, self.is_revealed.into())
                    .with_help("The draws come from a true value. t shows it, and n hides a new one"),
            );
            if let (Prior::Number(_, likelihood), true) = (&self.prior, self.is_revealed) {
                let (domain, usual) = likelihood.slider();
                fields.push(number("true", self.truth[0], domain, usual).in_role(Role::Derived));
            }
        }
        fields.push(
            number("level", self.level, Domain::Probability, (0.0, 1.0))
                .with_help("The share of the posterior that the interval on the axis holds"),
        );
        fields.extend([
            Field::choice("view", VIEWS, self.view),
            number("seed", self.seed as f64, Domain::Whole(0.0), (0.0, 100.0)),
        ]);
        fields
    }

    fn turn(&mut self, key: &str, value: f64) -> Result<(), String> {
        match (key, &mut self.prior) {
            ("draws", _) if self.source.is_none() && value > Drawing::MOST as f64 => {
                return Err("the explorer's limit is 100,000 draws".into());
            }
            ("draws", _) => self.draws = (value as usize).min(Self::EVERY_ROW),
            ("level", _) if value == 0.0 || value == 1.0 => return Err("level must be between 0 and 1".into()),
            ("level", _) => self.level = value,
            ("truth", _) => self.is_revealed = value > 0.0,
            ("true", _) => self.set_truth(vec![value])?,
            ("view", _) => self.view = value as usize,
            ("seed", _) => self.seed = value as u64,
            ("known", Prior::Number(_, likelihood)) => {
                likelihood.partial.known.iter_mut().flatten().for_each(|known| *known = value)
            }
            (_, Prior::Number(prior, _)) => *prior = prior.turned_at(key.trim_start_matches("prior."), value),
            ("category", Prior::Categories(alpha)) => self.category = (value as usize).min(alpha.len() - 1),
            (_, Prior::Categories(alpha)) => {
                let index: Option<usize> = key.trim_start_matches("alpha").parse().ok();
                *index.and_then(|index| alpha.get_mut(index)).ok_or("there is no such category")? = value;
            }
        }
        Ok(())
    }

    fn act(&mut self, action: Action, _: &str, shell: &mut Shell) -> Result<Option<String>, String> {
        let Action::Bayes(step) = action else { return Ok(None) };
        match (step, &mut self.prior) {
            (Step::Set(case), _) => {
                *self = *case;
                return Ok(Some("draws".into()));
            }
            (Step::Prior(spec), Prior::Number(prior, _)) => *prior = *spec,
            (Step::PickPrior, Prior::Number(_, likelihood)) => shell.overlay = Some(presets::priors(likelihood)),
            (Step::Prior(_) | Step::PickPrior, _) => {
                return Err("categories take a dirichlet; p picks another likelihood".into());
            }
            (Step::Observe(values), _) => self.typed.extend(values),
            (Step::Digit(digit), _) => self.typed.push(digit.into()),
            (Step::Source(source), _) => {
                (self.draws, self.source) = (if source.is_some() { Self::EVERY_ROW } else { 0 }, source.map(|own| *own))
            }
            (Step::Truth(values), _) => self.set_truth(values)?,
            (Step::NewTruth, _) => {
                (self.seed, self.draws, self.source, self.is_revealed) = (self.seed + 1, 0, None, false);
                self.typed.clear();
                self.set_truth(self.drawn_truth()?)?;
                shell.tell("a new true value is hidden; Space observes it, and t shows it");
            }
            (Step::Reveal, _) if self.source.is_some() => {
                return Err("a column has no true value to show; n hides one".into());
            }
            (Step::Reveal, _) => self.is_revealed ^= true,
            (Step::Clear, _) => (self.draws, self.typed) = (0, Vec::new()),
            (Step::PickPreset, _) => shell.overlay = Some(presets::pairs()),
            (Step::EditExpression, _) => shell.queued.push(Action::Prefill(self.line())),
        }
        Ok(None)
    }

    fn script(&self) -> Vec<String> {
        let truth: Vec<String> = self.truth.iter().map(|&value| shortest(value)).collect();
        let set = |key: &str, value: &dyn std::fmt::Display| format!("set {key} = {value}");
        let mut lines = vec![self.line(), format!("truth {}", truth.join(", "))];
        match &self.source {
            Some(source) => lines.push(format!("observe {source}")),
            None => lines.extend(["observe truth".into(), set("truth", &TRUTH[usize::from(self.is_revealed)])]),
        }
        lines.extend([
            set("draws", &self.draws),
            set("seed", &self.seed),
            set("level", &self.level),
            set("view", &VIEWS[self.view]),
        ]);
        lines.extend(matches!(self.prior, Prior::Categories(_)).then(|| set("category", &self.category)));
        lines
    }

    fn command_line(&self) -> Vec<String> {
        self.observations().ok().flatten().map(|data| vec!["measure".into(), self.expression(data)]).unwrap_or_default()
    }

    fn heading(&self) -> String {
        match &self.prior {
            Prior::Number(prior, likelihood) => format!("{prior:.4} with {}", likelihood.partial),
            Prior::Categories(_) => "dirichlet with categorical".into(),
        }
    }
}
