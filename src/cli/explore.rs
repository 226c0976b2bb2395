//! Opening the explorer, on its own or with a lesson.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::arguments::within;
use super::{Context, Failure};
use crate::data::{Part, printable};
use crate::dist::family::Domain;
use crate::examples::EXAMPLES;
use crate::lang::Spec;
use crate::lesson::{self, BUILT_IN};
use crate::tui::{self, Keeping, Pace, Start, Theme};

const NO_TERMINAL: &str = "the explorer needs a terminal. Without one, use these commands:
  entroscope measure 'normal(0, 1)'
  entroscope compare 'normal(0, 1)' 'cauchy(0, 1)'
  entroscope sample 'gamma(2, 1)' -n 1000
  entroscope lesson entropy --print";

#[derive(Args)]
#[command(next_help_heading = "The explorer")]
pub struct ScreenFlags {
    /// Large digits, thick strokes, and keys shown as they are pressed
    #[arg(long)]
    present: bool,
    /// The colours [default: what the terminal announces]
    #[arg(long, value_parser = PossibleValuesParser::new(Theme::NAMED.map(|(_, name, _)| name)))]
    theme: Option<String>,
    /// Draw without braille or box lines
    #[arg(long)]
    ascii: bool,
    /// Start by running this line of the explorer's `:` prompt; it may be repeated
    #[arg(long = "do", value_name = "COMMAND")]
    lines: Vec<String>,
    /// Send at most so many kilobytes a second, or with 0 any number [default: 12 over SSH]
    #[arg(long, value_name = "KB", value_parser = within(Domain::NonNegative))]
    pace: Option<f64>,
    /// Do not keep unsaved work for the next start
    #[arg(long)]
    no_recovery: bool,
}

#[derive(Args)]
pub struct Lesson {
    /// A built-in lesson, or your own file. Without one, the built-in lessons are listed
    #[arg(value_name = "NAME|FILE")]
    source: Option<String>,
    /// Check it and print it as a Markdown handout
    #[arg(long, requires = "source")]
    print: bool,
    #[command(flatten)]
    screen: ScreenFlags,
}

impl ScreenFlags {
    fn open(&self, start: Start, context: &Context) -> Result<(), Failure> {
        tui::check(&self.lines).map_err(Failure::Input)?;
        if !io::stdout().is_terminal() {
            return Err(Failure::Other(NO_TERMINAL.into()));
        }
        let variable = |name: &str| std::env::var(name).unwrap_or_default();
        let switches = [(self.present, "present on"), (self.ascii || Theme::is_plain(&variable("TERM")), "ascii on")]
            .into_iter()
            .filter(|(is_on, _)| *is_on);
        let start = Start {
            dialect: context.scope.dialect.clone(),
            looks: switches
                .map(|(_, line)| line.into())
                .chain(self.theme.iter().map(|name| format!("theme {name}")))
                .collect(),
            lines: [&start.lines[..], &self.lines].concat(),
            keeping: if self.no_recovery { Keeping::default() } else { Keeping::announced(variable) },
            ..start
        };
        context.hide_progress();
        tui::run(start, context.files.clone(), Pace::announced(self.pace, variable))
            .map_err(|fault| Failure::Other(format!("the terminal failed: {fault}")))
    }
}

impl Lesson {
    pub(super) fn run(&self, context: &Context) -> Result<(), Failure> {
        let Some(source) = &self.source else {
            let width = BUILT_IN.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
            let line = |(name, text): &(&str, &str)| {
                writeln!(io::stdout(), "{name:width$}  {}", lesson::Lesson::parse(text).0.title)
            };
            return Ok(BUILT_IN.iter().try_for_each(line)?);
        };
        let lesson = tui::rehearse(source, &context.files, context.scope.dialect.clone()).map_err(Failure::Input)?;
        if self.print {
            context.hide_progress();
            return Ok(io::stdout().write_all(lesson.handout().as_bytes())?);
        }
        self.screen.open(Start { lesson: Some(lesson.into()), ..Start::default() }, context)
    }
}

pub fn run(inputs: &[String], flags: &ScreenFlags, context: &Context) -> Result<(), Failure> {
    let is_file = |text: &String| matches!(context.parse(text), Ok(Spec::Data(query)) if query.path == *text && query.part == Part::Column(None));
    let mut start = Start { offers_tour: inputs.is_empty() && flags.lines.is_empty(), ..Start::default() };
    if let [only] = inputs
        && tui::is_workspace(only)
    {
        start.workspace = Some(tui::read_workspace(only).map_err(|fault| Failure::Input(printable(&fault).into()))?);
    } else if let [only] = inputs
        && let Some(spec) = context.linked(only)?
    {
        // It is built here too, so that a mistake is refused before the terminal is taken.
        crate::analysis::linked::measure(&spec, Some(&[]), context.files.as_ref(), &context.budget)?;
        start.linked = Some(spec);
    } else if let Some(first) = inputs.first()
        && context.several(first)?.is_some_and(|(_, built)| built.single.is_none())
    {
        start.lines =
            ["multi", "against"].iter().zip(inputs).map(|(command, text)| format!("{command} {text}")).collect();
        tui::check(&start.lines).map_err(Failure::Input)?;
    } else if inputs.iter().all(is_file) {
        // They are read inside the explorer, where that can be watched and stopped.
        let is_there = |path: &&String| {
            *path == "-" || Path::new(path).exists() || EXAMPLES.iter().any(|example| example.path == *path)
        };
        if let Some(path) = inputs.iter().find(|path| !is_there(path)) {
            return Err(Failure::Input(format!("{}: no such file", printable(path))));
        }
        start.paths = inputs.to_vec();
    } else {
        start.specs = inputs.iter().map(|text| Ok(context.evaluate(text)?.0)).collect::<Result<_, Failure>>()?;
    }
    flags.open(start, context)
}
