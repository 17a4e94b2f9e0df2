//! From the text of a scenario to a checked [`Scenario`], or to diagnostics.

mod condition;
mod cycle;
mod expr;
mod formula;
mod gloss;
pub mod json;
pub mod keys;
mod lower;
mod model;
mod names;
mod pattern;
mod read;
mod rule;
mod scanner;
pub mod schema;
mod tally;
#[cfg(test)]
mod tests;
pub mod tokens;

pub use condition::Moment;
pub use expr::{Comparison, Expr, Interval, Leaves};
pub use formula::{KEYWORDS, spelling};
pub use model::*;
pub use read::{read, written_parameters};
pub use rule::{Limit, LimitKind, Origin, Rule, RuleId, RuleKind};
pub use tally::{Share, TallyId};
