//! The inverse gamma distribution.

use super::gamma::{self, Gamma};
use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "invgamma",
    aliases: &["inversegamma"],
    summary: "one over a gamma variable: the conjugate prior for a variance",
    formula: "x^(−shape − 1)·exp(−scale/x)",
    grain: Grain::Continuous,
    parameters: &[
        Parameter::new("shape", Domain::POSITIVE, 0.2, 50.0).also(&["alpha"]),
        Parameter::positive("scale").also(&["beta"]),
    ],
    presets: &[("mean of 1", &[3.0, 2.0]), ("no mean", &[1.0, 1.0]), ("concentrated", &[20.0, 19.0])],
    fitting: Fitting::POSITIVE.by(|data, _| super::gamma::likeliest(data, f64::recip)),
    form: Form::Exponential(&FORM),
    law: |v| Ok(Box::new(InvGamma::new(v[0], v[1]))),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::new("log x", f64::ln, "−shape − 1"), Statistic::falling("1/x", f64::recip, "−scale")],
    base: "1",
    partition: "log Γ(−η₁ − 1) + (η₁ + 1)·log(−η₂)",
    held: None,
    coordinates: |v| super::gamma::coordinates(v, -1.0),
    from_natural: |natural| vec![-natural[0] - 1.0, -natural[1]],
    from_moments: |moments, _| super::gamma::with_mean(moments[1], moments[1].ln() + moments[0]),
};

pub struct InvGamma {
    shape: f64,
    scale: f64,
    inverse: Gamma,
}

impl InvGamma {
    pub fn new(shape: f64, scale: f64) -> Self {
        Self { shape, scale, inverse: Gamma::new(shape, scale) }
    }
}

fn reciprocal(x: Point) -> Point {
    Point::from(1.0) / x
}

impl Law for InvGamma {
    fn support(&self) -> Vec<Interval> {
        vec![POSITIVE]
    }

    fn landmarks(&self) -> Landmarks {
        let shape = self.shape.max(1.0);
        Landmarks::log_bump(self.scale.ln() - shape.ln(), shape.sqrt().recip().min(0.6))
    }

    fn ln_density(&self, x: Point) -> Wide {
        self.inverse.ln_density(reciprocal(x)) - x.wide().ln() * 2.0
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        Some(path.clone().ln() * (-self.shape - 1.0) - path.clone().powf(-1.0) * self.scale)
    }

    fn tails(&self, x: Point) -> Option<Tails> {
        self.inverse.tails(reciprocal(x)).map(Tails::flipped)
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        self.inverse.draw(rng).map(reciprocal)
    }

    fn known(&self) -> Known {
        let (shape, scale) = (self.shape, self.scale);
        let mean = scale / (shape - 1.0);
        let kurtosis = (30.0 * shape - 66.0) / (shape - 3.0) / (shape - 4.0);
        let moments = [mean, mean * mean / (shape - 2.0), 4.0 * (shape - 2.0).sqrt() / (shape - 3.0), kurtosis];
        let known = Known::new(&[shape, scale.ln(), ln_gamma(shape), -(1.0 + shape) * digamma(shape)], &moments);
        let known = known.mode(Wide::new(scale) / (shape + 1.0)).varentropy(&[
            (shape + 1.0).powi(2) * trigamma(shape),
            -2.0,
            -shape,
        ]);
        known.frame(("invgamma", shape), 0.0, scale).twin(&gamma::FORMS, ("1/x", 0.0), [shape, scale])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        let shape = order * (self.shape + 1.0) - 1.0;
        vec![ln_gamma(shape), -order * ln_gamma(self.shape), -shape * order.ln(), (1.0 - order) * self.scale.ln()]
    }

    fn noise(&self, x: Point) -> f64 {
        8.0 * f64::EPSILON * (self.shape.sqrt() + x.wide().ln_abs().abs().min(1e100))
    }
}
