use entroscope::files::Files;
use entroscope::tui::{Headless, Start};

fn opened() -> Headless {
    Headless::new(Start::default(), Files::new(), 100, 30)
}

#[track_caller]
fn assert_shows(explorer: &Headless, parts: &[&str]) {
    let screen = explorer.screen();
    parts.iter().for_each(|part| assert!(screen.contains(part), "no `{part}` in\n{screen}"));
}

#[test]
fn constraints_are_added_dragged_and_switched_off() {
    let mut explorer = opened();
    assert_shows(explorer.press("5"), &["exp(0.371·x)", "2.328", "0.2571"]);
    assert_shows(explorer.press("right"), &["E[x] = 4.55"]);
    assert_shows(explorer.enter(":constrain P(1) >= 0.9"), &["No solution", "contradict"]);
    assert_shows(explorer.press("space"), &["E[x] = 4.55", "○ P(1) ≥"]);
    assert_shows(explorer.enter(":maxent(real(0, inf), E[x] = 2)"), &["This is exponential(rate=0.5)"]);
    assert_shows(explorer.press("P"), &["maxent real(0, inf)", "rate = 0.5"]);
}

#[test]
fn a_belief_follows_keys_a_true_value_and_a_column() {
    let mut explorer = opened();
    assert_shows(explorer.press("6 backspace i i o"), &["conjugate: beta(a=4, b=3)"]);
    assert_shows(explorer.enter(":observe 7"), &["observation 7 is impossible", "beta(a=4, b=3)"]);
    assert_shows(explorer.enter(":prior = triangular(0, 0.5, 1)"), &["not conjugate"]);
    assert_shows(explorer.press("d t"), &["▲ 0.7", "1003"]);
    explorer.enter(":posterior(dirichlet([1, 1]), categorical, data(\"@mail.csv\", \"spam\"))");
    assert_shows(&explorer, &["p(no)"]);
    assert_shows(explorer.press("backspace space space"), &["conjugate: beta("]);
}

#[test]
fn a_truth_of_the_wrong_length_is_told_the_right_one() {
    let mut explorer = opened();
    assert_eq!(explorer.press("6").run("truth 1, 2"), Err("the truth is one number here".into()));
    explorer.enter(":bayes = posterior(dirichlet(ones(11)), categorical, [])");
    assert_eq!(explorer.run("truth 1, 2"), Err("the truth is 11 numbers here".into()));
}

#[test]
fn q_moves_to_the_closest_member_and_back() {
    let mut explorer = opened();
    explorer.enter(":p = mix(0.3: normal(-2, 1), 0.7: normal(2, 0.5))").enter(":q = normal(0, 1)");
    assert_shows(explorer.press("K"), &["normal(mean=0.8, sd=1.958)"]);
    assert_shows(explorer.enter(":measure kl_reverse").press("K"), &["normal(mean=1.993, sd=0.5101)"]);
    assert_eq!(explorer.press("u u").model.specs()[1].to_string(), "normal(mean=0, sd=1)");
}

#[test]
fn a_family_is_edited_in_each_of_its_coordinates() {
    let mut explorer = opened();
    assert_shows(explorer.enter(":view exponential"), &["T(x) = (log x, x)", "= (3, -1.2)"]);
    assert_eq!(explorer.press("N right").model.specs()[0].to_string(), "natural(gamma, [3.1, -1.2])");
    assert_eq!(explorer.press("N N").model.specs()[0].to_string(), "gamma(shape=4.1, rate=1.2)");
    assert_shows(explorer.enter(":p = uniform(0, 1)"), &["is not an exponential family"]);
}

#[test]
fn a_model_answers_for_a_context_and_writes_what_loss_reads() {
    let (mut explorer, folder) = (opened(), tempfile::tempdir().unwrap());
    explorer.enter(":open @mail.csv").enter(":model spam --ignore id");
    assert_shows(explorer.press("right right"), &["the best 2", "gain"]);
    assert!(explorer.press("left left down down down right").screen().matches("‹ any ›").count() >= 3);
    let path = folder.path().join("p.csv");
    assert_shows(explorer.enter(&format!(":predict {}", path.display())), &["wrote the predictions"]);
    assert_shows(explorer.enter(&format!(":predict {}", path.display())), &["exists"]);
    assert_shows(explorer.enter(&format!(":open {}", path.display())).enter(":loss spam"), &["By true class"]);
}
