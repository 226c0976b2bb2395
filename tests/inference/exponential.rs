use entroscope::dist::family::{FAMILIES, Form};
use entroscope::lang::{Chart, Manifold, Spec};

use super::{assert_near, assert_refused, build, measure, parameters};

/// Every preset of every exponential family that is not on its boundary, and a table.
fn members() -> Vec<Spec> {
    let families = FAMILIES.iter().filter(|family| matches!(family.form, Form::Exponential(_)));
    let presets = families.flat_map(|family| family.presets.iter().map(|preset| Spec::Family(family, preset.1.into())));
    let all: Vec<Spec> = presets.chain([Spec::List(vec![0.2, 0.5, 0.25, 0.05])]).collect();
    let is_inside = |spec: &Spec| {
        let (manifold, place) = Manifold::of(&build(&spec.to_string())).unwrap();
        [-1e-4, 1e-4].iter().all(|step| {
            manifold
                .place(
                    Chart::Natural,
                    &place.natural.iter().map(|own| own + own.abs().max(1e-3) * step).collect::<Vec<_>>(),
                )
                .is_some()
        })
    };
    let inside: Vec<Spec> = all.into_iter().filter(is_inside).collect();
    assert!(inside.len() > 50);
    inside
}

#[test]
fn the_gradient_of_the_log_partition_is_the_mean_statistic_and_its_hessian_the_fisher_information() {
    for spec in members() {
        let (manifold, place) = Manifold::of(&build(&spec.to_string())).unwrap();
        for index in 0..place.natural.len() {
            let step = 1e-4 / place.fisher[index][index].sqrt();
            let [back, ahead] = [-step, step].map(|step| {
                let mut natural = place.natural.clone();
                natural[index] += step;
                manifold.place(Chart::Natural, &natural).unwrap_or_else(|| panic!("{spec}"))
            });
            let slope = (ahead.log_partition - back.log_partition) / (2.0 * step);
            assert!((slope - place.moments[index]).abs() * step < 1e-10, "{spec}: {slope} and {:?}", place.moments);
            for (other, row) in place.fisher.iter().enumerate() {
                let bend = (ahead.moments[other] - back.moments[other]) / (2.0 * step);
                assert!(
                    (bend - row[index]).abs() < 1e-5 * (row[other] * place.fisher[index][index]).sqrt(),
                    "{spec}: {bend} and {row:?}"
                );
            }
        }
    }
}

#[test]
fn the_form_is_the_density_and_its_moments_are_those_of_the_draws() {
    for spec in members() {
        let subject = build(&spec.to_string());
        let (manifold, place) = Manifold::of(&subject).unwrap();
        let (Some(form), draws) =
            (manifold.form(), subject.dist().draws(3).take(4000).map(|x| x.get()).collect::<Vec<_>>())
        else {
            continue;
        };
        for (index, statistic) in form.statistics.iter().enumerate() {
            let mean = draws.iter().map(|&x| (statistic.at)(x)).sum::<f64>() / 4000.0;
            assert!(
                (mean - place.moments[index]).abs() < 5.0 * (place.fisher[index][index] / 4000.0).sqrt(),
                "{spec}: {mean}"
            );
        }
        // What is left of the log density is log h, which two members have to share.
        let other = build(
            &manifold
                .member(Chart::Natural, &place.natural.iter().map(|own| own * 1.0001).collect::<Vec<_>>())
                .unwrap()
                .to_string(),
        );
        let [own, other] = [&subject, &other].map(|member| {
            let place = Manifold::of(member).unwrap().1;
            let exponent: f64 =
                form.statistics.iter().zip(&place.natural).map(|(own, natural)| (own.at)(draws[0]) * natural).sum();
            member.dist().ln_density(draws[0].into()).get() - exponent + place.log_partition
        });
        assert!((own - other).abs() < 1e-10, "{spec}: {own} and {other}");
        assert!(form.base != "1" || own.abs() < 1e-10, "{spec}: log h is {own}");
    }
}

#[test]
fn natural_and_moment_parameters_lead_back_to_the_member() {
    for spec in members() {
        let subject = build(&spec.to_string());
        for chart in [Chart::Natural, Chart::Moments] {
            let (manifold, place) = Manifold::of(&subject).unwrap();
            let back = build(&manifold.charted(chart, &place).to_string());
            assert_near(measure(&back, "entropy"), measure(&subject, "entropy"), 1e-8);
            let natural = Manifold::of(&back).unwrap().1.natural;
            natural.iter().zip(&place.natural).for_each(|(back, own)| assert_near(*back, *own, 1e-7));
        }
    }
    assert_eq!(parameters(&build("natural(gamma, [1, -2])")), [2.0, 2.0]);
    assert_eq!(parameters(&build("moments(normal, [0, 4])")), [0.0, 2.0]);
}

#[test]
fn what_is_no_member_is_refused_with_the_cause() {
    assert_refused("natural(uniform, [1])", "its support moves");
    assert_refused("natural(normal, [2, 1])", "no normal has the natural parameters [2, 1]");
    assert_refused("moments(gamma, [1, 2])", "no gamma has the moment parameters");
    assert_refused("moments(gamma, [1])", "(log x, x)");
    assert_refused("natural(binomial, [0])", "binomial(n=10)");
    assert_refused("moments(categorical, [0.7, 0.6])", "probabilities");
}
