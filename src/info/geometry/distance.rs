//! The chance that two independent draws lie far apart, or close together, to full precision however small it is.

use super::staircase::Staircase;
use crate::dist::{Curve, Dist, rounding_of};
use crate::info::field::Field;
use crate::numeric::quadrature::{Anchor, Mesh, Term};
use crate::numeric::{Budget, Interpolated, Point, Real, Tails, Wide};

/// A tabulated cdf is slow beyond this level, and is taken to be over.
const FAINT: f64 = 1e-20;
/// The most mass that a sum over an endless discrete law leaves out.
const UNLISTED: f64 = 1e-15;
/// A chance under this is summed term by term, since interpolation is right only beside 1.
const SMALL: f64 = 0.01;
/// How many outcomes of a table share one bound on their terms.
const RUN: usize = 256;

/// A chance, and a bound on its error.
pub type Chance = (Wide, Wide);

/// A distribution, in the form that the chance of a distance needs.
pub enum Side<'a> {
    /// A density, and where its cdf is worth asking.
    Continuous(&'a Curve, [Point; 2]),
    /// A table that meets a density, whose cdf is smooth across many of its outcomes.
    Table(&'a Staircase<'a>, Interpolated<'a>),
    /// Its cdf, and places with weights that stand for it in a sum.
    Discrete(&'a Staircase<'a>, Vec<(Point, f64)>),
}

impl<'a> Side<'a> {
    /// `stairs` are those of a discrete distribution.
    pub fn new(dist: &'a Dist, stairs: Option<&'a Staircase>, meets_density: bool, budget: &Budget) -> Option<Self> {
        let Some(stairs) = stairs else {
            let ends = match dist.tabulated {
                true => [Tails::from_below(FAINT), Tails::from_above(FAINT)].map(|level| dist.quantile(level)),
                false => [f64::NEG_INFINITY, f64::INFINITY].map(Point::from),
            };
            return Some(Self::Continuous(dist.curve()?, ends));
        };
        let steps = stairs.steps.entries().map(|(x, mass)| (Point::from(x), mass.get()));
        if stairs.is_complete() && meets_density {
            let masses = Vec::from_iter(steps.map(|step| step.1));
            return Some(Self::Table(stairs, Interpolated::new(stairs.places(), masses)));
        }
        let (start, end) = stairs.covered();
        if stairs.is_complete() || start.below + end.above < Wide::new(UNLISTED) && stairs.places().len() <= 4096 {
            return Some(Self::Discrete(stairs, steps.collect()));
        }
        let mut field = Field::new(dist, None, budget);
        let sampled = field.sampled();
        let nodes = sampled.mass.panels().into_iter().flat_map(|index| &sampled.mesh.panel(index).nodes);
        Some(Self::Discrete(stairs, nodes.map(|node| (node.sample.x, node.share(node.sample.p()))).collect()))
    }

    /// The mass that its sums and its cdf may overlook.
    pub fn overlooked(&self) -> f64 {
        match self {
            Self::Continuous(_, [low, _]) if low.offset.is_finite() => 2.0 * FAINT,
            Self::Discrete(stairs, _) if !stairs.is_complete() => UNLISTED,
            _ => 0.0,
        }
    }

    fn table(&self) -> Option<&'a Staircase<'a>> {
        match self {
            Self::Continuous(..) => None,
            Self::Table(stairs, _) | Self::Discrete(stairs, _) => Some(*stairs).filter(|own| own.is_complete()),
        }
    }

    fn tails(&self, x: Point) -> Tails {
        match self {
            Self::Continuous(_, [low, _]) if x.distance_from(*low).is_negative() => Tails::START,
            Self::Continuous(_, [_, high]) if high.distance_from(x).is_negative() => Tails::END,
            Self::Continuous(curve, _) => curve.tails(x),
            Self::Table(stairs, _) | Self::Discrete(stairs, _) => stairs.tails(x),
        }
    }

    /// Its cdf on both sides of the places within `h` of those from `first` to `last`.
    fn window(&self, first: Point, last: Point, h: f64) -> [Tails; 2] {
        let left = if h > 0.0 { h.next_up() } else { f64::MIN_POSITIVE };
        [self.tails(first.moved(-left)), self.tails(last.moved(h))]
    }

    /// P(|X − X′| > h), for two of its own draws.
    pub fn apart(&self, h: f64, budget: &Budget) -> Chance {
        if let Some(stairs) = self.table() {
            return summed(over_windows(stairs, stairs, h, |[_, end]| stairs.steps.sides(end).above) * 2.0);
        }
        let beyond = |x: Point| self.tails(x.moved(h)).above * 2.0;
        match self {
            Self::Discrete(_, cloud) => summed(cloud.iter().map(|&(x, weight)| beyond(x) * weight).sum()),
            _ => self.integral(self, &[h], budget, |x| [beyond(x); 2]),
        }
    }

    /// P(|X − Y| ≤ h), for Y from `other`. If only one of the two is discrete, it is this one.
    pub fn close_to(&self, other: &Self, h: f64, budget: &Budget) -> Chance {
        let mass = |[start, end]: [Tails; 2]| end.minus(start).max(Wide::ZERO);
        if let Some((x, y)) = self.table().zip(other.table()) {
            return summed(over_windows(x, y, h, |ends| mass(ends.map(|end| y.level(end)))));
        }
        let around = |first: Point, last: Point| mass(other.window(first, last, h));
        match self {
            Self::Table(stairs, masses) => summed(match masses.sum(|x| around(x.into(), x.into()).get()) {
                chance if chance > SMALL => chance.into(),
                _ => by_runs(stairs, around),
            }),
            Self::Discrete(_, cloud) => summed(cloud.iter().map(|&(x, weight)| around(x, x) * weight).sum()),
            Self::Continuous(..) => self.integral(other, &[-h, h], budget, |x| {
                let ends = other.window(x, x, h);
                [mass(ends), ends[0].least().max(ends[1].least())]
            }),
        }
    }

    /// The mean of a factor that reads `other`'s cdf at some shifts. The factor comes with the size that it is rounded at.
    fn integral(&self, other: &Self, shifts: &[f64], budget: &Budget, factor: impl Fn(Point) -> [Wide; 2]) -> Chance {
        let (Self::Continuous(curve, _), Self::Continuous(other, _)) = (self, other) else {
            return (Wide::ZERO, Wide::INFINITY);
        };
        let mut track = curve.track().clone();
        for &shift in shifts {
            let mut marks = other.track().landmarks.mapped(|x| x - shift);
            marks.cuts.extend(marks.sharp_places().into_iter().map(Point::from));
            // A step of the cdf needs landmarks only if it could hide between the nodes of the density's own.
            let own = &curve.track().landmarks.anchors;
            let is_seen = |step: &Anchor| {
                own.iter().any(|own| own.width > 0.0 && own.width + (own.at - step.at).abs() < 16.0 * step.width)
            };
            marks.anchors.retain(|step| step.width > 0.0 && step.width * 8.0 < shift.abs() && !is_seen(step));
            marks.hints.retain(|_| !marks.anchors.is_empty());
            track.landmarks = track.landmarks.and(&marks);
        }
        let term = |_, x: Point| match curve.term(x) {
            density if density.ln_scale == f64::NEG_INFINITY => Term::ZERO,
            density => {
                let [value, size] = factor(x);
                density.times(value, size * (1e-13 + rounding_of(size.ln())))
            }
        };
        let total = Mesh::new(&track.spans(0), budget.clone(), term).integrate_within(1e-10, |&term| term).total;
        (total.value, total.error + total.noise)
    }
}

fn summed(chance: Wide) -> Chance {
    (chance, chance * (2e-11 + rounding_of(chance.ln())))
}

/// The mean over one table of a term of the outcomes of another that lie within `h`, given as a range. It is one pass.
fn over_windows(x: &Staircase, y: &Staircase, h: f64, term: impl Fn([usize; 2]) -> Wide) -> Wide {
    let (places, mut start, mut end) = (y.places(), 0, 0);
    let weighted = |(place, mass): (f64, Wide)| {
        start += places[start..].iter().take_while(|&&other| place - other > h).count();
        end += places[end..].iter().take_while(|&&other| other - place <= h).count();
        mass * term([start, end])
    };
    x.steps.entries().map(weighted).sum()
}

/// The mean of the mass `around` each outcome. The mass around a whole run bounds its terms, and most runs are faint.
fn by_runs(stairs: &Staircase, around: impl Fn(Point, Point) -> Wide) -> Wide {
    let bound = |run: &[f64]| around(run[0].into(), run[run.len() - 1].into());
    let mut runs: Vec<(usize, Wide)> = stairs.places().chunks(RUN).map(bound).enumerate().collect();
    runs.sort_by(|a, b| b.1.total_cmp(&a.1));
    runs.into_iter().fold(Wide::ZERO, |sum, (run, bound)| {
        let steps = stairs.steps.entries_from(run * RUN).take(if bound > sum * 1e-13 { RUN } else { 0 });
        steps.fold(sum, |sum, (x, mass)| sum + mass * around(x.into(), x.into()))
    })
}
