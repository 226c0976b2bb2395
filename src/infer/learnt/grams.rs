//! The runs of symbols that a sequence holds, length by length.

use foldhash::HashMap;

/// Stands for a run that has no number yet.
const NEW: u32 = u32::MAX;

/// One distinct run of symbols.
#[derive(Clone, Copy, Debug)]
pub struct Gram {
    /// Where it first starts.
    pub start: u32,
    /// The shorter run without its last symbol.
    pub head: u32,
    /// The shorter run without its first symbol.
    pub tail: u32,
    /// How often it occurs.
    pub count: u32,
}

/// The runs of one length.
pub struct Level {
    /// That length.
    pub length: usize,
    /// The distinct ones, first seen first.
    pub grams: Vec<Gram>,
    /// Which of them starts at each place.
    pub at: Vec<u32>,
}

impl Level {
    /// The one run of no symbols, which starts everywhere.
    pub fn empty(codes: &[u32]) -> Self {
        let places = codes.len() + 1;
        Self { length: 0, grams: vec![Gram { start: 0, head: 0, tail: 0, count: places as u32 }], at: vec![0; places] }
    }

    /// The runs that are one symbol longer. A run is its head and a symbol, so any length costs the same.
    pub fn longer(&self, codes: &[u32]) -> Self {
        let symbols = codes.iter().max().map_or(0, |&last| last as usize + 1);
        // A place for every possible run is quicker than a map, while those are no more than the text is long.
        let mut dense = vec![NEW; Some(self.grams.len() * symbols).filter(|&size| size <= codes.len()).unwrap_or(0)];
        let (mut sparse, mut grams) = (HashMap::default(), Vec::new());
        let number = |(start, (pair, &symbol)): (u32, (&[u32], &u32))| {
            let key = pair[0] as usize * symbols + symbol as usize;
            let index = dense.get_mut(key).unwrap_or_else(|| sparse.entry(key).or_insert(NEW));
            if *index == NEW {
                *index = grams.len() as u32;
                grams.push(Gram { start, head: pair[0], tail: pair[1], count: 0 });
            }
            grams[*index as usize].count += 1;
            *index
        };
        let at = (0..).zip(self.at.windows(2).zip(&codes[self.length..])).map(number).collect();
        Self { length: self.length + 1, grams, at }
    }
}
