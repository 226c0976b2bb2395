//! The exponential-family view: the log-partition along one natural parameter, with its tangent.

use super::keys::{CURVATURE, ETA, SLOPE};
use super::plane::{Place, around};
use super::{MOST_LISTED, Stage, tile};
use crate::analysis::desk::{Spread, Tile};
use crate::analysis::multi::keys::ENTROPY;
use crate::analysis::solved::LOG_PARTITION;
use crate::dist::multi::Multi;
use crate::numeric::Noisy;
use crate::report::{Axis, Entry, Role, Row, Trace};

/// How far the picture runs to each side, in units of one over the statistic's standard deviation.
const REACH: f64 = 2.0;

impl Stage<'_> {
    pub(super) fn natural(&self) -> Spread {
        let (law, (family, _)) = (&self.p.law, self.p.law.arguments());
        let form = match law.natural_form() {
            Ok(form) => form.tidied(),
            Err(why) => {
                let text =
                    Tile::Text("Exponential family".into(), why.reason().map(String::from).into_iter().collect());
                return Spread { upper: vec![text], ..Spread::default() };
            }
        };
        let chosen = self.case.statistic(form.natural.len());
        let (here, reach) =
            ((form.natural[chosen], form.log_partition.value), REACH / (form.fisher)(chosen, chosen).sqrt());
        let height = |eta: f64| {
            let mut natural = form.natural.clone();
            natural[chosen] = eta;
            let ln_norm = |member: Multi| Some(member.natural_form().ok()?.log_partition.value);
            (eta, family.exponential(&natural, false).ok().and_then(ln_norm).unwrap_or(f64::NAN))
        };
        let tangent = |eta: f64| (eta, here.1 + form.moments[chosen] * (eta - here.0));
        let grid = Axis::new((here.0 - reach, here.0 + reach), false).grid(81);
        let straight: Vec<Place> = grid.iter().copied().map(tangent).collect();
        let mut figure = around(&[straight.as_slice(), &[(here.0, here.1 + REACH * REACH)]].concat(), 1.05);
        figure.traces = vec![
            Trace::line(Role::Q, "tangent", straight),
            Trace::line(Role::P, "A", grid.into_iter().map(height).collect()),
            Trace::mark(Role::Derived, '●', here),
        ];
        let entries = |at: usize| -> Vec<Entry> {
            let values = [(&ETA, form.natural[at]), (&SLOPE, form.moments[at]), (&CURVATURE, (form.fisher)(at, at))];
            values
                .map(|(about, value)| Entry::new(about, Noisy::new(value).widened(value * form.doubt).estimate()))
                .into()
        };
        let rows = form.statistics.iter().enumerate().take(MOST_LISTED).map(|(at, name)| Row::new(name, entries(at)));
        let whole = [
            Entry::new(&LOG_PARTITION, form.log_partition.logarithm()),
            Entry::new(&ENTROPY, law.law().entropy().logarithm()),
        ];
        let caption = "the slope is E[T]; the gap is a KL, in nats".to_string();
        Spread {
            upper: vec![tile(format!("A(η) along {}", form.statistics[chosen]), figure, caption)],
            lower: vec![Tile::Rows(format!("T(x), with h(x) = {}", form.base), rows.collect())],
            measures: entries(chosen).into_iter().chain(whole).collect(),
            ..Spread::default()
        }
    }
}
