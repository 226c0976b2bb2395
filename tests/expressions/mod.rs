//! Random expressions, from the registry and every way of building on it.

use entroscope::dist::Rng;
use entroscope::dist::family::{Domain, FAMILIES};
use entroscope::numeric::decimal::rounded;
use entroscope::numeric::quadrature::Grain;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// A family's member, with its scales within a factor of e^`reach` of 1. It may be invalid, as when low > high.
pub fn member(rng: &mut Rng, continuous: bool, reach: f64) -> String {
    let families: Vec<_> = FAMILIES.iter().filter(|family| (family.grain == Grain::Continuous) == continuous).collect();
    let family = families.choose(rng).unwrap();
    let values = family.parameters.iter().map(|parameter| {
        let size = rng.random_range(-reach..reach).exp();
        let value = match parameter.domain {
            Domain::Real => size * rng.random_range(-2.0..2.0),
            Domain::Above(bound) => bound + size,
            Domain::NonNegative => size,
            Domain::Probability | Domain::PositiveProbability => rng.random_range(0.02..0.98),
            Domain::Whole(_) => (size * 10.0).ceil(),
        };
        rounded(value, 4).to_string()
    });
    format!("{}({})", family.name, values.collect::<Vec<_>>().join(", "))
}

/// A member, or something built on members up to so many steps deep.
pub fn expression(rng: &mut Rng, continuous: bool, depth: usize) -> String {
    if depth == 0 || rng.random_bool(0.4) {
        return member(rng, continuous, 1.2);
    }
    let inner = expression(rng, continuous, depth - 1);
    match rng.random_range(0..9) {
        0 | 1 => format!("mix(1: {inner}, {}: {})", rng.random_range(1..5), expression(rng, continuous, depth - 1)),
        2 => {
            format!("({}*({inner}) + {})", [2.0, -1.0, 0.5].choose(rng).unwrap(), [0.0, 1.0, -2.5].choose(rng).unwrap())
        }
        3 => format!("abs({inner} - 1)"),
        4 => format!("truncate({inner}, 0, {})", ["3", "inf"].choose(rng).unwrap()),
        5 if continuous => format!("({inner})^2"),
        6 if continuous => format!("(1/({inner}))"),
        7 if continuous => format!("log(abs({inner}))"),
        _ if continuous => format!("density(exp(-abs(x - 1)^{})*(1 + x^2), -inf, inf)", rng.random_range(1..4)),
        5 | 6 => format!("round({})", member(rng, true, 0.7)),
        _ => format!("mix(1: {{0: 1, 2.5: 2}}, 2: {inner})"),
    }
}
