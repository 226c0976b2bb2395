//! The generator of an f-divergence, checked.

use super::field::{Edge, Site};
use crate::dist::Invalid;
use crate::numeric::decimal::brief;
use crate::numeric::formula::{Formula, Operator, Survey};
use crate::numeric::quadrature::Term;
use crate::numeric::series::{End, Trend};
use crate::numeric::{Point, Real, Series, Wide};

/// A convex formula f on r > 0 with f(1) = 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Generator {
    formula: Formula,
    /// What rounding leaves of f(1).
    at_one: Wide,
    /// About f′(1). Any multiple of r − 1 integrates to 0, and taking this one away leaves nothing to cancel.
    slope: f64,
    /// f(0), as a limit.
    at_zero: Wide,
    /// The limit of f(r)/r.
    at_infinity: Wide,
    kinks: Vec<f64>,
}

impl Generator {
    /// Checks a formula in r.
    pub fn new(formula: Formula) -> Result<Self, Invalid> {
        let refuse = |complaint: String| Invalid::parameter("f", format!("= {formula} {complaint}"));
        let near_one = |step: f64| formula.at(Point::new(1.0, step));
        let at_one = if near_one(0.0).is_nan() { near_one(1e-200) } else { near_one(0.0) };
        let size = near_one(1.0).abs().max(near_one(-0.5).abs());
        if at_one.is_nan() || at_one.abs() > size.min(Wide::new(1e300)) * 1e-14 {
            let found = if at_one.is_nan() { "has no value".into() } else { format!("is {}", brief(at_one.get(), 6)) };
            return Err(refuse(format!("must have f(1) = 0, but f(1) {found}")));
        }
        let survey = Survey::of(&formula, 0.0, f64::INFINITY);
        check_convex(&formula, &survey).map_err(refuse)?;
        let per_unit = Formula::Binary(Operator::Divide, formula.clone().into(), Formula::Variable('r').into());
        let limits = formula.limit(End { at: 0.0, from_above: true }).zip(per_unit.limit(End::infinity(false)));
        let (at_zero, at_infinity) =
            limits.ok_or_else(|| refuse("has limits at 0 and ∞ that cannot be told".into()))?;
        if at_zero == Wide::NEG_INFINITY || at_infinity == Wide::NEG_INFINITY {
            return Err(refuse("is not convex: it falls away at an end".into()));
        }
        let slope = ((near_one(1e-6) - near_one(-1e-6)) / 2e-6).get();
        Ok(Self { at_one, slope, at_zero, at_infinity, kinks: survey.sharp, formula })
    }

    /// The formula.
    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// The ratios at which it may have a kink.
    pub(super) fn kinks(&self) -> &[f64] {
        &self.kinks
    }

    /// Whether mass of P where Q has none makes the divergence infinite, or the other way round if `swapped`.
    pub(super) fn punishes_gap(&self, swapped: bool) -> bool {
        !if swapped { self.at_zero } else { self.at_infinity }.is_finite()
    }

    /// q·f(p/q), less `slope·(p − q)`.
    fn tilted(&self, site: &Site, slope: f64) -> Term {
        let (p, q, ratio) = (site.p(), site.swapped().p(), site.ln_ratio);
        // Where one side is less than any double's logarithm can say, the limit stands in for the formula.
        let limit = |term: Term, value: Wide| term.times(value, value.abs() * f64::EPSILON);
        if ratio == Wide::INFINITY || ratio > Wide::new(1e15) && self.at_infinity.is_finite() {
            return limit(p, self.at_infinity - slope);
        } else if ratio == Wide::NEG_INFINITY || ratio < Wide::new(-1e15) && self.at_zero.is_finite() {
            return limit(q, self.at_zero + slope);
        }
        let r = Point::from(ratio).exp();
        let (value, line) = (self.formula.at(r) - self.at_one, r.minus(1.0) * slope);
        let change = (value - line).abs() / ratio.abs().min(Wide::ONE).max(Wide::new(1e-300));
        let noise = (value.abs() + line.abs()) * (ratio.abs() + 8.0) * f64::EPSILON
            + change * (4.0 * (site.noise_p + site.noise_q)).min(1.0);
        if ratio > Wide::ONE {
            p.times((value - line) / r.wide(), noise / r.wide())
        } else {
            q.times(value - line, noise)
        }
    }

    /// The integrand, which is never negative.
    pub(super) fn term(&self, site: &Site) -> Term {
        self.tilted(site, self.slope)
    }

    /// q·f(p/q), as written.
    pub fn plain_term(&self, site: &Site) -> Wide {
        self.tilted(site, 0.0).value()
    }

    /// The logarithm of the integrand at an edge, if it can be large there. The ratio is known to within a constant,
    /// which is given.
    pub(super) fn growth(&self, edge: &Edge, constant: f64) -> Option<Series> {
        let (p, q) = edge.p.clone().zip(edge.q.clone())?;
        let ratio = p - q.clone();
        match ratio.trend() {
            Trend::Bounded => None,
            Trend::Rising if self.at_infinity.is_finite() => None,
            Trend::Falling if self.at_zero.is_finite() => None,
            Trend::Unknown if self.at_zero.is_finite() && self.at_infinity.is_finite() => None,
            _ => Some(q + self.formula.ln_along(&(ratio.exp() * constant)).0),
        }
    }
}

/// Refuses a formula that has no value somewhere, or whose slope falls.
fn check_convex(formula: &Formula, survey: &Survey) -> Result<(), String> {
    let dense = (-160..=160).map(|step| (f64::from(step) / 16.0 + 0.01).exp());
    let mut places: Vec<f64> = survey.grid.iter().copied().chain(dense).filter(|r| !survey.sharp.contains(r)).collect();
    places.sort_by(f64::total_cmp);
    places.dedup_by(|next, kept| *next < *kept * (1.0 + 1e-4));
    let values: Vec<(f64, Wide)> = places.into_iter().map(|r| (r, formula.at(r))).collect();
    if let Some((r, _)) = values.iter().find(|(_, value)| value.is_nan()) {
        return Err(format!("has no value at r = {}", brief(*r, 4)));
    }
    let rounding = |r: f64| {
        formula.parts().iter().map(|part| part.at(r).abs()).filter(|size| size.is_finite()).sum::<Wide>() * 1e-14
    };
    let bent = values.windows(3).filter(|run| run.iter().all(|(_, value)| value.is_finite())).filter(|run| {
        let [(a, at_a), (b, at_b), (c, at_c)] = [run[0], run[1], run[2]];
        let excess = at_b - (at_a * ((c - b) / (c - a)) + at_c * ((b - a) / (c - a)));
        excess > at_b.abs() * 1e-12 && excess > rounding(b)
    });
    let nearest = bent.map(|run| run[1].0).min_by(|a, b| a.ln().abs().total_cmp(&b.ln().abs()));
    nearest.map_or(Ok(()), |r| Err(format!("is not convex: it bends downwards at r = {}", brief(r, 3))))
}
