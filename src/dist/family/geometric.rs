//! The geometric distribution.

use rand_distr::Exp1;

use super::negbinomial::NegBinomial;
use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "geometric",
    aliases: &["geom"],
    summary: "the failures before the first success; the most entropy for a given mean count",
    formula: "p·(1 − p)^x",
    grain: Grain::Integers,
    parameters: &[Parameter::new("p", Domain::PositiveProbability, 0.0, 1.0).also(&["prob"])],
    presets: &[("one in four", &[0.25]), ("fair coin: two bits", &[0.5]), ("long wait", &[0.05])],
    fitting: Fitting::NON_NEGATIVE.by(|data, _| Ok(vec![1.0 / (1.0 + data.mean())])),
    form: Form::Exponential(&FORM),
    law: |v| Ok(Box::new(Geometric { p: v[0], ln_failure: (-v[0]).ln_1p() })),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::falling("x", |x| x, "log(1 − p)")],
    base: "1",
    partition: "−log(1 − exp(η))",
    held: None,
    coordinates: |v| super::negbinomial::coordinates(1.0, v[0]),
    from_natural: |natural| vec![-natural[0].exp_m1()],
    from_moments: |moments, _| Ok(vec![1.0 / (1.0 + moments[0])]),
};

struct Geometric {
    p: f64,
    ln_failure: f64,
}

impl Law for Geometric {
    fn support(&self) -> Vec<Interval> {
        NegBinomial::new(1.0, self.p).support()
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::bump(0.0, 2.0 / self.p)
    }

    fn ln_density(&self, k: Point) -> Wide {
        k.wide() * self.ln_failure + self.p.ln()
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        Some(path.clone() * self.ln_failure)
    }

    fn tails(&self, k: Point) -> Option<Tails> {
        Some(Tails::from_ln_above(k.minus(-1.0) * self.ln_failure))
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        Some((rng.sample::<f64, _>(Exp1) / -self.ln_failure).floor().into())
    }

    fn known(&self) -> Known {
        let (p, known) = (self.p, NegBinomial::new(1.0, self.p).known());
        let entropy = stable_sum(&[-p.ln(), -(1.0 - p) * self.ln_failure / p]);
        Known { entropy, ..known }.varentropy(&[(self.ln_failure / p).powi(2) * (1.0 - p)])
    }
}
