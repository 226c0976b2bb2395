use entroscope::info::{OF_A_PAIR, Options, Pair};
use entroscope::numeric::Budget;
use rayon::prelude::*;

use super::{assert_near, assert_refused, build, parameters};

#[test]
fn no_member_on_a_grid_is_closer_by_any_divergence() {
    let target = "mix(0.45: normal(-3, 1), 0.2: normal(1, 0.2), 0.35: normal(5, 0.5))";
    OF_A_PAIR.par_iter().filter(|measure| !["bandwidth", "f"].contains(&measure.about.key)).for_each(|measure| {
        let (options, key, mixture) =
            (Options { bandwidth: Some(1.0), ..Options::default() }, measure.about.key, build(target));
        let divergence = |text: &str| {
            let mut pair = Pair::new(mixture.dist(), build(text).dist(), &Budget::default());
            (measure.compute)(&mut pair, &options).unwrap().value().unwrap_or(f64::INFINITY)
        };
        let found = parameters(&build(&format!("closest(normal, {target}, by: {key}, bandwidth: 1)")));
        let least = divergence(&format!("normal({}, {})", found[0], found[1]));
        let grid = (-4..=6).flat_map(|mean| [0.2, 0.5, 1.0, 2.0, 4.0].map(|sd| [f64::from(mean), sd]));
        let near =
            [[1e-3, 0.0], [-1e-3, 0.0], [0.0, 1e-3], [0.0, -1e-3]].map(|step| [found[0] + step[0], found[1] + step[1]]);
        for [mean, sd] in grid.chain(near) {
            assert!(
                divergence(&format!("normal({mean}, {sd})")) >= least - 1e-10,
                "{key}: normal({mean}, {sd}) beats {found:?}"
            );
        }
    });
}

#[test]
fn optima_with_closed_forms_are_met() {
    for (text, wanted) in [
        (
            "normal, mix(0.2: normal(-20, 1), 0.35: normal(3, 0.001), 0.3: normal(15, 1), 0.15: normal(30, 1)), by: kl_reverse",
            &[3.0, 0.001][..],
        ),
        ("normal, gamma(1e6, 1)", &[1e6, 1e3]),
        ("normal(mean=0), normal(1, 1)", &[0.0, 2f64.sqrt()]),
        ("laplace, normal(1, 1)", &[1.0, (2.0 / std::f64::consts::PI).sqrt()]),
        ("uniform, beta(2, 3)", &[0.0, 1.0]),
        ("uniform, normal(0, 1), by: kl_reverse", &[-(3f64.sqrt()), 3f64.sqrt()]),
        ("poisson, binomial(20, 0.3)", &[6.0]),
        ("binomial, hypergeometric(50, 20, 10)", &[10.0, 0.4]),
        ("gamma, gamma(2, 3), by: wasserstein", &[2.0, 3.0]),
    ] {
        parameters(&build(&format!("closest({text})")))
            .iter()
            .zip(wanted)
            .for_each(|(got, wanted)| assert_near(*got, *wanted, 1e-6));
    }
}

#[test]
fn where_there_is_no_closest_member_that_is_said() {
    assert_refused("closest(normal, cauchy(0, 1))", "too heavy");
    assert_refused("closest(studentt, normal(0, 1))", "df grows");
    assert_refused("closest(negbinomial, binomial(12, 0.3))", "r grows");
    assert_refused("closest(normal, poisson(4))", "share no mass");
    assert_refused("closest(normal, gamma(2, 1), by: helinger)", "the key of a divergence");
}
