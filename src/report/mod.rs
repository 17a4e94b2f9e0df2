//! Results in words, for the command line and the workbench alike.

pub mod answer;
mod ascii;
mod insight;
mod layout;
mod model;
mod solution;
pub mod understanding;

pub use crate::puzzle::worth;
pub use ascii::{ascii, in_ascii};
pub use insight::{analysis, comparison, explanation, repair, sweep, walks};
pub use layout::{Line, Report, bar};
pub use model::{board, model_headline, model_run};
pub use solution::{counters, crew, headline, ignored, interim, solution, staying};
