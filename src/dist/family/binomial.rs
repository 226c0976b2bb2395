//! The binomial distribution.

use super::prelude::*;
use super::variates::{Rejection, ratio_of_uniforms};

pub const FAMILY: Family = Family {
    name: "binomial",
    aliases: &["binom"],
    summary: "the successes in n independent tries",
    formula: "C(n, x)·p^x·(1 − p)^(n − x)",
    grain: Grain::Integers,
    parameters: &[
        Parameter::count("n", 0.0).also(&["trials", "size"]),
        Parameter::new("p", Domain::Probability, 0.0, 1.0).also(&["prob"]),
    ],
    presets: &[("twenty tries", &[20.0, 0.3]), ("fair coins", &[10.0, 0.5]), ("nearly Poisson", &[100.0, 0.03])],
    fitting: Fitting::NON_NEGATIVE.kinked().by(|data, _| likeliest(data).map(|(n, _)| vec![n, data.mean() / n])),
    form: Form::Exponential(&FORM),
    law: |v| Ok(Box::new(Binomial::new(v[0], v[1]))),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::new("x", |x| x, "log(p/(1 − p))")],
    base: "C(n, x)",
    partition: "n·log(1 + exp(η))",
    held: Some(0),
    coordinates: |v| coordinates(v[0], v[1]),
    from_natural,
    from_moments: |moments, n| Ok(vec![moments[0] / n]),
};

pub fn coordinates(n: f64, p: f64) -> Coordinates {
    let natural = if p < 0.25 { (p / (1.0 - p)).ln() } else { ((2.0 * p - 1.0) / (1.0 - p)).ln_1p() };
    Coordinates::one(natural, -n * (-p).ln_1p(), n * p, n * p * (1.0 - p))
}

pub fn from_natural(natural: &[f64]) -> Vec<f64> {
    vec![1.0 / (1.0 + (-natural[0]).exp())]
}

/// KL between single tries with these chances.
pub fn kl_of_one_try(p: f64, q: f64) -> Wide {
    deviance(p.into(), q.into(), (q - p).into()) + deviance((1.0 - p).into(), (1.0 - q).into(), (p - q).into())
}

/// In n and p.
static FORMS: PairForms = PairForms {
    kl: |[n, p], [_, q]| Some(kl_of_one_try(p, q) * n),
    blend: Some(|[n, p], [_, q], alpha| {
        let log_odds = |chance: f64| Tails::from_below(chance).log_odds();
        [n, 1.0 / (1.0 + (-alpha * log_odds(p) - (1.0 - alpha) * log_odds(q)).exp())]
    }),
};

pub struct Binomial {
    n: f64,
    p: f64,
    /// It counts the rarer of success and failure.
    wide: Option<Rejection>,
    plain: Option<rand_distr::Binomial>,
}

impl Binomial {
    pub fn new(n: f64, p: f64) -> Self {
        let wide = Rejection::new(n * p.min(1.0 - p), p.min(1.0 - p));
        Self { n, p, wide, plain: (n <= 1e7).then(|| rand_distr::Binomial::new(n as u64, p).ok()).flatten() }
    }

    fn range(&self) -> Interval {
        (if self.p == 1.0 { self.n } else { 0.0 }, if self.p == 0.0 { 0.0 } else { self.n })
    }

    fn variance(&self) -> f64 {
        self.n * self.p * (1.0 - self.p)
    }
}

impl Law for Binomial {
    fn support(&self) -> Vec<Interval> {
        vec![self.range()]
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::bump(self.n * self.p, self.variance().sqrt())
    }

    fn ln_density(&self, k: Point) -> Wide {
        let excess = Wide::new(self.n.mul_add(self.p, -k.anchor)) - k.offset;
        special::ln_binomial(k.wide(), -k.minus(self.n), Tails::from_below(self.p), excess)
    }

    fn tails(&self, k: Point) -> Option<Tails> {
        let tails =
            || special::beta_tails(k.minus(-1.0).get(), -k.minus(self.n).get(), Tails::from_below(self.p)).flipped();
        (self.variance() < 1e9).then(tails)
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        let successes = |k: f64| if self.p > 0.5 { self.n - k } else { k };
        let ln_mass = |k: f64| match (0.0..=self.n).contains(&k) {
            true => self.ln_density(successes(k).into()).get(),
            false => f64::NEG_INFINITY,
        };
        Some(Point::from(match (&self.wide, self.plain) {
            (Some(wide), _) => successes(wide.draw(ln_mass, rng)),
            (_, Some(plain)) => rng.sample(plain) as f64,
            _ => ratio_of_uniforms(self, self.range(), self.n * self.p, self.variance(), rng),
        }))
    }

    fn known(&self) -> Known {
        let (n, p, variance) = (self.n, self.p, self.variance());
        let moments = [n * p, variance, (1.0 - 2.0 * p) / variance.sqrt(), (1.0 - 6.0 * p * (1.0 - p)) / variance];
        Known::new(&[], &moments).mode(((n + 1.0) * p).floor().min(n)).twin(&FORMS, ("n", n), [n, p])
    }

    fn cost(&self) -> usize {
        4
    }
}

/// The likeliest number of trials, and the mean log-likelihood there.
pub fn likeliest(data: Sample) -> Result<(f64, f64), Invalid> {
    let mean = if data.greatest() == 0.0 { 0.0 } else { fitting::dispersed(data, false)? };
    let height = |n: f64| {
        let law = Binomial::new(n, mean / n);
        if mean == 0.0 || mean == n { 0.0 } else { data.mean_of(|x| law.ln_density(x.into()).get()) }
    };
    let best = solve::best_whole_from(height, data.greatest().max(1.0));
    if best.0.is_finite() { Ok(best) } else { Err(fitting::no_maximum("it tends to a Poisson as n grows")) }
}
