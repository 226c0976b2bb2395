//! Arithmetic on slices of doubles.

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn norm(a: &[f64]) -> f64 {
    dot(a, a).sqrt()
}

pub fn add_scaled(sum: &mut [f64], factor: f64, part: &[f64]) {
    sum.iter_mut().zip(part).for_each(|(sum, part)| *sum += factor * part);
}

pub fn moved(from: &[f64], by: f64, along: &[f64]) -> Vec<f64> {
    from.iter().zip(along).map(|(from, along)| from + by * along).collect()
}

/// The size of the largest entry.
pub fn longest(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |most, value| value.abs().max(most))
}

/// The sum up to and with each term.
pub fn running_sums(terms: impl IntoIterator<Item = f64>) -> impl Iterator<Item = f64> {
    terms.into_iter().scan(0.0, |sum, term| {
        *sum += term;
        Some(*sum)
    })
}

/// The sum before each term, and then the sum of all.
pub fn running_totals(terms: impl IntoIterator<Item = f64>) -> Vec<f64> {
    std::iter::once(0.0).chain(running_sums(terms)).collect()
}

/// Whether a sum of so many terms misses 1 by more than their rounding.
pub fn misses_one(sum: f64, terms: usize) -> bool {
    (sum - 1.0).abs() > f64::EPSILON * terms as f64
}
