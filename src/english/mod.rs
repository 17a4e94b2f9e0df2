//! A scenario's game in the scenario's words: why a crossing is refused, and what is plainly amiss.

pub mod captions;
pub mod describe;
mod fault;
pub mod play;
pub mod report;

pub use fault::{Fault, meal, with_article};

use crate::base::words::count;
use crate::game::Worth;
use crate::scenario::Scenario;

/// `5 crossings, time 15`, and any score.
pub fn worth(scenario: &Scenario, Worth { cost, score }: Worth) -> String {
    let time = scenario.time(cost.time).map(|time| format!(", time {time}")).unwrap_or_default();
    let score = scenario.score(score).map(|score| format!(", score {score}")).unwrap_or_default();
    format!("{}{time}{score}", count(cost.steps, "crossing"))
}
