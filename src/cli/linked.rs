//! `measure`, `compare` and `sample` of joints and chains.

use std::io::{BufWriter, Write};

use super::arguments::{Compare, Format, Measure, Sample};
use super::sample::{announce, destination, format_of, write_summary};
use super::{Context, Failure};
use crate::analysis::linked::{self, Stream};
use crate::data::printable;
use crate::export::{Layout, csv_field, npy_header, npy_number};
use crate::info::Margin;
use crate::lang::{self, Linked};
use crate::report::Report;

impl Context {
    /// The joint or the chain that some text names, if it names one.
    pub(super) fn linked(&self, text: &str) -> Result<Option<Linked>, Failure> {
        lang::linked(text, &self.scope).transpose().map_err(|fault| Failure::in_text(&fault, text))
    }
}

pub fn measure(spec: &Linked, command: &Measure, context: &Context) -> Result<(), Failure> {
    if command.flags.at.is_some() || command.flags.quantile.is_some() {
        return Err(Failure::Input("--at and --quantile are for one variable, not for a joint or a chain".into()));
    }
    let report = linked::measure(spec, command.output.only.as_deref(), context.files.as_ref(), &context.budget)?;
    command.output.print(&report, context)
}

pub fn compare(specs: [&Linked; 2], command: &Compare, context: &Context) -> Result<(), Failure> {
    if command.smooth.is_some() {
        return Err(Failure::Input("--smooth is for one variable; a learnt chain takes prior=".into()));
    }
    let (options, only) = (command.flags.options()?, command.output.only.as_deref());
    command.output.print(&linked::compare(specs, &options, only, context.files.as_ref(), &context.budget)?, context)
}

pub fn sample(spec: &Linked, seed: u64, command: &Sample, context: &Context) -> Result<(), Failure> {
    let (stream, count) = (Stream::new(spec, context.files.as_ref(), &context.budget)?, command.n as usize);
    if command.summary {
        let values = stream.summary(count, seed, command.output.only.as_deref(), &context.budget)?;
        let facts = vec![("p", spec.to_string()), ("seed", seed.to_string())];
        return write_summary(&Report { facts, values, notes: stream.notes, ..Report::default() }, command, context);
    }
    let (width, format) = (stream.margins.len(), (!command.output.json).then(|| format_of(command)));
    let (header, cells) = match format {
        Some(Format::Npy) => npy(&stream, count)?,
        None => (Layout::Json(spec.to_string()).header(seed, false, ""), texts(&stream, json)),
        Some(Format::Csv) => (Vec::new(), texts(&stream, |name, _| csv_field(name))),
        Some(Format::Text) => (Vec::new(), texts(&stream, |name, _| prose(name))),
    };
    // What opens a draw, what parts its coordinates, what closes it, what parts two draws, and what ends the file.
    let [open, within, close, between, end] = match format {
        None if width == 2 => ["[", ",", "]", ",", "]}\n"],
        None => ["", "", "", ",", "]}\n"],
        Some(Format::Csv) => ["", ",", "\n", "", ""],
        Some(Format::Text) => ["", ",", "", stream.separator, "\n"],
        Some(Format::Npy) => [""; 5],
    }
    .map(str::as_bytes);
    announce(&stream.notes, seed, command, context)?;
    let mut out = BufWriter::new(destination(command)?);
    out.write_all(&header)?;
    for (index, [x, y]) in stream.draws(seed).take(count).enumerate() {
        let second: [&[u8]; 2] = cells.get(1).map_or([&[], &[]], |ys| [within, &ys[y]]);
        let parts = [if index > 0 { between } else { &[] }, open, &cells[0][x], second[0], second[1], close];
        parts.into_iter().try_for_each(|part| out.write_all(part))?;
    }
    Ok(out.write_all(end).and_then(|()| out.flush())?)
}

/// The bytes of each outcome of each coordinate.
type Cells = Vec<Vec<Vec<u8>>>;

fn texts(stream: &Stream, write: impl Fn(&str, Option<f64>) -> String) -> Cells {
    let of_margin = |margin: &Margin| {
        // A bin is written by its name, and not as its mean.
        let number = |name: &String| margin.numbers.as_ref().and(name.parse().ok());
        margin.names.iter().map(|name| write(name, number(name)).into_bytes()).collect()
    };
    stream.margins.iter().map(of_margin).collect()
}

fn json(name: &str, number: Option<f64>) -> String {
    number.map_or_else(|| serde_json::json!(name).to_string(), crate::numeric::decimal::shortest)
}

/// A symbol in running text, where a line break is one and nothing else acts on a terminal.
fn prose(symbol: &str) -> String {
    match symbol {
        "\n" | "\t" => symbol.into(),
        "\r" => String::new(),
        _ => printable(symbol).into(),
    }
}

fn npy(stream: &Stream, count: usize) -> Result<(Vec<u8>, Cells), Failure> {
    let numbers = stream.margins.iter().map(|margin| Margin::named(margin.names.clone()).numbers);
    let numbers: Vec<Vec<f64>> = (numbers.collect::<Option<_>>())
        .ok_or(Failure::Input("npy holds numbers, and these outcomes are labels; use csv".into()))?;
    let is_whole = numbers.iter().flatten().all(|&x| x as i64 as f64 == x);
    let bytes = |&x: &f64| npy_number(x, is_whole).to_vec();
    let shape = if numbers.len() == 2 { format!("{count}, 2") } else { format!("{count},") };
    Ok((npy_header(is_whole, &shape), numbers.iter().map(|own| own.iter().map(bytes).collect()).collect()))
}
