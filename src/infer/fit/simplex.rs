//! Nelder and Mead's search for a minimum, which needs no derivatives and bears kinks and walls.

use crate::numeric::Budget;
use crate::numeric::vector::longest;

/// A place and the function there.
pub type Corner = (Vec<f64>, f64);

/// Descends from a place, with a first step of `size`, until the simplex is smaller than `tolerance`.
pub fn descend(function: impl Fn(&[f64]) -> f64, start: &[f64], size: f64, tolerance: f64, budget: &Budget) -> Corner {
    let corner = |place: Vec<f64>| {
        let height = function(&place);
        (place, height)
    };
    let nudged =
        |axis: usize| start.iter().enumerate().map(|(own, x)| if own == axis { x + size } else { *x }).collect();
    let mut corners: Vec<Corner> = (0..=start.len()).rev().map(nudged).map(corner).collect();
    let between = |from: &[f64], to: &[f64], share: f64| -> Vec<f64> {
        from.iter().zip(to).map(|(a, b)| a + share * (b - a)).collect()
    };
    for _ in 0..150 * start.len() {
        corners.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (best, last) = (corners[0].clone(), start.len());
        let gap = |own: &Corner| longest(&own.0.iter().zip(&best.0).map(|(a, b)| a - b).collect::<Vec<_>>());
        if corners.iter().all(|own| gap(own) < tolerance) || budget.is_cancelled() {
            break;
        }
        let centre: Vec<f64> =
            (0..last).map(|axis| corners[..last].iter().map(|own| own.0[axis]).sum::<f64>() / last as f64).collect();
        let towards_worst = |share: f64| corner(between(&centre, &corners[last].0, share));
        let mirrored = towards_worst(-1.0);
        let next = match mirrored.1 {
            height if height < best.1 => Some(towards_worst(-2.0)).filter(|far| far.1 < height).unwrap_or(mirrored),
            height if height < corners[last - 1].1 => mirrored,
            height => towards_worst(if height < corners[last].1 { -0.5 } else { 0.5 }),
        };
        if next.1 < corners[last].1 {
            corners[last] = next;
        } else {
            corners[1..].iter_mut().for_each(|own| *own = corner(between(&best.0, &own.0, 0.5)));
        }
    }
    corners.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}
