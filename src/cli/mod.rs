//! The command line. It reads arguments, asks [`crate::analysis`] and prints the report.

mod arguments;
mod explore;
mod failure;
mod reports;
mod sample;

use std::io::{self, Write};
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;
use failure::Failure;

use crate::files::Files;
use crate::lang::{self, Scope, Spec, Subject};
use crate::numeric::Budget;

/// What every command works with.
struct Context {
    files: Files,
    scope: Scope,
    budget: Budget,
}

impl Context {
    fn parse(&self, text: &str) -> Result<Spec, Failure> {
        lang::parse(text, &self.scope).map_err(|fault| Failure::in_text(&fault, text))
    }

    fn evaluate(&self, text: &str) -> Result<(Spec, Subject), Failure> {
        lang::evaluate(text, &self.scope, &self.files, &self.budget).map_err(|fault| Failure::in_text(&fault, text))
    }
}

/// Runs the program on the process's arguments.
pub fn run() -> color_eyre::Result<ExitCode> {
    let arguments = Arguments::parse();
    let context = Context {
        files: Files::new(),
        scope: Scope { dialect: arguments.files.dialect(), ..Scope::default() },
        budget: Budget::default(),
    };
    let outcome = match arguments.command {
        Some(Command::Measure(command)) => reports::measure(&command, &context),
        Some(Command::Compare(command)) => reports::compare(&command, &context),
        Some(Command::Sweep(command)) => reports::sweep(&command, &context),
        Some(Command::Sample(command)) => sample::run(&command, &context),
        Some(Command::Families) => reports::families(),
        None => explore::run(&arguments.inputs, context),
    };
    match outcome {
        Ok(()) => Ok(ExitCode::SUCCESS),
        Err(Failure::Output(fault)) if fault.kind() == io::ErrorKind::BrokenPipe => Ok(ExitCode::SUCCESS),
        Err(failure) => {
            // There is nobody left to tell if standard error is closed too.
            let _ = writeln!(io::stderr(), "error: {failure}");
            Ok(failure.status())
        }
    }
}
