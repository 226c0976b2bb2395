//! The gamma distribution.

use super::prelude::*;
use super::variates::GammaVariate;

pub const FAMILY: Family = Family {
    name: "gamma",
    aliases: &["erlang"],
    summary: "the wait for several memoryless events in a row",
    formula: "x^(shape − 1)·exp(−rate·x)",
    grain: Grain::Continuous,
    parameters: &[
        Parameter::new("shape", Domain::POSITIVE, 0.2, 50.0).also(&["alpha", "k"]),
        Parameter::positive("rate").also(&["beta"]).or_from(&["scale", "theta"], f64::recip),
    ],
    presets: &[
        ("three waits", &[3.0, 1.0]),
        ("exponential", &[1.0, 1.0]),
        ("pole at 0", &[0.5, 1.0]),
        ("nearly normal", &[40.0, 8.0]),
    ],
    fitting: Fitting::POSITIVE.by(|data, _| likeliest(data, |x| x)),
    form: Form::Exponential(&FORM),
    law: |v| Ok(Box::new(Gamma::new(v[0], v[1]))),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::new("log x", f64::ln, "shape − 1"), Statistic::falling("x", |x| x, "−rate")],
    base: "1",
    partition: "log Γ(η₁ + 1) − (η₁ + 1)·log(−η₂)",
    held: None,
    coordinates: |v| coordinates(v, 1.0),
    from_natural: |natural| vec![natural[0] + 1.0, -natural[1]],
    from_moments: |moments, _| with_mean(moments[1], moments[1].ln() - moments[0]),
};

/// Where x to a `power` of 1 or −1 is a gamma with this shape and rate.
pub fn coordinates(v: &[f64], power: f64) -> Coordinates {
    let (shape, rate) = (v[0], v[1]);
    let (moments, fisher) =
        ([power * (digamma(shape) - rate.ln()), shape / rate], [trigamma(shape), power / rate, shape / rate / rate]);
    Coordinates::two([power * shape - 1.0, -rate], ln_gamma(shape) - shape * rate.ln(), moments, fisher)
}

/// The blend of two members whose parameters are natural ones.
pub fn straight_blend(p: [f64; 2], q: [f64; 2], alpha: f64) -> [f64; 2] {
    [0, 1].map(|index| if p[index] == q[index] { p[index] } else { alpha * p[index] + (1.0 - alpha) * q[index] })
}

/// In the shape and the rate.
pub static FORMS: PairForms = PairForms {
    kl: |[a, rate_p], [b, rate_q]| {
        let (ratio, excess) = (Wide::new(rate_q) / rate_p, Wide::new(rate_q - rate_p) / rate_p);
        let stretch = deviance(Wide::ONE, ratio, excess);
        if a == b {
            return Some(stretch * a);
        }
        // ln Γ has an absolute error near its zeros, which the last two terms stand for.
        stable_sum(&[
            (a - b) * digamma(a),
            -ln_gamma(a),
            ln_gamma(b),
            b * stretch.get(),
            (a - b) * excess.get(),
            0.1,
            -0.1,
        ])
    },
    blend: Some(straight_blend),
};

pub struct Gamma {
    shape: f64,
    rate: f64,
    constant: f64,
    variate: GammaVariate,
}

/// From this shape on, the density is written as a deviance, since its plain terms would cancel.
const LARGE_SHAPE: f64 = 6.0;

impl Gamma {
    pub fn new(shape: f64, rate: f64) -> Self {
        let constant = match shape < LARGE_SHAPE {
            true => -ln_gamma(shape),
            false => -special::stirling_remainder(shape - 1.0) - LN_SQRT_TAU - 0.5 * (shape - 1.0).ln(),
        };
        Self { shape, rate, constant: constant + rate.ln(), variate: GammaVariate::new(shape) }
    }
}

impl Law for Gamma {
    fn support(&self) -> Vec<Interval> {
        vec![POSITIVE]
    }

    fn landmarks(&self) -> Landmarks {
        let shape = self.shape.max(1.0);
        Landmarks::bump(shape, shape.sqrt()).mapped(|x| x / self.rate)
    }

    fn ln_density(&self, x: Point) -> Wide {
        let (scaled, power) = (x.wide() * self.rate, self.shape - 1.0);
        if self.shape < LARGE_SHAPE {
            return scaled.ln() * power - scaled + self.constant;
        }
        -deviance(power.into(), scaled, x.scaled_minus(self.rate, power)) + self.constant
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        Some(path.clone().ln() * (self.shape - 1.0) - path.clone() * self.rate)
    }

    fn tails(&self, x: Point) -> Option<Tails> {
        // At a huge shape the rounding of x to one double shows, and the cdf is integrated from the density.
        (self.shape < 1e10).then(|| special::gamma_tails(self.shape, x.wide() * self.rate))
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        Some((self.variate.draw(rng) / self.rate).into())
    }

    fn fill(&self, rng: &mut Rng, draws: &mut [f64]) -> bool {
        match self.variate.is_plain() && (1e-50..1e50).contains(&self.rate) {
            true => fill_from(rng, draws, |rng| Some(self.variate.plain(rng) / self.rate)),
            false => fill_from(rng, draws, |rng| self.draw(rng).map(Point::get)),
        }
    }

    fn known(&self) -> Known {
        let (shape, rate) = (self.shape, self.rate);
        let entropy = [shape, -rate.ln(), ln_gamma(shape), (1.0 - shape) * digamma(shape)];
        let known = Known::new(&entropy, &[shape / rate, shape / rate / rate, 2.0 / shape.sqrt(), 6.0 / shape]);
        let known = known.mode(Wide::new(shape - 1.0) / rate).varentropy(&[
            (shape - 1.0).powi(2) * trigamma(shape),
            2.0,
            -shape,
        ]);
        known.frame(("gamma", shape), 0.0, 1.0 / rate).twin(&FORMS, ("x", 0.0), [shape, rate])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        let shape = order * (self.shape - 1.0) + 1.0;
        vec![ln_gamma(shape), -order * ln_gamma(self.shape), -shape * order.ln(), (order - 1.0) * self.rate.ln()]
    }
}

/// The likeliest shape and rate for a function of the values.
pub fn likeliest(data: Sample, map: impl Fn(f64) -> f64) -> Result<Vec<f64>, Invalid> {
    let mean = data.mean_of(&map);
    // ln(mean) − mean(ln), from terms that are never negative.
    let gap = data.mean_of(|x| match map(x) / mean {
        ratio if (ratio - 1.0).abs() < 0.01 => special::log_remainder((map(x) - mean) / mean),
        ratio => ratio - 1.0 - ratio.ln(),
    });
    with_mean(mean, gap)
}

/// The shape and the rate that give a mean, and a gap between its logarithm and the mean logarithm.
pub fn with_mean(mean: f64, gap: f64) -> Result<Vec<f64>, Invalid> {
    let own_gap =
        |shape: f64| if shape < 1e4 { shape.ln() - digamma(shape) } else { (0.5 + 1.0 / (12.0 * shape)) / shape };
    let shape = fitting::positive_root(|shape| own_gap(shape) - gap, 0.5 / gap)?;
    Ok(vec![shape, shape / mean])
}
