//! Keeping unsaved edits in a recovery file as they are made, and bringing them back.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Workspace;
use crate::base::encoding::Decoded;
use crate::tui::document::{DiskTrouble, Recovery};
use crate::tui::event::{Effect, RecoveryTask};

/// From an edit until it is on disk. Further edits do not put that off.
const DELAY: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub struct Backup {
    /// The text that the recovery file holds, if there is one.
    kept: Option<Arc<str>>,
    pub due: Option<Instant>,
    has_failed: bool,
    /// Edits whose document is being opened.
    pub restoring: Option<Recovery>,
}

impl Workspace {
    /// The edits that would be lost if the program ended now.
    pub fn unsaved_edits(&self) -> Option<Recovery> {
        let Self { document, editor, .. } = self;
        self.has_unsaved_text().then(|| {
            Recovery::new(document.origin.clone(), document.base.to_string(), editor.text().to_string())
        })
    }

    /// Brings the recovery file in line with the text, when that is due.
    pub fn back_up(&mut self) {
        if !self.has_unsaved_text() {
            return self.drop_backup();
        }
        let is_kept = self.backup.kept.as_ref().is_some_and(|kept| Arc::ptr_eq(kept, self.editor.text()));
        if !is_kept && self.now >= *self.backup.due.get_or_insert(self.now + DELAY) {
            self.back_up_now();
        }
    }

    pub fn back_up_now(&mut self) {
        if let Some(recovery) = self.unsaved_edits() {
            self.backup.kept = Some(self.editor.text().clone());
            self.backup.due = None;
            self.effects.push(Effect::Recovery(RecoveryTask::Keep(recovery)));
        }
    }

    fn drop_backup(&mut self) {
        self.backup.due = None;
        if self.backup.kept.take().is_some() {
            self.effects.push(Effect::Recovery(RecoveryTask::Remove));
        }
    }

    /// The text is about to go. One slip of a finger answers "discard", so its edits are kept aside.
    pub fn set_edits_aside(&mut self) {
        if let Some(recovery) = self.unsaved_edits() {
            self.effects.push(Effect::Recovery(RecoveryTask::SetAside(recovery)));
        }
        self.drop_backup();
    }

    pub fn backup_failed(&mut self, why: &str) {
        if !self.backup.has_failed {
            self.backup.has_failed = true;
            self.complain(format!("No recovery file can be written ({why}), so save often"));
        }
    }

    pub fn restore(&mut self, recovery: Recovery) {
        self.editor.reload(&recovery.text);
        // If the file has moved on since, the edits must not replace it unasked.
        if let Some(bytes) = self.document.disk.take_if(|_| recovery.base != *self.document.base) {
            let decoded = Decoded { text: self.document.base.to_string(), encoding: self.document.encoding };
            self.document.trouble = Some(DiskTrouble::Conflict(bytes, decoded));
        }
        self.effects.push(Effect::Recovery(RecoveryTask::Adopt(recovery.file)));
        self.backup.kept = Some(self.editor.text().clone());
        self.back_up_now();
        self.say("The edits are back, and not saved yet");
    }
}
