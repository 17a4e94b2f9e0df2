//! The state of the workbench, and how events change it. Nothing here touches the terminal or the
//! disk: that is asked for through effects.

mod commands;
mod files;
mod insight;
mod jobs;
mod keyboard;
mod mouse;
mod playing;
mod recovering;
mod sheets;
mod solving;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use crossterm::event::{Event as Input, KeyEventKind};
pub use jobs::{Running, Slot};
pub use mouse::{Hits, Target};
use ratatui::layout::Rect;
pub use solving::{Outcome, Solved};

use self::jobs::Jobs;
use self::recovering::Backup;
use super::Settings;
use super::document::{Document, Origin};
use super::editor::Editor;
use super::event::{Effect, Event, RecoveryTask};
use super::overlay::{Departure, Overlay, Shelf};
use super::play::Play;
use super::story::{Playback, Story};
use super::view::Panes;
use crate::solver::Algorithm;
use crate::subject::{Checked, Language};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Editor,
    River,
    Solver,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Plain(String),
    Failure(String),
}

pub struct App {
    pub settings: Settings,
    pub now: Instant,
    pub screen: Rect,
    pub document: Document,
    pub editor: Editor,
    pub language: Language,
    /// Of the text as it is now; empty while a text that is slow to check waits for a pause in the typing.
    pub checked: Checked,
    checked_text: Arc<str>,
    is_slow_to_check: bool,
    /// Counts the changes to what is to be solved. A result is current if it carries this number.
    pub revision: u64,
    pub solve_due: Option<Instant>,
    pub algorithm: Algorithm,
    pub jobs: Jobs,
    pub solved: Option<Solved>,
    /// With the revision that it tells of.
    pub story: Option<(Story, u64)>,
    pub playback: Playback,
    pub game: Option<Play>,
    pub focus: Pane,
    pub is_zoomed: bool,
    pub parameter: usize,
    pub overlay: Option<Overlay>,
    pub notice: Option<Notice>,
    pub shelf: Shelf,
    /// What can be clicked, as last drawn.
    pub hits: Hits,
    /// What is to happen once a save has succeeded.
    after_save: Option<Departure>,
    backup: Backup,
    last_search: String,
    effects: Vec<Effect>,
}

/// What the workbench starts on.
pub enum Opening {
    Document(Document),
    Library {
        folder: Option<PathBuf>,
    },
    /// A file that cannot be opened, but whose text is in a recovery file.
    Rescue(Origin),
}

impl App {
    pub fn new(opening: Opening, settings: Settings, screen: Rect, now: Instant) -> (Self, Vec<Effect>) {
        let document = match &opening {
            Opening::Document(document) => document.clone(),
            Opening::Library { .. } | Opening::Rescue(_) => {
                let first = Origin::BuiltIn(crate::library::ALL[0].file.into());
                Document::new(first, None).expect("the built-in puzzles are text")
            }
        };
        let (overrides, stages) = (settings.overrides.clone(), settings.stages);
        let mut app = Self {
            settings,
            now,
            screen,
            editor: Editor::new(""),
            document: document.clone(),
            language: Language::Scenario,
            checked: Checked::default(),
            checked_text: "".into(),
            is_slow_to_check: false,
            revision: 0,
            solve_due: None,
            algorithm: Algorithm::Auto,
            jobs: Jobs::default(),
            solved: None,
            story: None,
            playback: Playback::default(),
            game: None,
            focus: Pane::River,
            is_zoomed: false,
            parameter: 0,
            overlay: None,
            notice: None,
            shelf: Shelf::new(),
            hits: Hits::default(),
            after_save: None,
            backup: Backup::default(),
            last_search: String::new(),
            effects: Vec::new(),
        };
        app.show(document, overrides, stages);
        match opening {
            Opening::Document(_) => {}
            Opening::Library { folder } => {
                app.show_library(folder);
                app.effects.push(Effect::Recovery(RecoveryTask::SeekLost(None)));
            }
            Opening::Rescue(origin) => {
                app.effects.push(Effect::Recovery(RecoveryTask::SeekLost(Some(origin))))
            }
        }
        let effects = app.finish_update();
        (app, effects)
    }

    pub fn update(&mut self, event: Event, now: Instant) -> Vec<Effect> {
        self.now = now;
        match event {
            Event::Terminal(Input::Key(key)) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Terminal(Input::Mouse(mouse)) => self.point(mouse),
            Event::Terminal(Input::Paste(text)) => self.paste(&text),
            Event::Terminal(Input::Resize(width, height)) => {
                self.screen = Rect::new(0, 0, width, height);
                self.editor.reveal(self.editor.cursor());
            }
            Event::Terminal(_) | Event::Tick => {}
            Event::Opened(origin, contents) => self.opened(origin, contents),
            Event::FolderChosen(folder) => self.show_library(Some(folder)),
            Event::Changed(contents) => self.changed_on_disk(contents),
            Event::Listed(files) => self.listed(files),
            Event::Saved(path, result) => self.saved(path, result),
            Event::Found(recovery) => self.found(recovery),
            Event::BackupFailed(why) => self.backup_failed(&why),
            Event::Suspending => self.back_up_now(),
            Event::Finished(id, answer) => self.finished(id, answer),
        }
        self.finish_update()
    }

    /// What follows from any event: a changed text is checked, and whatever is due is done.
    fn finish_update(&mut self) -> Vec<Effect> {
        self.notice_edits();
        self.back_up();
        if self.solve_due.is_some_and(|due| self.now >= due) {
            self.solve();
        }
        self.playback.tick(self.last_step(), self.now);
        if let Some(game) = &mut self.game {
            game.playback.tick(game.history.steps.len(), self.now);
        }
        self.jobs.sample(self.now);
        self.editor.settle_view(Panes::of(self).text.as_size());
        // An editor that is not in use shows the starts of its lines, unless it points out a rule or a repair.
        if self.focus != Pane::Editor && self.notice.is_none() && self.lit_rules().is_empty() {
            self.editor.scroll.1 = 0;
        }
        std::mem::take(&mut self.effects)
    }

    /// When something will next change by itself; `None` if the workbench is idle.
    pub fn next_wake(&self) -> Option<Instant> {
        let playback = self.game.as_ref().map_or(&self.playback, |game| &game.playback);
        [self.solve_due, self.backup.due, self.jobs.next_sample(), playback.next_wake(self.now)]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn is_dirty(&self) -> bool {
        *self.editor.text() != self.document.base
    }

    fn last_step(&self) -> usize {
        self.story.as_ref().map_or(0, |story| story.0.last_step())
    }

    fn say(&mut self, message: impl Into<String>) {
        self.notice = Some(Notice::Plain(message.into()));
    }

    fn complain(&mut self, message: impl Into<String>) {
        self.notice = Some(Notice::Failure(message.into()));
    }
}
