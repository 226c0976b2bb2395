//! The multinomial distribution.
//!
//! Its mass is a binomial one for the tries that miss the likeliest outcome, times Poisson masses for how they fall.
//! Written so, nothing cancels at a huge n or at a tiny p.

use rand::RngExt;

use super::dirichlet::others;
use super::{Closed, Contest, Covariance, MultiLaw, Sampler, Shape, member, one_by_one};
use crate::dist::{Invalid, Rng};
use crate::numeric::decimal::shortest;
use crate::numeric::special::{ln_binomial, ln_poisson};
use crate::numeric::{Estimate, Noisy, ROUNDING, Tails};

/// The counts of each outcome in so many tries.
#[derive(Clone, Debug)]
pub struct Multinomial {
    /// The number of tries.
    pub n: f64,
    /// The chances, which sum to 1.
    pub p: Vec<f64>,
    /// One less each chance.
    rest: Vec<f64>,
    likeliest: usize,
}

fn binomial_draw(n: f64, p: f64, rng: &mut Rng) -> f64 {
    match rand_distr::Binomial::new(n as u64, p) {
        _ if n == 0.0 || p < 1e-300 => 0.0,
        Ok(plain) if n <= 1e7 => rng.sample(plain) as f64,
        _ => member("binomial", &[n, p]).draw(rng).get(),
    }
}

impl Multinomial {
    /// The member with chances in proportion to these weights.
    pub fn new(n: f64, weights: &[f64]) -> Result<Self, Invalid> {
        let total = Noisy::of(weights.iter().copied()).value;
        if total == 0.0 {
            return Err(Invalid::parameter("p", "must not be all 0"));
        }
        let p: Vec<f64> = weights.iter().map(|weight| weight / total).collect();
        let likeliest = (0..p.len()).max_by(|&i, &j| p[i].total_cmp(&p[j])).unwrap_or(0);
        Ok(Self { n, rest: others(&p), p, likeliest })
    }

    /// The chance of an outcome and of the rest, the smaller first.
    fn chance(&self, index: usize) -> [f64; 2] {
        [self.p[index].min(self.rest[index]), self.p[index].max(self.rest[index])]
    }

    /// The chance of missing the likeliest outcome, and of hitting it.
    fn misses(&self) -> [f64; 2] {
        [self.rest[self.likeliest], self.p[self.likeliest]]
    }

    fn lesser(&self) -> impl Iterator<Item = usize> {
        (0..self.p.len()).filter(|&index| index != self.likeliest)
    }

    fn binomial_surprisal(&self, count: f64, [p, rest]: [f64; 2]) -> f64 {
        let chance = Tails::from_masses(p.into(), rest.into());
        -ln_binomial(count.into(), (self.n - count).into(), chance, self.n.mul_add(p, -count).into()).get()
    }

    fn poisson_surprisal(&self, count: f64, p: f64) -> f64 {
        if count == 0.0 {
            self.n * p
        } else {
            -ln_poisson(count.into(), (self.n * p).into(), self.n.mul_add(p, -count).into()).get()
        }
    }

    /// The mean of a smooth function of a binomial count. A wide bell needs only a few counts in each sd.
    fn mean_over(&self, chance: [f64; 2], function: impl Fn(f64) -> f64) -> Noisy {
        let (mean, sd) = (self.n * chance[0], (self.n * chance[0] * chance[1]).sqrt());
        if mean == 0.0 {
            return Noisy::default();
        }
        let (reach, stride) = (10.0 * sd + 20.0, (sd / 4.0).floor().max(1.0));
        let (low, high) = ((mean - reach).floor().max(0.0), (mean + reach).min(self.n));
        let counts = (0..=((high - low) / stride) as u32).map(|step| low + f64::from(step) * stride);
        let total = Noisy::of(counts.map(|k| stride * (-self.binomial_surprisal(k, chance)).exp() * function(k)));
        total.widened(total.value * ROUNDING * (16.0 + mean.ln().abs()))
    }

    fn binomial_entropy(&self, chance: [f64; 2]) -> Noisy {
        self.mean_over(chance, |count| self.binomial_surprisal(count, chance))
    }

    /// Every value, if there are at most so many.
    pub fn outcomes(&self, most: usize) -> Option<Vec<Vec<f64>>> {
        let count = (1..self.p.len()).fold(1.0, |count, k| count * (self.n + k as f64) / k as f64);
        (count <= most as f64).then_some(())?;
        let (mut all, mut counts, last) = (Vec::new(), vec![0.0; self.p.len()], self.p.len() - 1);
        counts[0] = self.n;
        loop {
            all.push(counts.clone());
            let Some(first) = counts[..last].iter().position(|&count| count > 0.0) else { return Some(all) };
            let moved = std::mem::take(&mut counts[first]);
            counts[first + 1] += 1.0;
            counts[0] = moved - 1.0;
        }
    }

    fn draw(&self, rng: &mut Rng, counts: &mut [f64], after: &[f64]) {
        let mut left = self.n;
        for index in self.lesser() {
            counts[index] = binomial_draw(left, self.p[index] / (self.p[index] + after[index]), rng);
            left -= counts[index];
        }
        counts[self.likeliest] = left;
    }

    /// Its draws, as log mass ratios against another with the same n.
    pub fn contest<'a>(&'a self, other: &'a Self) -> Contest<'a> {
        let sampler = self.sampler();
        Box::new(move |rng| {
            let mut counts = vec![0.0; self.p.len()];
            sampler(rng, &mut counts);
            let [own, other] = [self, other].map(|law| law.surprisal(&counts).map_or(f64::INFINITY, |own| own.value));
            other - own
        })
    }
}

impl MultiLaw for Multinomial {
    fn shape(&self) -> Shape {
        Shape::Vector(self.p.len())
    }

    fn entropy(&self) -> Noisy {
        let poisson = |chance: [f64; 2]| self.mean_over(chance, |count| self.poisson_surprisal(count, chance[0]));
        let lesser: Noisy = self.lesser().map(|index| poisson(self.chance(index))).sum();
        self.binomial_entropy(self.misses()) + lesser - poisson(self.misses())
    }

    fn mean(&self) -> Closed<Vec<f64>> {
        Ok(self.p.iter().map(|p| self.n * p).collect())
    }

    fn covariance(&self) -> Closed<Covariance<'_>> {
        Ok(Box::new(|i, j| self.n * self.p[i] * if i == j { self.rest[i] } else { -self.p[j] }))
    }

    fn total_correlation(&self) -> Closed {
        Ok((0..self.p.len()).map(|index| self.binomial_entropy(self.chance(index))).sum::<Noisy>() - self.entropy())
    }

    fn surprisal(&self, x: &[f64]) -> Closed {
        let total: f64 = x.iter().sum();
        if x.iter().any(|count| *count < 0.0 || count.fract() != 0.0) {
            return Err(Estimate::infinite("counts are whole numbers of at least 0"));
        } else if total != self.n {
            return Err(Estimate::infinite(format!("the counts sum to {}, not to n", shortest(total))));
        } else if let Some(index) = (0..x.len()).find(|&index| x[index] > 0.0 && self.p[index] == 0.0) {
            return Err(Estimate::infinite(format!("outcome {} has no chance", index + 1)));
        }
        let (missed, misses) = (self.n - x[self.likeliest], self.misses());
        if misses[0] == 0.0 || self.n == 0.0 {
            return Ok(Noisy::default());
        }
        let lesser = self.lesser().map(|index| self.poisson_surprisal(x[index], self.p[index]));
        let whole = [self.binomial_surprisal(missed, misses), -self.poisson_surprisal(missed, misses[0])];
        let stray: f64 = x.iter().zip(&self.p).map(|(count, p)| (count - self.n * p).abs()).sum();
        Ok(Noisy::of(lesser.chain(whole)).widened(ROUNDING * stray))
    }

    fn sampler(&self) -> Sampler<'_> {
        // The chance that is left after each outcome, the likeliest coming last.
        let (mut after, mut left) = (vec![0.0; self.p.len()], self.p[self.likeliest]);
        for index in self.lesser().collect::<Vec<_>>().into_iter().rev() {
            after[index] = left;
            left += self.p[index];
        }
        one_by_one(self.p.len(), move |rng, counts| self.draw(rng, counts, &after))
    }
}
