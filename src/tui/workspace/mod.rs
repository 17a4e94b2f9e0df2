//! The open text and all that is known of it. Panes share what is here, and it knows nothing of them.
//!
//! The `editor` holds the text, and the `document` says how that stands to the disk. Whatever drops a text goes
//! through `keeping`, which puts it into a `recovery` file. `solving` checks each edit and solves it in one of the
//! `jobs`, and `change` says what it did. The river shows a `timeline` of the result, or else a `game`, whose win goes into the `results`.
//!
//! Type a `3` over the number in `seats: 2`, for example. The next [`Workspace::tick`] sees another text, checks it and
//! counts a new revision. A tick after a pause starts the solver, and a later one puts its plan on the river.
//!
//! Files are read and written at once, so that a reload cannot overtake a save. What needs a thread or the terminal is
//! asked of the shell as an [`Effect`].

pub mod catalogue;
mod change;
pub mod document;
pub mod editor;
pub mod game;
pub mod jobs;
mod keeping;
pub mod play;
pub mod playback;
pub mod recovery;
pub mod results;
pub mod solving;
pub mod timeline;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use self::catalogue::Catalogue;
use self::document::Document;
use self::editor::Editor;
use self::game::{Game, HelpLog};
use self::jobs::{Jobs, Task};
use self::keeping::Backup;
use self::recovery::RecoveryStore;
use self::results::Results;
use self::solving::Solver;
use self::timeline::River;
use super::view::theme::{Colours, Look};
use crate::base::files;
use crate::base::order::Order;
use crate::load::{Checked, Language};
use crate::sabr::Stages;
use crate::scenario::Overrides;
use crate::search::Budget;

/// Terminals drop a request for the system's clipboard of over 100,000 bytes, and the text goes in Base64.
const MOST_COPIED: usize = 70_000;

/// What a puzzle is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Work,
    Play,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub intent: Intent,
    pub look: Look,
    pub mouse: bool,
    pub budget: Budget,
    pub overrides: Overrides,
    pub stages: Stages,
    /// A text that takes longer than this to check is checked in the background, after a pause.
    pub slowest_live_check: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            intent: Intent::Work,
            look: Look { colours: Colours::Indexed, ascii: false },
            mouse: true,
            budget: Budget::default(),
            overrides: Overrides::new(),
            stages: Stages::Least,
            slowest_live_check: Duration::MAX,
        }
    }
}

pub enum Effect {
    Start(Task),
    Copy(String),
    /// In the user's own editor.
    Edit(PathBuf),
    Mouse {
        is_captured: bool,
    },
    Quit,
}

/// A message for the bottom bar, which stays until the next key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Plain(String),
    Failure(String),
}

pub struct Workspace {
    pub settings: Settings,
    pub now: Instant,
    pub document: Document,
    pub editor: Editor,
    pub clipboard: String,
    pub language: Language,
    /// Of the text as it is now; empty while a text that is slow to check waits for a pause in the typing.
    pub checked: Checked,
    /// Counts the changes to what is to be solved. A result is current if it carries this number.
    pub revision: u64,
    pub solver: Solver,
    pub river: River,
    /// While there is one, it takes the place of the river and the solver.
    pub game: Option<Game>,
    pub help: HelpLog,
    pub library: Catalogue,
    pub results: Results,
    pub recoveries: RecoveryStore,
    backup: Backup,
    pub jobs: Jobs,
    pub notice: Option<Notice>,
    pub effects: Vec<Effect>,
}

impl Workspace {
    /// `state` is the folder for what is remembered between runs.
    pub fn new(document: Document, settings: Settings, state: Option<&Path>, now: Instant) -> Self {
        let mut workspace = Self {
            settings,
            now,
            editor: Editor::new(&document.base),
            document,
            clipboard: String::new(),
            language: Language::Scenario(Default::default()),
            checked: Checked::default(),
            revision: 0,
            solver: Solver::default(),
            river: River::default(),
            game: None,
            help: HelpLog::default(),
            library: Catalogue::new(),
            results: Results::in_state_folder(state),
            recoveries: RecoveryStore::in_state_folder(state),
            backup: Backup::default(),
            jobs: Jobs::default(),
            notice: None,
            effects: Vec::new(),
        };
        workspace.begin();
        workspace
    }

    /// Takes up the document that has just been put in place.
    fn begin(&mut self) {
        self.river = River::default();
        self.game = None;
        self.help.turn_to(self.editor.text());
        if let Some(path) = self.document.origin.path() {
            self.library.choose_folder(files::folder_of(path));
        }
        self.solve_afresh();
    }

    /// A changed text is checked, results are taken in, and whatever is due is done.
    pub fn tick(&mut self) {
        self.jobs.sample(self.now);
        self.tick_solver();
        self.tick_river();
        self.tick_game();
        self.back_up();
        self.library.is_shown = false;
    }

    /// When something will next change by itself.
    pub fn next_wake(&self) -> Option<Instant> {
        let animation = match &self.game {
            Some(game) => game.next_wake(self.now),
            None => self.river.playback.next_wake(self.now),
        };
        [animation, self.solver.due, self.backup.due, self.jobs.next_sample()].into_iter().flatten().min()
    }

    /// The folders in which a change may matter.
    pub fn watched_folders(&self) -> Vec<PathBuf> {
        let files =
            self.document.origin.path().into_iter().flat_map(|path| [path.into(), files::link_target(path)]);
        let listed = self.library.is_shown.then(|| self.library.folder.clone());
        let mut folders: Vec<_> =
            files.map(|file| files::folder_of(&file).to_owned()).chain(listed).collect();
        folders.order();
        folders.dedup();
        folders
    }

    /// Whether anything differs from the last look.
    pub fn look_at_disk(&mut self) -> bool {
        self.look_at_file() | (self.library.is_shown && self.library.look_at_folder())
    }

    /// Copies the selection, for this editor and for the system's clipboard.
    pub fn copy(&mut self) {
        let Some(range) = self.editor.selection() else { return };
        self.clipboard = self.editor.text()[range].into();
        if self.clipboard.len() > MOST_COPIED {
            self.complain(
                "Copied for Ctrl+V here only: a terminal passes at most 70 kB to the system's clipboard",
            );
        } else {
            self.effects.push(Effect::Copy(self.clipboard.clone()));
        }
    }

    pub fn say(&mut self, message: impl Into<String>) {
        self.notice = Some(Notice::Plain(message.into()));
    }

    pub fn complain(&mut self, message: impl Into<String>) {
        self.notice = Some(Notice::Failure(message.into()));
    }
}
