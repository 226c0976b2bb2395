//! Chains that are given, and chains that are learnt.

use std::collections::HashMap;
use std::sync::Arc;

use entroscope::data::Sequence;
use entroscope::dist::Rng;
use entroscope::infer::{Learnt, held_out};
use entroscope::info::{Chain, entropy_of, numbered};
use entroscope::numeric::Budget;
use rand::{RngExt, SeedableRng};

use super::{assert_near, rows, value};

fn sequence(codes: Vec<u32>) -> Arc<Sequence> {
    Sequence { symbols: numbered(*codes.iter().max().unwrap() as usize + 1), codes, notes: Vec::new() }.into()
}

fn random_text(symbols: usize, length: usize, seed: u64) -> Arc<Sequence> {
    let mut rng = Rng::seed_from_u64(seed);
    let row = |_| (0..symbols).map(|_| f64::from(rng.random_range(1..20_u32).pow(2))).collect();
    let chain = Chain::new(&(0..symbols).map(row).collect(), None).unwrap();
    sequence(chain.path(&[1.0], seed).take(length).map(|state| state as u32).collect())
}

#[test]
fn a_step_leaves_the_stationary_distribution_as_it_is() {
    for seed in 0..500 {
        let mut rng = Rng::seed_from_u64(seed);
        let size = rng.random_range(1..8);
        let chain = Chain::new(&rows(size, size, &mut rng), None).unwrap();
        let long_run = chain.long_run(&Budget::default());
        match long_run.stationary {
            Ok(balance) => {
                chain
                    .step(&balance.masses)
                    .iter()
                    .zip(&balance.masses)
                    .for_each(|(&next, &now)| assert_near(next, now, 1e-14 * now));
                assert!(value(long_run.entropy_rate) <= entropy_of(&balance.masses) + 1e-14);
            }
            Err(why) => assert!(why.reason().unwrap().contains("closed classes")),
        }
    }
}

#[test]
fn periods_and_closed_classes_are_found() {
    let long_run = |rows: &[[f64; 4]]| {
        Chain::new(&rows.iter().map(Vec::from).collect(), None).unwrap().long_run(&Budget::default())
    };
    assert_eq!(long_run(&[[0., 1., 0., 0.], [0., 0., 1., 0.], [1., 0., 0., 0.], [1., 0., 0., 1.]]).period, Some(3));
    let split = long_run(&[[1., 1., 0., 0.], [1., 3., 0., 0.], [1., 0., 0., 1.], [0., 0., 0., 1.]]);
    assert!(split.stationary.unwrap_err().reason().unwrap().ends_with("{0: 0.333333, 1: 0.666667}, {3: 1}"));
    assert_eq!(split.entropy_rate.value(), None);
    let faint = long_run(&[[1., 1e-200, 0., 0.], [1., 0., 1e-200, 0.], [0., 1e-200, 0., 1.], [0., 0., 1e-200, 1.]]);
    let masses = faint.stationary.unwrap().masses;
    assert_near(masses[0], 0.5, 1e-15);
    assert_near(masses[3], 0.5, 1e-15);
}

/// Both iterations, for more contexts than are solved exactly, against plain powers of the whole chain.
#[test]
fn a_large_learnt_chain_agrees_with_brute_force() {
    let (text, symbols, states) = (random_text(8, 6000, 1), 8, 512);
    for prior in [0.0, 0.5] {
        let learnt = Learnt::new(text.clone(), " ", 3, prior).unwrap();
        let state = |codes: &[u32]| codes.iter().fold(0, |state, &code| state * symbols + code as usize);
        let mut counts = vec![vec![prior; symbols]; states];
        text.codes.windows(4).for_each(|run| counts[state(&run[..3])][run[3] as usize] += 1.0);
        assert!(learnt.dead_end().is_none() && learnt.contexts() > 256);
        let mut masses = vec![0.0; states];
        masses[state(&text.codes[..3])] = 1.0;
        for _ in 0..500 {
            let mut next = vec![0.0; states];
            for (from, row) in counts.iter().enumerate().filter(|(from, _)| masses[*from] > 0.0) {
                (0..symbols).for_each(|own| {
                    next[(from * symbols + own) % states] += masses[from] * row[own] / row.iter().sum::<f64>()
                });
            }
            masses = next;
        }
        let long_run = learnt.long_run(&Budget::default());
        let (balance, (rate, error)) = (long_run.stationary.unwrap(), long_run.entropy_rate.parts().unwrap());
        let gap: f64 =
            (0..learnt.contexts()).map(|own| (balance.masses[own] - masses[state(learnt.context(own))]).abs()).sum();
        assert!(gap <= balance.error, "{gap}");
        assert_near(
            rate.get(),
            masses.iter().zip(&counts).map(|(mass, row)| mass * entropy_of(row)).sum(),
            error.get(),
        );
    }
}

#[test]
fn held_out_cost_is_that_of_counting_by_hand() {
    let text = random_text(4, 500, 2);
    let table = held_out(&text, 5, &[0.0, 0.3], &Budget::default());
    for (order, row) in table.iter().enumerate() {
        let (mut runs, mut contexts) = (HashMap::new(), HashMap::new());
        for run in text.codes[..400].windows(order + 1) {
            *runs.entry(run).or_insert(0.0) += 1.0;
            *contexts.entry(&run[..order]).or_insert(0.0) += 1.0;
        }
        let cost = |run: &[u32]| {
            -f64::ln((runs.get(run).unwrap_or(&0.0) + 0.3) / (contexts.get(&run[..order]).unwrap_or(&0.0) + 1.2))
        };
        assert_near(
            value(row[1].clone()),
            text.codes[400 - order..].windows(order + 1).map(cost).sum::<f64>() / 100.0,
            1e-13,
        );
    }
    assert!(value(table[0][0].clone()).is_finite());
    assert!(table[5][0].reason().unwrap().contains("never seen"));
}

#[test]
fn generated_text_has_only_seen_transitions_and_outlives_a_dead_end() {
    let text = random_text(5, 300, 3);
    let learnt = Learnt::new(text.clone(), " ", 1, 0.0).unwrap();
    let generated: Vec<u32> = learnt.generate(1).take(2000).collect();
    assert!(generated.windows(2).all(|pair| text.codes.windows(2).any(|seen| seen == pair)));

    let stuck = Learnt::new(sequence(vec![0, 1, 0, 2]), " ", 1, 0.0).unwrap();
    assert_eq!(stuck.long_run(&Budget::default()).stationary.unwrap().masses, [0.5, 0.25, 0.25]);
    assert!(stuck.generate(1).take(100).filter(|&code| code == 2).count() > 10);
}
