//! Probability distributions and their information measures.
