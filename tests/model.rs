//! The conditional maximum-entropy model.

#[allow(dead_code)]
mod program;

use entroscope::dist::Rng;
use program::{json, refusal, text, value};
use rand::{RngExt, SeedableRng};
use serde_json::Value;

/// Labels that lean towards the class, by a rule that is easy to repeat in another language.
fn table(rows: u64) -> String {
    let row = |i: u64| {
        let [a, b, c, noise] = [7, 11, 13, 17].map(|step| (i * i * step + i * (step + 2)) % 1009);
        let y = if noise % 3 == 0 { noise / 3 % 3 } else { (a % 4 + b % 3 / 2) % 3 };
        format!("a{},b{},c{},y{y}\n", a % 4, b % 3, c % 5)
    };
    format!("a,b,c,y\n{}", (0..rows).map(row).collect::<String>())
}

fn model(input: &str, flags: &[&str]) -> Value {
    json(&[&["model", "-", "--target", "y", "--unit", "nats"], flags].concat(), input)
}

fn rows(report: &Value) -> &[Value] {
    report["rows"].as_array().unwrap()
}

fn says(report: &Value, words: &str) -> bool {
    report["notes"].to_string().contains(words)
}

#[track_caller]
fn assert_near(got: f64, wanted: f64, tolerance: f64) {
    assert!((got - wanted).abs() <= tolerance, "{got} is not within {tolerance} of {wanted}");
}

#[test]
fn it_agrees_with_scikit_learn_within_its_own_error() {
    // LogisticRegression(C=1/l2, solver="newton-cholesky", tol=1e-14) on one-hot columns: log loss, and H(Y|X).
    for (l2, loss, entropy) in [
        ("0.01", 0.8892584609162864, 0.8893504793275478),
        ("1", 0.8893983550023847, 0.8980334516100505),
        ("30", 0.920563094897498, 1.0090998881871087),
    ] {
        let report = model(&table(600), &["--l2", l2]);
        for (key, wanted) in [("log_loss", loss), ("conditional_entropy", entropy)] {
            let error = report["values"][key]["error"].as_f64().unwrap();
            assert!(error < 1e-8);
            assert_near(value(&report, key), wanted, error + 1e-12);
        }
    }
}

#[test]
fn expectations_differ_by_what_the_penalty_takes() {
    for (l2, more) in [(0.0, &[][..]), (2.5, &[]), (2.5, &["--select", "4"])] {
        let report = model(&table(70_000), &[&["--l2", &l2.to_string()], more].concat());
        assert_eq!(rows(&report).len(), if more.is_empty() { 36 } else { 4 });
        for row in rows(&report) {
            let gap = value(row, "expectation_data") - value(row, "expectation_model");
            assert_near(gap, l2 * value(row, "weight") / 70_000.0, 1e-11);
        }
    }
}

#[test]
fn selection_finds_the_feature_that_matters_and_its_gains_add_up() {
    let mut rng = Rng::seed_from_u64(1);
    let row = |_| {
        let (noise, signal) = (rng.random_range(0..9), rng.random_range(0..4));
        format!("n{noise},s{signal},{}\n", rng.random_bool(if signal == 2 { 0.9 } else { 0.3 }))
    };
    let report = model(&format!("noise,signal,y\n{}", (0..2000).map(row).collect::<String>()), &["--select", "3"]);
    assert_eq!(rows(&report)[0]["name"], "signal=s2 → true");
    let gains: f64 = rows(&report).iter().map(|row| value(row, "gain")).sum();
    assert_near(gains, value(&report, "baseline_log_loss") - value(&report, "log_loss"), 1e-10);
    assert!(says(&model("x,y\na,0\na,1\na,1\nb,0\nb,0\nb,1\n", &["--select", "5", "--l2", "0"]), "selected 1 of 5"));
}

#[test]
fn separable_rows_end_at_the_limit_of_the_loss() {
    let whole = format!("x,y\n{}", "a,no\nb,yes\n".repeat(20));
    assert!(says(&model(&whole, &[]), "the classes are separable"));
    for (input, limit) in [(whole.clone(), 0.0), (whole + "c,no\nc,yes\n", 2.0 * 2f64.ln() / 42.0)] {
        for more in [&[][..], &["--select", "2"]] {
            let report = model(&input, &[&["--l2", "0"], more].concat());
            assert_near(value(&report, "log_loss"), limit, report["values"]["log_loss"]["error"].as_f64().unwrap());
            assert!(says(&report, "separable") && rows(&report).iter().all(|row| value(row, "weight").abs() < 100.0));
        }
    }
}

#[test]
fn held_out_rows_show_what_was_learnt_by_heart() {
    let mut rng = Rng::seed_from_u64(2);
    let row = |_| {
        (0..20).map(|_| format!("v{},", rng.random_range(0..30))).collect::<String>()
            + ["a\n", "b\n"][rng.random_range(0..2)]
    };
    let header: String = (0..20).map(|column| format!("x{column},")).collect();
    let input = format!("{header}y\n{}", (0..500).map(row).collect::<String>());
    for more in [&[][..], &["--select", "25"]] {
        let report = model(&input, more);
        assert!(value(&report, "log_loss") < 0.6 && value(&report, "held_out_log_loss") > 2f64.ln());
        assert_eq!(report["values"]["held_out_accuracy"]["method"], "estimate");
    }
}

#[test]
fn a_context_gives_the_frequencies_of_a_saturated_model() {
    let input = "x,z,y\n\"a,b\",1,p\n\"a,b\",1,p\n\"a,b\",1,q\nc,2,p\nc,2,q\n";
    for context in ["x=a,b,z=1", "z=1.0"] {
        let report = model(input, &["--l2", "0", "--given", context]);
        assert_near(report["values"]["probabilities"]["value"]["p"].as_f64().unwrap(), 2.0 / 3.0, 1e-9);
    }
    assert!(refusal(&["model", "-", "--target", "y", "--given", "x=d"], input).contains("x is never `d`"));
}

#[test]
fn numbers_are_binned_and_identifiers_left_out() {
    let row = |i: u32| format!("{i},u{i},{}.5,{}\n", i, i >= 32);
    let input = format!("id,user,size,y\n{}", (0..64).map(row).collect::<String>());
    let report = model(&input, &["--given", "size=1e3"]);
    assert!(says(&report, "size was cut into 4 bins, after 15.5, 31.5, 47.5"));
    assert!(says(&report, "id is left out") && says(&report, "user is left out"));
    assert!(report["values"]["probabilities"]["value"]["true"].as_f64().unwrap() > 0.9);
    assert!(refusal(&["model", "-", "--target", "y", "--ignore", "size"], &input).contains("no column to predict"));
}

#[test]
fn predictions_are_read_back_by_loss_and_replace_nothing_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.csv").to_string_lossy().into_owned();
    let input = table(200).replace("y0", "=1+1").replace("y1", "007").replace("y2", "\"a, \"\"b\"\"\"") + "a9,b0,c0,\n";
    let (report, scored) =
        (model(&input, &["--predictions", &path]), json(&["loss", &path, "--target", "y", "--unit", "nats"], ""));
    assert_near(value(&scored, "log_loss"), value(&report, "log_loss"), 1e-13);
    assert_eq!(value(&scored, "accuracy"), value(&report, "accuracy"));
    assert!(text(&["loss", &path, "--target", "y"]).contains("007"));
    assert!(refusal(&["model", "-", "--target", "y", "-o", &path], &input).contains("--force"));
    assert_eq!(std::fs::read_to_string(&path).unwrap().lines().count(), 202);
    model(&table(10), &["-o", &path, "--force"]);
    assert_eq!(std::fs::read_to_string(&path).unwrap().lines().count(), 11);
}

#[test]
fn bad_input_is_refused_by_its_cause() {
    let many: String = (0..300).map(|i| format!("a,c{i}\n")).collect();
    for (input, flags, words) in [
        ("x,y\na,p\nb,p\n", &[][..], "only one class"),
        (&format!("x,y\n{many}"), &[], "300 classes of y"),
        (&table(9), &["--l2", "-1"], "--l2"),
        (&table(9), &["--select", "1000"], "--select"),
        (&table(9), &["--ignore", "d"], "column"),
    ] {
        let message = refusal(&[&["model", "-", "--target", "y", "--header", "true"], flags].concat(), input);
        assert!(message.contains(words), "{message}");
    }
}
