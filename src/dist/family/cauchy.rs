//! The Cauchy distribution.

use std::f64::consts::PI;

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "cauchy",
    aliases: &["lorentz", "lorentzian"],
    summary: "the ratio of two normals: tails so heavy that it has no mean",
    formula: "1/(1 + z²), z = (x − loc)/scale",
    grain: Grain::Continuous,
    parameters: &[Parameter::location("loc"), Parameter::positive("scale")],
    presets: &[("standard", &[0.0, 1.0]), ("narrow", &[0.0, 0.2]), ("shifted", &[3.0, 1.0])],
    fitting: Fitting::ANYWHERE,
    form: Form::ENTANGLED,
    law: |v| Located::law(Cauchy, v[0], v[1]),
};

/// In the location and the scale.
pub static FORMS: PairForms = PairForms {
    kl: |p, q| {
        Some((((Wide::new(p[0]) - q[0]).squared() + Wide::new(p[1] - q[1]).squared()) / p[1] / q[1] / 4.0).ln_1p())
    },
    blend: None,
};

struct Cauchy;

impl Standard for Cauchy {
    fn identity(&self) -> (&'static str, f64) {
        ("studentt", 1.0)
    }

    fn ln_density<R: Real>(&self, z: R) -> R {
        -z.squared().ln_1p() - PI.ln()
    }

    fn tails(&self, z: Wide) -> Tails {
        Tails::symmetric(z, (Wide::ONE / z.abs()).atan() / PI)
    }

    fn quantile(&self, level: Tails) -> Option<Wide> {
        let size = match level.least() {
            side if side > Wide::new(0.25) => Wide::new(((0.5 - side.get()) * PI).tan()),
            side if side.fits() => Wide::ONE / (side.get() * PI).tan(),
            side => Wide::ONE / (side * PI),
        };
        Some(if level.is_lower() { -size } else { size })
    }

    fn known(&self) -> Known {
        Known::new(&[(4.0 * PI).ln()], &[]).mode(0.0).varentropy(&[PI * PI / 3.0])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        vec![(0.5 - order) * PI.ln(), ln_gamma(order - 0.5), -ln_gamma(order)]
    }

    fn twin(&self, known: Known, loc: f64, scale: f64) -> Known {
        known.twin(&FORMS, ("x", 0.0), [loc, scale])
    }
}
