//! One battery of laws, run on every preset of every family in the registry.

use entroscope::dist::family::{FAMILIES, Family};
use entroscope::dist::{Dist, Known};
use entroscope::info::{OF_A_PAIR, OF_ONE, Options, Pair, Solo};
use entroscope::numeric::{Budget, Estimate, Method, Real, Tails};

fn members(family: &'static Family) -> impl Iterator<Item = (String, Dist)> {
    family.presets.iter().map(|(_, values)| (format!("{}{values:?}", family.name), family.build(values).unwrap()))
}

fn all_members() -> impl Iterator<Item = (String, Dist)> {
    FAMILIES.iter().flat_map(|family| members(family))
}

/// The same distribution with no closed form left, so that the engine has to do everything.
fn disguised(dist: &Dist) -> Dist {
    Dist { known: Known::default(), ..Dist::mix(&[(1.0, dist.clone()), (1.0, dist.clone())]).unwrap() }
}

fn assert_same(closed: &Estimate, engine: &Estimate, what: &str) {
    assert!(!matches!(engine, Estimate::Unresolved(_)), "{what}: {engine:?}");
    match closed.parts().zip(engine.parts()) {
        Some(((a, a_error), (b, b_error))) => {
            assert!(
                (a - b).abs() <= a_error + b_error + a.abs() * 1e-12 + 1e-14,
                "{what}: {closed:?} against {engine:?}"
            );
        }
        None => assert_eq!(closed.value(), engine.value(), "{what}"),
    }
}

#[test]
fn the_registry_has_every_family_once() {
    let mut names: Vec<&str> =
        FAMILIES.iter().flat_map(|family| family.aliases.iter().copied().chain([family.name])).collect();
    let listed = names.len();
    names.sort_unstable();
    names.dedup();
    assert_eq!((FAMILIES.len(), names.len()), (39, listed));
}

#[test]
fn the_mass_is_one() {
    for (name, dist) in all_members() {
        let curve = dist.curve().or_else(|| dist.discrete()?.as_curve()).unwrap();
        let mass = curve.integrate(&curve.track().spans(0)).get();
        assert!((mass - 1.0).abs() < 1e-12, "{name}: {mass}");
    }
}

#[test]
fn the_cdf_is_the_integral_of_the_density() {
    for (name, dist) in all_members() {
        let curve = dist.curve().or_else(|| dist.discrete()?.as_curve()).unwrap();
        for level in [1e-9, 0.2, 0.7] {
            let x = dist.quantile(Tails::from_below(level)).get();
            let part = entroscope::numeric::quadrature::Track { high: x, ..curve.track().clone() };
            let (summed, cdf) = (curve.integrate(&part.spans(0)).get(), dist.tails(x.into()).below.get());
            assert!((summed - cdf).abs() <= 1e-10 * cdf, "{name} at {x}: {summed} against {cdf}");
        }
    }
}

#[test]
fn the_quantile_inverts_the_cdf_far_into_both_tails() {
    for (name, dist) in all_members() {
        for level in [1e-30, 1e-6, 0.01, 0.3, 0.5]
            .into_iter()
            .flat_map(|side| [Tails::from_below(side), Tails::from_above(side)])
        {
            let x = dist.quantile(level);
            if dist.curve().is_some() {
                assert!((dist.tails(x).minus(level) / level.least()).get().abs() < 1e-10, "{name} at {level:?}: {x:?}");
            } else if x.get() < 1e15 {
                assert!(
                    dist.tails(x).reaches(level) && !dist.tails((x.get() - 1.0).into()).reaches(level),
                    "{name} at {level:?}: {x:?}"
                );
            }
        }
    }
}

#[test]
fn closed_forms_of_one_distribution_agree_with_the_engine() {
    let mut closed_forms = 0;
    for ((name, dist), order) in all_members().flat_map(|member| [(member.clone(), 0.6), (member, 2.5)]) {
        let options = Options { order, ..Options::default() };
        let (mut own, mut engine) =
            (Solo::new(&dist, &Budget::default()), Solo::new(&disguised(&dist), &Budget::default()));
        for measure in OF_ONE {
            let Some((closed, numeric)) =
                (measure.compute)(&mut own, &options).zip((measure.compute)(&mut engine, &options))
            else {
                continue;
            };
            closed_forms +=
                usize::from(closed.method() == Some(Method::Exact) && numeric.method() == Some(Method::Numeric));
            assert_same(&closed, &numeric, &format!("{} of {name}", measure.about.key));
        }
    }
    assert!(closed_forms > 1000, "only {closed_forms} closed forms were checked");
}

#[test]
fn closed_forms_of_a_pair_agree_with_the_engine() {
    for family in FAMILIES {
        for ((p_name, p), (q_name, q)) in
            members(family).flat_map(|p| members(family).map(move |q| (p.clone(), q))).filter(|(p, q)| p.0 != q.0)
        {
            let options = Options { alpha: 0.3, bandwidth: Some(1.0), ..Options::default() };
            let (mut own, mut engine) =
                (Pair::new(&p, &q, &Budget::default()), Pair::new(&disguised(&p), &disguised(&q), &Budget::default()));
            for measure in OF_A_PAIR.iter().filter(|measure| measure.about.key != "f") {
                let closed = (measure.compute)(&mut own, &options).unwrap();
                // A pure shift of tails with no mean is finite by a cancellation that only its closed form can see.
                if closed.method() == Some(Method::Exact)
                    && !(family.name == "cauchy" && measure.about.key.starts_with("wasserstein"))
                {
                    assert_same(
                        &closed,
                        &(measure.compute)(&mut engine, &options).unwrap(),
                        &format!("{} of {p_name} and {q_name}", measure.about.key),
                    );
                }
            }
        }
    }
}

#[test]
fn kl_is_positive_between_any_two_families() {
    let starts: Vec<_> = FAMILIES.iter().filter_map(|family| members(family).next()).collect();
    for ((p_name, p), (q_name, q)) in starts.iter().flat_map(|p| starts.iter().map(move |q| (p, q))) {
        let kl = Pair::new(p, q, &Budget::default()).kl(false).value();
        assert!(
            kl.is_some_and(|kl| if p_name == q_name { kl == 0.0 } else { kl > 0.0 }),
            "{p_name} from {q_name}: {kl:?}"
        );
    }
}

#[test]
fn draws_follow_the_cdf() {
    const COUNT: usize = 40_000;
    for ((name, dist), seed) in all_members().zip(1..) {
        let observed = Dist::table(dist.draws(seed).take(COUNT).map(|x| (x.get(), 1.0))).unwrap();
        let gap = Pair::new(&observed, &dist, &Budget::default()).ks().value().unwrap();
        // Kolmogorov's bound: a right sampler passes this in all but one of 100,000 runs.
        assert!(gap * (COUNT as f64).sqrt() < 2.47, "{name}: {gap}");
    }
}

#[test]
fn a_density_falls_away_from_its_peak_unless_it_says_that_it_dips() {
    for (name, dist) in all_members().filter(|(_, dist)| dist.curve().is_some() && !dist.known.dips) {
        let Some(peak) = dist.known.mode else { continue };
        let places = (-40..=40).map(|step| dist.quantile(Tails::from_masses(1.5f64.powi(step).into(), 1.0.into())));
        let heights: Vec<(bool, f64)> =
            places.map(|x| (x.distance_from(peak).is_negative(), dist.ln_density(x).get())).collect();
        let rises: Vec<f64> = heights.windows(2).map(|pair| pair[1].1 - pair[0].1).collect();
        let is_monotone = rises.iter().all(|rise| *rise >= 0.0) || rises.iter().all(|rise| *rise <= 0.0);
        let follows =
            |(pair, rise): (&[(bool, f64)], &f64)| if pair[1].0 { *rise >= 0.0 } else { pair[0].0 || *rise <= 0.0 };
        assert!(is_monotone || heights.windows(2).zip(&rises).all(follows), "{name}");
    }
}
