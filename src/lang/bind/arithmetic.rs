//! Numbers and formulas.

use std::f64::consts::{E, PI, TAU};

use crate::lang::complete::{folded, suggest};
use crate::lang::diagnostic::Diagnostic;
use crate::lang::syntax::{Expr, Form};
use crate::numeric::formula::{Formula, Function, Operator};

/// The most numbers, names and operations in a formula.
const MOST_PARTS: usize = 150;

const CONSTANTS: [(&str, f64); 6] =
    [("pi", PI), ("π", PI), ("tau", TAU), ("e", E), ("inf", f64::INFINITY), ("infinity", f64::INFINITY)];

fn function(name: &str) -> Option<Function> {
    Function::NAMED.iter().find(|(known, _)| *known == name).map(|(_, function)| *function)
}

/// Whether a call of this name can give a number.
pub fn is_function(name: &str) -> bool {
    let name = folded(name);
    name == "min" || name == "max" || function(&name).is_some()
}

/// A constant, which may be infinite but is a number.
pub fn number(expr: &Expr) -> Result<f64, Diagnostic> {
    match translate(expr, None)?.constant() {
        Some(value) if !value.is_nan() => Ok(value),
        _ => Err(Diagnostic::at(&expr.span, "this is not a number")),
    }
}

/// A formula in one variable.
pub fn formula(expr: &Expr, variable: char) -> Result<Formula, Diagnostic> {
    let formula = translate(expr, Some(variable))?;
    match formula.parts().len() {
        ..=MOST_PARTS => Ok(formula),
        _ => Err(Diagnostic::at(
            &expr.span,
            format!("the formula is past the limit of {MOST_PARTS} numbers, names and operations"),
        )),
    }
}

fn translate(expr: &Expr, variable: Option<char>) -> Result<Formula, Diagnostic> {
    let part = |inner: &Expr| translate(inner, variable).map(Box::new);
    let wanted = variable.map_or("a number".into(), |letter| format!("a formula in {letter}"));
    let mistaken = || Diagnostic::at(&expr.span, format!("expected {wanted}"));
    Ok(match &expr.form {
        Form::Number(value) => Formula::Number(*value),
        Form::Name(name) => match (folded(name), variable) {
            (name, Some(letter)) if name.chars().eq([letter]) => Formula::Variable(letter),
            (name, _) => match CONSTANTS.iter().find(|(known, _)| *known == name) {
                Some((_, value)) => Formula::Number(*value),
                None => {
                    let help = suggest(&name, CONSTANTS.map(|(known, _)| known));
                    return Err(Diagnostic::at(&expr.span, format!("expected {wanted}, not `{name}`")).maybe_help(help));
                }
            },
        },
        Form::Unary("!", inner) => Formula::Apply(Function::Factorial, part(inner)?),
        Form::Unary(_, inner) => match *part(inner)? {
            Formula::Number(value) => Formula::Number(-value),
            other => Formula::Apply(Function::Negate, other.into()),
        },
        Form::Binary(symbol, left, right) => {
            let operators = [Operator::Add, Operator::Subtract, Operator::Multiply, Operator::Divide, Operator::Power];
            Formula::Binary(operators["+-*/^".find(symbol).ok_or_else(mistaken)?], part(left)?, part(right)?)
        }
        Form::Call(name, span, items) => match (folded(name).as_str(), items.as_slice()) {
            _ if items.iter().any(|item| item.key.is_some()) => return Err(mistaken()),
            ("min", [a, b]) => Formula::Binary(Operator::Min, part(&a.value)?, part(&b.value)?),
            ("max", [a, b]) => Formula::Binary(Operator::Max, part(&a.value)?, part(&b.value)?),
            ("gamma", [only]) => Formula::Apply(Function::Gamma, part(&only.value)?),
            (known, [only]) if let Some(function) = function(known) => Formula::Apply(function, part(&only.value)?),
            (known, _) if is_function(known) => {
                let count = if function(known).is_some() { "one argument" } else { "two arguments" };
                return Err(Diagnostic::at(&expr.span, format!("{name} takes {count}")));
            }
            _ => {
                let help = suggest(name, Function::NAMED.map(|(known, _)| known));
                return Err(Diagnostic::at(span, format!("expected {wanted}, and `{name}` is no function of numbers"))
                    .maybe_help(help));
            }
        },
        Form::Text(_) | Form::List(_) | Form::Braces(_) => return Err(mistaken()),
    })
}
