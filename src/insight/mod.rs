//! Understanding a puzzle beyond one plan.

pub mod analyze;
mod best_plans;
mod binomials;
pub mod compare;
mod directory;
pub mod explain;
mod plan_text;
pub mod sweep;
pub mod verify;
pub mod walk;

pub use best_plans::alternatives;
pub use plan_text::{LineWriter, MAX_PLAN_BYTES, Proposal, read_plan};
