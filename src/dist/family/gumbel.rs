//! The Gumbel distribution of a maximum.

use std::f64::consts::PI;

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "gumbel",
    aliases: &["gumbelr"],
    summary: "the largest of many values: a year's highest flood",
    formula: "exp(−z − e^(−z)), z = (x − loc)/scale",
    grain: Grain::Continuous,
    parameters: &[Parameter::location("loc"), Parameter::positive("scale")],
    presets: &[("standard", &[0.0, 1.0]), ("largest of 100 unit waits", &[4.6, 1.0])],
    fitting: Fitting::ANYWHERE.by_search(|data, _| likeliest(data).map(Vec::from)),
    form: Form::Other("its statistic exp(−x/scale) depends on scale; only with that held is it one"),
    law: |v| Located::law(Gumbel, v[0], v[1]),
};

/// 12·√6·ζ(3)/π³.
const SKEWNESS: f64 = 1.139_547_099_404_648_6;

pub struct Gumbel;

impl Standard for Gumbel {
    fn identity(&self) -> (&'static str, f64) {
        ("gumbel", 0.0)
    }

    fn ln_density<R: Real>(&self, z: R) -> R {
        -z.clone() - (-z).exp()
    }

    fn tails(&self, z: Wide) -> Tails {
        Tails::from_ln_above(-(-z).exp()).flipped()
    }

    fn quantile(&self, level: Tails) -> Option<Wide> {
        Some(-(-level.flipped().ln_above()).ln())
    }

    fn known(&self) -> Known {
        Known::new(&[1.0, EULER], &[EULER, PI * PI / 6.0, SKEWNESS, 2.4]).mode(0.0).varentropy(&[PI * PI / 6.0, -1.0])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        vec![ln_gamma(order), -order * order.ln()]
    }
}

/// The likeliest location and scale.
pub fn likeliest(data: Sample) -> Result<[f64; 2], Invalid> {
    // Measured from the least value, no exponential overflows.
    let least = data.least();
    let mean = data.mean_of(|x| x - least);
    let tilted = |scale: f64| {
        data.means(|x| {
            let weight = ((least - x) / scale).exp();
            [weight, weight * (x - least)]
        })
    };
    let score = |scale: f64| {
        let [weight, moment] = tilted(scale);
        mean - moment / weight - scale
    };
    // A Gumbel's standard deviation is 1.28 scales.
    let scale = fitting::positive_root(score, data.deviation(least + mean) / 1.28)?;
    Ok([least - scale * tilted(scale)[0].ln(), scale])
}
