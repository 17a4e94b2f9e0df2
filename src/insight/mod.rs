//! Understanding a puzzle beyond one plan.

pub mod analyze;
mod best_plans;
mod binomials;
pub mod compare;
pub mod difficulty;
mod directory;
pub mod explain;
pub mod graph;
pub mod options;
mod plan_text;
pub mod sweep;
pub mod trace;
pub mod verify;
pub mod walk;

pub use best_plans::{Telling, list_best_plans};
pub use plan_text::{LineWriter, MAX_PLAN_BYTES, Proposal, read_plan};
