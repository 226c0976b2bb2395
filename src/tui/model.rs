//! The whole state, and what it starts from.

use std::sync::Arc;

use super::action::{Action, Browse};
use super::board::{Board, Step};
use super::data::Data;
use super::desk::Desk;
use super::explore::Explore;
use super::keymap::Place;
use super::lessons::{Catalogue, Presenter, Rehearsed};
use super::player::Player;
use super::screen::{Screen, Tab};
use super::session::Animation;
use super::shell::Shell;
use super::study::Study;
use super::workspace::Workspace;
use crate::analysis::{bayes, maxent, multi};
use crate::data::Dialect;
use crate::lang::{Linked, Scope, Spec};

/// Where unsaved work is kept.
#[derive(Clone, Debug, Default)]
pub struct Keeping {
    /// The folder. Without one, nothing is kept.
    pub folder: Option<String>,
    /// The file of the latest work from an earlier run, and its age in words.
    pub latest: Option<(String, String)>,
}

/// What the explorer opens on.
#[derive(Clone, Default)]
pub struct Start {
    /// P, then Q. What is left out comes from the worked example.
    pub specs: Vec<Spec>,
    /// Files for the Data screen, which then comes first.
    pub paths: Vec<String>,
    /// A joint or a chain, whose screen then comes first.
    pub linked: Option<Linked>,
    /// How files are written, where an expression does not say.
    pub dialect: Dialect,
    /// A workspace to open.
    pub workspace: Option<Workspace>,
    /// A lesson to play.
    pub lesson: Option<Arc<Rehearsed>>,
    /// `:` lines that dress the screen, whatever the workspace says.
    pub looks: Vec<String>,
    /// `:` lines to run after all that.
    pub lines: Vec<String>,
    /// Whether the tour is offered.
    pub offers_tour: bool,
    /// Where unsaved work is kept.
    pub keeping: Keeping,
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
    catalogue: Catalogue,
    pub(super) presenter: Option<Presenter>,
    pub(super) player: Player,
    pub(super) animations: Vec<Animation>,
    /// The workspace's own file, and the text that it is known to hold.
    pub(super) file: Option<(String, String)>,
    /// The lesson that a step was last added to.
    pub(super) appended_to: Option<String>,
    /// What the state was when it was last saved or opened.
    pub(super) saved: Option<Vec<String>>,
    /// How many workspaces have been opened.
    pub(super) openings: usize,
    pub(super) keeping: Keeping,
    /// The lines entered after `:`, the oldest first.
    pub(super) history: Vec<String>,
    dialect: Dialect,
}

impl Model {
    /// The state before the first message, which should be the terminal's size.
    pub fn new(start: Start) -> Self {
        let Start { specs, paths, linked, dialect, workspace, lesson, looks, lines, offers_tour, keeping } = start;
        let data = Data::new(dialect.clone(), !paths.is_empty());
        let mut queued = Vec::from_iter((!paths.is_empty()).then_some(Action::Data(Browse::Open(paths, None))));
        queued.extend(linked.map(|spec| Action::Board(Step::Set(spec.into()))));
        let offers = [
            keeping.latest.as_ref().map(|(_, age)| format!("Ctrl-O brings back your work ({age}).")),
            offers_tour.then(|| "New? Type :tour for a two-minute tour.".into()),
        ];
        let offer = offers.into_iter().flatten().reduce(|first, second| format!("{first} {second}"));
        let mut model = Self {
            shell: Shell { queued, offer, ..Shell::default() },
            tab: Tab::Explore,
            explore: Explore::new(specs),
            data,
            study: Study::default(),
            joint: Board::new(Tab::Joint),
            chain: Board::new(Tab::Chain),
            maxent: Desk::default(),
            bayes: Desk::default(),
            multi: Desk::default(),
            catalogue: Catalogue::default(),
            presenter: None,
            player: Player::default(),
            animations: Vec::new(),
            file: None,
            appended_to: None,
            saved: None,
            openings: 0,
            keeping,
            history: Vec::new(),
            dialect,
        };
        // What is played last comes first. The looks come twice, so that the first frame has them too.
        model.player.play_lines([looks.clone(), lines].concat());
        workspace.into_iter().for_each(|own| super::workspace::open(&mut model, own));
        lesson.into_iter().for_each(|own| super::lessons::begin(&mut model, own));
        model.player.play_lines(looks);
        model
    }

    pub(super) fn screen(&self) -> &dyn Screen {
        self.screen_at(self.tab)
    }

    pub(super) fn screen_at(&self, tab: Tab) -> &dyn Screen {
        match tab {
            Tab::Explore => &self.explore,
            Tab::Data if self.study.is_open() => &self.study,
            Tab::Data => &self.data,
            Tab::Joint => &self.joint,
            Tab::Chain => &self.chain,
            Tab::MaxEnt => &self.maxent,
            Tab::Bayes => &self.bayes,
            Tab::Multi => &self.multi,
            Tab::Lessons => &self.catalogue,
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
            Tab::Lessons => (&mut self.catalogue, &mut self.shell),
        }
    }

    /// P and Q.
    pub fn specs(&self) -> &[Spec; 2] {
        &self.explore.document.specs
    }

    /// Whether everything in view is up to date.
    pub fn is_settled(&self) -> bool {
        self.is_idle() && !self.player.is_busy()
    }

    /// Whether the screen has the answers that it shows.
    pub(super) fn is_idle(&self) -> bool {
        self.screen().is_settled() && self.shell.loading.is_none()
    }

    /// Whether it has those that are out of view too.
    pub(super) fn is_whole(&self) -> bool {
        self.is_idle() && self.screen().is_whole()
    }

    /// Whether it changes by itself, and so wants [`Message::Tick`](super::Message::Tick).
    pub fn is_animated(&self) -> bool {
        self.explore.streaming || !self.animations.is_empty() || self.player.is_busy() || self.shell.loading.is_some()
    }

    pub(super) fn scope(&self) -> Scope {
        Scope { named: ["p", "q"].into_iter().zip(self.specs().clone()).collect(), dialect: self.dialect.clone() }
    }

    /// Whose keys work now, the nearest first.
    pub(super) fn places(&self) -> Vec<Place> {
        let lesson = Vec::from_iter(self.presenter.as_ref().map(|_| Place::Lesson));
        [lesson, self.screen().places(), vec![Place::Session, Place::Everywhere]].concat()
    }
}
