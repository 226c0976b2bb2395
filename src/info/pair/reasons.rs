//! Why a divergence is infinite, in words about these two distributions.

use super::Pair;
use crate::info::field::{Edge, Gap};
use crate::info::names;
use crate::numeric::decimal::brief;

const SINGULAR: &str =
    "one is discrete and the other continuous, so they share no mass; round(…) makes them comparable";

/// One side has mass where the other has none.
pub fn gap(pair: &Pair, gap: Gap, swapped: bool) -> String {
    let (owner, other) = names(swapped);
    match gap {
        _ if pair.is_singular() => SINGULAR.into(),
        Gap::At(x) if pair.field.is_discrete() => format!("{other} gives 0 to the outcome {}", pair.p.name_of(x)),
        Gap::At(x) => format!("{other} has no density around {}, where {owner} has", brief(x, 6)),
        Gap::Beside(end) if end.at.is_infinite() => {
            let (low, high) = if swapped { &pair.p } else { &pair.q }.range();
            match if end.at > 0.0 { (high, "above") } else { (low, "below") } {
                (last, side) if last.is_finite() => {
                    format!("{other} gives 0 to values {side} {}, where {owner} has mass", brief(last, 6))
                }
                _ => format!("{other} gives 0 to some of {owner}'s far outcomes"),
            }
        }
        Gap::Beside(end) => {
            format!(
                "{other} gives 0 to values just {} {}, where {owner} has mass",
                if end.from_above { "above" } else { "below" },
                brief(end.at, 6)
            )
        }
    }
}

/// The two share no mass at all.
pub fn apart(pair: &Pair) -> &'static str {
    if pair.is_singular() { SINGULAR } else { "P and Q share no mass" }
}

/// One side is too heavy for the other at an edge.
pub fn heavier(edge: &Edge, swapped: bool) -> String {
    let ((owner, other), edge) = (names(swapped), edge.swapped_if(swapped));
    let decay = |side: &Option<_>| {
        side.as_ref().and_then(crate::numeric::Series::describe_decay).filter(|_| edge.x.is_linear())
    };
    match (edge.tail(), decay(&edge.p), decay(&edge.q)) {
        (Some(tail), Some(heavy), Some(light)) => {
            format!("{owner}'s {tail} is too heavy for {other}: it falls {heavy}, and {other}'s {light}")
        }
        (Some(tail), ..) => format!("{owner}'s {tail} is too heavy for {other}"),
        (None, ..) => format!("{owner} has too much mass for {other} next to {}", brief(edge.limit().at, 6)),
    }
}
