//! The picture of how a measure depends on a parameter.

use super::frame::drawable;
use super::{NAMES, Settings, empty};
use crate::analysis::Sweep;
use crate::info::Unit;
use crate::lang::Scale;
use crate::numeric::Estimate;
use crate::numeric::decimal::brief;
use crate::report::{Axis, Figure, Picture, Role, Shape, Trace, shown};

/// A sweep with the present value and the optimum marked.
pub fn sweep_picture(sweep: &Sweep, (here, value): (f64, &Estimate), unit: Unit, settings: &Settings) -> Picture {
    let about = sweep.target.about;
    let label = sweep.target.side.map_or(about.label.into(), |side| format!("{}'s {}", NAMES[side], about.label));
    let height = |estimate: &Estimate| unit.convert(estimate.clone(), about.power).value().unwrap_or(f64::NAN);
    let points: Vec<(f64, f64)> = sweep
        .points
        .iter()
        .map(|(x, estimate)| (*x, Some(height(estimate)).filter(|y| y.is_finite()).unwrap_or(f64::NAN)))
        .collect();
    let mut heights: Vec<f64> =
        points.iter().map(|point| point.1).filter(|y| y.is_finite() && (*y > 0.0 || !settings.log[1])).collect();
    heights.sort_by(f64::total_cmp);
    let title = format!("{label} against {}", sweep.knob.path);
    let Some((&least, &most)) = heights.first().zip(heights.last()) else {
        return empty(
            &title,
            &format!("{label} has no finite value over this range: {}", value.reason().unwrap_or("it is 0 throughout")),
        );
    };
    // A divergence soars at the ends of a slider, which would flatten the part around the optimum.
    let top = if sweep.target.side.is_some() || settings.log[1] {
        most
    } else {
        most.min(least + 3.0 * (heights[heights.len() * 2 / 5] - least).max(height(value) - least))
    };
    let floor = if sweep.target.side.is_none() && least >= 0.0 && !settings.log[1] { 0.0 } else { least };
    let y = settings.y_axis((floor, if top > least { top } else { most }), settings.log[1]);
    let x = Axis {
        whole: sweep.knob.scale == Scale::Whole,
        ..Axis::new(drawable(sweep.range, false), sweep.knob.scale == Scale::Log(0.0))
    };
    let infinite = sweep
        .points
        .iter()
        .filter(|(_, estimate)| height(estimate).is_infinite())
        .step_by(3)
        .map(|(x, _)| (*x, y.high))
        .collect();
    let mut traces =
        vec![Trace::line(Role::Derived, "", points), Trace::new(Role::Guide, Shape::Marks('∞'), "", infinite)];
    let written = |estimate: &Estimate| shown(&unit.convert(estimate.clone(), about.power), 4);
    let mut caption = format!("● {} at {}", written(value), brief(here, 4));
    if let Some((place, best)) = &sweep.optimum {
        traces.push(Trace::mark(Role::Q, '◇', (*place, height(best))));
        caption += &format!("   ◇ {} {} at {}", sweep.sense(), written(best), brief(*place, 4));
    }
    traces.push(Trace::mark(Role::P, '●', (here, height(value).min(y.high))));
    Picture::of(title, Figure::new(x, y, traces), caption)
}
