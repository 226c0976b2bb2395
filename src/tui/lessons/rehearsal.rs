//! Playing a lesson through without a terminal. That finds its mistakes, its numbers, and each step's whole state.

use std::sync::Arc;

use super::verdict;
use crate::data::{Dialect, printable};
use crate::files::Files;
use crate::info::Unit;
use crate::lesson::{Challenge, Lesson, Lined, Paragraph, Placeholder, Stage, narrate};
use crate::numeric::decimal::brief;
use crate::numeric::{Estimate, Method};
use crate::report::shown;
use crate::tui::command::verb;
use crate::tui::exhibit::{bare, read};
use crate::tui::screen::Tab;
use crate::tui::session::Animation;
use crate::tui::shell::Hidden;
use crate::tui::{Headless, Start};

/// How many mistakes are reported.
const MOST_MISTAKES: usize = 20;
/// The commands that a lesson leaves to the presenter unless it uses them.
const LOOKS: [&str; 3] = ["big", "thick", "keys"];

/// A stage, ready to be shown from any state.
pub struct Scene {
    pub stage: Stage,
    pub tab: Tab,
    pub unit: Unit,
    /// The lines that set it up and start its animations.
    pub script: Vec<String>,
    /// The screen's own lines once those have ended.
    pub outcome: Vec<String>,
    pub hidden: Vec<Hidden>,
    pub narration: Vec<Paragraph>,
    /// Its challenge in words.
    pub goal: Option<String>,
}

/// A lesson that is known to play.
pub struct Rehearsed {
    /// Its name, or the path of its file.
    pub(in crate::tui) source: String,
    pub(super) title: String,
    pub(super) summary: String,
    pub(in crate::tui) scenes: Vec<Scene>,
}

/// A number within a sentence, to the digits that the panes show.
fn spoken(estimate: &Estimate) -> Result<String, String> {
    match estimate {
        Estimate::Unresolved(why) => Err(format!("there is no number to vouch for here: {why}")),
        Estimate::Finite { value, method: Method::Exact, .. } if value.fits() && value.get().fract() != 0.0 => {
            Ok(brief(value.get(), 4))
        }
        _ => Ok(shown(estimate, 4).trim_start_matches("≈ ").into()),
    }
}

/// The explorer that a lesson is tried on.
pub struct Rehearsal {
    app: Headless,
    mistakes: Vec<Lined<String>>,
    /// Where the lines of a lesson's file have their paths put right.
    resolve: Box<dyn Fn(&str) -> String>,
}

impl Rehearsal {
    pub fn new(files: Arc<Files>, dialect: Dialect, resolve: impl Fn(&str) -> String + 'static) -> Self {
        let app = Headless::new(Start { dialect, ..Start::default() }, files, 100, 30);
        Self { app, mistakes: Vec::new(), resolve: Box::new(resolve) }
    }

    fn run(&mut self, line: &str) -> Result<(), String> {
        match verb(line) {
            "lesson" | "tour" | "step" => Err("a lesson cannot play another, or jump".into()),
            "" => Err("a command has to follow the colon".into()),
            _ => self.app.run(&(self.resolve)(line)),
        }
    }

    fn run_all<'a>(&mut self, lines: impl IntoIterator<Item = &'a Lined<String>>) {
        for (number, line) in lines {
            let fault = self.run(line).err();
            self.mistakes.extend(fault.map(|fault| (*number, fault)));
        }
    }

    fn number(&mut self, Placeholder { name, supposing }: Placeholder) -> Result<String, String> {
        if supposing.is_empty() {
            let (model, is_it) = (&self.app.model, |(own, _): &Hidden| bare(own) == bare(name));
            let text = spoken(&read(model.screen(), name, model.shell.unit)?.estimate)?;
            return Ok(if model.shell.hidden.iter().any(is_it) { "?".into() } else { text });
        }
        let (before, hidden) = (self.app.model.screens_script(), std::mem::take(&mut self.app.model.shell.hidden));
        let ran = supposing.into_iter().try_for_each(|line| self.run(line));
        let text = ran.and_then(|()| self.number(Placeholder { name, supposing: Vec::new() }));
        self.app.model.animations.clear();
        before.iter().try_for_each(|line| self.app.run(line))?;
        self.app.model.shell.hidden = hidden;
        text
    }

    fn is_met(&mut self, (number, challenge): &Lined<Challenge>, unit: Unit) -> Option<bool> {
        let verdict = verdict(&self.app.model, challenge, unit);
        verdict.map(|own| own.is_met).map_err(|fault| self.mistakes.push((*number, fault))).ok()
    }

    fn stage(&mut self, stage: Stage, earlier: Option<&Scene>, looks: &[&str]) -> Scene {
        let shell = &mut self.app.model.shell;
        shell.hidden.clear();
        shell.watched.take_if(|_| stage.place.1 == 0);
        let (motions, commands): (Vec<_>, Vec<_>) =
            stage.commands.iter().partition(|(_, line)| verb(line) == "animate");
        // What is hidden has to be there, wherever in the step that is said.
        let (veils, commands): (Vec<_>, Vec<_>) = commands.into_iter().partition(|(_, line)| verb(line) == "hide");
        self.run_all(commands.into_iter().chain(veils));
        let (model, mut script) = (&self.app.model, self.app.model.view_script());
        script.extend(
            model.shell.look.script().into_iter().filter(|line| looks.contains(&verb(line)) || verb(line) == "theme"),
        );
        script.extend(motions.iter().map(|(_, line)| line.clone()));
        self.run_all(motions.iter().copied());
        self.app.model.shell.notice = None;
        Animation::advance(&mut self.app.model, u32::MAX);
        self.app.wake();
        let fault = self.app.model.shell.notice.take().filter(|notice| notice.is_error);
        self.mistakes.extend(motions.last().zip(fault).map(|((number, _), notice)| (*number, notice.text)));

        // An answer without words of its own repeats the question, with its numbers shown.
        let asked = earlier.filter(|_| stage.place.1 > 0);
        let is_silent = stage.narration.iter().all(|(_, line)| line.is_empty());
        let words = asked.filter(|_| is_silent).map_or(&stage.narration, |asked| &asked.stage.narration);
        let (narration, mistakes) = narrate(words, &mut |placeholder| self.number(placeholder));
        self.mistakes.extend(mistakes);
        if let Some((asked, challenge)) = asked.and_then(|asked| Some((asked, asked.stage.challenge.as_ref()?)))
            && asked.outcome != self.app.model.screen().script()
            && self.is_met(challenge, asked.unit) == Some(false)
        {
            self.mistakes.push((challenge.0, "the commands after `:reveal` do not meet this challenge".into()));
        }
        let unit = self.app.model.shell.unit;
        if let Some(challenge) = stage.challenge.as_ref().filter(|challenge| self.is_met(challenge, unit) == Some(true))
        {
            self.mistakes.push((challenge.0, "this challenge is met before anything is touched".into()));
        }
        let model = &self.app.model;
        let goal = stage.challenge.as_ref().and_then(|(_, own)| verdict(model, own, unit).ok()).map(|own| own.goal);
        let (tab, outcome, hidden) = (model.tab, model.screen().script(), model.shell.hidden.clone());
        Scene { stage, tab, unit, script, outcome, hidden, narration, goal }
    }

    /// Plays a lesson's text through, or lists its mistakes under the name of its source.
    pub fn play(&mut self, source: &str, text: &str) -> Result<Rehearsed, String> {
        let (Lesson { title, summary, stages }, mistakes) = Lesson::parse(text);
        self.mistakes = mistakes;
        let uses = |look: &&str| {
            stages.iter().flat_map(|stage| &stage.commands).any(|(_, line)| [*look, "present"].contains(&verb(line)))
        };
        let (looks, mut scenes): (Vec<&str>, Vec<Scene>) = (LOOKS.into_iter().filter(uses).collect(), Vec::new());
        for stage in stages {
            scenes.extend((self.mistakes.len() < MOST_MISTAKES).then(|| self.stage(stage, scenes.last(), &looks)));
        }
        if scenes.is_empty() && self.mistakes.is_empty() {
            self.mistakes.push((1, "there is no step; each starts with a line such as `## A fair coin`".into()));
        }
        self.mistakes.sort();
        self.mistakes.dedup();
        let line =
            |(number, fault): &Lined<String>| printable(&format!("{source}, line {number}: {fault}")).into_owned();
        match self.mistakes.iter().take(MOST_MISTAKES).map(line).reduce(|all, line| format!("{all}\n{line}")) {
            Some(mistakes) => Err(mistakes),
            None => {
                let title = if title.is_empty() { source.into() } else { title };
                Ok(Rehearsed { source: source.into(), title, summary, scenes })
            }
        }
    }

    /// Those of some lines that change anything after the lesson that has been played.
    pub fn needed(&mut self, lines: Vec<String>) -> Vec<String> {
        self.app.model.shell.watched = None;
        let is_needed = |line: &String| {
            let model = &self.app.model;
            let is_said = [model.view_script(), model.shell.look.script()].concat().contains(line);
            // One that fails here is kept, to be reported when the lesson is played.
            let _ = self.app.run(line);
            !is_said || verb(line) == "screen"
        };
        lines.into_iter().filter(is_needed).collect()
    }
}
