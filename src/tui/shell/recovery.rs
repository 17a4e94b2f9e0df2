//! Recovery files: one JSON file for each session that was killed with unsaved edits.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::tui::document::{Origin, Recovery};

#[derive(Clone, Debug)]
pub struct RecoveryStore(Option<PathBuf>);

/// The same file must be known again from any working folder, and JSON holds only Unicode.
fn portable(origin: &Origin) -> Origin {
    let Origin::File(path) = origin else { return origin.clone() };
    let folder = crate::files::folder_of(path)
        .canonicalize()
        .map(|folder| folder.join(path.file_name().unwrap_or_default()));
    let path = folder.or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.clone());
    Origin::File(path.to_string_lossy().into_owned().into())
}

impl RecoveryStore {
    pub fn of_user() -> Self {
        dirs::state_dir()
            .or_else(dirs::data_local_dir)
            .map_or(Self(None), |state| Self::in_folder(&state.join("riverx-tui").join("recovery")))
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self(Some(folder.into()))
    }

    pub fn keep(&self, recovery: Recovery) -> io::Result<PathBuf> {
        let folder = self.0.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        std::fs::create_dir_all(folder)?;
        let stamp = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let path = folder.join(format!("{stamp}-{}.json", std::process::id()));
        let mut options = std::fs::OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.write(true).create_new(true).open(&path)?;
        file.write_all(&serde_json::to_vec_pretty(&Recovery {
            origin: portable(&recovery.origin),
            ..recovery
        })?)?;
        file.sync_all().map(|()| path)
    }

    /// The newest that is about this document, or about any.
    pub fn find(&self, origin: Option<&Origin>) -> Option<Recovery> {
        let mut files: Vec<PathBuf> =
            std::fs::read_dir(self.0.as_ref()?).ok()?.flatten().map(|entry| entry.path()).collect();
        files.sort();
        let read = |file: PathBuf| {
            Some(Recovery { file: file.clone(), ..serde_json::from_slice(&std::fs::read(file).ok()?).ok()? })
        };
        let wanted = origin.map(portable);
        files
            .into_iter()
            .rev()
            .filter_map(read)
            .find(|recovery| wanted.as_ref().is_none_or(|wanted| *wanted == recovery.origin))
    }

    pub fn forget(file: &Path) {
        // If it cannot be removed, it is only offered once more.
        let _ = std::fs::remove_file(file);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_one_opens() {
        let folder = tempfile::tempdir().unwrap();
        let saved = r#"{"version": 1, "origin": {"built_in": "herd.json"}, "base": "{}", "text": "{ }"}"#;
        std::fs::write(folder.path().join("1-1.json"), saved).unwrap();
        let store = RecoveryStore::in_folder(folder.path());
        assert_eq!(store.find(Some(&Origin::BuiltIn("herd.json".into()))).unwrap().text, "{ }");
        assert_eq!(store.find(Some(&Origin::Untitled)), None);
    }
}
