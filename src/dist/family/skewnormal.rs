//! The skew normal distribution.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI, LN_2, PI};

use rand_distr::StandardNormal;

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "skewnormal",
    aliases: &["skewnorm"],
    summary: "a normal that leans to one side, up to a half-normal",
    formula: "exp(−z²/2)·Φ(shape·z), z = (x − loc)/scale",
    grain: Grain::Continuous,
    parameters: &[
        Parameter::signed("shape", 10.0).also(&["a", "alpha"]),
        Parameter::location("loc").also(&["xi"]).or(0.0),
        Parameter::positive("scale").also(&["omega"]).or(1.0),
    ],
    presets: &[
        ("leaning right", &[4.0, 0.0, 1.0]),
        ("leaning left", &[-2.0, 0.0, 1.0]),
        ("nearly half", &[10.0, 0.0, 1.0]),
    ],
    fitting: Fitting::ANYWHERE.starting(|data| {
        let (mean, sd, skewness) = data.outline();
        let matching = |skewness: f64| {
            let odds = (2.0 * skewness / (4.0 - PI)).cbrt();
            let lean = odds / (FRAC_2_PI * (1.0 + odds * odds)).sqrt();
            vec![lean / (1.0 - lean * lean).sqrt(), mean - odds * sd, sd * odds.hypot(1.0)]
        };
        [skewness.clamp(-0.98, 0.98), 0.5f64.copysign(skewness)].map(matching).into()
    }),
    form: Form::ENTANGLED,
    law: |v| match v[0] {
        0.0 => (super::normal::FAMILY.law)(&v[1..]),
        shape => Located::law(SkewNormal { shape }, v[1], v[2]),
    },
};

struct SkewNormal {
    shape: f64,
}

/// The mass beyond `h` on the short side, for a shape of size `a`: ∫ exp(−h²(1 + x²)/2)/(π(1 + x²)) from `a` to ∞.
fn short_tail(h: Wide, a: f64) -> Wide {
    // Twice Owen's T(h, a), for a and h·a of at most 1.
    let owen = |h: Wide, a: f64| {
        let rate = (h * a).squared().get() / 2.0;
        (h.squared() * -0.5).exp() * a * (special::unit_mean(|t| (-rate * t * t).exp() / (1.0 + a * a * t * t)) / PI)
    };
    if h * a > Wide::ONE {
        let (rate, share) = (2.0 / (h * a).squared().get(), 1.0 / (1.0 + 1.0 / (a * a)));
        let mean = special::decaying_mean(|s| 1.0 / ((1.0 + rate * s).sqrt() * (1.0 + share * rate * s)));
        let squares = h.squared() + (h * a).squared();
        (squares * -0.5).exp() / (squares * a) * (mean / PI)
    } else if a <= 1.0 {
        special::normal_tails(h).above - owen(h, a)
    } else {
        owen(h * a, 1.0 / a) - special::normal_tails(h * a).above * special::erf(h.get() * FRAC_1_SQRT_2)
    }
}

impl Standard for SkewNormal {
    fn identity(&self) -> (&'static str, f64) {
        ("skewnormal", self.shape)
    }

    fn ln_density<R: Probit>(&self, z: R) -> R {
        z.clone().squared() * -0.5 + (z * self.shape).ln_normal_cdf() + (LN_2 - LN_SQRT_TAU)
    }

    fn tails(&self, z: Wide) -> Tails {
        let (h, short) = (z.abs(), short_tail(z.abs(), self.shape.abs()));
        let sides = match z.is_negative() == (self.shape > 0.0) {
            true => Tails::from_below(short),
            false => Tails {
                below: short + special::erf(h.get() * FRAC_1_SQRT_2),
                above: special::normal_tails(h).above * 2.0 - short,
            },
        };
        sides.flipped_if(self.shape < 0.0)
    }

    fn draw(&self, rng: &mut Rng) -> Option<Wide> {
        let (folded, plain): (f64, f64) = (rng.sample(StandardNormal), rng.sample(StandardNormal));
        Some(Wide::new((self.shape * folded.abs() + plain) / self.shape.hypot(1.0)))
    }

    fn landmarks(&self) -> Landmarks {
        let mut marks = Landmarks::bump(0.0, 1.0 / self.shape.hypot(1.0));
        marks.hints.extend(Landmarks::bump(0.0, 1.0).hints);
        marks
    }

    fn known(&self) -> Known {
        let mean = FRAC_2_PI.sqrt() * self.shape / self.shape.hypot(1.0);
        let variance = 1.0 - mean * mean;
        let odds = mean / variance.sqrt();
        Known::new(&[], &[mean, variance, (4.0 - PI) / 2.0 * odds.powi(3), 2.0 * (PI - 3.0) * odds.powi(4)])
    }
}
