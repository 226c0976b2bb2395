//! Rankings, word association and the loss of predictions.

use entroscope::analysis::Slice;
use entroscope::analysis::linked::loss::Scoring;
use entroscope::analysis::linked::near::Nearness;
use entroscope::analysis::linked::rank;
use entroscope::data::{Dialect, Part, Query, Sources};
use entroscope::dist::Rng;
use entroscope::export::npy_header;
use entroscope::files::Files;
use entroscope::infer::Layout;
use entroscope::info::Unit;
use entroscope::numeric::Budget;
use entroscope::report::{Entry, Report};
use rand::{RngExt, SeedableRng};

use super::{assert_near, value};

fn holding(contents: &[(&str, &[u8])]) -> Files {
    let files = Files::new();
    contents.iter().for_each(|(path, bytes)| files.insert(path, bytes.to_vec()));
    files
}

#[track_caller]
fn key(entries: &[Entry], key: &str) -> f64 {
    value(entries.iter().find(|entry| entry.about.key == key).unwrap().estimate(Unit::Nats).unwrap())
}

fn ranked(text: &str) -> Report {
    let [slice, _] = Slice::split("f.csv", &Dialect::default(), None, &holding(&[("f.csv", text.as_bytes())])).unwrap();
    rank::report(&slice, "y", &Budget::default()).unwrap()
}

#[test]
fn ids_and_random_labels_do_not_beat_a_weak_signal() {
    for seed in 0..20 {
        let mut rng = Rng::seed_from_u64(seed);
        let row = |id| {
            let (y, label, noise) = (rng.random_bool(0.5), rng.random_range(0..200), rng.random::<f64>());
            format!("u{id},{id},l{label},{noise},{},{y}\n", y == rng.random_bool(0.6))
        };
        let report = ranked(&format!("id,number,label,noise,weak,y\n{}", (0..4000).map(row).collect::<String>()));
        assert_eq!(report.rows[0].name, "weak");
        let id = report.rows.iter().find(|row| row.name == "id").unwrap();
        assert_near(key(&id.values, "mutual_information"), key(&report.values, "target_entropy"), 1e-12);
        assert_eq!(key(&id.values, "mutual_information_corrected"), 0.0);
    }
}

#[test]
fn row_numbers_say_nothing_about_the_target_that_a_file_is_sorted_by() {
    let rows = (0..200).map(|row| format!("{row},{row},{}\n", row < 100));
    let report = ranked(&format!("user_id,age,y\n{}", rows.collect::<String>()));
    assert!(key(&report.rows[0].values, "mutual_information_corrected") > 0.5);
    assert_eq!(
        (report.rows[1].name.as_str(), key(&report.rows[1].values, "mutual_information_corrected")),
        ("user_id", 0.0)
    );
}

#[test]
fn chance_is_the_mean_gain_over_every_shuffle() {
    let gains = |pattern: u32| {
        let rows = "aaabbbcc".chars().enumerate().map(|(row, x)| format!("{x},c{}\n", pattern >> row & 1));
        let values = ranked(&format!("x,y\n{}", rows.collect::<String>())).rows.remove(0).values;
        (key(&values, "mutual_information"), key(&values, "mutual_information_corrected"))
    };
    let shuffled: Vec<f64> =
        (0..256_u32).filter(|pattern| pattern.count_ones() == 3).map(|pattern| gains(pattern).0).collect();
    let (observed, corrected) = gains(0b111);
    assert_near(observed - corrected, shuffled.iter().sum::<f64>() / shuffled.len() as f64, 1e-14);
}

#[test]
fn a_number_target_is_ranked_near_the_true_information() {
    let mut rng = Rng::seed_from_u64(5);
    let row = |_| {
        let [x, noise, other]: [f64; 3] = std::array::from_fn(|_| rng.sample(rand_distr::StandardNormal));
        format!("{other},{x},{}\n", 0.6 * x + 0.8 * noise)
    };
    let report = ranked(&format!("other,x,y\n{}", (0..30_000).map(row).collect::<String>()));
    assert_near(key(&report.rows[0].values, "mutual_information_corrected"), -f64::ln(0.8), 0.015);
    assert!(key(&report.rows[1].values, "mutual_information_corrected") < 0.003);
}

#[test]
fn near_words_are_counted_once_and_ranked_by_pmi() {
    let files = holding(&[("f.txt", b"Red fox, red hen; the old dog saw the red fox.")]);
    let text = files.sequence(&Query::new("f.txt", Part::Words)).unwrap();
    let report = Nearness { word: "RED".into(), window: 1, least: 1 }.report(&text).unwrap();
    let found: Vec<_> = report
        .rows
        .iter()
        .map(|row| (row.name.as_str(), key(&row.values, "count_near"), key(&row.values, "pmi")))
        .collect();
    assert_eq!(found, [("fox", 2.0, 2f64.ln()), ("hen", 1.0, 2f64.ln()), ("the", 1.0, 0.0)]);
}

fn scored(text: &str, layout: Layout) -> Result<Report, String> {
    let scoring = Scoring { path: "f.csv".into(), target: Some("y".into()), layout, ..Scoring::default() };
    scoring.report(&holding(&[("f.csv", text.as_bytes())])).map(|(report, _)| report).map_err(|fault| fault.message)
}

#[test]
fn every_layout_of_the_same_predictions_has_the_same_loss() {
    let (score, logits) = (Some("s".to_owned()), true);
    let layouts = [
        ("id,y,no,yes\n1,yes,0.2,0.8\n2,no,0.25,0.75\n", Layout::default()),
        ("y,p_yes,p_no,p_maybe\nyes,0.808,0.202,0\nno,0.75,0.25,0\n", Layout::default()),
        ("y,s\n1,0.8\n0,0.75\n", Layout { score: score.clone(), ..Layout::default() }),
        ("y,s\nyes,0.2\nno,0.25\n", Layout { score: score.clone(), positive: Some("no".into()), ..Layout::default() }),
        ("y,s\nyes,1.3862943611198906\nno,1.0986122886681098\n", Layout { score, logits, ..Layout::default() }),
        (
            "id,y,no,yes\n1,yes,1000,1001.3862943611198906\n2,no,-1.0986122886681098,0\n",
            Layout { logits, ..Layout::default() },
        ),
    ];
    for (text, layout) in layouts {
        let report = scored(text, layout).unwrap();
        assert_near(key(&report.values, "log_loss"), 5f64.ln() / 2.0, 1e-12);
        assert_eq!(key(&report.values, "accuracy"), 0.5);
    }
}

#[test]
fn a_ruled_out_truth_is_infinite_and_a_bad_row_is_refused() {
    let report = scored("y,a,b\na,0.5,0.5\nb,1,0\n", Layout::default()).unwrap();
    assert_eq!(key(&report.values, "log_loss"), f64::INFINITY);
    assert!(report.values[0].remark().unwrap().starts_with("row 2 (line 3) gives its true class, b,"));
    let refusals = [
        ("a,0.5,0.53", "--logits"),
        ("a,1.5,-0.5", "--logits"),
        ("a,NA,1", "missing"),
        ("c,0.5,0.5", "`c` has no column"),
    ];
    for (row, word) in refusals {
        let refusal = scored(&format!("y,a,b\nb,0.5,0.5\n{row}\n"), Layout::default()).unwrap_err();
        assert!(refusal.contains(word), "{refusal}");
    }
}

#[test]
fn matrices_of_logits_are_scored_against_labels_and_each_other() {
    let npy = |logits: [f64; 6]| [npy_header(false, "2, 3"), logits.map(f64::to_le_bytes).concat()].concat();
    let (first, second) = (npy([2f64.ln(), 0.0, 0.0, 0.0, 0.0, 2f64.ln()]), npy([7.0; 6]));
    let files = holding(&[("a.npy", &first), ("b.npy", &second), ("labels.txt", b"0\n1\n")]);
    let (labels, against, layout) =
        (Some("labels.txt".into()), Some("b.npy".into()), Layout { logits: true, ..Layout::default() });
    let (report, _) =
        Scoring { path: "a.npy".into(), labels, against, layout, ..Scoring::default() }.report(&files).unwrap();
    assert_near(key(&report.values, "log_loss"), 8f64.ln() / 2.0, 1e-15);
    assert_near(key(&report.values, "kl"), 1.125f64.ln() / 2.0, 1e-15);
    assert_near(key(&report.values, "other_log_loss"), 3f64.ln(), 1e-15);
}
