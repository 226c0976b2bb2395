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
    fitting: Fitting::POSITIVE.by(|data, _| super::chisquared::with_mean_log(-data.mean_of(f64::ln))),
    form: Form::Exponential(&FORM),
    law: |v| Ok(Box::new(InvGamma::new(v[0] / 2.0, 0.5))),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::new("log x", f64::ln, "−df/2 − 1")],
    base: "exp(−1/(2x))",
    partition: "log Γ(−η − 1) − (η + 1)·log 2",
    held: None,
    coordinates: |v| super::chisquared::coordinates(v[0], -1.0),
    from_natural: |natural| vec![-2.0 * (natural[0] + 1.0)],
    from_moments: |moments, _| super::chisquared::with_mean_log(-moments[0]),
};
