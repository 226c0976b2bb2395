//! The Maxent screen.

mod screen;

pub use screen::{Case, Kept};
