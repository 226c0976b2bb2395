//! The keys that are not measures of a distribution: they describe data, tables, fits and drift.

use crate::info::About;

macro_rules! keys {
    ($($name:ident: $key:literal, $label:literal, $power:literal, $formula:literal, $sentence:literal;)*) => {
        /// Every one of these keys.
        pub static ALL: &[&About] = &[$(&$name),*];
    $(
        #[doc = concat!("`", $formula, "`")]
        pub static $name: About = About { key: $key, label: $label, power: $power, formula: $formula, sentence: $sentence };
    )*};
}
pub(super) use keys;

keys! {
    PARAMETERS: "parameters", "parameters", 0, "the family's parameters, by name", "the parameters of {X}";
    PROBABILITIES: "probabilities", "probabilities", 0, "the mass of each outcome of a finite table", "the masses of {X}";
    COUNT: "n", "n", 0, "the number of values that are not missing", "{X} has {v} values";
    MISSING: "missing", "missing", 0, "the number of rows without a value", "{X} has no value in {v} rows";
    DISTINCT: "distinct", "distinct", 0, "the number of different values", "{X} takes {v} different values";
    CORRECTED: "entropy_corrected", "H, source", 1, "the entropy of the source, allowing for outcomes not yet seen",
        "the source of {X} has about {v} of entropy; observed frequencies understate it";
    PERCENTILES: "percentiles", "percentiles", 0, "the least value with this percentage at or below it", "the percentiles of {X}";
    TO_SOURCE: "ks", "KS", 0, "the largest gap between the cdf of the draws and the true cdf", "the cdf of the draws is within {v} of the true one";
    LOG_LIKELIHOOD: "log_likelihood", "log-likelihood", 0, "Σ log q(x) over the data, in nats", "the data have a log-likelihood of {v}";
    AIC: "aic", "AIC", 0, "2k − 2 log L, for k parameters; the ranking of fits", "the fit scores {v}, and less is better";
    BIC: "bic", "BIC", 0, "k log n − 2 log L", "the fit scores {v}, and less is better";
    FIT_KS: "ks", "KS", 0, "the largest gap between the cdf of the data and that of the fit", "the fitted cdf is within {v} of the observed one";
    DRIFT_JS: "js", "JS", 1, "the Jensen–Shannon divergence less what chance gives; the ranking of drift", "{X} moved {v} beyond what chance gives";
    P_VALUE: "p_value", "p", 0, "the chance of so large a difference if nothing changed, missing values included", "chance alone does this {v} of the time";
    P_ADJUSTED: "p_adjusted", "adjusted p", 0, "the p-value, allowing for the number of columns", "chance alone does this to some column {v} of the time";
    MISSING_P: "missing_p", "missing in P", 0, "the share of P's rows without a value", "a share {v} of P's rows has no value";
    MISSING_Q: "missing_q", "missing in Q", 0, "the share of Q's rows without a value", "a share {v} of Q's rows has no value";
    OPTIMUM: "optimum", "optimum", 0, "where the swept measure is best, and its value there", "the best place in the sweep";
}
