//! Pinning a curve as it was drawn, to compare with what follows.

use super::Done;
use crate::publish::Piece;
use crate::report::{Figure, Picture, Role, Shape, Trace};
use crate::tui::model::Model;

/// A curve as it was drawn, for a plot that has no distribution to draw again.
#[derive(Clone, Debug, PartialEq)]
pub struct Pinned {
    kind: String,
    trace: Trace,
}

/// What a picture is of, whatever the numbers in its title.
fn kind_of(picture: &Picture) -> String {
    picture.title.chars().filter(|c| c.is_alphabetic() && *c != 's').collect()
}

impl Pinned {
    /// A picture's first figure with the ghost under its own traces, if that is where it was pinned.
    pub fn under(&self, picture: &Picture) -> Option<Figure> {
        let mut figure = picture.figures.first().filter(|_| kind_of(picture) == self.kind)?.clone();
        figure.traces.insert(0, self.trace.clone());
        Some(figure)
    }
}

pub(super) fn pin(model: &mut Model) -> Done {
    let of_piece = |(_, piece): (String, Piece)| {
        let Piece::Picture(picture) = piece else { return None };
        let is_curve = |trace: &&Trace| {
            !matches!(trace.role, Role::Guide | Role::Draws)
                && matches!(trace.shape, Shape::Line | Shape::Bars(_) | Shape::Dots)
        };
        let top = picture.figures.first()?.traces.iter().rfind(is_curve)?;
        let shape = if matches!(top.shape, Shape::Bars(_)) { Shape::Marks('○') } else { top.shape };
        Some(Pinned { kind: kind_of(&picture), trace: Trace::new(Role::Guide, shape, "ghost", top.points.clone()) })
    };
    let pieces = model.screen().pieces(model.shell.unit);
    let fresh = pieces.into_iter().find_map(of_piece).ok_or("there is no curve here to pin")?;
    model.shell.pinned = Some(fresh).filter(|fresh| model.shell.pinned.as_ref() != Some(fresh));
    model.shell.tell(if model.shell.pinned.is_some() {
        "pinned; G on the same curve lets it go"
    } else {
        "the ghost is gone"
    });
    Ok(())
}
