//! Newton's method for a maximum, with derivatives from differences. Each coordinate should have a scale of about 1.

use crate::numeric::Budget;
use crate::numeric::definite::solve_damped;
use crate::numeric::vector::longest;

/// The step of the differences. The slope is of fourth order in it, so its error is about 1e-12.
const STEP: f64 = 2e-3;
/// A Newton step this short leaves an error far shorter still.
const SETTLED: f64 = 1e-6;
/// The differences cannot tell a curvature below this from a plateau.
const LEAST_CURVATURE: f64 = 1e-8;
/// The longest move of a coordinate in one step.
const LONGEST_MOVE: f64 = 2.0;
const MOST_STEPS: usize = 80;

/// Where a climb ended.
pub struct Summit {
    pub place: Vec<f64>,
    /// False if the function was still rising or had levelled off.
    pub is_peak: bool,
}

/// Climbs from `place`. The function is −∞ where it has no value.
pub fn climb(function: impl Fn(&[f64]) -> f64, mut place: Vec<f64>, budget: &Budget) -> Summit {
    let mut height = function(&place);
    for _ in (0..MOST_STEPS).take_while(|_| !budget.is_cancelled()) {
        let (slope, curvature) = derivatives(&function, &place, height);
        let is_curved = solve_damped(&curvature, -LEAST_CURVATURE, &slope).is_some();
        let newton = solve_damped(&curvature, 0.0, &slope).filter(|_| is_curved);
        if let Some(step) = newton.as_ref().filter(|step| longest(step) < SETTLED) {
            return Summit { place: moved(&place, step), is_peak: true };
        }
        // Damping shortens the step and turns it towards the slope, until it gains.
        let dampings = std::iter::once(0.0).chain((-9..9).map(|power| 10f64.powi(power)));
        let trials =
            dampings.filter_map(|damping| solve_damped(&curvature, damping, &slope)).map(|step| moved(&place, &step));
        match trials.map(|trial| (function(&trial), trial)).find(|(reached, _)| *reached > height) {
            Some(better) => (height, place) = better,
            // Rounding hides a gain that the slope still shows.
            None => match newton.filter(|step| longest(step) < STEP) {
                Some(step) => return Summit { place: moved(&place, &step), is_peak: true },
                None => break,
            },
        }
    }
    Summit { place, is_peak: false }
}

fn moved(place: &[f64], step: &[f64]) -> Vec<f64> {
    let share = (LONGEST_MOVE / longest(step)).min(1.0);
    place.iter().zip(step).map(|(x, step)| x + share * step).collect()
}

/// The gradient, and the lower triangle of minus the Hessian.
fn derivatives(function: impl Fn(&[f64]) -> f64, place: &[f64], height: f64) -> (Vec<f64>, Vec<Vec<f64>>) {
    let rise = |axes: &[usize], steps: f64| {
        let mut there = place.to_vec();
        axes.iter().for_each(|&axis| there[axis] += steps * STEP);
        function(&there) - height
    };
    let (mut slope, mut bends, mut curvature) = (Vec::new(), Vec::new(), Vec::new());
    for i in 0..place.len() {
        let [far_back, back, ahead, far_ahead] = [-2.0, -1.0, 1.0, 2.0].map(|steps| rise(&[i], steps));
        slope.push((8.0 * (ahead - back) - (far_ahead - far_back)) / (12.0 * STEP));
        bends.push(ahead + back);
        let mixed = (0..i).map(|j| (rise(&[i, j], 1.0) + rise(&[i, j], -1.0) - bends[i] - bends[j]) / 2.0);
        curvature.push(mixed.chain([bends[i]]).map(|bend| -bend / (STEP * STEP)).collect());
    }
    (slope, curvature)
}
