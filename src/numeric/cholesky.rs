//! Linear equations with a symmetric, positive definite matrix.

/// Solves (A + damping·I)·x = b by Cholesky's method, if that matrix is positive definite. `lower` holds
/// the rows of A up to the diagonal.
pub fn solve(lower: &[Vec<f64>], damping: f64, b: &[f64]) -> Option<Vec<f64>> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (mut factor, mut x) = (Vec::<Vec<f64>>::new(), Vec::new());
    for (i, entries) in lower.iter().enumerate() {
        let mut row = Vec::new();
        for (j, above) in factor.iter().enumerate() {
            row.push((entries[j] - dot(&row, above)) / above[j]);
        }
        row.push((entries[i] + damping - dot(&row, &row)).sqrt());
        x.push((b[i] - dot(&row, &x)) / row[i]);
        factor.push(row);
    }
    for i in (0..x.len()).rev() {
        x[i] = (x[i] - (i + 1..x.len()).map(|j| factor[j][i] * x[j]).sum::<f64>()) / factor[i][i];
    }
    x.iter().all(|x| x.is_finite()).then_some(x)
}
