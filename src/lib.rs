//! Probability distributions and their information measures.

pub mod analysis;
pub mod cli;
pub mod data;
pub mod dist;
pub mod examples;
pub mod export;
pub mod files;
pub mod infer;
pub mod info;
pub mod lang;
pub mod numeric;
pub mod report;
pub mod tui;
