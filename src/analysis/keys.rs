//! The keys that are not measures of a distribution: they describe data, tables, fits and drift.

use crate::info::About;

macro_rules! keys {
    ($($name:ident: $key:literal, $label:literal, $power:literal, $formula:literal, $sentence:literal;)*) => {$(
        #[doc = $formula]
        pub static $name: About = About { key: $key, label: $label, power: $power, formula: $formula, sentence: $sentence };
    )*};
}

keys! {
    PARAMETERS: "parameters", "parameters", 0, "the family's parameters, by name", "the parameters of {X}";
    PROBABILITIES: "probabilities", "probabilities", 0, "the mass of each outcome of a finite table", "the masses of {X}";
    COUNT: "n", "n", 0, "the number of values that are not missing", "{X} has {v} values";
    MISSING: "missing", "missing", 0, "the number of rows without a value", "{X} has no value in {v} rows";
    DISTINCT: "distinct", "distinct", 0, "the number of different values", "{X} takes {v} different values";
    CORRECTED: "entropy_corrected", "corrected H", 1, "the entropy of the source, allowing for outcomes not yet seen",
        "the source of {X} has about {v} of entropy; observed frequencies understate it";
    PERCENTILES: "percentiles", "percentiles", 0, "the least value with this percentage at or below it", "the percentiles of {X}";
    TO_SOURCE: "ks", "KS", 0, "the largest gap between the cdf of the draws and the true cdf", "the cdf of the draws is within {v} of the true one";
    OPTIMUM: "optimum", "optimum", 0, "where the swept measure is best, and its value there", "the best place in the sweep";
}
