//! Directions: on a circle, on a globe, and in more dimensions by their shadow on a plane.

use std::f64::consts::{PI, TAU};

use nalgebra::Vector3;

use super::plane::{Axes, BREAK, MASSES, Place, circle, curves, dots, path, peak, polar};
use super::{Stage, tile};
use crate::analysis::desk::Tile;
use crate::analysis::plot::extent;
use crate::dist::multi::{Multi, MultiLaw, VonMisesFisher};
use crate::report::{Axis, Figure, Role, Trace};

type Point = Vector3<f64>;
type Side<'a> = (Role, &'static str, &'a VonMisesFisher);

/// The longitude and the latitude, in radians, that the globe is seen from.
const EYE_LONGITUDE: f64 = 0.6;
const EYE_LATITUDE: f64 = 0.45;

/// Where a point of the globe is seen, if it is on the near side, or on the far side if that is asked for.
fn seen(point: Point, far: bool) -> Place {
    let (around, up) = (EYE_LONGITUDE.sin_cos(), EYE_LATITUDE.sin_cos());
    let (right, toward) = (around.1 * point.y - around.0 * point.x, around.1 * point.x + around.0 * point.y);
    if (up.1 * toward + up.0 * point.z < 0.0) == far { (right, up.1 * point.z - up.0 * toward) } else { BREAK }
}

/// The circle of the globe at an angle from an axis.
fn parallel(axis: Point, angle: f64, far: bool) -> Vec<Place> {
    let first = axis.cross(&Point::ith(axis.iamin(), 1.0)).normalize();
    let second = axis.cross(&first);
    path(96, |share| {
        let (x, y) = polar(angle.sin(), TAU * share);
        seen(axis * angle.cos() + first * x + second * y, far)
    })
}

/// The density of the angle from the mean direction, in degrees.
fn angle_density(law: &VonMisesFisher, axis: &Axis) -> Vec<Place> {
    axis.grid(121).into_iter().map(|degrees| (degrees, law.angle_density(degrees.to_radians()) * PI / 180.0)).collect()
}

impl Stage<'_> {
    pub(super) fn globe(&self, p: &VonMisesFisher, lower: &mut Vec<Tile>) -> Tile {
        let q = if let Some(Multi::Sphere(q)) = self.q { Some((Role::Q, "Q", q)) } else { None };
        let sides: Vec<Side> = q.into_iter().chain([(Role::P, "P", p)]).collect();
        let mut figure = self.frame(&circle(if p.direction.len() == 2 { 1.7 } else { 1.0 }), 1.04, Axes::Bare);
        figure.traces.push(Trace::line(Role::Draws, "", circle(1.0)));
        let (title, caption) = match p.direction.len() {
            2 => self.on_circle(&sides, &mut figure),
            3 => self.on_globe(&sides, &mut figure),
            _ => {
                let ends =
                    sides.iter().flat_map(|side| [0.0005, 0.9995].map(|mass| side.2.angle_holding(mass).to_degrees()));
                let axis = Axis::new(extent(ends), false);
                let traces =
                    sides.iter().map(|&(role, name, law)| Trace::line(role, name, angle_density(law, &axis))).collect();
                lower.push(tile("Degrees from the mean direction", curves(axis, traces), None));
                figure.traces.push(dots("draws", self.scatter()));
                let mean = |law: &VonMisesFisher| self.focus.map(|at| law.direction[at] * law.resultant()).into();
                figure.traces.extend(sides.iter().map(|side| Trace::mark(side.0, '●', mean(side.2))));
                let [x, y] = self.in_view();
                (format!("{y} against {x}"), "the sphere's shadow on a plane; ● is the mean")
            }
        };
        tile(title, figure, caption.to_string())
    }

    fn on_circle(&self, sides: &[Side], figure: &mut Figure) -> (String, &'static str) {
        let density = |law: &VonMisesFisher| {
            let centre = law.direction[1].atan2(law.direction[0]);
            // The steps crowd about the mean, where a large κ puts a narrow peak.
            path(160, |share| {
                let angle = centre + PI * (2.0 * share - 1.0).powi(3);
                (angle, law.surprisal(&[angle.cos(), angle.sin()]).map_or(0.0, |own| (-own.value).exp()))
            })
        };
        let heights: Vec<Vec<Place>> = sides.iter().map(|side| density(side.2)).collect();
        let top = peak(&heights.concat()).max(0.8);
        let draws = self.draws(&self.p.law);
        let inside = |(index, draw): (usize, &[f64])| {
            let radius = 0.85 - 0.2 * (index as f64 * 0.618).fract();
            (draw[0] * radius, draw[1] * radius)
        };
        figure.traces.push(dots("draws", draws.chunks(2).enumerate().map(inside).collect()));
        for (&(role, name, law), heights) in sides.iter().zip(heights) {
            let outline = heights.into_iter().map(|(angle, height)| polar(1.2 + 0.5 * height / top, angle));
            let mean = (law.direction[0] * law.resultant(), law.direction[1] * law.resultant());
            figure.traces.extend([Trace::line(role, name, outline.collect()), Trace::mark(role, '●', mean)]);
        }
        ("Circle".into(), "the density stands around it; ● is the mean")
    }

    fn on_globe(&self, sides: &[Side], figure: &mut Figure) -> (String, &'static str) {
        let axes = [Point::x(), Point::y(), Point::z()];
        figure.traces.push(Trace::line(
            Role::Guide,
            "",
            axes.iter().flat_map(|&axis| parallel(axis, PI / 2.0, false)).collect(),
        ));
        let draws = self.draws(&self.p.law);
        figure
            .traces
            .push(dots("draws", draws.chunks(3).map(|draw| seen(Point::from_column_slice(draw), false)).collect()));
        for &(role, name, law) in sides {
            let axis = Point::from_column_slice(law.direction.as_slice());
            let rings = |far: bool| MASSES.iter().flat_map(move |&mass| parallel(axis, law.angle_holding(mass), far));
            let behind = rings(true).step_by(3).flat_map(|place| [place, place, BREAK]);
            figure
                .traces
                .extend([Trace::line(role, "", behind.collect()), Trace::line(role, name, rings(false).collect())]);
            figure.traces.extend([Trace::mark(role, '●', seen(axis, false)), Trace::mark(role, '○', seen(axis, true))]);
        }
        figure.traces.extend(
            axes.into_iter().zip(['1', '2', '3']).map(|(axis, name)| Trace::mark(Role::Draws, name, seen(axis, false))),
        );
        ("Sphere".into(), "rings hold 50% and 95%; dotted is the far side")
    }
}
