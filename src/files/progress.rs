//! Watching and cancelling a load from another thread.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::lock;
use crate::data::{Error, Source};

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

    pub(super) fn report(&self, done: u64, total: u64) -> io::Result<()> {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
        if self.is_cancelled.load(Relaxed) { Err(io::Error::other(Error::cancelled())) } else { Ok(()) }
    }
}

/// A file that reports its reads, and refuses them once loading is cancelled.
pub struct Watched<F> {
    pub file: Mutex<F>,
    pub size: u64,
    pub progress: Arc<Progress>,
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
