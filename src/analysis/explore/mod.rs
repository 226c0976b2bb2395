//! Everything that the first screen shows, answered a piece at a time, the most urgent first.

mod draws;

use std::sync::Arc;

pub use draws::{Drawing, Progress, Running};

use super::plot::{self, Outline, Scene, Settings, View};
use super::{Comparing, Keyed, Measuring, Setup, Sweep, Target, Varied};
use crate::data::{Kind, Sources};
use crate::dist::Invalid;
use crate::info::{About, Options, Unit};
use crate::lang::{Spec, Subject};
use crate::numeric::{Budget, Point};
use crate::report::{Entry, Picture};

/// How many values a sweep takes on screen.
const SWEEP_STEPS: usize = 41;
/// Draws that cost less than this many plain densities are made before the picture, and others after a first one.
const QUICK_DRAWS: usize = 100_000;

/// The state of the first screen, as far as any number depends on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// P and Q.
    pub specs: [Spec; 2],
    /// The settings of the measures.
    pub options: Options,
    /// The unit of the picture.
    pub unit: Unit,
    /// How the plot is set up.
    pub plot: Settings,
    /// A third distribution, drawn faintly.
    pub ghost: Option<Spec>,
    /// Which draws are wanted.
    pub drawing: Drawing,
    /// The selected measure.
    pub selected: Target,
    /// The selected number, for a sweep.
    pub varied: Option<Varied>,
    /// The rows in view, of the measures of one distribution and of the pair. They are computed first.
    pub in_view: [std::ops::Range<usize>; 2],
}

/// What P and Q turned out to be.
#[derive(Clone)]
pub struct Described {
    /// What they were asked for as.
    pub specs: [Spec; 2],
    /// What they built to.
    pub subjects: [Subject; 2],
    /// The rows of measures: of one distribution, and of the pair.
    pub rows: [Vec<&'static About>; 2],
}

/// A piece of the answer.
#[derive(Clone)]
pub enum Answer {
    /// P or Q cannot be built, and why. Nothing follows.
    Refused(String),
    /// They were built.
    Described(Box<Described>),
    /// The plot. A better one may follow.
    Picture(Box<Picture>),
    /// One measure.
    Cell(Target, Entry),
    /// The draws' progress.
    Progress(Progress),
    /// All that is in view has been answered.
    Settled,
    /// So has all the rest.
    Whole,
    /// This ghost cannot be built, and why.
    NoGhost(Box<Spec>, String),
}

/// The source and the settings of some draws, the draws, and their progress once that is known.
type Drawn = (Spec, Drawing, Arc<[Point]>, Option<Progress>);

/// Answers requests, and keeps what the next one is likely to share with the last.
#[derive(Default)]
pub struct Answerer {
    built: Vec<(Spec, Subject)>,
    ghost: Option<(Spec, Subject)>,
    draws: Option<Drawn>,
    sweep: Option<(String, Sweep)>,
    /// The request that the cells belong to, and the cells.
    cells: Option<(Request, Vec<(Target, Entry)>)>,
}

impl Answerer {
    /// Answers a request piece by piece. It stops early if the budget is cancelled, and never gives a piece cut short.
    pub fn answer(&mut self, request: &Request, sources: &dyn Sources, budget: &Budget, emit: &mut dyn FnMut(Answer)) {
        let mut emit = |answer| (!budget.is_cancelled()).then(|| emit(answer));
        let subjects = match self.build(&request.specs, sources, budget) {
            Ok(subjects) => subjects,
            Err(fault) => return emit(Answer::Refused(fault.message)).unwrap_or_default(),
        };
        let ([p, q], options) = (&subjects, &request.options);
        let mut sides =
            [(p, q), (q, p)].map(|(own, other)| Measuring::new(own, own.kind_beside(other), options, budget));
        let mut pair = Comparing::new(p, q, options, budget);
        let usual = sides.each_ref().map(|side| side.usual());
        let is_number = |about: &&About| {
            let is_solved = super::solved::ALL.contains(about)
                && !["log_partition", "log_evidence", "information_gained"].contains(&about.key);
            !is_solved && !["parameters", "probabilities", "percentiles"].contains(&about.key)
        };
        let mut of_one: Vec<_> = sides[0]
            .all()
            .into_iter()
            .filter(|about| usual.iter().any(|own| own.contains(about)))
            .filter(is_number)
            .collect();
        of_one.sort_by_key(|about| ["n", "missing", "distinct"].contains(&about.key));
        let rows = [of_one, pair.usual()];
        emit(Answer::Described(
            Described { specs: request.specs.clone(), subjects: subjects.clone(), rows: rows.clone() }.into(),
        ));
        let mut cells = self.kept_cells(request);
        for (target, entry) in &cells {
            emit(Answer::Cell(*target, entry.clone()));
        }
        let mut compute = |urgent: bool, emit: &mut dyn FnMut(Answer) -> Option<()>| {
            let of_rows = |list: usize| {
                rows[list]
                    .iter()
                    .enumerate()
                    .filter(move |(row, _)| request.in_view[list].contains(row) == urgent)
                    .map(|(_, about)| *about)
            };
            let of_sides = of_rows(0).flat_map(|about| [0, 1].map(|side| Target { about, side: Some(side) }));
            let targets = [request.selected]
                .into_iter()
                .chain(of_rows(1).map(|about| Target { about, side: None }))
                .chain(of_sides);
            for target in targets {
                if cells.iter().all(|(known, _)| *known != target) {
                    let entry =
                        target.side.map_or_else(|| pair.entry(target.about), |side| sides[side].entry(target.about));
                    if let Some(entry) = entry {
                        emit(Answer::Cell(target, entry.clone()))?;
                        cells.push((target, entry));
                    }
                }
            }
            Some(())
        };
        let setup = Setup { specs: &request.specs, subjects: &subjects, options, sources, budget };
        let _cancelled = (|| {
            self.pictures(request, &setup, &mut emit)?;
            compute(true, &mut emit)?;
            emit(Answer::Progress(self.progress(request, &setup)?))?;
            emit(Answer::Settled)?;
            compute(false, &mut emit)?;
            emit(Answer::Whole)
        })();
        self.cells = Some((request.clone(), cells));
    }

    fn build(&mut self, specs: &[Spec; 2], sources: &dyn Sources, budget: &Budget) -> Result<[Subject; 2], Invalid> {
        let mut build = |spec: &Spec| {
            let known = self.built.iter().position(|(known, _)| known == spec).map(|index| self.built.remove(index).1);
            let subject = known.map_or_else(|| spec.build(sources, budget), Ok)?;
            self.built.insert(0, (spec.clone(), subject.clone()));
            self.built.truncate(3);
            Ok::<_, Invalid>(subject)
        };
        Ok([build(&specs[0])?, build(&specs[1])?])
    }

    /// The cells of the last request that this one leaves as they were.
    fn kept_cells(&mut self, request: &Request) -> Vec<(Target, Entry)> {
        let Some((last, mut cells)) = self.cells.take().filter(|(last, _)| last.options == request.options) else {
            return Vec::new();
        };
        let same = [0, 1].map(|side| last.specs[side] == request.specs[side]);
        // A column takes its kind from the other side, so only a new family there can change its measures.
        let alike = [1, 0].map(|other| {
            same[other]
                || last.specs[other].title() == request.specs[other].title() && last.specs[other].parts().is_empty()
        });
        cells.retain(|(target, _)| target.side.map_or(same == [true; 2], |side| same[side] && alike[side]));
        cells
    }

    /// The draws, unless they are not yet made and `quickly` rules that out.
    fn draws(&mut self, request: &Request, outline: &Outline, quickly: bool, budget: &Budget) -> Option<Arc<[Point]>> {
        let (spec, drawing, dist) = (&request.specs[request.drawing.side], request.drawing, &outline.dist);
        // Labels are numbered over both sides, so their draws are not kept.
        if dist.labels.is_some()
            || self.draws.as_ref().is_none_or(|(known, kept, ..)| known != spec || *kept != drawing)
        {
            let cost = drawing.count * if dist.draws_directly() { dist.cost() } else { 10 * dist.cdf_cost() };
            (!quickly || cost <= QUICK_DRAWS).then_some(())?;
            let draws = dist.draws(drawing.seed).take(drawing.count).take_while(|_| !budget.is_cancelled()).collect();
            self.draws = (!budget.is_cancelled()).then(|| (spec.clone(), drawing, draws, None));
        }
        self.draws.as_ref().map(|(_, _, draws, _)| draws.clone())
    }

    fn pictures(&mut self, request: &Request, setup: &Setup, emit: &mut dyn FnMut(Answer) -> Option<()>) -> Option<()> {
        let sides = Outline::pair(&setup.subjects[0], &setup.subjects[1]);
        let source = &sides[request.drawing.side];
        if request.plot.view == View::Sweep {
            emit(Answer::Picture(self.sweep(request, setup)?.into()))?;
            return self.draws(request, source, false, setup.budget).map(drop);
        }
        let is_mapped =
            |side: &usize| matches!(request.specs[*side], Spec::Affine(..) | Spec::Apply(..) | Spec::Power(..));
        let mapped = [request.drawing.side, 1 - request.drawing.side]
            .into_iter()
            .filter(|_| request.plot.view == View::Transform)
            .find(is_mapped);
        let inner = mapped
            .and_then(|side| Some((side, request.specs[side].parts()[0].build(setup.sources, setup.budget).ok()?)));
        self.ghost.take_if(|(known, _)| request.ghost.as_ref() != Some(known));
        if let Some(spec) = request.ghost.as_ref().filter(|_| self.ghost.is_none()) {
            match spec.build(setup.sources, setup.budget) {
                Ok(subject) => self.ghost = (!setup.budget.is_cancelled()).then(|| (spec.clone(), subject)),
                Err(fault) => emit(Answer::NoGhost(spec.clone().into(), fault.message))?,
            }
        }
        let ghost = self.ghost.as_ref().map(|(_, subject)| Outline::of(subject, subject.kind()));
        let mut show = |draws: &[Point]| {
            let Request { specs, options, unit, plot, drawing, selected, .. } = request;
            let scene = Scene {
                specs,
                subjects: setup.subjects,
                sides: sides.clone(),
                source: drawing.side,
                draws,
                seed: drawing.seed,
                selected: *selected,
                options,
                unit: *unit,
                settings: plot,
                inner: inner.clone(),
                ghost: ghost.clone(),
                budget: setup.budget,
            };
            emit(Answer::Picture(scene.picture().into()))
        };
        let draws = self
            .draws(request, source, true, setup.budget)
            .or_else(|| show(&[]).and_then(|()| self.draws(request, source, false, setup.budget)))?;
        show(&draws)
    }

    fn progress(&mut self, request: &Request, setup: &Setup) -> Option<Progress> {
        let (side, subjects) = (request.drawing.side, setup.subjects);
        let (.., draws, progress) = self.draws.as_mut()?;
        let has_entropy =
            subjects[side].data.is_none() || subjects[side].kind_beside(&subjects[1 - side]) == Kind::Discrete;
        let fresh =
            || Progress::of(&Outline::pair(&subjects[0], &subjects[1])[side].dist, draws, has_entropy, setup.budget);
        let kept = progress.take().filter(|kept| kept.rows.iter().any(|row| row.about.key == "entropy") == has_entropy);
        *progress = Some(kept.unwrap_or_else(fresh)).filter(|_| !setup.budget.is_cancelled());
        progress.clone()
    }

    /// Turning the swept number moves only the marker, so the curve is kept until something else changes.
    fn sweep(&mut self, request: &Request, setup: &Setup) -> Option<Picture> {
        let Some((varied, knob)) =
            request.varied.and_then(|varied| Some((varied, varied.knob(&request.specs, &request.options, 1.0)?)))
        else {
            return Some(plot::empty(
                "Sweep",
                "Select a number in the Edit pane, and a measure in the Measures or Compare pane.",
            ));
        };
        let range = request.plot.window.unwrap_or_else(|| knob.range());
        let (mut specs, mut options) = (request.specs.clone(), request.options.clone());
        varied.set(&mut options, range.0);
        if let Varied::Knob(side, index) = varied {
            specs[side] = specs[side].turned(index, range.0);
        }
        let question =
            format!("{:.12} {:.12} {options:?} {:?} {varied:?} {range:?}", specs[0], specs[1], request.selected);
        if self.sweep.as_ref().is_none_or(|(known, _)| *known != question) {
            self.sweep = Some((question, setup.sweep(request.selected, varied, Some(range), SWEEP_STEPS)?));
        }
        let here = setup.at(request.selected, varied, knob.value);
        Some(plot::sweep_picture(&self.sweep.as_ref()?.1, (knob.value, &here), request.unit, &request.plot))
    }
}
