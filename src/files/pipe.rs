//! Keeping a copy of input that can be read only once.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};

use tempfile::SpooledTempFile;

use super::Progress;
use crate::data::Error;

/// How much of a pipe is kept in memory before it moves to an unnamed temporary file.
const PIPE_IN_MEMORY: usize = 1 << 25;

pub struct Pipe {
    reader: Box<dyn Read + Send>,
    pub copy: SpooledTempFile,
    pub size: u64,
}

impl Pipe {
    pub fn open(path: &str) -> Result<Self, Error> {
        let reader: Box<dyn Read + Send> = match path {
            "-" if io::stdin().is_terminal() => {
                return Err(Error::new("is the terminal; pipe the data in, or name a file"));
            }
            "-" => Box::new(io::stdin()),
            _ => Box::new(File::open(path)?),
        };
        Ok(Pipe { reader, copy: SpooledTempFile::new(PIPE_IN_MEMORY), size: 0 })
    }

    pub fn drain(&mut self, progress: &Progress) -> io::Result<()> {
        let mut buffer = vec![0; 1 << 16];
        loop {
            progress.report(self.size, 0)?;
            match self.reader.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Ok(length) => {
                    // The copy has a gap if this fails, so nothing after it may pass for data.
                    self.copy.write_all(&buffer[..length]).inspect_err(|_| self.reader = Box::new(Lost))?;
                    self.size += length as u64;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }
}

/// The rest of a pipe that could not be copied.
struct Lost;

impl Read for Lost {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("part of it could not be kept in the temporary folder"))
    }
}
