//! Writing out the draws of one variable, in constant memory and on all cores.

use std::io::{self, Write};

use rayon::prelude::*;

use super::{Layout, csv_field, npy_number};
use crate::dist::{BLOCK, Discrete, Dist, Invalid};
use crate::numeric::Point;

/// How many blocks of draws are made by one thread and written in one call, and how many such pieces at a time.
const PIECE: u64 = 8;
const BATCH: usize = 8;
/// The largest size that surely fits an int64.
const LARGEST_INTEGER: f64 = 9e18;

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
        let header = self.layout.header(self.seed, self.whole == Some(true), &format!("{},", self.count));
        let (mut ready, mut next) = (vec![header], Vec::new());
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
        ready.push(self.layout.footer().into());
        ready.iter().try_for_each(|bytes| out.write_all(bytes)).and_then(|()| out.flush())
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
                *slot = npy_number(draw, integers);
            }
            return Ok(());
        }
        let mut digits = zmij::Buffer::new();
        for (index, &draw) in draws.iter().enumerate() {
            if self.layout != Layout::Csv && (block, index) != (0, 0) {
                bytes.push(b',');
            }
            let text = match self.labels.get(draw as usize) {
                Some(label) => label,
                None => {
                    let number = digits.format_finite(draw);
                    number.strip_suffix(".0").filter(|_| self.whole.is_some()).unwrap_or(number)
                }
            };
            bytes.extend_from_slice(text.as_bytes());
            bytes.extend((self.layout == Layout::Csv).then_some(b'\n'));
        }
        Ok(())
    }
}
