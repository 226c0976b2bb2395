//! Opening the explorer.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::{Context, Failure};
use crate::data::{Part, printable};
use crate::examples::EXAMPLES;
use crate::lang::Spec;
use crate::tui::{self, Start};

const NO_TERMINAL: &str = "the explorer needs a terminal. Without one, use these commands:
  entroscope measure 'normal(0, 1)'
  entroscope compare 'normal(0, 1)' 'cauchy(0, 1)'
  entroscope sample 'gamma(2, 1)' -n 1000";

pub fn run(inputs: &[String], context: &Context) -> Result<(), Failure> {
    let is_file = |text: &String| matches!(context.parse(text), Ok(Spec::Data(query)) if query.path == *text && query.part == Part::Column(None));
    let mut start = Start { dialect: context.scope.dialect.clone(), ..Start::default() };
    if let [only] = inputs
        && let Some(spec) = context.linked(only)?
    {
        // It is built here too, so that a mistake is refused before the terminal is taken.
        crate::analysis::linked::measure(&spec, Some(&[]), context.files.as_ref(), &context.budget)?;
        start.linked = Some(spec);
    } else if inputs.iter().all(is_file) {
        // They are read inside the explorer, where that can be watched and stopped.
        let is_there = |path: &&String| {
            *path == "-" || Path::new(path).exists() || EXAMPLES.iter().any(|example| example.path == *path)
        };
        inputs
            .iter()
            .find(|path| !is_there(path))
            .map_or(Ok(()), |path| Err(Failure::Input(format!("{}: no such file", printable(path)))))?;
        start.paths = inputs.to_vec();
    } else {
        start.specs = inputs.iter().map(|text| Ok(context.evaluate(text)?.0)).collect::<Result<_, Failure>>()?;
    }
    if !io::stdout().is_terminal() {
        return Err(Failure::Other(NO_TERMINAL.into()));
    }
    context.hide_progress();
    tui::run(start, context.files.clone()).map_err(|fault| Failure::Other(format!("the terminal failed: {fault}")))
}
