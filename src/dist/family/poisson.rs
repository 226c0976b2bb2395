//! The Poisson distribution.

use super::prelude::*;
use super::variates::Rejection;

pub const FAMILY: Family = Family {
    name: "poisson",
    aliases: &["pois"],
    summary: "the count of rare, independent events",
    formula: "rate^x/x!",
    grain: Grain::Integers,
    parameters: &[Parameter::new("rate", Domain::NonNegative, 0.1, 50.0).also(&["lambda", "mean", "mu"])],
    presets: &[("a few", &[4.0]), ("mostly none", &[0.5]), ("nearly normal", &[40.0])],
    fitting: Fitting::NON_NEGATIVE.by(|data, _| Ok(vec![data.mean()])),
    form: Form::Exponential(&FORM),
    law: |v| Ok(Box::new(Poisson::new(v[0]))),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::new("x", |x| x, "log(rate)")],
    base: "1/x!",
    partition: "exp(η)",
    held: None,
    coordinates: |v| Coordinates::one(v[0].ln(), v[0], v[0], v[0]),
    from_natural: |natural| vec![natural[0].exp()],
    from_moments: |moments, _| Ok(moments.into()),
};

/// In the rate alone.
static FORMS: PairForms = PairForms {
    kl: |[p, _], [q, _]| Some(deviance(p.into(), q.into(), (q - p).into())),
    blend: Some(|[p, _], [q, _], alpha| [q * (p / q).powf(alpha), 0.0]),
};

pub struct Poisson {
    rate: f64,
    wide: Option<Rejection>,
    plain: Option<rand_distr::Poisson<f64>>,
}

impl Poisson {
    pub fn new(rate: f64) -> Self {
        let wide = Rejection::new(rate, 0.0);
        Self { rate, wide, plain: wide.is_none().then(|| rand_distr::Poisson::new(rate).ok()).flatten() }
    }

    fn range(&self) -> Interval {
        if self.rate == 0.0 { (0.0, 0.0) } else { POSITIVE }
    }
}

impl Law for Poisson {
    fn support(&self) -> Vec<Interval> {
        vec![self.range()]
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::bump(self.rate, self.rate.sqrt())
    }

    fn ln_density(&self, k: Point) -> Wide {
        special::ln_poisson(k.wide(), self.rate.into(), -k.minus(self.rate))
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        Some(path.clone() * self.rate.ln() - (path.clone() + 1.0).ln_gamma())
    }

    fn tails(&self, k: Point) -> Option<Tails> {
        match k.minus(-1.0).get() {
            shape if shape > 1e300 => Some(Tails::END),
            shape => (self.rate < 1e10).then(|| special::gamma_tails(shape, self.rate.into()).flipped()),
        }
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        let ln_mass = |k: f64| if k < 0.0 { f64::NEG_INFINITY } else { self.ln_density(k.into()).get() };
        Some(Point::from(match &self.wide {
            Some(wide) => wide.draw(ln_mass, rng),
            None => self.plain.map_or(0.0, |plain| rng.sample(plain)),
        }))
    }

    fn known(&self) -> Known {
        let rate = self.rate;
        Known::new(&[], &[rate, rate, rate.sqrt().recip(), rate.recip()]).mode(rate.floor()).twin(
            &FORMS,
            ("x", 0.0),
            [rate, 0.0],
        )
    }

    fn cost(&self) -> usize {
        2
    }
}
