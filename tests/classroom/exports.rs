//! Plots, tables and command lines to take away.

use entroscope::tui::Headless;
use serde_json::Value;

use super::{Folder, after, assert_shows, typed};

const LABELS: &str =
    r#"p = {"=1+1": 1, "<b>&\"x\"</b>": 2, "a|b, c": 1, "$(touch x); it's": 2, "\u{1b}[2J": 1, "-2": 1}"#;

#[track_caller]
fn copied(app: &mut Headless, what: &str) -> String {
    assert_shows(typed(app, &format!("yank {what}")), "sent to the clipboard");
    app.clipboard.clone()
}

#[test]
fn a_table_keeps_each_number_with_its_method_and_reason() {
    let mut app = after(&["p = cauchy(0, 1)", "q = normal(0, 1)", "unit nats"]);
    let csv = copied(&mut app, "compare csv");
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(lines[0], "key,value,method,error,note,unit");
    assert!(lines[1].starts_with("kl,inf,exact,,") && lines[2].starts_with("kl_reverse,0.259244"), "{csv}");
    assert!(lines.len() > 15, "the rows that are out of view are there too");
    let json: Value = serde_json::from_str(&copied(&mut app, "measures json")).unwrap();
    let row = |key: &str| json["rows"].as_array().unwrap().iter().find(|row| row[0] == key).unwrap()[1].clone();
    assert!((row("entropy")["value"].as_f64().unwrap() - (4.0 * std::f64::consts::PI).ln()).abs() < 1e-14);
    assert!(row("mean")["value"].is_null() && row("mean")["note"].is_string());
    assert!(copied(&mut app, "md").contains("| kl\\_reverse | ≈ 0.259245 | nats |"));
}

#[test]
fn a_label_stays_text() {
    let mut app = after(&[LABELS, "q = p"]);
    let (csv, markdown, svg) =
        (copied(&mut app, "working csv"), copied(&mut app, "working md"), copied(&mut app, "svg"));
    for start in ["\n'=1+1,", "\n\"<b>&\"\"x\"\"</b>\",", "\n\"a|b, c\",", "\n-2,"] {
        assert!(csv.contains(start), "{start} in {csv}");
    }
    assert!(markdown.contains(r#"| \<b\>\&"x"\</b\> |"#) && markdown.contains(r"| a\|b, c |"), "{markdown}");
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"), "{svg}");
    assert!([csv, markdown, svg].iter().all(|text| !text.contains('\u{1b}')));
}

#[test]
fn every_piece_of_every_screen_is_written_in_every_format_that_suits_it() {
    let folder = Folder::new();
    let screens = [
        "view codes",
        "view transform",
        "view gap",
        "screen data",
        "drift @cafe-later.csv",
        "rank drink",
        "near @jack.txt cat",
        "screen joint",
        "screen chain",
        "screen maxent",
        "screen bayes",
        "screen multi",
    ];
    let mut app = after(&["p = exp(binomial(4, 0.3))", "q = p"]);
    for (screen, index) in screens.into_iter().zip(0..) {
        app.run(screen).unwrap();
        for ending in ["svg", "csv", "json", "md"].into_iter().skip(usize::from(screen.starts_with(['r', 'n']))) {
            let name = format!("{index}.{ending}");
            assert_shows(typed(&mut app, &format!("export {}", folder.path(&name))), "wrote");
            let text = folder.read(&name);
            assert!(text.lines().count() > 2 && !text.contains("NaN"), "{screen}: {text}");
            assert!(ending != "svg" || text.matches("<svg").count() == text.matches("</svg>").count());
            assert!(ending != "json" || serde_json::from_str::<Value>(&text).is_ok());
        }
    }
    let first = folder.read("0.csv");
    assert_shows(typed(&mut app, &format!("export {}", folder.path("0.csv"))), "exists");
    assert_shows(typed(&mut app, &format!("export {}", folder.path("0.png"))), "has to end in");
    assert_eq!(folder.read("0.csv"), first);
}

#[cfg(unix)]
#[test]
fn a_shell_runs_the_copied_command_to_the_same_numbers() {
    let folder = Folder::new();
    let odd = folder.write("it's $(odd).csv", "-t\u{7} `x`,n\na,1\nb,2\na,1\nb,3\n");
    let cases: [(&[&str], &str); 7] = [
        (&[LABELS, "q = p", "measure entropy", "unit nats"], "1.732867951"),
        (&["p = -exponential(1)", "q = -exponential(2)", "alpha -1"], "0.4426950409"),
        (&["p = -exponential(1)", "q = -exponential(2)", "select q.rate", "view sweep"], "q.rate=1"),
        (&[&format!("open {odd}"), "rank \"-t\\u{7} `x`\""], "mutual_information"),
        (&["screen data", "where cups > 1"], "gamma"),
        (&["open @mail.csv", "loss spam --score score"], "log_loss"),
        (&["screen joint"], "0.3773"),
    ];
    for (lines, expected) in cases {
        let line = after(lines).press("Y").clipboard.clone();
        assert!(!line.contains(char::is_control), "{line}");
        let script = format!("entroscope() {{ '{}' \"$@\"; }}; {line}", env!("CARGO_BIN_EXE_entroscope"));
        let output =
            std::process::Command::new("bash").args(["-c", &script]).current_dir(folder.path("")).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains(expected), "{line}\n{output:?}");
    }
    assert_eq!(folder.count(), 1);
}

#[test]
fn the_copied_screen_line_opens_the_same_screen() {
    for lines in
        [&["p = poisson(3)", "view cdf", "cursor 2", "unit nats"][..], &["screen data", "column cups", "view cdf"]]
    {
        let mut app = after(lines);
        let words = shlex::split(&copied(&mut app, "screen")).unwrap();
        let given: Vec<&str> = words.iter().skip(2).step_by(2).map(String::as_str).collect();
        assert_eq!(after(&given).press("esc").screen(), app.press("esc").screen());
    }
}
