//! The Pareto distribution.

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "pareto",
    aliases: &["powerlaw"],
    summary: "a power law above a least value: wealth, city sizes",
    formula: "x^(−shape − 1) from scale",
    grain: Grain::Continuous,
    parameters: &[Parameter::positive("shape").also(&["alpha"]), Parameter::positive("scale").also(&["xm"])],
    presets: &[("finite variance", &[3.0, 1.0]), ("80/20", &[1.16, 1.0]), ("no mean", &[0.8, 1.0])],
    fitting: Fitting::POSITIVE.kinked().by(|data, _| {
        let least = data.least();
        Ok(vec![1.0 / data.mean_of(|x| ((x - least) / least).ln_1p()), least])
    }),
    form: Form::Other("its support moves with scale; only with that held is it one, in log x"),
    law: |v| Located::law(Pareto { shape: v[0] }, v[1], v[1]),
};

/// The excess over the least value, in units of that value.
struct Pareto {
    shape: f64,
}

impl Standard for Pareto {
    const LOW: f64 = 0.0;

    fn identity(&self) -> (&'static str, f64) {
        ("pareto", self.shape)
    }

    fn ln_density<R: Real>(&self, z: R) -> R {
        z.ln_1p() * (-self.shape - 1.0) + self.shape.ln()
    }

    fn tails(&self, z: Wide) -> Tails {
        Tails::from_ln_above(z.ln_1p() * -self.shape)
    }

    fn quantile(&self, level: Tails) -> Option<Wide> {
        Some((-level.ln_above() / self.shape).exp_m1())
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::bump(0.0, 1.0 / (self.shape + 1.0))
    }

    fn known(&self) -> Known {
        let a = self.shape;
        let skewness = 2.0 * (1.0 + a) / (a - 3.0) * ((a - 2.0) / a).sqrt();
        let kurtosis = 6.0 * (a + 1.0 - 6.0 / a - 2.0 / (a * a)) / (a - 3.0) * (a / (a - 4.0));
        let moments = [1.0 / (a - 1.0), a / (a - 2.0) / (a - 1.0).powi(2), skewness, kurtosis];
        Known::new(&[-a.ln(), 1.0, 1.0 / a], &moments).mode(0.0).varentropy(&[(1.0 + 1.0 / a).powi(2)])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        vec![order * self.shape.ln(), -order.mul_add(self.shape, order - 1.0).ln()]
    }

    fn twin(&self, known: Known, _: f64, scale: f64) -> Known {
        known.twin(&super::gamma::FORMS, ("log(x/scale)", scale), [1.0, self.shape])
    }
}
