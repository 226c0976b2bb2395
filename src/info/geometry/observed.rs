//! The distances between two sets of observed numbers, in passes over their sorted values and nothing more.

use super::blur::Blur;
use crate::dist::Sample;
use crate::numeric::{Budget, Estimate, Wide, decimal, solve};

/// Two samples, each standing for its observed frequencies.
#[derive(Clone, Copy)]
pub struct Observed<'a> {
    sides: [Sample<'a>; 2],
    totals: [f64; 2],
}

impl<'a> Observed<'a> {
    /// Neither may be empty.
    pub fn new(p: Sample<'a>, q: Sample<'a>) -> Self {
        Self { sides: [p, q], totals: [p.total(), q.total()] }
    }

    /// Every value of both in order, with P's share of it less Q's, times both totals. Counts keep that exact.
    fn differences(self) -> impl Iterator<Item = (f64, f64)> + 'a {
        self.sides[0].pooled(self.sides[1]).map(move |(x, [p, q])| (x, p * self.totals[1] - q * self.totals[0]))
    }

    /// The Kolmogorov–Smirnov distance and W₁: the greatest height and the area between the cdfs.
    pub fn gap(self) -> [Estimate; 2] {
        let (mut gap, mut last, mut widest, mut area, mut run) = (0.0f64, 0.0, 0.0f64, 0.0, 0.0);
        for (index, (x, step)) in self.differences().enumerate() {
            run += gap.abs() * (x / 2.0 - last / 2.0);
            (gap, last) = (gap + step, x);
            widest = widest.max(gap.abs());
            // Summing in runs keeps the rounding of millions of terms from piling up.
            if index % 1024 == 0 {
                area += std::mem::take(&mut run);
            }
        }
        [Wide::new(widest), Wide::new(area + run) * 2.0]
            .map(|value| Estimate::exact(value / (self.totals[0] * self.totals[1])))
    }

    /// W₂.
    pub fn wasserstein2(self) -> Estimate {
        let [mut p, mut q] =
            [0, 1].map(|side| self.sides[side].entries().map(move |(x, count)| (x, count * self.totals[1 - side])));
        let (mut from, mut to, mut cost) = (p.next(), q.next(), Wide::ZERO);
        while let Some(((x, supply), (y, demand))) = from.zip(to) {
            let moved = supply.min(demand);
            cost = cost + (Wide::new(x) - y) * (Wide::new(x) - y) * moved;
            from = if supply > moved { Some((x, supply - moved)) } else { p.next() };
            to = if demand > moved { Some((y, demand - moved)) } else { q.next() };
        }
        Estimate::exact(crate::numeric::Real::powf(cost / (self.totals[0] * self.totals[1]), 0.5))
    }

    /// The maximum mean discrepancy under a kernel of width `h`.
    pub fn mmd(self, h: f64) -> Estimate {
        let (mut blur, mut last, scale) = (Blur::default(), f64::NEG_INFINITY, self.totals[0] * self.totals[1]);
        let mut origin = 0.0;
        for (x, weight) in self.differences() {
            if blur.starts_afresh((x - last) / h) {
                origin = x;
            }
            blur.add((x - origin) / h, weight / scale);
            last = x;
        }
        Estimate::exact(blur.energy().sqrt())
    }

    /// The median distance between two independent draws of (P + Q)/2, or 1 where that is 0.
    pub fn median_distance(self, budget: &Budget) -> Estimate {
        let pooled = self.sides[0].pooled(self.sides[1]);
        let (places, masses): (Vec<f64>, Vec<f64>) =
            pooled.map(|(x, [p, q])| (x, (p / self.totals[0] + q / self.totals[1]) / 2.0)).unzip();
        let mut beyond = vec![0.0; places.len() + 1];
        (0..places.len()).rev().for_each(|index| beyond[index] = beyond[index + 1] + masses[index]);
        // Exactly a half counts as reached, whichever way the sum was rounded.
        let excess = |h: f64| {
            let mut far = 0;
            let apart = places.iter().zip(&masses).map(|(x, mass)| {
                far += places[far..].iter().take_while(|&&y| y - x <= h).count();
                mass * beyond[far]
            });
            if budget.is_cancelled() { 0.0 } else { 2.0 * apart.sum::<f64>() - 0.5 - 1e-14 }
        };
        let at_zero = excess(0.0);
        if at_zero <= 0.0 {
            return Estimate::exact(1.0);
        }
        // Three quarters of the mass lie within this of each other, so over half of the pairs do.
        let place = |level: f64| places[beyond[1..].partition_point(|&rest| rest > level).min(places.len() - 1)];
        let reach = Some(place(0.12) - place(0.88))
            .filter(|&reach| reach > 0.0)
            .unwrap_or(places[places.len() - 1] - places[0])
            .min(f64::MAX);
        // Among millions of distances the steps are too fine to be worth finding one by one.
        let share = if places.len() > 10_000 { 1e-9 } else { 0.0 };
        let h = solve::root(excess, (0.0, at_zero), (reach, excess(reach)), reach * share);
        Estimate::exact(decimal::rounded(h, 12)).widened((reach * share).into())
    }
}
