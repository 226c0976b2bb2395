//! The log-normal distribution.

use rand_distr::StandardNormal;

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "lognormal",
    aliases: &["lognorm"],
    summary: "products of many small effects: incomes, file sizes, latencies",
    formula: "exp(−(log x − mu)²/(2·sigma²))/x",
    grain: Grain::Continuous,
    parameters: &[
        Parameter::new("mu", Domain::Real, -3.0, 3.0).also(&["meanlog"]),
        Parameter::new("sigma", Domain::POSITIVE, 0.05, 3.0).also(&["sdlog"]),
    ],
    presets: &[("skewed", &[0.0, 0.5]), ("nearly normal", &[1.0, 0.1]), ("long tail", &[0.0, 1.5])],
    fitting: Fitting::POSITIVE.by(|data, _| {
        let logs: Vec<f64> = data.values.iter().map(|x| x.ln()).collect();
        let logs = Sample { values: &logs, ..data };
        Ok(vec![logs.mean(), logs.deviation(logs.mean())])
    }),
    form: Form::Exponential(&FORM),
    law: |v| Ok(Box::new(LogNormal { mu: v[0], sigma: v[1], ln_norm: LN_SQRT_TAU + v[1].ln() })),
};

const FORM: Canonical = Canonical {
    statistics: &[
        Statistic::new("log x", f64::ln, "mu/sigma²"),
        Statistic::falling("log² x", |x| x.ln().powi(2), "−1/(2·sigma²)"),
    ],
    base: "1/(x·√(2π))",
    partition: "−η₁²/(4η₂) − ½·log(−2η₂)",
    held: None,
    coordinates: super::normal::coordinates,
    from_natural: super::normal::from_natural,
    from_moments: super::normal::from_moments,
};

struct LogNormal {
    mu: f64,
    sigma: f64,
    ln_norm: f64,
}

impl LogNormal {
    fn of_log<R: Real>(&self, ln_x: R, gap: R) -> R {
        (gap / self.sigma).squared() * -0.5 - ln_x - self.ln_norm
    }

    fn place(&self, z: f64) -> Point {
        Point::new(self.mu, self.sigma * z).exp()
    }
}

impl Law for LogNormal {
    fn support(&self) -> Vec<Interval> {
        vec![POSITIVE]
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::log_bump(self.mu, self.sigma)
    }

    fn ln_density(&self, x: Point) -> Wide {
        let ln_x = x.ln();
        self.of_log(ln_x.wide(), ln_x.minus(self.mu))
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        let ln_x = path.clone().ln();
        Some(self.of_log(ln_x.clone(), ln_x - self.mu))
    }

    fn tails(&self, x: Point) -> Option<Tails> {
        Some(special::normal_tails(x.ln().minus(self.mu) / self.sigma))
    }

    fn quantile(&self, level: Tails) -> Option<Point> {
        Some(self.place(special::normal_quantile(level)))
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        Some(Wide::from_ln(self.mu + self.sigma * rng.sample::<f64, _>(StandardNormal)).into())
    }

    fn known(&self) -> Known {
        let square = self.sigma * self.sigma;
        let (mean, spread) = (Wide::from_ln(self.mu + square / 2.0), Wide::new(self.sigma).squared().exp_m1());
        let kurtosis = spread * (spread * (spread * (spread + 6.0) + 15.0) + 16.0);
        let moments = [mean, mean.squared() * spread, (spread + 3.0) * spread.powf(0.5), kurtosis].map(Some);
        let known = Known { moments, ..Known::new(&[self.mu, 0.5, self.ln_norm], &[]) };
        known.mode(self.place(-self.sigma)).varentropy(&[0.5, square]).twin(
            &super::normal::FORMS,
            ("log x", 0.0),
            [self.mu, self.sigma],
        )
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        let rest = 1.0 - order;
        vec![rest * self.ln_norm, -0.5 * order.ln(), rest * self.mu, (rest * self.sigma).powi(2) / (2.0 * order)]
    }

    fn noise(&self, x: Point) -> f64 {
        if self.mu.abs() < 4.0 * self.sigma {
            return 0.0;
        }
        let z = (x.ln().minus(self.mu) / self.sigma).get().abs().min(1e100);
        f64::EPSILON * self.mu.abs() / self.sigma * (z + 1.0)
    }
}
