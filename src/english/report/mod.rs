//! Results in words, for the command line and the workbench alike.

mod ascii;
mod change;
mod insight;
mod layout;
mod model;
pub mod moves;
mod no_plan;
mod solution;

pub use ascii::{ascii, in_ascii};
pub use change::Version;
pub use insight::{analysis, comparison, pack, sweep, walks};
pub use layout::{Align, Line, Report, bar, table};
pub use model::{board, model_headline, model_run};
pub use no_plan::{Reason, blame, explanation, other_repairs, reasons, repair};
pub use solution::{best_plan, counters, crew, headline, interim, nearest_miss, solution, staying, stopped};
