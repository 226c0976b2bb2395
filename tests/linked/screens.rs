//! The Joint and Chain screens, the codes, and the studies on the Data screen.

use crossterm::event::Event;
use entroscope::dist::Rng;
use entroscope::files::Files;
use entroscope::tui::{Headless, Message, Start};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

fn open(keys: &str) -> Headless {
    let mut app = Headless::new(Start::default(), Files::new(), 80, 24);
    app.press(keys);
    app
}

#[track_caller]
fn assert_shows(app: &Headless, text: &str) {
    let squeezed = app.screen().split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    assert!(squeezed.contains(text), "no `{text}` in\n{}", app.screen());
}

#[test]
fn each_screen_as_it_opens() {
    let screens = [
        open("3").screen(),
        open("4").screen(),
        open("4 p").enter("letters").screen(),
        open(":")
            .enter("p = {a: 4, b: 2, c: 1, d: 1}")
            .press(":")
            .enter("q = {a: 1, b: 2, c: 3, d: 4}")
            .press(":")
            .enter("view codes")
            .screen(),
        open(":").enter("p = [4, 2, 2, 1, 1]").press("c :").enter("view trees").screen(),
        open(":").enter("open @mail.csv").press("T").screen(),
        open(":").enter("open @mail.csv").press("C").enter("score").screen(),
        open("2 W enter").screen(),
    ];
    insta::assert_snapshot!(screens.join("\n"));
}

#[test]
fn a_joint_is_edited_made_independent_and_undone() {
    let mut app = open("3");
    let before = app.screen();
    assert_shows(app.press("+ +"), "p(X = sun, Y = 0) is 0.32");
    assert_eq!(app.press("u").screen(), before);
    assert_shows(app.press("i"), "I(X;Y) 0 ");
    assert_shows(app.press("enter").enter("2"), "it must");
    assert_eq!(app.press("esc :").enter("undo").screen(), before);
}

#[test]
fn a_marginal_or_a_conditional_goes_to_the_first_screen() {
    let mut app = open("3 P 3 right right right Q");
    assert_eq!(
        app.model.specs().each_ref().map(ToString::to_string),
        ["[0.75, 0.2, 0.05]", "{sun: 0.4, cloud: 0.3, rain: 0.3}"]
    );
    app.press("4 p").enter("periodic").press("end P");
    assert_eq!(app.model.specs()[0].to_string(), "[0.125, 0.375, 0.375, 0.125]");
}

#[test]
fn a_channel_keeps_its_kind_and_takes_its_best_input() {
    let mut app = open("3 p");
    assert_shows(app.enter("binary").press("-"), "bsc(p=0.11)");
    assert_shows(app.press("right right enter").enter("1"), "I(X;Y) 0 ");
    assert_shows(app.press("p").enter("Z channel").press("B"), "I(X;Y) 0.3219");
}

#[test]
fn a_chain_says_how_it_ends() {
    assert_shows(open("4 p").enter("periodic"), "period 2");
    assert_shows(open("4 p").enter("reducible").press("end"), "2 closed classes");
    assert_shows(open("4 p").enter("letters").press("left"), "never seen");
}

#[test]
fn a_file_that_cannot_be_read_leaves_the_screen_as_it_was() {
    let mut app = open("4");
    let before = app.screen();
    assert_shows(app.press(":").enter("markov(text(\"no-such-file.txt\"))"), "no such file");
    assert_eq!(app.press("esc").screen(), before);
}

#[test]
fn a_ranking_steps_into_a_split_and_out_again() {
    let mut app = open(":");
    let columns = app.enter("open @mail.csv").screen();
    let ranking = app.press("T down").screen();
    assert_shows(app.press("enter enter"), "where sender == ");
    assert_eq!(app.press("esc").screen(), ranking);
    assert_eq!(app.press("esc").screen(), columns);
    assert_shows(app.press(":").enter("loss spam"), "has no column");
    assert_shows(app.press("esc J").enter("sender"), "spam down, sender across");
}

fn mail_model(options: &str) -> Headless {
    let mut app = open(":");
    app.enter("open @mail.csv").enter(&format!(":model spam --ignore id,score {options}"));
    app
}

#[test]
fn a_long_feature_keeps_its_value_and_its_class() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("irises.csv");
    let rows = "wide,Iris-virginica\nslim,Iris-versicolor\n".repeat(10);
    std::fs::write(&path, format!("the_shape_of_the_largest_petal_in_spring,species\n{rows}")).unwrap();
    let mut app = open(":");
    app.enter(&format!("open {}", path.display())).enter(":model species");
    assert_shows(&app, "…=wide → Iris-virginica");
    assert_shows(&app, "…=wide → Iris-versicolor");
}

#[test]
fn the_arrows_choose_the_bins_of_a_model() {
    let mut app = mail_model("--given capitals=0.5,sender=shop");
    assert_shows(app.press("down down"), "▸bins ‹ auto ›");
    assert_shows(app.press("right right"), "▸bins ‹ 3 ›");
    assert!(app.model.workspace().iter().any(|line| line.contains("--bins 3")));
    assert_shows(&app, "capitals ‹ any ›");
    assert_shows(&app, "sender ‹ shop ›");
    // There are 3 senders, 4 counts of links, 3 bins of capitals and 5 days, each with 2 classes.
    assert_shows(app.press("tab end"), "features 30");
    assert_shows(app.press("backtab left left"), "▸bins ‹ auto ›");
}

#[test]
fn a_context_that_was_typed_in_one_piece_can_be_turned() {
    let mut app = mail_model("--given sender=shop,links=0");
    assert_shows(app.enter(":select \"links ‹ 0 ›\"").press("right"), "links ‹ 1 ›");
    assert_shows(&app, "sender ‹ shop ›");
}

#[test]
fn a_setting_past_its_limit_leaves_the_model_open() {
    let mut app = mail_model("--l2 1e12");
    assert_shows(app.press("down right"), "must be from 0 to 1e12");
    assert_shows(&app, "Model of spam");
}

#[test]
fn a_file_that_is_read_another_way_is_studied_afresh() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("prices.csv");
    std::fs::write(&path, "price;sold\n1,5;yes\n1,50;no\n1,5;yes\n1,50;no\n").unwrap();
    let mut app = open("2");
    let studied = |app: &mut Headless, mark: &str, study: &str| {
        app.enter(&format!(":open {path:?}, sep: \";\", decimal: {mark:?}")).enter(study).screen()
    };
    for study in [":rank sold", ":model sold"] {
        studied(&mut app, ".", study);
        assert_eq!(studied(&mut app, ",", study), studied(&mut open("2"), ",", study));
    }
}

#[test]
fn no_key_at_any_size_breaks_a_screen() {
    let keys: Vec<&str> =
        "up down left right end home tab + - H L a A X i B s u U space backspace n z b esc P 3 4 T enter"
            .split(' ')
            .collect();
    let starts = [
        "joint([[1]])",
        "channel([1, 0], erasure(1))",
        "joint(\"@mail.csv\", capitals, sender)",
        "markov([[0, 1], [0, 1]], states=[雪, \"\\u{1b}[31m\"])",
        "markov(words(\"@jack.txt\"), 0, 3)",
        "near @jack.txt house",
        "rank drink",
        "view codes",
        "p = {a: 1, b: 0, c: 1e-300}",
    ];
    for (seed, start) in (0..3).flat_map(|_| starts).enumerate() {
        let (mut rng, mut app) = (Rng::seed_from_u64(seed as u64), open(":"));
        app.enter("view trees").press(":").enter(start);
        for _ in 0..120 {
            match rng.random_range(0..12) {
                0 => app.send(Message::Input(Event::Resize(rng.random_range(0..140), rng.random_range(0..50)))),
                1 => app.press("esc v down enter esc"),
                _ => app.press(keys.choose(&mut rng).unwrap()),
            };
            let screen = app.screen();
            assert!(!screen.contains("NaN") && !screen.contains('\u{1b}') && app.model.is_settled(), "{screen}");
        }
    }
}
