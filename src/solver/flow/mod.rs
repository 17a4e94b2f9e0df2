//! The flow bound: an operator-counting heuristic (Pommerening, Röger, Helmert and Bonet, "LP-based heuristics for
//! cost-optimal planning", 2014), whose size does not double with each entity.
//!
//! Forget the order of the crossings, and with it the land rules. What is left is how often each crew takes each leg,
//! such that everyone and every raft flows from where it is to where it must end. If crews may be used in fractions,
//! the cheapest way is a linear program (LP). For 5 people and 2 seats it sends 4 pairs out and 3 rowers back: 7.
//!
//! Each [`region`] of the map has an [`lp`], whose columns are the [`crews`] on each leg and whose [`rows`] include a
//! [`balance`] for each counter, limit and condition on the ending that is a plain sum. The [`simplex`] method solves it.
//! Its duals, once [`program`] has checked them in whole numbers, bound the cost from every position by one sum.
//!
//! A [`Dive`] follows the LP's solution to a plan, and if that plan meets the bound, it is proved best with no search.
//! If it does not, [`tighten`] adds rows: a [`projection`] brings back some of the order, and a [`cut`] forbids some
//! of the fractions. A* closes what gap is left, and tries only the crews that are [`priced`] within it.

mod balance;
mod bound;
mod census;
mod crews;
mod cut;
mod dive;
mod lp;
mod priced;
mod program;
mod projection;
mod region;
mod rows;
mod simplex;
mod tighten;

pub use self::bound::FlowBound;
pub use self::crews::{CrewTable, Member, Trip};
pub use self::dive::Dive;
pub use self::priced::PricedCrews;
