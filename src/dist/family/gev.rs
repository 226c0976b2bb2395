//! The generalised extreme value distribution.

use super::gumbel::{self, Gumbel};
use super::prelude::*;
use super::warped::{self, Warped};

pub const FAMILY: Family = Family {
    name: "gev",
    // Not scipy's `genextreme`, whose c is −shape.
    aliases: &["generalisedextremevalue", "generalizedextremevalue"],
    summary: "the largest of many values: heavy-tailed if shape > 0, bounded if shape < 0 (scipy's c is −shape)",
    formula: "t^(shape + 1)·exp(−t), t = (1 + shape·z)^(−1/shape), z = (x − loc)/scale",
    grain: Grain::Continuous,
    parameters: &[
        Parameter::signed("shape", 1.0).also(&["xi"]),
        Parameter::location("loc").also(&["mu"]).or(0.0),
        Parameter::positive("scale").also(&["sigma"]).or(1.0),
    ],
    presets: &[("floods", &[0.2, 0.0, 1.0]), ("bounded above", &[-0.3, 0.0, 1.0]), ("no variance", &[0.6, 0.0, 1.0])],
    fitting: Fitting::ANYWHERE.by_search(|data, _| {
        let inside = data.quantile(0.5).min(data.mean()).max(data.least().midpoint(data.values[1]));
        warped::likeliest(data, inside, gumbel::likeliest, |y| (-y).exp_m1())
    }),
    form: Form::MOVING_SUPPORT,
    law: |v| {
        let shape = v[0];
        // These are the moments of 1 + shape·Z.
        let raw = [1.0, 2.0, 3.0, 4.0].map(|order| special::gamma(1.0 - order * shape));
        let [_, variance, skewness, kurtosis] = from_raw_moments(raw);
        let mean = special::ln_gamma_1p(-shape).exp_m1() / shape;
        let moments = [mean, variance / (shape * shape), skewness * shape.signum(), kurtosis];
        Warped::law(Gumbel, [shape, v[1], v[2]], &moments, -shape.max(-1.0).ln_1p())
    },
};
