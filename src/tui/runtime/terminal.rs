//! Taking the terminal, and giving it back after a quit, an error, a panic, a signal or a lost link.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, process, thread};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

/// The alternate screen, no cursor, no wrapping, bracketed paste, and the mouse while a button is down. Reporting
/// every motion, as crossterm's own mouse capture does, would wake the program for nothing.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1002h\x1b[?1006h";
const LEAVE: &str = "\x1b[?2026l\x1b[0m\x1b[?1006l\x1b[?1002l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";

static TAKEN: AtomicBool = AtomicBool::new(false);

/// Holds the terminal until it is dropped.
pub struct Guard(());

impl Guard {
    /// Takes the terminal, and sees that a panic of this thread, a signal or a hang-up gives it back.
    pub fn take() -> io::Result<Self> {
        let (report, owner) = (panic::take_hook(), thread::current().id());
        panic::set_hook(Box::new(move |info| {
            // A panic on another thread is caught and shown in the status bar; printing it would garble the screen.
            if thread::current().id() == owner {
                give_back();
                report(info);
            }
        }));
        #[cfg(unix)]
        watch()?;
        let guard = Self(());
        enter().map(|()| guard)
    }

    /// Stops the process as Ctrl-Z would, and takes the terminal again when it is resumed.
    pub fn suspend(&self) -> io::Result<()> {
        give_back();
        #[cfg(unix)]
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        enter()
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        give_back();
    }
}

fn enter() -> io::Result<()> {
    enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    write_now(ENTER)
}

pub(super) fn write_now(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush())
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // If the terminal is gone, there is nothing to give back and nobody to tell.
        let _ = disable_raw_mode();
        let _ = write_now(LEAVE);
    }
}

/// Ends the process from any thread.
pub fn leave(status: i32) -> ! {
    let _nobody_to_tell = super::recovery::flush();
    // A write to a stalled link can block for good, and must not keep the process alive.
    thread::spawn(move || {
        thread::sleep(std::time::Duration::from_millis(500));
        process::exit(status);
    });
    let _no_frame_may_follow = io::stdout().lock();
    give_back();
    process::exit(status)
}

/// Leaves on a signal, or when the terminal hangs up without one. crossterm would spin on it.
#[cfg(unix)]
fn watch() -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || signals.forever().next().map(|signal| leave(128 + signal)));
    thread::spawn(|| {
        let out = io::stdout();
        let mut watched = [PollFd::new(&out, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            leave(128 + SIGHUP);
        }
    });
    Ok(())
}
