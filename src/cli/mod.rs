//! The command line. It reads arguments, asks [`crate::analysis`] and prints the report.

mod arguments;
mod explore;
mod failure;
mod learning;
mod linked;
mod multi;
mod output;
mod progress;
mod reference;
mod reports;
mod sample;
mod tables;

use std::cell::Cell;
use std::io::{self, Write};
use std::panic;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use arguments::{Arguments, Command};
use clap::Parser;
use failure::Failure;
use progress::Bar;

use crate::data;
use crate::files::Files;
use crate::lang::{self, Scope, Spec, Subject};
use crate::numeric::Budget;

/// What every command works with.
struct Context {
    files: Arc<Files>,
    scope: Scope,
    budget: Budget,
    progress: Cell<Option<Bar>>,
}

impl Context {
    /// The text as an expression. A file's name that reads as none, having no extension, names that file.
    fn expression(&self, text: &str) -> String {
        if lang::parse(text, &self.scope).is_err() && Path::new(text).is_file() {
            format!("data({})", lang::quoted(text))
        } else {
            text.into()
        }
    }

    fn parse(&self, text: &str) -> Result<Spec, Failure> {
        lang::parse(&self.expression(text), &self.scope).map_err(|fault| Failure::in_text(&fault, text))
    }

    fn evaluate(&self, text: &str) -> Result<(Spec, Subject), Failure> {
        lang::evaluate(&self.expression(text), &self.scope, self.files.as_ref(), &self.budget)
            .map_err(|fault| Failure::in_text(&fault, text))
    }

    /// Clears the progress bar, before anything else is written.
    fn hide_progress(&self) {
        self.progress.take();
    }
}

/// Runs the program on the process's arguments.
pub fn run() -> color_eyre::Result<ExitCode> {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !data::is_guarded() {
            report(info)
        }
    }));
    let (arguments, files) = (Arguments::parse(), Arc::new(Files::new()));
    let (scope, progress) =
        (Scope { dialect: arguments.files.dialect(), ..Scope::default() }, Some(Bar::start(files.progress())).into());
    let context = Context { files, scope, budget: Budget::default(), progress };
    let outcome = match arguments.command {
        Some(Command::Measure(command)) => reports::measure(&command, &context),
        Some(Command::Compare(command)) => reports::compare(&command, &context),
        Some(Command::Sweep(command)) => reports::sweep(&command, &context),
        Some(Command::Sample(command)) => sample::run(&command, &context),
        Some(Command::Fit(command)) => tables::fit(&command, &context),
        Some(Command::Drift(command)) => tables::drift(&command, &context),
        Some(Command::Learning(command)) => command.run(&context),
        Some(Command::Completions { shell }) => reference::completions(shell),
        Some(Command::Man { folder }) => reference::man(folder.as_deref()),
        Some(Command::Families) => reference::families(),
        Some(Command::Lesson(command)) => command.run(&context),
        None => explore::run(&arguments.inputs, &arguments.screen, &context),
    };
    context.hide_progress();
    match outcome {
        Ok(()) => Ok(ExitCode::SUCCESS),
        Err(Failure::Output(fault)) if fault.kind() == io::ErrorKind::BrokenPipe => Ok(ExitCode::SUCCESS),
        Err(Failure::Drift) => Ok(Failure::Drift.status()),
        Err(failure) => {
            // There is nobody left to tell if standard error is closed too.
            let _ = writeln!(io::stderr(), "error: {failure}");
            Ok(failure.status())
        }
    }
}
