//! The generator of an f-divergence, checked.

use super::field::{Edge, Site};
use crate::dist::Invalid;
use crate::numeric::decimal::brief;
use crate::numeric::formula::{Formula, Survey};
use crate::numeric::quadrature::Term;
use crate::numeric::series::{End, Trend};
use crate::numeric::{Point, Real, Series, Wide};

/// A convex formula f on r > 0 with f(1) = 0.
#[derive(Clone, Debug)]
pub struct Generator {
    formula: Formula,
    /// What rounding leaves of f(1).
    at_one: Wide,
    /// About f′(1). Any multiple of r − 1 integrates to 0, and taking this one away leaves nothing to cancel.
    slope: f64,
    /// f(r)/r as r → ∞ and f(r) as r → 0, in t = r and t = 1/r, each with its limit.
    ends: [(Series, Wide); 2],
    kinks: Vec<f64>,
}

impl PartialEq for Generator {
    fn eq(&self, other: &Self) -> bool {
        self.formula == other.formula
    }
}

/// Past this size of ln r, the formula gives way to its series: r has left the doubles, and its factors would be lost.
const FAR: f64 = 600.0;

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
        let paths = [End::infinity(false), End { at: 0.0, from_above: true }].map(End::path);
        let [Some(large), Some(small)] = [formula.along(&paths[0]) / paths[0].clone(), formula.along(&paths[1])]
            .map(|series| series.limit().map(|limit| (series, limit)))
        else {
            return Err(refuse("has limits at 0 and ∞ that cannot be told".into()));
        };
        if large.1.min(small.1) == Wide::NEG_INFINITY {
            return Err(refuse("is not convex: it falls away at an end".into()));
        }
        let slope = ((near_one(1e-6) - near_one(-1e-6)) / 2e-6).get();
        Ok(Self { at_one, slope, ends: [large, small], kinks: survey.sharp, formula })
    }

    /// The formula.
    #[doc(hidden)]
    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// The ratios at which it may have a kink.
    pub(super) fn kinks(&self) -> &[f64] {
        &self.kinks
    }

    /// Whether mass of P where Q has none makes the divergence infinite, or the other way round if `swapped`.
    pub(super) fn punishes_gap(&self, swapped: bool) -> bool {
        !self.ends[usize::from(swapped)].1.is_finite()
    }

    /// q·f(p/q), less `slope·(p − q)`.
    fn tilted(&self, site: &Site, slope: f64) -> Term {
        let (p, q, ratio) = (site.p(), site.swapped().p(), site.ln_ratio);
        let doubt = (4.0 * (site.noise_p + site.noise_q)).min(1e300);
        if ratio.abs() > Wide::new(FAR) {
            let (larger, tilt, (series, limit)) =
                if ratio.is_negative() { (q, slope, &self.ends[1]) } else { (p, -slope, &self.ends[0]) };
            if !ratio.is_finite() {
                return larger.times(*limit + tilt, limit.abs() * f64::EPSILON);
            }
            let (value, rest) = series.at(ratio.abs());
            let shaken =
                series.at(ratio.abs() - (ratio.abs() * 1e-14).min(doubt.into()).max(Wide::new(doubt).min(Wide::ONE))).0;
            return larger.times(value + tilt, rest + (value - shaken).abs() + value.abs() * f64::EPSILON);
        }
        let r = Point::from(ratio).exp();
        let (value, line) = (self.formula.at(r) - self.at_one, r.minus(1.0) * slope);
        let change = (value - line).abs() / ratio.abs().min(Wide::ONE).max(Wide::new(1e-300));
        let noise = (value.abs() + line.abs()) * (ratio.abs() + 8.0) * f64::EPSILON + change * doubt.min(1.0);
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
    pub(crate) fn plain_term(&self, site: &Site) -> Wide {
        self.tilted(site, 0.0).value()
    }

    /// The logarithm of the integrand at an edge, if it can be large there. The ratio is known to within a constant,
    /// which is given.
    pub(super) fn growth(&self, edge: &Edge, constant: f64) -> Option<Series> {
        let (p, q) = edge.p.clone().zip(edge.q.clone())?;
        let ratio = p.clone() - q.clone();
        let (larger, ln_t, (series, limit)) = match ratio.trend() {
            Trend::Bounded => return None,
            Trend::Rising => (p, ratio, &self.ends[0]),
            Trend::Falling => (q, -ratio, &self.ends[1]),
            // Whichever way the ratio goes, the worse of the two ends bounds the integrand.
            Trend::Unknown => {
                let mut sides =
                    [p, q].into_iter().zip(&self.ends).filter(|(_, (_, limit))| !limit.is_finite()).peekable();
                sides.peek()?;
                return sides
                    .map(|(side, (series, _))| side + series.ln_along(&ratio.ln_size().exp()))
                    .reduce(Series::larger);
            }
        };
        (!limit.is_finite()).then(|| larger + series.ln_along(&(ln_t + constant.ln())))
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
