//! Reads somebody's answer, whole or not at all, and says what it is worth.
//!
//! ```text
//! Let me think. <answer>           read      Farmer, Goat          follow    Rejected at crossing 2:
//! 1. Take the goat across.        ──────▶    Farmer, Wolf, back   ────────▶  Wolf is on the left bank, but…
//! 2. Bring the wolf back. </answer>
//! ```
//!
//! [`read`] turns a text into a claim or into [`proposal`]s, which hold as much of each crossing as the text states.
//! It uses the scenario's [`names`] but never its rules, so no reading is preferred for being legal. [`follow`] makes
//! the crossings, and fills in only what cannot matter. The [`verifier`] does both and solves the puzzle as far as the
//! [`assessment`] needs. [`marking`] scores that, [`report`] lays it out, and [`write`] writes plans and asks for them.

mod assessment;
mod follow;
pub mod marking;
mod names;
mod proposal;
mod read;
pub mod report;
mod verifier;
mod write;

pub use assessment::{Assessment, Code, Outcome};
pub use verifier::Verifier;
pub use write::LineWriter;

/// Room for the longest plans that `solve` prints.
pub const MAX_PLAN_BYTES: usize = 16 << 20;
