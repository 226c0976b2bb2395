//! Reading and writing lessons, workspaces and exports.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::disk::{decoder, read_text, write};
use super::paths::Folder;
use super::recovery;
use crate::data::{Dialect, printable};
use crate::files::Files;
use crate::lang::suggest;
use crate::lesson::{BUILT_IN, Lesson};
use crate::tui::lessons::{Rehearsal, Rehearsed};
use crate::tui::session::{Errand, Outcome, Replace};
use crate::tui::workspace::{self, Workspace};

/// Whether a file is meant for a workspace, by its name or by how it starts.
pub fn is_workspace(path: &str) -> bool {
    let mut start = Vec::new();
    // A pipe would lose what is read here.
    let file = Path::new(path).is_file().then(|| File::open(path).ok()).flatten();
    file.into_iter().for_each(|file| _ = decoder(file).take(100).read_to_end(&mut start));
    path.ends_with(workspace::ENDING) || start.trim_ascii_start().starts_with(workspace::MARK.as_bytes())
}

/// Reads a workspace and checks its form. Nothing is changed, and no data file is opened yet.
pub fn read_workspace(path: &str) -> Result<Workspace, String> {
    let (text, folder) = (read_text(path)?, Folder::of(path));
    let lines = workspace::lines_of(&text).map_err(|fault| format!("cannot open {path}: {fault}"))?;
    let lines = lines.into_iter().map(|(number, line)| (number, folder.resolved(&line))).collect();
    Ok(Workspace { origin: Some((path.into(), text)), lines })
}

fn rehearsal(path: &str, files: &Arc<Files>, dialect: Dialect) -> Rehearsal {
    let folder = Folder::of(path);
    Rehearsal::new(files.clone(), dialect, move |line| folder.resolved(line))
}

/// Reads the built-in lesson with this name or else the file, and plays it through unseen.
pub fn rehearse(source: &str, files: &Arc<Files>, dialect: Dialect) -> Result<Rehearsed, String> {
    let text = match BUILT_IN.iter().find(|(name, _)| *name == source) {
        Some((_, text)) => text.to_string(),
        None if !Path::new(source).exists() && !source.contains(['.', '/']) => {
            let help = suggest(source, BUILT_IN.iter().map(|(name, _)| *name))
                .unwrap_or("`entroscope lesson` lists them".into());
            return Err(format!("there is no lesson or file called `{}`; {help}", printable(source)));
        }
        None => read_text(source).map_err(|fault| printable(&fault).into_owned())?,
    };
    rehearsal(source, files, dialect).play(source, &text)
}

/// The text of the workspace that is to be written to a path, from whose folder its own paths then count.
pub(super) fn workspace_text(path: &str, lines: &[String]) -> String {
    let folder = Folder::of(path);
    workspace::text_of(&lines.iter().map(|line| folder.recorded(line)).collect::<Vec<_>>())
}

fn save(path: String, lines: &[String], replace: Replace) -> Result<Outcome, String> {
    let text = workspace_text(&path, lines);
    let replace = match replace {
        Replace::Unchanged(known) if Path::new(&path).exists() && read_text(&path).as_ref() != Ok(&known) => {
            return Err(format!("{path} has been changed by something else; `:write! {path}` replaces it"));
        }
        other => other != Replace::Never,
    };
    write(&path, text.as_bytes(), replace, "write!").map(|()| Outcome::Saved(path, text))
}

/// Adds a step to a lesson, in the file's own encoding and line ends, with only the lines that change anything.
fn append(path: &str, title: &str, lines: Vec<String>, files: &Arc<Files>) -> Result<String, String> {
    let exists = Path::new(path).exists();
    let text = if exists { read_text(path)? } else { String::new() };
    let (lesson, mut rehearsal, folder) =
        (Lesson::parse(&text).0, rehearsal(path, files, Dialect::default()), Folder::of(path));
    if !text.trim().is_empty() && (lesson.steps() == 0 && lesson.title.is_empty() || is_workspace(path)) {
        return Err(format!("{path} is not a lesson, and was left as it is"));
    }
    let lines =
        if lesson.steps() == 0 || rehearsal.play(path, &text).is_ok() { rehearsal.needed(lines) } else { lines };
    let (step, name) = (lesson.steps() + 1, Path::new(path).file_stem().unwrap_or_default().to_string_lossy());
    let opening = match text.trim().is_empty() {
        true => format!("# {}\n", printable(&name)),
        false => if text.ends_with(['\n', '\r']) { "" } else { "\n" }.into(),
    };
    let title = if title.is_empty() { format!("Step {step}") } else { printable(title).into() };
    let commands: String = lines.iter().map(|line| format!(":{}\n", folder.recorded(line))).collect();
    let added =
        format!("{opening}\n## {title}\n{commands}").replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" });
    let mut bytes = if exists { fs::read(path).map_err(|fault| format!("{path}: {fault}"))? } else { Vec::new() };
    match Encoding::for_bom(&bytes) {
        Some((own, _)) if own == UTF_16LE => bytes.extend(added.encode_utf16().flat_map(u16::to_le_bytes)),
        Some((own, _)) if own == UTF_16BE => bytes.extend(added.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => bytes.extend(added.bytes()),
    }
    write(path, &bytes, exists, "addstep").map(|()| format!("added step {step} to {path}; write its narration there"))
}

/// Does an errand.
pub(super) fn run(errand: Errand, files: &Arc<Files>) -> Outcome {
    let told = |text: String| Outcome::Told(Ok(text));
    let outcome = match errand {
        Errand::Rehearse(source, dialect) => rehearse(&source, files, dialect)
            .map(|lesson| Outcome::Lesson(lesson.into()))
            .map_err(|mistakes| mistakes.replace('\n', "; ")),
        Errand::Open(path) => read_workspace(&path).map(Outcome::Workspace),
        Errand::Recover(path) => read_workspace(&path).map(|own| Outcome::Workspace(Workspace { origin: None, ..own })),
        Errand::ListKept(folder) => Ok(Outcome::Kept(recovery::described(Path::new(&folder)))),
        Errand::Export(path, text, replace) => {
            write(&path, text.as_bytes(), replace, "export!").map(|()| told(format!("wrote {path}")))
        }
        Errand::Save(path, lines, replace) => save(path, &lines, replace),
        Errand::Append(path, title, lines) => append(&path, &title, lines, files).map(told),
    };
    outcome.unwrap_or_else(|fault| Outcome::Told(Err(fault)))
}
