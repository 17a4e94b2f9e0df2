//! Plans told in English.
//!
//! [`clause`] cuts a sentence up, [`meaning`] says what each clause does, and [`Narrative`] follows the clauses
//! from step to step. Nothing here knows the rules of the puzzle, so a reading is never chosen for being legal.

mod clause;
mod meaning;
mod narrative;
mod parts;
mod passengers;
mod referents;
mod remarks;
mod trip;

pub use narrative::Narrative;
pub use parts::Heading;
pub use remarks::{Hint, Remark};
pub use trip::{Rower, Trip};
