//! Where, within a bin of a number column, the target changes beyond any doubt.

use crate::data::Cells;

fn k_ln_k(count: f64) -> f64 {
    if count > 0.0 { count * count.ln() } else { 0.0 }
}

/// The last value before the best cut in each bin, where that cut gains far more than the best of many would by chance.
/// `ends` holds each bin's greatest value, and each row is a value with its class.
pub fn steps(rows: impl Iterator<Item = (f64, u32)>, ends: &[f64]) -> Vec<f64> {
    let mut rows: Vec<(f64, u32)> = rows.filter(|(x, class)| !x.is_nan() && *class != Cells::MISSING).collect();
    let classes = rows.iter().map(|row| row.1 as usize + 1).max().unwrap_or(0);
    // By chance, twice the gain of one cut is χ² with about this many degrees of freedom.
    let freedom = classes.saturating_sub(1) as f64;
    let least_gain = (1.5 * freedom + 6.0 * (2.0 * freedom).sqrt() + 30.0) / 2.0;
    rows.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut rest, mut found) = (rows.as_slice(), Vec::new());
    for &end in ends {
        let bin = rest.split_off(..rest.partition_point(|row| row.0 <= end)).unwrap_or_default();
        if (bin.len() as f64) * std::f64::consts::LN_2 > least_gain {
            found.extend(best_cut(bin, classes).filter(|(gain, _)| *gain > least_gain).map(|(_, x)| x));
        }
    }
    found
}

/// The gain in log-likelihood of the best cut of some sorted rows, and the last value before it.
fn best_cut(rows: &[(f64, u32)], classes: usize) -> Option<(f64, f64)> {
    let (mut left, mut right) = (vec![0_usize; classes], vec![0_usize; classes]);
    rows.iter().for_each(|row| right[row.1 as usize] += 1);
    let table: Vec<f64> = (0..=rows.len()).map(|count| k_ln_k(count as f64)).collect();
    let mut within = 0.0;
    let cuts = rows.windows(2).zip(1..).filter_map(|(pair, passed)| {
        let (left, right) = (&mut left[pair[0].1 as usize], &mut right[pair[0].1 as usize]);
        within += table[*left + 1] - table[*left] + table[*right - 1] - table[*right];
        (*left, *right) = (*left + 1, *right - 1);
        let gain = within + table[rows.len()] - table[passed] - table[rows.len() - passed];
        (pair[0].0 < pair[1].0).then_some((gain, pair[0].0))
    });
    cuts.max_by(|a, b| a.0.total_cmp(&b.0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_threshold_is_found_and_noise_is_not() {
        let rows = |class: fn(u32) -> bool| (0..2000).map(move |x| (f64::from(x), u32::from(class(x))));
        assert_eq!(super::steps(rows(|x| x > 1900), &[999.0, 1999.0]), [1900.0]);
        assert_eq!(super::steps(rows(|x| x.wrapping_mul(2_654_435_761) >> 31 == 1), &[999.0, 1999.0]), [0.0; 0]);
    }
}
