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
use crate::lang::{Spec, Subject};
use crate::report::{Entry, Report};

pub fn run(command: &Sample, context: &Context) -> Result<(), Failure> {
    let seed = command.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    if let Some(spec) = context.linked(&command.distribution)? {
        return super::linked::sample(&spec, seed, command, context);
    }
    let (spec, subject) = context.evaluate(&command.distribution)?;
    if command.summary {
        let text = command.output.render(&summary(command, &spec, &subject, seed, context)?);
        context.hide_progress();
        return Ok(destination(command)?.write_all(text.as_bytes())?);
    }
    let layout = match format_of(command) {
        _ if command.output.json => Layout::Json(spec.to_string()),
        Format::Npy => Layout::Npy,
        Format::Csv => Layout::Csv,
        Format::Text => return Err(Failure::Input("--format text is for a chain, markov(…)".into())),
    };
    let draws = Draws::new(subject.dist(), command.n as u64, seed, layout)?;
    if command.file.is_none() {
        context.hide_progress();
    }
    let chosen = command.seed.is_none().then(|| format!("--seed {seed} repeats these draws"));
    for note in subject.notes.iter().chain(&chosen).chain(&draws.note()) {
        writeln!(io::stderr(), "note: {}", printable(note))?;
    }
    Ok(draws.write(&mut destination(command)?)?)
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
