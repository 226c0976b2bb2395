//! Joints, channels, codes, chains, rankings, word association and predictions.

mod chains;
mod commands;
mod joints;
#[path = "../program/mod.rs"]
mod program;
mod screens;
mod tables;

use entroscope::dist::Rng;
use entroscope::info::{Matrix, normalised};
use entroscope::numeric::Estimate;
use rand::RngExt;

/// Weights of which some are 0 and some are tiny, and one at least is neither.
fn weights(count: usize, rng: &mut Rng) -> Vec<f64> {
    let weight = |rng: &mut Rng| match rng.random_range(0..8) {
        0 | 1 => 0.0,
        2 => 10f64.powf(-30.0 * rng.random::<f64>()),
        _ => rng.random(),
    };
    let mut weights: Vec<f64> = (0..count).map(|_| weight(rng)).collect();
    weights[rng.random_range(0..count)] += 0.1;
    normalised(&weights).unwrap()
}

fn rows(height: usize, width: usize, rng: &mut Rng) -> Matrix {
    (0..height).map(|_| weights(width, rng)).collect()
}

#[track_caller]
fn value(estimate: Estimate) -> f64 {
    estimate.value().unwrap_or_else(|| panic!("{estimate:?}"))
}

#[track_caller]
fn assert_near(got: f64, wanted: f64, tolerance: f64) {
    assert!((got - wanted).abs() <= tolerance, "{got} is not within {tolerance} of {wanted}");
}
