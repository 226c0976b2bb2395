//! Information measures of one distribution, and divergences and distances between two. Everything is in nats.

mod capacity;
mod chain;
mod convex;
mod field;
mod geometry;
mod huffman;
mod joint;
mod matrix;
mod measures;
mod multi;
mod pair;
mod solo;
mod terms;
mod unit;

pub use capacity::Capacity;
pub use chain::{Balance, Chain, LongRun, MOST_STATES, settle};
pub use convex::Generator;
pub use field::Site;
pub use geometry::{Observed, at_bandwidth, witness};
pub use huffman::{huffman_length, huffman_words};
pub use joint::{Joint, MOST_CELLS, Margin};
pub use matrix::{Chooser, Matrix, ROW_TOLERANCE, entropy_of, is_nearly_one, misses_one, normalised, numbered};
pub use measures::{About, Compute, Contribution, Measure, OF_A_PAIR, OF_ONE, Options};
pub use multi::MultiPair;
pub use pair::Pair;
pub use solo::Solo;
pub use unit::Unit;
