//! The real program in a pseudo-terminal: it draws, takes keys, and always gives the terminal back.
#![cfg(unix)]

mod pty;

use std::process::Command;
use std::time::Duration;

use portable_pty::PtySize;
use pty::{PROGRAM, Session};

impl Session {
    #[track_caller]
    fn wait_until(&mut self, what: &str, holds: impl Fn(&mut Self) -> bool) {
        while !holds(self) {
            assert!(
                self.started.elapsed() < Duration::from_secs(60),
                "no {what} in\n{}",
                self.terminal.screen().contents()
            );
            self.drain(Duration::from_millis(20));
        }
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |own| own.terminal.screen().contents().contains(text));
    }

    /// The exit status, once the terminal has been checked to be as it was found.
    #[track_caller]
    fn finish(&mut self) -> u32 {
        self.wait_until("exit", |own| {
            own.child.try_wait().unwrap().is_some() && !own.terminal.screen().alternate_screen()
        });
        let screen = self.terminal.screen();
        assert!(
            !screen.hide_cursor()
                && !screen.bracketed_paste()
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        );
        assert!(
            format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON"),
            "it is still in raw mode"
        );
        self.child.wait().unwrap().exit_code()
    }
}

fn explorer() -> Session {
    let mut session = Session::start(&[PROGRAM, "normal(0, 1)", "normal(1, 1)"], 80, 24);
    session.wait_for("0.7213");
    session
}

#[test]
fn keys_move_the_numbers_and_q_gives_the_terminal_back() {
    let mut session = explorer();
    session.send(&"\x1b[C".repeat(5));
    session.wait_for("0.1803");
    session.send(":q = normal(0.5, 2)\r");
    session.wait_for("0.4590");
    session.send("q");
    assert_eq!(session.finish(), 0);
}

#[test]
fn what_is_sent_in_pieces_adds_up_to_a_whole_frame() {
    let mut session = explorer();
    session.send(":p = {雨: 1, sun: 2}\r");
    session.wait_for("雨");
    session.send("f\x1b[B\r\x1b[C\x1b[C\tz");
    session.wait_until("zoom", |own| !own.terminal.screen().contents().contains("Measures"));
    session.drain(Duration::from_millis(500));
    let pieced = session.terminal.screen().contents();
    kill(&session, "-WINCH");
    session.wait_until("redraw", |own| !own.drain(Duration::from_millis(300)).is_empty());
    let words = |text: &str| text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    assert_eq!(words(&session.terminal.screen().contents()), words(&pieced));
}

#[test]
fn it_follows_a_resize_and_is_silent_while_idle() {
    let mut session = explorer();
    session.terminal.screen_mut().set_size(50.try_into().unwrap(), 160.try_into().unwrap());
    session.master.resize(PtySize { rows: 50, cols: 160, ..PtySize::default() }).unwrap();
    session.wait_for("cross-entropy");
    session.drain(Duration::from_secs(1));
    assert_eq!(session.drain(Duration::from_millis(500)).len(), 0);
}

#[test]
fn ctrl_c_and_signals_give_the_terminal_back() {
    let mut session = explorer();
    session.send(":p = \x03");
    assert_eq!(session.finish(), 0);
    for (signal, status) in [("-TERM", 143), ("-INT", 130), ("-HUP", 129)] {
        let mut session = explorer();
        kill(&session, signal);
        assert_eq!(session.finish(), status);
    }
}

#[test]
fn a_mistake_on_the_command_line_never_takes_the_terminal() {
    let mut session = Session::start(&[PROGRAM, "nromal(0, 1)"], 80, 24);
    session.wait_for("did you mean `normal`?");
    assert_eq!(session.finish(), 2);
}

#[test]
fn piped_data_leave_the_keys_working() {
    let mut session =
        Session::start(&["sh", "-c", &format!("printf 'pet,kg\\ncat,4\\ndog,11\\n' | '{PROGRAM}' -")], 80, 24);
    session.wait_for("Columns, 2 rows");
    session.send("P");
    session.wait_for("2 values, discrete");
    session.send("q");
    assert_eq!(session.finish(), 0);
}

/// Run by the next test, in a terminal of its own.
#[test]
#[ignore = "a part of a_panic_gives_the_terminal_back"]
fn panics_with_the_terminal_taken() {
    let _guard = std::mem::ManuallyDrop::new(entroscope::tui::Guard::take().unwrap());
    panic!("on purpose");
}

#[test]
fn a_panic_gives_the_terminal_back_before_it_is_reported() {
    let own = std::env::current_exe().unwrap();
    let mut session =
        Session::start(&[own.to_str().unwrap(), "--ignored", "--nocapture", "panics_with_the_terminal_taken"], 80, 24);
    assert_ne!(session.finish(), 0);
    session.wait_for("on purpose");
}

fn kill(session: &Session, signal: &str) {
    Command::new("kill").args([signal, &session.child.process_id().unwrap().to_string()]).status().unwrap();
}

#[test]
fn work_is_offered_back_after_a_stray_q_and_after_a_lost_link() {
    let state = tempfile::tempdir().unwrap();
    let start = |arguments: &[&str]| {
        let variables = [("XDG_STATE_HOME", state.path().to_str().unwrap())];
        let mut session = Session::start_with(&[&[PROGRAM], arguments].concat(), 80, 24, &variables);
        session.wait_for("KL(P‖Q)");
        session
    };
    let mut idle = start(&[]);
    idle.wait_for(":tour");
    idle.send("2\t1q");
    assert_eq!((idle.finish(), std::fs::read_dir(state.path()).unwrap().count()), (0, 0), "looking about is no work");
    for (rate, ending) in [("7.25", "q"), ("8.25", "-HUP")] {
        let mut session = start(&[]);
        session.send(&format!(":p = poisson({rate})\r"));
        session.wait_for("P  poisson");
        if ending == "q" {
            session.send("q")
        } else {
            kill(&session, ending)
        }
        session.finish();
        let mut next = start(&["normal(0, 1)"]);
        next.wait_for("Ctrl-O brings back");
        assert!(!next.terminal.screen().contents().contains(":tour"));
        next.send("\x0f");
        next.wait_for(rate);
        next.send("q");
        next.finish();
    }
    let mut last = start(&[]);
    last.send(":recover\r");
    last.wait_for("p = poisson(rate=7.25)");
    for file in std::fs::read_dir(state.path().join("entroscope")).unwrap() {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.unwrap().metadata().unwrap()) & 0o077, 0);
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_takes_it_again() {
    let mut session = Session::start(&["bash", "--norc", "--noprofile", "+o", "history", "-i"], 80, 24);
    session.send(&format!("'{PROGRAM}' 'normal(0, 1)' 'normal(1, 1)'\r"));
    session.wait_for("0.7213");
    session.send("\x1a");
    session.wait_for("Stopped");
    assert!(!session.terminal.screen().alternate_screen());
    session.send("fg\r");
    session.wait_for("0.7213");
    session.send(&"\x1b[C".repeat(5));
    session.wait_for("0.1803");
}

#[test]
fn copying_goes_through_osc_52() {
    let mut session = explorer();
    session.send("Y");
    let mut sent = Vec::new();
    // "entroscope compa", in base 64.
    while !String::from_utf8_lossy(&sent).contains("\x1b]52;c;ZW50cm9zY29wZSBjb21wY") {
        assert!(session.started.elapsed() < Duration::from_secs(60));
        sent.extend(session.drain(Duration::from_millis(50)).into_iter().flat_map(|(_, bytes)| bytes));
    }
}

#[test]
fn keys_typed_ahead_of_a_lesson_wait_for_it() {
    let mut session = Session::start(&[PROGRAM, "--ascii"], 80, 24);
    session.wait_for("KL(P||Q)");
    session.send(":lesson entropy\r\x1b[6~\x1b[6~\x1b[6~");
    session.wait_for("Surprise is a logarithm");
    session.send("q");
    assert_eq!(session.finish(), 0);
}

#[test]
fn thousands_of_random_keys_and_sizes_leave_the_terminal_as_it_was() {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    // No key here can write a file.
    let keys: Vec<&str> =
        "\x1b[A \x1b[B \x1b[C \x1b[D \x1b[C \x1b[5~ \x1b[6~ \t \r \x1b[27u 1 2 3 4 5 6 7 8 z b v p f ] + - u g G F r d"
            .split(' ')
            .collect();
    let (mut session, mut rng) = (explorer(), entroscope::dist::Rng::seed_from_u64(1));
    for _ in 0..100 {
        session.send(&(0..30).map(|_| *keys.choose(&mut rng).unwrap()).collect::<String>());
        let (rows, cols) = (rng.random_range(1..50), rng.random_range(1..140));
        session.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        std::thread::sleep(Duration::from_millis(15));
    }
    session.send("\x03");
    assert_eq!(session.finish(), 0);
}
