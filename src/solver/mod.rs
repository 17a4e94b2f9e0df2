//! Finds plans, or proves that there is none.
//!
//! [`solve`](mod@solve) has the entry points, and [`auto`] the table that chooses among the methods: a search on counts
//! ([`space`]), the flow bound with its dives ([`flow`], run [`by_flow`]) and the [`bitset`] method.
//! Each reports to a [`progress::Progress`] as it goes, and has its plan replayed by name.
//!
//! ```ignore
//! let solution = solver::solve(&game, Algorithm::Auto, &budget);
//! match solution.verdict {
//!     Ok(Verdict::Solved { plan, optimal }) => {}
//!     Ok(Verdict::Unsolvable(nearest)) => {} // proved
//!     Err(stop) => {}                        // `solution.interim` has a bound, and perhaps a plan
//! }
//! ```

mod auto;
mod bitset;
mod bound;
mod by_flow;
mod flow;
mod for_tests;

mod layout;

mod nearest;
mod portfolio;
mod progress;
mod renumbered;
mod scouts;
mod solve;
mod space;
mod successors;
mod task;
mod verdict;

pub use self::bitset::{Reachable, count_by_bitset};
pub use self::for_tests::{Method, flow_bounds, lower_bounds, solve_with};
pub use self::layout::Layout;
pub use self::nearest::Nearest;
pub use self::solve::{Algorithm, any_plan, best_plan, best_score, solve, solve_aloud, solve_watched};
pub use self::space::CountSpace;
pub use self::successors::{Choice, Successor};
pub use self::verdict::{Interim, Solution, Verdict};
