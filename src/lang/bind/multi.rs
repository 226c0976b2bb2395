//! Giving syntax its meaning as a distribution of several variables.

use super::arguments::{Arguments, Slot};
use super::{Binder, INNER, array, checked, sample, source, unkeyed};
use crate::dist::family::Domain;
use crate::dist::multi::{self, Array, MultiFamily};
use crate::lang::complete::folded;
use crate::lang::diagnostic::{Diagnostic, Span};
use crate::lang::multi::{MultiSpec, Rows};
use crate::lang::syntax::{Expr, Form, Item};
use crate::lang::{NoFiles, Spec};

type Bound = Result<MultiSpec, Diagnostic>;

const FAMILY: Slot = Slot::required(&["family"]);
const MATRIX: Slot = Slot::required(&["matrix"]);

/// The family of several variables that the first argument of a call names, if it names one.
fn named_first(items: &[Item]) -> Option<&'static MultiFamily> {
    let (Form::Name(name) | Form::Text(name)) = &items.first()?.value.form else { return None };
    multi::find(&folded(name))
}

/// Several variables where one is expected: the one coordinate that is left, if that is all there is.
pub fn single(spec: MultiSpec, span: &Span) -> Result<Spec, Diagnostic> {
    if spec.reads_files() {
        return Ok(Spec::Coordinate(spec.into()));
    }
    spec.build(&NoFiles).and_then(|built| built.one_variable()).map_err(|fault| Diagnostic::at(span, fault.message))
}

fn named_array(name: &str, expr: &Expr) -> Result<Array, Diagnostic> {
    array(expr).map_err(|fault| Diagnostic { message: format!("{name}: {}", fault.message), ..fault })
}

fn position(expr: &Expr) -> Result<usize, Diagnostic> {
    checked(expr, Domain::Whole(1.0), "a coordinate").map(|place| place as usize - 1)
}

fn items_of(expr: &Expr) -> Result<Vec<&Expr>, Diagnostic> {
    if let Form::List(items) = &expr.form { unkeyed(items) } else { Ok(vec![expr]) }
}

fn values(expr: &Expr) -> Result<Vec<(usize, f64)>, Diagnostic> {
    let mistaken = || Diagnostic::at(&expr.span, "expected coordinates with their values, such as {2: 0.5}");
    let Form::Braces(items) = &expr.form else { return Err(mistaken()) };
    let pair = |item: &Item| {
        Ok((position(item.key.as_ref().ok_or_else(mistaken)?)?, checked(&item.value, Domain::Real, "a value")?))
    };
    items.iter().map(pair).collect()
}

impl Binder<'_> {
    /// The distribution of several variables that an expression names, unless it is no call of one.
    pub fn multi(&self, expr: &Expr) -> Option<Bound> {
        let Form::Call(name, _, items) = &expr.form else { return None };
        let (word, family) = (folded(name), multi::find(&folded(name)));
        if word == "posterior" {
            let found = self.categories(&Arguments { name, call: &expr.span, items })?;
            return Some(found.map(|(prior, data)| MultiSpec::Posterior(prior.into(), data.into())));
        }
        let slots: Vec<Slot> = match word.as_str() {
            _ if let Some(family) = family => family.parameters.iter().map(|names| Slot::required(names)).collect(),
            "marginal" => vec![INNER, Slot::required(&["keep"])],
            "given" => vec![INNER, Slot::required(&["values"])],
            "observe" => vec![INNER, MATRIX, Slot::required(&["noise"]), Slot::required(&["y"])],
            "affine" => vec![INNER, MATRIX, Slot::optional(&["shift"])],
            "natural" | "moments" if named_first(items).is_some() => vec![FAMILY, Slot::required(&["values"])],
            "fit" if named_first(items).is_some() => vec![FAMILY, Slot::required(&["data"])],
            _ => return None,
        };
        Some(Arguments { name, call: &expr.span, items }.bind(&slots).and_then(|given| {
            let given: Vec<(&'static str, &Expr)> = given.into_iter().flatten().collect();
            let spec = self.several(&word, family, &given, items)?;
            let Some(Err(fault)) = self.sources.map(|(sources, _)| spec.build(sources)) else { return Ok(spec) };
            let slot = slots.iter().position(|slot| slot.names.iter().any(|name| Some(*name) == fault.parameter));
            Err(Diagnostic::at(
                slot.and_then(|slot| given.get(slot)).map_or(&expr.span, |own| &own.1.span),
                fault.message,
            ))
        }))
    }

    fn inner(&self, expr: &Expr) -> Result<Box<MultiSpec>, Diagnostic> {
        let mistaken = || {
            let help = format!("try {}", multi::MULTI_FAMILIES[0].example);
            Err(Diagnostic::at(&expr.span, "expected a distribution of several variables").help(help))
        };
        self.multi(expr).unwrap_or_else(mistaken).map(Box::new)
    }

    fn several(
        &self,
        word: &str,
        family: Option<&'static MultiFamily>,
        given: &[(&'static str, &Expr)],
        items: &[Item],
    ) -> Bound {
        let (inner, nth) = (|| self.inner(given[0].1), |index: usize| named_array(given[index].0, given[index].1));
        Ok(match word {
            _ if let Some(family) = family => {
                // Another name for the same thing is echoed as the usual one.
                let name = |index: usize| match given[index].0 {
                    other @ ("shift" | "precision") => other,
                    _ => family.parameters[index][0],
                };
                let arguments = (0..given.len()).map(|index| Ok((name(index), nth(index)?)));
                MultiSpec::Family(family, arguments.collect::<Result<_, Diagnostic>>()?)
            }
            "marginal" => MultiSpec::Marginal(
                inner()?,
                items_of(given[1].1)?.into_iter().map(position).collect::<Result<_, _>>()?,
            ),
            "given" => MultiSpec::Given(inner()?, values(given[1].1)?),
            "observe" => MultiSpec::Observe(inner()?, [nth(1)?, nth(2)?, nth(3)?].into()),
            "affine" => MultiSpec::Affine(
                inner()?,
                nth(1)?.into(),
                (given.len() > 2).then(|| nth(2).map(Box::new)).transpose()?,
            ),
            "natural" | "moments" => {
                let values = nth(1)?.vector("values", Domain::Real, 2).and_then(|values| {
                    named_first(items)
                        .unwrap_or(&multi::MULTI_FAMILIES[0])
                        .exponential(values.as_slice(), word == "moments")
                });
                MultiSpec::from(&values.map_err(|fault| Diagnostic::at(&given[1].1.span, fault.message))?)
            }
            _ if named_first(items) == multi::find("mvnormal") => MultiSpec::Fit(self.rows(given[1].1)?),
            _ => {
                return Err(Diagnostic::at(
                    &given[0].1.span,
                    "of the families of several variables, mvnormal is fitted",
                ));
            }
        })
    }

    fn rows(&self, expr: &Expr) -> Result<Rows, Diagnostic> {
        let mistaken = || {
            let help = "give data(\"f.csv\", \"a\", \"b\"), sample(A, 1000) or a list of rows";
            Diagnostic::at(&expr.span, "expected observations of several variables").help(help)
        };
        let (name, items) = match &expr.form {
            Form::List(_) => return named_array("data", expr).map(Rows::Typed),
            Form::Call(name, _, items) if !items.is_empty() => (name, items),
            _ => return Err(mistaken()),
        };
        let arguments = Arguments { name, call: &expr.span, items };
        if folded(name) == "sample" {
            let (source, count, seed) = sample(&arguments)?;
            return Ok(Rows::Drawn(self.inner(source)?, count as usize, seed as u64));
        }
        let (columns, options): (Vec<&Item>, Vec<&Item>) = items[1..].iter().partition(|item| item.key.is_none());
        let query = source::whole_table(items[..1].iter().chain(options), &arguments, &self.scope.dialect)?;
        let query = query.filter(|_| folded(name) == "data").ok_or_else(mistaken)?;
        let columns = columns.iter().map(|item| items_of(&item.value)).collect::<Result<Vec<_>, _>>()?;
        Ok(Rows::Columns(query.into(), columns.concat().into_iter().map(source::text).collect::<Result<_, _>>()?))
    }
}
