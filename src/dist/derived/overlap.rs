//! Which parts of a mixture matter where, so that a place costs only as much as the parts that overlap there.

use std::sync::OnceLock;

use super::mixture::Part;
use crate::numeric::{Point, Real, Tails, Wide};

/// A part that is this many nats under the mixture is lost in its rounding, even along with thousands of others.
const FAINT: f64 = 46.0;
/// With fewer parts than this, the bookkeeping would cost more than it saves.
const FEWEST_PARTS: usize = 5;
/// How many stretches lie beyond the outermost peak on each side.
const OUTER_CUTS: i32 = 32;

/// The line, cut at the parts' peaks and sharp places. Each stretch is worked out when it is first needed.
pub struct Overlap {
    /// Each part's peak, if it has only one.
    peaks: Vec<Option<f64>>,
    cuts: Vec<f64>,
    stretches: Vec<Stretch>,
}

#[derive(Default)]
struct Stretch {
    /// The parts whose density is not faint throughout.
    present: OnceLock<Vec<usize>>,
    /// The parts whose cdf moves here, and what the others add to it.
    moving: OnceLock<(Vec<usize>, Tails)>,
}

impl Overlap {
    pub fn new(parts: &[Part]) -> Self {
        let peak = |part: &Part| {
            Some(part.curve.known()).filter(|known| !known.dips)?.mode.map(Point::get).filter(|peak| peak.is_finite())
        };
        let is_worth = parts.len() >= FEWEST_PARTS;
        let peaks: Vec<Option<f64>> = parts.iter().map(|part| is_worth.then(|| peak(part)).flatten()).collect();
        let peaked = parts.iter().zip(&peaks).filter_map(|(part, peak)| Some((part, (*peak)?)));
        let mut cuts: Vec<f64> = peaked
            .flat_map(|(part, peak)| part.curve.track().landmarks.sharp_places().into_iter().chain([peak + 0.0]))
            .collect();
        cuts.sort_by(f64::total_cmp);
        if let [first, .., last] = cuts[..] {
            // Every part counts in an endless stretch, so those start far out.
            let gap = (last - first) / cuts.len() as f64;
            let reaches = (0..OUTER_CUTS).map(|step| gap * 1.25f64.powi(step));
            cuts.extend(reaches.flat_map(|reach| [first - reach, last + reach]).filter(|cut| cut.is_finite()));
            cuts.sort_by(f64::total_cmp);
        }
        cuts.dedup();
        Self { peaks, stretches: (0..=cuts.len()).map(|_| Stretch::default()).collect(), cuts }
    }

    /// The stretch that holds a place, and its ends.
    fn around(&self, x: Point) -> (&Stretch, [f64; 2]) {
        let index = self.cuts.partition_point(|&cut| !x.minus(cut).is_negative());
        let low = index.checked_sub(1).map_or(f64::NEG_INFINITY, |before| self.cuts[before]);
        (&self.stretches[index], [low, self.cuts.get(index).copied().unwrap_or(f64::INFINITY)])
    }

    /// The parts that can matter at a place.
    #[inline]
    pub fn present<'a>(&'a self, parts: &'a [Part], x: Point) -> impl Iterator<Item = &'a Part> {
        let (stretch, ends) = self.around(x);
        stretch.present.get_or_init(|| self.present_between(parts, ends)).iter().map(|&index| &parts[index])
    }

    /// The logarithm of the sum of the weighted densities.
    pub fn ln_density(&self, parts: &[Part], x: Point) -> Wide {
        let (mut top, mut rest) = (Wide::NEG_INFINITY, 0.0);
        for ln in self.present(parts, x).map(|part| part.ln_density(x)) {
            // `rest` is the sum of the others, as a share of the largest.
            match (ln - top).get() {
                gap if gap > FAINT => (top, rest) = (ln, 0.0),
                gap if gap > 0.0 => (top, rest) = (ln, (1.0 + rest) * (-gap).exp()),
                gap if gap > -FAINT => rest += gap.exp(),
                _ => {}
            }
        }
        if rest == 0.0 { top } else { top + rest.ln_1p() }
    }

    /// Between its peak and its sharp places a density is monotone, so its values at the ends of a stretch bound it.
    fn present_between(&self, parts: &[Part], ends: [f64; 2]) -> Vec<usize> {
        let bounds = |(part, peak): (&Part, &Option<f64>)| {
            let touches = |at: f64| at.is_finite() && (ends[0].next_down()..=ends[1].next_up()).contains(&at);
            let Some(peak) = *peak else { return (Wide::NEG_INFINITY, Wide::INFINITY) };
            let [first, last] = ends.map(|end| part.ln_density(end.into()));
            let is_sharp = part.curve.track().landmarks.sharp_places().into_iter().any(touches);
            let floor = if is_sharp { Wide::NEG_INFINITY } else { first.min(last) };
            (floor, if is_sharp || touches(peak) { Wide::INFINITY } else { first.max(last) })
        };
        let bounds: Vec<(Wide, Wide)> = parts.iter().zip(&self.peaks).map(bounds).collect();
        let floor = bounds.iter().fold(Wide::NEG_INFINITY, |most, own| most.max(own.0));
        (0..parts.len())
            .filter(|&index| bounds[index].1 >= floor - FAINT && bounds[index].1 > Wide::NEG_INFINITY)
            .collect()
    }

    /// The cdf and the survival function.
    pub fn tails(&self, parts: &[Part], x: Point) -> Tails {
        let (stretch, ends) = self.around(x);
        let (moving, still) = stretch.moving.get_or_init(|| moving(parts, ends));
        moving.iter().fold(*still, |sum, &index| sum + parts[index].tails(x))
    }
}

fn moving(parts: &[Part], ends: [f64; 2]) -> (Vec<usize>, Tails) {
    let sides: Vec<[Tails; 2]> = parts.iter().map(|part| ends.map(|end| part.tails(end.into()))).collect();
    let least = sides.iter().map(|own| own[0].below).sum::<Wide>().min(sides.iter().map(|own| own[1].above).sum());
    let is_still = |&index: &usize| {
        let [start, end] = sides[index];
        end.below.min(start.above) < least * Wide::new(-FAINT).exp()
    };
    let (still, moving): (Vec<usize>, Vec<usize>) = (0..parts.len()).partition(is_still);
    (moving, still.into_iter().fold(Tails::NONE, |sum, index| sum + sides[index][0]))
}
