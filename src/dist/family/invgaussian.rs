//! The inverse Gaussian distribution.

use std::f64::consts::FRAC_1_SQRT_2;

use rand_distr::StandardNormal;

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "invgaussian",
    aliases: &["inversegaussian", "invgauss", "wald"],
    summary: "the time that a drifting random walk takes to reach a level",
    formula: "x^(−3/2)·exp(−shape·(x − mean)²/(2·mean²·x))",
    grain: Grain::Continuous,
    parameters: &[
        Parameter::positive("mean").also(&["mu"]),
        Parameter::new("shape", Domain::POSITIVE, 0.1, 50.0).also(&["lambda"]),
    ],
    presets: &[("skewed", &[1.0, 3.0]), ("long tail", &[1.0, 0.3]), ("nearly normal", &[1.0, 40.0])],
    fitting: Fitting::POSITIVE.by(|data, _| {
        let mean = data.mean();
        Ok(vec![mean, mean / data.mean_of(|x| (x - mean) / mean * ((x - mean) / x))])
    }),
    form: Form::Exponential(&FORM),
    law: |v| Ok(Box::new(InvGaussian { mean: v[0], shape: v[1] })),
};

const FORM: Canonical = Canonical {
    statistics: &[
        Statistic::falling("x", |x| x, "−shape/(2·mean²)"),
        Statistic::falling("1/x", f64::recip, "−shape/2"),
    ],
    base: "1/√(2π·x³)",
    partition: "−2·√(η₁·η₂) − ½·log(−2η₂)",
    held: None,
    coordinates: |v| {
        let (mean, shape, ratio) = (v[0], v[1], v[0] / v[1]);
        let fisher = [mean * mean * ratio, -ratio, (1.0 / mean + 2.0 / shape) / shape];
        Coordinates::two(
            [-0.5 / ratio / mean, -shape / 2.0],
            -1.0 / ratio - 0.5 * shape.ln(),
            [mean, 1.0 / mean + 1.0 / shape],
            fisher,
        )
    },
    from_natural: |natural| vec![(natural[1] / natural[0]).sqrt(), -2.0 * natural[1]],
    from_moments: |moments, _| Ok(vec![moments[0], moments[0] / moments[0].mul_add(moments[1], -1.0)]),
};

/// In the mean and the shape.
static FORMS: PairForms = PairForms {
    kl: |[mean_p, shape_p], [mean_q, shape_q]| {
        let drift = (Wide::new(mean_p - mean_q) / mean_q).squared() * shape_q / mean_p;
        Some((drift + deviance(Wide::ONE, Wide::new(shape_q) / shape_p, Wide::new(shape_q - shape_p) / shape_p)) / 2.0)
    },
    blend: Some(|p, q, alpha| {
        let natural = |[mean, shape]: [f64; 2]| [shape / (mean * mean), shape];
        let [precision, shape] = super::gamma::straight_blend(natural(p), natural(q), alpha);
        [if p[0] == q[0] { p[0] } else { (shape / precision).sqrt() }, shape]
    }),
};

struct InvGaussian {
    mean: f64,
    shape: f64,
}

impl InvGaussian {
    fn of_gap<R: Real>(&self, x: R, gap: R) -> R {
        (gap / self.mean).squared() / x.clone() * (-self.shape / 2.0) - x.ln() * 1.5
            + (0.5 * self.shape.ln() - LN_SQRT_TAU)
    }
}

impl Law for InvGaussian {
    fn support(&self) -> Vec<Interval> {
        vec![POSITIVE]
    }

    fn landmarks(&self) -> Landmarks {
        let (ln_mean, ln_ratio) = (self.mean.ln(), self.mean.ln() - self.shape.ln());
        if ln_ratio < -1.0 {
            return Landmarks::bump(self.mean, (ln_mean + ln_ratio / 2.0).exp());
        }
        Landmarks::log_bump(ln_mean - ln_ratio.max(0.0), 0.6)
            .and(&Landmarks::log_bump(ln_mean + ln_ratio.max(0.0), 0.6))
    }

    fn ln_density(&self, x: Point) -> Wide {
        self.of_gap(x.wide(), x.minus(self.mean))
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        Some(self.of_gap(path.clone(), path.clone() - self.mean))
    }

    fn tails(&self, x: Point) -> Option<Tails> {
        let unit = (Wide::new(self.shape) / x.wide()).powf(0.5) / self.mean;
        let (near, far) = (x.minus(self.mean) * unit, x.minus(-self.mean) * unit);
        let reflected = (near.squared() * -0.5).exp() * (0.5 * special::scaled_erfc(far.get() * FRAC_1_SQRT_2));
        let direct = special::normal_tails(near);
        let above = match direct.above - reflected {
            above if above >= direct.above * 1e-3 => above,
            // The two terms are erfcx at neighbouring places, so their difference is the integral of its slope.
            _ => {
                let (middle, half) = (x.wide() * unit * FRAC_1_SQRT_2, unit * self.mean * FRAC_1_SQRT_2);
                let slopes = [-1.0, 1.0].map(|side| special::scaled_erfc_fall(middle + half * (side / 3f64.sqrt())));
                (near.squared() * -0.5).exp() * (slopes[0] + slopes[1]) * half / 2.0
            }
        };
        Some(Tails { below: direct.below + reflected, above })
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        // The smaller root of Michael, Schucany and Haas, in the form that does not cancel.
        let w = Wide::new(rng.sample(StandardNormal)).squared() * self.mean / self.shape / 2.0;
        let ratio = w + (w * (w + 2.0)).powf(0.5) + 1.0;
        let smaller = (ratio + 1.0) * rng.random::<f64>() <= ratio;
        Some((if smaller { Wide::new(self.mean) / ratio } else { ratio * self.mean }).into())
    }

    fn known(&self) -> Known {
        let (mean, ratio) = (self.mean, self.mean / self.shape);
        let known = Known::new(&[], &[mean, mean * mean * ratio, 3.0 * ratio.sqrt(), 15.0 * ratio]);
        known.mode(mean / ((1.5 * ratio).hypot(1.0) + 1.5 * ratio)).twin(&FORMS, ("x", 0.0), [mean, self.shape])
    }

    fn noise(&self, _: Point) -> f64 {
        crate::dist::rounding_of(self.shape.ln().into())
    }
}
