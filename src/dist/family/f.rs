//! The F distribution.

use super::beta::Beta;
use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "f",
    aliases: &["fisher", "snedecor", "fdist"],
    summary: "the ratio of two sample variances",
    formula: "x^(df1/2 − 1)·(1 + df1·x/df2)^(−(df1 + df2)/2)",
    grain: Grain::Continuous,
    parameters: &[Parameter::freedom("df1").also(&["d1", "dfn"]), Parameter::freedom("df2").also(&["d2", "dfd"])],
    presets: &[("small samples", &[5.0, 12.0]), ("no mean", &[4.0, 2.0]), ("large samples", &[60.0, 60.0])],
    fitting: Fitting::POSITIVE,
    form: Form::ENTANGLED,
    law: |v| {
        let (a, b) = (v[0] / 2.0, v[1] / 2.0);
        Ok(Box::new(F { a, b, kernel: BetaKernel::new(a, b), share: Beta::new(a, b) }))
    },
};

/// With a and b half the degrees of freedom, a·x/(a·x + b) is beta(a, b).
struct F {
    a: f64,
    b: f64,
    kernel: BetaKernel,
    share: Beta,
}

impl F {
    fn sides(&self, x: Point) -> Tails {
        Tails::from_masses(x.wide() * self.a, self.b.into())
    }
}

impl Law for F {
    fn support(&self) -> Vec<Interval> {
        vec![POSITIVE]
    }

    fn landmarks(&self) -> Landmarks {
        let (a, b) = (self.a.max(1.0), self.b.max(1.0));
        Landmarks::log_bump((a / self.a).ln() - (b / self.b).ln(), (1.0 / a + 1.0 / b).sqrt().min(0.8))
    }

    fn ln_density(&self, x: Point) -> Wide {
        let Tails { below, above } = self.sides(x);
        // Past a double's range, the product of a huge x and its tiny share would keep no digits.
        let excess = if x.wide().fits() { x.minus(1.0) * above * self.a } else { below * self.b - above * self.a };
        self.kernel.ln_with_excess(below, above, excess) - x.wide().ln()
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        let outwards = path.end().is_some_and(|end| end.at.is_infinite());
        Some(path.clone().ln() * if outwards { -self.b - 1.0 } else { self.a - 1.0 })
    }

    fn tails(&self, x: Point) -> Option<Tails> {
        Some(special::beta_tails(self.a, self.b, self.sides(x)))
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        let sides = self.share.draw_sides(rng);
        Some((sides.below / sides.above * (self.b / self.a)).into())
    }

    fn known(&self) -> Known {
        let (a, b) = (self.a, self.b);
        let (mean, joint) = (b / (b - 1.0), a * (a + b - 1.0));
        let skewness = 2.0 * (2.0 * a + b - 1.0) / (b - 3.0) * ((b - 2.0) / joint).sqrt();
        let kurtosis = 6.0 * (5.0 * b - 11.0 + (b - 2.0) * (b - 1.0).powi(2) / joint) / (b - 3.0) / (b - 4.0);
        let entropy = [
            (b / a).ln(),
            special::ln_beta(a, b),
            (1.0 - a) * digamma(a),
            -(1.0 + b) * digamma(b),
            (a + b) * digamma(a + b),
        ];
        let known = Known::new(&entropy, &[mean, mean * mean * (a + b - 1.0) / a / (b - 2.0), skewness, kurtosis]);
        known.mode((a - 1.0) / a * (b / (b + 1.0)))
    }

    fn noise(&self, x: Point) -> f64 {
        crate::dist::rounding_of(x.wide().ln())
    }
}
