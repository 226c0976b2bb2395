//! One distribution as it is drawn: a curve, a set of bars, or a histogram of observed values.

use std::collections::HashMap;

use crate::data::Kind;
use crate::dist::Dist;
use crate::info::Pair;
use crate::lang::Subject;
use crate::numeric::decimal::round_step;
use crate::numeric::{Point, Real, Tails, Wide};
use crate::report::Axis;

/// A distribution, and whether it stands for draws from a density.
#[derive(Clone)]
pub struct Outline {
    /// The distribution, or the observed frequencies.
    pub dist: Dist,
    /// How many values there are, if they are drawn as a histogram.
    pub binned: Option<f64>,
    /// The histogram whose bins it shares, if it does not choose its own.
    pub binned_like: Option<Box<Outline>>,
}

impl From<Dist> for Outline {
    fn from(dist: Dist) -> Self {
        Self { dist, binned: None, binned_like: None }
    }
}

impl Outline {
    /// A subject, taken to be of a kind.
    pub fn of(subject: &Subject, kind: Kind) -> Self {
        let binned = subject.data.as_ref().filter(|_| kind == Kind::Continuous).map(|data| data.column.count());
        Self { binned, ..subject.dist().clone().into() }
    }

    /// P and Q as they are compared.
    pub fn pair(p: &Subject, q: &Subject) -> [Self; 2] {
        let (own, other) = Pair::aligned(p.dist(), q.dist());
        [Self { dist: own, ..Self::of(p, p.kind_beside(q)) }, Self { dist: other, ..Self::of(q, q.kind_beside(p)) }]
    }

    /// Some values, as outcomes or as a histogram. `None` if there are none.
    pub fn of_values(values: impl IntoIterator<Item = f64>, continuous: bool) -> Option<Self> {
        let entries: Vec<(f64, f64)> = values.into_iter().map(|x| (x.clamp(f64::MIN, f64::MAX), 1.0)).collect();
        Some(Self { binned: continuous.then_some(entries.len() as f64), ..Dist::table(entries).ok()?.into() })
    }

    /// The same on the axis of another, if that has a place for each of its outcomes.
    pub(super) fn beside(&self, other: &Self) -> Option<Self> {
        let (Some(_), Some(labels)) = (&self.dist.labels, &other.dist.labels) else {
            return (self.dist.labels == other.dist.labels).then(|| self.clone());
        };
        let places: HashMap<&str, usize> = labels.iter().zip(0..).collect();
        let place = |x: f64| Some(*places.get(self.dist.name_of(x).as_str())? as f64);
        let entries = self.dist.discrete()?.atoms.entries().map(|(x, mass)| Some((place(x)?, mass.get())));
        Some(Dist { labels: Some(labels.clone()), ..Dist::table(entries.collect::<Option<Vec<_>>>()?).ok()? }.into())
    }

    /// Whether it is drawn as separate outcomes.
    pub fn is_discrete(&self) -> bool {
        self.binned.is_none() && self.dist.curve().is_none()
    }

    /// Whether those are all whole numbers.
    pub fn is_whole(&self) -> bool {
        self.is_discrete() && self.dist.discrete().is_some_and(crate::dist::Discrete::is_whole)
    }

    /// The quantile of the part of it that an axis can show.
    pub fn quantile(&self, level: f64, log: bool) -> f64 {
        let start = if log { self.dist.tails(0.0.into()) } else { Tails::START };
        self.dist.quantile(Tails { below: start.below + start.above * level, above: start.above * (1.0 - level) }).get()
    }

    /// The middle of the mass, which has to stay in view.
    pub fn core(&self, log: bool) -> (f64, f64) {
        (self.quantile(0.15, log), self.quantile(0.85, log))
    }

    /// The range worth drawing: nearly all of a light tail, the start of a heavy one, and any far bump.
    pub fn bulk(&self, log: bool) -> (f64, f64) {
        let listed = self
            .dist
            .discrete()
            .filter(|own| own.strands.is_empty() && self.binned.is_none())
            .map(|own| own.atoms.outcomes());
        let shown = listed.map(|all| &all[if log { all.partition_point(|&x| x <= 0.0) } else { 0 }..]);
        match shown {
            Some([first, .., last]) if self.dist.labels.is_some() => return (*first, last.min(first + 23.0)),
            Some(all @ [first, .., last]) if log || all.len() <= 50 => return (*first, *last),
            _ if log => return (self.quantile(0.002, log), self.quantile(0.998, log)),
            _ => {}
        }
        let [lower, middle, upper] = [0.25, 0.5, 0.75].map(|level| self.quantile(level, false));
        let fence = (upper - lower) * 4.0 + if self.is_discrete() { 12.0 } else { 0.0 };
        let end = |level: fn(f64) -> f64, edge: f64, side: f64| {
            let worth = |tail: f64| {
                let (x, inner) = (self.quantile(level(tail), false), self.quantile(level(2.0 * tail), false));
                // A bump is where the mass lies thick, for all that it is far out.
                ((x - middle).abs() <= fence || tail * (x - middle).abs() > 0.15 * (x - inner).abs() && x != inner)
                    .then_some(x)
            };
            let reached = worth(0.003).unwrap_or_else(|| {
                let bump = [0.01, 0.03, 0.1].into_iter().find_map(worth).filter(|x| (x - middle).abs() > fence);
                bump.map_or(middle + side * fence, |x| x + (x - middle) * 0.2)
            });
            if (edge - middle).abs() < 1.3 * (reached - middle).abs() { edge } else { reached }
        };
        let (low, high) = self.dist.range();
        (end(|tail| tail, low, -1.0), end(|tail| 1.0 - tail, high, 1.0))
    }

    /// The outcomes on an axis, if there are at most `most`.
    pub fn outcomes(&self, axis: &Axis, most: usize) -> Option<Vec<f64>> {
        let own = self
            .dist
            .discrete()
            .filter(|own| self.binned.is_none() && own.count_within(axis.low, axis.high) <= most as f64)?;
        Some(own.list_within(axis.low, axis.high).outcomes().to_vec())
    }

    /// The edges of its histogram's bins. A bin is a whole number of the steps that the values were rounded to.
    pub fn bins(&self, axis: &Axis, resolution: usize) -> Vec<f64> {
        if let Some(other) = &self.binned_like {
            return other.bins(axis, resolution);
        }
        let count = (self.binned.unwrap_or(1e3).powf(0.4) * 1.8).clamp(6.0, (resolution as f64 / 4.0).max(6.0));
        let outcomes = self.dist.discrete().map_or(&[][..], |own| own.atoms.outcomes());
        let near = &outcomes[outcomes.partition_point(|&x| x < axis.at(0.3)).min(outcomes.len().saturating_sub(50))..];
        let step = near.windows(2).take(200).map(|pair| pair[1] - pair[0]).fold(f64::INFINITY, f64::min);
        let width = (axis.high - axis.low) / count;
        if axis.log {
            return axis.grid(count as usize + 1);
        }
        let (width, origin) = match near.first() {
            Some(first)
                if step > width / 20.0
                    && (self.binned > Some(1.3 * outcomes.len() as f64) || step == 1.0)
                    && step < 4.0 * width =>
            {
                ((width / step).round().max(1.0) * step, first - step / 2.0)
            }
            _ => (round_step(width * 1.5), 0.0),
        };
        let first = ((axis.low - origin) / width).floor();
        (0..=((axis.high - axis.low) / width).ceil().min(1e3) as u32 + 1)
            .map(|index| origin + (first + f64::from(index)) * width)
            .collect()
    }

    /// The logarithm of its height at each of some places in rising order.
    pub fn ln_heights(&self, axis: &Axis, places: &[f64], resolution: usize) -> Vec<Wide> {
        if self.binned.is_none() {
            return places.iter().map(|&x| self.dist.ln_density(x.into())).collect();
        }
        self.ln_heights_by_bins(&self.bins(axis, resolution), places)
    }

    /// The logarithm of its mean density over the bin that holds each place.
    pub fn ln_heights_by_bins(&self, edges: &[f64], places: &[f64]) -> Vec<Wide> {
        let before = |edge: f64| self.dist.tails(Point::new(edge, -f64::MIN_POSITIVE));
        let heights: Vec<Wide> =
            edges.windows(2).map(|bin| (before(bin[1]).minus(before(bin[0])) / (bin[1] - bin[0])).ln()).collect();
        let height = |x: f64| heights.get(edges.partition_point(|&edge| edge <= x).checked_sub(1)?).copied();
        places.iter().map(|&x| height(x).unwrap_or(Wide::NEG_INFINITY)).collect()
    }

    /// Places across an axis that draw it faithfully: a grid, with its peaks and both sides of its jumps, or else the
    /// outcomes nearest to the grid.
    pub fn places(&self, axis: &Axis, resolution: usize) -> Vec<f64> {
        let mut places = axis.grid(resolution);
        let nudged = |x: f64| [-1e-6, 1e-6].map(|share| axis.at(axis.share_of(x) + share));
        match (self.dist.curve(), self.dist.discrete()) {
            _ if self.binned.is_some() => places.extend(self.bins(axis, resolution).into_iter().flat_map(nudged)),
            (Some(curve), _) => places.extend(
                curve
                    .track()
                    .landmarks
                    .anchors
                    .iter()
                    .take(100)
                    .flat_map(|anchor| if anchor.width == 0.0 { nudged(anchor.at) } else { [anchor.at; 2] }),
            ),
            (_, Some(own)) => {
                places = self
                    .outcomes(axis, resolution)
                    .unwrap_or_else(|| places.iter().filter_map(|&x| own.nearest(x)).collect())
            }
            _ => {}
        }
        places.retain(|x| (axis.low..=axis.high).contains(x));
        places.sort_by(f64::total_cmp);
        places.dedup();
        places
    }

    /// Its density, mass or histogram across an axis.
    pub fn heights(&self, axis: &Axis, resolution: usize) -> Vec<(f64, Wide)> {
        let places = self.places(axis, resolution);
        places.iter().copied().zip(self.ln_heights(axis, &places, resolution)).collect()
    }

    /// Its shape as so many heights from 0 to 1, for a picture one line high.
    pub fn profile(&self, count: usize) -> Vec<f64> {
        let (low, high) =
            if self.is_whole() { self.bulk(false) } else { super::frame::drawable(self.bulk(false), false) };
        let (start, step) = match self.is_whole() {
            true => (low - 0.5, ((high - low + 1.0) / count as f64).ceil()),
            false => (low - (high - low) * 1e-9, (high - low) * (1.0 + 2e-9) / count as f64),
        };
        let levels: Vec<Tails> = (0..=count).map(|edge| self.dist.tails((start + step * edge as f64).into())).collect();
        let masses: Vec<f64> = levels.windows(2).map(|pair| pair[1].minus(pair[0]).get()).collect();
        let most = masses.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        masses.into_iter().map(|mass| mass / most).collect()
    }

    /// Its cdf across an axis, with upright steps where there are few enough to see.
    pub fn cdf(&self, axis: &Axis, resolution: usize) -> Vec<(f64, f64)> {
        let unbinned = Self::from(self.dist.clone());
        let steps = unbinned.outcomes(axis, resolution);
        let places: Vec<Point> = match &steps {
            Some(steps) => {
                let sides = steps.iter().flat_map(|&x| [Point::new(x, -f64::MIN_POSITIVE), x.into()]);
                [axis.low.into()].into_iter().chain(sides).chain([axis.high.into()]).collect()
            }
            None if self.dist.curve().is_some() => self.places(axis, resolution).into_iter().map(Point::from).collect(),
            None => axis.grid(resolution).into_iter().map(Point::from).collect(),
        };
        places.into_iter().map(|x| (x.get(), self.dist.tails(x).below.get())).collect()
    }
}
