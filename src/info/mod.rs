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
pub use chain::{Balance, Chain, LongRun};
pub(crate) use chain::{MOST_STATES, settle};
pub use convex::Generator;
pub(crate) use field::Site;
#[doc(hidden)]
pub use geometry::Observed;
pub(crate) use geometry::{at_bandwidth, witness};
#[doc(hidden)]
pub use huffman::{huffman_length, huffman_words};
pub use joint::{Joint, Margin};
pub use matrix::Matrix;
pub(crate) use matrix::{Chooser, is_nearly_one};
#[doc(hidden)]
pub use matrix::{entropy_of, normalised, numbered};
pub(crate) use measures::Contribution;
pub use measures::{About, Measure, OF_A_PAIR, OF_ONE, Options};
pub use multi::MultiPair;
pub use pair::Pair;
pub use solo::Solo;
pub use unit::Unit;

/// The names of the first and the second side of a divergence.
fn names(swapped: bool) -> (&'static str, &'static str) {
    if swapped { ("Q", "P") } else { ("P", "Q") }
}
