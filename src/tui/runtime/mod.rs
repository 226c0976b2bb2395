//! The event loop: the only part of the explorer that touches the terminal, threads, files and the clock.

mod disk;
mod documents;
mod headless;
mod pace;
mod painting;
mod paths;
mod recovery;
mod services;
mod terminal;
mod worker;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{self, Event};
pub use documents::{is_workspace, read_workspace, rehearse};
pub use headless::Headless;
pub use pace::Pace;
use painting::Display;
use recovery::Keeper;
pub use terminal::Guard;
use worker::Worker;

use super::{Effect, Message, Model, Start, Theme, update};
use crate::files::Files;

/// How long a key's results are waited for, so that it costs one frame and not two.
const PATIENCE: Duration = Duration::from_millis(12);
/// The time between frames while results trickle in or something is animated.
const FRAME: Duration = Duration::from_millis(33);
/// How long a script is waited for, so that the states on its way are not seen.
const SCRIPT_PATIENCE: Duration = Duration::from_millis(50);
/// The stack of a thread that computes. Expressions nest 256 deep, and every level recurses.
const STACK: usize = 16 << 20;

/// What has happened since the last frame.
#[derive(Clone, Copy)]
struct Undrawn {
    since: Instant,
    /// The first input among it.
    input: Option<Instant>,
}

impl Undrawn {
    fn due(self, model: &Model, pace: &Pace) -> Instant {
        let ready = match self.input {
            _ if model.is_settled() => self.since,
            _ if model.player.is_busy() => self.since + SCRIPT_PATIENCE,
            Some(input) => (input + PATIENCE).min(self.since + FRAME),
            None => self.since + FRAME,
        };
        ready.max(pace.allows(self.input.is_some() || !model.is_animated()))
    }
}

fn resized() -> io::Result<Message> {
    crossterm::terminal::size().map(|(width, height)| Message::Input(Event::Resize(width, height)))
}

/// Does an effect on a thread of its own.
fn delegate(effect: Effect, files: &Arc<Files>, sender: &Sender<Message>) -> io::Result<JoinHandle<Option<()>>> {
    let (files, sender) = (files.clone(), sender.clone());
    let work = move || services::perform(effect, &files).and_then(|message| sender.send(message).ok());
    thread::Builder::new().stack_size(STACK).spawn(work)
}

/// Runs the explorer until it is quit. The terminal is given back however it ends, and unsaved work is kept.
pub fn run(start: Start, files: Arc<Files>, mut pace: Pace) -> io::Result<()> {
    let (sender, messages) = mpsc::channel();
    let worker = Worker::spawn(files.clone(), sender.clone());
    let guard = Guard::take()?;
    let (input, failures) = (sender.clone(), sender.clone());
    thread::spawn(move || {
        while event::read().is_ok_and(|event| input.send(Message::Input(event)).is_ok()) {}
        terminal::leave(1);
    });
    let failed = move |fault| _ = failures.send(Message::Warning(fault));
    let mut keeper = start.keeping.folder.as_ref().map(|folder| Keeper::start(folder, failed));
    let mut display = Display::new(Theme::announced(|name| std::env::var(name).unwrap_or_default()));
    let (mut model, mut writers) = (Model::new(start), Vec::<JoinHandle<_>>::new());
    let (mut first, mut undrawn, mut tick_at) = (Some(resized()?), None::<Undrawn>, Instant::now());
    loop {
        let (mut has_quit, mut has_input) = (false, false);
        for message in first.take().into_iter().chain(messages.try_iter()) {
            let (now, is_input) = (Instant::now(), matches!(message, Message::Input(_)));
            let own = undrawn.get_or_insert(Undrawn { since: now, input: None });
            has_input |= is_input;
            own.input = own.input.or(is_input.then_some(now));
            if let Message::Input(Event::Resize(..)) = message {
                display.forget();
            }
            for effect in update(&mut model, message) {
                match effect {
                    Effect::Compute(ticket, request) => worker.ask(ticket, request),
                    Effect::CancelLoad => files.progress().cancel(),
                    Effect::Copy(text) => crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))?,
                    Effect::Quit => has_quit = true,
                    Effect::Suspend => {
                        // A stopped process may be killed without ever running again.
                        keeper.iter_mut().for_each(|keeper| keeper.note(&model));
                        let _told_already = recovery::flush();
                        guard.suspend()?;
                        let _ = sender.send(resized()?);
                    }
                    reading if reading.only_reads() => drop(delegate(reading, &files, &sender)?),
                    writing => writers.push(delegate(writing, &files, &sender)?),
                }
            }
            if has_quit {
                break;
            }
        }
        // The work is looked at while the worker computes, and again once a frame is out, so that no key waits for it.
        let mut keep = |is_due: bool| keeper.iter_mut().filter(|_| is_due).for_each(|keeper| keeper.note(&model));
        keep(has_quit || has_input && !model.player.is_busy());
        if has_quit {
            writers.into_iter().for_each(|writer| _ = writer.join());
            return Ok(());
        }
        writers.retain(|writer| !writer.is_finished());
        let now = Instant::now();
        if undrawn.take_if(|own| now >= own.due(&model, &pace)).is_some() {
            let frame = display.frame(&model);
            let started = Instant::now();
            terminal::write_now(&frame)?;
            pace.sent(frame.len(), started, Instant::now());
            keep(!model.player.is_busy());
        }
        if model.is_animated() && Instant::now() >= tick_at {
            let progress = files.progress();
            let _ = sender
                .send(Message::Loading(progress.total().map(|total| progress.done() as f64 / total.max(1) as f64)));
            let _ = sender.send(Message::Tick);
            tick_at = Instant::now() + FRAME;
        }
        // With nothing due, this sleeps until there is input.
        let due = undrawn.map(|own| own.due(&model, &pace));
        first = match due.into_iter().chain(model.is_animated().then_some(tick_at)).min() {
            Some(due) => messages.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => messages.recv().map_err(RecvTimeoutError::from),
        }
        .ok();
    }
}
