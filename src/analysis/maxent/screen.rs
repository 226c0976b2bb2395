//! What the Maxent screen shows.

use crate::analysis::desk::{Means, Spread, Tile};
use crate::dist::Invalid;

/// The state of the screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Case {}

/// What the next request is likely to share with the last.
#[derive(Default)]
pub struct Kept {}

impl Kept {
    /// Answers a case. Slow work may first give its upper tiles to `early`.
    pub fn spread(&mut self, _: &Case, _: Means, _early: &mut dyn FnMut(&[Tile])) -> Result<Spread, Invalid> {
        Ok(Spread::default())
    }
}
