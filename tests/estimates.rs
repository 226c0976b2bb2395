//! Two standard errors cover the truth about 95% of the time. `--nocapture` prints the coverages.

mod samples;

use entroscope::data::Column;
use entroscope::dist::Dist;
use entroscope::infer::{Contrast, Side, corrected_entropy, differential_entropy};
use entroscope::info::{Generator, OF_A_PAIR, Options, Pair, Solo};
use entroscope::numeric::formula::{Formula, Operator};
use entroscope::numeric::{Budget, Estimate};
use samples::{column, draws, law, sample};

const TRIALS: u64 = 400;

/// Draws that are rounded to so many decimals, if any are given.
fn observed(source: &Dist, size: usize, decimals: Option<i32>, seed: u64) -> Column {
    let round = |x: f64| decimals.map_or(x, |decimals| (x * 10f64.powi(decimals)).round() / 10f64.powi(decimals));
    column(draws(source, size, seed).into_iter().map(round).collect::<Vec<_>>())
}

/// At least 90% are covered, and the errors are not so wide that half of one would cover as many.
fn assert_covers(case: &str, truth: f64, estimates: impl Iterator<Item = Estimate>) {
    let misses: Vec<f64> =
        estimates.filter_map(|e| e.parts()).map(|(value, error)| ((value - truth) / error).get().abs()).collect();
    let share = |errors: f64| misses.iter().filter(|miss| **miss <= errors).count() as f64 / misses.len() as f64;
    println!("{case}: {:.1}% of {}", 100.0 * share(2.0), misses.len());
    assert!(misses.len() as u64 > TRIALS * 3 / 4, "{case}: only {} estimates", misses.len());
    assert!(share(2.0) >= 0.9 && share(0.5) < 0.7, "{case}: {} in two errors, {} in half", share(2.0), share(0.5));
}

fn entropy_of(source: &Dist) -> f64 {
    Solo::new(source, &Budget::default()).entropy().value().unwrap()
}

fn contrast(p: Side, q: Side, key: &str) -> Estimate {
    Contrast::new(p, q, &Budget::default()).estimate(key, &Options::default()).unwrap()
}

#[test]
fn corrected_entropy_covers() {
    let cases: [(&str, &[f64], usize); 6] = [
        ("discreteuniform", &[1.0, 200.0], 400),
        ("zipf", &[1.0, 200.0], 400),
        ("zipf", &[0.7, 200.0], 400),
        ("zipf", &[1.2, 3000.0], 1500),
        ("poisson", &[30.0], 250),
        ("bernoulli", &[0.2], 150),
    ];
    for (name, parameters, size) in cases {
        let source = law(name, parameters);
        let estimates = (0..TRIALS).map(|seed| corrected_entropy(sample(&observed(&source, size, None, seed)).counts));
        assert_covers(&format!("corrected entropy, {size} of {name}{parameters:?}"), entropy_of(&source), estimates);
    }
}

#[test]
fn differential_entropy_covers() {
    let cases: [(&str, &[f64], usize); 6] = [
        ("normal", &[0.0, 1.0], 1000),
        ("laplace", &[0.0, 1.0], 100),
        ("studentt", &[2.0, 0.0, 1.0], 700),
        ("weibull", &[1.3, 2.0], 2000),
        ("pareto", &[1.5, 2.0], 500),
        ("triangular", &[0.0, 1.0, 4.0], 400),
    ];
    for ((name, parameters, size), decimals) in cases.into_iter().flat_map(|case| [(case, None), (case, Some(1))]) {
        let source = law(name, parameters);
        let estimates = (0..TRIALS).map(|seed| differential_entropy(sample(&observed(&source, size, decimals, seed))));
        assert_covers(
            &format!("entropy, {size} of {name}{parameters:?} to {decimals:?}"),
            entropy_of(&source),
            estimates,
        );
    }
}

#[test]
fn divergences_cover() {
    const KEYS: [&str; 8] = ["kl", "cross_entropy", "js", "hellinger", "total_variation", "chi_squared", "renyi", "f"];
    // f(r) = (r − 1)²/(r + 1), the triangular discrimination.
    let of = |operator, a: Formula, b: Formula| Formula::Binary(operator, a.into(), b.into());
    let [below, above] =
        [Operator::Subtract, Operator::Add].map(|sign| of(sign, Formula::Variable('r'), Formula::Number(1.0)));
    let f = Generator::new(of(Operator::Divide, of(Operator::Multiply, below.clone(), below), above)).unwrap();
    let (options, budget) = (Options { alpha: 0.7, f: Some(f), ..Options::default() }, Budget::default());
    let pairs = [
        ("logistic, Laplace", law("logistic", &[0.5, 0.6]), law("laplace", &[0.0, 1.5])),
        ("Weibull, gamma", law("weibull", &[2.0, 3.0]), law("gamma", &[1.5, 0.5])),
    ];
    for (name, p, q) in pairs {
        for (size_p, size_q, decimals) in [(500, 0, None), (2000, 0, Some(1)), (600, 900, None), (1500, 1500, Some(1))]
        {
            let trial = |seed| {
                let (x, y) = (observed(&p, size_p, decimals, seed), observed(&q, size_q, decimals, TRIALS + seed));
                Contrast::new(
                    Side::Data(sample(&x)),
                    if size_q > 0 { Side::Data(sample(&y)) } else { Side::Law(&q) },
                    &budget,
                )
            };
            let trials: Vec<Contrast> = (0..TRIALS).map(trial).collect();
            for key in KEYS {
                let measure = OF_A_PAIR.iter().find(|measure| measure.about.key == key).unwrap();
                let truth = (measure.compute)(&mut Pair::new(&p, &q, &budget), &options).unwrap().value().unwrap();
                let estimates = trials.iter().map(|trial| trial.estimate(key, &options).unwrap());
                assert_covers(&format!("{key}, {name}, {size_p} and {size_q} to {decimals:?}"), truth, estimates);
            }
        }
    }
}

#[test]
fn an_outlier_hardly_moves_an_estimate() {
    let values = draws(&law("normal", &[0.0, 1.0]), 1000, 1);
    let (clean, dirty) = (column(values.clone()), column([values, vec![1e9]].concat()));
    let other = observed(&law("normal", &[1.0, 1.0]), 1000, None, 2);
    let js = |data| contrast(Side::Data(sample(data)), Side::Data(sample(&other)), "js");
    for [before, after] in [[&clean, &dirty].map(|data| differential_entropy(sample(data))), [&clean, &dirty].map(js)] {
        let (value, error) = before.parts().unwrap();
        assert!((after.value().unwrap() - value.get()).abs() < 2.0 * error.get(), "{before:?} became {after:?}");
    }
}

#[test]
fn rounding_one_side_is_no_divergence() {
    let source = law("gamma", &[4.0, 1.0]);
    let (rounded, plain) = (observed(&source, 20_000, Some(1), 1), observed(&source, 20_000, None, 2));
    let (value, error) = contrast(Side::Data(sample(&rounded)), Side::Data(sample(&plain)), "js").parts().unwrap();
    assert!(value.get() <= 2.0 * error.get() && error.get() < 1e-3);
}

#[test]
fn two_samples_may_share_a_point_mass() {
    let source = law("exponential", &[1.0]);
    let [p, q] = [1, 2].map(|seed| column([draws(&source, 700, seed), vec![0.0; 300]].concat()));
    let (value, error) = contrast(Side::Data(sample(&p)), Side::Data(sample(&q)), "js").parts().unwrap();
    assert!(value.get() <= 2.0 * error.get() && error.get() < 0.01);
}

#[test]
fn exchanging_the_sides_reverses_the_divergences() {
    let (data, q) = (observed(&law("normal", &[0.0, 1.0]), 500, None, 3), law("normal", &[0.2, 1.1]));
    let (data, q) = (Side::Data(sample(&data)), Side::Law(&q));
    for (key, reverse) in
        [("kl", "kl_reverse"), ("kl_reverse", "kl"), ("chi_squared", "chi_squared_reverse"), ("js", "js")]
    {
        let [forth, back] = [contrast(data, q, key), contrast(q, data, reverse)].map(|e| e.value().unwrap());
        assert!((forth - back).abs() < 1e-12, "{key}: {forth} and {back}");
    }
    assert_eq!(Contrast::new(data, q, &Budget::default()).estimate("ks", &Options::default()), None);
}

#[test]
fn what_data_cannot_tell_is_not_given() {
    let (normal, exponential, cauchy) =
        (law("normal", &[0.0, 1.0]), law("exponential", &[1.0]), law("cauchy", &[0.0, 1.0]));
    for seed in 0..20 {
        let (light, heavy) = (observed(&normal, 1000, None, seed), observed(&cauchy, 1000, None, 100 + seed));
        let (light, heavy) = (Side::Data(sample(&light)), Side::Data(sample(&heavy)));
        for (p, q, key) in
            [(heavy, light, "kl"), (Side::Law(&cauchy), light, "kl"), (heavy, Side::Law(&normal), "chi_squared")]
        {
            assert!(matches!(contrast(p, q, key), Estimate::Unresolved(_)), "{key}: {:?}", contrast(p, q, key));
        }
        for key in ["kl", "cross_entropy", "chi_squared"] {
            let outside = contrast(light, Side::Law(&exponential), key);
            assert!(
                outside.value() == Some(f64::INFINITY)
                    && outside.reason().unwrap().starts_with("Q has no density at -")
            );
        }
        assert!(contrast(light, Side::Law(&exponential), "js").parts().is_some());
    }
}

#[test]
fn too_little_to_go_on_has_a_reason() {
    let zeros = column([draws(&law("exponential", &[1.0]), 700, 1), vec![0.0; 300]].concat());
    let cases = [
        (differential_entropy(sample(&column([1.5, 2.5, 2.5]))), "5 distinct values"),
        (differential_entropy(sample(&zeros)), "30% of the values are exactly 0"),
        (corrected_entropy(&[0.5, 2.5, 7.0]), "not counts"),
        (corrected_entropy(&[1.0; 40]), "no value occurs twice"),
        (corrected_entropy(&[]), "at least 3"),
    ];
    for (estimate, expected) in cases {
        assert!(estimate.reason().is_some_and(|reason| reason.contains(expected)), "{estimate:?}");
    }
    assert_eq!(corrected_entropy(&[8124.0]).value(), Some(0.0));
}

#[test]
fn a_table_of_huge_counts_has_a_tiny_error() {
    let (value, error) = corrected_entropy(&[1e10, 3e10]).parts().unwrap();
    let truth = entropy_of(&law("bernoulli", &[0.25]));
    // The variance of the surprise is p·(1 − p)·ln²3.
    let expected = (0.1875 / 4e10_f64).sqrt() * 3f64.ln();
    assert!((value.get() - truth).abs() < 1e-9 && (error.get() / expected - 1.0).abs() < 0.01, "{value:?} ± {error:?}");
}
