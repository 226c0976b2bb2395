//! Writing joints and chains back as text.

use std::fmt::{self, Display, Formatter};

use super::{ChainSpec, JointSpec, Linked, Names, Noise};
use crate::info::Matrix;
use crate::lang::print::{file_arguments, joined, word};
use crate::lang::spec::Spec;
use crate::numeric::decimal::shortest;

fn matrix(rows: &Matrix) -> String {
    format!("[{}]", joined(rows.iter().map(|row| Spec::List(row.clone()).to_string())))
}

fn names(key: &str, names: &Names) -> String {
    let name = |name: &String| if name.parse().is_ok_and(|x| shortest(x) == *name) { name.clone() } else { word(name) };
    names.iter().map(|names| format!(", {key}=[{}]", joined(names.iter().map(name)))).collect()
}

impl Display for JointSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table(cells, [x, y]) => write!(f, "joint({}{}{})", matrix(cells), names("x", x), names("y", y)),
            Self::Channel(input, noise, y) => write!(f, "channel({input}, {noise}{})", names("y", y)),
            Self::Columns(query, columns) => write!(f, "joint({})", file_arguments(query, columns)),
        }
    }
}

impl Display for Noise {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.named() {
            Some((name, p)) => write!(f, "{name}(p={})", shortest(p)),
            None => f.write_str(&matrix(&self.rows())),
        }
    }
}

impl Display for ChainSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Matrix(rows, states) => write!(f, "markov({}{})", matrix(rows), names("states", states)),
            Self::Learnt(query, order, prior) => {
                write!(f, "markov({}, order={order}, prior={})", Spec::Data(query.clone()), shortest(*prior))
            }
        }
    }
}

impl Display for Linked {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Joint(spec) => spec.fmt(f),
            Self::Chain(spec) => spec.fmt(f),
        }
    }
}
