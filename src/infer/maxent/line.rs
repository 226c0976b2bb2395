//! Maximum entropy on an interval, or on too many integers to list: the first rule, and which stretches keep mass.

use super::search::{Search, Site, State, term};
use super::tilt::Tilt;
use super::{Constraint, Fault, Found, LARGEST_GAP, Problem, recognise};
use crate::dist::{Curve, Dist, Interval, Invalid};
use crate::numeric::formula::{Formula, Operator, Survey};
use crate::numeric::quadrature::{Anchor, Grain, Landmarks, Mesh, Track};
use crate::numeric::series::{End, Trend};
use crate::numeric::{Budget, Point, Real, Wide};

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
    // A stretch between two jumps keeps its mass or loses it as a whole; nodes next to its ends are too close to call.
    let mut counts = vec![(0, 0); edges.len() - 1];
    places.iter().for_each(|(_, x)| counts[piece_of(*x)].0 += 1);
    kept.iter().for_each(|&node| counts[piece_of(places[node].1)].1 += 1);
    let alive = |piece: usize| 2 * counts[piece].1 > counts[piece].0;
    if !(0..counts.len()).any(alive) {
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
