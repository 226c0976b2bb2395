//! The event loop: the only part of the explorer that touches the terminal, threads, files and the clock.

mod headless;
mod painting;
mod services;
mod terminal;
mod worker;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};
pub use headless::Headless;
use painting::Screen;
pub use terminal::Guard;
use worker::Worker;

use super::{Effect, Message, Model, Start, Theme, update};
use crate::files::Files;

/// How long a key's results are waited for, so that it costs one frame and not two.
const PATIENCE: Duration = Duration::from_millis(12);
/// The time between frames while results trickle in or something is animated.
const FRAME: Duration = Duration::from_millis(33);

/// Runs the explorer until it is quit. The terminal is given back however it ends.
pub fn run(start: Start, files: Arc<Files>) -> io::Result<()> {
    let (sender, messages) = mpsc::channel();
    let worker = Worker::spawn(files.clone(), sender.clone());
    let guard = Guard::take()?;
    let input = sender.clone();
    thread::spawn(move || {
        while event::read().is_ok_and(|event| input.send(Message::Input(event)).is_ok()) {}
        terminal::leave(1);
    });
    let mut screen = Screen::new(Theme::announced(|name| std::env::var(name).unwrap_or_default()));
    let mut model = Model::new(start);
    let resized = || crossterm::terminal::size().map(|(width, height)| Message::Input(Event::Resize(width, height)));
    let (mut first, mut draw_by, mut tick_at) = (Some(resized()?), None, Instant::now());
    loop {
        for message in first.take().into_iter().chain(messages.try_iter()) {
            let is_input = matches!(message, Message::Input(_));
            if let Message::Input(Event::Resize(..)) = message {
                screen.forget();
            }
            for effect in update(&mut model, message) {
                match effect {
                    Effect::Compute(ticket, request) => worker.ask(ticket, request),
                    Effect::CancelLoad => files.progress().cancel(),
                    Effect::Quit => return Ok(()),
                    Effect::Suspend => {
                        guard.suspend()?;
                        let _ = sender.send(resized()?);
                    }
                    slow => {
                        let (files, sender) = (files.clone(), sender.clone());
                        thread::spawn(move || {
                            services::perform(slow, &files).and_then(|message| sender.send(message).ok())
                        });
                    }
                }
            }
            let due = Instant::now() + if is_input { PATIENCE } else { FRAME };
            draw_by = Some(draw_by.map_or(due, |earlier: Instant| earlier.min(due)));
        }
        if draw_by.is_some_and(|due| model.is_settled() || Instant::now() >= due) {
            screen.show(&model, &mut io::stdout().lock())?;
            draw_by = None;
        }
        if model.is_animated() && Instant::now() >= tick_at {
            let progress = files.progress();
            let _ = sender
                .send(Message::Loading(progress.total().map(|total| progress.done() as f64 / total.max(1) as f64)));
            let _ = sender.send(Message::Tick);
            tick_at = Instant::now() + FRAME;
        }
        // With nothing due, this sleeps until there is input.
        first = match draw_by.into_iter().chain(model.is_animated().then_some(tick_at)).min() {
            Some(due) => messages.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => messages.recv().map_err(RecvTimeoutError::from),
        }
        .ok();
    }
}
