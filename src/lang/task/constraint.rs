//! A constraint of `maxent` as it was typed.

use crate::dist::Invalid;
use crate::dist::family::Domain;
use crate::infer::maxent::{Constraint, Relation, Space};
use crate::lang::{Knob, Outcome, suggest};
use crate::numeric::decimal::rounded;
use crate::numeric::formula::{Formula, Operator};

/// A set of outcomes.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// One outcome.
    Is(Outcome),
    /// The numbers between two ends, and whether each end is left out.
    Within([f64; 2], [bool; 2]),
}

/// A probability or an expectation.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// The probability that any of some events happens.
    Chance(Vec<Event>),
    /// The expectation of a formula.
    Mean(Formula),
}

/// A weighted sum of terms, set against a target.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    /// Each term, after its weight.
    pub terms: Vec<(f64, Term)>,
    /// The relation.
    pub relation: Relation,
    /// The target.
    pub target: f64,
}

impl Event {
    /// Where it starts and where it stops, the stop not being part of it.
    fn stretch(&self, space: &Space) -> Result<(f64, f64), Invalid> {
        let missing = |name: String, help: Option<String>| {
            Invalid::new(format!(
                "`{name}` is not among the outcomes{}",
                help.map(|help| format!("; {help}")).unwrap_or_default()
            ))
        };
        match (self, space) {
            (Self::Is(outcome), Space::Labels(labels)) => {
                match labels.iter().position(|label| *label == outcome.name()) {
                    Some(index) => Ok((index as f64, index as f64 + 1.0)),
                    None => Err(missing(outcome.name(), suggest(&outcome.name(), labels.iter().map(String::as_str)))),
                }
            }
            (Self::Within(..), Space::Labels(_)) => Err(Invalid::new("labels have no order; list them, as in P(a, b)")),
            (Self::Is(_), Space::Real(..)) => {
                Err(Invalid::new("one real number has no probability; give a range, as in P(x > 2)"))
            }
            (&Self::Is(Outcome::Number(x)), Space::Numbers(numbers)) if numbers.contains(&x) => Ok((x, x.next_up())),
            (&Self::Is(Outcome::Number(x)), &Space::Integers(low, high))
                if x.fract() == 0.0 && (low..=high).contains(&x) =>
            {
                Ok((x, x + 1.0))
            }
            (Self::Is(outcome), _) => Err(missing(outcome.name(), None)),
            (&Self::Within([low, high], _), Space::Real(..)) => Ok((low, high)),
            (&Self::Within([low, high], open), Space::Numbers(_)) => Ok((
                if open[0] && low.is_finite() { low.next_up() } else { low },
                if open[1] { high } else { high.next_up() },
            )),
            (&Self::Within([low, high], open), Space::Integers(..)) => Ok((
                if open[0] { low.floor() + 1.0 } else { low.ceil() },
                if open[1] { high.ceil() } else { high.floor() + 1.0 },
            )),
        }
    }
}

impl Claim {
    /// What it asks of a distribution on some outcomes.
    pub fn constraint(&self, space: &Space) -> Result<Constraint, Invalid> {
        let (mut formula, mut events) = (None::<Formula>, Vec::new());
        for (weight, term) in &self.terms {
            match term {
                Term::Mean(_) if matches!(space, Space::Labels(_)) => {
                    return Err(Invalid::new(format!(
                        "{self} needs numbers, and the outcomes are labels; P(a, b) = 0.3 works on those"
                    )));
                }
                Term::Mean(own) => {
                    let join =
                        |operator, left: Formula, right: Formula| Formula::Binary(operator, left.into(), right.into());
                    let weighted = if *weight == 1.0 {
                        own.clone()
                    } else {
                        join(Operator::Multiply, Formula::Number(*weight), own.clone())
                    };
                    formula = Some(formula.map_or(weighted.clone(), |sum| join(Operator::Add, sum, weighted)));
                }
                Term::Chance(own) => {
                    let mut stretches = own.iter().map(|event| event.stretch(space)).collect::<Result<Vec<_>, _>>()?;
                    stretches.sort_by(|a, b| a.0.total_cmp(&b.0));
                    // An outcome that is listed twice still counts once.
                    let mut reached = f64::NEG_INFINITY;
                    for (start, stop) in stretches {
                        events.extend((start.max(reached) < stop).then_some((*weight, start.max(reached), stop)));
                        reached = reached.max(stop);
                    }
                }
            }
        }
        Ok(Constraint { name: self.to_string(), formula, events, relation: self.relation, target: self.target })
    }

    /// Its target as a knob, over the values that its left side can have.
    pub fn knob(&self, space: &Space) -> Knob {
        let (low, high) = space.range();
        let span = |(weight, term): &(f64, Term)| {
            let values: Vec<f64> = match term {
                Term::Chance(_) => vec![0.0, 1.0],
                Term::Mean(formula) if (high - low).is_finite() => {
                    (0..=32).map(|step| formula.at(low + (high - low) * f64::from(step) / 32.0).get()).collect()
                }
                Term::Mean(formula) => [-1e3, -1.0, -1e-3, 1e-3, 1.0, 1e3]
                    .iter()
                    .map(|x: &f64| formula.at(x.clamp(low, high)).get() * f64::INFINITY)
                    .collect(),
            };
            let weighted = || values.iter().map(|value| value * weight);
            [weighted().fold(f64::INFINITY, f64::min), weighted().fold(f64::NEG_INFINITY, f64::max)]
        };
        let [least, most] = self.terms.iter().map(span).fold([0.0; 2], |sum, own| [sum[0] + own[0], sum[1] + own[1]]);
        let reach = 10f64.powf((self.target.abs().max(0.5) * 2.001).log10().ceil().min(300.0));
        let end = |end: f64| if end.is_finite() { rounded(end, 3) } else { reach.copysign(end) };
        let usual = match (end(least), end(most)) {
            _ if least == f64::INFINITY => (0.0, reach),
            (least, most) if least < most => (least, most),
            _ => (-reach, reach),
        };
        let is_chance = matches!(self.terms[..], [(1.0, Term::Chance(_))]);
        Knob::new(&self.left(), self.target, if is_chance { Domain::Probability } else { Domain::Real }, usual)
    }
}
