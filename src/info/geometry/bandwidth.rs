//! The default width of the kernel: the median distance between two independent draws of (P + Q)/2.
//!
//! It is where the chance that two draws of one side are further apart balances the chance that a draw of each is
//! closer. Between distributions that lie far apart both are tiny, and a sum of them would be flat at a half.

use super::distance::Side;
use super::staircase::Staircase;
use crate::dist::Dist;
use crate::info::Pair;
use crate::numeric::{Budget, Estimate, Point, Real, Tails, Wide, decimal, solve};

/// The share of error of a median that the chances fix well.
const SHARP: f64 = 1e-9;
/// Exactly a half counts as reached, whichever way the sums were rounded.
const TIE: f64 = 4e-14;

impl Pair {
    /// The median distance between two independent draws of (P + Q)/2, or 1 where that is 0.
    pub fn default_bandwidth(&mut self) -> Estimate {
        if self.p.labels.is_some() || self.q.labels.is_some() {
            return Estimate::undefined("labels have no order or distance");
        }
        let (p, q, budget) = (&self.p, &self.q, &self.budget);
        let find = || median_distance(p, q, budget).filter(|_| !budget.is_cancelled());
        self.median_distance.get_or_insert_with(|| find().unwrap_or_else(Estimate::not_converged)).clone()
    }
}

/// MMD at a bandwidth, with the error that comes of not knowing the bandwidth exactly.
pub fn at_bandwidth(bandwidth: Estimate, mut mmd: impl FnMut(f64) -> Estimate) -> Estimate {
    let Some((h, error)) = bandwidth.parts().map(|(h, error)| (h.get(), error.get())) else { return bandwidth };
    let middle = mmd(h);
    let Some((value, _)) = middle.parts().filter(|(value, _)| !value.is_zero()) else { return middle };
    if error <= 100.0 * SHARP * h {
        // The kernel's spectrum bounds the slope of ln MMD in ln h: only a small MMD can rest on high frequencies.
        return middle.widened(value * (error / h * (1.0 + 2.0 * (2.0 / value.get().max(1e-300)).ln())));
    }
    match [h - error, h + error].map(|end| mmd(end.max(f64::MIN_POSITIVE)).parts()) {
        [Some(low), Some(high)] => middle.widened(((low.0 - value).abs() + low.1).max((high.0 - value).abs() + high.1)),
        _ => Estimate::not_converged(),
    }
}

/// The two chances at one distance.
#[derive(Clone, Copy)]
struct Scales {
    apart: Wide,
    close: Wide,
    error: Wide,
}

impl Scales {
    /// Above 0 while the distance is short of the median. `doubt` is 1 to be sure of that, and −1 to be sure of the opposite.
    fn tilt(self, doubt: f64) -> f64 {
        let apart = self.apart + self.error * (-doubt).max(0.0);
        let close = self.close * (1.0 + TIE) + self.error * doubt.max(0.0);
        if apart.is_zero() { f64::NEG_INFINITY } else { (apart / close).ln_abs() }
    }
}

fn median_distance(p: &Dist, q: &Dist, budget: &Budget) -> Option<Estimate> {
    let dists = if p.curve().is_some() { [q, p] } else { [p, q] };
    let (is_stepped, stairs) = (dists[1].curve().is_none(), dists.map(|dist| dist.discrete().map(Staircase::new)));
    let [a, b] = [0, 1].map(|side| Side::new(dists[side], stairs[side].as_ref(), !is_stepped, budget));
    let (a, b, budget) = (a?, b?, budget.at_cost(80 * (p.cdf_cost() + q.cdf_cost())));
    let overlooked = 8.0 * (a.overlooked() + b.overlooked());
    let scales = |h: f64| {
        if budget.is_cancelled() {
            return Scales { apart: Wide::ZERO, close: Wide::ZERO, error: Wide::ZERO };
        }
        let ([own, other], close) = ([&a, &b].map(|side| side.apart(h, &budget)), a.close_to(&b, h, &budget));
        Scales { apart: own.0 + other.0, close: close.0 * 2.0, error: own.1 + other.1 + close.1 * 2.0 + overlooked }
    };
    if dists[0].curve().is_none() && scales(0.0).tilt(0.0) <= 0.0 {
        return Some(Estimate::exact(1.0));
    }
    let share = if is_stepped { 1e-14 } else { 1e-11 };
    let root = |start: f64, doubt: f64| crossing(|h| scales(h).tilt(doubt), start, share, &budget);
    let h = root(first_guess(p, q), 0.0)?;
    let before = scales(h / (1.0 + SHARP));
    let is_listed = |own: &Staircase| own.covered().1.minus(own.covered().0) > Wide::new(0.99);
    if is_stepped && stairs.iter().flatten().all(is_listed) && before.apart > Wide::new(100.0 * overlooked) {
        return Some(Estimate::exact(decimal::rounded(h, 12)));
    }
    if before.tilt(1.0) > 0.0 && scales(h * (1.0 + SHARP)).tilt(-1.0) <= 0.0 {
        return Some(Estimate::numeric(h, h * SHARP));
    }
    let (low, high) = (root(h, 1.0)?, root(h, -1.0)?);
    let h = if high < 1.01 * low { h } else { low.midpoint(high) };
    Some(Estimate::numeric(h, (high - h).max(h - low) + h * SHARP))
}

fn first_guess(p: &Dist, q: &Dist) -> f64 {
    let quartiles = [p, q].map(|side| [0.25, 0.75].map(|level| side.quantile(Tails::from_below(level))));
    let reach = |[low, _]: [Point; 2], [_, high]: [Point; 2]| high.distance_from(low).abs().get();
    let guess = (reach(quartiles[0], quartiles[1]) + reach(quartiles[1], quartiles[0])) * 0.4;
    if guess.is_normal() { guess } else { 1.0 }
}

/// Where a falling function of a distance passes 0, to within a share, looking outwards from `start`.
fn crossing(function: impl Fn(f64) -> f64, start: f64, share: f64, budget: &Budget) -> Option<f64> {
    let (mut near, mut factor) = ((start, function(start)), 1.3f64);
    while !budget.is_cancelled() {
        let h = if near.1 > 0.0 { near.0 * factor } else { near.0 / factor };
        let far = h.is_normal().then(|| (h, function(h)))?;
        if (far.1 > 0.0) != (near.1 > 0.0) {
            return Some(solve::root(function, near, far, near.0.min(far.0) * share));
        }
        (near, factor) = (far, (factor * factor).min(1e20));
    }
    None
}
