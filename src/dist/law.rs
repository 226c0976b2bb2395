//! What a family, or a distribution built from others, has to say about itself.

use rand::RngExt;
use rand::distr::Open01;

use super::known::Known;
use crate::numeric::quadrature::Landmarks;
use crate::numeric::{Point, Series, Tails, Wide};

/// The generator behind every draw. It is portable, so a seed means the same in every release.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// The two ends of a stretch of support, both included. Either may be infinite.
pub type Interval = (f64, f64);

/// A uniform draw strictly between 0 and 1, as a level for a quantile function.
pub fn draw_level(rng: &mut Rng) -> Tails {
    Tails::from_below(rng.sample::<f64, _>(Open01))
}

/// A density on the real line, or a mass function on the integers that is smooth between them.
///
/// The methods are called only inside the support. Whatever returns `None` is worked out from the density.
pub trait Law: Send + Sync {
    /// Where the density is positive, in order.
    fn support(&self) -> Vec<Interval>;

    /// Its bumps, kinks and poles. The ends of the support need no mention.
    fn landmarks(&self) -> Landmarks;

    /// The logarithm of the density or mass.
    fn ln_density(&self, x: Point) -> Wide;

    /// The same, to within a constant, on a path to infinity or to a sharp place; `None` where it is 0 after all.
    /// This decides which measures are infinite. The default suits a density that stays away from 0 and ∞.
    fn growth(&self, _path: &Series) -> Option<Series> {
        Some(Series::default())
    }

    /// The cdf and the survival function. On the integers they are smooth in between too.
    fn tails(&self, _x: Point) -> Option<Tails> {
        None
    }

    /// The quantile of a continuous law in closed form.
    fn quantile(&self, _level: Tails) -> Option<Point> {
        None
    }

    /// One draw, by a faster way than inverting the cdf.
    fn draw(&self, _rng: &mut Rng) -> Option<Point> {
        None
    }

    /// Its measures in closed form.
    fn known(&self) -> Known {
        Known::default()
    }

    /// The terms of ln ∫pʳ in closed form, for an order at which that is finite.
    fn ln_power_integral(&self, _order: f64) -> Vec<f64> {
        Vec::new()
    }

    /// How much more error `ln_density` has here than a few roundings of its own size.
    fn noise(&self, _x: Point) -> f64 {
        0.0
    }

    /// About how many plain densities one evaluation costs.
    fn cost(&self) -> usize {
        1
    }

    /// Many draws, with one dynamic call for them all. False if it has no [`draw`](Self::draw).
    fn fill(&self, rng: &mut Rng, draws: &mut [f64]) -> bool {
        fill_from(rng, draws, |rng| self.draw(rng).map(Point::get))
    }
}

/// Fills `draws` from a sampler, unless it gives nothing.
#[inline(always)]
pub(super) fn fill_from(rng: &mut Rng, draws: &mut [f64], draw: impl Fn(&mut Rng) -> Option<f64>) -> bool {
    // A generator of its own can stay in registers.
    let mut own = rng.clone();
    let is_filled = draws.iter_mut().all(|slot| draw(&mut own).map(|x| *slot = x).is_some());
    *rng = own;
    is_filled
}
