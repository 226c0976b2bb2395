//! Probability distributions and their information measures.

pub mod dist;
pub mod info;
pub mod numeric;
