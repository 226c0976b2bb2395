//! How the screen is dressed for a room, or for a plain terminal.

use super::Order;
use crate::tui::Theme;
use crate::tui::action::Action;
use crate::tui::exhibit::on_or_off;
use crate::tui::overlay::{Choice, Overlay};
use crate::tui::shell::Shell;

/// Something that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Big,
    Thick,
    Keys,
    /// All three of those.
    Present,
    Ascii,
    Zoom,
}

#[derive(Clone, Debug, Default)]
pub struct Look {
    /// A place among the named themes, or `None` for the one that the terminal announces.
    pub theme: Option<usize>,
    pub ascii: bool,
    pub big: bool,
    pub thick: bool,
    pub keys: bool,
    /// The last keys, each with how often it was pressed in a row.
    pub pressed: Vec<(String, usize)>,
}

impl Look {
    /// The theme to draw with, on a terminal that announces this one.
    pub fn dressed(&self, announced: Theme) -> Theme {
        let own = self.theme.map_or(announced, |index| Theme::NAMED[index].0.within(announced));
        own.with_strokes(self.ascii, self.thick)
    }

    /// The lines that set it. ASCII belongs to the terminal and not to the work, and so does a theme that nobody chose.
    pub fn script(&self) -> Vec<String> {
        let switches = [("big", self.big), ("thick", self.thick), ("keys", self.keys)];
        let theme = self.theme.map(|index| format!("theme {}", Theme::NAMED[index].1));
        switches.map(|(name, is_on)| format!("{name} {}", on_or_off(is_on))).into_iter().chain(theme).collect()
    }

    pub fn note_key(&mut self, name: String) {
        match self.pressed.last_mut().filter(|(last, _)| *last == name) {
            Some((_, count)) => *count += 1,
            None => self.pressed.push((name, 1)),
        }
        self.pressed.drain(..self.pressed.len().saturating_sub(3));
    }
}

pub(super) fn switch(shell: &mut Shell, switch: Switch, state: Option<bool>) {
    let Look { big, thick, keys, ascii, .. } = &mut shell.look;
    let flags = match switch {
        Switch::Big => vec![big],
        Switch::Thick => vec![thick],
        Switch::Keys => vec![keys],
        Switch::Present => vec![big, thick, keys],
        Switch::Ascii => vec![ascii],
        Switch::Zoom => vec![&mut shell.zoomed],
    };
    let state = state.unwrap_or(!flags.iter().all(|flag| **flag));
    flags.into_iter().for_each(|flag| *flag = state);
}

pub(super) fn pick(shell: &mut Shell) {
    let look = &shell.look;
    let switches = [
        (Switch::Present, "present", look.big && look.thick && look.keys, "the next three at once"),
        (Switch::Big, "big", look.big, "the chosen measure in large digits"),
        (Switch::Thick, "thick", look.thick, "thick strokes"),
        (Switch::Keys, "keys", look.keys, "keys shown as they are pressed"),
        (Switch::Ascii, "ascii", look.ascii, "for a font without braille or box lines"),
    ];
    let switches = switches.map(|(own, name, is_on, summary)| {
        (format!("{name} {}", on_or_off(!is_on)), summary, Order::Switch(own, Some(!is_on)))
    });
    let veil = match shell.hidden.is_empty() {
        true => ("hide".into(), "hide the chosen measure, for the class to predict", Order::Hide(None)),
        false => ("reveal".into(), "show what is hidden", Order::Reveal),
    };
    let themes = Theme::NAMED.iter().enumerate().map(|(index, (_, name, summary))| (*name, *summary, Some(index)));
    let themes = themes.chain([("auto", "what the terminal announces", None)]);
    let all = switches
        .into_iter()
        .chain([veil])
        .chain(themes.map(|(name, summary, own)| (format!("theme {name}"), summary, Order::Theme(own))));
    let choices = all.map(|(name, summary, order)| Choice::new(name, summary, Action::Session(order)));
    shell.overlay = Some(Overlay::picker("Presenting", choices.collect(), 0));
}
