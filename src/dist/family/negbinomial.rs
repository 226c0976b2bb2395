//! The negative binomial distribution.

use super::binomial::kl_of_one_try;
use super::poisson::Poisson;
use super::prelude::*;
use super::variates::GammaVariate;

pub const FAMILY: Family = Family {
    name: "negbinomial",
    aliases: &["negativebinomial", "nbinom", "negbin"],
    summary: "the failures before the r-th success: counts more spread out than Poisson",
    formula: "C(x + r − 1, x)·p^r·(1 − p)^x",
    grain: Grain::Integers,
    parameters: &[
        Parameter::new("r", Domain::POSITIVE, 0.2, 50.0).also(&["size"]),
        Parameter::new("p", Domain::PositiveProbability, 0.0, 1.0).also(&["prob"]),
    ],
    presets: &[("three successes", &[3.0, 0.4]), ("very spread out", &[0.5, 0.1]), ("nearly Poisson", &[40.0, 0.9])],
    fitting: Fitting::NON_NEGATIVE.by(likeliest),
    form: Form::Exponential(&FORM),
    law: |v| Ok(Box::new(NegBinomial::new(v[0], v[1]))),
};

const FORM: Canonical = Canonical {
    statistics: &[Statistic::falling("x", |x| x, "log(1 − p)")],
    base: "C(x + r − 1, x)",
    partition: "−r·log(1 − exp(η))",
    held: Some(0),
    coordinates: |v| coordinates(v[0], v[1]),
    from_natural: |natural| vec![-natural[0].exp_m1()],
    from_moments: |moments, r| Ok(vec![r / (r + moments[0])]),
};

pub fn coordinates(r: f64, p: f64) -> Coordinates {
    Coordinates::one((-p).ln_1p(), -r * p.ln() + 0.0, r * (1.0 - p) / p, r * (1.0 - p) / p / p)
}

/// In r and p.
static FORMS: PairForms = PairForms {
    kl: |[r, p], [_, q]| Some(kl_of_one_try(p, q) * r / p),
    blend: Some(|[r, p], [_, q], alpha| [r, -(alpha * (-p).ln_1p() + (1.0 - alpha) * (-q).ln_1p()).exp_m1()]),
};

pub struct NegBinomial {
    r: f64,
    p: f64,
    variate: GammaVariate,
}

impl NegBinomial {
    pub fn new(r: f64, p: f64) -> Self {
        Self { r, p, variate: GammaVariate::new(r) }
    }

    fn odds_against(&self) -> f64 {
        (1.0 - self.p) / self.p
    }
}

impl Law for NegBinomial {
    fn support(&self) -> Vec<Interval> {
        vec![if self.p == 1.0 { (0.0, 0.0) } else { POSITIVE }]
    }

    fn landmarks(&self) -> Landmarks {
        let r = self.r.max(1.0);
        Landmarks::bump(r * self.odds_against(), (r * (1.0 - self.p)).sqrt() / self.p)
    }

    fn ln_density(&self, k: Point) -> Wide {
        let (failures, r) = (k.wide(), self.r);
        let excess = match self.p < 0.5 {
            true => k.scaled_minus(self.p, r) + r * self.p,
            false => k.scaled_minus(self.p, r * (1.0 - self.p)),
        };
        special::ln_binomial(r.into(), failures, Tails::from_below(self.p), excess) - (failures / r).ln_1p()
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        Some(path.clone() * (-self.p).ln_1p() + path.clone().ln() * (self.r - 1.0))
    }

    fn tails(&self, k: Point) -> Option<Tails> {
        match k.minus(-1.0).get() {
            next if next > 1e300 => Some(Tails::END),
            next => {
                (self.r * (1.0 - self.p) < 1e9).then(|| special::beta_tails(self.r, next, Tails::from_below(self.p)))
            }
        }
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        match self.variate.draw(rng) * self.odds_against() {
            rate if rate > Wide::new(1e30) => Some(rate.into()),
            rate => Poisson::new(rate.get()).draw(rng),
        }
    }

    fn known(&self) -> Known {
        let (r, p, mean) = (self.r, self.p, self.r * self.odds_against());
        let moments = [mean, mean / p, (2.0 - p) / (r * (1.0 - p)).sqrt(), 6.0 / r + p / mean];
        Known::new(&[], &moments).mode(((r - 1.0) * self.odds_against()).floor().max(0.0)).twin(
            &FORMS,
            ("r", r),
            [r, p],
        )
    }

    fn noise(&self, _: Point) -> f64 {
        f64::EPSILON * (16.0 + 4.0 * (self.r * (1.0 - self.p)).sqrt())
    }

    fn cost(&self) -> usize {
        4
    }
}

fn likeliest(data: Sample, _: &Budget) -> Result<Vec<f64>, Invalid> {
    let mean = fitting::dispersed(data, true)?;
    let score = |r: f64| data.mean_of(|x| digamma(x + r)) - digamma(r) - (mean / r).ln_1p();
    let r = fitting::positive_root(score, mean * mean / (data.deviation(mean).powi(2) - mean))?;
    Ok(vec![r, r / (r + mean)])
}
