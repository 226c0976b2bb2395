//! A law that is known only up to a constant, divided by its total.

use crate::dist::curve::rounding_of;
use crate::dist::{Curve, Interval, Invalid, Law};
use crate::numeric::decimal::brief;
use crate::numeric::quadrature::{Grain, Landmarks, Mesh};
use crate::numeric::series::End;
use crate::numeric::{Budget, Estimate, Point, Real, Series, Wide};

/// The total of a law that is known up to a constant.
pub struct Total {
    /// Its logarithm.
    pub ln: Estimate,
    /// How many places the rule that found it has.
    pub evaluations: usize,
}

pub struct Normalised {
    raw: Curve,
    landmarks: Landmarks,
    ln_total: Wide,
    total_error: f64,
}

impl Normalised {
    /// The density, or on integers the mass function, and the total. `name` is what a refusal calls it.
    pub fn curve(law: impl Law + 'static, grain: Grain, name: &str) -> Result<(Curve, Total), Invalid> {
        let (mut landmarks, raw) = (law.landmarks(), Curve::new(Box::new(law), grain));
        let refuse = |cause: &str| Invalid::new(format!("{name} {cause}"));
        if raw.support().is_empty() {
            return Err(refuse("is 0 everywhere"));
        }
        Self::check_ends(&raw, name)?;
        let budget = Budget::new(200_000).at_cost(raw.cost() / 8);
        let mut mesh = Mesh::new(&raw.track().spans(0), budget, |_, x| raw.term(x));
        let integral = mesh.integrate_within(1e-13, |&term| term);
        let (total, error) =
            integral.estimate().parts().ok_or_else(|| refuse("could not be normalised: its total did not converge"))?;
        if total.is_zero() {
            return Err(refuse("is 0 everywhere"));
        }
        // Where the mass turned out to be is what a later integral, beside another law, must not step over.
        let heavy = integral.leaves.iter().filter(|(_, tally)| tally.value > total * 1e-4);
        let edges =
            heavy.filter_map(|(index, _)| mesh.panel(*index).span).flat_map(|span| <[Point; 2]>::from(span.ends()));
        landmarks.hints.extend(edges.filter(|edge| edge.offset.is_finite()));
        let evaluations = integral.panels().iter().map(|&index| mesh.panel(index).nodes.len()).sum();
        let law = Self { raw: raw.clone(), landmarks, ln_total: total.ln(), total_error: (error / total).get() };
        Ok((Curve::new(Box::new(law), grain), Total { ln: integral.ln(), evaluations }))
    }

    /// Refuses a law whose total is infinite, or whose tails cannot be read.
    fn check_ends(curve: &Curve, name: &str) -> Result<(), Invalid> {
        let places = if curve.is_stepped() { Vec::new() } else { curve.track().landmarks.sharp_places() };
        for end in End::around(&places) {
            let Some(growth) = curve.growth(&end.path()) else { continue };
            let place = brief(end.at, 6);
            return Err(Invalid::new(match end.converges(growth) {
                Some(true) => continue,
                Some(false) => format!("{name} cannot be normalised: its total is infinite towards x = {place}"),
                None => format!(
                    "cannot tell how {name} behaves towards x = {place}; give an interval that stops short of it"
                ),
            }));
        }
        Ok(())
    }
}

impl Law for Normalised {
    fn support(&self) -> Vec<Interval> {
        self.raw.law().support()
    }

    fn landmarks(&self) -> Landmarks {
        self.landmarks.clone()
    }

    fn ln_density(&self, x: Point) -> Wide {
        self.raw.law().ln_density(x) - self.ln_total
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        self.raw.law().growth(path)
    }

    fn noise(&self, x: Point) -> f64 {
        self.raw.law().noise(x) + self.total_error + 4.0 * rounding_of(self.ln_total)
    }

    fn cost(&self) -> usize {
        self.raw.cost()
    }
}
