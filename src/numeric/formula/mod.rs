//! A user's formula in one variable, evaluated on numbers and on series alike.

mod function;
mod survey;

use std::f64::consts::{E, PI};
use std::fmt;

pub use function::Function;
pub use survey::Survey;

use super::series::Trend;
use super::{Point, Real, Series, Wide, decimal};

/// An angle at which neither sine nor cosine is special. It stands for the phase of an endless oscillation.
const GENERIC_PHASE: f64 = 0.7;

/// An operation on two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `^`
    Power,
    /// `min(a, b)`
    Min,
    /// `max(a, b)`
    Max,
}

/// An expression in one variable.
#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    /// A constant.
    Number(f64),
    /// The variable, with the letter that it is written as.
    Variable(char),
    /// A function of a formula.
    Apply(Function, Box<Formula>),
    /// Two formulas joined.
    Binary(Operator, Box<Formula>, Box<Formula>),
}

impl Formula {
    /// Its value at a place; NaN where it has none.
    pub fn at(&self, x: impl Into<Point>) -> Wide {
        self.evaluate(&x.into(), GENERIC_PHASE).wide()
    }

    /// Its value, if it does not depend on the variable.
    pub fn constant(&self) -> Option<f64> {
        match self {
            Self::Number(value) => Some(*value),
            Self::Variable(_) => None,
            Self::Apply(function, inner) => Some(function.of_number(inner.constant()?)),
            Self::Binary(operator, left, right) => {
                let (b, a) = (right.constant()?, left.constant()?);
                Some(match operator {
                    Operator::Add => a + b,
                    Operator::Subtract => a - b,
                    Operator::Multiply => a * b,
                    Operator::Divide => a / b,
                    Operator::Power => a.powf(b),
                    _ if a.is_nan() || b.is_nan() => f64::NAN,
                    Operator::Min => a.min(b),
                    Operator::Max => a.max(b),
                })
            }
        }
    }

    /// The logarithm of its absolute value at a place, and its sign. Exponentials are never formed to be undone.
    pub fn ln_at(&self, x: Point) -> (Wide, f64) {
        match self.ln_abs(&x, GENERIC_PHASE) {
            (_, 0.0) => (Wide::NEG_INFINITY, 0.0),
            (ln, sign) => (ln.wide(), sign),
        }
    }

    /// The logarithm of its absolute value along a path, to within a constant, and its sign there.
    ///
    /// An endless oscillation counts only if every phase at which the formula is not 0 gives the same growth.
    pub fn ln_along(&self, path: &Series) -> (Series, f64) {
        let (generic, mut sign) = self.ln_abs(path, GENERIC_PHASE);
        if self.oscillates_along(path) && sign != 0.0 {
            for quarter in 0..8 {
                let (other, other_sign) = self.ln_abs(path, f64::from(quarter) * PI / 4.0);
                if other_sign != 0.0 && (other - generic.clone()).trend() != Trend::Bounded {
                    return (Series::unknown(), sign);
                }
                sign = sign.min(if other_sign == 0.0 { sign } else { other_sign });
            }
        }
        (generic, sign)
    }

    /// Its value along a path.
    pub fn along(&self, path: &Series) -> Series {
        self.evaluate(path, GENERIC_PHASE)
    }

    /// Itself and every formula inside it, outermost first.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        match self {
            Self::Apply(_, inner) => parts.extend(inner.parts()),
            Self::Binary(_, left, right) => parts.extend(left.parts().into_iter().chain(right.parts())),
            _ => {}
        }
        parts
    }

    /// Every constant in it, in the order of writing.
    pub fn numbers_mut(&mut self) -> Vec<&mut f64> {
        match self {
            Self::Number(value) => vec![value],
            Self::Variable(_) => Vec::new(),
            Self::Apply(_, inner) => inner.numbers_mut(),
            Self::Binary(_, left, right) => left.numbers_mut().into_iter().chain(right.numbers_mut()).collect(),
        }
    }

    fn oscillates_along(&self, path: &Series) -> bool {
        self.parts().iter().any(|part| match part {
            Self::Apply(Function::Sin | Function::Cos | Function::Tan, angle) => {
                angle.along(path).trend() != Trend::Bounded
            }
            _ => false,
        })
    }

    fn evaluate<R: Real>(&self, x: &R, phase: f64) -> R {
        match self {
            Self::Number(value) => (*value).into(),
            Self::Variable(_) => x.clone(),
            Self::Apply(Function::Log, inner) if matches!(**inner, Self::Apply(Function::Exp, _)) => {
                inner.ln_abs(x, phase).0
            }
            Self::Apply(function, inner) => function.of(inner.evaluate(x, phase), phase),
            Self::Binary(Operator::Power, base, power) => match power.constant() {
                Some(power) => base.evaluate(x, phase).powf(power),
                None => (base.evaluate(x, phase).ln() * power.evaluate(x, phase)).exp(),
            },
            Self::Binary(operator, left, right) => {
                let (a, b) = (left.evaluate(x, phase), right.evaluate(x, phase));
                match operator {
                    Operator::Add => a + b,
                    Operator::Subtract => a - b,
                    Operator::Multiply => a * b,
                    Operator::Divide => a / b,
                    _ => match (a.clone() - b.clone()).sign() {
                        Some(sign) if (sign > 0.0) == (*operator == Operator::Max) => a,
                        Some(_) => b,
                        None => f64::NAN.into(),
                    },
                }
            }
        }
    }

    /// ln|formula| and the sign, which is 0 at a zero (where the logarithm means nothing) and NaN where it has no value.
    fn ln_abs<R: Real>(&self, x: &R, phase: f64) -> (R, f64) {
        match self {
            Self::Apply(Function::Exp, inner) => (inner.evaluate(x, phase), 1.0),
            Self::Apply(Function::Factorial, inner) => ((inner.evaluate(x, phase) + 1.0).ln_gamma(), 1.0),
            Self::Apply(Function::Gamma, inner) => (inner.evaluate(x, phase).ln_gamma(), 1.0),
            Self::Binary(operator @ (Operator::Multiply | Operator::Divide), left, right) => {
                let ((a, a_sign), (b, b_sign)) = (left.ln_abs(x, phase), right.ln_abs(x, phase));
                match operator {
                    Operator::Multiply => (a + b, a_sign * b_sign),
                    _ if b_sign == 0.0 => (f64::INFINITY.into(), if a_sign == 0.0 { f64::NAN } else { a_sign }),
                    _ => (a - b, a_sign * b_sign),
                }
            }
            Self::Binary(Operator::Power, base, power) => {
                let ((ln_base, sign), exponent) = (base.ln_abs(x, phase), power.evaluate(x, phase));
                match (sign, exponent.sign()) {
                    (0.0, Some(0.0)) => (0.0.into(), 1.0),
                    (0.0, Some(-1.0)) => (f64::INFINITY.into(), 1.0),
                    _ => (
                        ln_base * exponent,
                        if sign < 0.0 { power.constant().map_or(f64::NAN, |power| sign.powf(power)) } else { sign },
                    ),
                }
            }
            _ => {
                let value = self.evaluate(x, phase);
                let sign = value.sign().unwrap_or(f64::NAN);
                (value.abs().ln(), sign)
            }
        }
    }

    /// Its text, in brackets if a product would otherwise take only a part of it.
    pub fn as_factor(&self) -> String {
        if matches!(self.precedence(), 1 | 3) { format!("({self})") } else { self.to_string() }
    }

    /// How tightly it binds when printed.
    fn precedence(&self) -> u8 {
        match self {
            Self::Binary(Operator::Add | Operator::Subtract, ..) => 1,
            Self::Binary(Operator::Multiply | Operator::Divide, ..) => 2,
            Self::Apply(Function::Negate, _) => 3,
            Self::Number(value) if *value < 0.0 => 3,
            Self::Binary(Operator::Power, ..) => 4,
            _ => 5,
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wrapped =
            |part: &Self, least: u8| if part.precedence() < least { format!("({part})") } else { part.to_string() };
        match self {
            Self::Number(PI) => write!(f, "pi"),
            Self::Number(E) => write!(f, "e"),
            Self::Number(value) => write!(f, "{}", decimal::shortest(*value)),
            Self::Variable(letter) => write!(f, "{letter}"),
            Self::Apply(Function::Negate, inner) => write!(f, "-{}", wrapped(inner, 4)),
            Self::Apply(Function::Factorial, inner) => write!(f, "{}!", wrapped(inner, 5)),
            Self::Apply(function, inner) => write!(f, "{}({inner})", function.name()),
            Self::Binary(operator, left, right) => match operator {
                Operator::Add => write!(f, "{left} + {}", wrapped(right, 2)),
                Operator::Subtract => write!(f, "{left} - {}", wrapped(right, 2)),
                Operator::Multiply => write!(f, "{}*{}", wrapped(left, 2), wrapped(right, 3)),
                Operator::Divide => write!(f, "{}/{}", wrapped(left, 2), wrapped(right, 3)),
                Operator::Power => write!(f, "{}^{}", wrapped(left, 5), wrapped(right, 3)),
                Operator::Min => write!(f, "min({left}, {right})"),
                Operator::Max => write!(f, "max({left}, {right})"),
            },
        }
    }
}
