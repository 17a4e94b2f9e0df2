//! The flow bound: an operator-counting heuristic (Pommerening, Röger, Helmert and Bonet, "LP-based heuristics for
//! cost-optimal planning", 2014), whose size does not double with each entity.
//!
//! Forget the order of the crossings, and with it the land rules. What is left is how often each crew takes each leg,
//! such that everyone and every raft flows from where it is to where it must end. If crews may be used in fractions,
//! the cheapest way is a linear program (LP). For 5 people and 2 seats it sends 4 pairs out and 3 rowers back: 7.
//!
//! Each [`region`] of the map has an [`lp`] with the same kinds of [`rows`], solved by the dual [`simplex`] method. Its
//! duals, once [`potential`] has checked them in whole numbers, bound the cost from every position by one sum. A
//! [`Dive`] follows its solution to a plan, and if that plan meets the bound, it is proved best with no search. If it
//! does not, the bound is *tightened* with a [`projection`] for each of the land rules that matter most.

mod bound;
mod dive;
mod lp;
mod potential;
mod projection;
mod region;
mod rows;
mod simplex;

pub use self::bound::{FlowBound, PricedCrew};
pub use self::dive::Dive;
pub use self::lp::Crew;
