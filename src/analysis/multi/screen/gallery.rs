//! The first view: the picture that suits the family, its measures, and its divergences from Q.

use super::keys::{DRAWN_ENTROPY, DRAWN_MEAN, ENTROPY_Q, MEAN, MEAN_Q, RESULTANT, SD, SD_Q};
use super::plane::{Axes, Place, around, bell, bulk, contours, curves, dots, peak};
use super::{Setting, Stage, coordinate, moments, root, tile};
use crate::analysis::Keyed;
use crate::analysis::desk::{Spread, Tile};
use crate::analysis::multi::{DrawSummary, MultiComparing, MultiMeasuring};
use crate::analysis::plot::Outline;
use crate::dist::Invalid;
use crate::dist::multi::Multi;
use crate::info::Options;
use crate::lang::NoFiles;
use crate::numeric::Estimate;
use crate::report::{Entry, Role, Row, Shape, Trace};

/// The draws from each side for a divergence that has no closed form.
const PAIR_DRAWS: usize = 2000;
/// The share of the picture's height that the tallest marginal takes.
const MARGINAL: f64 = 0.16;
/// Up to this many coordinates the picture says enough, and takes the room of their table.
const MOST_UNLISTED: usize = 4;
/// Past this many entries only the first two of the keys below are quick enough to follow a slider.
const MOST_QUICK: usize = 50;
const PAIR_KEYS: [&str; 9] = [
    "kl",
    "kl_reverse",
    "hellinger",
    "js",
    "total_variation",
    "wasserstein2",
    "chi_squared",
    "chi_squared_reverse",
    "cross_entropy",
];

impl Stage<'_> {
    pub(super) fn gallery(&self, early: &mut dyn FnMut(&[Tile])) -> Result<Spread, Invalid> {
        let (size, mut lower) = (self.names.len(), Vec::new());
        let upper = match &self.p.law {
            Multi::MatrixNormal(law) => self.heat_maps(law, &mut lower),
            Multi::Dirichlet(_) | Multi::Multinomial(_) if size > 2 => vec![self.triangle()?],
            Multi::Sphere(law) => vec![self.globe(law, &mut lower)],
            Multi::Wishart(_) if size > 1 => vec![self.fan()?],
            Multi::Elliptical(_) if size > 1 => vec![self.contour_map()?],
            _ => vec![self.one_variable()?],
        };
        early(&upper);
        let (count, seed) = (self.count(&self.p.law), self.case[Setting::Seed] as u64);
        let is_drawn = count > 1 && self.p.data.is_none() && size <= 1000;
        let mut drawn =
            is_drawn.then(|| DrawSummary::new(&self.p.law, count, seed, Some(&["entropy".into()]))).transpose()?;
        if lower.is_empty() && self.is_wide() && size > MOST_UNLISTED {
            lower.push(self.coordinates(drawn.as_ref()));
        }
        let mut own = MultiMeasuring::new(&self.p.law, None)?;
        let numbers = own.usual().into_iter().filter(|about| about.power == 1);
        let mut measures: Vec<Entry> = numbers.filter_map(|about| own.entry(about)).collect();
        if let Multi::Sphere(law) = &self.p.law {
            measures.push(Entry::exact(&RESULTANT, law.resultant()));
        }
        let estimated = drawn.as_mut().and_then(|drawn| drawn.entry(measures[0].about));
        measures.splice(1..1, estimated.map(|entry| Entry { about: &DRAWN_ENTROPY, note: None, ..entry }));
        if let Some(q) = self.q {
            let options = Options::default();
            let mut pair = MultiComparing::new([&self.p.law, q], PAIR_DRAWS, &options, self.context.budget)?;
            let usual = pair.usual();
            let keys = if size > MOST_QUICK { &PAIR_KEYS[..2] } else { &PAIR_KEYS };
            let abouts = keys.iter().filter_map(|key| usual.iter().find(|about| about.key == *key));
            let wanted = abouts.take_while(|_| !self.context.budget.is_cancelled());
            let entropy = Entry::new(&ENTROPY_Q, q.law().entropy().logarithm());
            measures.splice(1..1, [entropy].into_iter().chain(wanted.filter_map(|about| pair.entry(about))));
        }
        Ok(Spread { upper, lower, measures, ..Spread::default() })
    }

    fn coordinates(&self, drawn: Option<&DrawSummary>) -> Tile {
        let listed = self.listed();
        let (p, q) = (moments(&self.p.law, &listed), self.q.map(|q| moments(q, &listed)));
        let line = |(index, &at): (usize, &usize)| {
            let pair = |own: &[Estimate; 2], [mean, sd]: [_; 2]| {
                [Entry::new(mean, own[0].clone()), Entry::new(sd, root(own[1].clone()))]
            };
            let of_draws = drawn.map(|drawn| Entry::exact(&DRAWN_MEAN, drawn.mean(at)));
            let of_q = q.iter().flat_map(|q| pair(&q[index], [&MEAN_Q, &SD_Q]));
            Row::new(&self.names[at], pair(&p[index], [&MEAN, &SD]).into_iter().chain(of_draws).chain(of_q).collect())
        };
        Tile::Rows("Coordinates".into(), listed.iter().enumerate().map(line).collect())
    }

    /// Contours and draws of the two coordinates in view, with their marginals along two edges.
    fn contour_map(&self) -> Result<Tile, Invalid> {
        let (p, q) = (self.flat(&self.p.law)?, self.q.and_then(|q| self.flat(q).ok()));
        let sides: Vec<_> = q.iter().map(|q| (Role::Q, "Q", q)).chain([(Role::P, "P", &p)]).collect();
        let (scatter, is_data) = (self.scatter(), self.p.data.is_some());
        let mut held: Vec<Place> = sides.iter().flat_map(|side| bulk(side.2)).collect();
        // Room is left for the marginals.
        let extent = around(&held, 1.0);
        held.push((extent.x.at(-0.25), extent.y.at(-0.25)));
        let mut figure = self.frame(&held, 1.12, self.axes());
        figure.traces.push(dots(if is_data { "data" } else { "draws" }, scatter));
        for (at, along, out) in [(0, &figure.x, &figure.y), (1, &figure.y, &figure.x)] {
            let bells: Vec<Vec<Place>> = sides.iter().map(|side| bell(side.2, at, along)).collect();
            let scale = MARGINAL / if at == 0 { 1.0 } else { self.aspect(Axes::Round) } / peak(&bells.concat());
            for (side, bell) in sides.iter().zip(bells) {
                let stand = |(x, height): Place| {
                    if at == 0 { (x, out.at(height * scale)) } else { (out.at(height * scale), x) }
                };
                let (role, name) =
                    if side.0 == Role::P { (Role::Derived, ["marginals", ""][at]) } else { (Role::Q, "") };
                figure.traces.push(Trace::line(role, name, bell.into_iter().map(stand).collect()));
            }
        }
        figure.traces.extend(sides.iter().map(|&(role, name, law)| Trace::line(role, name, contours(law))));
        let [x, y] = self.in_view();
        Ok(tile(format!("{y} against {x}"), figure, "the contours hold 50% and 95% of the mass".to_string()))
    }

    /// A distribution that one number settles.
    fn one_variable(&self) -> Result<Tile, Invalid> {
        let (plot, at) = (&self.context.request.plot, self.focus[0]);
        let outline = |law: &Multi| {
            let subject = coordinate(law, at)?.build(&NoFiles, self.context.budget).ok()?;
            Some(Outline::of(&subject, subject.kind()))
        };
        let sides: Vec<Outline> = [&self.p.law].into_iter().chain(self.q).map_while(outline).collect();
        if sides.is_empty() {
            return Err(Invalid::new("its one coordinate is past the range that can be drawn"));
        }
        let axis = plot.x_axis(&sides.iter().collect::<Vec<_>>());
        let trace = |(index, side): (usize, &Outline)| {
            let points =
                side.heights(&axis, plot.resolution).into_iter().map(|(x, height)| (x, height.get())).collect();
            let is_barred = side.outcomes(&axis, plot.resolution / 2).is_some();
            let shape = if is_barred { Shape::Bars(1.0) } else { Shape::Line };
            Trace::new(Role::of_side(index), shape, ["P", "Q"][index], points)
        };
        let traces = sides.iter().enumerate().rev().map(trace).collect();
        let caption = (self.names.len() == 2).then(|| "the other coordinate is what is left".to_string());
        Ok(tile(&self.names[at], curves(axis, traces), caption))
    }
}
