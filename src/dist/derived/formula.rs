//! A user's non-negative formula, normalised.

use super::Normalised;
use crate::dist::{Curve, Interval, Invalid, Law};
use crate::numeric::decimal::brief;
use crate::numeric::formula::{Formula, Survey};
use crate::numeric::quadrature::{Grain, Landmarks};
use crate::numeric::{Point, Series, Wide};

pub struct FormulaLaw {
    formula: Formula,
    support: Vec<Interval>,
    landmarks: Landmarks,
}

impl FormulaLaw {
    /// The logarithm of the formula at a place, or why it cannot be a density there.
    pub fn checked(formula: &Formula, x: f64) -> Result<Wide, Invalid> {
        match formula.ln_at(x.into()) {
            (_, sign) if sign < 0.0 => Err(Invalid::new(format!("{formula} is negative at x = {}", brief(x, 6)))),
            (ln, sign) if sign.is_nan() || ln.is_nan() || ln == Wide::INFINITY => {
                Err(Invalid::new(format!("{formula} has no finite value at x = {}", brief(x, 6))))
            }
            (ln, _) => Ok(ln),
        }
    }

    /// The density, or on integers the mass function, that is proportional to the formula from `low` to `high`.
    pub fn curve(formula: &Formula, low: f64, high: f64, grain: Grain) -> Result<Curve, Invalid> {
        let survey = Survey::of(formula, low, high);
        let (mut landmarks, mut support) = (survey.landmarks(formula), vec![(low, high)]);
        if grain == Grain::Continuous {
            support = Self::positive_pieces(formula, &survey, low, high)?;
        } else {
            let places = survey.grid.iter().chain([&low, &high]).filter(|x| x.is_finite());
            places.map(|x| x.round()).try_for_each(|x| Self::checked(formula, x).map(drop))?;
            landmarks = survey.sharp.iter().fold(landmarks, |marks, at| marks.sharp(at.floor() + 1.0));
        }
        Ok(Normalised::curve(Self { formula: formula.clone(), support, landmarks }, grain, &formula.to_string())?.0)
    }

    /// The stretches between sharp places on which the formula is not 0 throughout.
    fn positive_pieces(formula: &Formula, survey: &Survey, low: f64, high: f64) -> Result<Vec<Interval>, Invalid> {
        let edges: Vec<f64> = [low].iter().chain(&survey.sharp).chain([&high]).copied().collect();
        let mut pieces = Vec::new();
        for pair in edges.windows(2) {
            // Within rounding of a zero, the sign of a formula is noise.
            let clear = |x: f64| pair.iter().all(|edge| (x - edge).abs() > 1e-7 * x.abs());
            let middle = [pair[0].midpoint(pair[1]), pair[0] + 1.0 + pair[0].abs(), pair[1] - 1.0 - pair[1].abs(), 0.0];
            let mut positive = false;
            for &x in middle.iter().chain(&survey.grid).filter(|&&x| pair[0] < x && x < pair[1] && clear(x)) {
                positive |= Self::checked(formula, x)?.is_finite();
            }
            pieces.extend(positive.then_some((pair[0], pair[1])));
        }
        Ok(pieces)
    }
}

impl Law for FormulaLaw {
    fn support(&self) -> Vec<Interval> {
        self.support.clone()
    }

    fn landmarks(&self) -> Landmarks {
        self.landmarks.clone()
    }

    fn ln_density(&self, x: Point) -> Wide {
        match self.formula.ln_at(x) {
            (ln, sign) if sign >= 0.0 => ln,
            _ => f64::NAN.into(),
        }
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        match self.formula.ln_along(path) {
            (_, 0.0) => None,
            (growth, sign) => Some(if sign > 0.0 { growth } else { Series::unknown() }),
        }
    }

    fn cost(&self) -> usize {
        2 * self.formula.parts().len()
    }
}
