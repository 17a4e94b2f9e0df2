//! The results of searches and analyses in words, for the command line, the workbench and the page alike.
//!
//! A report is a list of [`Line`]s, which say what each line is and leave colours and wrapping to whoever shows it. So
//! `explanation` gives the heading "No solution.", and then a text such as "line 3: The raft holds at most 2." for each
//! rule that is to blame.

pub mod answer;
mod change;
mod insight;
mod layout;
mod model;
pub mod moves;
mod no_plan;
mod solution;

pub use change::Version;
pub use insight::{analysis, comparison, pack, sweep, walks};
pub use layout::{Align, Line, Report, ascii, bar, in_ascii, table};
pub use model::{board, model_headline, model_run};
pub use no_plan::{Reason, blame, explanation, other_repairs, reasons, repair};
pub use solution::{best_plan, counters, crew, headline, interim, nearest_miss, solution, staying, stopped};
