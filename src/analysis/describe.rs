//! What describes observed numbers, straight from their sorted values.

use crate::dist::Sample;
use crate::numeric::{Estimate, Tails};

/// The least observed value at which the share up to it reaches each of some rising levels.
pub fn quantiles<const N: usize>(sample: Sample, levels: [f64; N]) -> [f64; N] {
    let (total, mut entries, mut below, mut last) = (sample.total(), sample.entries(), 0.0, sample.least());
    levels.map(|level| {
        let level = Tails::from_below(level);
        let reached = |below: f64| {
            below >= total * (level.below.get() - 1e-9)
                && Tails::from_masses(below.into(), (total - below).into()).reaches(level)
        };
        while !reached(below)
            && let Some((x, count)) = entries.next()
        {
            (last, below) = (x, below + count);
        }
        last
    })
}

/// The mean, the variance over n − 1, the skewness or the excess kurtosis. `None` for any other key.
pub fn moment(sample: Sample, key: &str) -> Option<Estimate> {
    let order = ["mean", "variance", "skewness", "excess_kurtosis"].iter().position(|known| *known == key)?;
    // Distances are taken from the mean and in units of the range, so that neither an offset nor a size costs digits.
    let ([rough], unit) =
        (sample.means(|x| [x]), (sample.greatest() / 2.0 - sample.least() / 2.0).max(f64::MIN_POSITIVE));
    let [rest] = sample.means(|x| [(x - rough) / unit]);
    let central = || {
        sample.means(|x| {
            let gap = (x - rough) / unit - rest;
            [gap * gap, gap * gap * gap, gap * gap * gap * gap]
        })
    };
    let count = sample.total();
    Some(match order {
        0 => Estimate::exact(rough + rest * unit),
        1 if count <= 1.0 => too_few(),
        1 => Estimate::exact(central()[0] * count / (count - 1.0)).scaled(unit).scaled(unit),
        _ if sample.values.len() == 1 => Estimate::undefined("the variance is 0"),
        _ => {
            let [second, third, fourth] = central();
            Estimate::exact(if order == 2 { third / second.powf(1.5) } else { fourth / (second * second) - 3.0 })
        }
    })
}

/// The variance of one value.
pub fn too_few() -> Estimate {
    Estimate::undefined("a variance needs more than one value")
}
