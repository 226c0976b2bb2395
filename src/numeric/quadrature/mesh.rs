//! Adaptive integration over panels that are sampled once and shared between integrals.

use std::rc::Rc;

use super::crossings::Crossing;
use super::panel::{Panel, Tally, Term};
use super::span::{Grain, Span};
use crate::numeric::{Budget, Estimate, Method, Point, Real, Wide};

/// Refinement stops when the error bound is this share of the integral of the absolute value.
const TOLERANCE: f64 = 1e-11;
/// A result that stopped short of the tolerance is still given, with its error, up to this share.
const LOOSEST: f64 = 1e-7;

/// The result of an integration.
#[derive(Clone, Debug)]
pub struct Integral {
    /// The totals over all panels.
    pub total: Tally,
    /// The panels that were used, in order along their tracks, with what each gave.
    pub leaves: Vec<(usize, Tally)>,
    exact: bool,
}

impl Integral {
    /// Whether the error bound is small enough to stand behind.
    pub fn converged(&self) -> bool {
        let Tally { value, size, error, noise } = self.total;
        value.is_finite() && error <= size * LOOSEST + noise * 4.0 && noise.is_finite()
    }

    /// Whether some term was itself infinite.
    pub fn is_infinite(&self) -> bool {
        !self.total.value.is_finite() && !self.total.value.is_nan()
    }

    /// The logarithm of a positive integral, which stays accurate however large the integral is.
    pub fn ln(&self) -> Estimate {
        let Tally { value, error, noise, .. } = self.total;
        match ((error + noise) / value, self.estimate().method()) {
            _ if !self.converged() => Estimate::not_converged(),
            (_, Some(Method::Exact)) => Estimate::exact(value.ln()),
            (share, _) => Estimate::numeric(value.ln(), share + value.ln().abs() * f64::EPSILON),
        }
    }

    /// The numbers of the panels that were used.
    pub fn panels(&self) -> Vec<usize> {
        self.leaves.iter().map(|(index, _)| *index).collect()
    }

    /// The value with its method and error.
    pub fn estimate(&self) -> Estimate {
        let Tally { value, size, error, noise } = self.total;
        if !self.converged() {
            Estimate::not_converged()
        } else if self.exact && noise <= size * 1e-10 {
            // Terms that cancel to within their rounding, as in the mean of a symmetric table, sum to 0.
            Estimate::exact(if value.abs() <= noise { Wide::ZERO } else { value })
        } else if noise > size * 1e-4 && noise > Wide::new(1e-13) && size.fits() {
            Estimate::Unresolved("rounding error would swamp the value".into())
        } else {
            Estimate::numeric(value, error + noise)
        }
    }
}

/// A function sampled on spans, ready to be integrated in any number of ways.
///
/// Each integral starts from the same first panels, so its value does not depend on which others were taken.
pub struct Mesh<'a, S> {
    function: Rc<dyn Fn(usize, Point) -> S + 'a>,
    panels: Vec<Panel<S>>,
    children: Vec<Option<[usize; 2]>>,
    roots: usize,
    budget: Budget,
}

impl<'a, S> Mesh<'a, S> {
    /// Samples `function`, which takes a track's number and a place on it.
    pub fn new(spans: &[Span], budget: Budget, function: impl Fn(usize, Point) -> S + 'a) -> Self {
        let wanted = spans.iter().take_while(|_| !budget.is_cancelled());
        let panels: Vec<_> = wanted.map(|&span| Panel::new(span, |at| function(span.track, at))).collect();
        Self { function: Rc::new(function), children: vec![None; panels.len()], roots: panels.len(), panels, budget }
    }

    /// Adds lone places, each with the number of times that it counts.
    pub fn with_atoms(mut self, atoms: impl IntoIterator<Item = (Point, S, f64)>) -> Self {
        self.panels.insert(self.roots, Panel::of_atoms(atoms));
        self.children.push(None);
        self.roots += 1;
        self
    }

    /// A mesh of these panels, with each that holds a [`Crossing`] cut there, so that no rule straddles a kink.
    pub fn cut(&self, panels: &[usize], crossings: &[Crossing]) -> Self
    where
        S: Clone,
    {
        let mut kept = Vec::new();
        for &index in panels {
            let mut cuts: Vec<Wide> =
                crossings.iter().filter(|found| found.panel == index).map(|found| found.at.offset.abs()).collect();
            let Some(span) = self.panels[index].span.filter(|_| !cuts.is_empty()) else {
                kept.push(self.panels[index].clone());
                continue;
            };
            if span.grain != Grain::Continuous {
                cuts.iter_mut().filter(|cut| cut.fits()).for_each(|cut| *cut = cut.get().ceil().into());
            }
            cuts.retain(|&cut| span.from < cut && cut < span.to);
            cuts.extend([span.from, span.to]);
            cuts.sort_by(Wide::total_cmp);
            let pieces = cuts.windows(2).filter(|pair| pair[0] < pair[1]).map(|pair| span.between(pair[0], pair[1]));
            kept.extend(pieces.map(|piece| self.sample_span(piece)));
        }
        let (function, budget) = (self.function.clone(), self.budget.clone());
        Self { function, children: vec![None; kept.len()], roots: kept.len(), panels: kept, budget }
    }

    /// The function on a span that is not kept.
    pub fn sample_span(&self, span: Span) -> Panel<S> {
        Panel::new(span, |at| self.sample(span.track, at))
    }

    /// The function at a place.
    pub fn sample(&self, track: usize, at: Point) -> S {
        (self.function)(track, at)
    }

    /// A panel by the number that [`Integral::leaves`] gives.
    pub fn panel(&self, index: usize) -> &Panel<S> {
        &self.panels[index]
    }

    /// The first panels, before any refinement.
    pub fn roots(&self) -> &[Panel<S>] {
        &self.panels[..self.roots]
    }

    /// The integral of a term of the samples.
    pub fn integrate(&mut self, term: impl Fn(&S) -> Term) -> Integral {
        self.refine(term, |total, _| total.size * TOLERANCE)
    }

    /// The integral to a share of its size other than the usual one.
    pub fn integrate_within(&mut self, share: f64, term: impl Fn(&S) -> Term) -> Integral {
        self.refine(term, |total, _| total.size * share)
    }

    /// Splits panels until their errors add up to no more than what `allowed` gives for the total and each panel.
    pub fn refine(&mut self, term: impl Fn(&S) -> Term, allowed: impl Fn(&Tally, &Tally) -> Wide) -> Integral {
        let mut scratch = Vec::new();
        let mut leaves: Vec<_> =
            (0..self.roots).map(|index| (index, self.panels[index].tally(&term, &mut scratch))).collect();
        let mut spent = 0;
        loop {
            let mut total = total(&leaves);
            if self.budget.is_cancelled() {
                total.error = Wide::INFINITY;
            }
            let worst = leaves.iter().map(|(_, tally)| tally.error).fold(Wide::ZERO, Wide::max);
            // While one panel may hide nearly everything, the total is no yardstick for the others.
            let floor = if worst > total.size { worst * 1e-3 } else { Wide::ZERO };
            let count = leaves.iter().filter(|(_, tally)| !tally.error.is_zero()).count() as f64;
            let mut refined = Vec::with_capacity(leaves.len() + 8);
            for &(index, tally) in &leaves {
                let wanted = tally.error > (allowed(&total, &tally) / count.sqrt()).max(tally.noise * 2.0)
                    && tally.error >= floor
                    && total.value.is_finite();
                match (wanted && self.budget.allows(spent)).then(|| self.split(index)).flatten() {
                    Some(halves) => {
                        spent += halves.iter().map(|&half| self.panels[half].nodes.len()).sum::<usize>();
                        refined.extend(halves.map(|half| (half, self.panels[half].tally(&term, &mut scratch))));
                    }
                    None => refined.push((index, tally)),
                }
            }
            if refined.len() == leaves.len() {
                let exact = leaves.iter().all(|&(index, tally)| {
                    self.panels[index].is_exact() || tally.size.is_zero() && self.is_empty(index)
                });
                return Integral { total, leaves, exact };
            }
            leaves = refined;
        }
    }

    /// Whether a panel that gave nothing is a range of integers, and so leaves a finite sum exact.
    fn is_empty(&self, index: usize) -> bool {
        self.panels[index].span.is_some_and(|span| span.grain != Grain::Continuous)
    }

    /// The two halves of a panel from left to right, sampled on first use.
    fn split(&mut self, index: usize) -> Option<[usize; 2]> {
        if self.children[index].is_none() {
            let span = self.panels[index].span?;
            let mut halves = span.split()?;
            if span.direction < 0.0 {
                halves.reverse();
            }
            self.children[index] = Some([self.panels.len(), self.panels.len() + 1]);
            for half in halves {
                self.panels.push(self.sample_span(half));
                self.children.push(None);
            }
        }
        self.children[index]
    }
}

fn total(leaves: &[(usize, Tally)]) -> Tally {
    let sum = |part: fn(&Tally) -> Wide| leaves.iter().map(|(_, tally)| part(tally)).sum::<Wide>();
    Tally { value: sum(|t| t.value), size: sum(|t| t.size), error: sum(|t| t.error.abs()), noise: sum(|t| t.noise) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::quadrature::{Grain, Landmarks, Track};

    fn integral(low: f64, high: f64, grain: Grain, ln_value: impl Fn(Point) -> Wide) -> (f64, f64) {
        let spans = Track { low, high, grain, landmarks: Landmarks::default() }.spans(0);
        let mut mesh = Mesh::new(&spans, Budget::default(), |_, x| ln_value(x).get());
        let (value, error) =
            mesh.integrate(|&ln| Term::exp(ln, 1e-15 * ln.abs())).estimate().parts().expect("a number");
        (value.get(), error.get())
    }

    fn assert_bounded((value, error): (f64, f64), truth: f64) {
        assert!((value - truth).abs() <= error && error <= 1e-9 * truth, "{value} ± {error}, not {truth}");
    }

    #[test]
    fn a_pole_whose_mass_lies_below_the_smallest_double() {
        assert_bounded(integral(0.0, 1.0, Grain::Continuous, |x| (-x.minus(1.0)).ln() * -0.999), 1000.0);
    }

    #[test]
    fn a_narrow_peak_that_no_landmark_announces() {
        let peak = |x: Point| -(x.minus(1e4) / 0.1).squared();
        assert_bounded(
            integral(f64::NEG_INFINITY, f64::INFINITY, Grain::Continuous, peak),
            0.1 * std::f64::consts::PI.sqrt(),
        );
    }

    #[test]
    fn an_endless_sum_with_a_heavy_tail() {
        assert_bounded(integral(1.0, f64::INFINITY, Grain::Integers, |k| k.wide().ln() * -1.05), 20.580_844_302_036_98);
    }
}
