//! The picture of a change of variables: its input, its map and its output.

use super::frame::padded;
use super::{NAMES, Outline, Scene, Settings, View};
use crate::numeric::{Real, Wide};
use crate::report::{Axis, Figure, Picture, Role, Trace};

impl Scene<'_> {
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
            traces: vec![Trace::line(Role::Derived, "", curve)],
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
