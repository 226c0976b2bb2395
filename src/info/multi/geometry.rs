//! The measures that use the distance between values: Euclid's, over all the entries.

use super::MultiPair;
use super::evidence::{affordable, mean_with_variance};
use crate::dist::multi::{Closed, Multi};
use crate::numeric::{Estimate, Noisy, Real, Wide};

/// The order below which a family's moments are finite.
fn moments(law: &Multi) -> f64 {
    match law {
        Multi::Elliptical(law) => law.df,
        Multi::Wishart(law) if law.is_inverse => (law.df + 1.0 - law.scale.size() as f64) / 2.0,
        _ => f64::INFINITY,
    }
}

impl MultiPair<'_> {
    /// Whether W₂ has a closed form.
    pub(crate) fn has_transport(&self) -> bool {
        match self.sides {
            [Multi::Elliptical(p), Multi::Elliptical(q)] => p.df == q.df && p.df > 2.0,
            sides => matches!(sides, [Multi::MatrixNormal(_), Multi::MatrixNormal(_)]),
        }
    }

    /// W₁ or W₂.
    pub(super) fn wasserstein(&self, order: u8) -> Estimate {
        let closed = match self.sides {
            [Multi::Elliptical(p), Multi::Elliptical(q)] => match p.translation(q) {
                Some(shift) if p.doubt + q.doubt == 0.0 => Some(Noisy::new(shift.norm())),
                _ => (order == 2).then(|| p.wasserstein2(q)).flatten(),
            },
            [Multi::MatrixNormal(p), Multi::MatrixNormal(q)] if order == 2 => p.wasserstein2(q),
            _ => None,
        };
        match (closed, self.sides.map(|side| moments(side) > order.into())) {
            (Some(closed), _) => closed.bounded(),
            (_, [p, q]) if p != q => Estimate::infinite(format!("only one of the two has a moment of order {order}")),
            _ => Estimate::Unresolved("it has no closed form for this pair, and draws overstate it".into()),
        }
    }

    /// For draws x and x′ of P and y and y′ of Q: the distances x–x′, y–y′, x–y′ and x′–y.
    fn distances(&self) -> &Closed<Vec<[f64; 4]>> {
        self.distances.get_or_init(|| {
            let size = self.sides[0].shape().size();
            let count = affordable(self.draws, 20 * size).min(4_000_000 / size).max(20);
            let [p, q] = [0, 1].map(|side| self.sides[side].drawer(side as u64).first(2 * count));
            let apart = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt();
            let four = |(p, q): (&[f64], &[f64])| {
                let ((x, other_x), (y, other_y)) = (p.split_at(size), q.split_at(size));
                [apart(x, other_x), apart(y, other_y), apart(x, other_y), apart(other_x, y)]
            };
            let all: Vec<[f64; 4]> = p.chunks(2 * size).zip(q.chunks(2 * size)).map(four).collect();
            all.iter().flatten().all(|own| own.is_finite()).then_some(all).ok_or_else(Estimate::not_converged)
        })
    }

    /// The median distance between two draws of the even mixture, or 1 where that is 0.
    pub(super) fn median_distance(&self) -> Estimate {
        self.distances().as_ref().map_or_else(Clone::clone, |distances| {
            let mut all = distances.as_flattened().to_vec();
            all.sort_unstable_by(f64::total_cmp);
            let (middle, reach) = (all.len() / 2, distances.len().isqrt() * 3 / 2);
            match all[middle] {
                0.0 => Estimate::exact(1.0),
                median => Estimate::statistical(median, (all[middle + reach] - all[middle - reach]) / 2.0),
            }
        })
    }

    /// MMD with a Gaussian kernel of this width.
    pub(super) fn mmd(&self, bandwidth: Estimate) -> Estimate {
        let Some((h, spread)) = bandwidth.parts().map(|(h, spread)| (h.get(), spread.get())) else { return bandwidth };
        let closed = |h: f64| {
            let (p, q) = self.sides[0].normal().zip(self.sides[1].normal())?;
            Some(p.mean_kernel(p, h)? + q.mean_kernel(q, h)? - p.mean_kernel(q, h)? * 2.0)
        };
        let root = |square: Estimate| square.map(|square| square.max(Wide::ZERO).powf(0.5));
        if let Some((square, wider)) = closed(h).zip(closed(h + spread)) {
            let drawn = || Estimate::statistical(square.value, (wider.value - square.value).abs() + square.doubt);
            return root(if spread == 0.0 { square.bounded() } else { drawn() });
        }
        self.distances().as_ref().map_or_else(Clone::clone, |distances| {
            let term = |four: &[f64; 4]| {
                let [within_p, within_q, across, back] = four.map(|apart| (-0.5 * (apart / h).powi(2)).exp_m1());
                within_p + within_q - across - back
            };
            let terms: Vec<f64> = distances.iter().map(term).collect();
            let (mean, variance) = mean_with_variance(&terms);
            // A kernel too narrow for any two draws to meet gives terms that are all 0.
            let error = if variance > 0.0 { variance.sqrt() } else { 1.0 / terms.len() as f64 };
            let (value, error) = (mean.max(0.0).sqrt(), (mean.max(0.0) + error).sqrt() - mean.max(0.0).sqrt());
            Estimate::statistical(value, error)
        })
    }
}
