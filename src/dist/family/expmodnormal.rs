//! The exponentially modified normal distribution: a normal plus an exponential.

use rand_distr::{Exp1, StandardNormal};

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "expmodnormal",
    // Not scipy's `exponnorm`, whose parameters are 1/(sigma·rate), mu and sigma.
    aliases: &["emg", "exgaussian", "exgauss", "exponentiallymodifiednormal", "exponentiallymodifiedgaussian"],
    summary: "a normal plus an exponential wait: reaction times, peaks in chromatography",
    formula: "exp(−rate·x)·Φ((x − mu)/sigma − rate·sigma)",
    grain: Grain::Continuous,
    parameters: &[
        Parameter::location("mu").also(&["loc"]),
        Parameter::positive("sigma").also(&["scale"]),
        Parameter::positive("rate").also(&["lambda"]).or_from(&["tau"], f64::recip),
    ],
    presets: &[
        ("reaction times", &[0.0, 1.0, 0.5]),
        ("nearly normal", &[0.0, 1.0, 1.5]),
        ("nearly exponential", &[0.0, 0.2, 0.5]),
    ],
    fitting: Fitting::ANYWHERE.starting(|data| {
        let (mean, sd, skewness) = data.outline();
        // The wait's share of the standard deviation.
        let matching = |share: f64| vec![mean - share * sd, sd * (1.0 - share * share).sqrt(), 1.0 / (share * sd)];
        [(skewness / 2.0).cbrt().clamp(0.2, 0.99), 0.6, 0.9].map(matching).into()
    }),
    form: Form::ENTANGLED,
    law: |v| match v[1] * v[2] {
        rate if (1e-100..=1e100).contains(&rate) => Located::law(Delayed { rate, ln_rate: rate.ln() }, v[0], v[1]),
        _ => Err(Invalid::parameter("rate", "times sigma must be from 1e-100 to 1e100")),
    },
};

/// A standard normal plus an exponential.
struct Delayed {
    rate: f64,
    ln_rate: f64,
}

impl Delayed {
    /// ln P(the normal is at most z, and the sum is above it), which is also the density over the rate.
    fn ln_waiting<R: Probit>(&self, z: R) -> R {
        match z.clone() - self.rate {
            gap if gap.sign() == Some(-1.0) => gap.ln_scaled_normal_cdf() - z.squared() / 2.0,
            gap => gap.ln_normal_cdf() - (z - self.rate / 2.0) * self.rate,
        }
    }
}

impl Standard for Delayed {
    fn identity(&self) -> (&'static str, f64) {
        ("expmodnormal", self.rate)
    }

    fn ln_density<R: Probit>(&self, z: R) -> R {
        self.ln_waiting(z) + self.ln_rate
    }

    fn tails(&self, z: Wide) -> Tails {
        let (plain, waiting) = (special::normal_tails(z), self.ln_waiting(z));
        let fall = match z.is_negative() {
            true => z.ln_scaled_normal_cdf() - (z - self.rate).ln_scaled_normal_cdf(),
            false => z.ln_normal_cdf() - waiting,
        };
        // Where that difference cancels, it is the integral of its slope.
        let fall = match fall < Wide::new(0.2) {
            true => Wide::new(self.rate) * special::unit_mean(|t| special::normal_overshoot((z - self.rate * t).get())),
            false => fall,
        };
        Tails { below: plain.below * -(-fall).exp_m1(), above: plain.above + waiting.exp() }
    }

    fn draw(&self, rng: &mut Rng) -> Option<Wide> {
        Some(Wide::new(rng.sample::<f64, _>(StandardNormal) + rng.sample::<f64, _>(Exp1) / self.rate))
    }

    fn landmarks(&self) -> Landmarks {
        let mut marks = Landmarks::bump(0.0, 1.0);
        marks.hints.extend([1.0, 4.0, 20.0].map(|waits| Point::from((waits / self.rate).max(1.0))));
        marks
    }

    fn known(&self) -> Known {
        let (wait, share) = (1.0 / self.rate, 1.0 / self.rate.hypot(1.0));
        Known::new(&[], &[wait, 1.0 + wait * wait, 2.0 * share.powi(3), 6.0 * share.powi(4)])
    }
}
