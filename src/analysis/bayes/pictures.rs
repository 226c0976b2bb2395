//! The plots of the Bayes screen.

use super::{Case, VIEWS};
use crate::analysis::desk::Context;
use crate::analysis::plot::{Layer, Outline, Settings, extent};
use crate::infer::bayes::{Belief, Route};
use crate::lang::{Spec, Subject};
use crate::numeric::decimal::{brief, grouped};
use crate::report::{Entry, Picture, Role, Shape, Trace, Value};

/// The axes of the first picture, or else plain ones.
fn settings(is_main: bool, context: Context) -> Settings {
    let plot = &context.request.plot;
    if is_main { plot.clone() } else { Settings { resolution: plot.resolution, ..Settings::default() } }
}

/// The prior, the likelihood and the posterior, with the credible interval as a bar along the axis.
pub fn belief(case: &Case, belief: &Belief, name: &str, interval: &Entry, context: Context) -> Picture {
    let (view, [prior, posterior]) =
        (VIEWS[case.view], [&belief.prior, &belief.posterior].map(|own| Outline::from(own.clone())));
    let settings = settings(view != "predictive", context);
    let x = if view == "close-up" { settings.x_axis(&[&posterior]) } else { settings.x_axis(&[&prior, &posterior]) };
    let mut figure =
        settings.figure_on(x, &[(Role::Q, "prior", &prior), (Role::P, "posterior", &posterior)], context.request.unit);
    let curve = figure.traces[1].points.clone();
    // The likelihood has no scale of its own, and is drawn a little lower than the posterior so that both show.
    let top = 0.85 * extent(curve.iter().map(|point| point.1)).1.min(figure.y.high);
    let (low, high) = belief.likelihood.range();
    let mut places: Vec<f64> =
        figure.x.grid(settings.resolution).into_iter().chain([belief.kernel.reference()]).collect();
    places.retain(|x| (low.max(figure.x.low)..=high.min(figure.x.high)).contains(x));
    places.sort_by(f64::total_cmp);
    let lns: Vec<f64> = places.iter().map(|&x| belief.kernel.ln(x.into()).0.get()).collect();
    let peak = lns.iter().copied().filter(|ln| ln.is_finite()).fold(f64::NEG_INFINITY, f64::max);
    if lns.iter().any(|ln| *ln != peak) {
        let points = places.into_iter().zip(lns).map(|(x, ln)| (x, top * (ln - peak).exp())).collect();
        figure.traces.insert(1, Trace::new(Role::Derived, Shape::Dots, "likelihood", points));
    }
    if let Value::Grid(grid) = &interval.value {
        let [low, high] = [0, 1].map(|end| grid.rows[0].1[end].1);
        let inside = figure.x.grid(settings.resolution).into_iter().filter(|x| (low..=high).contains(x));
        figure.traces.push(Trace::new(
            Role::P,
            Shape::Marks('═'),
            "",
            inside.chain([low, high]).map(|x| (x, figure.y.low)).collect(),
        ));
    }
    let truth =
        (case.is_revealed && case.source.is_none()).then(|| case.truth[case.category.min(case.truth.len() - 1)]);
    figure.traces.extend(truth.map(|truth| Trace::mark(Role::Derived, '▲', (truth, figure.y.low))));
    let how = match &belief.route {
        Route::Conjugate(placed) => format!("conjugate: {:.4}", Spec::of_placed(placed)),
        Route::Sum(count) => format!("by weighing each of {} values", grouped(*count as u64)),
        Route::Quadrature(count) => format!("not conjugate: integrated at {} places", grouped(*count as u64)),
    };
    let title = truth.map_or(name.to_string(), |truth| format!("{name} ▲ {}", brief(truth, 3)));
    Picture::of(title, figure, how)
}

/// The distribution of the next observation, over those so far.
pub fn predictive(next: &Subject, seen: Option<&Subject>, is_main: bool, context: Context) -> Picture {
    let (pair, alone) = (seen.map(|seen| Outline::pair(next, seen)), Outline::from(next.dist().clone()));
    // A few values from a density make no histogram, and are marked one by one.
    let few = seen.filter(|seen| {
        next.dist().curve().is_some() && seen.data.as_ref().is_some_and(|data| data.column.count() < 200.0)
    });
    let layers: Vec<Layer> = match &pair {
        Some([next, seen]) if few.is_none() => vec![(Role::Draws, "seen", seen), (Role::P, "", next)],
        _ => vec![(Role::P, "", &alone)],
    };
    let caption = next.member.as_ref().filter(|_| is_main).map(|member| format!("{member:.4}"));
    let mut figure = settings(is_main, context).figure(&layers, context.request.unit);
    if let Some(sample) = few.and_then(|seen| seen.sample().ok()) {
        figure.traces.push(Trace::new(
            Role::Draws,
            Shape::Marks('◆'),
            "seen",
            sample.values.iter().map(|&x| (x, figure.y.low)).collect(),
        ));
    } else if let (Shape::Marks(_), false) = (figure.traces[0].shape, figure.y.log) {
        figure.y.high = figure.traces[0].points.iter().fold(figure.y.high, |most, point| most.max(point.1));
    }
    Picture::of("Predictive: the next observation", figure, caption)
}
