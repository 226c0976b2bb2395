//! The one engine for integrals and sums.
//!
//! A [`Track`] is cut at its [`Landmarks`] into [`Span`]s, each measured from its nearest anchor. A [`Mesh`] samples a
//! function on those spans once, and then integrates any number of [`Term`]s of the samples, splitting spans as each
//! one needs. Sums over integers use the same spans: short ones are added up, long ones integrated and corrected.

mod crossings;
mod landmarks;
mod mesh;
mod panel;
mod span;

pub use crossings::{Crossing, crossings};
pub use landmarks::{Anchor, Landmarks, Track};
pub use mesh::{Integral, Mesh};
pub use panel::{Node, Panel, Tally, Term};
pub use span::{Grain, Span};
