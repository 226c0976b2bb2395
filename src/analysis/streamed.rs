//! The measures of a column that need no copy of it.

use super::describe::too_few;
use super::keys::{COUNT, MISSING};
use crate::data::{Query, Sources};
use crate::dist::Invalid;
use crate::info::OF_ONE;
use crate::lang::Spec;
use crate::numeric::{Estimate, Wide};
use crate::report::{Entry, Report};

/// The report of a column's count, mean and variance in constant memory, if nothing else is asked for.
pub fn streamed_moments(query: &Query, only: &[String], sources: &dyn Sources) -> Result<Option<Report>, Invalid> {
    let streams = |key: &String| ["n", "missing", "mean", "variance"].contains(&key.as_str());
    let wanted = only.iter().all(streams) && only.iter().any(|key| key == "mean" || key == "variance");
    let Some(moments) = wanted.then(|| sources.moments(query)).transpose()?.flatten() else { return Ok(None) };
    let measure =
        |key: &str| OF_ONE.iter().map(|measure| &measure.about).find(|about| about.key == key).unwrap_or(&COUNT);
    let entry = |key: &String| match (key.as_str(), moments.variance) {
        ("n", _) => Entry::exact(&COUNT, moments.count),
        ("missing", _) => Entry::exact(&MISSING, moments.missing),
        ("mean", _) => Entry::exact(measure(key), moments.mean),
        (_, variance) => {
            Entry::new(measure(key), variance.map_or_else(too_few, |variance| Estimate::exact(Wide::new(variance))))
        }
    };
    let facts = vec![("p", Spec::Data(query.clone().into()).to_string())];
    let fits = moments.variance.is_none_or(f64::is_finite);
    Ok(fits.then(|| Report {
        facts,
        values: only.iter().map(entry).collect(),
        notes: moments.notes.clone(),
        ..Report::default()
    }))
}
