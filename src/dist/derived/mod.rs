//! Laws built from other laws, or from a user's formula.

mod formula;
mod mixture;
mod normalised;
mod overlap;
mod rounded;
mod subsequence;
mod transformed;
mod truncated;

pub(super) use formula::FormulaLaw;
pub(super) use mixture::Mixture;
pub(super) use normalised::Normalised;
pub use normalised::Total;
pub(super) use rounded::Rounded;
pub(super) use subsequence::Subsequence;
pub(super) use transformed::Transformed;
pub(super) use truncated::Truncated;
