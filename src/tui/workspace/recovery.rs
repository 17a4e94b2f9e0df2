//! Recovery files: one for each text that was kept, and one that backs up the unsaved edits.
//!
//! A running workbench holds a lock on its backup, so a second copy does not offer it. The system drops the lock
//! however the first one ends, and the backup then reads as lost edits. A file is never written twice, since Windows
//! does not let an open one be replaced.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::document::Origin;
use crate::base::files;
use crate::base::order::Order;
use crate::library::Fingerprint;

/// A program can rewrite the open file without end. The user's own edits have no limit.
const MOST_REPLACED: usize = 100;

/// How a text came to be nowhere else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The program ended unasked. Only such a text is offered unasked.
    Lost,
    /// The user gave these edits up.
    Discarded,
    /// It is what a file held until it was written over.
    Replaced,
}

impl Cause {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lost => "lost",
            Self::Discarded => "discarded",
            Self::Replaced => "replaced",
        }
    }

    /// How the name of its file ends, so that files can be told apart without reading them.
    fn ending(self) -> String {
        format!(".{}.json", self.name())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recovery {
    version: u32,
    pub origin: Origin,
    /// The text that the edits started from.
    pub base: String,
    pub text: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    discarded: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    replaced: bool,
    /// Where it was read from.
    #[serde(skip)]
    file: PathBuf,
}

impl Recovery {
    pub fn new(origin: Origin, base: &str, text: &str, cause: Cause) -> Self {
        Self {
            version: 1,
            origin: portable(origin),
            base: base.into(),
            text: text.into(),
            discarded: cause != Cause::Lost,
            replaced: cause == Cause::Replaced,
            file: PathBuf::new(),
        }
    }

    pub fn cause(&self) -> Cause {
        match (self.replaced, self.discarded) {
            (true, _) => Cause::Replaced,
            (false, true) => Cause::Discarded,
            (false, false) => Cause::Lost,
        }
    }

    pub fn age(&self) -> std::time::Duration {
        let written = self.file.metadata().and_then(|file| file.modified());
        written.ok().and_then(|written| written.elapsed().ok()).unwrap_or_default()
    }
}

/// The same file must be known again from any working folder, and JSON holds only Unicode.
fn portable(origin: Origin) -> Origin {
    let Origin::File(path) = origin else { return origin };
    let folder = files::folder_of(&path).canonicalize();
    let whole = folder.map(|folder| folder.join(path.file_name().unwrap_or_default()));
    let path = whole.or_else(|_| std::path::absolute(&path)).unwrap_or(path);
    Origin::File(path.to_string_lossy().into_owned().into())
}

fn read_unless_in_use(path: PathBuf) -> Option<Recovery> {
    let file = File::open(&path).ok()?;
    if matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) {
        return None;
    }
    Some(Recovery { file: path, ..serde_json::from_reader(io::BufReader::new(file)).ok()? })
}

fn is_named(file: &Path, ending: &str) -> bool {
    file.to_string_lossy().ends_with(ending)
}

/// A file that cannot be removed is only listed once more.
fn remove(file: PathBuf) {
    let _ = fs::remove_file(file);
}

#[derive(Debug)]
pub struct RecoveryStore {
    folder: Option<PathBuf>,
    /// The backup, and the handle that holds its lock.
    backup: Option<(PathBuf, File)>,
    /// Texts that no file could be written for, as on a full disk.
    pub(super) unwritten: Vec<Recovery>,
    /// Of the last text that this run wrote down.
    pub(super) last_cause: Option<Cause>,
}

impl RecoveryStore {
    pub fn in_state_folder(state: Option<&Path>) -> Self {
        let folder = state.map(|state| state.join("recovery"));
        Self { folder, backup: None, unwritten: Vec::new(), last_cause: None }
    }

    /// Writes a new file, whole or not at all, whose name sorts by age. The handle holds its lock.
    fn write(&self, recovery: &Recovery) -> io::Result<(PathBuf, File)> {
        let folder = self.folder.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        fs::create_dir_all(folder)?;
        // Some file systems have no permissions to set. On Windows the folder inherits the user's own.
        #[cfg(unix)]
        let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let mut temporary = tempfile::NamedTempFile::new_in(folder)?;
        temporary.write_all(&serde_json::to_vec_pretty(recovery)?)?;
        temporary.as_file().sync_all()?;
        // Without locks, as on some network folders, a second copy merely offers these edits too.
        let _ = temporary.as_file().try_lock();
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let time = format!("{}-{:06}", now.as_millis(), now.subsec_nanos() % 1_000_000);
        let path =
            folder.join(format!("{time}-{}{}", Fingerprint::of(&recovery.text), recovery.cause().ending()));
        let file = temporary.persist(&path)?;
        files::sync_folder(folder);
        Ok((path, file))
    }

    pub(super) fn back_up(&mut self, recovery: &Recovery) -> io::Result<()> {
        let newer = self.write(recovery)?;
        self.drop_backup();
        self.backup = Some(newer);
        Ok(())
    }

    pub(super) fn drop_backup(&mut self) {
        if let Some((path, lock)) = self.backup.take() {
            drop(lock);
            remove(path);
        }
    }

    /// If it cannot be written, the text is held in memory and the last backup is left in place.
    pub(super) fn keep(&mut self, recovery: Recovery) -> io::Result<()> {
        if recovery.text.is_empty() {
            return Ok(());
        }
        let copies = self.copies_of(&recovery.text, recovery.cause());
        if let Err(error) = self.write(&recovery) {
            self.backup = None;
            self.unwritten.retain(|older| older.text != recovery.text);
            self.unwritten.push(recovery);
            return Err(error);
        }
        self.last_cause = Some(recovery.cause());
        if recovery.cause() != Cause::Lost {
            copies.into_iter().for_each(remove);
        }
        self.files(&Cause::Replaced.ending()).into_iter().skip(MOST_REPLACED).for_each(remove);
        Ok(())
    }

    pub(super) fn dismiss(&mut self, recovery: &Recovery) -> io::Result<()> {
        if recovery.cause() == Cause::Lost {
            self.keep(Recovery { discarded: true, ..recovery.clone() })?;
            remove(recovery.file.clone());
        }
        Ok(())
    }

    /// A text that has been saved needs no keeping.
    pub(super) fn forget(&mut self, text: &str) {
        self.unwritten.retain(|recovery| recovery.text != text);
        self.copies_of(text, Cause::Discarded).into_iter().for_each(remove);
    }

    fn copies_of(&self, text: &str, cause: Cause) -> Vec<PathBuf> {
        self.files(&format!("{}{}", Fingerprint::of(text), cause.ending()))
    }

    /// Those whose names end so, the newest first.
    fn files(&self, ending: &str) -> Vec<PathBuf> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut files: Vec<_> =
            entries.map(|entry| entry.path()).filter(|file| is_named(file, ending)).collect();
        files.order_by(|one, other| other.cmp(one));
        files
    }

    /// Every kept text, the newest first.
    pub fn all(&self) -> impl Iterator<Item = Recovery> {
        self.unwritten
            .iter()
            .rev()
            .cloned()
            .chain(self.files(".json").into_iter().filter_map(read_unless_in_use))
    }

    /// The newest edits that were lost, of this document or of any.
    pub fn find_lost(&self, origin: Option<&Origin>) -> Option<Recovery> {
        let wanted = origin.cloned().map(portable);
        let mut files = self.files(".json");
        files.retain(|file| {
            !is_named(file, &Cause::Discarded.ending()) && !is_named(file, &Cause::Replaced.ending())
        });
        files.into_iter().filter_map(read_unless_in_use).find(|found| {
            found.cause() == Cause::Lost
                && wanted.as_ref().is_none_or(|wanted| wanted.is_same_as(&found.origin))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(text: &str, cause: Cause) -> Recovery {
        Recovery::new(Origin::Untitled, "", text, cause)
    }

    fn texts(store: &RecoveryStore) -> Vec<String> {
        store.all().map(|found| found.text).collect()
    }

    #[test]
    fn the_files_of_earlier_releases_open() {
        let state = tempfile::tempdir().unwrap();
        let lost = r#"{"version": 1, "origin": {"built_in": "herd.json"}, "base": "{}", "text": "{ }"}"#;
        let discarded =
            r#"{"version": 1, "origin": "untitled", "base": "", "text": "old", "discarded": true}"#;
        fs::create_dir(state.path().join("recovery")).unwrap();
        fs::write(state.path().join("recovery/1-1.json"), lost).unwrap();
        fs::write(state.path().join("recovery/2-000000-1.json"), discarded).unwrap();
        let store = RecoveryStore::in_state_folder(Some(state.path()));
        assert_eq!(store.find_lost(Some(&Origin::BuiltIn("herd.river".into()))).unwrap().text, "{ }");
        assert_eq!(store.find_lost(Some(&Origin::Untitled)), None);
        assert_eq!(texts(&store), ["old", "{ }"]);
    }

    #[test]
    fn the_edits_of_a_running_copy_are_not_offered_to_another() {
        let state = tempfile::tempdir().unwrap();
        let [mut first, second] = [(); 2].map(|()| RecoveryStore::in_state_folder(Some(state.path())));
        first.back_up(&text("one", Cause::Lost)).unwrap();
        let older = second.files(".json");
        first.back_up(&text("two", Cause::Lost)).unwrap();
        assert_ne!(second.files(".json"), older, "an open file was replaced");
        assert_eq!(second.find_lost(None), None);
        drop(first);
        assert_eq!(texts(&second), ["two"]);
    }

    #[test]
    fn no_number_of_texts_pushes_out_the_users_own_edits() {
        let state = tempfile::tempdir().unwrap();
        let mut store = RecoveryStore::in_state_folder(Some(state.path()));
        for cause in [Cause::Discarded, Cause::Replaced] {
            (0..=MOST_REPLACED)
                .for_each(|number| store.keep(text(&format!("{cause:?} {number}"), cause)).unwrap());
        }
        store.keep(text("Discarded 7", Cause::Discarded)).unwrap();
        let kept = texts(&store);
        assert_eq!(kept.len(), 2 * MOST_REPLACED + 1);
        assert_eq!(
            [&kept[0], &kept[MOST_REPLACED], &kept[kept.len() - 1]],
            ["Discarded 7", "Replaced 1", "Discarded 0"]
        );
    }
}
