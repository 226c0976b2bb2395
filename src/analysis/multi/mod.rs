//! What is asked of distributions of several variables.

mod screen;

pub use screen::{Case, Kept};
