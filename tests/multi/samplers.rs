//! Seeded draws against the closed forms, and special cases against the families of one variable.

use entroscope::dist::multi::{MULTI_FAMILIES, Multi};
use entroscope::info::Solo;
use entroscope::numeric::{Budget, Estimate};

use super::{assert_agree, one, several};

fn mean_of(values: impl Iterator<Item = f64>) -> Estimate {
    let values: Vec<f64> = values.collect();
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    Estimate::statistical(mean, (values.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / count / count).sqrt())
}

#[test]
fn draws_have_the_moments_and_the_mean_surprisal_of_their_family() {
    let others = [
        "mvt(12, [1, -1], A)",
        "mvnormal(ones(60), ar1(60, 0.7))",
        "dirichlet([0.2, 0.7, 30, 1e4])",
        "multinomial(1e12, [0.6, 1e-11, 0.4, 0])",
        "vmf([-0.6, 0.8], 1.5)",
        "vmf([0, 0, 1], 0)",
        "vmf([1, 2, 2], 1e6)",
        "vmf(ones(1000), 300)",
        "vmf(axis(1000, 2), 1e6)",
        "wishart(3.5, ar1(3, 0.5))",
        "invwishart(16, ar1(3, -0.5))",
    ];
    // The standard error of a covariance needs four moments, which two of the examples lack.
    let examples = MULTI_FAMILIES.iter().filter(|family| !["mvt", "invwishart"].contains(&family.name));
    for text in examples.map(|family| family.example).chain(others) {
        let several = several(text);
        let (law, size) = (several.law(), several.shape().size());
        let draws = several.drawer(7).first(if size > 100 { 2000 } else { 20_000 });
        let (mean, covariance) = (law.mean().unwrap(), law.covariance().unwrap());
        let surprisals = draws.chunks(size).map(|x| law.surprisal(x).unwrap().value);
        assert_agree(&mean_of(surprisals), &law.entropy().logarithm(), text);
        for (i, j) in [(0, 0), (0, 1), (1, 1), (size - 1, 1), (size - 1, size - 1)] {
            assert_agree(&mean_of(draws.chunks(size).map(|x| x[i])), &Estimate::exact(mean[i]), text);
            let products = draws.chunks(size).map(|x| (x[i] - mean[i]) * (x[j] - mean[j]));
            assert_agree(&mean_of(products), &Estimate::exact(covariance(i, j)), text);
        }
    }
}

#[test]
fn draws_do_not_depend_on_how_many_are_asked_for() {
    for family in &MULTI_FAMILIES {
        let law = several(family.example);
        let (few, many) = (law.drawer(3).first(300), law.drawer(3).first(60_000));
        assert!(many.starts_with(&few) && few != law.drawer(4).first(300), "{}", family.name);
    }
}

#[test]
fn special_cases_are_the_families_of_one_variable() {
    let angle = |x: f64| vec![x.cos(), x.sin()];
    type Lift = fn(f64) -> Vec<f64>;
    let cases: [(&str, &str, f64, Lift); 8] = [
        ("dirichlet([2.5, 0.7])", "beta(2.5, 0.7)", 0.25, |x| vec![x, 1.0 - x]),
        ("wishart(5, [[2]])", "gamma(2.5, scale=4)", 3.0, |x| vec![x]),
        ("invwishart(5, [[2]])", "invgamma(2.5, 1)", 3.0, |x| vec![x]),
        ("vmf([cos(1), sin(1)], 4)", "vonmises(1, 4)", -2.0, angle),
        ("vmf([1, 0], 1e6)", "vonmises(0, 1e6)", 0.001, angle),
        ("mvt(3, [1], [[4]])", "studentt(3, 1, 2)", 9.0, |x| vec![x]),
        ("multinomial(1e9, [0.25, 0.75])", "binomial(1e9, 0.25)", 250_000_100.0, |x| vec![x, 1e9 - x]),
        ("matrixnormal([[1]], [[2]], [[2]])", "normal(1, 2)", 0.0, |x| vec![x]),
    ];
    for (text, single, x, lifted) in cases {
        let (several, mut solo) = (several(text), Solo::new(&one(single), &Budget::default()));
        assert_agree(&several.law().entropy().logarithm(), &solo.entropy(), text);
        assert_agree(&several.law().surprisal(&lifted(x)).unwrap().logarithm(), &solo.surprisal(x), text);
        if !matches!(several, Multi::Sphere(_)) {
            assert_agree(&Estimate::exact(several.law().covariance().unwrap()(0, 0)), &solo.variance(), text);
        }
    }
}

#[test]
fn the_log_partition_has_the_moments_for_slope_and_fisher_for_curvature() {
    for text in ["mvnormal([1, -1], A)", "mvnormal([1, 0, 2], ar1(3, 0.5))", "dirichlet([0.5, 3, 8])"] {
        let law = several(text);
        let form = law.natural_form().unwrap();
        let member = |name: &str, values: &[f64]| several(&format!("{name}({}, {values:?})", law.arguments().0.name));
        let back = member("moments", &form.moments);
        for (at, &eta) in form.natural.iter().enumerate() {
            assert!((back.natural_form().unwrap().natural[at] - eta).abs() < 1e-9, "{text}");
            let [low, high] = [-1e-6, 1e-6].map(|step| {
                let mut natural = form.natural.clone();
                natural[at] += step;
                member("natural", &natural)
            });
            let [low, high] = [&low, &high].map(|own| own.natural_form().unwrap());
            assert!(((high.log_partition - low.log_partition).value / 2e-6 - form.moments[at]).abs() < 1e-7, "{text}");
            for other in 0..form.natural.len() {
                assert!(
                    ((high.moments[other] - low.moments[other]) / 2e-6 - (form.fisher)(at, other)).abs() < 1e-6,
                    "{text}"
                );
            }
        }
    }
}
