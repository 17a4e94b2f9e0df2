//! Judges an answer: whether it is legal, whether it ends at the goal, and how it stands to a best plan.

mod examiner;
mod filling;
mod judgement;
mod members;
mod ruling;
mod ways;

pub use examiner::Examiner;
pub use judgement::{Judgement, Read};
pub use ruling::{Code, Ruling};
