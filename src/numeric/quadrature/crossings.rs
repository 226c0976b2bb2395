//! Where a sampled function changes sign.

use super::mesh::Mesh;
use crate::numeric::{Point, Real, Wide, solve};

/// How far inside a span its end is probed, as a share of its length.
const INSET: f64 = 1e-9;

/// A place where a function changes sign.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// The number of the panel that holds it.
    pub panel: usize,
    /// The place.
    pub at: Point,
}

/// Where `level` changes sign on some panels of a mesh.
///
/// `level` gives a value and its rounding noise; a value within its noise has no sign. A pair of crossings between
/// two nodes is found from the dip that it leaves in its neighbours. Panels that are summed exactly need no crossings.
pub fn crossings<S>(mesh: &Mesh<S>, panels: &[usize], level: impl Fn(&S) -> (f64, f64)) -> Vec<Crossing> {
    let mut found = Vec::new();
    for &index in panels {
        let panel = mesh.panel(index);
        let Some(span) = panel.span.filter(|_| !panel.is_exact()) else { continue };
        // The search runs in the logarithm of the distance, where even the longest span is smooth.
        let unit = if span.from.is_zero() { span.to } else { span.from };
        let place = |ln_distance: f64| span.at(unit * Wide::from_ln(ln_distance));
        let level_at = |ln_distance: f64| level(&mesh.sample(span.track, place(ln_distance)));
        let mut values: Vec<_> =
            panel.nodes.iter().map(|node| ((node.at.offset.abs() / unit).ln_abs(), level(&node.sample))).collect();
        let inset = if span.to.is_finite() { span.width().min(unit) * INSET } else { unit * INSET };
        let edges = [span.from + inset, span.to - inset].map(|edge| (edge / unit).ln_abs());
        if span.grain == super::Grain::Continuous {
            values.extend(edges.into_iter().filter(|edge| edge.is_finite()).map(|edge| (edge, level_at(edge))));
        }
        values.sort_by(|a, b| a.0.total_cmp(&b.0));
        let signed = values.into_iter().filter(|(at, (value, noise))| value.abs() > *noise && at.is_finite());
        let mut values: Vec<(f64, f64)> = signed.map(|(at, (value, _))| (at, value)).collect();
        let dips = values.windows(3).filter_map(|run| dip(run, |at| level_at(at).0)).collect::<Vec<_>>();
        values.extend(dips);
        values.sort_by(|a, b| a.0.total_cmp(&b.0));
        let changes = values.windows(2).filter(|pair| (pair[0].1 < 0.0) != (pair[1].1 < 0.0));
        found.extend(changes.map(|pair| Crossing {
            panel: index,
            at: place(solve::root(|at| level_at(at).0, pair[0], pair[1], 1e-10)),
        }));
    }
    found
}

/// A place of the opposite sign at the bottom of a dip through three values of one sign, if the dip goes that deep.
fn dip(run: &[(f64, f64)], level: impl Fn(f64) -> f64) -> Option<(f64, f64)> {
    let sign = run[1].1.signum();
    let [before, middle, after] = [0, 1, 2].map(|index| run[index].1 * sign);
    if middle > before.min(after) || 1.25 * middle > before.max(after) {
        return None;
    }
    let (at, depth) = solve::maximum(|at| -sign * level(at), run[0].0, run[2].0, 20);
    (depth > 0.0).then_some((at, -sign * depth))
}
