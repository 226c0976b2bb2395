//! The language that names a distribution, on the command line and in the explorer alike.
//!
//! Text is parsed to a [`Spec`], which prints back with every name spelt out and whose numbers are [`Knob`]s. A spec
//! is built into a [`Subject`], the distribution or the data that it names.

mod bind;
mod build;
mod complete;
mod derive;
mod diagnostic;
mod knob;
mod linked;
mod multi;
mod no_files;
mod outline;
mod print;
mod spec;
mod subject;
mod syntax;
mod task;
mod token;

pub use bind::Scope;
pub use complete::{completions, suggest, suggest_or_list};
pub use derive::MOST_DRAWS;
pub use diagnostic::Diagnostic;
pub use knob::{Knob, Scale, set_share};
pub use linked::{ChainSpec, JointSpec, LINKED_BUILDERS, Linked, Markov, Names, Noise, Share};
pub use multi::{Dial, Form, MULTI_BUILDERS, MultiSpec, Rows, Several};
pub use no_files::NoFiles;
pub use outline::Line;
pub use print::quoted;
pub use spec::{Outcome, Spec};
pub use subject::{Data, Subject};
pub use syntax::MOST_LENGTH;
pub use task::{Chart, Claim, Event, Manifold, Solved, TASK_BUILDERS, Tallied, Task, Term};

use crate::data::{Filter, Sources};
use crate::dist::family::{Domain, Family, Partial};
use crate::numeric::Budget;
use crate::numeric::formula::Formula;

/// Reads a distribution. No file is opened.
pub fn parse(text: &str, scope: &Scope) -> Result<Spec, Diagnostic> {
    bind::Binder { scope, sources: None }.whole(text)
}

/// Reads a distribution and builds it. A fault in building gets a caret too, under the part that has it.
pub fn evaluate(
    text: &str,
    scope: &Scope,
    sources: &dyn Sources,
    budget: &Budget,
) -> Result<(Spec, Subject), Diagnostic> {
    let spec = parse(text, scope)?;
    match spec.build(sources, budget) {
        Ok(subject) => Ok((spec, subject)),
        Err(fault) if spec.reads_files() => Err(Diagnostic::plain(fault.message)),
        Err(fault) => Err(bind::Binder { scope, sources: Some((sources, budget)) }
            .whole(text)
            .err()
            .unwrap_or(Diagnostic::plain(fault.message))),
    }
}

/// Reads a joint, a channel or a chain, if the text is a call of one. No file is opened.
pub fn linked(text: &str, scope: &Scope) -> Option<Result<Linked, Diagnostic>> {
    bind::Binder { scope, sources: None }.linked(&syntax::parse(text).ok()?)
}

/// Reads a distribution of several variables, if the text is a call of one. No file is opened.
pub fn multi(text: &str, scope: &Scope) -> Option<Result<MultiSpec, Diagnostic>> {
    bind::Binder { scope, sources: None }.multi(&syntax::parse(text).ok()?)
}

/// The same, and builds it. A fault in building gets a caret too, under the argument that has it.
pub fn evaluate_multi(
    text: &str,
    scope: &Scope,
    sources: &dyn Sources,
    budget: &Budget,
) -> Option<Result<(MultiSpec, Several), Diagnostic>> {
    let locate = |spec: &MultiSpec, fault: crate::dist::Invalid| {
        let binder = bind::Binder { scope, sources: Some((sources, budget)) };
        let found =
            syntax::parse(text).ok().filter(|_| !spec.reads_files()).and_then(|expr| binder.multi(&expr)?.err());
        found.unwrap_or(Diagnostic::plain(fault.message))
    };
    Some(multi(text, scope)?.and_then(|spec| {
        let built = spec.build(sources).map_err(|fault| locate(&spec, fault))?;
        Ok((spec, built))
    }))
}

/// Reads a number, a vector or a matrix.
pub fn array(text: &str) -> Result<crate::dist::multi::Array, Diagnostic> {
    bind::array(&syntax::parse(text)?)
}

/// Reads the name of a family.
pub fn family(name: &str) -> Result<&'static Family, Diagnostic> {
    bind::named_family(name, &(0..name.len()))
}

/// Reads a list of observations, if the text is a list.
pub fn observations(text: &str) -> Option<Result<Vec<f64>, Diagnostic>> {
    bind::observations(&syntax::parse(text).ok()?)
}

/// Reads a family with some of its parameters, or with none.
pub fn partial(text: &str) -> Result<Partial, Diagnostic> {
    bind::partial(&syntax::parse(text)?)
}

/// Reads a constraint of `maxent`. One with two bounds gives two.
pub fn claims(text: &str) -> Result<Vec<Claim>, Diagnostic> {
    bind::claims(&syntax::parse(text)?)
}

/// Reads a number, which may be arithmetic.
pub fn number(text: &str) -> Result<f64, Diagnostic> {
    bind::number(&syntax::parse(text)?)
}

/// Reads a number that has to lie in a domain.
pub fn number_within(text: &str, domain: Domain) -> Result<f64, Diagnostic> {
    let value = number(text)?;
    domain.complaint(value).map_or(Ok(value), |complaint| Err(Diagnostic::throughout(text, format!("it {complaint}"))))
}

/// Reads a formula in one variable.
pub fn formula(text: &str, variable: char) -> Result<Formula, Diagnostic> {
    bind::formula(&syntax::parse(text)?, variable)
}

/// Reads a condition on the rows of a file.
pub fn filter(text: &str) -> Result<Filter, Diagnostic> {
    bind::filter(&syntax::parse(text)?)
}
