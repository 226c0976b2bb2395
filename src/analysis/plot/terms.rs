//! Where the selected measure comes from: its term at each x, as a strip or as a table.

use super::frame::{hull, padded};
use super::{NAMES, Scene};
use crate::info::{Contribution, OF_A_PAIR, OF_ONE, Site};
use crate::numeric::Real;
use crate::report::{Axis, Figure, Role, Shape, Trace, Working};

impl Scene<'_> {
    /// The selected measure's integrand, if it has one that these two allow.
    fn term(&self) -> Option<(&'static str, Contribution)> {
        let key = self.selected.about.key;
        match self.selected.side {
            Some(_) => OF_ONE.iter().find(|measure| measure.about.key == key)?.term,
            None if self.sides[0].is_discrete() != self.sides[1].is_discrete() => None,
            None => OF_A_PAIR.iter().find(|measure| measure.about.key == key)?.term,
        }
    }

    /// The selected measure's term at each of some places, in the unit.
    fn terms(&self, term: Contribution, x: &Axis, places: &[f64]) -> Vec<f64> {
        // Beside a histogram a density counts by its mass in each bin. Its value at a point can be 0 in a full bin.
        let histogram = self.sides.iter().find(|side| side.binned.is_some() && self.selected.side.is_none());
        let edges = histogram.map(|own| own.bins(x, self.settings.resolution));
        let [p, q] = self.sides.each_ref().map(|side| match &edges {
            Some(edges) if side.dist.curve().is_some() => side.ln_heights_by_bins(edges, places),
            _ => side.ln_heights(x, places, self.settings.resolution),
        });
        let size = if self.selected.about.power == 1 || self.selected.about.key == "perplexity" {
            self.unit.nats()
        } else {
            1.0
        };
        let site = |index: usize| Site::of(places[index], p[index], q[index]).swapped_if(self.selected.side == Some(1));
        (0..places.len()).map(|index| term(&site(index), self.options).get() / size).collect()
    }

    /// Which x the selected measure comes from.
    pub(super) fn sources(&self, x: &Axis, traces: &[Trace]) -> Figure {
        let (about, resolution) = (self.selected.about, self.settings.resolution);
        let label = self.selected.side.map_or(about.label.into(), |side| format!("{}'s {}", NAMES[side], about.label));
        let owners =
            self.sides.iter().enumerate().filter(|(side, _)| self.selected.side.is_none_or(|own| own == *side));
        let mut places: Vec<f64> = owners.flat_map(|(_, side)| side.places(x, resolution / 2)).collect();
        places.sort_by(f64::total_cmp);
        places.dedup();
        let bars = traces.iter().find(|trace| matches!(trace.shape, Shape::Bars(_))).map(|trace| trace.shape);
        let discrete = self.sides[self.selected.side.unwrap_or(0)].is_discrete();
        let (written, shape, heights) = match (self.term(), about.key) {
            (Some((written, term)), _) => {
                (written, bars.filter(|_| discrete).unwrap_or(Shape::Shade), self.terms(term, x, &places))
            }
            (None, "wasserstein" | "wasserstein2" | "ks" | "mmd")
                if self.sides[0].dist.labels.is_none() && self.sides[1].dist.labels.is_none() =>
            {
                places = x.grid(resolution / 2);
                (
                    "F − G",
                    Shape::Shade,
                    places
                        .iter()
                        .map(|&at| self.sides[0].dist.tails(at.into()).minus(self.sides[1].dist.tails(at.into())).get())
                        .collect(),
                )
            }
            (None, _) => {
                return Figure {
                    title: format!("{label} has no term for each x here"),
                    x: x.clone(),
                    y: Axis::new((0.0, 1.0), false),
                    traces: Vec::new(),
                };
            }
        };
        let mut sizes: Vec<f64> = heights.iter().map(|height| height.abs()).filter(|size| size.is_finite()).collect();
        sizes.sort_by(f64::total_cmp);
        // A pole would flatten everything else, so the few tallest terms of a density may be cut off.
        let cap = sizes
            .get(sizes.len() * 97 / 100)
            .filter(|&&size| !discrete && size > 0.0)
            .map_or(f64::MAX, |size| 2.0 * size);
        let (low, high) = hull(
            heights
                .iter()
                .filter(|height| height.is_finite())
                .map(|height| (height.max(-cap), height.min(cap)))
                .chain([(0.0, 0.0)]),
        );
        let binned =
            if self.sides.iter().any(|side| side.binned.is_some()) && written != "F − G" { ", by bins" } else { "" };
        Figure {
            title: format!("where {label} comes from: {written}{binned}"),
            x: x.clone(),
            y: Axis::new(if low < high { (low, high) } else { padded((0.0, 1.0), false) }, false),
            traces: vec![Trace::new(Role::Derived, shape, "", places.into_iter().zip(heights).collect())],
        }
    }

    pub(super) fn working(&self, x: &Axis, stops: &[f64]) -> Working {
        let own = self.selected.side.unwrap_or(0);
        let fallback = || OF_A_PAIR[0].term;
        let (written, terms) = match self.term() {
            Some((written, term)) => (written, self.terms(term, x, stops)),
            None => {
                let kl = Scene {
                    ghost: None,
                    selected: crate::analysis::Target { about: &OF_A_PAIR[0].about, side: None },
                    sides: self.sides.clone(),
                    inner: None,
                    ..*self
                };
                fallback().map(|(written, term)| (written, kl.terms(term, x, stops))).unwrap_or_default()
            }
        };
        let row = |(&at, term): (&f64, f64)| {
            let [p, q] = self.sides.each_ref().map(|side| side.dist.ln_density(at.into()));
            (
                at,
                self.sides[0].dist.name_of(at),
                vec![p.exp().get(), q.exp().get(), -[p, q][own].get() / self.unit.nats(), term],
            )
        };
        let about_own = |text: &str| if own == 1 { text.replace('p', "q") } else { text.into() };
        Working {
            columns: vec!["p".into(), "q".into(), about_own("−log p"), about_own(written)],
            rows: stops.iter().zip(terms).map(row).collect(),
        }
    }
}
