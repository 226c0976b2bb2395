//! The cost of moving a density onto a staircase: each outcome takes the slice of the density that has its levels.

use std::cell::Cell;
use std::ops::Range;

use super::staircase::Staircase;
use super::transport::{Move, total_cost};
use crate::dist::{Curve, Dist};
use crate::numeric::{Budget, Estimate, Noisy, Point, Polynomial, ROUNDING, Real, Tails, Wide, solve};

/// The fewest and the most steps that share one polynomial for the density's quantile function.
const RUN: (usize, usize) = (64, 4096);
/// No step of a run holds more than this share of it, so that a short rule integrates the polynomial to rounding.
const WIDEST_STEP: f64 = 1.0 / 32.0;
/// The five-point Gauss–Lobatto rule on [0, 1].
const NODES: [f64; 5] = [0.0, 0.172_673_164_646_011_43, 0.5, 0.827_326_835_353_988_5, 1.0];
const WEIGHTS: [f64; 5] = [1. / 20., 49. / 180., 16. / 45., 49. / 180., 1. / 20.];

/// The integral of distanceᵒʳᵈᵉʳ. Runs of thin slices are summed by level, and the others integrated along the line.
pub fn cost(law: &Dist, stairs: &Staircase, order: u8, budget: &Budget) -> Estimate {
    let Some(curve) = law.curve() else { return Estimate::not_converged() };
    let places = stairs.places();
    // Where each slice starts, and the outcome that takes it unless it is a run.
    let (mut edges, mut takers, mut summed) = (Vec::new(), Vec::new(), Estimate::exact(0.0));
    let mut waiting = Vec::new();
    waiting.push(0..places.len());
    while let Some(steps) = waiting.pop().filter(|_| !budget.is_cancelled()) {
        let edge = |step: usize| curve.quantile(stairs.level(step));
        if steps.len() < RUN.0 {
            edges.extend(steps.clone().map(edge));
            takers.extend(places[steps].iter().copied().map(Some));
        } else if let Some(own) = (steps.len() <= RUN.1).then(|| of_run(law, stairs, steps.clone(), order)).flatten() {
            edges.push(edge(steps.start));
            takers.push(None);
            summed = summed.with(own, |sum, own| sum + own);
        } else {
            let middle = steps.start.midpoint(steps.end);
            waiting.extend([middle..steps.end, steps.start..middle]);
        }
    }
    edges.push(curve.quantile(stairs.covered().1));
    along_the_line(curve, stairs, &edges, &takers, order, budget).with(summed, |rest, summed| rest + summed)
}

/// The cost of a run of steps, if a polynomial follows the quantile function over it to within rounding.
fn of_run(law: &Dist, stairs: &Staircase, steps: Range<usize>, order: u8) -> Option<Estimate> {
    let (start, end) = (stairs.level(steps.start), stairs.level(steps.end));
    let mass = end.minus(start);
    let shares: Vec<f64> =
        (steps.start..=steps.end).map(|step| (stairs.level(step).minus(start) / mass).get()).collect();
    shares.windows(2).all(|step| step[1] - step[0] <= WIDEST_STEP).then_some(())?;

    // Places are measured from the run's first, in units of its width.
    let ends = [start, end].map(|level| (level, law.quantile(level)));
    let (origin, width) = (ends[0].1, ends[1].1.distance_from(ends[0].1));
    let scaled = |x: Point| (x.distance_from(origin) / width).get();
    let slack = |(level, x): (Tails, Point)| {
        let of_level = level.least() * law.tails_error(x, level) / law.ln_density(x).exp();
        ((of_level + x.offset.abs() * ROUNDING) / width).get() + ROUNDING
    };
    let slack = Some(ends.map(slack).into_iter().sum::<f64>()).filter(|slack| *slack < 1e-6)?;
    let level = |share: f64| Tails { below: start.below + mass * share, above: end.above + mass * (1.0 - share) };
    let quantile =
        Some(Polynomial::of(|share| scaled(law.quantile(level(share))))).filter(|fit| fit.error() < slack)?;

    let outcomes = stairs.places()[steps].iter().map(|&x| scaled(x.into()));
    let total = Noisy::of(shares.windows(2).zip(outcomes.clone()).map(|(step, x)| of_step(&quantile, step, x, order)));
    // A level's rounding hands a sliver of mass to the next outcome.
    let spread = outcomes.clone().next_back()? - outcomes.clone().next()?;
    let miss = 3.0 * slack + spread * ROUNDING * (start.least().max(end.least()) / mass).get();
    let error = total.doubt + if order == 1 { miss } else { miss * (2.0 * total.value.sqrt() + miss) };
    let unit = mass * width.powf(order.into());
    error.is_finite().then(|| Estimate::numeric(unit * total.value, unit * error))
}

/// ∫|quantile − x|ᵒʳᵈᵉʳ between two shares.
fn of_step(quantile: &Polynomial, step: &[f64], x: f64, order: u8) -> f64 {
    let gaps = |from: f64, to: f64| quantile.at_each(NODES.map(|node| from + (to - from) * node)).map(|y| y - x);
    let integral = |from: f64, to: f64, gaps: [f64; 5]| {
        let term = |(gap, weight): (f64, f64)| weight * if order == 1 { gap } else { gap * gap };
        gaps.into_iter().zip(WEIGHTS).map(term).sum::<f64>().abs() * (to - from)
    };
    let (from, to) = (step[0], step[1]);
    match gaps(from, to) {
        [first, .., last] if order == 1 && first < 0.0 && last > 0.0 => {
            let kink = solve::root(|share| quantile.at(share) - x, (from, first), (to, last), (to - from) * 1e-9);
            integral(from, kink, gaps(from, kink)) + integral(kink, to, gaps(kink, to))
        }
        all => integral(from, to, all),
    }
}

/// The cost of the slices that have a taker, and of the mass beyond the listed outcomes.
fn along_the_line(
    curve: &Curve,
    stairs: &Staircase,
    edges: &[Point],
    takers: &[Option<f64>],
    order: u8,
    budget: &Budget,
) -> Estimate {
    let reaches = |x: Point, edge: &Point| !x.distance_from(*edge).is_negative();
    let holds = |slice: &[Point], x: Point| reaches(x, &slice[0]) && !reaches(x, &slice[1]);
    let kinks = edges.windows(2).zip(takers).filter_map(|(slice, x)| x.map(Point::from).filter(|&x| holds(slice, x)));
    let mut track = curve.track().clone();
    track.landmarks.cuts.extend(kinks.chain(edges.iter().copied()));
    // The nodes of a span share a slice, so the last one is tried before any search.
    let passed = Cell::new(1_usize);
    total_cost(&track.spans(0), order, budget, |y| {
        let mass = curve.term(y);
        if !edges
            .get(passed.get().wrapping_sub(1)..=passed.get())
            .is_some_and(|slice| slice.len() == 2 && holds(slice, y))
        {
            passed.set(edges.partition_point(|edge| reaches(y, edge)));
        }
        match passed.get().checked_sub(1).and_then(|index| takers.get(index)) {
            _ if mass.ln_scale == f64::NEG_INFINITY => Move::NONE,
            Some(taker) => taker.map_or(Move::NONE, |x| Move::new(mass, y, (x.into(), Wide::ZERO), Wide::ZERO)),
            None => match curve.tails(y) {
                level if level.least().is_zero() => Move::NONE,
                level => {
                    let (x, blur) = stairs.smooth_quantile(level);
                    Move::new(mass, y, (x, blur), x.offset.abs() * 1e-13 + blur * 1e-3)
                }
            },
        }
    })
}
