//! Sums, products and elementary functions of series.

use std::f64::consts::FRAC_PI_2;
use std::ops::{Add, Div, Mul, Neg};

use super::monomial::{Monomial, Term};
use super::{Series, Trend};
use crate::numeric::real::{derive_operations, exact_sin_cos};
use crate::numeric::special::{LN_SQRT_TAU, digamma};
use crate::numeric::{Real, Wide};

fn larger(a: Option<Monomial>, b: Option<Monomial>) -> Option<Monomial> {
    a.into_iter().chain(b).max_by(Monomial::compare)
}

impl Series {
    /// Σ coefficients[k]·selfᵏ and the order of the next term, for a series that vanishes.
    fn taylor(&self, coefficients: &[f64]) -> Self {
        let Some(largest) = self.largest() else { return coefficients[0].into() };
        let next = Self::new(Vec::new(), Some(largest.powf(coefficients.len() as f64)));
        let (mut sum, mut power) = (next.clone() + coefficients[0], Self::from(1.0));
        for &coefficient in &coefficients[1..] {
            power = power * self.clone() + next.clone();
            sum = sum + power.clone() * coefficient;
        }
        sum
    }

    /// The leading term, and the u for which the series is that term times 1 + u.
    fn factor(self) -> Option<(Term, Self)> {
        let mut terms = self.terms.into_iter();
        let leading = terms.next()?;
        let rest = Self { terms: terms.collect(), remainder: self.remainder, lost: false };
        let small = rest * Self::single(Wide::ONE / leading.coefficient, leading.monomial.powf(-1.0));
        Some((leading, small))
    }
}

impl From<Wide> for Series {
    fn from(value: Wide) -> Self {
        Self::single(value, Monomial::default())
    }
}

impl From<f64> for Series {
    fn from(value: f64) -> Self {
        Wide::new(value).into()
    }
}

impl Neg for Series {
    type Output = Self;
    fn neg(mut self) -> Self {
        self.terms.iter_mut().for_each(|term| term.coefficient = -term.coefficient);
        self
    }
}

impl Add for Series {
    type Output = Self;
    fn add(mut self, other: Self) -> Self {
        if self.lost || other.lost {
            return Self::unknown();
        }
        self.terms.extend(other.terms);
        Self::new(self.terms, larger(self.remainder, other.remainder))
    }
}

impl Mul for Series {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        if self.lost || other.lost {
            return Self::unknown();
        }
        let spill = |a: &Self, b: &Self| Some(a.remainder.as_ref()?.times(b.largest()?));
        let products = self.terms.iter().flat_map(|a| {
            let product =
                |b: &Term| Term { coefficient: a.coefficient * b.coefficient, monomial: a.monomial.times(&b.monomial) };
            other.terms.iter().map(product)
        });
        Self::new(products.collect(), larger(spill(&self, &other), spill(&other, &self)))
    }
}

impl Div for Series {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        self.mul(other.powf(-1.0))
    }
}

derive_operations!(Series);

impl Real for Series {
    fn sign(&self) -> Option<f64> {
        match self.terms.first() {
            Some(term) => term.coefficient.sign(),
            None => (!self.lost && self.remainder.is_none()).then_some(0.0),
        }
    }

    fn abs(self) -> Self {
        // A bare remainder has no sign, but is its own absolute value.
        if self.sign() == Some(-1.0) { -self } else { self }
    }

    fn ln(self) -> Self {
        let Some((leading, small)) = self.factor() else { return Self::unknown() };
        Self::ln_of(&leading.monomial) + Self::from(leading.coefficient.ln()) + small.taylor(&[0., 1., -0.5, 1. / 3.])
    }

    fn exp(self) -> Self {
        let Some((constant, small)) = self.split_constant() else { return Self::unknown() };
        let (mut monomial, mut exponent) = (Monomial::default(), Vec::new());
        for term in self.unbounded_part().terms {
            match term.monomial.log_depth() {
                Some(depth) if depth > 0 => monomial.powers[depth - 1] = term.coefficient.get(),
                _ => exponent.push(term),
            }
        }
        if constant.exp().is_zero() || monomial.powers.iter().any(|power| !power.is_finite()) {
            return Self::unknown();
        }
        monomial.exponent = (!exponent.is_empty()).then(|| exponent.into());
        Self::single(constant.exp(), monomial) * small.taylor(&[1., 1., 0.5, 1. / 6., 1. / 24.])
    }

    fn powf(self, power: f64) -> Self {
        if power.fract() == 0.0 && (0.0..=4.0).contains(&power) {
            return (0..power as usize).fold(1.0.into(), |product: Self, _| product * self.clone());
        }
        if self.terms.is_empty() && power > 0.0 {
            return Self { remainder: self.remainder.map(|remainder| remainder.powf(power)), ..self };
        }
        let Some((leading, small)) = self.factor() else { return Self::unknown() };
        let mut binomials = [1.0; 5];
        for k in 1..binomials.len() {
            binomials[k] = binomials[k - 1] * (power + 1.0 - k as f64) / k as f64;
        }
        Self::single(leading.coefficient.powf(power), leading.monomial.powf(power)) * small.taylor(&binomials)
    }

    fn ln_gamma(self) -> Self {
        if self.trend() == Trend::Rising {
            let correction = self.clone().powf(-1.0).taylor(&[LN_SQRT_TAU, 1. / 12., 0.]);
            return (self.clone() - 0.5) * self.clone().ln() - self + correction;
        }
        match self.split_constant().filter(|_| self.trend() == Trend::Bounded) {
            Some((at, small)) if at.is_zero() => small.taylor(&[0.0]) - small.ln(),
            Some((at, small)) => small.taylor(&[at.ln_gamma().get(), digamma(at.get())]),
            None => Self::unknown(),
        }
    }

    fn sin_cos(self, phase: f64) -> (Self, Self) {
        let (angle, small) = match (self.trend(), self.split_constant()) {
            (Trend::Bounded, Some((constant, small))) => (constant.get(), small),
            (Trend::Rising | Trend::Falling, _) => (phase, Self::default()),
            _ => return (Self::unknown(), Self::unknown()),
        };
        let (sin, cos) = exact_sin_cos(angle);
        let wave = |a: f64, b: f64| small.taylor(&[a, b, -a / 2., -b / 6., a / 24., b / 120.]);
        (wave(sin, cos), wave(cos, -sin))
    }

    fn atan(self) -> Self {
        let odd = [0., 1., 0., -1. / 3., 0.];
        match (self.trend(), self.split_constant()) {
            (Trend::Bounded, Some((constant, small))) => {
                (small / (self * Self::from(constant) + 1.0)).taylor(&odd) + Self::from(constant.atan())
            }
            (Trend::Rising, _) => -self.powf(-1.0).taylor(&odd) + FRAC_PI_2,
            (Trend::Falling, _) => -(-self).atan(),
            _ => Self::unknown(),
        }
    }
}
