//! Any f-divergence from a table of masses: the sum of its integrand, less the bias that noisy counts give it.

use super::table::{Row, Table, further_fall};
use crate::infer::mean_and_variance;
use crate::info::{OF_A_PAIR, Options, Site};
use crate::numeric::{Estimate, Wide};

/// The share of a value that may rest on regions without data before it is no longer given.
const MOST_DOUBT: f64 = 0.35;

/// The integrand of a divergence, as a function of the two masses.
pub struct Integrand<'a> {
    term: Option<fn(&Site, &Options) -> Wide>,
    options: &'a Options,
    /// Whether it is infinite where P, or Q, has no mass and the other has.
    needs: [bool; 2],
}

/// The sum over a table's rows.
struct Sum {
    value: f64,
    variance: f64,
}

impl<'a> Integrand<'a> {
    /// That of the measure with this key.
    pub fn new(key: &str, options: &'a Options) -> Self {
        let term = OF_A_PAIR.iter().find(|measure| measure.about.key == key).and_then(|measure| Some(measure.term?.1));
        let plain = Self { term, options, needs: [false; 2] };
        Self { needs: [[0.0, 1.0], [1.0, 0.0]].map(|row| !plain.at(row).is_finite()), ..plain }
    }

    /// Whether this side must have mass wherever the other has.
    pub fn needs(&self, side: usize) -> bool {
        self.needs[side]
    }

    fn at(&self, row: Row) -> f64 {
        if row == [0.0; 2] {
            return 0.0;
        }
        let [ln_p, ln_q] = row.map(|mass| Wide::new(mass.ln()));
        let site = Site { x: 0.0.into(), ln_p, ln_q, ln_ratio: ln_p - ln_q, noise_p: 0.0, noise_q: 0.0 };
        self.term.map_or(f64::NAN, |term| term(&site, self.options).get())
    }

    /// The divergence, or why the data cannot tell it.
    pub fn estimate(&self, table: &Table) -> Estimate {
        let rows = self.without_runs_of_zeros(&table.rows);
        let fine = self.sum(&rows, table.sizes);
        // What wider intervals would lose is a measure of what these have lost.
        let blur = fine.value - self.sum(&rows.chunks(2).map(joined).collect::<Vec<_>>(), table.sizes).value;
        let error = (fine.variance + blur.max(0.0).powi(2)).sqrt().hypot(self.unmet(table));
        let doubts = [0, 1].map(|side| if self.needs[side] { self.doubt(table, &rows, side) } else { 0.0 });
        let doubt = doubts[0] + doubts[1];
        // Even between equal sources about one draw's worth of mass lies beyond each end.
        let usual = (rows.len() as f64).sqrt() / table.sizes[0].min(table.sizes[1])
            * self.at([3.0, 1.0]).max(self.at([1.0, 3.0]));
        let is_bounded = self.needs == [false; 2];
        if is_bounded
            || fine.value.is_finite() && doubt.hypot(error / 2.0) <= (MOST_DOUBT * fine.value).max(4.0 * usual)
        {
            return Estimate::statistical(fine.value + doubt / 3.0, error.hypot(doubt));
        }
        let side = usize::from(doubts[0] < doubts[1] || !self.needs[0]);
        let [short, other] = if side == 0 { ["P", "Q"] } else { ["Q", "P"] };
        Estimate::Unresolved(match table.sizes[side].is_finite() {
            true => format!("it is ruled by where {other} has mass and {short}'s data hardly reach, and may be ∞"),
            false => format!("it is ruled by the few of {other}'s values that {short} makes rarest, and may be ∞"),
        })
    }

    /// Joins neighbouring rows where a side that is needed has nothing: all that they show is one count of 0.
    fn without_runs_of_zeros(&self, rows: &[Row]) -> Vec<Row> {
        let both_empty = |a: &Row, b: &Row| (0..2).any(|side| self.needs[side] && a[side] + b[side] == 0.0);
        rows.chunk_by(both_empty).map(joined).collect()
    }

    fn sum(&self, rows: &[Row], sizes: [f64; 2]) -> Sum {
        // A side that is needed gets one more count, at which ln and 1/x have nearly unbiased estimates.
        let added = [0, 1].map(|side| if self.needs[side] { 1.0 / sizes[side] } else { 0.0 });
        let (mut value, mut curved, mut slopes) = (0.0, 0.0, [Vec::new(), Vec::new()]);
        for row in rows {
            let centre = [row[0] + added[0], row[1] + added[1]];
            let (here, mut bias) = (self.at(centre), 0.0);
            for side in (0..2).filter(|&side| sizes[side].is_finite() && centre[side] > 0.0) {
                let variance = centre[side] / sizes[side];
                let step = variance.sqrt().min(centre[side]) * if self.needs[side] { 0.5 } else { 1.0 };
                let [back, ahead] = [-step, step].map(|step| self.at(with(centre, side, centre[side] + step)));
                let slope = (ahead - back) / (2.0 * step);
                bias += (ahead + back - 2.0 * here) / (step * step) * variance / 2.0;
                value -= slope * added[side];
                slopes[side].push((centre[side], slope));
            }
            (value, curved) = (value + here - bias, curved + 2.0 * bias * bias);
        }
        // The slopes are noisy too, so their variance holds twice over what the integrand's curvature adds.
        let straight: f64 = (0..2).map(|side| mean_and_variance(slopes[side].iter().copied()).1 / sizes[side]).sum();
        // Samples that do not overlap at all still leave room for a draw that would.
        let one_draw = self.at([2.0, 0.5]).abs().max(self.at([0.5, 2.0]).abs()) / sizes[0].min(sizes[1]);
        Sum { value, variance: (straight - curved / 2.0).max(curved) + one_draw * one_draw }
    }

    /// What a fraction of a draw would change in each stretch that a side's data miss, where the integrand is bounded.
    fn unmet(&self, table: &Table) -> f64 {
        let of_side = |side: usize| {
            let stretches =
                table.rows.chunk_by(|a, b| a[side] + b[side] == 0.0).map(joined).filter(|row| row[side] == 0.0);
            stretches
                .map(|row| (self.at(row) - self.at(with(row, side, 0.25 / table.sizes[side]))).powi(2))
                .sum::<f64>()
        };
        (0..2)
            .filter(|&side| self.needs == [false; 2] && table.sizes[side].is_finite())
            .map(of_side)
            .sum::<f64>()
            .sqrt()
    }

    /// How much more the divergence could be, from where a side that is needed has next to no mass.
    fn doubt(&self, table: &Table, rows: &[Row], side: usize) -> f64 {
        let lowered = |row: Row, fall: f64| match row[1 - side] {
            0.0 => 0.0,
            _ => (self.at(with(row, side, row[side] * (-fall).exp())) - self.at(row)).max(0.0),
        };
        let overhangs = table.overhangs.iter().filter(|overhang| overhang.short == side);
        let beyond: f64 = overhangs.map(|overhang| lowered(overhang.masses, overhang.fall)).sum();
        let size = table.sizes[side];
        if size.is_finite() {
            let empty = rows.iter().filter(|row| row[side] == 0.0);
            let fall = |row: Row| further_fall(row[1 - side] * size).max(1.0);
            return beyond.max(empty.map(|&row| lowered(with(row, side, 1.0 / size), fall(row))).sum());
        }
        // The law's mass is known, but within the outermost rows the ratio keeps growing past the last value.
        let mut filled = rows.iter().filter(|row| row[1 - side] > 0.0);
        let outermost = [filled.next(), filled.next_back()].into_iter().flatten();
        beyond + outermost.filter(|row| row[side] < row[1 - side]).map(|&row| self.at(row)).sum::<f64>()
    }
}

/// ½∫|p − q|, which has a kink just where noise matters.
///
/// Taking the sign of each difference from its neighbours can only fall short, and taking it from the difference itself
/// can only overshoot. The first is the value, and the distance to the second goes into the error.
pub fn total_variation(table: &Table) -> Estimate {
    let (rows, sizes) = (&table.rows, table.sizes);
    let variance = |row: Row| row[0] / sizes[1] + row[1] / sizes[0];
    let score = |row: Row| if row[0] == row[1] { 0.0 } else { (row[0] - row[1]) / variance(row).sqrt() };
    let reach = (rows.len() / 4).isqrt().max(2);
    let sign = |index: usize| {
        let near = (index.saturating_sub(reach)..rows.len().min(index + reach + 1)).filter(|&other| other != index);
        let votes = near.map(|other| score(rows[other]).clamp(-2.0, 2.0));
        // A difference far beyond its noise needs no second opinion.
        Some(score(rows[index])).filter(|own| own.abs() > 3.0).unwrap_or_else(|| votes.sum()).signum()
    };
    let signs: Vec<f64> = (0..rows.len()).map(sign).collect();
    let [(mean_p, variance_p), (mean_q, variance_q)] =
        [0, 1].map(|side| mean_and_variance(rows.iter().zip(&signs).map(|(row, sign)| (row[side], sign / 2.0))));
    let short = (mean_p - mean_q).clamp(0.0, 1.0);
    let over: f64 = rows.iter().map(|row| (row[0] - row[1]).abs() / 2.0).sum();
    let variance = variance_p / sizes[0] + variance_q / sizes[1] + sizes[0].min(sizes[1]).powi(-2);
    // Where the sign changes at a jump of a density, the row that holds the jump cancels some of itself.
    let size = |index: usize| (rows[index][0] - rows[index][1]).abs();
    let changes = (1..rows.len()).filter(|&index| signs[index] != signs[index - 1]);
    let cancelled = changes.map(|index| size(index).min(size(index - 1)) / 4.0).fold(0.0, f64::max);
    Estimate::statistical(short, variance.sqrt().hypot((over - short).max(0.0) / 3.0 + cancelled))
}

fn with(mut row: Row, side: usize, mass: f64) -> Row {
    row[side] = mass;
    row
}

fn joined(rows: &[Row]) -> Row {
    [0, 1].map(|side| rows.iter().map(|row| row[side]).sum())
}
