//! Changes of variables in the plane, each with a grid that shows what it does to areas.

use std::f64::consts::{PI, TAU};

use super::keys::{AFTER, BEFORE, DET, JACOBIAN, LOG_DET, PLANE_DENSITY, POLAR_DENSITY};
use super::plane::{Axes, BREAK, MASSES, Place, bulk, circle, contours, ellipse, mapped, path, polar};
use super::{Setting, Stage, coordinate, tile};
use crate::analysis::desk::Spread;
use crate::dist::Invalid;
use crate::dist::multi::{Multi, MultiLaw};
use crate::numeric::decimal::{brief, round_step};
use crate::numeric::definite::Mat;
use crate::numeric::{Estimate, Noisy, Real, cancelling_sum};
use crate::report::{Axis, Entry, Figure, Role, Trace};

/// The number of spokes of the polar grid.
const SPOKES: u32 = 8;

/// The four sides of a box, each in enough steps to be bent.
fn outline([left, right]: [f64; 2], [bottom, top]: [f64; 2]) -> Vec<Place> {
    let corners = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)];
    corners.windows(2).flat_map(|ends| segment(ends[0], ends[1])).collect()
}

fn segment(from: Place, to: Place) -> Vec<Place> {
    path(48, |share| (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1)))
}

impl Stage<'_> {
    pub(super) fn affine(&self) -> Result<Spread, Invalid> {
        use Setting::{A11, A12, A21, A22, B1, B2};
        let (law, [a, b, c, d]) = (self.flat(&self.p.law)?, [A11, A12, A21, A22].map(|own| self.case[own]));
        let (matrix, shift) = (Mat::from_row_slice(2, 2, &[a, b, c, d]), [self.case[B1], self.case[B2]]);
        let image = |places: &[Place]| places.iter().map(|&place| mapped(&matrix, &shift, place)).collect::<Vec<_>>();
        let [across, up] =
            [0, 1].map(|at| [-3.0, 3.0].map(|units| law.centre[at] + units * law.scale.matrix[(at, at)].sqrt()));
        let square = outline(across, up);
        let mut figure = self.frame(&[image(&bulk(&law)), image(&square), square.clone()].concat(), 1.08, Axes::Round);
        figure.traces = vec![
            Trace::line(Role::Draws, "", [image(&square), square].concat()),
            Trace::line(Role::Derived, "A·x + b", image(&contours(&law))),
            Trace::line(Role::P, "x", contours(&law)),
        ];
        let det = cancelling_sum(a * d, -b * c);
        let flattened = Estimate::infinite("the map flattens the plane, so the image has no density").scaled(-1.0);
        let ln_det = Noisy::new(det.abs().ln()).widened(Noisy::of([a * d, b * c]).doubt / det);
        let plus = |base: Noisy| if det == 0.0 { flattened.clone() } else { (base + ln_det).logarithm() };
        let after = law.mapped(&(&matrix).into(), &shift.as_slice().into()).map(Multi::Elliptical);
        let result = |at: usize| Some((format!("(A·x + b){}", at + 1), coordinate(after.as_ref().ok()?, at)?));
        Ok(Spread {
            upper: vec![tile("Affine map", figure, format!("every area is multiplied by {}", brief(det.abs(), 4)))],
            measures: vec![
                Entry::new(&BEFORE, law.entropy().logarithm()),
                Entry::new(&LOG_DET, plus(Noisy::default())),
                Entry::new(&AFTER, plus(law.entropy())),
                Entry::exact(&DET, det),
            ],
            results: (0..2).filter_map(result).collect(),
            ..Spread::default()
        })
    }

    pub(super) fn polar(&self) -> Result<Spread, Invalid> {
        let (law, radius) = (self.flat(&self.p.law)?, self.case[Setting::Radius]);
        let angle = (self.case[Setting::Theta].to_radians() + PI).rem_euclid(TAU) - PI;
        let far = bulk(&law).iter().map(|(x, y)| x.hypot(*y)).fold(radius, f64::max);
        let (step, turn) = (round_step(far / 2.0), TAU / f64::from(SPOKES));
        let (rings, half) = ((far / step).round().clamp(1.0, 12.0), step / 2.0);
        let reach = rings * step;
        // The grid and the cell are laid out in (θ, r), and the upper picture is their image.
        let circles =
            (1..=rings as u32).flat_map(|ring| segment((-PI, f64::from(ring) * step), (PI, f64::from(ring) * step)));
        let spokes =
            (0..=SPOKES).map(|spoke| f64::from(spoke) * turn - PI).flat_map(|at| segment((at, 0.0), (at, reach)));
        let grid: Vec<Place> = circles.chain(spokes).collect();
        let cell = outline([angle - turn / 2.0, angle + turn / 2.0], [(radius - half).max(0.0), radius + half]);
        let bearings =
            ellipse(&law, law.plane_contour(MASSES[1]).sqrt()).into_iter().map(|(x, y)| (y.atan2(x), x.hypot(y)));
        let bearings: Vec<Place> = bearings.collect();
        let stroke = |ends: &[Place]| if (ends[0].0 - ends[1].0).abs() < PI { [ends[0], ends[1]] } else { [BREAK; 2] };
        let contour: Vec<Place> = bearings.windows(2).flat_map(stroke).collect();
        let traces = |to: fn(Place) -> Place| {
            let [grid, contour, cell] = [&grid, &contour, &cell].map(|own| own.iter().copied().map(to).collect());
            vec![
                Trace::line(Role::Draws, "", grid),
                Trace::line(Role::P, "95% of P", contour),
                Trace::line(Role::Derived, "cell", cell),
            ]
        };
        let plane =
            Figure { traces: traces(|(angle, r)| polar(r, angle)), ..self.frame(&circle(reach), 1.02, Axes::Round) };
        let (x, y) = (Axis::new((-180.0, 180.0), false), Axis::new((0.0, reach), false));
        let sheet = Figure::new(x, y, traces(|(angle, r)| (angle.to_degrees(), r)));
        let surprisal = law.surprisal(&<[f64; 2]>::from(polar(radius, angle)));
        let density = |factor: f64| {
            surprisal
                .clone()
                .map_or_else(|reason| reason, |own| (-own + factor.ln()).bounded().map(Real::exp).settled())
        };
        Ok(Spread {
            upper: vec![tile("The plane", plane, "equal cells below cover areas r·dr·dθ here".to_string())],
            lower: vec![tile("r against θ, in degrees", sheet, None)],
            measures: vec![
                Entry::exact(&JACOBIAN, radius),
                Entry::new(&PLANE_DENSITY, density(1.0)),
                Entry::new(&POLAR_DENSITY, density(radius)),
            ],
            ..Spread::default()
        })
    }
}
