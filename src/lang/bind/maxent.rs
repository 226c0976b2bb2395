//! Giving syntax its meaning as outcomes and constraints.

use super::arguments::{Arguments, Slot};
use super::{Binder, Bound, checked, formula, number, outcomes, unkeyed};
use crate::dist::family::Domain;
use crate::infer::maxent::{MOST_CONSTRAINTS, Relation, Space};
use crate::lang::complete::folded;
use crate::lang::diagnostic::Diagnostic;
use crate::lang::syntax::{Expr, Form, Item};
use crate::lang::{Claim, Event, Outcome, Task, Term};

/// Weighted terms, and a constant.
type Sum = (Vec<(f64, Term)>, f64);

pub fn space(expr: &Expr) -> Result<Space, Diagnostic> {
    let ordered = |low: f64, high: f64, holds: bool| {
        (holds && low < f64::INFINITY && high > f64::NEG_INFINITY)
            .then_some(())
            .ok_or(Diagnostic::at(&expr.span, "the lower end has to come first"))
    };
    let whole = |end: &Expr| {
        number(end)
            .and_then(|value| if value.is_infinite() { Ok(value) } else { checked(end, Domain::INTEGER, "an end") })
    };
    match &expr.form {
        Form::Binary("..", low, high) => {
            let (low, high) = (whole(low)?, whole(high)?);
            ordered(low, high, low <= high).map(|()| Space::Integers(low, high))
        }
        Form::Call(name, _, items) if folded(name) == "real" => {
            let (arguments, slots) =
                (Arguments { name, call: &expr.span, items }, [Slot::required(&["low"]), Slot::required(&["high"])]);
            let (low, high) = (number(arguments.required(&slots, 0)?)?, number(arguments.required(&slots, 1)?)?);
            ordered(low, high, low < high).map(|()| Space::Real(low, high))
        }
        Form::Braces(items) | Form::List(items) if !items.is_empty() => {
            let listed = outcomes(unkeyed(items)?)?;
            Ok(Outcome::numbers(&listed)
                .map_or_else(|| Space::Labels(listed.iter().map(Outcome::name).collect()), Space::Numbers))
        }
        _ => Err(Diagnostic::at(&expr.span, "expected the outcomes").help("write 1..6, {a, b, c} or real(0, inf)")),
    }
}

fn is_x(expr: &Expr) -> bool {
    matches!(&expr.form, Form::Name(name) if folded(name) == "x")
}

fn event(item: &Item) -> Result<Event, Diagnostic> {
    let expr = &item.value;
    if let Some(key) = item.key.as_ref().filter(|key| !is_x(key)) {
        return Err(Diagnostic::at(&key.span, "the variable is called x"));
    }
    let below =
        |symbol: &str, end: &Expr| Ok::<_, Diagnostic>((symbol.starts_with('<'), number(end)?, symbol.len() == 1));
    // Each bound: whether x is below it, its place, and whether that is left out.
    let bounds = match &expr.form {
        Form::Binary("..", low, high) => vec![below(">=", low)?, below("<=", high)?],
        Form::Binary(symbol @ ("<" | "<=" | ">" | ">="), left, right) => match &left.form {
            _ if is_x(left) => vec![below(symbol, right)?],
            _ if is_x(right) => vec![below(symbol, left).map(|(below, at, open)| (!below, at, open))?],
            Form::Binary(first @ ("<" | "<="), low, middle) if is_x(middle) && symbol.starts_with('<') => {
                vec![(false, number(low)?, first.len() == 1), below(symbol, right)?]
            }
            _ => return Err(Diagnostic::at(&expr.span, "expected a range of x, such as x > 2 or 1 <= x < 3")),
        },
        _ => return Ok(Event::Is(outcomes([expr])?.remove(0))),
    };
    let (mut ends, mut open) = ([f64::NEG_INFINITY, f64::INFINITY], [true; 2]);
    bounds.into_iter().for_each(|(below, at, own)| {
        (ends[usize::from(below)], open[usize::from(below)]) = (at, own || at.is_infinite())
    });
    Ok(Event::Within(ends, open))
}

fn scaled((terms, constant): Sum, factor: f64) -> Sum {
    (terms.into_iter().map(|(weight, term)| (weight * factor, term)).collect(), constant * factor)
}

fn added(mut left: Sum, right: Sum) -> Sum {
    left.0.extend(right.0);
    (left.0, left.1 + right.1)
}

fn sum(expr: &Expr) -> Result<Sum, Diagnostic> {
    let not_linear = || {
        let help = "a variance is E[(x - mean)^2] with the mean given as a number";
        Diagnostic::at(&expr.span, "a constraint is a weighted sum of P(…) and E[…]").help(help)
    };
    let single = |term: Term| Ok((vec![(1.0, term)], 0.0));
    match &expr.form {
        Form::Call(name, _, items) => match (folded(name).as_str(), items.as_slice()) {
            ("p" | "pr", [_, ..]) => single(Term::Chance(items.iter().map(event).collect::<Result<_, _>>()?)),
            ("e", [Item { key: None, value }]) => single(Term::Mean(formula(value, 'x')?)),
            ("e" | "p" | "var" | "variance" | "sd" | "mean", _) => Err(not_linear()),
            _ => Ok((Vec::new(), number(expr)?)),
        },
        Form::Unary("-", inner) => Ok(scaled(sum(inner)?, -1.0)),
        Form::Binary(symbol @ ("+" | "-" | "*" | "/" | "^"), left, right) => match (*symbol, sum(left)?, sum(right)?) {
            (_, left, right) if left.0.is_empty() && right.0.is_empty() => Ok((Vec::new(), number(expr)?)),
            ("+", left, right) => Ok(added(left, right)),
            ("-", left, right) => Ok(added(left, scaled(right, -1.0))),
            ("*", factor, own) | ("*", own, factor) if factor.0.is_empty() => Ok(scaled(own, factor.1)),
            ("/", own, divisor) if divisor.0.is_empty() => Ok(scaled(own, 1.0 / divisor.1)),
            _ => Err(not_linear()),
        },
        _ => Ok((Vec::new(), number(expr)?)),
    }
}

/// One constraint, or two for `low <= E[…] <= high`.
pub fn claims(expr: &Expr) -> Result<Vec<Claim>, Diagnostic> {
    let mistaken =
        |message: &str| Diagnostic::at(&expr.span, message).help("write E[x] = 4.5, P(a, b) <= 0.3 or P(x > 2) >= 0.1");
    let Form::Binary(symbol @ ("=" | "<=" | ">=" | "<" | ">"), left, right) = &expr.form else {
        return Err(mistaken("expected a constraint"));
    };
    if symbol.len() == 1 && *symbol != "=" {
        return Err(mistaken("a strict bound has no maximum when it binds; use <= or >="));
    }
    let (mut all, left) = match &left.form {
        Form::Binary("<=" | ">=", _, middle) => (claims(left)?, middle),
        _ => (Vec::new(), left),
    };
    let (left, right) = (sum(left)?, sum(right)?);
    let is_flipped = left.0.is_empty();
    let (terms, constant) =
        if is_flipped { added(right, scaled(left, -1.0)) } else { added(left, scaled(right, -1.0)) };
    if terms.is_empty()
        || terms.iter().map(|term| term.0).chain([constant]).any(|own| Domain::Real.complaint(own).is_some())
    {
        return Err(mistaken(if terms.is_empty() {
            "expected P(…) or E[…] in the constraint"
        } else {
            "the numbers of a constraint must be finite"
        }));
    }
    let relation = match (*symbol, is_flipped) {
        ("=", _) => Relation::Equal,
        ("<=", false) | (">=", true) => Relation::AtMost,
        _ => Relation::AtLeast,
    };
    all.push(Claim { terms, relation, target: -constant + 0.0 });
    Ok(all)
}

impl Binder<'_> {
    pub(super) fn maxent(&self, arguments: &Arguments) -> Bound {
        let (named, listed): (Vec<Item>, Vec<Item>) =
            arguments.items.iter().cloned().partition(|item| item.key.is_some());
        let prior = Arguments { items: &named, ..*arguments }.optional(&[Slot::optional(&["prior"])], 0)?;
        let missing =
            || Diagnostic::at(arguments.call, "maxent is missing its outcomes").help("write maxent(1..6, E[x] = 4.5)");
        let (first, rest) = listed.split_first().ok_or_else(missing)?;
        if rest.len() > MOST_CONSTRAINTS {
            return Err(Diagnostic::at(
                arguments.call,
                format!("maxent is past the limit of {MOST_CONSTRAINTS} constraints"),
            ));
        }
        let (space, mut all) = (space(&first.value)?, Vec::new());
        for item in rest {
            for claim in claims(&item.value)? {
                claim.constraint(&space).map_err(|fault| Diagnostic::at(&item.value.span, fault.message))?;
                all.push(claim);
            }
        }
        Ok(Task::Maxent(space, all).about(prior.map(|prior| self.distribution(prior)).transpose()?))
    }
}
