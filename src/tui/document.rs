//! Where the text came from, and how it stands to the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::templates::{MODEL, PLAIN};
use crate::base::encoding::{self, Decoded, Encoding, MAX_FILE_BYTES};

/// A file's bytes, or `None` if there is no such file.
pub type Contents = Option<Vec<u8>>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    File(PathBuf),
    /// By its file name in the library.
    BuiltIn(String),
    Untitled,
}

#[derive(Clone, Debug)]
pub struct Document {
    pub origin: Origin,
    pub encoding: Encoding,
    /// The text as last opened, saved or reloaded.
    pub base: Arc<str>,
    /// The version on disk that saving may replace.
    pub disk: Contents,
    pub trouble: Option<DiskTrouble>,
}

#[derive(Clone, Debug)]
pub enum DiskTrouble {
    /// The file changed while there were unsaved edits.
    Conflict(Vec<u8>, Decoded),
    Vanished,
    /// The file can no longer be read, or changed into something that is not text.
    Unreadable(String),
}

/// Unsaved edits, as written to a recovery file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recovery {
    pub version: u32,
    pub origin: Origin,
    /// The text that the edits started from.
    pub base: String,
    pub text: String,
    /// Whether the user gave these edits up. They are then offered only on request.
    #[serde(default, rename = "discarded", skip_serializing_if = "std::ops::Not::not")]
    pub is_discarded: bool,
    #[serde(skip)]
    pub file: PathBuf,
}

impl Recovery {
    pub fn new(origin: Origin, base: String, text: String) -> Self {
        Self { version: 1, origin, base, text, is_discarded: false, file: PathBuf::new() }
    }
}

impl Origin {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into(),
            Self::BuiltIn(file) => file.clone(),
            Self::Untitled => "untitled".into(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

pub fn decode(bytes: &[u8]) -> Result<Decoded, String> {
    encoding::decode(bytes, MAX_FILE_BYTES).map_err(|fault| fault.diagnostic.placed_in(&fault.readable))
}

impl Document {
    /// A file that does not exist yet starts from a template.
    pub fn new(origin: Origin, disk: Contents) -> Result<Self, String> {
        let initial = match &origin {
            Origin::BuiltIn(file) => crate::library::find(Path::new(file)).map(|entry| entry.text),
            Origin::File(_) | Origin::Untitled => None,
        };
        let template = if origin.name().ends_with(".tb") { MODEL.text } else { PLAIN.text };
        let bytes = disk.as_deref().unwrap_or(initial.unwrap_or(template).as_bytes());
        let Decoded { text, encoding } = decode(bytes)?;
        Ok(Self { origin, encoding, base: text.into(), disk, trouble: None })
    }

    pub fn untitled(text: &str) -> Self {
        let untitled = Self::new(Origin::Untitled, None).expect("the templates are text");
        Self { base: text.into(), ..untitled }
    }

    /// Whether the file is gone or spoilt, so that the editor may hold the only good copy.
    pub fn has_lost_its_file(&self) -> bool {
        matches!(self.trouble, Some(DiskTrouble::Vanished | DiskTrouble::Unreadable(_)))
    }

    /// Takes a version on disk as the one that the text is measured against.
    pub fn rebase(&mut self, bytes: Vec<u8>, decoded: Decoded) {
        self.disk = Some(bytes);
        self.base = decoded.text.into();
        self.encoding = decoded.encoding;
        self.trouble = None;
    }
}
