//! Every built-in lesson plays, and so does a teacher's own.

use entroscope::lesson::{BUILT_IN, Lesson};
use entroscope::tui::{Headless, Message};

use super::{Folder, app, as_people_save, assert_shows, program, run_out_animations, shows, typed};

const OWN: &str = "# Mine

Two normals.

## Apart
:p = normal(0, 1)
:q = normal(1, 1)
:hide kl
Q's mean is {q.mean}, and KL is {kl}. At twice that it is {kl if q.mean = 2}.
:reveal

## Closer
:select q.mean
:challenge kl < 0.01 bits
Close the gap.
:reveal
:q.mean = 0
Done.

## Wider
:animate q.sd to 2 in 1
It ends at {q.sd}.
";

fn playing(source: &str) -> Headless {
    let mut app = app();
    typed(&mut app, &format!("lesson {source}"));
    assert_eq!(app.model.lesson_place(), Some((1, 1)), "{}", app.screen());
    app
}

#[test]
fn every_lesson_plays_forwards_and_backwards_and_every_challenge_can_be_met() {
    for (name, text) in BUILT_IN {
        let (stages, mut app) = (Lesson::parse(text).0.stages, playing(name));
        let mut screens = Vec::new();
        for (index, stage) in stages.iter().enumerate() {
            let place = format!("{name}, {}", stage.title);
            assert_eq!(app.model.lesson_place(), Some((stage.place.0 + 1, stage.place.1 + 1)), "{place}");
            assert!(!run_out_animations(&mut app).model.is_off_script(), "{place}\n{}", app.screen());
            assert!(!shows(&app, "PgDn for more"), "{place} does not fit 80×24\n{}", app.screen());
            screens.push(app.screen());
            if stage.challenge.is_some() {
                assert_eq!(app.model.is_challenge_met(), Some(false), "{place}");
                stages[index + 1].commands.iter().for_each(|(_, line)| _ = typed(&mut app, line));
                assert_eq!(run_out_animations(&mut app).model.is_challenge_met(), Some(true), "{place}");
                assert_shows(&app, "Met:");
            }
            app.press("pagedown");
        }
        assert_shows(&app, "That is the end");
        assert!(stages.iter().any(|stage| stage.challenge.is_some()), "{name} has no challenge");
        for (screen, stage) in screens.iter().zip(&stages).rev().skip(1) {
            // Whatever has been touched, a step comes back as it was. Only an axis may remember where it has been.
            app.press("right down tab left b pageup");
            assert!(!run_out_animations(&mut app).model.is_off_script(), "{name}, {}\n{}", stage.title, app.screen());
            let narration =
                |screen: &str| screen.lines().skip_while(|line| !line.contains(" ━━")).last().map(String::from);
            assert_eq!(app.model.lesson_place(), Some((stage.place.0 + 1, stage.place.1 + 1)));
            assert_eq!(narration(&app.screen()), narration(screen));
        }
    }
}

#[test]
fn no_number_in_a_built_in_narration_is_typed() {
    for (name, text) in BUILT_IN {
        for (number, line) in Lesson::parse(text).0.stages.iter().flat_map(|stage| &stage.narration) {
            let mut outside =
                line.split('`').step_by(2).flat_map(|part| part.split('}')).map(|part| part.split('{').next().unwrap());
            assert!(!outside.any(|part| part.contains(|c: char| c.is_ascii_digit())), "{name}, line {number}");
        }
    }
}

#[test]
fn the_lessons_are_listed_with_their_names_first_and_each_prints() {
    let listing = program::text(&["lesson"]);
    let names: Vec<&str> = listing.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(names, BUILT_IN.iter().map(|(name, _)| *name).collect::<Vec<_>>());
    assert!(program::refusal(&["lesson", "entorpy"], "").contains("did you mean `entropy`?"));
    insta::assert_snapshot!(program::text(&["lesson", &Folder::new().write("own.md", OWN), "--print"]));
}

#[test]
fn the_lesson_in_the_manual_plays() {
    let manual = include_str!("../../docs/teaching.md");
    let (folder, text) = (Folder::new(), manual.split("```markdown").nth(1).unwrap().split("```").next().unwrap());
    assert_shows(playing(&folder.write("own.md", text)).press(">"), "It costs 0.7213 bits");
}

#[test]
fn a_step_hides_reveals_checks_and_animates() {
    let folder = Folder::new();
    let mut app = playing(&folder.write("own.md", OWN));
    assert_shows(&app, "Q's mean is 1, and KL is ?. At twice that it is 2.885.");
    assert!(!app.screen().contains("0.7213 │\n│ KL(Q") && shows(&app, "KL(P‖Q) ?"), "{}", app.screen());
    assert_shows(app.press("pagedown"), "and KL is 0.7213.");
    assert_shows(app.press(">"), "Challenge: KL(P‖Q) under 0.01 bits. Now 0.7213.");
    assert_eq!(app.press(&["left"; 8].join(" ")).model.is_challenge_met(), Some(false));
    // The bound keeps its own unit: 0.02 nats would pass for under 0.01 hartleys.
    assert_eq!(app.press("b b").model.is_challenge_met(), Some(false));
    assert_eq!(app.press("left").model.is_challenge_met(), Some(true));
    assert_shows(app.press("3"), "changed: g returns to the script");
    assert_shows(app.press("g"), "Now 0.7213.");
    let sd = |app: &Headless| app.model.specs()[1].knobs()[1].value;
    app.press("> >");
    (0..15).for_each(|_| _ = app.send(Message::Tick));
    assert!((1.3..1.5).contains(&sd(&app)), "{}", sd(&app));
    assert!(!app.press("tab").model.is_animated(), "an animation yields to a key");
    assert_eq!(sd(run_out_animations(app.press("g"))), 2.0);
}

#[test]
fn the_work_from_before_a_lesson_comes_back_after_it() {
    let mut app = super::after(&["p = poisson(7)", "joint = joint([[1, 2], [3, 4]])", "screen explore"]);
    let before = app.model.workspace();
    typed(&mut app, "tour").press("> > > > > > > 8 down enter > > 8 esc");
    assert_eq!(app.model.lesson_place(), None);
    let after = app.model.workspace();
    assert!(before.iter().all(|line| after.contains(line)), "{after:?}");
}

#[test]
fn mistakes_are_reported_by_line_before_it_starts() {
    let folder = Folder::new();
    let text = "## One\n:p = nromal(0, 1)\nIt is {entorpy}.\n:watch nothing\n:animate q.rate to -1\n:challenge kl < 5\n## Two\n:challenge kl\n:p = gone.csv:x\nA {brace\n";
    let path = folder.write("bad.md", text);
    let report = program::refusal(&["lesson", &path], "");
    let expected = [
        (2, "`normal`"),
        (3, "`entropy`"),
        (4, "no pane"),
        (5, "above 0"),
        (6, "met before"),
        (8, "kl < 0.01"),
        (9, "gone.csv"),
        (10, "not closed"),
    ];
    assert_eq!(report.lines().count(), expected.len(), "{report}");
    for (line, (number, words)) in report.lines().zip(expected) {
        assert!(line.contains(&format!("line {number}: ")) && line.contains(words), "{line}");
    }
    assert!(program::refusal(&["lesson", &folder.write("empty.md", "")], "").contains("no step"));
    assert_eq!(typed(&mut app(), &format!("lesson {path}")).model.lesson_place(), None);
}

#[test]
fn a_lesson_writes_nothing_and_starts_nothing() {
    let folder = Folder::new();
    let out = folder.path("out.csv");
    let commands = ["save", "save!", "write", "export", "export!", "addstep"].map(|verb| format!("{verb} {out}"));
    for command in commands.iter().map(String::as_str).chain(["yank", "quit", "q", "recover", "tour"]) {
        let path = folder.write("own.md", format!("## One\n:{command}\n## Two\n{{kl if {command}}}\n"));
        let report = program::refusal(&["lesson", &path, "--print"], "");
        assert!(report.contains("line 2") && report.contains("line 4"), "{command}: {report}");
        assert_eq!(folder.count(), 1, "{command}");
    }
}

#[test]
fn a_lesson_reads_the_same_however_it_was_saved_and_finds_its_data() {
    let folder = Folder::new();
    folder.write("my pets.csv", "kg\n1\n3\n");
    let text = format!("{OWN}\n## Pets\n:p = my pets.csv:kg\nThe mean is {{mean}}.\n:open my pets.csv\n");
    let handout = |bytes: &[u8]| program::text(&["lesson", &folder.write("own.md", bytes), "--print"]);
    let clean = handout(text.as_bytes());
    assert!(clean.contains("The mean is **2**."), "{clean}");
    as_people_save(&text).iter().for_each(|bytes| assert_eq!(handout(bytes), clean));
}

#[test]
fn one_command_appends_the_screen_as_a_step() {
    let folder = Folder::new();
    for start in [Vec::new()].into_iter().chain(as_people_save(OWN)) {
        let (path, mut app) =
            (folder.write("own.md", &start), super::after(&["p = poisson(7)", "view cdf", "unit nats"]));
        typed(&mut app, &format!("addstep {path} A count"));
        let first = app.screen();
        assert_shows(typed(app.press("3 i"), "addstep"), "added step");
        assert!(std::fs::read(&path).unwrap().starts_with(&start), "{first}");
        let mut again = playing(&path);
        typed(&mut again, &format!("step {}", if start.is_empty() { 1 } else { 4 }));
        assert!(shows(&again, "A count") && shows(&again, "Cdf") && shows(&again, "nats"), "{}", again.screen());
        assert_eq!(again.model.specs(), app.model.specs());
        assert_shows(again.press(">"), "I(X;Y) 0");
    }
    let data = folder.write("data.csv", "a,b\n1,2\n");
    assert_shows(typed(&mut app(), &format!("addstep {data}")), "is not a lesson");
    assert_eq!(folder.read("data.csv"), "a,b\n1,2\n");
}

#[test]
fn a_long_narration_is_paged_and_cannot_act_on_the_terminal() {
    let (folder, words) = (Folder::new(), "雨 rain ".repeat(70));
    let path = folder.write("own.md", format!("# \u{1b}[2J\n## A\u{7}\n\u{1b}]0;x\u{7} <b> {words} last\n## B\n"));
    let mut app = playing(&path);
    assert!(shows(&app, "PgDn for more") && !shows(&app, "last") && !app.screen().contains(['\u{1b}', '\u{7}']));
    assert_shows(app.press("pagedown"), "last");
    let handout = program::text(&["lesson", &path, "--print"]);
    assert!(!handout.contains(['\u{1b}', '\u{7}']) && handout.contains("\\<b\\>"), "{handout}");
}
