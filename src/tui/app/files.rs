//! Opening, saving, reloading and recovering, so that no edit and no newer file is lost unasked.

use std::path::PathBuf;

use super::{App, Pane};
use crate::encoding::Decoded;
use crate::library::Summary;
use crate::sabr::Stages;
use crate::scenario::Overrides;
use crate::subject::Language;
use crate::tui::document::{self, Document, Origin, Trouble};
use crate::tui::editor::{Editor, Stroke};
use crate::tui::event::{Contents, Effect, RecoveryTask, SaveResult};
use crate::tui::overlay::{Choice, Departure, Overlay, Picker, Purpose, Question, Reply};
use crate::tui::story::Playback;

impl App {
    pub(super) fn show(&mut self, document: Document, overrides: Overrides, stages: Stages) {
        let clipboard = std::mem::take(&mut self.editor.clipboard);
        self.editor = Editor::new(&document.base);
        self.editor.clipboard = clipboard;
        self.document = document;
        (self.settings.overrides, self.settings.stages, self.parameter) = (overrides, stages, 0);
        (self.solved, self.story, self.game, self.checked) = (None, None, None, Default::default());
        (self.playback, self.is_zoomed, self.is_slow_to_check) = (Playback::default(), false, false);
        let is_new = self.document.disk.is_none() && !matches!(self.document.origin, Origin::BuiltIn(_));
        self.focus = if is_new { Pane::Editor } else { Pane::River };
        if is_new {
            self.say(format!(
                "{} is a new puzzle, from a template; Ctrl+S saves it",
                self.document.origin.name()
            ));
        }
        self.watch();
        self.revise();
        self.solve();
        match self.backup.restoring.take() {
            Some(recovery) => self.restore(recovery),
            None => self
                .effects
                .push(Effect::Recovery(RecoveryTask::SeekLost(Some(self.document.origin.clone())))),
        }
    }

    fn watch(&mut self) {
        let path = self.document.origin.path().map(PathBuf::from);
        if let Some(path) = &path {
            (self.shelf.folder, self.shelf.is_chosen) = (crate::files::folder_of(path).into(), true);
        }
        self.effects.push(Effect::Watch(path.map(|path| (path, self.document.disk.clone()))));
    }

    pub(super) fn show_library(&mut self, folder: Option<PathBuf>) {
        if let Some(folder) = folder {
            (self.shelf.folder, self.shelf.is_chosen) = (folder, true);
        }
        self.shelf.files.clear();
        self.overlay = Some(Overlay::Library(Picker::default()));
        self.effects.push(Effect::List(Some(self.shelf.folder.clone())));
    }

    pub(super) fn listed(&mut self, files: Vec<(PathBuf, Summary)>) {
        let Some(Overlay::Library(picker)) = &mut self.overlay else {
            return self.effects.push(Effect::List(None));
        };
        // The selection stays on its puzzle, unless it has not been moved yet.
        let selected =
            self.shelf.choices(picker).into_iter().nth(picker.selected).filter(|_| picker.selected > 0);
        self.shelf.files =
            files.into_iter().map(|(path, summary)| Choice { origin: Origin::File(path), summary }).collect();
        let choices = self.shelf.choices(picker);
        picker.selected = selected
            .and_then(|old| choices.iter().position(|choice| choice.origin == old.origin))
            .unwrap_or(0);
    }

    /// Whether leaving would lose something: edits, or the only good copy of a file.
    pub fn has_unsaved_text(&self) -> bool {
        self.is_dirty() || matches!(self.document.trouble, Some(Trouble::Vanished | Trouble::Unreadable(_)))
    }

    pub(super) fn leave(&mut self, departure: Departure) {
        if self.has_unsaved_text() {
            self.overlay = Some(Overlay::Question(Question::Unsaved(departure)))
        } else {
            self.depart(departure)
        }
    }

    fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Quit => {
                self.set_edits_aside();
                self.effects.push(Effect::Quit);
            }
            Departure::Open(Origin::File(path)) => self.effects.push(Effect::Open(path)),
            Departure::Open(origin) => self.opened(origin, Ok(None)),
        }
    }

    pub(super) fn opened(&mut self, origin: Origin, contents: Result<Contents, String>) {
        match contents.and_then(|contents| Document::new(origin.clone(), contents)) {
            Ok(document) => {
                self.set_edits_aside();
                self.show(document, Overrides::new(), Stages::Least);
            }
            // Rescued edits are worth having even if their file cannot be.
            Err(_) if self.backup.restoring.is_some() => self.opened(Origin::Untitled, Ok(None)),
            Err(why) => self.complain(format!("Cannot open {}: {why}", origin.name())),
        }
    }

    pub(super) fn save(&mut self) {
        match self.document.origin.path() {
            Some(path) => self.save_to(path.into(), self.document.disk.clone()),
            None => self.prompt_save_as(),
        }
    }

    pub(super) fn prompt_save_as(&mut self) {
        let name = match (&self.document.origin, self.language) {
            (Origin::Untitled, Language::Scenario) => "puzzle.json".into(),
            (Origin::Untitled, Language::Sabr) => "model.tb".into(),
            (origin, _) => origin.name(),
        };
        self.prompt(Purpose::SaveAs, self.beside_shelf(&name));
    }

    /// A path in the folder that the user is working in.
    pub(super) fn beside_shelf(&self, name: &str) -> String {
        let path = self.shelf.folder.join(name);
        path.strip_prefix(".").unwrap_or(&path).display().to_string()
    }

    pub(super) fn save_to(&mut self, path: PathBuf, expected: Contents) {
        // A file that must be written in place could be left half-written by a power cut.
        self.back_up_now();
        self.effects.push(Effect::Save {
            path,
            bytes: self.document.encoding.encode(self.editor.text()),
            expected,
        });
    }

    pub(super) fn saved(&mut self, path: PathBuf, result: SaveResult) {
        match result {
            SaveResult::Written => {
                let (encoding, text) = (self.document.encoding, self.editor.text().to_string());
                self.say(format!("Saved {}", path.display()));
                self.document.origin = Origin::File(path);
                self.document.rebase(encoding.encode(&text), Decoded { text, encoding });
                self.editor.last_stroke = Stroke::Whole;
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
                self.complain(format!(
                    "Not saved: {why}. Your edits are still here; \"Save as\" (Ctrl+P) can put {} elsewhere.",
                    self.document.origin.name()
                ));
            }
        }
    }

    pub(super) fn changed_on_disk(&mut self, contents: Result<Contents, String>) {
        let bytes = match contents {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return self.document.trouble = Some(Trouble::Vanished),
            Err(why) => return self.document.trouble = Some(Trouble::Unreadable(why)),
        };
        if Some(&bytes) == self.document.disk.as_ref() {
            return self.document.trouble = None;
        }
        match document::decode(&bytes) {
            Err(why) => self.document.trouble = Some(Trouble::Unreadable(why)),
            // A crash can leave a file full of zero bytes, which are valid UTF-8.
            Ok(decoded) if decoded.text.contains('\0') && !self.document.base.contains('\0') => {
                self.document.trouble =
                    Some(Trouble::Unreadable("it holds zero bytes, so it is not text".into()))
            }
            Ok(decoded)
                if self.is_dirty()
                    && decoded.text != **self.editor.text()
                    && decoded.text != *self.document.base =>
            {
                self.document.trouble = Some(Trouble::Conflict(bytes, decoded));
            }
            Ok(decoded) if self.is_dirty() => self.document.rebase(bytes, decoded),
            Ok(decoded) => self.reload(bytes, decoded),
        }
    }

    fn reload(&mut self, bytes: Vec<u8>, decoded: Decoded) {
        self.overlay.take_if(|overlay| matches!(overlay, Overlay::Completion { .. }));
        self.editor.reload(&decoded.text);
        self.document.rebase(bytes, decoded);
        self.say(format!("Reloaded {}; Ctrl+Z undoes it", self.document.origin.name()));
        self.revise();
        self.solve();
        if self.checked.subject.is_none() {
            self.editor.last_stroke = Stroke::PartialReload;
        }
    }

    /// `Yes` takes the disk's version, as a step that can be undone; `No` keeps the edits.
    pub(super) fn resolve_conflict(&mut self, take_disk: Reply) {
        match (self.document.trouble.take(), take_disk) {
            (Some(Trouble::Conflict(bytes, decoded)), Reply::Yes) => self.reload(bytes, decoded),
            (Some(Trouble::Conflict(bytes, decoded)), Reply::No) => {
                self.document.rebase(bytes, decoded);
                self.say("Keeping your version; saving will replace the one on disk");
            }
            (other, _) => self.document.trouble = other,
        }
    }

    pub(super) fn answer(&mut self, question: Question, reply: Option<Reply>) {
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
                self.backup.restoring = Some(recovery);
                self.depart(Departure::Open(origin));
            }
            (Question::Recover(recovery), Some(Reply::No)) => {
                self.effects.push(Effect::Recovery(RecoveryTask::SetAside(recovery)))
            }
            _ => self.after_save = None,
        }
    }
}
