//! The zeta distribution.

use super::prelude::*;
use super::zipf::Zipf;

pub const FAMILY: Family = Family {
    name: "zeta",
    aliases: &[],
    summary: "a power law on all the counting numbers",
    formula: "x^(−s) for x = 1, 2, …",
    grain: Grain::Integers,
    parameters: &[Parameter::new("s", Domain::Above(1.0), 1.05, 6.0)],
    presets: &[("finite mean", &[2.5]), ("no mean", &[2.0]), ("very heavy", &[1.2])],
    fitting: Fitting::within(1.0, f64::INFINITY),
    form: Form::Exponential(&FORM),
    law: |v| Ok(Box::new(Zipf::new(v[0], f64::INFINITY))),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::new("log x", f64::ln, "−s")],
    base: "1",
    partition: "log ζ(−η)",
    held: None,
    coordinates: |v| super::zipf::coordinates(v[0], f64::INFINITY),
    from_natural: |natural| vec![-natural[0]],
    from_moments: |moments, _| super::zipf::with_mean_log(moments[0], 1.0, f64::INFINITY),
};
