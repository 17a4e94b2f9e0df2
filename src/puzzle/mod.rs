//! A scenario's game in the scenario's words: why a crossing is refused, and what is plainly amiss.

mod fault;
mod warnings;

pub use fault::{Fault, meal, with_article};

use crate::diagnostic::Diagnostics;
use crate::scenario::{self, Overrides, Scenario};

/// Reads a scenario and warns of what makes it trivial or plainly impossible.
pub fn load(text: &str, overrides: &Overrides, diagnostics: &mut Diagnostics) -> Option<Scenario> {
    let scenario = scenario::read(text, overrides, diagnostics)?;
    warnings::warn(&scenario, diagnostics);
    Some(scenario)
}
