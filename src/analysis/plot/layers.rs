//! Distributions drawn on one pair of axes.

use super::frame::hull;
use super::{Outline, Settings, View};
use crate::info::Unit;
use crate::numeric::{Real, Wide};
use crate::report::{Axis, Figure, Role, Shape, Trace};

/// How far below its peak a log density is followed, in nats.
const DEPTH: f64 = 25.0;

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
                return Trace::line(role, name, outline.cdf(&x, self.resolution));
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
        Figure::new(x, y, traces)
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
pub(super) fn stops<'a>(outlines: impl Iterator<Item = &'a Outline>, x: &Axis, most: usize) -> Vec<f64> {
    let listed: Option<Vec<Vec<f64>>> =
        outlines.filter(|own| own.is_discrete()).map(|own| own.outcomes(x, most)).collect();
    let mut stops = listed.unwrap_or_default().concat();
    stops.sort_by(f64::total_cmp);
    stops.dedup();
    stops
}
