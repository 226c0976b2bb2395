//! Random keys, clicks and sizes. `MONKEY_SEEDS=200 cargo test --release --test classroom random` runs them for longer.

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use entroscope::dist::Rng;
use entroscope::tui::{Headless, Message};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Folder, app, shows, typed};

/// Every key but those that write a file.
const KEYS: &str = "left right right L H , . up down down tab backtab enter esc esc ] [ x y + - 0 space backspace o n s c u U \
    f p v w m t a A R ! X z b e ? / P Q T C W J M I K N i B r G F Y < > > g pageup pagedown home end";

const LINES: &[&str] = &[
    "p = {a: 1, 雨: 2}",
    "q = zeta(1.05)",
    "p = beta(0.01, 0.01)",
    "q = normal(1e9, 1e-3)",
    "p = [1]",
    "q = cauchy(0, 1e300)",
    "p = @server.csv:bytes",
    "q = 1/normal(0, 1)",
    "p = exp(cauchy(0, 1))",
    "q = poisson(1e9)",
    "p = gamma(1e-3, 1)",
    "q = sample(p, 3)",
    "p = -exponential(1e300)",
    "q = @cafe.csv:drink",
    "f -log(r)",
    "drift @cafe-later.csv",
    "open @server.csv",
    "range 0, 1e-300",
    "cursor -1e300",
    "measure mmd",
    "measure q.variance",
    "draws 1",
];

/// Lines that leave the screen where it is.
const DRESSINGS: &[&str] =
    &["present", "ascii", "hide", "reveal", "yank svg", "yank csv", "watch plot", "animate cell to 1", "cell 9, 9"];

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("MONKEY_SEEDS").map_or(1, |count| count.parse().unwrap())
}

/// Does so many random things, most of them on one screen.
fn rampage(app: &mut Headless, screen: u64, count: usize, rng: &mut Rng) {
    let keys: Vec<&str> = KEYS.split_whitespace().collect();
    let kinds =
        [MouseEventKind::Down(MouseButton::Left), MouseEventKind::Drag(MouseButton::Left), MouseEventKind::ScrollUp];
    for _ in 0..count {
        let (column, row) = (rng.random_range(0..130), rng.random_range(0..45));
        let mouse = MouseEvent { kind: *kinds.choose(rng).unwrap(), column, row, modifiers: KeyModifiers::NONE };
        match rng.random_range(0..24) {
            0 => app.send(Message::Input(Event::Resize(column, row))),
            1 if rng.random_bool(0.3) => app.send(Message::Input(Event::Resize(column % 9, row % 7))),
            1 | 2 => app.send(Message::Input(Event::Mouse(mouse))),
            3 => typed(app.press("esc"), if screen <= 2 { LINES } else { DRESSINGS }.choose(rng).unwrap()),
            4 if rng.random_bool(0.3) => typed(app.press("esc"), DRESSINGS.choose(rng).unwrap()),
            4 | 5 => app.press(&format!("esc {screen}")),
            6 => app.send(Message::Tick),
            _ => app.press(keys.choose(rng).unwrap()),
        };
        assert!(!app.screen().contains("NaN") && app.model.is_settled(), "{}", app.screen());
    }
}

#[test]
fn random_keys_clicks_and_sizes_never_crash_or_hang_any_screen() {
    for (seed, screen) in seeds().flat_map(|seed| (1..=8).map(move |screen| (seed, screen))) {
        rampage(&mut app(), screen, 1000, &mut Rng::seed_from_u64(8 * seed + screen));
    }
}

#[test]
fn random_states_come_back_whole_from_a_workspace() {
    let (folder, mut again) = (Folder::new(), app());
    for (seed, screen) in seeds().flat_map(|seed| (1..=8).map(move |screen| (seed, screen))) {
        let (mut app, mut rng) = (app(), Rng::seed_from_u64(8 * seed + screen));
        for round in 0..3 {
            rampage(&mut app, screen, 60, &mut rng);
            app.send(Message::Input(Event::Resize(80, 24))).press("esc");
            typed(typed(&mut app, "reveal"), &format!("write! {}", folder.path("w")));
            // It is opened over whatever the last one left.
            typed(&mut again, &format!("open {}", folder.path("w")));
            let (saved, place) = (folder.read("w"), format!("seed {seed}, screen {screen}, round {round}"));
            assert!(shows(&again, "opened /"), "{place}\n{}\n{saved}", again.screen());
            let state = again.model.workspace();
            let lost: Vec<String> = app.model.workspace().into_iter().filter(|line| !state.contains(line)).collect();
            assert!(lost.is_empty(), "{place} lost {lost:?}\n{saved}\n{state:#?}");
        }
    }
}
