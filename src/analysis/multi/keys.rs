//! The keys of several variables.

use crate::analysis::keys::keys;
use crate::analysis::solved::OF_FAMILY;
use crate::info::About;

keys! {
    ENTROPY: "entropy", "entropy", 1, "−∫ p log p, over all the coordinates", "over the draws from {X}, −log p averages {v}";
    TOTAL_CORRELATION: "total_correlation", "total correlation", 1, "the coordinates' entropies, summed, less the entropy of the whole", "coding the coordinates of {X} apart wastes {v}";
    DENSITY: "density", "density", 0, "p(x), at the vector or matrix --at", "{X} has a density or mass of {v} here";
    SURPRISAL: "surprisal", "surprisal", 1, "−log p(x), at --at", "−log p of {X} is {v} here";
    MEAN: "mean", "mean", 0, "the expected value, a vector or a matrix", "the draws of {X} balance here";
    COVARIANCE: "covariance", "covariance", 0, "E[(x − mean)(x − mean)ᵀ]; a matrix's entries go row by row", "how the coordinates of {X} vary together";
    VARIANCES: "variances", "variances", 0, "the variance of each entry, in the shape of a value", "how much each entry of {X} varies";
    PRECISION: "precision", "precision", 0, "a normal's inverse covariance", "a 0 means that two coordinates are independent given the rest";
    SHIFT: "shift", "shift", 0, "a normal's precision times its mean", "with the precision, the information form of {X}";
}

/// Those and the keys of an exponential family.
pub fn every() -> Vec<&'static About> {
    [ALL, &OF_FAMILY].concat()
}
