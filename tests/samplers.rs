//! Samplers at the extremes, and what a seed promises.

use entroscope::dist::{BLOCK, Dist};
use entroscope::lang::{self, NoFiles, Scope};
use entroscope::numeric::{Budget, Point, Tails, Wide};

fn dist(text: &str) -> Dist {
    lang::evaluate(text, &Scope::default(), &NoFiles, &Budget::default()).unwrap().1.dist().clone()
}

#[test]
fn draws_follow_the_cdf_at_the_extremes() {
    const COUNT: usize = 20_000;
    let texts = [
        "gamma(0.05, 3)",
        "gamma(1e-3, 1)",
        "gamma(1e14, 1)",
        "beta(0.01, 0.02)",
        "poisson(1e15)",
        "poisson(3e6)",
        "binomial(1e12, 0.3)",
        "binomial(1e15, 2e-15)",
        "truncate(normal(0, 1), 9, inf)",
        "truncate(poisson(3), 40, inf)",
        "zeta(1.05)",
        "zipf(0.5, 1e12)",
        "hypergeometric(10000, 100, 200)",
        "invgaussian(1e4, 1e-4)",
        "vonmises(3.14, 1e4)",
        "negbinomial(0.01, 1e-6)",
        "studentt(0.05)",
        "log(gamma(1e-3, 1))",
        "1/normal(1, 1)",
        "abs(poisson(3) - 4)",
        "round(cauchy(0, 5))",
        "density(exp(-x^4), -inf, inf)",
        "mass(1/(1 + x^2), -inf, inf)",
        "mix(1: {0: 1}, 3: 0.5*poisson(4))",
        "sigmoid(normal(40, 3))",
    ];
    for (text, seed) in texts.into_iter().zip(1..) {
        let dist = dist(text);
        // The cdf at a draw is uniform, once a jump is spread over its own height.
        let level = |(x, index): (Point, u32)| {
            let jump = if dist.curve().is_some() { 0.0 } else { dist.ln_density(x).get().exp() };
            dist.tails(x).below.get() - jump * (f64::from(index) * 0.618_033_988_749_895).fract()
        };
        let mut levels: Vec<f64> = dist.draws(seed).take(COUNT).zip(0..).map(level).collect();
        levels.sort_by(f64::total_cmp);
        let gap = levels
            .iter()
            .zip(0u32..)
            .map(|(level, rank)| (level - (f64::from(rank) + 0.5) / COUNT as f64).abs())
            .fold(0.0, f64::max);
        assert!(gap * (COUNT as f64).sqrt() < 2.3, "{text}: {gap}");
    }
}

#[test]
fn a_seed_gives_the_same_draws_on_any_number_of_cores_and_in_any_amount() {
    for text in [
        "normal(0, 1)",
        "poisson(7)",
        "[1, 2, 3]",
        "gamma(0.3, 7)",
        "gamma(0.01, 1)",
        "beta(2, 0.4)",
        "studentt(0.01, 3, 1e-3)",
        "poisson(1e8)",
        "mix(1: {0.5: 1}, 2: 3*zeta(2), 1: binomial(9, 0.2))",
        "truncate(gamma(2, 1), 9, inf)",
    ] {
        let dist = dist(text);
        let on = |threads: usize| {
            let mut draws = vec![0.0; 5 * BLOCK + 17];
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| dist.fill(7, 0, &mut draws));
            draws
        };
        let one_by_one: Vec<f64> = dist.draws(7).take(5 * BLOCK + 17).map(Point::get).collect();
        assert!(on(1) == one_by_one && on(5) == one_by_one, "{text}");
        assert_ne!(dist.draws(8).take(20).map(Point::get).collect::<Vec<_>>(), one_by_one[..20], "{text}");
    }
}

/// Pearson's test on ten million draws, in cells that reach far into both tails.
#[test]
fn bulk_draws_fill_even_the_rare_cells_in_proportion() {
    const COUNT: usize = 10_000_000;
    let table = format!("{:?}", Vec::from_iter((0..1000).map(|k| k * k % 97)));
    let texts = [
        "gamma(1, 1)",
        "gamma(0.3, 2)",
        "gamma(7, 1)",
        "beta(2, 5)",
        "poisson(4)",
        "poisson(9e4)",
        "poisson(3e6)",
        "binomial(1e7, 0.8)",
        "negbinomial(3, 1e-3)",
        "binomial(50, 0.9)",
        "geometric(0.3)",
        "truncate(poisson(3), 9, inf)",
        "mass(1/(1 + x^3), 0, inf)",
        &table,
    ];
    for (text, seed) in texts.into_iter().zip(1..) {
        let (dist, mut draws) = (dist(text), vec![0.0; COUNT]);
        dist.fill(seed, 0, &mut draws);
        let level = |step: i32| Tails::from_masses(Wide::from_ln(f64::from(step) / 2.0), Wide::ONE);
        let mut edges: Vec<f64> = (-26..=26).map(|step| dist.quantile(level(step)).get()).chain([f64::MAX]).collect();
        edges.dedup();
        let mut counts = vec![0.0; edges.len()];
        draws.iter().for_each(|x| counts[edges.partition_point(|edge| edge < x)] += 1.0);
        let (mut before, mut statistic) = (Tails::START, 0.0);
        for (&edge, count) in edges.iter().zip(counts) {
            let here = dist.tails(edge.into());
            let expected = here.minus(std::mem::replace(&mut before, here)).get() * COUNT as f64;
            statistic += if count == expected { 0.0 } else { (count - expected).powi(2) / expected };
        }
        let cells = edges.len() as f64;
        assert!(statistic < cells + 5.0 * (2.0 * cells).sqrt(), "{text}: {statistic} on {cells} cells");
    }
}
