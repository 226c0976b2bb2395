//! The algebra of normals: conditioning, the two forms, and a linear Gaussian system.

use super::keys::*;
use super::matrices::heat;
use super::plane::{Axes, BREAK, Place, around, bell, bulk, contours, curves, peak};
use super::{Setting, Stage, View, coordinate, moments, root, tile};
use crate::analysis::desk::{Spread, Tile};
use crate::analysis::multi::keys::{ENTROPY, TOTAL_CORRELATION};
use crate::dist::Invalid;
use crate::dist::multi::{Array, Closed, Elliptical, Multi, MultiLaw};
use crate::info::About;
use crate::lang::Spec;
use crate::numeric::decimal::brief;
use crate::numeric::definite::Mat;
use crate::numeric::{Estimate, Noisy, Real};
use crate::report::{Entry, Figure, Heat, Role, Row, Trace};

fn logarithm(about: &'static About, value: Noisy) -> Entry {
    Entry::new(about, value.logarithm())
}

fn closed(about: &'static About, value: Closed) -> Entry {
    Entry::new(about, value.map_or_else(|reason| reason, Noisy::estimate))
}

fn moments_of(law: &Elliptical, at: usize) -> [Estimate; 2] {
    moments(&Multi::Elliptical(law.clone()), &[at]).remove(0)
}

fn result(name: String, law: &Elliptical, at: usize) -> Option<(String, Spec)> {
    Some((name, coordinate(&Multi::Elliptical(law.clone()), at)?))
}

/// Draws a law in the plane cut where one coordinate is known, with the other's density standing on the cut.
fn draw_cut(figure: &mut Figure, law: &Elliptical, (known, value): (usize, f64), cut: &Elliptical, height: f64) {
    let (across, along) = if known == 0 { (&figure.x, &figure.y) } else { (&figure.y, &figure.x) };
    let place = |known_value: f64, other: f64| if known == 0 { (known_value, other) } else { (other, known_value) };
    let slope = law.scale.matrix[(0, 1)] / law.scale.matrix[(known, known)];
    let means = across.grid(40).into_iter().map(|x| place(x, law.centre[1 - known] + slope * (x - law.centre[known])));
    let density = bell(cut, 0, along);
    let scale = height * (across.high - across.low) / peak(&density);
    let standing = density.iter().map(|&(other, density)| place(value + density * scale, other));
    let traces = [
        Trace::line(Role::Guide, "", means.collect()),
        Trace::line(Role::P, "P", contours(law)),
        Trace::line(Role::Draws, "", vec![place(value, along.low), place(value, along.high)]),
        Trace::line(Role::Derived, "given", standing.collect()),
        Trace::mark(Role::Derived, '●', place(value, cut.centre[0])),
    ];
    figure.traces.extend(traces);
}

impl Stage<'_> {
    fn normal(&self) -> Result<&Elliptical, Invalid> {
        self.p.law.normal().ok_or(Invalid::new("this view is for mvnormal"))
    }

    pub(super) fn given(&self) -> Result<Spread, Invalid> {
        let (flat, at, [x, y]) = (self.flat(&self.p.law)?, self.case[Setting::At], self.in_view());
        let (cut, alone) = (flat.given(&[(0, at)])?, flat.marginal(&[1])?);
        let mut figure = self.frame(&[bulk(&flat), vec![(at, cut.centre[0])]].concat(), 1.2, self.axes());
        draw_cut(&mut figure, &flat, (0, at), &cut, 0.3 / self.aspect(Axes::Round));
        let (name, [mean, variance]) = (format!("{y} given {x} = {}", brief(at, 4)), moments_of(&cut, 0));
        let bells = [(Role::P, "alone", &alone), (Role::Derived, "given", &cut)];
        let traces = bells.map(|(role, name, law)| Trace::line(role, name, bell(law, 0, &figure.y)));
        let lower =
            self.is_wide().then(|| tile(format!("Density of {y}"), curves(figure.y.clone(), traces.into()), None));
        let caption =
            if flat.is_normal() { "the mean slides; the variance stays" } else { "far out, a t's variance grows too" };
        Ok(Spread {
            upper: vec![tile(&name, figure, caption.to_string())],
            lower: lower.into_iter().collect(),
            measures: vec![
                Entry::new(&GIVEN_MEAN, mean),
                Entry::new(&GIVEN_VARIANCE, variance),
                Entry::new(&ALONE_VARIANCE, moments_of(&alone, 0)[1].clone()),
                logarithm(&ALONE_ENTROPY, alone.entropy()),
                logarithm(&GIVEN_ENTROPY, flat.entropy() - flat.marginal(&[0])?.entropy()),
                closed(&INFORMATION, flat.total_correlation()),
            ],
            results: result(name, &cut, 0).into_iter().collect(),
            ..Spread::default()
        })
    }

    pub(super) fn forms(&self) -> Result<Spread, Invalid> {
        let law = self.normal()?;
        let (precision, shift) = (law.scale.inverse(), law.scale.solve(&law.centre));
        // An entry of the inverse that is within its own rounding of 0 is shown as 0.
        let size = |i: usize, j: usize| precision[(i, i)].sqrt() * precision[(j, j)].sqrt();
        let clean =
            precision.map_with_location(|i, j, own| if own.abs() <= law.scale.doubt * size(i, j) { 0.0 } else { own });
        let form = |title: &str, matrix: &Mat, (name, vector): (&str, &[f64])| {
            let below = Some((name.into(), vector.iter().map(|&own| own.is_finite().then_some(own)).collect()));
            Tile::Heat(Heat { below, ..heat(title, matrix, self.p.data.as_ref().map(|data| data.0.as_slice())) })
        };
        let line = |at: usize| {
            let alone = law.marginal(&[at])?.entropy();
            let shared = Noisy::new((law.scale.matrix[(at, at)] * precision[(at, at)]).ln().max(0.0) / 2.0);
            let shared = shared.widened(law.scale.doubt);
            let values = [(&ALONE_ENTROPY, alone), (&GIVEN_ENTROPY, alone - shared), (&INFORMATION, shared)];
            Ok(Row::new(&self.names[at], values.map(|(about, value)| logarithm(about, value)).into()))
        };
        let rows = self.listed().into_iter().map(line).collect::<Result<_, Invalid>>()?;
        let mut measures =
            vec![logarithm(&ENTROPY, law.entropy()), closed(&TOTAL_CORRELATION, law.total_correlation())];
        if let ([i, j], Ok(flat)) = (self.focus, self.flat(&self.p.law)) {
            let partial = Noisy::new(-clean[(i, j)] / size(i, j)).widened(law.scale.doubt);
            measures.extend([closed(&INFORMATION, flat.total_correlation()), logarithm(&PARTIAL, partial)]);
        }
        Ok(Spread {
            upper: vec![
                form("Moments: Σ, μ", &law.scale.matrix, ("μ", law.centre.as_slice())),
                form("Information: Λ, Λμ", &clean, ("Λμ", shift.as_slice())),
            ],
            lower: vec![Tile::Rows("Each coordinate, and given the rest".into(), rows)],
            measures,
            ..Spread::default()
        })
    }

    /// The prior and the posterior in the plane, with the line on which the reading puts the point.
    fn update_map(&self, prior: &Elliptical, posterior: &Elliptical) -> Tile {
        let [h1, h2, y, noise] = [Setting::H1, Setting::H2, Setting::Reading, Setting::Noise].map(|own| self.case[own]);
        let mut figure = self.frame(&[bulk(prior), bulk(posterior)].concat(), 1.15, self.axes());
        let level = |value: f64| -> Vec<Place> {
            let is_steep = (h1 * (figure.x.high - figure.x.low)).abs() > (h2 * (figure.y.high - figure.y.low)).abs();
            let place =
                |own: f64| if is_steep { ((value - h2 * own) / h1, own) } else { (own, (value - h1 * own) / h2) };
            if is_steep { &figure.y } else { &figure.x }.grid(2).into_iter().map(place).chain([BREAK]).collect()
        };
        let traces = [
            Trace::line(Role::Guide, "", [level(y - 2.0 * noise), level(y + 2.0 * noise)].concat()),
            Trace::line(Role::P, "prior", contours(prior)),
            Trace::line(Role::Q, "y", level(y)),
            Trace::line(Role::Derived, "posterior", contours(posterior)),
        ];
        figure.traces.extend(traces);
        let [first, second] = self.in_view();
        let sign = if h2 < 0.0 { '−' } else { '+' };
        let caption = format!("y = {}·{first} {sign} {}·{second} ± 2 sd of noise", brief(h1, 3), brief(h2.abs(), 3));
        tile("Update", figure, caption)
    }

    pub(super) fn observe(&self, view: View) -> Result<Spread, Invalid> {
        let (whole, prior, y) = (self.normal()?, self.flat(&self.p.law)?, self.case[Setting::Reading]);
        let matrix = Array::from(&Mat::from_row_slice(1, 2, &[self.case[Setting::H1], self.case[Setting::H2]]));
        let noise = Array::from(self.case[Setting::Noise].powi(2));
        let (posterior, all) = (prior.observed(&matrix, &noise, &y.into())?, prior.with_reading(&matrix, &noise)?);
        let (joint, reading, after) = (all.marginal(&[0, 2])?, all.marginal(&[2])?, posterior.marginal(&[0])?);
        let joint_map = |is_first: bool| {
            let held = [bulk(&joint), vec![(after.centre[0], y)]].concat();
            let mut figure = if is_first { self.frame(&held, 1.2, Axes::Free) } else { around(&held, 1.2) };
            draw_cut(&mut figure, &joint, (1, y), &after, 0.2);
            let caption = is_first.then(|| "the posterior is the joint, cut at the reading".to_string());
            tile(format!("Joint of {} and y", self.in_view()[0]), figure, caption)
        };
        let line = |at: usize| {
            let ([mean, variance], [new_mean, new_variance]) = (moments_of(&prior, at), moments_of(&posterior, at));
            let values = [
                (&MEAN, mean),
                (&SD, root(variance)),
                (&POSTERIOR_MEAN, new_mean),
                (&POSTERIOR_SD, root(new_variance)),
            ];
            Row::new(self.in_view()[at], values.map(|(about, value)| Entry::new(about, value)).into())
        };
        let (upper, lower) = match view {
            View::Joint => (joint_map(true), Tile::Rows("Prior and posterior".into(), vec![line(0), line(1)])),
            _ => (self.update_map(&prior, &posterior), joint_map(false)),
        };
        // The reading depends on two coordinates only, so what it tells of them is all that it tells of the vector.
        let told = prior.entropy() - posterior.entropy();
        let evidence =
            reading.surprisal(&[y]).map_or_else(|reason| reason, |own| (-own).bounded().map(Real::exp).settled());
        let mut measures = vec![
            logarithm(&PRIOR_ENTROPY, whole.entropy()),
            logarithm(&POSTERIOR_ENTROPY, whole.entropy() - told),
            logarithm(&EXPECTED_GAIN, told),
        ];
        measures.extend(posterior.kl(&prior).map(|kl| closed(&GAIN, kl)));
        measures.extend(line(0).values.into_iter().skip(2).chain([Entry::new(&EVIDENCE, evidence)]));
        let results = (0..2).map(|at| result(format!("{} after y", self.in_view()[at]), &posterior, at));
        Ok(Spread {
            upper: vec![upper],
            lower: self.is_wide().then_some(lower).into_iter().collect(),
            measures,
            results: results.chain([result("y, predicted".into(), &reading, 0)]).flatten().collect(),
            ..Spread::default()
        })
    }
}
