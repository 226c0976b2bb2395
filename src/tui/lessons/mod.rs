//! Playing a lesson over the live screens, and the screen that lists them.

mod catalogue;
mod handout;
mod panel;
mod rehearsal;

use std::sync::Arc;

pub use catalogue::Catalogue;
use ratatui::layout::Rect;
pub use rehearsal::{Rehearsal, Rehearsed};

use super::argument::written;
use super::exhibit::read;
use super::model::Model;
use super::player::Cue;
use super::screen::Tab;
use super::session::{Done, Errand, send};
use crate::info::Unit;
use crate::lesson::{BUILT_IN, Challenge};
use crate::numeric::decimal::shortest;
use crate::report::shown;

/// What is asked of a lesson.
#[derive(Clone, Debug, PartialEq)]
pub enum Turn {
    /// Plays the one with this name or path.
    Start(String),
    /// Goes on or back by a page, or to the top of this one.
    Page(isize),
    /// Goes to a step, and to a stage within it.
    Step(usize, usize),
    End,
    /// Adds the screen to a file, or to that of the lesson, as a step with this title.
    Append(Option<String>, String),
}

/// A lesson under way.
pub struct Presenter {
    lesson: Arc<Rehearsed>,
    scene: usize,
    /// Which part of a narration that is too long for its panel is in view.
    page: usize,
    /// The terminal that the panel was fitted to, and how many lines of narration it has there.
    area: Rect,
    rows: usize,
    /// The lines that bring back the work from before the lesson.
    before: Vec<String>,
}

impl Presenter {
    /// Whether the next page is the answer to this one.
    pub fn is_asking(&self) -> bool {
        !self.scene().hidden.is_empty()
    }

    fn scene(&self) -> &rehearsal::Scene {
        &self.lesson.scenes[self.scene]
    }

    /// The lines that bring back the work from before the lesson, and then the lesson at its place.
    pub fn script(&self) -> Vec<String> {
        let (step, stage) = self.scene().stage.place;
        let own = [format!("lesson {}", written(&self.lesson.source)), format!("step {}, {}", step + 1, stage + 1)];
        [&self.before[..], &own].concat()
    }
}

/// How a challenge stands.
struct Verdict {
    /// What is asked, in words.
    goal: String,
    /// The present values.
    now: String,
    is_met: bool,
}

fn verdict(model: &Model, challenge: &Challenge, unit: Unit) -> Result<Verdict, String> {
    let (mut goals, mut values, mut is_met) = (Vec::new(), Vec::new(), true);
    for (index, bound) in challenge.0.iter().enumerate() {
        let reading = read(model.screen(), &bound.name, bound.unit.unwrap_or(unit))?;
        let unit = if bound.limit == 1.0 { reading.unit.trim_end_matches('s') } else { &reading.unit };
        let limit = format!("{} {} {}", bound.sense(), shortest(bound.limit), unit);
        let is_repeated = index > 0 && challenge.0[index - 1].name == bound.name;
        goals.push(if is_repeated { limit } else { format!("{} {limit}", reading.label) }.trim_end().to_owned());
        values.extend((!is_repeated).then(|| shown(&reading.estimate, 4).replace("≈ ", "")));
        is_met &= bound.holds(&reading.estimate);
    }
    Ok(Verdict { goal: goals.join(" and "), now: values.join(", "), is_met })
}

impl Model {
    /// Whether the present step's challenge is met, if it has one and its numbers are in view.
    pub fn is_challenge_met(&self) -> Option<bool> {
        self.verdict().map(|verdict| verdict.is_met)
    }

    /// The step in view, and the stage within it, both from 1.
    pub fn lesson_place(&self) -> Option<(usize, usize)> {
        self.presenter.as_ref().map(|own| own.scene().stage.place).map(|(step, stage)| (step + 1, stage + 1))
    }

    /// Whether the screen is no longer as the present step left it.
    pub fn is_off_script(&self) -> bool {
        let differs = |scene: &rehearsal::Scene| {
            (scene.tab, scene.unit) != (self.tab, self.shell.unit) || scene.outcome != self.screen().script()
        };
        !self.player.is_busy() && self.animations.is_empty() && self.presenter.iter().any(|own| differs(own.scene()))
    }

    fn verdict(&self) -> Option<Verdict> {
        let scene = self.presenter.as_ref()?.scene();
        let (_, challenge) =
            scene.stage.challenge.as_ref().filter(|_| scene.tab == self.tab && !self.player.is_busy())?;
        verdict(self, challenge, scene.unit).ok()
    }
}

pub(super) fn begin(model: &mut Model, lesson: Arc<Rehearsed>) {
    let before = model.presenter.take().map_or_else(|| model.screens_script(), |earlier| earlier.before);
    model.presenter = Some(Presenter { lesson, scene: 0, page: 0, area: Rect::ZERO, rows: 1, before });
    show(model, 0);
}

fn show(model: &mut Model, scene: usize) {
    let Some(presenter) = &mut model.presenter else { return };
    (presenter.scene, presenter.page) = (scene, 0);
    (model.shell.hidden, model.shell.pinned) = (presenter.scene().hidden.clone(), None);
    model.player.play(presenter.scene().script.iter().map(|line| Cue::Line(0, line.clone())).chain([Cue::Hush]));
    model.animations.clear();
    model.explore.streaming = false;
    model.screen_and_shell().0.refresh();
}

pub(super) fn turn(model: &mut Model, turn: Turn) -> Done {
    match (turn, &mut model.presenter) {
        (Turn::Start(source), _) => send(model, Errand::Rehearse(source, model.scope().dialect)),
        (Turn::Append(path, title), presenter) => {
            let is_file = |source: &String| BUILT_IN.iter().all(|(name, _)| name != source);
            let playing = presenter.as_ref().map(|own| own.lesson.source.clone()).filter(is_file);
            let path = path.or(playing).or(model.appended_to.clone()).ok_or("give the name of the lesson's file")?;
            if model.tab == Tab::Lessons {
                return Err("show the screen that the step is to set".into());
            }
            let lines = [model.view_script(), model.shell.hidden_script()].concat();
            model.appended_to = Some(path.clone());
            send(model, Errand::Append(path, title, lines));
        }
        (_, None) => return Err("no lesson is playing; 8 lists them".into()),
        (Turn::End, presenter) => {
            model.player.play_lines(presenter.take().into_iter().flat_map(|own| own.before));
            model.shell.hidden.clear();
            model.animations.clear();
        }
        (Turn::Step(step, stage), Some(presenter)) => {
            let found = presenter.lesson.scenes.iter().position(|scene| scene.stage.place == (step, stage));
            show(model, found.ok_or("the lesson has no such step")?);
        }
        (Turn::Page(by), Some(presenter)) => {
            let page = presenter.page.checked_add_signed(by).filter(|&page| by != 0 && page < presenter.pages());
            match (page, presenter.scene.checked_add_signed(by).filter(|&next| next < presenter.lesson.scenes.len())) {
                (Some(page), _) => presenter.page = page,
                (_, Some(next)) => show(model, next),
                _ if by < 0 => model.shell.tell("This is the first step."),
                _ => {
                    model.shell.tell("That is the end. 8 lists the lessons, and :lesson off brings back your own work.")
                }
            }
        }
    }
    Ok(())
}
