//! The log-logistic distribution.

use std::f64::consts::PI;

use super::logistic::Logistic;
use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "loglogistic",
    aliases: &["fisk", "llogis"],
    summary: "a lifetime whose risk rises and then falls; incomes and latencies with a power tail",
    formula: "z^(shape − 1)/(1 + z^shape)², z = x/scale",
    grain: Grain::Continuous,
    parameters: &[
        Parameter::new("shape", Domain::POSITIVE, 0.3, 20.0).also(&["c", "beta"]),
        Parameter::positive("scale").also(&["alpha"]).or(1.0),
    ],
    presets: &[("skewed", &[5.0, 1.0]), ("no variance", &[2.0, 1.0]), ("pole at 0", &[0.7, 1.0])],
    fitting: Fitting::POSITIVE.starting(|data| {
        let centre = data.mean_of(f64::ln);
        vec![vec![PI / (3.0 * data.mean_of(|x| (x.ln() - centre).powi(2))).sqrt(), centre.exp()]]
    }),
    form: Form::ENTANGLED,
    law: |v| Located::law(LogLogistic { shape: v[0], ln_shape: v[0].ln() }, 0.0, v[1]),
};

struct LogLogistic {
    shape: f64,
    ln_shape: f64,
}

impl Standard for LogLogistic {
    const LOW: f64 = 0.0;

    fn identity(&self) -> (&'static str, f64) {
        ("loglogistic", self.shape)
    }

    fn ln_density<R: Real>(&self, z: R) -> R {
        let ln = z.ln();
        let side = if ln.sign() == Some(1.0) { -self.shape } else { self.shape };
        ln.clone() * (side - 1.0) - (ln * side).exp().ln_1p() * 2.0 + self.ln_shape
    }

    fn tails(&self, z: Wide) -> Tails {
        Logistic.tails(z.ln() * self.shape)
    }

    fn quantile(&self, level: Tails) -> Option<Wide> {
        Some((level.below / level.above).powf(1.0 / self.shape))
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::log_bump(0.0, 1.0 / self.shape)
    }

    fn known(&self) -> Known {
        let a = self.shape;
        // The sine is taken on the side of a right angle where it keeps its digits.
        let raw = [1.0, 2.0, 3.0, 4.0].map(|order: f64| PI * order / a / (PI * order.min(a - order) / a).sin());
        let mode = ((a - 1.0) / (a + 1.0)).max(0.0).powf(1.0 / a);
        let spread = [4.0, -PI * PI / 3.0, PI * PI / 3.0 / (a * a)];
        Known::new(&[2.0, -self.ln_shape], &from_raw_moments(raw)).mode(mode).varentropy(&spread)
    }

    fn steepness(&self) -> f64 {
        self.shape
    }
}
