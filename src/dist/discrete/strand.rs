//! Outcomes that are the image of a range of integers.

use crate::dist::derived::Subsequence;
use crate::dist::{Curve, Map, Rng, draw_level};
use crate::numeric::{Point, ROUNDING, Real, Series, Tails, Wide, decimal, solve};

/// The outcomes `outer(stride·k + shift)` for k from `low` to `high`, with the masses `weight·curve(k)`.
///
/// The outcomes are monotone in k. Keeping k, and not a list, is what lets an endless or very wide support be summed.
#[derive(Clone)]
pub struct Strand {
    /// The mass function of k.
    pub curve: Curve,
    /// The first k, which may be −∞.
    pub low: f64,
    /// The last k, which may be ∞.
    pub high: f64,
    /// What the curve's masses are multiplied by.
    pub weight: Wide,
    /// The step between outcomes, before the outer maps.
    pub stride: f64,
    /// The outcome of k = 0, before the outer maps.
    pub shift: f64,
    /// The maps applied after that, in order.
    pub outer: Vec<Map>,
}

impl Strand {
    /// All of a mass function on the integers.
    pub fn whole(curve: Curve) -> Self {
        let (low, high) = (curve.track().low, curve.track().high);
        Self { curve, low, high, weight: Wide::ONE, stride: 1.0, shift: 0.0, outer: Vec::new() }
    }

    /// The outcome of an index, whole or not.
    pub fn outcome(&self, k: Point) -> Point {
        self.outer.iter().fold(k * self.stride + self.shift, |x, map| map.apply(x))
    }

    /// The outcome of a whole index, as the short decimal that it stands for.
    pub fn number(&self, k: f64) -> f64 {
        let inner = Map::Affine { scale: self.stride, shift: self.shift }.of_number(k);
        self.outer.iter().fold(inner, |x, map| map.of_number(x))
    }

    /// Whether the outcomes rise with the index.
    pub fn is_rising(&self) -> bool {
        self.outer.iter().fold(self.stride > 0.0, |rising, map| rising != map.is_falling())
    }

    /// Whether every outcome is a whole number.
    pub fn is_whole(&self) -> bool {
        self.outer.is_empty() && self.stride.fract() == 0.0 && self.shift.fract() == 0.0
    }

    /// How many outcomes it has.
    pub fn count(&self) -> f64 {
        self.high - self.low + 1.0
    }

    /// The least and the greatest outcome, or their limits.
    pub fn range(&self) -> (f64, f64) {
        let (first, last) = (self.number(self.low), self.number(self.high));
        if self.is_rising() { (first, last) } else { (last, first) }
    }

    /// The same along a path.
    pub fn outcome_along(&self, k: Series) -> Series {
        self.outer.iter().fold(k * self.stride + self.shift, |x, map| map.apply_plainly(x))
    }

    /// The inverse of [`outcome`](Self::outcome), for a place within the strand's range.
    pub fn invert<R: Real>(&self, x: R) -> R {
        (self.outer.iter().rev().fold(x, |y, map| map.invert(y)) - self.shift) / self.stride
    }

    /// The distance between neighbouring outcomes around an index.
    pub fn spacing(&self, k: Point) -> Wide {
        match self.outer.is_empty() {
            true => self.stride.abs().into(),
            false => self.outcome(k.moved(0.5)).distance_from(self.outcome(k.moved(-0.5))).abs(),
        }
    }

    /// The index, whole or not, whose outcome is `x`; infinite for a place that the outcomes never come near.
    pub fn position(&self, x: Point) -> Point {
        let position = self.invert(x);
        if self.outer.is_empty() {
            return position;
        }
        let (least, greatest) = self.range();
        let beyond = if x.minus(greatest) > Wide::ZERO {
            1.0
        } else if x.minus(least).is_negative() {
            -1.0
        } else {
            0.0
        };
        let side = if self.is_rising() { beyond } else { -beyond };
        let middle = self.low.max(-1e300).midpoint(self.high.min(1e300));
        // Past its range, the inverse of a map may have no value, or land on the other side of a break.
        let astray = side != 0.0 && (position.wide().is_nan() || (position.minus(middle) * side).is_negative());
        if astray { (side * f64::INFINITY).into() } else { position }
    }

    /// The index whose outcome is `x`, to within rounding.
    pub fn index_of(&self, x: f64) -> Option<f64> {
        let k = self.position(x.into()).get().round();
        let matches = (self.low..=self.high).contains(&k) && k.is_finite() && {
            let outcome = self.number(k);
            outcome == x || outcome.fract() != 0.0 && (outcome - x).abs() <= ROUNDING * x.abs()
        };
        matches.then_some(k)
    }

    /// The logarithm of the mass at an index.
    pub fn ln_mass(&self, k: Point) -> Wide {
        let inside = !k.minus(self.low).is_negative() && k.minus(self.high) <= Wide::ZERO;
        if inside { self.curve.ln_density(k) + self.weight.ln() } else { Wide::NEG_INFINITY }
    }

    /// Every outcome of a short strand, with its mass.
    pub fn entries(&self) -> Vec<(f64, Wide)> {
        let indices = (0..self.count() as u64).map(|step| self.low + step as f64);
        indices.map(|k| (self.number(k), self.ln_mass(k.into()).exp())).collect()
    }

    /// The sum of its masses.
    pub fn total(&self) -> Wide {
        self.split_after(f64::INFINITY.into()).below
    }

    /// The mass of the indices up to `k`, and of the rest.
    fn split_after(&self, k: Point) -> Tails {
        let track = self.curve.track();
        let (first, last) = (Point::from(self.low - 1.0), Point::from(self.high));
        let k = if k.wide() < first.wide() {
            first
        } else if k.wide() > last.wide() {
            last
        } else {
            k
        };
        let here = self.curve.tails(k);
        let below = if self.low == track.low { here.below } else { self.curve.mass(first, k) };
        let above = if self.high == track.high { here.above } else { self.curve.mass(k, last) };
        Tails { below, above } * self.weight
    }

    /// The last index on the first side of `x`. An outcome equal to `x` counts as below it.
    pub fn boundary(&self, x: Point) -> Point {
        let position = self.position(x);
        if position.wide().abs() > Wide::new(4e15) {
            return position;
        }
        let nearest = position.get().round();
        let outcome_is_below = match (self.low..=self.high).contains(&nearest) {
            true => {
                !x.minus(self.number(nearest)).is_negative() || self.index_of(x.get()).is_some() && x.offset.is_zero()
            }
            false => self.is_rising(),
        };
        (if outcome_is_below == self.is_rising() { nearest } else { nearest - 1.0 }).into()
    }

    /// The mass up to and including a place, and the rest.
    pub fn tails(&self, x: Point) -> Tails {
        self.split_after(self.boundary(x)).flipped_if(!self.is_rising())
    }

    /// The same, with each outcome's mass spread halfway to its neighbours.
    pub fn smooth_tails(&self, x: Point) -> Tails {
        self.split_after(self.position(x).moved(-0.5)).flipped_if(!self.is_rising())
    }

    /// The part whose outcomes lie from `least` to `greatest`, if any does.
    pub fn within(&self, least: f64, greatest: f64) -> Option<Self> {
        let edge = |x: f64, past: bool| match x.is_finite() {
            true => {
                self.boundary(x.into()).get()
                    - if past && self.index_of(x).is_some() { if self.is_rising() { 1.0 } else { -1.0 } } else { 0.0 }
            }
            false => {
                if self.is_rising() {
                    x
                } else {
                    -x
                }
            }
        };
        let (before, upto) = (edge(least, true), edge(greatest, false));
        let (first, last) = if self.is_rising() { (before + 1.0, upto) } else { (upto + 1.0, before) };
        let (low, high) = (first.max(self.low), last.min(self.high));
        (low <= high && low < f64::INFINITY && high > f64::NEG_INFINITY).then(|| Self { low, high, ..self.clone() })
    }

    /// Its image under a map that is monotone on it.
    pub fn mapped(mut self, map: Map) -> Self {
        match map {
            Map::Affine { scale, .. } if self.outer.is_empty() => {
                (self.stride, self.shift) = (decimal::tidy(self.stride * scale), map.of_number(self.shift));
            }
            Map::Log if self.outer.last() == Some(&Map::Exp) => drop(self.outer.pop()),
            Map::Exp if self.outer.last() == Some(&Map::Log) => drop(self.outer.pop()),
            _ => self.outer.push(map),
        }
        self
    }

    /// Its outcomes rounded, as strands of whole numbers. That needs a stride that is a simple fraction.
    pub fn rounded(&self) -> Option<Vec<Self>> {
        let (stride, step) = decimal::fraction(self.stride, 64.0).filter(|_| self.outer.is_empty())?;
        let class = |first: f64| {
            let (curve, mass) = Subsequence::curve(&self.curve, step, first, (self.low, self.high))?;
            Some(Self {
                weight: self.weight * mass,
                stride,
                shift: (self.number(first) + 0.5).floor(),
                ..Self::whole(curve)
            })
        };
        Some((0..step as u32).filter_map(|first| class(first.into())).collect())
    }

    /// The least index at which its own cdf reaches a level.
    pub(super) fn index_reaching(&self, level: Tails) -> f64 {
        let reached = |k: f64| {
            let sides = self.split_after(k.into());
            sides.below * level.above >= sides.above * level.below
        };
        solve::least_whole_where(reached, self.low, self.high)
    }

    /// Whether its draws come from the law's own sampler, and not by inverting the cdf.
    pub fn draws_directly(&self) -> bool {
        self.curve.law().draw(&mut crate::dist::block_rng(0, 0)).is_some() && self.total() > self.weight * 0.1
    }

    /// One draw. `share` is the part of the curve's mass that the strand keeps.
    pub fn draw(&self, share: f64, rng: &mut Rng) -> Point {
        let mut tries =
            std::iter::from_fn(|| self.curve.law().draw(rng)).take(if share > 0.1 { usize::MAX } else { 0 });
        let k = tries.find(|k| (self.low..=self.high).contains(&k.get()));
        let k = k.unwrap_or_else(|| self.index_reaching(draw_level(rng)).into());
        match self.number(k.get()) {
            x if x.is_normal() && self.outer.is_empty() => x.into(),
            _ => self.outcome(k),
        }
    }
}
