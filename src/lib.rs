//! riverx-tui is a program. Its commands, exit codes and JSON are its interface; this library
//! promises nothing.

mod answer;
mod base;
mod cli;
mod english;
mod export;
mod game;
mod icons;
mod insight;
mod invent;
mod library;
mod load;
mod sabr;
mod scenario;
mod search;
mod solver;
mod tui;

/// For the binary, the tests and the benchmarks. Nothing here is promised.
#[doc(hidden)]
pub mod internals {
    pub use crate::answer::{LineWriter, Outcome, Verifier};
    pub use crate::cli::run;
    pub use crate::english::describe::paragraphs as describe;
    pub use crate::game::{
        Crossing, Leg, Likeness, Location, Measure, Plan, Position, RuleId, Whereabouts, classes,
    };
    pub use crate::insight::analyze::{Part, analyze};
    pub use crate::insight::explain::{Explanation, explain};
    pub use crate::insight::graph::{Standing, StateGraph};
    pub use crate::insight::options::{Prospect, options};
    pub use crate::insight::trace::{Fate, trace};
    pub use crate::insight::{Telling, list_best_plans};
    pub use crate::invent::{Kind, Order, invent};
    pub use crate::library::ALL as LIBRARY;
    pub use crate::load::{Content, Language, check};
    pub use crate::sabr::{Stages, solve as solve_model};
    pub use crate::scenario::{Format, Scenario, convert};
    pub use crate::search::{Budget, Coverage, Stop, WhenFull};
    pub use crate::solver::{
        Algorithm, Interim, Method, Solution, Verdict, best_plan, flow_bounds, lower_bounds, solve,
        solve_aloud, solve_with,
    };
    pub use crate::tui::{Colours, Headless, Intent, Look, Settings};
}
