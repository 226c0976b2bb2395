use entroscope::info::{Pair, Solo};
use entroscope::numeric::Budget;

use super::{assert_near, assert_refused, build, measure};

/// A conjugate prior, the same as a formula that hides that, a likelihood, and some observations.
const PAIRS: [(&str, &str, &str, &[f64]); 9] = [
    ("beta(2, 3)", "density(x*(1 - x)^2, 0, 1)", "bernoulli", &[1.0, 0.0, 1.0, 1.0]),
    ("beta(2, 3)", "density(x*(1 - x)^2, 0, 1)", "binomial(n=7)", &[7.0, 2.0, 4.0]),
    ("beta(2, 3)", "density(x*(1 - x)^2, 0, 1)", "geometric", &[0.0, 12.0]),
    ("beta(2, 3)", "density(x*(1 - x)^2, 0, 1)", "negbinomial(r=2.5)", &[3.0, 1.0]),
    ("gamma(2, 0.5)", "density(x*exp(-x/2), 0, inf)", "poisson", &[0.0, 3.0, 9.0]),
    ("gamma(2, 0.5)", "density(x*exp(-x/2), 0, inf)", "exponential", &[0.4, 2.5]),
    ("gamma(2, 0.5)", "density(x*exp(-x/2), 0, inf)", "gamma(shape=0.5)", &[0.4, 2.5]),
    ("normal(1, 2)", "density(exp(-(x - 1)^2/8), -inf, inf)", "normal(sd=0.5)", &[-3.0, -2.2, 4.0]),
    ("invgamma(1, 2)", "density(exp(-2/x)/x^2, 0, inf)", "normal(mean=1)", &[-3.0, 0.5]),
];

#[test]
fn one_observation_at_a_time_is_the_same_as_all_at_once() {
    for (named, formula, likelihood, values) in PAIRS {
        for prior in [named, formula, "{0.2: 1, 0.5: 3, 0.9: 2}"] {
            let at_once = build(&format!("posterior({prior}, {likelihood}, {values:?})"));
            let (mut text, mut evidence) = (prior.to_owned(), 0.0);
            for value in values {
                evidence +=
                    build(&format!("predictive({text}, {likelihood}, [])")).dist().ln_density((*value).into()).get();
                text = format!("posterior({text}, {likelihood}, [{value}])");
            }
            ["entropy", "mean"]
                .into_iter()
                .for_each(|key| assert_near(measure(&build(&text), key), measure(&at_once, key), 1e-9));
            assert_near(evidence, measure(&at_once, "log_evidence"), 1e-9);
        }
    }
    let once = "posterior(dirichlet([1, 2, 3]), categorical, [2])";
    let next = build(&format!("predictive({once}, categorical, [0, 2])"));
    assert_near(measure(&next, "entropy"), measure(&build("[2, 2, 5]"), "entropy"), 1e-14);
}

/// The moments that are infinite have to be so on both routes, which checks the tails of the predictive.
#[test]
fn quadrature_agrees_with_conjugacy() {
    for (named, formula, likelihood, values) in PAIRS {
        for (verb, keys) in [
            ("posterior", ["entropy", "mean", "information_gained"]),
            ("predictive", ["entropy", "variance", "excess_kurtosis"]),
        ] {
            let [exact, numeric] =
                [named, formula].map(|prior| build(&format!("{verb}({prior}, {likelihood}, {values:?})")));
            assert!(numeric.member.is_none());
            for key in keys.into_iter().filter(|key| !(*key == "excess_kurtosis" && likelihood == "normal(sd=0.5)")) {
                assert_near(measure(&numeric, key), measure(&exact, key), 1e-8);
            }
            let mut pair = Pair::new(exact.dist(), numeric.dist(), &Budget::default());
            assert!(pair.kl(false).value().is_some_and(|kl| kl < 1e-9), "{verb} of {likelihood}: {:?}", pair.kl(false));
        }
    }
}

#[test]
fn the_tail_of_a_predictive_decides_what_is_finite() {
    // This predictive is a normal with a variance of 1.5, whose χ² from another is finite only if that has over half of it.
    let next = build("predictive(density(exp(-x^2/2), -inf, inf), normal(sd=1), [0])");
    let chi_squared =
        |other: &str| Pair::new(next.dist(), build(other).dist(), &Budget::default()).chi_squared(false).value();
    assert_eq!(chi_squared("normal(0, var=0.74)"), Some(f64::INFINITY));
    assert_near(chi_squared("normal(0, 1)").unwrap(), 1.0 / 0.75f64.sqrt() - 1.0, 1e-8);
}

#[test]
fn an_impossible_observation_is_refused_by_value() {
    assert_refused("posterior(beta(1, 1), bernoulli, [1, 2, 0])", "observation 2 is impossible");
    assert_refused("posterior(beta(1, 1), binomial(n=10), [11])", "observation 11 is impossible");
    assert_refused("posterior(gamma(1, 1), poisson, [1, 2.5, 3])", "observation 2.5 is impossible");
    assert_refused("predictive(gamma(1, 1), exponential, [-0.5, 1])", "observation -0.5 is impossible");
    assert_refused("predictive(dirichlet([1, 1, 1]), categorical, [3])", "observation 3 is impossible");
    assert_refused("posterior({0: 1}, bernoulli, [0, 1])", "observation 1 is impossible");
    assert_refused("posterior(normal(0, 1), poisson, [1])", "truncate");
    assert_refused("posterior(normal(0, 1), normal, [1])", "one unknown");
}

#[test]
fn a_huge_count_is_as_likely_as_the_same_rate() {
    let (next, prior) = (build("predictive(lognormal(12, 1), poisson, [])"), build("lognormal(12, 1)"));
    for count in [1e18, 1e25, 1e40, 1e100] {
        let [got, wanted] = [&next, &prior].map(|own| own.dist().ln_density(count.into()).get());
        assert_near(got, wanted, 1e-11);
    }
    assert_eq!(measure(&next, "median"), 12f64.exp().round());
}

#[test]
fn a_predictive_far_from_zero_is_the_same_one_moved() {
    let entropy = |at| measure(&build(&format!("predictive(logistic({at}, 1), normal(sd=1), [])")), "entropy");
    assert_near(entropy(1e9), entropy(0.0), 1e-9);
    let spread = |at| measure(&build(&format!("predictive(gamma(2, 5), normal(mean={at}), [])")), "entropy");
    assert_near(spread(1e9), spread(0.0), 1e-9);
    assert_refused("predictive(cauchy(0, 1e300), normal(sd=1), [])", "past the limit");
}

#[test]
fn a_heavy_predictive_keeps_the_part_of_its_moments_that_lies_beyond_the_doubles() {
    let of = |prior, likelihood, key| measure(&build(&format!("predictive({prior}, {likelihood}, [])")), key);
    let (mean, variance) = (2.01 / 1.01, 2.01 / (1.01 * 1.01 * 0.01));
    assert_near(of("pareto(2.01, 1)", "poisson", "variance"), variance + mean, 1e-9);
    assert_near(of("pareto(2.01, 1)", "normal(sd=1)", "variance"), variance + 1.0, 1e-9);
    assert_near(of("pareto(1.01, 1)", "normal(mean=0)", "variance"), 101.0, 1e-9);
}

#[test]
fn the_error_of_a_continued_tail_covers_its_curve() {
    for prior in ["pareto(2, 1)", "lognormal(0, 1)", "weibull(0.5, 1)"] {
        let next = build(&format!("predictive({prior}, poisson, [])"));
        let (got, error) = Solo::new(next.dist(), &Budget::default()).surprisal(1e305).parts().unwrap();
        assert!((got + build(prior).dist().ln_density(1e305.into())).get().abs() <= error.get(), "{prior}");
    }
}

#[test]
fn a_predictive_that_loses_mass_has_no_quantile() {
    // A hundredth of this prior lies wholly beyond the doubles.
    let next = build("predictive(mix(99: lognormal(0, 1), 1: lognormal(800, 1)), normal(sd=1), [])");
    assert_eq!(Solo::new(next.dist(), &Budget::default()).quantile(0.5).value(), None);
}
