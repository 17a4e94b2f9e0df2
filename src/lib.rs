//! riverx-tui is a program. Its commands, exit codes and JSON are its interface; this library
//! promises nothing.

mod cli;
mod decimal;
mod diagnostic;
mod encoding;
mod export;
mod files;
mod icons;
mod insight;
mod library;
mod puzzle;
mod report;
mod sabr;
mod scenario;
mod search;
mod solver;
mod subject;
mod tui;
mod words;

/// For the binary, the tests and the benchmarks. Nothing here is promised.
#[doc(hidden)]
pub mod internals {
    pub use crate::cli::run;
    pub use crate::insight::analyze::{Part, analyze};
    pub use crate::insight::explain::{Explanation, explain};
    pub use crate::insight::verify::{Ruling, verify};
    pub use crate::insight::{alternatives, read_plan};
    pub use crate::library::ALL as LIBRARY;
    pub use crate::puzzle::Whereabouts;
    pub use crate::sabr::{Stages, solve as solve_model};
    pub use crate::scenario::{LimitKind, RuleId, Scenario};
    pub use crate::search::{Budget, Coverage, Stop};
    pub use crate::solver::{Algorithm, Solution, Verdict, solve, solve_by_bitset};
    pub use crate::subject::{Language, Subject, check};
    pub use crate::tui::{Headless, Look, Settings};
}
