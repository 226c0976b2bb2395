//! Roots and maxima in one dimension.

use std::cell::Cell;

/// A root of `function` between two places, given with their values of opposite sign, by Chandrupatla's method.
///
/// It stops when the bracket is narrower than `tolerance` plus rounding. Infinite values and jumps only slow it down.
pub fn root(mut function: impl FnMut(f64) -> f64, first: (f64, f64), second: (f64, f64), tolerance: f64) -> f64 {
    let ((mut a, mut fa), (mut b, mut fb)) = (first, second);
    if fa == 0.0 || fb == 0.0 {
        return if fa == 0.0 { a } else { b };
    }
    let secant = fa / (fa - fb);
    let mut share = if secant.is_normal() && fb.is_finite() { secant.clamp(0.01, 0.99) } else { 0.5 };
    for _ in 0..200 {
        let x = a + share * (b - a);
        let fx = function(x);
        let (c, fc) = if (fx < 0.0) == (fa < 0.0) { (a, fa) } else { (b, fb) };
        if (fx < 0.0) != (fa < 0.0) {
            (b, fb) = (a, fa);
        }
        (a, fa) = (x, fx);
        let least = (f64::EPSILON * a.abs().max(b.abs()) + tolerance / 2.0) / (b - a).abs();
        if fa == 0.0 || least > 0.5 || least.is_nan() {
            break;
        }
        let (xi, phi) = ((a - b) / (c - b), (fa - fb) / (fc - fb));
        let parabola = fa / (fb - fa) * fc / (fb - fc) + (c - a) / (b - a) * fa / (fc - fa) * fb / (fc - fb);
        let trusted = phi * phi < xi && (1.0 - phi).powi(2) < 1.0 - xi && parabola.is_finite();
        share = if trusted { parabola.clamp(least, 1.0 - least) } else { 0.5 };
    }
    if fa.abs() <= fb.abs() { a } else { b }
}

/// The place and height of a maximum of `function` inside an interval, by so many steps of golden section.
pub fn maximum(mut function: impl FnMut(f64) -> f64, mut low: f64, mut high: f64, steps: usize) -> (f64, f64) {
    const GOLDEN: f64 = 0.381_966_011_250_105_1;
    let start = low + GOLDEN * (high - low);
    let mut best = (start, function(start));
    for _ in 0..steps {
        let far = if high - best.0 > best.0 - low { high } else { low };
        let x = best.0 + GOLDEN * (far - best.0);
        let mut loser = (x, function(x));
        if loser.1 > best.1 {
            std::mem::swap(&mut best, &mut loser);
        }
        *(if loser.0 < best.0 { &mut low } else { &mut high }) = loser.0;
    }
    best
}

/// The least double in `[low, high]` at which `holds`, for a condition that stays true once it is. `high` if none is.
pub fn least_where(holds: impl Fn(f64) -> bool, low: f64, high: f64) -> f64 {
    // Negative doubles count backwards, so this maps doubles to integers in order, and back.
    let ordered = |bits: i64| bits ^ ((bits >> 63) & i64::MAX);
    let (mut failing, mut passing) = (ordered(low.to_bits() as i64) - 1, ordered(high.to_bits() as i64));
    while passing.abs_diff(failing) > 1 {
        let middle = failing.midpoint(passing);
        *(if holds(f64::from_bits(ordered(middle) as u64)) { &mut passing } else { &mut failing }) = middle;
    }
    f64::from_bits(ordered(passing) as u64) + 0.0
}

/// The least whole number in `[low, high]` at which `holds`, as [`least_where`] but asking about each number once.
pub fn least_whole_where(holds: impl Fn(f64) -> bool, low: f64, high: f64) -> f64 {
    let (failing, passing) = (Cell::new(f64::NEG_INFINITY), Cell::new(f64::INFINITY));
    let remembering = |x: f64| {
        let whole = x.floor();
        if failing.get() < whole && whole < passing.get() {
            if holds(whole) { &passing } else { &failing }.set(whole);
        }
        whole >= passing.get()
    };
    least_where(remembering, low, high)
}

/// Where a falling function crosses 0, looking outwards from `guess` in steps that start at `step` and grow.
pub fn falling_root(function: impl Fn(f64) -> f64, guess: f64, step: f64) -> Option<f64> {
    let mut near = (guess, function(guess));
    let mut stride = step.copysign(near.1);
    // Twenty steps reach 1e11 times the first.
    for _ in 0..20 {
        let far = (near.0 + stride, function(near.0 + stride));
        if near.1.is_nan() || far.1.is_nan() {
            break;
        } else if near.1 == 0.0 || (far.1 < 0.0) != (near.1 < 0.0) {
            return Some(root(&function, near, far, step * 1e-11));
        }
        (near, stride) = (far, stride * 4.0);
    }
    None
}

/// The whole number from `low` to `high` with the greatest height, and that height, by ever finer grids.
pub fn best_whole(mut height: impl FnMut(f64) -> f64, mut low: f64, mut high: f64) -> (f64, f64) {
    let mut seen = std::collections::BTreeMap::new();
    let mut best = (low, f64::NEG_INFINITY);
    loop {
        let step = if high - low <= 16.0 { 1.0 } else { ((high - low) / 8.0).ceil() };
        for place in (0..=16).map(|index| (low + f64::from(index) * step).min(high)) {
            let here = *seen.entry(place as i64).or_insert_with(|| height(place));
            best = if here > best.1 { (place, here) } else { best };
        }
        if step == 1.0 {
            return best;
        }
        (low, high) = (low.max(best.0 - step), high.min(best.0 + step));
    }
}

/// As [`best_whole`] with no upper end. While the height is still rising at a thousand times the first place where it
/// is finite, or at a hundred thousand, the place comes back as ∞.
pub fn best_whole_from(mut height: impl FnMut(f64) -> f64, low: f64) -> (f64, f64) {
    let (mut best, mut limit) = ((0.0, height(low)), 1e15);
    let mut offset = 1.0;
    // Looking three doublings past the best steps over the dips that other whole parameters cause.
    while best.1 == f64::NEG_INFINITY || offset <= 8.0 * (best.0 + 1.0) {
        if best.1.is_finite() {
            limit = f64::min(limit, f64::max(1e3 * (low + offset), 1e5));
        }
        if offset > limit {
            return (f64::INFINITY, best.1);
        }
        let here = height(low + offset);
        best = if here > best.1 { (offset, here) } else { best };
        offset *= 2.0;
    }
    let finer = best_whole(height, low + (best.0 / 2.0).floor(), low + 2.0 * best.0 + 1.0);
    if finer.1 >= best.1 { finer } else { (low + best.0, best.1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_smooth_root_takes_few_steps() {
        let mut calls = 0;
        let square = |x: f64| {
            calls += 1;
            x * x - 2.0
        };
        assert!((root(square, (0.0, -2.0), (3.0, 7.0), 0.0) - 2f64.sqrt()).abs() < 1e-15);
        assert!(calls <= 12, "{calls} calls");
    }

    #[test]
    fn searches_find_a_peak_and_a_jump() {
        assert!((maximum(|x| -(x - 0.3).abs(), 0.0, 1.0, 60).0 - 0.3).abs() < 1e-11);
        assert_eq!(least_where(|x| x >= -2.5, f64::NEG_INFINITY, f64::INFINITY), -2.5);
    }
}
