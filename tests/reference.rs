//! Every case in `tests/reference`, through the real program. The answers were computed in high precision.

use std::process::Command;

use rayon::prelude::*;
use serde_json::Value;

fn agrees(got: &Value, want: &Value, relative: f64, floor: f64) -> bool {
    match (got, want) {
        (Value::Array(got), Value::Array(want)) => {
            got.len() == want.len() && got.iter().zip(want).all(|(got, want)| agrees(got, want, relative, floor))
        }
        (Value::Object(_), Value::Object(want)) => {
            want.iter().all(|(key, want)| agrees(&got[key], want, relative, floor))
        }
        _ => got
            .as_f64()
            .zip(want.as_f64())
            .map_or(got == want, |(got, want)| (got - want).abs() <= (relative * want.abs()).max(floor)),
    }
}

/// What is wrong with one case.
fn faults(line: &str) -> Vec<String> {
    let case: Value = serde_json::from_str(line).unwrap();
    let arguments: Vec<&str> = case["args"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    let expected = case["expect"].as_object().cloned().unwrap_or_default();
    let mut command = Command::new(env!("CARGO_BIN_EXE_entroscope"));
    command.args(&arguments).arg("--json").args((!arguments.contains(&"--unit")).then_some("--unit=nats"));
    command.args(
        (!expected.is_empty()).then(|| format!("--only={}", expected.keys().cloned().collect::<Vec<_>>().join(","))),
    );
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr).to_lowercase();
    if let Some(word) = case["refuse"].as_str() {
        let refused = output.status.code() == Some(2) && message.lines().any(|line| line.contains(word));
        return Vec::from_iter((!refused).then(|| format!("{arguments:?}: no refusal naming `{word}`: {message}")));
    }
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    let (relative, floor) = (case["rel"].as_f64().unwrap_or(1e-9), case["abs"].as_f64().unwrap_or(1e-13));
    let fault = |(key, want): (&String, &Value)| {
        let got = &report["values"][key];
        // The answers hold 17 digits of the decimal input's value, and the doubles nearest to that input differ by a little.
        let error = got["error"].as_f64().filter(|_| got["method"] == "numeric");
        let covered = error
            .zip(want.as_f64())
            .is_none_or(|(error, size)| agrees(&got["value"], want, 0.0, error + 2e-15 * size.abs() + 1e-30));
        (got.is_null() || !agrees(&got["value"], want, relative, floor) || !covered)
            .then(|| format!("{arguments:?}: {key} should be {want}, not {got} {message}"))
    };
    expected.iter().filter_map(fault).collect()
}

#[test]
fn every_value_is_right_and_within_its_own_error() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference")).unwrap();
    let text: String = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert!(text.lines().count() > 350);
    let faults: Vec<String> = text.par_lines().flat_map(faults).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
