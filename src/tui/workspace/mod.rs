//! The open text and all that is known of it: its revision, its problems, the jobs at work on it and their
//! results. It knows nothing of panes. The disk and the threads are asked for through effects.

mod backup;
mod edits;
mod jobs;
mod reloading;
mod solving;

use std::sync::{Arc, Mutex};
use std::time::Instant;

pub use jobs::{JobKind, Running};
pub use reloading::Version;
pub use solving::{Alternatives, Outcome, Solved};

use self::backup::Backup;
use self::jobs::Jobs;
use super::Settings;
use super::document::Document;
use super::editor::Editor;
use super::event::Effect;
use crate::load::{Checked, Language};
use crate::sabr::Stages;
use crate::scenario::{Overrides, Scenario};
use crate::solver::{Algorithm, Interim};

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
    pub language: Language,
    /// Of the text as it is now; empty while a text that is slow to check waits for a pause in the typing.
    pub checked: Checked,
    checked_text: Arc<str>,
    last_valid: Option<Arc<Scenario>>,
    is_slow_to_check: bool,
    /// Counts the changes to what is to be solved. A result is current if it carries this number.
    pub revision: u64,
    pub solve_due: Option<Instant>,
    pub algorithm: Algorithm,
    pub jobs: Jobs,
    pub solved: Option<Solved>,
    /// The running solver writes here.
    interim: Arc<Mutex<Interim>>,
    pub backup: Backup,
    pub notice: Option<Notice>,
    pub effects: Vec<Effect>,
}

impl Workspace {
    /// Nothing is checked or solved until [`Self::load`].
    pub fn new(document: Document, settings: Settings, now: Instant) -> Self {
        Self {
            settings,
            now,
            document,
            editor: Editor::new(""),
            language: Language::Scenario,
            checked: Checked::default(),
            checked_text: "".into(),
            last_valid: None,
            is_slow_to_check: false,
            revision: 0,
            solve_due: None,
            algorithm: Algorithm::Auto,
            jobs: Jobs::default(),
            solved: None,
            interim: Arc::default(),
            backup: Backup::default(),
            notice: None,
            effects: Vec::new(),
        }
    }

    pub fn load(&mut self, document: Document, overrides: Overrides, stages: Stages) {
        let clipboard = std::mem::take(&mut self.editor.clipboard);
        self.editor = Editor::new(&document.base);
        self.editor.clipboard = clipboard;
        self.document = document;
        self.settings.overrides = overrides;
        self.settings.stages = stages;
        self.solved = None;
        self.last_valid = None;
        self.checked = Checked::default();
        self.is_slow_to_check = false;
        self.revise();
        self.solve();
    }

    /// A changed text is checked, and whatever is due is done.
    pub fn tick(&mut self) {
        self.notice_edits();
        self.back_up();
        if self.solve_due.is_some_and(|due| self.now >= due) {
            self.solve();
        }
        self.jobs.sample(self.now);
    }

    pub fn next_wake(&self) -> Option<Instant> {
        [self.solve_due, self.backup.due, self.jobs.next_sample()].into_iter().flatten().min()
    }

    pub fn is_dirty(&self) -> bool {
        *self.editor.text() != self.document.base
    }

    /// Whether leaving would lose something: edits, or the only good copy of a file.
    pub fn has_unsaved_text(&self) -> bool {
        self.is_dirty() || self.document.has_lost_its_file()
    }

    pub fn say(&mut self, message: impl Into<String>) {
        self.notice = Some(Notice::Plain(message.into()));
    }

    pub fn complain(&mut self, message: impl Into<String>) {
        self.notice = Some(Notice::Failure(message.into()));
    }
}
