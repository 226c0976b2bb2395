//! Giving syntax its meaning as a distribution.

mod arguments;
mod arithmetic;
mod array;
mod linked;
mod maxent;
mod multi;
mod source;
mod table;
mod task;

use std::f64::consts::{LN_2, LN_10};

use arguments::{Arguments, Slot};
pub use arithmetic::{formula, number};
pub use array::array;
pub use maxent::claims;
pub use source::filter;
use table::{outcomes, table, unkeyed, weights};
pub use task::partial;

use super::complete::{self, BUILDERS, folded, suggest};
use super::diagnostic::{Diagnostic, Span};
use super::spec::Spec;
use super::syntax::{self, Expr, Form, Item};
use super::task::{Chart, Task};
use crate::data::{Dialect, Sources};
use crate::dist::family::{self, Domain, Family};
use crate::numeric::Budget;
use crate::numeric::formula::Function;

/// What an expression may refer to beyond itself.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// Distributions by name, such as the explorer's `p` and `q`.
    pub named: Vec<(&'static str, Spec)>,
    /// How files are written, where the expression does not say.
    pub dialect: Dialect,
}

pub struct Binder<'a> {
    pub scope: &'a Scope,
    /// If set, every part is built as it is bound, to find the one at fault.
    pub sources: Option<(&'a dyn Sources, &'a Budget)>,
}

type Bound = Result<Spec, Diagnostic>;

/// The distribution that another is built from.
const INNER: Slot = Slot::required(&["of"]);

impl Binder<'_> {
    /// A whole argument, which may also be `file:column`.
    pub fn whole(&self, text: &str) -> Bound {
        let parsed = syntax::parse(text);
        let is_expression = parsed.as_ref().is_ok_and(|expr| self.is_distribution(expr) || !text.contains('.'));
        if let Some(query) = source::shorthand(text.trim(), &self.scope.dialect).filter(|_| !is_expression) {
            return Ok(Spec::Data(query.into()));
        }
        let spec = self.distribution(&parsed?)?;
        // `q = mix(1: q, 1: q)` doubles each time, so what names stand for counts towards the limits too.
        if !self.scope.named.is_empty() {
            syntax::parse(&spec.to_string()).map_err(|fault| Diagnostic::plain(fault.message))?;
        }
        Ok(spec)
    }

    fn named(&self, name: &str) -> Option<&Spec> {
        self.scope.named.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, spec)| spec)
    }

    /// Whether an expression holds a distribution, or a call that can only be meant as one.
    fn is_distribution(&self, expr: &Expr) -> bool {
        match &expr.form {
            Form::List(_) | Form::Braces(_) => true,
            Form::Name(name) => self.named(name).is_some(),
            Form::Call(name, _, items) => {
                !arithmetic::is_function(name) || items.iter().any(|item| self.is_distribution(&item.value))
            }
            Form::Unary(_, inner) => self.is_distribution(inner),
            Form::Binary(_, left, right) => self.is_distribution(right) || self.is_distribution(left),
            Form::Number(_) | Form::Text(_) => false,
        }
    }

    fn distribution(&self, expr: &Expr) -> Bound {
        let spec = match &expr.form {
            Form::List(items) => Spec::List(weights(unkeyed(items)?, &expr.span)?),
            Form::Braces(items) => table(items, &expr.span)?,
            Form::Call(..) if let Some(several) = self.multi(expr) => multi::single(several?, &expr.span)?,
            Form::Call(name, span, items) => self.call(name, span, Arguments { items, call: &expr.span, name })?,
            Form::Name(name) => self.named(name).cloned().ok_or_else(|| bare_name(name, &expr.span))?,
            Form::Unary("-", inner) if self.is_distribution(inner) => affine(self.distribution(inner)?, -1.0, 0.0),
            Form::Binary(symbol, left, right) if self.is_distribution(expr) => {
                self.operation(symbol, left, right, &expr.span)?
            }
            _ => {
                let help = "try normal(0, 1), [0.2, 0.8], {sun: 2, rain: 1} or f.csv:column";
                return Err(Diagnostic::at(&expr.span, "expected a distribution").help(help));
            }
        };
        match self.sources.map(|(sources, budget)| spec.build(sources, budget)) {
            Some(Err(fault)) => Err(Diagnostic::at(&expr.span, fault.message)),
            _ => Ok(spec),
        }
    }

    fn operation(&self, symbol: &str, left: &Expr, right: &Expr, span: &Span) -> Bound {
        let on_left = self.is_distribution(left);
        if on_left && self.is_distribution(right) {
            self.distribution(left).and(self.distribution(right))?;
            let help = "for a mixture write mix(0.3: A, 0.7: B)";
            return Err(Diagnostic::at(span, format!("two distributions cannot be joined by `{symbol}`")).help(help));
        }
        let (inner, other) = if on_left { (left, right) } else { (right, left) };
        let (inner, constant) = (self.distribution(inner)?, checked(other, Domain::Real, "the number")?);
        Ok(match (symbol, on_left) {
            ("+", _) => affine(inner, 1.0, constant),
            ("-", true) => affine(inner, 1.0, -constant),
            ("-", false) => affine(affine(inner, -1.0, 0.0), 1.0, constant),
            ("*", _) => affine(inner, constant, 0.0),
            ("/", true) if constant == 0.0 => return Err(Diagnostic::at(&other.span, "cannot divide by 0")),
            ("/", true) => affine(inner, 1.0 / constant, 0.0),
            ("/", false) if constant == 1.0 => Spec::Power(inner.into(), -1.0),
            ("/", false) => affine(Spec::Power(inner.into(), -1.0), constant, 0.0),
            ("^", true) => Spec::Power(inner.into(), constant),
            ("^", false) if constant > 0.0 && constant != 1.0 => {
                Spec::Apply(Function::Exp, affine(inner, constant.ln(), 0.0).into())
            }
            _ => return Err(Diagnostic::at(span, format!("`{symbol}` cannot be used on a distribution this way"))),
        })
    }

    fn call(&self, name: &str, span: &Span, arguments: Arguments) -> Bound {
        let name = folded(name);
        if let Some(family) = family::find(&name) {
            return member(family, &arguments);
        }

        const ENDS: [Slot; 2] = [Slot::optional(&["low"]), Slot::optional(&["high"])];
        let only = || self.distribution(arguments.required(&[INNER], 0)?).map(Box::new);
        let end =
            |slots: &[Slot], index: usize, default: f64| arguments.optional(slots, index)?.map_or(Ok(default), number);
        Ok(match name.as_str() {
            "mix" | "mixture" => self.mix(&arguments)?,
            "exp" => Spec::Apply(Function::Exp, only()?),
            "log" | "ln" => Spec::Apply(Function::Log, only()?),
            "log2" | "log10" => {
                affine(Spec::Apply(Function::Log, only()?), 1.0 / if name == "log2" { LN_2 } else { LN_10 }, 0.0)
            }
            "abs" => Spec::Apply(Function::Abs, only()?),
            "sigmoid" => Spec::Apply(Function::Sigmoid, only()?),
            "sqrt" => Spec::Power(only()?, 0.5),
            "round" => Spec::Round(only()?),
            "ranks" => Spec::Ranks(only()?),
            "categorical" => *only()?,
            "truncate" => {
                let slots = [INNER, ENDS[0], ENDS[1]];
                Spec::Truncate(
                    self.distribution(arguments.required(&slots, 0)?)?.into(),
                    end(&slots, 1, f64::NEG_INFINITY)?,
                    end(&slots, 2, f64::INFINITY)?,
                )
            }
            "density" | "mass" => {
                let slots = [Slot::required(&["formula"]), Slot::required(&["low"]), Slot::required(&["high"])];
                let (formula, low, high) =
                    (formula(arguments.required(&slots, 0)?, 'x')?, end(&slots, 1, 0.0)?, end(&slots, 2, 0.0)?);
                if name == "mass" { Spec::Mass(formula, low, high) } else { Spec::Density(formula, low, high) }
            }
            "sample" => {
                let (source, count, seed) = sample(&arguments)?;
                Spec::Sample(self.distribution(source)?.into(), count, seed)
            }
            "fit" => self.fit(&arguments)?,
            "maxent" => self.maxent(&arguments)?,
            "closest" => self.closest(&arguments)?,
            "natural" => task::charted(Chart::Natural, &arguments)?,
            "moments" => task::charted(Chart::Moments, &arguments)?,
            "posterior" => self.update(Task::Posterior, &arguments)?,
            "predictive" => self.update(Task::Predictive, &arguments)?,
            "data" | "text" | "words" | "bytes" => {
                Spec::Data(source::query(&name, &arguments, &self.scope.dialect)?.into())
            }
            "joint" | "channel" | "markov" | "chain" => {
                let help = "it stands alone, or is compared with another of its kind";
                return Err(Diagnostic::at(span, format!("expected one variable, and {name} has several")).help(help));
            }
            _ => return Err(unknown_name(arguments.name, span)),
        })
    }

    fn mix(&self, arguments: &Arguments) -> Bound {
        let weight = |item: &'_ Item| {
            item.key.clone().ok_or_else(|| {
                Diagnostic::at(&item.value.span, "each part of a mix needs a weight")
                    .help(format!("write {}", BUILDERS[0].1))
            })
        };
        let keys = arguments.items.iter().map(weight).collect::<Result<Vec<_>, _>>()?;
        let parts = arguments.items.iter().map(|item| self.distribution(&item.value)).collect::<Result<_, _>>()?;
        Ok(Spec::Mix(parts, weights(keys.iter().collect(), arguments.call)?))
    }

    fn fit(&self, arguments: &Arguments) -> Bound {
        let slots = [Slot::required(&["family"]), Slot::required(&["data"]), Slot::optional(&["parts"])];
        let (named, data) = (arguments.required(&slots, 0)?, arguments.required(&slots, 1)?);
        let (Form::Name(name) | Form::Text(name)) = &named.form else {
            return Err(Diagnostic::at(&named.span, "expected the bare name of a family, as in fit(gamma, …)"));
        };
        let family = named_family(name, &named.span)?;
        let data = self.observed(data)?;
        let parts =
            arguments.optional(&slots, 2)?.map_or(Ok(1.0), |parts| checked(parts, Domain::Whole(1.0), "parts"))?;
        Ok(Spec::Fit(family, data.into(), parts))
    }
}

/// The source, the count and the seed of a call of `sample`.
fn sample<'a>(arguments: &Arguments<'a>) -> Result<(&'a Expr, f64, f64), Diagnostic> {
    let slots = [INNER, Slot::required(&["n"]), Slot::optional(&["seed"])];
    let seed = arguments.optional(&slots, 2)?.map_or(Ok(1.0), |seed| checked(seed, Domain::Whole(0.0), "seed"))?;
    let count = checked(arguments.required(&slots, 1)?, Domain::Whole(1.0), "n")?;
    Ok((arguments.required(&slots, 0)?, count, seed))
}

pub fn named_family(name: &str, span: &Span) -> Result<&'static Family, Diagnostic> {
    family::find(&folded(name.trim())).ok_or_else(|| unknown_name(name, span))
}

/// The numbers of a list, where a list means observations and not weights.
pub fn observations(expr: &Expr) -> Option<Result<Vec<f64>, Diagnostic>> {
    let Form::List(items) = &expr.form else { return None };
    Some(
        unkeyed(items)
            .and_then(|items| items.into_iter().map(|item| checked(item, Domain::Real, "an observation")).collect()),
    )
}

/// `scale·inner + shift`. A shift joins a scaling that has none, so that `2*A + 3` is one step.
fn affine(inner: Spec, scale: f64, shift: f64) -> Spec {
    match inner {
        Spec::Affine(inner, own, 0.0) if scale == 1.0 => Spec::Affine(inner, own, shift),
        inner => Spec::Affine(inner.into(), scale, shift),
    }
}

/// The value of each parameter that is given, and where it was given. Unless `is_whole`, any may be left out.
fn given_values<'a>(
    family: &Family,
    arguments: &Arguments<'a>,
    is_whole: bool,
) -> Result<Vec<Option<(f64, &'a Span)>>, Diagnostic> {
    let names: Vec<Vec<&str>> = (family.parameters.iter())
        .map(|own| [&[own.name][..], own.aliases, own.alternative.map_or(&[], |other| other.names)].concat())
        .collect();
    let slots: Vec<Slot> = names
        .iter()
        .zip(family.parameters)
        .map(|(names, own)| Slot { names, required: is_whole && own.default.is_none() })
        .collect();
    let value = |(parameter, given): (&family::Parameter, Option<(&str, &'a Expr)>)| {
        let Some((name, expr)) = given else { return Ok(None) };
        let value = match parameter.alternative.filter(|other| other.names.contains(&name)) {
            Some(other) => (other.convert)(checked(expr, Domain::POSITIVE, name)?),
            None => checked(expr, parameter.domain, parameter.name)?,
        };
        Ok(Some((value, &expr.span)))
    };
    family.parameters.iter().zip(arguments.bind(&slots)?).map(value).collect()
}

fn member(family: &'static Family, arguments: &Arguments) -> Bound {
    let given = given_values(family, arguments, true)?;
    let value = |(own, given): (&family::Parameter, &Option<(f64, _)>)| {
        given.map(|given| given.0).or(own.default).unwrap_or_default()
    };
    let values: Vec<f64> = family.parameters.iter().zip(&given).map(value).collect();
    family.build(&values).map_err(|fault| {
        let index = family.parameters.iter().position(|parameter| Some(parameter.name) == fault.parameter);
        Diagnostic::at(index.and_then(|index| given[index]).map_or(arguments.call, |(_, span)| span), fault.message)
    })?;
    Ok(Spec::Family(family, values))
}

/// A number that has to lie in a domain.
fn checked(expr: &Expr, domain: Domain, name: &str) -> Result<f64, Diagnostic> {
    let value = number(expr).map_err(|fault| Diagnostic { message: format!("{name}: {}", fault.message), ..fault })?;
    domain
        .complaint(value)
        .map_or(Ok(value), |complaint| Err(Diagnostic::at(&expr.span, format!("{name} {complaint}"))))
}

fn unknown_name(name: &str, span: &Span) -> Diagnostic {
    if arithmetic::is_function(name) {
        return Diagnostic::at(span, format!("`{name}` works on numbers, not on a distribution"));
    }
    // These have another convention in scipy, so they are no aliases.
    let borrowed = [
        ("genextreme", "gev(shape, loc, scale), whose shape is −c"),
        ("exponnorm", "expmodnormal(mu=loc, sigma=scale, tau=K*scale)"),
    ];
    if let Some((_, own)) = borrowed.iter().find(|(known, _)| *known == folded(name)) {
        return Diagnostic::at(span, format!("there is no distribution called `{name}`")).help(format!("use {own}"));
    }
    if complete::names().any(|known| known == folded(name)) {
        return Diagnostic::at(span, format!("expected a family of one variable, which `{name}` is not"));
    }
    let aliases = family::FAMILIES.iter().flat_map(|family| family.aliases.iter().copied());
    let help = suggest(name, complete::names().chain(aliases)).unwrap_or("`entroscope families` lists them".into());
    Diagnostic::at(span, format!("there is no distribution called `{name}`")).help(help)
}

fn bare_name(name: &str, span: &Span) -> Diagnostic {
    let example =
        complete::examples().find(|(builder, _)| *builder == folded(name)).map(|(_, example)| example.to_string());
    match family::find(&folded(name)).map(|family| Spec::start_of(family).to_string()).or(example) {
        Some(example) => Diagnostic::at(span, format!("`{name}` needs its arguments")).help(format!("try {example}")),
        None => unknown_name(name, span),
    }
}
