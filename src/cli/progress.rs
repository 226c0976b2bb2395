//! A progress bar on standard error, for work that turns out to be long.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::files::Progress;

/// Work that ends sooner than this shows no bar.
const QUIET: Duration = Duration::from_millis(400);
const FRAME: Duration = Duration::from_millis(80);

/// Shows the bar until it is dropped.
pub struct Bar(Option<(Sender<()>, JoinHandle<()>)>);

impl Bar {
    pub fn start(progress: Arc<Progress>) -> Self {
        Self(io::stderr().is_terminal().then(|| {
            let (stop, stopped) = mpsc::channel();
            let goes_on = move |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            let watch = move || {
                if goes_on(QUIET) {
                    show(&progress, || goes_on(FRAME));
                }
            };
            (stop, thread::spawn(watch))
        }))
    }
}

fn show(progress: &Progress, goes_on: impl Fn() -> bool) {
    let bar = ProgressBar::no_length();
    while goes_on() {
        let reading = progress.total().filter(|&total| progress.done() < total);
        let template =
            if reading.is_some() { "reading {wide_bar} {bytes}/{total_bytes}" } else { "{spinner} working, {elapsed}" };
        bar.set_style(ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_spinner()));
        bar.set_length(reading.unwrap_or(u64::MAX));
        bar.set_position(progress.done());
        bar.tick();
    }
    bar.finish_and_clear();
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
