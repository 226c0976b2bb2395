//! The half-normal distribution.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI, LN_2, PI};

use rand_distr::StandardNormal;

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "halfnormal",
    aliases: &["halfnorm"],
    summary: "the size of a normal error, whatever its sign",
    formula: "exp(−x²/(2·scale²)) from 0",
    grain: Grain::Continuous,
    parameters: &[Parameter::positive("scale").also(&["sigma"])],
    presets: &[("standard", &[1.0]), ("wide", &[3.0])],
    fitting: Fitting::NON_NEGATIVE.by(|data, _| Ok(vec![data.deviation(0.0)])),
    form: Form::Exponential(&FORM),
    law: |v| Located::law(HalfNormal, 0.0, v[0]),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::falling("x²", |x| x * x, "−1/(2·scale²)")],
    base: "√(2/π)",
    partition: "−½·log(−2η)",
    held: None,
    coordinates: |v| Coordinates::one(-0.5 / v[0] / v[0], v[0].ln(), v[0] * v[0], 2.0 * v[0].powi(4)),
    from_natural: |natural| vec![(-0.5 / natural[0]).sqrt()],
    from_moments: |moments, _| Ok(vec![moments[0].sqrt()]),
};

const LN_NORM: f64 = LN_SQRT_TAU - LN_2;

struct HalfNormal;

impl Standard for HalfNormal {
    const LOW: f64 = 0.0;

    fn identity(&self) -> (&'static str, f64) {
        ("halfnormal", 0.0)
    }

    fn ln_density<R: Real>(&self, z: R) -> R {
        z.squared() * -0.5 - LN_NORM
    }

    fn tails(&self, z: Wide) -> Tails {
        let below =
            if z < Wide::new(1e-10) { z * FRAC_2_PI.sqrt() } else { special::erf(z.get() * FRAC_1_SQRT_2).into() };
        Tails { below, above: special::normal_tails(z).above * 2.0 }
    }

    fn quantile(&self, level: Tails) -> Option<Wide> {
        (level.below > Wide::new(0.01)).then(|| special::normal_quantile(Tails::from_above(level.above / 2.0)).into())
    }

    fn draw(&self, rng: &mut Rng) -> Option<Wide> {
        Some(Wide::new(rng.sample(StandardNormal)).abs())
    }

    fn known(&self) -> Known {
        let skewness = 2f64.sqrt() * (4.0 - PI) / (PI - 2.0).powf(1.5);
        let moments = [FRAC_2_PI.sqrt(), 1.0 - FRAC_2_PI, skewness, 8.0 * (PI - 3.0) / (PI - 2.0).powi(2)];
        Known::new(&[0.5, LN_NORM], &moments).mode(0.0).varentropy(&[0.5])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        vec![(1.0 - order) * LN_NORM, -0.5 * order.ln()]
    }

    fn twin(&self, known: Known, _: f64, scale: f64) -> Known {
        known.twin(&super::normal::FORMS, ("|x|", 0.0), [0.0, scale])
    }
}
