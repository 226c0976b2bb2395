//! The functions of one argument that a formula can call.

use std::f64::consts::{LN_2, LN_10};

use crate::numeric::real::exact_sin_cos;
use crate::numeric::{Real, Wide, special};

/// A function of one argument, named as in the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Function {
    Negate,
    Exp,
    Log,
    Log2,
    Log10,
    Sqrt,
    Abs,
    Sigmoid,
    Sin,
    Cos,
    Tan,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Gamma,
    Factorial,
}

impl Function {
    /// The functions that are called by name.
    pub const NAMED: [(&str, Self); 17] = [
        ("exp", Self::Exp),
        ("log", Self::Log),
        ("ln", Self::Log),
        ("log2", Self::Log2),
        ("log10", Self::Log10),
        ("sqrt", Self::Sqrt),
        ("abs", Self::Abs),
        ("sigmoid", Self::Sigmoid),
        ("sin", Self::Sin),
        ("cos", Self::Cos),
        ("tan", Self::Tan),
        ("atan", Self::Atan),
        ("sinh", Self::Sinh),
        ("cosh", Self::Cosh),
        ("tanh", Self::Tanh),
        ("gammafn", Self::Gamma),
        ("factorial", Self::Factorial),
    ];

    /// Its name.
    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, function)| *function == self).map_or("-", |(name, _)| name)
    }

    /// Its value at a plain number, exact where a double can be: log2(8) is 3 and 5! is 120.
    pub fn of_number(self, x: f64) -> f64 {
        match self {
            Self::Log2 => x.log2(),
            Self::Log10 => x.log10(),
            Self::Sqrt => x.sqrt(),
            Self::Sin => exact_sin_cos(x).0,
            Self::Cos => exact_sin_cos(x).1,
            Self::Gamma if x > 0.0 => special::gamma(x),
            Self::Factorial if x > -1.0 => special::gamma(x + 1.0),
            _ => self.of(Wide::new(x), f64::NAN).get(),
        }
    }

    /// Its value at anything real. `phase` is as in [`Real::sin_cos`].
    pub fn of<R: Real>(self, x: R, phase: f64) -> R {
        match self {
            Self::Negate => -x,
            Self::Exp => x.exp(),
            Self::Log => x.ln(),
            Self::Log2 => x.ln() / LN_2,
            Self::Log10 => x.ln() / LN_10,
            Self::Sqrt => x.powf(0.5),
            Self::Abs => x.abs(),
            Self::Sigmoid => R::from(1.0) / ((-x).exp() + 1.0),
            Self::Sin => x.sin_cos(phase).0,
            Self::Cos => x.sin_cos(phase).1,
            Self::Tan => {
                let (sin, cos) = x.sin_cos(phase);
                sin / cos
            }
            Self::Atan => x.atan(),
            Self::Sinh => (x.clone().exp_m1() - (-x).exp_m1()) / 2.0,
            Self::Cosh => (x.clone().exp() + (-x).exp()) / 2.0,
            Self::Tanh => {
                let sign = x.sign().unwrap_or(f64::NAN);
                let drop = (x.abs() * -2.0).exp_m1();
                drop.clone() / (drop + 2.0) * -sign
            }
            Self::Gamma => x.ln_gamma().exp(),
            Self::Factorial => (x + 1.0).ln_gamma().exp(),
        }
    }
}
