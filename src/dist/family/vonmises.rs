//! The von Mises distribution.

use std::f64::consts::{PI, TAU};

use rand_distr::StandardNormal;

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "vonmises",
    aliases: &["circularnormal"],
    summary: "an angle: the normal distribution of the circle",
    formula: "exp(kappa·cos(x − mean)) from −π to π",
    grain: Grain::Continuous,
    parameters: &[
        Parameter::new("mean", Domain::Real, -PI, PI).also(&["mu", "loc"]),
        Parameter::new("kappa", Domain::NonNegative, 0.1, 50.0),
    ],
    presets: &[("loose", &[0.0, 2.0]), ("across the seam", &[2.8, 4.0]), ("tight", &[0.0, 30.0])],
    fitting: Fitting::within(-PI, PI).by(|data, _| with_resultant(data.means(|x| x.sin_cos().into()))),
    form: Form::Exponential(&FORM),
    law: |v| {
        let mean = if v[0].abs() <= PI { v[0] } else { v[0].sin().atan2(v[0].cos()) };
        Ok(Box::new(VonMises { mean, kappa: v[1], ln_norm: ln_norm(v[1]) }))
    },
};

const FORM: Canonical = Canonical {
    statistics: &[
        Statistic::new("cos x", f64::cos, "kappa·cos(mean)"),
        Statistic::new("sin x", f64::sin, "kappa·sin(mean)"),
    ],
    base: "1/(2π)",
    partition: "log I₀(|η|)",
    held: None,
    coordinates,
    from_natural: |natural| vec![natural[1].atan2(natural[0]), natural[1].hypot(natural[0])],
    from_moments: |moments, _| with_resultant([moments[1], moments[0]]),
};

fn coordinates(v: &[f64]) -> Coordinates {
    let ((sin, cos), kappa) = (v[0].sin_cos(), v[1]);
    let length = special::scaled_bessel_i1(kappa) / special::scaled_bessel_i0(kappa);
    let across = if kappa == 0.0 { 0.5 } else { length / kappa };
    // The plain forms cancel at a large and at a small kappa.
    let series = [0.5, 0.25, 0.375, 25.0 / 32.0, 65.0 / 32.0, 3219.0 / 512.0].iter().zip(2..);
    let along = if kappa > 200.0 {
        series.map(|(factor, power)| factor / kappa.powi(power)).sum()
    } else {
        1.0 - across - length * length
    };
    let rise = (1..12).rev().fold(0.0, |rest, k| (1.0 + rest) * (kappa / f64::from(2 * k)).powi(2));
    let partition = if kappa < 1.0 { f64::ln_1p(rise) } else { kappa + special::scaled_bessel_i0(kappa).ln() };
    let fisher = [
        along * cos * cos + across * sin * sin,
        (along - across) * sin * cos + 0.0,
        along * sin * sin + across * cos * cos,
    ];
    Coordinates::two([kappa * cos, kappa * sin], partition, [length * cos, length * sin], fisher)
}

/// ln(2π·I₀(κ)) − κ.
fn ln_norm(kappa: f64) -> f64 {
    (TAU * special::scaled_bessel_i0(kappa)).ln()
}

/// The mean of cos(x − mean).
fn resultant(kappa: f64) -> f64 {
    special::scaled_bessel_i1(kappa) / special::scaled_bessel_i0(kappa)
}

/// In the mean and the concentration.
static FORMS: PairForms = PairForms {
    kl: |[mean_p, a], [mean_q, b]| {
        let turn = 2.0 * b * resultant(a) * ((mean_p - mean_q) / 2.0).sin().powi(2);
        if a == b {
            Some(turn.into())
        } else {
            stable_sum(&[ln_norm(b), -ln_norm(a), b - a, (a - b) * resultant(a), turn])
        }
    },
    blend: None,
};

struct VonMises {
    mean: f64,
    kappa: f64,
    ln_norm: f64,
}

impl VonMises {
    fn fall(&self, angle: f64) -> f64 {
        2.0 * self.kappa * (angle / 2.0).sin().powi(2)
    }

    /// The copy of the mean, a turn away, whose flank comes back in across the seam.
    fn echo(&self) -> f64 {
        self.mean - TAU.copysign(self.mean)
    }
}

impl Law for VonMises {
    fn support(&self) -> Vec<Interval> {
        vec![(-PI, PI)]
    }

    fn landmarks(&self) -> Landmarks {
        let width = self.kappa.sqrt().recip().min(1.0);
        Landmarks::bump(self.mean, width).and(&Landmarks::bump(self.echo(), width))
    }

    fn ln_density(&self, x: Point) -> Wide {
        let angle = x.minus(self.mean).abs().min(x.minus(self.echo()).abs());
        Wide::new(-self.fall(angle.get()) - self.ln_norm)
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        // The fall is at least 2κ·(angle/π)², which makes a normal of that shape an envelope.
        let propose = |rng: &mut Rng| match self.kappa > 0.5 {
            true => {
                let z: f64 = rng.sample(StandardNormal);
                (z * PI / (2.0 * self.kappa.sqrt()), z * z / 2.0)
            }
            false => (rng.random_range(-PI..PI), 0.0),
        };
        loop {
            let (angle, envelope) = propose(rng);
            if angle.abs() <= PI && rng.random::<f64>() < (envelope - self.fall(angle)).exp() {
                return Some(Point::new(if (self.mean + angle).abs() <= PI { self.mean } else { self.echo() }, angle));
            }
        }
    }

    fn known(&self) -> Known {
        let moments: &[f64] = if self.mean == 0.0 { &[0.0, f64::NAN, 0.0] } else { &[] };
        let known = Known::new(&[self.ln_norm, self.kappa, -self.kappa * resultant(self.kappa)], moments);
        Known { dips: true, ..known }.mode(self.mean).twin(&FORMS, ("x", 0.0), [self.mean, self.kappa])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        vec![ln_norm(order * self.kappa), -order * self.ln_norm]
    }
}

/// The member with these means of the sine and of the cosine.
fn with_resultant([sin, cos]: [f64; 2]) -> Result<Vec<f64>, Invalid> {
    let length = sin.hypot(cos);
    let score = |kappa: f64| length - special::scaled_bessel_i1(kappa) / special::scaled_bessel_i0(kappa);
    let kappa = if length == 0.0 { 0.0 } else { fitting::positive_root(score, length / (1.0 - length))? };
    Ok(vec![sin.atan2(cos), kappa])
}
