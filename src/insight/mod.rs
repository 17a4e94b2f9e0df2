//! Questions about a puzzle beyond one plan. The answers are data, which `english` puts into words.
//!
//! For missionaries and cannibals, [`analyze`] counts 64 positions and 8,100 best plans, of which [`difficulty`] calls 3
//! distinct. With four of each there is no plan, and [`explain`] blames the seats and the rule together. [`options`],
//! [`graph`], [`trace`] and [`compare`] show a position or a search from within, [`walk`] plays at random, and [`sweep`]
//! solves for ranges of parameters.

pub mod analyze;
mod best_plans;
mod binomials;
pub mod compare;
pub mod difficulty;
pub mod explain;
pub mod graph;
pub mod options;
pub mod sweep;
pub mod trace;
pub mod walk;

pub use best_plans::{Telling, list_best_plans};
