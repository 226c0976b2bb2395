//! The Multi screen.

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use entroscope::analysis::multi::View;
use entroscope::dist::Rng;
use entroscope::dist::multi::MULTI_FAMILIES;
use entroscope::files::Files;
use entroscope::tui::{Headless, Message, Start};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

fn after(lines: &[&str]) -> Headless {
    let mut app = Headless::new(Start::default(), Files::new(), 80, 24);
    app.press("7");
    lines.iter().for_each(|line| app.run(line).unwrap());
    app
}

/// The screen without its sliders, and with one space between words.
fn words(app: &Headless) -> String {
    app.screen().replace(['━', '─', '●'], "").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_shows(app: &Headless, texts: &[&str]) {
    texts.iter().for_each(|text| assert!(words(app).contains(text), "no `{text}` in\n{}", app.screen()));
}

#[test]
fn each_family_and_each_view_as_it_opens() {
    let families = MULTI_FAMILIES.iter().map(|family| format!("multi {}", family.example));
    let lines = families.chain(View::ALL[1..].iter().map(|view| format!("scene {}", view.1)));
    insta::assert_snapshot!(lines.map(|line| after(&[&line]).screen()).collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_correlation_stops_before_the_matrix_ceases_to_be_positive_definite() {
    let mut app =
        after(&["multi mvnormal(zeros(3), [[1, 0.8, 0.6], [0.8, 1, 0.8], [0.6, 0.8, 1]])", "set corr13 = 0.5"]);
    app.press(&["left"; 30].join(" "));
    assert_shows(&app, &["corr13 0.3", "only between 0.28 and 1"]);
    assert!(app.run("set corr12 = 1").is_err());
    app.run("set cov = spherical").unwrap();
    app.run("set sd = 2").unwrap();
    assert_shows(&app, &["total correlation 0", "entropy 9.141"]);
    assert_shows(app.press("u u"), &["corr13 0.3"]);
}

#[test]
fn the_conditioning_line_moves_the_mean_and_not_the_variance() {
    let mut app = after(&["multi mvnormal([0, 1], [[4, 2], [2, 5]])", "scene given, at=2"]);
    assert_shows(&app, &["mean, given 2 ", "variance, given 4 ", "mutual info 0.1610"]);
    let kind = MouseEventKind::Down(MouseButton::Left);
    app.send(Message::Input(Event::Mouse(MouseEvent { kind, column: 45, row: 10, modifiers: KeyModifiers::NONE })));
    assert_shows(&app, &["given x1 = -", "variance, given 4 "]);
    app.run("set at = -4").unwrap();
    assert_shows(app.press("Q enter"), &["Q normal", "mean -1", "sd 2"]);
}

#[test]
fn the_views_agree_with_the_textbook() {
    let round = "multi mvnormal([0, 0], identity(2))";
    assert_shows(
        &after(&[round, "scene observe, h2=0, noise=1, y=3"]),
        &["I(x; y) 0.5", "mean after 1.5", "sd after 0.7071"],
    );
    assert_shows(&after(&[round, "scene affine, a11=4, a12=0"]), &["H(x) 4.094", "log |det A| 2 ", "H(A·x + b) 6.094"]);
    assert_shows(&after(&[round, "scene affine, a11=0"]), &["log |det A| −∞"]);
    assert_shows(&after(&[round, "scene polar, r=2"]), &["p(x, y) 0.02154", "p(r, θ) 0.04308"]);
    assert_shows(&after(&["scene shell, dimension=1"]), &["mean of r 0.7979", "sd of r 0.6028"]);
    assert_shows(&after(&["scene shell, dimension=1e6"]), &["√D 1000", "sd of r 0.7071", "variance of r² 2000000"]);
    assert_shows(&after(&["multi dirichlet([2, 3, 5])", "scene natural", "set eta = 4"]), &["alpha1 5", "alpha2 3"]);
    assert_shows(&after(&[round, "against mvnormal([2, 0], identity(2))", "unit nats"]), &["KL(P‖Q) 2 "]);
    assert_shows(
        &after(&["multi fit(mvnormal, data(\"@cafe.csv\", hour, wait_s))"]),
        &["wait_s against hour", "mvnormal, fitted"],
    );
}

#[test]
fn random_keys_on_awkward_members_never_panic_or_show_nan() {
    let members = [
        "mvnormal([0], [[1]])",
        "mvnormal([1e200, 0], diag([1e-280, 1e280]))",
        "mvnormal(zeros(12), ar1(12, 0.999))",
        "mvt(0.01, [0, 0], identity(2))",
        "dirichlet([1e-200, 1e15, 1])",
        "dirichlet([1, 1])",
        "dirichlet(ones(30))",
        "multinomial(0, [1, 0, 0])",
        "multinomial(1e15, [1, 1, 0, 2])",
        "vmf([0, 0, -1], 1e15)",
        "vmf(ones(5), 0)",
        "wishart(1.001, identity(2))",
        "invwishart(0.5, [[2]])",
        "matrixnormal([[0]], [[1]], [[1]])",
        "fit(mvnormal, [[1], [2], [4]])",
    ];
    let keys = [
        "left",
        "right",
        "L",
        "H",
        "down",
        "down",
        "up",
        "home",
        "c",
        "s",
        "X",
        "d",
        "backspace",
        "u",
        "+",
        "-",
        "z",
        "tab",
        "f down enter",
        "p down down enter",
        "v down enter",
    ];
    let mut rng = Rng::seed_from_u64(1);
    for member in members.into_iter().chain(MULTI_FAMILIES.iter().map(|family| family.example)) {
        for (_, view, _) in View::ALL {
            let mut app = after(&[]);
            // A view may refuse a member, with a reason.
            let _ = app.run(&format!("multi {member}")).and(app.run(&format!("scene {view}")));
            for _ in 0..12 {
                assert!(!app.screen().contains("NaN"), "{}", app.screen());
                app.press(keys.choose(&mut rng).unwrap());
            }
            app.send(Message::Input(Event::Resize(rng.random_range(1..150), rng.random_range(1..50)))).screen();
        }
    }
}

#[test]
fn a_natural_parameter_slides_back_to_zero_and_through_it() {
    let mut app = after(&["scene natural"]);
    app.press("down").press(&[["right"; 10], ["left"; 10]].concat().join(" "));
    assert_shows(&app, &["η 0 ", "mean1 0 ", "mean2 0 "]);
    assert_shows(app.press("left"), &["η -0.05 "]);
}
