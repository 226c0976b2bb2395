//! Pairs: Monte Carlo against closed forms and against quadrature, and the tails that make a divergence infinite.

use entroscope::info::{Generator, MultiPair, OF_A_PAIR, Options, Pair};
use entroscope::lang;
use entroscope::numeric::{Budget, Estimate, Method};

use super::{assert_agree, one, several};

fn measured(p: &str, q: &str, key: &str, options: &Options) -> Estimate {
    MultiPair::new(&several(p), &several(q), 20_000, &Budget::default()).unwrap().measure(key, options).unwrap()
}

#[test]
fn draws_find_the_closed_forms() {
    let pairs = [
        ("mvnormal([1, -1], A)", "mvnormal([0.5, 0.2], B)"),
        ("dirichlet([0.01, 0.02, 3])", "dirichlet([0.02, 0.015, 2])"),
        ("vmf([1, 2, 2, 0], 5)", "vmf([0, 3, -4, 1], 2)"),
        ("vmf([1, 0], 5)", "vmf([0.6, 0.8], 3)"),
        ("multinomial(6, [1, 2, 3])", "multinomial(6, [3, 2, 0])"),
        ("multinomial(900, [1, 2, 3, 4])", "multinomial(900, [1.1, 2, 3, 3.9])"),
        ("wishart(5, A)", "wishart(7, B)"),
        ("invwishart(8, A)", "invwishart(10, B)"),
        ("matrixnormal([[1, 0], [0, 1]], A, B)", "matrixnormal(zeros(2, 2), B, 2*identity(2))"),
    ];
    let f = Generator::new(lang::formula("(sqrt(r) - 1)^2/2", 'r').unwrap()).ok();
    let options = Options { f, ..Options::default() };
    for (p, q) in pairs {
        let (drawn, closed) = (measured(p, q, "f", &options), measured(p, q, "hellinger_squared", &options));
        assert!(closed.method() == Some(Method::Exact) && drawn.parts().unwrap().1.get() < 0.003, "{p}: {drawn:?}");
        assert_agree(&drawn, &closed, p);
    }
}

#[test]
fn one_coordinate_agrees_with_quadrature_on_every_divergence() {
    let pairs = [
        ["mvt(5, [0], [[1]])", "mvnormal([1], [[4]])", "studentt(5)", "normal(1, 2)"],
        ["mvt(2, [0], [[1]])", "mvnormal([0], [[1]])", "studentt(2)", "normal(0, 1)"],
        ["mvt(9, [0], [[1]])", "mvt(8, [1], [[1]])", "studentt(9)", "studentt(8, 1)"],
        ["mvt(0.05, [0], [[1]])", "mvt(3, [0], [[1]])", "studentt(0.05)", "studentt(3)"],
        ["wishart(12, [[0.1]])", "invwishart(11, [[9]])", "gamma(6, 5)", "invgamma(5.5, 4.5)"],
        ["dirichlet([2, 3])", "dirichlet([5, 2])", "beta(2, 3)", "beta(5, 2)"],
    ];
    let options = Options { bandwidth: Some(1.0), alpha: 0.3, ..Options::default() };
    let is_shared = |key: &str, p: &str| match key {
        "mmd" => !p.starts_with("dirichlet"),
        _ => !["ks", "wasserstein", "wasserstein2", "f"].contains(&key),
    };
    for [p, q, single_p, single_q] in pairs {
        let (sides, budget) = ([several(p), several(q)], Budget::default());
        let (many, mut pair) = (
            MultiPair::new(&sides[0], &sides[1], 20_000, &budget).unwrap(),
            Pair::new(&one(single_p), &one(single_q), &budget),
        );
        for measure in OF_A_PAIR.iter().filter(|measure| is_shared(measure.about.key, p)) {
            let (got, want) =
                (many.measure(measure.about.key, &options).unwrap(), (measure.compute)(&mut pair, &options).unwrap());
            assert_agree(&got, &want, &format!("{} of {p} and {q}", measure.about.key));
        }
    }
}

#[test]
fn a_wishart_and_an_inverse_one_have_the_mean_log_ratio_for_kl() {
    let texts = ["wishart(12, 0.1*A)", "invwishart(14, 10*B)"];
    for [p, q] in [texts, [texts[1], texts[0]]] {
        let sides = [several(p), several(q)];
        let ratio = |x: &[f64]| sides[1].law().surprisal(x).unwrap().value - sides[0].law().surprisal(x).unwrap().value;
        let ratios: Vec<f64> = sides[0].drawer(1).first(20_000).chunks(4).map(ratio).collect();
        let mean_of = |term: fn(f64) -> f64| ratios.iter().map(|&own| term(own)).sum::<f64>() / 20_000.0;
        let variation = mean_of(|ratio| (-(-ratio).exp_m1()).max(0.0));
        let error = (mean_of(|ratio| ratio * ratio) / 20_000.0).sqrt();
        assert_agree(
            &measured(p, q, "kl", &Options::default()),
            &Estimate::statistical(mean_of(|ratio| ratio), error),
            p,
        );
        assert_agree(
            &measured(p, q, "total_variation", &Options::default()),
            &Estimate::statistical(variation, 0.003),
            p,
        );
    }
}

#[test]
fn families_on_different_supports_share_no_mass() {
    let pairs = [
        ("dirichlet([1, 2])", "mvnormal([0, 0], A)"),
        ("vmf([1, 0], 2)", "dirichlet([1, 2])"),
        ("multinomial(3, [1, 1])", "multinomial(4, [1, 1])"),
        ("multinomial(3, [1, 0])", "multinomial(3, [0, 1])"),
        ("wishart(3, A)", "matrixnormal(A, A, B)"),
    ];
    for (p, q) in pairs {
        let values = ["kl", "chi_squared", "renyi", "hellinger"]
            .map(|key| measured(p, q, key, &Options::default()).value().unwrap());
        assert_eq!(values, [f64::INFINITY, f64::INFINITY, f64::INFINITY, 1.0], "{p}");
    }
}

#[test]
fn draws_that_cannot_settle_a_number_give_none() {
    let options = Options::default();
    // χ² is finite here, but its terms have no variance.
    let heavy = measured("mvt(3, [0, 0], A)", "mvt(5, [0, 0], A)", "chi_squared", &options);
    let rare = measured("mvt(300, [0, 0], A)", "mvnormal([60, 0], A)", "renyi", &options);
    assert!(matches!([&heavy, &rare], [Estimate::Unresolved(_), Estimate::Unresolved(_)]), "{heavy:?} {rare:?}");
    let apart = measured("mvnormal([0, 0], A)", "mvnormal([60, 0], B)", "total_variation", &options);
    assert!(apart.parts().is_some_and(|(value, error)| value.get() == 1.0 && error.get() > 0.0), "{apart:?}");
}

#[test]
fn rounding_and_overflow_are_owned_up_to() {
    let options = Options::default();
    let same = measured("matrixnormal(A, 2*A, B)", "matrixnormal(A, A, 2*B)", "total_variation", &options);
    assert_agree(&same, &Estimate::exact(0.0), "one distribution written in two ways");
    let far = ["kl", "hellinger"].map(|key| measured("mvnormal([1e200, 0], A)", "mvnormal([0, 0], B)", key, &options));
    assert!(
        far[0].parts().is_some() && far.each_ref().map(Estimate::value) == [Some(f64::INFINITY), Some(1.0)],
        "{far:?}"
    );
}
