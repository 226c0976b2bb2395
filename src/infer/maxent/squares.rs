//! Least squares with a floor under each unknown. It gives both the Newton steps and the test of feasibility.

use crate::numeric::vector::{add_scaled, dot, norm};

/// A column that keeps less than this share of its length beside those before it depends on them.
const DEPENDENT: f64 = 1e-12;

/// The factors of the columns whose sum is nearest to `target`. A column that depends on earlier ones gets 0.
pub fn nearest(columns: &[&[f64]], target: &[f64]) -> Vec<f64> {
    // Gram–Schmidt, twice over: each kept column's position, its unit vector, and its parts along the kept ones.
    let mut basis: Vec<(usize, Vec<f64>, Vec<f64>)> = Vec::new();
    let resolve = |basis: &[(usize, Vec<f64>, Vec<f64>)], vector: &[f64]| {
        let (mut rest, mut parts) = (vector.to_vec(), vec![0.0; basis.len()]);
        for (index, (_, unit, _)) in basis.iter().enumerate().chain(basis.iter().enumerate()) {
            let part = dot(unit, &rest);
            add_scaled(&mut rest, -part, unit);
            parts[index] += part;
        }
        (rest, parts)
    };
    for (position, column) in columns.iter().enumerate() {
        let (rest, mut parts) = resolve(&basis, column);
        let length = norm(&rest);
        if length > DEPENDENT * norm(column) {
            parts.push(length);
            basis.push((position, rest.iter().map(|x| x / length).collect(), parts));
        }
    }
    let (mut wanted, mut factors) = (resolve(&basis, target).1, vec![0.0; columns.len()]);
    for (index, (position, _, parts)) in basis.iter().enumerate().rev() {
        factors[*position] = wanted[index] / parts[index];
        add_scaled(&mut wanted, -factors[*position], parts);
    }
    factors
}

/// As [`nearest`], with each factor at or above its floor, which is at most 0. Also gives what is left of the target.
///
/// This is Lawson and Hanson's method: a factor leaves its floor when that helps, and is dropped when it gets back there.
pub fn nearest_above(columns: &[&[f64]], floors: &[f64], target: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let (mut factors, mut left) = (vec![0.0; columns.len()], target.to_vec());
    let mut free: Vec<usize> = (0..columns.len()).filter(|&index| floors[index] < 0.0).collect();
    let mut newest = None;
    for _ in 0..30 + 6 * columns.len().min(target.len()) {
        let step = nearest(&free.iter().map(|&index| columns[index]).collect::<Vec<_>>(), &left);
        // Rounding has made a column look useful that is not.
        if newest.take().is_some() && step.last().is_some_and(|&own| own <= 0.0) {
            break;
        }
        let room = |place: usize| (floors[free[place]] - factors[free[place]]) / step[place];
        let blocking = (0..free.len()).filter(|&place| step[place] < 0.0 && room(place) < 1.0);
        let blocked = blocking.min_by(|&a, &b| room(a).total_cmp(&room(b)));
        let share = blocked.map_or(1.0, room);
        for (&index, step) in free.iter().zip(&step) {
            factors[index] += share * step;
            add_scaled(&mut left, -share * step, columns[index]);
        }
        if let Some(index) = blocked.map(|place| free.remove(place)) {
            factors[index] = floors[index];
            continue;
        }
        let gain = |index: usize| {
            let (pull, size) =
                (dot(columns[index], &left), columns[index].iter().zip(&left).map(|(a, b)| (a * b).abs()));
            (pull > 0.0 && pull > 1e-14 * size.sum::<f64>() && !free.contains(&index))
                .then(|| (pull / norm(columns[index]), index))
        };
        newest = (0..columns.len()).filter_map(gain).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, index)) = newest else { break };
        free.push(index);
    }
    (factors, left)
}
