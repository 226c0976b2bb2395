//! A limit on work, and a way to call it off.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// How much one integral may cost, and whether its answer is still wanted. Clones share the cancel flag.
#[derive(Clone, Debug)]
pub struct Budget {
    evaluations: usize,
    cancelled: Arc<AtomicBool>,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(400_000)
    }
}

impl Budget {
    /// A budget that lets each integral refine its first estimate with this many evaluations of a plain density.
    pub fn new(evaluations: usize) -> Self {
        Self { evaluations, cancelled: Arc::default() }
    }

    /// The same budget, for a function that costs as much as `cost` plain densities.
    pub(crate) fn at_cost(&self, cost: usize) -> Self {
        let least = self.evaluations / 40;
        Self { evaluations: (self.evaluations / cost.max(1)).max(least), cancelled: self.cancelled.clone() }
    }

    /// The same limit, for work that a cancel of this budget does not stop.
    pub(crate) fn detached(&self) -> Self {
        Self::new(self.evaluations)
    }

    /// Stops the work under way. Its results come back unresolved.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Whether work that has used this many evaluations may go on.
    pub(crate) fn allows(&self, spent: usize) -> bool {
        spent <= self.evaluations && !self.is_cancelled()
    }
}
