//! Giving syntax its meaning as a task: `natural`, `moments`, `closest`, `posterior` and `predictive`.

use super::arguments::{Arguments, Slot};
use super::{Binder, Bound, checked, formula, given_values, named_family, observations, outcomes};
use crate::dist::family::{Domain, Partial};
use crate::infer::bayes::{Likelihood, Unknown};
use crate::info::{Generator, OF_A_PAIR, Options};
use crate::lang::complete::{folded, suggest_or_list};
use crate::lang::diagnostic::Diagnostic;
use crate::lang::syntax::{Expr, Form};
use crate::lang::{Chart, Manifold, MultiSpec, Outcome, Spec, Task};

const UPDATE: [Slot; 4] = [
    Slot::required(&["prior"]),
    Slot::required(&["likelihood"]),
    Slot::required(&["data", "observations"]),
    Slot::optional(&["on"]),
];

/// The word that an expression is, or starts with.
fn head(expr: &Expr) -> Option<&str> {
    if let Form::Name(name) | Form::Text(name) | Form::Call(name, ..) = &expr.form { Some(name) } else { None }
}

fn is_categorical(expr: &Expr) -> bool {
    head(expr).is_some_and(|name| folded(name) == "categorical")
}

/// A family by its bare name, or with some of its parameters.
pub fn partial(expr: &Expr) -> Result<Partial, Diagnostic> {
    let name = head(expr)
        .ok_or(Diagnostic::at(&expr.span, "expected the name of a family, such as normal or binomial(n=10)"))?;
    let family = named_family(name, &expr.span)?;
    let Form::Call(_, _, items) = &expr.form else { return Ok(Partial::of(family)) };
    let given = given_values(family, &Arguments { name, call: &expr.span, items }, false)?;
    Ok(Partial { family, known: given.into_iter().map(|own| own.map(|(value, _)| value)).collect() })
}

/// A likelihood, and what `on:` says that its prior is on.
pub fn likelihood(expr: &Expr, on: Option<&Expr>) -> Result<Likelihood, Diagnostic> {
    if is_categorical(expr) {
        return Err(Diagnostic::at(&expr.span, "categorical needs a dirichlet prior"));
    }
    let likelihood = Likelihood::new(partial(expr)?).map_err(|fault| Diagnostic::at(&expr.span, fault.message))?;
    match on.map(|on| (head(on).map(folded).unwrap_or_default(), &on.span)) {
        Some((name, _)) if name == "sd" && likelihood.unknown == Unknown::Variance => {
            Ok(Likelihood { unknown: Unknown::Deviation, ..likelihood })
        }
        Some((name, span)) if name != likelihood.name() => {
            Err(Diagnostic::at(span, format!("the unknown of {} is {}", likelihood.partial, likelihood.name())))
        }
        _ => Ok(likelihood),
    }
}

pub(super) fn charted(chart: Chart, arguments: &Arguments) -> Bound {
    let slots = [Slot::required(&["family"]), Slot::required(&["parameters", "eta", "mu"])];
    let (named, listed) = (arguments.required(&slots, 0)?, arguments.required(&slots, 1)?);
    let values =
        observations(listed).unwrap_or_else(|| checked(listed, Domain::Real, "a parameter").map(|only| vec![only]))?;
    let manifold = match &named.form {
        Form::Call(.., items) if is_categorical(named) && items.len() > 1 => {
            Manifold::Categorical(outcomes(items.iter().map(|item| &item.value))?)
        }
        _ if is_categorical(named) => Manifold::Categorical(Outcome::numbered(values.len().max(1) + 1)),
        _ => Manifold::named(partial(named)?).map_err(|fault| Diagnostic::at(&named.span, fault.message))?,
    };
    manifold.member(chart, &values).map_err(|fault| Diagnostic::at(&listed.span, fault.message))?;
    Ok(Task::Charted(manifold, chart, values).about([]))
}

impl Binder<'_> {
    pub(super) fn closest(&self, arguments: &Arguments) -> Bound {
        let settings = [&["by"], &["alpha"], &["bandwidth"], &["f"]].map(|names| Slot::optional(names));
        let slots = [&[Slot::required(&["family"]), Slot::required(&["to", "of"])][..], &settings].concat();
        let option = |index: usize| arguments.optional(&slots, index);
        let keys = || OF_A_PAIR.iter().map(|measure| measure.about.key).filter(|key| *key != "bandwidth");
        let key = |by: &Expr| {
            let typed = head(by).unwrap_or_default();
            keys().find(|key| folded(key) == folded(typed)).ok_or_else(|| {
                Diagnostic::at(&by.span, "by: expected the key of a divergence").help(suggest_or_list(typed, keys()))
            })
        };
        let generator =
            |f: &Expr| Generator::new(formula(f, 'r')?).map_err(|fault| Diagnostic::at(&f.span, fault.message));
        let (usual, f) = (Options::default(), option(5)?.map(generator).transpose()?);
        let alpha = option(3)?.map_or(Ok(usual.alpha), |alpha| checked(alpha, Domain::Real, "alpha"))?;
        let bandwidth = option(4)?.map(|width| checked(width, Domain::POSITIVE, "bandwidth")).transpose()?;
        let key = option(2)?.map_or(Ok(if f.is_some() { "f" } else { "kl" }), key)?;
        if key == "f" && f.is_none() {
            return Err(Diagnostic::at(arguments.call, "by: f needs its formula, as in f: r*log(r)"));
        }
        let (partial, target) =
            (partial(arguments.required(&slots, 0)?)?, self.distribution(arguments.required(&slots, 1)?)?);
        Ok(Task::closest(partial, key, &Options { alpha, bandwidth, f, ..usual }).about([target]))
    }

    /// Observations: a list, or anything that gives data.
    pub(super) fn observed(&self, expr: &Expr) -> Bound {
        observations(expr).map_or_else(|| self.distribution(expr), |values| values.map(Spec::Observed))
    }

    /// A Dirichlet prior and its observations, if that is what an update is of.
    pub(super) fn categories(&self, arguments: &Arguments) -> Option<Result<(MultiSpec, Spec), Diagnostic>> {
        let [prior, likelihood, data] = [0, 1, 2].map(|index| arguments.required(&UPDATE, index).ok());
        let prior = self.multi(prior.filter(|_| likelihood.is_some_and(is_categorical))?)?;
        Some(
            prior.and_then(|prior| Ok((prior, self.observed(data.ok_or(Diagnostic::plain("the data are missing"))?)?))),
        )
    }

    pub(super) fn update(&self, task: fn(Likelihood) -> Task, arguments: &Arguments) -> Bound {
        if let Some(found) = self.categories(arguments) {
            return found.map(|(prior, data)| Task::NextCategory(prior).about([data]));
        }
        let prior = self.distribution(arguments.required(&UPDATE, 0)?)?;
        let likelihood = likelihood(arguments.required(&UPDATE, 1)?, arguments.optional(&UPDATE, 3)?)?;
        Ok(task(likelihood).about([prior, self.observed(arguments.required(&UPDATE, 2)?)?]))
    }
}
