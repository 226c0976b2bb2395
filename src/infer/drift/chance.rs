//! What dealing the rows out at random would give a table of counts.
//!
//! The χ² law of the likelihood ratio fails where cells are small, as those of rare labels are. So the first three
//! cumulants of a statistic are summed cell by cell from the binomial, and a gamma law is matched to them.

use std::collections::BTreeMap;

use crate::infer::mean_and_variance;
use crate::numeric::Estimate;
use crate::numeric::special::{gamma_tails, ln_gamma};

/// From this variance of a cell's count on, its term is a multiple of χ² with one degree of freedom.
const LARGE_VARIANCE: f64 = 400.0;
/// A p-value under this is given as 0, with this as its error: doubles are about to run out.
const VANISHING: f64 = 1e-300;

/// The Jensen–Shannon divergence less what chance gives, and the p-value of the likelihood ratio.
pub fn js_and_p_value(cells: &[[f64; 2]]) -> [Estimate; 2] {
    let sizes = [0, 1].map(|side| cells.iter().map(|cell| cell[side]).sum::<f64>());
    let total = sizes[0] + sizes[1];
    let x_log = |x: f64, base: f64| if x > 0.0 { x * (x / base).ln() } else { 0.0 };
    let js_term = |cell: [f64; 2]| {
        let [p, q] = [cell[0] / sizes[0], cell[1] / sizes[1]];
        (x_log(p, p.midpoint(q)) + x_log(q, p.midpoint(q))) / 2.0
    };
    let ratio_term = |cell: [f64; 2]| {
        2.0 * (0..2).map(|side| x_log(cell[side], (cell[0] + cell[1]) * sizes[side] / total)).sum::<f64>()
    };

    let [mean, variance, _] = cumulants(cells, sizes, js_term, (1.0 / sizes[0] + 1.0 / sizes[1]) / 8.0);
    let js = cells.iter().map(|&cell| js_term(cell)).sum::<f64>() - mean;
    let slope = |cell: &[f64; 2], side: usize| {
        (cell[side] / sizes[side] / (cell[0] / sizes[0] + cell[1] / sizes[1])).ln() / 2.0
    };
    let spread =
        |side: usize| mean_and_variance(cells.iter().map(|cell| (cell[side], slope(cell, side)))).1 / sizes[side];
    let js = Estimate::statistical(js.max(0.0), (spread(0) + spread(1) - variance).max(variance).max(0.0).sqrt());

    let ratio = cells.iter().map(|&cell| ratio_term(cell)).sum();
    [js, p_value(ratio, cumulants(cells, sizes, ratio_term, 1.0), ln_chance_of_table(cells, sizes).exp())]
}

/// The upper tail at `observed`, which cannot be less than the chance of the very table that was seen.
fn p_value(observed: f64, [mean, variance, third]: [f64; 3], least: f64) -> Estimate {
    // With a single cell, or none that holds two rows, every deal gives the same statistic.
    if variance <= (mean * f64::EPSILON.sqrt()).powi(2).max(f64::EPSILON) || observed <= 0.0 {
        return Estimate::statistical(1.0, 0.0);
    }
    let tail = |scale: f64| {
        let shape = variance / (scale * scale);
        let x = shape + (observed - mean) / scale;
        if x > 0.0 { gamma_tails(shape, x.into()).above.get().max(least).min(1.0) } else { 1.0 }
    };
    // The gamma law that starts at 0 matches only two cumulants. Its distance from the other is the error.
    let plain = variance / mean;
    let skewed = tail(if third > 0.0 { third / (2.0 * variance) } else { plain });
    if skewed < VANISHING {
        return Estimate::statistical(0.0, VANISHING);
    }
    Estimate::statistical(skewed, (skewed - tail(plain)).abs())
}

fn ln_choose([first, second]: [f64; 2]) -> f64 {
    if first == 0.0 || second == 0.0 {
        return 0.0;
    }
    ln_gamma(first + second + 1.0) - ln_gamma(first + 1.0) - ln_gamma(second + 1.0)
}

fn ln_chance_of_table(cells: &[[f64; 2]], sizes: [f64; 2]) -> f64 {
    cells.iter().map(|&cell| ln_choose(cell)).sum::<f64>() - ln_choose(sizes)
}

/// One way to deal a cell: its chance, the excess of P's count over its mean, and the term.
type Deal = (f64, f64, f64);

/// The mean, variance and third cumulant of a sum of terms, given the sizes of the two sides. In a large cell the term
/// is `unit` times χ².
fn cumulants(cells: &[[f64; 2]], sizes: [f64; 2], term: impl Fn([f64; 2]) -> f64, unit: f64) -> [f64; 3] {
    let total = sizes[0] + sizes[1];
    let share = sizes[0] / total;
    let variance_of = |rows: f64| rows * share * (1.0 - share);
    let (mut small, mut large, mut large_variance) = (BTreeMap::new(), 0.0, 0.0);
    for rows in cells.iter().map(|cell| cell[0] + cell[1]) {
        if variance_of(rows) < LARGE_VARIANCE {
            *small.entry(rows as u64).or_insert(0.0) += 1.0;
        } else {
            (large, large_variance) = (large + 1.0, large_variance + variance_of(rows));
        }
    }
    let classes: Vec<(f64, Vec<Deal>)> =
        small.into_iter().map(|(rows, cells)| (cells, deals(rows as f64, share, &term))).collect();
    // The sum over the small cells of an expectation, of the excess and of the term less its mean.
    let expect = |function: &dyn Fn(f64, f64) -> f64| -> f64 {
        let of_class = |(cells, deals): &(f64, Vec<Deal>)| {
            let mean: f64 = deals.iter().map(|(chance, _, term)| chance * term).sum();
            cells * deals.iter().map(|&(chance, excess, term)| chance * function(excess, term - mean)).sum::<f64>()
        };
        classes.iter().map(of_class).sum()
    };
    let mean: f64 =
        classes.iter().flat_map(|(cells, deals)| deals.iter().map(move |deal| cells * deal.0 * deal.2)).sum();

    // The excesses add up to 0. That removes what is linear in their sum, and one degree of freedom of this size.
    let slope = expect(&|excess, term| excess * term) / variance_of(total);
    let bend = expect(&|excess, term| excess * excess * (term - slope * excess)) + 2.0 * unit * large_variance;
    let lost = bend / (2.0 * variance_of(total));
    let moment = |power: i32| expect(&|excess, term| (term - slope * excess).powi(power));
    let slope_squared = slope * slope * large_variance;
    [
        mean + large * unit - lost,
        moment(2) + slope_squared + 2.0 * (large * unit.powi(2) - lost.powi(2)),
        moment(3) + 6.0 * unit * slope_squared + 8.0 * (large * unit.powi(3) - lost.powi(3)),
    ]
}

/// The deals of a cell that have any chance to speak of.
fn deals(rows: f64, share: f64, term: impl Fn([f64; 2]) -> f64) -> Vec<Deal> {
    let mean = rows * share;
    let reach = 9.0 * (mean * (1.0 - share)).sqrt() + 12.0;
    let deal = |count: u64| {
        let cell = [count as f64, rows - count as f64];
        (ln_choose(cell) + cell[0] * share.ln() + cell[1] * (-share).ln_1p(), cell[0] - mean, term(cell))
    };
    let logs: Vec<Deal> = ((mean - reach) as u64..=(mean + reach).min(rows) as u64).map(deal).collect();
    let total: f64 = logs.iter().map(|deal| deal.0.exp()).sum();
    logs.into_iter().map(|(ln, excess, term)| (ln.exp() / total, excess, term)).collect()
}
