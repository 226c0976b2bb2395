//! What a sample says about its source: fitted families, estimated measures, and drift. Everything is in nats.

mod association;
pub mod bayes;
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
pub mod maxent;
mod placed;
mod spread;
mod steps;
mod unseen;

pub use crate::dist::Sample;
pub use association::{Neighbour, neighbours};
pub use classifier::{Classifier, Conditional, Feature, HeldOut, Input, ModelSettings, Problem};
pub use contrast::{Contrast, Side};
pub use crosstab::joint_of_columns;
pub use drift::{ALARM_LEVEL, ColumnDrift, Drift, LEAST_EFFECT, drift};
pub use entropy::differential_entropy;
pub use fit::{Closest, Fit, MOST_PARTS, Ranking, closest, fit, rank_fits};
pub use gain::{Branch, Gain, Target};
pub use learnt::{HELD_OUT_SHARE, Learnt, MOST_ORDER, held_out};
pub use loss::{CalibrationBin, Layout, Predictions, Truth};
pub use placed::Placed;
pub use unseen::corrected_entropy;

use spread::{mean_and_variance, skew_factor, whole_counts};
