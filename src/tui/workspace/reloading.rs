//! Following the file on disk, so that no edit and no newer file is lost unasked.

use super::Workspace;
use crate::base::encoding::Decoded;
use crate::tui::document::{self, Contents, DiskTrouble};
use crate::tui::editor::EditKind;

/// One side of a clash between the editor and the disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    OnDisk,
    Edited,
}

impl Workspace {
    pub fn changed_on_disk(&mut self, contents: Result<Contents, String>) {
        let bytes = match contents {
            Ok(Some(bytes)) => bytes,
            Ok(None) => {
                self.document.trouble = Some(DiskTrouble::Vanished);
                return;
            }
            Err(why) => {
                self.document.trouble = Some(DiskTrouble::Unreadable(why));
                return;
            }
        };
        if Some(&bytes) == self.document.disk.as_ref() {
            self.document.trouble = None;
            return;
        }
        match document::decode(&bytes) {
            Err(why) => self.document.trouble = Some(DiskTrouble::Unreadable(why)),
            // A crash can leave a file full of zero bytes, which are valid UTF-8.
            Ok(decoded) if decoded.text.contains('\0') && !self.document.base.contains('\0') => {
                self.document.trouble =
                    Some(DiskTrouble::Unreadable("it holds zero bytes, so it is not text".into()))
            }
            Ok(decoded)
                if self.is_dirty()
                    && decoded.text != **self.editor.text()
                    && decoded.text != *self.document.base =>
            {
                self.document.trouble = Some(DiskTrouble::Conflict(bytes, decoded));
            }
            Ok(decoded) if self.is_dirty() => self.document.rebase(bytes, decoded),
            Ok(decoded) => self.reload(bytes, decoded),
        }
    }

    fn reload(&mut self, bytes: Vec<u8>, decoded: Decoded) {
        self.editor.reload(&decoded.text);
        self.document.rebase(bytes, decoded);
        self.say(format!("Reloaded {}; Ctrl+Z undoes it", self.document.origin.name()));
        self.revise();
        self.solve();
        if self.checked.content.is_none() {
            self.editor.last_edit = EditKind::PartialReload;
        }
    }

    /// Taking the disk's version is a step that can be undone.
    pub fn resolve_conflict(&mut self, version: Version) {
        match (self.document.trouble.take(), version) {
            (Some(DiskTrouble::Conflict(bytes, decoded)), Version::OnDisk) => self.reload(bytes, decoded),
            (Some(DiskTrouble::Conflict(bytes, decoded)), Version::Edited) => {
                self.document.rebase(bytes, decoded);
                self.say("Keeping your version; saving will replace the one on disk");
            }
            (other, _) => self.document.trouble = other,
        }
    }
}
