//! A screen's requests to the worker, numbered so that a late answer can be told from a fresh one.

use super::shell::Shell;
use super::{Effect, Question};

pub(super) struct Asking<R> {
    newest: Option<R>,
    ticket: u64,
    answered: u64,
}

impl<R> Default for Asking<R> {
    fn default() -> Self {
        Self { newest: None, ticket: 0, answered: 0 }
    }
}

impl<R: Clone + PartialEq> Asking<R> {
    /// Sends a request and gives its ticket, unless it is the newest one already.
    pub fn ask(&mut self, request: R, question: impl FnOnce(Box<R>) -> Question, shell: &mut Shell) -> Option<u64> {
        (self.newest.as_ref() != Some(&request)).then(|| {
            self.ticket += 1;
            shell.effects.push(Effect::Compute(self.ticket, question(request.clone().into())));
            self.newest = Some(request);
            self.ticket
        })
    }

    /// Lets the next request go out even if it is the same, and gives the ticket that it will have.
    pub fn afresh(&mut self) -> u64 {
        self.newest = None;
        self.ticket + 1
    }

    /// Notes that the request with this ticket has its whole answer.
    pub fn answered(&mut self, ticket: u64) {
        self.answered = ticket;
    }

    pub fn newest(&self) -> Option<&R> {
        self.newest.as_ref()
    }

    /// Whether no request has gone out since the one with this ticket.
    pub fn is_newest(&self, ticket: u64) -> bool {
        ticket >= self.ticket
    }

    pub fn is_settled(&self) -> bool {
        self.is_newest(self.answered)
    }
}
