//! Why data could not be read.

use std::{fmt, io};

use super::wording::{printable, quoted};

/// A refusal that names the file and, where there is one, the line at fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    origin: Option<Origin>,
    line: Option<u64>,
    message: String,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cause {
    Input,
    Cell,
    Cancelled,
}

/// A file as messages name it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Origin {
    path: String,
    /// `line` in a text file, `row` in a binary one.
    pub unit: &'static str,
}

impl Origin {
    pub fn new(path: &str) -> Self {
        let path = if path == "-" { "standard input".to_owned() } else { printable(path).into_owned() };
        Origin { path, unit: "line" }
    }
}

impl Error {
    /// An error with this message, in which any text from the user has been through [`printable`].
    pub fn new(message: impl Into<String>) -> Self {
        Error(Box::new(Details { origin: None, line: None, message: message.into(), cause: Cause::Input }))
    }

    /// The error of a load that the user stopped.
    pub(crate) fn cancelled() -> Self {
        let mut error = Error::new("loading was cancelled");
        error.0.cause = Cause::Cancelled;
        error
    }

    /// Whether the user stopped the load, and nothing is known to be wrong with the file.
    pub fn is_cancelled(&self) -> bool {
        self.0.cause == Cause::Cancelled
    }

    /// Names the file at fault, unless one is named already.
    pub(crate) fn in_file(self, path: &str) -> Self {
        self.within(&Origin::new(path))
    }

    /// A cell that does not suit the way its column is being read.
    pub(super) fn cell(column: &str, complaint: &str) -> Self {
        let mut error = Error::new(format!("column {} {complaint}", quoted(column)));
        error.0.cause = Cause::Cell;
        error
    }

    pub(super) fn is_about_a_cell(&self) -> bool {
        self.0.cause == Cause::Cell
    }

    pub(super) fn at(mut self, line: u64) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    pub(super) fn within(mut self, origin: &Origin) -> Self {
        self.0.origin.get_or_insert_with(|| origin.clone());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.origin, self.0.line) {
            (Some(origin), Some(line)) => write!(f, "{}, {} {line}: ", origin.path, origin.unit)?,
            (Some(origin), None) => write!(f, "{}: ", origin.path)?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error
            .downcast()
            .unwrap_or_else(|error| Error::new(format!("cannot be read: {}", printable(&error.to_string()))))
    }
}
