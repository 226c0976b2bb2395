//! The best code in whole binary digits.

use std::collections::VecDeque;

/// The two nodes that each merge of Huffman's method joins, heavier first, and their probability. The outcomes are the
/// first nodes, and each merge makes one more.
fn merges(probabilities: &[f64]) -> Vec<([usize; 2], f64)> {
    let mut leaves: Vec<(usize, f64)> = probabilities.iter().copied().enumerate().filter(|(_, p)| *p > 0.0).collect();
    leaves.sort_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0)));
    // Merged nodes are made in rising order, so two queues take the place of a heap.
    let (mut leaves, mut merged, mut merges) = (VecDeque::from(leaves), VecDeque::<(usize, f64)>::new(), Vec::new());
    loop {
        let mut lightest = || match (leaves.front(), merged.front()) {
            (Some(leaf), Some(node)) if node.1 < leaf.1 => merged.pop_front(),
            _ => leaves.pop_front().or_else(|| merged.pop_front()),
        };
        let (Some(light), Some(heavy)) = (lightest(), lightest()) else { return merges };
        merged.push_back((probabilities.len() + merges.len(), light.1 + heavy.1));
        merges.push(([heavy.0, light.0], light.1 + heavy.1));
    }
}

/// The expected length of a Huffman code for these probabilities. An outcome that never occurs gets no word.
pub fn huffman_length(probabilities: impl IntoIterator<Item = f64>) -> f64 {
    merges(&Vec::from_iter(probabilities)).iter().fold(0.0, |length, (_, p)| length + p)
}

/// The word of each outcome in a Huffman code, in the digits 0 and 1. A certain outcome has the empty word.
pub fn huffman_words(probabilities: &[f64]) -> Vec<Option<String>> {
    let merges = merges(probabilities);
    let mut words = vec![String::new(); probabilities.len() + merges.len()];
    for (index, (pair, _)) in merges.iter().enumerate().rev() {
        for (digit, &node) in pair.iter().enumerate() {
            words[node] = format!("{}{digit}", words[probabilities.len() + index]);
        }
    }
    words.into_iter().zip(probabilities).map(|(word, &p)| (p > 0.0).then_some(word)).collect()
}
