//! Vectors and matrices, written out or in a short form.

use super::arguments::{Arguments, Slot};
use super::{checked, number, unkeyed};
use crate::dist::family::Domain;
use crate::dist::multi::{Array, MOST_LENGTH, Shape};
use crate::lang::complete::folded;
use crate::lang::diagnostic::Diagnostic;
use crate::lang::syntax::{Expr, Form};
use crate::numeric::decimal::shortest;

const SHORT_FORMS: [&str; 7] = ["identity", "eye", "diag", "ar1", "zeros", "ones", "axis"];

fn is_array(expr: &Expr) -> bool {
    match &expr.form {
        Form::List(_) => true,
        Form::Call(name, ..) => SHORT_FORMS.contains(&folded(name).as_str()),
        Form::Binary(_, left, right) => is_array(left) || is_array(right),
        _ => false,
    }
}

/// A number, a vector or a matrix.
pub fn array(expr: &Expr) -> Result<Array, Diagnostic> {
    let scaled = |inner: &Expr, factor: f64| {
        let Array { shape, values, written } = array(inner)?;
        let written = written.map(|written| format!("{}*{}", shortest(factor), written));
        // Two factors in a row would be multiplied in another order when they are read back.
        let written = written.filter(|written| written.matches('*').count() == 1);
        Ok(Array { shape, values: values.iter().map(|value| value * factor).collect(), written })
    };
    match &expr.form {
        _ if !is_array(expr) => number(expr).map(Array::from),
        Form::List(items) => listed(&unkeyed(items)?),
        Form::Call(name, _, items) => short_form(&Arguments { name, call: &expr.span, items }),
        Form::Binary("*", left, right) if !is_array(left) => scaled(right, number(left)?),
        Form::Binary("*", left, right) if !is_array(right) => scaled(left, number(right)?),
        Form::Binary("/", left, right) if !is_array(right) => scaled(left, number(right)?.recip()),
        _ => Err(Diagnostic::at(&expr.span, "a vector or a matrix can only be multiplied or divided by a number")),
    }
}

fn listed(items: &[&Expr]) -> Result<Array, Diagnostic> {
    if !items.first().is_some_and(|first| is_array(first)) {
        return Ok(Array::new(
            Shape::Vector(items.len()),
            items.iter().copied().map(number).collect::<Result<_, _>>()?,
        ));
    }
    let (mut values, mut width) = (Vec::new(), None);
    for (item, place) in items.iter().zip(1..) {
        let row = array(item)?;
        let first = *width.get_or_insert(row.values.len());
        if row.shape != Shape::Vector(first) || values.len() > 100 * MOST_LENGTH {
            let fault = match row.shape == Shape::Vector(first) {
                true => "the matrix is past the limit of a million entries".into(),
                false => format!("row {place} is {}, where a vector of {first} is needed", row.shape),
            };
            return Err(Diagnostic::at(&item.span, fault));
        }
        values.extend(row.values);
    }
    Ok(Array::new(Shape::Matrix(items.len(), width.unwrap_or(0)), values))
}

fn short_form(arguments: &Arguments) -> Result<Array, Diagnostic> {
    const SIZE: Slot = Slot::required(&["n"]);
    let name = folded(arguments.name);
    let slots: &[Slot] = match name.as_str() {
        "diag" => &[Slot::required(&["entries"])],
        "ar1" => &[SIZE, Slot::required(&["rho"])],
        "axis" => &[SIZE, Slot::optional(&["k"])],
        "zeros" | "ones" => &[SIZE, Slot::optional(&["columns"])],
        _ => &[SIZE],
    };
    let given: Vec<&Expr> = arguments.bind(slots)?.into_iter().flatten().map(|(_, expr)| expr).collect();
    let count = |index: usize| checked(given[index], Domain::Whole(1.0), slots[index].names[0]).map(|n| n as usize);
    let square = |size: usize| Shape::Matrix(size, size);

    let (shape, entry): (Shape, Box<dyn Fn(usize, usize) -> f64>) = match name.as_str() {
        "diag" => {
            let entries = array(given[0])?.vector("entries", Domain::Real, 1);
            let entries = entries.map_err(|fault| Diagnostic::at(&given[0].span, fault.message))?;
            (square(entries.len()), Box::new(move |i, j| if i == j { entries[i] } else { 0.0 }))
        }
        "ar1" => {
            let (size, rho) = (count(0)?, checked(given[1], Domain::Real, "rho")?);
            let powers: Vec<f64> = (0..size.min(MOST_LENGTH)).map(|lag| rho.powf(lag as f64)).collect();
            (square(size), Box::new(move |i, j| powers[i.abs_diff(j)]))
        }
        "axis" => match (count(0)?, if given.len() > 1 { count(1)? } else { 1 }) {
            (size, k) if k > size => return Err(Diagnostic::at(&given[1].span, "k must be at most n")),
            (size, k) => (Shape::Vector(size), Box::new(move |_, j| f64::from(j + 1 == k))),
        },
        "zeros" | "ones" => {
            let shape = if given.len() > 1 { Shape::Matrix(count(0)?, count(1)?) } else { Shape::Vector(count(0)?) };
            (shape, Box::new(|_, _| f64::from(name == "ones")))
        }
        _ => (square(count(0)?), Box::new(|i, j| f64::from(i == j))),
    };
    if let Some(complaint) = shape.complaint() {
        return Err(Diagnostic::at(arguments.call, format!("{shape} {complaint}")));
    }
    let width = if let Shape::Matrix(_, columns) = shape { columns } else { shape.size() };
    let texts = given.iter().map(|expr| array(expr).map(|own| own.to_string())).collect::<Result<Vec<_>, _>>()?;
    Ok(Array {
        shape,
        values: (0..shape.size()).map(|index| entry(index / width, index % width)).collect(),
        written: Some(format!("{name}({})", texts.join(", "))),
    })
}
