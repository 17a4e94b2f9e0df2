//! The game: positions, whether a crossing is legal and if not why, and who is interchangeable.

mod census;
pub mod crews;
mod fault;
mod feasibility;
mod likeness;
mod position;

pub use census::Census;
pub use fault::Fault;
pub use feasibility::obstacle;
pub use likeness::{Class, Likeness, classes, sample_pools};
pub use position::{Crossing, Passage, Plan, Position, Whereabouts};

use crate::diagnostic::Diagnostics;
use crate::scenario::{self, Overrides, Scenario};

/// Reads a scenario and warns of what makes it trivial or plainly impossible.
pub fn load(text: &str, overrides: &Overrides, diagnostics: &mut Diagnostics) -> Option<Scenario> {
    let scenario = scenario::read(text, overrides, diagnostics)?;
    feasibility::warn(&scenario, diagnostics);
    Some(scenario)
}
