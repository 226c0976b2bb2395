//! Bytes that can be read more than once.

use std::io::{self, BufReader, Read};
use std::sync::Arc;

use flate2::bufread::MultiGzDecoder;

/// The bytes of one file. Readers make several passes and binary formats jump about, hence offsets and not a stream.
pub trait Source: Send + Sync {
    /// The number of bytes.
    fn size(&self) -> u64;

    /// Copies bytes from `offset` on into `buffer` and says how many: 0 only at the end.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize>;
}

impl Source for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        (&self[offset.min(self.size()) as usize..]).read(buffer)
    }
}

/// A position in a [`Source`], from which it reads as a stream.
#[derive(Clone)]
pub(super) struct Cursor {
    source: Arc<dyn Source>,
    pub offset: u64,
}

impl Cursor {
    pub fn new(source: Arc<dyn Source>) -> Self {
        Cursor { source, offset: 0 }
    }

    pub fn size(&self) -> u64 {
        self.source.size()
    }

    pub fn at(&self, offset: u64) -> Self {
        Cursor { offset, ..self.clone() }
    }

    /// Exactly `length` bytes. The length is checked first because it may come from a damaged file.
    pub fn bytes(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        if offset.saturating_add(length as u64) > self.size() {
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "the file is cut short"));
        }
        let mut bytes = vec![0; length];
        self.at(offset).read_exact(&mut bytes)?;
        Ok(bytes)
    }

    pub fn is_gzip(&self) -> io::Result<bool> {
        Ok(self.size() >= 2 && self.bytes(0, 2)? == [0x1f, 0x8b])
    }

    /// The whole content, inflated if it is gzip.
    pub fn content(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(if self.is_gzip()? {
            Box::new(MultiGzDecoder::new(BufReader::with_capacity(1 << 16, self.at(0))))
        } else {
            Box::new(self.at(0))
        })
    }
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read_at(self.offset, buffer)?;
        self.offset += length as u64;
        Ok(length)
    }
}
