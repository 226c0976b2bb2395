//! Writing several variables back as text, with every name spelt out.

use std::fmt::{self, Display, Formatter};

use super::{MultiSpec, Rows};
use crate::dist::multi::Array;
use crate::lang::print::{file_arguments, joined, text_in};

impl Display for MultiSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let digits = f.precision();
        let text = |own: &dyn Display| text_in(own, digits);
        let named = |name: &str, value: &Array| format!("{name}={}", text(value));
        let (name, arguments): (&str, Vec<String>) = match self {
            Self::Family(family, given) => {
                (family.name, given.iter().map(|(name, value)| named(name, value)).collect())
            }
            Self::Marginal(inner, kept) => {
                let places = joined(kept.iter().map(|position| (position + 1).to_string()));
                ("marginal", vec![text(inner), format!("keep=[{places}]")])
            }
            Self::Given(inner, known) => {
                let pairs =
                    known.iter().map(|&(position, value)| format!("{}: {}", position + 1, text(&Array::from(value))));
                ("given", vec![text(inner), format!("values={{{}}}", joined(pairs))])
            }
            Self::Observe(inner, reading) => {
                let own =
                    ["matrix", "noise", "y"].into_iter().zip(reading.iter()).map(|(name, value)| named(name, value));
                ("observe", [text(inner)].into_iter().chain(own).collect())
            }
            Self::Affine(inner, matrix, shift) => {
                let shift = shift.iter().map(|shift| named("shift", shift));
                ("affine", [text(inner), named("matrix", matrix)].into_iter().chain(shift).collect())
            }
            Self::Posterior(prior, data) => ("posterior", vec![text(prior), "categorical".into(), text(data)]),
            Self::Fit(rows) => {
                let data = match rows {
                    Rows::Typed(values) => text(values),
                    Rows::Drawn(source, count, seed) => format!("sample({}, n={count}, seed={seed})", text(source)),
                    Rows::Columns(query, columns) => format!("data({})", file_arguments(query, columns)),
                };
                ("fit", vec!["mvnormal".into(), data])
            }
        };
        write!(f, "{name}({})", arguments.join(", "))
    }
}
