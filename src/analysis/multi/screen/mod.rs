//! What the Multi screen shows: a file for each kind of picture.

mod algebra;
mod case;
mod change;
mod gallery;
mod globe;
pub mod keys;
mod matrices;
mod natural;
mod plane;
mod shell;
mod simplex;

pub use case::{Case, Setting, View, family_of, shape_of};

use super::measure::entry_names;
use crate::analysis::desk::{Context, Spread, Tile};
use crate::dist::Invalid;
use crate::dist::multi::{Elliptical, Multi, Shape};
use crate::lang::{MultiSpec, Several, Spec};
use crate::numeric::Estimate;
use crate::report::{Figure, Picture};

/// From this many columns of room on, tables join the pictures.
const WIDE: u16 = 66;
/// The most coordinates that a table or a list has a line for.
const MOST_LISTED: usize = 40;
/// The most numbers that are drawn for one picture.
const MOST_DRAWN: usize = 40_000;

/// What the next request is likely to share with the last: P and Q, which may have been fitted to a large file.
#[derive(Default)]
pub struct Kept {
    built: [Option<(MultiSpec, Several)>; 2],
}

/// All that a view is drawn from.
struct Stage<'a> {
    case: &'a Case,
    context: Context<'a>,
    p: &'a Several,
    q: Option<&'a Multi>,
    /// The two positions in view.
    focus: [usize; 2],
    /// The name of each entry of a value.
    names: Vec<String>,
}

impl Kept {
    /// Answers a case. Slow work may first give its upper tiles to `early`.
    pub fn spread(&mut self, case: &Case, context: Context, early: &mut dyn FnMut(&[Tile])) -> Result<Spread, Invalid> {
        for (kept, spec) in self.built.iter_mut().zip([Some(&case.p), case.q.as_ref()]) {
            if kept.as_ref().map(|(own, _)| own) != spec {
                *kept = spec.map(|spec| spec.build(context.sources).map(|built| (spec.clone(), built))).transpose()?;
            }
        }
        let [Some((_, p)), q] = &self.built else { return Err(Invalid::new("there is no P")) };
        let (shape, q) = (p.law.shape(), q.as_ref().map(|(_, built)| &built.law));
        let numbered = || entry_names(shape).iter().map(|place| format!("x{place}")).collect();
        let names = p.data.as_ref().map_or_else(numbered, |data| data.0.clone());
        let stage = Stage { case, context, p, q: q.filter(|q| q.shape() == shape), focus: case.focus(shape), names };
        let mut spread = match case.view() {
            View::Forms => stage.forms()?,
            View::Shell => stage.shell()?,
            View::Natural => stage.natural(),
            view if view == View::Picture || shape.size() == 1 => stage.gallery(early)?,
            View::Given => stage.given()?,
            View::Affine => stage.affine()?,
            View::Polar => stage.polar()?,
            view => stage.observe(view)?,
        };
        spread.results.extend(stage.marginals().filter(|_| case.view() != View::Shell));
        spread.notes.extend(p.notes.iter().cloned());
        let mismatch = q.filter(|q| q.shape() != shape).map(|q| format!("Q is {}, so it is left out", q.shape()));
        spread.notes.extend(mismatch);
        Ok(Spread { name: "P", fitted: shape_of(&case.p).is_none().then(|| (&p.law).into()), ..spread })
    }
}

impl Stage<'_> {
    fn is_wide(&self) -> bool {
        self.context.request.room.0 >= WIDE
    }

    /// The positions that a table lists.
    fn listed(&self) -> Vec<usize> {
        match self.p.law.shape() {
            Shape::Vector(size) if size > MOST_LISTED => self.focus.into(),
            shape => (0..shape.size().min(MOST_LISTED)).collect(),
        }
    }

    fn marginals(&self) -> impl Iterator<Item = (String, Spec)> {
        self.listed().into_iter().filter_map(|at| Some((self.names[at].clone(), coordinate(&self.p.law, at)?)))
    }

    /// The two coordinates in view of a normal or a t.
    fn flat(&self, law: &Multi) -> Result<Elliptical, Invalid> {
        let Multi::Elliptical(law) = law else { return Err(Invalid::new("this view is for mvnormal and mvt")) };
        law.marginal(&self.focus)
    }

    /// The number of draws to make of a distribution, which is fewer than were asked for if they are large.
    fn count(&self, law: &Multi) -> usize {
        (self.case[Setting::Draws] as usize).min((MOST_DRAWN / law.shape().size()).max(2))
    }

    fn draws(&self, law: &Multi) -> Vec<f64> {
        law.drawer(self.case[Setting::Seed] as u64).first(self.count(law))
    }

    /// The observations, or else draws, in the two coordinates in view.
    fn scatter(&self) -> Vec<(f64, f64)> {
        let (size, pick) = (self.names.len(), |value: &[f64]| (value[self.focus[0]], value[self.focus[1]]));
        match &self.p.data {
            Some(data) => {
                let stride = data.1.ncols().div_ceil(Case::MOST_DRAWS as usize);
                data.1.as_slice().chunks(size).step_by(stride).map(pick).collect()
            }
            None => self.draws(&self.p.law).chunks(size).map(pick).collect(),
        }
    }

    /// The names of the two coordinates in view.
    fn in_view(&self) -> [&str; 2] {
        self.focus.map(|at| self.names[at].as_str())
    }
}

/// One entry of a value as a distribution of one variable.
fn coordinate(law: &Multi, at: usize) -> Option<Spec> {
    law.coordinate(at).map(|(family, values)| Spec::Family(family, values))
}

fn tile(title: impl Into<String>, figure: Figure, caption: impl Into<Option<String>>) -> Tile {
    Tile::Picture(Picture::of(title, figure, caption))
}

/// The mean and the variance of one entry of a value.
fn moments(law: &Multi, positions: &[usize]) -> Vec<[Estimate; 2]> {
    let (mean, covariance) = (law.law().mean(), law.law().covariance());
    let known = |value: f64| crate::numeric::Noisy::new(value).widened(value * law.doubt()).estimate();
    let of = |&at: &usize| {
        let variance = covariance.as_ref().map_or_else(Clone::clone, |covariance| known(covariance(at, at)));
        [mean.as_ref().map_or_else(Clone::clone, |mean| known(mean[at])), variance]
    };
    positions.iter().map(of).collect()
}

fn root(variance: Estimate) -> Estimate {
    variance.map(|variance| crate::numeric::Real::powf(variance, 0.5))
}
