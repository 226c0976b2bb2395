//! What a sample says about its source: fitted families, estimated measures, and drift. Everything is in nats.

mod association;
pub(crate) mod bayes;
mod cells;
mod classifier;
mod contrast;
mod crosstab;
mod drift;
mod entropy;
mod fit;
mod gain;
mod groups;
mod learnt;
mod loss;
pub(crate) mod maxent;
mod placed;
mod spread;
mod steps;
mod unseen;

pub use crate::dist::Sample;
pub(crate) use association::{Neighbour, neighbours};
#[doc(hidden)]
pub use classifier::{Classifier, Input, ModelSettings, Problem};
pub(crate) use classifier::{Feature, HeldOut};
pub use contrast::{Contrast, Side};
#[doc(hidden)]
pub use crosstab::joint_of_columns;
#[doc(hidden)]
pub use drift::LEAST_EFFECT;
pub use drift::{ColumnDrift, Drift, drift};
pub use entropy::differential_entropy;
pub(crate) use fit::closest;
pub use fit::{Fit, Ranking, fit, rank_fits};
#[doc(hidden)]
pub use gain::Target;
pub(crate) use gain::{Branch, Gain};
#[doc(hidden)]
pub use learnt::{Learnt, held_out};
#[doc(hidden)]
pub use loss::Layout;
pub(crate) use loss::{CalibrationBin, Predictions, Truth};
pub(crate) use placed::Placed;
pub use unseen::corrected_entropy;

use spread::{mean_and_variance, skew_factor, whole_counts};
