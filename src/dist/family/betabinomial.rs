//! The beta-binomial distribution.

use super::beta::Beta;
use super::binomial::Binomial;
use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "betabinomial",
    aliases: &["betabinom"],
    summary: "the successes in n tries whose common chance is itself uncertain",
    formula: "C(n, x)·B(x + a, n − x + b)",
    grain: Grain::Integers,
    parameters: &[
        Parameter::count("n", 0.0),
        Parameter::new("a", Domain::POSITIVE, 0.1, 50.0).also(&["alpha"]),
        Parameter::new("b", Domain::POSITIVE, 0.1, 50.0).also(&["beta"]),
    ],
    presets: &[("spread out", &[20.0, 2.0, 3.0]), ("flat", &[10.0, 1.0, 1.0]), ("all or nothing", &[20.0, 0.4, 0.4])],
    fitting: Fitting::NON_NEGATIVE.kinked(),
    form: Form::ENTANGLED,
    law: |v| {
        Ok(Box::new(BetaBinomial {
            n: v[0],
            a: v[1],
            b: v[2],
            prior: BetaKernel::new(v[1], v[2]),
            chance: Beta::new(v[1], v[2]),
        }))
    },
};

struct BetaBinomial {
    n: f64,
    a: f64,
    b: f64,
    prior: BetaKernel,
    chance: Beta,
}

impl BetaBinomial {
    fn variance(&self) -> f64 {
        let total = self.a + self.b;
        self.n * (self.a / total) * (self.b / total) * (total + self.n) / (total + 1.0)
    }
}

/// The logarithm of the chance of so many successes and failures in any order, under a beta prior with these shapes.
///
/// Bayes' rule gives it as likelihood × prior / posterior at any chance; the posterior mean keeps all three tame.
pub fn ln_beta_binomial(successes: Wide, failures: Wide, [a, b]: [f64; 2], prior: &BetaKernel) -> Wide {
    let chance = Tails::from_masses(successes + a, failures + b);
    let excess = (failures * a - successes * b) / (successes + failures + a + b);
    let posterior = BetaKernel::new(successes + a, failures + b).ln_with_excess(chance.below, chance.above, Wide::ZERO);
    special::ln_binomial(successes, failures, chance, excess)
        + prior.ln_with_excess(chance.below, chance.above, -excess)
        - posterior
}

impl Law for BetaBinomial {
    fn support(&self) -> Vec<Interval> {
        vec![(0.0, self.n)]
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::bump(self.n * self.a / (self.a + self.b), self.variance().sqrt())
    }

    fn ln_density(&self, k: Point) -> Wide {
        ln_beta_binomial(k.wide(), -k.minus(self.n), [self.a, self.b], &self.prior)
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        let chance = self.chance.draw_sides(rng);
        let rarer = Binomial::new(self.n, chance.least().get()).draw(rng)?.get();
        Some((if chance.is_lower() { rarer } else { self.n - rarer }).into())
    }

    fn known(&self) -> Known {
        let (total, variance) = (self.a + self.b, self.variance());
        let skewness = (total + 2.0 * self.n) / (total + 2.0) * (self.b - self.a) / total / variance.sqrt();
        Known::new(&[], &[self.n * self.a / total, variance, skewness])
    }

    fn noise(&self, _: Point) -> f64 {
        f64::EPSILON * (32.0 + 4.0 * self.n.min(self.a + self.b).sqrt())
    }

    fn cost(&self) -> usize {
        12
    }
}
