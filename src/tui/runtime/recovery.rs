//! Keeping unsaved work, so that the next start can offer it back. Each run has files of its own.

use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fs, io, thread};

use super::disk::{read_text, write_atomically};
use super::documents::workspace_text;
use crate::tui::model::{Keeping, Model, Start};
use crate::tui::workspace::{self, ENDING};

/// How many files are kept.
const MOST_KEPT: usize = 20;
/// The least time between two writes, and so the most work that a `kill -9` can lose.
const PAUSE: Duration = Duration::from_millis(250);
const PREFIX: &str = "unsaved-";

/// Files to write, or to remove where there are no lines. It is global so that a signal's thread can see to it.
static WAITING: Mutex<Vec<(PathBuf, Option<Vec<String>>)>> = Mutex::new(Vec::new());
static WRITING: Mutex<()> = Mutex::new(());
static WOKEN: Condvar = Condvar::new();

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The kept files of a folder, the latest first.
fn kept(folder: &Path) -> Vec<(SystemTime, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let is_own = |entry: &fs::DirEntry| {
        entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(ENDING))
    };
    let mut all: Vec<_> =
        entries.filter(is_own).filter_map(|own| Some((own.metadata().ok()?.modified().ok()?, own.path()))).collect();
    all.sort_by(|a, b| b.cmp(a));
    all
}

fn age(time: SystemTime) -> String {
    match time.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

/// Each kept file's path and age, with the first of its lines that a new start does not have.
pub(super) fn described(folder: &Path) -> Vec<[String; 3]> {
    let usual = Model::new(Start::default()).workspace();
    let describe = |(time, path): (SystemTime, PathBuf)| {
        let text = read_text(path.to_str()?).ok()?;
        let lines = text.lines().skip(1).filter(|line| workspace::is_work(line) && usual.iter().all(|own| own != line));
        let summary: Vec<&str> = lines.filter(|line| !["", "end"].contains(line)).take(4).collect();
        Some([path.to_str()?.into(), age(time), summary.join("; ").chars().take(200).collect()])
    };
    kept(folder).into_iter().filter_map(describe).collect()
}

impl Keeping {
    /// Where the environment says that state belongs, and what is there.
    pub fn announced(variable: impl Fn(&str) -> String) -> Self {
        let homes = [("XDG_STATE_HOME", ""), ("HOME", ".local/state"), ("LOCALAPPDATA", "")];
        let folder = homes.map(|(name, within)| Path::new(&variable(name)).join(within).join("entroscope"));
        let folder = folder.into_iter().find(|folder| folder.is_absolute());
        let latest = folder
            .iter()
            .flat_map(|folder| kept(folder))
            .find_map(|(time, path)| Some((path.to_str()?.into(), age(time))));
        Self { folder: folder.and_then(|folder| folder.to_str().map(String::from)), latest }
    }
}

fn store(path: &Path, lines: &[String]) -> io::Result<()> {
    let (folder, mut builder) = (path.parent().unwrap_or(path), fs::DirBuilder::new());
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    write_atomically(path, workspace_text(&path.to_string_lossy(), lines).as_bytes(), true, 0o600)?;
    kept(folder).iter().skip(MOST_KEPT).for_each(|(_, old)| _ = fs::remove_file(old));
    Ok(())
}

/// Writes whatever is waiting.
pub(super) fn flush() -> io::Result<()> {
    let _one_at_a_time = lock(&WRITING);
    let waiting = std::mem::take(&mut *lock(&WAITING));
    waiting.into_iter().try_for_each(|(path, lines)| match lines {
        Some(lines) => store(&path, &lines),
        None => fs::remove_file(path).or(Ok(())),
    })
}

/// Follows the state of one run. Dropping it writes the last of it.
pub(super) struct Keeper {
    /// The start of its files' paths.
    stem: String,
    /// How many workspaces had been opened, and the work, when it last looked.
    seen: (usize, Option<Vec<String>>),
}

impl Keeper {
    /// `failed` is told the first time that the work cannot be kept.
    pub fn start(folder: &str, failed: impl FnOnce(String) + Send + 'static) -> Self {
        let (now, shown) =
            (SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis(), folder.to_owned());
        thread::spawn(move || {
            let mut failed = Some(failed);
            loop {
                drop(WOKEN.wait_while(lock(&WAITING), |waiting| waiting.is_empty()));
                if let Err(fault) = flush()
                    && let Some(failed) = failed.take()
                {
                    failed(format!("unsaved work cannot be kept in {shown}: {fault}; Ctrl-S saves it elsewhere"));
                }
                thread::sleep(PAUSE);
            }
        });
        Self { stem: format!("{folder}/{PREFIX}{now}-{}", std::process::id()), seen: (0, None) }
    }

    /// Opening a workspace starts a new file, so that the work which it replaces stays.
    pub fn note(&mut self, model: &Model) {
        let (openings, work) = (model.openings, model.unsaved());
        let before = std::mem::replace(&mut self.seen, (openings, work.clone()));
        if work != before.1.filter(|_| before.0 == openings) {
            let (path, mut waiting) = (PathBuf::from(format!("{}-{openings}{ENDING}", self.stem)), lock(&WAITING));
            waiting.retain(|(other, _)| *other != path);
            waiting.push((path, work));
            WOKEN.notify_one();
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        let _nobody_to_tell = flush();
    }
}
