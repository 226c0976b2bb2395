//! Focusing, dragging and scrolling. Nothing needs the mouse.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::edit::{Control, Row};
use super::layout::Layout;
use super::{Explore, Pane};
use crate::analysis::Target;
use crate::tui::shell::Shell;
use crate::tui::widgets::{is_on_track, share_along};

#[derive(Clone, Copy, Debug)]
pub enum Drag {
    /// A slider, with its track and the range that the track stood for when it was taken.
    Slider(Control, Rect, (f64, f64)),
    Cursor,
    /// The plot itself, last held at this column.
    Plot(u16),
}

impl Explore {
    pub(super) fn follow_mouse(&mut self, mouse: MouseEvent, shell: &mut Shell) {
        let (layout, place) = (Layout::of(self, shell, shell.body()), Position::new(mouse.column, mouse.row));
        let pane = Pane::ALL.into_iter().find(|&pane| layout.outer(pane).contains(place));
        let canvas = self.canvas(layout.inner(Pane::Plot));
        match (mouse.kind, pane) {
            (MouseEventKind::Down(button), Some(pane)) => {
                shell.notice = None;
                self.focus_on(pane);
                self.history.end_run();
                self.drag = match pane {
                    Pane::Plot if button != MouseButton::Left => Some(Drag::Plot(place.x)),
                    Pane::Plot => canvas.contains(place).then_some(Drag::Cursor),
                    _ => self.click(pane, layout.inner(pane), place),
                };
                self.drag_to(place.x, canvas, shell);
            }
            (MouseEventKind::Drag(_), _) => self.drag_to(place.x, canvas, shell),
            (MouseEventKind::Up(_), _) if self.drag.take().is_some() => _ = self.asking.afresh(),
            (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown, Some(pane)) => {
                let rows = if mouse.kind == MouseEventKind::ScrollUp { -1 } else { 1 };
                match pane {
                    Pane::Plot => self.magnify(1.25f64.powi(rows), Some(share_along(canvas, place.x))),
                    _ => self.go_down(pane, rows as isize),
                }
            }
            (MouseEventKind::ScrollLeft, Some(Pane::Plot)) => self.pan(-0.05),
            (MouseEventKind::ScrollRight, Some(Pane::Plot)) => self.pan(0.05),
            _ => {}
        }
    }

    /// Selects what is under the mouse, and takes hold of it if it is a slider.
    fn click(&mut self, pane: Pane, area: Rect, place: Position) -> Option<Drag> {
        let line = usize::from(area.contains(place).then(|| place.y - area.y)?);
        if pane != Pane::Edit {
            let list = [Pane::Measures, Pane::Compare].iter().position(|&listed| listed == pane)?;
            let about = *self.measures(list).get(self.lists[list].offset + line)?;
            self.select(Target {
                about,
                side: (list == 0).then(|| usize::from(place.x >= Self::value_columns(area)[1].x)),
            });
            return None;
        }
        let row = self.edit.offset + line;
        self.select_row(Some(row).filter(|&row| self.rows.get(row).is_some_and(Row::is_selectable)));
        let (Row::Knob { control, knob, .. }, track) = (self.rows.get(row)?, self.track(area)) else { return None };
        is_on_track(track, place.x).then(|| Drag::Slider(*control, track, knob.range()))
    }

    fn drag_to(&mut self, column: u16, canvas: Rect, shell: &mut Shell) {
        match self.drag {
            Some(Drag::Slider(control, track, range)) => {
                if let Some(knob) = self.knob(control) {
                    self.turn(control, knob.dragged(range, share_along(track, column)), Some(true), shell);
                }
            }
            Some(Drag::Cursor) => self.point_at(share_along(canvas, column)),
            Some(Drag::Plot(last)) => {
                self.pan(share_along(canvas, last) - share_along(canvas, column));
                self.drag = Some(Drag::Plot(column));
            }
            None => {}
        }
    }
}
