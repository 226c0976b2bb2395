//! Results as files to take away. Whatever a user's labels hold, they stay text in each format.

mod shell;
mod svg;
mod table;
mod writers;

pub use shell::{command_line, dialect_flags, flags, operand};
pub use table::{Cell, Table, numbers_of};
pub use writers::markdown_text;

use crate::report::{Heat, Picture};

/// How a piece is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Format {
    Svg,
    Csv,
    Json,
    Markdown,
}

impl Format {
    /// Every format, with the ending of its files.
    pub const ALL: [(Self, &str); 4] =
        [(Self::Svg, "svg"), (Self::Csv, "csv"), (Self::Json, "json"), (Self::Markdown, "md")];

    /// The ending of its files.
    pub fn ending(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

/// One thing on a screen that can be taken away.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Piece {
    Picture(Box<Picture>),
    Heat(Heat),
    Table(Table),
}

impl Piece {
    /// A picture, unless there is nothing on it.
    pub fn of_picture(picture: &Picture) -> Option<Self> {
        let is_drawn = picture.codes.is_some()
            || !picture.card.is_empty()
            || picture.figures.iter().any(|figure| !figure.traces.is_empty());
        is_drawn.then(|| Self::Picture(picture.clone().into()))
    }

    /// Its numbers. Those of a plot are its points.
    pub fn table(&self) -> Table {
        match self {
            Self::Picture(picture) if picture.figures.is_empty() && !picture.card.is_empty() => {
                Table::of_text(&picture.title, &picture.card)
            }
            Self::Picture(picture) => picture.codes.as_ref().map_or_else(|| Table::of_points(picture), Table::of_codes),
            Self::Heat(heat) => Table::of_heat(heat),
            Self::Table(table) => table.clone(),
        }
    }

    /// Whether it can be written in a format.
    pub fn suits(&self, format: Format) -> bool {
        format != Format::Svg || !matches!(self, Self::Table(_))
    }

    /// The text of a file, in a format that suits it.
    pub fn written(&self, format: Format) -> String {
        match (format, self) {
            (Format::Svg, Self::Picture(picture)) => svg::picture(picture),
            (Format::Svg, Self::Heat(heat)) => svg::heat(heat),
            (Format::Csv, _) => self.table().to_csv(),
            (Format::Json, _) => format!("{:#}\n", self.table().to_json()),
            _ => self.table().to_markdown(),
        }
    }
}
