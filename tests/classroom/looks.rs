//! Presenting, and plain terminals.

use crossterm::event::Event;
use entroscope::analysis::plot::View;
use entroscope::tui::{Headless, Message, Start, Theme, view};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::{after, app, assert_shows, shows, typed};

/// Calls `look` on each screen, and on each of its panes zoomed.
fn everywhere(app: &mut Headless, mut look: impl FnMut(&Headless)) {
    for screen in 1..=8 {
        look(app.press(&screen.to_string()));
        (0..5).for_each(|_| look(app.press("z").press("z tab z")));
    }
}

#[test]
fn the_screen_dressed_for_a_room_and_in_ascii() {
    let mut app = after(&["present on", "p = normal(0, 1)", "q = cauchy(0, 1)", "select p.sd", "draws 0"]);
    let dressed = app.press("G L L").screen();
    insta::assert_snapshot!([dressed, typed(typed(&mut app, "present off"), "ascii on").screen()].join("\n"));
}

#[test]
fn ascii_mode_has_nothing_else_on_any_screen() {
    let mut app = after(&["ascii on", "p = exp(binomial(4, 0.3))"]);
    let check = |app: &Headless| assert!(app.screen().is_ascii(), "{}", app.screen());
    View::ALL.iter().for_each(|_| check(app.press("]")));
    everywhere(&mut app, check);
    ["1 f", "esc E", "esc F", "esc ?"].into_iter().chain(["pagedown"; 40]).for_each(|keys| check(app.press(keys)));
    // A number is spelt out where it stands, and a user's own letters are left alone.
    let app = after(&["ascii on", "p = {雨: 1, sun: 1}", "q = {sun: 1}"]);
    assert!(shows(&app, "KL(P||Q) inf|") && shows(&app, "雨"), "{}", app.screen());
}

#[test]
fn each_theme_keeps_to_the_colours_that_the_terminal_has() {
    let announced = |name: &str, value: &str| Theme::announced(|own| if own == name { value } else { "" }.into());
    let colours = |app: &Headless, theme: Theme| {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        view(&app.model, theme, &mut buffer);
        buffer.content.iter().flat_map(|cell| [cell.fg, cell.bg]).collect::<Vec<_>>()
    };
    let is_basic = |colour: &Color| matches!(colour, Color::Reset | Color::Indexed(..16));
    everywhere(&mut after(&["present on"]), |app| {
        assert!(colours(app, announced("NO_COLOR", "1")).iter().all(|colour| *colour == Color::Reset));
        assert!(colours(app, announced("TERM", "xterm")).iter().all(is_basic));
    });
    everywhere(&mut after(&["theme contrast"]), |app| {
        assert!(
            colours(app, announced("TERM", "xterm")).iter().all(|colour| is_basic(colour) && *colour != Color::Reset)
        );
    });
}

#[test]
fn wide_characters_leave_every_frame_in_line() {
    let mut app = after(&[
        "p = {雨雨雨雨雨雨雨: 1, 晴れ: 2, é: 1}",
        "q = p",
        "joint = joint([[1, 2], [3, 4]], x=[雨, 晴れ], y=[傘, 帽子])",
    ]);
    for keys in ["3", "1", "w", "w ] ] ] ] ] ] ] ] ] ] ] ]", "]"] {
        for line in app.press(keys).screen().lines().skip(1).take(20) {
            assert_eq!(unicode_width::UnicodeWidthStr::width(line), 80, "{line}");
        }
    }
}

#[test]
fn no_size_down_to_one_cell_crashes_any_screen() {
    for lines in [&[][..], &["present on", "ascii on", "lesson tour"], &["present on", "lesson tour"]] {
        let mut app = after(lines);
        for screen in 1..=8 {
            for (width, height) in [0, 1, 2, 3, 5, 9, 20, 57, 61, 73]
                .into_iter()
                .flat_map(|width| [0, 1, 2, 3, 5, 9, 14, 17].map(|height| (width, height)))
            {
                app.send(Message::Input(Event::Resize(width, height))).press(&screen.to_string());
                assert_eq!(app.screen().lines().count(), if width == 0 { 0 } else { height.into() });
            }
        }
    }
}

#[test]
fn a_hidden_number_is_nowhere_until_it_is_revealed() {
    for (screen, key, number) in
        [("explore", "entropy", "2.656"), ("joint", "mutual_information", "0.377"), ("data", "entropy", "10.97")]
    {
        let mut app =
            after(&["big on", "open @mail.csv", "column id", &format!("screen {screen}"), &format!("hide {key}")]);
        (0..6).for_each(|_| assert!(!app.press("tab").screen().contains(number), "{}", app.screen()));
        typed(&mut app, "reveal");
        assert!((0..6).any(|_| app.press("tab").screen().contains(number)), "{}", app.screen());
    }
}

#[test]
fn a_ghost_stays_while_the_curve_moves_on() {
    let mut app = after(&["p = {a: 3, b: 1}", "q = {b: 1, c: 1}", "select p.a"]);
    assert_shows(app.press("G H H"), "ghost");
    assert!(app.model.workspace().contains(&"ghost = {a: 3, b: 1}".into()));
    assert!(!shows(app.press("G G tab"), "ghost"));
    assert_shows(app.press("4 G + tab z"), "ghost");
}

#[test]
fn the_tour_is_offered_without_taking_a_key() {
    let mut offered =
        Headless::new(Start { offers_tour: true, ..Start::default() }, entroscope::files::Files::new(), 80, 24);
    assert_shows(&offered, ":tour");
    assert_eq!(offered.press("right").screen(), app().press("right").screen());
}
