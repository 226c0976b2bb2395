//! Adding, renaming, locking and removing the outcomes of a table.

use super::Explore;
use super::edit::Control;
use crate::analysis::Varied;
use crate::data::printable;
use crate::lang::{self, Outcome, Spec, set_share};
use crate::numeric::Tails;
use crate::tui::action::{Action, Move};
use crate::tui::overlay::{Overlay, Purpose};
use crate::tui::shell::Shell;

/// The most outcomes that a distribution is turned into bars for.
const MOST_BARS: usize = 2000;

impl Explore {
    /// The side and the place of the selected outcome, if the selection is in a table.
    pub(super) fn outcome(&self) -> Option<(usize, usize)> {
        let Varied::Knob(side, index) = self.varied()? else { return None };
        self.document.specs[side].weights().map(|_| (side, index))
    }

    pub(super) fn ask_name(&mut self, renaming: bool, shell: &mut Shell) {
        let Some((side, index)) = self.outcome() else { return };
        let outcomes = self.document.specs[side].outcomes();
        let following = match outcomes.last() {
            Some(Outcome::Number(last)) => Outcome::Number(last + 1.0).name(),
            _ => String::new(),
        };
        let purpose = Purpose::Outcome(side, renaming.then_some(index));
        let hint = format!("now {}; a number or a label", printable(&outcomes[index].name()));
        shell.overlay = Some(match renaming {
            true => Overlay::prompt(purpose, "new name: ", "", &hint),
            false => Overlay::prompt(purpose, "new outcome: ", &following, "a number or a label"),
        });
    }

    /// Renames an outcome, or adds one with an even share.
    pub fn name_outcome(&mut self, side: usize, index: Option<usize>, name: &str, shell: &mut Shell) {
        let mut next = self.document.clone();
        let Some(mut weights) = next.specs[side].weights().map(<[f64]>::to_vec) else { return };
        let mut outcomes = next.specs[side].outcomes();
        let number = lang::number(name).ok().filter(|x| x.is_finite() && !name.starts_with(char::is_alphabetic));
        let outcome = number.map_or_else(|| Outcome::Label(name.into()), Outcome::Number);
        if outcomes.iter().enumerate().any(|(other, known)| known.name() == outcome.name() && Some(other) != index) {
            return shell.complain(format!("there is already an outcome called {}", outcome.name()));
        }
        match index {
            Some(index) => outcomes[index] = outcome,
            None => {
                outcomes.push(outcome);
                weights.push(0.0);
                set_share(&mut weights, outcomes.len() - 1, 1.0 / outcomes.len() as f64, |other| {
                    next.locks[side].contains(&other)
                });
            }
        }
        let place = index.unwrap_or(outcomes.len() - 1);
        next.specs[side] = Spec::table(outcomes, weights);
        self.change(next, None, shell);
        self.select_control(Control::Varied(Varied::Knob(side, place)));
        self.refit();
    }

    pub(super) fn lock_outcome(&mut self, shell: &mut Shell) {
        let Some((side, index)) = self.outcome() else { return };
        let mut next = self.document.clone();
        if !next.locks[side].remove(&index) {
            next.locks[side].insert(index);
        }
        self.change(next, None, shell);
    }

    pub(super) fn remove_outcome(&mut self, shell: &mut Shell) {
        let Some((side, index)) = self.outcome() else { return };
        let mut next = self.document.clone();
        let (mut outcomes, mut weights) =
            (next.specs[side].outcomes(), next.specs[side].weights().unwrap_or_default().to_vec());
        if outcomes.len() == 1 {
            return shell.complain("a table needs at least one outcome");
        }
        let locks = std::mem::take(&mut next.locks[side]);
        set_share(&mut weights, index, 0.0, |other| locks.contains(&other));
        if weights.remove(index) > 0.0 {
            return shell.complain("every other outcome is locked, so its share has nowhere to go");
        }
        outcomes.remove(index);
        next.locks[side] =
            locks.iter().filter(|&&other| other != index).map(|&other| other - usize::from(other > index)).collect();
        next.specs[side] = Spec::table(outcomes, weights);
        self.change(next, None, shell);
        self.refit();
    }

    /// Replaces a discrete distribution by the table of its masses, less a faint endless tail.
    pub(super) fn make_table(&mut self, shell: &mut Shell) {
        let side = self.side();
        let Some(dist) = self.shown.described.as_ref().map(|known| known.subjects[side].dist().clone()) else { return };
        let Some(discrete) = dist.discrete() else {
            return shell.complain("only a discrete distribution is a table; try round(…)");
        };
        let [low, high] = match discrete.list(MOST_BARS) {
            Some(_) => [f64::NEG_INFINITY, f64::INFINITY],
            None => [Tails::from_below(1e-6), Tails::from_above(1e-6)].map(|level| discrete.quantile(level)),
        };
        if discrete.count_within(low, high) > MOST_BARS as f64 {
            return shell.complain("it has too many outcomes to edit as bars; truncate(…) it first");
        }

        let (outcomes, weights) =
            discrete.list_within(low, high).entries().map(|(x, mass)| (Outcome::of(&dist, x), mass.get())).unzip();
        shell.queued.push(Action::Explore(Move::Set(side, Spec::table(outcomes, weights))));
    }
}
