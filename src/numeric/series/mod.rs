//! Asymptotic series: what a formula does as a variable t runs to infinity.
//!
//! Quadrature cannot tell a slow divergence from a number. Evaluating a log density on a series can, and because a
//! series goes through `exp` and `log` like any number, the answer carries through mixtures and transforms.

mod arithmetic;
mod monomial;

use std::cmp::Ordering;

use monomial::{DEPTH, Monomial, Term};

use super::{Point, Real, Wide, decimal};

/// Terms past this many are folded into the remainder.
const MOST_TERMS: usize = 8;

/// A sum of terms in falling order, and the order of what was left out.
#[derive(Clone, Debug, Default)]
pub struct Series {
    terms: Vec<Term>,
    remainder: Option<Monomial>,
    /// Set by an operation whose result cannot be told, and passed on like a NaN.
    lost: bool,
}

/// Where a series goes in the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    /// To +∞.
    Rising,
    /// To −∞.
    Falling,
    /// It stays bounded.
    Bounded,
    /// It cannot be told.
    Unknown,
}

/// A place on the line, or ±∞, approached from one side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct End {
    /// The place.
    pub at: f64,
    /// Whether it is approached from the right. True for −∞ and false for +∞.
    pub from_above: bool,
}

impl End {
    /// +∞, or −∞ if `negative`.
    pub fn infinity(negative: bool) -> Self {
        Self { at: if negative { f64::NEG_INFINITY } else { f64::INFINITY }, from_above: negative }
    }

    /// −∞, both sides of each place, and +∞.
    pub fn around(places: &[f64]) -> impl Iterator<Item = Self> {
        let sides = places.iter().flat_map(|&at| [false, true].map(|from_above| Self { at, from_above }));
        [Self::infinity(true)].into_iter().chain(sides).chain([Self::infinity(false)])
    }

    /// x as a series in t on the way there: ±t, or `at ± 1/t`.
    pub fn path(self) -> Series {
        if self.at.is_infinite() {
            return Series::variable() * self.at.signum();
        }
        Series::variable().powf(-1.0) * self.side() + self.at
    }

    /// The point of [`path`](Self::path) at which ln t has this value.
    pub fn approach(self, ln_t: f64) -> Point {
        match self.at.is_infinite() {
            true => (Wide::from_ln(ln_t) * self.at.signum()).into(),
            false => Point::new(self.at, Wide::from_ln(-ln_t) * self.side()),
        }
    }

    /// Whether the way there runs inside the interval from `low` to `high`.
    pub fn is_within(self, low: f64, high: f64) -> bool {
        if self.from_above { low <= self.at && self.at < high } else { low < self.at && self.at <= high }
    }

    /// Whether the integral of `exp(ln_integrand)` converges there, or `None` if that cannot be told.
    pub fn converges(self, ln_integrand: Series) -> Option<bool> {
        // Bertrand's test: the border of convergence is 1/(t·ln t·ln ln t·…), and dx is dt or dt/t².
        let first = if self.at.is_infinite() { 1.0 } else { -1.0 };
        let border = (1..DEPTH).map(|depth| Term {
            coefficient: Wide::new(if depth == 1 { first } else { 1.0 }),
            monomial: Monomial::iterated_log(depth),
        });
        match (ln_integrand + Series::new(border.collect(), None)).trend() {
            Trend::Unknown => None,
            trend => Some(trend == Trend::Falling),
        }
    }

    fn side(self) -> f64 {
        if self.from_above { 1.0 } else { -1.0 }
    }
}

impl Series {
    fn new(terms: Vec<Term>, mut remainder: Option<Monomial>) -> Self {
        if terms.iter().any(|term| !term.coefficient.is_finite()) {
            return Self::unknown();
        }
        let mut terms = monomial::collect(terms);
        if let Some(remainder) = &remainder {
            terms.retain(|term| term.monomial.compare(remainder).is_gt());
        }
        if terms.len() > MOST_TERMS {
            remainder = terms.drain(MOST_TERMS..).next().map(|term| term.monomial);
        }
        Self { terms, remainder, lost: false }
    }

    fn single(coefficient: Wide, monomial: Monomial) -> Self {
        Self::new(vec![Term { coefficient, monomial }], None)
    }

    /// t itself.
    pub fn variable() -> Self {
        Self::single(Wide::ONE, Monomial::iterated_log(0))
    }

    /// A series about which nothing can be said.
    pub fn unknown() -> Self {
        Self { lost: true, ..Self::default() }
    }

    /// Where it goes.
    pub fn trend(&self) -> Trend {
        match (self.terms.first(), &self.remainder) {
            _ if self.lost => Trend::Unknown,
            (Some(term), _) if term.monomial.growth().is_gt() => {
                if term.coefficient.is_negative() {
                    Trend::Falling
                } else {
                    Trend::Rising
                }
            }
            (None, Some(remainder)) if remainder.growth().is_gt() => Trend::Unknown,
            _ => Trend::Bounded,
        }
    }

    /// The end that it runs to, as a place on the line.
    pub fn end(&self) -> Option<End> {
        match self.trend() {
            Trend::Unknown => None,
            Trend::Bounded => {
                let (constant, small) = self.split_constant()?;
                let at = constant.get().clamp(f64::MIN, f64::MAX);
                Some(End { at, from_above: if at == 0.0 { self.sign()? } else { small.sign()? } >= 0.0 })
            }
            trend => Some(End::infinity(trend == Trend::Falling)),
        }
    }

    /// An upper bound for ln(1 + |self|), to within a constant. It is sharp unless the trend is unknown.
    pub fn ln_size(&self) -> Self {
        match self.largest() {
            _ if self.lost => Self::unknown(),
            Some(monomial) if monomial.growth().is_gt() => Self::ln_of(monomial),
            _ => Self::default(),
        }
    }

    /// Its value where ln t is large, and the size of what that leaves out.
    pub fn at(&self, ln_t: Wide) -> (Wide, Wide) {
        let value = self.terms.iter().map(|term| term.monomial.ln_at(&ln_t).exp() * term.coefficient).sum();
        (value, self.remainder.as_ref().map_or(Wide::ZERO, |remainder| remainder.ln_at(&ln_t).exp()))
    }

    /// The logarithm of its leading term, to within a constant, where ln t is itself a series.
    pub fn ln_along(&self, ln_t: &Self) -> Self {
        self.largest().map_or_else(Self::unknown, |monomial| monomial.ln_at(ln_t))
    }

    /// Its limit, an infinite one included.
    pub fn limit(&self) -> Option<Wide> {
        match self.trend() {
            Trend::Rising => Some(Wide::INFINITY),
            Trend::Falling => Some(Wide::NEG_INFINITY),
            _ => self.split_constant().map(|(constant, _)| constant),
        }
    }

    /// The terms that grow without bound: the series to within a constant.
    pub fn unbounded_part(&self) -> Self {
        let grows = |monomial: &Monomial| monomial.growth().is_gt();
        Self {
            terms: self.terms.iter().filter(|term| grows(&term.monomial)).cloned().collect(),
            remainder: self.remainder.clone().filter(grows),
            lost: self.lost,
        }
    }

    /// The larger of two, to within a constant. This is also ln(eᵃ + eᵇ).
    pub fn larger(self, other: Self) -> Self {
        let gap = self.clone() - other.clone();
        match gap.trend() {
            Trend::Falling => other,
            Trend::Unknown => self + gap,
            _ => self,
        }
    }

    /// The factor of its largest term, and the powers of t and of ln t there, if that term is no more than those.
    pub fn leading(&self) -> Option<(f64, [f64; 2])> {
        let Term { coefficient, monomial } = self.terms.first().filter(|_| !self.lost)?;
        let is_plain = monomial.exponent.is_none() && monomial.powers[2..].iter().all(|power| *power == 0.0);
        is_plain.then(|| (coefficient.get(), [monomial.powers[0], monomial.powers[1]]))
    }

    /// Its largest term, with anything smaller unknown.
    pub fn roughly(self) -> Self {
        let Some(first) = self.terms.first().filter(|_| !self.lost) else { return Self::unknown() };
        Self::new(vec![first.clone()], Some(first.monomial.times(&Monomial::iterated_log(DEPTH - 2).powf(-1.0))))
    }

    /// Whether it grows in proportion to t.
    pub fn is_linear(&self) -> bool {
        self.largest().is_some_and(|monomial| monomial.log_depth() == Some(0))
    }

    /// How the exponential of a falling series behaves in t, in a few words: "as 1/x²".
    pub fn describe_decay(&self) -> Option<String> {
        let raised = |power: f64| match decimal::brief(power, 4).as_str() {
            "1" => "x".to_string(),
            "2" => "x²".to_string(),
            "3" => "x³".to_string(),
            other => format!("x^{other}"),
        };
        if self.trend() != Trend::Falling {
            return None;
        }
        let Term { coefficient, monomial } = self.terms.first()?;
        Some(match monomial.powers {
            _ if monomial.exponent.is_some() => "as exp(−eˣ)".into(),
            [0.0, 1.0, 0.0, ..] => format!("as 1/{}", raised(-coefficient.get())),
            [0.0, 2.0, 0.0, ..] => "as a log-normal's".into(),
            [1.0, 1.0, 0.0, ..] => "as 1/x!".into(),
            [power, 0.0, 0.0, ..] if power > 0.0 => {
                let rate = decimal::brief(-coefficient.get(), 3);
                format!("as exp(−{}{})", if rate == "1" { "" } else { &rate }, raised(power))
            }
            _ => return None,
        })
    }

    fn largest(&self) -> Option<&Monomial> {
        self.terms.first().map(|term| &term.monomial).or(self.remainder.as_ref())
    }

    fn ln_of(monomial: &Monomial) -> Self {
        if monomial.powers[DEPTH - 1] != 0.0 {
            return Self::unknown();
        }
        let logs = (0..DEPTH - 1).filter(|&depth| monomial.powers[depth] != 0.0).map(|depth| Term {
            coefficient: monomial.powers[depth].into(),
            monomial: Monomial::iterated_log(depth + 1),
        });
        Self::new(monomial.exponent.iter().flat_map(|terms| terms.iter().cloned()).chain(logs).collect(), None)
    }

    /// The constant term and the part that vanishes, unless the remainder hides the constant.
    fn split_constant(&self) -> Option<(Wide, Self)> {
        if self.lost || self.remainder.as_ref().is_some_and(|remainder| remainder.growth().is_ge()) {
            return None;
        }
        let of_order = |order: Ordering| self.terms.iter().filter(move |term| term.monomial.growth() == order);
        let constant = of_order(Ordering::Equal).map(|term| term.coefficient).sum();
        let terms = of_order(Ordering::Less).cloned().collect();
        Some((constant, Self { terms, remainder: self.remainder.clone(), lost: false }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn converges_at_infinity(ln_integrand: impl Fn(Series) -> Series) -> Option<bool> {
        let end = End::infinity(false);
        end.converges(ln_integrand(end.path()))
    }

    #[test]
    fn slow_divergence_is_told_from_slow_convergence() {
        assert_eq!(converges_at_infinity(|x| -x.ln()), Some(false));
        assert_eq!(converges_at_infinity(|x| x.ln() * -1.000001), Some(true));
        assert_eq!(converges_at_infinity(|x| -(x.clone() * x.ln()).ln()), Some(false));
        assert_eq!(converges_at_infinity(|x| -(x.clone() * x.ln().squared()).ln()), Some(true));
    }

    #[test]
    fn leading_terms_cancel_and_the_next_decide() {
        assert_eq!(converges_at_infinity(|x| x.clone().squared() - (x + 1.0).squared()), Some(true));
        assert_eq!(converges_at_infinity(|x| (x.clone().exp() + 1.0).ln() - x), Some(false));
        assert_eq!(converges_at_infinity(|x| x.clone() * 50.0 - (x + 1.0).ln_gamma()), Some(true));
    }

    #[test]
    fn a_pole_is_integrable_only_above_the_power_minus_one() {
        let end = End { at: 1.0, from_above: false };
        let ln_gap = (-end.path().squared() + 1.0).ln();
        assert_eq!(end.converges(ln_gap.clone() * -0.99), Some(true));
        assert_eq!(end.converges(-ln_gap), Some(false));
    }
}
