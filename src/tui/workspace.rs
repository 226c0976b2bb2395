//! The whole state as text: a line with the format's version, `:` commands, and `end`.

use super::action::{Action, Move};
use super::command;
use super::model::Model;
use super::player::{Cue, NOT_ON_ITS_SAY_SO};
use super::screen::Tab;
use crate::lang::{Diagnostic, Scope};

/// What the first line starts with.
pub const MARK: &str = "entroscope workspace";
/// The usual ending of its file.
pub const ENDING: &str = ".workspace";
/// The version that is written, and the newest that can be read.
const VERSION: u32 = 1;
/// The commands that only move about. A state that differs in nothing else holds no work.
const IDLE: [&str; 9] = ["screen", "pane", "zoom", "select", "measure", "column", "fit", "cell", "theme"];

/// A saved state.
#[derive(Clone, Debug, PartialEq)]
pub struct Workspace {
    /// Where it was read from, and the text there. Work that was kept unasked has none.
    pub origin: Option<(String, String)>,
    /// Its commands, each after the number of its line.
    pub lines: Vec<(usize, String)>,
}

/// The text of the file that holds some commands.
pub fn text_of(lines: &[String]) -> String {
    let spaced = |line: &String| format!("{}{line}\n", if line.starts_with("screen ") { "\n" } else { "" });
    format!("{MARK} {VERSION}\n{}\nend\n", lines.iter().map(spaced).collect::<String>())
}

/// The commands of a file, once every one is known to be well formed and harmless.
pub fn lines_of(text: &str) -> Result<Vec<(usize, String)>, String> {
    let all = crate::lesson::numbered(text).map(|(number, line)| (number, line.strip_prefix(':').unwrap_or(line)));
    let mut lines: Vec<(usize, &str)> = all.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).collect();
    match lines.first().and_then(|(_, line)| line.strip_prefix(MARK)).map(|version| version.trim().parse()) {
        Some(Ok(1..=VERSION)) => {}
        Some(Ok(newer @ 1..)) => {
            return Err(format!(
                "it is a workspace of version {newer}, and this program reads up to {VERSION}; get a newer entroscope"
            ));
        }
        _ => return Err(format!("it is damaged, or no workspace: it does not start with `{MARK} {VERSION}`")),
    }
    lines.pop_if(|(_, line)| *line == "end").ok_or("it is damaged or cut short: its last line is not `end`")?;
    let mut scope = first_scope();
    for (number, line) in &lines[1..] {
        check_line(line, &mut scope).map_err(|fault| format!("it is damaged at line {number}: {fault}"))?;
    }
    Ok(lines[1..].iter().map(|(number, line)| (*number, line.to_string())).collect())
}

fn first_scope() -> Scope {
    Model::new(Default::default()).scope()
}

fn check_line(line: &str, scope: &mut Scope) -> Result<(), Diagnostic> {
    match command::parse(line, scope)? {
        Action::Explore(Move::Set(side, spec)) => scope.named[side].1 = spec,
        action if !action.is_scriptable() => return Err(Diagnostic::plain(NOT_ON_ITS_SAY_SO)),
        _ => {}
    }
    Ok(())
}

/// Finds the first of some `:` lines that is malformed or does more than set the screen, and says what is wrong with it.
pub fn check(lines: &[String]) -> Result<(), String> {
    let mut scope = first_scope();
    lines.iter().try_for_each(|line| check_line(line, &mut scope).map_err(|fault| fault.render(line)))
}

impl Model {
    /// The lines that show a screen as it is now, from any state.
    pub(super) fn script_of(&self, tab: Tab) -> Vec<String> {
        let own = match tab {
            Tab::Data => {
                let parts: [&dyn super::exhibit::Exhibit; 2] = [&self.data, &self.study];
                parts.map(|part| part.script()).concat()
            }
            _ => self.screen_at(tab).script(),
        };
        let (panes, focus) = self.screen_at(tab).areas(&self.shell, self.shell.body());
        let pane = panes.get(focus).map(|(name, _)| format!("pane {name}"));
        [format!("screen {}", tab.name())].into_iter().chain(own).chain(pane).collect()
    }

    /// The lines that bring back what is in view.
    pub(super) fn view_script(&self) -> Vec<String> {
        [self.script_of(self.tab), self.shell.script()].concat()
    }

    /// The lines that bring back every screen.
    pub(super) fn screens_script(&self) -> Vec<String> {
        let others = Tab::ALL.into_iter().filter(|&tab| tab != self.tab && tab != Tab::Lessons);
        others.flat_map(|tab| self.script_of(tab)).chain(self.view_script()).collect()
    }

    /// The whole state as `:` lines. In a lesson that is the work from before it, its place, and any changes to the step.
    pub fn workspace(&self) -> Vec<String> {
        let own = match &self.presenter {
            Some(presenter) if !self.is_off_script() => presenter.script(),
            Some(presenter) => [presenter.script(), self.view_script()].concat(),
            None => self.screens_script(),
        };
        [own, self.shell.look.script(), self.shell.hidden_script()].concat()
    }

    /// The whole state, if it holds work that is in no file of the user's.
    pub fn unsaved(&self) -> Option<Vec<String>> {
        let lines = self.workspace();
        self.saved.as_ref().is_some_and(|saved| *saved != essence(&lines)).then_some(lines)
    }

    /// Takes the present state to be one that the user can get again.
    pub(super) fn mark_saved(&mut self) {
        self.saved = Some(essence(&self.workspace()));
    }
}

pub fn is_work(line: &str) -> bool {
    !IDLE.contains(&command::verb(line))
}

fn essence(lines: &[String]) -> Vec<String> {
    let mut kept: Vec<String> = lines.iter().filter(|line| is_work(line)).cloned().collect();
    kept.sort_unstable();
    kept
}

/// Starts on a workspace's lines.
pub fn open(model: &mut Model, Workspace { origin, lines }: Workspace) {
    (model.file, model.presenter, model.saved) = (None, None, None);
    model.openings += 1;
    model.shell.hidden.clear();
    model.animations.clear();
    model.player.play(lines.into_iter().map(|(number, line)| Cue::Line(number, line)).chain([Cue::Opened(origin)]));
}

pub fn finish_opening(model: &mut Model, origin: Option<(String, String)>) {
    model.mark_saved();
    let mut faults = std::mem::take(&mut model.player.faults);
    if faults.is_empty() {
        let done = origin.as_ref().map(|(path, _)| format!("opened {path}"));
        // Only now is the file this state's own. One that holds more than was opened is not written over unasked.
        model.file = origin;
        return model.shell.tell(done.unwrap_or("your work is back; :recover lists earlier work".into()));
    }
    let mut seen = std::collections::HashSet::new();
    faults.retain(|(_, fault)| seen.insert(fault.clone()));
    faults.sort_by_key(|(_, fault)| !fault.contains("no such file"));
    let listed: Vec<String> = faults.iter().map(|(number, fault)| format!("{fault} (line {number})")).collect();
    model.shell.complain(format!("opened all but this: {}", listed.join("; ")));
}
