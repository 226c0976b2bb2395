//! Focusing, dragging and scrolling on a desk. Nothing needs the mouse.

use crossterm::event::{MouseEvent, MouseEventKind};
use ratatui::layout::{Margin, Position, Rect};

use super::{Desk, Kind, Pane, Topic};
use crate::analysis::desk::Tile;
use crate::tui::action::Action;
use crate::tui::shell::Shell;
use crate::tui::widgets::{canvas_of, figure_areas, is_on_track, share_along};

#[derive(Clone, Copy, Debug)]
pub enum Drag {
    /// The selected slider, with its track and the range that the track stood for when it was taken.
    Slider(Rect, (f64, f64)),
    /// The first figure, with its canvas.
    Figure(Rect),
}

impl<T: Topic> Desk<T> {
    pub(super) fn follow_mouse(&mut self, mouse: MouseEvent, shell: &mut Shell) -> Result<(), String> {
        let place = Position::new(mouse.column, mouse.row);
        let under = self.layout(shell, shell.body()).into_iter().find(|(_, outer)| outer.contains(place));
        match (mouse.kind, under) {
            (MouseEventKind::Down(_), Some((pane, outer))) => {
                (shell.notice, self.focus) = (None, pane);
                self.history.end_run();
                self.drag = self.click(pane, outer.inner(Margin::new(1, 1)), place);
                self.drag_to(place)
            }
            (MouseEventKind::Drag(_), _) => self.drag_to(place),
            (MouseEventKind::Up(_), _) if self.drag.take().is_some() => Ok(_ = self.asking.afresh()),
            (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown, Some((pane, _))) => {
                self.focus = pane;
                self.perform(Action::Down(if mouse.kind == MouseEventKind::ScrollUp { -1 } else { 1 }), shell)
            }
            _ => Ok(()),
        }
    }

    /// Selects what is under the mouse, and takes hold of it if it can be dragged.
    fn click(&mut self, pane: Pane, area: Rect, place: Position) -> Option<Drag> {
        let line = usize::from(area.contains(place).then(|| place.y - area.y)?);
        match (pane, self.tile(pane)) {
            (Pane::Measures, _) => {
                self.measure.index = self.measure.offset + line;
                None
            }
            (Pane::Edit, _) => {
                let field = self.fields.get(self.edit.offset + line).filter(|field| field.is_selectable())?;
                self.edit.index = self.edit.offset + line;
                let (Kind::Number(knob), track) = (&field.kind, self.track(field, area)) else { return None };
                is_on_track(track, place.x).then(|| Drag::Slider(track, knob.range()))
            }
            (Pane::Upper(0), Some(Tile::Picture(picture))) => {
                let area = Rect { height: area.height.saturating_sub(picture.caption.is_some().into()), ..area };
                let canvas = canvas_of(picture.figures.first()?, *figure_areas(picture, area).first()?);
                canvas.contains(place).then_some(Drag::Figure(canvas))
            }
            _ => None,
        }
    }

    fn drag_to(&mut self, place: Position) -> Result<(), String> {
        let field = self.fields.get(self.edit.index).cloned();
        match (self.drag, &field, self.figure()) {
            (Some(Drag::Slider(track, range)), Some(field), _) if let Kind::Number(knob) = &field.kind => {
                self.turn(&field.key, knob.dragged(range, share_along(track, place.x)), Some(true))?
            }
            (Some(Drag::Figure(canvas)), _, Some(figure)) => {
                let down = share_along(Rect { x: canvas.y, width: canvas.height, ..canvas }, place.y);
                let mut next = self.topic.clone();
                next.point_at((figure.x.at(share_along(canvas, place.x)), figure.y.at(1.0 - down)));
                self.change(next, Some((String::new(), true)));
            }
            _ => {}
        }
        Ok(())
    }
}
