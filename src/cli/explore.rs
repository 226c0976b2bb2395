//! Opening the explorer.

use std::io::{self, IsTerminal};

use super::{Context, Failure};
use crate::tui::{self, Start};

const NO_TERMINAL: &str = "the explorer needs a terminal. Without one, use these commands:
  entroscope measure 'normal(0, 1)'
  entroscope compare 'normal(0, 1)' 'cauchy(0, 1)'
  entroscope sample 'gamma(2, 1)' -n 1000";

pub fn run(inputs: &[String], context: Context) -> Result<(), Failure> {
    let specs = inputs.iter().map(|text| Ok(context.evaluate(text)?.0)).collect::<Result<_, Failure>>()?;
    if !io::stdout().is_terminal() {
        return Err(Failure::Other(NO_TERMINAL.into()));
    }
    tui::run(Start { specs, dialect: context.scope.dialect }, context.files.into())
        .map_err(|fault| Failure::Other(format!("the terminal failed: {fault}")))
}
