//! Saving and opening the whole state.

use super::{Folder, after, app, as_people_save, assert_shows, program, shows, typed};

/// Written by version 1 of the format. Every later program has to open it, so it is never edited.
const FIRST: &str = include_str!("version-1.workspace");

fn opened(path: &str) -> entroscope::tui::Headless {
    let mut app = app();
    typed(&mut app, &format!("open {path}"));
    app
}

#[test]
fn a_workspace_of_version_1_opens_however_it_was_saved() {
    let folder = Folder::new();
    for bytes in [FIRST.into()].into_iter().chain(as_people_save(FIRST)) {
        let mut app = opened(&folder.write("old.txt", bytes));
        assert!(shows(&app, "opened /") && !shows(&app, "all but"), "{}", app.screen());
        let state = app.model.workspace();
        for line in FIRST.lines().skip(1).filter(|line| !["", "end"].contains(line)) {
            assert!(state.iter().any(|own| own == line), "{line} is not in {state:#?}");
        }
        assert_eq!(app.model.unsaved(), None);
        assert_shows(app.press("3"), "p(y|x)");
    }
}

#[test]
fn saving_replaces_only_its_own_file_and_only_as_it_left_it() {
    let (folder, mut app) = (Folder::new(), after(&["p = poisson(7)"]));
    let (own, other) = (folder.path("own.workspace"), folder.write("other", "precious"));
    assert!(app.model.unsaved().is_some());
    assert_shows(typed(&mut app, &format!("write {other}")), "exists");
    assert_shows(typed(&mut app, &format!("write {own}")), "saved the workspace");
    assert_eq!((app.model.unsaved(), folder.read("other")), (None, "precious".into()));
    app.press("right ctrl-s");
    assert_eq!(opened(&own).model.specs()[0].to_string(), "poisson(rate=7.2)");
    folder.write("own.workspace", "somebody else's");
    assert_shows(app.press("ctrl-s"), "has been changed by something else");
    assert_shows(typed(&mut app, &format!("write {}", folder.path("none/w"))), "no such folder");
    typed(&mut app, &format!("write! {other}"));
    assert!(folder.read("other").starts_with("entroscope workspace 1\n"));
    assert_eq!((folder.count(), folder.read("own.workspace")), (2, "somebody else's".into()));
}

#[test]
fn a_damaged_or_newer_file_is_refused_and_changes_nothing() {
    let folder = Folder::new();
    let stray = format!("entroscope workspace 1\np = poisson(1)\nsave {}\nend\n", folder.path("stray.csv"));
    let cases: [(Vec<u8>, &str); 7] = [
        (FIRST.replacen("workspace 1", "workspace 2", 1).into(), "version 2"),
        (FIRST[..FIRST.find("screen joint").unwrap()].into(), "cut short"),
        (FIRST.replacen("\nalpha ", "\nalhpa ", 1).into(), "damaged at line"),
        ([FIRST.as_bytes(), b"\xff"].concat(), "not UTF-8"),
        (Vec::new(), "does not start with"),
        (stray.into(), "line 3: a lesson, a workspace or --do may only set the screen"),
        (vec![b'#'; 17 << 20], "limit"),
    ];
    for (bytes, words) in cases {
        let (path, mut app) = (folder.write("bad.workspace", &bytes), after(&["p = poisson(7)"]));
        let before = app.model.workspace();
        assert_shows(typed(&mut app, &format!("open {path}")), words);
        assert_eq!(app.model.workspace(), before);
        assert!(program::refusal(&[&path], "").contains(words));
        assert!(std::fs::read(&path).unwrap() == bytes && folder.count() == 1);
    }
}

#[test]
fn data_move_with_their_workspace_and_what_is_missing_is_named() {
    let (first, second) = (Folder::new(), Folder::new());
    let (pets, gone) = (first.write("pets.csv", "pet;kg\ncat;4\ndog;11\n"), first.write("gone.csv", "a,b\n1,2\n3,4\n"));
    let lines = [
        format!("p = {gone}:a"),
        format!("q = {pets}:kg"),
        format!("joint = joint('{gone}', a, b)"),
        format!("open {gone}"),
        "column b".into(),
        "chain = markov([[1, 1], [1, 3]])".into(),
    ];
    let mut app = after(&lines.each_ref().map(String::as_str));
    typed(&mut app, &format!("write {}", first.path("w.workspace")));
    assert!(first.read("w.workspace").contains("q = data(\"pets.csv\", \"kg\")"));
    second.write("pets.csv", first.read("pets.csv"));
    let mut app = opened(&second.write("w.workspace", first.read("w.workspace")));
    assert_shows(&app, "opened all but this: gone.csv: no such file");
    assert_eq!(app.model.specs()[1].to_string(), format!("data(\"{}\", \"kg\")", second.path("pets.csv")));
    assert_shows(app.press("4"), "0.75");
    // The file still has the lines that failed, so it is not written over.
    assert_shows(app.press("ctrl-s"), "write work.workspace");
}

#[test]
fn a_place_in_a_lesson_is_saved_with_the_work_from_before_it() {
    let (folder, mut app) = (Folder::new(), after(&["p = poisson(7)"]));
    typed(typed(&mut app, "lesson entropy").press("> left"), &format!("write {}", folder.path("w")));
    let mut again = opened(&folder.path("w"));
    assert_eq!((again.model.lesson_place(), again.model.specs()), (Some((2, 1)), app.model.specs()));
    assert_shows(again.press("tab"), "entropy ? ?");
    assert_eq!(typed(&mut again, "lesson off").model.specs()[0].to_string(), "poisson(rate=7)");
}

#[test]
fn a_workspace_cannot_open_itself() {
    let folder = Folder::new();
    let path = folder.write("loop.txt", "entroscope workspace 1\nopen loop.txt\nend");
    assert_shows(&opened(&path), "cannot open another workspace");
}
