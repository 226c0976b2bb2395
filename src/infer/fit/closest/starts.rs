//! Where the search for the nearest member starts.
//!
//! A divergence can have a minimum on each mode of the target and on each run of neighbouring modes. So the family is
//! first fitted to every such stretch of the target's quantiles, and the best few of those fits are followed down.

use super::Search;
use crate::dist::family::Domain;
use crate::dist::{Atoms, Sample};
use crate::infer::fit::{likeliest, search};
use crate::numeric::quadrature::Grain;
use crate::numeric::{Tails, Wide};

/// How many quantiles stand in for the target.
const QUANTILES: usize = 200;
/// How many of its deepest valleys cut it into stretches.
const MOST_VALLEYS: usize = 6;

impl Search<'_> {
    /// The likeliest members for the whole target and for stretches of it.
    pub(super) fn starts(&self) -> Vec<Vec<f64>> {
        let (family, (low, high)) = (self.partial.family, self.target.range());
        let place = |x: f64| if family.grain == Grain::Continuous { x } else { x.round() };
        let quantile = |level: f64| place(self.target.quantile(Tails::from_below(level)).get());
        let inner = (0..QUANTILES).map(|index| (quantile((index as f64 + 0.5) / QUANTILES as f64), Wide::ONE));
        // The ends have next to no weight, and tell a family with ends of its own how far it has to reach.
        let ends = [low, high].map(|end| (place(end), Wide::new(1e-9)));
        let suits =
            |x: &f64| x.is_finite() && family.fitting.complaint(Sample { values: &[*x], counts: &[1.0] }).is_none();
        let atoms = Atoms::new(inner.chain(ends).filter(|(x, _)| suits(x)));
        let (values, counts): (Vec<f64>, Vec<f64>) = atoms.entries().map(|(x, count)| (x, count.get())).unzip();
        let (all, length) = (Sample { values: &values, counts: &counts }, values.len());
        let sparseness = |index: usize| (values[index] - values[index - 1]) / (counts[index] + counts[index - 1]);
        let is_valley = |&index: &usize| {
            sparseness(index) > 1.001 * sparseness(index - 1) && sparseness(index) >= sparseness(index + 1)
        };
        let mut cuts: Vec<usize> = (2..length.saturating_sub(1)).filter(is_valley).collect();
        cuts.sort_by(|&a, &b| sparseness(b).total_cmp(&sparseness(a)));
        cuts.truncate(MOST_VALLEYS);
        cuts.extend([0, length]);
        let runs = cuts.iter().flat_map(|&from| cuts.iter().map(move |&to| from..to));
        let plain = [(0, 4), (1, 3), (0, 2), (2, 4)].map(|(from, to)| length * from / 4..length * to / 4);
        let fitted = |stretch: Sample| {
            let wholes: Vec<f64> = self
                .partial
                .known
                .iter()
                .zip(family.parameters)
                .filter(|(_, own)| matches!(own.domain, Domain::Whole(_)))
                .map(|(known, _)| known.unwrap_or(stretch.greatest() + 1.0))
                .collect();
            likeliest(family, stretch, self.budget)
                .or_else(|_| search::best_start(family, stretch, &wholes).map(|start| start.0))
                .ok()
        };
        let stretches = plain.into_iter().chain(runs).filter(|run| !run.is_empty()).map(|run| all.part(run));
        // A steep divergence is finite only for members that are wider, or narrower, than the likeliest.
        let stretched = [3.0, 1.0 / 3.0]
            .into_iter()
            .filter(|_| length > 1 && family.grain == Grain::Continuous)
            .filter_map(|factor: f64| {
                let middle = all.quantile(0.5);
                let moved = |x: &f64| {
                    if values[0] > 0.0 && !suits(&-1.0) {
                        middle * (x / middle).powf(factor)
                    } else {
                        middle + (x - middle) * factor
                    }
                };
                fitted(Sample { values: &values.iter().map(moved).collect::<Vec<_>>(), counts: &counts })
            });
        let found =
            stretches.filter_map(fitted).chain(stretched).chain(family.presets.iter().map(|preset| preset.1.to_vec()));
        let mut starts: Vec<Vec<f64>> = Vec::new();
        for start in found
            .map(|values| values.iter().zip(&self.partial.known).map(|(own, known)| known.unwrap_or(*own)).collect())
        {
            starts.extend(Some(start).filter(|start| !starts.contains(start)));
        }
        starts
    }
}
