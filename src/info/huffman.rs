//! The best code in whole binary digits.

use std::collections::VecDeque;

/// The expected length of a Huffman code for these probabilities. An outcome that never occurs gets no word.
pub fn huffman_length(probabilities: impl IntoIterator<Item = f64>) -> f64 {
    let mut leaves: Vec<f64> = probabilities.into_iter().filter(|&p| p > 0.0).collect();
    leaves.sort_by(f64::total_cmp);
    // Merged nodes are made in rising order, so two queues take the place of a heap.
    let (mut leaves, mut merged, mut length) = (VecDeque::from(leaves), VecDeque::new(), 0.0);
    while leaves.len() + merged.len() > 1 {
        let mut lightest = || match (leaves.front(), merged.front()) {
            (Some(leaf), Some(node)) if node < leaf => merged.pop_front(),
            _ => leaves.pop_front().or_else(|| merged.pop_front()),
        };
        let node: f64 = [lightest(), lightest()].into_iter().flatten().sum();
        length += node;
        merged.push_back(node);
    }
    length
}
