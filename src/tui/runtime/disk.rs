//! Reading a text file whatever its encoding, and writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The most bytes of a lesson or a workspace.
const MOST_BYTES: u64 = 16 << 20;

pub(super) fn decoder(file: File) -> impl Read {
    DecodeReaderBytesBuilder::new().bom_override(true).utf8_passthru(true).strip_bom(true).build(file)
}

pub(super) fn read_text(path: &str) -> Result<String, String> {
    let read = || {
        if fs::metadata(path)?.is_dir() {
            return Err(io::Error::other("it is a folder"));
        }
        let mut bytes = Vec::new();
        decoder(File::open(path)?).take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(io::Error::other(format!("it is past the limit of {} MB", MOST_BYTES >> 20)));
        }
        let text = String::from_utf8_lossy(&bytes);
        let fault = std::str::from_utf8(&bytes).err().map(|fault| fault.valid_up_to()).or(text.find('\0'));
        match fault.map(|at| 1 + text[..at].matches('\n').count()) {
            Some(line) => {
                Err(io::Error::other(format!("line {line} is damaged, or is not UTF-8 text; save it as UTF-8")))
            }
            None => Ok(text.into_owned()),
        }
    };
    read().map_err(|fault| {
        if fault.kind() == ErrorKind::NotFound { format!("{path}: no such file") } else { format!("{path}: {fault}") }
    })
}

/// Writes a whole file or nothing. A new one is as private as `mode` and the umask make it.
pub(super) fn write_atomically(path: &Path, bytes: &[u8], replace: bool, mode: u32) -> io::Result<()> {
    // A link is written through, and a file that is replaced keeps its permissions.
    let target: PathBuf = fs::canonicalize(path).unwrap_or(path.into());
    let existing = fs::metadata(&target).ok();
    match &existing {
        Some(_) if !replace => return Err(ErrorKind::AlreadyExists.into()),
        Some(own) if !own.is_file() => return Err(io::Error::other("it is not a plain file")),
        Some(own) if own.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        _ => {}
    }
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // The error's own text would name the temporary file.
    let mut file = builder.tempfile_in(folder).map_err(|fault| io::Error::from(fault.kind()))?;
    existing.map_or(Ok(()), |own| file.as_file().set_permissions(own.permissions()))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    if replace { file.persist(&target) } else { file.persist_noclobber(&target) }.map(drop).map_err(|fault| fault.error)
}

/// Writes a user's file. `forced` is the command that would replace one that exists.
pub(super) fn write(path: &str, bytes: &[u8], replace: bool, forced: &str) -> Result<(), String> {
    write_atomically(Path::new(path), bytes, replace, 0o666).map_err(|fault| match fault.kind() {
        ErrorKind::AlreadyExists => format!("{path} exists; `:{forced} {path}` replaces it"),
        ErrorKind::NotFound => format!("cannot write {path}: there is no such folder"),
        _ => format!("cannot write {path}: {fault}"),
    })
}
