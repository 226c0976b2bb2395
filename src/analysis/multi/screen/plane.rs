//! Drawing in the plane: ranges that keep circles round, ellipses, and densities that stand on a line.

use std::f64::consts::TAU;

use super::Stage;
use crate::analysis::plot::extent;
use crate::dist::multi::{Elliptical, Multi};
use crate::numeric::definite::Mat;
use crate::report::{Axis, Figure, Role, Shape, Trace};

pub type Place = (f64, f64);

/// The shares of the mass inside the contours.
pub const MASSES: [f64; 2] = [0.5, 0.95];
/// What ends one stroke of a line and starts the next.
pub const BREAK: Place = (f64::NAN, f64::NAN);
/// Two ranges that differ by more than this factor are in different units, and each fills its own axis.
const MOST_LOPSIDED: f64 = 8.0;

/// So many steps along a path, for a parameter from 0 to 1.
pub fn path(steps: u32, at: impl Fn(f64) -> Place) -> Vec<Place> {
    (0..=steps).map(|step| at(f64::from(step) / f64::from(steps))).chain([BREAK]).collect()
}

pub fn polar(radius: f64, angle: f64) -> Place {
    (radius * angle.cos(), radius * angle.sin())
}

pub fn circle(radius: f64) -> Vec<Place> {
    path(96, |share| polar(radius, TAU * share))
}

/// The image of a place under a 2×2 matrix and a shift.
pub fn mapped(matrix: &Mat, shift: &[f64], (x, y): Place) -> Place {
    let row = |row: usize| matrix[(row, 0)] * x + matrix[(row, 1)] * y + shift[row];
    (row(0), row(1))
}

/// The ellipse of a normal or a t in the plane at so many standard units from its centre.
pub fn ellipse(law: &Elliptical, radius: f64) -> Vec<Place> {
    circle(radius).into_iter().map(|place| mapped(&law.scale.factor, law.centre.as_slice(), place)).collect()
}

pub fn contours(law: &Elliptical) -> Vec<Place> {
    MASSES.iter().flat_map(|&mass| ellipse(law, law.plane_contour(mass).sqrt())).collect()
}

/// An outline that the picture has to hold: the outer contour, unless heavy tails throw that far out.
pub fn bulk(law: &Elliptical) -> Vec<Place> {
    ellipse(law, law.plane_contour(MASSES[1]).sqrt().min(6.0))
}

pub fn dots(name: &str, points: Vec<Place>) -> Trace {
    Trace::new(Role::Draws, Shape::Dots, if points.is_empty() { "" } else { name }, points)
}

/// The density of one coordinate of a normal or a t, over the part of an axis where it shows.
pub fn bell(law: &Elliptical, at: usize, axis: &Axis) -> Vec<Place> {
    let Ok(own) = law.marginal(&[at]).map(Multi::Elliptical) else { return Vec::new() };
    let (centre, reach) = (law.centre[at], law.scale.matrix[(at, at)].sqrt() * if law.is_normal() { 3.2 } else { 6.0 });
    let (low, high) = (axis.low.max(centre - reach), axis.high.min(centre + reach));
    let density = |x: f64| own.law().surprisal(&[x]).map_or(0.0, |own| (-own.value).exp());
    let places = Axis::new((low, high), false).grid(61).into_iter().filter(|_| low < high);
    places.map(|x| (x, density(x))).collect()
}

pub fn peak(points: &[Place]) -> f64 {
    points.iter().map(|point| point.1).filter(|height| height.is_finite()).fold(f64::MIN_POSITIVE, f64::max)
}

/// A range about the middle of another, of this width, that can be drawn.
fn about((low, high): (f64, f64), width: f64) -> (f64, f64) {
    let middle = Some(low.midpoint(high)).filter(|middle| middle.is_finite()).unwrap_or(0.0).clamp(-1e299, 1e299);
    let half = if width > 0.0 { (width / 2.0).clamp(middle.abs() * 1e-12, 1e299) } else { middle.abs().max(1.0) };
    (middle - half, middle + half)
}

fn width((low, high): (f64, f64)) -> f64 {
    high - low
}

/// A figure of curves over an axis, from 0 to just above the highest.
pub fn curves(x: Axis, traces: Vec<Trace>) -> Figure {
    let top = traces.iter().map(|trace| peak(&trace.points)).fold(0.0, f64::max).min(1e299);
    Figure::new(x, Axis::new((0.0, top * 1.1), false), traces)
}

/// A figure of the smallest ranges that hold some places, with a margin.
pub fn around<'a>(places: impl IntoIterator<Item = &'a Place> + Clone, margin: f64) -> Figure {
    let axis = |pick: fn(&Place) -> f64| {
        let range = extent(places.clone().into_iter().map(pick).filter(|own| own.is_finite()));
        Axis::new(about(range, width(range) * margin), false)
    };
    Figure { x: axis(|place| place.0), y: axis(|place| place.1), ..Figure::default() }
}

/// What the axes of a picture are like.
#[derive(Clone, Copy, PartialEq)]
pub enum Axes {
    /// In one unit, so that circles are round.
    Round,
    /// The same without numbers, for a shape that is its own scale.
    Bare,
    /// Each in its own unit.
    Free,
}

impl Stage<'_> {
    /// The columns and the rows that the first picture is drawn on.
    pub(super) fn canvas(&self, axes: Axes) -> (f64, f64) {
        let ((columns, rows), labels) = (self.context.request.room, if axes == Axes::Bare { 1 } else { 7 });
        (columns.saturating_sub(labels).max(1).into(), rows.saturating_sub(2).max(1).into())
    }

    /// The width of the first picture over its height.
    pub(super) fn aspect(&self, axes: Axes) -> f64 {
        let (columns, rows) = self.canvas(axes);
        columns / (2.0 * rows)
    }

    /// The axes for P's coordinates: the columns of a file have no unit in common.
    pub(super) fn axes(&self) -> Axes {
        if self.case.p.reads_files() { Axes::Free } else { Axes::Round }
    }

    /// The first picture's axes, which hold these places, and stay as they were while they serve.
    pub(super) fn frame(&self, places: &[Place], margin: f64, axes: Axes) -> Figure {
        let (tight, plot, aspect) = (around(places, 1.0), &self.context.request.plot, self.aspect(axes));
        let (x, y) = (tight.x.range(), tight.y.range());
        let is_round = axes != Axes::Free && (1.0 / MOST_LOPSIDED..MOST_LOPSIDED).contains(&(width(x) / width(y)));
        let height = if is_round { width(y).max(width(x) / aspect) } else { width(y) } * margin;
        let best = (about(x, if is_round { height * aspect } else { width(x) * margin }), about(y, height));
        let held = plot.held.filter(|held| {
            let holds = |outer: (f64, f64), inner: (f64, f64), best: (f64, f64)| {
                outer.0 <= inner.0 && inner.1 <= outer.1 && width(best) > 0.4 * width(outer)
            };
            let is_true = !is_round || (width(held.x) / width(held.y) / aspect - 1.0).abs() < 0.05;
            axes != Axes::Bare && (held.firm || is_true && holds(held.x, x, best.0) && holds(held.y, y, best.1))
        });
        let (x, y) = held.map_or(best, |held| (held.x, held.y));
        let zoomed = |zoom: (f64, f64)| [about(zoom, width(zoom)), about(y, width(y) * width(zoom) / width(x))];
        let [x, y] = plot.window.map_or([x, y], zoomed).map(|range| Axis {
            names: (axes == Axes::Bare).then(|| (range.0, String::new())).into_iter().collect(),
            ..Axis::new(range, false)
        });
        Figure { x, y, ..Figure::default() }
    }
}
