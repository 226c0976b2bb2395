//! Where the panes are. Drawing and the mouse both ask here.

use ratatui::layout::{Constraint, Layout as Split, Margin, Rect, Size};

use super::{Explore, Pane};
use crate::tui::shell::Shell;

/// The least room in which all five panes can be read.
const LEAST: Size = Size::new(72, 17);

/// The least height in which a list of numbers can stand under the Edit pane.
const STACKED: u16 = 10;

pub struct Layout([Rect; 5]);

impl Layout {
    /// The panes in `body`, which is the shell's own less any lines that a long message has taken from its foot.
    pub fn of(explore: &Explore, shell: &Shell, body: Rect) -> Self {
        let (mut panes, full) = ([Rect::default(); 5], shell.body());
        let companion = if explore.focus == Pane::Plot { Pane::Edit } else { explore.focus };
        let side = (body.width / 4).clamp(29, 42);
        if shell.zoomed || full.width < 56 && full.height < 14 {
            panes[explore.focus as usize] = body;
        } else if full.width < 56 {
            [panes[Pane::Plot as usize], panes[companion as usize]] =
                Split::vertical([Constraint::Fill(1), Constraint::Length(8)]).areas(body);
        } else if (STACKED..LEAST.height + shell.bands.0).contains(&full.height) {
            let is_list = |pane: &Pane| !matches!(pane, Pane::Edit | Pane::Plot);
            let watched = Pane::ALL.into_iter().find(|pane| shell.watched.as_deref() == Some(pane.name()));
            let own = if explore.selected.side.is_some() { Pane::Measures } else { Pane::Compare };
            let list = [explore.focus].into_iter().chain(watched).find(is_list).unwrap_or(own);
            let [left, plot] = Split::horizontal([Constraint::Length(side), Constraint::Fill(1)]).areas(body);
            let upper = Constraint::Length(full.height - (full.height - 9).clamp(4, 6));
            [panes[Pane::Edit as usize], panes[list as usize]] =
                Split::vertical([upper, Constraint::Fill(1)]).areas(left);
            panes[Pane::Plot as usize] = plot;
        } else if full.width < LEAST.width || full.height < LEAST.height {
            [panes[companion as usize], panes[Pane::Plot as usize]] =
                Split::horizontal([Constraint::Length(side), Constraint::Fill(1)]).areas(body);
        } else {
            let lower = (full.height * 2 / 7).clamp(8, 14);
            let [top, bottom] =
                Split::vertical([Constraint::Length(full.height - lower), Constraint::Fill(1)]).areas(body);
            [panes[0], panes[1]] = Split::horizontal([Constraint::Length(side), Constraint::Fill(1)]).areas(top);
            let compare = Constraint::Length((body.width.saturating_sub(side) * 11 / 20).min(72));
            [panes[2], panes[3], panes[4]] =
                Split::horizontal([Constraint::Length(side), compare, Constraint::Fill(1)]).areas(bottom);
        }
        Self(panes)
    }

    pub fn outer(&self, pane: Pane) -> Rect {
        self.0[pane as usize]
    }

    pub fn inner(&self, pane: Pane) -> Rect {
        self.outer(pane).inner(Margin::new(1, 1))
    }
}
