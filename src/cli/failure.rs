//! Why a command did not give its result.

use std::process::ExitCode;
use std::{fmt, io};

use crate::data::{self, printable};
use crate::dist::Invalid;
use crate::lang::Diagnostic;

pub enum Failure {
    /// The input is wrong or past a limit. The text is safe to print.
    Input(String),
    /// The result could not be written.
    Output(io::Error),
    /// Anything else.
    Other(String),
}

impl Failure {
    pub fn in_text(fault: &Diagnostic, text: &str) -> Self {
        Self::Input(fault.render(text))
    }

    pub fn status(&self) -> ExitCode {
        ExitCode::from(if matches!(self, Self::Input(_)) { 2 } else { 1 })
    }
}

impl From<Invalid> for Failure {
    fn from(fault: Invalid) -> Self {
        Self::Input(printable(&fault.message).into())
    }
}

impl From<data::Error> for Failure {
    fn from(fault: data::Error) -> Self {
        Invalid::from(fault).into()
    }
}

impl From<io::Error> for Failure {
    fn from(fault: io::Error) -> Self {
        Self::Output(fault)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(text) | Self::Other(text) => f.write_str(text),
            Self::Output(fault) => write!(f, "cannot write the result: {fault}"),
        }
    }
}
