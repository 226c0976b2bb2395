//! The samplers that several families share, where rand_distr's lose accuracy at the extremes.

use rand::distr::Open01;
use rand_distr::{Exp1, StandardNormal};

use super::prelude::*;

/// Draws from the gamma distribution with rate 1, for any shape.
#[derive(Clone, Copy)]
pub struct GammaVariate {
    shape: f64,
    plain: Option<rand_distr::Gamma<f64>>,
}

impl GammaVariate {
    pub fn new(shape: f64) -> Self {
        let raised = if shape < 1.0 { shape + 1.0 } else { shape };
        // At a huge shape the library's acceptance test is all rounding, and the cubed normal it tests is already right.
        Self { shape, plain: (shape < 1e10).then(|| rand_distr::Gamma::new(raised, 1.0).ok()).flatten() }
    }

    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> Wide {
        let Some(plain) = self.plain else {
            let centre = self.shape - 1.0 / 3.0;
            let step = rng.sample::<f64, _>(StandardNormal) / (3.0 * centre.sqrt());
            return Wide::new(centre + centre * step * (3.0 + step * (3.0 + step)));
        };
        let draw = Wide::new(rng.sample(plain));
        // A small shape lands below the smallest double, so its factor U^(1/shape) stays a logarithm.
        if self.shape < 1.0 { draw * Wide::from_ln(-rng.sample::<f64, _>(Exp1) / self.shape) } else { draw }
    }
}

/// One draw from a Poisson, binomial or hypergeometric mass function, by Stadlober's ratio of uniforms.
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
