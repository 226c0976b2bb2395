//! The uniform distribution on a range of integers.

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "discreteuniform",
    aliases: &["die", "dice", "uniformint"],
    summary: "a fair die: every whole number from low to high alike",
    formula: "1 from low to high, both included",
    grain: Grain::Integers,
    parameters: &[
        Parameter::new("low", Domain::INTEGER, -20.0, 20.0),
        Parameter::new("high", Domain::INTEGER, -20.0, 20.0),
    ],
    presets: &[("a die", &[1.0, 6.0]), ("three bits", &[0.0, 7.0]), ("a digit", &[0.0, 9.0])],
    fitting: Fitting::ANYWHERE.kinked().by(|data, _| Ok(vec![data.least(), data.greatest()])),
    form: Form::MOVING_SUPPORT,
    law: |v| {
        Invalid::unless_ordered(v[0], v[1], v[0] <= v[1])
            .map(|()| Box::new(DiscreteUniform { low: v[0], high: v[1] }) as _)
    },
};

struct DiscreteUniform {
    low: f64,
    high: f64,
}

impl DiscreteUniform {
    fn count(&self) -> f64 {
        self.high - self.low + 1.0
    }
}

impl Law for DiscreteUniform {
    fn support(&self) -> Vec<Interval> {
        vec![(self.low, self.high)]
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::default()
    }

    fn ln_density(&self, _: Point) -> Wide {
        Wide::new(-self.count().ln())
    }

    fn tails(&self, k: Point) -> Option<Tails> {
        Some(Tails::from_masses(k.minus(self.low - 1.0), -k.minus(self.high)))
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        Some((rng.random_range(self.low as i64..=self.high as i64) as f64).into())
    }

    fn known(&self) -> Known {
        let square = self.count().powi(2);
        let moments =
            [self.low.midpoint(self.high), (square - 1.0) / 12.0, 0.0, -1.2 * (square + 1.0) / (square - 1.0)];
        Known::new(&[self.count().ln()], &moments).mode(self.low).varentropy(&[0.0])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        vec![(1.0 - order) * self.count().ln()]
    }
}
