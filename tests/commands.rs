//! The command line, through the real program.

mod program;

use std::io::Read;
use std::path::Path;

use program::{command, fed, json, refusal, text, value};

#[test]
fn text_reports_are_aligned_and_give_their_reasons() {
    let reports = [
        text(&["measure", "{sun: 2, rain: 1, 雪: 1}", "--at", "rain"]),
        text(&["measure", "pareto(0.8, 3)", "--only", "entropy,mean,variance,median", "--unit", "nats"]),
        text(&["compare", "[0.5, 0.5, 0]", "[0.25, 0.25, 0.5]", "--f", "(r-1)^2", "--bandwidth", "1"]),
        text(&["compare", "cauchy(0, 1)", "normal(0, 1)", "--only", "kl,wasserstein"]),
        text(&["sweep", "bernoulli(0.3)", "--vary", "p", "--steps", "5"]),
    ];
    insta::assert_snapshot!(reports.join("\n----\n"));
}

#[test]
fn json_has_a_method_an_error_and_a_reason() {
    let report = json(&["compare", "cauchy(0, 1)", "normal(0, 1)"], "");
    assert_eq!((&report["unit"], &report["p"]), (&"bits".into(), &"cauchy(loc=0, scale=1)".into()));
    assert!(
        report["values"]["kl"]["value"] == "inf"
            && report["values"]["kl"]["note"].as_str().unwrap().contains("too heavy")
    );
    assert!(
        report["values"]["hellinger"]["method"] == "numeric"
            && report["values"]["hellinger"]["error"].as_f64().unwrap() < 1e-10
    );
}

#[test]
fn the_default_bandwidth_is_the_median_distance() {
    // Two draws of one normal differ by a normal of sd √2, whose median size is √2 times the upper quartile.
    let normal = json(&["compare", "normal(0, 1)", "normal(0, 1)", "--only", "bandwidth"], "");
    assert!((value(&normal, "bandwidth") - 0.953_872_552_408_939_8).abs() < 1e-9);
    assert_eq!(
        value(&json(&["compare", "{0: 1, 3: 1}", "{10: 1, 14: 1}", "--only", "bandwidth"], ""), "bandwidth"),
        4.0
    );
    assert_eq!(value(&json(&["compare", "[9, 1]", "[8, 2]", "--only", "bandwidth"], ""), "bandwidth"), 1.0);
}

#[test]
fn a_sweep_finds_where_each_kl_is_least() {
    let optimum = |key: &str| {
        let report = json(
            &[
                "sweep",
                "mix(0.3: normal(-2, 0.5), 0.7: normal(2, 0.5))",
                "normal(0, 0.5)",
                "--vary",
                "q.mean",
                "--measure",
                key,
            ],
            "",
        );
        report["values"]["optimum"]["value"]["q.mean"].as_f64().unwrap()
    };
    assert!((optimum("kl") - 0.8).abs() < 1e-3 && (optimum("kl_reverse") - 2.0).abs() < 1e-2);
}

#[test]
fn draws_are_the_same_as_text_and_as_npy() {
    for (distribution, kind) in [("gamma(2, 1)", "<f8"), ("poisson(30)", "<i8")] {
        let arguments = ["sample", distribution, "-n", "1e4", "--seed", "3"];
        let lines: Vec<f64> = text(&arguments).lines().map(|line| line.parse().unwrap()).collect();
        let bytes = fed(&[&arguments[..], &["--format", "npy"]].concat(), "").stdout;
        let file = npyz::NpyFile::new(bytes.as_slice()).unwrap();
        assert_eq!((file.shape(), file.dtype().descr()), (&[10_000][..], format!("'{kind}'")));
        let stored = if kind == "<f8" {
            file.into_vec().unwrap()
        } else {
            file.into_vec::<i64>().unwrap().into_iter().map(|x| x as f64).collect::<Vec<_>>()
        };
        assert_eq!(stored, lines);
    }
}

#[test]
fn a_drawn_label_stays_text() {
    let mut lines: Vec<String> =
        text(&["sample", r#"{"=1+1": 1, "a,b": 1, "\u{1b}[2J": 1}"#, "-n", "50", "--seed", "1"])
            .lines()
            .map(String::from)
            .collect();
    lines.sort();
    lines.dedup();
    assert!(lines.len() == 3 && lines[..2] == ["\"a,b\"", "'=1+1"] && !lines[2].contains('\u{1b}'), "{lines:?}");
}

#[test]
fn a_summary_closes_on_the_source() {
    let report = json(&["sample", "normal(5, 2)", "-n", "100000", "--seed", "1", "--summary"], "");
    assert!(
        (value(&report, "mean") - 5.0).abs() < 0.03
            && (value(&report, "entropy") - 3.047).abs() < 0.02
            && value(&report, "ks") < 0.006
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command(&["sample", "normal(0, 1)", "-n", "1e12", "--seed", "1"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn without_a_terminal_the_explorer_names_the_commands() {
    let output = fed(&[], "");
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(1)
            && ["terminal", "measure", "compare", "sample"].iter().all(|word| message.contains(word)),
        "{message}"
    );
}

#[test]
fn wrong_flags_are_refused_by_name() {
    assert!(refusal(&["measure", "[1, 1]", "--only", "entrpy"], "").contains("`entropy`"));
    assert!(refusal(&["measure", "[1, 1]", "--only", "cdf"], "").contains("--at"));
    assert!(refusal(&["measure", "[1, 1]", "--quantile", "1.5"], "").contains("--quantile"));
    assert!(refusal(&["compare", "[1, 1]", "[1, 2]", "--f", "r^2"], "").contains("f(1)"));
    assert!(refusal(&["compare", "[1, 1]", "[1, 2]", "--smooth", "1"], "").contains("--smooth"));
    assert!(refusal(&["sample", "{a: 1}", "-n", "3", "--format", "npy"], "").contains("labels"));
    assert!(refusal(&["measure", "-:speces"], "species,kg\ncat,4\n").contains("species"));
}

#[test]
fn standard_input_serves_both_sides_and_smoothing_is_only_on_request() {
    let table = "before,after\na,a\na,b\nb,c\nb,c\n";
    assert_eq!(json(&["compare", "-:after", "-:before"], table)["values"]["kl"]["value"], "inf");
    let smoothed = json(&["compare", "-:after", "-:before", "--smooth", "1", "--unit", "nats"], table);
    assert!((value(&smoothed, "kl") - (4.0 * (2.0f64 / 3.0).ln() + 3.0 * 3f64.ln()) / 7.0).abs() < 1e-14);
}

#[test]
fn a_column_takes_the_kind_of_what_it_is_compared_with() {
    let column: String = (0..400).map(|row| format!("{}\n", row % 7 + row % 5)).collect();
    let against = |other: &str| json(&["compare", "-", other, "--only", "kl"], &column);
    assert_eq!(
        (&against("poisson(5)")["kind"], &against("poisson(5)")["values"]["kl"]["method"]),
        (&"discrete".into(), &"numeric".into())
    );
    assert_eq!(
        (&against("normal(5, 2)")["kind"], &against("normal(5, 2)")["values"]["kl"]["method"]),
        (&"continuous".into(), &"estimate".into())
    );
    let forced = json(&["compare", "data('-', as: continuous)", "poisson(5)", "--only", "kl,total_variation"], &column);
    assert!(forced["values"]["kl"]["value"] == "inf" && value(&forced, "total_variation") == 1.0);
}

#[test]
fn a_transform_of_data_is_data() {
    let report = json(&["measure", "log(truncate(data('-'), 1, 50))"], "0.5\n1\n10\n10\n100\n");
    assert!(value(&report, "n") == 3.0 && (value(&report, "mean") - 2.0 * 10f64.ln() / 3.0).abs() < 1e-14);
}

#[test]
fn fit_ranks_the_source_first() {
    let first = |data: &str| json(&["fit", data], "")["rows"][0]["name"].clone();
    assert_eq!([first("sample(laplace(1, 2), 5000)"), first("@cafe.csv:hour")], ["laplace", "normal×2"]);
    assert_eq!(
        json(&["fit", "[1, 2, 6]", "--families", "poisson"], "")["rows"][0]["values"]["parameters"]["value"]["rate"],
        3
    );
}

#[test]
fn drift_check_ends_with_three_only_on_drift() {
    let status = |arguments: &[&str]| fed(&[&["drift", "--check"], arguments].concat(), "").status.code();
    assert_eq!(status(&["@cafe.csv", "@cafe-later.csv"]), Some(3));
    assert_eq!(status(&["@cafe.csv", "@cafe-later.csv", "--ignore", "wait_s,drink"]), Some(0));
    assert_eq!(status(&["@cafe.csv", "--split", "hour < 11"]), Some(0));
    assert_eq!(status(&["@cafe.csv", "@server.csv"]), Some(2));
    let report = json(&["drift", "-", "@cafe.csv"], &format!("cups,extra\n{}", "9,x\n".repeat(50)));
    assert_eq!(
        (&report["drifted"][0], &report["only_in_p"][0], &report["only_in_q"][0]),
        (&"cups".into(), &"extra".into(), &"wait_s".into())
    );
}

/// Each `sh` block is run by a shell in an empty folder, but for its lines that build or test the program.
#[cfg(unix)]
#[test]
fn the_examples_in_the_docs_run() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages =
        std::fs::read_dir(root.join("docs")).unwrap().map(|page| page.unwrap().path()).chain([root.join("README.md")]);
    let text: String = pages.map(|page| std::fs::read_to_string(page).unwrap()).collect();
    let folder = Path::new(env!("CARGO_BIN_EXE_entroscope")).parent().unwrap();
    let mut count = 0;
    for block in text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next()) {
        let place = tempfile::tempdir().unwrap();
        for line in block.lines().filter(|line| line.contains("entroscope ") && !line.starts_with("cargo")) {
            let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
            let output = std::process::Command::new("sh")
                .args(["-c", line])
                .env("PATH", path)
                .current_dir(&place)
                .output()
                .unwrap();
            assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
            count += 1;
        }
    }
    assert!(count > 30, "{count}");
}

#[test]
fn completions_and_man_pages_know_every_command() {
    let folder = tempfile::tempdir().unwrap();
    text(&["man", folder.path().to_str().unwrap()]);
    for name in ["measure", "model", "lesson"] {
        assert!(["bash", "zsh", "fish"].iter().all(|shell| text(&["completions", shell]).contains(name)), "{name}");
        assert!(
            text(&["man"]).contains(name) && folder.path().join(format!("entroscope-{name}.1")).is_file(),
            "{name}"
        );
    }
}
