//! Probability distributions and their information measures.

pub mod data;
pub mod dist;
pub mod files;
pub mod info;
pub mod numeric;
