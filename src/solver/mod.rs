//! Finds plans, or proves that there is none.
//!
//! [`solve`](mod@solve) has the entry points, and [`auto`] chooses among the methods: a search on counts
//! ([`space`]), the flow bound with its dives ([`flow`]), A* on bit masks ([`masks`]) and the [`bitset`] method.
//! Each reports to a [`progress::Progress`] as it goes, and puts its plan through the rules by name.

mod algorithm;
mod auto;
mod bitset;
mod bound;
mod flow;
mod for_tests;
mod group;
mod history;
mod land_rules;
mod layout;
mod masks;

mod nearest;
mod progress;
mod renumbered;
mod replay;
mod solve;
mod space;
mod successors;
mod task;
mod turns;
mod verdict;

pub use algorithm::Algorithm;
pub use bitset::{Reachable, count_by_bitset};
pub use for_tests::{Method, flow_bounds, lower_bounds, solve_with};
pub use layout::Layout;
pub use nearest::Nearest;
pub use solve::{any_plan, best_plan, best_score, solve, solve_aloud, solve_watched};
pub use space::CountSpace;
pub use successors::{Choice, Successor};
pub use verdict::{Interim, Solution, Verdict};
