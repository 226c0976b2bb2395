//! The default width of the kernel: the median distance between two independent draws of (P + Q)/2.

use super::staircase::Staircase;
use crate::dist::{Curve, Dist};
use crate::info::Pair;
use crate::info::field::Field;
use crate::numeric::quadrature::Mesh;
use crate::numeric::{Budget, Estimate, Point, Real, Tails, Wide, decimal, solve};

/// A side of the mixture, in the form that the chance of a distance needs.
enum Side<'a> {
    Continuous(&'a Curve),
    /// Its cdf, and places with weights that stand for it in a sum.
    Discrete(Staircase<'a>, Vec<(Point, f64)>),
}

impl<'a> Side<'a> {
    fn new(dist: &'a Dist, budget: &Budget) -> Option<Self> {
        let Some(discrete) = dist.discrete() else { return dist.curve().map(Self::Continuous) };
        let stairs = Staircase::new(discrete);
        let listed = stairs.covered().0.below + stairs.covered().1.above < Wide::new(1e-15)
            && (stairs.is_complete() || stairs.places.len() <= 4096);
        let mut cloud: Vec<(Point, f64)> = Vec::new();
        if listed {
            cloud.extend(
                stairs.levels.windows(2).zip(&stairs.places).map(|(step, &x)| (x.into(), step[1].minus(step[0]).get())),
            );
        } else {
            let mut field = Field::new(dist, None, budget);
            let sampled = field.sampled();
            let nodes = sampled.mass.panels().into_iter().flat_map(|index| &sampled.mesh.panel(index).nodes);
            cloud.extend(nodes.map(|node| (node.sample.x, node.share(node.sample.p()))));
        }
        Some(Self::Discrete(stairs, cloud))
    }

    fn tails(&self, x: Point) -> Tails {
        match self {
            Self::Continuous(curve) => curve.tails(x),
            Self::Discrete(stairs, _) => stairs.tails(x),
        }
    }

    /// P(|X − Y| > h) for X from this side and Y from `other`, which is the same density or follows a discrete side.
    fn chance_apart(&self, other: &Self, h: f64, budget: &Budget) -> f64 {
        match self {
            Self::Discrete(stairs, _)
                if stairs.is_complete() && matches!(other, Self::Discrete(far, _) if far.is_complete()) =>
            {
                let Self::Discrete(far, _) = other else { return 0.0 };
                chance_beyond(stairs, far, h) + chance_beyond(far, stairs, h)
            }
            Self::Discrete(_, cloud) => {
                let left = if h > 0.0 { h.next_up() } else { f64::MIN_POSITIVE };
                cloud
                    .iter()
                    .map(|&(x, weight)| {
                        weight * (other.tails(x.moved(h)).above + other.tails(x.moved(-left)).below).get()
                    })
                    .sum()
            }
            Self::Continuous(curve) => {
                let mut track = curve.track().clone();
                let behind = track.landmarks.mapped(|x| x - h);
                track.landmarks.cuts.extend(behind.sharp_places().into_iter().map(Point::from));
                track.landmarks.hints.extend(
                    behind
                        .hints
                        .iter()
                        .filter(|_| behind.anchors.iter().any(|anchor| anchor.width * 8.0 < h && anchor.width > 0.0)),
                );
                let beyond =
                    |_, x: Point| curve.term(x).times(curve.tails(x.moved(h)).above.max(1e-25.into()), 1e-13.into());
                2.0 * Mesh::new(&track.spans(0), budget.clone(), beyond)
                    .integrate_within(1e-10, |&term| term)
                    .total
                    .value
                    .get()
            }
        }
    }
}

/// P(Y − X > h) for two complete staircases, in one pass.
fn chance_beyond(x: &Staircase, y: &Staircase, h: f64) -> f64 {
    let mut passed = 0;
    let chance = |(step, &place): (&[Tails], &f64)| {
        passed += y.places[passed..].iter().take_while(|&&other| other - place <= h).count();
        step[1].minus(step[0]).get() * y.levels[passed].above.get()
    };
    x.levels.windows(2).zip(&x.places).map(chance).sum()
}

impl Pair {
    /// The median distance between two independent draws of (P + Q)/2, or 1 where that is 0.
    pub fn default_bandwidth(&mut self) -> Estimate {
        if self.p.labels.is_some() || self.q.labels.is_some() {
            return Estimate::undefined("labels have no order or distance");
        }
        let (p, q, budget) = (&self.p, &self.q, &self.budget);
        self.median_distance
            .get_or_insert_with(|| median_distance(p, q, budget).unwrap_or_else(Estimate::not_converged))
            .clone()
    }
}

fn median_distance(p: &Dist, q: &Dist, budget: &Budget) -> Option<Estimate> {
    let mixed = (p.curve().is_some() && q.curve().is_some())
        .then(|| Dist::mix(&[(1.0, p.clone()), (1.0, q.clone())]))
        .transpose()
        .ok()?;
    let (first, second) = if p.curve().is_some() { (q, p) } else { (p, q) };
    let dists = mixed.as_ref().map_or(vec![first, second], |mixed| vec![mixed]);
    let sides: Vec<Side> = dists.iter().map(|dist| Side::new(dist, budget)).collect::<Option<_>>()?;
    let budget = budget.at_cost(80 * (p.cdf_cost() + q.cdf_cost()));
    let stepped = p.curve().is_none() && q.curve().is_none();
    // Exactly a half counts as reached, whichever way the sum was rounded.
    let excess = |h: f64| match sides.as_slice() {
        _ if budget.is_cancelled() => 0.0,
        [a, b] => {
            (a.chance_apart(a, h, &budget) + 2.0 * a.chance_apart(b, h, &budget) + b.chance_apart(b, h, &budget)) / 4.0
                - 0.5
                - 1e-14
        }
        _ => sides[0].chance_apart(&sides[0], h, &budget) - 0.5,
    };
    if stepped && excess(0.0) <= 0.0 {
        return Some(Estimate::exact(1.0));
    }
    let quartiles = [p, q].map(|side| [0.25, 0.75].map(|level| side.quantile(Tails::from_below(level))));
    let reach = |[low, _]: [Point; 2], [_, high]: [Point; 2]| high.distance_from(low).abs().get();
    let guess = (reach(quartiles[0], quartiles[1]) + reach(quartiles[1], quartiles[0])) * 0.4;
    let guess = if guess.is_normal() { guess } else { 1.0 };
    let (mut near, mut factor) = ((guess, excess(guess)), 1.3f64);
    let far = loop {
        let h = if near.1 > 0.0 { near.0 * factor } else { near.0 / factor };
        let far = h.is_normal().then(|| (h, excess(h)))?;
        if (far.1 > 0.0) != (near.1 > 0.0) || budget.is_cancelled() {
            break far;
        }
        (near, factor) = (far, (factor * factor).min(1e20));
    };
    let h = solve::root(excess, near, far, near.0.min(far.0) * if stepped { 1e-14 } else { 1e-11 });
    if stepped && sides.iter().all(|side| matches!(side, Side::Discrete(stairs, _) if stairs.covered().1.minus(stairs.covered().0) > Wide::new(0.99))) {
        return Some(Estimate::exact(decimal::rounded(h, 12)));
    }
    // Between distributions that lie far apart the chance is flat at a half, and the median is only loosely fixed.
    let slope = ((far.1 - near.1) / (far.0 / near.0).ln()).abs();
    let is_sharp = |share: f64| {
        excess(h * (1.0 + share)) < -1e-10 && (slope > 0.05 && factor < 2.0 || excess(h / (1.0 + share)) > 1e-10)
    };
    let share = [2e-9, 1e-6, 1e-3, 1.0].into_iter().find(|&share| is_sharp(share)).unwrap_or(1e3);
    Some(Estimate::numeric(h, h * share)).filter(|_| !budget.is_cancelled())
}
