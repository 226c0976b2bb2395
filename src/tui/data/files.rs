//! The list to pick a file from.

use crate::examples::EXAMPLES;
use crate::numeric::decimal::grouped;
use crate::tui::action::{Action, Browse};
use crate::tui::message::Folder;
use crate::tui::overlay::{Choice, Overlay};

/// A folder's files and folders, then the built-in examples. The file picked is opened, or compared with the open one.
pub fn file_picker(folder: &Folder, is_second: bool) -> Overlay {
    let open =
        |path: String| Action::Data(if is_second { Browse::Against(path) } else { Browse::Open(vec![path], None) });
    let entries = folder.entries.iter().map(|(name, path, size)| match size {
        Some(size) => Choice::new(name, format!("{} bytes", grouped(*size)), open(path.clone())),
        None => Choice::new(format!("{name}/"), "folder", Action::Data(Browse::Pick(path.clone(), is_second))),
    });
    let examples = EXAMPLES
        .iter()
        .map(|example| Choice::new(example.path, format!("example: {}", example.summary), open(example.path.into())));
    let title = format!(
        "{} {}",
        if is_second { "Compare with a file in" } else { "Open a file in" },
        crate::data::printable(&folder.path)
    );
    Overlay::picker(&title, entries.chain(examples).collect(), 0)
}
