//! The file of best results. A result is added by reading the file afresh under a lock and replacing it in
//! one step, so running copies lose none of each other's.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::files;
use crate::tui::results::{PuzzleKey, Record, Results};

const VERSION: u64 = 1;
const MAX_BYTES: usize = 16 << 20;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    puzzles: Results,
}

enum Found {
    Sound(Results),
    Damaged,
    /// Written by a later release, and not ours to replace.
    Newer,
}

pub struct ResultStore {
    file: Option<PathBuf>,
}

fn read(path: &Path) -> io::Result<Found> {
    let Some(bytes) = files::read(path, MAX_BYTES)? else { return Ok(Found::Sound(Results::default())) };
    let json: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
    if json["version"].as_u64().is_some_and(|version| version > VERSION) {
        return Ok(Found::Newer);
    }
    Ok(Stored::deserialize(json).map_or(Found::Damaged, |stored| Found::Sound(stored.puzzles)))
}

/// Waits a second at most, since the holder may be a copy that was stopped.
fn lock(path: &Path) -> io::Result<File> {
    let file = File::create(path)?;
    for _ in 0..200 {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
            // Some network folders have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(io::Error::other("another running copy holds the file of results"))
}

impl ResultStore {
    pub fn in_state_folder(state: Option<&Path>) -> Self {
        Self { file: state.map(|state| state.join("results.json")) }
    }

    /// A file that cannot be read holds no results.
    pub fn read(&self) -> Results {
        match self.file.as_deref().map(read) {
            Some(Ok(Found::Sound(results))) => results,
            _ => Results::default(),
        }
    }

    pub fn add(&self, puzzle: PuzzleKey, record: Record) -> io::Result<Results> {
        let path = self.file.as_deref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        fs::create_dir_all(files::folder_of(path))?;
        let _held = lock(&path.with_extension("lock"))?;
        let mut puzzles = match read(path)? {
            Found::Sound(results) => results,
            Found::Damaged => {
                fs::rename(path, path.with_extension("damaged")).map(|()| Results::default())?
            }
            Found::Newer => return Err(io::Error::other("the file of results is from a later release")),
        };
        puzzles.add(puzzle, record);
        let stored = Stored { version: VERSION, puzzles };
        files::save(path, &serde_json::to_vec_pretty(&stored)?)?;
        Ok(stored.puzzles)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::document::Origin;

    fn key(name: &str) -> PuzzleKey {
        PuzzleKey::of(&Origin::BuiltIn(name.into()), Default::default())
    }

    fn record(crossings: u32, hints: usize) -> Record {
        Record { crossings, time: None, score: None, hints, by_time: false }
    }

    fn store_holding(text: &str) -> (tempfile::TempDir, ResultStore) {
        let state = tempfile::tempdir().unwrap();
        fs::write(state.path().join("results.json"), text).unwrap();
        let store = ResultStore::in_state_folder(Some(state.path()));
        (state, store)
    }

    #[test]
    fn version_one_opens() {
        let (_state, store) = store_holding(
            r#"{"version": 1, "puzzles": {"built-in herd.json":
                {"crossings": 9, "time": null, "score": null, "hints": 2, "by_time": false}}}"#,
        );
        assert_eq!(store.read().best(&key("herd.json")), Some(&record(9, 2)));
    }

    #[test]
    fn only_a_better_result_replaces_one() {
        let (_state, store) = store_holding(r#"{"version": 1, "puzzles": {}}"#);
        for (crossings, hints) in [(9, 0), (7, 2), (7, 1), (11, 0), (7, 3)] {
            store.add(key("a"), record(crossings, hints)).unwrap();
        }
        assert_eq!(store.read().best(&key("a")), Some(&record(7, 1)));
    }

    #[test]
    fn two_copies_lose_none_of_each_other_s_results() {
        let (_state, store) = store_holding(r#"{"version": 1, "puzzles": {}}"#);
        let names = |copy: usize| (0..10).map(move |puzzle| key(&format!("{copy} {puzzle}")));
        std::thread::scope(|scope| {
            for copy in 0..2 {
                let store = &store;
                scope.spawn(move || names(copy).for_each(|name| _ = store.add(name, record(1, 0)).unwrap()));
            }
        });
        assert!((0..2).flat_map(names).all(|name| store.read().best(&name).is_some()));
    }

    #[test]
    fn a_damaged_file_is_set_aside() {
        let (state, store) = store_holding("{\"version\": 1, \"puzz");
        store.add(key("a"), record(7, 0)).unwrap();
        assert!(store.read().best(&key("a")).is_some());
        assert!(fs::read_to_string(state.path().join("results.damaged")).unwrap().ends_with("puzz"));
    }

    #[test]
    fn a_later_release_s_file_is_left_alone() {
        let (state, store) = store_holding(r#"{"version": 2}"#);
        assert!(store.add(key("a"), record(7, 0)).is_err());
        assert_eq!(fs::read_to_string(state.path().join("results.json")).unwrap(), r#"{"version": 2}"#);
    }
}
