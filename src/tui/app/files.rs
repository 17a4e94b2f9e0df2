//! Opening, saving and leaving, so that no edit and no newer file is lost unasked.

use std::path::PathBuf;

use super::{App, Mode};
use crate::base::encoding::Decoded;
use crate::load::Language;
use crate::sabr::Stages;
use crate::scenario::Overrides;
use crate::tui::Intent;
use crate::tui::document::{Contents, Document, Origin, Recovery};
use crate::tui::editor::EditKind;
use crate::tui::event::{Effect, RecoveryTask, SaveResult};
use crate::tui::overlay::Overlay;
use crate::tui::panes::river::RiverPane;
use crate::tui::panes::solver::SolverPane;
use crate::tui::panes::words::WordsPane;
use crate::tui::prompt::PromptPurpose;
use crate::tui::question::{Departure, Question, Reply};
use crate::tui::target::Pane;

impl App {
    /// Puts another document in place of the open one, whose unsaved edits are kept aside.
    pub(super) fn replace_document(&mut self, document: Document) {
        self.workspace.set_edits_aside();
        self.load_document(document, Overrides::new(), Stages::Least);
    }

    pub(super) fn load_document(&mut self, document: Document, overrides: Overrides, stages: Stages) {
        let is_new = document.disk.is_none() && !matches!(document.origin, Origin::BuiltIn(_));
        self.river = RiverPane::default();
        self.solver = SolverPane::default();
        self.words = WordsPane::default();
        self.mode = Mode::Work;
        self.study = None;
        self.is_exploring = false;
        self.is_zoomed = false;
        self.focus = if is_new { Pane::Editor } else { Pane::River };
        self.workspace.load(document, overrides, stages);
        if is_new {
            let name = self.workspace.document.origin.name();
            self.workspace
                .say(format!("{name} is a new puzzle, from a template. F1 explains rules; Ctrl+S saves."));
        }
        self.watch();
        match self.workspace.backup.restoring.take() {
            Some(recovery) => self.workspace.restore(recovery),
            None if self.workspace.settings.intent == Intent::Play && !is_new => self.start_blind_game(),
            None => self
                .workspace
                .effects
                .push(Effect::Recovery(RecoveryTask::SeekLost(Some(self.workspace.document.origin.clone())))),
        }
    }

    fn watch(&mut self) {
        let path = self.workspace.document.origin.path().map(PathBuf::from);
        if let Some(path) = &path {
            self.catalogue.choose_folder(crate::base::files::folder_of(path).into());
        }
        self.workspace
            .effects
            .push(Effect::Watch(path.map(|path| (path, self.workspace.document.disk.clone()))));
    }

    pub(super) fn offer_recovery(&mut self, recovery: Option<Recovery>) {
        match recovery {
            Some(recovery) if recovery.is_discarded || !self.workspace.is_dirty() => {
                self.overlay = Some(Overlay::Question(Question::Recover(recovery)));
            }
            Some(_) => {}
            None => self.workspace.say("No discarded edits are kept"),
        }
    }

    /// Quits or opens something else, after asking if that would lose text.
    pub(super) fn leave(&mut self, departure: Departure) {
        if self.workspace.has_unsaved_text() {
            self.overlay = Some(Overlay::Question(Question::Unsaved(departure)))
        } else {
            self.depart(departure)
        }
    }

    fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Quit => {
                self.workspace.set_edits_aside();
                self.workspace.effects.push(Effect::Quit);
            }
            Departure::Open(origin, intent) => {
                self.workspace.settings.intent = intent;
                match origin {
                    Origin::File(path) => self.workspace.effects.push(Effect::Open(path)),
                    Origin::BuiltIn(_) | Origin::Untitled => self.opened(origin, Ok(None)),
                }
            }
            Departure::Invention(text, intent) => self.open_invention(&text, intent),
            Departure::New(template) => {
                self.replace_document(Document::untitled(template.text));
            }
        }
    }

    pub(super) fn opened(&mut self, origin: Origin, contents: Result<Contents, String>) {
        match contents.and_then(|contents| Document::new(origin.clone(), contents)) {
            Ok(document) => {
                self.replace_document(document);
            }
            // Rescued edits are worth having even if their file cannot be.
            Err(_) if self.workspace.backup.restoring.is_some() => self.opened(Origin::Untitled, Ok(None)),
            Err(why) => self.workspace.complain(format!("Cannot open {}: {why}", origin.name())),
        }
    }

    pub(super) fn save(&mut self) {
        match self.workspace.document.origin.path() {
            Some(path) => self.save_to(path.into(), self.workspace.document.disk.clone()),
            None => self.prompt_save_as(),
        }
    }

    pub(super) fn prompt_save_as(&mut self) {
        let name = match (&self.workspace.document.origin, self.workspace.language) {
            (Origin::Untitled, Language::Scenario) => "puzzle.json".into(),
            (Origin::Untitled, Language::Sabr) => "model.tb".into(),
            (origin, _) => origin.name(),
        };
        self.prompt(PromptPurpose::SaveAs, self.in_working_folder(&name));
    }

    /// A new file gets the ending of its language if it has none, since the library would not list it otherwise.
    pub(super) fn with_ending(&self, path: PathBuf) -> PathBuf {
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if path.extension().is_some() || names_folder || path.exists() {
            return path;
        }
        path.with_extension(match self.workspace.language {
            Language::Scenario => "json",
            Language::Sabr => "tb",
        })
    }

    /// A path in the folder that the user is working in.
    pub(super) fn in_working_folder(&self, name: &str) -> String {
        let path = self.catalogue.folder.join(name);
        path.strip_prefix(".").unwrap_or(&path).display().to_string()
    }

    pub(super) fn save_to(&mut self, path: PathBuf, expected: Contents) {
        // A file that must be written in place could be left half-written by a power cut.
        self.workspace.back_up_now();
        self.workspace.effects.push(Effect::Save {
            path,
            bytes: self.workspace.document.encoding.encode(self.workspace.editor.text()),
            expected,
        });
    }

    pub(super) fn saved(&mut self, path: PathBuf, result: SaveResult) {
        match result {
            SaveResult::Written => {
                let encoding = self.workspace.document.encoding;
                let text = self.workspace.editor.text().to_string();
                self.workspace.say(format!("Saved {}", path.display()));
                self.workspace.document.origin = Origin::File(path);
                self.workspace.document.rebase(encoding.encode(&text), Decoded { text, encoding });
                self.workspace.editor.last_edit = EditKind::Whole;
                self.watch();

                if let Some(departure) = self.after_save.take() {
                    self.depart(departure);
                }
            }
            SaveResult::Unexpected(found) => {
                self.overlay = Some(Overlay::Question(Question::Overwrite(path, found)))
            }
            SaveResult::Failed(why) => {
                self.after_save = None;
                self.workspace.complain(format!(
                    "Not saved: {why}. Your edits are still here; \"Save as\" (Ctrl+P) can put {} elsewhere.",
                    self.workspace.document.origin.name()
                ));
            }
        }
    }

    /// `None` is the reply of backing out.
    pub(super) fn reply_to(&mut self, question: Question, reply: Option<Reply>) {
        match (question, reply) {
            (Question::Unsaved(departure), Some(Reply::Yes)) => {
                self.after_save = Some(departure);
                self.save();
            }
            (Question::Unsaved(departure), Some(Reply::No)) => self.depart(departure),
            (Question::Overwrite(path, found), Some(Reply::Yes)) => self.save_to(path, Some(found)),
            (Question::OverwriteExport(format, path), Some(Reply::Yes)) => {
                self.export(format, path, Reply::Yes)
            }
            (Question::Recover(recovery), Some(Reply::Yes)) => {
                let origin = recovery.origin.clone();
                self.workspace.backup.restoring = Some(recovery);
                self.depart(Departure::Open(origin, Intent::Work));
            }
            (Question::Recover(recovery), Some(Reply::No)) => {
                self.workspace.effects.push(Effect::Recovery(RecoveryTask::SetAside(recovery)))
            }
            (Question::Invented { text, .. }, Some(Reply::Yes)) => {
                self.leave(Departure::Invention(text, Intent::Play))
            }
            (Question::Invented { text, .. }, Some(Reply::No)) => {
                self.leave(Departure::Invention(text, Intent::Work))
            }
            _ => self.after_save = None,
        }
    }
}
