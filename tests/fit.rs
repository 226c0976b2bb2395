//! Maximum likelihood: known answers, every family on its own draws, mixtures and rankings.

mod samples;

use entroscope::data::Kind;
use entroscope::dist::family::{Domain, FAMILIES, Family, find};
use entroscope::dist::{Dist, Invalid};
use entroscope::infer::{Fit, Sample, fit, rank_fits};
use entroscope::numeric::Budget;
use samples::{column, draws, law, sample};

const REAL: [f64; 9] = [1.2, -0.7, 0.4, 2.9, 0.9, -3.5, 1.6, 0.1, 7.3];
const POSITIVE: [f64; 9] = [0.8, 2.3, 1.1, 4.7, 0.4, 1.9, 3.2, 1.5, 2.6];

fn fitted(name: &str, values: &[f64], parts: usize) -> Result<Fit, Invalid> {
    fit(find(name).unwrap(), sample(&column(values)), parts, &Budget::default())
}

fn log_likelihood(dist: &Dist, data: Sample) -> f64 {
    data.total() * data.mean_of(|x| dist.ln_density(x.into()).get())
}

#[test]
fn small_samples_give_the_known_parameters() {
    let cases: [(&str, &[f64], &[f64]); 10] = [
        ("normal", &REAL, &[1.1333333333333333, 2.745906043549196]),
        ("laplace", &REAL, &[0.9, 1.8555555555555556]),
        ("cauchy", &REAL, &[0.788646778836435, 0.9733134363744875]),
        ("exponential", &POSITIVE, &[0.4864864864864865]),
        ("gamma", &POSITIVE, &[2.4233904765639243, 1.1789467183283955]),
        ("weibull", &POSITIVE, &[1.6996526280333037, 2.309436180817376]),
        ("lognormal", &POSITIVE, &[0.5002587530423059, 0.7131404738273803]),
        ("pareto", &POSITIVE, &[0.705940745909751, 0.4]),
        ("beta", &[0.12, 0.45, 0.31, 0.58, 0.22, 0.39, 0.71], &[2.4049497309069054, 3.6570207846658147]),
        ("poisson", &[2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 5.0], &[2.125]),
    ];
    for (name, values, expected) in cases {
        let found = &fitted(name, values, 1).unwrap().parts[0].1;
        assert!(found.iter().zip(expected).all(|(a, b)| (a / b - 1.0).abs() < 1e-7), "{name}: {found:?}");
    }
}

/// No nearby member is likelier, and where the likelihood is smooth its peak is within 1e-7 of each parameter.
fn assert_peak(family: &Family, found: &[f64], data: Sample) {
    let top = log_likelihood(&family.build(found).unwrap(), data);
    for (index, parameter) in family.parameters.iter().enumerate() {
        let size = if parameter.domain == Domain::Real { 1.0 } else { found[index] };
        let step = if matches!(parameter.domain, Domain::Whole(_)) { 1.0 } else { 1e-4 * size };
        let [back, ahead, far_back, far_ahead] = [-step, step, -2.0 * step, 2.0 * step].map(|step| {
            let mut moved = found.to_vec();
            moved[index] += step;
            family.build(&moved).map_or(f64::NEG_INFINITY, |dist| log_likelihood(&dist, data)) - top
        });
        let place = format!("{} of {family:?} at {found:?}", parameter.name);
        assert!(back.max(ahead) <= 0.0, "{place} is no peak: {back}, {ahead}");
        if family.fitting.smooth {
            let offset = step * (8.0 * (ahead - back) - (far_ahead - far_back)) / (12.0 * (ahead + back));
            assert!(offset.abs() < 1e-7 * size, "{place} is {offset} from the peak");
        }
    }
}

#[test]
fn every_family_finds_a_peak_at_least_as_high_as_the_truth() {
    for &family in FAMILIES {
        for (seed, (preset, truth)) in (1..).zip(family.presets) {
            let source = family.build(truth).unwrap();
            let data = column(draws(&source, 20_000, seed));
            let found =
                fit(family, sample(&data), 1, &Budget::default()).unwrap_or_else(|why| panic!("{preset}: {why}"));
            let gain = found.log_likelihood - log_likelihood(&source, sample(&data));
            assert!((0.0..15.0).contains(&gain), "{family:?}, {preset}: {:?} gains {gain}", found.parts);
            assert_peak(family, &found.parts[0].1, sample(&data));
        }
    }
}

#[test]
fn a_fit_follows_its_data_to_any_place_and_scale() {
    let values = draws(&law("studentt", &[4.0, 0.0, 1.0]), 300, 5);
    for name in ["normal", "studentt", "cauchy", "logistic", "gumbel", "laplace", "gennormal", "triangular"] {
        let plain = fitted(name, &values, 1).unwrap().log_likelihood;
        for (shift, stretch) in [(1e7, 1.0), (0.0, 1e200), (0.0, 1e-200)] {
            let moved: Vec<f64> = values.iter().map(|x| shift + stretch * x).collect();
            let found = fitted(name, &moved, 1).unwrap().log_likelihood + 300.0 * f64::ln(stretch);
            assert!((found - plain).abs() < 1e-6, "{name} at {shift} + {stretch}·x: {found} against {plain}");
        }
    }
}

#[test]
fn a_huge_outlier_stops_no_fit() {
    let data = column([draws(&law("normal", &[0.0, 1.0]), 1000, 2), vec![1e12]].concat());
    for family in ["studentt", "cauchy", "logistic", "gumbel"].map(|name| find(name).unwrap()) {
        let found = fit(family, sample(&data), 1, &Budget::default()).unwrap();
        assert!(found.log_likelihood > fitted("normal", sample(&data).values, 1).unwrap().log_likelihood, "{found:?}");
    }
}

#[test]
fn refusals_say_why() {
    let even: Vec<f64> = (0..50).map(f64::from).collect();
    let cases: [(&str, &[f64], usize, &str); 11] = [
        ("gamma", &REAL, 1, "gamma needs values above 0, and the data hold -3.5"),
        ("beta", &[0.5, 1.0], 1, "strictly between 0 and 1"),
        ("poisson", &POSITIVE, 1, "whole numbers"),
        ("normal", &[], 1, "at least one value"),
        ("normal", &[3.0, 3.0], 1, "every value is 3"),
        ("exponential", &[0.0, 0.0], 1, "no maximum"),
        ("studentt", &even, 1, "as df grows"),
        ("cauchy", &[1.0, 1.0, 1.0, 1.0, 2.0, 5.0], 1, "as scale shrinks"),
        ("binomial", &even, 1, "tends to a Poisson"),
        ("normal", &[1.0, 2.0, 3.0], 2, "do not bear 2 parts"),
        ("normal", &REAL, 0, "parts must be from 1"),
    ];
    for (name, values, parts, expected) in cases {
        let message = fitted(name, values, parts).unwrap_err().message;
        assert!(message.contains(expected), "{name}: {message}");
    }
    let budget = Budget::default();
    budget.cancel();
    assert!(fit(FAMILIES[0], sample(&column(REAL)), 1, &budget).unwrap_err().message.contains("cancelled"));
}

#[test]
fn mixtures_recover_their_parts() {
    type Part = (f64, &'static [f64]);
    let cases: [(&str, &[Part]); 6] = [
        ("normal", &[(0.35, &[2.0, 0.25]), (0.65, &[4.3, 0.45])]),
        ("normal", &[(0.2, &[-6.0, 1.0]), (0.5, &[1.0, 0.5]), (0.3, &[5.0, 1.5])]),
        ("gamma", &[(0.6, &[3.0, 1.0]), (0.4, &[40.0, 2.0])]),
        ("laplace", &[(0.6, &[1.0, 1.0]), (0.4, &[9.0, 2.0])]),
        ("poisson", &[(0.5, &[1.0]), (0.5, &[8.0])]),
        ("poisson", &[(0.3, &[0.0]), (0.7, &[20.0])]),
    ];
    for (name, parts) in cases {
        let laws: Vec<_> = parts.iter().map(|(weight, parameters)| (*weight, law(name, parameters))).collect();
        let source = Dist::mix(&laws).unwrap();
        let values = draws(&source, 5000, 3);
        let (found, data) = (fitted(name, &values, parts.len()).unwrap(), column(values));
        assert!(found.log_likelihood >= log_likelihood(&source, sample(&data)), "{found:?}");
        assert!((found.log_likelihood - log_likelihood(&found.dist().unwrap(), sample(&data))).abs() < 1e-8);
        for ((weight, parameters), (true_weight, truth)) in found.parts.iter().zip(parts) {
            let is_near = parameters.iter().zip(*truth).all(|(a, b)| (a - b).abs() <= 0.1 * b.abs());
            assert!((weight - true_weight).abs() < 0.03 && is_near, "{found:?}");
        }
    }
}

#[test]
fn a_part_leaves_its_edge_for_values_that_the_other_makes_too_rare() {
    // These hold three ones, where the second part would give a quarter of one.
    let source = Dist::mix(&[(0.3, law("poisson", &[0.0])), (0.7, law("poisson", &[12.0]))]).unwrap();
    let values = draws(&source, 5000, 3);
    let found = fitted("poisson", &values, 2).unwrap();
    let whole = found.dist().unwrap();
    assert!(found.parts[0].1[0] > 0.0, "{found:?}");
    // At the maximum, each part's weight and rate are those of its own share of the values.
    for (weight, rate) in &found.parts {
        let part = law("poisson", rate);
        let share = |x: f64| weight * (part.ln_density(x.into()) - whole.ln_density(x.into())).get().exp() / 5000.0;
        let [held, sum] = [0, 1].map(|power| values.iter().map(|&x| share(x) * x.powi(power)).sum::<f64>());
        assert!((held / weight - 1.0).abs() < 1e-7 && (sum / held / rate[0] - 1.0).abs() < 1e-6, "{found:?}");
    }
}

#[test]
fn no_part_collapses_onto_tied_values() {
    let mut fits = 0;
    for seed in 0..30 {
        let rounded: Vec<f64> = draws(&law("normal", &[0.0, 3.0]), 60, seed).iter().map(|x| x.round()).collect();
        for found in fitted("normal", &rounded, 2).iter() {
            assert!(found.parts.iter().all(|(weight, part)| part[1] > 0.3 && weight * 60.0 > 2.0), "{found:?}");
            fits += 1;
        }
    }
    assert!(fits >= 15, "only {fits} fits");
}

#[test]
fn the_ranking_puts_the_source_first() {
    let two_modes = Dist::mix(&[(0.35, law("normal", &[55.0, 6.0])), (0.65, law("normal", &[80.0, 6.0]))]).unwrap();
    let cases = [
        (law("lognormal", &[0.0, 1.0]), Kind::Continuous, "lognormal", 1),
        (law("negbinomial", &[2.0, 0.2]), Kind::Discrete, "negbinomial", 1),
        (two_modes, Kind::Continuous, "normal", 2),
    ];
    for (source, kind, name, parts) in cases {
        let ranking = rank_fits(sample(&column(draws(&source, 3000, 4))), kind, None, &Budget::default());
        let (best, ks) = &ranking.fits[0];
        assert_eq!((best.family.name, best.parts.len()), (name, parts));
        assert!(*ks < 0.02 && ranking.fits.is_sorted_by_key(|(fit, _)| fit.aic));
        assert!(ranking.fits.iter().all(|(fit, _)| fit.family.grain == best.family.grain));
        assert!(ranking.skipped.iter().all(|(family, why)| why.starts_with(family.name)));
    }
}

#[test]
fn masses_are_never_ranked_against_densities() {
    let data = column([1.0, 2.0, 2.0, 5.0]);
    let [normal, poisson] = ["normal", "poisson"].map(|name| find(name).unwrap());
    let both = rank_fits(sample(&data), Kind::Discrete, Some(&[normal, poisson]), &Budget::default());
    assert_eq!((both.fits.len(), both.fits[0].0.family, both.skipped[0].0), (1, poisson, normal));
    let (alone, ks) = rank_fits(sample(&data), Kind::Discrete, Some(&[normal]), &Budget::default()).fits.remove(0);
    // The cdfs are furthest apart at 2, where the normal's is Φ(−1/3).
    assert!((ks - (0.75 - 0.36944134018176367)).abs() < 1e-12);
    assert_eq!(alone.aic, 4.0 - 2.0 * alone.log_likelihood);
    assert_eq!(alone.bic, 2.0 * 4f64.ln() - 2.0 * alone.log_likelihood);
}

#[test]
fn skewed_families_follow_their_data_to_any_place_and_scale() {
    let values = draws(&law("gamma", &[2.0, 1.0]), 2000, 5);
    for name in ["gev", "genpareto", "skewnormal", "expmodnormal"] {
        let plain = fitted(name, &values, 1).unwrap().log_likelihood;
        for (shift, stretch) in [(1e6, 1.0), (0.0, 1e80), (0.0, 1e-80)] {
            let moved: Vec<f64> = values.iter().map(|x| shift + stretch * x).collect();
            let found = fitted(name, &moved, 1).unwrap().log_likelihood + 2000.0 * f64::ln(stretch);
            assert!((found - plain).abs() < 1e-6, "{name} at {shift} + {stretch}·x: {found} against {plain}");
        }
    }
}

#[test]
fn a_stand_in_for_a_large_sample_has_the_same_peak() {
    let data = column(draws(&law("gamma", &[2.5, 1.0]), 200_000, 9));
    for family in FAMILIES.iter().filter(|family| family.fitting.is_costly) {
        let whole = family.fitting.solver.unwrap()(sample(&data), &Budget::default()).unwrap();
        let found = &fit(family, sample(&data), 1, &Budget::default()).unwrap().parts[0].1;
        assert!(found.iter().zip(&whole).all(|(a, b)| (a / b - 1.0).abs() < 1e-7), "{family:?}: {found:?}, {whole:?}");
    }
}
