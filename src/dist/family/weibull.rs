//! The Weibull distribution.

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "weibull",
    aliases: &[],
    summary: "a lifetime whose risk falls (shape < 1) or rises (shape > 1) with age",
    formula: "z^(shape − 1)·exp(−z^shape), z = x/scale",
    grain: Grain::Continuous,
    parameters: &[
        Parameter::new("shape", Domain::POSITIVE, 0.3, 20.0).also(&["k"]),
        Parameter::positive("scale").also(&["lambda"]),
    ],
    presets: &[("ageing", &[1.5, 1.0]), ("early failures", &[0.6, 1.0]), ("wearing out", &[5.0, 1.0])],
    fitting: Fitting::POSITIVE.by_search(likeliest),
    form: Form::Other("its statistic x^shape depends on shape; only with that held is it one"),
    law: |v| Located::law(Weibull { shape: v[0], ln_shape: v[0].ln() }, 0.0, v[1]),
};

/// In the shape and the scale.
static FORMS: PairForms = PairForms {
    kl: |[a, scale_p], [b, scale_q]| {
        let (ratio, shift) = (b / a, b * (scale_p / scale_q).ln());
        stable_sum(&[-ratio.ln(), -shift, EULER * (ratio - 1.0), (shift + ln_gamma(1.0 + ratio)).exp(), -1.0])
    },
    blend: None,
};

struct Weibull {
    shape: f64,
    ln_shape: f64,
}

impl Standard for Weibull {
    const LOW: f64 = 0.0;

    fn identity(&self) -> (&'static str, f64) {
        ("weibull", self.shape)
    }

    fn ln_density<R: Real>(&self, z: R) -> R {
        z.clone().ln() * (self.shape - 1.0) - z.powf(self.shape) + self.ln_shape
    }

    fn tails(&self, z: Wide) -> Tails {
        Tails::from_ln_above(-z.powf(self.shape))
    }

    fn quantile(&self, level: Tails) -> Option<Wide> {
        Some((-level.ln_above()).powf(1.0 / self.shape))
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::log_bump(0.0, 0.6 / self.shape)
    }

    fn known(&self) -> Known {
        let power = 1.0 - 1.0 / self.shape;
        let raw = [1.0, 2.0, 3.0, 4.0].map(|order| special::gamma(1.0 + order / self.shape));
        let known = Known::new(&[EULER * power, -self.ln_shape, 1.0], &from_raw_moments(raw));
        known.mode(power.max(0.0).powf(1.0 / self.shape)).varentropy(&[
            power * power * trigamma(1.0),
            -2.0 * power,
            1.0,
        ])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        let shape = (order * (self.shape - 1.0) + 1.0) / self.shape;
        vec![(order - 1.0) * self.ln_shape, ln_gamma(shape), -shape * order.ln()]
    }

    fn steepness(&self) -> f64 {
        self.shape
    }

    fn twin(&self, known: Known, _: f64, scale: f64) -> Known {
        known.twin(&FORMS, ("x", 0.0), [self.shape, scale])
    }
}

/// −ln X is a Gumbel.
fn likeliest(data: Sample, _: &Budget) -> Result<Vec<f64>, Invalid> {
    let (values, counts): (Vec<f64>, Vec<f64>) = data.entries().rev().map(|(x, count)| (-x.ln(), count)).unzip();
    let [loc, scale] = super::gumbel::likeliest(Sample { values: &values, counts: &counts })?;
    Ok(vec![1.0 / scale, (-loc).exp()])
}
