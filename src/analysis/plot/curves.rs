//! P, Q and the draws on one pair of axes, with where the selected measure comes from.

use super::frame::{hull, padded};
use super::{NAMES, Outline, Scene, Settings, View, empty};
use crate::info::{Contribution, OF_A_PAIR, OF_ONE, Site, Unit};
use crate::numeric::decimal::brief;
use crate::numeric::{Real, Wide};
use crate::report::{Axis, Figure, Picture, Reading, Role, Shape, Trace, Working};

/// How far below its peak a log density is followed, in nats.
const DEPTH: f64 = 25.0;
/// The most rows of working.
const MOST_ROWS: usize = 500;

/// One thing to draw: its role, its name in the legend, and itself.
pub type Layer<'a> = (Role, &'a str, &'a Outline);

impl Settings {
    /// Distributions as densities, masses or histograms, or as the view's function of those.
    pub fn figure(&self, layers: &[Layer], unit: Unit) -> Figure {
        let framed: Vec<&Outline> =
            layers.iter().filter(|layer| layer.0 != Role::Draws || layers.len() == 1).map(|layer| layer.2).collect();
        self.figure_on(self.x_axis(&framed), layers, unit)
    }

    /// The same on an axis that is given.
    pub fn figure_on(&self, mut x: Axis, layers: &[Layer], unit: Unit) -> Figure {
        let in_logs = matches!(self.view, View::LogDensity | View::Surprisal);
        let stops = stops(layers.iter().map(|layer| layer.2), &x, self.resolution);
        let slot = stops
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .fold(if x.whole { 1.0 } else { (x.high - x.low) / 8.0 }, f64::min);
        let roomy = !in_logs && !x.log && slot / (x.high - x.low) * self.resolution as f64 >= 4.0;
        if let Some(named) = layers.iter().find(|layer| layer.2.dist.labels.is_some()) {
            x.names = stops.iter().map(|&stop| (stop, named.2.dist.name_of(stop))).collect();
        }
        let histograms = layers.iter().filter(|layer| layer.2.binned.is_some() && layer.0 != Role::Guide).count();
        let trace = |&(role, name, outline): &Layer| {
            if self.view == View::Cdf {
                return Trace::new(role, Shape::Line, name, outline.cdf(&x, self.resolution));
            }
            let shape = match (outline.is_discrete(), role) {
                (true, Role::Draws) if roomy && layers.len() > 1 => Shape::Marks('◆'),
                (true, _) if roomy => Shape::Bars(slot),
                (true, _)
                    if role == Role::Draws && layers.len() > 1
                        || outline.outcomes(&x, self.resolution / 6).is_some() =>
                {
                    Shape::Dots
                }
                (false, Role::Draws) if !in_logs => Shape::Shade,
                (false, Role::Guide) => Shape::Line,
                (false, _) if !in_logs && outline.binned.is_some() && histograms == 1 => Shape::Shade,
                _ => Shape::Line,
            };
            let height = |ln: Wide| {
                if in_logs {
                    ln.get() / unit.nats() * if self.view == View::Surprisal { -1.0 } else { 1.0 }
                } else {
                    ln.exp().get()
                }
            };
            Trace::new(
                role,
                shape,
                name,
                outline.heights(&x, self.resolution).into_iter().map(|(x, ln)| (x, height(ln))).collect(),
            )
        };
        let traces: Vec<Trace> = layers.iter().map(trace).collect();
        let scaled = traces
            .iter()
            .zip(layers)
            .filter(|(trace, layer)| trace.role != Role::Draws || layers.len() == 1 || layer.2.binned > Some(200.0));
        let range = hull(scaled.map(|(trace, layer)| self.height_range(trace, layer.2, &x, unit)));
        let log = self.log[1] && !in_logs;
        let y = match self.view {
            View::Cdf if !log => Axis::new((0.0, 1.0), false),
            _ if in_logs => self.y_axis(range, false),
            _ => self.y_axis((if log { range.0.max(range.1 * 1e-8) } else { 0.0 }, range.1), log),
        };
        Figure { title: String::new(), x, y, traces }
    }

    /// The heights that matter. A pole is cut off where it is too thin to see, and a log density some way down.
    fn height_range(&self, trace: &Trace, outline: &Outline, x: &Axis, unit: Unit) -> (f64, f64) {
        let rising = if self.view == View::Surprisal { -1.0 } else { 1.0 };
        let in_logs = matches!(self.view, View::LogDensity | View::Surprisal);
        let ln_at = |at: f64, share: f64| outline.dist.ln_density(x.at(x.share_of(at) + share).into());
        let is_pole = |&at: &f64| [-1.0, 1.0].iter().any(|side| ln_at(at, side * 1e-9) > ln_at(at, side * 1e-5) + 0.05);
        let sharp = outline
            .dist
            .curve()
            .filter(|_| self.view != View::Cdf && !x.log)
            .map(|curve| curve.track().landmarks.sharp_places());
        let poles: Vec<f64> = sharp.into_iter().flatten().take(20).filter(is_pole).map(|at| x.share_of(at)).collect();
        let clear =
            trace.points.iter().filter(|(at, _)| poles.iter().all(|pole| (x.share_of(*at) - pole).abs() > 0.015));
        let (low, high) =
            hull(clear.map(|(_, y)| y * rising).filter(|y| y.is_finite() && (in_logs || *y > 0.0)).map(|y| (y, y)));
        let low = if in_logs { low.max(high - DEPTH / unit.nats()) } else { low };
        if rising > 0.0 { (low, high) } else { (-high, -low) }
    }
}

/// The outcomes on an axis of those layers that are discrete, if there are few enough to tell apart.
fn stops<'a>(outlines: impl Iterator<Item = &'a Outline>, x: &Axis, most: usize) -> Vec<f64> {
    let listed: Option<Vec<Vec<f64>>> =
        outlines.filter(|own| own.is_discrete()).map(|own| own.outcomes(x, most)).collect();
    let mut stops = listed.unwrap_or_default().concat();
    stops.sort_by(f64::total_cmp);
    stops.dedup();
    stops
}

impl Scene<'_> {
    /// The draws, to be drawn like their source. Spread over more integers than have room, they make a histogram.
    fn drawn(&self, x: &Axis) -> Option<Outline> {
        let source = &self.sides[self.source];
        let crowded = source.is_discrete()
            && source.dist.labels.is_none()
            && source.outcomes(x, self.settings.resolution / 4).is_none();
        let on_every_integer = || {
            source
                .outcomes(&Axis::new(source.core(false), false), 20_000)
                .is_none_or(|all| all.windows(2).all(|pair| pair[1] - pair[0] == 1.0))
        };
        if crowded && (self.settings.log[1] || !source.is_whole() || !on_every_integer()) {
            return None;
        }
        let draws = Outline::of_values(self.draws.iter().map(|x| x.get()), crowded || !source.is_discrete())?;
        Some(Outline { binned_like: source.binned.map(|_| source.clone().into()), ..draws })
    }

    pub(super) fn curves(&self) -> Picture {
        let Settings { view, resolution, cursor, .. } = *self.settings;
        let [p, q] = &self.sides;
        let all_discrete = p.is_discrete() && q.is_discrete();
        if view == View::Working && !all_discrete {
            return empty(
                "Working",
                "The working is a sum over outcomes, so P and Q both have to be discrete. round(…) makes one so.",
            );
        }
        // A density has no place on an axis of labels.
        let has_place =
            |side: &Outline| side.dist.labels.is_some() || p.dist.labels.is_none() && q.dist.labels.is_none();
        let shown: Vec<Layer> =
            [(Role::Q, "Q", q), (Role::P, "P", p)].into_iter().filter(|layer| has_place(layer.2)).collect();
        let ghost = self.ghost.as_ref().and_then(|ghost| ghost.beside(shown[0].2));
        let x = self.settings.x_axis(&shown.iter().map(|layer| layer.2).chain(&ghost).collect::<Vec<_>>());
        let draws = self
            .drawn(&x)
            .filter(|_| has_place(&self.sides[self.source]) && !matches!(view, View::LogDensity | View::Surprisal));
        let layers: Vec<Layer> = [(Role::Draws, "draws", &draws), (Role::Guide, "ghost", &ghost)]
            .into_iter()
            .filter_map(|(role, name, own)| Some((role, name, own.as_ref()?)))
            .chain(shown.iter().copied())
            .collect();
        let figure = self.settings.figure_on(x, &layers, self.unit);
        let title = match (view, all_discrete, p.is_discrete() || q.is_discrete()) {
            (View::Cdf, ..) => "Cdf".into(),
            (View::Working, ..) => "Working".into(),
            (View::Surprisal, ..) => format!("Surprisal, {}", self.unit.name()),
            (View::LogDensity, true, _) => format!("Log mass, {}", self.unit.name()),
            (View::LogDensity, ..) => format!("Log density, {}", self.unit.name()),
            _ if all_discrete || shown.len() < 2 => "Mass".into(),
            (_, _, true) => "Mass and density".into(),
            _ => "Density".into(),
        };
        let stops =
            stops(self.sides.iter(), &figure.x, if all_discrete { MOST_ROWS.max(resolution) } else { resolution });
        let read = |at: f64, side: &Outline| Reading {
            ln_density: side.ln_heights(&figure.x, &[at], resolution)[0],
            binned: side.binned.is_some(),
            tails: side.dist.labels.is_none().then(|| side.dist.tails(at.into())),
        };
        let name = |at: f64| if p.dist.labels.is_some() { p.dist.name_of(at) } else { brief(at, 12) };
        Picture {
            codes: None,
            card: Vec::new(),
            title,
            strip: Some(self.sources(&figure.x, &figure.traces)),
            working: all_discrete.then(|| self.working(&figure.x, &stops)),
            readings: cursor.map(|at| (name(at), [read(at, p), read(at, q)])),
            figures: if view == View::Working { vec![Figure { traces: Vec::new(), ..figure }] } else { vec![figure] },
            stops,
            caption: (shown.len() < 2).then(|| "a density cannot be drawn beside labels".into()).or((self
                .ghost
                .is_some()
                && ghost.is_none())
            .then(|| "the ghost has other outcomes, and is not drawn".into())),
        }
    }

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
    fn sources(&self, x: &Axis, traces: &[Trace]) -> Figure {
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

    fn working(&self, x: &Axis, stops: &[f64]) -> Working {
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
