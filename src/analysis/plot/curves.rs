//! P, Q and the draws on one pair of axes, with where the selected measure comes from.

use super::layers::{Layer, stops};
use super::{Outline, Scene, Settings, View, empty};
use crate::numeric::decimal::brief;
use crate::report::{Axis, Figure, Picture, Reading, Role};

/// The most rows of working.
const MOST_ROWS: usize = 500;

impl Scene<'_> {
    /// The draws, to be drawn like their source. Spread over more integers than have room, they make a histogram.
    fn drawn(&self, x: &Axis) -> Option<Outline> {
        let source = &self.sides[self.source];
        let crowded = source.is_discrete()
            && source.dist.labels.is_none()
            && source.outcomes(x, self.settings.resolution / 4).is_none();
        let on_every_integer = || {
            source
                .outcomes(&Axis::new(source.core(false), false), 20_000)
                .is_none_or(|all| all.windows(2).all(|pair| pair[1] - pair[0] == 1.0))
        };
        if crowded && (self.settings.log[1] || !source.is_whole() || !on_every_integer()) {
            return None;
        }
        let draws = Outline::of_values(self.draws.iter().map(|x| x.get()), crowded || !source.is_discrete())?;
        Some(Outline { binned_like: source.binned.map(|_| source.clone().into()), ..draws })
    }

    pub(super) fn curves(&self) -> Picture {
        let Settings { view, resolution, cursor, .. } = *self.settings;
        let [p, q] = &self.sides;
        let all_discrete = p.is_discrete() && q.is_discrete();
        if view == View::Working && !all_discrete {
            return empty(
                "Working",
                "The working is a sum over outcomes, so P and Q both have to be discrete. round(…) makes one so.",
            );
        }
        // A density has no place on an axis of labels.
        let has_place =
            |side: &Outline| side.dist.labels.is_some() || p.dist.labels.is_none() && q.dist.labels.is_none();
        let shown: Vec<Layer> =
            [(Role::Q, "Q", q), (Role::P, "P", p)].into_iter().filter(|layer| has_place(layer.2)).collect();
        let ghost = self.ghost.as_ref().and_then(|ghost| ghost.beside(shown[0].2));
        let x = self.settings.x_axis(&shown.iter().map(|layer| layer.2).chain(&ghost).collect::<Vec<_>>());
        let draws = self
            .drawn(&x)
            .filter(|_| has_place(&self.sides[self.source]) && !matches!(view, View::LogDensity | View::Surprisal));
        let layers: Vec<Layer> = [(Role::Draws, "draws", &draws), (Role::Guide, "ghost", &ghost)]
            .into_iter()
            .filter_map(|(role, name, own)| Some((role, name, own.as_ref()?)))
            .chain(shown.iter().copied())
            .collect();
        let figure = self.settings.figure_on(x, &layers, self.unit);
        let title = match (view, all_discrete, p.is_discrete() || q.is_discrete()) {
            (View::Cdf, ..) => "Cdf".into(),
            (View::Working, ..) => "Working".into(),
            (View::Surprisal, ..) => format!("Surprisal, {}", self.unit.name()),
            (View::LogDensity, true, _) => format!("Log mass, {}", self.unit.name()),
            (View::LogDensity, ..) => format!("Log density, {}", self.unit.name()),
            _ if all_discrete || shown.len() < 2 => "Mass".into(),
            (_, _, true) => "Mass and density".into(),
            _ => "Density".into(),
        };
        let stops =
            stops(self.sides.iter(), &figure.x, if all_discrete { MOST_ROWS.max(resolution) } else { resolution });
        let read = |at: f64, side: &Outline| Reading {
            ln_density: side.ln_heights(&figure.x, &[at], resolution)[0],
            binned: side.binned.is_some(),
            tails: side.dist.labels.is_none().then(|| side.dist.tails(at.into())),
        };
        let name = |at: f64| if p.dist.labels.is_some() { p.dist.name_of(at) } else { brief(at, 12) };
        Picture {
            codes: None,
            card: Vec::new(),
            title,
            strip: Some(self.sources(&figure.x, &figure.traces)),
            working: all_discrete.then(|| self.working(&figure.x, &stops)),
            readings: cursor.map(|at| (name(at), [read(at, p), read(at, q)])),
            figures: if view == View::Working { vec![Figure { traces: Vec::new(), ..figure }] } else { vec![figure] },
            stops,
            caption: (shown.len() < 2).then(|| "a density cannot be drawn beside labels".into()).or((self
                .ghost
                .is_some()
                && ghost.is_none())
            .then(|| "the ghost has other outcomes, and is not drawn".into())),
        }
    }
}
