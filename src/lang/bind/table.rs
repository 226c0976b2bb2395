//! Lists of weights and of outcomes.

use std::collections::HashSet;

use super::{Bound, checked};
use crate::dist::MOST_OUTCOMES;
use crate::dist::family::Domain;
use crate::lang::diagnostic::{Diagnostic, Span};
use crate::lang::spec::{Outcome, Spec};
use crate::lang::syntax::{Expr, Form, Item};
use crate::numeric::decimal::grouped;

pub fn unkeyed(items: &[Item]) -> Result<Vec<&Expr>, Diagnostic> {
    match items.iter().find_map(|item| item.key.as_ref()) {
        Some(key) => {
            Err(Diagnostic::at(&key.span, "a list has no names").help("named outcomes go in braces: {sun: 2, rain: 1}"))
        }
        None => Ok(items.iter().map(|item| &item.value).collect()),
    }
}

pub fn weights(items: Vec<&Expr>, span: &Span) -> Result<Vec<f64>, Diagnostic> {
    if items.len() > MOST_OUTCOMES {
        return Err(Diagnostic::at(
            span,
            format!("a table is past the limit of {} outcomes; a file has no limit", grouped(MOST_OUTCOMES as u64)),
        ));
    }
    let weights =
        items.into_iter().map(|item| checked(item, Domain::NonNegative, "a weight")).collect::<Result<Vec<_>, _>>()?;
    match weights.iter().any(|&weight| weight > 0.0) {
        true => Ok(weights),
        false => Err(Diagnostic::at(
            span,
            if weights.is_empty() { "there has to be at least one outcome" } else { "the weights are all 0" },
        )),
    }
}

/// Labels and numbers, none of which is listed twice.
pub fn outcomes<'a>(listed: impl IntoIterator<Item = &'a Expr>) -> Result<Vec<Outcome>, Diagnostic> {
    let mut seen = HashSet::new();
    let outcome = |expr: &Expr| {
        let outcome = match &expr.form {
            Form::Name(label) | Form::Text(label) => Outcome::Label(label.clone()),
            _ => Outcome::Number(checked(expr, Domain::Real, "an outcome")?),
        };
        match seen.insert(outcome.name()) {
            true => Ok(outcome),
            false => Err(Diagnostic::at(&expr.span, format!("the outcome `{}` is listed twice", outcome.name()))),
        }
    };
    listed.into_iter().map(outcome).collect()
}

pub fn table(items: &[Item], span: &Span) -> Bound {
    let unweighted =
        |item: &Item| Diagnostic::at(&item.value.span, "each outcome needs a weight").help("write {sun: 2, rain: 1}");
    let keys =
        items.iter().map(|item| item.key.as_ref().ok_or_else(|| unweighted(item))).collect::<Result<Vec<_>, _>>()?;
    Ok(Spec::Table(outcomes(keys)?, weights(items.iter().map(|item| &item.value).collect(), span)?))
}
