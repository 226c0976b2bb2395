//! The beta distribution.

use super::prelude::*;
use super::variates::GammaVariate;

pub const FAMILY: Family = Family {
    name: "beta",
    aliases: &[],
    summary: "an unknown probability, after a − 1 successes and b − 1 failures",
    formula: "x^(a − 1)·(1 − x)^(b − 1) from 0 to 1",
    grain: Grain::Continuous,
    parameters: &[
        Parameter::new("a", Domain::POSITIVE, 0.1, 50.0).also(&["alpha"]),
        Parameter::new("b", Domain::POSITIVE, 0.1, 50.0).also(&["beta"]),
    ],
    presets: &[
        ("skewed", &[2.0, 5.0]),
        ("flat", &[1.0, 1.0]),
        ("Jeffreys prior", &[0.5, 0.5]),
        ("confident", &[30.0, 30.0]),
    ],
    fitting: Fitting::within(0.0, 1.0).open().by(|data, _| with_mean_logs(&data.means(|x| [x.ln(), (-x).ln_1p()]))),
    form: Form::Exponential(&FORM),
    law: |v| Ok(Box::new(Beta::new(v[0], v[1]))),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::new("log x", f64::ln, "a − 1"), Statistic::new("log(1 − x)", |x| (-x).ln_1p(), "b − 1")],
    base: "1",
    partition: "log B(η₁ + 1, η₂ + 1)",
    held: None,
    coordinates: |v| {
        let ((mean_a, spread_a), (mean_b, spread_b)) = (log_moments(v[0], v[1]), log_moments(v[1], v[0]));
        let fisher = [spread_a, -trigamma(v[0] + v[1]), spread_b];
        Coordinates::two([v[0] - 1.0, v[1] - 1.0], special::ln_beta(v[0], v[1]), [mean_a, mean_b], fisher)
    },
    from_natural: |natural| vec![natural[0] + 1.0, natural[1] + 1.0],
    from_moments: |moments, _| with_mean_logs(moments),
};

/// The mean and the variance of log x: ψ(a) − ψ(a + b) and ψ′(a) − ψ′(a + b), which keep their digits for a small b.
fn log_moments(a: f64, b: f64) -> (f64, f64) {
    let fall = |x: f64, power: i32| -x.powi(-power) * (-f64::from(power) * (b / x).ln_1p()).exp_m1();
    let steps = (30.0 - a).ceil().max(0.0);
    let near: f64 = (0..steps as u8).map(|step| fall(a + f64::from(step), 2)).sum();
    let series = [(1, 1.0), (2, 0.5), (3, 1.0 / 6.0), (5, -1.0 / 30.0), (7, 1.0 / 42.0), (9, -1.0 / 30.0)];
    let far: f64 = series.iter().map(|&(power, factor)| factor * fall(a + steps, power)).sum();
    (-crate::numeric::stirling::digamma_rise(a, b).value, near + far)
}

/// In a and b.
pub static FORMS: PairForms = PairForms {
    kl: |[a, b], [c, d]| {
        let logs = [c, d, a + b].map(ln_gamma).into_iter().chain([a, b, c + d].map(|x| -ln_gamma(x)));
        let slopes = [(a - c) * digamma(a), (b - d) * digamma(b), (c - a + (d - b)) * digamma(a + b)];
        // ln Γ has an absolute error near its zeros, which the unit stands for.
        stable_sum(&logs.chain(slopes).chain([0.1, -0.1]).collect::<Vec<_>>())
    },
    blend: Some(super::gamma::straight_blend),
};

pub struct Beta {
    a: f64,
    b: f64,
    kernel: BetaKernel,
    ln_norm: f64,
    variates: [GammaVariate; 2],
}

impl Beta {
    pub fn new(a: f64, b: f64) -> Self {
        Self {
            a,
            b,
            kernel: BetaKernel::new(a, b),
            ln_norm: special::ln_beta(a, b),
            variates: [a, b].map(GammaVariate::new),
        }
    }

    /// A draw and its complement, each to full precision.
    pub fn draw_sides(&self, rng: &mut Rng) -> Tails {
        Tails::from_masses(self.variates[0].draw(rng), self.variates[1].draw(rng))
    }

    fn sides(x: Point) -> Tails {
        Tails { below: x.wide(), above: -x.minus(1.0) }
    }

    /// A place given with its complement, held as a distance from the nearer end.
    fn place(sides: Tails) -> Point {
        if sides.is_lower() { sides.below.into() } else { Point::new(1.0, -sides.above) }
    }
}

impl Law for Beta {
    fn support(&self) -> Vec<Interval> {
        vec![(0.0, 1.0)]
    }

    fn landmarks(&self) -> Landmarks {
        let total = self.a + self.b;
        let (near, sd) = (
            self.a.min(self.b).max(1.0) / (total + 1.0),
            (self.a / total * (self.b / total)).sqrt() / (total + 1.0).sqrt(),
        );
        let bump = Landmarks::bump(near, sd.max(0.5 / (total + 1.0)));
        if self.a <= self.b { bump } else { bump.mapped(|x| -x + 1.0) }
    }

    fn ln_density(&self, x: Point) -> Wide {
        let Tails { below: p, above: q } = Self::sides(x);
        let (a, b, total) = (self.a, self.b, self.a + self.b);
        if total < 8.0 {
            return p.ln() * (a - 1.0) + q.ln() * (b - 1.0) - self.ln_norm;
        }
        let rounding = a.min(b) - (total - a.max(b));
        let excess = if a <= b {
            x.scaled_minus(total, a) + p * rounding
        } else {
            -((-x + 1.0).scaled_minus(total, b) + q * rounding)
        };
        self.kernel.ln_with_excess(p, q, excess) - (p * q).ln()
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        Some(path.clone().ln() * (self.a - 1.0) + (-path.clone()).ln_1p() * (self.b - 1.0))
    }

    fn tails(&self, x: Point) -> Option<Tails> {
        Some(special::beta_tails(self.a, self.b, Self::sides(x)))
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        Some(Self::place(self.draw_sides(rng)))
    }

    fn fill(&self, rng: &mut Rng, draws: &mut [f64]) -> bool {
        let plain = |rng: &mut Rng| {
            let (a, b) = (self.variates[0].plain(rng), self.variates[1].plain(rng));
            let (below, above) = (a / (a + b), b / (a + b));
            Some(std::hint::select_unpredictable(below < above, below, 1.0 - above))
        };
        match self.variates.iter().all(GammaVariate::is_plain) {
            true => fill_from(rng, draws, plain),
            false => fill_from(rng, draws, |rng| self.draw(rng).map(Point::get)),
        }
    }

    fn known(&self) -> Known {
        let (a, b, total) = (self.a, self.b, self.a + self.b);
        let (spread, tilt) = (a / total * (b / total), (b - a) / total);
        let shrink = (total + 1.0) / (total + 2.0);
        let skewness = 2.0 * tilt * shrink / (spread * (total + 1.0)).sqrt();
        let moments =
            [a / total, spread / (total + 1.0), skewness, 6.0 * (tilt * tilt * shrink / spread - 1.0) / (total + 3.0)];
        let entropy = [self.ln_norm, (1.0 - a) * digamma(a), (1.0 - b) * digamma(b), (total - 2.0) * digamma(total)];
        let spreads = [
            (a - 1.0).powi(2) * trigamma(a),
            (b - 1.0).powi(2) * trigamma(b),
            -(total - 2.0).powi(2) * trigamma(total),
        ];
        let mode =
            if total > 2.0 { Self::place(Tails::from_masses((a - 1.0).into(), (b - 1.0).into())) } else { 0.5.into() };
        let known = Known { dips: a < 1.0 && b < 1.0, ..Known::new(&entropy, &moments) };
        known.mode(mode).varentropy(&spreads).twin(&FORMS, ("x", 0.0), [a, b])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        let [a, b] = [self.a, self.b].map(|shape| order * (shape - 1.0) + 1.0);
        let own = [self.a, self.b].map(|shape| -order * ln_gamma(shape));
        vec![ln_gamma(a), ln_gamma(b), -ln_gamma(a + b), own[0], own[1], order * ln_gamma(self.a + self.b)]
    }

    fn noise(&self, x: Point) -> f64 {
        let Tails { below, above } = Self::sides(x);
        if self.a + self.b < 8.0 { 0.0 } else { crate::dist::rounding_of((below * above).ln()) }
    }
}

/// Given a + b, the two likelihood equations give a and b, which then have to add up.
/// The shapes that give these means of log x and of log(1 − x).
fn with_mean_logs(logs: &[f64]) -> Result<Vec<f64>, Invalid> {
    let shapes = |sum: f64| logs.iter().map(move |log| fitting::inverse_digamma(digamma(sum) + log));
    let excess = |sum: f64| shapes(sum).sum::<Result<f64, _>>().map_or(f64::NAN, |found| found / sum - 1.0);
    shapes(fitting::positive_root(excess, 2.0)?).collect()
}
