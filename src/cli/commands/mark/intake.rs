//! The memory that the puzzles and the answers take while they are read, and afterwards.

use std::path::Path;

use crate::cli::input::Invalid;
use crate::search::{Budget, Meter};

/// The most that a file of puzzles, or all the answers together, may hold.
pub const MAX_BATCH_BYTES: usize = 256 << 20;
/// A file is held as bytes, as text and as rows.
const COPIES: usize = 3;
/// What a row and its mark take besides the answer.
const ROW_BYTES: usize = 400;
/// A checked scenario takes about this many times its text.
const SCENARIO_GROWTH: usize = 16;

/// Why nothing can be marked.
pub enum Halt {
    Invalid,
    OutOfMemory,
}

impl From<Invalid> for Halt {
    fn from(Invalid: Invalid) -> Self {
        Self::Invalid
    }
}

/// Nothing that it books is released, since all of it stays while the answers are marked.
pub struct Intake(Meter);

impl Intake {
    pub fn new(budget: &Budget) -> Self {
        Self(Meter::new(budget))
    }

    fn hold(&mut self, bytes: usize) -> Result<(), Halt> {
        self.0.claim(bytes).map_err(|_| Halt::OutOfMemory)
    }

    fn held(&self) -> usize {
        self.0.stats.memory
    }

    fn spare(&self) -> usize {
        self.0.budget.table_memory() - self.held()
    }

    /// The most bytes to read from a file or from standard input, whose size is not known beforehand.
    pub fn most_bytes(&self, path: &Path) -> Result<usize, Halt> {
        let most = (self.spare() / COPIES).next_multiple_of(1 << 20).min(MAX_BATCH_BYTES);
        let size = path.metadata().map_or(0, |metadata| metadata.len());
        let only_memory_refuses = size > most as u64 && size <= MAX_BATCH_BYTES as u64;
        if only_memory_refuses { Err(Halt::OutOfMemory) } else { Ok(most) }
    }

    /// How many rows there is room for beside the text that they come from.
    pub fn most_rows(&self, text: &str) -> usize {
        self.spare().saturating_sub(text.len()) / ROW_BYTES
    }

    pub fn hold_row(&mut self, answer_bytes: usize) -> Result<(), Halt> {
        self.hold(ROW_BYTES + answer_bytes)
    }

    pub fn hold_scenario(&mut self, text: &str) -> Result<(), Halt> {
        self.hold(SCENARIO_GROWTH * text.len())
    }

    /// The limits for marking.
    pub fn rest_of(&self, budget: &Budget) -> Budget {
        Budget { memory: budget.memory - self.held(), ..budget.clone() }
    }
}
