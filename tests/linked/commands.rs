//! The commands, through the real program.

use serde_json::json;

use super::assert_near;
use super::program::{json, refusal, text, value};

#[test]
fn reports_are_readable() {
    let reports = [
        text(&["measure", "channel([1, 1], zchannel(0.5))", "--only", "mutual_information,capacity_input,pmi"]),
        text(&["measure", "markov([[9, 1], [5, 5]], states=[sun, rain])"]),
        text(&["rank", "@mail.csv", "--target", "spam", "--where", "sender == shop"]),
        text(&["loss", "@mail.csv", "--target", "spam", "--score", "score"]),
        text(&["near", "@jack.txt", "cat", "--top", "3"]),
    ];
    insta::assert_snapshot!(reports.join("\n----\n"));
}

#[test]
fn a_learnt_chain_is_keyed_by_context() {
    let report = json(&["measure", "markov(text(\"-\"), order=1, prior=0.5)"], "aab");
    assert_eq!(report["values"]["transitions"]["value"], json!({"a": {"a": 0.5, "b": 0.5}, "b": {"a": 0.5, "b": 0.5}}));
    assert_eq!(report["values"]["stationary"]["value"], json!({"a": 0.5, "b": 0.5}));
    let report = json(&["measure", "markov(text(\"-\"), order=2)"], "ababc");
    assert_eq!(report["values"]["transitions"]["value"], json!({"ab": {"a": 0.5, "c": 0.5}, "ba": {"b": 1}}));
}

#[test]
fn chains_are_compared_by_the_step() {
    let report = json(&["compare", "markov([[0, 1], [1, 0]])", "markov([[1, 1], [3, 1]])", "--unit", "nats"], "");
    assert_near(value(&report, "kl_rate"), f64::ln(8.0 / 3.0) / 2.0, 1e-15);
    assert_eq!(report["values"]["kl_rate_reverse"]["value"], "inf");
}

#[test]
fn draws_are_the_same_in_every_format() {
    let sample = ["sample", "joint([[1, 2], [3, 4]], y=[5, 7])", "-n", "50", "--seed", "4"];
    let pairs: Vec<[i64; 2]> = serde_json::from_value(json(&sample, "")["draws"].clone()).unwrap();
    assert_eq!(text(&sample), pairs.iter().map(|[x, y]| format!("{x},{y}\n")).collect::<String>());
    let npy = super::program::fed(&[&sample[..], &["--format", "npy"]].concat(), "").stdout;
    assert_eq!(npy[128..], pairs.concat().into_iter().flat_map(i64::to_le_bytes).collect::<Vec<_>>());

    let path =
        text(&["sample", "markov([[0, 1], [1, 0]], states=[a, b])", "-n", "4", "--seed", "1", "--format", "text"]);
    assert!(["a b a b\n", "b a b a\n"].contains(&path.as_str()), "{path}");
    let summary = json(&["sample", "markov([[0.9, 0.1], [0.5, 0.5]])", "-n", "100000", "--seed", "1", "--summary"], "");
    assert_near(value(&summary, "entropy_rate"), 0.5575, 0.01);
}

#[test]
fn mistakes_are_refused_by_name() {
    let cases: [(&[&str], &str, &str); 11] = [
        (&["measure", "joint([[1, 2], [3]])"], "", "ragged"),
        (&["measure", "joint([[1, -2]])"], "", "negative"),
        (&["measure", "markov([[0.9, 0.5], [0.1, 0.5]])"], "", "columns sum to 1"),
        (&["measure", "markov(text(\"-\"), order=3)"], "abc", "order"),
        (&["measure", "markov(text(\"-\"), order=1e9)"], "abc", "limit"),
        (&["measure", "2*joint([[1]])"], "", "one variable"),
        (&["compare", "joint([[1]])", "markov([[1]])"], "", "chain"),
        (&["rank", "-", "--target", "kynd"], "kind,x\na,1\nb,2\n", "kind"),
        (&["rank", "-", "--target", "y"], "", "empty"),
        (&["loss", "-", "--target", "y", "--score", "s"], "y,s\n0,-2\n1,3\n", "--logits"),
        (&["near", "-", "dog"], "a cat", "`dog` is not in"),
    ];
    for (arguments, input, word) in cases {
        let message = refusal(arguments, input);
        assert!(message.contains(word), "{arguments:?}: {message}");
    }
}

#[test]
fn a_joint_counts_the_rows_that_its_filter_could_not_decide() {
    let report = json(&["measure", "joint(\"-\", a, b, where: c > 0)"], "a,b,c\nx,u,1\ny,v,\nx,v,3\ny,u,4\n");
    assert_eq!(report["notes"], json!(["the filter does not match 1 row in which a tested value is missing"]));
}
