//! Everything that a user can ask for, by key, by mouse or on the `:` line.

#![expect(clippy::large_enum_variant, reason = "an action is made for one key press, and is not stored in bulk")]

use super::board::Step;
use super::screen::Tab;
use super::session::Order;
use super::study::Inquiry;
use super::{bayes, desk, maxent, multi};
use crate::analysis::Varied;
use crate::analysis::plot::View;
use crate::data::{Dialect, Filter};
use crate::dist::family::Partial;
use crate::info::{Generator, Unit};
use crate::lang::{Chart, Spec};

/// What the shell does, whichever screen is showing.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Quit,
    Suspend,
    Help,
    /// Opens the `:` line with this text.
    Command(&'static str),
    /// Opens the `:` line with text that depends on the state.
    Prefill(String),
    /// Backs out of whatever is under way.
    Back,
    /// Moves the focus on by so many panes.
    Focus(isize),
    /// Gives the focused pane the whole screen, or takes it back.
    Zoom,
    /// Sets the unit, or goes on to the next.
    Unit(Option<Unit>),
    /// Moves the selection down by so many rows.
    Down(isize),
    /// Changes the selection in a direction, by a step of a size: 1 is the usual one.
    Right(f64, f64),
    Enter,
    Show(Tab),
    Explore(Move),
    Data(Browse),
    Study(Inquiry),
    Board(Step),
    Desk(desk::Step),
    Maxent(maxent::Step),
    Bayes(bayes::Step),
    Multi(multi::Step),
    Session(Order),
}

impl Action {
    /// Whether a lesson or a workspace may ask for it.
    pub fn is_scriptable(&self) -> bool {
        match self {
            Self::Session(order) => order.is_scriptable(),
            Self::Quit
            | Self::Suspend
            | Self::Help
            | Self::Study(Inquiry::Predict(..))
            | Self::Explore(Move::Save(..) | Move::Undo | Move::Redo) => false,
            _ => true,
        }
    }
}

/// What the Data screen does.
#[derive(Clone, Debug, PartialEq)]
pub enum Browse {
    /// Opens files that are written in this way, or else as the last were.
    Open(Vec<String>, Option<Dialect>),
    /// Chooses the column with this name, and one of its fits.
    Column(String),
    Fit(String),
    /// Compares the open file with this one.
    Against(String),
    /// Lists a folder to pick a file from: the second file, if the flag is set.
    Pick(String, bool),
    AskFilter,
    Filter(Option<Filter>),
    /// Makes the chosen column P (side 0) or Q.
    Send(usize),
    PickView,
    /// Shows a view, or else the likelihood of the parameter at this place.
    View(View, Option<usize>),
    /// Makes an axis logarithmic or linear, or the other of the two.
    Log(usize, Option<bool>),
    Magnify(f64),
    Range(Option<(f64, f64)>),
}

impl Browse {
    /// What the Data screen makes of a command that the first screen has too.
    pub fn sharing(step: &Move) -> Option<Self> {
        match *step {
            Move::View(view @ (View::Density | View::Cdf | View::LogDensity)) => Some(Self::View(view, None)),
            Move::Log(axis, is_log) => Some(Self::Log(axis, is_log)),
            Move::Range(window) => Some(Self::Range(window)),
            _ => None,
        }
    }
}

/// What the first screen does.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    Undo,
    Redo,
    Swap,
    Copy,
    /// Makes P (side 0) or Q (side 1) this.
    Set(usize, Spec),
    SetBoth(Box<[Spec; 2]>),
    Turn(Varied, f64),
    /// Sets a number by its name, as `sweep --vary` would.
    TurnNamed(String, f64),
    /// Moves Q to the member of a family, or of its own, that is closest to P by the selected measure.
    Closest(Option<Partial>),
    /// Edits the selected side in these coordinates, or in ordinary ones; or in whichever are next.
    Chart(Option<Option<Chart>>),
    AutoBandwidth,
    Generator(Option<Generator>),
    Select(String),
    Formula,
    PickFamily,
    PickPreset,
    PickView,
    EditExpression,
    ToTable,
    AddOutcome,
    RenameOutcome,
    LockOutcome,
    RemoveOutcome,
    View(View),
    NextView(isize),
    Working,
    /// Makes the x (0) or y (1) axis logarithmic or linear, or the other of the two.
    Log(usize, Option<bool>),
    /// Multiplies the width of the plot's range.
    Magnify(f64),
    Range(Option<(f64, f64)>),

    Cursor(Option<f64>),
    /// Locks these outcomes of a side's table, and no others.
    Locks(usize, Vec<usize>),
    /// Sets how many draws make one mean.
    MeanCount(f64),
    Ghost(Option<Spec>),
    /// Makes the selected side the ghost, or lets it go if it is that already.
    Pin,
    Draw(usize),
    DrawCount(usize),
    Stream,
    /// Draws from this side, or from the other.
    Source(Option<usize>),
    /// Sets the seed, or goes on to the next.
    Seed(Option<u64>),
    /// Saves the draws to a file, replacing one that exists only if the flag is set.
    Save(String, bool),
}

impl Move {
    /// Doubles a count of draws, or halves it.
    pub fn rescaling(count: usize, direction: f64) -> Self {
        Self::DrawCount(if direction > 0.0 { (2 * count).max(1) } else { count / 2 })
    }
}
