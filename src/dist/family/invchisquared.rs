//! The inverse χ² distribution.

use super::invgamma::InvGamma;
use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "invchisquared",
    aliases: &["invchi2", "inversechisquared"],
    summary: "one over a χ² variable: a prior for a variance",
    formula: "x^(−df/2 − 1)·exp(−1/(2x))",
    grain: Grain::Continuous,
    parameters: &[Parameter::freedom("df").also(&["nu"])],
    presets: &[("finite variance", &[6.0]), ("no mean", &[2.0])],
    fitting: Fitting::POSITIVE
        .by(|data, _| Ok(vec![2.0 * fitting::inverse_digamma(data.mean_of(|x| (0.5 / x).ln()))?])),
    law: |v| Ok(Box::new(InvGamma::new(v[0] / 2.0, 0.5))),
};
