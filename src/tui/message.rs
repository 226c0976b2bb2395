//! What can happen to the explorer, and what it can ask of the world.

use crossterm::event::Event;

use super::question::{Question, Reply};
use super::session::{Errand, Outcome};
use crate::analysis::explore::Drawing;
use crate::analysis::study::Modelling;
use crate::data::Dialect;
use crate::lang::Spec;

/// What a folder holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Folder {
    /// Its own path.
    pub path: String,
    /// Each entry's name and path, with its size unless it is a folder.
    pub entries: Vec<(String, String, Option<u64>)>,
}

/// Something that happened.
#[derive(Clone)]
pub enum Message {
    /// A key, the mouse, a paste or a new size.
    Input(Event),
    /// A piece of the answer to the request with this ticket.
    Answer(u64, Reply),
    /// The files of the specs that are to become P and Q have been read.
    Loaded(Box<[Option<Spec>; 2]>),
    /// These files have been read for the Data screen.
    Opened(Vec<String>),
    /// A folder has been listed, to pick the first file from or, if the flag is set, the second.
    Listed(Folder, bool),
    /// This share of a file has been read.
    Loading(Option<f64>),
    /// An effect ended, with what to tell the user.
    Finished(Result<String, String>),
    /// An errand ended.
    Returned(Outcome),
    /// Something went wrong that no key asked for.
    Warning(String),
    /// It is time for the next frame of an animation.
    Tick,
}

/// Something to be done outside `update`.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Answer this request, in place of any before it.
    Compute(u64, Question),
    /// Read the files of the specs that are to become P and Q.
    Load(Box<[Option<Spec>; 2]>),
    /// Read whole files for the Data screen.
    Open(Vec<String>, Dialect),
    /// List a folder, and pass the flag on.
    List(String, bool),
    /// Stop reading.
    CancelLoad,
    /// Write draws of a spec to a file, replacing one that exists only if the flag is set.
    Save(Spec, Drawing, String, bool),
    /// Read or write a file for the session.
    Errand(Errand),
    /// Put this on the terminal's clipboard.
    Copy(String),
    /// Write the predictions of a model, replacing a file that exists only if the flag is set.
    Predict(Box<Modelling>, Dialect, String, bool),
    /// Hand the terminal back until the process is resumed.
    Suspend,
    /// End.
    Quit,
}

impl Effect {
    /// Whether it leaves everything outside the explorer as it was.
    pub(super) fn only_reads(&self) -> bool {
        matches!(
            self,
            Self::Compute(..) | Self::Load(_) | Self::Open(..) | Self::List(..) | Self::Errand(Errand::Rehearse(..))
        )
    }
}
