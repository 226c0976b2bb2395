//! A plot as data: what to draw, with nothing about how.

use super::Axis;

/// What a trace stands for, which decides its colour and its stroke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The first distribution.
    P,
    /// The second.
    Q,
    /// Draws or observations.
    Draws,
    /// A quantity derived from both.
    Derived,
    /// A line of reference.
    Guide,
}

impl Role {
    /// P for side 0 and Q for side 1.
    pub fn of_side(side: usize) -> Self {
        if side == 0 { Self::P } else { Self::Q }
    }
}

/// How a trace's points are shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Joined by lines, with a break at each NaN.
    Line,
    /// One bar at each, in a slot of this width on the x axis that the other bars share.
    Bars(f64),
    /// Shaded from 0, up or down, each height holding until the next point.
    Shade,
    /// Shaded between the first half of the points and the second, which have the same places.
    Band,
    /// A small dot at each.
    Dots,
    /// This symbol at each.
    Marks(char),
}

/// One series of a figure.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// What it stands for.
    pub role: Role,
    /// How it is shown.
    pub shape: Shape,
    /// Its name in the legend, or nothing.
    pub name: String,
    /// Its points, in the axes' own units.
    pub points: Vec<(f64, f64)>,
}

impl Trace {
    /// A trace.
    pub fn new(role: Role, shape: Shape, name: &str, points: Vec<(f64, f64)>) -> Self {
        Self { role, shape, name: name.into(), points }
    }

    /// A line through some points.
    pub fn line(role: Role, name: &str, points: Vec<(f64, f64)>) -> Self {
        Self::new(role, Shape::Line, name, points)
    }

    /// A symbol at one place, which the legend leaves out.
    pub fn mark(role: Role, symbol: char, place: (f64, f64)) -> Self {
        Self::new(role, Shape::Marks(symbol), "", vec![place])
    }
}

/// One pair of axes and what is drawn on them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figure {
    /// What it shows.
    pub title: String,
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis.
    pub y: Axis,
    /// The series, the last on top.
    pub traces: Vec<Trace>,
}

impl Figure {
    /// A figure without a title.
    pub fn new(x: Axis, y: Axis, traces: Vec<Trace>) -> Self {
        Self { title: String::new(), x, y, traces }
    }

    /// The places of its traces in the order of drawing: areas lie under lines, and symbols over both.
    pub fn layered(&self) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.traces.len()).collect();
        places.sort_by_key(|&place| match self.traces[place].shape {
            Shape::Shade | Shape::Band | Shape::Bars(_) => 0,
            Shape::Line | Shape::Dots => 1,
            Shape::Marks(_) => 2,
        });
        places
    }
}

/// One distribution at the cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// The logarithm of its density or mass.
    pub ln_density: crate::numeric::Wide,
    /// Whether that is only the height of a histogram.
    pub binned: bool,
    /// Its two tails, unless its outcomes are labels.
    pub tails: Option<crate::numeric::Tails>,
}

/// The sum behind a measure of discrete distributions, term by term.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Working {
    /// The headings of the numbers.
    pub columns: Vec<String>,
    /// Each outcome's place and name, and its numbers in the report's unit.
    pub rows: Vec<(f64, String, Vec<f64>)>,
}

/// All that the plot pane shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// What it is called.
    pub title: String,
    /// One figure, or several side by side. The cursor and the zoom belong to the first.
    pub figures: Vec<Figure>,
    /// A low figure under the first, on the same x axis.
    pub strip: Option<Figure>,
    /// Paragraphs above the figures, which give way to them.
    pub card: Vec<String>,
    /// What to notice, or why there is nothing to draw.
    pub caption: Option<String>,
    /// The working of the selected measure.
    pub working: Option<Working>,
    /// Codes, which take the place of the figures.
    pub codes: Option<super::Codes>,
    /// The outcomes that the cursor steps between, if it does.
    pub stops: Vec<f64>,
    /// The cursor's place as text, with P and Q there.
    pub readings: Option<(String, [Reading; 2])>,
}

impl Picture {
    /// A picture of one figure.
    pub fn of(title: impl Into<String>, figure: Figure, caption: impl Into<Option<String>>) -> Self {
        Self { title: title.into(), figures: vec![figure], caption: caption.into(), ..Self::default() }
    }
}
