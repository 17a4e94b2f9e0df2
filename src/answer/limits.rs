//! How much of a text is read. These keep the time and the memory for one answer small.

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
