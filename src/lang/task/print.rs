//! Writing a task back as text.

use std::fmt::{self, Display, Formatter};

use super::{Claim, Event, Manifold, Task, Term};
use crate::infer::bayes::{Likelihood, Unknown};
use crate::infer::maxent::{Relation, Space};
use crate::lang::Outcome;
use crate::lang::print::{joined, number_in, text_in, word};
use crate::numeric::decimal::shortest;

impl Display for Space {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Labels(labels) => write!(f, "{{{}}}", joined(labels.iter().map(|label| word(label)))),
            Self::Numbers(numbers) => write!(f, "{{{}}}", joined(numbers.iter().map(|&x| shortest(x)))),
            Self::Integers(low, high) => write!(f, "{}..{}", shortest(*low), shortest(*high)),
            Self::Real(low, high) => write!(f, "real({}, {})", shortest(*low), shortest(*high)),
        }
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ([low, high], open) = match self {
            Self::Is(own) => return f.write_str(&own.written()),
            Self::Within(ends, open) => (*ends, open.map(|open| if open { "" } else { "=" })),
        };
        match (low, high) {
            (f64::NEG_INFINITY, _) => write!(f, "x <{} {}", open[1], shortest(high)),
            (_, f64::INFINITY) => write!(f, "x >{} {}", open[0], shortest(low)),
            _ => write!(f, "{} <{} x <{} {}", shortest(low), open[0], open[1], shortest(high)),
        }
    }
}

impl Claim {
    /// Its weighted terms, each written by a function.
    fn sum(&self, write: impl Fn(&Term) -> String) -> String {
        let term = |((weight, term), index): (&(f64, Term), usize)| {
            let sign = [["", "-"], [" + ", " - "]][index.min(1)][usize::from(*weight < 0.0)];
            let factor = if weight.abs() == 1.0 { String::new() } else { shortest(weight.abs()) + "*" };
            format!("{sign}{factor}{}", write(term))
        };
        self.terms.iter().zip(0..).map(term).collect()
    }

    /// What stands before the relation.
    pub fn left(&self) -> String {
        self.sum(|term| match term {
            Term::Chance(events) => format!("P({})", joined(events.iter().map(Event::to_string))),
            Term::Mean(formula) => format!("E[{formula}]"),
        })
    }

    /// The function of x whose expectation that is, ready to be multiplied. An event is 1 where it happens.
    pub fn feature(&self) -> String {
        let text = self.sum(|term| match term {
            Term::Chance(events) => format!("[{}]", joined(events.iter().map(Event::to_string))),
            Term::Mean(formula) => formula.as_factor(),
        });
        if matches!(self.terms[..], [(1.0, _)]) { text } else { format!("({text})") }
    }
}

impl Display for Relation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(["=", "<=", ">="][*self as usize])
    }
}

impl Display for Claim {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.left(), self.relation, number_in(self.target, f.precision()))
    }
}

impl Display for Manifold {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(partial) => partial.fmt(f),
            Self::Categorical(outcomes) if Outcome::numbered(outcomes.len()) == *outcomes => f.write_str("categorical"),
            Self::Categorical(outcomes) => write!(f, "categorical({})", joined(outcomes.iter().map(Outcome::written))),
        }
    }
}

impl Likelihood {
    /// The argument that puts the prior on a standard deviation, if it is on one.
    pub fn option(&self) -> Option<String> {
        (self.unknown == Unknown::Deviation).then(|| "on: sd".into())
    }
}

impl Task {
    /// What it is, in a word or two.
    pub(in crate::lang) fn title(&self) -> String {
        match self {
            Self::Charted(Manifold::Named(partial), ..) => format!("{}, {}", partial.family.name, self.name()),
            Self::Charted(..) => format!("table, {}", self.name()),
            Self::Closest(partial, key, _) => format!("closest {} by {key}", partial.family.name),
            Self::Maxent(space @ (Space::Integers(..) | Space::Real(..)), _) => format!("maxent {space}"),
            _ => self.name().into(),
        }
    }

    /// The call, given the texts of its parts.
    pub(in crate::lang) fn written(&self, parts: Vec<String>, digits: Option<usize>) -> String {
        let arguments: Vec<String> = match self {
            Self::Charted(manifold, _, values) => {
                vec![
                    manifold.to_string(),
                    format!("[{}]", joined(values.iter().map(|&value| number_in(value, digits)))),
                ]
            }
            Self::Closest(partial, key, options) => {
                let setting = match *key {
                    "alpha" | "renyi" => Some(format!("alpha: {}", shortest(options.alpha))),
                    "mmd" => options.bandwidth.map(|width| format!("bandwidth: {}", shortest(width))),
                    "f" => options.f.as_ref().map(|f| format!("f: {}", f.formula())),
                    _ => None,
                };
                [partial.to_string()].into_iter().chain(parts).chain([format!("by: {key}")]).chain(setting).collect()
            }
            Self::Maxent(space, claims) => {
                let claims = claims.iter().map(|claim| text_in(claim, digits));
                [space.to_string()]
                    .into_iter()
                    .chain(claims)
                    .chain(parts.iter().map(|prior| format!("prior: {prior}")))
                    .collect()
            }
            Self::Posterior(likelihood) | Self::Predictive(likelihood) => {
                let mut arguments = parts;
                arguments.insert(1, likelihood.partial.to_string());
                arguments.into_iter().chain(likelihood.option()).collect()
            }
            Self::NextCategory(prior) => [prior.to_string(), "categorical".into()].into_iter().chain(parts).collect(),
        };
        format!("{}({})", self.name(), joined(arguments))
    }
}
