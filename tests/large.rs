//! The short cuts that large inputs take give what the long way gives.

#[allow(dead_code)]
mod samples;

use std::f64::consts::{SQRT_2, TAU};

use entroscope::dist::family::FAMILIES;
use entroscope::dist::{BLOCK, Dist, block_rng, draw_level};
use entroscope::infer::fit;
use entroscope::info::{OF_A_PAIR, OF_ONE, Observed, Options, Pair, Solo};
use entroscope::lang::{self, NoFiles, Scope};
use entroscope::numeric::special::normal_quantile;
use entroscope::numeric::{Budget, Estimate, Noisy, Real, Tails, Wide};
use samples::{column, draws, law, sample};

fn build(text: &str) -> Dist {
    lang::evaluate(text, &Scope::default(), &NoFiles, &Budget::default()).unwrap().1.dist().clone()
}

fn table(values: &[f64]) -> Dist {
    Dist::table(values.iter().map(|&x| (x, 1.0))).unwrap()
}

fn measured(p: &Dist, q: &Dist, key: &str) -> Estimate {
    let measure = OF_A_PAIR.iter().find(|measure| measure.about.key == key).unwrap();
    (measure.compute)(&mut Pair::new(p, q, &Budget::default()), &Options::default()).unwrap()
}

/// The estimate covers the truth, which is known to within `slack`, and its error is at most `share` of it.
#[track_caller]
fn assert_covers(estimate: Estimate, truth: f64, slack: f64, share: f64) {
    let (value, error) = estimate.parts().unwrap_or_else(|| panic!("{estimate:?}"));
    assert!((value - truth).abs() <= error + slack && error.get() <= share * truth, "{estimate:?}, not {truth}");
}

#[test]
fn wasserstein_from_many_values_to_a_normal_is_the_sum_of_its_slices() {
    const COUNT: usize = 30_000;
    let (normal, density) = (law("normal", &[0.0, 1.0]), |z: f64| (-z * z / 2.0).exp() / TAU.sqrt());
    let level = |rank: f64| Tails::from_masses(rank.into(), (COUNT as f64 - rank).into());
    let edges: Vec<f64> = (0..=COUNT).map(|rank| normal_quantile(level(rank as f64))).collect();
    // Values at the middle of their own slices put a kink in every one.
    let centred = (0..COUNT).map(|rank| normal_quantile(level(rank as f64 + 0.5))).collect();
    for mut values in [draws(&law("logistic", &[0.1, 0.6]), COUNT, 1), centred] {
        values.sort_by(f64::total_cmp);
        let mass = |a: f64, b: f64| normal.tails(b.into()).minus(normal.tails(a.into())).get();
        let pull = |a: f64, b: f64, x: f64| density(a) - density(b) - x * mass(a, b);
        let slices = || edges.windows(2).zip(&values).map(|(edges, &x)| (edges[0], edges[1], x));
        let first = Noisy::of(slices().map(|(a, b, x)| pull(x.clamp(a, b), b, x) - pull(a, x.clamp(a, b), x))).value;
        let second =
            Noisy::of(slices().flat_map(|(a, b, x)| [x * x / COUNT as f64, -2.0 * x * (density(a) - density(b))]));
        let mut pair = Pair::new(&table(&values), &normal, &Budget::default());
        assert_covers(pair.wasserstein(1), first, 1e-13, 1e-8);
        assert_covers(pair.wasserstein(2).map(Real::squared), 1.0 + second.value, 1e-14, 1e-8);
    }
}

#[test]
fn wasserstein_from_many_values_crosses_a_gap_in_the_density() {
    let values: Vec<f64> = (0..10_000).map(|rank| f64::from(rank) / 1e4 - 5.0).collect();
    let gapped = build("mix(0.31234: uniform(0, 1), 0.68766: uniform(3, 4))");
    // All the mass moves to the right, so the distance is that between the means.
    assert_covers(measured(&table(&values), &gapped, "wasserstein"), 0.5 + 3.0 * 0.68766 + 4.50005, 1e-14, 1e-10);
}

#[test]
fn mmd_from_many_values_to_a_normal_has_its_closed_form() {
    let (h, data) = (0.8_f64, column(draws(&law("laplace", &[0.3, 1.0]), 200_000, 2)));
    // Far from a lone value, a sample's MMD² is its own mean kernel plus 1.
    let lone = column([1e6]);
    let within = Observed::new(sample(&data), sample(&lone)).mmd(h).value().unwrap().powi(2) - 1.0;
    let across = sample(&data).mean_of(|x| h / h.hypot(1.0) * (-x * x / (2.0 * (h * h + 1.0))).exp());
    let mmd = Pair::new(&table(sample(&data).values), &law("normal", &[0.0, 1.0]), &Budget::default()).mmd(h);
    assert_covers(mmd.map(Real::squared), within + h / h.hypot(SQRT_2) - 2.0 * across, 1e-13, 1e-9);
}

#[test]
fn the_median_distance_is_sharp_however_far_apart_the_two_lie() {
    // By symmetry, the chances of |X − X′| > h and of |X − Y| < h are the normal tails at h and at the gap less h.
    let tail = |z: f64| law("normal", &[0.0, SQRT_2]).tails(z.into()).above;
    for gap in [3.0, 20.0, 100.0, 1e4] {
        let (p, q) = (law("normal", &[0.0, 1.0]), law("normal", &[gap, 1.0]));
        let is_reached = |h: f64| tail(h) * 2.0 <= tail(gap - h) - tail(gap + h);
        let h = entroscope::numeric::solve::least_where(is_reached, 0.0, gap);
        assert_covers(measured(&p, &q, "bandwidth"), h, 0.0, 1e-8);
        let spread = h * h + 2.0;
        let mmd = (2.0 * h / spread.sqrt() * (1.0 - (-gap * gap / (2.0 * spread)).exp())).sqrt();
        assert_covers(measured(&p, &q, "mmd"), mmd, 0.0, 1e-7);
    }
    for (p, q, h) in [
        ("uniform(0, 1)", "uniform(5, 7)", 2.0),
        ("{0: 1, 3: 1}", "uniform(9, 10)", 3.0),
        ("{0: 1, 100: 1e-20}", "{1000: 1}", 100.0),
    ] {
        assert_covers(measured(&build(p), &build(q), "bandwidth"), h, 0.0, 1e-8);
    }
}

#[test]
fn mmd_is_as_unsure_as_its_bandwidth() {
    let (p, q) = (law("poisson", &[1.0]), law("poisson", &[1e4]));
    let (h, error) = measured(&p, &q, "bandwidth").parts().unwrap();
    for end in [h - error, h + error] {
        let there = Pair::new(&p, &q, &Budget::default()).mmd(end.get()).value().unwrap();
        assert!(error > h * 0.01);
        assert_covers(measured(&p, &q, "mmd"), there, 0.0, 1.0);
    }
}

#[test]
fn the_median_distance_from_many_values_to_a_density_halves_the_pairs() {
    for shift in [0.5, 9.0] {
        let (values, q) = (draws(&law("gamma", &[2.0, 1.0]), 3000, 5), law("laplace", &[-shift, 0.5]));
        let (h, error) = measured(&table(&values), &q, "bandwidth").parts().unwrap();
        let excess = |h: f64| {
            let own =
                values.iter().flat_map(|x| values.iter().filter(move |&y| (x - y).abs() > h)).count() as f64 / 9e6;
            let close = values.iter().map(|x| q.tails((x + h).into()).minus(q.tails((x - h).into())).get() / 3000.0);
            own + (1.0 + h) * (-2.0 * h).exp() - 2.0 * close.sum::<f64>()
        };
        assert!(
            error < h * 1e-6 && excess((h - error).get()) > 0.0 && excess((h + error).get()) < 0.0,
            "{h:?} ± {error:?}"
        );
    }
}

#[test]
fn a_mixture_of_many_parts_is_the_sum_of_them_all() {
    let members =
        FAMILIES.iter().flat_map(|family| family.presets.iter().map(|preset| family.build(preset.1).unwrap()));
    let spread = (0..60).map(|at| {
        law(
            ["normal", "gumbel", "uniform"][at % 3],
            &[3.0 * at as f64 - 90.0, [0.3, 0.1, 3.0 * at as f64 - 88.0][at % 3]],
        )
    });
    for parts in [Vec::from_iter(members.filter(|dist| dist.curve().is_some())), spread.collect()] {
        let weights = (0..parts.len()).map(|index| 0.5f64.powi((index * 7 % 40) as i32));
        let parts: Vec<(f64, Dist)> = weights.zip(parts).collect();
        let (mixture, total) = (Dist::mix(&parts).unwrap(), parts.iter().map(|part| part.0).sum::<f64>());
        for x in (-1000..1000).map(|step| f64::from(step) * 0.1037).chain([0.0, 1.0, 1e-9, -1e4, 1e4]) {
            let reads: [&dyn Fn(&Dist) -> Wide; 3] =
                [&|dist| dist.ln_density(x.into()).exp(), &|dist| dist.tails(x.into()).below, &|dist| {
                    dist.tails(x.into()).above
                }];
            for read in reads {
                let sum: Wide = parts.iter().map(|(weight, part)| read(part) * (weight / total)).sum();
                let [ours, truth] = [read(&mixture), sum].map(Wide::ln_abs);
                assert!(
                    ours == truth || (ours - truth).abs() <= 1e-14 * (1.0 + truth.abs()),
                    "at {x}: {ours}, not {truth}"
                );
            }
        }
    }
}

#[test]
fn labels_of_equal_mass_count_as_often_as_they_occur() {
    let weights = |period: usize| (0..3000).map(move |index| (index % period + 1) as f64);
    let named = |period| Dist::labelled((0..).map(|index| format!("u{index}")).zip(weights(period))).unwrap();
    let numbered = |period| Dist::table((0..).map(f64::from).zip(weights(period))).unwrap();
    let (budget, options) = (Budget::default(), Options::default());
    let [mut p, mut q] = [named(3), numbered(3)].map(|dist| Solo::new(&dist, &budget));
    let [mut labels, mut numbers] = [[3, 7].map(named), [3, 7].map(numbered)].map(|[p, q]| Pair::new(&p, &q, &budget));
    let of_one = OF_ONE.iter().map(|measure| [&mut p, &mut q].map(|solo| (measure.compute)(solo, &options)));
    let of_two =
        OF_A_PAIR.iter().map(|measure| [&mut labels, &mut numbers].map(|pair| (measure.compute)(pair, &options)));
    let values: Vec<(f64, f64)> = of_one.chain(of_two).filter_map(|[a, b]| a?.value().zip(b?.value())).collect();
    assert!(values.len() >= 17 && values.iter().all(|(a, b)| (a - b).abs() <= 1e-13 * b.abs()), "{values:?}");
}

#[test]
fn draws_from_a_fitted_quantile_are_those_of_the_quantile() {
    for text in [
        "density(exp(-x^4), -inf, inf)",
        "truncate(gamma(2, 1), 9, inf)",
        "density((1 - x)^-0.5, 0, 1)",
        "density(max(abs(x) - 1, 0), -2, 2)",
    ] {
        let (dist, mut rng) = (build(text), block_rng(7, 0));
        for draw in dist.draws(7).take(BLOCK) {
            let level = draw_level(&mut rng);
            assert!(
                (dist.tails(draw).minus(level) / level.least()).abs() < Wide::new(1e-9),
                "{text} at {level:?}: {draw:?}"
            );
        }
    }
}

#[test]
fn the_likelihood_of_many_values_is_that_of_each() {
    let data = column(draws(&law("gamma", &[1.7, 0.03]), 20_000, 4));
    let fits: Vec<_> =
        FAMILIES.iter().filter_map(|family| fit(family, sample(&data), 1, &Budget::default()).ok()).collect();
    for found in &fits {
        let dist = found.dist().unwrap();
        let plain = Noisy::of(sample(&data).values.iter().map(|&x| dist.ln_density(x.into()).get())).value;
        assert!((found.log_likelihood / plain - 1.0).abs() < 1e-13, "{found:?}, not {plain}");
    }
    assert!(fits.len() > 20);
}
