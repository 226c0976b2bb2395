//! What the user has made, and the way back through it.

use std::collections::BTreeSet;

use super::Explore;
use crate::analysis::Varied;
use crate::dist::family;
use crate::info::Options;
use crate::lang::Spec;
use crate::tui::message::Effect;
use crate::tui::shell::Shell;

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub specs: [Spec; 2],
    pub options: Options,
    /// The locked outcomes of each side's table.
    pub locks: [BTreeSet<usize>; 2],
}

impl Document {
    /// Two gammas, whose measures are all finite and all move with the first key. A lone P is compared with itself.
    pub fn starting_with(specs: Vec<Spec>) -> Self {
        let gamma = |values: [f64; 2]| {
            family::find("gamma").map_or(Spec::List(values.into()), |gamma| Spec::Family(gamma, values.into()))
        };
        let p = specs.first().cloned();
        let specs = [p.clone().unwrap_or(gamma([4.0, 1.2])), specs.get(1).cloned().or(p).unwrap_or(gamma([3.0, 0.7]))];
        Self { specs, options: Options::default(), locks: Default::default() }
    }
}

/// A run is of steps of one number, upwards or downwards.
pub type History = crate::tui::history::History<Document, (Varied, bool)>;

impl History {
    /// Takes back the changes since the specs were last known to be good, leaving nothing to redo.
    pub fn retreat_to(&mut self, document: &mut Document, good: &[Spec; 2]) {
        match self.retreat(|earlier| earlier.specs == *good) {
            Some(earlier) => *document = earlier,
            None => document.specs = good.clone(),
        }
    }
}

impl Explore {
    /// Makes a change that can be undone, unless it plainly cannot be built. A slow build is checked by the worker.
    pub(super) fn change(&mut self, next: Document, run: Option<(Varied, bool)>, shell: &mut Shell) -> bool {
        let mut fresh = next.specs.iter().filter(|spec| !self.document.specs.contains(spec));
        if let Some(fault) = fresh.find_map(|spec| spec.built_at_once()?.err()) {
            shell.complain(fault.message);
            return false;
        }
        if next != self.document {
            self.history.record(std::mem::replace(&mut self.document, next), run);
            self.note_change();
        }
        true
    }

    pub(super) fn note_change(&mut self) {
        self.changed = self.asking.afresh();
        self.list_rows();
    }

    /// Undoes a change, or redoes one.
    pub(super) fn travel(&mut self, backwards: bool, shell: &mut Shell) {
        let same_shape = match self.history.travel(&mut self.document, backwards) {
            Ok(other) => other.specs.iter().zip(&self.document.specs).all(|(a, b)| a.title() == b.title()),
            Err(why) => return shell.tell(why),
        };
        self.note_change();
        if !same_shape {
            self.start_afresh();
        }
    }

    /// Replaces P, Q or both, once any file that they name has been read.
    pub(super) fn request(&mut self, specs: [Option<Spec>; 2], shell: &mut Shell) {
        if !specs.iter().flatten().any(Spec::reads_files) {
            return self.set(specs, shell);
        }
        shell.loading = Some(None);
        shell.effects.push(Effect::Load(specs.into()));
    }

    pub fn set(&mut self, specs: [Option<Spec>; 2], shell: &mut Shell) {
        let mut next = self.document.clone();
        // The selection goes to a new side that has something to turn.
        let chosen = (0..2)
            .filter(|&side| specs[side].is_some())
            .min_by_key(|&side| specs[side].iter().all(|spec| spec.knobs().is_empty()));
        for (side, spec) in specs.into_iter().enumerate().filter_map(|(side, spec)| Some((side, spec?))) {
            (next.specs[side], next.locks[side]) = (spec, BTreeSet::new());
        }
        if self.change(next, None, shell) {
            self.start_afresh();
            self.select_side(chosen.unwrap_or(0));
        }
    }

    /// Forgets the zoom and the cursor, which belonged to other distributions.
    pub(super) fn start_afresh(&mut self) {
        (self.plot.window, self.plot.cursor) = (None, None);
        self.refit();
    }
}
