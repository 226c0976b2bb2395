//! Codes for two distributions, as data. Lengths are in bits whatever the unit, since the words are binary.

use crate::numeric::Estimate;

/// One outcome, in P's code and in Q's.
#[derive(Clone, Debug, PartialEq)]
pub struct CodeLine {
    /// Its name.
    pub name: String,
    /// Its probability under P.
    pub p: f64,
    /// −log p and −log q.
    pub ideal: [f64; 2],
    /// Its word in each Huffman code that has one for it.
    pub words: [Option<String>; 2],
}

/// What draws from P cost in each code.
#[derive(Clone, Debug, PartialEq)]
pub struct Codes {
    /// The outcomes, the likeliest under P first.
    pub lines: Vec<CodeLine>,
    /// The mean of each ideal length: the entropy and the cross-entropy.
    pub ideal: [Estimate; 2],
    /// Their difference.
    pub kl: Estimate,
    /// The mean length of each Huffman code's words.
    pub whole: [Estimate; 2],
}

impl Codes {
    /// Each word of P's code (side 0) or of Q's with its outcome, in the order of the words.
    pub fn leaves(&self, side: usize) -> Vec<(&str, &str)> {
        let mut leaves: Vec<_> =
            self.lines.iter().filter_map(|line| Some((line.words[side].as_deref()?, line.name.as_str()))).collect();
        leaves.sort_unstable();
        leaves
    }
}
