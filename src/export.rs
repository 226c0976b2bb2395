//! Writing out draws, in constant memory and on all cores, and predictions.

use std::io::{self, Write};

use rayon::prelude::*;

use crate::data::printable;
use crate::dist::{BLOCK, Discrete, Dist, Invalid};
use crate::infer::Classifier;
use crate::numeric::Point;

/// How many blocks of draws are made by one thread and written in one call, and how many such pieces at a time.
const PIECE: u64 = 8;
const BATCH: usize = 8;
/// The largest size that surely fits an int64.
const LARGEST_INTEGER: f64 = 9e18;

/// How draws are written.
#[derive(Clone, Debug, PartialEq)]
pub enum Layout {
    /// One a line, with no header.
    Csv,
    /// NumPy's format, of shape (N,).
    Npy,
    /// A JSON object, with this echo of the distribution.
    Json(String),
}

/// A seed's draws, ready to be written.
pub struct Draws<'a> {
    dist: &'a Dist,
    count: u64,
    seed: u64,
    layout: Layout,
    /// Whether every outcome is a whole number, and if so whether the draws will fit an int64.
    whole: Option<bool>,
    labels: Vec<String>,
}

/// A label as a CSV field that a spreadsheet shows as text and a terminal does not obey.
pub fn csv_field(label: &str) -> String {
    prefixed_field("", label)
}

fn prefixed_field(prefix: &str, label: &str) -> String {
    let is_formula = label.len() > 1 && label.starts_with(['=', '+', '-', '@']) && label.parse::<f64>().is_err();
    let text = format!("{prefix}{}{}", if is_formula { "'" } else { "" }, printable(label));
    let needs_quotes = text.is_empty() || text.trim() != text || text.contains([',', ';', '"']);
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// A model's predictions as the CSV that `loss` reads: the target, and then a column `p_CLASS` for each class.
pub fn write_predictions(model: &Classifier, out: &mut dyn Write) -> io::Result<()> {
    let (problem, mut digits) = (&model.problem, zmij::Buffer::new());
    let prefix = if problem.target.starts_with("p_") { "prob_" } else { "p_" };
    let names: Vec<String> = problem.classes.iter().map(|class| prefixed_field(prefix, class)).collect();
    let labels: Vec<String> = problem.classes.iter().map(|class| csv_field(class)).collect();
    writeln!(out, "{},{}", csv_field(&problem.target), names.join(","))?;
    for (truth, probabilities) in model.predictions() {
        out.write_all(truth.map_or("", |class| &labels[class]).as_bytes())?;
        probabilities.iter().try_for_each(|&p| write!(out, ",{}", digits.format_finite(p)))?;
        writeln!(out)?;
    }
    out.flush()
}

/// The start of a NumPy file of int64 or float64, whose shape is written as in Python without the brackets.
pub fn npy_header(is_whole: bool, shape: &str) -> Vec<u8> {
    let kind = if is_whole { "<i8" } else { "<f8" };
    // The magic, the version and this text's length come to 10 bytes, and the whole to a multiple of 64.
    let text = format!("{:117}\n", format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape}), }}"));
    [b"\x93NUMPY\x01\x00".as_slice(), &(text.len() as u16).to_le_bytes(), text.as_bytes()].concat()
}

impl<'a> Draws<'a> {
    /// Checks that the draws can be written in this layout.
    pub fn new(dist: &'a Dist, count: u64, seed: u64, layout: Layout) -> Result<Self, Invalid> {
        if dist.labels.is_some() && layout == Layout::Npy {
            return Err(Invalid::new("npy holds numbers, and these outcomes are labels; use csv"));
        }
        let beyond =
            |size: f64| (dist.tails(Point::from(-size)).below + dist.tails(size.into()).above).get() * count as f64;
        let is_whole = dist.discrete().is_some_and(Discrete::is_whole);
        if beyond(f64::MAX) > 0.01 {
            return Err(Invalid::new(
                "some draws would be past the range of a double; sample log(…) of the distribution, or truncate(…) it",
            ));
        }
        let field = |label: &str| {
            if layout == Layout::Csv { csv_field(label) } else { serde_json::json!(label).to_string() }
        };
        let labels = dist.labels.iter().flat_map(|labels| labels.iter()).map(field).collect();
        Ok(Self { dist, count, seed, layout, whole: is_whole.then(|| beyond(LARGEST_INTEGER) < 1e-9), labels })
    }

    /// What a reader of the file should know.
    pub fn note(&self) -> Option<String> {
        (self.layout == Layout::Npy && self.whole == Some(false))
            .then(|| "the draws may be too large for int64, so they are float64".into())
    }

    /// Writes them all. One batch is written while the next is drawn, and the two then trade their memory.
    pub fn write(&self, out: &mut (dyn Write + Send)) -> io::Result<()> {
        // From outside the pool, each batch would have to wake it.
        if self.count > 2 * BLOCK as u64 { rayon::scope(|_| self.write_batches(out)) } else { self.write_batches(out) }
    }

    fn write_batches(&self, out: &mut (dyn Write + Send)) -> io::Result<()> {
        let (mut ready, mut next) = (vec![self.header()], Vec::new());
        let blocks = self.count.div_ceil(BLOCK as u64);
        for first in (0..blocks).step_by(PIECE as usize * BATCH) {
            let mut flush = || ready.iter().try_for_each(|bytes| out.write_all(bytes));
            let fill = |(index, bytes): (usize, &mut Vec<u8>)| {
                let start = first + index as u64 * PIECE;
                bytes.clear();
                (start..blocks.min(start + PIECE)).try_for_each(|block| self.block(block, bytes))
            };
            next.resize(BATCH, Vec::new());
            if blocks <= 2 {
                flush().and_then(|()| fill((0, &mut next[0])))?;
            } else {
                let (written, drawn) = rayon::join(flush, || next.par_iter_mut().enumerate().try_for_each(fill));
                written.and(drawn)?;
            }
            std::mem::swap(&mut ready, &mut next);
        }
        ready.extend(matches!(self.layout, Layout::Json(_)).then(|| b"]}\n".to_vec()));
        ready.iter().try_for_each(|bytes| out.write_all(bytes)).and_then(|()| out.flush())
    }

    fn header(&self) -> Vec<u8> {
        match &self.layout {
            Layout::Csv => Vec::new(),
            Layout::Json(echo) => {
                format!("{{\"p\": {}, \"seed\": {}, \"draws\": [", serde_json::json!(echo), self.seed).into_bytes()
            }
            Layout::Npy => npy_header(self.whole == Some(true), &format!("{},", self.count)),
        }
    }

    fn block(&self, block: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
        let mut buffer = [0.0; BLOCK];
        let draws = &mut buffer[..(self.count - block * BLOCK as u64).min(BLOCK as u64) as usize];
        self.dist.fill(self.seed, block, draws);
        let (integers, largest) = if self.whole == Some(true) { (true, LARGEST_INTEGER) } else { (false, f64::MAX) };
        if !draws.iter().fold(true, |fits, draw| fits & (draw.abs() <= largest)) {
            return Err(io::Error::other("a draw is too large for the format"));
        }
        if self.layout == Layout::Npy {
            let start = bytes.len();
            bytes.resize(start + size_of_val(draws), 0);
            for (slot, &draw) in bytes[start..].as_chunks_mut().0.iter_mut().zip(&*draws) {
                *slot = if integers { (draw as i64).to_le_bytes() } else { draw.to_le_bytes() };
            }
            return Ok(());
        }
        let mut digits = zmij::Buffer::new();
        for (index, &draw) in draws.iter().enumerate() {
            if self.layout != Layout::Csv && (block, index) != (0, 0) {
                bytes.push(b',');
            }
            let text = self.labels.get(draw as usize).map_or_else(|| digits.format_finite(draw), String::as_str);
            bytes.extend_from_slice(
                if self.labels.is_empty() && self.whole.is_some() {
                    text.strip_suffix(".0").unwrap_or(text)
                } else {
                    text
                }
                .as_bytes(),
            );
            bytes.extend((self.layout == Layout::Csv).then_some(b'\n'));
        }
        Ok(())
    }
}
