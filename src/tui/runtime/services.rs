//! The effects that read or write files.

use std::fs::OpenOptions;
use std::io::ErrorKind;

use crate::analysis::explore::Drawing;
use crate::export::{Draws, Layout};
use crate::files::Files;
use crate::lang::Spec;
use crate::numeric::Budget;
use crate::numeric::decimal::grouped;
use crate::tui::{Effect, Message};

/// Does such an effect, and returns what came of it.
pub fn perform(effect: Effect, files: &Files) -> Option<Message> {
    Some(match effect {
        Effect::Load(side, spec) => {
            files.progress().reset();
            let loaded = spec.load(files);
            // A cancel is for this load only.
            files.progress().reset();
            loaded.map_or_else(|fault| Message::Finished(Err(fault.to_string())), |()| Message::Loaded(side, spec))
        }
        Effect::Save(spec, drawing, path, replace) => Message::Finished(save(&spec, drawing, &path, replace, files)),
        _ => return None,
    })
}

fn save(spec: &Spec, drawing: Drawing, path: &str, replace: bool, files: &Files) -> Result<String, String> {
    let subject = spec.build(files, &Budget::default()).map_err(|fault| fault.message)?;
    let layout = if path.ends_with(".npy") { Layout::Npy } else { Layout::Csv };
    let draws =
        Draws::new(subject.dist(), drawing.count as u64, drawing.seed, layout).map_err(|fault| fault.message)?;
    let file = OpenOptions::new().write(true).create(true).truncate(true).create_new(!replace).open(path);
    match file.and_then(|mut file| draws.write(&mut file)) {
        Ok(()) => Ok(format!("saved {} draws to {path}", grouped(drawing.count as u64))),
        Err(fault) if fault.kind() == ErrorKind::AlreadyExists => {
            Err(format!("{path} exists; `:save! {path}` replaces it"))
        }
        Err(fault) => Err(format!("cannot write {path}: {fault}")),
    }
}
