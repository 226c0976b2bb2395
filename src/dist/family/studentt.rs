//! Student's t distribution.

use rand_distr::StandardNormal;

use super::prelude::*;
use super::variates::GammaVariate;

pub const FAMILY: Family = Family {
    name: "studentt",
    aliases: &["t", "student", "studentst"],
    summary: "a normal with an uncertain variance: heavy tails, from Cauchy to normal",
    formula: "(1 + z²/df)^(−(df + 1)/2), z = (x − loc)/scale",
    grain: Grain::Continuous,
    parameters: &[
        Parameter::freedom("df").also(&["nu"]),
        Parameter::location("loc").or(0.0),
        Parameter::positive("scale").or(1.0),
    ],
    presets: &[("heavy", &[3.0, 0.0, 1.0]), ("no variance", &[2.0, 0.0, 1.0]), ("nearly normal", &[30.0, 0.0, 1.0])],
    fitting: Fitting::ANYWHERE,
    form: Form::ENTANGLED,
    law: |v| Located::law(Student::new(v[0]), v[1], v[2]),
};

struct Student {
    df: f64,
    ln_peak: f64,
    variate: GammaVariate,
}

impl Student {
    fn new(df: f64) -> Self {
        let half = df / 2.0;
        let remainders = special::stirling_remainder(half + 0.5) - special::stirling_remainder(half);
        Self {
            df,
            ln_peak: remainders - half * special::log_remainder(1.0 / df) - LN_SQRT_TAU,
            variate: GammaVariate::new(half),
        }
    }
}

impl Standard for Student {
    fn identity(&self) -> (&'static str, f64) {
        ("studentt", self.df)
    }

    fn ln_density<R: Real>(&self, z: R) -> R {
        (z.squared() / self.df).ln_1p() * (-(self.df + 1.0) / 2.0) + self.ln_peak
    }

    fn tails(&self, z: Wide) -> Tails {
        let outside = special::beta_tails(self.df / 2.0, 0.5, Tails::from_masses(self.df.into(), z.squared()));
        Tails::symmetric(z, outside.below / 2.0)
    }

    fn quantile(&self, level: Tails) -> Option<Wide> {
        (level == Tails::HALF).then_some(Wide::ZERO)
    }

    fn draw(&self, rng: &mut Rng) -> Option<Wide> {
        Some((self.variate.draw(rng) * (2.0 / self.df)).powf(-0.5) * rng.sample::<f64, _>(StandardNormal))
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::bump(0.0, self.df.sqrt().min(1.0))
    }

    fn known(&self) -> Known {
        let (df, power) = (self.df, (self.df + 1.0) / 2.0);
        let entropy = [power * digamma(power), -power * digamma(df / 2.0), -self.ln_peak];
        let spreads = [power * power * trigamma(df / 2.0), -power * power * trigamma(power)];
        Known::new(&entropy, &[0.0, df / (df - 2.0), 0.0, 6.0 / (df - 4.0)]).mode(0.0).varentropy(&spreads)
    }

    fn twin(&self, known: Known, loc: f64, scale: f64) -> Known {
        if self.df == 1.0 { known.twin(&super::cauchy::FORMS, ("x", 0.0), [loc, scale]) } else { known }
    }
}
