//! What the language accepts, what it says of mistakes, and that nothing typed can crash it.

mod expressions;

use entroscope::dist::Rng;
use entroscope::info::{Generator, Solo};
use entroscope::lang::{self, NoFiles, Scope};
use entroscope::numeric::Budget;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// The echo, or the message with its caret.
fn outcome(text: &str) -> String {
    lang::evaluate(text, &Scope::default(), &NoFiles, &Budget::default())
        .map_or_else(|fault| fault.render(text), |(spec, _)| spec.to_string())
}

#[test]
fn every_echo_spells_the_names_out() {
    let cases = [
        ("Student_T(3)", "studentt(df=3, loc=0, scale=1)"),
        ("GAUSSIAN(var=4, mu=-1/2)", "normal(mean=-0.5, sd=2)"),
        ("gamma(2, scale=2^-2)", "gamma(shape=2, rate=4)"),
        ("3 - 2*chi2(sqrt(16))", "-(2*chisquared(df=4)) + 3"),
        ("{sun: 3!, \"au cours de\": 1, 2.5: log2(8),}", "{sun: 6, \"au cours de\": 1, 2.5: 3}"),
        ("truncate(norm(0, 1), high=pi - pi)", "truncate(normal(mean=0, sd=1), low=-inf, high=0)"),
    ];
    for (text, echo) in cases {
        assert_eq!(outcome(text), echo);
    }
}

#[test]
fn a_file_and_its_column_need_no_quotes() {
    let cases = [
        ("report (1).csv:Body Mass (g)", r#"data("report (1).csv", "Body Mass (g)")"#),
        (r"C:\logs\a.tsv:t:max", r#"data("C:\\logs\\a.tsv", "t:max")"#),
        ("-:2", r#"data("-", "2")"#),
        ("draws.npy", r#"data("draws.npy")"#),
        (
            "data('a.csv', x, where: day < 2026-03-01 and (k == 1 or k = two))",
            r#"data("a.csv", "x", where: day < "2026-03-01" and (k == 1 or k == "two"))"#,
        ),
    ];
    for (text, echo) in cases {
        assert_eq!(lang::parse(text, &Scope::default()).unwrap().to_string(), echo);
    }
}

#[test]
fn mistakes_get_a_caret_and_a_suggestion() {
    let mistakes = [
        "nromal(0, 1)",
        "normal",
        "normal(0, sdd=1)",
        "normal(0, -1)",
        "normal(0, 1",
        "normal(0 1)",
        "binomial(10)",
        "gamma(2, rate=1, scale=1)",
        "0.3*normal(0, 1) + 0.7*normal(1, 1)",
        "{sun: 1, 雨: 2, sun: 3}",
        "[1, x]",
        "mix(1: normal(0, 1), 1: log(normal(0, 1)))",
        "mix(1: normal(0, 1), 1: poisson(1))",
        "1/poisson(2)",
        "truncate(uniform(0, 1), 2, 3)",
        "density(2x, 0, 1)",
        "density(x - 1, 0, 3)",
        "density(1/x, 1, inf)",
        "density(1/abs(x - 0.3), 0, 1)",
        "density(exp(-x^2*(2 + sin(x))), 0, inf)",
        "normal(1e999, 1)",
        "exp({a: 1})",
    ];
    insta::assert_snapshot!(mistakes.map(outcome).join("\n\n"));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let nested = |wrap: &str, depth: usize| format!("{}normal(0, 1){}", wrap.repeat(depth), ")".repeat(depth));
    let cases = [
        nested("(", 257),
        format!("normal({}1, 1)", "1 + ".repeat(300)),
        format!("[{}]", "1,".repeat(100_001)),
        format!("[{}1]", " ".repeat(lang::MOST_LENGTH)),
        format!("density({}x, 0, 1)", "x + ".repeat(100)),
        nested("abs(-1 + ", 40),
        "sample(normal(0, 1), 1e9)".into(),
    ];
    for text in cases {
        assert!(outcome(&text).lines().next().unwrap().contains("limit"), "{}", outcome(&text));
    }
    assert_eq!(outcome(&nested("(", 250)), "normal(mean=0, sd=1)");
}

#[test]
fn a_generator_has_to_be_convex_and_vanish_at_one() {
    let complaint = |text: &str| Generator::new(lang::formula(text, 'r').unwrap()).err().map(|fault| fault.message);
    for (text, word) in [
        ("r^2", "f(1) = 0"),
        ("log(r)", "not convex"),
        ("(r - 1)^3", "not convex"),
        ("abs(log(r))", "not convex"),
        ("sqrt(2 - r) - 1", "no value"),
    ] {
        assert!(complaint(text).is_some_and(|message| message.contains(word)), "{text}: {:?}", complaint(text));
    }
    for text in
        ["r - 1", "max(r - 2, 0)", "r*log(r) - (r + 1)*log((r + 1)/2)", "1/r - 1", "exp(r - 1) - 1", "abs(r - 1)^1.5"]
    {
        assert_eq!(complaint(text), None, "{text}");
    }
}

/// `FUZZ_CASES=1000000 cargo test --release --test language fuzz` runs it for longer.
#[test]
fn fuzzed_text_is_built_or_refused() {
    let pieces = [
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        ",",
        ":",
        "=",
        "-",
        "+",
        "*",
        "/",
        "^",
        "!",
        "..",
        ".",
        "\"",
        "\\",
        "'",
        "0",
        "1",
        "1e308",
        "1e-308",
        "9e15",
        "inf",
        "x",
        "e",
        "é",
        "雨",
        "\u{1b}",
        "\n",
        " ",
        "mix(",
        "exp(",
        "log(",
        "round(",
        "sigmoid(",
        "sample(",
        "fit(",
        "mass(",
        "ranks(",
        "sd=",
        "where:",
        "2026-01-01",
        "\\u{",
    ];
    let (mut rng, mut built) = (Rng::seed_from_u64(5), 0);
    for case in 0..std::env::var("FUZZ_CASES").map_or(6000, |count| count.parse().unwrap()) {
        let mut text: Vec<char> = expressions::expression(&mut rng, case % 2 == 0, 2).chars().collect();
        for _ in 0..rng.random_range(0..3) {
            let start = rng.random_range(0..=text.len());
            let end = (start + rng.random_range(0..4)).min(text.len());
            text.splice(start..end, pieces.choose(&mut rng).unwrap().chars());
        }
        let text: String = text.into_iter().collect();
        let run = std::panic::catch_unwind(|| {
            lang::completions(&text);
            let (_, subject) = lang::evaluate(&text, &Scope::default(), &NoFiles, &Budget::default())
                .map_err(|fault| fault.render(&text))?;
            subject.dist().draws(1).next();
            Ok::<_, String>(Solo::new(subject.dist(), &Budget::new(5000)).entropy())
        });
        match run.unwrap_or_else(|_| panic!("{text:?} crashed")) {
            Ok(_) => built += 1,
            Err(message) => assert!(!message.is_empty() && !message.contains('\u{1b}'), "{text:?}: {message:?}"),
        }
    }
    assert!(built > 1000, "only {built} were valid");
}
