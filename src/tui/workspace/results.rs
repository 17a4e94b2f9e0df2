//! A player's best result for each puzzle. A result is added by reading the file afresh under a lock and replacing it
//! in one step, so running copies lose none of each other's.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

use super::catalogue::Choice;
use super::document::Origin;
use crate::base::files;
use crate::base::words::count;
use crate::english::play::SAW_PLAN;
use crate::library::{Fingerprint, stored_name};
use crate::scenario::Parameter;

const VERSION: u64 = 1;
const MAX_BYTES: usize = 16 << 20;

/// A built-in puzzle is known by its name, so that its result outlives a change of wording. Any other is
/// known by its text, so that its result follows a moved file and does not pass to an edited one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PuzzleKey(String);

impl PuzzleKey {
    pub fn of(origin: &Origin, text: Fingerprint) -> Self {
        Self(match origin {
            Origin::BuiltIn(file) => format!("built-in {}", stored_name(file)),
            Origin::File(_) | Origin::Untitled => format!("text {text}"),
        })
    }

    /// With a parameter turned, it is another puzzle.
    pub fn with_parameters(self, parameters: &[Parameter]) -> Self {
        let Self(mut key) = self;
        for parameter in parameters.iter().filter(|parameter| parameter.value != parameter.written) {
            key += &format!(" {}={}", parameter.name, parameter.value);
        }
        Self(key)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub crossings: u32,
    pub time: Option<f64>,
    pub score: Option<f64>,
    /// Having seen the plan counts as one more.
    pub hints: usize,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub saw_plan: bool,
    /// Whether the puzzle minimises time before crossings.
    pub by_time: bool,
}

impl Record {
    /// The least is the best.
    fn rank(&self) -> impl PartialOrd + use<> {
        (
            self.score.map(|score| -score),
            self.time.filter(|_| self.by_time),
            self.crossings,
            self.time,
            self.saw_plan,
            self.hints,
        )
    }
}

impl fmt::Display for Record {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            Some(count(self.crossings, "crossing")),
            self.time.map(|time| format!("time {time}")),
            self.score.map(|score| format!("score {score}")),
            (self.hints > 0 && !self.saw_plan).then(|| count(self.hints, "hint")),
            self.saw_plan.then(|| SAW_PLAN.into()),
        ];
        formatter.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

type Records = BTreeMap<PuzzleKey, Record>;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    puzzles: Records,
}

enum Found {
    Sound(Records),
    Damaged,
    /// Written by a later release, and not ours to replace.
    Newer,
}

pub struct Results {
    file: Option<PathBuf>,
    records: Records,
}

fn read(path: &Path) -> io::Result<Found> {
    let Some(bytes) = files::read(path, MAX_BYTES)? else { return Ok(Found::Sound(Records::default())) };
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

impl Results {
    pub fn in_state_folder(state: Option<&Path>) -> Self {
        Self { file: state.map(|state| state.join("results.json")), records: Records::new() }
    }

    /// Takes in what other running copies have added. A file that cannot be read holds no results.
    pub fn refresh(&mut self) {
        if let Some(Ok(Found::Sound(records))) = self.file.as_deref().map(read) {
            self.records = records;
        }
    }

    pub fn best(&self, choice: &Choice) -> Option<&Record> {
        self.records.get(&PuzzleKey::of(&choice.origin, choice.summary.fingerprint))
    }

    /// Keeps a result if it is the best so far.
    pub fn add(&mut self, puzzle: PuzzleKey, record: Record) -> io::Result<()> {
        let path = self.file.as_deref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        fs::create_dir_all(files::folder_of(path))?;
        let _held = lock(&path.with_extension("lock"))?;
        let mut puzzles = match read(path)? {
            Found::Sound(results) => results,
            Found::Damaged => {
                fs::rename(path, path.with_extension("damaged")).map(|()| Records::default())?
            }
            Found::Newer => return Err(io::Error::other("the file of results is from a later release")),
        };
        if puzzles.get(&puzzle).is_none_or(|best| record.rank() < best.rank()) {
            puzzles.insert(puzzle, record);
        }
        let stored = Stored { version: VERSION, puzzles };
        files::save(path, &serde_json::to_vec_pretty(&stored)?)?;
        self.records = stored.puzzles;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(name: &str) -> PuzzleKey {
        PuzzleKey::of(&Origin::BuiltIn(name.into()), Default::default())
    }

    fn record(crossings: u32, hints: usize) -> Record {
        Record { crossings, time: None, score: None, hints, saw_plan: false, by_time: false }
    }

    fn store_holding(text: &str) -> (tempfile::TempDir, Results) {
        let state = tempfile::tempdir().unwrap();
        fs::write(state.path().join("results.json"), text).unwrap();
        let store = Results::in_state_folder(Some(state.path()));
        (state, store)
    }

    fn stored(store: &mut Results, puzzle: &PuzzleKey) -> Option<Record> {
        store.records.clear();
        store.refresh();
        store.records.get(puzzle).cloned()
    }

    #[test]
    fn version_one_opens() {
        let (_state, mut store) = store_holding(
            r#"{"version": 1, "puzzles": {"built-in herd.json":
                {"crossings": 9, "time": null, "score": null, "hints": 2, "by_time": false}}}"#,
        );
        assert_eq!(stored(&mut store, &key("herd.river")), Some(record(9, 2)));
    }

    #[test]
    fn only_a_better_result_replaces_one() {
        let (_state, mut store) = store_holding(r#"{"version": 1, "puzzles": {}}"#);
        for (crossings, hints) in [(9, 0), (7, 2), (7, 1), (11, 0), (7, 3)] {
            store.add(key("a"), record(crossings, hints)).unwrap();
        }
        assert_eq!(stored(&mut store, &key("a")), Some(record(7, 1)));
    }

    #[test]
    fn two_copies_lose_none_of_each_other_s_results() {
        let (state, mut store) = store_holding(r#"{"version": 1, "puzzles": {}}"#);
        let names = |copy: usize| (0..10).map(move |puzzle| key(&format!("{copy} {puzzle}")));
        std::thread::scope(|scope| {
            for copy in 0..2 {
                let mut store = Results::in_state_folder(Some(state.path()));
                scope.spawn(move || names(copy).for_each(|name| store.add(name, record(1, 0)).unwrap()));
            }
        });
        assert!((0..2).flat_map(names).all(|name| stored(&mut store, &name).is_some()));
    }

    #[test]
    fn a_damaged_file_is_set_aside() {
        let (state, mut store) = store_holding("{\"version\": 1, \"puzz");
        store.add(key("a"), record(7, 0)).unwrap();
        assert!(stored(&mut store, &key("a")).is_some());
        assert!(fs::read_to_string(state.path().join("results.damaged")).unwrap().ends_with("puzz"));
    }

    #[test]
    fn a_later_release_s_file_is_left_alone() {
        let (state, mut store) = store_holding(r#"{"version": 2}"#);
        assert!(store.add(key("a"), record(7, 0)).is_err());
        assert_eq!(fs::read_to_string(state.path().join("results.json")).unwrap(), r#"{"version": 2}"#);
    }
}
