//! The thread that computes, with a mailbox of one slot in which the newest request wins.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::files::Files;
use crate::numeric::Budget;
use crate::tui::question::Answerer;
use crate::tui::{Message, Question, Reply};

/// A request is left to reach its picture for this long, so that a held key cannot starve the plot.
const GRACE: Duration = Duration::from_millis(250);

#[derive(Default)]
struct Mailbox {
    waiting: Option<(u64, Question)>,
    /// The budget of the work under way, and when that may be called off.
    running: Option<(Budget, Instant)>,
}

#[derive(Clone, Default)]
pub struct Worker(Arc<(Mutex<Mailbox>, Condvar)>);

impl Worker {
    pub fn spawn(files: Arc<Files>, sender: Sender<Message>) -> Self {
        let worker = Self::default();
        let own = worker.clone();
        thread::Builder::new()
            .stack_size(super::STACK)
            .spawn(move || own.work(&files, &sender))
            .expect("a thread can be started");
        worker
    }

    fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn ask(&self, ticket: u64, request: Question) {
        let mut mailbox = self.mailbox();
        mailbox.waiting = Some((ticket, request));
        mailbox.running.iter().filter(|(_, from)| Instant::now() >= *from).for_each(|(budget, _)| budget.cancel());
        self.0.1.notify_one();
    }

    fn next(&self, budget: &Budget) -> (u64, Question) {
        let mut mailbox = self.mailbox();
        loop {
            if let Some(job) = mailbox.waiting.take() {
                mailbox.running = Some((budget.clone(), Instant::now() + GRACE));
                return job;
            }
            mailbox = self.0.1.wait(mailbox).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn work(&self, files: &Files, sender: &Sender<Message>) {
        let mut answerer = Answerer::default();
        loop {
            let budget = Budget::default();
            let (ticket, request) = self.next(&budget);
            let mut emit = |answer: Reply| {
                if answer.is_picture() {
                    let mut mailbox = self.mailbox();
                    mailbox.running = Some((budget.clone(), Instant::now()));
                    mailbox.waiting.iter().for_each(|_| budget.cancel());
                }
                let _ = sender.send(Message::Answer(ticket, answer));
            };
            if let Err(cause) = catch_unwind(AssertUnwindSafe(|| answerer.answer(&request, files, &budget, &mut emit)))
            {
                let cause =
                    cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
                let _ = sender.send(Message::Finished(Err(format!(
                    "a bug stopped this computation: {}",
                    cause.unwrap_or("no cause given")
                ))));
                answerer = Answerer::default();
            }
        }
    }
}
