//! `measure`, `compare` and `sample` of distributions of several variables.

use std::io::{self, Write};

use rayon::prelude::*;

use super::arguments::{Compare, Measure, Sample};
use super::sample::{announce, destination, layout_of, write_summary};
use super::{Context, Failure};
use crate::analysis::Keyed;
use crate::analysis::multi::{DrawSummary, MOST_PAIR_DRAWS, MultiComparing, MultiMeasuring, keys};
use crate::dist::multi::{Multi, Shape};
use crate::export::{Layout, npy_number};
use crate::lang::{self, MultiSpec, Several};
use crate::report::Report;

/// How many blocks of draws are made and written at a time.
const BATCH: usize = 8;

/// An expression, and what it builds to.
pub type Named = (MultiSpec, Several);

impl Context {
    /// The distribution of several variables that some text names, if it names one.
    pub(super) fn several(&self, text: &str) -> Result<Option<Named>, Failure> {
        let found = lang::evaluate_multi(text, &self.scope, self.files.as_ref(), &self.budget);
        found.transpose().map_err(|fault| Failure::in_text(&fault, text))
    }
}

/// Whether it is measured as a vector: one coordinate is, until something is asked that only one variable has.
pub fn measures((_, built): &Named, command: &Measure) -> bool {
    let is_own = |key: &String| keys::every().iter().any(|about| about.key == key.trim());
    built.single.is_none()
        || built.law.shape().size() == 1
            && command.flags.quantile.is_none()
            && command.output.only.iter().flatten().all(is_own)
}

pub fn measure((spec, built): &Named, command: &Measure, context: &Context) -> Result<(), Failure> {
    if command.flags.quantile.is_some() {
        return Err(Failure::Input("--quantile is for one variable; marginal(…, [1]) keeps one".into()));
    }
    let read = |text: &String| lang::array(text).map_err(|fault| Failure::in_flag("--at", &fault, text));
    let at = command.flags.at.as_ref().map(read).transpose()?;
    command.output.print(&MultiMeasuring::report(spec, built, at.as_ref(), command.output.only.as_deref())?, context)
}

pub fn compare([p, q]: [&Named; 2], command: &Compare, context: &Context) -> Result<(), Failure> {
    if command.smooth.is_some() {
        return Err(Failure::Input("--smooth is for data of one variable".into()));
    }
    let options = command.flags.options()?;
    let mut comparing = MultiComparing::new(
        [&p.1.law, if p.0 == q.0 { &p.1.law } else { &q.1.law }],
        MOST_PAIR_DRAWS,
        &options,
        &context.budget,
    )?;
    let notes = [("P", p), ("Q", q)].map(|(name, own)| own.1.notes.iter().map(move |note| format!("{name}: {note}")));
    let report = Report {
        facts: vec![("p", p.0.to_string()), ("q", q.0.to_string()), ("kind", p.1.law.shape().to_string())],
        values: comparing.entries(command.output.only.as_deref())?,
        notes: notes.into_iter().flatten().collect(),
        ..Report::default()
    };
    command.output.print(&report, context)
}

pub fn sample((spec, built): &Named, seed: u64, command: &Sample, context: &Context) -> Result<(), Failure> {
    let (law, count) = (&built.law, command.n as usize);
    if command.summary {
        let only = command.output.only.as_deref();
        let values = DrawSummary::new(law, count, seed, only)?.entries(only)?;
        let facts = vec![("p", spec.to_string()), ("seed", seed.to_string())];
        return write_summary(
            &Report { facts, values, notes: built.notes.clone(), ..Report::default() },
            command,
            context,
        );
    }
    let (layout, drawer) = (layout_of(command, spec)?, law.drawer(seed));
    let encode = |block: usize| {
        let draws = drawer.block(block, count);
        let overflow = || Failure::Input("some draws are past the range of a double: the tails are too heavy".into());
        draws.iter().all(|x| x.is_finite()).then(|| encoded(law, &layout, &draws, block == 0)).ok_or_else(overflow)
    };
    let blocks = count.div_ceil(drawer.rows);
    let batch = |first: usize| -> Result<Vec<Vec<u8>>, Failure> {
        let own = first.min(blocks)..blocks.min(first + BATCH);
        if blocks <= 2 { own.map(encode).collect() } else { own.into_par_iter().map(encode).collect() }
    };
    let mut ready = batch(0)?;
    announce(&built.notes, seed, command, context)?;
    let mut out = destination(command)?;
    out.write_all(&header(law, &layout, count, seed))?;
    for first in (0..blocks).step_by(BATCH) {
        let flush = || ready.iter().try_for_each(|bytes| out.write_all(bytes));
        let (written, next): (io::Result<()>, _) = rayon::join(flush, || batch(first + BATCH));
        ready = written.map_err(Failure::from).and(next)?;
    }
    out.write_all(layout.footer().as_bytes())?;
    Ok(out.flush()?)
}

fn is_whole(law: &Multi) -> bool {
    matches!(law, Multi::Multinomial(_))
}

fn header(law: &Multi, layout: &Layout, count: usize, seed: u64) -> Vec<u8> {
    let shape = match law.shape() {
        Shape::Matrix(rows, columns) => format!("{count}, {rows}, {columns}"),
        shape => format!("{count}, {}", shape.size()),
    };
    layout.header(seed, is_whole(law), &shape)
}

/// Whole draws as bytes. In CSV a matrix is one line, row after row.
fn encoded(law: &Multi, layout: &Layout, draws: &[f64], is_first: bool) -> Vec<u8> {
    let (size, is_whole) = (law.shape().size(), is_whole(law));
    // What parts two draws, opens one, parts two rows and closes it.
    let (width, [between, open, row_break, close]) = match (layout, law.shape()) {
        (Layout::Npy, _) => return draws.iter().map(|&x| npy_number(x, is_whole)).collect::<Vec<_>>().into_flattened(),
        (Layout::Csv, _) => (size, ["", "", "", "\n"]),
        (_, Shape::Matrix(_, columns)) => (columns, [",", "[[", "],[", "]]"]),
        _ => (size, [",", "[", "", "]"]),
    };
    let (mut text, mut digits) = (String::with_capacity(draws.len() * 20), zmij::Buffer::new());
    for (index, draw) in draws.chunks(size).enumerate() {
        text.extend([if is_first && index == 0 { "" } else { between }, open]);
        for (place, &x) in draw.iter().enumerate() {
            let number = digits.format_finite(x);
            let lead = if place == 0 {
                ""
            } else if place % width == 0 {
                row_break
            } else {
                ","
            };
            text.extend([lead, number.strip_suffix(".0").filter(|_| is_whole).unwrap_or(number)]);
        }
        text.push_str(close);
    }
    text.into()
}
