//! The Bayes screen.

mod screen;

pub use screen::{Case, Kept};
