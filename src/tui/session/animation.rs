//! Moving a slider by itself.

use super::Done;
use crate::lang::{self, Diagnostic, Knob, Scale};
use crate::numeric::decimal::{round_step, rounded};
use crate::tui::argument;
use crate::tui::exhibit::unknown;
use crate::tui::model::Model;

const FRAMES_A_SECOND: f64 = 30.0;
const USUAL_SECONDS: f64 = 3.0;
const MOST_SECONDS: f64 = 600.0;

/// A movement as it was asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Motion {
    name: String,
    from: Option<f64>,
    to: f64,
    seconds: f64,
}

impl Motion {
    /// Reads `NAME [from A] to B [in SECONDS]`.
    pub(super) fn parse(text: &str) -> Result<Self, Diagnostic> {
        let number = |text: &str| match lang::number(text) {
            Ok(value) if value.is_finite() => Ok(value),
            _ => Err(Diagnostic::plain(format!("`{text}` is no finite number"))),
        };
        let usage = || Diagnostic::plain("write animate NAME to B, or animate NAME from A to B in SECONDS");
        let (name, rest) = argument::first(text);
        let (from, rest) =
            rest.strip_prefix("to ").map(|rest| ("", rest)).or(rest.split_once(" to ")).ok_or_else(usage)?;
        let (to, seconds) = rest.split_once(" in ").map_or((rest, None), |(to, seconds)| (to, Some(seconds)));
        let from = (!from.is_empty()).then(|| number(from.strip_prefix("from ").ok_or_else(usage)?)).transpose()?;
        let seconds = seconds.map_or(Ok(USUAL_SECONDS), |own| number(own.trim_end_matches(char::is_alphabetic)))?;
        match seconds > 0.0 && seconds <= MOST_SECONDS {
            true => Ok(Self { name, from, to: number(to)?, seconds }),
            false => Err(Diagnostic::plain(format!("an animation takes over 0 and up to {MOST_SECONDS} seconds"))),
        }
    }
}

/// A movement under way.
pub struct Animation {
    knob: Knob,
    ends: (f64, f64),
    frame: u32,
    frames: u32,
}

impl Animation {
    fn value(&self) -> f64 {
        let (from, to) = self.ends;
        let value = self.knob.at_share(self.ends, f64::from(self.frame) / f64::from(self.frames));
        let step = round_step((to - from).abs() / 500.0);
        match self.knob.scale {
            _ if self.frame >= self.frames || from == to => to,
            Scale::Whole => value,
            Scale::Log(_) => rounded(value, 3).clamp(from.min(to), from.max(to)),
            _ => rounded((value / step).round() * step, 14).clamp(from.min(to), from.max(to)),
        }
    }

    /// Moves on by so many frames. It waits for the screen's answers, so that a slow machine builds no backlog.
    pub(in crate::tui) fn advance(model: &mut Model, frames: u32) {
        if !model.is_idle() {
            return;
        }
        for mut animation in std::mem::take(&mut model.animations) {
            animation.frame = animation.frame.saturating_add(frames).min(animation.frames);
            let (screen, shell) = model.screen_and_shell();
            screen.turn(&animation.knob.path, animation.value(), shell);
            let is_refused = shell.notice.as_ref().is_some_and(|notice| notice.is_error);
            model.animations.extend((animation.frame < animation.frames && !is_refused).then_some(animation));
        }
    }
}

/// The knob with this name, if it can take these values.
pub(super) fn knob(model: &Model, name: &str, values: &[f64]) -> Result<Knob, String> {
    let knobs = model.screen().knobs();
    let knob = knobs.iter().find(|knob| knob.path == name);
    let knob = knob.ok_or_else(|| unknown("slider", name, knobs.iter().map(|knob| &knob.path)))?;
    let complaint = values.iter().find_map(|&value| knob.domain.complaint(value));
    complaint.map_or_else(|| Ok(knob.clone()), |complaint| Err(format!("{name} {complaint}")))
}

pub(super) fn start(model: &mut Model, Motion { name, from, to, seconds }: Motion) -> Done {
    let mut knob = knob(model, &name, &[from.unwrap_or(to), to])?;
    let from = Some(from.unwrap_or(knob.value)).filter(|from| (to - from).is_finite());
    let from = from.ok_or_else(|| format!("{name} is too far away; say where it starts, with from"))?;
    if matches!(knob.scale, Scale::Log(bound) if from.min(to) <= bound) {
        knob.scale = Scale::Linear;
    }
    let (screen, shell) = model.screen_and_shell();
    screen.select(&name);
    screen.turn(&name, from, shell);
    model.animations.retain(|other| other.knob.path != name);
    model.animations.push(Animation {
        knob,
        ends: (from, to),
        frame: 0,
        frames: (seconds * FRAMES_A_SECOND).ceil() as u32,
    });
    Ok(())
}
