//! What is asked of distributions of several variables.

mod compare;
pub mod keys;
mod measure;
mod screen;
mod summary;

pub use compare::{MOST_PAIR_DRAWS, MultiComparing};
pub use measure::MultiMeasuring;
pub use screen::{Case, Kept, Setting, View, family_of, keys as screen_keys, shape_of};
pub use summary::DrawSummary;
