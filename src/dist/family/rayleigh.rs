//! The Rayleigh distribution.

use std::f64::consts::{FRAC_PI_2, LN_2, PI};

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "rayleigh",
    aliases: &[],
    summary: "the distance from the centre, when both coordinates are normal",
    formula: "x·exp(−x²/(2·scale²))",
    grain: Grain::Continuous,
    parameters: &[Parameter::positive("scale").also(&["sigma"])],
    presets: &[("standard", &[1.0]), ("wide", &[3.0])],
    fitting: Fitting::POSITIVE.by(|data, _| Ok(vec![data.deviation(0.0) / std::f64::consts::SQRT_2])),
    form: Form::Exponential(&FORM),
    law: |v| Located::law(Rayleigh, 0.0, v[0]),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::falling("x²", |x| x * x, "−1/(2·scale²)")],
    base: "x",
    partition: "−log(−2η)",
    held: None,
    coordinates: |v| Coordinates::one(-0.5 / v[0] / v[0], 2.0 * v[0].ln(), 2.0 * v[0] * v[0], 4.0 * v[0].powi(4)),
    from_natural: |natural| vec![(-0.5 / natural[0]).sqrt()],
    from_moments: |moments, _| Ok(vec![(moments[0] / 2.0).sqrt()]),
};

struct Rayleigh;

impl Standard for Rayleigh {
    const LOW: f64 = 0.0;

    fn identity(&self) -> (&'static str, f64) {
        ("rayleigh", 0.0)
    }

    fn ln_density<R: Real>(&self, z: R) -> R {
        z.clone().ln() - z.squared() * 0.5
    }

    fn tails(&self, z: Wide) -> Tails {
        Tails::from_ln_above(z.squared() * -0.5)
    }

    fn quantile(&self, level: Tails) -> Option<Wide> {
        Some((level.ln_above() * -2.0).powf(0.5))
    }

    fn known(&self) -> Known {
        let (rest, skew) = (4.0 - PI, 2.0 * PI.sqrt() * (PI - 3.0));
        let moments =
            [FRAC_PI_2.sqrt(), rest / 2.0, skew / rest.powf(1.5), -(6.0 * PI * PI - 24.0 * PI + 16.0) / (rest * rest)];
        Known::new(&[1.0, -LN_2 / 2.0, EULER / 2.0], &moments).mode(1.0).varentropy(&[PI * PI / 24.0])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        let half = (order + 1.0) / 2.0;
        vec![ln_gamma(half), half * (2.0 / order).ln(), -LN_2]
    }

    /// The radius of a normal in the plane diverges as two normals on the line do, twice over.
    fn twin(&self, known: Known, _: f64, scale: f64) -> Known {
        known.twin(&FORMS, ("x", 0.0), [0.0, scale])
    }
}

static FORMS: PairForms =
    PairForms { kl: |p, q| (super::normal::FORMS.kl)(p, q).map(|kl| kl * 2.0), blend: super::normal::FORMS.blend };
