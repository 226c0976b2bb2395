use entroscope::dist::Rng;
use rand::{RngExt, SeedableRng};

use super::{assert_near, assert_refused, build, measure};

fn masses(text: &str) -> Vec<f64> {
    build(text).dist().discrete().unwrap().atoms.entries().map(|(_, mass)| mass.get()).collect()
}

fn entropy(masses: &[f64]) -> f64 {
    masses.iter().filter(|mass| **mass > 0.0).map(|mass| -mass * mass.ln()).sum()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The constraints are read off a random table, some of whose masses are 0, so they can be met and may be on a boundary.
#[test]
fn a_solution_meets_its_constraints_and_no_feasible_change_has_more_entropy() {
    type Feature = (&'static str, fn(f64) -> f64);
    let features: [Feature; 6] = [
        ("E[x]", |x| x),
        ("E[x^2]", |x| x * x),
        ("E[log(x)]", f64::ln),
        ("E[3*x - 1]", |x| 3.0 * x - 1.0),
        ("P(1, 3)", |x| f64::from(x == 1.0 || x == 3.0)),
        ("P(x > 2)", |x| f64::from(x > 2.0)),
    ];
    for seed in 0..400 {
        let mut rng = Rng::seed_from_u64(seed);
        let size = rng.random_range(3..12);
        let mut witness: Vec<f64> =
            (0..size).map(|_| f64::from(rng.random_range(0..3) * rng.random_range(0..9))).collect();
        witness[rng.random_range(0..size)] += 1.0;
        let total: f64 = witness.iter().sum();
        witness.iter_mut().for_each(|mass| *mass /= total);
        let claims: Vec<(&str, Vec<f64>, &str)> = (0..rng.random_range(1..5))
            .map(|_| (features[rng.random_range(0..6)], ["=", "<=", ">="][rng.random_range(0..3)]))
            .map(|((name, at), relation)| (name, (1..=size).map(|x| at(x as f64)).collect(), relation))
            .collect();
        let written =
            claims.iter().map(|(name, values, relation)| format!(", {name} {relation} {}", dot(values, &witness)));
        let text = format!("maxent(1..{size}{})", written.collect::<String>());
        let solution = masses(&text);
        let meets = |masses: &[f64], slack: f64| {
            claims.iter().all(|(_, values, relation)| match (dot(values, masses) - dot(values, &witness), *relation) {
                (gap, "=") => gap.abs() <= slack,
                (gap, "<=") => gap <= slack,
                (gap, _) => gap >= -slack,
            })
        };
        assert!(meets(&solution, 1e-10), "{text}: {solution:?}");
        // Directions that change no constrained mean, and the one towards the witness.
        let mut fixed = vec![vec![1.0; size]];
        let project = |mut vector: Vec<f64>, fixed: &[Vec<f64>]| {
            for other in fixed.iter().chain(fixed) {
                let part = dot(&vector, other) / dot(other, other);
                vector.iter_mut().zip(other).for_each(|(own, other)| *own -= part * other);
            }
            vector
        };
        for (_, values, _) in claims.iter().filter(|claim| claim.2 == "=") {
            fixed.extend(Some(project(values.clone(), &fixed)).filter(|rest| dot(rest, rest) > 1e-18));
        }
        let random = (0..30).map(|_| project((0..size).map(|_| rng.random::<f64>() - 0.5).collect(), &fixed));
        for direction in random.chain([witness.iter().zip(&solution).map(|(a, b)| a - b).collect()]) {
            for step in [1.0, 1e-2, 1e-4] {
                let moved: Vec<f64> =
                    solution.iter().zip(&direction).map(|(mass, change)| mass + step * change).collect();
                let is_feasible = moved.iter().all(|mass| *mass >= 0.0) && meets(&moved, 1e-12);
                assert!(
                    !is_feasible || entropy(&moved) <= entropy(&solution) + 1e-9,
                    "{text}: {moved:?} beats {solution:?}"
                );
            }
        }
    }
}

#[test]
fn a_solution_on_the_line_meets_its_constraints() {
    for (text, mean, variance) in [
        ("real(-inf, inf), E[x] = 0, E[x^2] = 1, E[x^3] = 0.5, E[x^4] = 4", 0.0, 1.0),
        ("real(-inf, inf), E[x^2] = 1, E[x^4] = 1.001", 0.0, 1.0),
        ("real(0, inf), E[x] = 1, E[x^2] = 1.999", 1.0, 0.999),
        ("real(-inf, inf), E[x^2] = 1, prior: cauchy(0, 1)", 0.0, 1.0),
        ("-inf..inf, E[x] = 0.3, E[x^2] = 400", 0.3, 399.91),
        ("real(0, inf), E[max(x - 1, 0)] = 0", 0.5, 1.0 / 12.0),
        ("0..inf, E[x] = 1.5, E[x^2] = 2.5", 1.5, 0.25),
    ] {
        let solution = build(&format!("maxent({text})"));
        assert_near(measure(&solution, "mean") + 1.0, mean + 1.0, 1e-10);
        assert_near(measure(&solution, "variance"), variance, 1e-10);
    }
    assert_near(build("maxent(0..inf, E[x] = 3, P(3) = 0.5)").dist().ln_density(3.0.into()).get(), 0.5f64.ln(), 1e-11);
    assert_near(
        build("maxent(real(0, inf), E[x] = 2, P(x > 3) = 0.4)").dist().tails(3.0.into()).above.get(),
        0.4,
        1e-10,
    );
    assert_near(measure(&build("maxent(real(1, inf), E[log(x)] = 100)"), "entropy"), 101.0 + 100f64.ln(), 1e-10);
    assert_near(masses("maxent(1..6, E[x] = 4, P(1) = 1e-20)")[0] * 1e20, 1.0, 1e-10);
    assert_eq!(masses("maxent(0..10, E[log(x)] = 1)")[0], 0.0);
}

#[test]
fn a_known_family_is_named_and_nothing_else_is() {
    for (text, known) in [
        ("real(2, 5)", "uniform(low=2, high=5)"),
        ("real(0, inf), E[x] = 1, E[x^2] = 2", "exponential(rate=1)"),
        ("real(3, inf), E[2*x] = 10", "exponential(rate=0.5) + 3"),
        ("real(-inf, inf), E[x] = 0, E[x^2] <= 4, E[x^3] = 0, E[x^4] = 48", "normal(mean=0, sd=2)"),
        ("real(0, inf), E[x] = 2, E[log(x)] = 0.4", "gamma(shape=1.855, rate=0.9275)"),
        ("real(0, 1), E[log(x)] = -1.2, E[log(1 - x)] = -0.5", "beta(a=2.004, b=3.567)"),
        ("0..inf, E[x] = 3", "geometric(p=0.25)"),
        ("0..6, E[x] = 4.5, prior: binomial(6, 0.5)", "binomial(n=6, p=0.75)"),
        ("real(-inf, inf), E[x^2] = 1, E[x^4] = 2.999", ""),
        ("0..inf, E[x] = 3, P(40) = 1e-9", ""),
    ] {
        assert_eq!(
            build(&format!("maxent({text})")).member.map(|own| format!("{own:.4}")).unwrap_or_default(),
            known,
            "{text}"
        );
    }
}

#[test]
fn a_refusal_names_only_the_constraints_at_fault() {
    for (text, cause) in [
        ("1..6, P(2) >= 0.01, E[x] = 4, P(6) = 0.9", "E[x] = 4 and P(6) = 0.9 contradict each other"),
        ("1..6, P(1) = 0.1, E[x] = 7", "no distribution on these outcomes has E[x] = 7"),
        ("real(-inf, inf), E[x] = 2, E[x^2] = 3", "E[x] = 2 and E[x^2] = 3 contradict"),
        ("real(-inf, inf), E[x] = 1, E[x^2] = 1", "no density"),
        ("real(-inf, inf), E[x^2] >= 4", "grows without bound"),
        ("real(0, inf), E[x] = 1, E[x^2] = 2.5", "there is no maximum"),
        ("real(-inf, inf), E[x] = 0, E[x^2] = 1, E[x^3] = 0.5", "there is no maximum"),
        ("{sun, rain}, P(rian) = 0.2", "did you mean `rain`"),
        ("{sun, rain}, E[x] = 0.2", "labels"),
        ("1..6, E[x] < 2", "use <= or >="),
        ("1..6, prior: normal(0, 1)", "prior must be discrete"),
    ] {
        assert_refused(&format!("maxent({text})"), cause);
    }
}
