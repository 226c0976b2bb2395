//! Expressions for variables that depend on each other: joints, channels and chains.

mod edit;
mod print;

use std::sync::Arc;

pub use edit::Share;

use super::spec::{Outcome, Spec};
use crate::data::{Part, Query, Sources};
use crate::dist::{Invalid, MOST_OUTCOMES};
use crate::infer::{Learnt, joint_of_columns};
use crate::info::{Chain, Joint, Margin, Matrix, normalised};
use crate::numeric::Budget;

/// What builds a joint or a chain, with an example of each.
pub const LINKED_BUILDERS: [(&str, &str); 3] = [
    ("joint", "joint([[0.1, 0.3], [0.4, 0.2]])"),
    ("channel", "channel([0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]])"),
    ("markov", "markov([[0.9, 0.1], [0.5, 0.5]])"),
];

/// Names for the rows or the columns of a table, in place of 0, 1, 2, ….
pub type Names = Option<Vec<String>>;

/// A joint or a chain as it was asked for. It prints as text that parses back to it.
#[derive(Clone, Debug, PartialEq)]
pub enum Linked {
    /// Two variables.
    Joint(JointSpec),
    /// A sequence.
    Chain(ChainSpec),
}

/// Two variables as they were asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum JointSpec {
    /// The weight of each pair, and the names of X's outcomes and of Y's.
    Table(Matrix, [Names; 2]),
    /// An input, what is done to it, and the names of the outputs.
    Channel(Spec, Noise, Names),
    /// The rows of a file, and the columns of X and of Y.
    Columns(Box<Query>, [String; 2]),
}

/// The rows p(y|x) of a channel.
#[derive(Clone, Debug, PartialEq)]
pub enum Noise {
    /// Either bit is flipped with this probability.
    Symmetric(f64),
    /// Either bit is lost with this probability.
    Erasure(f64),
    /// A 1 turns into a 0 with this probability.
    Z(f64),
    /// Any rows.
    Rows(Matrix),
}

/// A chain as it was asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum ChainSpec {
    /// The transition matrix, and the names of the states.
    Matrix(Matrix, Names),
    /// The sequence to learn from, the order and the pseudo-count.
    Learnt(Box<Query>, usize, f64),
}

/// A chain, ready to be measured.
#[derive(Clone)]
pub enum Markov {
    /// One that was given as a matrix.
    Given(Arc<Chain>),
    /// One that was learnt from a sequence.
    Learnt(Arc<Learnt>),
}

impl Noise {
    /// The rows.
    pub fn rows(&self) -> Matrix {
        match *self {
            Self::Symmetric(p) => vec![vec![1.0 - p, p], vec![p, 1.0 - p]],
            Self::Erasure(p) => vec![vec![1.0 - p, p, 0.0], vec![0.0, p, 1.0 - p]],
            Self::Z(p) => vec![vec![1.0, 0.0], vec![p, 1.0 - p]],
            Self::Rows(ref rows) => rows.clone(),
        }
    }

    /// The name and the probability of a channel that has only that one number.
    pub fn named(&self) -> Option<(&'static str, f64)> {
        match *self {
            Self::Symmetric(p) => Some(("bsc", p)),
            Self::Erasure(p) => Some(("erasure", p)),
            Self::Z(p) => Some(("zchannel", p)),
            Self::Rows(_) => None,
        }
    }
}

impl Linked {
    /// Whether building it needs a file, or takes time.
    pub(crate) fn is_heavy(&self) -> bool {
        match self {
            Self::Joint(JointSpec::Table(..)) | Self::Chain(ChainSpec::Matrix(..)) => false,
            Self::Joint(JointSpec::Channel(input, ..)) => !input.is_light(),
            _ => true,
        }
    }
}

impl JointSpec {
    /// The joint that it names.
    pub fn build(&self, sources: &dyn Sources, budget: &Budget) -> Result<Joint, Invalid> {
        let (joint, names) = match self {
            Self::Table(cells, names) => (Joint::new(cells)?, names.clone()),
            Self::Channel(input, noise, outputs) => {
                let subject = input.build(sources, budget)?;
                // A typed table keeps the order that it was typed in, which is that of the rows.
                let (names, weights): (Vec<String>, Vec<f64>) = match input.weights() {
                    Some(weights) => (input.outcomes().iter().map(Outcome::name).collect(), weights.into()),
                    None => {
                        let listed = subject.dist().discrete().and_then(|own| own.list(MOST_OUTCOMES));
                        let atoms = listed.ok_or(Invalid::new("a channel's input must have finitely many outcomes"))?;
                        atoms.entries().map(|(x, mass)| (subject.dist().name_of(x), mass.get())).unzip()
                    }
                };
                let mut joint = Joint::of_channel(&normalised(&weights).unwrap_or(weights), &noise.rows())?;
                joint.notes.extend(subject.notes);
                let erased = matches!(noise, Noise::Erasure(_)).then(|| ["0", "lost", "1"].map(String::from).into());
                (joint, [Some(names), outputs.clone().or(erased)])
            }
            Self::Columns(query, [x, y]) => {
                let table = sources.table(&query.path, &query.dialect)?;
                let (rows, undecided) = table.passing(query.filter.as_ref())?;
                let mut joint = joint_of_columns(&table, [table.find(x)?, table.find(y)?], &rows)?;
                joint.notes.extend(undecided);
                return Ok(joint);
            }
        };
        let mut named = names.into_iter().enumerate().filter_map(|(axis, names)| Some((axis, names?)));
        named.try_fold(joint, |joint, (axis, names)| joint.with_margin(axis, Margin::named(names)))
    }
}

impl ChainSpec {
    /// The chain that it names.
    pub fn build(&self, sources: &dyn Sources) -> Result<Markov, Invalid> {
        Ok(match self {
            Self::Matrix(rows, names) => Markov::Given(Chain::new(rows, names.clone())?.into()),
            Self::Learnt(query, order, prior) => {
                let separator = match query.part {
                    Part::Text => "",
                    Part::Words | Part::Bytes => " ",
                    Part::Column(_) => ", ",
                };
                Markov::Learnt(Learnt::new(sources.sequence(query)?, separator, *order, *prior)?.into())
            }
        })
    }
}
