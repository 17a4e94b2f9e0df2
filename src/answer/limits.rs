//! How much of a text is read. These keep the time and the memory for one answer small.

use crate::search::{Budget, Stop};

/// Room for the longest plans that `solve` prints.
pub const MAX_PLAN_BYTES: usize = 16 << 20;
/// The most lines, or values in brackets, that a text may have.
pub const MAX_ITEMS: usize = 2_000_000;
/// Only the exact forms are read beyond this many steps.
pub const MOST_STEPS: usize = 200_000;
/// Only the exact forms are read from a line of more bytes than this.
pub const LONGEST_LINE: usize = 20_000;
/// So many sentences or steps are read even when no time is left.
pub const UNTIMED_ITEMS: usize = 60;

/// A reading makes many small values that no meter sees, so its memory is estimated from the text beforehand.
/// The figures are from the peak resident memory for texts of several MiB in each form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footprint {
    Exact,
    /// The exact reading is still held while the others are tried.
    Loose,
}

impl Footprint {
    fn bytes(self, text: &str) -> usize {
        let count = |mark: u8| text.bytes().filter(|&byte| byte == mark).count();
        let (commas, brackets) = (count(b','), count(b'[') + count(b'('));
        let lines = text.lines().filter(|line| !line.trim().is_empty()).count();
        let is_json = text.trim_start().starts_with(['[', '{']);
        let exact = 4 * text.len() + if is_json { 300 * commas + 150 * brackets } else { 300 * lines };
        match self {
            Self::Exact => exact,
            Self::Loose => exact + 80 * (commas + brackets) + 500 * (lines + count(b'.')).min(MOST_STEPS),
        }
    }

    pub fn check(self, text: &str, budget: &Budget) -> Result<(), Stop> {
        /// A text of this size fits into the margin that is kept for the program.
        const SMALL: usize = 16 << 10;
        if text.len() <= SMALL || self.bytes(text) <= budget.memory { Ok(()) } else { Err(Stop::Memory) }
    }
}
