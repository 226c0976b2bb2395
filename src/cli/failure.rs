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
    /// `drift --check` found drift, which its report has said.
    Drift,
    /// Anything else.
    Other(String),
}

impl Failure {
    pub fn in_text(fault: &Diagnostic, text: &str) -> Self {
        Self::Input(fault.render(text))
    }

    /// A mistake in the value of a flag, such as `--where`.
    pub fn in_flag(flag: &str, fault: &Diagnostic, text: &str) -> Self {
        Self::Input(format!("{flag}: {}", fault.render(text)))
    }

    pub fn status(&self) -> ExitCode {
        ExitCode::from(match self {
            Self::Input(_) => 2,
            Self::Drift => 3,
            Self::Output(_) | Self::Other(_) => 1,
        })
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
            Self::Drift => f.write_str("some columns drifted"),
            Self::Output(fault) => write!(f, "cannot write the result: {fault}"),
        }
    }
}
