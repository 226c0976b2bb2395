//! Pictures of how two distributions differ.

use super::frame::hull;
use super::{Scene, Settings, View, empty};
use crate::info::{Pair, witness};
use crate::numeric::decimal::brief;
use crate::report::{Axis, Figure, Picture, Role, Shape, Trace, shown};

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
        figure.traces.push(Trace::line(Role::Derived, "KS", widest.unwrap_or_default()));
        let mut pair = self.pair();
        Picture::of(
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
            Trace::line(Role::Guide, "", vec![(x.low, 0.0), (x.high, 0.0)]),
            Trace::line(Role::Derived, "", points),
        ];
        let figure = Figure::new(x, self.settings.y_axis((-reach, reach), false), traces);
        Picture::of("Witness of MMD", figure, format!("above 0 P outweighs Q nearby (h = {})", brief(h, 3)))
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
            Trace::line(Role::Guide, "", diagonal),
            Trace::line(Role::Derived, "", points),
            Trace::new(Role::P, Shape::Marks('●'), "quartiles", quartiles.into()),
        ];
        Picture::of("Q–Q", Figure::new(x, y, traces), "Q's quantile (up) against P's; straight if alike".to_string())
    }
}
