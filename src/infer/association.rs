//! The words that keep a word company.

use crate::data::Sequence;
use crate::numeric::Estimate;

/// A word that occurs near another.
#[derive(Clone, Debug, PartialEq)]
pub struct Neighbour {
    /// Its place among the sequence's symbols.
    pub symbol: usize,
    /// How often it occurs near the other.
    pub near: usize,
    /// How often it occurs in all.
    pub count: usize,
    /// log p(word | near)/p(word): the pointwise mutual information of being this word and being near the other.
    pub pmi: Estimate,
}

/// The symbols that occur at least `least` times within `window` places of `word`, the greatest PMI first.
///
/// A place counts once however many windows it lies in, and the places of `word` itself do not count at all.
pub fn neighbours(sequence: &Sequence, word: u32, window: usize, least: usize) -> Vec<Neighbour> {
    let (codes, symbols) = (&sequence.codes, sequence.symbols.len());
    let (mut near, mut counts, mut covered) = (vec![0; symbols], vec![0; symbols], 0);
    for (place, &code) in codes.iter().enumerate() {
        counts[code as usize] += 1;
        if code == word {
            let end = codes.len().min(place.saturating_add(window).saturating_add(1));
            codes[place.saturating_sub(window).max(covered)..end].iter().for_each(|&other| near[other as usize] += 1);
            covered = end;
        }
    }
    (near[word as usize], counts[word as usize]) = (0, 0);
    let [all_near, all] = [&near, &counts].map(|counts| counts.iter().sum::<usize>() as f64);
    let neighbour = |symbol: usize| {
        let (near, count) = (near[symbol], counts[symbol]);
        Neighbour { symbol, near, count, pmi: Estimate::exact((near as f64 * all / (count as f64 * all_near)).ln()) }
    };
    let mut found: Vec<Neighbour> =
        (0..symbols).filter(|&symbol| near[symbol] >= least.max(1)).map(neighbour).collect();
    found.sort_by(|a, b| (b.near * a.count).cmp(&(a.near * b.count)).then(b.near.cmp(&a.near)));
    found
}
