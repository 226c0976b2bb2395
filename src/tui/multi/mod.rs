//! The Multi screen.

mod commands;
mod fields;
mod presets;

pub(super) use commands::set;
pub use commands::{COMMANDS, KEYS};

use super::action::Action;
use super::desk::{Field, Topic};
use super::keymap::Place;
use super::shell::Shell;
use crate::analysis::desk::{self, Spread};
use crate::analysis::multi::{Case, Setting, View, family_of, shape_of};
use crate::lang::MultiSpec;
use crate::numeric::decimal::{rounded, shortest};

/// What only this screen does.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Sets P.
    SetP(Box<MultiSpec>),
    /// Sets Q, or takes it away.
    SetQ(Option<Box<MultiSpec>>),
    /// Sets the view and every setting.
    Scene(View, Vec<f64>),
    /// Picks a family's example for the selected side, or one of all the presets.
    Pick(bool),
    /// Makes Q a copy of P.
    Copy,
    /// Exchanges P and Q.
    Swap,
}

/// What the keys of Q's fields start with.
const OF_Q: &str = "q.";

fn differ(p: &MultiSpec, q: &MultiSpec) -> bool {
    shape_of(p).zip(shape_of(q)).is_some_and(|(p, q)| p != q)
}

impl Topic for Case {
    const PLACE: Place = Place::Multi;

    fn case(&self) -> desk::Case {
        desk::Case::Multi(self.clone())
    }

    fn fields(&self, spread: &Spread) -> Vec<Field> {
        fields::list(self, spread)
    }

    fn turn(&mut self, key: &str, value: f64) -> Result<(), String> {
        fields::turn(self, key, value)
    }

    fn act(&mut self, action: Action, selected: &str, shell: &mut Shell) -> Result<Option<String>, String> {
        let Action::Multi(step) = action else { return Ok(None) };
        let first_of = |case: &Self, side: usize| {
            let is_wanted = |field: &Field| {
                field.role.is_some() && field.value().is_some() && field.key.starts_with(OF_Q) == (side == 1)
            };
            case.fields(&Spread::default()).into_iter().find(is_wanted).map(|field| field.key)
        };
        match step {
            Step::SetP(p) => {
                self.q.take_if(|q| differ(&p, q));
                self.p = *p;
                return Ok(first_of(self, 0).filter(|_| self.view() == View::Picture));
            }
            Step::SetQ(Some(q)) if differ(&self.p, &q) => {
                let [p, q] =
                    [&self.p, &q].map(|side| shape_of(side).map(|shape| shape.to_string()).unwrap_or_default());
                return Err(format!("P is {p} and Q is {q}: the shapes must agree"));
            }
            Step::SetQ(q) => self.q = q.map(|q| *q),
            Step::Copy => self.q = Some(self.p.clone()),
            Step::Swap => std::mem::swap(&mut self.p, self.q.as_mut().ok_or("there is no Q; c makes one from P")?),
            Step::Scene(view, settings) => {
                (self.chosen, self.settings) = (view, settings);
                return Ok(view.settings().first().map(|setting| setting.described().0.path));
            }
            Step::Pick(all) => {
                shell.overlay = Some(presets::picker(self, usize::from(selected.starts_with(OF_Q)), all));
                return Ok(None);
            }
        }
        Ok(first_of(self, 1))
    }

    fn point_at(&mut self, (x, y): (f64, f64)) {
        let near = |value: f64| if value.abs() < 10.0 { (value * 100.0).round() / 100.0 } else { rounded(value, 4) };
        match self.view() {
            View::Given => self[Setting::At] = near(x),
            View::Observe => self[Setting::Reading] = near(self[Setting::H1] * x + self[Setting::H2] * y),
            View::Joint => self[Setting::Reading] = near(y),
            View::Polar if near(x.hypot(y)) > 0.0 => {
                (self[Setting::Radius], self[Setting::Theta]) = (near(x.hypot(y)), y.atan2(x).to_degrees().round())
            }
            _ => {}
        }
    }

    fn script(&self) -> Vec<String> {
        let changed = Setting::ALL.iter().filter_map(|&setting| {
            let usual = setting.described().0;
            (usual.value != self[setting]).then(|| format!(", {}={}", usual.path, shortest(self[setting])))
        });
        vec![
            format!("multi {}", self.p),
            format!("against {}", self.q.as_ref().map_or("off".into(), MultiSpec::to_string)),
            format!("scene {}{}", self.chosen.name(), changed.collect::<String>()),
        ]
    }

    fn command_line(&self) -> Vec<String> {
        match (self.view(), &self.q) {
            (View::Shell, _) => vec!["measure".into(), format!("sqrt(chisquared({}))", self[Setting::Dimension])],
            (View::Picture, Some(q)) => vec!["compare".into(), self.p.to_string(), q.to_string()],
            _ => vec!["measure".into(), self.p.to_string()],
        }
    }

    fn heading(&self) -> String {
        match (self.view(), &self.q) {
            (View::Shell, _) => "the Gaussian shell".into(),
            (View::Picture, Some(q)) => format!("{} against {}", family_of(&self.p), family_of(q)),
            _ => family_of(&self.p).into(),
        }
    }
}
