//! Families that are a fixed shape moved and stretched, and so need describe only that shape.

use super::prelude::*;

/// A shape at location 0 and scale 1. The methods mean what those of [`Law`] do.
pub trait Standard: Send + Sync + 'static {
    /// The lower end of the support: −∞ or 0.
    const LOW: f64 = f64::NEG_INFINITY;

    /// A name and a shape parameter that two shapes share only if they are the same.
    fn identity(&self) -> (&'static str, f64);

    /// Written once for numbers and for series, so that the tails need no description of their own.
    fn ln_density<R: Probit>(&self, z: R) -> R;

    fn tails(&self, z: Wide) -> Tails;

    fn known(&self) -> Known;

    fn quantile(&self, _level: Tails) -> Option<Wide> {
        None
    }

    fn draw(&self, rng: &mut Rng) -> Option<Wide> {
        self.quantile(draw_level(rng))
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::bump(0.0, 1.0)
    }

    fn ln_power_integral(&self, _order: f64) -> Vec<f64> {
        Vec::new()
    }

    /// The power of z in the exponent, which multiplies z's rounding error.
    fn steepness(&self) -> f64 {
        0.0
    }

    /// Adds what the member at this location and scale shares with the rest of its family.
    fn twin(&self, known: Known, _loc: f64, _scale: f64) -> Known {
        known
    }
}

/// The mean, variance, skewness and excess kurtosis from E X to E X⁴. One whose terms cancel is NaN, and so is not known.
pub fn from_raw_moments([m1, m2, m3, m4]: [f64; 4]) -> [f64; 4] {
    let central = |terms: &[f64]| stable_sum(terms).map_or(f64::NAN, Wide::get);
    let variance = central(&[m2, -m1 * m1]);
    let third = central(&[m3, -3.0 * m1 * m2, 2.0 * m1.powi(3)]);
    let fourth = central(&[m4, -4.0 * m1 * m3, 12.0 * m1 * m1 * m2, -3.0 * m2 * m2, -6.0 * m1.powi(4)]);
    [m1, variance, third / variance.powf(1.5), fourth / (variance * variance)]
}

/// `loc + scale·Z`.
pub struct Located<S> {
    shape: S,
    loc: f64,
    scale: f64,
    ln_scale: f64,
}

impl<S: Standard> Located<S> {
    pub fn law(shape: S, loc: f64, scale: f64) -> Result<Box<dyn Law>, Invalid> {
        Ok(Box::new(Self { shape, loc, scale, ln_scale: scale.ln() }))
    }

    fn standardise(&self, x: Point) -> Wide {
        x.minus(self.loc) / self.scale
    }

    fn place(&self, z: Wide) -> Point {
        Point::new(self.loc, z * self.scale)
    }
}

impl<S: Standard> Law for Located<S> {
    fn support(&self) -> Vec<Interval> {
        vec![(self.loc + S::LOW, f64::INFINITY)]
    }

    fn landmarks(&self) -> Landmarks {
        self.shape.landmarks().mapped(|z| z * self.scale + self.loc)
    }

    fn ln_density(&self, x: Point) -> Wide {
        self.shape.ln_density(self.standardise(x)) - self.ln_scale
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        Some(self.shape.ln_density((path.clone() - self.loc) / self.scale))
    }

    fn tails(&self, x: Point) -> Option<Tails> {
        Some(self.shape.tails(self.standardise(x)))
    }

    fn quantile(&self, level: Tails) -> Option<Point> {
        self.shape.quantile(level).map(|z| self.place(z))
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        self.shape.draw(rng).map(|z| self.place(z))
    }

    fn fill(&self, rng: &mut Rng, draws: &mut [f64]) -> bool {
        let place = |z: Wide| match z.get() * self.scale {
            step if z.fits() && step.is_normal() => step + self.loc,
            _ => self.place(z).get(),
        };
        fill_from(rng, draws, |rng| self.shape.draw(rng).map(place))
    }

    fn known(&self) -> Known {
        let standard = self.shape.known();
        let mode = standard.mode.map(|z| self.place(z.wide()));
        let known = standard.frame(self.shape.identity(), 0.0, 1.0).affine(self.scale, self.loc, true);
        self.shape.twin(Known { mode, ..known }, self.loc, self.scale)
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        let mut terms = self.shape.ln_power_integral(order);
        terms.extend((!terms.is_empty()).then_some((1.0 - order) * self.ln_scale));
        terms
    }

    fn noise(&self, x: Point) -> f64 {
        match self.shape.steepness() {
            steepness if steepness > 2.0 => {
                steepness * f64::EPSILON * (1.0 + self.ln_density(x).get().abs().min(1e200))
            }
            _ => 0.0,
        }
    }
}
