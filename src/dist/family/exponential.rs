//! The exponential distribution.

use rand_distr::Exp1;

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "exponential",
    aliases: &["expon"],
    summary: "the wait for a memoryless event; the most entropy for a given mean",
    formula: "exp(−rate·x)",
    grain: Grain::Continuous,
    parameters: &[Parameter::positive("rate").also(&["lambda"]).or_from(&["scale", "mean"], f64::recip)],
    presets: &[("unit", &[1.0]), ("slow", &[0.25]), ("fast", &[4.0])],
    fitting: Fitting::NON_NEGATIVE.by(|data, _| Ok(vec![1.0 / data.mean()])),
    form: Form::Exponential(&FORM),
    law: |v| Ok(Box::new(Exponential { rate: v[0], ln_rate: v[0].ln() })),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::falling("x", |x| x, "−rate")],
    base: "1",
    partition: "−log(−η)",
    held: None,
    coordinates: |v| Coordinates::one(-v[0], -v[0].ln(), 1.0 / v[0], v[0].powi(-2)),
    from_natural: |natural| vec![-natural[0]],
    from_moments: |moments, _| Ok(vec![1.0 / moments[0]]),
};

struct Exponential {
    rate: f64,
    ln_rate: f64,
}

impl Law for Exponential {
    fn support(&self) -> Vec<Interval> {
        vec![POSITIVE]
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::bump(0.0, 2.0 / self.rate)
    }

    fn ln_density(&self, x: Point) -> Wide {
        x.wide() * -self.rate + self.ln_rate
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        Some(path.clone() * -self.rate)
    }

    fn tails(&self, x: Point) -> Option<Tails> {
        Some(Tails::from_ln_above(x.wide() * -self.rate))
    }

    fn quantile(&self, level: Tails) -> Option<Point> {
        Some((-level.ln_above() / self.rate).into())
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        Some((Wide::new(rng.sample(Exp1)) / self.rate).into())
    }

    fn known(&self) -> Known {
        super::gamma::Gamma::new(1.0, self.rate).known()
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        vec![(order - 1.0) * self.ln_rate, -order.ln()]
    }
}
