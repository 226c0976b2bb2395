//! The χ² distribution.

use super::gamma::Gamma;
use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "chisquared",
    aliases: &["chi2", "chisq", "chisquare"],
    summary: "the sum of df squared standard normals",
    formula: "x^(df/2 − 1)·exp(−x/2)",
    grain: Grain::Continuous,
    parameters: &[Parameter::freedom("df").also(&["k", "nu"])],
    presets: &[("four squares", &[4.0]), ("one square", &[1.0]), ("nearly normal", &[50.0])],
    fitting: Fitting::POSITIVE
        .by(|data, _| Ok(vec![2.0 * fitting::inverse_digamma(data.mean_of(|x| (x / 2.0).ln()))?])),
    law: |v| Ok(Box::new(Gamma::new(v[0] / 2.0, 0.5))),
};
