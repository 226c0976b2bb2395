//! The cdf of a discrete distribution: its steps listed as far as that is affordable, and smoothed beyond.

use std::borrow::Cow;
use std::cell::OnceCell;

use crate::dist::{Atoms, Discrete, Ladder};
use crate::numeric::quadrature::{Grain, Landmarks, Track};
use crate::numeric::{Point, Tails, Wide, solve};

/// The most outcomes of strands that are listed.
const MOST_STEPS: f64 = 65_536.0;
/// Outcomes in tails lighter than this are not listed.
const FAINT: f64 = 1e-25;

fn is_faint(mass: Wide) -> bool {
    mass < Wide::new(10.0 * FAINT)
}

pub struct Staircase<'a> {
    discrete: &'a Discrete,
    /// The listed outcomes, all with mass.
    pub steps: Cow<'a, Atoms>,
    /// The mass on each side of them.
    outside: Tails,
    range: (f64, f64),
    ladder: OnceCell<Ladder>,
}

impl<'a> Staircase<'a> {
    pub fn new(discrete: &'a Discrete) -> Self {
        Self::listing(discrete, MOST_STEPS)
    }

    /// The same with fewer steps, for work that costs as much as `cost` plain densities at each.
    pub fn at_cost(discrete: &'a Discrete, cost: usize) -> Self {
        Self::listing(discrete, (MOST_STEPS / (2 * cost) as f64).max(2048.0))
    }

    fn listing(discrete: &'a Discrete, steps: f64) -> Self {
        let (low, high) = window(discrete, steps);
        let steps = match discrete.strands.is_empty() {
            true => discrete.atoms.without_zeros(),
            false => Cow::Owned(discrete.list_within(low, high).without_zeros().into_owned()),
        };
        let (least, greatest) = discrete.range();
        let before = if low <= least { Wide::ZERO } else { discrete.tails(Point::new(low, -f64::MIN_POSITIVE)).below };
        let after = if high >= greatest { Wide::ZERO } else { discrete.tails(high.into()).above };
        let (outside, range) = (Tails { below: before, above: after }, (least, greatest));
        Self { discrete, steps, outside, range, ladder: OnceCell::new() }
    }

    /// The listed outcomes.
    #[inline]
    pub fn places(&self) -> &[f64] {
        self.steps.outcomes()
    }

    /// The cdf just before a listed outcome, or after the last.
    #[inline]
    pub fn level(&self, index: usize) -> Tails {
        self.steps.sides(index) + self.outside
    }

    /// How many of the levels fall short, for a test that the first few pass.
    pub fn count_levels(&self, falls_short: impl Fn(Tails) -> bool) -> usize {
        let (mut low, mut high) = (0, self.places().len() + 1);
        while low < high {
            let middle = low.midpoint(high);
            if falls_short(self.level(middle)) { low = middle + 1 } else { high = middle }
        }
        low
    }

    /// The cdf before and after the listed outcomes.
    pub fn covered(&self) -> (Tails, Tails) {
        (self.level(0), self.level(self.places().len()))
    }

    /// Whether every outcome is listed.
    pub fn is_complete(&self) -> bool {
        self.outside == Tails::NONE
    }

    pub fn has_atoms(&self) -> bool {
        !self.discrete.atoms.outcomes().is_empty()
    }

    /// Whether a place lies among the listed outcomes, or beyond them on a side that has next to nothing more.
    pub fn lists(&self, x: f64) -> bool {
        (is_faint(self.outside.below) || self.places().first().is_some_and(|&first| first <= x))
            && (is_faint(self.outside.above) || self.places().last().is_some_and(|&last| x <= last))
    }

    /// The cdf: exact among the listed outcomes, and smoothed beyond.
    pub fn tails(&self, x: Point) -> Tails {
        match self.lists(x.get()) {
            true => self.steps.tails(x) + self.outside,
            false => self.discrete.smooth_tails(x),
        }
    }

    /// The quantile, and how far smoothing may have moved it.
    pub fn quantile(&self, level: Tails) -> (Point, Wide) {
        let index = self.count_levels(|step| step.minus(level).is_negative());
        match index.checked_sub(1).and_then(|index| self.places().get(index)) {
            Some(&place) => (place.into(), Wide::ZERO),
            None => self.smooth_quantile(level),
        }
    }

    /// The same, smoothed at every level.
    pub fn smooth_quantile(&self, level: Tails) -> (Point, Wide) {
        // A faint tail that ends is not worth inverting: it lies between the last listed outcome and that end.
        let (side, last, end) = match level.is_lower() {
            true => (self.outside.below, self.places().first(), self.range.0),
            false => (self.outside.above, self.places().last(), self.range.1),
        };
        if let Some(&last) = last
            .filter(|&&last| level.least() <= side && is_faint(side) && (end - last).abs() < 1e7 * last.abs().max(1.0))
        {
            return (last.into(), (end - last).abs().into());
        }
        let tails = |x| self.discrete.smooth_tails(x);
        let x = self.ladder.get_or_init(|| Ladder::new(&self.track(), tails)).invert(level, tails);
        let spacings = self.discrete.strands.iter().filter_map(|strand| {
            let k = strand.position(x);
            (strand.low - 1.0..=strand.high + 1.0).contains(&k.get()).then(|| strand.spacing(k))
        });
        (x, spacings.fold(Wide::ZERO, Wide::max))
    }

    /// The whole line, with the landmarks of the smoothed distribution.
    fn track(&self) -> Track {
        let of_strand = |all: Landmarks, strand: &crate::dist::Strand| {
            let (least, greatest) = strand.range();
            all.and(&strand.curve.track().landmarks.mapped(|k| strand.outcome(k))).sharp(least).sharp(greatest)
        };
        let landmarks = self.discrete.strands.iter().fold(Landmarks::default(), of_strand);
        Track { low: f64::NEG_INFINITY, high: f64::INFINITY, grain: Grain::Continuous, landmarks }
    }
}

/// The range of outcomes to list: all that are not faint if they are few, or else the run that holds the most mass.
fn window(discrete: &Discrete, steps: f64) -> (f64, f64) {
    let most = steps + discrete.atoms.outcomes().len() as f64;
    let (least, greatest) = discrete.range();
    if discrete.count_within(least, greatest) <= most.min(discrete.atoms.outcomes().len() as f64 + 256.0)
        && (greatest - least).is_finite()
    {
        return (least, greatest);
    }
    let [low, high] =
        [Tails::from_below(FAINT), Tails::from_above(FAINT)].map(|level| discrete.quantile(level).clamp(-1e300, 1e300));
    if discrete.count_within(low, high) <= most {
        return (low, high);
    }
    let middle = discrete.quantile(Tails::HALF).clamp(low, high);
    let right_of = |start: f64, count: f64| {
        solve::least_where(|x| discrete.count_within(start, x) >= count, start, high).next_down()
    };
    let left_of = |end: f64, count: f64| solve::least_where(|x| discrete.count_within(x, end) < count, low, end);
    let runs = [
        (low, right_of(low, most)),
        (left_of(high, most), high),
        (left_of(middle, most / 2.0), right_of(middle, most / 2.0)),
    ];
    let mass =
        |&(low, high): &(f64, f64)| discrete.tails(high.into()).minus(discrete.tails(low.next_down().into())).get();
    let best = runs.into_iter().max_by(|a, b| mass(a).total_cmp(&mass(b)));
    best.filter(|run| mass(run) > 0.01).unwrap_or((middle, middle))
}
