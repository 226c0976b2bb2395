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
    fitting: Fitting::POSITIVE.by(|data, _| with_mean_log(data.mean_of(f64::ln))),
    form: Form::Exponential(&FORM),
    law: |v| Ok(Box::new(Gamma::new(v[0] / 2.0, 0.5))),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::new("log x", f64::ln, "df/2 − 1")],
    base: "exp(−x/2)",
    partition: "log Γ(η + 1) + (η + 1)·log 2",
    held: None,
    coordinates: |v| coordinates(v[0], 1.0),
    from_natural: |natural| vec![2.0 * (natural[0] + 1.0)],
    from_moments: |moments, _| with_mean_log(moments[0]),
};

/// Where x to a `power` of 1 or −1 is a χ²: a gamma whose rate is part of h(x).
pub fn coordinates(df: f64, power: f64) -> Coordinates {
    let whole = super::gamma::coordinates(&[df / 2.0, 0.5], power);
    Coordinates::one(whole.natural[0], whole.log_partition, whole.moments[0], whole.fisher[0][0])
}

pub fn with_mean_log(mean_log: f64) -> Result<Vec<f64>, Invalid> {
    Ok(vec![2.0 * fitting::inverse_digamma(mean_log - std::f64::consts::LN_2)?])
}
