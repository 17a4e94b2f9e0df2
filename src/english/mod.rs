//! Every sentence about a puzzle, a rule, a refusal, a plan or a verdict. The editor, the river, the command line and
//! the page all take their words from here, so that they cannot drift apart.
//!
//! `nouns` names things, and `formula` reads an expression aloud. From these `describe` words a whole puzzle
//! or one rule of it, `fault` says why a crossing is refused, and `report` words the results of a search.
//! `captions` has the few words beside a picture, and `play` what a player is told.
//!
//! So `Never "Dog and Wolf and not Ann"` is worded once, as "the dog may not be with the wolf unless Ann is there". A
//! description puts "On each bank and in each crew," before that, and a refusal "on the left bank,".

pub mod captions;
pub mod describe;
mod fault;
mod formula;
mod nouns;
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
