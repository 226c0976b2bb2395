//! Zipf's distribution.

use super::prelude::*;
use crate::dist::Curve;
use crate::numeric::quadrature::Mesh;

pub const FAMILY: Family = Family {
    name: "zipf",
    aliases: &["zipfian"],
    summary: "frequency by rank among n items: words, web pages",
    formula: "x^(−s) for x = 1 … n",
    grain: Grain::Integers,
    parameters: &[Parameter::new("s", Domain::NonNegative, 0.0, 4.0), Parameter::count("n", 1.0)],
    presets: &[("thirty words", &[1.0, 30.0]), ("a vocabulary", &[1.0, 10000.0]), ("steep", &[2.0, 30.0])],
    fitting: Fitting::within(1.0, f64::INFINITY).kinked().by(likeliest),
    form: Form::Exponential(&FORM),
    law: |v| Ok(Box::new(Zipf::new(v[0], v[1]))),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::new("log x", f64::ln, "−s")],
    base: "1",
    partition: "log Σ k^η over k = 1 … n",
    held: Some(1),
    coordinates: |v| coordinates(v[0], v[1]),
    from_natural: |natural| vec![-natural[0] + 0.0],
    from_moments: |moments, n| with_mean_log(moments[0], 0.0, n),
};

/// The moments of log x have no closed form, and are summed.
pub fn coordinates(s: f64, n: f64) -> Coordinates {
    let curve = Curve::new(Box::new(Zipf::new(s, n)), Grain::Integers);
    let mut mesh = Mesh::new(&curve.track().spans(0), Budget::default(), |_, x| (curve.term(x), x.wide().ln()));
    let mut moment = |centre: f64, power: f64| {
        let sum = mesh.integrate_within(1e-13, |&(term, ln)| term.times((ln - centre).powf(power), Wide::ZERO));
        sum.estimate().parts().map_or((f64::NAN, 0.0), |(value, error)| (value.get(), (error / value).get().max(0.0)))
    };
    let (mean, mean_error) = moment(0.0, 1.0);
    let (variance, error) = moment(mean, 2.0);
    let partition = special::power_sum(s, Wide::new(2.0), Wide::new(n + 1.0)).ln_1p().get();
    Coordinates { error: error.max(mean_error), ..Coordinates::one(-s + 0.0, partition, mean, variance) }
}

/// The exponent above `least` that gives this mean of log x.
pub fn with_mean_log(mean_log: f64, least: f64, n: f64) -> Result<Vec<f64>, Invalid> {
    Ok(vec![least + fitting::positive_root(|excess| coordinates(least + excess, n).moments[0] - mean_log, 1.0)?])
}

/// The power law on 1 … n, where n may be infinite.
pub struct Zipf {
    s: f64,
    n: f64,
    ln_total: Wide,
}

impl Zipf {
    pub fn new(s: f64, n: f64) -> Self {
        let rest = if n > 1.0 { special::power_sum(s, 2.0.into(), (n + 1.0).into()) } else { Wide::ZERO };
        Self { s, n, ln_total: rest.ln_1p() }
    }
}

impl Law for Zipf {
    fn support(&self) -> Vec<Interval> {
        vec![(1.0, self.n)]
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::bump(1.0, 16.0)
    }

    fn ln_density(&self, k: Point) -> Wide {
        k.wide().ln() * -self.s - self.ln_total
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        Some(path.clone().ln() * -self.s)
    }

    fn tails(&self, k: Point) -> Option<Tails> {
        let next = k.minus(-1.0);
        Some(Tails::from_masses(
            special::power_sum(self.s, Wide::ONE, next),
            special::power_sum(self.s, next, (self.n + 1.0).into()),
        ))
    }

    /// Rejection under x⁻ˢ, whose area over each unit cell is at least the mass at its centre. Outcome 1 is set apart.
    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        let power = 1.0 - self.s;
        // The area under x⁻ˢ from x to x·exp(ln_ratio), over x¹⁻ˢ.
        let area = |ln_ratio: f64| if power == 0.0 { ln_ratio } else { (power * ln_ratio).exp_m1() / power };
        let (start, reach) = (1.5f64.powf(power), area(((self.n + 0.5) / 1.5).ln()));
        loop {
            let beyond = draw_level(rng).below.get() * (1.0 + start * reach) - 1.0;
            if beyond <= 0.0 {
                return Some(1.0.into());
            }
            let ln_ratio = if power == 0.0 { beyond / start } else { (power * beyond / start).ln_1p() / power };
            let x = Wide::from_ln(ln_ratio) * 1.5;
            if x > Wide::new(1e18) && x.is_finite() {
                return Some(x.into());
            }
            let k = x.get().round();
            let cell = || (k - 0.5) * (-self.s * (-0.5 / k).ln_1p()).exp() * area((k - 0.5).recip().ln_1p());
            // The height at a cell's left edge bounds its area, which settles most draws without a logarithm.
            let accepts = |level: f64| level <= 1.0 - self.s.max(1.0) * 0.5 / k || level * cell() <= 1.0;
            if k <= self.n && accepts(rng.random()) {
                return Some(k.into());
            }
        }
    }

    fn known(&self) -> Known {
        let mean = special::power_sum(self.s - 1.0, Wide::ONE, (self.n + 1.0).into()) / self.ln_total.exp();
        let moments: &[f64] = if self.s >= 1.0 { &[mean.get()] } else { &[] };
        Known::new(&[], moments).mode(1.0)
    }
}

fn likeliest(data: Sample, _: &Budget) -> Result<Vec<f64>, Invalid> {
    let (n, mean_log) = (data.greatest(), data.mean_of(f64::ln));
    if n == 1.0 || mean_log >= ln_gamma(n + 1.0) / n {
        return Ok(vec![0.0, n]);
    }
    // The mean of ln X is the slope of −ln Σk⁻ˢ in s.
    let ln_sum = |s: f64| special::power_sum(s, Wide::ONE, Wide::new(n + 1.0)).ln_abs();
    let step = 1e-4 / n.ln();
    let score = |s: f64| (ln_sum(s - step) - ln_sum(s + step)) / (2.0 * step) - mean_log;
    Ok(vec![fitting::positive_root(score, 1.0)?, n])
}
