//! The logistic distribution.

use std::f64::consts::PI;

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "logistic",
    aliases: &[],
    summary: "the noise behind logistic regression: its cdf is the sigmoid",
    formula: "e^(−z)/(1 + e^(−z))², z = (x − loc)/scale",
    grain: Grain::Continuous,
    parameters: &[Parameter::location("loc"), Parameter::positive("scale")],
    presets: &[("standard", &[0.0, 1.0]), ("close to a standard normal", &[0.0, 0.57])],
    fitting: Fitting::ANYWHERE,
    form: Form::ENTANGLED,
    law: |v| Located::law(Logistic, v[0], v[1]),
};

pub struct Logistic;

impl Standard for Logistic {
    fn identity(&self) -> (&'static str, f64) {
        ("logistic", 0.0)
    }

    fn ln_density<R: Real>(&self, z: R) -> R {
        let fall = -z.abs();
        fall.clone() - fall.exp().ln_1p() * 2.0
    }

    fn tails(&self, z: Wide) -> Tails {
        let odds = (-z.abs()).exp();
        Tails::symmetric(z, odds / (odds + 1.0))
    }

    fn quantile(&self, level: Tails) -> Option<Wide> {
        Some(level.log_odds().into())
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::bump(0.0, 1.5)
    }

    fn known(&self) -> Known {
        Known::new(&[2.0], &[0.0, PI * PI / 3.0, 0.0, 1.2]).mode(0.0).varentropy(&[4.0, -PI * PI / 3.0])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        vec![2.0 * ln_gamma(order), -ln_gamma(2.0 * order)]
    }
}
