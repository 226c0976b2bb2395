//! The way back through a screen's changes.

/// How many changes can be undone.
const MOST_UNDONE: usize = 500;

/// Earlier and later versions of a document. A run of changes of one kind is undone as one.
pub struct History<Document, Run> {
    past: Vec<Document>,
    future: Vec<Document>,
    run: Option<Run>,
}

impl<Document, Run> Default for History<Document, Run> {
    fn default() -> Self {
        Self { past: Vec::new(), future: Vec::new(), run: None }
    }
}

impl<Document, Run: PartialEq> History<Document, Run> {
    /// Notes what the document was before a change.
    pub fn record(&mut self, before: Document, run: Option<Run>) {
        self.past.extend((run.is_none() || run != self.run).then_some(before));
        self.past.drain(..self.past.len().saturating_sub(MOST_UNDONE));
        (self.run, self.future) = (run, Vec::new());
    }

    /// Undoes a change or redoes one, and gives the document as it was until now; or says that there is none.
    pub fn travel(&mut self, document: &mut Document, backwards: bool) -> Result<&Document, &'static str> {
        let (from, to) =
            if backwards { (&mut self.past, &mut self.future) } else { (&mut self.future, &mut self.past) };
        let other = from.pop().ok_or(if backwards { "nothing to undo" } else { "nothing to redo" })?;
        self.run = None;
        to.push(std::mem::replace(document, other));
        Ok(&to[to.len() - 1])
    }

    /// Goes back to the last good version, leaving nothing to redo. There is none if a run has passed through it.
    pub fn retreat(&mut self, is_good: impl Fn(&Document) -> bool) -> Option<Document> {
        let runs_through_it = self.run.take().is_some() && self.past.last().is_some_and(|last| !is_good(last));
        let index = self.past.iter().rposition(is_good).filter(|_| !runs_through_it)?;
        self.past.drain(index..).next()
    }

    /// Makes the next change one of its own.
    pub fn end_run(&mut self) {
        self.run = None;
    }
}
