//! Drift: false alarms, power, and awkward columns. `--nocapture` prints the rates.

mod samples;

use entroscope::data::{Column, Kind, Values};
use entroscope::infer::{ColumnDrift, LEAST_EFFECT, drift};
use entroscope::numeric::Budget;
use samples::{column, draws, law, sample};

fn labels(counts: impl IntoIterator<Item = (impl ToString, f64)>) -> Column {
    let (labels, counts): (Vec<String>, _) =
        counts.into_iter().map(|(label, count)| (label.to_string(), count)).unzip();
    Column { values: Values::Labels { labels: labels.iter().collect(), counts }, ..column([]) }
}

fn as_labels(numbers: Column) -> Column {
    Column { missing: numbers.missing, ..labels(sample(&numbers).entries()) }
}

fn normal(mean: f64, size: usize, seed: u64) -> Vec<f64> {
    draws(&law("normal", &[mean, 1.0]), size, seed)
}

fn moved(p: Column, q: Column) -> ColumnDrift {
    drift(&[p], &[q], &Budget::default()).columns.remove(0)
}

fn named(name: impl ToString, values: Vec<f64>) -> Column {
    Column::from_numbers(&name.to_string(), values)
}

#[test]
fn p_values_are_calibrated_for_2000_rows_against_200() {
    const TRIALS: u64 = 2000;
    type Reader = fn(Vec<f64>) -> Column;
    let cases: [(&str, &[f64], Reader); 6] = [
        ("normal", &[0.0, 1.0], column),
        ("lognormal", &[0.0, 1.0], |values| {
            column(values.iter().map(|&x| if x > 4.0 { f64::NAN } else { x }).collect::<Vec<_>>())
        }),
        ("poisson", &[3.0], column),
        ("bernoulli", &[0.3], column),
        ("zipf", &[1.0, 500.0], |values| as_labels(column(values))),
        ("discreteuniform", &[1.0, 1500.0], |values| as_labels(column(values))),
    ];
    for (name, parameters, read) in cases {
        let source = law(name, parameters);
        let trial = |seed| moved(read(draws(&source, 2000, seed)), read(draws(&source, 200, TRIALS + seed)));
        let p_values: Vec<f64> = (0..TRIALS).map(|seed| trial(seed).p_value.value().unwrap()).collect();
        for level in [0.05, 0.01] {
            let rate = p_values.iter().filter(|p| **p < level).count() as f64 / TRIALS as f64;
            println!("{name}{parameters:?}: {:.2}% under {level}", 100.0 * rate);
            assert!((rate - level).abs() < 3.0 * (level * (1.0 - level) / TRIALS as f64).sqrt(), "{name}: {rate}");
        }
    }
}

#[test]
fn forty_unchanged_columns_seldom_raise_an_alarm() {
    let table =
        |size, seed: u64| (0..40).map(|index| named(index, normal(0.0, size, 40 * seed + index))).collect::<Vec<_>>();
    let has_alarm = |seed: &u64| {
        drift(&table(500, *seed), &table(200, 1000 + seed), &Budget::default())
            .columns
            .iter()
            .any(|column| column.alarm)
    };
    let alarms = (0..300).filter(has_alarm).count();
    println!("{alarms} alarms in 300 comparisons");
    assert!(alarms <= 8, "{alarms} alarms in 300 comparisons");
}

#[test]
fn a_trivial_shift_in_a_million_rows_is_certain_but_no_alarm() {
    let found = moved(column(normal(0.0, 1_000_000, 1)), column(normal(0.02, 1_000_000, 2)));
    let (js, error) = found.js.parts().unwrap();
    assert!(found.p_value.value().unwrap() < 1e-6 && !found.alarm, "{found:?}");
    assert!((js.get() - 0.02 * 0.02 / 8.0).abs() < 3.0 * error.get(), "{found:?}");
}

#[test]
fn columns_are_ranked_by_how_far_they_moved() {
    let p = ["still", "near", "far", "old"].map(|name| named(name, normal(0.0, 2000, 1)));
    let with_outlier = [normal(0.5, 500, 2), vec![1e15]].concat();
    let q = [
        named("new", vec![1.0]),
        named("near", with_outlier),
        named("far", normal(1.5, 500, 3)),
        named("still", normal(0.0, 500, 4)),
    ];
    let found = drift(&p, &q, &Budget::default());
    let order: Vec<_> = found.columns.iter().map(|column| (column.name.as_str(), column.alarm)).collect();
    assert_eq!(order, [("far", true), ("near", true), ("still", false)]);
    assert_eq!(found.columns[0].p_adjusted.value(), found.columns[0].p_value.value().map(|p| 3.0 * p));
    assert_eq!((found.only_in_p, found.only_in_q), (vec!["old".to_owned()], vec!["new".to_owned()]));
}

#[test]
fn new_labels_and_missing_values_count() {
    let found = moved(labels([("a", 1200.0), ("b", 800.0)]), labels([("a", 115.0), ("b", 77.0), ("c\u{1b}", 8.0)]));
    assert!(found.alarm && found.kind == Kind::Discrete, "{found:?}");
    assert!(found.notes[0].starts_with("new in Q: c") && !found.notes[0].contains('\u{1b}'));
    let found = moved(column(normal(0.0, 2000, 1)), Column { missing: 20.0, ..column(normal(0.0, 180, 2)) });
    assert!(found.alarm && (found.missing_p, found.missing_q) == (0.0, 0.1), "{found:?}");
}

#[test]
fn columns_that_cannot_differ_do_not() {
    let empty = |missing| Column { missing, ..column([]) };
    let ids = |range: std::ops::Range<u32>| labels(range.map(|id| (format!("id{id}"), 1.0)));
    let constant = |count| labels([("a", count)]);
    let pairs = [
        (empty(50.0), empty(9.0)),
        (ids(0..2000), ids(2000..2200)),
        (constant(1e6), constant(70.0)),
        (constant(3.0), constant(9.0)),
    ];
    for (p, q) in pairs {
        let found = moved(p, q);
        assert!(found.p_value.value() == Some(1.0) && found.js.value().unwrap() < 1e-12, "{found:?}");
    }
    assert!(moved(empty(0.0), empty(5.0)).p_value.reason().unwrap().contains("no rows"));
    let emptied = moved(column(normal(0.0, 100, 1)), empty(100.0));
    assert!(emptied.alarm && emptied.notes == ["every value is missing in Q"], "{emptied:?}");
}

#[test]
fn a_stray_word_among_numbers_neither_makes_nor_hides_a_shift() {
    for (mean, has_moved) in [(0.0, false), (1.0, true)] {
        let numbers = normal(mean, 1000, 2).into_iter().map(|x| (x.to_string(), 1.0));
        let found = moved(column(normal(0.0, 1000, 1)), labels(numbers.chain([("oops".into(), 1.0)])));
        assert_eq!((found.alarm, found.js.value().unwrap() > LEAST_EFFECT), (has_moved, has_moved), "{found:?}");
        assert_eq!(found.notes, ["numbers in P, but labels in Q", "new in Q: oops"]);
    }
}
