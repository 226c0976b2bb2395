//! Probability distributions and their information measures.

pub mod data;
pub mod files;
