//! The Bernoulli distribution.

use super::binomial::Binomial;
use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "bernoulli",
    aliases: &["bern", "coin"],
    summary: "one coin flip: 1 with probability p, else 0",
    formula: "p^x·(1 − p)^(1 − x)",
    grain: Grain::Integers,
    parameters: &[Parameter::new("p", Domain::Probability, 0.0, 1.0)],
    presets: &[("biased", &[0.3]), ("fair: one bit", &[0.5]), ("rare", &[0.01])],
    fitting: Fitting::within(0.0, 1.0).by(|data, _| Ok(vec![data.mean()])),
    form: Form::Exponential(&FORM),
    law: |v| Ok(Box::new(Binomial::new(1.0, v[0]))),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::new("x", |x| x, "log(p/(1 − p))")],
    base: "1",
    partition: "log(1 + exp(η))",
    held: None,
    coordinates: |v| super::binomial::coordinates(1.0, v[0]),
    from_natural: super::binomial::from_natural,
    from_moments: |moments, _| Ok(moments.into()),
};
