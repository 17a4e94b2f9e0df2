//! Where the text came from and how it stands to the disk: opening, saving, and following a file that changes.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Workspace;
use super::editor::EditKind;
use crate::base::encoding::{self, Decoded, Encoding, MAX_FILE_BYTES};
use crate::base::files;
use crate::library;
use crate::load::Language;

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

impl Origin {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into(),
            Self::BuiltIn(file) => file.clone(),
            Self::Untitled => "untitled".into(),
        }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::BuiltIn(one), Self::BuiltIn(other)) => {
                library::stored_name(one) == library::stored_name(other)
            }
            _ => self == other,
        }
    }

    /// Only a file's ending says what its text must be. The restored edits of a built-in puzzle may be in either format.
    pub fn language(&self, text: &str) -> Language {
        let name = self.name();
        Language::of(text, if self.path().is_some() || name.ends_with(".tb") { &name } else { "" })
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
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
    /// What came of last reading the file.
    last_seen: Result<Contents, String>,
    /// Whether the file was gone or empty at the last look, and not believed.
    is_in_doubt: bool,
}

#[derive(Clone, Debug)]
pub enum DiskTrouble {
    /// The file changed while there were unsaved edits.
    Conflict(Vec<u8>, Decoded),
    Vanished,
    /// The file can no longer be read, or changed into something that is not text.
    Unreadable(String),
}

pub enum NotSaved {
    /// The file holds this, which is not what it was taken to hold, and was left alone.
    Unexpected(Vec<u8>),
    Failed(io::Error),
}

impl From<io::Error> for NotSaved {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

/// A path as typed, with `~` for the home folder.
pub fn typed_path(text: &str) -> PathBuf {
    let in_home = text.trim().strip_prefix("~/").zip(dirs::home_dir()).map(|(rest, home)| home.join(rest));
    in_home.unwrap_or_else(|| text.trim().into())
}

fn read(path: &Path) -> Result<Contents, String> {
    files::read(path, MAX_FILE_BYTES).map_err(|error| error.to_string())
}

fn decode(bytes: &[u8]) -> Result<Decoded, String> {
    encoding::decode(bytes, MAX_FILE_BYTES).map_err(|fault| fault.diagnostic.placed_in(&fault.readable))
}

impl Document {
    /// A file that does not exist yet starts from a template, if it could be saved. The error says why not.
    pub fn open(origin: Origin) -> Result<Self, String> {
        let template = library::first_text(&origin.name());
        let path = match &origin {
            Origin::File(path) => path,
            Origin::BuiltIn(file) => {
                let text = library::find(Path::new(file)).map_or(template, |entry| entry.text);
                return Ok(Self::of_text(origin, text));
            }
            Origin::Untitled => return Ok(Self::of_text(origin, template)),
        };
        // The 5 of "level 1.5" is no ending.
        let has_ending =
            path.extension().is_some_and(|ending| ending.to_string_lossy().starts_with(char::is_alphabetic));
        match read(path)? {
            None if !files::folder_of(path).is_dir() => Err("its folder does not exist".into()),
            None if !has_ending => {
                Err("there is no such file or built-in puzzle; a new file needs an ending such as .river"
                    .into())
            }
            None => Ok(Self::of_text(origin, template)),
            Some(bytes) => {
                let mut document = Self::of_text(origin, "");
                document.rebase(decode(&bytes)?, bytes);
                Ok(document)
            }
        }
    }

    /// One that is not on disk.
    pub fn of_text(origin: Origin, text: &str) -> Self {
        Self {
            origin,
            encoding: Encoding::default(),
            base: encoding::with_plain_line_ends(text).into(),
            disk: None,
            trouble: None,
            last_seen: Ok(None),
            is_in_doubt: false,
        }
    }

    pub fn is_new(&self) -> bool {
        self.disk.is_none() && !matches!(self.origin, Origin::BuiltIn(_))
    }

    /// Whether the file is gone or spoilt, so that the editor may hold the only good copy.
    pub fn has_lost_its_file(&self) -> bool {
        matches!(self.trouble, Some(DiskTrouble::Vanished | DiskTrouble::Unreadable(_)))
    }

    /// Whether the file holds a text at this very moment, whatever it held at the last look.
    pub(super) fn holds(&self, text: &str) -> bool {
        let found = self.origin.path().and_then(|path| decode(&read(path).ok()??).ok());
        found.is_some_and(|found| found.text == text)
    }

    /// Takes a version on disk as the one that the text is measured against.
    fn rebase(&mut self, decoded: Decoded, bytes: Vec<u8>) {
        self.disk = Some(bytes);
        self.last_seen = Ok(self.disk.clone());
        self.base = decoded.text.into();
        self.encoding = decoded.encoding;
        self.trouble = None;
    }
}

impl Workspace {
    pub fn is_dirty(&self) -> bool {
        *self.editor.text() != self.document.base
    }

    /// Whether the user should be asked before leaving: there are edits, or the only good copy of a file.
    pub fn has_unsaved_text(&self) -> bool {
        self.is_dirty() || self.document.has_lost_its_file()
    }

    /// Writes only over `expected`, or where there is no file.
    pub fn save(&mut self, path: &Path, expected: &Contents) -> Result<(), NotSaved> {
        // A file that must be written in place could be left half-written by a power cut.
        self.back_up_now();
        let (text, encoding) = (self.editor.text().to_string(), self.document.encoding);
        let bytes = encoding.encode(&text);
        if bytes.len() > MAX_FILE_BYTES {
            return Err(io::Error::other("it would pass the limit of 4 MiB, and not open again").into());
        }
        match files::read(path, MAX_FILE_BYTES)? {
            None => std::fs::create_dir_all(files::folder_of(path))?,
            Some(found) if found == bytes => {}
            Some(found) if Some(&found) != expected.as_ref() => return Err(NotSaved::Unexpected(found)),
            Some(found) if Some(&found) != self.document.disk.as_ref() => {
                if let Ok(overwritten) = decode(&found) {
                    self.keep_version(Origin::File(path.into()), &overwritten.text);
                }
            }
            Some(_) => {}
        }
        files::save(path, &bytes)?;
        self.recoveries.forget(&text);
        self.document.origin = Origin::File(path.into());
        self.document.rebase(Decoded { text, encoding }, bytes);
        self.library.choose_folder(files::folder_of(path));
        self.editor.last_edit = EditKind::Whole;
        if self.language != self.document.origin.language(self.editor.text()) {
            self.revise();
        }
        let unfinished = self.first_error().map(|error| format!(", but it is unfinished: {}", error.message));
        self.say(format!("Saved {}{}", path.display(), unfinished.unwrap_or_default()));
        Ok(())
    }

    /// Whether the file differs from the last look.
    pub(super) fn look_at_file(&mut self) -> bool {
        let document = &mut self.document;
        let Some(found) = document.origin.path().map(read) else { return false };
        let has_changed = found != document.last_seen;
        // Some editors empty or remove a file on the way to saving it, so that must be seen twice.
        let is_blank = found.as_ref().is_ok_and(|found| found.as_ref().is_none_or(Vec::is_empty));
        document.is_in_doubt = has_changed && is_blank && !document.is_in_doubt;
        if !has_changed || document.is_in_doubt {
            return false;
        }
        document.last_seen = found.clone();
        self.document.trouble = self.follow(found).err();
        true
    }

    fn follow(&mut self, found: Result<Contents, String>) -> Result<(), DiskTrouble> {
        let bytes = found.map_err(DiskTrouble::Unreadable)?.ok_or(DiskTrouble::Vanished)?;
        if Some(&bytes) == self.document.disk.as_ref() {
            return Ok(());
        }
        let decoded = decode(&bytes).map_err(DiskTrouble::Unreadable)?;
        // A crash can leave a file full of zero bytes, which are valid UTF-8.
        if decoded.text.contains('\0') && !self.document.base.contains('\0') {
            return Err(DiskTrouble::Unreadable("it holds zero bytes, so it is not text".into()));
        }
        if !self.is_dirty() {
            self.reload(decoded, bytes);
        } else if decoded.text == **self.editor.text() || decoded.text == *self.document.base {
            self.document.rebase(decoded, bytes);
        } else {
            return Err(DiskTrouble::Conflict(bytes, decoded));
        }
        Ok(())
    }

    fn reload(&mut self, decoded: Decoded, bytes: Vec<u8>) {
        self.say(format!("Reloaded {}; Ctrl+Z undoes it", self.document.origin.name()));
        self.replace_text(&decoded.text);
        self.document.rebase(decoded, bytes);
        self.revise();
        self.solve();
        if self.checked.content.is_none() {
            self.editor.last_edit = EditKind::PartialReload;
        }
    }

    pub fn take_disk_version(&mut self) {
        if let Some(DiskTrouble::Conflict(bytes, decoded)) = self.document.trouble.clone() {
            self.reload(decoded, bytes);
        }
    }

    pub fn keep_my_version(&mut self) {
        if let Some(DiskTrouble::Conflict(bytes, decoded)) = self.document.trouble.clone() {
            self.say("Keeping your version; saving will replace the one on disk");
            self.keep_version(self.document.origin.clone(), &decoded.text);
            self.document.rebase(decoded, bytes);
        }
    }
}
