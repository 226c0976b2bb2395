//! Maximum entropy on an interval, or on too many integers to list.
//!
//! The problem is solved on the nodes of a quadrature rule, which is then refined for that solution, until the two
//! agree. A rule has a last node, so whether the solution can be normalised is left to its series at each end.

use super::dual::{LOOSEST, Nodes};
use super::tilt::Tilt;
use super::{Constraint, Fault, Found, LARGEST_GAP, Problem, recognise, unsettled};
use crate::dist::{Curve, Dist, Interval, Invalid, Law, rounding_of};
use crate::numeric::decimal::brief;
use crate::numeric::formula::{Formula, Operator, Survey};
use crate::numeric::quadrature::{Anchor, Grain, Landmarks, Mesh, Term, Track};
use crate::numeric::series::{End, Trend};
use crate::numeric::{Budget, Point, Real, Wide};

/// How many times one problem may be solved on nodes, all its smaller problems included.
const MOST_ROUNDS: usize = 60;
/// The share by which a solution may miss a constraint, beyond its own rounding.
const TOLERANCE: f64 = 1e-12;
/// A term of the exponent that is smaller than this on average may be nothing but the error of the rule.
const NEGLIGIBLE: f64 = 1e-9;

#[derive(Clone)]
struct Site {
    ln_prior: f64,
    gaps: Vec<f64>,
}

/// A solution on some panels.
#[derive(Clone)]
struct State {
    factors: Vec<f64>,
    panels: Vec<usize>,
    /// The true mean of each gap, and its mean size.
    means: Vec<(f64, f64)>,
    /// The true means less those of the rule with positive weights.
    defects: Vec<f64>,
    ln_total: f64,
    doubt: f64,
}

struct Search<'a> {
    constraints: &'a [&'a Constraint],
    /// The law with no terms yet.
    plain: Tilt,
    ends: Vec<End>,
    mesh: Mesh<'a, Site>,
    rounds: usize,
    budget: &'a Budget,
}

pub fn find<'a>(
    problem: &'a Problem,
    range: Interval,
    grain: Grain,
    constraints: &[&Constraint],
    budget: &Budget,
) -> Result<Found<'a>, Fault> {
    let as_curve = |prior: &Dist| prior.curve().or_else(|| prior.discrete()?.as_curve()).cloned();
    let refuse = || {
        Invalid::parameter("prior", "must be a finite table or a named family, when the outcomes are too many to list")
    };
    let prior = problem.prior.as_ref().map(|prior| as_curve(prior).ok_or_else(refuse)).transpose()?;
    let track = Track { low: range.0, high: range.1, grain, landmarks: landmarks(constraints, prior.as_ref(), range) };
    // Nodes far out are slow to solve on, and only heavy tails and strong poles need them.
    let attempt = |reaches_far| attempt(problem, &track, prior.as_ref(), constraints, reaches_far, budget);
    attempt(false).or_else(|first| attempt(true).or(Err(first)))
}

/// The kinks and jumps of the features, and anchors where they meet their targets, which is where the mass will be.
fn landmarks(constraints: &[&Constraint], prior: Option<&Curve>, (low, high): Interval) -> Landmarks {
    let mut marks = prior.map(|prior| prior.track().landmarks.clone()).unwrap_or_default();
    for own in constraints {
        marks = own.events.iter().fold(marks, |marks, event| marks.sharp(event.1).sharp(event.2));
        let Some(formula) = &own.formula else { continue };
        let less_target =
            Formula::Binary(Operator::Subtract, formula.clone().into(), Formula::Number(own.target).into());
        let [plain, shifted] = [formula, &less_target].map(|formula| Survey::of(formula, low, high));
        marks = plain.sharp.iter().fold(marks, |marks, &at| marks.sharp(at));
        let centres = shifted.sharp.iter().chain(&shifted.features).take(16);
        marks.anchors.extend(centres.map(|&at| Anchor { at, width: (at.abs() * 1e-9).max(f64::MIN_POSITIVE) }));
    }
    marks
}

fn attempt<'a>(
    problem: &'a Problem,
    track: &Track,
    prior: Option<&Curve>,
    constraints: &[&Constraint],
    reaches_far: bool,
    budget: &Budget,
) -> Result<Found<'a>, Fault> {
    let (grain, step) = (track.grain, f64::from(u8::from(track.grain != Grain::Continuous)));
    let inner = track.landmarks.sharp_places().into_iter().map(|at| if step > 0.0 { at.ceil() } else { at });
    let mut edges: Vec<f64> =
        [track.low].into_iter().chain(inner.filter(|&at| track.low < at && at < track.high + step)).collect();
    edges.push(track.high + step);
    edges.dedup();
    let piece_of = |x: Point| edges[1..edges.len() - 1].partition_point(|&edge| !x.minus(edge).is_negative());
    let around = End::around(if step > 0.0 { &[] } else { &edges }).filter(|end| end.is_within(track.low, track.high));
    let mut ends: Vec<End> = around.collect();
    ends.dedup();
    let spans = graded(track, constraints, if reaches_far { &ends } else { &[] }).spans(0);
    let sample = |_, x: Point| Site {
        ln_prior: prior.map_or(0.0, |prior| prior.ln_density(x).get()),
        gaps: constraints.iter().map(|own| own.gap(x).get().clamp(-LARGEST_GAP, LARGEST_GAP)).collect(),
    };
    let plain = Tilt {
        prior: prior.cloned(),
        terms: Vec::new(),
        support: Vec::new(),
        landmarks: track.landmarks.clone(),
        doubt: 0.0,
    };
    let mesh = Mesh::new(&spans, budget.at_cost(20), sample);
    let mut search = Search { constraints, plain, ends, mesh, rounds: 0, budget };
    let roots: Vec<usize> = (0..search.mesh.roots().len()).collect();
    let (places, nodes) = search.nodes(&roots)?;
    let kept = nodes.possible(constraints);
    if kept.is_empty() {
        return Err(problem.contradiction(&nodes, constraints).into());
    }
    let is_on_boundary = kept.len() < places.len();
    if is_on_boundary && kept.iter().all(|&node| search.mesh.panel(places[node].0).is_exact()) {
        let found = problem.find_among(kept.iter().map(|&node| places[node].1.get()).collect(), constraints, budget)?;
        return Ok(Found { is_on_boundary, ..found });
    }
    // A stretch between two jumps keeps its mass or loses it as a whole.
    let mut counts = vec![(0, 0); edges.len() - 1];
    places.iter().for_each(|(_, x)| counts[piece_of(*x)].0 += 1);
    kept.iter().for_each(|&node| counts[piece_of(places[node].1)].1 += 1);
    let alive = |piece: usize| counts[piece].1 > 0;
    if counts.iter().any(|&(all, kept)| 0 < kept && kept < all) {
        return Err(Invalid::new("the constraints leave mass only on single points, so no density meets them").into());
    }
    search.plain.support =
        (0..counts.len()).filter(|&piece| alive(piece)).map(|piece| (edges[piece], edges[piece + 1] - step)).collect();
    let panels: Vec<usize> =
        roots.into_iter().filter(|&panel| alive(piece_of(search.mesh.panel(panel).nodes[0].at))).collect();
    search.ends.retain(|end| search.plain.support.iter().any(|&(low, high)| end.is_within(low, high)));
    search.mesh = search.mesh.cut(&panels, &[]);
    let (zeros, panels) = (vec![0.0; constraints.len()], (0..panels.len()).collect());
    let start = State { factors: zeros.clone(), panels, means: Vec::new(), defects: zeros, ln_total: 0.0, doubt: 0.0 };
    let state = search.settle(&(0..constraints.len()).collect::<Vec<_>>(), start)?;
    let mut law = Tilt { doubt: state.doubt, ..search.law(&state.factors) };
    let (mut sampled, total) = (Vec::new(), Wide::from_ln(state.ln_total));
    for panel in state.panels.iter().map(|&panel| search.mesh.panel(panel)) {
        let is_heavy = panel.tally(|site| term(site, &state.factors), &mut Vec::new()).value > total * 1e-4;
        let sides = panel.span.filter(|_| is_heavy).map(|span| <[Point; 2]>::from(span.ends()));
        law.landmarks.hints.extend(sides.into_iter().flatten().filter(|side| side.offset.is_finite()));
        sampled.extend(panel.nodes.iter().step_by(if panel.is_exact() { 1 } else { 3 }).map(|node| node.at));
    }
    let (tabulated, doubt) = (problem.prior.as_ref().is_some_and(|prior| prior.tabulated), state.doubt);
    let finish = move || {
        let whole = Curve::new(Box::new(law.clone()), grain);
        // An event with a weight of its own is a step, which no family has, however narrow it is.
        let is_smooth = !tabulated && law.terms.iter().all(|(_, own)| own.events.is_empty());
        let recognised = is_smooth.then(|| recognise::along(&whole, &sampled, doubt)).flatten();
        match recognised {
            Some((known, misfit)) if known.cut.is_none() => Ok((known.uncut()?, Some(known), doubt + misfit)),
            _ => Ok((Dist::normalised(law, grain, "the solution")?.0, recognised.map(|found| found.0), doubt)),
        }
    };
    Ok(Found {
        factors: state.factors,
        sizes: state.means.iter().map(|mean| mean.1).collect(),
        ln_total: state.ln_total,
        doubt,
        is_on_boundary,
        finish: Box::new(finish),
    })
}

/// The track with hints at every scale around its anchors, and far out towards some ends while the features grow slowly.
fn graded(track: &Track, constraints: &[&Constraint], ends: &[End]) -> Track {
    let (mut track, anchors) = (track.clone(), track.landmarks.anchors.clone());
    let size = anchors.iter().map(|anchor| anchor.at.abs()).filter(|size| size.is_finite()).fold(0.0, f64::max);
    let size = if size > 0.0 { size } else { 1.0 };
    for anchor in anchors.iter().filter(|anchor| anchor.width > 0.0 && anchor.at != 0.0).take(8) {
        let steps = [-1e-2, -1e-5, 1e-5, 1e-2].map(|share| Point::new(anchor.at, share * anchor.at));
        track.landmarks.hints.extend(steps);
    }
    track.landmarks.hints.extend([-100.0, -3.0, 3.0, 100.0].map(|times| Point::from(times * size)));
    for end in ends {
        let places = (1..14).map(|doublings| end.approach(size.ln().abs() + 4.0 * f64::from(1 << doublings)));
        let is_modest =
            |x: &Point| constraints.iter().all(|own| own.gap(*x).abs() < Wide::new(1e24 * (1.0 + own.target.abs())));
        let grows = constraints.iter().any(|own| own.growth(&end.path()).trend() != Trend::Bounded);
        track.landmarks.hints.extend(places.take_while(is_modest).filter(|_| grows));
    }
    track
}

fn term(site: &Site, factors: &[f64]) -> Term {
    let parts = site.gaps.iter().zip(factors).filter(|(_, factor)| **factor != 0.0).map(|(gap, factor)| gap * factor);
    let (sum, size) =
        parts.fold((site.ln_prior, site.ln_prior.abs()), |(sum, size), part| (sum + part, size + part.abs()));
    Term::exp(sum, rounding_of(size.into()))
}

impl Search<'_> {
    fn law(&self, factors: &[f64]) -> Tilt {
        let terms = factors.iter().zip(self.constraints).filter(|(factor, _)| **factor != 0.0);
        Tilt { terms: terms.map(|(factor, own)| (*factor, (*own).clone())).collect(), ..self.plain.clone() }
    }

    /// The nodes of some panels at which the prior has mass, each with its panel and its place.
    fn nodes(&self, panels: &[usize]) -> Result<(Vec<(usize, Point)>, Nodes), Invalid> {
        let (mut places, mut nodes) =
            (Vec::new(), Nodes { gaps: vec![Vec::new(); self.constraints.len()], ..Nodes::default() });
        for &panel in panels {
            for (node, ln_weight) in
                self.mesh.panel(panel).positive_rule().filter(|(node, _)| node.sample.ln_prior.is_finite())
            {
                if let Some(row) = node.sample.gaps.iter().position(|gap| gap.is_nan()) {
                    return Err(self.constraints[row].valueless(node.at));
                }
                places.push((panel, node.at));
                nodes.ln_weights.push(ln_weight + node.sample.ln_prior);
                nodes.gaps.iter_mut().zip(&node.sample.gaps).for_each(|(gaps, gap)| gaps.push(*gap));
            }
        }
        Ok((places, nodes))
    }

    /// Solves with only the constraints in `rows`.
    ///
    /// A solution on the edge of what can be normalised, such as a normal with its third moment given too, is that of
    /// a smaller problem which happens to meet the rest. So a term that runs away, or is next to nothing, is tried without.
    fn settle(&mut self, rows: &[usize], start: State) -> Result<State, Fault> {
        let active: Vec<&Constraint> = rows.iter().map(|&row| self.constraints[row]).collect();
        let (mut state, mut tried, mut is_bounded) = (start.clone(), Vec::new(), false);
        while self.rounds < MOST_ROUNDS && !self.budget.is_cancelled() {
            self.rounds += 1;
            let all = self.nodes(&state.panels)?.1;
            let corrected = |&row: &usize| all.gaps[row].iter().map(|gap| gap + state.defects[row]).collect();
            let nodes = Nodes { gaps: rows.iter().map(corrected).collect(), ln_weights: all.ln_weights };
            let summit = nodes.ascend(&active, rows.iter().map(|&row| state.factors[row]).collect(), self.budget);
            state.factors.fill(0.0);
            rows.iter().zip(&summit.factors).for_each(|(&row, factor)| state.factors[row] = *factor);
            let runaway = self.runaway(&state.factors)?;
            let is_slight = |place: &usize| {
                summit.factors[*place] != 0.0 && summit.factors[*place].abs() * summit.sizes[*place] < NEGLIGIBLE
            };
            let slight =
                (0..rows.len()).rev().filter(is_slight).map(|place| rows[place]).find(|row| !tried.contains(row));
            if let Some(suspect) = runaway.and_then(|(_, row)| row).or(slight).filter(|row| !tried.contains(row)) {
                tried.push(suspect);
                match self
                    .settle(&rows.iter().copied().filter(|&row| row != suspect).collect::<Vec<_>>(), start.clone())
                {
                    Ok(fewer) if self.meets(&fewer, &[suspect], 100.0) => return Ok(fewer),
                    Ok(fewer) if runaway.is_some() => {
                        (state, is_bounded) = (fewer, true);
                        continue;
                    }
                    Err(Fault::Unbounded(_)) => {}
                    _ => is_bounded = true,
                }
            }
            if let Some((end, _)) = runaway {
                (summit.miss <= LOOSEST).then_some(()).ok_or_else(unsettled)?;
                let place = brief(end.at, 6);
                return Err(match is_bounded {
                    true => Invalid::new(format!("there is no maximum: ever less mass, ever nearer to x = {place}, meets the constraints at ever less cost")).into(),
                    false => Fault::Unbounded(Invalid::new(format!(
                        "there is no maximum: the entropy grows without bound as mass spreads towards x = {place}; add a constraint that holds it back, or narrow the range"
                    ))),
                });
            }
            if summit.miss > LOOSEST && self.rounds > 6 {
                break;
            }
            state.doubt = summit.doubt(&active);
            if self.refine(&mut state, &summit.sizes, rows)? && summit.miss <= LOOSEST && self.meets(&state, rows, 1.0)
            {
                let misses = rows.iter().map(|&row| self.shortfall(&state, row));
                return Ok(State { doubt: state.doubt + misses.fold(0.0, f64::max) * 4.0, ..state });
            }
        }
        Err(unsettled().into())
    }

    fn shortfall(&self, state: &State, row: usize) -> f64 {
        self.constraints[row].shortfall(state.means[row].0, state.means[row].1, state.factors[row])
    }

    fn meets(&self, state: &State, rows: &[usize], leeway: f64) -> bool {
        rows.iter().all(|&row| self.shortfall(state, row) <= leeway * (TOLERANCE + state.doubt))
    }

    /// An end at which these factors give no finite total, and the constraint that counts for most there.
    fn runaway(&self, factors: &[f64]) -> Result<Option<(End, Option<usize>)>, Invalid> {
        let law = self.law(factors);
        for end in &self.ends {
            match law.growth(&end.path()).map_or(Some(true), |growth| end.converges(growth)) {
                Some(true) => {}
                Some(false) => {
                    let size = |row: usize| (self.constraints[row].gap(end.approach(300.0)) * factors[row]).abs();
                    let rows = (0..factors.len()).filter(|&row| factors[row] != 0.0 && size(row) > Wide::new(1e-3));
                    return Ok(Some((*end, rows.max_by(|&a, &b| size(a).total_cmp(&size(b))))));
                }
                None => {
                    return Err(Invalid::new(format!(
                        "cannot tell how the constraints behave towards x = {}",
                        brief(end.at, 6)
                    )));
                }
            }
        }
        Ok(None)
    }

    /// The mean of a gap where that is not finite: ±∞, or NaN if it has no limit.
    fn endless_mean(&self, law: &Tilt, row: usize) -> Option<f64> {
        let side = |end: &End| {
            let gap = self.constraints[row].growth(&end.path());
            let is_finite =
                gap.trend() == Trend::Bounded || end.converges(law.growth(&end.path())? + gap.ln_size()) == Some(true);
            (!is_finite).then(|| gap.limit().map_or(f64::NAN, Wide::get))
        };
        self.ends.iter().filter_map(side).reduce(|sum, side| sum + side)
    }

    /// Refines the rule for a state, and measures the state on it. False if the rule did not converge.
    fn refine(&mut self, state: &mut State, sizes: &[f64], rows: &[usize]) -> Result<bool, Invalid> {
        let (law, factors) = (self.law(&state.factors), state.factors.clone());
        let endless: Vec<Option<f64>> = (0..factors.len()).map(|row| self.endless_mean(&law, row)).collect();
        let scale = |row: usize| {
            let size = rows
                .iter()
                .position(|own| *own == row)
                .map_or(1.0 + self.constraints[row].target.abs(), |place| sizes[place]);
            if endless[row].is_some() || size == 0.0 { 0.0 } else { 1.0 / size }
        };
        let scales: Vec<f64> = (0..factors.len()).map(scale).collect();
        let integral = self.mesh.integrate_within(1e-12, |site| {
            let spread =
                site.gaps.iter().zip(&scales).fold(1.0, |sum, (gap, scale)| sum + (gap * scale).powi(2).min(1e300));
            term(site, &factors).times(spread.sqrt().into(), Wide::ZERO)
        });
        state.panels = integral.panels();
        let sum = |of: &dyn Fn(&Site) -> Wide| {
            let tallies = state.panels.iter().map(|&panel| {
                self.mesh.panel(panel).tally(|site| term(site, &factors).times(of(site), Wide::ZERO), &mut Vec::new())
            });
            tallies.fold((Wide::ZERO, Wide::ZERO), |(value, size), tally| (value + tally.value, size + tally.size))
        };
        let total = sum(&|_| Wide::ONE).0;
        let mean = |row: usize| {
            endless[row].map(|mean| (mean, 1.0)).unwrap_or_else(|| {
                let (value, size) = sum(&|site| site.gaps[row].into());
                ((value / total).get(), (size / total).get())
            })
        };
        (state.means, state.ln_total) = ((0..factors.len()).map(mean).collect(), total.ln_abs());
        if state
            .panels
            .iter()
            .any(|&panel| self.mesh.panel(panel).span.is_some_and(|span| span.grain != Grain::Continuous))
        {
            let nodes = self.nodes(&state.panels)?.1;
            let masses: Vec<f64> = nodes.tilted(factors).ln_masses.iter().map(|ln| ln.exp()).collect();
            let defect = |row: usize| {
                Some(state.means[row].0 - super::squares::dot(&nodes.gaps[row], &masses)).filter(|own| own.is_finite())
            };
            state.defects = (0..endless.len()).map(|row| defect(row).unwrap_or(0.0)).collect();
        }
        Ok(integral.converged())
    }
}
