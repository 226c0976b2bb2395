//! The maximum mean discrepancy under a Gaussian kernel, with no double loop.
//!
//! The kernel is a narrower Gaussian convolved with itself, so MMD² is the integral of the square of P − Q blurred by
//! that Gaussian. The blur is scattered onto a grid on which the trapezoid rule is exact to rounding.

use std::f64::consts::{FRAC_PI_2, TAU};

use crate::dist::Dist;
use crate::info::field::{Field, Site};
use crate::info::{Pair, terms};
use crate::numeric::quadrature::{Panel, Span, Term};
use crate::numeric::{Budget, Estimate, Point, ROUNDING, Real, Wide};

/// The grid's step, in bandwidths.
const STEP: f64 = 0.375;
/// How many cells the blur of one place reaches on each side.
const REACH: usize = 17;
/// The longest panel, in bandwidths, whose nodes can stand for its mass under the kernel.
const LONGEST: f64 = 5.0;

/// P − Q as weighted places, and what is known of the stretches that were too long to be cut up.
#[derive(Default)]
struct Cloud {
    places: Vec<(Point, f64)>,
    /// How many of them are nodes of a rule, which is the work that a budget limits.
    nodes: usize,
    /// The part of MMD² from those stretches.
    energy: f64,
    /// A bound on the error of MMD².
    error: f64,
    /// A bound on the error of MMD itself, from rounding and quadrature.
    noise: f64,
    numeric: bool,
}

impl Cloud {
    /// Adds a field's P − Q times a sign, unless its mesh is unsound.
    fn gather(&mut self, field: &mut Field, sides: [&Dist; 2], sign: f64, h: f64) -> Option<()> {
        let is_sound = field.sampled().is_sound;
        is_sound.then(|| Gatherer { field, sides, sign, h, negligible: 0.0, was_cut: None, cloud: self }.gather())
    }
}

/// Walks one field's panels into a cloud.
struct Gatherer<'a> {
    field: &'a mut Field,
    sides: [&'a Dist; 2],
    sign: f64,
    h: f64,
    /// An error in MMD² that is not worth more work.
    negligible: f64,
    /// Whether the panel before was cut up. A change means a seam, across which the kernel still reaches.
    was_cut: Option<bool>,
    cloud: &'a mut Cloud,
}

impl Gatherer<'_> {
    fn gather(&mut self) {
        let sampled = self.field.sampled();
        let panels: Vec<Panel<Site>> =
            sampled.mass.panels().into_iter().map(|index| sampled.mesh.panel(index).clone()).collect();
        let energy: f64 = panels.iter().map(|panel| self.energy(panel).0).sum();
        self.negligible = energy * 1e-13;
        panels.into_iter().for_each(|panel| self.visit(panel));
    }

    /// ∫(p − q)·(its blur) on a panel if the kernel were narrow, and the most mass within reach of one of its places.
    fn energy(&self, panel: &Panel<Site>) -> (f64, f64) {
        panel.nodes.iter().fold((0.0, 0.0), |(energy, most), node| {
            let term = terms::difference(&node.sample);
            let spacing = panel.span.map_or(Wide::INFINITY, |span| self.field.locate(span.track, node.at).1);
            let width = Wide::new(self.h * TAU.sqrt());
            let reached = (term.value().abs() * if self.field.is_discrete() { width / spacing + 1.0 } else { width })
                .get()
                .min(1.0);
            (energy + node.share(term).abs() * reached, reached.max(most))
        })
    }

    /// The length of a span on the line, in bandwidths.
    fn extent(&self, span: &Span) -> f64 {
        let place = |distance: Wide| self.field.locate(span.track, span.at(distance)).0;
        let extent = (place(span.to.min(Wide::from_ln(1e300))).distance_from(place(span.from)).abs() / self.h).get();
        if extent.is_nan() { f64::INFINITY } else { extent }
    }

    fn visit(&mut self, panel: Panel<Site>) {
        let Some(span) = panel.span.filter(|_| !panel.is_exact()) else { return self.keep(&panel) };
        let (extent, even) =
            (self.extent(&span), span.to.is_finite() && (span.from.is_zero() || span.to <= span.from * 4.0));
        if extent <= LONGEST && (even || extent < 1e-6) {
            return self.keep(&panel);
        }
        let (energy, reached) = self.energy(&panel);
        let clearance = self.extent(&span.between(Wide::ZERO, span.from));
        let smooth = !self.field.is_discrete() && self.sides.iter().all(|side| side.curve().is_some());
        let error = match smooth && clearance > 12.0 {
            true => energy * (60.0 / clearance.min(extent).powi(2)).min(1.0),
            false => 2.0 * reached * self.mass_near(&span),
        };
        let affordable = self
            .field
            .budget()
            .allows(self.cloud.nodes + if even && clearance > 12.0 { (extent * 8.0).min(1e9) as usize } else { 0 });
        let halves = match error > self.negligible && affordable {
            true if even => Some(span.halves()),
            true => span.split(),
            false => None,
        };
        if let Some(mut halves) = halves {
            if span.direction < 0.0 {
                halves.reverse();
            }
            for half in halves {
                let panel = self.field.sampled().mesh.sample_span(half);
                self.visit(panel);
            }
            return;
        }
        self.cloud.numeric = true;
        self.cloud.error += error;
        if smooth {
            self.cloud.energy += energy;
            self.seam(&span, false);
        }
    }

    /// The mass of both sides that the kernel reaches from a span.
    fn mass_near(&self, span: &Span) -> f64 {
        let (left, right) = span.ends();
        let mut ends =
            [left, right].map(|end| if end.offset.is_finite() { self.field.locate(span.track, end).0 } else { end });
        ends.sort_by(|a, b| a.wide().total_cmp(&b.wide()));
        let within = |side: &&Dist| {
            side.tails(ends[1].moved(6.0 * self.h)).minus(side.tails(ends[0].moved(-6.0 * self.h))).get()
        };
        if self.field.is_discrete()
            && !span.to.is_finite()
            && !self.field.locate(span.track, span.at(1e300.into())).0.wide().abs().gt(&1e200.into())
        {
            return 2.0;
        }
        self.sides.iter().map(within).sum()
    }

    fn keep(&mut self, panel: &Panel<Site>) {
        let weighted =
            panel.nodes.iter().map(|node| (node.sample.x, self.sign * node.share(terms::difference(&node.sample))));
        self.cloud.places.extend(weighted.filter(|(_, weight)| *weight != 0.0));
        let tally = panel.tally(terms::difference, &mut Vec::new());
        self.cloud.noise += (tally.noise + tally.error.min(tally.size)).get().min(1.0) * (self.extent_share(panel));
        self.cloud.numeric |= !panel.is_exact();
        if let Some(span) = panel.span {
            self.cloud.nodes += panel.nodes.len();
            self.seam(&span, true);
        }
    }

    /// How much of a panel's error can show in MMD: all of it for lumps of mass, less where the mass is spread thin.
    fn extent_share(&self, panel: &Panel<Site>) -> f64 {
        if panel.is_exact() { 1.0 } else { 1.0f64.min(self.energy(panel).1.sqrt() * 30.0 + 1e-3) }
    }

    /// Adds what the kernel carries across the left end of a span, if the panel before was treated the other way.
    fn seam(&mut self, span: &Span, is_cut: bool) {
        if self.was_cut.replace(is_cut) == Some(!is_cut) && !self.field.is_discrete() {
            let site = self.field.sampled().mesh.sample(span.track, span.ends().0);
            let jump: Term = terms::difference(&site);
            let carried = (jump.value() * self.h).squared().get();
            self.cloud.energy += if carried.is_finite() && !span.ends().0.offset.is_zero() { carried } else { 0.0 };
        }
    }
}

/// Weights scattered onto the grid, from left to right. Places out of each other's reach start a new grid.
pub(super) struct Blur {
    fade: [f64; REACH + 1],
    grid: Vec<f64>,
    squares: f64,
}

impl Default for Blur {
    fn default() -> Self {
        Self { fade: std::array::from_fn(|cell| (-(cell as f64 * STEP).powi(2)).exp()), grid: Vec::new(), squares: 0.0 }
    }
}

impl Blur {
    /// Whether the next place, so many bandwidths after the last, is the origin of a new grid.
    pub fn starts_afresh(&mut self, gap: f64) -> bool {
        let is_far = gap >= 2.0 * REACH as f64 * STEP;
        if is_far {
            self.squares += self.grid.drain(..).map(|value| value * value).sum::<f64>();
        }
        is_far
    }

    /// Adds a weight so many bandwidths after the origin.
    pub fn add(&mut self, position: f64, weight: f64) {
        let nearest = (position / STEP + 0.5).max(0.0) as usize;
        let (centre, gap) = (nearest + REACH, position - nearest as f64 * STEP);
        self.grid.resize(self.grid.len().max(centre + REACH + 1), 0.0);
        let (start, growth) = (weight * (-gap * gap).exp(), (2.0 * gap * STEP).exp());
        let (mut right, mut left, shrink, cells) =
            (start, start, growth.recip(), &mut self.grid[nearest..=centre + REACH]);
        cells[REACH] += start;
        for cell in 1..=REACH {
            (right, left) = (right * growth, left * shrink);
            cells[REACH + cell] += right * self.fade[cell];
            cells[REACH - cell] += left * self.fade[cell];
        }
    }

    /// ΣΣ wᵢ·wⱼ·k(xᵢ, xⱼ).
    pub fn energy(mut self) -> f64 {
        self.starts_afresh(f64::INFINITY);
        self.squares * STEP / FRAC_PI_2.sqrt()
    }
}

fn kernel_energy(places: &mut [(Point, f64)], h: f64) -> f64 {
    // Places that round to one double are told apart by what the rounding left out.
    let rest = |x: Point| x.minus(x.get()).get();
    places.sort_by(|(a, _), (b, _)| a.get().total_cmp(&b.get()).then_with(|| rest(*a).total_cmp(&rest(*b))));
    let bandwidths = |from: Point, to: Point| (to.distance_from(from) / h).get();
    let (mut blur, mut origin) = (Blur::default(), 0);
    for (index, &(x, weight)) in places.iter().enumerate() {
        if blur.starts_afresh(bandwidths(places[index.saturating_sub(1)].0, x).abs()) {
            origin = index;
        }
        blur.add(bandwidths(places[origin].0, x), weight);
    }
    blur.energy()
}

impl Pair {
    /// The maximum mean discrepancy under the kernel exp(−(x − y)²/(2h²)).
    pub fn mmd(&mut self, h: f64) -> Estimate {
        if let Some(settled) = self.without_geometry() {
            return settled;
        }
        let Some(mut cloud) = self.cloud(h) else { return Field::unsound() };
        let square = kernel_energy(&mut cloud.places, h) + cloud.energy;
        let distance =
            Estimate::exact(square).widened(cloud.error.into()).map(|square| square.max(Wide::ZERO).powf(0.5));
        match distance.widened(
            if cloud.numeric || cloud.noise > 1e-10 * square.sqrt() {
                cloud.noise + 1e-14 * square.sqrt()
            } else {
                0.0
            }
            .into(),
        ) {
            _ if self.budget.is_cancelled() => Estimate::not_converged(),
            Estimate::Finite { value, error, .. } if error > value * 1e-3 + 1e-10 => Estimate::not_converged(),
            distance => distance,
        }
    }

    fn cloud(&mut self, h: f64) -> Option<Cloud> {
        let mut cloud = Cloud::default();
        let sides = [&self.p, &self.q];
        if !self.is_singular() {
            return cloud.gather(&mut self.field, sides, 1.0, h).map(|()| cloud);
        }
        for (side, sign) in sides.into_iter().zip([1.0, -1.0]) {
            match side.discrete().filter(|own| own.strands.is_empty()) {
                Some(table) => {
                    cloud.places.extend(table.atoms.entries().map(|(x, mass)| (x.into(), sign * mass.get())));
                    cloud.noise += ROUNDING;
                }
                None => cloud.gather(&mut Field::new(side, None, &self.budget), sides, sign, h)?,
            }
        }
        Some(cloud)
    }
}

/// The witness function E k(x, X) − E k(x, Y) at some places, to the accuracy of a picture. Its size is MMD.
pub fn witness(p: &Dist, q: &Dist, h: f64, places: &[f64], budget: &Budget) -> Vec<f64> {
    // The kernel is a stack of intervals around x, so its mean is a weighted sum of their masses.
    const LAYERS: u32 = 24;
    let radius = |layer: u32| 4.0 * f64::from(layer) / f64::from(LAYERS);
    let height = |layer: u32| (-radius(layer).powi(2) / 2.0).exp();
    let at = |x: f64| {
        let layer = |layer: u32| {
            let reach = h * radius(layer).midpoint(radius(layer + 1));
            let mass = |side: &Dist| side.tails(Point::new(x, reach)).minus(side.tails(Point::new(x, -reach))).get();
            (height(layer) - height(layer + 1)) * (mass(p) - mass(q))
        };
        (0..LAYERS).map(layer).sum()
    };
    places.iter().take_while(|_| !budget.is_cancelled()).map(|&x| at(x)).collect()
}
