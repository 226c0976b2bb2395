//! Work on the pieces of a file on every core, with the results taken in the file's order.
//!
//! These are plain threads and not rayon's: they block on input and on their turn, which could deadlock a shared pool.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::error::Error;

/// How many threads to use. Beyond eight, reading and merging are the limit.
pub(super) fn threads() -> usize {
    thread::available_parallelism().map_or(1, |count| count.get().min(8))
}

/// Runs `task`, taking a panic for an error: the libraries of binary formats panic on some damaged files.
pub(super) fn guarded<T>(task: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let was_guarded = GUARDED.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(task));
    GUARDED.set(was_guarded);
    outcome.unwrap_or_else(|_| Err(Error::new("cannot be read: it seems to be damaged")))
}

thread_local!(static GUARDED: Cell<bool> = const { Cell::new(false) });

/// Whether a panic on this thread would come back as an error about a damaged file, and so needs no report of its own.
pub fn is_guarded() -> bool {
    GUARDED.get()
}

/// Does `work` on each piece and hands the outcomes to `merge` in order, up to the first error.
///
/// A thread holds one piece at a time, so memory is bounded; the result does not depend on the number of threads.
pub(super) fn in_order<P, T>(
    pieces: impl Iterator<Item = Result<P, Error>> + Send,
    work: impl Fn(&P) -> Result<T, Error> + Sync,
    merge: impl FnMut(P, Result<T, Error>) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let pieces = Mutex::new(pieces.fuse().enumerate());
    let turns = Mutex::new(Turns { next: 0, merge, outcome: Ok(()) });
    let turn_taken = Condvar::new();
    let take = || pieces.lock().unwrap_or_else(PoisonError::into_inner).next();
    let process = |(index, piece): (usize, Result<P, Error>)| {
        let done = piece.map(|piece| (guarded(|| work(&piece)), piece));
        let turns = turns.lock().unwrap_or_else(PoisonError::into_inner);
        let mut turns =
            turn_taken.wait_while(turns, |turns| turns.next != index).unwrap_or_else(PoisonError::into_inner);
        if turns.outcome.is_ok() {
            turns.outcome = done.and_then(|(outcome, piece)| guarded(|| (turns.merge)(piece, outcome)));
        }
        turns.next += 1;
        turn_taken.notify_all();
        turns.outcome.is_ok()
    };
    let drain = || while take().is_some_and(process) {};
    // A file of one piece starts no thread.
    if take().is_some_and(process)
        && let Some(second) = take()
    {
        thread::scope(|scope| {
            for _ in 1..threads() {
                scope.spawn(drain);
            }
            if process(second) {
                drain();
            }
        });
    }
    turns.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
}

struct Turns<M> {
    next: usize,
    merge: M,
    outcome: Result<(), Error>,
}
