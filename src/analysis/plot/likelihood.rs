//! The likelihood and the cross-entropy of some data, around a fitted parameter.

use super::frame::{drawable, extent, padded};
use crate::dist::{Dist, Sample};
use crate::info::Unit;
use crate::lang::{NoFiles, Scale, Spec};
use crate::numeric::decimal::brief;
use crate::numeric::{Budget, Tails};
use crate::report::{Axis, Figure, Picture, Role, Trace};

const STEPS: usize = 31;

/// Two figures side by side, in which the peak of one and the floor of the other are the same point.
pub fn likelihood_picture(
    fitted: &Spec,
    parameter: usize,
    sample: Sample,
    unit: Unit,
    budget: &Budget,
) -> Option<Picture> {
    let knobs = fitted.knobs();
    let index = parameter % knobs.len();
    let (knob, total) = (&knobs[index], sample.total());
    let member = |value: f64| Some(fitted.turned(index, value).build(&NoFiles, budget).ok()?.dist().clone());
    let log_likelihood = |dist: Dist| total * sample.means(|x| [dist.ln_density(x.into()).get()])[0];
    let quartile = |level: f64| member(knob.value).map_or(0.0, |dist| dist.quantile(Tails::from_below(level)).get());
    let reach = match knob.scale {
        Scale::Log(bound) => (knob.value - bound) * 0.4,
        Scale::Whole => (knob.value.abs() * 0.4).max(3.0).round(),
        _ if knob.domain.complaint(2.0).is_some() => knob.value.min(1.0 - knob.value).max(0.05) * 0.6,
        // A location is varied on the scale of the data, and anything else on its own.
        _ if (sample.least()..=sample.greatest()).contains(&knob.value) => (quartile(0.75) - quartile(0.25)) * 0.6,
        _ => (knob.value.abs() * 0.1).max(0.3),
    };
    let x = Axis::new(drawable((knob.value - reach, knob.value + reach), false), false);
    let places = x.grid(STEPS).into_iter().map(|value| if knob.scale == Scale::Whole { value.round() } else { value });
    let at = |value: f64| member(value).map(log_likelihood).filter(|sum| sum.is_finite()).unwrap_or(f64::NAN);
    let points: Vec<(f64, f64)> =
        places.take_while(|_| !budget.is_cancelled()).map(|value| (value, at(value))).collect();
    let best = at(knob.value);
    let figure = |title: String, role: Role, factor: f64| {
        let curve: Vec<(f64, f64)> = points.iter().map(|(value, sum)| (*value, sum * factor)).collect();
        let y = Axis::new(padded(extent(curve.iter().map(|point| point.1).chain([best * factor])), false), false);
        let traces = vec![Trace::line(role, "", curve), Trace::mark(Role::P, '●', (knob.value, best * factor))];
        Figure { title, x: x.clone(), y, traces }
    };
    Some(Picture {
        title: format!("Likelihood against {}", knob.path),
        figures: vec![
            figure("log-likelihood".into(), Role::Q, 1.0),
            figure("cross-entropy".into(), Role::Derived, -1.0 / total / unit.nats()),
        ],
        caption: Some(format!("● one point: both are best at {}", brief(knob.value, 4))),
        ..Picture::default()
    })
}
