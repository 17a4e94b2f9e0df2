//! From the text of a scenario to a checked [`Scenario`], or to diagnostics.

mod condition;
mod formula;
mod gloss;
pub mod json;
pub mod keys;
mod kind;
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

pub use formula::{FUNCTIONS, KEYWORDS, spelling};
pub use kind::{Kind, KindId, Look, Number, PerMember};
pub use model::*;
pub use read::{read, written_parameters};
pub use rule::{LimitSource, Origin, Rule, RuleKind};
