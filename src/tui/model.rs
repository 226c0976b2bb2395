//! The whole state, what can happen to it, and what it can ask of the world.

use crossterm::event::Event;
use ratatui::layout::Rect;

use super::action::{Action, Browse};
use super::board::{Board, Step};
use super::data::Data;
use super::desk::Desk;
use super::explore::Explore;
use super::keymap::Place;
use super::overlay::Overlay;
use super::screen::{Question, Reply, Screen, Tab};
use super::study::Study;
use crate::analysis::explore::Drawing;
use crate::analysis::{bayes, maxent, multi};
use crate::data::Dialect;
use crate::info::Unit;
use crate::lang::{Linked, Scope, Spec};

/// What a folder holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Folder {
    /// Its own path.
    pub path: String,
    /// Each entry's name and path, with its size unless it is a folder.
    pub entries: Vec<(String, String, Option<u64>)>,
}

/// What the explorer opens on.
#[derive(Clone, Debug, Default)]
pub struct Start {
    /// P, then Q. What is left out comes from the worked example.
    pub specs: Vec<Spec>,
    /// Files for the Data screen, which then comes first.
    pub paths: Vec<String>,
    /// A joint or a chain, whose screen then comes first.
    pub linked: Option<Linked>,
    /// How files are written, where an expression does not say.
    pub dialect: Dialect,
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
    /// It is time for the next frame of an animation.
    Tick,
}

/// Something to be done outside [`update`](super::update).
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
    /// Hand the terminal back until the process is resumed.
    Suspend,
    /// End.
    Quit,
}

/// A line for the status bar, until the next key.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// What all screens share.
#[derive(Default)]
pub(super) struct Shell {
    pub area: Rect,
    pub unit: Unit,
    pub overlay: Option<Overlay>,
    pub notice: Option<Notice>,
    /// Whether the focused pane has the whole screen.
    pub zoomed: bool,
    /// Set while a file is being read, to the share read if that is known.
    pub loading: Option<Option<f64>>,
    /// Actions that a screen asks of the shell, or of another screen.
    pub queued: Vec<Action>,
    /// What [`update`](super::update) will return.
    pub effects: Vec<Effect>,
}

impl Shell {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: false });
    }

    pub fn complain(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: true });
    }

    /// The room between the tabs and the status bar.
    pub fn body(&self) -> Rect {
        let below = if self.area.height >= 30 { 3 } else { 2 };
        Rect { y: 1.min(self.area.height), height: self.area.height.saturating_sub(1 + below), ..self.area }
    }
}

/// The state of the explorer.
pub struct Model {
    pub(super) shell: Shell,
    pub(super) tab: Tab,
    pub(super) explore: Explore,
    pub(super) data: Data,
    /// While it is open, it takes the place of the Data screen.
    pub(super) study: Study,
    pub(super) joint: Board,
    pub(super) chain: Board,
    pub(super) maxent: Desk<maxent::Case>,
    pub(super) bayes: Desk<bayes::Case>,
    pub(super) multi: Desk<multi::Case>,
    /// The lines entered after `:`, the oldest first.
    pub(super) history: Vec<String>,
    dialect: Dialect,
}

impl Model {
    /// The state before the first message, which should be the terminal's size.
    pub fn new(start: Start) -> Self {
        let Start { specs, paths, linked, dialect } = start;
        let data = Data::new(dialect.clone(), !paths.is_empty());
        let mut queued = Vec::from_iter((!paths.is_empty()).then_some(Action::Data(Browse::Open(paths))));
        queued.extend(linked.map(|spec| Action::Board(Step::Set(spec.into()))));
        Self {
            shell: Shell { queued, ..Shell::default() },
            tab: Tab::Explore,
            explore: Explore::new(specs),
            data,
            study: Study::default(),
            joint: Board::new(Tab::Joint),
            chain: Board::new(Tab::Chain),
            maxent: Desk::default(),
            bayes: Desk::default(),
            multi: Desk::default(),
            history: Vec::new(),
            dialect,
        }
    }

    pub(super) fn screen(&self) -> &dyn Screen {
        match self.tab {
            Tab::Explore => &self.explore,
            Tab::Data if self.study.is_open() => &self.study,
            Tab::Data => &self.data,
            Tab::Joint => &self.joint,
            Tab::Chain => &self.chain,
            Tab::MaxEnt => &self.maxent,
            Tab::Bayes => &self.bayes,
            Tab::Multi => &self.multi,
        }
    }

    pub(super) fn screen_and_shell(&mut self) -> (&mut dyn Screen, &mut Shell) {
        match self.tab {
            Tab::Explore => (&mut self.explore, &mut self.shell),
            Tab::Data if self.study.is_open() => (&mut self.study, &mut self.shell),
            Tab::Data => (&mut self.data, &mut self.shell),
            Tab::Joint => (&mut self.joint, &mut self.shell),
            Tab::Chain => (&mut self.chain, &mut self.shell),
            Tab::MaxEnt => (&mut self.maxent, &mut self.shell),
            Tab::Bayes => (&mut self.bayes, &mut self.shell),
            Tab::Multi => (&mut self.multi, &mut self.shell),
        }
    }

    /// P and Q.
    pub fn specs(&self) -> &[Spec; 2] {
        &self.explore.document.specs
    }

    /// Whether everything in view is up to date.
    pub fn is_settled(&self) -> bool {
        self.screen().is_settled() && self.shell.loading.is_none()
    }

    /// Whether it changes by itself, and so wants [`Message::Tick`].
    pub fn is_animated(&self) -> bool {
        self.explore.streaming || self.shell.loading.is_some()
    }

    pub(super) fn scope(&self) -> Scope {
        Scope { named: ["p", "q"].into_iter().zip(self.specs().clone()).collect(), dialect: self.dialect.clone() }
    }

    /// Whose keys work now, the nearest first.
    pub(super) fn places(&self) -> Vec<Place> {
        [self.screen().places(), vec![Place::Everywhere]].concat()
    }
}
