//! The plot's view, zoom and cursor.

use super::Explore;
use super::edit::Control;
use crate::analysis::plot::View;
use crate::numeric::decimal::{round_step, rounded};
use crate::report::Axis;

/// How many steps take the cursor across the plot, about.
const CURSOR_STEPS: f64 = 50.0;

impl Explore {
    /// The x axis, as it will be once the newest zoom has been drawn.
    pub(super) fn x_axis(&self) -> Option<Axis> {
        let axis = &self.shown.picture.1.figures.first()?.x;
        let (low, high) = self.plot.window.filter(|window| !axis.log || window.0 > 0.0).unwrap_or(axis.range());
        Some(Axis { low, high, ..axis.clone() })
    }

    /// Whether the plot shows P and Q themselves, and so can show a third distribution.
    pub fn shows_curves(&self) -> bool {
        matches!(self.plot.view, View::Density | View::Cdf | View::LogDensity | View::Surprisal)
    }

    pub(super) fn show(&mut self, view: View) {
        let shares_x = |view: View| {
            !matches!(
                view,
                View::Sweep | View::Means | View::Transform | View::Family | View::Partition | View::Matching
            )
        };
        if !shares_x(view) || !shares_x(self.plot.view) {
            self.start_afresh();
        }
        self.plot.view = view;
        self.refit();
        self.list_rows();
        if view == View::Means {
            self.select_control(Control::MeanCount);
        }
    }

    /// Shows the part of the axis between two shares of it, unless that is past what can be drawn.
    pub(super) fn look_at(&mut self, axis: &Axis, from: f64, to: f64) {
        self.plot.window = axis.part(from, to).or(self.plot.window);
    }

    /// Zooms about a share of the axis, or else about the cursor or the middle.
    pub(super) fn magnify(&mut self, factor: f64, about: Option<f64>) {
        let Some(axis) = self.x_axis() else { return };
        let centre = about.or(self.plot.cursor.map(|x| axis.share_of(x))).unwrap_or(0.5).clamp(0.0, 1.0);
        self.look_at(&axis, centre - centre * factor, centre + (1.0 - centre) * factor);
    }

    pub(super) fn pan(&mut self, share: f64) {
        if let Some(axis) = self.x_axis() {
            self.look_at(&axis, share, 1.0 + share);
        }
    }

    /// Puts the cursor at the outcome or the round number nearest to a share of the axis.
    pub(super) fn point_at(&mut self, share: f64) {
        let Some(axis) = self.x_axis() else { return };
        let (x, step) = (axis.at(share), Self::cursor_step(&axis, axis.at(share)));
        let nearest = self.shown.picture.1.stops.iter().copied().min_by(|a, b| (a - x).abs().total_cmp(&(b - x).abs()));
        self.place_cursor(
            nearest.filter(|_| self.steps_by_outcome()).unwrap_or(rounded((x / step).round() * step, 15)),
        );
    }

    fn steps_by_outcome(&self) -> bool {
        self.shown.picture.1.working.is_some() && !self.shown.picture.1.stops.is_empty()
    }

    fn cursor_step(axis: &Axis, x: f64) -> f64 {
        round_step(axis.at(axis.share_of(x) + 1.4 / CURSOR_STEPS) - x).max(if axis.whole {
            1.0
        } else {
            f64::MIN_POSITIVE
        })
    }

    /// Moves the cursor by so many steps. Its first move only brings it out.
    pub(super) fn move_cursor(&mut self, steps: isize) {
        let Some((axis, x)) = self.x_axis().zip(self.plot.cursor) else {
            return self.point_at(if self.plot.view == View::Working { 0.0 } else { 0.4 });
        };
        let (stops, steps) = (&self.shown.picture.1.stops, steps.clamp(-100, 100));
        if !self.steps_by_outcome() {
            let step = Self::cursor_step(&axis, x);
            let next = rounded(((x / step).round() + steps as f64) * step, 15);
            return self.place_cursor(if axis.log && next <= 0.0 { x / 2.0 } else { next });
        }
        let place = stops.partition_point(|&stop| stop < x).saturating_add_signed(steps).min(stops.len() - 1);
        let (low, high) = crate::analysis::plot::hull(
            self.shown.described.iter().flat_map(|known| &known.subjects).map(|side| side.dist().range()),
        );
        match stops[place] {
            next if next == x && if steps > 0 { x < high } else { x > low } => self.pan(0.3 * steps.signum() as f64),
            next => self.place_cursor(next),
        }
    }

    /// Puts the cursor at a place, and pans if that is out of view.
    pub(super) fn place_cursor(&mut self, x: f64) {
        let Some(share) = self.x_axis().map(|axis| axis.share_of(x)).filter(|share| share.is_finite()) else { return };
        self.plot.cursor = Some(x);
        if !(0.0..=1.0).contains(&share) {
            self.pan(share - share.clamp(0.1, 0.9));
        }
    }
}
