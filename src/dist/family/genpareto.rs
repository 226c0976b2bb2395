//! The generalised Pareto distribution.

use super::prelude::*;
use super::warped::{self, Warped};

pub const FAMILY: Family = Family {
    name: "genpareto",
    aliases: &["gpd", "generalisedpareto", "generalizedpareto"],
    summary: "what exceeds a high threshold: heavy-tailed if shape > 0, bounded if shape < 0",
    formula: "(1 + shape·z)^(−1/shape − 1), z = (x − loc)/scale, from loc",
    grain: Grain::Continuous,
    parameters: &[
        Parameter::signed("shape", 1.0).also(&["xi", "c"]),
        Parameter::location("loc").also(&["mu", "threshold"]).or(0.0),
        Parameter::positive("scale").also(&["sigma"]).or(1.0),
    ],
    presets: &[
        ("large claims", &[0.2, 0.0, 1.0]),
        ("bounded above", &[-0.3, 0.0, 1.0]),
        ("no variance", &[0.6, 0.0, 1.0]),
    ],
    fitting: Fitting::ANYWHERE
        .kinked()
        .by_search(|data, _| warped::likeliest(data, data.least(), |y| Ok([0.0, y.mean()]), |_| -1.0)),
    form: Form::MOVING_SUPPORT,
    law: |v| {
        let [first, second, third, fourth] = [1.0, 2.0, 3.0, 4.0].map(|order: f64| (-order).mul_add(v[0], 1.0));
        let skewness = 2.0 * (1.0 + v[0]) * second.sqrt() / third;
        let kurtosis = stable_sum(&[3.0 * second * (3.0 + v[0] * (1.0 + 2.0 * v[0])) / third / fourth, -3.0]);
        let moments = [1.0 / first, 1.0 / (first * first * second), skewness, kurtosis.map_or(f64::NAN, Wide::get)];
        Warped::law(Exponential, [v[0], v[1], v[2]], &moments, 0.0)
    },
};

struct Exponential;

impl Standard for Exponential {
    const LOW: f64 = 0.0;

    fn identity(&self) -> (&'static str, f64) {
        ("genpareto", 0.0)
    }

    fn ln_density<R: Real>(&self, z: R) -> R {
        -z
    }

    fn tails(&self, z: Wide) -> Tails {
        Tails::from_ln_above(-z)
    }

    fn quantile(&self, level: Tails) -> Option<Wide> {
        Some(-level.ln_above())
    }

    fn known(&self) -> Known {
        super::gamma::Gamma::new(1.0, 1.0).known()
    }
}
