//! The one place that opens paths and standard input.

mod pipe;
mod progress;

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pipe::Pipe;
pub(crate) use progress::Progress;
use progress::Watched;

use crate::data::{Column, Dialect, Error, Input, Moments, Query, Sequence, Sources, Table};

/// [`Sources`] on the file system. Results are kept; failures are not, so a corrected file can be tried again.
#[derive(Default)]
pub struct Files {
    progress: Arc<Progress>,
    /// Inputs that cannot be opened a second time: finished pipes, and bytes given to [`Files::insert`].
    held: Mutex<HashMap<String, Input>>,
    /// Pipes whose reading was cancelled. Its lock also keeps two threads from sharing out one pipe.
    unfinished: Mutex<HashMap<String, Pipe>>,
    columns: Cache<Arc<Column>>,
    moments: Cache<Option<Moments>>,
    tables: Cache<Arc<Table>>,
    sequences: Cache<Arc<Sequence>>,
}

impl Files {
    /// Nothing is opened until it is asked for.
    pub fn new() -> Self {
        Files::default()
    }

    /// The progress of loading, for another thread to show or cancel.
    #[doc(hidden)]
    pub fn progress(&self) -> Arc<Progress> {
        self.progress.clone()
    }

    /// Makes `path` stand for `bytes` in later loads, as for a built-in example.
    pub fn insert(&self, path: &str, bytes: Vec<u8>) {
        lock(&self.held).insert(path.to_owned(), Input::new(path, bytes));
    }

    fn open(&self, path: &str) -> Result<Input, Error> {
        let open = || {
            if let Some(input) = lock(&self.held).get(path) {
                return Ok(input.clone());
            }
            if path == "-" {
                return self.take_in(path);
            }
            if let Some(bytes) = crate::examples::table(path).filter(|_| std::fs::metadata(path).is_err()) {
                return Ok(Input::new(path, bytes));
            }
            let metadata = std::fs::metadata(path).map_err(|error| match error.kind() {
                io::ErrorKind::NotFound => Error::new("no such file"),
                _ => error.into(),
            })?;
            if metadata.is_dir() {
                Err(Error::new("is a folder, not a file"))
            } else if metadata.is_file() && metadata.len() > 0 {
                Ok(self.input(path, File::open(path)?, metadata.len()))
            } else {
                self.take_in(path)
            }
        };
        open().map_err(|error| error.in_file(path))
    }

    /// Copies what can be read only once, so that it can serve several queries.
    fn take_in(&self, path: &str) -> Result<Input, Error> {
        let mut unfinished = lock(&self.unfinished);
        if let Some(input) = lock(&self.held).get(path) {
            return Ok(input.clone());
        }
        let mut pipe = unfinished.remove(path).map_or_else(|| Pipe::open(path), Ok)?;
        if let Err(error) = pipe.drain(&self.progress) {
            unfinished.insert(path.to_owned(), pipe);
            return Err(error.into());
        }
        let input = self.input(path, pipe.copy, pipe.size);
        lock(&self.held).insert(path.to_owned(), input.clone());
        Ok(input)
    }

    fn input(&self, path: &str, file: impl Read + Seek + Send + 'static, size: u64) -> Input {
        Input::new(path, Watched { file: Mutex::new(file), size, progress: self.progress() })
    }
}

impl Sources for Files {
    fn column(&self, query: &Query) -> Result<Arc<Column>, Error> {
        self.columns.get(query, || self.open(&query.path)?.column(query).map(Arc::new))
    }

    fn moments(&self, query: &Query) -> Result<Option<Moments>, Error> {
        self.moments.get(query, || self.open(&query.path)?.moments(query))
    }

    fn table(&self, path: &str, dialect: &Dialect) -> Result<Arc<Table>, Error> {
        self.tables.get(&(path, dialect), || self.open(path)?.table(dialect).map(Arc::new))
    }

    fn sequence(&self, query: &Query) -> Result<Arc<Sequence>, Error> {
        self.sequences.get(query, || self.open(&query.path)?.sequence(query).map(Arc::new))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Results by request. Each has a lock of its own, so that a load holds up only those who want the same result.
struct Cache<T>(Mutex<HashMap<String, Arc<Mutex<Option<T>>>>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Cache(Mutex::default())
    }
}

impl<T: Clone> Cache<T> {
    /// Requests hold floats and so have no hash; their debug form tells them apart exactly.
    fn get(&self, request: &impl std::fmt::Debug, load: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let slot = lock(&self.0).entry(format!("{request:?}")).or_default().clone();
        let mut slot = lock(&slot);
        match &*slot {
            Some(result) => Ok(result.clone()),
            None => Ok(slot.insert(load()?).clone()),
        }
    }
}
