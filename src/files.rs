//! The one place that opens paths and standard input.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tempfile::SpooledTempFile;

use crate::data::{Column, Dialect, Error, Input, Moments, Query, Sequence, Source, Sources, Table};

/// How much of a pipe is kept in memory before it moves to an unnamed temporary file.
const PIPE_IN_MEMORY: usize = 1 << 25;

/// How far the current pass over a file has come, and the switch that stops it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// The position reached, in stored bytes. It goes back when a file needs another pass.
    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// The size of the file; `None` before any load and while a pipe is being taken in.
    pub fn total(&self) -> Option<u64> {
        Some(self.total.load(Relaxed)).filter(|&total| total > 0)
    }

    /// Makes every load fail with [`Error::cancelled`] until [`Progress::reset`].
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Clears the figures and allows loading again.
    pub fn reset(&self) {
        self.done.store(0, Relaxed);
        self.total.store(0, Relaxed);
        self.is_cancelled.store(false, Relaxed);
    }

    fn report(&self, done: u64, total: u64) -> io::Result<()> {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
        if self.is_cancelled.load(Relaxed) { Err(io::Error::other(Error::cancelled())) } else { Ok(()) }
    }
}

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

struct Pipe {
    reader: Box<dyn Read + Send>,
    copy: SpooledTempFile,
    size: u64,
}

impl Pipe {
    fn open(path: &str) -> Result<Self, Error> {
        let reader: Box<dyn Read + Send> = match path {
            "-" if io::stdin().is_terminal() => {
                return Err(Error::new("is the terminal; pipe the data in, or name a file"));
            }
            "-" => Box::new(io::stdin()),
            _ => Box::new(File::open(path)?),
        };
        Ok(Pipe { reader, copy: SpooledTempFile::new(PIPE_IN_MEMORY), size: 0 })
    }

    fn drain(&mut self, progress: &Progress) -> io::Result<()> {
        let mut buffer = vec![0; 1 << 16];
        loop {
            progress.report(self.size, 0)?;
            match self.reader.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Ok(length) => {
                    // The copy has a gap if this fails, so nothing after it may pass for data.
                    self.copy.write_all(&buffer[..length]).inspect_err(|_| self.reader = Box::new(Lost))?;
                    self.size += length as u64;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }
}

/// The rest of a pipe that could not be copied.
struct Lost;

impl Read for Lost {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("part of it could not be kept in the temporary folder"))
    }
}

/// A file that reports its reads, and refuses them once loading is cancelled.
struct Watched<F> {
    file: Mutex<F>,
    size: u64,
    progress: Arc<Progress>,
}

impl<F: Read + Seek + Send> Source for Watched<F> {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = lock(&self.file);
        file.seek(SeekFrom::Start(offset))?;
        // A file that is still growing is read to the same length in every pass.
        let length = file.by_ref().take(self.size.saturating_sub(offset)).read(buffer)?;
        self.progress.report((offset + length as u64).min(self.size), self.size)?;
        Ok(length)
    }
}
