//! The `sample` command.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use super::arguments::{Format, Sample};
use super::{Context, Failure};
use crate::analysis::keys::TO_SOURCE;
use crate::analysis::{Keyed, Measuring};
use crate::data::printable;
use crate::export::{Draws, Layout};
use crate::info::{Options, Pair};
use crate::lang::{MultiSpec, Spec, Subject};
use crate::report::{Entry, Report};

pub fn run(command: &Sample, context: &Context) -> Result<(), Failure> {
    let seed = command.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    if let Some(spec) = context.linked(&command.distribution)? {
        return super::linked::sample(&spec, seed, command, context);
    }
    if let Some(named) = context.several(&command.distribution)?
        && (named.1.single.is_none() || matches!(named.0, MultiSpec::Family(..)))
    {
        return super::multi::sample(&named, seed, command, context);
    }
    let (spec, subject) = context.evaluate(&command.distribution)?;
    if command.summary {
        return write_summary(&summary(command, &spec, &subject, seed, context)?, command, context);
    }
    let draws = Draws::new(subject.dist(), command.n as u64, seed, layout_of(command, &spec)?)?;
    announce(subject.notes.iter().chain(&draws.note()), seed, command, context)?;
    Ok(draws.write(&mut destination(command)?)?)
}

pub fn write_summary(report: &Report, command: &Sample, context: &Context) -> Result<(), Failure> {
    context.hide_progress();
    Ok(destination(command)?.write_all(command.output.render(report).as_bytes())?)
}

pub fn layout_of(command: &Sample, spec: &impl ToString) -> Result<Layout, Failure> {
    match format_of(command) {
        _ if command.output.json => Ok(Layout::Json(spec.to_string())),
        Format::Npy => Ok(Layout::Npy),
        Format::Csv => Ok(Layout::Csv),
        Format::Text => Err(Failure::Input("--format text is for a chain, markov(…)".into())),
    }
}

/// Writes some notes, and the seed if it was not chosen, to standard error ahead of the draws.
pub fn announce<'a>(
    notes: impl IntoIterator<Item = &'a String>,
    seed: u64,
    command: &Sample,
    context: &Context,
) -> io::Result<()> {
    if command.file.is_none() {
        context.hide_progress();
    }
    let chosen = command.seed.is_none().then(|| format!("--seed {seed} repeats these draws"));
    notes.into_iter().cloned().chain(chosen).try_for_each(|note| writeln!(io::stderr(), "note: {}", printable(&note)))
}

pub fn format_of(command: &Sample) -> Format {
    let named_npy = command.file.iter().any(|path| path.extension().is_some_and(|extension| extension == "npy"));
    command.format.unwrap_or(if named_npy { Format::Npy } else { Format::Csv })
}

pub fn destination(command: &Sample) -> Result<Box<dyn Write + Send>, Failure> {
    let Some(path) = &command.file else { return Ok(Box::new(io::stdout())) };
    let named =
        |fault: io::Error| Failure::Other(format!("cannot write {}: {fault}", printable(&path.to_string_lossy())));
    Ok(Box::new(File::create(path).map_err(named)?))
}

/// The measures of the draws as data, and how far they are from their source.
fn summary(command: &Sample, spec: &Spec, source: &Subject, seed: u64, context: &Context) -> Result<Report, Failure> {
    let (draws, options) = (source.sampled(command.n as usize, seed, &context.budget)?, Options::default());
    let only = command.output.only.as_ref();
    let others: Option<Vec<String>> =
        only.map(|keys| keys.iter().filter(|key| *key != TO_SOURCE.key).cloned().collect());
    let mut values = Measuring::new(&draws, draws.kind(), &options, &context.budget).entries(others.as_deref())?;
    if only.map_or(source.dist().labels.is_none(), |keys| keys.iter().any(|key| key == TO_SOURCE.key)) {
        values.push(Entry::new(&TO_SOURCE, Pair::new(draws.dist(), source.dist(), &context.budget).ks()));
    }
    let facts = vec![("p", spec.to_string()), ("kind", draws.kind().to_string()), ("seed", seed.to_string())];
    Ok(Report { facts, values, notes: source.notes.clone(), ..Report::default() })
}
