//! The largest gap between two cdfs.

use std::collections::VecDeque;

use super::staircase::Staircase;
use crate::dist::Dist;
use crate::info::Pair;
use crate::info::field::Field;
use crate::numeric::{Estimate, Point, Real, Tails, Wide, solve};

impl Pair {
    /// The Kolmogorov–Smirnov distance, sup|F − G|.
    pub fn ks(&mut self) -> Estimate {
        if let Some(settled) = self.without_geometry() {
            return settled;
        }
        if self.p.curve().is_none() || self.q.curve().is_none() {
            return stepped(&self.p, &self.q);
        }
        // F − G turns only where the densities cross, smoothly or by a jump.
        let mut places: Vec<Point> = self.crossings().iter().map(|crossing| crossing.at).collect();
        let sampled = self.field.sampled();
        if !sampled.is_sound {
            return Field::unsound();
        }
        let spans = sampled.mass.panels().into_iter().filter_map(|index| sampled.mesh.panel(index).span);
        places.extend(spans.map(|span| span.ends().1));
        let gap = |x: Point| {
            let (f, g) = (self.p.tails(x), self.q.tails(x));
            let error = f.least() * self.p.tails_error(x, f) + g.least() * self.q.tails_error(x, g);
            (f.minus(g).abs(), error)
        };
        let (gap, error) = places.into_iter().map(gap).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        Estimate::numeric(gap, error + gap * (4.0 * f64::EPSILON))
    }
}

/// The distance when at least one side is discrete: it is reached at an outcome, or just before one.
fn stepped(p: &Dist, q: &Dist) -> Estimate {
    let stairs = [p, q].map(|side| side.discrete().map(Staircase::new));
    let (mut widest, mut unlisted) = (Wide::ZERO, Wide::ZERO);
    for (own, other, other_stairs) in [(&stairs[0], q, &stairs[1]), (&stairs[1], p, &stairs[0])] {
        let Some(own) = own else { continue };
        unlisted = unlisted.max(own.covered().0.below).max(own.covered().1.above);
        widest =
            match other_stairs {
                Some(stairs) if stairs.is_complete() => widest.max(merged(own, stairs)),
                Some(stairs) => pruned(own, widest, false, |x| {
                    if stairs.lists(x) { stairs.tails(x.into()) } else { other.tails(x.into()) }
                }),
                None => pruned(own, widest, true, |x| other.tails(x.into())),
            };
    }
    let rounding = if p.tabulated || q.tabulated { 1e-11 } else { 0.0 };
    if unlisted <= widest * 1e-15 || unlisted.is_zero() {
        return Estimate::exact(widest).widened(rounding.into());
    }
    let (beyond, step) = beyond_the_list(p, q, &stairs);
    if beyond + step < widest {
        Estimate::numeric(widest, 1e-13 + rounding)
    } else {
        Estimate::numeric(beyond.max(widest), step + 1e-11)
    }
}

/// The widest gap at the outcomes of one staircase from another that is complete, in one pass.
fn merged(own: &Staircase, other: &Staircase) -> Wide {
    let mut passed = 0;
    let gaps = own.places().iter().zip(1..).map(|(&x, after)| {
        passed += other.places()[passed..].iter().take_while(|&&place| place <= x).count();
        own.level(after).minus(other.level(passed)).abs()
    });
    gaps.fold(Wide::ZERO, Wide::max)
}

/// The widest gap at the outcomes of a staircase from a costly cdf, or `widest` if that is more. Both cdfs rise, so
/// their values at the ends of a run bound the gaps inside it, and most runs are never looked into.
fn pruned(own: &Staircase, mut widest: Wide, continuous: bool, cdf: impl Fn(f64) -> Tails) -> Wide {
    let mut runs = VecDeque::from([(0, own.places().len(), Tails::START, Tails::END)]);
    while let Some((start, end, before, after)) = runs.pop_front() {
        if start == end || own.level(end).minus(before).max(after.minus(own.level(start))) <= widest {
            continue;
        }
        let middle = start.midpoint(end);
        let level = cdf(own.places()[middle]);
        let just_before = if continuous { level.minus(own.level(middle)) } else { Wide::ZERO };
        widest = widest.max(own.level(middle + 1).minus(level).abs()).max(just_before);
        runs.extend([(start, middle, before, level), (middle + 1, end, level, after)]);
    }
    widest
}

/// The widest gap among the outcomes that are not listed, and the size of a step there.
fn beyond_the_list(p: &Dist, q: &Dist, stairs: &[Option<Staircase>; 2]) -> (Wide, Wide) {
    let sides = || [p, q].into_iter().zip(stairs);
    let smooth = |x: f64| {
        let [f, g] = [(p, &stairs[0]), (q, &stairs[1])]
            .map(|(side, stairs)| stairs.as_ref().map_or_else(|| side.tails(x.into()), |own| own.tails(x.into())));
        f.minus(g).abs().get()
    };
    let levels = (-60..=60).map(|step| Tails::from_masses(Wide::from_ln(f64::from(step) / 3.0), Wide::ONE));
    let place = |level| {
        sides().map(move |(side, stairs)| {
            stairs.as_ref().map_or_else(|| side.quantile(level), |own| own.quantile(level).0).get()
        })
    };
    let mut grid: Vec<f64> = levels.flat_map(place).filter(|x| x.is_finite()).collect();
    grid.sort_by(f64::total_cmp);
    grid.dedup();
    let heights: Vec<f64> = grid.iter().map(|&x| smooth(x)).collect();
    let unlisted = |x: f64| stairs.iter().flatten().any(|own| !own.lists(x));
    let mut best = (Wide::ZERO, Wide::ZERO);
    for index in (1..grid.len().saturating_sub(1)).filter(|&index| unlisted(grid[index])) {
        let is_summit = heights[index] >= heights[index - 1].max(heights[index + 1]);
        let x = if is_summit { solve::maximum(smooth, grid[index - 1], grid[index + 1], 40).0 } else { continue };
        // The true cdfs step, so the gap is read on both sides of the outcomes around the summit.
        for (side, _) in sides().filter(|(_, stairs)| stairs.as_ref().is_some_and(|own| !own.lists(x))) {
            let outcome = side.quantile(side.tails(x.into())).get();
            let gap = |at: Point| p.tails(at).minus(q.tails(at)).abs();
            let found = (
                gap(outcome.into()).max(gap(Point::new(outcome, -f64::MIN_POSITIVE))),
                side.ln_density(outcome.into()).exp(),
            );
            best = if found.0 > best.0 { (found.0, found.1.max(best.1)) } else { (best.0, found.1.max(best.1)) };
        }
    }
    best
}
