//! What is made of one distribution of several variables: marginals, conditionals, affine images and posteriors.

use super::dirichlet::others;
use super::{Array, Dirichlet, Elliptical, Multi, Multinomial, Shape, Wishart};
use crate::dist::Invalid;
use crate::dist::family::{self, Family};
use crate::numeric::definite::{Definite, Mat, Vector};

fn degenerate(what: &str) -> Invalid {
    Invalid::new(format!("{what} is singular to within rounding, so it has no density"))
}

/// Refuses positions that are out of range or repeated, and gives those that are left.
fn remaining(name: &'static str, chosen: &[usize], size: usize) -> Result<Vec<usize>, Invalid> {
    let mut is_taken = vec![false; size];
    for &position in chosen {
        let complaint = match is_taken.get_mut(position).map(|taken| std::mem::replace(taken, true)) {
            Some(false) => continue,
            Some(true) => format!("has coordinate {} twice", position + 1),
            None => format!("has coordinate {}, but the coordinates go from 1 to {size}", position + 1),
        };
        return Err(Invalid::parameter(name, complaint));
    }
    match chosen {
        [] => Err(Invalid::parameter(name, "must have at least one coordinate")),
        _ => Ok((0..size).filter(|&position| !is_taken[position]).collect()),
    }
}

impl Elliptical {
    /// The coordinates at these positions, counted from 0.
    pub fn marginal(&self, kept: &[usize]) -> Result<Self, Invalid> {
        remaining("keep", kept, self.centre.len())?;
        let scale = self.scale.part(kept).ok_or_else(|| degenerate("the marginal"))?;
        Ok(Self { centre: self.centre.select_rows(kept), scale, ..*self })
    }

    /// The other coordinates, given the values of those at these positions.
    pub fn given(&self, known: &[(usize, f64)]) -> Result<Self, Invalid> {
        let (fixed, values): (Vec<usize>, Vec<f64>) = known.iter().copied().unzip();
        let free = remaining("values", &fixed, self.centre.len())?;
        if free.is_empty() {
            return Err(Invalid::parameter("values", "fixes every coordinate, which leaves no distribution"));
        }
        let (m, k) = (fixed.len(), free.len());
        let ordered = self.marginal(&[fixed, free].concat())?;
        let (whole, offset) = (&ordered.scale, Vector::from(values) - ordered.centre.rows(0, m));
        let surprise = whole.whitener.view((0, 0), (m, m)) * offset;
        let centre = ordered.centre.rows(m, k) + whole.factor.view((m, 0), (k, m)) * &surprise;
        // Under a t, a surprising value says that the shared size is large.
        let widening = if self.is_normal() { 1.0 } else { (self.df + surprise.norm_squared()) / (self.df + m as f64) };
        let factor = whole.factor.view((m, m), (k, k));
        let scale = Definite::derived(&(factor * factor.transpose() * widening), whole.doubt);
        Self { df: self.df + m as f64, ..Self::normal(centre, scale.ok_or_else(|| degenerate("the conditional"))?) }
            .finite()
    }

    fn finite(self) -> Result<Self, Invalid> {
        let fits = self.centre.iter().all(|x| x.is_finite());
        fits.then_some(self).ok_or(Invalid::new("the mean is past the range of a double"))
    }

    fn map_of(&self, matrix: &Array) -> Result<Mat, Invalid> {
        let (map, size) = (matrix.matrix("matrix")?, self.centre.len());
        let complaint = format!("must have {size} columns, one for each coordinate, not {}", map.ncols());
        (map.ncols() == size).then_some(map).ok_or(Invalid::parameter("matrix", complaint))
    }

    /// The distribution of `matrix·x + shift`.
    pub fn mapped(&self, matrix: &Array, shift: &Array) -> Result<Self, Invalid> {
        let map = self.map_of(matrix)?;
        let shift = Vector::from(shift.shaped("shift", Shape::Vector(map.nrows()), "the rows of matrix")?.values);
        let factor = &map * &self.scale.factor;
        let scale = Definite::derived(&(&factor * factor.transpose()), self.scale.doubt)
            .filter(|_| map.nrows() <= map.ncols())
            .ok_or(Invalid::parameter("matrix", "has rows that depend on each other, so the image has no density"))?;
        Self { df: self.df, ..Self::normal(map * &self.centre + shift, scale) }.finite()
    }

    /// The normal of z and y together, where z is this normal and y ~ N(matrix·z, noise).
    pub fn with_reading(&self, matrix: &Array, noise: &Array) -> Result<Self, Invalid> {
        let map = self.map_of(matrix)?;
        let (noise, (m, d)) = (noise.definite_of("noise", map.nrows(), "the rows of matrix")?, map.shape());
        let mut both = Mat::identity(d + m, d);
        both.rows_mut(d, m).copy_from(&map);
        let mut spread = &both * &self.scale.matrix * both.transpose();
        spread.view_mut((d, d), (m, m)).zip_apply(&noise.matrix, |entry, noise| *entry += noise);
        let scale = Definite::derived(&spread, self.scale.doubt).ok_or_else(|| degenerate("the joint"))?;
        Self::normal(both * &self.centre, scale).finite()
    }

    /// The posterior of z, which is this normal, after y ~ N(matrix·z, noise).
    pub fn observed(&self, matrix: &Array, noise: &Array, y: &Array) -> Result<Self, Invalid> {
        let (map, prior, cause) = (self.map_of(matrix)?, &self.scale, "the rows of matrix");
        let noise = noise.definite_of("noise", map.nrows(), cause)?;
        let error = Vector::from(y.shaped("y", Shape::Vector(map.nrows()), cause)?.values) - &map * &self.centre;
        let (inherited, clean) = (prior.doubt + noise.doubt, &noise.whitener * &map);
        // Precisions add, which loses digits when the noise is tiny. Kalman's gain loses them when the prior is vague.
        let by_precision = || {
            let precision = Definite::derived(&(prior.inverse() + clean.transpose() * &clean), inherited)?;
            let step = precision.solve(&clean.tr_mul(&(&noise.whitener * &error)));
            Self::informed(&self.centre + step, &precision).ok()
        };
        let by_gain = || {
            let seen = &map * &prior.factor;
            let reading = Definite::derived(&(&seen * seen.transpose() + &noise.matrix), inherited)?;
            let gain = &prior.factor * (&reading.whitener * &seen).transpose() * &reading.whitener;
            let (kept, added) = (&prior.factor - &gain * seen, &gain * &noise.factor);
            let scale = Definite::derived(&(&kept * kept.transpose() + &added * added.transpose()), reading.doubt)?;
            let shrinking = prior.matrix.diagonal().component_div(&scale.matrix.diagonal()).max();
            let doubt = reading.doubt * (1.0 + shrinking.sqrt());
            let scale =
                Definite { ln_det: prior.ln_det + noise.ln_det - reading.ln_det, doubt: scale.doubt + doubt, ..scale };
            Some(Self { doubt, ..Self::normal(&self.centre + gain * &error, scale) })
        };
        let found = [by_precision(), by_gain()].into_iter().flatten().min_by(|a, b| a.doubt.total_cmp(&b.doubt));
        found.ok_or_else(|| degenerate("the posterior"))?.finite()
    }

    /// The likeliest normal for observations that are the columns of a matrix.
    pub fn fitted(observations: &Mat) -> Result<Self, Invalid> {
        let (size, count) = observations.shape();
        if count <= size {
            return Err(Invalid::new(format!("a fit of {size} columns needs more than {size} full rows, not {count}")));
        }
        let less = |centre: &Vector| Mat::from_fn(size, count, |row, column| observations[(row, column)] - centre[row]);
        // The second pass mends the rounding of the first, and leaves a constant column exactly constant.
        let first = observations.column(0).into_owned();
        let centre = less(&first).column_mean() + first;
        let offsets = less(&centre);
        let scale = Definite::derived(&(&offsets * offsets.transpose() / count as f64), 0.0).ok_or(Invalid::new(
            "a column is constant, or is a combination of the others, so no normal has a density there",
        ))?;
        Ok(Self::normal(centre, scale))
    }
}

/// The chosen weights, and then the sum of the rest if there is any.
fn pooled(weights: &[f64], kept: &[usize]) -> Result<Vec<f64>, Invalid> {
    let rest =
        remaining("keep", kept, weights.len())?.into_iter().map(|position| weights[position]).reduce(|a, b| a + b);
    Ok(kept.iter().map(|&position| weights[position]).chain(rest).collect())
}

impl Multi {
    /// The coordinates at these positions, counted from 0. Shares and counts keep the sum of the rest as a last
    /// coordinate, and a Wishart matrix keeps these rows and columns.
    pub fn marginal(&self, kept: &[usize]) -> Result<Self, Invalid> {
        Ok(match self {
            Self::Elliptical(law) => Self::Elliptical(law.marginal(kept)?),
            Self::Dirichlet(law) => Self::Dirichlet(Dirichlet::new(&pooled(law.alpha(), kept)?)?),
            Self::Multinomial(law) => Self::Multinomial(Multinomial::new(law.n, &pooled(&law.p, kept)?)?),
            Self::Wishart(law) => {
                let dropped = remaining("keep", kept, law.scale.size())?.len() as f64;
                let scale = law.scale.part(kept).ok_or_else(|| degenerate("the marginal"))?;
                Self::Wishart(Wishart::new(law.df - if law.is_inverse { dropped } else { 0.0 }, scale, law.is_inverse)?)
            }
            _ => {
                return Err(Invalid::new(format!(
                    "the marginals of {} are in no family here",
                    self.arguments().0.name
                )));
            }
        })
    }

    /// The family and the parameters of the entry at a position, where a family of one variable has it.
    pub(crate) fn coordinate(&self, position: usize) -> Option<(&'static Family, Vec<f64>)> {
        let (name, values) = match self {
            Self::Elliptical(law) => {
                let (centre, scale) = (law.centre[position], law.scale.matrix[(position, position)].sqrt());
                if law.is_normal() {
                    ("normal", vec![centre, scale])
                } else {
                    ("studentt", vec![law.df, centre, scale])
                }
            }
            Self::Dirichlet(law) => ("beta", vec![law.alpha()[position], others(law.alpha())[position]]),
            Self::Multinomial(law) => ("binomial", vec![law.n, law.p[position]]),
            Self::MatrixNormal(_) => {
                let (mean, covariance) = (self.law().mean().ok()?, self.law().covariance().ok()?);
                ("normal", vec![mean[position], covariance(position, position).sqrt()])
            }
            Self::Wishart(law) if position.is_multiple_of(law.scale.size() + 1) => match law.scale.matrix[position] {
                own if law.is_inverse => ("invgamma", vec![(law.df + 1.0 - law.scale.size() as f64) / 2.0, own / 2.0]),
                own => ("gamma", vec![law.df / 2.0, 0.5 / own]),
            },
            _ => return None,
        };
        Some((family::find(name)?, values))
    }
}
