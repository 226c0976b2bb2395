//! A member of an exponential family, named by its natural or its moment parameters.

use super::Task;
use crate::data::Sources;
use crate::dist::Invalid;
use crate::dist::family::{Canonical, Coordinates, Domain, Form, Partial};
use crate::lang::{Knob, Outcome, Spec, Subject};
use crate::numeric::decimal::{shortest, tidy};
use crate::numeric::{Budget, cancelling_sum};

/// The most outcomes of a table whose Fisher information is written out.
const MOST_CATEGORIES: usize = 1000;

/// Which coordinates name a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chart {
    /// η.
    Natural,
    /// The expectation of T.
    Moments,
}

impl Chart {
    /// Its name in the language.
    pub fn name(self) -> &'static str {
        if self == Self::Natural { "natural" } else { "moments" }
    }
}

/// An exponential family.
#[derive(Clone, Debug, PartialEq)]
pub enum Manifold {
    /// A named family, with the parameter that it holds fixed.
    Named(Partial),
    /// All the distributions on these outcomes.
    Categorical(Vec<Outcome>),
}

impl Manifold {
    /// A named family, unless it is no exponential family or the wrong parameters are given.
    pub fn named(partial: Partial) -> Result<Self, Invalid> {
        let (name, parameters) = (partial.family.name, partial.family.parameters);
        match partial.family.form {
            Form::Other(why) => Err(Invalid::new(format!("{name} is not an exponential family: {why}"))),
            Form::Exponential(form)
                if (0..parameters.len()).all(|index| partial.known[index].is_some() == (form.held == Some(index))) =>
            {
                Ok(Self::Named(partial))
            }
            Form::Exponential(Canonical { held: Some(held), .. }) => Err(Invalid::new(format!(
                "{name} is an exponential family once {0} is given, as in {name}({0}=10)",
                parameters[*held].name
            ))),
            Form::Exponential(_) => {
                Err(Invalid::new(format!("give {name} by its bare name: the coordinates set all its parameters")))
            }
        }
    }

    /// The family of a subject and its place there, or why it has none.
    pub fn of(subject: &Subject) -> Result<(Self, Coordinates), Invalid> {
        if let Some(Spec::Family(family, values)) = &subject.member {
            let held = if let Form::Exponential(form) = family.form { form.held } else { None };
            let known = (0..values.len()).map(|index| (held == Some(index)).then_some(values[index])).collect();
            let manifold = Self::named(Partial { family, known })?;
            let coordinates = manifold.form().map(|form| (form.coordinates)(values)).unwrap_or_default();
            return Ok((manifold, coordinates));
        }
        let is_table = subject.kind() == crate::data::Kind::Discrete;
        let table = is_table.then(|| subject.dist().discrete().filter(|own| own.strands.is_empty())).flatten();
        let atoms = &table.ok_or(Invalid::new("it is neither a member of a named family nor a table"))?.atoms;
        let masses: Vec<f64> = atoms.entries().map(|(_, mass)| mass.get()).collect();
        let outcome = |&x: &f64| Outcome::of(subject.dist(), x);
        match masses[..] {
            [_] => Err(Invalid::new("a table of one outcome has no parameter")),
            [.., 0.0] => Err(Invalid::new("its last outcome, which the others are measured against, has no mass")),
            _ if masses.len() > MOST_CATEGORIES => {
                Err(Invalid::new(format!("its outcomes are past the limit of {MOST_CATEGORIES} for this")))
            }
            _ => Ok((
                Self::Categorical(atoms.outcomes().iter().map(outcome).collect()),
                Coordinates::categorical(&masses),
            )),
        }
    }

    /// How a named family is written in this form.
    pub fn form(&self) -> Option<&'static Canonical> {
        match self {
            Self::Named(partial) if let Form::Exponential(form) = partial.family.form => Some(form),
            _ => None,
        }
    }

    /// How each statistic is written.
    pub fn statistics(&self) -> Vec<String> {
        match self {
            Self::Categorical(outcomes) => {
                outcomes[..outcomes.len() - 1].iter().map(|own| format!("[x={}]", own.name())).collect()
            }
            Self::Named(_) => {
                self.form().iter().flat_map(|form| form.statistics).map(|own| own.written.into()).collect()
            }
        }
    }

    /// The member with these coordinates, in its ordinary parameters.
    pub fn member(&self, chart: Chart, values: &[f64]) -> Result<Spec, Invalid> {
        let (wanted, kind) = (self.statistics(), if chart == Chart::Natural { "natural" } else { "moment" });
        if values.len() != wanted.len() {
            return Err(Invalid::new(format!(
                "{self} has a {kind} parameter for each of ({}), and {} were given",
                wanted.join(", "),
                values.len()
            )));
        }
        let outside = |why: &str| {
            let listed: Vec<String> = values.iter().map(|&value| shortest(value)).collect();
            Invalid::new(format!("no {self} has the {kind} parameters [{}]{why}", listed.join(", ")))
        };
        match (self, self.form()) {
            (Self::Named(partial), Some(form)) => {
                let held = partial.known.iter().flatten().copied().next().unwrap_or_default();
                let free = if chart == Chart::Natural {
                    Ok((form.from_natural)(values))
                } else {
                    (form.from_moments)(values, held)
                };
                let all = partial.completed(
                    &free.ok().filter(|free| free.iter().all(|own| own.is_finite())).ok_or_else(|| outside(""))?,
                );
                partial.family.curve(&all).map_err(|fault| outside(&format!(": its {fault}")))?;
                Ok(Spec::Family(partial.family, all))
            }
            (Self::Categorical(outcomes), _) if chart == Chart::Natural => {
                let peak = values.iter().copied().fold(0.0, f64::max);
                let weights: Vec<f64> = values.iter().chain(&[0.0]).map(|natural| (natural - peak).exp()).collect();
                let total: f64 = weights.iter().sum();
                Ok(Spec::table(outcomes.clone(), weights.iter().map(|weight| weight / total).collect()))
            }
            (Self::Categorical(outcomes), _) => match cancelling_sum(1.0, -values.iter().sum::<f64>()) {
                rest if rest >= 0.0 && values.iter().all(|own| *own >= 0.0) => {
                    Ok(Spec::table(outcomes.clone(), [values, &[rest]].concat()))
                }
                _ => Err(outside(": they are probabilities, and must leave the last outcome its share")),
            },
            _ => Err(outside("")),
        }
    }

    /// The place of the member with these coordinates.
    pub fn place(&self, chart: Chart, values: &[f64]) -> Option<Coordinates> {
        match self.member(chart, values).ok()? {
            Spec::Family(_, values) => Some((self.form()?.coordinates)(&values)),
            table => Some(Coordinates::categorical(table.weights()?)),
        }
    }

    /// The same member as a spec in one chart. The last digits are rounding, and are tidied away.
    pub fn charted(self, chart: Chart, place: &Coordinates) -> Spec {
        let values = if chart == Chart::Natural { &place.natural } else { &place.moments };
        Task::Charted(self, chart, values.iter().map(|&value| tidy(value)).collect()).about([])
    }

    pub(super) fn subject(
        &self,
        chart: Chart,
        values: &[f64],
        sources: &dyn Sources,
        budget: &Budget,
    ) -> Result<Subject, Invalid> {
        let member = self.member(chart, values)?;
        let mut subject = member.build(sources, budget)?;
        // Going back to the coordinates shows what a search, or the rounding of a parameter, has lost.
        let back =
            self.place(chart, values).map(|place| if chart == Chart::Natural { place.natural } else { place.moments });
        let size = values.iter().fold(0.0, |most: f64, value| most.max(value.abs()));
        let miss =
            back.iter().flatten().zip(values).map(|(back, value)| (back - value).abs() / size).fold(0.0, f64::max);
        if miss > 1e-4 {
            return Err(Invalid::new(format!("the ordinary parameters of this {self} cannot be held in a double")));
        }
        subject.doubt = if miss > 1e-15 { 16.0 * miss } else { 0.0 };
        Ok(subject)
    }

    pub(super) fn knob(&self, chart: Chart, index: usize, value: f64) -> Knob {
        let statistic = self.form().and_then(|form| form.statistics.get(index));
        let reach = 10f64.powf((value.abs() * 1.001).log10().ceil().clamp(-300.0, 300.0));
        let (domain, usual) = match (statistic, chart) {
            (None, Chart::Moments) => (Domain::Probability, (0.0, 1.0)),
            (Some(own), Chart::Natural) if own.is_negative => (Domain::Real, (-reach, 0.0)),
            (Some(own), Chart::Moments) if own.is_negative => (Domain::POSITIVE, (reach / 100.0, reach * 10.0)),
            (Some(_), Chart::Moments) => (Domain::Real, (-reach.max(1.0), reach.max(1.0))),
            _ => (Domain::Real, (-5.0, 5.0)),
        };
        let written = self.statistics().get(index).cloned().unwrap_or_default();
        let name = if chart == Chart::Natural {
            format!("η{}", index + 1)
        } else {
            format!("E[{}]", written.trim_matches(['[', ']']))
        };
        Knob {
            path: format!("{}{}", if chart == Chart::Natural { "eta" } else { "mu" }, index + 1),
            ..Knob::new(&name, value, domain, usual)
        }
    }
}
