//! Information measures of one distribution, and divergences and distances between two. Everything is in nats.

mod convex;
mod field;
mod geometry;
mod huffman;
mod measures;
mod pair;
mod solo;
mod terms;
mod unit;

pub use convex::Generator;
pub use field::Site;
pub use geometry::{Observed, witness};
pub use huffman::huffman_length;
pub use measures::{About, Compute, Contribution, Measure, OF_A_PAIR, OF_ONE, Options};
pub use pair::Pair;
pub use solo::Solo;
pub use unit::Unit;
