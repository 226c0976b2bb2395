//! The Gaussian shell: where the draws of a standard normal lie in many dimensions.

use std::f64::consts::{PI, TAU};

use rand::RngExt;

use super::keys::{DRAWN_RADIUS, IN_SHELL, RADIUS_MEAN, RADIUS_SD, ROOT, SQUARE_MEAN, SQUARE_VARIANCE};
use super::plane::{Axes, circle, curves, dots, peak, polar};
use super::{Setting, Stage, tile};
use crate::analysis::desk::Spread;
use crate::dist::{Invalid, block_rng, family};
use crate::lang::{NoFiles, Spec};
use crate::numeric::decimal::{brief, grouped};
use crate::numeric::special::{gamma_tails, log_remainder, stirling_remainder};
use crate::numeric::{Estimate, Real};
use crate::report::{Axis, Entry, Role, Shape, Trace};

/// How far from √D the density is drawn.
const REACH: f64 = 3.0;
/// The width of a bar of the histogram.
const BAR: f64 = 0.25;

impl Stage<'_> {
    pub(super) fn shell(&self) -> Result<Spread, Invalid> {
        let (size, seed) = (self.case[Setting::Dimension], self.case[Setting::Seed] as u64);
        let square = Spec::Family(family::find("chisquared").ok_or(Invalid::new("there is no χ²"))?, vec![size]);
        let (law, root) = (square.build(&NoFiles, self.context.budget)?, size.sqrt());
        let radii: Vec<f64> =
            law.dist().draws(seed).take(self.case[Setting::Draws] as usize).map(|own| own.get().sqrt()).collect();
        // A draw's bearing in its first two coordinates is uniform, and independent of its distance.
        let mut rng = block_rng(seed, u64::MAX);
        let mut bearing =
            || if size == 1.0 { PI * f64::from(rng.random_range(0..2)) } else { rng.random_range(0.0..TAU) };
        let mut ring = self.frame(&circle(root + 1.5), 1.05, Axes::Round);
        let draws = dots("draws", radii.iter().map(|&radius| polar(radius, bearing())).collect());
        let edge = if size < 50.0 { circle(root) } else { Vec::new() };
        ring.traces = vec![
            Trace::line(Role::Derived, if edge.is_empty() { "" } else { "√D" }, edge),
            draws,
            Trace::mark(Role::P, '+', (0.0, 0.0)),
        ];

        let axis = Axis::new(((root - REACH).max(0.0), root + REACH), false);
        let height = |r: f64| (r, 2.0 * r * law.dist().ln_density((r * r).into()).exp().get());
        let density: Vec<_> = axis.grid(121).into_iter().map(|r| height(r.max(1e-9))).collect();
        let bar = |low: f64| {
            let inside = radii.iter().filter(|&&radius| (low..low + BAR).contains(&radius)).count();
            (low, inside as f64 / radii.len().max(1) as f64 / BAR)
        };
        let bars = (0..=(2.0 * REACH / BAR) as u32).map(|index| bar(axis.low + f64::from(index) * BAR)).collect();
        let upright = Trace::line(Role::Derived, "√D", vec![(root, 0.0), (root, peak(&density))]);
        let traces = vec![Trace::new(Role::Draws, Shape::Shade, "", bars), upright, Trace::line(Role::P, "", density)];

        let ln_share = stirling_remainder((size + 1.0) / 2.0)
            - stirling_remainder(size / 2.0)
            - size / 2.0 * log_remainder(1.0 / size);
        let sd = (-size * (2.0 * ln_share).exp_m1()).sqrt();
        let [inner, outer] = [0.81, 1.21].map(|share| gamma_tails(size / 2.0, (share * size / 2.0).into()));
        let mut measures = vec![
            Entry::exact(&ROOT, root),
            Entry::exact(&RADIUS_MEAN, root * ln_share.exp()),
            Entry::exact(&RADIUS_SD, sd),
            Entry::exact(&SQUARE_MEAN, size),
            Entry::exact(&SQUARE_VARIANCE, 2.0 * size),
            Entry::exact(&IN_SHELL, outer.minus(inner).get()),
        ];
        let count = radii.len() as f64;
        let drawn =
            || Entry::new(&DRAWN_RADIUS, Estimate::statistical(radii.iter().sum::<f64>() / count, sd / count.sqrt()));
        measures.extend((count > 0.0).then(drawn));
        let caption = format!("each at its true distance, about {} from +", brief(root, 3));
        Ok(Spread {
            upper: vec![tile(format!("Draws in D = {}", grouped(size as u64)), ring, caption)],
            lower: vec![tile("Distance from the centre", curves(axis, traces), None)],
            measures,
            results: vec![
                ("the radius".into(), Spec::Power(square.clone().into(), 0.5)),
                ("its square".into(), square),
            ],
            ..Spread::default()
        })
    }
}
