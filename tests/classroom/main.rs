//! Lessons, presenting, plain terminals, workspaces and exports, on the explorer without a terminal.

mod exports;
mod lessons;
mod looks;
mod monkey;
#[path = "../program/mod.rs"]
#[allow(dead_code)]
mod program;
mod workspaces;

use entroscope::files::Files;
use entroscope::tui::{Headless, Message, Start};
use tempfile::TempDir;

fn app() -> Headless {
    Headless::new(Start::default(), Files::new(), 80, 24)
}

/// An explorer on which these `:` lines have been typed.
#[track_caller]
fn after(lines: &[&str]) -> Headless {
    let mut app = app();
    for line in lines {
        assert_eq!(app.run(line), Ok(()), "{line}");
    }
    app
}

fn typed<'a>(app: &'a mut Headless, line: &str) -> &'a mut Headless {
    app.press(":").enter(line)
}

fn run_out_animations(app: &mut Headless) -> &mut Headless {
    while app.model.is_animated() {
        app.send(Message::Tick);
    }
    app
}

/// Whether some words are on the screen, though a line may break between them.
fn shows(app: &Headless, text: &str) -> bool {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    squeezed(&app.screen()).contains(&squeezed(text))
}

#[track_caller]
fn assert_shows(app: &Headless, text: &str) {
    assert!(shows(app, text), "no `{text}` in\n{}", app.screen());
}

/// A scratch folder.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().canonicalize().unwrap().join(name).to_str().unwrap().into()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn count(&self) -> usize {
        std::fs::read_dir(self.0.path()).unwrap().count()
    }
}

/// A text as editors on other systems save it.
fn as_people_save(text: &str) -> [Vec<u8>; 5] {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.replace('\n', " \t\n").into(),
        text.trim_end().replace('\n', "\r").into(),
    ]
}
