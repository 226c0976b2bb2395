//! The laws of two variables, of channels and of codes, on random tables.

use std::f64::consts::LN_2;

use entroscope::dist::Rng;
use entroscope::info::{Joint, Matrix, entropy_of, huffman_length, huffman_words};
use entroscope::lang::{self, Noise, Scope};
use entroscope::numeric::Budget;
use rand::{RngExt, SeedableRng};

use super::{assert_near, rows, value, weights};

fn cases() -> impl Iterator<Item = (Joint, Rng)> {
    (0..500).map(|seed| {
        let mut rng = Rng::seed_from_u64(seed);
        let (height, width) = (rng.random_range(1..7), rng.random_range(1..7));
        (Joint::new(&weights(height * width, &mut rng).chunks(width).map(Vec::from).collect()).unwrap(), rng)
    })
}

#[test]
fn the_chain_rule_holds_both_ways() {
    for (joint, _) in cases() {
        for axis in 0..2 {
            assert_near(
                value(joint.entropy(axis)) + value(joint.entropy_given(axis)),
                value(joint.joint_entropy()),
                1e-14,
            );
            let learnt = value(joint.entropy(1 - axis)) - value(joint.entropy_given(axis));
            assert_near(value(joint.mutual_information()), learnt, 1e-14);
        }
    }
}

#[test]
fn information_is_symmetric_and_between_0_and_either_entropy() {
    for (joint, _) in cases() {
        let columns: Matrix =
            (0..joint.marginal(1).len()).map(|y| joint.cells().iter().map(|row| row[y]).collect()).collect();
        let information = value(joint.mutual_information());
        assert_near(value(Joint::new(&columns).unwrap().mutual_information()), information, 1e-14);
        assert!(0.0 <= information && information <= value(joint.entropy(0)).min(value(joint.entropy(1))));
        assert_eq!(value(Joint::new(&joint.independent()).unwrap().mutual_information()), 0.0);
    }
}

#[test]
fn processing_adds_no_information() {
    for (joint, mut rng) in cases() {
        let noise = rows(joint.marginal(1).len(), 4, &mut rng);
        let through =
            |row: &Vec<f64>| (0..4).map(|z| row.iter().zip(&noise).map(|(p, next)| p * next[z]).sum()).collect();
        let processed = Joint::new(&joint.cells().iter().map(through).collect()).unwrap();
        assert!(value(processed.mutual_information()) <= value(joint.mutual_information()) + 1e-15);
    }
}

#[test]
fn the_capacity_is_reached_by_its_input_and_passed_by_none() {
    for (joint, mut rng) in cases() {
        let (height, width) = (joint.marginal(0).len(), joint.marginal(1).len());
        let noise = rows(height, width, &mut rng);
        let information = |input: &[f64]| value(Joint::of_channel(input, &noise).unwrap().mutual_information());
        let capacity = Joint::of_channel(joint.marginal(0), &noise).unwrap().capacity(&Budget::default());
        let (most, error) = capacity.value.parts().map(|(value, error)| (value.get(), error.get())).unwrap();
        assert!(error < 1e-8, "{error} for {noise:?}");
        assert_near(information(&capacity.input), most, error + 1e-15);
        assert!((0..20).all(|_| information(&weights(height, &mut rng)) <= most + error + 1e-15));
    }
}

#[test]
fn named_channels_have_their_textbook_capacities() {
    for p in [1e-9, 0.1, 0.5, 0.9, 0.999] {
        let z = ((1.0 - p) * f64::powf(p, p / (1.0 - p))).ln_1p();
        let known = [
            (Noise::Symmetric(p), LN_2 - entropy_of(&[p, 1.0 - p])),
            (Noise::Erasure(p), (1.0 - p) * LN_2),
            (Noise::Z(p), z),
        ];
        for (noise, wanted) in known {
            let capacity = Joint::of_channel(&[1.0, 0.0], &noise.rows()).unwrap().capacity(&Budget::default());
            assert_near(value(capacity.value), wanted, 1e-10 * wanted + 1e-15);
        }
    }
}

#[test]
fn a_huffman_code_is_prefix_free_and_within_a_bit_of_the_entropy() {
    for (joint, _) in cases() {
        let p = joint.cells().concat();
        let (length, entropy, words) = (huffman_length(p.clone()), entropy_of(&p) / LN_2, huffman_words(&p));
        // H + 1 is rounded when H is tiny, so the excess is what is tested.
        assert!(entropy <= length + 1e-14 && (length - entropy < 1.0 || 0.0 < entropy && entropy < 1e-15), "{p:?}");
        assert_near(
            p.iter().zip(&words).map(|(p, word)| p * word.as_ref().map_or(0, String::len) as f64).sum(),
            length,
            1e-14,
        );
        let mut words: Vec<String> = words.into_iter().flatten().collect();
        words.sort();
        assert_eq!(words.len(), p.iter().filter(|&&p| p > 0.0).count());
        assert!(words.windows(2).all(|pair| !pair[1].starts_with(&pair[0])));
    }
}

#[test]
fn pairs_come_as_often_as_their_cells_say() {
    let joint = Joint::new(&vec![vec![0.0, 0.1, 0.3], vec![0.4, 0.2, 0.0]]).unwrap();
    for (x, y) in joint.places() {
        let (p, count) = (joint.cells()[x][y], joint.draws(3).take(40_000).filter(|&pair| pair == (x, y)).count());
        assert_near(count as f64 / 40_000.0, p, 4.0 * (p * (1.0 - p) / 40_000.0).sqrt());
    }
}

#[test]
fn an_echo_reads_back_as_itself() {
    let texts = [
        "joint([[1, 2], [3, 1e-30]], x=[-1, 2.5], y=[a, \"b c\"])",
        "joint(\"f.csv\", a, 2, where: a > 1, sep: \";\")",
        "channel({a: 1, b: 3}, Erasure(1/3))",
        "markov([[1, 1], [0, 2]], states=[\"007\", inf])",
        "markov(words(\"f.txt\"), 2, 0.5)",
    ];
    let read = |text: &str| lang::linked(text, &Scope::default()).unwrap().unwrap();
    texts.into_iter().for_each(|text| assert_eq!(read(&read(text).to_string()), read(text)));
}
