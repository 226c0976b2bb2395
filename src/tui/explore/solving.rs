//! Moving Q to the closest member, and changing the coordinates that a side is edited in.

use super::Explore;
use crate::analysis::explore::Described;
use crate::data::Kind;
use crate::dist::family::{self, Partial};
use crate::info::OF_A_PAIR;
use crate::lang::{Chart, Manifold, Spec, Subject, Task};
use crate::tui::shell::Shell;

impl Explore {
    /// What a side built to, if that is up to date.
    fn subject(&self, side: usize) -> Option<&Subject> {
        let known = self.shown.described.as_ref()?;
        (known.specs[side] == self.document.specs[side]).then(|| &known.subjects[side])
    }

    pub(super) fn approach(&mut self, partial: Option<Partial>, shell: &mut Shell) {
        let own = [Some(&self.document.specs[1]), self.subject(1).and_then(|q| q.member.as_ref())];
        let own = own
            .into_iter()
            .find_map(|spec| if let Some(Spec::Family(family, _)) = spec { Some(*family) } else { None });
        let is_discrete = self.subject(0).is_some_and(|p| p.kind() == Kind::Discrete);
        let Some(partial) =
            partial.or(own.or(family::find(if is_discrete { "poisson" } else { "normal" })).map(Partial::of))
        else {
            return;
        };
        let is_divergence = self.selected.side.is_none() && self.selected.about.key != "bandwidth";
        let key = if is_divergence { self.selected.about.key } else { OF_A_PAIR[0].about.key };
        let mut next = self.document.clone();
        next.specs[1] = Task::closest(partial, key, &next.options).about([next.specs[0].clone()]);
        next.locks[1].clear();
        self.sought = Some(next.specs[1].clone());
        self.change(next, None, shell);
    }

    /// Puts the member that a search found in the search's place, so that it can be turned like any other.
    pub(super) fn adopt(&mut self, described: &Described, shell: &mut Shell) {
        let Some(search) =
            self.sought.take_if(|sought| described.specs[1] == *sought && described.specs == self.document.specs)
        else {
            return;
        };
        if let Some(member) = described.subjects[1].member.clone() {
            shell.tell(format!("Q is the {}: {member:.4}", search.title()));
            self.document.specs[1] = member;
            self.note_change();
        }
    }

    pub(super) fn rechart(&mut self, wanted: Option<Option<Chart>>, shell: &mut Shell) {
        let (side, mut next) = (self.side(), self.document.clone());
        let present = match &next.specs[side] {
            Spec::Task(task, _) if let Task::Charted(manifold, chart, values) = &**task => {
                Some((*chart, manifold.member(*chart, values)))
            }
            _ => None,
        };
        let chart = wanted.unwrap_or(match present {
            None => Some(Chart::Natural),
            Some((Chart::Natural, _)) => Some(Chart::Moments),
            Some(_) => None,
        });

        let Some(subject) = self.subject(side).cloned().or_else(|| next.specs[side].built_at_once()?.ok()) else {
            return shell.complain("this side is still being computed");
        };
        let spec = match (chart, present) {
            (Some(chart), _) => Manifold::of(&subject).map(|(manifold, place)| manifold.charted(chart, &place)),
            (None, Some((_, member))) => member.map(|member| member.tidied()),
            (None, None) => return,
        };
        match spec {
            Ok(spec) if spec.knobs().iter().any(|knob| !knob.value.is_finite()) => {
                shell.complain("it lies on the edge of its family, where η is not finite")
            }
            Ok(spec) => {
                (next.specs[side], next.locks[side]) = (spec, Default::default());
                self.change(next, None, shell);
                self.select_side(side);
            }
            Err(why) => shell.complain(why.message),
        }
    }
}
