//! The numbers of a family's member, as things that can be turned.

use super::MultiSpec;
use super::spread::{Form, Spread};
use crate::dist::family::Domain;
use crate::dist::multi::{Array, Shape};
use crate::lang::{Knob, Scale, set_share};
use crate::numeric::decimal::rounded;

/// Up to this many coordinates all have their numbers listed. Past it, only the two in view do.
const ALL_LISTED: usize = 4;

/// One thing that can be changed.
#[derive(Clone, Debug, PartialEq)]
pub enum Dial {
    /// A number.
    Number(Knob),
    /// The form of the covariance with this name.
    Form(&'static str, Form),
}

/// Walks a member's arguments, listing their dials and, on the way, turning one.
pub(super) struct Walk<'a> {
    pub dials: Vec<Dial>,
    pub turn: Option<(&'a str, f64)>,
    /// The two coordinates in view, or the row and the column.
    focus: [usize; 2],
}

impl Walk<'_> {
    /// Lists a knob, and gives the value that it is to be turned to.
    pub fn knob(&mut self, knob: Knob) -> Option<f64> {
        let turned = self.turn.filter(|(name, _)| *name == knob.name).map(|(_, value)| value);
        // What is derived from a matrix is off by a rounding from what was set.
        self.dials.push(Dial::Number(Knob { value: rounded(knob.value, 13), ..knob }));
        turned
    }

    /// The positions among so many whose numbers are listed.
    pub fn listed(&self, size: usize) -> Vec<usize> {
        let mut own = if size <= ALL_LISTED { (0..size).collect() } else { self.focus.map(|at| at % size).to_vec() };
        own.sort_unstable();
        own.dedup();
        own
    }

    fn entries(&mut self, name: &str, values: &mut [f64], domain: Domain, usual: (f64, f64)) {
        for at in self.listed(values.len()) {
            values[at] =
                self.knob(Knob::new(&format!("{name}{}", at + 1), values[at], domain, usual)).unwrap_or(values[at]);
        }
    }

    fn shares(&mut self, weights: &mut [f64]) {
        for at in self.listed(weights.len()) {
            let share = weights[at] / weights.iter().sum::<f64>();
            let knob = Knob::new(&format!("p{}", at + 1), share, Domain::Probability, (0.0, 1.0));
            if let Some(share) = self.knob(Knob { scale: Scale::Share, ..knob }) {
                set_share(weights, at, share, |_| false);
            }
        }
    }

    /// A direction on the circle or the globe, by its angles in degrees.
    fn angles(&mut self, direction: &mut [f64]) {
        let height = direction.get(2).map(|z| z.atan2(direction[0].hypot(direction[1])));
        let mut knob = |name: &str, angle: f64, reach: f64| {
            let degrees = (angle.to_degrees() * 1e6).round() / 1e6;
            let turned = self.knob(Knob::new(name, degrees, Domain::Real, (-reach, reach)));
            (turned.unwrap_or(degrees).to_radians(), turned.is_some())
        };
        let around =
            knob(if height.is_some() { "longitude" } else { "angle" }, direction[1].atan2(direction[0]), 180.0);
        let up = height.map_or((0.0, false), |height| knob("latitude", height, 90.0));
        if around.1 || up.1 {
            let whole = [around.0.cos() * up.0.cos(), around.0.sin() * up.0.cos(), up.0.sin()];
            direction.copy_from_slice(&whole[..direction.len()]);
        }
    }

    /// `side` is the size of the scale, if a number of degrees of freedom has to pass that less 1.
    fn argument(&mut self, name: &'static str, array: &mut Array, side: f64) -> Result<(), String> {
        let (before, values) = (array.values.clone(), array.values.as_mut_slice());
        let mut number = |label: &str, at: usize, domain: Domain, usual: (f64, f64)| {
            values[at] = self.knob(Knob::new(label, values[at], domain, usual)).unwrap_or(values[at]);
        };
        match (name, array.shape) {
            ("df", _) => number(name, 0, Domain::Above(side - 1.0), (side - 0.5, side + 99.0)),
            ("kappa", _) => number(name, 0, Domain::NonNegative, (0.1, 1000.0)),
            ("n", _) => number(name, 0, Domain::Whole(0.0), (0.0, 100.0)),
            ("mean", Shape::Matrix(rows, columns)) => {
                let at = self.focus[0].min(rows - 1) * columns + self.focus[1].min(columns - 1);
                values[at] = self.knob(Knob::new(name, values[at], Domain::Real, (-5.0, 5.0))).unwrap_or(values[at]);
            }
            (_, Shape::Matrix(..)) => return Spread::walk(self, name, array),
            ("alpha", _) => self.entries(name, values, Domain::POSITIVE, (0.1, 50.0)),
            ("p", _) => self.shares(values),
            ("direction", Shape::Vector(..=3)) => self.angles(values),
            ("direction", _) => self.entries("toward", values, Domain::Real, (-1.0, 1.0)),
            _ => self.entries(name, values, Domain::Real, (-5.0, 5.0)),
        }
        array.written.take_if(|_| array.values != before);
        Ok(())
    }
}

impl MultiSpec {
    fn walked(&self, focus: [usize; 2], turn: Option<(&str, f64)>) -> Result<(Self, Vec<Dial>), String> {
        let (mut spec, mut walk) = (self.clone(), Walk { dials: Vec::new(), turn, focus });
        if let Self::Family(family, arguments) = &mut spec {
            let side = match arguments.last().map(|(_, array)| array.shape) {
                Some(Shape::Matrix(side, _)) if family.name.ends_with("wishart") => side as f64,
                _ => 1.0,
            };
            arguments.iter_mut().try_for_each(|(name, array)| walk.argument(name, array, side))?;
        }
        Ok((spec, walk.dials))
    }

    /// What can be changed in a valid member of a family, with two coordinates in view.
    pub(crate) fn dials(&self, focus: [usize; 2]) -> Vec<Dial> {
        self.walked(focus, None).map(|(_, dials)| dials).unwrap_or_default()
    }

    /// The same with a number set, or with a covariance put in the form with this index.
    pub(crate) fn turned(&self, focus: [usize; 2], name: &str, value: f64) -> Result<Self, String> {
        Ok(self.walked(focus, Some((name, value)))?.0)
    }
}
