//! The divergences and distances between two subjects.

use super::Keyed;
use crate::data::Kind;
use crate::dist::family::FAMILIES;
use crate::dist::{Dist, Invalid};
use crate::infer::{Contrast, Side};
use crate::info::{About, OF_A_PAIR, Observed, Options, Pair, at_bandwidth};
use crate::lang::{Spec, Subject};
use crate::numeric::decimal::{brief, shortest};
use crate::numeric::{Budget, Estimate};
use crate::report::{Entry, Report};

/// The keys that use the geometry of the line. For data they describe the observed values, and need no estimator.
const GEOMETRIC: [&str; 5] = ["wasserstein", "wasserstein2", "ks", "mmd", "bandwidth"];

/// Two subjects being compared.
pub struct Comparing<'a> {
    sides: [&'a Subject; 2],
    kinds: [Kind; 2],
    options: &'a Options,
    budget: &'a Budget,
    pair: Option<Pair>,
    contrast: Option<Contrast>,
    /// The gap between two samples, and the median distance between their values.
    observed: (Option<[Estimate; 2]>, Option<Estimate>),
}

impl<'a> Comparing<'a> {
    /// Prepares to compare P with Q.
    pub fn new(p: &'a Subject, q: &'a Subject, options: &'a Options, budget: &'a Budget) -> Self {
        Self {
            sides: [p, q],
            kinds: [p.kind_beside(q), q.kind_beside(p)],
            options,
            budget,
            pair: None,
            contrast: None,
            observed: (None, None),
        }
    }

    /// The report of the keys with these names, or of the usual ones.
    pub fn report(&mut self, specs: [&Spec; 2], only: Option<&[String]>) -> Result<Report, Invalid> {
        let [p, q] = self.kinds;
        let kind = if p == q { p.to_string() } else { format!("{p} against {q}") };
        let notes = self
            .sides
            .iter()
            .zip(["P", "Q"])
            .flat_map(|(side, name)| side.notes.iter().map(move |note| format!("{name}: {note}")));
        let notes =
            notes.chain((p != q).then(|| {
                "a discrete and a continuous distribution share no mass; round(…) makes them comparable".into()
            }));
        let facts = vec![("p", specs[0].to_string()), ("q", specs[1].to_string()), ("kind", kind)];
        Ok(Report { facts, notes: notes.collect(), values: self.entries(only)?, ..Report::default() })
    }

    fn pair(&mut self) -> &mut Pair {
        self.pair.get_or_insert_with(|| Pair::new(self.sides[0].dist(), self.sides[1].dist(), self.budget))
    }

    /// A distance between two sets of observed numbers, which needs no distribution to be built.
    fn between_samples(&mut self, key: &str) -> Option<Estimate> {
        let samples = Observed::new(self.sides[0].sample().ok()?, self.sides[1].sample().ok()?);
        let (gap, median) = &mut self.observed;
        let mut bandwidth = || {
            self.options.bandwidth.map_or_else(
                || median.get_or_insert_with(|| samples.median_distance(self.budget)).clone(),
                Estimate::exact,
            )
        };
        Some(match key {
            "ks" | "wasserstein" => gap.get_or_insert_with(|| samples.gap())[usize::from(key != "ks")].clone(),
            "wasserstein2" => samples.wasserstein2(),
            "mmd" => at_bandwidth(bandwidth(), |h| samples.mmd(h)),
            _ => bandwidth(),
        })
    }

    fn estimate(&mut self, key: &str) -> Option<Estimate> {
        let options = self.options;
        if let Some(distance) = GEOMETRIC.contains(&key).then(|| self.between_samples(key)).flatten() {
            return Some(distance);
        }
        let is_estimated = self.kinds == [Kind::Continuous; 2] && self.sides.iter().any(|side| side.data.is_some());
        // Data compared with themselves are the same source, which needs no estimate.
        if is_estimated && !GEOMETRIC.contains(&key) && (key == "cross_entropy" || !self.sides[0].is(self.sides[1])) {
            let [p, q] = self.sides.map(|side| side.sample().map_or_else(|_| Side::Law(side.dist()), Side::Data));
            return self.contrast.get_or_insert_with(|| Contrast::new(p, q, self.budget)).estimate(key, options);
        }
        if self.kinds[0] != self.kinds[1] && !GEOMETRIC.contains(&key) {
            // Continuous data are held as their observed frequencies, but their source shares no mass with a table.
            let [p, q] = self.kinds.map(|kind| {
                if kind == Kind::Discrete {
                    Ok(Dist::certain(0.0))
                } else {
                    FAMILIES[0].build(FAMILIES[0].presets[0].1)
                }
            });
            return (OF_A_PAIR.iter().find(|measure| measure.about.key == key)?.compute)(
                &mut Pair::new(&p.ok()?, &q.ok()?, self.budget),
                options,
            );
        }
        (OF_A_PAIR.iter().find(|measure| measure.about.key == key)?.compute)(self.pair(), options)
    }
}

impl Keyed for Comparing<'_> {
    fn all(&self) -> Vec<&'static About> {
        OF_A_PAIR.iter().map(|measure| &measure.about).collect()
    }

    fn usual(&self) -> Vec<&'static About> {
        let labelled = self.sides.iter().any(|side| side.has_labels());
        let wanted = |about: &&About| {
            !(labelled && GEOMETRIC.contains(&about.key)) && (about.key != "f" || self.options.f.is_some())
        };
        self.all().into_iter().filter(wanted).collect()
    }

    fn entry(&mut self, about: &'static About) -> Option<Entry> {
        Some(
            Entry::new(about, super::solved::blurred(self.estimate(about.key)?, about, &self.sides))
                .noted(note_on(about.key, self.options)),
        )
    }
}

/// The setting that a key of a pair was computed with.
pub(super) fn note_on(key: &str, options: &Options) -> Option<String> {
    let alpha = options.alpha;
    match key {
        "alpha" => Some(format!("α = {}, Amari's {}", shortest(alpha), brief(2.0 * alpha - 1.0, 12))),
        "renyi" => Some(format!("α = {}", shortest(alpha))),
        "f" => options.f.as_ref().map(|f| format!("f = {}", f.formula())),
        "bandwidth" if options.bandwidth.is_none() => Some("the median distance".into()),
        _ => None,
    }
}
