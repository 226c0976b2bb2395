//! Random matrices: a fan of ellipses for the Wisharts, and heat maps for a matrix normal.

use super::plane::{Axes, Place, ellipse};
use super::{Setting, Stage, tile};
use crate::analysis::desk::Tile;
use crate::dist::Invalid;
use crate::dist::multi::{Elliptical, MatrixNormal, Multi};
use crate::numeric::definite::{Definite, Mat, Vector};
use crate::report::{Heat, Role, Trace};

/// The most draws in a fan.
const FAN: usize = 6;
/// The most rows and columns of a heat map.
const MOST_SHOWN: usize = 60;

/// A heat map of a matrix, whose rows and columns have these names or else their numbers.
pub fn heat(title: &str, matrix: &Mat, names: Option<&[String]>) -> Heat {
    let name = |at: usize| names.map_or_else(|| (at + 1).to_string(), |names| names[at].clone());
    let [rows, columns] = [matrix.nrows(), matrix.ncols()].map(|count| 0..count.min(MOST_SHOWN));
    let is_cut = matrix.len() > rows.len() * columns.len();
    Heat {
        title: if is_cut { format!("{title}, first {}×{}", rows.len(), columns.len()) } else { title.into() },
        cells: rows
            .clone()
            .map(|i| columns.clone().map(|j| Some(matrix[(i, j)]).filter(|own| own.is_finite())).collect())
            .collect(),
        names: [rows.map(name).collect(), columns.map(name).collect()],
        range: (0.0, matrix.amax()),
        ..Heat::default()
    }
}

/// The ellipse at one standard unit of a 2×2 covariance.
fn outline(entries: &[f64]) -> Vec<Place> {
    let law =
        Definite::new(&Mat::from_column_slice(2, 2, entries)).map(|own| Elliptical::normal(Vector::zeros(2), own));
    law.map(|law| ellipse(&law, 1.0)).unwrap_or_default()
}

/// The ellipse of the mean, or of the scale over df where there is no mean.
fn typical(law: &Multi) -> Vec<Place> {
    let Multi::Wishart(own) = law else { return Vec::new() };
    outline(&law.law().mean().unwrap_or_else(|_| (&own.scale.matrix / own.df).as_slice().into()))
}

impl Stage<'_> {
    pub(super) fn fan(&self) -> Result<Tile, Invalid> {
        let p = self.p.law.marginal(&self.focus)?;
        let q = self.q.and_then(|q| q.marginal(&self.focus).ok()).map(|q| typical(&q));
        let mut figure = self.frame(&[typical(&p), q.clone().unwrap_or_default()].concat(), 1.6, Axes::Round);
        let draws = self.draws(&p);
        figure.traces.push(Trace::line(
            Role::Draws,
            "draws",
            draws.chunks(4).rev().take(FAN).flat_map(outline).collect(),
        ));
        figure.traces.extend(q.map(|q| Trace::line(Role::Q, "Q", q)));
        figure.traces.push(Trace::line(Role::P, "P", typical(&p)));
        let centre = if p.law().mean().is_ok() { "the mean" } else { "scale/df" };
        let [i, j] = self.focus.map(|at| at + 1);
        let caption = format!("{centre} and {} draws, each as a covariance", FAN.min(draws.len() / 4));
        Ok(tile(format!("Rows {i} and {j}"), figure, caption))
    }

    pub(super) fn heat_maps(&self, law: &MatrixNormal, lower: &mut Vec<Tile>) -> Vec<Tile> {
        let (count, (rows, columns)) = (self.case[Setting::Draws] as usize, law.mean.shape());
        let last = |law: &Multi, name: &str| {
            let drawer = law.drawer(self.case[Setting::Seed] as u64);
            let (title, values) = match count.checked_sub(1) {
                Some(last) => (format!("Draw {count} of {name}"), drawer.block(last / drawer.rows, count)),
                None => (format!("Mean of {name}"), law.law().mean().unwrap_or_else(|_| vec![0.0; rows * columns])),
            };
            Tile::Heat(heat(
                &title,
                &Mat::from_row_slice(rows, columns, &values[values.len() - rows * columns..]),
                None,
            ))
        };
        match self.q {
            Some(q @ Multi::MatrixNormal(_)) => lower.push(last(q, "Q")),
            _ if self.is_wide() => {
                let sides = ["Between rows", "Between columns"].into_iter().zip(law.sides.iter());
                lower.extend(sides.map(|(title, side)| Tile::Heat(heat(title, &side.matrix, None))));
            }
            _ => {}
        }
        vec![last(&self.p.law, "P")]
    }
}
