//! The questions that the workbench asks before it goes on, and their replies.

use std::path::PathBuf;

use super::Intent;
use super::document::{Document, Origin, Recovery};
use super::templates::Template;
use crate::export::Format;

/// What waits on the unsaved edits being dealt with.
#[derive(Clone, Debug)]
pub enum Departure {
    Quit,
    Open(Origin, Intent),
    New(&'static Template),
    Invention(String, Intent),
}

#[derive(Clone, Debug)]
pub enum Question {
    Unsaved(Departure),
    /// With what the file holds now.
    Overwrite(PathBuf, Vec<u8>),
    OverwriteExport(Format, PathBuf),
    Recover(Recovery),
    /// Whether to play it, or else to edit it.
    Invented {
        title: String,
        text: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Yes,
    No,
}

/// A reply as it is offered.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub reply: Reply,
    pub key: char,
    pub word: &'static str,
}

impl Question {
    pub fn text(&self, document: &Document) -> String {
        match self {
            Self::Unsaved(_) if document.has_lost_its_file() => {
                format!("This may be the only good copy of {}. Save it?", document.origin.name())
            }
            Self::Unsaved(_) => format!("{} has unsaved edits. Save them?", document.origin.name()),
            Self::Overwrite(path, _) => format!("{} holds something else now. Overwrite it?", path.display()),
            Self::OverwriteExport(_, path) => format!("{} exists already. Overwrite it?", path.display()),
            Self::Invented { title, .. } => format!("\"{title}\" is ready. Playing gives nothing away."),
            Self::Recover(recovery) if recovery.is_discarded => {
                format!("Edits to {} were discarded. Bring them back?", recovery.origin.name())
            }
            Self::Recover(recovery) => format!(
                "Unsaved edits to {} were recovered from an earlier run. Restore them?",
                recovery.origin.name()
            ),
        }
    }

    /// `y` and `n` serve as well as the keys on offer, and Esc backs out.
    pub fn offers(&self) -> Vec<Offer> {
        let yes = |key, word| Offer { reply: Reply::Yes, key, word };
        let no = |key, word| Offer { reply: Reply::No, key, word };
        match self {
            Self::Unsaved(_) => vec![yes('s', "save"), no('d', "discard")],
            Self::Overwrite(..) | Self::OverwriteExport(..) => {
                vec![yes('o', "overwrite"), no('n', "leave it")]
            }
            Self::Recover(recovery) if recovery.is_discarded => vec![yes('r', "restore")],
            Self::Recover(_) => vec![yes('r', "restore"), no('d', "discard")],
            Self::Invented { .. } => vec![yes('p', "play"), no('e', "edit")],
        }
    }
}
