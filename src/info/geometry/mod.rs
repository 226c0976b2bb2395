//! Distances that use the geometry of the line, and so stay informative when the supports do not overlap.

mod bandwidth;
mod distance;
mod kernel;
mod kolmogorov;
mod observed;
mod slices;
mod staircase;
mod transport;

pub use bandwidth::at_bandwidth;
pub use kernel::witness;
pub use observed::Observed;

use super::Pair;
use crate::numeric::Estimate;

impl Pair {
    /// The result of any distance on the line, where that is settled before any work.
    fn without_geometry(&self) -> Option<Estimate> {
        if self.p.labels.is_some() || self.q.labels.is_some() {
            return Some(Estimate::undefined("labels have no order or distance"));
        }
        self.identical.then(|| Estimate::exact(0.0))
    }
}
