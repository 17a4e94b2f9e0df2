//! A player's best result for each puzzle.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::document::Origin;
use crate::base::words::count;
use crate::library::Fingerprint;
use crate::scenario::Parameter;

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
#[serde(transparent)]
pub struct Results {
    by_puzzle: BTreeMap<PuzzleKey, Record>,
}

impl Results {
    pub fn best(&self, puzzle: &PuzzleKey) -> Option<&Record> {
        self.by_puzzle.get(puzzle)
    }

    /// Keeps it if it is the best so far.
    pub fn add(&mut self, puzzle: PuzzleKey, record: Record) {
        if self.best(&puzzle).is_none_or(|best| record.rank() < best.rank()) {
            self.by_puzzle.insert(puzzle, record);
        }
    }
}
