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
    law: |v| Ok(Box::new(InvGamma::new(v[0] / 2.0, 0.5))),
};
