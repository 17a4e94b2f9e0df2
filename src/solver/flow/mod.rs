//! The flow bound: a linear programme over crews, whose size does not double with each entity.
//!
//! Forget the order of the crossings, and with it the land rules. What is left is how often each crew takes each
//! leg, such that everyone and every raft flows from where it is to where it must end. If crews may be used in
//! fractions, the cheapest way is a linear programme. Its prices, once [`potential`] has checked them in whole
//! numbers, bound the cost from every position by one sum. A [`Dive`] follows its solution to a plan, and if
//! that plan meets the bound, it is proved best with no search. If it does not, the bound is *sharpened* with the
//! land rules that matter most.

mod bound;
mod crew_table;
mod dive;
mod part;
mod potential;
mod programme;
mod region;
mod rows;
mod simplex;
mod walk;

pub use self::bound::{FlowBound, RatedCrew};
pub use self::crew_table::Crew;
pub use self::dive::Dive;
