//! `measure`, `compare` and `sample`, through the real program.

use entroscope::dist::multi::MULTI_FAMILIES;
use entroscope::lang::{self, MULTI_BUILDERS, Scope};
use serde_json::json;

use super::filled;
use super::program::{fed, json, refusal, text, value};

#[test]
fn every_echo_reads_back_as_itself() {
    let examples = MULTI_FAMILIES.iter().map(|family| family.example).chain(MULTI_BUILDERS.map(|(_, example)| example));
    let others =
        ["MVN(shift=ones(2)/3, precision=2*(3*eye(2)))", "fit(mvnormal, data(\"f.csv\", [a, 2], where: a > 1))"];
    for example in examples.chain(others) {
        let read = |text: &str| lang::multi(text, &Scope::default()).unwrap().unwrap();
        assert_eq!(read(&read(example).to_string()), read(example));
    }
}

#[test]
fn a_refusal_names_the_argument() {
    let cases = [
        ("mvnormal([0, 0], [[1, 2], [2, 1]])", "cov is not positive definite: entry (1, 2) is 2, a correlation of 2"),
        ("mvnormal([0, 0], [[0.1, 0.3], [0.3, 0.9]])", "cov is not positive definite"),
        ("mvnormal(zeros(3), [[1, -0.5, -0.5], [-0.5, 1, -0.5], [-0.5, -0.5, 1]])", "cov is not positive definite"),
        ("mvnormal([0, 0], precision=[[1, 0.5], [0.1, 1]])", "precision is not symmetric"),
        ("mvnormal([0, 0], [[1e-20, 1e-21], [2e-21, 1e-20]])", "cov is not symmetric"),
        ("mvnormal([0, 0], [[1, 0], [1]])", "cov: row 2 is a vector of 1"),
        ("mvnormal([0, 0, 0], A)", "cov must be a 3×3 matrix to match mean"),
        ("mvnormal([0, inf], A)", "mean (entry 2) must be a finite number"),
        ("mvnormal(shift=[0, 0], cov=A)", "shift goes with precision"),
        ("mvnormal(zeros(1001), identity(1001))", "cov: a 1001×1001 matrix is past the limit"),
        ("dirichlet(ones(1e15))", "alpha: a vector of 1000000000000000 is past the limit"),
        ("dirichlet([1, 0])", "alpha (entry 2) must be above 0"),
        ("dirichlet([])", "alpha must be a vector of at least 2"),
        ("mvt(0, [0, 0], A)", "df must be above 0"),
        ("wishart(1, A)", "df must be above 1"),
        ("invwishart(3, [[1, 2, 3], [2, 1, 3]])", "scale must be square"),
        ("vmf([0, 0], 1)", "direction must not be all 0"),
        ("vmf([0, 1], -1)", "kappa must be at least 0"),
        ("multinomial(2.5, [1, 1])", "n must be a whole number"),
        ("matrixnormal(zeros(2, 3), A, B)", "colcov must be a 3×3 matrix"),
        ("marginal(mvnormal([0, 0], A), [1, 1])", "keep has coordinate 1 twice"),
        ("given(mvnormal([0, 0], A), {3: 1})", "values has coordinate 3"),
        ("given(mvnormal([0, 0], A), {1: 0, 2: 1})", "fixes every coordinate"),
        ("observe(mvnormal([0, 0], A), [[1, 1, 1]], [[1]], [0])", "matrix must have 2 columns"),
        ("observe(mvnormal([0, 0], A), [[1, 1]], [[1]], [0, 1])", "y must be a vector of 1"),
        ("affine(mvnormal([0, 0], A), [[1, 2], [2, 4]])", "matrix has rows that depend on each other"),
        ("fit(mvnormal, [[1, 0.1], [2, 0.1], [4, 0.1]])", "a column is constant"),
        ("natural(mvnormal, [0, 0, -1, 3, -1])", "values must give a positive definite covariance"),
        ("moments(mvnormal, [0, 1, 2])", "values must number d(d + 3)/2"),
        ("exp(mvnormal([0, 0], A))", "expected one variable"),
    ];
    for (expression, cause) in cases {
        let message = refusal(&["measure", &filled(expression)], "");
        assert!(message.contains(cause), "{expression}: {message}");
    }
    assert!(
        refusal(&["measure", "dirichlet([1, 2, 3])", "--at", "[0.5, 0.5]"], "").contains("--at must be a vector of 3")
    );
    assert!(refusal(&["compare", "dirichlet([1, 2, 3])", "dirichlet([1, 2])"], "").contains("the shapes must agree"));
    assert!(refusal(&["sample", &filled("mvt(0.001, [0, 0], A)"), "-n", "99"], "").contains("past the range"));
}

#[test]
fn edges_and_heavy_tails_are_said_in_words() {
    let cases = [
        ("dirichlet([1, 2, 3])", "[0.2, 0.2, 0.2]", "surprisal", json!("inf")),
        ("dirichlet([0.5, 2, 3])", "[0, 0.5, 0.5]", "density", json!("inf")),
        ("dirichlet([0.5, 2, 3])", "[0, 0, 1]", "density", json!(null)),
        ("vmf([0, 1], 2)", "[1, 1]", "density", json!(0)),
        ("multinomial(3, [1, 0])", "[3, 0]", "density", json!(1)),
        ("wishart(3, A)", "[[1, 2], [2, 1]]", "density", json!(0)),
        ("invwishart(3, A)", "A", "mean", json!("inf")),
        ("mvnormal([0, 0], A)", "[1e200, 0]", "surprisal", json!("overflow")),
        ("mvnormal([0, 0], A)", "[1e200, 0]", "density", json!(0)),
        ("mvt(1, [0, 0], A)", "[0, 0]", "mean", json!(null)),
        ("mvt(2, [0, 0], A)", "[0, 0]", "covariance", json!("inf")),
    ];
    for (expression, at, key, want) in cases {
        let report = json(&["measure", &filled(expression), "--at", &filled(at), "--only", key], "");
        assert_eq!(report["values"][key]["value"], want, "{expression}");
    }
    let flat = json(&["measure", "dirichlet([1, 1, 1])", "--at", "[0, 0, 1]"], "");
    assert!((value(&flat, "density") - 2.0).abs() < 1e-14);
}

#[test]
fn a_nearly_singular_covariance_owns_up_to_its_rounding() {
    let report = json(&["measure", "mvnormal([0, 0], [[1, 1 - 2^-40], [1 - 2^-40, 1]])", "--unit", "nats"], "");
    let (entry, want) = (&report["values"]["total_correlation"], 19.5 * std::f64::consts::LN_2);
    assert_eq!(entry["method"], "numeric");
    assert!((entry["value"].as_f64().unwrap() - want).abs() <= entry["error"].as_f64().unwrap());
}

#[test]
fn one_coordinate_stands_wherever_a_distribution_does() {
    let given = "given(mvnormal([0, 1], [[4, 2], [2, 5]]), {1: 2})";
    assert_eq!(json(&["measure", given], "")["values"]["mean"]["value"], json!([2]));
    assert_eq!(value(&json(&["measure", given, "--quantile", "0.5"], ""), "quantile"), 2.0);
    assert_eq!(value(&json(&["compare", given, "normal(2, 2)", "--only", "kl"], ""), "kl"), 0.0);
    assert_eq!(value(&json(&["measure", &format!("2*{given}")], ""), "variance"), 16.0);
    assert_eq!(json(&["measure", "marginal(dirichlet([2, 3, 5]), [2])"], "")["p"], "beta(a=3, b=7)");
    let student = json(&["measure", "given(mvt(3, [0, 0], identity(2)), {1: 3})", "--only", "variance"], "");
    assert!((value(&student, "variance") - 6.0).abs() < 1e-12);
}

#[test]
fn a_fit_uses_the_full_rows_and_divides_by_n() {
    let rows = "a,b,name\n1,2,x\n3,NA,y\n3,1,z\n5,6,w\n";
    let report = json(&["measure", "fit(mvnormal, data(\"-\"))"], rows);
    assert_eq!(report["values"]["mean"]["value"], json!([3, 3]));
    assert_eq!(report["values"]["covariance"]["value"], json!([[8.0 / 3.0, 8.0 / 3.0], [8.0 / 3.0, 14.0 / 3.0]]));
    assert!(report["notes"].to_string().contains("missing value: 1"));
    let cut = json(&["measure", "given(fit(mvnormal, data(\"-\", a, b)), {1: 4}) + 1", "--only", "mean"], rows);
    assert!((value(&cut, "mean") - 5.0).abs() < 1e-12);
    assert!(refusal(&["measure", "fit(mvnormal, data(\"-\", a, name))"], rows).contains("holds labels"));
}

#[test]
fn every_format_holds_the_same_draws() {
    for (expression, shape) in
        [("multinomial(9, [1, 2, 3])", vec![700, 3]), ("wishart(4, identity(2))", vec![700, 2, 2])]
    {
        let arguments = ["sample", expression, "-n", "700", "--seed", "5"];
        let numbers =
            |text: &str| -> Vec<f64> { text.split([',', '\n', '[', ']']).filter_map(|own| own.parse().ok()).collect() };
        let (lines, bytes) =
            (numbers(&text(&arguments)), fed(&[&arguments[..], &["--format", "npy"]].concat(), "").stdout);
        let file = npyz::NpyFile::new(bytes.as_slice()).unwrap();
        assert_eq!(file.shape(), shape);
        let binary = match shape.len() {
            2 => file.into_vec::<i64>().unwrap().into_iter().map(|count| count as f64).collect(),
            _ => file.into_vec::<f64>().unwrap(),
        };
        assert_eq!((&binary, &numbers(&json(&arguments, "")["draws"].to_string())), (&lines, &lines));
        let summary = json(&[&arguments[..], &["--summary"]].concat(), "");
        let first = lines.iter().step_by(lines.len() / 700).sum::<f64>() / 700.0;
        assert!((numbers(&summary["values"]["mean"]["value"].to_string())[0] - first).abs() < 1e-12);
    }
}

#[test]
fn a_matrix_normal_of_twenty_thousand_entries_is_measured_compared_and_drawn() {
    let [p, q] = [2, 1].map(|scale| format!("matrixnormal(zeros(100, 200), {scale}*ar1(100, 0.5), ar1(200, 0.9))"));
    let report = json(&["compare", &p, &q, "--only", "kl,renyi,wasserstein2", "--unit", "nats"], "");
    let wanted =
        [("kl", 1e4 * (1.0 - 2f64.ln())), ("renyi", 1e4 * (9f64 / 8.0).ln()), ("wasserstein2", 200.0 - 2e4f64.sqrt())];
    assert!(wanted.iter().all(|(key, want)| (value(&report, key) / want - 1.0).abs() < 1e-10), "{report}");
    let (drawn, entropy) =
        (json(&["sample", &p, "-n", "9", "--seed", "1", "--summary"], ""), json(&["measure", &p], ""));
    let error = drawn["values"]["entropy"]["error"].as_f64().unwrap();
    assert!((value(&drawn, "entropy") - value(&entropy, "entropy")).abs() < 4.0 * error);
}
