//! The uniform distribution on an interval.

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "uniform",
    aliases: &["unif"],
    summary: "every value in an interval alike; the most entropy on that interval",
    formula: "1 from low to high",
    grain: Grain::Continuous,
    parameters: &[Parameter::location("low").also(&["a", "min"]), Parameter::location("high").also(&["b", "max"])],
    presets: &[("unit", &[0.0, 1.0]), ("one bit more", &[0.0, 2.0]), ("centred", &[-2.0, 2.0])],
    fitting: Fitting::ANYWHERE.kinked().by(|data, _| Ok(vec![data.least(), data.greatest()])),
    form: Form::MOVING_SUPPORT,
    law: |v| {
        Invalid::unless_ordered(v[0], v[1], v[0] < v[1]).map(|()| Box::new(Uniform { low: v[0], high: v[1] }) as _)
    },
};

/// In the two ends. It is asked only where P's interval lies inside Q's.
static FORMS: PairForms =
    PairForms { kl: |p, q| Some((Wide::new((p[0] - q[0]) + (q[1] - p[1])) / (p[1] - p[0])).ln_1p()), blend: None };

struct Uniform {
    low: f64,
    high: f64,
}

impl Uniform {
    fn width(&self) -> f64 {
        self.high - self.low
    }
}

impl Law for Uniform {
    fn support(&self) -> Vec<Interval> {
        vec![(self.low, self.high)]
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::default()
    }

    fn ln_density(&self, _: Point) -> Wide {
        Wide::new(-self.width().ln())
    }

    fn tails(&self, x: Point) -> Option<Tails> {
        Some(Tails { below: x.minus(self.low) / self.width(), above: -x.minus(self.high) / self.width() })
    }

    fn quantile(&self, level: Tails) -> Option<Point> {
        Some(match level.is_lower() {
            true => Point::new(self.low, level.below * self.width()),
            false => Point::new(self.high, -level.above * self.width()),
        })
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        Some(Point::new(self.low, draw_level(rng).below * self.width()))
    }

    fn known(&self) -> Known {
        let (width, middle) = (self.width(), self.low.midpoint(self.high));
        let known =
            Known::new(&[width.ln()], &[middle, width * width / 12.0, 0.0, -1.2]).mode(middle).varentropy(&[0.0]);
        known.frame(("uniform", 0.0), self.low, width).twin(&FORMS, ("x", 0.0), [self.low, self.high])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        vec![(1.0 - order) * self.width().ln()]
    }
}
