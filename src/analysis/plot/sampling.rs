//! Pictures of how draws are made, and of what their means do.

use super::{NAMES, Outline, Scene, Settings, View, empty};
use crate::dist::{block_rng, draw_level, family};
use crate::info::Solo;
use crate::numeric::decimal::grouped;
use crate::report::{Axis, Figure, Picture, Role, Trace};

/// The most draws that are carried through the inverse cdf.
const MOST_CARRIED: usize = 2000;
/// How many draws go into all the means together, for a plain distribution.
const DRAWS_FOR_MEANS: usize = 200_000;

impl Scene<'_> {
    /// The probability integral transform.
    pub(super) fn inverse(&self) -> Picture {
        let (side, name) = (&self.sides[self.source], NAMES[self.source]);
        let mut figure = Settings { view: View::Cdf, ..self.settings.clone() }
            .figure(&[(Role::of_side(self.source), name, side)], self.unit);
        let mut rng = block_rng(self.seed, 0);
        let levels = std::iter::repeat_with(|| draw_level(&mut rng))
            .take(self.draws.len())
            .skip(self.draws.len().saturating_sub(MOST_CARRIED));
        let carried: Vec<(f64, f64)> = levels
            .take_while(|_| !self.budget.is_cancelled())
            .map(|level| (side.dist.quantile(level).get(), level.below.get()))
            .collect();
        let path = |&(x, u): &(f64, f64)| [(figure.x.low, u), (x, u), (x, figure.y.low), (x, f64::NAN)];
        let recent = &carried[carried.len().saturating_sub(4)..];
        let paths = [
            Trace::line(Role::Guide, "", recent.iter().flat_map(path).collect()),
            Trace::line(Role::Derived, "newest", recent.last().into_iter().flat_map(path).collect()),
        ];
        figure.traces.splice(..0, paths);
        let landed = Outline::of_values(carried.iter().map(|(x, _)| *x), !side.is_discrete());
        let strip = landed.map(|landed| {
            let plain = Settings { view: View::Density, held: None, log: [false; 2], ..self.settings.clone() };
            let histogram = plain.figure_on(figure.x.clone(), &[(Role::Draws, "", &landed)], self.unit);
            let top = histogram.traces[0].points.iter().map(|point| point.1).fold(f64::MIN_POSITIVE, f64::max);
            Figure {
                title: format!("where {} uniform draws land: the shape of {name}", grouped(carried.len() as u64)),
                y: Axis::new((0.0, top), false),
                ..histogram
            }
        });
        Picture {
            strip,
            ..Picture::of("Inverse cdf", figure, "Space: a uniform height goes across, then down".to_string())
        }
    }

    /// The central limit theorem, or its failure.
    pub(super) fn means(&self) -> Picture {
        let (side, name, count) = (&self.sides[self.source], NAMES[self.source], self.settings.mean_count);
        let effort = if side.dist.draws_directly() { side.dist.cost().div_ceil(4) } else { 20 };
        let mut draws = side.dist.draws(self.seed);
        let repeats =
            (0..(DRAWS_FOR_MEANS / count / effort).clamp(200, 4000)).take_while(|_| !self.budget.is_cancelled());
        let means = repeats
            .map(|_| draws.by_ref().take(count).map(|x| x.get() / count as f64).sum::<f64>())
            .filter(|mean| !mean.is_nan());
        let title = format!("Means of {count}");
        // Means of whole numbers fall on a lattice, which the bins must not beat against.
        let on_lattice = |mean: f64| if side.is_whole() { (mean * count as f64).round() / count as f64 } else { mean };
        let Some(means) = Outline::of_values(means.map(on_lattice), true) else {
            return empty(&title, "The draws are too large to be added.");
        };
        let mut solo = Solo::new(&side.dist, self.budget);
        let moments = solo.mean().value().zip(solo.variance().value()).filter(|(_, variance)| variance.is_finite());
        let normal = moments
            .and_then(|(mean, variance)| family::find("normal")?.build(&[mean, (variance / count as f64).sqrt()]).ok())
            .map(Outline::from);
        let settings = Settings { view: View::Density, ..self.settings.clone() };
        let (reference, caption) = match &normal {
            Some(normal) => {
                ((Role::Derived, "normal", normal), "raise n in the Edit pane: they close on a normal".into())
            }
            None if moments.is_some() => {
                ((Role::of_side(self.source), name, side), format!("{name} never varies, and nor do its means"))
            }
            None => {
                ((Role::of_side(self.source), name, side), format!("{name} has no finite variance: no normal awaits"))
            }
        };
        let x = settings.x_axis(&[&means, reference.2]);
        Picture::of(title, settings.figure_on(x, &[(Role::Draws, "means", &means), reference], self.unit), caption)
    }
}
