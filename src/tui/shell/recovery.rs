//! Recovery files: a JSON file for each text with unsaved or discarded edits.
//!
//! A running workbench keeps a lock on its own file, so a second copy neither offers nor removes it.
//! The system drops the lock however the first one ends.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::tui::document::{Origin, Recovery};

/// Older discarded edits are removed.
const MOST_DISCARDED: usize = 20;

#[derive(Debug)]
pub struct RecoveryStore {
    folder: Option<PathBuf>,
    /// The file of the open text's edits, and the handle that holds its lock.
    own: Option<(PathBuf, File)>,
}

/// The same file must be known again from any working folder, and JSON holds only Unicode.
fn portable(origin: &Origin) -> Origin {
    let Origin::File(path) = origin else { return origin.clone() };
    let folder = crate::base::files::folder_of(path)
        .canonicalize()
        .map(|folder| folder.join(path.file_name().unwrap_or_default()));
    let path = folder.or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.clone());
    Origin::File(path.to_string_lossy().into_owned().into())
}

/// Names sort by age.
fn fresh_name() -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    format!("{}-{:06}-{}.json", now.as_millis(), now.subsec_nanos() % 1_000_000, std::process::id())
}

fn read_unless_in_use(path: PathBuf) -> Option<Recovery> {
    let file = File::open(&path).ok()?;
    if matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) {
        return None;
    }
    Some(Recovery { file: path, ..serde_json::from_reader(io::BufReader::new(file)).ok()? })
}

impl RecoveryStore {
    pub fn in_state_folder(state: Option<&Path>) -> Self {
        Self { folder: state.map(|state| state.join("recovery")), own: None }
    }

    fn private_folder(&self) -> io::Result<&Path> {
        let folder = self.folder.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        fs::create_dir_all(folder)?;
        // Some file systems have no permissions to set, and the edits matter more.
        #[cfg(unix)]
        let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Ok(folder)
    }

    fn write(&self, recovery: &Recovery, path: Option<&Path>) -> io::Result<(PathBuf, File)> {
        let folder = self.private_folder()?;
        let path = path.map_or_else(|| folder.join(fresh_name()), PathBuf::from);
        let mut temporary = tempfile::NamedTempFile::new_in(folder)?;
        let portable = Recovery { origin: portable(&recovery.origin), ..recovery.clone() };
        temporary.write_all(&serde_json::to_vec_pretty(&portable)?)?;
        temporary.as_file().sync_all()?;
        // Without locks, as on some network folders, a second copy merely offers these edits too.
        let _ = temporary.as_file().try_lock();
        let file = temporary.persist(&path)?;
        crate::base::files::sync_folder(folder);
        Ok((path, file))
    }

    /// Replaces the open text's recovery file, whole or not at all.
    pub fn keep(&mut self, recovery: &Recovery) -> io::Result<PathBuf> {
        let (path, file) = self.write(recovery, self.own.as_ref().map(|(path, _)| path.as_path()))?;
        self.own = Some((path.clone(), file));
        Ok(path)
    }

    /// Takes over the file whose edits were restored.
    pub fn adopt(&mut self, path: PathBuf) {
        self.remove_own();
        self.own = File::open(&path).ok().inspect(|file| drop(file.try_lock())).map(|file| (path, file));
    }

    pub fn remove_own(&mut self) {
        if let Some((path, lock)) = self.own.take() {
            // If it cannot be removed, it is only offered once more.
            let _ = fs::remove_file(path);
            drop(lock);
        }
    }

    /// Keeps edits that the user gave up, where they are found only on request.
    pub fn set_aside(&mut self, recovery: Recovery) -> io::Result<()> {
        self.write(&Recovery { is_discarded: true, ..recovery.clone() }, None)?;
        let _ = fs::remove_file(recovery.file);
        for old in self.newest_first().filter(|found| found.is_discarded).skip(MOST_DISCARDED) {
            let _ = fs::remove_file(old.file);
        }
        Ok(())
    }

    fn newest_first(&self) -> impl Iterator<Item = Recovery> + use<> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|ending| ending == "json"));
        files.sort();
        files.into_iter().rev().filter_map(read_unless_in_use)
    }

    /// The newest edits that were lost, of this document or of any.
    pub fn find_lost(&self, origin: Option<&Origin>) -> Option<Recovery> {
        let wanted = origin.map(portable);
        self.newest_first()
            .find(|found| !found.is_discarded && wanted.as_ref().is_none_or(|wanted| *wanted == found.origin))
    }

    /// The newest edits that were discarded, those of this document first.
    pub fn find_discarded(&self, origin: &Origin) -> Option<Recovery> {
        let wanted = portable(origin);
        self.newest_first().filter(|found| found.is_discarded).min_by_key(|found| found.origin != wanted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edits(text: &str) -> Recovery {
        Recovery::new(Origin::Untitled, String::new(), text.into())
    }

    #[test]
    fn version_one_opens() {
        let state = tempfile::tempdir().unwrap();
        let saved = r#"{"version": 1, "origin": {"built_in": "herd.json"}, "base": "{}", "text": "{ }"}"#;
        fs::create_dir(state.path().join("recovery")).unwrap();
        fs::write(state.path().join("recovery/1-1.json"), saved).unwrap();
        let store = RecoveryStore::in_state_folder(Some(state.path()));
        assert_eq!(store.find_lost(Some(&Origin::BuiltIn("herd.json".into()))).unwrap().text, "{ }");
        assert_eq!(store.find_lost(Some(&Origin::Untitled)), None);
    }

    #[test]
    fn the_edits_of_a_running_copy_are_not_offered_to_another() {
        let state = tempfile::tempdir().unwrap();
        let [mut first, second] = [(); 2].map(|()| RecoveryStore::in_state_folder(Some(state.path())));
        first.keep(&edits("one")).unwrap();
        first.keep(&edits("two")).unwrap();
        assert_eq!(second.find_lost(None), None);
        drop(first);
        assert_eq!(second.newest_first().map(|found| found.text).collect::<Vec<_>>(), ["two"]);
    }

    #[test]
    fn only_the_newest_discarded_edits_are_kept() {
        let state = tempfile::tempdir().unwrap();
        let mut store = RecoveryStore::in_state_folder(Some(state.path()));
        (0..25).for_each(|number| store.set_aside(edits(&number.to_string())).unwrap());
        assert_eq!(store.newest_first().count(), MOST_DISCARDED);
        assert_eq!(store.find_discarded(&Origin::Untitled).unwrap().text, "24");
    }
}
