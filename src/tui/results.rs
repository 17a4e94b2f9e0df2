//! A player's best result for each puzzle.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::document::Origin;
use super::workspace::Workspace;
use crate::library::{self, Fingerprint};
use crate::words::count;

/// A built-in puzzle is known by its name, so that its result outlives a change of wording. Any other is
/// known by its text, so that its result follows a moved file and does not pass to an edited one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PuzzleKey(String);

impl PuzzleKey {
    pub fn of(origin: &Origin, text: Fingerprint) -> Self {
        Self(match origin {
            Origin::BuiltIn(file) => format!("built-in {file}"),
            Origin::File(_) | Origin::Untitled => format!("text {text}"),
        })
    }

    /// With a parameter turned, it is another puzzle.
    pub fn of_workspace(workspace: &Workspace) -> Self {
        let origin = if workspace.is_dirty() { &Origin::Untitled } else { &workspace.document.origin };
        let Self(key) = Self::of(origin, library::Fingerprint::of(workspace.editor.text()));
        let turned = workspace.parameters().iter().filter(|parameter| parameter.value != parameter.written);
        Self(turned.fold(key, |key, parameter| format!("{key} {}={}", parameter.name, parameter.value)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub crossings: u32,
    pub time: Option<f64>,
    pub score: Option<f64>,
    pub hints: usize,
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
            (self.hints > 0).then(|| count(self.hints, "hint")),
        ];
        formatter.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results(BTreeMap<PuzzleKey, Record>);

impl Results {
    pub fn best(&self, puzzle: &PuzzleKey) -> Option<&Record> {
        self.0.get(puzzle)
    }

    /// Keeps it if it is the best so far.
    pub fn add(&mut self, puzzle: PuzzleKey, record: Record) {
        if self.best(&puzzle).is_none_or(|best| record.rank() < best.rank()) {
            self.0.insert(puzzle, record);
        }
    }
}
