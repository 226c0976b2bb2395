//! Paths in a lesson or a workspace count from its own folder, and those in the explorer from the working folder.

use std::path::{Path, PathBuf};

use crate::lang::quoted;
use crate::tui::argument::string;

/// What a path follows when it is no part of an expression.
const BEFORE_PATH: [&str; 7] = ["open", "drift", "near", "lesson", "=", "--labels", "--against"];

/// A line with each name that may be a path replaced by what `moved` makes of it.
fn rewritten(line: &str, moved: impl Fn(&Path) -> Option<PathBuf>) -> String {
    let (mut done, mut rest) = (String::new(), line);
    while let Some(first) = rest.chars().next() {
        let before = done.trim_end();
        let starts_argument =
            done.ends_with(' ') && before.rsplit(' ').next().is_some_and(|word| BEFORE_PATH.contains(&word));
        let is_second_file = line.starts_with("open ") && before.ends_with(',');
        let bare = || {
            let starts =
                [rest].into_iter().chain([':', ' '].into_iter().filter_map(|end| Some(rest.split_once(end)?.0)));
            starts.take_while(|_| starts_argument).find(|own| moved(Path::new(own)).is_some())
        };
        let text_of = |path: &str| moved(Path::new(path))?.to_str().map(String::from);
        let (piece, after) = match (string(rest), bare()) {
            (Some((text, after)), _) => {
                let other =
                    (starts_argument || is_second_file || before.ends_with('(')).then(|| text_of(&text)).flatten();
                (other.map_or(rest[..rest.len() - after.len()].into(), |path| quoted(&path)), after)
            }
            (_, Some(path)) => {
                let other = text_of(path).unwrap_or(path.into());
                (if before.ends_with('=') { other } else { quoted(&other) }, &rest[path.len()..])
            }
            _ => (first.into(), &rest[first.len_utf8()..]),
        };
        done += &piece;
        rest = after;
    }
    done
}

/// The folder of a lesson or a workspace.
pub struct Folder {
    own: PathBuf,
    working: PathBuf,
}

impl Folder {
    /// The folder that a file is in, or is to be in.
    pub fn of(file: &str) -> Self {
        let working = Path::new(".").canonicalize().unwrap_or_default();
        let own = working.join(Path::new(file).parent().unwrap_or(Path::new("")));
        Self { own: own.canonicalize().unwrap_or(own), working }
    }

    /// Names a file from one folder as it is known from another: by its whole path, unless it lies within.
    fn moved(line: &str, from: &Path, to: &Path) -> String {
        if from == to {
            return line.into();
        }
        let is_built_in = crate::lesson::BUILT_IN.iter().any(|(name, _)| line.strip_prefix("lesson ") == Some(name));
        rewritten(line, |path| {
            let whole = Some(from.join(path)).filter(|whole| whole.is_file() && !is_built_in)?;
            Some(whole.strip_prefix(to).map_or(whole.clone(), Path::to_owned))
        })
    }

    /// A line of the file, for the explorer.
    pub fn resolved(&self, line: &str) -> String {
        Self::moved(line, &self.own, &self.working)
    }

    /// A line of the explorer's, for the file.
    pub fn recorded(&self, line: &str) -> String {
        Self::moved(line, &self.working, &self.own)
    }
}
