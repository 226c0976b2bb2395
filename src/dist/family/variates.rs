//! The samplers that several families share, where rand_distr's lose accuracy at the extremes.

use rand::distr::Open01;
use rand_distr::{Exp1, StandardNormal};

use super::prelude::*;

/// From this shape on, a gamma draw always fits a double.
const PLAIN_SHAPE: f64 = 0.1;

/// Draws from the gamma distribution with rate 1, for any shape, by Marsaglia and Tsang's cubed normal.
#[derive(Clone, Copy)]
pub struct GammaVariate {
    shape: f64,
    centre: f64,
    step: f64,
}

impl GammaVariate {
    pub fn new(shape: f64) -> Self {
        let centre = if shape < 1.0 { shape + 1.0 } else { shape } - 1.0 / 3.0;
        Self { shape, centre, step: 1.0 / (3.0 * centre.sqrt()) }
    }

    /// A draw of a shape of at least 1, or else of one more.
    #[inline(always)]
    fn raised(&self, rng: &mut Rng) -> f64 {
        loop {
            let (t, u) = (rng.sample::<f64, _>(StandardNormal) * self.step, rng.random::<f64>());
            let (root, bound) = (1.0 + t, 0.75 * self.centre * (t * t) * (t * t));
            // The logarithm of the chance to accept is 3·centre times what is left of ln(1 + t) after three terms.
            // The fourth term bounds that so closely that the logarithms are seldom needed.
            let exact = || 3.0 * self.centre * (t * t * (0.5 - t / 3.0) - special::log_remainder(t));
            if bound < u * root.min(1.0) || root > 0.0 && (-u).ln_1p() < exact() {
                return match self.centre < 1e6 {
                    true => self.centre * root * root * root,
                    false => self.centre + self.centre * t * (3.0 + t * (3.0 + t)),
                };
            }
        }
    }

    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> Wide {
        let draw = Wide::new(self.raised(rng));
        // A small shape lands below the smallest double, so its factor U^(1/shape) stays a logarithm.
        if self.shape < 1.0 { draw * Wide::from_ln(-rng.sample::<f64, _>(Exp1) / self.shape) } else { draw }
    }

    /// Whether [`plain`](Self::plain) may be used.
    pub fn is_plain(&self) -> bool {
        (PLAIN_SHAPE..1e100).contains(&self.shape)
    }

    /// The same draw as a double.
    #[inline(always)]
    pub fn plain(&self, rng: &mut Rng) -> f64 {
        let draw = self.raised(rng);
        if self.shape < 1.0 { draw * (-rng.sample::<f64, _>(Exp1) / self.shape).exp() } else { draw }
    }
}

/// Draws from a wide binomial or Poisson, by Hörmann's transformed rejection.
#[derive(Clone, Copy)]
pub struct Rejection {
    mode: f64,
    variance: f64,
    /// The hat's centre, from the mode, and its two coefficients.
    hat: [f64; 3],
    /// The share of the hat's height under which its middle is surely accepted.
    sure: f64,
    height: f64,
}

impl Rejection {
    /// For a chance `p` of at most ½, which for a Poisson is 0. `None` if the variance is small.
    pub fn new(mean: f64, p: f64) -> Option<Self> {
        let (variance, mode) = (mean * (1.0 - p), (mean + p).floor());
        let b = 1.15 + 2.53 * variance.sqrt();
        let hat = [mean - mode + 0.5, 0.0248 * b + 0.01 * p - 0.0873, b];
        let (sure, height) = (0.92 - 4.2 / b, (2.83 + 5.1 / b) * variance.sqrt());
        (variance >= 1e3).then_some(Self { mode, variance, hat, sure, height })
    }

    /// The log mass is −∞ off the support. It is seldom needed.
    #[inline(always)]
    pub fn draw(&self, ln_mass: impl Fn(f64) -> f64, rng: &mut Rng) -> f64 {
        let [centre, a, b] = self.hat;
        loop {
            let (u, v) = (rng.sample::<f64, _>(Open01) - 0.5, rng.random::<f64>());
            let room = 0.5 - u.abs();
            let step = ((2.0 * a / room + b) * u + centre).floor();
            if (room >= 0.07) & (v <= self.sure) {
                return self.mode + step;
            }
            // Kachitvichyanukul and Schmeiser's bound, with room to spare, on how far the log mass is from a normal's.
            let (ln, size) = ((v * self.height / (a / (room * room) + b)).ln(), step.abs());
            let share = size / self.variance;
            let (normal, doubt) =
                (-share * size / 2.0, share * (share * (size / 3.0 + 0.625) + 0.5 / self.variance + 1.0));
            let is_clear = share < 0.4 && (ln - normal).abs() > doubt;
            if ln < if is_clear { normal } else { ln_mass(self.mode + step) - ln_mass(self.mode) } {
                return self.mode + step;
            }
        }
    }
}

/// One draw from a binomial or hypergeometric mass function, by Stadlober's ratio of uniforms.
///
/// It asks only for the log mass, which we have to full precision at any size.
pub fn ratio_of_uniforms(law: &impl Law, (low, high): Interval, mean: f64, variance: f64, rng: &mut Rng) -> f64 {
    let ln_mass = |k: f64| if (low..=high).contains(&k) { law.ln_density(k.into()).get() } else { f64::NEG_INFINITY };
    let peak = ln_mass(mean.floor()).max(ln_mass(mean.floor() + 1.0));
    let width = 1.715_527_769_921_413_5 * (variance + 0.5).sqrt() + 0.898_916_162_058_898_8;
    loop {
        let (u, v): (f64, f64) = (rng.sample(Open01), rng.random());
        let k = mean.floor() + (mean.fract() + 0.5 + width * (v - 0.5) / u).floor();
        if 2.0 * u.ln() <= ln_mass(k) - peak {
            return k;
        }
    }
}
