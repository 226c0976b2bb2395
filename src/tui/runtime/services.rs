//! The effects that read or write files.

use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use super::{disk, documents};
use crate::analysis::explore::Drawing;
use crate::analysis::study::Modelling;
use crate::data::{self, Dialect, Sources};
use crate::export::{Draws, Layout, write_predictions};
use crate::files::Files;
use crate::lang::Spec;
use crate::numeric::Budget;
use crate::numeric::decimal::grouped;
use crate::tui::{Effect, Errand, Folder, Message};

/// Does such an effect, and returns what came of it.
pub fn perform(effect: Effect, files: &Arc<Files>) -> Option<Message> {
    Some(match effect {
        Effect::Load(specs) => {
            let loaded = load(files, || specs.iter().flatten().try_for_each(|spec| spec.load(files.as_ref())));
            loaded.unwrap_or(Message::Loaded(specs))
        }
        Effect::Open(paths, _) if paths.len() == 1 && documents::is_workspace(&paths[0]) => {
            Message::Returned(documents::run(Errand::Open(paths[0].clone()), files))
        }
        Effect::Errand(errand) => Message::Returned(documents::run(errand, files)),
        Effect::Open(paths, dialect) => {
            let loaded = load(files, || paths.iter().try_for_each(|path| files.table(path, &dialect).map(drop)));
            loaded.unwrap_or(Message::Opened(paths))
        }
        Effect::List(path, is_second) => match list(&path) {
            Ok(folder) => Message::Listed(folder, is_second),
            Err(fault) => Message::Finished(Err(format!("cannot list {path}: {fault}"))),
        },
        Effect::Save(spec, drawing, path, replace) => Message::Finished(save(&spec, drawing, &path, replace, files)),
        Effect::Predict(modelling, dialect, path, replace) => {
            Message::Finished(predict(&modelling, &dialect, &path, replace, files))
        }
        _ => return None,
    })
}

/// Reads files, and returns the message of a failure. A cancel is for this load only.
fn load(files: &Files, read: impl FnOnce() -> Result<(), data::Error>) -> Option<Message> {
    files.progress().reset();
    let outcome = read();
    files.progress().reset();
    outcome.err().map(|fault| Message::Finished(Err(fault.to_string())))
}

/// The files of a folder and then its folders, without the hidden ones. An empty path is the working folder.
fn list(path: &str) -> io::Result<Folder> {
    let folder = Path::new(if path.is_empty() { "." } else { path });
    let entry = |name: String| {
        let inner = Path::new(path).join(&name);
        let size = fs::metadata(&inner).ok().map(|known| (!known.is_dir()).then_some(known.len()))?;
        Some((name, inner.to_str()?.to_owned(), size))
    };
    let names = fs::read_dir(folder)?
        .filter_map(|found| found.ok()?.file_name().into_string().ok())
        .filter(|name| !name.starts_with('.'));
    let mut entries: Vec<_> = names.chain(["..".into()]).filter_map(entry).collect();
    entries.sort_by_key(|(name, _, size)| (size.is_none(), name.to_lowercase()));
    Ok(Folder { path: fs::canonicalize(folder)?.to_string_lossy().into(), entries })
}

fn save(spec: &Spec, drawing: Drawing, path: &str, replace: bool, files: &Files) -> Result<String, String> {
    let subject = spec.build(files, &Budget::default()).map_err(|fault| fault.message)?;
    let layout = if path.ends_with(".npy") { Layout::Npy } else { Layout::Csv };
    let draws =
        Draws::new(subject.dist(), drawing.count as u64, drawing.seed, layout).map_err(|fault| fault.message)?;
    let mut bytes = Vec::new();
    draws.write(&mut bytes).map_err(|fault| fault.to_string())?;
    disk::write(path, &bytes, replace, "save!")?;
    Ok(format!("saved {} draws to {path}", grouped(drawing.count as u64)))
}

fn predict(
    modelling: &Modelling,
    dialect: &Dialect,
    path: &str,
    replace: bool,
    files: &Files,
) -> Result<String, String> {
    let fitted = modelling.fit(dialect, files, &Budget::default()).map_err(|fault| fault.message)?;
    let mut bytes = Vec::new();
    write_predictions(&fitted.model, &mut bytes).map_err(|fault| fault.to_string())?;
    disk::write(path, &bytes, replace, "predict!")?;
    Ok(format!("wrote the predictions to {path}"))
}
