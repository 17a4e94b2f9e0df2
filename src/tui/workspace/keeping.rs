//! No text is ever lost. Only this file takes a text out of the editor, and each way of doing so starts with
//! [`Workspace::let_go`]. Meanwhile a backup follows the unsaved edits, in case the program is killed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Workspace;
use super::document::{DiskTrouble, Document, Origin};
use super::editor::Editor;
use super::recovery::{Cause, Recovery};
use crate::base::encoding::Decoded;
use crate::base::words::printable;
use crate::sabr::Stages;

/// From an edit until it is on disk. Further edits do not put that off.
const DELAY: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub struct Backup {
    /// The text that the backup holds, if there is one.
    text: Option<Arc<str>>,
    pub due: Option<Instant>,
    has_failed: bool,
}

impl Workspace {
    /// The editor's text is about to go, and is kept unless it is on disk, or is a template or a built-in puzzle as it came.
    fn let_go(&mut self, cause: Cause) {
        let text = self.editor.text().clone();
        // The disk is asked, since another program may have changed the file since the last look.
        if !self.document.holds(&text) {
            if self.has_unsaved_text() {
                self.keep(self.edits(cause));
            } else if self.document.disk.is_some() || self.document.trouble.is_some() {
                self.keep_version(self.document.origin.clone(), &text);
            }
        }
        self.drop_backup();
    }

    /// Keeps what a file held until it was written over.
    pub(super) fn keep_version(&mut self, origin: Origin, text: &str) {
        self.keep(Recovery::new(origin, "", text, Cause::Replaced));
    }

    fn keep(&mut self, recovery: Recovery) {
        let kept = self.recoveries.keep(recovery);
        self.report(kept);
    }

    fn report(&mut self, written: std::io::Result<()>) {
        if let Err(error) = written
            && !std::mem::replace(&mut self.backup.has_failed, true)
        {
            self.complain(format!("No recovery file can be written ({error}), so save often"));
        }
    }

    fn edits(&self, cause: Cause) -> Recovery {
        Recovery::new(self.document.origin.clone(), &self.document.base, self.editor.text(), cause)
    }

    /// Puts another text in the editor, as a step that can be undone.
    pub(super) fn replace_text(&mut self, text: &str) {
        self.let_go(Cause::Discarded);
        self.editor.reload(text);
    }

    pub fn replace_document(&mut self, document: Document) {
        self.let_go(Cause::Discarded);
        self.help.note_for([self.editor.text(), &self.document.base]);
        self.editor = Editor::new(&document.base);
        self.document = document;
        self.settings.overrides.clear();
        self.settings.stages = Stages::Least;
        self.begin();
    }

    /// Opens a kept text as unsaved edits to its document. It stays among the kept texts until it is saved.
    pub fn restore(&mut self, recovery: &Recovery) {
        // The text is worth having even if its file cannot be.
        let document = Document::open(recovery.origin.clone());
        self.replace_document(document.unwrap_or_else(|_| Document::of_text(Origin::Untitled, "")));
        self.replace_text(&recovery.text);
        let document = &mut self.document;
        // If the file has moved on since, the edits must not replace it unasked.
        let has_moved_on = recovery.base != *document.base && recovery.text != *document.base;
        if let Some(bytes) = document.disk.take_if(|_| has_moved_on) {
            let decoded = Decoded { text: document.base.to_string(), encoding: document.encoding };
            document.trouble = Some(DiskTrouble::Conflict(bytes, decoded));
        }
        self.say("The text is back, and not saved yet");
        self.back_up_now();
        self.dismiss(recovery);
    }

    /// Lost edits are offered until this is called, and then kept as discarded ones.
    pub fn dismiss(&mut self, recovery: &Recovery) {
        let kept = self.recoveries.dismiss(recovery);
        self.report(kept);
    }

    /// The last call of a run, however it ends. Returns what to tell the user once the terminal is restored.
    pub fn end(&mut self, was_asked_to: bool) -> Vec<String> {
        self.let_go(if was_asked_to { Cause::Discarded } else { Cause::Lost });
        let mut lines = Vec::new();
        for recovery in &self.recoveries.unwritten {
            let name = recovery.origin.name();
            lines.push(format!("No recovery file could be written for this text of {}:", printable(&name)));
            lines.extend(recovery.text.lines().map(|line| printable(line).into()));
        }
        lines.extend(self.recoveries.last_cause.map(|cause| {
            match cause {
                Cause::Lost => "Your unsaved edits are kept, and will be offered next time.",
                Cause::Discarded | Cause::Replaced => {
                    "To get a discarded or replaced text back, press Ctrl+P in the workbench and type \"discarded\"."
                }
            }
            .into()
        }));
        lines
    }

    /// Brings the backup in line with the text, when that is due.
    pub(super) fn back_up(&mut self) {
        if !self.has_unsaved_text() {
            return self.drop_backup();
        }
        let is_kept = self.backup.text.as_ref().is_some_and(|kept| Arc::ptr_eq(kept, self.editor.text()));
        if !is_kept && self.now >= *self.backup.due.get_or_insert(self.now + DELAY) {
            self.back_up_now();
        }
    }

    pub fn back_up_now(&mut self) {
        if self.has_unsaved_text() {
            self.backup.text = Some(self.editor.text().clone());
            self.backup.due = None;
            let written = self.recoveries.back_up(&self.edits(Cause::Lost));
            self.report(written);
        }
    }

    fn drop_backup(&mut self) {
        (self.backup.text, self.backup.due) = (None, None);
        self.recoveries.drop_backup();
    }
}
