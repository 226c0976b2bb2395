//! The Laplace distribution.

use std::f64::consts::LN_2;

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "laplace",
    aliases: &["doubleexponential"],
    summary: "the difference of two waits; the most entropy for a given mean distance",
    formula: "exp(−|x − loc|/scale)",
    grain: Grain::Continuous,
    parameters: &[Parameter::location("loc"), Parameter::positive("scale")],
    presets: &[("standard", &[0.0, 1.0]), ("variance near 1", &[0.0, 0.7]), ("shifted", &[2.0, 1.0])],
    fitting: Fitting::ANYWHERE.kinked().by(|data, _| {
        let median = data.quantile(0.5);
        Ok(vec![median, data.mean_of(|x| (x - median).abs())])
    }),
    form: Form::Other("its kink moves with loc; only with that held is it one, in |x − loc|"),
    law: |v| Located::law(Laplace, v[0], v[1]),
};

/// In the location and the scale.
static FORMS: PairForms = PairForms {
    kl: |[loc_p, scale_p], [loc_q, scale_q]| {
        let (ratio, gap) = (Wide::new(scale_p) / scale_q, (Wide::new(loc_p) - loc_q).abs() / scale_p);
        let shifted =
            if gap > Wide::ONE { (-gap).exp_m1() + gap } else { gap.squared() * special::exp_remainder(-gap.get()) };
        Some(ratio * shifted + deviance(Wide::ONE, ratio, Wide::new(scale_p - scale_q) / scale_q))
    },
    blend: None,
};

struct Laplace;

impl Standard for Laplace {
    fn identity(&self) -> (&'static str, f64) {
        ("gennormal", 1.0)
    }

    fn ln_density<R: Real>(&self, z: R) -> R {
        -z.abs() - LN_2
    }

    fn tails(&self, z: Wide) -> Tails {
        Tails::symmetric(z, (-z.abs()).exp() / 2.0)
    }

    fn quantile(&self, level: Tails) -> Option<Wide> {
        Some((level.least() * 2.0).ln() * if level.is_lower() { 1.0 } else { -1.0 })
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::bump(0.0, 2.0).sharp(0.0)
    }

    fn known(&self) -> Known {
        Known::new(&[1.0, LN_2], &[0.0, 2.0, 0.0, 3.0]).mode(0.0).varentropy(&[1.0])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        vec![(1.0 - order) * LN_2, -order.ln()]
    }

    fn twin(&self, known: Known, loc: f64, scale: f64) -> Known {
        known.twin(&FORMS, ("x", 0.0), [loc, scale])
    }
}
