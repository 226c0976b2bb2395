//! A weighted sum of densities.

use rand::RngExt;

use super::overlap::Overlap;
use crate::dist::{Curve, Interval, Known, Law, Rng};
use crate::numeric::quadrature::Landmarks;
use crate::numeric::{Point, Real, Series, Tails, Wide, solve};

pub struct Mixture {
    parts: Vec<Part>,
    overlap: Overlap,
    /// The sum of the weights up to and including each part.
    running: Vec<f64>,
}

pub struct Part {
    weight: Wide,
    ln_weight: f64,
    pub curve: Curve,
}

impl Part {
    #[inline]
    pub fn ln_density(&self, x: Point) -> Wide {
        self.curve.ln_density(x) + self.ln_weight
    }

    pub fn tails(&self, x: Point) -> Tails {
        self.curve.tails(x) * self.weight
    }
}

impl Mixture {
    /// The weights are positive and sum to 1.
    pub fn new(parts: impl IntoIterator<Item = (Wide, Curve)>) -> Self {
        let parts: Vec<Part> =
            parts.into_iter().map(|(weight, curve)| Part { weight, ln_weight: weight.ln_abs(), curve }).collect();
        let running = parts.iter().scan(0.0, |sum, part| {
            *sum += part.weight.get();
            Some(*sum)
        });
        Self { overlap: Overlap::new(&parts), running: running.collect(), parts }
    }

    fn total(parts: &[&Part], value: impl Fn(&Curve) -> Wide) -> Wide {
        parts.iter().map(|part| part.weight * value(&part.curve)).sum()
    }
}

impl Law for Mixture {
    fn support(&self) -> Vec<Interval> {
        self.parts.iter().flat_map(|part| part.curve.support()).copied().collect()
    }

    fn landmarks(&self) -> Landmarks {
        self.parts.iter().fold(Landmarks::default(), |all, part| all.and(&part.curve.track().landmarks))
    }

    fn ln_density(&self, x: Point) -> Wide {
        self.overlap.ln_density(&self.parts, x)
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        self.parts.iter().filter_map(|part| part.curve.growth(path)).reduce(Series::larger)
    }

    fn tails(&self, x: Point) -> Option<Tails> {
        Some(self.overlap.tails(&self.parts, x))
    }

    /// Between parts that lie far apart the cdf is flat to the last bit. At that very level, the quantile is where the
    /// mass that the left parts have on the right balances the mass that the right parts have on the left.
    fn quantile(&self, level: Tails) -> Option<Point> {
        if self.parts.iter().all(|part| part.weight > level.least() * 1.001) || self.parts.len() > 16 {
            return None;
        }
        let mut parts: Vec<(f64, &Part)> = self.parts.iter().map(|part| (part.curve.centre(), part)).collect();
        parts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (centres, parts): (Vec<f64>, Vec<&Part>) = parts.into_iter().unzip();
        let weight = |parts: &[&Part]| Self::total(parts, |_| Wide::ONE);
        let (left, right) = (1..parts.len()).map(|count| parts.split_at(count)).find(|(left, right)| {
            let plateau = Tails { below: weight(left), above: weight(right) };
            plateau.reaches(level) && level.reaches(plateau)
        })?;
        let crossed = |x: f64| {
            Self::total(right, |curve| curve.tails(x.into()).below)
                >= Self::total(left, |curve| curve.tails(x.into()).above)
        };
        let (low, high) = (centres[left.len() - 1], centres[left.len()]);
        (!crossed(low) && crossed(high)).then(|| {
            match low < 0.0 && 0.0 < high && crossed(0.0) && !crossed(-1e-14 * (high - low)) {
                true => 0.0.into(),
                false => solve::least_where(crossed, low, high).into(),
            }
        })
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        let level: f64 = rng.random();
        let chosen = self.parts.get(self.running.partition_point(|&sum| sum <= level));
        chosen.or(self.parts.last()).map(|part| part.curve.draw(rng))
    }

    fn known(&self) -> Known {
        let parts: Vec<_> = self.parts.iter().map(|part| (part.weight, part.curve.known().moments)).collect();
        let mean: Option<Wide> = parts.iter().map(|(weight, moments)| Some(*weight * moments[0]?)).sum();
        // Spreads are taken between pairs of means, which a rounded overall mean would blur.
        let between =
            |own: Wide| parts.iter().map(|(weight, other)| Some(*weight * (own - other[0]?))).sum::<Option<Wide>>();
        let variance =
            parts.iter().map(|(weight, moments)| Some(*weight * (moments[1]? + between(moments[0]?)?.squared()))).sum();
        Known { moments: [mean, variance, None, None], ..Known::default() }
    }

    fn noise(&self, x: Point) -> f64 {
        let total = std::cell::LazyCell::new(|| self.ln_density(x));
        let felt = |part: &Part| match part.curve.noise(x) {
            0.0 => 0.0,
            noise => ((part.ln_density(x) - *total).exp() * noise).get(),
        };
        self.overlap.present(&self.parts, x).map(felt).sum()
    }

    fn cost(&self) -> usize {
        self.parts.iter().map(|part| part.curve.cost()).sum()
    }
}
