//! The triangle of a Dirichlet or a multinomial: two coordinates, and the sum of the rest.

use super::plane::{Axes, BREAK, Place, dots, polar};
use super::{Stage, tile};
use crate::analysis::desk::Tile;
use crate::dist::Invalid;
use crate::dist::multi::{Multi, Multinomial};
use crate::numeric::special::ln_gamma;
use crate::report::{Axis, Role, Shape, Trace};

const HEIGHT: f64 = 0.866_025_403_784_438_6;
/// The steps of the grid that contours are traced on.
const STEPS: usize = 56;
/// About how much of the mass each contour holds.
const LEVELS: [f64; 2] = [0.5, 0.9];
/// The symbol of an outcome whose mass is at least this share of the greatest.
const SIZES: [(f64, char); 3] = [(0.5, '●'), (0.1, '○'), (0.0, '·')];

/// The first share runs to the left corner, the second to the right, and the rest to the top.
fn place(first: f64, second: f64) -> Place {
    let rest = 1.0 - first - second;
    (second + rest / 2.0, rest * HEIGHT)
}

/// What a value's coordinates sum to.
fn total(law: &Multi) -> f64 {
    if let Multi::Multinomial(law) = law { law.n.max(1.0) } else { 1.0 }
}

/// The log density at three shares, up to a constant. A multinomial's factorials are continued between the counts.
fn ln_height(law: &Multi, shares: [f64; 3]) -> f64 {
    let term = |at: usize| match law {
        Multi::Dirichlet(law) => (law.alpha()[at] - 1.0) * shares[at].ln(),
        Multi::Multinomial(law) => law.n * shares[at] * law.p[at].ln() - ln_gamma(law.n * shares[at] + 1.0),
        _ => f64::NAN,
    };
    if shares[2] > 1e-9 { (0..3).map(term).sum() } else { f64::NAN }
}

/// Lines of equal density, by marching triangles over the part of the simplex that has the mass.
fn contours(law: &Multi) -> Vec<Place> {
    let (Ok(mean), Ok(covariance)) = (law.law().mean(), law.law().covariance()) else { return Vec::new() };
    let [first, second] = [0, 1].map(|at| {
        let (centre, reach) = (mean[at] / total(law), 5.0 * covariance(at, at).sqrt() / total(law));
        let axis = Axis::new(((centre - reach).max(0.0), (centre + reach).min(1.0)), false);
        (0..STEPS).map(|step| axis.at((step as f64 + 0.25) / STEPS as f64)).collect::<Vec<f64>>()
    });
    let node = |at: usize| (first[at / STEPS], second[at % STEPS]);
    let heights: Vec<f64> = (0..STEPS * STEPS).map(node).map(|(a, b)| ln_height(law, [a, b, 1.0 - a - b])).collect();
    let mut sorted: Vec<f64> = heights.iter().copied().filter(|height| height.is_finite()).collect();
    sorted.sort_unstable_by(|a, b| b.total_cmp(a));
    let masses = || sorted.iter().map(|height| (height - sorted[0]).exp());
    let level = |share: f64| {
        let mut left = share * masses().sum::<f64>();
        let is_spent = |mass: f64| {
            left -= mass;
            left <= 0.0
        };
        masses().position(is_spent).map(|index| sorted[index])
    };
    let mut points = Vec::new();
    for level in LEVELS.into_iter().filter_map(level) {
        let crossing = |(from, to): (usize, usize)| {
            let share = (level - heights[from]) / (heights[to] - heights[from]);
            let ((a, b), (c, d)) = (node(from), node(to));
            (share.is_finite() && (heights[from] < level) != (heights[to] < level))
                .then(|| place(a + share * (c - a), b + share * (d - b)))
        };
        for corner in (0..STEPS * (STEPS - 1)).filter(|corner| corner % STEPS + 1 < STEPS) {
            for apex in [corner, corner + STEPS + 1] {
                let edges = [(apex, corner + 1), (corner + 1, corner + STEPS), (corner + STEPS, apex)];
                let mut ends = edges.into_iter().filter_map(crossing);
                points.extend(ends.next().zip(ends.next()).into_iter().flat_map(|(from, to)| [from, to, BREAK]));
            }
        }
    }
    points
}

/// Every outcome that has a chance, by its size.
fn lattice(law: &Multi, outcomes: &[Vec<f64>]) -> Vec<Trace> {
    let weighed =
        |x: &Vec<f64>| Some((place(x[0] / total(law), x[1] / total(law)), law.law().surprisal(x).ok()?.value));
    let points: Vec<(Place, f64)> = outcomes.iter().filter_map(weighed).collect();
    let least = points.iter().map(|point| point.1).fold(f64::INFINITY, f64::min);
    let symbol =
        |surprisal: f64| SIZES.iter().find(|size| (least - surprisal).exp() >= size.0).map_or('·', |size| size.1);
    points.into_iter().map(|(place, surprisal)| Trace::mark(Role::P, symbol(surprisal), place)).collect()
}

impl Stage<'_> {
    pub(super) fn triangle(&self) -> Result<Tile, Invalid> {
        let (p, rows) = (self.p.law.marginal(&self.focus)?, self.canvas(Axes::Bare).1 / 1.14);
        let corners = [place(1.0, 0.0), place(0.0, 1.0), place(0.0, 0.0)];
        let mut figure = self.frame(&corners, 1.14, Axes::Bare);
        let shares = self.scatter().into_iter().map(|(first, second)| place(first / total(&p), second / total(&p)));
        // Counts repeat, so each is set a little aside from its outcome, along a spiral.
        let reach = if matches!(p, Multi::Multinomial(_)) { 0.45 / total(&p) } else { 0.0 };
        let aside = |(index, (x, y)): (usize, Place)| {
            let (across, up) = polar(reach * (index as f64 * 0.618).fract().sqrt(), index as f64 * 2.4);
            (x + across, y + up)
        };
        figure.traces.push(Trace::line(Role::Draws, "", corners.iter().cycle().take(4).copied().collect()));
        figure.traces.push(dots("draws", shares.enumerate().map(aside).collect()));
        if let Some(q) = self.q.filter(|q| matches!(q, Multi::Dirichlet(_) | Multi::Multinomial(_))) {
            figure.traces.push(Trace::line(Role::Q, "Q", contours(&q.marginal(&self.focus)?)));
        }
        let outcomes = match &p {
            Multi::Multinomial(law @ Multinomial { n, .. }) if *n <= rows => law.outcomes(usize::MAX),
            _ => None,
        };
        let caption = match &outcomes {
            Some(outcomes) => {
                figure.traces.extend(lattice(&p, outcomes));
                figure.traces.push(Trace::new(Role::P, Shape::Marks(SIZES[0].1), "P", Vec::new()));
                "● over 1/2 of the top mass, ○ over 1/10"
            }
            None => {
                figure.traces.push(Trace::line(Role::P, "P", contours(&p)));
                match &p {
                    Multi::Dirichlet(law) if law.alpha().iter().all(|&own| own < 1.0) => {
                        "the density rises outward, to the corners"
                    }
                    _ => "lines of equal density; a corner takes all",
                }
            }
        };
        let third = (self.names.len() == 3).then(|| 3 - self.focus[0] - self.focus[1]);
        let labels = [self.focus.map(Some).as_slice(), &[third]]
            .concat()
            .into_iter()
            .map(|at| at.map_or("rest", |at| &self.names[at]));
        let cell = (figure.x.high - figure.x.low) / self.canvas(Axes::Bare).0;
        let starts = [(0.0, -0.05), (1.0 - cell, -0.05), (0.5 + 2.0 * cell, HEIGHT)];
        for (label, (x, y)) in labels.zip(starts) {
            figure.traces.extend(
                label
                    .chars()
                    .zip(0..)
                    .map(|(letter, k)| Trace::mark(Role::Draws, letter, (x + f64::from(k) * cell, y))),
            );
        }
        Ok(tile("Simplex", figure, caption.to_string()))
    }
}
