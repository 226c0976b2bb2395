//! Finding the kinks, poles, zeros and peaks of a formula from its parts.
//!
//! A spike of width 0.001 at x = 1000 is invisible to any grid, but the `x - 1000` inside it changes sign there.

use super::{Formula, Function, Operator};
use crate::numeric::quadrature::Landmarks;
use crate::numeric::{Point, Real, Wide, decimal, solve};

/// The most places of each kind that are kept, nearest to 0 first.
const MOST_PLACES: usize = 200;

/// What a formula does on an interval.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// Where it may have a kink, a pole or a zero, in order.
    pub sharp: Vec<f64>,
    /// Where it may have a narrow smooth feature.
    pub features: Vec<f64>,
    /// The places that were looked at, in order.
    pub grid: Vec<f64>,
}

impl Survey {
    /// Surveys a formula strictly between `low` and `high`.
    pub fn of(formula: &Formula, low: f64, high: f64) -> Self {
        let mut survey = Self::default();
        let length = high - low;
        let (start, step) = if length.is_finite() { (low, length / 128.0) } else { (-16.0, 0.25) };
        survey.grid.extend((0..=128).map(|index| start + step * f64::from(index)));
        for origin in [0.0, low, high].into_iter().filter(|origin| origin.is_finite()) {
            survey.spread_from(origin);
        }
        survey.settle(low, high);
        // Innermost parts come first, so that what they reveal is on the grid for the parts around them.
        for (part, is_sharp) in watched(formula).into_iter().rev() {
            let (zeros, turns) = scan(&part, &survey.grid);
            let fresh: Vec<f64> = zeros.iter().chain(&turns).copied().filter(|x| !survey.knows(*x)).collect();
            if fresh.len() <= 4 && survey.grid.len() < 2000 {
                fresh.iter().for_each(|&origin| survey.spread_from(origin));
            }
            survey.grid.extend(&fresh);
            if is_sharp { &mut survey.sharp } else { &mut survey.features }.extend(zeros);
            survey.features.extend(turns);
            survey.settle(low, high);
        }
        survey
    }

    /// The places found, each with the shortest distance over which some part of the formula changes markedly.
    pub fn landmarks(&self, formula: &Formula) -> Landmarks {
        let parts = watched(formula);
        let bump = |&x: &f64| {
            let width = parts.iter().map(|(part, relative)| reach(part, x, *relative)).fold(f64::INFINITY, f64::min);
            Landmarks::bump(x, width.min(1.0 + x.abs()))
        };
        let bumps =
            self.features.iter().chain(&self.sharp).map(bump).fold(Landmarks::default(), |all, one| all.and(&one));
        self.sharp.iter().fold(bumps, |all, &x| all.sharp(x))
    }

    fn knows(&self, x: f64) -> bool {
        x == 0.0 || self.sharp.contains(&x) || self.features.contains(&x)
    }

    fn spread_from(&mut self, origin: f64) {
        let near = (-24..=24).map(|step| 2f64.powf(f64::from(step) * 1.5 + 0.25));
        let distances = near.chain([1e-100, 1e-30, 1e-15, 1e15, 1e30, 1e100]);
        self.grid.extend(distances.flat_map(|distance| [origin - distance, origin + distance]).chain([origin]));
    }

    fn settle(&mut self, low: f64, high: f64) {
        for places in [&mut self.sharp, &mut self.features] {
            places.sort_by(|a, b| a.abs().total_cmp(&b.abs()).then(a.total_cmp(b)));
            places.dedup();
            places.truncate(MOST_PLACES);
        }
        for places in [&mut self.sharp, &mut self.features, &mut self.grid] {
            places.retain(|&x| low < x && x < high);
            places.sort_by(f64::total_cmp);
            places.dedup();
        }
    }
}

/// The parts whose zeros matter, outermost first, and whether a zero of each is sharp.
fn watched(formula: &Formula) -> Vec<(Formula, bool)> {
    let mut watched: Vec<(Formula, bool)> = vec![(formula.clone(), true)];
    for part in formula.parts() {
        watched.push(match part {
            Formula::Binary(Operator::Min | Operator::Max, left, right) => {
                (Formula::Binary(Operator::Subtract, left.clone(), right.clone()), true)
            }
            Formula::Binary(Operator::Divide, _, inner) | Formula::Binary(Operator::Power, inner, _) => {
                ((**inner).clone(), true)
            }
            Formula::Apply(Function::Tan, inner) => (Formula::Apply(Function::Cos, inner.clone()), true),
            Formula::Apply(function, inner) if *function != Function::Negate => {
                use Function::{Abs, Gamma, Log, Log2, Log10, Sqrt};
                ((**inner).clone(), matches!(function, Abs | Gamma | Log | Log2 | Log10 | Sqrt))
            }
            _ => continue,
        });
    }
    watched.retain(|(part, _)| part.constant().is_none());
    watched
}

/// How far from `x` a formula has changed by 1, or by its own size there if `relative`.
fn reach(formula: &Formula, x: f64, relative: bool) -> f64 {
    let here = formula.at(x);
    let change = if relative { here.abs() / 2.0 } else { Wide::ONE };
    let moved = |ln_step: f64| {
        [-1.0, 1.0].iter().any(|side| (formula.at(Point::new(x, side * ln_step.exp())) - here).abs() > change)
    };
    if change.is_zero() || !here.is_finite() {
        return f64::INFINITY;
    }
    (-14..=12)
        .map(|step| f64::from(step) * 2.0)
        .find(|&ln_step| moved(ln_step))
        .map_or(f64::INFINITY, |ln| (ln - 1.0).exp())
}

/// The zeros and the turning points of a formula that a grid brackets.
fn scan(formula: &Formula, grid: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let value = |x: f64| formula.at(Point::from(Wide::new(x)));
    let values: Vec<(f64, Wide)> = grid.iter().map(|&x| (x, value(x))).filter(|(_, y)| !y.is_nan()).collect();
    let (mut zeros, mut turns) = (Vec::new(), Vec::new());
    for pair in values.windows(2) {
        let [(left, a), (right, b)] = [pair[0], pair[1]];
        if !a.is_zero() && !b.is_zero() && a.is_negative() != b.is_negative() {
            zeros.push(decimal::tidy(solve::least_where(|x| value(x).sign() != a.sign(), left, right)));
        }
    }
    for run in values.windows(3) {
        let [(left, before), (middle, here), (right, after)] = [run[0], run[1], run[2]];
        if here.is_zero() && !before.is_zero() && !after.is_zero() {
            zeros.push(middle);
        }
        let rise = (here - before).sign().unwrap_or(0.0);
        let contrast = (here - before).abs().min((here - after).abs());
        if rise == 0.0 || (here - after).sign() != Some(rise) || contrast <= here.abs() * 1e-13 || here.is_zero() {
            continue;
        }
        let (turn, _) = solve::maximum(|x| ((value(x) - here) / contrast).get() * rise, left, right, 60);
        turns.push(turn);
        // A double zero touches the axis without crossing it, and is known only to half the digits.
        let candidates = [
            turn,
            decimal::rounded(turn, 6),
            (turn / std::f64::consts::FRAC_PI_2).round() * std::f64::consts::FRAC_PI_2,
        ];
        zeros.extend(candidates.into_iter().find(|&x| (left..right).contains(&x) && formula.at(x).is_zero()));
        if value(turn).sign().zip(here.sign()).is_some_and(|(a, b)| a * b < 0.0) {
            zeros.push(decimal::tidy(solve::least_where(|x| value(x).sign() != here.sign(), left, turn)));
            zeros.push(decimal::tidy(solve::least_where(|x| value(x).sign() == here.sign(), turn, right)));
        }
    }
    (zeros, turns)
}
