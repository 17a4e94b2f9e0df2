//! From the text of a scenario to a checked [`Scenario`], or to diagnostics.
//!
//! `json` parses a text into a tree that keeps the place of every value, and `river` translates its lines into the same
//! tree. `read` walks its sections, as `keys` lists them. The strings inside have three small languages, all read with
//! a `scanner`: `formula` for expressions, `pattern` for the classic patterns and `condition` for `CanRow` and its like.
//! `lower` turns an expression into arithmetic over the head counts of `tally`, which is all that the game keeps.
//! `statements` keeps the rules as they were written, so that `english` can put them in words.
//!
//! The workbench reads the whole text again on every keystroke, so reading must stay cheap.

mod condition;
pub mod directory;
pub mod edit;
#[cfg(test)]
mod fix_tests;
mod format;
pub mod formula;
mod idioms;
pub mod json;
pub mod keys;
mod kind;
mod lower;
mod model;
pub mod names;
mod parameter;
mod pattern;
mod read;
pub mod river;
mod scanner;
pub mod schema;
pub mod statements;
mod tally;
#[cfg(test)]
mod tests;
pub mod tokens;
mod unfinished;

pub use format::{Format, write_json};
pub use formula::{FUNCTIONS, Formula, KEYWORDS, spelling};
pub use kind::{Kind, KindId, Look, Number, PerMember};
pub use model::*;
pub use parameter::{Overrides, Parameter, fill_parameters};
pub use pattern::{Part, Shape};
pub use read::{convert, read, read_as, sketch, tree, written_parameters};
pub use statements::{LimitSource, Origin, Rule, RuleKind};
pub use tally::{Who, guards, sharers, with_trait};
