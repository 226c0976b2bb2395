//! Inequalities and invariances that hold for any two distributions, on seeded random ones.

mod expressions;

use entroscope::dist::{Dist, Map, Rng};
use entroscope::info::{Generator, OF_A_PAIR, OF_ONE, Options, Pair, Solo};
use entroscope::lang::{self, NoFiles, Scope};
use entroscope::numeric::{Budget, Estimate};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

fn build(text: &str) -> Option<Dist> {
    lang::evaluate(text, &Scope::default(), &NoFiles, &Budget::default())
        .ok()
        .map(|(_, subject)| subject.dist().clone())
}

/// Runs a check on pairs of one kind: half are members with wide-ranging parameters, and half are built.
fn for_pairs(count: u64, check: impl Fn(&Dist, &Dist, &str) + Sync) {
    (0..count).into_par_iter().for_each(|seed| {
        let mut rng = Rng::seed_from_u64(seed);
        let continuous = rng.random_bool(0.65);
        let texts = std::iter::repeat_with(|| {
            if seed % 2 == 0 {
                expressions::member(&mut rng, continuous, 4.0)
            } else {
                expressions::expression(&mut rng, continuous, 2)
            }
        });
        let sides: Vec<(String, Dist)> = texts.filter_map(|text| Some((text.clone(), build(&text)?))).take(2).collect();
        check(&sides[0].1, &sides[1].1, &format!("'{}' '{}'", sides[0].0, sides[1].0));
    });
}

/// The least and the greatest that a value can be. It has to have one.
fn bounds(estimate: Estimate, what: &str) -> (f64, f64) {
    let value = estimate.value().unwrap_or_else(|| panic!("{what}: {estimate:?}"));
    let error =
        estimate.parts().filter(|_| value.is_finite()).map_or(0.0, |(_, error)| error.get() + 1e-12 * value.abs());
    (value - error, value + error)
}

fn assert_equal(a: Estimate, b: Estimate, what: &str) {
    let (a, b) = (bounds(a, what), bounds(b, what));
    assert!(a.0 <= b.1 + 1e-14 && b.0 <= a.1 + 1e-14, "{what}: {a:?} against {b:?}");
}

#[test]
fn the_divergences_keep_their_order() {
    for_pairs(3000, |p, q, what| {
        let mut pair = Pair::new(p, q, &Budget::default());
        let [kl, tv, h2, js, ks, renyi2] = [
            pair.kl(false),
            pair.total_variation(),
            pair.hellinger_squared(),
            pair.js(),
            pair.ks(),
            pair.chi_squared(false).map(entroscope::numeric::Real::ln_1p),
        ]
        .map(|own| bounds(own, what));
        let laws = [
            ("KL ≥ 0", 0.0, kl.1),
            ("Pinsker", 2.0 * tv.0.max(0.0).powi(2), kl.1),
            ("H² ≤ TV", h2.0, tv.1),
            ("TV ≤ √2·H", tv.0, (2.0 * h2.1).sqrt()),
            ("KL ≤ log(1 + χ²)", kl.0, renyi2.1),
            ("KS ≤ TV", ks.0, tv.1),
            ("JS ≤ TV·log 2", js.0, tv.1 * std::f64::consts::LN_2),
        ];
        for (law, less, more) in laws {
            assert!(less <= more + 1e-14, "{law} fails for {what}: {less} > {more}");
        }
    });
}

#[test]
fn a_common_invertible_map_changes_no_divergence() {
    let maps = [Map::Affine { scale: -2.5, shift: 0.7 }, Map::Power(3.0), Map::Exp, Map::Sigmoid];
    for_pairs(400, |p, q, what| {
        // Under exp, a tail with no fourth moment falls only as a low power of the logarithm, which has its own limits.
        let light = [p, q].iter().all(|side| {
            Solo::new(side, &Budget::default()).excess_kurtosis().parts().is_some() && side.range().0 > -1e3
        });
        for map in &maps[..if light && p.curve().is_some() { 4 } else { 1 }] {
            let (mut plain, mut mapped) = (
                Pair::new(p, q, &Budget::default()),
                Pair::new(&p.mapped(*map).unwrap(), &q.mapped(*map).unwrap(), &Budget::default()),
            );
            for measure in OF_A_PAIR.iter().filter(|measure| {
                ["kl", "js", "hellinger_squared", "total_variation", "ks"].contains(&measure.about.key)
            }) {
                let [before, after] =
                    [&mut plain, &mut mapped].map(|pair| (measure.compute)(pair, &Options::default()).unwrap());
                if !matches!(after, Estimate::Unresolved(_)) || *map == maps[0] {
                    assert_equal(before, after, &format!("{} of {what} under {map:?}", measure.about.key));
                }
            }
        }
    });
}

#[test]
fn a_formula_gives_the_divergence_that_it_generates() {
    let generators = ["r*log(r)", "-log(r)", "abs(r - 1)/2", "(sqrt(r) - 1)^2/2"]
        .map(|text| Generator::new(lang::formula(text, 'r').unwrap()).unwrap());
    for_pairs(400, |p, q, what| {
        let mut pair = Pair::new(p, q, &Budget::default());
        let named = [pair.kl(false), pair.kl(true), pair.total_variation(), pair.hellinger_squared()];
        for (generator, named) in generators.iter().zip(named) {
            assert_equal(pair.f(generator), named, &format!("{} of {what}", generator.formula()));
        }
    });
}

#[test]
fn every_key_is_a_number_or_has_a_reason() {
    let options = Options { alpha: 1.7, order: 0.4, at: Some(1.0), quantile: Some(0.999), ..Options::default() };
    for_pairs(300, |p, q, what| {
        let (mut solo, mut pair) = (Solo::new(p, &Budget::default()), Pair::new(p, q, &Budget::default()));
        let of_one = OF_ONE.iter().filter_map(|measure| (measure.compute)(&mut solo, &options)).collect::<Vec<_>>();
        for estimate in
            of_one.into_iter().chain(OF_A_PAIR.iter().filter_map(|measure| (measure.compute)(&mut pair, &options)))
        {
            let sound = estimate.parts().map_or_else(
                || estimate.reason().is_some_and(|reason| !reason.contains("NaN")),
                |(value, error)| !value.get().is_nan() && error.get() >= 0.0,
            );
            assert!(sound, "{what}: {estimate:?}");
        }
    });
}

#[test]
fn a_printed_expression_parses_to_the_same_distribution() {
    let mut rng = Rng::seed_from_u64(1);
    let awkward = [
        r#"{"a b": 1, "\u{1b}[2J": 2, "q\"x\\": 3, e: 4, -1.5: 1/3}"#,
        "-(2*normal(0, 1) + 1)^3",
        "3/gamma(2, 1) - 1",
        "mass(2^-x*x!/(x + 1)!, 0, 9)",
        "density((x - -1)^2 - -x, 1, pi)",
    ];
    let random = (0..2000).map(|index| expressions::expression(&mut rng, index % 2 == 0, 3)).collect::<Vec<_>>();
    let specs = awkward.map(|text| lang::parse(text, &Scope::default()).unwrap()).into_iter();
    for spec in specs.chain(random.iter().filter_map(|text| lang::parse(text, &Scope::default()).ok())) {
        let again = lang::parse(&spec.to_string(), &Scope::default()).unwrap();
        // `(2*A) + 3` reads back as one step and not two, so the second printing is the one that stays.
        assert_eq!(
            lang::parse(&again.to_string(), &Scope::default()).unwrap().to_string().replace(['(', ')'], ""),
            again.to_string().replace(['(', ')'], "")
        );
        if again != spec
            && let Some((first, second)) = spec.build(&NoFiles, &Budget::default()).ok().zip(build(&spec.to_string()))
        {
            assert_equal(
                Pair::new(first.dist(), &second, &Budget::default()).total_variation(),
                Estimate::numeric(0.0, 1e-12),
                &spec.to_string(),
            );
        }
    }
}
