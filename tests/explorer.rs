//! The explorer without a terminal: what keys do to the state, and what the screens show.

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use entroscope::analysis::explore::Answer;
use entroscope::analysis::plot::View;
use entroscope::files::Files;
use entroscope::lang::{self, Scope};
use entroscope::tui::{Effect, Headless, Message, Model, Question, Reply, Start, update};

fn open(texts: &[&str]) -> Headless {
    let files = Files::new();
    files.insert(
        "kicks.csv",
        format!(
            "deaths\n{}",
            ["0\n".repeat(144), "1\n".repeat(91), "2\n".repeat(32), "3\n".repeat(11), "4\n".repeat(2)].concat()
        )
        .into(),
    );
    let specs = texts.iter().map(|text| lang::parse(text, &Scope::default()).unwrap()).collect();
    Headless::new(Start { specs, ..Start::default() }, files, 80, 24)
}

fn echo(app: &Headless, side: usize) -> String {
    format!("{:.6}", app.model.specs()[side])
}

#[track_caller]
fn assert_shows(app: &Headless, text: &str) {
    assert!(app.screen().contains(text), "no `{text}` in\n{}", app.screen());
}

fn mouse(app: &mut Headless, kind: MouseEventKind, column: u16, row: u16) {
    app.send(Message::Input(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })));
}

#[test]
fn update_only_asks_for_work_and_marks_what_it_waits_for() {
    let mut model = Model::new(Start::default());
    update(&mut model, Message::Input(Event::Resize(80, 24)));
    let effects = update(&mut model, Message::Input(Event::Key(KeyCode::Right.into())));
    let [Effect::Compute(ticket, Question::Explore(request))] = effects.as_slice() else { panic!("{effects:?}") };
    assert_eq!(request.specs[0].to_string(), "gamma(shape=4.1, rate=1.2)");
    update(&mut model, Message::Answer(ticket - 1, Reply::Explore(Answer::Settled)));
    assert!(!model.is_settled());
    assert_eq!(update(&mut model, Message::Answer(*ticket, Reply::Explore(Answer::Settled))), []);
    assert!(model.is_settled());
    assert_eq!(update(&mut model, Message::Input(Event::Key(KeyCode::Char('q').into()))), [Effect::Quit]);
}

#[test]
fn the_first_screen() {
    insta::assert_snapshot!(open(&[]).screen());
}

#[test]
fn every_view_of_a_mixture() {
    let mut app = open(&["mix(0.3: normal(-2, 1), 0.7: normal(2, 0.5))", "exp(normal(0, 0.5))"]);
    let plot = |app: &mut Headless| {
        app.press("]")
            .screen()
            .lines()
            .skip(1)
            .take(13)
            .map(|line| line.chars().skip(29).collect::<String>() + "\n")
            .collect::<String>()
    };
    insta::assert_snapshot!(View::ALL.map(|_| plot(&mut app)).concat());
}

#[test]
fn tables_their_working_and_the_overlays() {
    let mut app = open(&["{sun: 1/2, rain: 1/4, 雪: 1/4}", "{sun: 1/4, rain: 3/4}"]);
    let screens = [
        app.screen(),
        app.press("w").screen(),
        app.press("w f").screen(),
        app.press("esc :").enter("p = nromal(0, 1)").screen(),
        app.press("esc ?").screen(),
    ];
    insta::assert_snapshot!(screens.join("\n"));
}

#[test]
fn the_data_screen_and_drift() {
    let mut app = open(&[]);
    insta::assert_snapshot!(
        [app.press("2").screen(), app.press(":").enter("drift @cafe-later.csv").screen()].join("\n")
    );
}

#[test]
fn steps_suit_the_parameter_and_retrace_themselves() {
    let mut app = open(&["binomial(20, 0.98)", "normal(0, 1)"]);
    assert_eq!(echo(app.press("right L down right right right"), 0), "binomial(n=30, p=1)");
    assert_eq!(echo(app.press("down . . down left left"), 1), "normal(mean=0.02, sd=0.96)");
    let there_and_back = [["right"; 60], ["left"; 60]].concat().join(" ");
    assert_eq!(echo(app.press(&there_and_back), 1), "normal(mean=0.02, sd=0.96)");
}

#[test]
fn a_held_key_is_undone_at_once_and_can_be_redone() {
    let mut app = open(&["normal(0, 1)", "cauchy(0, 1)"]);
    app.press("right right right s");
    assert_eq!(echo(&app, 1), "normal(mean=0.3, sd=1)");
    assert_eq!(echo(app.press("u u"), 0), "normal(mean=0, sd=1)");
    assert_eq!(echo(app.press("U c"), 1), "normal(mean=0.3, sd=1)");
}

#[test]
fn an_invalid_entry_says_why_and_keeps_the_last_good_state() {
    let mut app = open(&["uniform(0, 0.2)", "normal(0, 1)"]);
    assert_shows(app.press("right right"), "low (0.2) must be below high");
    assert_shows(app.press("down down down enter").enter("-1"), "sd must be above 0");
    assert_shows(app.press("esc :").enter("q = density(1/x, 0, 1)"), "cannot be normalised");
    assert_shows(app.press(":").enter("q = missing.csv:x"), "missing.csv");
    assert_eq!([echo(&app, 0), echo(&app, 1)], ["uniform(low=0.1, high=0.2)", "normal(mean=0, sd=1)"]);
    assert_eq!(echo(app.press("u"), 0), "uniform(low=0, high=0.2)");
}

#[test]
fn raising_a_bar_rescales_those_that_are_not_locked() {
    let mut app = open(&["[0.5, 0.3, 0.2]"]);
    assert_eq!(echo(app.press("enter").enter("3/4"), 0), "[0.75, 0.15, 0.1]");
    assert_eq!(echo(app.press("down ! up enter").enter("0.25"), 0), "[0.25, 0.15, 0.6]");
    assert_eq!(
        echo(app.press("R").enter("sun").press("a backspace").enter("fog"), 0),
        "{sun: 0.176471, 1: 0.15, 2: 0.423529, fog: 0.25}"
    );
    assert_eq!(echo(app.press("X"), 0), "{sun: 0.25, 1: 0.15, 2: 0.6}");
    assert_shows(app.press("R").enter("sun"), "already an outcome called sun");
}

#[test]
fn every_number_inside_an_expression_is_a_slider() {
    let mut app = open(&["truncate(2*mix(1: normal(0, 1), 3: density(x^2, 0, 1)) + 3, -9, 9)"]);
    // The two weights are each raised a step, the second at the cost of the first.
    app.press(&["right down"; 10].join(" "));
    let turned = "truncate(2.1*mix(0.25: normal(mean=0.1, sd=1.1), 0.75: density(x^2.1, low=0.1, high=1)) + 3.1, low=-8.9, high=9.1)";
    assert_eq!(echo(&app, 0), turned);
}

#[test]
fn the_command_line_completes_remembers_and_knows_p() {
    let mut app = open(&["normal(0, 1)"]);
    app.press(": q tab l o g n tab").enter("0, 2)");
    assert_eq!(echo(&app, 1), "lognormal(mu=0, sigma=2)");
    assert_eq!(echo(app.press(":").enter("q = 2*p + 3"), 1), "2*normal(mean=0, sd=1) + 3");
    assert_eq!(echo(app.press(": up up enter :").enter("q.sigma = 1/4"), 1), "lognormal(mu=0, sigma=0.25)");
}

#[test]
fn the_picker_searches_names_aliases_and_meanings() {
    let mut app = open(&[]);
    assert_eq!(echo(app.press("f").enter("t"), 0), "studentt(df=3, loc=0, scale=1)");
    assert_eq!(echo(app.press("f").enter("triang"), 0), "triangular(low=0, mode=1, high=4)");
    assert_eq!(echo(app.press("f").enter("circle").press("p down enter"), 0), "vonmises(mean=2.8, kappa=4)");
}

#[test]
fn the_range_holds_still_while_the_mean_moves_and_then_follows_it() {
    let mut app = open(&["normal(0, 1)", "normal(0, 1)"]);
    let ticks = |app: &Headless| app.screen().lines().nth(9).unwrap().chars().skip(30).collect::<String>();
    let before = ticks(&app);
    assert!(before.contains("-2"), "{before}");
    assert_eq!(ticks(app.press(&["right"; 10].join(" "))), before);
    assert_ne!(ticks(app.press(&["right"; 40].join(" "))), before);
}

#[test]
fn the_cursor_reads_the_density_the_surprisal_and_the_tails() {
    let mut app = open(&["normal(0, 1)", "uniform(0, 4)"]);
    app.press(":").enter("cursor 1");
    assert_shows(&app, "P p 0.2420  2.047 bits  ≤ 0.8413   > 0.1587");
    assert_shows(app.press("b"), "Q q 0.2500  1.386 nats  ≤ 0.2500   > 0.7500");
}

#[test]
fn the_selected_number_is_explained() {
    let mut app = open(&["[0.1, 0.1, 0.2, 0.6]", "[0.4, 0.3, 0.1, 0.2]"]);
    assert_shows(&app, "coding P with Q's code wastes 0.792 bits a symbol");
    assert_shows(app.press("m"), "∫ p log(p/q); exact");
    assert_shows(app.press("m :").enter("q = [1, 1, 1, 0]"), "the weights sum to 3 and were normalised");
    assert_shows(app.press("down"), "∞: Q gives 0 to the outcome 3");
}

#[test]
fn the_rate_that_fits_a_column_has_the_least_kl() {
    let mut app = open(&["kicks.csv:deaths", "poisson(2)"]);
    let mut reading = || {
        let line = app.press("left").screen().lines().find(|line| line.contains("▸KL(P‖Q)")).unwrap().to_owned();
        (
            line.split('≈')
                .find(|part| part.contains("││1,000"))
                .unwrap()
                .split_whitespace()
                .next()
                .unwrap()
                .parse::<f64>()
                .unwrap(),
            echo(&app, 1),
        )
    };
    let least = (0..35).map(|_| reading()).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    assert_eq!(least.1, "poisson(rate=0.7)");
}

#[test]
fn draws_stream_and_are_saved_without_replacing_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let (mut app, path) = (open(&["poisson(3)", "normal(0, 1)"]), folder.path().join("d.csv"));
    assert_shows(app.press("backspace space space"), "2 draws · seed 1");
    app.press("r").send(Message::Tick).send(Message::Tick).press("r n").send(Message::Tick);
    assert_shows(&app, "4 draws · seed 2");
    let saved = |app: &mut Headless, command: &str| {
        app.press(":").enter(&format!("{command} {}", path.display()));
        std::fs::read_to_string(&path).unwrap().lines().count()
    };
    assert_eq!([saved(&mut app, "save"), saved(app.press("d"), "save"), saved(&mut app, "save!")], [4, 4, 1004]);
}

#[test]
fn the_mouse_focuses_drags_and_scrolls() {
    let mut app = open(&["bernoulli(0.3)", "bernoulli(0.5)"]);
    mouse(&mut app, MouseEventKind::Down(MouseButton::Left), 12, 6);
    mouse(&mut app, MouseEventKind::Drag(MouseButton::Left), 70, 9);
    mouse(&mut app, MouseEventKind::Up(MouseButton::Left), 70, 9);
    assert_eq!([echo(&app, 0), echo(&app, 1)], ["bernoulli(p=0.3)", "bernoulli(p=1)"]);
    mouse(&mut app, MouseEventKind::Down(MouseButton::Left), 35, 17);
    mouse(&mut app, MouseEventKind::ScrollDown, 35, 17);
    assert_shows(&app, "▸χ²(P‖Q)");
}

#[test]
fn a_column_and_its_fit_go_to_the_first_screen_with_their_filter() {
    let mut app = open(&[]);
    app.press("2 /").enter("drink == tea");
    assert_shows(app.press("/").enter(" and nosuch > 1"), "nosuch");
    app.press("enter");
    assert_eq!(echo(&app, 0), r#"data("@cafe.csv", "wait_s", where: drink == "tea")"#);
    let fitted = echo(&app, 1);
    assert_ne!(echo(app.press("right"), 1), fitted);
    assert_eq!(echo(app.press("2 down Q"), 1), r#"data("@cafe.csv", "drink", where: drink == "tea")"#);
}

#[test]
fn a_label_cannot_act_on_the_terminal() {
    let mut app = open(&[]);
    app.files.insert("evil\u{1b}.csv", "na\u{1b}[2Jme\n\u{1b}]0;x\u{7}\nplain\n\u{9b}1m\n".into());
    app.press(":").send(Message::Input(Event::Paste("p = data('evil\\u{1b}.csv')".into()))).press("enter");
    for keys in ["space", "w", "t", "e", "esc p", "esc R"] {
        assert!(!app.press(keys).screen().contains(['\u{1b}', '\u{7}', '\u{9b}']), "{}", app.screen());
    }
    assert_shows(&app, "plain");
}

#[test]
fn a_histogram_meets_a_density_bin_by_bin() {
    // This density is 0 at the left end of the first bin, which it fills all the same.
    let app = open(&["sample(gamma(2, 1), 5000)", "gamma(2, 1)"]);
    assert_shows(&app, "by bins");
    assert!(!app.screen().contains('∞'), "{}", app.screen());
}
