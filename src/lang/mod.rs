//! The language that names a distribution, on the command line and in the explorer alike.
//!
//! Text is parsed to a [`Spec`], which prints back with every name spelt out and whose numbers are sliders. A spec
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
#[doc(hidden)]
pub use complete::completions;
pub(crate) use complete::{suggest, suggest_or_list};
pub(crate) use derive::MOST_DRAWS;
pub use diagnostic::Diagnostic;
pub(crate) use knob::{Knob, Scale, set_share};
#[doc(hidden)]
pub use linked::Noise;
pub use linked::{ChainSpec, JointSpec, Linked};
pub(crate) use linked::{LINKED_BUILDERS, Markov, Share};
pub(crate) use multi::Dial;
#[doc(hidden)]
pub use multi::{Form, MULTI_BUILDERS};
pub use multi::{MultiSpec, Several};
pub use no_files::NoFiles;
pub(crate) use outline::Line;
pub(crate) use print::quoted;
pub(crate) use spec::Outcome;
pub use spec::Spec;
pub use subject::{Data, Subject};
#[doc(hidden)]
pub use syntax::MOST_LENGTH;
#[doc(hidden)]
pub use task::{Chart, Manifold};
pub(crate) use task::{Claim, Event, Solved, TASK_BUILDERS, Tallied, Task, Term};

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
#[doc(hidden)]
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
pub(crate) fn array(text: &str) -> Result<crate::dist::multi::Array, Diagnostic> {
    bind::array(&syntax::parse(text)?)
}

/// Reads the name of a family.
#[doc(hidden)]
pub fn family(name: &str) -> Result<&'static Family, Diagnostic> {
    bind::named_family(name, &(0..name.len()))
}

/// Reads a list of observations, if the text is a list.
pub(crate) fn observations(text: &str) -> Option<Result<Vec<f64>, Diagnostic>> {
    bind::observations(&syntax::parse(text).ok()?)
}

/// Reads a family with some of its parameters, or with none.
pub(crate) fn partial(text: &str) -> Result<Partial, Diagnostic> {
    bind::partial(&syntax::parse(text)?)
}

/// Reads a constraint of `maxent`. One with two bounds gives two.
pub(crate) fn claims(text: &str) -> Result<Vec<Claim>, Diagnostic> {
    bind::claims(&syntax::parse(text)?)
}

/// Reads a number, which may be arithmetic.
pub(crate) fn number(text: &str) -> Result<f64, Diagnostic> {
    bind::number(&syntax::parse(text)?)
}

/// Reads a number that has to lie in a domain.
pub(crate) fn number_within(text: &str, domain: Domain) -> Result<f64, Diagnostic> {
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
