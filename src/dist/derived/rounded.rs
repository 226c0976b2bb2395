//! A continuous variable rounded to the nearest integer.

use crate::dist::{Curve, Interval, Law, Rng};
use crate::numeric::quadrature::Landmarks;
use crate::numeric::{Point, Real, Series, Tails, Wide};

pub struct Rounded(pub Curve);

impl Law for Rounded {
    fn support(&self) -> Vec<Interval> {
        self.0.support().iter().map(|&(low, high)| ((low + 0.5).floor(), (high - 0.5).ceil())).collect()
    }

    fn landmarks(&self) -> Landmarks {
        let mut landmarks = self.0.track().landmarks.clone();
        let sharp =
            landmarks.sharp_places().into_iter().chain(landmarks.cuts.drain(..).map(Point::get)).collect::<Vec<_>>();
        sharp.into_iter().fold(landmarks, |marks, at| marks.sharp(at.round()).sharp(at.round() + 1.0))
    }

    fn ln_density(&self, k: Point) -> Wide {
        let (start, end) = (k.moved(-0.5), k.moved(0.5));
        let (at_start, at_end) = (self.0.tails(start), self.0.tails(end));
        match at_start.below + at_end.above {
            elsewhere if elsewhere < Wide::new(0.5) => (-elsewhere).ln_1p(),
            _ => match self.0.mass_between((start, at_start), at_end, Wide::ONE) {
                // So far out that even the logarithm of the mass is no double, the nearer edge of the cell is all of it.
                mass if mass.is_zero() => self.0.ln_density(start).max(self.0.ln_density(end)),
                mass => mass.ln(),
            },
        }
    }

    /// A cell's mass is the density at its inner edge, over the rate at which that falls if it falls fast.
    fn growth(&self, path: &Series) -> Option<Series> {
        let outwards = path.sign()? / 2.0;
        let (near, far) = (self.0.growth(&(path.clone() - outwards))?, self.0.growth(&(path.clone() + outwards))?);
        Some(near.clone() - (near - far).ln_size())
    }

    fn tails(&self, k: Point) -> Option<Tails> {
        Some(self.0.tails(k.moved(0.5)))
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        let x = self.0.draw(rng);
        Some(if x.get().is_finite() { x.get().round().into() } else { x })
    }

    fn noise(&self, k: Point) -> f64 {
        self.0.noise(k.moved(-0.4)).max(self.0.noise(k.moved(0.4))) + 400.0 * f64::EPSILON
    }

    fn cost(&self) -> usize {
        self.0.cost() * 16
    }
}
