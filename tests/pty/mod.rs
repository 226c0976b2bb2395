//! The real program in a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_entroscope");

pub struct Session {
    pub master: Box<dyn MasterPty + Send>,
    pub child: Box<dyn Child + Send + Sync>,
    pub terminal: vt100::Parser,
    pub started: Instant,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    _state: tempfile::TempDir,
}

impl Session {
    pub fn start(command: &[&str], columns: u16, rows: u16) -> Self {
        Self::start_with(command, columns, rows, &[])
    }

    /// With some variables set. Unless they say otherwise, unsaved work is kept in a folder that goes with the session.
    pub fn start_with(command: &[&str], columns: u16, rows: u16, variables: &[(&str, &str)]) -> Self {
        let state = tempfile::tempdir().unwrap();
        let pair = native_pty_system().openpty(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
        let mut builder = CommandBuilder::from_argv(command.iter().map(Into::into).collect());
        builder.env("TERM", "xterm-256color");
        builder.env("XDG_STATE_HOME", state.path());
        ["NO_COLOR", "COLORTERM", "RUST_BACKTRACE", "SSH_CONNECTION", "SSH_TTY"]
            .iter()
            .for_each(|name| builder.env_remove(name));
        variables.iter().for_each(|(name, value)| builder.env(name, value));
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send((Instant::now(), bytes[..count].to_vec()));
            }
        });
        let (started, child) = (Instant::now(), pair.slave.spawn_command(builder).unwrap());
        Self {
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            child,
            terminal: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
            started,
            output,
            _state: state,
        }
    }

    pub fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Reads until nothing has come for a while, and returns when each piece came and what it held.
    pub fn drain(&mut self, quiet: Duration) -> Vec<(Instant, Vec<u8>)> {
        let pieces: Vec<_> = std::iter::from_fn(|| self.output.recv_timeout(quiet).ok()).collect();
        pieces.iter().for_each(|(_, bytes)| self.terminal.process(bytes));
        pieces
    }
}
