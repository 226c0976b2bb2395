//! The zero-inflated Poisson distribution.

use super::poisson::Poisson;
use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "zipoisson",
    aliases: &["zip", "zipois", "zeroinflatedpoisson"],
    summary: "counts with extra zeros, from a share of cases in which nothing can happen",
    formula: "zero·[x = 0] + (1 − zero)·e^(−rate)·rate^x/x!",
    grain: Grain::Integers,
    parameters: &[
        Parameter::new("rate", Domain::NonNegative, 0.1, 50.0).also(&["lambda", "mu"]),
        Parameter::new("zero", Domain::Probability, 0.0, 1.0).also(&["pi", "p", "w", "inflation"]),
    ],
    presets: &[("a third idle", &[4.0, 0.3]), ("mostly none", &[1.5, 0.7]), ("two humps", &[20.0, 0.1])],
    fitting: Fitting::NON_NEGATIVE.by(likeliest),
    form: Form::Exponential(&FORM),
    law: |v| match *v {
        [rate, zero] if rate > 0.0 && zero > 0.0 && zero < 1.0 => {
            Ok(Box::new(Inflated { rate, zero, counts: Poisson::new(rate) }))
        }
        _ => Ok(Box::new(Poisson::new(if v[1] == 1.0 { 0.0 } else { v[0] }))),
    },
};

const FORM: Canonical = Canonical {
    statistics: &[
        Statistic::new("[x = 0]", |x| f64::from(x == 0.0), "log(1 + exp(rate)·zero/(1 − zero))"),
        Statistic::new("x", |x| x, "log(rate)"),
    ],
    base: "1/x!",
    partition: "log(exp(η₁) + exp(exp(η₂)) − 1)",
    held: None,
    coordinates: |v| {
        let (rate, zero, share) = (v[0], v[1], 1.0 - v[1]);
        let (none, some, mean) = (zero + share * (-rate).exp(), -share * (-rate).exp_m1(), share * rate);
        let natural = [Wide::new((zero / share).ln() + rate).ln_add_exp(Wide::ZERO).get(), rate.ln()];
        let fisher = [none * some, -none * mean, mean * (1.0 + zero * rate)];
        Coordinates::two(natural, rate - (-zero).ln_1p(), [none, mean], fisher)
    },
    from_natural: |natural| {
        let odds = -(-natural[0]).exp_m1() * (natural[0] - natural[1].exp()).exp();
        vec![natural[1].exp(), odds / (1.0 + odds)]
    },
    from_moments: |moments, _| matching(moments[1], 1.0 - moments[0]),
};

struct Inflated {
    rate: f64,
    zero: f64,
    counts: Poisson,
}

impl Law for Inflated {
    fn support(&self) -> Vec<Interval> {
        vec![POSITIVE]
    }

    fn landmarks(&self) -> Landmarks {
        self.counts.landmarks().sharp(1.0)
    }

    fn ln_density(&self, k: Point) -> Wide {
        let counted = self.counts.ln_density(k) + (-self.zero).ln_1p();
        match (1.0 - self.zero) * (-self.rate).exp_m1() {
            _ if k.get() >= 0.5 => counted,
            rest if rest > -0.5 => rest.ln_1p().into(),
            _ => counted.ln_add_exp(self.zero.ln().into()),
        }
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        self.counts.growth(path)
    }

    fn tails(&self, k: Point) -> Option<Tails> {
        let (own, passed) = (self.counts.tails(k)?, k.minus(-1.0).get().min(1.0));
        let share = 1.0 - self.zero;
        Some(Tails {
            below: own.below * share + self.zero * passed,
            above: own.above * share + self.zero * (1.0 - passed),
        })
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        if rng.random::<f64>() < self.zero { Some(0.0.into()) } else { self.counts.draw(rng) }
    }

    fn known(&self) -> Known {
        let (rate, zero) = (self.rate, self.zero);
        // The cumulants of a Poisson with a random rate are sums of those of the rate.
        let (mean, second) = ((1.0 - zero) * rate, (1.0 - zero) * zero * rate * rate);
        let (third, fourth) =
            (second * rate * (2.0 * zero - 1.0), second * rate * rate * (1.0 - 6.0 * zero * (1.0 - zero)));
        let (variance, sum) = (mean + second, |terms: &[f64]| stable_sum(terms).map_or(f64::NAN, Wide::get));
        let skewness = sum(&[mean, 3.0 * second, third]) / variance / variance.sqrt();
        let kurtosis = sum(&[mean, 7.0 * second, 6.0 * third, fourth]) / variance / variance;
        let is_zero_likeliest = self.ln_density(0.0.into()) >= self.ln_density(rate.floor().into());
        Known::new(&[], &[mean, variance, skewness, kurtosis]).mode(if is_zero_likeliest { 0.0 } else { rate.floor() })
    }

    fn cost(&self) -> usize {
        2
    }
}

/// Without more zeros than the mean explains, it is a plain Poisson.
fn likeliest(data: Sample, _: &Budget) -> Result<Vec<f64>, Invalid> {
    let [mean, positive] = data.means(|x| [x, x.min(1.0)]);
    if positive >= -(-mean).exp_m1() {
        return Ok(vec![mean, 0.0]);
    }
    matching(mean, positive).map(|found| vec![found[0], found[1].max(0.0)])
}

/// The parameters with this mean and this share above 0. The mean of those counts gives the rate.
fn matching(mean: f64, positive: f64) -> Result<Vec<f64>, Invalid> {
    let rate = fitting::positive_root(|rate| mean / positive + rate / (-rate).exp_m1(), mean / positive)?;
    Ok(vec![rate, 1.0 - mean / rate])
}
