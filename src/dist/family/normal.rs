//! The normal distribution.

use rand_distr::StandardNormal;

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "normal",
    aliases: &["gaussian", "gauss", "norm"],
    summary: "sums of many small effects; the most entropy for a given variance",
    formula: "exp(−(x − mean)²/(2·sd²))",
    grain: Grain::Continuous,
    parameters: &[
        Parameter::location("mean").also(&["mu", "loc"]),
        Parameter::positive("sd").also(&["sigma", "std", "scale"]).or_from(&["var", "variance"], f64::sqrt),
    ],
    presets: &[
        ("standard", &[0.0, 1.0]),
        ("shifted", &[2.0, 1.0]),
        ("wide", &[0.0, 3.0]),
        ("negative entropy", &[0.0, 0.2]),
    ],
    fitting: Fitting::ANYWHERE.by(|data, _| Ok(vec![data.mean(), data.deviation(data.mean())])),
    form: Form::Exponential(&FORM),
    law: |v| Located::law(Normal, v[0], v[1]),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::new("x", |x| x, "mean/sd²"), Statistic::falling("x²", |x| x * x, "−1/(2·sd²)")],
    base: "1/√(2π)",
    partition: "−η₁²/(4η₂) − ½·log(−2η₂)",
    held: None,
    coordinates,
    from_natural,
    from_moments,
};

pub fn coordinates(v: &[f64]) -> Coordinates {
    let (mean, sd, variance) = (v[0], v[1], v[1] * v[1]);
    let fisher = [variance, 2.0 * mean * variance, 2.0 * variance * (2.0 * mean * mean + variance)];
    Coordinates::two(
        [mean / sd / sd, -0.5 / variance],
        0.5 * (mean / sd).powi(2) + sd.ln(),
        [mean, mean * mean + variance],
        fisher,
    )
}

pub fn from_natural(natural: &[f64]) -> Vec<f64> {
    vec![natural[0] * -0.5 / natural[1], (-0.5 / natural[1]).sqrt()]
}

pub fn from_moments(moments: &[f64], _: f64) -> Result<Vec<f64>, Invalid> {
    Ok(vec![moments[0], moments[0].mul_add(-moments[0], moments[1]).sqrt()])
}

/// In the mean and the standard deviation.
pub static FORMS: PairForms = PairForms {
    kl: |[mean_p, sd_p], [mean_q, sd_q]| {
        let (ratio, gap) = (Wide::new(sd_p) / sd_q, (Wide::new(mean_p) - mean_q) / sd_q);
        let excess = Wide::new(sd_p - sd_q) / sd_q * (ratio + 1.0);
        Some((gap.squared() + deviance(Wide::ONE, ratio.squared(), excess)) / 2.0)
    },
    blend: Some(|[mean_p, sd_p], [mean_q, sd_q], alpha| {
        let weight_q = (1.0 - alpha) * (sd_p / sd_q).powi(2);
        let total = alpha + weight_q;
        [mean_p + (mean_q - mean_p) * weight_q / total, if sd_p == sd_q { sd_p } else { sd_p / total.sqrt() }]
    }),
};

struct Normal;

impl Standard for Normal {
    fn identity(&self) -> (&'static str, f64) {
        ("normal", 0.0)
    }

    fn ln_density<R: Real>(&self, z: R) -> R {
        z.squared() * -0.5 - LN_SQRT_TAU
    }

    fn tails(&self, z: Wide) -> Tails {
        special::normal_tails(z)
    }

    fn quantile(&self, level: Tails) -> Option<Wide> {
        Some(special::normal_quantile(level).into())
    }

    fn draw(&self, rng: &mut Rng) -> Option<Wide> {
        Some(Wide::new(rng.sample(StandardNormal)))
    }

    fn known(&self) -> Known {
        Known::new(&[0.5, LN_SQRT_TAU], &[0.0, 1.0, 0.0, 0.0]).mode(0.0).varentropy(&[0.5])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        vec![(1.0 - order) * LN_SQRT_TAU, -0.5 * order.ln()]
    }

    fn twin(&self, known: Known, loc: f64, scale: f64) -> Known {
        known.twin(&FORMS, ("x", 0.0), [loc, scale])
    }
}
