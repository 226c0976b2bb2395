//! Pictures of how two distributions differ, and of how a measure depends on a parameter.

use super::frame::{drawable, hull, padded};
use super::{NAMES, Outline, Scene, Settings, View, empty};
use crate::analysis::Sweep;
use crate::info::{Pair, Unit, witness};
use crate::lang::Scale;
use crate::numeric::decimal::brief;
use crate::numeric::{Estimate, Real, Wide};
use crate::report::{Axis, Figure, Picture, Role, Shape, Trace, shown};

/// A picture of one figure.
pub fn single(title: &str, figure: Figure, caption: String) -> Picture {
    Picture { title: title.into(), figures: vec![figure], caption: Some(caption), ..Picture::default() }
}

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
    let mut traces = vec![
        Trace::new(Role::Derived, Shape::Line, "", points),
        Trace::new(Role::Guide, Shape::Marks('∞'), "", infinite),
    ];
    let written = |estimate: &Estimate| shown(&unit.convert(estimate.clone(), about.power), 4);
    let mut caption = format!("● {} at {}", written(value), brief(here, 4));
    if let Some((place, best)) = &sweep.optimum {
        traces.push(Trace::new(Role::Q, Shape::Marks('◇'), "", vec![(*place, height(best))]));
        caption += &format!("   ◇ {} {} at {}", sweep.sense(), written(best), brief(*place, 4));
    }
    traces.push(Trace::new(Role::P, Shape::Marks('●'), "", vec![(here, height(value).min(y.high))]));
    single(&title, Figure { title: String::new(), x, y, traces }, caption)
}

impl Scene<'_> {
    fn pair(&self) -> Pair {
        Pair::new(&self.sides[0].dist, &self.sides[1].dist, self.budget)
    }

    pub(super) fn gap(&self) -> Picture {
        let [p, q] = &self.sides;
        let mut figure = Settings { view: View::Cdf, ..self.settings.clone() }
            .figure(&[(Role::Q, "Q", q), (Role::P, "P", p)], self.unit);
        let places = figure.x.grid(self.settings.resolution);
        let [f, g] =
            [p, q].map(|side| places.iter().map(|&x| (x, side.dist.tails(x.into()).below.get())).collect::<Vec<_>>());
        let widest = f
            .iter()
            .zip(&g)
            .max_by(|a, b| (a.0.1 - a.1.1).abs().total_cmp(&(b.0.1 - b.1.1).abs()))
            .map(|(a, b)| vec![*a, *b]);
        figure.traces.insert(0, Trace::new(Role::Draws, Shape::Band, "area", [f, g].concat()));
        figure.traces.push(Trace::new(Role::Derived, Shape::Line, "KS", widest.unwrap_or_default()));
        let mut pair = self.pair();
        single(
            "Gap",
            figure,
            format!("area, Wasserstein {}   height, KS {}", shown(&pair.wasserstein(1), 4), shown(&pair.ks(), 4)),
        )
    }

    pub(super) fn witness(&self) -> Picture {
        let [p, q] = &self.sides;
        let Some(h) = self.options.bandwidth.or_else(|| self.pair().default_bandwidth().value()) else {
            return empty("Witness", "The median distance is out of reach here. Set a bandwidth in the Edit pane.");
        };
        let x = self.settings.x_axis(&[p, q]);
        let places = x.grid(self.settings.resolution.min(100) / 2);
        let points: Vec<(f64, f64)> =
            places.iter().copied().zip(witness(&p.dist, &q.dist, h, &places, self.budget)).collect();
        let reach = points.iter().map(|point| point.1.abs()).fold(0.0, f64::max);
        let traces = vec![
            Trace::new(Role::Guide, Shape::Line, "", vec![(x.low, 0.0), (x.high, 0.0)]),
            Trace::new(Role::Derived, Shape::Line, "", points),
        ];
        let figure = Figure { title: String::new(), x, y: self.settings.y_axis((-reach, reach), false), traces };
        single("Witness of MMD", figure, format!("above 0 P outweighs Q nearby (h = {})", brief(h, 3)))
    }

    pub(super) fn quantiles(&self) -> Picture {
        let [p, q] = &self.sides;
        let levels = (-30..=30).map(|step| 1.0 / (1.0 + (f64::from(-step) / 5.5).exp()));
        let points: Vec<(f64, f64)> =
            levels.map(|level| (p.quantile(level, false), q.quantile(level, false))).collect();
        let x = self.settings.x_axis(&[p]);
        let log = self.settings.log[1] && q.dist.range().1 > 0.0;
        let y = self.settings.y_axis(q.bulk(log), log);
        let diagonal =
            Axis::new(hull([x.range(), y.range()]), x.log && y.log).grid(200).into_iter().map(|at| (at, at)).collect();
        let quartiles = [0.25, 0.5, 0.75].map(|level| (p.quantile(level, false), q.quantile(level, false)));
        let traces = vec![
            Trace::new(Role::Guide, Shape::Line, "", diagonal),
            Trace::new(Role::Derived, Shape::Line, "", points),
            Trace::new(Role::P, Shape::Marks('●'), "quartiles", quartiles.into()),
        ];
        single(
            "Q–Q",
            Figure { title: String::new(), x, y, traces },
            "Q's quantile (up) against P's; straight if alike".into(),
        )
    }

    /// A side that is a change of variable, or else the rising map that carries P to Q.
    pub(super) fn transform(&self) -> Picture {
        let mapped = self.inner.as_ref().and_then(|(side, inner)| {
            Some((*side, Outline::of(inner, inner.kind()), self.specs[*side].maps(inner.dist()).ok()?))
        });
        let (input, side) = mapped.as_ref().map_or((&self.sides[0], 1), |(side, input, _)| (input, *side));
        let output = &self.sides[side];
        let map = |x: f64| match &mapped {
            Some((_, _, maps)) => maps.iter().fold(x, |x, map| map.of_number(x)),
            None => output.dist.quantile(input.dist.tails(x.into())).get(),
        };
        let count = if mapped.is_some() { self.draws.len().min(20_000) } else { self.draws.len().min(1000) };
        let draws: Vec<f64> = input
            .dist
            .draws(self.seed)
            .take(count)
            .take_while(|_| !self.budget.is_cancelled())
            .map(|x| x.get())
            .collect();
        let images = draws.iter().map(|&x| map(x)).filter(|y| !y.is_nan());
        let settings = Settings {
            view: View::Density,
            resolution: self.settings.resolution / 3,
            cursor: None,
            ..self.settings.clone()
        };
        let panel = |settings: &Settings, title: String, role: Role, own: &Outline, draws: Option<Outline>| {
            let layers = draws.iter().map(|draws| (Role::Draws, "draws", draws)).chain([(role, "", own)]);
            Figure { title, ..settings.figure(&layers.collect::<Vec<_>>(), self.unit) }
        };
        let [from, to] = if mapped.is_some() {
            ["X".into(), format!("Y = {}", NAMES[side])]
        } else {
            ["X = P".into(), "Y = Q".to_string()]
        };
        let first = panel(
            &settings,
            from,
            if mapped.is_some() { Role::Derived } else { Role::P },
            input,
            Outline::of_values(draws.iter().copied(), !input.is_discrete()),
        );
        let fresh = Settings { held: None, window: None, ..settings.clone() };
        let last = panel(&fresh, to, Role::of_side(side), output, Outline::of_values(images, !output.is_discrete()));
        let mut curve: Vec<(f64, f64)> =
            first.x.grid(settings.resolution.max(8)).into_iter().map(|x| (x, map(x))).collect();
        // The two branches of 1/x are not joined.
        let leap = curve
            .windows(2)
            .position(|pair| pair[0].0 < 0.0 && pair[1].0 >= 0.0 && Wide::new(map(-1e-300)).abs() > Wide::new(1e100));
        leap.into_iter().for_each(|index| curve.insert(index + 1, (0.0, f64::NAN)));
        let y = Axis::new(if last.x.log { last.x.range() } else { padded(last.x.range(), false) }, last.x.log);
        let middle = Figure {
            title: "the map".into(),
            x: first.x.clone(),
            y,
            traces: vec![Trace::new(Role::Derived, Shape::Line, "", curve)],
        };
        let caption = match mapped {
            Some(_) => "where the map is flat, the mass piles up",
            None => "the map that turns P into Q; try :q = exp(p)",
        };
        Picture {
            title: "Change of variables".into(),
            figures: vec![first, middle, last],
            caption: Some(caption.into()),
            ..Picture::default()
        }
    }
}
