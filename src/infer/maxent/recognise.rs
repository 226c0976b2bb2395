//! Telling whether a solution is a member of a named family, from the shape of its log density.

use super::squares::nearest;
use crate::dist::family::{FAMILIES, Family, Form, Partial};
use crate::dist::{Curve, Interval};
use crate::infer::Placed;
use crate::numeric::Point;
use crate::numeric::decimal::rounded;
use crate::numeric::quadrature::Grain;

/// How many places decide the parameters. All the others have to agree.
const PROBES: usize = 24;
/// The share by which a log density may differ from that of the member that it is said to be.
const LOOSEST_FIT: f64 = 1e-11;

/// The member that some outcomes with these log masses are, if they are a run of whole numbers.
pub fn among(places: &[f64], ln_masses: &[f64], doubt: f64) -> Option<(Placed, f64)> {
    // Nearly any family fits two or three masses.
    (places.len() > 3 && places[0].fract() == 0.0 && places.windows(2).all(|pair| pair[1] - pair[0] == 1.0))
        .then_some(())?;
    let points: Vec<(f64, f64)> = places.iter().copied().zip(ln_masses.iter().copied()).collect();
    recognise(&points, (places[0], places[places.len() - 1]), Grain::Integers, doubt)
}

/// The member that a curve is in proportion to, judged at some places.
pub fn along(curve: &Curve, places: &[Point], doubt: f64) -> Option<(Placed, f64)> {
    let &[range] = curve.support() else { return None };
    let inside = places.iter().map(|x| if curve.is_stepped() { x.get().round() } else { x.get() });
    let inside = inside.filter(|&x| {
        (x.is_normal() || x == 0.0)
            && (curve.is_stepped() || [range.0, range.1].iter().all(|end| (x - end).abs() > 1e-4 * x.abs()))
    });
    let points: Vec<(f64, f64)> =
        inside.map(|x| (x, curve.ln_density(x.into()).get())).filter(|point| point.1.is_finite()).collect();
    recognise(&points, range, curve.track().grain, doubt)
}

fn recognise(points: &[(f64, f64)], (low, high): Interval, grain: Grain, doubt: f64) -> Option<(Placed, f64)> {
    if points.iter().all(|point| point.1 == points[0].1) && (high - low).is_finite() {
        return Some((
            Placed::named(if grain == Grain::Continuous { "uniform" } else { "discreteuniform" }, &[low, high]),
            0.0,
        ));
    }
    let stretched = (grain == Grain::Continuous && (high - low).is_finite()).then_some((high - low, low));
    let moved = [
        low.is_finite().then_some((1.0, low)),
        stretched,
        (high.is_finite() && !low.is_finite()).then_some((-1.0, high)),
    ];
    let frames = || [(1.0, 0.0)].into_iter().chain(moved.into_iter().flatten());
    // The simplest family comes first, since a larger one holds it as a limit.
    let size = |family: &Family| if let Form::Exponential(form) = family.form { form.statistics.len() } else { 0 };
    let families = || {
        [1, 2]
            .into_iter()
            .flat_map(|count| FAMILIES.iter().copied().filter(move |own| own.grain == grain && size(own) == count))
    };
    let whole = frames().flat_map(|frame| families().map(move |family| (family, frame, None)));
    let cut = families().map(|family| (family, (1.0, 0.0), Some((low, high))));
    whole.chain(cut).find_map(|(family, frame, cut)| {
        let standard = |x: f64| (x - frame.1) / frame.0 + 0.0;
        let range = if frame.0 > 0.0 { (standard(low), standard(high)) } else { (standard(high), standard(low)) };
        let (values, misfit) = fitted(family, points, &standard, range, cut.is_some(), doubt)?;
        Some((Placed { family, values, frame, cut }, misfit))
    })
}

/// The parameters of the member that has these log densities, to within a constant, at the standardised places;
/// and by how much it misses them.
fn fitted(
    family: &'static Family,
    points: &[(f64, f64)],
    standard: &dyn Fn(f64) -> f64,
    range: Interval,
    is_cut: bool,
    doubt: f64,
) -> Option<(Vec<f64>, f64)> {
    let Form::Exponential(form) = family.form else { return None };
    let mut partial = Partial::of(family);
    let mut start = family.presets[0].1.to_vec();
    // The only held parameter that the outcomes reveal is their last.
    form.held.iter().for_each(|&held| (partial.known[held], start[held]) = (Some(range.1), range.1));
    let example = family.curve(&start).ok()?;
    let own = (example.track().low, example.track().high);
    (if is_cut { own != range && own.0 <= range.0 && range.1 <= own.1 } else { own == range }).then_some(())?;
    // The log density less that of any one member is a straight line in T.
    let peak = points.iter().map(|point| point.1).fold(f64::NEG_INFINITY, f64::max);
    let bulk: Vec<&(f64, f64)> = points.iter().filter(|point| point.1 > peak - 200.0).collect();
    let probes: Vec<(f64, f64)> =
        bulk.iter().step_by(bulk.len().div_ceil(PROBES).max(1)).map(|(x, ln)| (standard(*x), *ln)).collect();
    let rises: Vec<f64> = probes.iter().map(|&(x, ln)| ln - example.ln_density(x.into()).get()).collect();
    let column = |at: fn(f64) -> f64| probes.iter().map(|probe| at(probe.0)).collect::<Vec<f64>>();
    let columns: Vec<Vec<f64>> =
        [column(|_| 1.0)].into_iter().chain(form.statistics.iter().map(|own| column(own.at))).collect();
    let slopes = nearest(&columns.iter().map(Vec::as_slice).collect::<Vec<_>>(), &rises);
    let natural: Vec<f64> =
        (form.coordinates)(&start).natural.iter().zip(&slopes[1..]).map(|(own, slope)| own + slope).collect();
    let exact = partial.completed(&(form.from_natural)(&natural));
    let top = points.iter().find(|point| point.1 == peak)?;
    let misfit = |values: &[f64]| {
        let member = family.curve(values).ok()?;
        let ln_at = |x: f64| member.ln_density(standard(x).into()).get();
        let offset = ln_at(top.0) - peak;
        let misses = points.iter().map(|&(x, ln)| (ln_at(x) - offset - ln).abs() / (4.0 + (ln - peak).abs()));
        misses
            .map(|miss| Some(miss).filter(|miss| *miss <= LOOSEST_FIT + 8.0 * doubt))
            .try_fold(0.0, |most: f64, miss| Some(most.max(miss?)))
    };
    let own_misfit = misfit(&exact).filter(|_| probes.len() > form.statistics.len() + 2)?;
    // Round parameters are taken where they fit as well.
    let size = exact.iter().fold(0.0, |most: f64, value| most.max(value.abs()));
    let mut best = (exact, own_misfit);
    for index in 0..best.0.len() {
        let mut values = best.0.clone();
        values[index] = if values[index].abs() <= 1e-9 * size { 0.0 } else { rounded(values[index], 6) };
        best = misfit(&values).filter(|own| *own <= 2.0 * own_misfit + doubt).map_or(best, |own| (values, own));
    }
    Some(best)
}
