//! The triangular distribution.

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "triangular",
    aliases: &["triangle", "triang"],
    summary: "a guess from a least, a likeliest and a greatest value",
    formula: "rises straight from low to mode, and falls straight to high",
    grain: Grain::Continuous,
    parameters: &[Parameter::location("low"), Parameter::location("mode"), Parameter::location("high")],
    presets: &[("lopsided", &[0.0, 1.0, 4.0]), ("sum of two uniforms", &[0.0, 1.0, 2.0]), ("ramp", &[0.0, 2.0, 2.0])],
    law: |v| {
        Invalid::unless_ordered(v[0], v[2], v[0] < v[2])?;
        match (v[0]..=v[2]).contains(&v[1]) {
            true => Ok(Box::new(Triangular { low: v[0], mode: v[1], high: v[2] })),
            false => Err(Invalid::parameter("mode", "must lie from low to high")),
        }
    },
};

struct Triangular {
    low: f64,
    mode: f64,
    high: f64,
}

impl Triangular {
    /// The end of the support on one side of the mode, and the signed distance from it to the mode.
    fn side(&self, left: bool) -> (f64, f64) {
        let end = if self.mode == self.high || left && self.mode != self.low { self.low } else { self.high };
        (end, self.mode - end)
    }

    fn width(&self) -> f64 {
        self.high - self.low
    }
}

impl Law for Triangular {
    fn support(&self) -> Vec<Interval> {
        vec![(self.low, self.high)]
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::default().sharp(self.mode)
    }

    fn ln_density(&self, x: Point) -> Wide {
        let (end, run) = self.side(x.minus(self.mode).is_negative());
        (x.minus(end) / run * 2.0 / self.width()).ln()
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        let (end, run) = self.side((path.clone() - self.mode).sign() == Some(-1.0));
        Some(((path.clone() - end) / run).ln())
    }

    fn tails(&self, x: Point) -> Option<Tails> {
        let (end, run) = self.side(x.minus(self.mode).is_negative());
        let (share, own) = (x.minus(end) / run, run.abs() / self.width());
        let other_side = (if run > 0.0 { self.high - self.mode } else { self.mode - self.low }) / self.width();
        let beyond = -x.minus(self.mode) / run * (share + 1.0) * own + other_side;
        Some(Tails { below: share.squared() * own, above: beyond }.flipped_if(run < 0.0))
    }

    fn quantile(&self, level: Tails) -> Option<Point> {
        let (end, run) = self.side(level.below < Wide::new((self.mode - self.low) / self.width()));
        let level = level.flipped_if(run < 0.0);
        // Next to a mode at the far end, the root would lose the digits of the small upper side.
        (level.above > Wide::new(1e-3))
            .then(|| Point::new(end, (level.below * self.width() / run.abs()).powf(0.5) * run))
    }

    fn known(&self) -> Known {
        let (width, peak) = (self.width(), (self.mode - self.low) / self.width());
        let spread = 1.0 - peak + peak * peak;
        let skewness = 2f64.sqrt() * (1.0 - 2.0 * peak) * (1.0 + peak) * (2.0 - peak) / (5.0 * spread.powf(1.5));
        let moments = [(self.low + self.mode + self.high) / 3.0, width * width * spread / 18.0, skewness, -0.6];
        Known::new(&[0.5, (width / 2.0).ln()], &moments).mode(self.mode).varentropy(&[0.25]).frame(
            ("triangular", peak),
            self.low,
            width,
        )
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        vec![(1.0 - order) * (self.width() / 2.0).ln(), (2.0 / (order + 1.0)).ln()]
    }
}
