//! The masses that two sides give to the same intervals, which are narrow wherever either side has much mass.

use std::collections::BTreeMap;

use crate::dist::{Curve, Sample};
use crate::infer::cells::{Cells, halved};
use crate::numeric::vector::running_totals;
use crate::numeric::{Budget, Tails};

/// About the most values of a side in an outermost interval. The intervals widen from there inwards.
const END_VALUES: f64 = 6.0;
/// An extreme value is suspect if the law would give one as far out in only one sample of this many.
const RARE: f64 = 20.0;

/// The masses of P and Q on one interval.
pub type Row = [f64; 2];

/// The mass of one side beyond the other's last value.
#[derive(Clone, Copy)]
pub struct Overhang {
    /// The side that falls short.
    pub short: usize,
    /// Both masses out there: the short side's is a guess.
    pub masses: Row,
    /// By how many nats the short side's density may have fallen where the other's mass lies.
    pub fall: f64,
}

/// Two sides on common intervals.
pub struct Table {
    /// From left to right.
    pub rows: Vec<Row>,
    /// The number of draws on each side, which is ∞ for a law.
    pub sizes: [f64; 2],
    pub overhangs: Vec<Overhang>,
}

/// How many of the smaller sample's values an interval holds at most. More would blur the densities, fewer add noise.
fn most_values(size: f64) -> f64 {
    1.5 * size.powf(0.4)
}

impl Table {
    /// Data as P, and a law as Q.
    pub fn against_law(sample: Sample, cells: &Cells, law: &Curve, budget: &Budget) -> Self {
        let (total, mut known) = (cells.total(), BTreeMap::new());
        let most = most_values(total);
        let mut tails = |edge: usize| *known.entry(edge).or_insert_with(|| law.tails(cells.edges[edge].into()));
        let mass = |from: Tails, to: Tails| to.minus(from).get().max(0.0);
        let runs = halved(cells.len(), |run| {
            let both = cells.count(run.clone()) + total * mass(tails(run.start), tails(run.end));
            !budget.is_cancelled() && both > 2.0 * most.min(END_VALUES + cells.depth(run))
        });
        let mut rows = vec![[0.0, tails(0).below.get()]];
        for run in runs {
            let (count, whole) = (cells.count(run.clone()), mass(tails(run.start), tails(run.end)));
            // A lone value says nothing of the far parts of a cell that holds much of the law.
            let spare = if count == 1.0 { (whole - most / total).max(0.0) } else { 0.0 };
            rows.extend([[0.0, spare / 2.0], [count / total, whole - spare], [0.0, spare / 2.0]]);
        }
        rows.push([0.0, tails(cells.len()).above.get()]);
        rows.retain(|row| *row != [0.0; 2]);

        let beyond = |x: f64, upper: bool| law.tails(x.into()).flipped_if(upper).below.get();
        let mut overhangs = Vec::from([false, true].map(|upper| overhang(sample, 0, upper, beyond)));
        // A value that the law makes far too rare shows that the source's tail is heavier, but not by how much.
        for (upper, extreme, count) in extremes(sample) {
            let inner = sample.values[if upper { sample.values.len() - 2 } else { 1 }];
            let rarity = (count / total / beyond(extreme.midpoint(inner), upper) / RARE).ln();
            overhangs.extend((rarity > 0.0).then_some(Overhang { short: 1, masses: [count / total; 2], fall: rarity }));
        }
        Self { rows, sizes: [total, f64::INFINITY], overhangs }
    }

    /// Two samples, each of several distinct values.
    pub fn of_samples(p: Sample, q: Sample) -> Self {
        let (samples, sizes) = ([p, q], [p.total(), q.total()]);
        let counts = comparable_counts(p, q);
        let below = [0, 1].map(|side| running_totals(counts.iter().map(|row| row[side])));
        let count = |run: &std::ops::Range<usize>| [0, 1].map(|side| below[side][run.end] - below[side][run.start]);
        // Cutting by the pooled count alone is blind to which side a value is from, and so adds no bias.
        let smaller = sizes[0].min(sizes[1]);
        let most = most_values(smaller) * (sizes[0] + sizes[1]) / smaller;
        let before = |index: usize| below[0][index] + below[1][index];
        let runs = halved(counts.len(), |run| {
            let depth = before(run.start).min(before(counts.len()) - before(run.end));
            before(run.end) - before(run.start) > most.min(2.0 * END_VALUES + 2.0 * depth)
        });
        let rows = runs.iter().map(|run| [0, 1].map(|side| count(run)[side] / sizes[side])).collect();

        let ends = [(0, false), (0, true), (1, false), (1, true)].map(|(short, upper)| {
            let (other, size) = (samples[1 - short], sizes[1 - short]);
            overhang(samples[short], short, upper, |x, upper| {
                let split = other.values.partition_point(|&value| value < x || upper && value == x);
                other.part(if upper { split..other.values.len() } else { 0..split }).total() / size
            })
        });
        Self { rows, sizes, overhangs: ends.into() }
    }

    /// With P and Q exchanged if `condition` holds.
    pub fn swapped_if(mut self, condition: bool) -> Self {
        if condition {
            self.sizes.reverse();
            self.rows.iter_mut().for_each(|row| row.reverse());
            for overhang in &mut self.overhangs {
                overhang.masses.reverse();
                overhang.short = 1 - overhang.short;
            }
        }
        self
    }
}

/// The lower and the upper end of a sample: whether it is the upper, its value and its count.
fn extremes(sample: Sample) -> [(bool, f64, f64); 2] {
    [(false, sample.least(), sample.counts[0]), (true, sample.greatest(), sample.counts[sample.counts.len() - 1])]
}

/// Extends a sample's tail as an exponential, and finds how far it has fallen under the mass that lies `beyond` it.
fn overhang(sample: Sample, short: usize, upper: bool, beyond: impl Fn(f64, bool) -> f64) -> Overhang {
    const TAIL_VALUES: usize = 6;
    let (_, extreme, _) = extremes(sample)[usize::from(upper)];
    let length = sample.values.len();
    let taken = TAIL_VALUES.min(length);
    let tail = sample.part(if upper { length - taken..length } else { 0..taken });
    let scale = tail.mean() - if upper { tail.least() } else { tail.greatest() };
    let mass = beyond(extreme, upper);
    // The median distance, to within a factor of √2, since the mean may not exist.
    let mut distances = (-2..24).map(|step| 2f64.powf(f64::from(step) / 2.0));
    let median = distances.find(|distance| beyond(extreme + distance * scale, upper) <= mass / 2.0);
    let mut masses = [mass; 2];
    masses[short] = 1.0 / sample.total();
    Overhang { short, masses, fall: median.unwrap_or(f64::INFINITY).max(further_fall(mass / masses[short])) }
}

/// By how many more nats a density may fall behind another that is already so many times as great.
pub fn further_fall(ratio: f64) -> f64 {
    ratio.ln() / 2.0
}

/// The pooled counts, at the resolution of the sample that is rounded more coarsely. Otherwise its ties would look like
/// point masses that the other side lacks.
fn comparable_counts(p: Sample, q: Sample) -> Vec<Row> {
    let steps = [p, q].map(rounding_step);
    let (coarse, step) = if steps[0] > steps[1] { (p, steps[0]) } else { (q, steps[1]) };
    let (mut counts, mut last, mut nearest) = (Vec::<Row>::new(), None, 0);
    for (x, row) in p.pooled(q) {
        while coarse.values.get(nearest + 1).is_some_and(|next| next - x < x - coarse.values[nearest]) {
            nearest += 1;
        }
        // The margin takes in a value halfway between two steps, whichever way it was rounded.
        let owner = ((x - coarse.values[nearest]).abs() <= 0.51 * step).then_some(nearest);
        match counts.last_mut().filter(|_| owner.is_some() && owner == last) {
            Some(sum) => *sum = [sum[0] + row[0], sum[1] + row[1]],
            None => counts.push(row),
        }
        last = owner;
    }
    counts
}

/// The median distance between neighbouring values that are both repeated, or 0 where most draws are not.
fn rounding_step(sample: Sample) -> f64 {
    if sample.total() < 2.0 * sample.values.len() as f64 {
        return 0.0;
    }
    let pairs = sample.values.windows(2).zip(sample.counts.windows(2));
    let mut steps: Vec<f64> =
        pairs.filter(|(_, counts)| counts[0].min(counts[1]) > 1.0).map(|(x, _)| x[1] - x[0]).collect();
    steps.sort_by(f64::total_cmp);
    steps.get(steps.len() / 2).copied().unwrap_or(0.0)
}
